//! Nothing gets through: flippers, planks, sensors and seams. Judges use plain trigonometry.

use crate::bodies::{floored, place, run, velocity, world_of};
use crate::{arena::Lcg, pieces::*, trial::DT};
use physics::{
    Ball, Body, Collider, ContactEvent, Response, Result, Scene, Shape, Vec2, World, vec2,
};

const GRAVITY: Vec2 = vec2(0.0, 980.0);

/// 100 by 12, from a pivot at the origin.
fn flipper() -> Collider {
    Shape::capsule(Vec2::ZERO, vec2(88.0, 0.0), 6.0).unwrap().into()
}

/// Follows a point in the frame of the flipper, and fails if it changes sides within its length.
struct FlipperJudge(Vec2);

impl FlipperJudge {
    fn local(point: Vec2, angle: f32) -> Vec2 {
        let (sin, cos) = angle.sin_cos();
        vec2(point.x * cos + point.y * sin, point.y * cos - point.x * sin)
    }

    #[track_caller]
    fn visit(&mut self, point: Vec2, angle: f32, least_gap: f32) {
        let (old, new) = (self.0, Self::local(point, angle));
        let crossing = old.x + (new.x - old.x) * old.y / (old.y - new.y);
        assert!(old.y * new.y > 0.0 || !(0.0..80.0).contains(&crossing), "through: {old} to {new}");
        assert!(new.distance(vec2(new.x.clamp(0.0, 88.0), 0.0)) >= least_gap, "sunk at {new}");
        self.0 = new;
    }
}

/// A start above a flipper at an angle of 0.5, a velocity, and the flipper's turn in each step.
fn shots() -> impl Iterator<Item = (Vec2, Vec2, f32)> {
    let mut rng = Lcg(3);
    (0..600).map(move |shot| {
        let (height, fall) = if shot % 2 == 0 {
            (14.01, 0.0)
        } else {
            (rng.range(15.0, 60.0), rng.range(0.0, 2000.0))
        };
        let start = Vec2::from_angle(0.5).rotate(vec2(rng.range(15.0, 85.0), -height));
        (start, vec2(0.0, fall), rng.range(10.0, 30.0) * DT)
    })
}

#[test]
fn a_ball_never_passes_a_swinging_flipper_and_each_push_is_a_hit() -> Result<()> {
    for response in [Response::Bounce, Response::Rebound(0.0), Response::Rebound(0.6)] {
        for (start, fall, turn) in shots() {
            let mut scene = Scene::new();
            let id = scene.insert(flipper().angle(0.5))?;
            let mut ball = Ball::new(start, fall, 8.0);
            let mut judge = FlipperJudge(FlipperJudge::local(start, 0.5));
            for tick in 1..12 {
                let angle = (0.5 - turn * tick as f32).max(-0.7);
                scene.set_target_transform(id, Vec2::ZERO, angle);
                scene.step();
                ball.velocity += GRAVITY * DT;
                let free = ball.position + ball.velocity * DT;
                let report = scene.move_ball(&mut ball, DT, |_| response);
                judge.visit(ball.position, angle, 13.99);
                assert!(
                    !report.crushed && report.unspent == 0.0,
                    "{response:?} {start} {report:?}"
                );
                assert!(tick > 1 || report.hits > 0 || ball.position.distance(free) < 0.01);
            }
        }
    }
    Ok(())
}

#[test]
fn a_rebound_takes_the_speed_of_the_surface() -> Result<()> {
    for (spin, restitution) in [(1.0, 1.0), (20.0, 0.5), (20.0, 1.0)] {
        let mut world = World::new(Vec2::ZERO);
        let id = world.insert(flipper(), Body::KINEMATIC)?;
        world.set_target_transform(id, Vec2::ZERO, -spin * DT);
        world.simulate(DT);
        let mut ball = Ball::new(vec2(60.0, -14.001), Vec2::ZERO, 8.0);
        world.move_ball(&mut ball, DT, |_| Response::Rebound(restitution));
        let expected = vec2(0.0, -60.0 * spin * (1.0 + restitution));
        assert_near(ball.velocity, expected, 0.02 * expected.length());
        assert_eq!(world.get(id).unwrap().spin, 0.0);
    }
    Ok(())
}

