//! Joints, checked against mechanics.

use crate::bodies::{GRAVITY, floored, place, run, velocity};
use crate::{arena::Lcg, pieces::*, trial::DT};
use physics::{Body, ColliderId, Error, Joint, JointId, JointKind, Result, Vec2, World, vec2};

/// A fixed post at the origin, and a block of mass 400 and weight 400,000.
fn rig(x: f32, y: f32) -> (World, ColliderId, ColliderId) {
    let mut world = World::new(GRAVITY);
    let post = world.insert(disc(0.0, 0.0, 1.0), Body::STATIC).unwrap();
    let load = world.insert(block(x, y, 20.0, 20.0), Body::DYNAMIC).unwrap();
    (world, post, load)
}

fn position(world: &World, joint: JointId) -> f32 {
    world.joint_reading(joint).unwrap().position
}

#[test]
fn a_pendulum_on_a_hinge_rod_or_rope_has_its_period() -> Result<()> {
    let bob = Vec2::from_angle(1.47) * 253.3;
    for way in 0..3 {
        let (mut world, a, b) = rig(bob.x, bob.y);
        let ways = [
            Joint::hinge(a, b, Vec2::ZERO),
            Joint::rod(a, b, Vec2::ZERO, bob),
            Joint::rope(a, b, Vec2::ZERO, bob, 253.3),
        ];
        world.insert_joint(ways[way])?;
        run(&mut world, 95);
        assert_near(place(&world, b), vec2(-bob.x, bob.y), 1.0);
    }
    Ok(())
}

#[test]
fn joints_report_their_load_and_break_under_more() -> Result<()> {
    for (strength, breaks) in [(1.5, false), (0.9, true)] {
        for way in 0..3 {
            let (mut world, a, b) = rig(30.0, 0.0);
            let (joint, torque) = [
                (Joint::weld(a, b, Vec2::ZERO), -1.2e7),
                (Joint::slider(a, b, vec2(30.0, 0.0), Vec2::X), 0.0),
                (Joint::hinge(a, b, Vec2::ZERO).limits(-1.0, 0.0), -1.2e7),
            ][way];
            let joint = world.insert_joint(joint)?;
            run(&mut world, 25);
            let reading = world.joint_reading(joint).unwrap();
            assert_near(reading.force, vec2(0.0, -4e5), 8e3);
            assert!((reading.torque - torque).abs() < 3e5, "{way} {reading:?}");
            world.modify_joint(joint, |joint| joint.break_force = 4e5 * strength);
            world.simulate(DT);
            assert_eq!(world.broken_joints(), &[joint][..usize::from(breaks)]);
            run(&mut world, 40);
            assert_eq!(place(&world, b).y > 50.0, breaks);
            assert_eq!(world.joint(joint).is_none(), breaks);
        }
    }
    Ok(())
}

#[test]
fn motors_run_to_their_limits_if_they_are_strong_enough() -> Result<()> {
    let (mut world, a, b) = rig(0.0, 0.0);
    let hinge =
        world.insert_joint(Joint::hinge(a, b, Vec2::ZERO).motor(6.0, 2e7).limits(0.0, 9.0))?;
    for expected in [6.0, 9.0] {
        run(&mut world, 60);
        assert!((position(&world, hinge) - expected).abs() < 0.02);
    }
    for (force, expected) in [(5e5, 40.0), (3e5, -10.0)] {
        let (mut world, a, b) = rig(0.0, 0.0);
        let lift = Joint::slider(a, b, vec2(5.0, 5.0), vec2(0.0, -3.0))
            .motor(50.0, force)
            .limits(-10.0, 40.0);
        let lift = world.insert_joint(lift)?;
        run(&mut world, 90);
        assert!((position(&world, lift) - expected).abs() < 0.1);
        assert_near(place(&world, b), vec2(0.0, -expected), 0.1);
    }
    Ok(())
}

#[test]
fn a_spring_sags_by_gravity_over_omega_squared() -> Result<()> {
    let at = vec2(0.0, 50.0);
    for way in 0..4 {
        let (mut world, a, b) = rig(0.0, 50.0);
        let ways = [
            Joint::distance(a, b, Vec2::ZERO, at).spring(1.0, 0.9),
            Joint::wheel(a, b, at, Vec2::Y).spring(1.0, 0.9),
            Joint::weld(a, b, at).anchor_spring(1.0, 0.9),
            Joint::mouse(b, at, 1e9).anchor_spring(1.0, 0.9),
        ];
        world.insert_joint(ways[way])?;
        run(&mut world, 180);
        assert_near(place(&world, b), vec2(0.0, 50.0 + 25.33), 0.3);
    }
    Ok(())
}

