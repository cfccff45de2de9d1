//! What a game does with a world: events, filters, sleep, explosions, balls and replays.

use crate::bodies::{GRAVITY, floored, place, run, velocity, world_of};
use crate::{arena::Lcg, pieces::*, trial::DT};
use physics::{
    Ball, Body, Character, Collider, ContactEvent, Response, Result, Shape, Vec2, World, vec2,
};

fn events_of(world: &mut World, steps: u32) -> Vec<ContactEvent> {
    let mut step = |_| {
        world.simulate(DT);
        world.events().to_vec()
    };
    (0..steps).flat_map(&mut step).collect()
}

#[test]
fn a_landing_begins_one_contact_and_removal_ends_it() -> Result<()> {
    let mut world = floored();
    let id = world.insert(block(30.0, -135.0, 20.0, 20.0), Body::DYNAMIC)?;
    let [ContactEvent::Began(contact)] = events_of(&mut world, 120)[..] else {
        panic!("not one landing")
    };
    assert_eq!((contact.b, contact.normal), (id, Vec2::NEG_Y));
    assert_near(contact.point, vec2(30.0, 0.0), 1.5);
    assert!((contact.speed - 500.0).abs() < 20.0);
    assert!(world.remove(id).is_some() && world.remove(id).is_none());
    assert_eq!(events_of(&mut world, 2), [ContactEvent::Ended(contact.a, id)]);
    Ok(())
}

#[test]
fn a_sensor_reports_a_body_without_slowing_it() -> Result<()> {
    let mut world = world_of(Vec2::ZERO, [block(100.0, 0.0, 40.0, 40.0).sensor()]);
    let id = world.insert(disc(0.0, 0.0, 5.0), Body::DYNAMIC.velocity(vec2(200.0, 0.0)))?;
    assert!(matches!(
        events_of(&mut world, 60)[..],
        [ContactEvent::Began(_), ContactEvent::Ended(..)]
    ));
    assert_near(place(&world, id), vec2(200.0, 0.0), 1e-2);
    Ok(())
}

#[test]
fn filters_masks_and_one_way_sides_let_bodies_through_at_any_speed() -> Result<()> {
    for speed in [100.0, 10_000.0] {
        let mut world = world_of(Vec2::ZERO, [line(-99.0, 0.0, 99.0, 0.0).one_way(Vec2::NEG_Y)]);
        let down = Body::DYNAMIC.velocity(vec2(0.0, speed));
        let held = world.insert(disc(-60.0, -30.0, 5.0), down)?;
        let vetoed = world.insert(disc(-20.0, -30.0, 5.0), down)?;
        let masked = world.insert(disc(20.0, -30.0, 5.0), down.mask(2))?;
        let rising = world.insert(disc(60.0, 30.0, 5.0), down.velocity(vec2(0.0, -speed)))?;
        for _ in 0..60 {
            world.simulate_filtered(DT, |contact| contact.b != vetoed);
        }
        let heights = [held, vetoed, masked, rising].map(|id| place(&world, id).y.round());
        assert_eq!(heights, [-5.0, speed - 30.0, speed - 30.0, 30.0 - speed]);
    }
    Ok(())
}

#[test]
fn a_stack_sleeps_and_whatever_disturbs_it_wakes_all_of_it() -> Result<()> {
    let mut world = floored();
    let floor = world.scene().iter().next().unwrap().0;
    let stack = [-10.0, -30.0, -50.0]
        .map(|y| world.insert(block(0.0, y, 20.0, 20.0), Body::DYNAMIC).unwrap());
    let apart = world.insert(block(300.0, -10.0, 20.0, 20.0), Body::DYNAMIC)?;
    run(&mut world, 90);
    assert!(stack.iter().all(|&id| world.is_asleep(id)));
    for way in 0..6 {
        let mut world = world.clone();
        match way {
            0 => world.add_impulse(stack[0], vec2(9e3, 0.0), Vec2::ZERO),
            1 => assert!(world.remove(stack[0]).is_some()),
            2 => {
                _ = world
                    .insert(disc(-30.0, -10.0, 5.0), Body::DYNAMIC.velocity(vec2(400.0, 0.0)))?
            }
            3 => world.modify(stack[0], |collider, _| collider.position.x = -200.0),
            4 => world.modify(floor, |collider, _| collider.position.y += 50.0),
            _ => assert!(world.remove(floor).is_some()),
        }
        run(&mut world, 10);
        assert!(!world.is_asleep(stack[2]) && world.is_asleep(apart) == (way < 4), "{way}");
    }
    Ok(())
}

