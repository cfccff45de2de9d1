//! Bad numbers are refused and change nothing; degenerate shapes give finite results.

use crate::bodies::{GRAVITY, floored, place, run, velocity};
use crate::{pieces::*, trial::DT};
use physics::{Ball, Body, Character, Error, Response, Result, Shape, Vec2, World, vec2};

const BAD: [f32; 4] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30];

#[track_caller]
fn refused<T: std::fmt::Debug>(result: Result<T>) {
    assert!(matches!(result, Err(Error::NotFinite(_))), "{result:?}");
}

#[test]
fn shapes_refuse_bad_numbers() {
    for (bad, point) in BAD.map(|bad| (bad, vec2(1.0, bad))) {
        refused(Shape::circle(bad));
        refused(Shape::rect(point));
        refused(Shape::segment(point, Vec2::X));
        refused(Shape::capsule(Vec2::X, Vec2::Y, bad));
        refused(Shape::polygon(&[Vec2::X, Vec2::Y, point]));
    }
    assert_eq!(Shape::circle(-1.0).unwrap_err().to_string(), "radius must not be negative");
}

#[test]
fn a_scene_refuses_bad_numbers_and_is_unchanged() -> Result<()> {
    let (mut scene, good, shape) =
        (scene_of(room(99.0, 99.0)), disc(9.0, 9.0, 1.0), Shape::circle(1.0)?);
    let id = scene.insert(good)?;
    let before = format!("{scene:?}");
    for (bad, point) in BAD.map(|bad| (bad, vec2(1.0, bad))) {
        for collider in [good.at(point), good.angle(bad), good.one_way(point)] {
            refused(scene.insert(collider));
            refused(scene.set(id, collider));
        }
        refused(scene.move_to(id, point));
        refused(scene.overlaps(&shape, point, 1));
        for (a, b) in [(point, Vec2::ONE), (Vec2::ONE, point)] {
            refused(scene.cast_ray(a, b, 1));
            refused(scene.bounce(&mut Ball::new(a, b, 1.0), DT, |_| Response::Bounce));
            refused(scene.slide(&mut Character::new(shape, a, b), DT));
        }
        let fine = Ball::new(vec2(50.0, 50.0), vec2(99.0, 0.0), 1.0);
        let mut ball = fine;
        refused(scene.bounce(&mut ball, bad, |_| Response::Bounce));
        refused(scene.bounce(&mut ball, 1.0, |_| Response::Redirect(point)));
        assert_eq!(ball, fine);
        ball.radius = bad;
        refused(scene.bounce(&mut ball, DT, |_| Response::Bounce));
    }
    assert_eq!(format!("{scene:?}"), before);
    Ok(())
}

#[test]
fn a_world_refuses_bad_numbers_and_is_unchanged() -> Result<()> {
    let (mut world, good, body) = (floored(), disc(0.0, -9.0, 5.0), Body::DYNAMIC);
    let id = world.insert(good, body)?;
    let before = format!("{world:?}");
    for (bad, point) in BAD.map(|bad| (bad, vec2(1.0, bad))) {
        let setters = [
            Body::spin,
            Body::density,
            Body::friction,
            Body::restitution,
            Body::damping,
            Body::gravity_scale,
        ];
        for wrong in setters.map(|set| set(body, bad)).into_iter().chain([body.velocity(point)]) {
            refused(world.insert(good, wrong));
            refused(world.edit(id, |_, body| *body = wrong));
        }
        refused(world.edit(id, |collider, _| collider.position = point));
        refused(world.move_to(id, point));
        refused(world.apply_force(id, point));
        refused(world.apply_impulse(id, point, Vec2::ZERO));
        refused(world.apply_impulse(id, Vec2::ONE, point));
        refused(world.explode(point, 9.0, 9.0));
        refused(world.explode(Vec2::ZERO, bad, 9.0));
        refused(world.explode(Vec2::ZERO, 9.0, bad));
        refused(world.step(bad));
        refused(World::new(point).step(DT));
    }
    assert_eq!(world.insert(line(0.0, 0.0, 9.0, 0.0), body), Err(Error::BadMass));
    assert_eq!(world.insert(good, body.density(0.0)), Err(Error::BadMass));
    assert_eq!(world.move_to(id, Vec2::ZERO), Err(Error::NotKinematic));
    assert_eq!(format!("{world:?}"), before);
    Ok(())
}

#[test]
fn degenerate_sweeps_give_finite_results() -> Result<()> {
    for obstacle in [
        line(5.0, 5.0, 5.0, 5.0),
        disc(5.0, 5.0, 2.0),
        block(5.0, 5.0, 0.0, 4.0),
        block(5.0, 5.0, 4.0, 4.0),
    ] {
        let scene = scene_of([obstacle]);
        for (radius, velocity) in
            [(0.0, Vec2::ZERO), (2.0, Vec2::ZERO), (0.0, Vec2::X), (2.0, Vec2::ONE)]
        {
            let mut ball = Ball::new(vec2(5.0, 5.0), velocity, radius);
            let report = scene.bounce(&mut ball, 1.0, |hit| {
                assert!(hit.normal.is_normalized() && hit.point.is_finite());
                Response::Bounce
            })?;
            assert!(
                report.hits <= 1
                    && (ball.position.distance(vec2(5.0, 5.0)) - velocity.length()).abs() < 1e-5
            );
            let mut hero = Character::new(Shape::circle(radius)?, vec2(5.0, 5.0), velocity);
            scene.slide(&mut hero, DT)?;
            assert!(hero.position.is_finite() && hero.velocity.is_finite());
        }
    }
    let mut ball = Ball::new(Vec2::ZERO, vec2(10.0, 0.0), 1.0);
    scene_of([line(5.0, 0.0, 5.0, 0.0)]).bounce(&mut ball, 1.0, |_| Response::Bounce)?;
    assert_near(ball.position, vec2(-2.0, 0.0), 1e-4);
    Ok(())
}

#[test]
fn coincident_bodies_come_apart() -> Result<()> {
    for collider in [disc(0.0, 0.0, 10.0), block(0.0, 0.0, 20.0, 20.0)] {
        let mut world = World::new(Vec2::ZERO);
        let (a, b) =
            (world.insert(collider, Body::DYNAMIC)?, world.insert(collider, Body::DYNAMIC)?);
        world.step(0.0)?;
        run(&mut world, 120);
        let apart = place(&world, a).distance(place(&world, b));
        assert!(apart > 19.5 && velocity(&world, a).length() < 50.0, "{apart}");
    }
    Ok(())
}

#[test]
fn the_most_extreme_accepted_input_stays_finite() -> Result<()> {
    for dt in [1e-11, DT, 1e12] {
        let mut world = floored();
        world.gravity = GRAVITY * 1e9;
        let wild =
            Body::DYNAMIC.velocity(vec2(1e12, 1e12)).spin(1e12).friction(1e12).gravity_scale(1e12);
        for (collider, density) in
            [(disc(0.0, -1.0, 1e-3), 1e-6), (block(0.0, -9.0, 20.0, 20.0), 1e9)]
        {
            let id = world.insert(collider, wild.density(density))?;
            world.apply_impulse(id, Vec2::splat(1e12), vec2(-1e12, 1e12))?;
            world.apply_force(id, Vec2::splat(1e12))?;
        }
        for _ in 0..20 {
            world.step(dt)?;
            for (id, collider) in world.scene().iter() {
                let body = world.get(id).unwrap();
                assert!(
                    (collider.position + body.velocity + collider.angle + body.spin).is_finite()
                );
            }
        }
    }
    Ok(())
}