#[test]
fn a_mouse_drags_a_sleeping_body_unless_it_is_too_heavy() -> Result<()> {
    for (force, height) in [(4e6, -200.0), (2e5, -10.0)] {
        let mut world = floored();
        let id = world.insert(block(0.0, -10.0, 20.0, 20.0), Body::DYNAMIC)?;
        let hand = world.insert_joint(Joint::mouse(id, vec2(0.0, -10.0), force))?;
        run(&mut world, 60);
        assert!(world.is_asleep(id));
        world.modify_joint(hand, |joint| joint.anchors[0] = vec2(0.0, -200.0));
        run(&mut world, 60);
        assert_near(place(&world, id), vec2(0.0, height), 1.5);
    }
    Ok(())
}

fn car(world: &mut World) -> Result<(ColliderId, [JointId; 2])> {
    let chassis = world.insert(block(0.0, -22.0, 80.0, 16.0), Body::DYNAMIC)?;
    let mut axle = |x| {
        let wheel = world.insert(disc(x, -12.0, 12.0), Body::DYNAMIC.friction(2.0))?;
        world.insert_joint(
            Joint::wheel(chassis, wheel, vec2(x, -12.0), Vec2::Y).limits(-5.0, 5.0).motor(0.0, 5e6),
        )
    };
    Ok((chassis, [axle(-30.0)?, axle(30.0)?]))
}

#[test]
fn a_car_sleeps_whole_and_drives_off_when_its_motors_start() -> Result<()> {
    let mut world = floored();
    let (chassis, axles) = car(&mut world)?;
    for speed in [0.0, 20.0] {
        for _ in 0..180 {
            for axle in axles {
                world.modify_joint(axle, |joint| *joint = joint.motor(speed, 5e6));
            }
            world.simulate(DT);
        }
        assert_eq!(world.is_asleep(chassis), speed == 0.0);
        assert_near(velocity(&world, chassis), vec2(12.0 * speed, 0.0), 2.0);
    }
    let mut colors = std::collections::BTreeSet::new();
    world.debug_draw(|_, _, color| _ = colors.insert(color));
    assert_eq!(colors.len(), 4, "static, dynamic, joint and contact");
    world.remove(chassis);
    assert_eq!(world.joints().count(), 0);
    Ok(())
}

#[test]
fn a_moving_anchor_wakes_what_hangs_from_it() -> Result<()> {
    let mut world = World::new(GRAVITY);
    let hook = world.insert(disc(0.0, 0.0, 1.0), Body::KINEMATIC)?;
    let load = world.insert(disc(0.0, 50.0, 5.0), Body::DYNAMIC)?;
    world.insert_joint(Joint::rod(hook, load, Vec2::ZERO, vec2(0.0, 50.0)))?;
    run(&mut world, 60);
    assert!(world.is_asleep(load));
    world.modify(hook, |_, body| body.velocity.y = -1.0);
    run(&mut world, 600);
    assert_near(place(&world, load), vec2(0.0, 40.0), 0.1);
    Ok(())
}

#[test]
fn joined_bodies_collide_only_if_asked_or_once_parted() -> Result<()> {
    for way in 0..3 {
        let mut world = floored();
        let floor = world.scene().iter().next().unwrap().0;
        let id = world.insert(block(0.0, -10.0, 20.0, 20.0), Body::DYNAMIC)?;
        let rope = world.insert_joint(Joint::rope(floor, id, Vec2::ZERO, Vec2::ZERO, 40.0))?;
        world.simulate(DT);
        match way {
            0 => world.modify_joint(rope, |joint| joint.collide = true),
            1 => assert_eq!(
                world.remove_joint(rope).map(|joint| joint.kind),
                Some(JointKind::Distance)
            ),
            _ => {}
        }
        run(&mut world, 30);
        assert_eq!(place(&world, id).y > 0.0, way == 2);
    }
    Ok(())
}

#[test]
fn bad_joints_are_refused_and_change_nothing() {
    let (mut world, a, b) = rig(0.0, 0.0);
    let (before, hinge) = (format!("{world:?}"), Joint::hinge(a, b, Vec2::ZERO));
    for joint in [
        Joint::hinge(a, a, Vec2::ZERO),
        hinge.limits(1.0, 0.0),
        Joint::slider(a, b, Vec2::X, Vec2::ZERO),
    ] {
        assert!(matches!(world.insert_joint(joint), Err(Error::BadJoint(_))));
    }
    for joint in [
        Joint::weld(a, b, Vec2::NAN),
        hinge.motor(f32::NAN, 1.0),
        hinge.spring(-1.0, 0.0),
        hinge.breaks_at(f32::NAN, 1.0),
    ] {
        assert!(world.insert_joint(joint).is_err());
    }
    assert_eq!(format!("{world:?}"), before);
}

