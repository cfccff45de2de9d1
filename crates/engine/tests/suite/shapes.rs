//! Shapes, colours and the scopes around them.

use crate::support::*;
use engine::{Harness, prelude::*};
use std::f32::consts::PI;

const TEAL: Color = Color::rgb(85, 160, 158);
const MIDDLE: Vec2 = vec2(50.0, 50.0);

#[test]
fn a_colour_reads_back_as_written_however_it_is_drawn() {
    let mut test = easel();
    let (sprite, target) =
        (test.context().add(Image::new(20, 20, TEAL)), test.context().add(Target::new(20, 20)));
    let image = paint(&mut test, move |frame| {
        frame.clear(TEAL);
        frame.rect(Rect::new(20.0, 0.0, 80.0, 100.0)).color(Color::BLACK);
        frame.circle(vec2(30.0, 10.0), 9.0).color(TEAL);
        frame.sprite(sprite, vec2(40.0, 0.0));
        frame.target(target, |frame| _ = frame.sprite(sprite, Vec2::ZERO));
        frame.sprite(target, vec2(60.0, 0.0));
        frame.scene(
            Rect::new(80.0, 0.0, 20.0, 20.0),
            &Camera3d::orthographic(Vec3::Z * 2.0, Vec3::ZERO, 1.0),
            |scene| {
                scene.mesh(Mesh::CUBE, Vec3::ZERO).color(TEAL).unlit();
            },
        );
    });
    [10, 30, 50, 70, 90].into_iter().for_each(|x| assert_near(image.pixel(x, 10), TEAL, 1));
}

#[test]
fn each_shape_covers_its_area_and_has_smooth_edges() {
    type Draw = fn(&mut Frame);
    const SQUARE: Rect = Rect::centered(MIDDLE, vec2(60.0, 40.0));
    const ELL: [Vec2; 6] = [
        vec2(10.3, 10.3),
        vec2(40.3, 10.3),
        vec2(40.3, 50.3),
        vec2(80.3, 50.3),
        vec2(80.3, 80.3),
        vec2(10.3, 80.3),
    ];
    const BEND: [Vec2; 3] = [vec2(20.3, 20.3), vec2(70.3, 20.3), vec2(70.3, 70.3)];
    const LINE: (Vec2, Vec2) = (vec2(20.0, 20.0), vec2(50.0, 60.0));
    let cases: [(&str, f32, Draw); 17] = [
        ("circle", PI * 900.0, |f| _ = f.circle(MIDDLE, 30.0)),
        ("ring", PI * (900.0 - 625.0), |f| _ = f.circle(MIDDLE, 30.0).outline(5.0)),
        ("turned", 2400.0, |f| _ = f.rect(SQUARE).rotate(0.4)),
        ("rounded", 2400.0 - (4.0 - PI) * 100.0, |f| _ = f.rect(SQUARE).rounded(10.0)),
        ("frame", 2400.0 - 52.0 * 32.0, |f| _ = f.rect(SQUARE).outline(4.0).rotate(0.1)),
        ("butt", 500.0, |f| _ = f.line(LINE.0, LINE.1).width(10.0)),
        ("square", 600.0, |f| _ = f.line(LINE.0, LINE.1).width(10.0).cap(Cap::Square)),
        ("round", 500.0 + PI * 25.0, |f| _ = f.line(LINE.0, LINE.1).width(10.0).cap(Cap::Round)),
        ("hair", 25.0, |f| _ = f.line(LINE.0, LINE.1).width(0.5)),
        ("slice", 900.0, |f| _ = f.arc(MIDDLE, 30.0, 1.0, 2.0)),
        ("arc", 2.5 * (900.0 - 400.0), |f| _ = f.arc(MIDDLE, 30.0, 1.0, -5.0).outline(10.0)),
        ("concave", 2100.0 + 1200.0, |f| _ = f.polygon(&ELL)),
        ("mitre", 1000.0, |f| _ = f.polyline(&BEND).width(10.0)),
        ("bevel", 987.5, |f| _ = f.polyline(&BEND).width(10.0).join(Join::Bevel)),
        ("joined", 975.0 + PI * 6.25, |f| _ = f.polyline(&BEND).width(10.0).join(Join::Round)),
        ("triangle", 1250.0, |f| _ = f.triangle(BEND)),
        ("ellipse", PI * 800.0, |f| {
            f.transform(Affine2::from_scale(vec2(2.0, 1.0)), |f| {
                _ = f.circle(vec2(25.0, 50.0), 20.0)
            })
        }),
    ];
    let mut test = easel();
    for (name, area, draw) in cases {
        let image = paint(&mut test, draw);
        assert!(
            (ink(&image) - area).abs() < area * 0.006 + 2.0,
            "{name} covers {}, not {area}",
            ink(&image)
        );
        assert!(
            image.pixels().iter().filter(|pixel| (20..235).contains(&pixel.g)).count() > 20,
            "{name} has hard edges"
        );
    }
}

