//! 2D lights and their shadows.

use crate::support::*;
use engine::{Lights, prelude::*};

const MIDDLE: Vec2 = vec2(50.5, 50.5);
const RIGHT_ANGLE: f32 = std::f32::consts::FRAC_PI_2;

fn lit(test: &mut Harness<Sketch>, add: impl Fn(&mut Lights) + 'static) -> Image {
    paint(test, move |frame| {
        frame.clear(Color::WHITE);
        frame.lights(Color::BLACK, &add);
    })
}

#[test]
fn lights_add_to_the_ambient_and_multiply_only_what_came_before() {
    let image = paint(&mut easel(), |frame| {
        frame.clear(Color::rgb(255, 255, 128));
        frame.lights(Color::rgb(0, 0, 100), |lights| {
            lights.point(MIDDLE, 40.0).color(Color::RED);
            lights.point(MIDDLE, 40.0).color(Color::LIME).cone(Vec2::X, RIGHT_ANGLE);
        });
        frame.rect(Rect::new(0.0, 0.0, 5.0, 5.0));
    });
    // Half way out, a light has (1 - 1/4)² of its strength.
    assert_near(image.pixel(70, 50), Color::rgb(143, 143, 50), 1);
    assert_near(image.pixel(30, 50), Color::rgb(143, 0, 50), 1);
    assert_near(image.pixel(50, 70), Color::rgb(143, 0, 50), 1);
    assert_near(image.pixel(95, 50), Color::rgb(0, 0, 50), 1);
    assert_eq!(image.pixel(2, 2), Color::WHITE);
}

