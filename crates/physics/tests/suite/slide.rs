//! Characters, with y down.

use crate::{arena::Lcg, pieces::*, trial::DT};
use physics::{Character, Result, Scene, Shape, Vec2, vec2};

/// A box and a capsule, 16 by 32, with their feet at the given place.
fn heroes(x: f32, feet: f32) -> [Character; 2] {
    let shapes =
        [Shape::rect(vec2(16.0, 32.0)), Shape::capsule(vec2(0.0, -8.0), vec2(0.0, 8.0), 8.0)];
    shapes.map(|shape| Character::new(shape.unwrap(), vec2(x, feet - 16.0), vec2(0.0, 1000.0)))
}

fn run(scene: &Scene, hero: &mut Character, speed: f32, ticks: u32) {
    for _ in 0..ticks {
        hero.velocity.x = speed;
        scene.move_and_slide(hero, DT);
    }
}

#[test]
fn it_does_not_snag_on_seams() {
    for (size, sunk) in [(1.0, 0.0), (1.0, 0.2), (32.0, 0.0), (32.0, 0.2)] {
        let lines = (0..100).map(|i| line(i as f32 * size, 0.0, (i + 1) as f32 * size, 0.0));
        for scene in [scene_of(tiles(size)), scene_of(lines)] {
            for mut hero in heroes(8.0 * size, sunk) {
                for tick in 1..=80 {
                    run(&scene, &mut hero, 60.0 * size, 1);
                    assert!(
                        hero.ground.is_some() && hero.wall.is_none(),
                        "{size} {sunk} {tick} {hero:?}"
                    );
                    assert_near(hero.position, vec2((8 + tick) as f32 * size, -16.0), 0.01);
                }
            }
        }
    }
}

#[test]
fn pressed_against_a_tiled_wall_it_falls_freely() {
    let scene = scene_of((0..60).map(|i| block(16.0, i as f32 * 16.0, 16.0, 16.0)));
    for mut hero in heroes(0.0, 20.0) {
        run(&scene, &mut hero, 200.0, 60);
        assert!(hero.wall.is_some() && hero.ground.is_none());
        assert_near(hero.position, vec2(0.0, 504.0), 0.01);
    }
}

#[test]
fn it_walks_over_hills_at_full_speed_and_stands_still_on_them() {
    let ground =
        [(-50.0, 0.0), (100.0, 0.0), (200.0, -100.0), (300.0, 0.0), (400.0, -30.0), (700.0, 90.0)];
    let scene = scene_of(ground.windows(2).map(|w| line(w[0].0, w[0].1, w[1].0, w[1].1)));
    for mut hero in heroes(0.0, 0.0) {
        for _ in 0..120 {
            run(&scene, &mut hero, 300.0, 1);
            assert!(hero.ground.is_some(), "{hero:?}");
        }
        assert!((hero.position.x - 600.0).abs() < 0.01, "{hero:?}");
        let place = hero.position;
        run(&scene, &mut hero, 0.0, 600);
        assert_near(hero.position, place, 0.01);
    }
}

#[test]
fn a_steep_slope_is_a_wall_that_it_slides_down() {
    let scene = scene_of([line(-200.0, 0.0, 100.0, 0.0), line(100.0, 0.0, 200.0, -200.0)]);
    for mut hero in heroes(0.0, 0.0).into_iter().chain(heroes(150.0, -150.0)) {
        run(&scene, &mut hero, 200.0, 120);
        assert!(hero.wall.is_some() && hero.ground.is_some(), "{hero:?}");
        assert!((hero.position.y + 16.0).abs() < 0.01);
    }
}

#[test]
fn lodged_between_steep_slopes_it_can_jump() {
    let scene = scene_of([line(-50.0, -150.0, 0.0, 0.0), line(0.0, 0.0, 50.0, -150.0)]);
    for mut hero in heroes(5.0, -120.0) {
        run(&scene, &mut hero, 0.0, 90);
        for _ in 0..5 {
            run(&scene, &mut hero, 0.0, 1);
            assert!(hero.ground.is_some() && hero.velocity == Vec2::ZERO, "{hero:?}");
        }
    }
}

