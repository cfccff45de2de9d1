//! How rigid bodies move, checked against mechanics. y is down.

use crate::{arena::Lcg, pieces::*, trial::DT};
use physics::{Body, Collider, ColliderId, Result, Shape, Vec2, World, vec2};

pub const GRAVITY: Vec2 = vec2(0.0, 1000.0);

pub fn world_of(gravity: Vec2, fixed: impl IntoIterator<Item = Collider>) -> World {
    let mut world = World::new(gravity);
    for collider in fixed {
        world.insert(collider, Body::STATIC).unwrap();
    }
    world
}

/// A floor whose top is at y = 0.
pub fn floored() -> World {
    world_of(GRAVITY, [block(0.0, 50.0, 8000.0, 100.0)])
}

pub fn run(world: &mut World, steps: u32) {
    (0..steps).for_each(|_| world.simulate(DT));
}

pub fn place(world: &World, id: ColliderId) -> Vec2 {
    world.scene().get(id).unwrap().position
}

pub fn velocity(world: &World, id: ColliderId) -> Vec2 {
    world.get(id).unwrap().velocity
}

#[test]
fn gravity_forces_impulses_and_damping_follow_newton() -> Result<()> {
    let mut world = World::new(GRAVITY);
    let falling = world.insert(disc(500.0, 0.0, 5.0), Body::DYNAMIC)?;
    let floating = Body::DYNAMIC.gravity_scale(0.0).density(2.0);
    let pushed = world.insert(block(0.0, 0.0, 10.0, 20.0), floating)?;
    let damped =
        world.insert(disc(0.0, 500.0, 5.0), floating.damping(1.0).velocity(vec2(100.0, 0.0)))?;
    assert_eq!(world.mass(pushed), Some(400.0));
    for _ in 0..60 {
        world.add_force(pushed, vec2(4000.0, 0.0));
        world.simulate(DT);
    }
    assert_near(place(&world, falling), vec2(500.0, 500.0), 2.5);
    assert_near(velocity(&world, pushed), vec2(10.0, 0.0), 1e-3);
    assert_near(velocity(&world, damped), vec2(36.8, 0.0), 0.2);
    world.add_impulse(pushed, vec2(0.0, 400.0), place(&world, pushed) + vec2(5.0, 0.0));
    assert_near(velocity(&world, pushed), vec2(10.0, 1.0), 1e-3);
    assert!((world.get(pushed).unwrap().spin - 2000.0 / (400.0 * 500.0 / 12.0)).abs() < 1e-4);
    Ok(())
}

#[test]
fn an_elastic_collision_keeps_momentum_and_energy() -> Result<()> {
    let mut world = World::new(Vec2::ZERO);
    let elastic = Body::DYNAMIC.restitution(1.0);
    let light = world.insert(disc(0.0, 0.0, 10.0), elastic.velocity(vec2(400.0, 0.0)))?;
    let heavy = world.insert(disc(100.0, 0.0, 10.0), elastic.density(3.0))?;
    run(&mut world, 30);
    assert_near(velocity(&world, light), vec2(-200.0, 0.0), 0.1);
    assert_near(velocity(&world, heavy), vec2(200.0, 0.0), 0.1);
    Ok(())
}

#[test]
fn restitution_sets_the_height_of_a_bounce() -> Result<()> {
    for collider in [disc(0.0, -410.0, 10.0), block(0.0, -410.0, 20.0, 20.0)] {
        let mut world = floored();
        let id = world.insert(collider, Body::DYNAMIC.restitution(0.5))?;
        run(&mut world, 60);
        let mut top = 0f32;
        for _ in 0..60 {
            world.simulate(DT);
            top = top.min(place(&world, id).y);
        }
        assert!((top + 110.0).abs() < 8.0, "{top}");
    }
    Ok(())
}

