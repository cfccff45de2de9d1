//! What a 3D scene has besides meshes: billboards, text, particles, fog, the sky and shadows.

use crate::scenes::{linear, srgb, view, wall};
use crate::support::*;
use engine::{Blend, Particles3d, prelude::*};

/// Looks at the origin from `eye`, with a picture that is as high as it is far.
fn look(test: &mut Harness<Sketch>, eye: Vec3, draw: impl Fn(&mut Scene3d) + 'static) -> Image {
    let camera = Camera3d::perspective(eye, Vec3::ZERO, 2.0 * math::atan(0.5));
    paint(test, move |frame| frame.scene(frame.view(), &camera, &draw))
}

fn quarters(test: &mut Harness<Sketch>) -> Texture {
    let cells = [Color::RED, Color::LIME, Color::BLUE, Color::WHITE.alpha(0.25)];
    test.context().add(Image::from_fn(32, 32, |x, y| cells[(x / 16 + y / 16 * 2) as usize]))
}

#[test]
fn a_billboard_faces_the_camera_from_anywhere() {
    let mut test = easel();
    let texture = quarters(&mut test);
    for eye in [Vec3::Z, Vec3::NEG_X, vec3(0.6, 0.8, 0.0), Vec3::Y] {
        let image = look(&mut test, eye * 10.0, move |scene| {
            _ = scene.billboard(texture, Vec3::ZERO).scale(4.0)
        });
        let corners =
            [(31, 31), (68, 31), (31, 68), (68, 68), (28, 50)].map(|(x, y)| image.pixel(x, y));
        assert_eq!(
            corners,
            [Color::RED, Color::LIME, Color::BLUE, Color::rgb(64, 64, 64), Color::BLACK]
        );
    }
    let from_above = look(&mut test, Vec3::Y * 10.0, move |scene| {
        _ = scene.billboard(texture, Vec3::ZERO).upright()
    });
    assert_eq!(ink(&from_above), 0.0);
}

#[test]
fn a_billboards_options_work_and_a_cell_never_bleeds() {
    let mut test = easel();
    let texture = quarters(&mut test);
    let image = view(&mut test, move |scene| {
        let size = Vec2::splat(20.0);
        scene.billboard(texture, vec3(-30.0, 0.0, 0.0)).size(size).flip(true, false);
        scene.billboard(texture, Vec3::ZERO).size(size).rotate(std::f32::consts::FRAC_PI_2);
        scene.billboard(texture, vec3(30.0, 0.0, 0.0)).size(size).origin(vec2(0.5, 1.0)).cut_out();
    });
    let found = [(15, 45), (45, 45), (75, 45), (85, 45)].map(|(x, y)| image.pixel(x, y));
    assert_eq!(found, [Color::LIME, Color::BLUE, Color::BLUE, Color::BLACK]);
    for (size, filter) in [(70.3, Filter::Linear), (70.3, Filter::Nearest), (3.3, Filter::Linear)] {
        let image = view(&mut test, move |scene| {
            scene
                .billboard(texture, Vec3::ZERO)
                .source(Rect::new(16.0, 0.0, 16.0, 16.0))
                .scale(size)
                .filter(filter);
        });
        assert!(ink(&image) > 8.0 && image.pixels().iter().all(|pixel| pixel.r.max(pixel.b) <= 1));
    }
}

#[test]
fn meshes_hide_billboards_text_and_particles_and_each_kind_shares_a_draw_call() {
    let mut test = easel();
    let white = test.context().add(Image::new(1, 1, Color::WHITE));
    let mut sparks = Particles3d::new().size(6.0, 6.0).life(9.0..10.0).additive();
    sparks.burst(vec3(0.0, -30.0, -5.0), 200).area(vec3(80.0, 9.0, 0.0));
    let image = view(&mut test, move |scene| {
        for x in -40..40 {
            scene.billboard(white, vec3(x as f32, 30.0, -9.0)).scale(9.0);
        }
        scene.text("Hidden 12", Vec3::NEG_Z * 7.0).size(20.0).outline(1.0, Color::LIME);
        sparks.draw(scene);
        scene
            .mesh(Mesh::CUBE, Vec3::X * 25.0)
            .scale(vec3(50.0, 100.0, 1.0))
            .color(Color::RED)
            .unlit();
    });
    assert_eq!(test.stats().draw_calls, 4);
    for rows in [10..30, 40..60, 70..90] {
        let lit = |columns: std::ops::Range<u32>| {
            columns
                .flat_map(|x| rows.clone().map(move |y| (x, y)))
                .filter(|&(x, y)| image.pixel(x, y).g > 99)
                .count()
        };
        assert!(lit(0..50) > 150 && lit(51..100) == 0, "{rows:?}");
    }
}