#[test]
fn a_shadow_is_as_dark_as_the_share_of_the_lamp_that_is_hidden() {
    let mut test = easel();
    let mut rng = Rng::new(4);
    for _ in 0..40 {
        let [lamp, a, b] = [(); 3].map(|()| vec2(rng.range(5.0..95.0), rng.range(5.0..95.0)));
        let along = ((lamp - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0);
        let size = rng.range(1.0..12.0_f32).min(lamp.distance(a.lerp(b, along)) * 0.9);
        if size < 0.5 {
            // No lamp is smaller, unless it has shrunk to fit beside a wall.
            continue;
        }
        let image = lit(&mut test, move |lights| {
            lights.point(lamp, 1e4).softness(size);
            lights.segment(a, b);
        });
        // Rays from each pixel to points across the lamp.
        let parts = |from: Vec2, to: Vec2, ends: [Vec2; 2]| {
            (to - from).perp_dot(ends[0] - from) * (to - from).perp_dot(ends[1] - from) < 0.0
        };
        let wrong = (0..2500).filter(|index| {
            let [x, y] = [index % 50 * 2, index / 50 * 2];
            let pixel = vec2(x as f32, y as f32) + 0.5;
            let across = (lamp - pixel).normalize().perp() * size;
            let targets = (0..32).map(|ray| lamp + across * (ray as f32 - 15.5) / 16.0);
            let clear =
                targets.filter(|&to| !(parts(a, b, [pixel, to]) && parts(pixel, to, [a, b])));
            (clear.count() as i32 * 8 - i32::from(image.pixel(x, y).g)).abs() > 20
        });
        assert_eq!(wrong.count(), 0, "a lamp of {size} at {lamp}, and a wall from {a} to {b}");
    }
}

#[test]
fn no_light_leaves_a_room_or_enters_a_box() {
    const ROOM: Rect = Rect::new(30.0, 30.0, 40.0, 40.0);
    let mut test = easel();
    let outside = |image: &Image| {
        let pixels = (0..10_000).map(|index| (index % 100, index / 100));
        let outside = pixels.filter(|&(x, y)| !ROOM.contains(vec2(x as f32, y as f32)));
        outside.map(|(x, y)| u32::from(image.pixel(x, y).g)).sum::<u32>()
    };
    let round: Vec<_> = (0..90)
        .map(|step| ROOM.center() + Vec2::from_angle(step as f32 * RIGHT_ANGLE / 22.5) * 20.0)
        .collect();
    for softness in [0.0, 3.0, 50.0] {
        for lamp in [ROOM.center(), MIDDLE, vec2(30.2, 30.2), vec2(69.5, 50.0), vec2(40.0, 60.0)] {
            let image = lit(&mut test, move |lights| {
                lights.point(lamp, 300.0).softness(softness);
                lights.rect(ROOM);
            });
            assert_eq!(outside(&image), 0, "from {lamp}, {softness} soft");
            assert!(ink(&image) > 1500.0);
        }
        let round = round.clone();
        let image = lit(&mut test, move |lights| {
            lights.polygon(&round);
            lights.point(vec2(45.0, 52.0), 300.0).softness(softness);
        });
        assert_eq!(outside(&image), 0);
        let image = lit(&mut test, move |lights| {
            lights.point(vec2(10.0, 10.0), 300.0).softness(softness);
            lights.rect(ROOM);
        });
        assert!((30..70).all(|y| (30..70).all(|x| image.pixel(x, y) == Color::BLACK)));
        assert!(image.pixel(90, 10).g > 200);
    }
}

#[test]
fn each_viewport_has_its_own_lights_and_walls_out_of_sight_still_cast() {
    let image = paint(&mut easel(), |frame| {
        frame.clear(Color::WHITE);
        for (left, color) in [(0.0, Color::RED), (50.0, Color::BLUE)] {
            let mut camera = Camera::new(vec2(500.0, 0.0));
            camera.zoom = 2.0;
            frame.viewport(Rect::new(left, 0.0, 50.0, 100.0), &camera, |frame| {
                frame.lights(Color::BLACK, |lights| {
                    lights.point(vec2(300.0, 0.0), 1e5).color(color).softness(0.0);
                    lights.segment(
                        vec2(400.0, 0.0),
                        vec2(400.0, if left > 0.0 { 99.0 } else { -99.0 }),
                    );
                });
            });
        }
    });
    assert_eq!(
        [(25, 25), (25, 75), (75, 25), (75, 75)].map(|(x, y)| image.pixel(x, y)),
        [Color::BLACK, Color::RED, Color::BLUE, Color::BLACK]
    );
}

#[test]
fn the_ninth_light_and_the_65th_scene_are_drawn_and_the_limits_are_reported() {
    let mut test = easel();
    let camera = Camera3d::orthographic(Vec3::Z * 2.0, Vec3::ZERO, 1.0);
    let lights = move |count: usize| {
        move |frame: &mut Frame| {
            frame.scene(frame.view(), &camera, |scene| {
                scene.ambient(Color::BLACK);
                scene.sun(Vec3::NEG_Z, Color::BLACK);
                (1..count).for_each(|_| scene.light(Vec3::Z, Color::BLACK, 9.0));
                scene.light(Vec3::Z, Color::WHITE, 9.0);
                scene.mesh(Mesh::CUBE, Vec3::ZERO);
            });
        }
    };
    assert!(paint(&mut test, lights(64)).pixel(50, 50).g > 200);
    test.game.0 = Box::new(lights(65));
    assert!(test.draw()[0].to_string().contains("64 lights"));

    let scenes = move |count: i32| {
        move |frame: &mut Frame| {
            frame.additive(|frame| {
                for index in 0..count {
                    let corner = ivec2(index % 10, index / 10 % 10).as_vec2() * 10.0;
                    frame.scene(Rect::at(corner, Vec2::splat(10.0)), &camera, |scene| {
                        scene.mesh(Mesh::CUBE, Vec3::ZERO).unlit().color(Color::rgb(
                            index as u8,
                            0,
                            0,
                        ));
                    });
                }
            });
        }
    };
    let image = paint(&mut test, scenes(100));
    assert_eq!([image.pixel(45, 65).r, image.pixel(95, 95).r], [64, 99]);
    test.game.0 = Box::new(scenes(1025));
    assert!(test.draw()[0].to_string().contains("1024 scenes"));

    let huge = test.context().add(Image::new(9000, 1, Color::RED));
    test.game.0 = Box::new(move |frame| _ = frame.sprite(huge, Vec2::ZERO));
    assert!(test.draw()[0].to_string().contains("9000x1"));
}

#[test]
fn what_has_a_sort_key_and_comes_after_the_lights_shines_by_itself() {
    let image = paint(&mut easel(), |frame| {
        frame.sort_key(2.0, |frame| _ = frame.rect(frame.view()));
        frame.lights(Color::BLUE, |_| {});
        frame.sort_key(1.0, |frame| _ = frame.circle(MIDDLE, 9.0).color(Color::RED));
    });
    assert_eq!([image.pixel(5, 5), image.pixel(50, 50)], [Color::BLUE, Color::RED]);
}