#[test]
fn friction_holds_below_its_angle_and_slips_above() -> Result<()> {
    for (pull, slid) in [(450.0, 0.0), (600.0, 200.0)] {
        let mut world = floored();
        world.gravity.x = pull;
        let id = world.insert(block(0.0, -5.0, 40.0, 10.0), Body::DYNAMIC.can_sleep(false))?;
        run(&mut world, 120);
        assert_near(place(&world, id), vec2(slid, -5.0), 0.2 + slid * 0.02);
    }
    Ok(())
}

#[test]
fn a_sliding_disc_ends_up_rolling_at_two_thirds_of_its_speed() -> Result<()> {
    let mut world = floored();
    let id = world.insert(disc(0.0, -10.0, 10.0), Body::DYNAMIC.velocity(vec2(300.0, 0.0)))?;
    run(&mut world, 120);
    assert_near(velocity(&world, id), vec2(200.0, 0.0), 1.0);
    assert!((world.get(id).unwrap().spin - 20.0).abs() < 0.2);
    Ok(())
}

#[test]
fn a_box_slides_over_flush_tiles() -> Result<()> {
    for speed in [100.0, 900.0] {
        let mut world = world_of(GRAVITY, tiles(32.0));
        let id = world.insert(
            block(20.0, -10.0, 20.0, 20.0),
            Body::DYNAMIC.friction(0.0).velocity(vec2(speed, 0.0)),
        )?;
        run(&mut world, 180);
        assert_near(place(&world, id), vec2(20.0 + 3.0 * speed, -10.0), 0.5);
    }
    Ok(())
}

#[test]
fn capsules_stack_and_meet_end_to_end() -> Result<()> {
    let capsule = Collider::new(Shape::capsule(vec2(-20.0, 0.0), vec2(20.0, 0.0), 5.0)?);
    let mut world = floored();
    world.insert(capsule.at(vec2(0.0, -6.0)), Body::DYNAMIC)?;
    let top = world.insert(capsule.at(vec2(3.0, -30.0)), Body::DYNAMIC)?;
    run(&mut world, 120);
    assert_near(place(&world, top), vec2(3.0, -15.0), 0.3);

    let mut world = world_of(Vec2::ZERO, [capsule]);
    let id =
        world.insert(capsule.at(vec2(100.0, 0.0)), Body::DYNAMIC.velocity(vec2(-100.0, 0.0)))?;
    run(&mut world, 120);
    assert_near(place(&world, id), vec2(50.0, 0.0), 0.5);
    Ok(())
}

#[test]
fn a_pyramid_stands_and_falls_asleep_in_pixels_or_metres() -> Result<()> {
    for unit in [1.0, 0.01] {
        let mut world =
            world_of(GRAVITY * unit, [block(0.0, 50.0 * unit, 900.0 * unit, 100.0 * unit)]);
        world.meter = 100.0 * unit;
        let (size, mut top) = (20.0 * unit, None);
        for (row, column) in (0..20).flat_map(|row| (0..20 - row).map(move |column| (row, column)))
        {
            let at = vec2(column as f32 - (19 - row) as f32 / 2.0, -0.5 - row as f32) * size;
            top = Some(world.insert(block(at.x, at.y, size, size), Body::DYNAMIC)?);
        }
        run(&mut world, 600);
        assert_near(place(&world, top.unwrap()) / unit, vec2(0.0, -390.0), 3.1);
        assert!(world.is_asleep(top.unwrap()));
    }
    Ok(())
}

#[test]
fn a_heap_of_all_shapes_comes_to_rest_and_more_substeps_make_it_stiffer() -> Result<()> {
    heap(4, 2.5).and(heap(12, 0.4))
}

fn heap(substeps: u8, max_depth: f32) -> Result<()> {
    let (mut rng, mut world) = (Lcg(6), world_of(GRAVITY, room(200.0, 600.0)));
    world.substeps = substeps;
    let mut ids = Vec::new();
    for i in 0..75 {
        let at = vec2(24.0 + 38.0 * (i % 5) as f32, 24.0 + 38.0 * (i / 5) as f32);
        let collider = Collider::new(any_shape(&mut rng, 14.0)).at(at).angle(rng.range(0.0, 7.0));
        ids.push(world.insert(collider, Body::DYNAMIC.damping(0.3))?);
    }
    run(&mut world, 900);
    assert!(ids.iter().all(|&id| world.is_asleep(id)));
    for (id, line) in world.scene().outlines().filter(|(id, _)| ids.contains(id)) {
        for other in world.scene().overlap_shape(&Shape::circle(0.0)?, line.a, 1) {
            let surface = world.scene().shape(other).unwrap().outline();
            let depth = surface.map(|edge| edge.distance(line.a)).fold(f32::MAX, f32::min);
            assert!(depth < max_depth, "{id:?} is {depth} deep in {other:?}");
        }
    }
    Ok(())
}