#[test]
fn a_jump_has_the_height_of_its_parabola_and_ends_at_a_ceiling() {
    let scene = scene_of([line(-99.0, 0.0, 999.0, 0.0), line(200.0, -60.0, 999.0, -60.0)]);
    for (mut open, mut roofed) in heroes(0.0, 0.0).into_iter().zip(heroes(300.0, 0.0)) {
        for hero in [&mut open, &mut roofed] {
            run(&scene, hero, 0.0, 1);
            hero.velocity.y = -500.0;
            run(&scene, hero, 60.0, 4);
        }
        assert!(
            roofed.ceiling.is_some() && roofed.velocity.y.abs() < 1e-3 && roofed.ground.is_none()
        );
        run(&scene, &mut open, 60.0, 26);
        assert_near(open.position, vec2(30.0, -141.0), 0.01);
    }
}

#[test]
fn one_way_platforms_hold_only_from_above() {
    for platform in [line(-50.0, -60.0, 50.0, -60.0), block(0.0, -55.0, 100.0, 10.0)] {
        let scene = scene_of([line(-99.0, 0.0, 99.0, 0.0), platform.one_way(Vec2::NEG_Y)]);
        for mut hero in heroes(0.0, 0.0) {
            for (jump, drop_through, feet) in
                [(330.0, false, 0.0), (400.0, false, -60.0), (0.0, true, 0.0)]
            {
                (hero.velocity.y, hero.drop_through) = (-jump, drop_through);
                run(&scene, &mut hero, 0.0, 200);
                assert_near(hero.position, vec2(0.0, feet - 16.0), 0.01);
            }
        }
    }
}

#[test]
fn it_rides_moving_platforms() -> Result<()> {
    for platform in
        [block(0.0, 5.0, 100.0, 10.0), block(0.0, 5.0, 100.0, 10.0).one_way(Vec2::NEG_Y)]
    {
        for mut hero in heroes(0.0, 0.0) {
            let mut scene = Scene::new();
            let lift = scene.insert(platform)?;
            run(&scene, &mut hero, 0.0, 1);
            for tick in 0..600 {
                let offset = vec2((tick as f32 * 0.1).sin(), (tick as f32 * 0.07).sin()) * 300.0;
                scene.set_target_position(lift, platform.position + offset);
                scene.step();
                run(&scene, &mut hero, 3.0, 1);
                assert_eq!(hero.ground.map(|hit| hit.collider), Some(lift), "{tick}");
                assert_near(hero.position, offset + vec2(0.05 * (tick + 1) as f32, -16.0), 0.02);
            }
        }
    }
    Ok(())
}

#[test]
fn a_fast_platform_scoops_it_up_and_a_moving_wall_pushes_it() -> Result<()> {
    for mut hero in heroes(0.0, 0.0) {
        let mut scene = Scene::new();
        let lift = scene.insert(line(-500.0, 50.0, 500.0, 50.0).one_way(Vec2::NEG_Y))?;
        let wall = scene.insert(line(-30.0, -900.0, -30.0, 900.0))?;
        scene.set_target_position(lift, vec2(0.0, -250.0));
        scene.set_target_position(wall, vec2(130.0, 0.0));
        scene.step();
        run(&scene, &mut hero, 0.0, 1);
        assert_near(hero.position, vec2(108.0, -216.0), 0.01);
    }
    Ok(())
}

#[test]
fn however_it_is_driven_it_stays_out_of_walls() -> Result<()> {
    let mut rng = Lcg(8);
    for gravity in [Vec2::ZERO, vec2(0.0, 1000.0), vec2(-600.0, 300.0)] {
        let mut scene = scene_of(room(400.0, 300.0));
        for _ in 0..14 {
            let (a, b) = (rng.point(250.0) + 50.0, rng.direction() * 40.0);
            scene.insert(line(a.x, a.y, a.x + b.x, a.y + b.y))?;
        }
        for mut hero in heroes(10.0, 34.0) {
            hero.gravity = gravity;
            for tick in 0..4000 {
                if tick % 9 == 0 {
                    hero.velocity = rng.direction() * if tick % 5 == 0 { 1e5 } else { 400.0 };
                }
                scene.move_and_slide(&mut hero, DT);
                assert_eq!(scene.overlap_shape(&hero.shape, hero.position, 1), [], "{tick}");
                assert!(
                    hero.position.min_element() > 0.0
                        && hero.position.cmplt(vec2(400.0, 300.0)).all()
                );
            }
        }
    }
    Ok(())
}