#[test]
fn a_kinematic_platform_carries_a_sleeping_box_and_a_character() -> Result<()> {
    let mut world = World::new(GRAVITY);
    let lift = world.insert(block(0.0, 5.0, 200.0, 10.0), Body::KINEMATIC)?;
    let cargo = world.insert(block(50.0, -10.0, 20.0, 20.0), Body::DYNAMIC)?;
    let mut hero = Character::new(Shape::rect(vec2(10.0, 20.0))?, vec2(-50.0, -10.0), GRAVITY);
    for tick in -60..=120 {
        if tick > 0 {
            assert_eq!(world.is_asleep(cargo), tick == 1);
            world.set_target_position(lift, vec2(0.0, 5.0) + vec2(0.5, -0.5) * tick as f32);
        }
        world.simulate(DT);
        world.scene().move_and_slide(&mut hero, DT);
    }
    assert_eq!(place(&world, lift), vec2(60.0, -55.0));
    assert_near(place(&world, cargo), vec2(110.0, -70.0), 1.5);
    assert_near(hero.position, vec2(10.0, -70.0), 0.01);
    run(&mut world, 90);
    assert!(world.is_asleep(cargo) && place(&world, lift) == vec2(60.0, -55.0));
    Ok(())
}

#[test]
fn an_explosion_throws_light_and_near_bodies_fastest() -> Result<()> {
    let mut world = World::new(Vec2::ZERO);
    let bodies = [(30.0, 0.0, 1.0), (-30.0, 0.0, 4.0), (0.0, 80.0, 1.0), (0.0, -130.0, 1.0)];
    let ids = bodies.map(|(x, y, density)| {
        world.insert(block(x, y, 10.0, 10.0), Body::DYNAMIC.density(density)).unwrap()
    });
    assert_eq!(world.add_explosion(Vec2::ZERO, 100.0, 40_000.0), ids[..3]);
    for (id, expected) in
        ids.into_iter().zip([vec2(300.0, 0.0), vec2(-75.0, 0.0), vec2(0.0, 100.0), Vec2::ZERO])
    {
        assert_near(velocity(&world, id), expected, 1e-2);
    }
    Ok(())
}

#[test]
fn a_ball_shoves_a_light_body_harder_than_a_heavy_one() -> Result<()> {
    for (density, speed) in [(1.0, 300.0), (9.0, 60.0)] {
        let mut world = World::new(Vec2::ZERO);
        let id = world.insert(disc(12.0, 0.0, 5.0), Body::DYNAMIC.density(density))?;
        let mut ball = Ball::new(Vec2::ZERO, vec2(300.0, 0.0), 5.0);
        world.move_ball(&mut ball, DT, |_| Response::Bounce);
        assert_eq!(ball.velocity, vec2(-300.0, 0.0));
        assert_near(velocity(&world, id), vec2(speed, 0.0), 0.01);
    }
    Ok(())
}