#[test]
fn fast_bodies_do_not_pass_through_static_ones() -> Result<()> {
    let mut rng = Lcg(7);
    for speed in [1e3, 1e4, 1e6, 1e9] {
        let mut world = world_of(GRAVITY, room(300.0, 300.0));
        let mut ids = Vec::new();
        for i in 0..25 {
            let at = vec2((i % 5) as f32, (i / 5) as f32) * 50.0 + 50.0;
            let shape =
                if i % 6 == 0 { Shape::rect(vec2(40.0, 1.0))? } else { any_shape(&mut rng, 10.0) };
            let body = Body::DYNAMIC.velocity(rng.direction() * speed).spin(rng.range(-99.0, 99.0));
            ids.push(
                world.insert(Collider::new(shape).at(at), body.restitution(rng.range(0.0, 1.0)))?,
            );
        }
        for _ in 0..300 {
            world.simulate(DT);
            for &id in &ids {
                let points = world.scene().shape(id).unwrap().points();
                let centre = points.iter().sum::<Vec2>() / points.len() as f32;
                assert!(
                    centre.min_element() > 0.0 && centre.max_element() < 300.0,
                    "{speed} {centre}"
                );
            }
        }
    }
    Ok(())
}

#[test]
fn a_great_weight_does_not_press_a_body_through_a_thin_floor() -> Result<()> {
    let mut world = world_of(GRAVITY, [line(-500.0, 0.0, 500.0, 0.0)]);
    let pea = world.insert(disc(0.0, -3.0, 3.0), Body::DYNAMIC)?;
    world.insert(block(0.0, -80.0, 100.0, 100.0), Body::DYNAMIC.density(1000.0))?;
    run(&mut world, 120);
    assert!(place(&world, pea).y < 0.0);
    Ok(())
}

#[test]
fn a_body_may_carry_a_hundred_others() -> Result<()> {
    let mut world = floored();
    world.insert(block(0.0, -10.0, 1300.0, 20.0), Body::DYNAMIC)?;
    let riders =
        (0..100).map(|i| world.insert(disc(i as f32 * 12.0 - 600.0, -25.0, 5.0), Body::DYNAMIC));
    let riders = riders.collect::<Result<Vec<_>>>()?;
    run(&mut world, 60);
    assert!(riders.iter().all(|&id| (place(&world, id).y + 25.0).abs() < 0.2));
    Ok(())
}

#[test]
fn damping_is_exponential_and_the_spin_may_have_its_own() {
    let thrown = Body::DYNAMIC.velocity(vec2(100.0, 0.0)).spin(10.0).damping(1.0);
    for (body, spin_damping) in
        [(thrown, 1.0_f32), (thrown.angular_damping(0.0), 0.0), (thrown.angular_damping(3.0), 3.0)]
    {
        let mut world = World::new(Vec2::ZERO);
        let id = world.add(Shape::new_circle(5.0), body);
        run(&mut world, 60);
        let Body { velocity, spin, .. } = world.get(id).unwrap();
        assert!((velocity.x / 100.0 - (-1.0_f32).exp()).abs() < 0.002, "{velocity}");
        assert!((spin / 10.0 - (-spin_damping).exp()).abs() < 0.002, "{spin}");
    }
    let refused =
        World::new(Vec2::ZERO).insert(Shape::new_circle(5.0), thrown.angular_damping(-1.0));
    assert_eq!(refused, Err(physics::Error::Negative("angular_damping")));
}
