//! Characters in gaps, on steps, ledges and platforms, and among bodies and each other.

use crate::bodies::{GRAVITY, floored, place};
use crate::{pieces::*, trial::DT};
use physics::{ALL_LAYERS, Body, Character, Collider, Result, Scene, Shape, Vec2, vec2};

/// A box and a capsule, 16 by 32, with their feet at the given place.
fn heroes(x: f32, feet: f32) -> [Character; 2] {
    let shapes =
        [Shape::rect(vec2(16.0, 32.0)), Shape::capsule(vec2(0.0, -8.0), vec2(0.0, 8.0), 8.0)];
    shapes.map(|shape| Character::new(shape.unwrap(), vec2(x, feet - 16.0), GRAVITY))
}

fn run(scene: &Scene, hero: &mut Character, speed: f32, ticks: u32) {
    for _ in 0..ticks {
        hero.velocity.x = speed;
        scene.move_and_slide(hero, DT);
    }
}

#[test]
fn it_enters_a_gap_of_its_own_size_and_no_less() {
    for (x, narrower) in [(0.0, 0.0), (4000.0, 0.0), (0.0, 0.1)] {
        let wall = |side: f32| {
            (0..6)
                .map(move |i| block(x + side * 16.0, 8.0 + 16.0 * i as f32, 16.0 + narrower, 16.0))
        };
        let shaft = scene_of(wall(-1.0).chain(wall(1.0)).chain([block(x, 104.0, 48.0, 16.0)]));
        for mut hero in heroes(x, -20.0) {
            run(&shaft, &mut hero, 0.0, 60);
            assert_eq!((hero.position.y - 80.0).abs() < 0.05, narrower == 0.0, "{hero:?}");
        }
        let tunnel =
            scene_of([block(x, 8.0, 900.0, 16.0), block(x + 100.0, -40.0, 100.0, 16.0 + narrower)]);
        for mut hero in heroes(x, 0.0) {
            run(&tunnel, &mut hero, 120.0, 100);
            assert_eq!(
                hero.position.distance(vec2(x + 200.0, -16.0)) < 0.05,
                narrower == 0.0,
                "{hero:?}"
            );
        }
    }
}

#[test]
fn off_a_ledge_it_falls() {
    for ledge in [block(0.0, 8.0, 200.0, 16.0), line(-100.0, 0.0, 100.0, 0.0).one_way(Vec2::NEG_Y)]
    {
        for (speed, depth) in [(420.0, 16.0), (900.0, 16.0), (420.0, 6.0)] {
            let scene = scene_of([ledge, line(-999.0, depth, 999.0, depth)]);
            let [mut hero, _] = heroes(0.0, 0.0);
            for _ in 0..40 {
                let before = hero.position.y;
                run(&scene, &mut hero, speed, 1);
                assert!(hero.position.y - before < (2000.0 * depth).sqrt() * DT + 0.2, "{hero:?}");
            }
            assert!((hero.position.y + 16.0 - depth).abs() < 0.01);
        }
    }
}

#[test]
fn it_climbs_and_descends_steps_up_to_its_step_height() {
    for (rise, speed) in [(6.0, 60.0), (6.0, 300.0), (7.0, 60.0)] {
        let stairs =
            (0..5).map(|i| block(500.0 + 20.0 * i as f32, -rise * (i as f32 + 0.5), 900.0, rise));
        let scene = scene_of(stairs.chain([line(-99.0, 0.0, 999.0, 0.0)]));
        for mut hero in heroes(0.0, 0.0) {
            hero.step_height = 6.0;
            for (direction, height) in [(1.0, if rise == 6.0 { 30.0 } else { 0.0 }), (-1.0, 0.0)] {
                for _ in 0..(if rise == 6.0 { 12_000.0 } else { 6000.0 } / speed) as u32 {
                    run(&scene, &mut hero, direction * speed, 1);
                    assert!(hero.ground.is_some(), "{hero:?}");
                }
                assert!((hero.position.y + 16.0 + height).abs() < 0.01, "{rise} {speed} {hero:?}");
            }
        }
    }
}

#[test]
fn a_jump_keeps_the_speed_of_a_platform_or_conveyor_if_asked() -> Result<()> {
    for (inherit, belt) in [(true, false), (false, false), (true, true)] {
        let mut scene = Scene::new();
        let floor =
            scene.insert(block(0.0, 5.0, 900.0, 10.0).conveyor(if belt { 120.0 } else { 0.0 }))?;
        let [mut hero, _] = heroes(0.0, 0.0);
        hero.inherit_velocity = inherit;
        run(&scene, &mut hero, 0.0, 1);
        for tick in 1..=60 {
            scene.set_target_position(floor, vec2(if belt { 0.0 } else { 2.0 * tick as f32 }, 5.0));
            scene.step();
            if tick == 10 {
                hero.velocity.y = -300.0;
            }
            run(&scene, &mut hero, 0.0, 1);
        }
        assert_eq!(hero.position.distance(vec2(120.0, -16.0)) < 0.1, inherit, "{hero:?}");
    }
    Ok(())
}

#[test]
fn characters_block_each_other_and_casts_can_skip_them() -> Result<()> {
    let mut scene = scene_of([line(-999.0, 0.0, 999.0, 0.0)]);
    let mut pair = [heroes(-50.0, 0.0)[0], heroes(50.0, 0.0)[1]];
    for hero in &mut pair {
        hero.collider = Some(scene.insert(Collider::new(hero.shape).at(hero.position))?);
    }
    for _ in 0..60 {
        for (hero, speed) in pair.iter_mut().zip([120.0, -120.0]) {
            hero.velocity.x = speed;
            scene.move_character(hero, DT);
        }
    }
    assert_near(pair[1].position - pair[0].position, vec2(16.0, 0.0), 0.01);
    let own = pair[0].collider;
    let seen =
        scene.raycast_filtered(pair[0].position - Vec2::X, Vec2::X * 99.0, ALL_LAYERS, |id, _| {
            Some(id) != own
        });
    assert_eq!(seen.map(|hit| hit.collider), pair[1].collider);
    Ok(())
}

#[test]
fn it_pushes_a_light_body_but_not_a_heavy_one() -> Result<()> {
    for (density, pushed) in [(1.0, true), (50.0, false)] {
        let mut world = floored();
        let cargo = world.insert(block(50.0, -15.0, 30.0, 30.0), Body::DYNAMIC.density(density))?;
        let [mut hero, _] = heroes(0.0, 0.0);
        hero.collider =
            Some(world.insert(Collider::new(hero.shape).at(hero.position), Body::KINEMATIC)?);
        for _ in 0..120 {
            world.simulate(DT);
            hero.velocity.x = 90.0;
            world.move_character(&mut hero, DT);
        }
        let x = place(&world, cargo).x;
        assert!(if pushed { x > 150.0 } else { x < 51.0 } && hero.position.x < x - 22.0, "{x}");
    }
    Ok(())
}