#[test]
fn a_circle_or_bullet_never_passes_a_flipper() -> Result<()> {
    let shapes = [(Shape::circle(8.0)?, false), (Shape::rect(vec2(11.0, 11.0))?, true)];
    for ((shape, bullet), swings) in
        shapes.into_iter().flat_map(|shape| [(shape, true), (shape, false)])
    {
        for (start, fall, turn) in shots() {
            let mut world = World::new(GRAVITY);
            let id = world.insert(flipper().angle(0.5), Body::KINEMATIC)?;
            let ball = world.insert(
                Collider::new(shape).at(start),
                Body::DYNAMIC.velocity(fall).bullet(bullet),
            )?;
            let mut judge = FlipperJudge(FlipperJudge::local(start, 0.5));
            for tick in 1..12 {
                let angle = if swings { (0.5 - turn * tick as f32).max(-0.7) } else { 0.5 };
                world.set_target_transform(id, Vec2::ZERO, angle);
                world.simulate(DT);
                judge.visit(place(&world, ball), angle, 6.0);
            }
        }
    }
    Ok(())
}

#[test]
fn a_spinning_body_that_is_held_at_its_pivot_throws_by_the_radius() -> Result<()> {
    for radius in [20.0, 40.0, 60.0, 85.0] {
        let mut world = World::new(Vec2::ZERO);
        let id = world.insert(flipper(), Body::KINEMATIC.spin(3.0))?;
        let ball = world.insert(disc(radius, 14.0, 8.0), Body::DYNAMIC.friction(0.0))?;
        world.set_target_position(id, Vec2::ZERO);
        world.simulate(DT);
        assert_near(velocity(&world, ball), vec2(0.0, 3.0 * radius), 0.02 * radius);
        assert_eq!(place(&world, id), Vec2::ZERO);
    }
    Ok(())
}

#[test]
fn fast_circles_and_bullets_meet_moving_planks_and_thin_sensors() -> Result<()> {
    let mut rng = Lcg(5);
    for shot in 0..400 {
        let mut world = World::new(Vec2::ZERO);
        let kind = [Body::DYNAMIC, Body::KINEMATIC, Body::DYNAMIC.start_asleep(true)][shot % 3];
        let plank = world.insert(block(0.0, 0.0, 10.0, 400.0), kind)?;
        let gate = world.insert(line(-100.0, -99.0, -100.0, 99.0).sensor(), Body::STATIC)?;
        let (x, speed) =
            (rng.range(-300.0, -150.0), if shot < 200 { 1500.0 } else { rng.range(1e3, 3e4) });
        let shape = if shot % 2 == 0 { disc(x, 0.0, 10.0) } else { block(x, 0.0, 8.0, 8.0) };
        let id =
            world.insert(shape, Body::DYNAMIC.velocity(vec2(speed, 0.0)).bullet(shot % 2 == 1))?;
        let mut seen = Vec::new();
        for _ in 0..20 {
            world.simulate(DT);
            assert!(place(&world, id).x < place(&world, plank).x - 5.0, "{shot}");
            seen.extend(world.events().iter().filter_map(|event| match *event {
                ContactEvent::Began(contact) => Some((true, contact.a)),
                ContactEvent::Ended(a, _) if a == gate => Some((false, a)),
                _ => None,
            }));
        }
        let count = |event| seen.iter().filter(|&&other| other == event).count();
        assert!(
            count((true, gate)) == 1 && count((false, gate)) == 1 && count((true, plank)) > 0,
            "{shot} {seen:?}"
        );
    }
    Ok(())
}