/// Fast balls among fixed and loose pieces, a paddle and explosions. Nothing here uses the
/// platform's trigonometry. Calls `check` after every tick.
fn arcade(gravity: Vec2, ticks: u32, mut check: impl FnMut(&World, &[Ball])) -> Result<()> {
    let (mut rng, mut world) = (Lcg(11), world_of(gravity, room(400.0, 300.0)));
    for i in 0..36 {
        let at = vec2(40.0 + 40.0 * (i % 9) as f32, 40.0 + 45.0 * (i / 9) as f32);
        let piece = Collider::new(any_shape(&mut rng, 14.0)).at(at).angle(rng.range(0.0, 7.0));
        let loose = Body::DYNAMIC.density(rng.range(0.2, 3.0)).damping(0.5).restitution(0.3);
        world.insert(piece, if i % 3 == 0 { Body::STATIC } else { loose })?;
    }
    let paddle = world.insert(block(200.0, 280.0, 70.0, 12.0), Body::KINEMATIC)?;
    let mut balls =
        [60.0, 160.0, 260.0, 360.0].map(|x| Ball::new(vec2(x, 240.0), vec2(x * 2.0, -700.0), 5.0));
    for tick in 0..ticks {
        let x = place(&world, paddle).x + rng.range(-30.0, 30.0);
        world.set_target_position(paddle, vec2(x.clamp(35.0, 365.0), 280.0));
        if tick % 50 == 0 {
            world.add_explosion(rng.point(300.0), 120.0, 2e5);
        }
        world.simulate(DT);
        for ball in &mut balls {
            assert!(!world.move_ball(ball, DT, |_| Response::Bounce).crushed, "{tick}");
        }
        check(&world, &balls);
    }
    Ok(())
}

#[test]
fn balls_never_enter_a_piece_or_leave_the_field() -> Result<()> {
    arcade(Vec2::ZERO, 30_000, |world, balls| {
        for ball in balls {
            assert_eq!(
                world.scene().overlap_shape(&Shape::circle(4.99).unwrap(), ball.position, 1),
                []
            );
            assert!(
                ball.position.min_element() > 0.0 && ball.position.cmplt(vec2(400.0, 300.0)).all()
            );
        }
    })
}

/// If this changes, so do the checksums of all recorded games.
#[test]
fn a_busy_scene_has_a_pinned_hash() -> Result<()> {
    let mut hash = 0xCBF2_9CE4_8422_2325_u64;
    let mut hero = Character::new(Shape::rect(vec2(8.0, 12.0))?, vec2(10.0, 10.0), GRAVITY);
    arcade(GRAVITY, 600, |world, balls| {
        hero.velocity.x = 40.0;
        world.scene().move_and_slide(&mut hero, DT);
        let bodies = world.scene().iter().map(|(_, collider)| collider.position * collider.angle);
        for point in bodies.chain(balls.iter().map(|ball| ball.position)).chain([hero.position]) {
            for value in point.to_array() {
                hash = (hash ^ u64::from(value.to_bits())).wrapping_mul(0x100_0000_01B3);
            }
        }
    })?;
    assert_eq!(hash, 0xE2D0_5A45_4222_9557, "{hash:#X}");
    Ok(())
}

#[test]
fn a_contact_tells_a_gate_from_a_wall_and_names_the_other_side() {
    // At the higher speed, both are found by continuous collision.
    for speed in [600.0, 60_000.0] {
        let mut world = World::new(Vec2::ZERO);
        let gate = world.add(block(100.0, 0.0, 4.0, 99.0).sensor().tag(1), Body::STATIC);
        let car = world.add(disc(0.0, 0.0, 5.0).tag(2), Body::DYNAMIC.velocity(Vec2::X * speed));
        let bumper = world.attach(car, disc(20.0, 0.0, 5.0).tag(3), Body::DYNAMIC);
        let wall = world.add(block(300.0, 0.0, 20.0, 99.0).tag(4), Body::STATIC);

        let mut met = Vec::new();
        for event in events_of(&mut world, 60) {
            if let ContactEvent::Began(contact) = event
                && let Some(other) = contact.other(bumper)
            {
                assert_eq!(contact.other(car), Some(other));
                assert_eq!(contact.other(other), Some(bumper));
                assert_eq!(contact.other(if other == gate { wall } else { gate }), None);
                met.push((other, contact.tag_a, contact.tag_b, contact.sensor));
            }
        }
        assert_eq!(met, [(gate, 1, 3, true), (wall, 3, 4, false)], "{speed}");
    }
}