/// Lines with flat ends have code of their own. Some of these lie partly or just outside the view.
#[test]
fn a_line_is_a_turned_rectangle_under_any_transform() {
    let mut test = easel();
    let mut rng = Rng::new(1);
    let mut with_ink = 0;
    for _ in 0..120 {
        let mirror = if rng.chance(0.5) { -1.0 } else { 1.0 };
        let scale = vec2(mirror, 1.0) * rng.range(0.5..3.0);
        let origin = vec2(rng.range(-20.0..120.0), rng.range(-20.0..120.0));
        let transform = Affine2::from_scale_angle_translation(scale, rng.range(0.0..7.0), origin);
        let half_span = rng.direction() * rng.range(0.5..15.0);
        let width = rng.range(0.5..20.0);
        let line = paint(&mut test, move |frame| {
            frame.transform(transform, |frame| {
                frame.line(-half_span, half_span).width(width);
                // Neither of these has any area.
                frame.line(Vec2::ONE, Vec2::ONE).width(50.0);
                frame.line(Vec2::ZERO, Vec2::splat(30.0)).width(-50.0);
            });
        });
        let rectangle = paint(&mut test, move |frame| {
            frame.transform(transform, |frame| {
                let size = vec2(half_span.length() * 2.0, width);
                frame.rect(Rect::centered(Vec2::ZERO, size)).rotate(half_span.to_angle());
            });
        });
        for (&found, &wanted) in line.pixels().iter().zip(rectangle.pixels()) {
            assert_near(found, wanted, 3);
        }
        with_ink += u32::from(ink(&line) > 0.0);
    }
    assert!((60..115).contains(&with_ink), "{with_ink}");
}

#[test]
fn a_triangle_blends_its_corners_colours() {
    let image = paint(&mut easel(), |frame| {
        let points = [vec2(-99.5, -99.5), vec2(350.5, -99.5), vec2(-99.5, 350.5)];
        frame.triangle(points).colors([Color::RED, Color::LIME, Color::BLUE]);
    });
    assert_near(image.pixel(50, 50), Color::rgb(85, 85, 85), 2);
}

#[test]
fn layers_blending_and_order() {
    let strip = |x| Rect::new(x, 0.0, 10.0, 100.0);
    let image = paint(&mut easel(), move |frame| {
        frame.clear(Color::rgb(100, 0, 0));
        frame.layer(1, |frame| _ = frame.rect(strip(0.0)).color(Color::BLUE));
        frame.rect(strip(0.0)).color(Color::LIME);
        frame.rect(strip(10.0)).color(Color::LIME);
        frame.layer(-1, |frame| _ = frame.rect(strip(10.0)).color(Color::BLUE));
        frame.rect(strip(20.0)).color(Color::LIME.alpha(0.5));
        frame.additive(|frame| {
            _ = frame.rect(strip(30.0)).color(Color::rgb(100, 200, 0).alpha(0.5))
        });
    });
    let wanted = [Color::BLUE, Color::LIME, Color::rgb(50, 128, 0), Color::rgb(150, 100, 0)];
    (0..)
        .zip(wanted)
        .for_each(|(index, color)| assert_near(image.pixel(index * 10 + 5, 50), color, 1));
}

#[test]
fn thousands_of_layers_keep_their_order_from_frame_to_frame() {
    let mut test = easel();
    for (top, step) in [(2999, 7), (1999, 11)] {
        let image = paint(&mut test, move |frame| {
            for layer in (0..=top).map(|index| index * step % (top + 1)) {
                let color = if layer == top { Color::BLUE } else { Color::RED };
                frame.layer(layer, |frame| _ = frame.circle(vec2(5.0, 5.0), 4.0).color(color));
            }
        });
        assert_near(image.pixel(5, 5), Color::BLUE, 1);
    }
}

#[test]
fn clips_are_cut_to_the_target() {
    let mut test = easel();
    for (clip, area) in [
        (Rect::new(10.0, 10.0, 20.0, 30.0), 600.0),
        (Rect::new(-50.0, -50.0, 60.0, 60.0), 100.0),
        (Rect::new(90.0, 90.0, 1e9, 1e9), 100.0),
        (Rect::new(50.0, 50.0, -10.0, -10.0), 0.0),
        (Rect::new(50.0, 50.0, 0.0, 10.0), 0.0),
        (Rect::new(500.0, 0.0, 10.0, 10.0), 0.0),
    ] {
        let image = paint(&mut test, move |frame| {
            frame.clip(clip, |frame| _ = frame.rect(Rect::new(0.0, 0.0, 100.0, 100.0)));
            frame.rect(Rect::new(99.0, 0.0, 1.0, 1.0));
        });
        assert_eq!(ink(&image), area + 1.0, "{clip:?}");
    }
}

#[test]
fn each_scale_mode_fills_a_wide_window_in_its_own_way() {
    for (scale, area) in [
        (Scale::Letterbox, 250.0 * 250.0),
        (Scale::Integer, 200.0 * 200.0),
        (Scale::Expand, 400.0 * 250.0),
    ] {
        let mut test =
            Harness::<Sketch>::new(Config::new("Sketch").size(100.0, 100.0).scale(scale), &[])
                .unwrap();
        for (width, height) in [(0, 0), (800, 0), (1, 1), (400, 250)] {
            test.resize(width, height).ticks(1);
            paint(&mut test, |frame| frame.clear(Color::WHITE));
        }
        assert_eq!(ink(&test.image().unwrap()), area, "{scale:?}");
    }
}

#[test]
fn a_camera_draws_a_point_where_it_says() {
    let mut camera = Camera::new(vec2(1000.0, -300.0));
    (camera.zoom, camera.rotation) = (3.0, 0.7);
    let marker = camera.to_world(vec2(20.5, 70.5), Rect::new(0.0, 0.0, 100.0, 100.0));
    let image = paint(&mut easel(), move |frame| {
        frame.camera(&camera, |frame| _ = frame.circle(marker, 0.4))
    });
    assert_eq!(image.pixel(20, 70), Color::WHITE);
    assert!(ink(&image) < 6.0);
}