/// Bodies and joints of every kind, with numbers that span `decades` powers of ten each way.
fn tangle(rng: &mut Lcg, decades: f32) -> Result<World> {
    let wild = |rng: &mut Lcg| {
        (1..rng.range(0.0, decades) as u32 + 1).fold(rng.range(0.5, 1.0), {
            let factor = if rng.range(0.0, 1.0) < 0.5 { 0.1 } else { 10.0 };
            move |value, _| value * factor
        })
    };
    let mut world = floored();
    let mut ids = vec![world.scene().iter().next().unwrap().0];
    while ids.len() < 8 {
        let size = 10.0 * wild(rng).sqrt();
        let collider = physics::Collider::new(any_shape(rng, size)).at(-rng.point(200.0));
        ids.extend(world.insert(
            collider,
            Body::DYNAMIC.density(wild(rng)).spin(wild(rng)).fixed_rotation(ids.len() == 3),
        ));
    }
    for i in 0..12 {
        let (a, b) = (ids[i % 8], ids[(i + 1 + i / 8) % 8]);
        let (p, q) = (-rng.point(99.0) * wild(rng).min(1e9), -rng.point(99.0));
        let joint = match rng.range(0.0, 8.0) as u8 {
            0 => Joint::hinge(a, b, p).motor(wild(rng), wild(rng)).limits(-wild(rng), wild(rng)),
            1 => {
                Joint::slider(a, b, p, q).spring(wild(rng), wild(rng)).motor(-wild(rng), wild(rng))
            }
            2 => Joint::rope(a, b, p, q, wild(rng)),
            3 => Joint::rod(a, b, p, p),
            4 => Joint::weld(a, b, p),
            5 => Joint::wheel(a, b, p, q).spring(wild(rng), 0.0).limits(wild(rng), 1e12),
            6 => Joint::mouse(b, p, wild(rng)).anchor_spring(wild(rng), wild(rng)),
            _ => Joint::hinge(a, b, p).breaks_at(1e6 * wild(rng).min(1e5), f32::INFINITY),
        };
        world.insert_joint(joint)?;
    }
    Ok(world)
}

#[test]
fn wild_joints_stay_finite() -> Result<()> {
    let mut rng = Lcg(12);
    for trial in 0..240 {
        let mut world = tangle(&mut rng, [2.0, 6.0, 12.0][trial % 3])?;
        for _ in 0..40 {
            world.simulate(if trial % 16 == 0 { 10.0 } else { DT });
            for (id, collider) in world.scene().iter() {
                let body = world.get(id).unwrap();
                assert!(
                    (collider.position + body.velocity + collider.angle + body.spin).is_finite(),
                    "{trial}"
                );
            }
            for reading in world.joints().filter_map(|(id, _)| world.joint_reading(id)) {
                assert!(
                    reading.force.is_finite()
                        && reading.torque.is_finite()
                        && reading.position.is_finite(),
                    "{trial}"
                );
            }
        }
    }
    Ok(())
}

/// If the hash changes, so do the checksums of all recorded games with joints.
#[test]
fn a_copy_goes_on_to_the_same_bits_and_those_are_pinned() -> Result<()> {
    let mut world = tangle(&mut Lcg(3), 1.0)?;
    let (chassis, _) = car(&mut world)?;
    world.attach(chassis, disc(0.0, -40.0, 9.0), Body::DYNAMIC);
    for tick in 0..12 {
        world.insert(
            disc(-300.0, -30.0, 5.0),
            Body::DYNAMIC.velocity(vec2(3000.0, 0.0)).start_asleep(tick % 3 == 0),
        )?;
        #[cfg(feature = "serde")]
        let mut copy: World = rmp_serde::from_slice(&rmp_serde::to_vec(&world).unwrap()).unwrap();
        #[cfg(not(feature = "serde"))]
        let mut copy = world.clone();
        run(&mut world, 20);
        run(&mut copy, 20);
        assert_eq!(
            (copy.portable_checksum(), copy.events()),
            (world.portable_checksum(), world.events())
        );
    }
    #[expect(deprecated, reason = "old replays hold this checksum, so it is the one to pin")]
    let checksum = world.checksum();
    assert_eq!(checksum, 0xFFB7_BBA3_DFA9_F3D8, "{checksum:#X}");
    Ok(())
}