#[test]
fn a_cut_sends_the_object_ball_along_the_line_of_centres() -> Result<()> {
    let mut rng = Lcg(2);
    for speed in [200.0, 600.0, 1200.0, 5000.0] {
        for offset in [5.0_f32, 10.0, 17.0].repeat(40) {
            let mut world = World::new(Vec2::ZERO);
            let elastic = Body::DYNAMIC.friction(0.0).restitution(1.0);
            let cue = world.insert(
                disc(rng.range(-140.0, -50.0), 0.0, 10.0),
                elastic.velocity(vec2(speed, 0.0)),
            )?;
            let object = world.insert(disc(0.0, offset, 10.0), elastic)?;
            run(&mut world, 50);
            let (ours, theirs) = (velocity(&world, cue), velocity(&world, object));
            let error = (theirs.y.atan2(theirs.x) - (offset / 20.0).asin()).to_degrees();
            assert!(error.abs() < 3.0, "{speed} {offset}: {error}");
            let energy = (ours.length_squared() + theirs.length_squared()) / (speed * speed);
            assert!((energy - 1.0).abs() < 0.01, "{speed} {offset}: {energy}");
        }
    }
    Ok(())
}

#[test]
fn round_bodies_cross_seams_as_if_there_were_none() -> Result<()> {
    let segments = || (0..64).map(|i| line(i as f32 * 50.0, 0.0, (i + 1) as f32 * 50.0, 0.0));
    let pill = Collider::new(Shape::capsule(vec2(-8.0, 0.0), vec2(8.0, 0.0), 10.0)?);
    let mut rng = Lcg(9);
    for trial in 0..120 {
        let (speed, friction) = [(300.0, 0.5), (800.0, 0.0), (60.0, 0.5), (2000.0, 0.0)][trial % 4];
        let radius = [10.0, 20.0, 4.0][trial % 3];
        let mut rider = disc(rng.range(20.0, 70.0), -radius, radius);
        let mut body =
            Body::DYNAMIC.friction(friction).velocity(vec2(speed, 0.0)).spin(speed / radius);
        if radius == 10.0 && friction == 0.0 {
            rider = pill.at(rider.position);
            body.spin = 0.0;
        }
        let mut tiled = if trial % 5 < 2 {
            world_of(GRAVITY, segments())
        } else {
            world_of(GRAVITY, tiles(32.0))
        };
        let mut slab = world_of(GRAVITY, [block(1600.0, 16.0, 3200.0, 32.0)]);
        let ids = [tiled.insert(rider, body)?, slab.insert(rider, body)?];
        for _ in 0..80 {
            tiled.simulate(DT);
            slab.simulate(DT);
            let apart = place(&tiled, ids[0]) - place(&slab, ids[1]);
            assert!(apart.y.abs() < 0.1 && apart.x.abs() < 1.0, "{trial}: {apart}");
        }
    }
    Ok(())
}

#[test]
fn a_body_spends_the_rest_of_the_step_in_which_it_lands() -> Result<()> {
    for height in (0..30).map(|i| 40.0 + i as f32) {
        let mut world = floored();
        let thrown = Body::DYNAMIC.friction(0.0).velocity(vec2(900.0, 600.0));
        let id = world.insert(block(0.0, -height, 100.0, 10.0), thrown)?;
        run(&mut world, 30);
        assert_near(place(&world, id), vec2(450.0, -5.0), 1.0);
    }
    Ok(())
}

#[test]
fn a_fast_elastic_ball_bounces_no_higher_and_no_lower() -> Result<()> {
    let mut world = floored();
    let id = world.insert(disc(0.0, -600.0, 5.0), Body::DYNAMIC.restitution(1.0))?;
    run(&mut world, 1200);
    let height = -place(&world, id).y + velocity(&world, id).length_squared() / 2000.0;
    assert!((height / 600.0 - 1.0).abs() < 0.1, "{height}");
    Ok(())
}

#[test]
fn the_restitution_threshold_is_a_setting() -> Result<()> {
    for (threshold, leaves) in [(1.0, 0.0), (0.5, -90.0)] {
        let mut world = floored();
        world.gravity = Vec2::ZERO;
        world.restitution_threshold = threshold;
        let id = world.insert(
            disc(0.0, -30.0, 10.0),
            Body::DYNAMIC.restitution(1.0).velocity(vec2(0.0, 90.0)),
        )?;
        run(&mut world, 30);
        assert_near(velocity(&world, id), vec2(0.0, leaves), 0.1);
    }
    Ok(())
}
