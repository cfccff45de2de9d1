//! The deprecated calls still give an error where their successors panic or do nothing.

#![expect(deprecated, reason = "these calls are what is tested")]

use crate::bodies::{GRAVITY, floored};
use crate::refusals::{BAD, refused};
use crate::{pieces::*, trial::DT};
use physics::{Ball, Body, Character, Error, Response, Result, Shape, Vec2, World, vec2};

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
fn a_stale_id_is_an_error() {
    let mut world = floored();
    let id = world.add(disc(0.0, -9.0, 5.0), Body::DYNAMIC);
    world.remove(id);
    let mut scene = world.scene().clone();
    let results = [
        scene.set(id, Shape::new_circle(1.0)),
        scene.move_to(id, Vec2::X),
        world.edit(id, |_, _| {}),
        world.move_to(id, Vec2::X),
        world.apply_force(id, Vec2::X),
        world.apply_impulse(id, Vec2::X, Vec2::X),
    ];
    assert_eq!(results, [Err(Error::Removed); 6]);
}

#[test]
fn the_checksum_follows_places_and_motion() -> Result<()> {
    let mut world = World::new(GRAVITY);
    let stone = world.insert(Shape::circle(8.0)?, Body::DYNAMIC)?;
    let (mut moved, mut spun) = (world.clone(), world.clone());
    assert_eq!(moved.checksum(), world.checksum());
    moved.modify(stone, |collider, _| collider.position.x = 1.0);
    spun.modify(stone, |_, body| body.spin = 1.0);
    assert!(moved.checksum() != world.checksum() && spun.checksum() != world.checksum());
    assert_ne!(spun.portable_checksum(), world.portable_checksum());

    // Only the checksum that old replays hold tells the two zeros apart.
    moved.modify(stone, |collider, _| collider.position.x = -0.0);
    assert_eq!(moved.portable_checksum(), world.portable_checksum());
    assert_ne!(moved.checksum(), world.checksum());
    Ok(())
}
