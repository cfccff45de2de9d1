//! Bad numbers are refused and change nothing; degenerate shapes give finite results.

use crate::bodies::{GRAVITY, floored, place, run, velocity};
use crate::{pieces::*, trial::DT};
use physics::{Ball, Body, Character, Error, Joint, Response, Result, Shape, Vec2, World, vec2};
use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe, Location};
use std::sync::Once;

pub const BAD: [f32; 4] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30];

#[track_caller]
pub fn refused<T: std::fmt::Debug>(result: Result<T>) {
    assert!(matches!(result, Err(Error::NotFinite(_))), "{result:?}");
}

/// The message with which `call` panics. The panic must point at the line of the test.
#[track_caller]
pub fn panic_of<T>(call: impl FnOnce() -> T) -> String {
    thread_local!(static PLACE: RefCell<(String, u32)> = RefCell::default());
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if let Some(place) = info.location() {
                PLACE.set((place.file().to_owned(), place.line()));
            }
            usual(info);
        }));
    });
    let payload = panic::catch_unwind(AssertUnwindSafe(call)).err().expect("it did not panic");
    let caller = Location::caller();
    assert_eq!(PLACE.take(), (caller.file().to_owned(), caller.line()));
    *payload.downcast().expect("the message is a string")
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
fn a_bad_number_in_a_tick_panics_at_the_callers_line_and_changes_nothing() {
    let mut world = floored();
    let shape = Shape::new_circle(5.0);
    let id = world.add(shape, Body::DYNAMIC);
    let joint = world.add_joint(Joint::mouse(id, Vec2::ZERO, 1e6));
    let mut scene = world.scene().clone();
    let before = format!("{world:?}{scene:?}");

    let nan = Vec2::NAN;
    let mut ball = Ball::new(Vec2::ZERO, nan, 1.0);
    let mut hero = Character::new(shape, Vec2::ZERO, nan);
    let messages = [
        ("radius", panic_of(|| Shape::new_circle(nan.x))),
        ("end", panic_of(|| Shape::new_segment(nan, Vec2::X))),
        ("end", panic_of(|| Shape::new_capsule(nan, Vec2::X, 1.0))),
        ("width", panic_of(|| Shape::new_rect(nan))),
        ("corner", panic_of(|| Shape::new_polygon(&[nan; 3]))),
        ("position", panic_of(|| scene.add(shape.at(nan)))),
        ("angle", panic_of(|| scene.modify(id, |collider| collider.angle = nan.x))),
        ("position", panic_of(|| scene.set_target_position(id, nan))),
        ("angle", panic_of(|| scene.set_target_transform(id, Vec2::X, nan.x))),
        ("start", panic_of(|| scene.raycast(nan, Vec2::X, 1))),
        ("start", panic_of(|| scene.raycast_filtered(nan, Vec2::X, 1, |_, _| true))),
        ("motion", panic_of(|| scene.shape_cast(&shape, Vec2::X, nan, 1))),
        ("position", panic_of(|| scene.overlap_shape(&shape, nan, 1))),
        ("velocity", panic_of(|| scene.move_ball(&mut ball, DT, |_| Response::Bounce))),
        ("gravity", panic_of(|| scene.move_and_slide(&mut hero, DT))),
        ("gravity", panic_of(|| scene.move_character(&mut hero, DT))),
        ("spin", panic_of(|| world.add(shape, Body::DYNAMIC.spin(nan.x)))),
        ("position", panic_of(|| world.add_compound([shape.at(nan)], Body::DYNAMIC))),
        ("position", panic_of(|| world.attach(id, shape.at(nan), Body::DYNAMIC))),
        ("velocity", panic_of(|| world.modify(id, |_, body| body.velocity = nan))),
        ("anchor", panic_of(|| world.add_joint(Joint::mouse(id, nan, 1.0)))),
        ("anchor", panic_of(|| world.modify_joint(joint, |joint| joint.anchors[0] = nan))),
        ("position", panic_of(|| world.set_target_position(id, nan))),
        ("angle", panic_of(|| world.set_target_transform(id, Vec2::X, nan.x))),
        ("force", panic_of(|| world.add_force(id, nan))),
        ("torque", panic_of(|| world.add_torque(id, nan.x))),
        ("impulse", panic_of(|| world.add_impulse(id, nan, Vec2::X))),
        ("radius", panic_of(|| world.add_explosion(Vec2::X, nan.x, 1.0))),
        ("velocity", panic_of(|| world.move_ball(&mut ball, DT, |_| Response::Bounce))),
        ("velocity", panic_of(|| world.move_balls(&mut [ball], DT, |_, _| Response::Bounce))),
        ("gravity", panic_of(|| world.move_character(&mut hero, DT))),
        ("dt", panic_of(|| world.simulate(nan.x))),
        ("dt", panic_of(|| world.simulate_filtered(nan.x, |_| true))),
    ];
    for (name, message) in messages {
        assert_eq!(message, format!("physics: {name} must be a number within ±1e12"));
    }
    assert!(panic_of(|| world.set_target_position(id, Vec2::X)).contains("only a kinematic body"));
    assert_eq!(format!("{world:?}{scene:?}"), before);
}