#[test]
fn text_in_a_scene_matches_flat_text_at_any_distance() {
    let mut test = easel();
    for pixels in [9.0, 23.0, 70.0] {
        let flat = paint(&mut test, move |frame| {
            _ = frame.text("Fg", Vec2::splat(50.0)).size(pixels).centered()
        });
        let deep = look(&mut test, vec3(0.6, 0.0, -0.8) * 100.0 / pixels, |scene| {
            _ = scene.text("Fg", Vec3::ZERO)
        });
        let middle = |image: &Image| {
            let weighted = |index: u32| {
                vec2((index % 100) as f32, (index / 100) as f32)
                    * f32::from(image.pixels()[index as usize].g)
            };
            (0..10_000).map(weighted).sum::<Vec2>() / 255.0 / ink(image)
        };
        assert!(
            (ink(&deep) / ink(&flat) - 1.0).abs() < 0.15,
            "{pixels}: {} {}",
            ink(&deep),
            ink(&flat)
        );
        assert!(middle(&deep).distance(middle(&flat)) < 1.0, "{pixels}");
    }
    let sign = |scene: &mut Scene3d| _ = scene.text("Fg", Vec3::ZERO).rotate(Quat::IDENTITY);
    assert!(ink(&look(&mut test, Vec3::Z * 3.0, sign)) > 50.0);
    assert_eq!(ink(&look(&mut test, Vec3::X * 3.0, sign)), 0.0);
}

#[test]
fn particles_fly_within_their_cone_and_end() {
    let mut test = easel();
    let mut sparks = Particles3d::new().speed(60.0..80.0).life(1.0..1.5).size(3.0, 3.0);
    sparks.burst(Vec3::ZERO, 100).aim(Vec3::X, 0.6);
    for _ in 0..30 {
        sparks.tick(test.ticks(1).context());
    }
    let shown = sparks.clone();
    let image = view(&mut test, move |scene| shown.draw(scene));
    let lit = (0..10_000).filter(|index| image.pixel(index % 100, index / 100).g > 0);
    assert!(lit.clone().count() > 100);
    assert!(
        lit.into_iter()
            .all(|index| (75..94).contains(&(index % 100)) && (35..65).contains(&(index / 100)))
    );
    for _ in 0..61 {
        sparks.tick(test.ticks(1).context());
    }
    assert_eq!(sparks.count(), 0);
}

#[test]
fn fog_thickens_evenly_and_what_adds_light_fades_to_nothing() {
    let mut test = easel();
    let white = test.context().add(Image::new(1, 1, Color::WHITE));
    let image = view(&mut test, move |scene| {
        scene.fog(Color::BLUE, 100.0..300.0);
        for (x, z) in [(-40.0, 150.0), (-20.0, 50.0), (0.0, -150.0)] {
            scene
                .mesh(Mesh::CUBE, vec3(x, 0.0, z))
                .scale(vec3(9.0, 9.0, 0.01))
                .color(Color::RED)
                .unlit();
        }
        scene.billboard(white, vec3(20.0, 0.0, -150.0)).scale(9.0);
        scene.billboard(white, vec3(40.0, 0.0, -150.0)).scale(9.0).additive();
    });
    let wanted = [Color::RED, srgb(vec3(0.75, 0.0, 0.25)), Color::BLUE, Color::BLUE, Color::BLACK];
    for (column, wanted) in (0..).zip(wanted) {
        assert_near(image.pixel(10 + column * 20, 50), wanted, 1);
    }
}

#[test]
fn the_sky_lies_behind_everything_and_turns_with_the_camera() {
    for quality in ["low", "high"] {
        let mut test = easel_with(&["--quality", quality]);
        let gradient = |scene: &mut Scene3d| {
            scene.sky(Color::BLUE, Color::WHITE, Color::RED);
            scene.mesh(Mesh::CUBE, Vec3::X * 3.0).color(Color::BLACK.alpha(0.5)).unlit();
            scene.mesh(Mesh::CUBE, Vec3::X * -3.0).color(Color::LIME).unlit();
        };
        for (eye, wanted) in
            [(Vec3::NEG_Y, Color::BLUE), (Vec3::Y, Color::RED), (Vec3::Z, Color::WHITE)]
        {
            let image = look(&mut test, eye * 10.0, gradient);
            assert_near(image.pixel(50, 50), wanted, 2);
            assert!([20, 80].iter().any(|&x| image.pixel(x, 50) == Color::LIME));
        }
        let level = look(&mut test, Vec3::Z * 10.0, gradient);
        assert_near(level.pixel(80, 50), Color::GRAY, 2);
        // The top row is atan(0.495) above the horizon, and the sine of that is 0.444.
        assert_near(
            level.pixel(50, 0),
            srgb(linear(Color::BLUE).lerp(Vec3::ONE, 0.556 * 0.556)),
            2,
        );

        // The seam lies towards z, and must not show.
        let bands = [
            Color::RED,
            Color::LIME,
            Color::LIME,
            Color::BLUE,
            Color::BLUE,
            Color::WHITE,
            Color::WHITE,
            Color::RED,
        ];
        let panorama =
            Image::from_fn(
                512,
                256,
                |x, y| if y < 40 { Color::GOLD } else { bands[x as usize / 64] },
            );
        let panorama = test.context().add(panorama);
        for (eye, wanted) in [
            (Vec3::Z, Color::BLUE),
            (Vec3::NEG_X, Color::WHITE),
            (Vec3::X, Color::LIME),
            (Vec3::NEG_Z, Color::RED),
            (Vec3::NEG_Y, Color::GOLD),
        ] {
            let image = look(&mut test, eye, move |scene| scene.sky_picture(panorama));
            (40..60).for_each(|x| assert_near(image.pixel(x, 50), wanted, 1));
        }
    }
}

#[test]
fn shadows_hold_still_while_their_centre_moves_even_far_from_the_origin() {
    for (quality, place) in
        [("low", Vec3::ZERO), ("high", Vec3::ZERO), ("low", vec3(300.0, 0.0, -200.0))]
    {
        let mut test = easel_with(&["--quality", quality, "--size", "200x200"]);
        let mut shot = |shift: f32| {
            paint(&mut test, move |frame| {
                let camera = Camera3d::perspective(place + vec3(0.0, 4.0, 3.0), place, 0.8);
                frame.scene(frame.view(), &camera, |scene| {
                    scene.sun(vec3(0.8, -1.0, 0.3), Color::WHITE);
                    scene.shadows(place + vec3(shift, 0.0, shift * 0.3), 12.0);
                    scene.mesh(Mesh::CUBE, place - Vec3::Y * 0.5).scale(vec3(30.0, 1.0, 30.0));
                    scene.mesh(Mesh::CUBE, place + Vec3::Y).rotate(Quat::from_rotation_y(0.4));
                });
            })
        };
        let first = shot(0.0);
        for shift in [0.008, 0.016, 0.1, 2.345] {
            let next = shot(shift);
            let gaps = first.pixels().iter().zip(next.pixels()).map(|(a, b)| a.g.abs_diff(b.g));
            // Far from the origin, rounding may tip a pixel or two.
            let allowed = if place == Vec3::ZERO { 0 } else { 4 };
            assert!(gaps.filter(|&gap| gap > 0).count() <= allowed, "{quality} {place} {shift}");
        }
    }
}

#[test]
fn shadows_fade_at_their_edge_and_only_casters_that_can_reach_them_are_kept() {
    let mut test = easel();
    let far = test.context().add(Model::sphere(1.0));
    let image = view(&mut test, move |scene| {
        scene.shadows(Vec3::ZERO, 40.0);
        wall(scene, 0.0, 0.0);
        scene.mesh(Mesh::CUBE, vec3(0.0, 150.0, 150.0)).scale(vec3(200.0, 9.0, 1.0));
        scene.mesh(far, Vec3::X * 500.0);
        scene.sun(vec3(0.0, -1.0, -1.0), Color::WHITE);
    });
    let row = Vec::from_iter((50..100).map(|x| image.pixel(x, 50).r));
    assert!(
        row[35] == 0 && row[36..41].is_sorted_by(|a, b| a < b) && row[41] == row[49],
        "{row:?}"
    );
    assert_eq!(test.stats().draw_calls, 2);
}

#[test]
fn a_camera_can_be_smoothed() {
    let from = Camera3d::perspective(Vec3::Z, Vec3::ZERO, 0.8);
    let to = Camera3d::perspective(Vec3::Z * 5.0, Vec3::X * 4.0, 0.8);
    assert_eq!(from.blend(to, 0.25), Camera3d::perspective(Vec3::Z * 2.0, Vec3::X, 0.8));
    let mut camera = Smooth::new(from);
    camera.set(easel().context(), to);
    assert_eq!(Checksum::default().add(&camera).value(), Checksum::default().add(&to).value());
}

#[test]
fn numbers_that_make_no_sense_do_no_harm() {
    let mut test = easel();
    let (texture, freed) = (quarters(&mut test), quarters(&mut test));
    test.context().free(freed);
    for seed in 0..12 {
        view(&mut test, move |scene| {
            let mut rng = Rng::new(seed);
            let mut n = || *rng.pick(&ODD).unwrap();
            scene.fog(Color::RED, n()..n());
            scene.sky_picture(freed);
            scene.billboard(freed, Vec3::ZERO);
            for _ in 0..20 {
                let source = Rect::new(n(), n(), n(), n());
                scene.billboard(texture, Vec3::splat(n())).source(source).scale(n()).rotate(n());
                scene
                    .text("A b", Vec3::X * n())
                    .size(n())
                    .wrap(n())
                    .outline(n(), Color::RED)
                    .origin(Vec2::splat(n()));
                scene.mesh(Mesh::CUBE, Vec3::ZERO).metallic(n());
            }
        });
        assert_eq!(test.draw(), []);
    }
}