#[test]
fn a_stale_id_does_nothing_even_when_its_place_is_used_again() {
    let mut world = floored();
    let shape = Shape::new_circle(5.0);
    let stale = world.add(shape, Body::DYNAMIC);
    let stale_joint = world.add_joint(Joint::mouse(stale, Vec2::ZERO, 1e6));
    world.remove(stale);
    let successor = world.add(shape.at(vec2(0.0, -99.0)), Body::DYNAMIC);
    world.add_joint(Joint::mouse(successor, Vec2::ZERO, 1e6));
    let before = format!("{world:?}");

    world.modify(stale, |_, body| body.spin = 1.0);
    world.modify_joint(stale_joint, |joint| joint.anchors[0] = Vec2::X);
    world.set_target_position(stale, Vec2::X);
    world.set_target_transform(stale, Vec2::X, 1.0);
    world.add_force(stale, Vec2::X);
    world.add_torque(stale, 1.0);
    world.add_impulse(stale, Vec2::X, Vec2::Y);
    let part = world.attach(stale, shape, Body::DYNAMIC);
    let joint = world.add_joint(Joint::hinge(stale, successor, Vec2::ZERO));
    assert_eq!((world.get(part), world.joint(joint)), (None, None));

    // A character whose own collider is gone moves like one that has none.
    let mut hero = Character::new(shape, vec2(300.0, -300.0), GRAVITY);
    hero.collider = Some(stale);
    world.move_character(&mut hero, DT);
    assert!(hero.position.y > -300.0);
    assert_eq!(format!("{world:?}"), before);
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
            let report = scene.move_ball(&mut ball, 1.0, |hit| {
                assert!(hit.normal.is_normalized() && hit.point.is_finite());
                Response::Bounce
            });
            assert!(
                report.hits <= 1
                    && (ball.position.distance(vec2(5.0, 5.0)) - velocity.length()).abs() < 1e-5
            );
            let mut hero = Character::new(Shape::circle(radius)?, vec2(5.0, 5.0), velocity);
            scene.move_and_slide(&mut hero, DT);
            assert!(hero.position.is_finite() && hero.velocity.is_finite());
        }
    }
    let mut ball = Ball::new(Vec2::ZERO, vec2(10.0, 0.0), 1.0);
    scene_of([line(5.0, 0.0, 5.0, 0.0)]).move_ball(&mut ball, 1.0, |_| Response::Bounce);
    assert_near(ball.position, vec2(-2.0, 0.0), 1e-4);
    Ok(())
}

#[test]
fn coincident_bodies_come_apart() -> Result<()> {
    for collider in [disc(0.0, 0.0, 10.0), block(0.0, 0.0, 20.0, 20.0)] {
        let mut world = World::new(Vec2::ZERO);
        let (a, b) =
            (world.insert(collider, Body::DYNAMIC)?, world.insert(collider, Body::DYNAMIC)?);
        world.simulate(0.0);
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
            world.add_impulse(id, Vec2::splat(1e12), vec2(-1e12, 1e12));
            world.add_force(id, Vec2::splat(1e12));
        }
        for _ in 0..20 {
            world.simulate(dt);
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
