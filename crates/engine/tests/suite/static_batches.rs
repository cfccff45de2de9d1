//! A static batch gives the picture that drawing directly gives, and is recorded no more than it must be.

use crate::support::*;
use engine::{BlendMode, Harness, TileSprite, Vertex2d, glam::uvec2, prelude::*};
use std::cell::Cell;
use std::rc::Rc;

type Draw<'a> = &'a dyn Fn(&mut Frame);

fn sheet(test: &mut Harness<Sketch>) -> Texture {
    test.context().add(Image::from_fn(32, 32, |x, y| Color::rgb(x as u8 * 8, y as u8 * 8, 200)))
}

/// One of each thing that the shader can move, turn and enlarge.
fn shapes(frame: &mut Frame, sheet: Texture) {
    frame.sprite(sheet, vec2(-40.0, -40.0)).size(vec2(20.0, 20.0));
    frame.sprite(sheet, vec2(0.0, -30.0)).centered().rotate(0.4).scale(0.5);
    frame.sprite(sheet, vec2(16.0, -40.0)).size(vec2(24.0, 16.0)).nine_slice(4);
    frame.rect(Rect::new(-40.0, -12.0, 20.0, 8.0)).color(Color::RED);
    frame.rect(Rect::new(-40.0, 0.0, 20.0, 0.6));
    frame.rect(Rect::new(-12.0, -12.0, 20.0, 14.0)).rounded(5.0).outline(2.0);
    frame.additive(|frame| _ = frame.circle(vec2(8.0, 0.0), 7.0).color(Color::GOLD));
    frame.line(vec2(18.0, -14.0), vec2(40.0, 2.0)).width(3.0).cap(Cap::Round);
    frame.arc(vec2(-30.0, 20.0), 10.0, 0.3, 4.0).outline(3.0);
    frame.triangle([vec2(-14.0, 8.0), vec2(4.0, 12.0), vec2(-8.0, 26.0)]);
    frame.triangle([vec2(4.0, 12.0), vec2(6.0, 28.0), vec2(-8.0, 26.0)]);
    let corner =
        |uv: Vec2| Vertex2d::new(vec2(12.0, 8.0) + uv * vec2(16.0, 14.0), uv, Color::WHITE);
    frame.mesh(&[Vec2::ZERO, Vec2::X, Vec2::ONE].map(corner), &[0, 1, 2]).texture(sheet);
    let tile = |n: u32| TileSprite::new(vec2(n as f32 * 8.0 - 20.0, 32.0), uvec2(n % 4 * 8, 8));
    frame.tiles(sheet, uvec2(8, 8), (0..5).map(|n| tile(n).transpose(n == 1).flip(n == 2, false)));
    frame.blend(BlendMode::Multiply, |frame| {
        _ = frame.circle(vec2(-30.0, -30.0), 8.0).color(Color::RED)
    });
    frame.sprite(sheet, vec2(30.0, 10.0)).size(vec2(12.0, 24.0)).repeat(Vec2::ZERO);
}

/// And of each that is shaped to the screen's pixels.
fn writing(frame: &mut Frame) {
    frame.text("Carom", vec2(-30.0, -30.0)).size(14.0);
    frame.polygon(&[vec2(-30.0, 0.0), vec2(-10.0, 8.0), vec2(-4.0, -8.0), vec2(-8.0, 30.0)]);
    let knot = [vec2(-30.0, -8.0), vec2(30.0, 30.0), vec2(30.0, 0.0), vec2(-20.0, 30.0)];
    frame.polyline(&knot).width(4.0).color(Color::GOLD.alpha(0.5));
}

/// Checks that a batch of `things` looks as they do, under `scope`. Gives how often it was recorded
/// or drawn in a frame after its first.
#[track_caller]
fn compare(
    test: &mut Harness<Sketch>,
    name: &str,
    scope: impl Fn(&mut Frame, Draw) + Copy + 'static,
    things: impl Fn(&mut Frame) + Copy + 'static,
) -> u32 {
    let direct = paint(test, move |frame| scope(frame, &things));
    assert!(ink(&direct) > 5.0, "{name}: nothing was drawn");
    let runs = Rc::new(Cell::new(0));
    let counter = runs.clone();
    let version = name.to_owned();
    let batch = move |frame: &mut Frame| {
        frame.static_batch("things", &version, |frame| {
            counter.set(counter.get() + 1);
            things(frame);
        });
    };
    let first = paint(test, move |frame| scope(frame, &batch));
    runs.set(0);
    assert!(test.image().unwrap() == first, "{name}: the second frame differs");
    let differs = |(a, b): &(&Color, &Color)| {
        a.r.abs_diff(b.r).max(a.g.abs_diff(b.g)).max(a.b.abs_diff(b.b)) > 10
    };
    let wrong = direct.pixels().iter().zip(first.pixels()).filter(differs).count();
    assert!(wrong <= 3, "{name}: {wrong} pixels differ");
    runs.get()
}

fn centred(zoom: Vec2, angle: f32) -> impl Fn(&mut Frame, Draw) + Copy {
    let transform = Affine2::from_scale_angle_translation(zoom, angle, vec2(50.0, 51.0));
    move |frame, draw| frame.transform(transform, draw)
}

#[test]
fn it_looks_the_same_under_any_transform() {
    let mut test = easel();
    let sheet = sheet(&mut test);
    let zooms = [1.0, 0.13, 0.61, 2.37, 9.1].map(Vec2::splat);
    for zoom in zooms.into_iter().chain([vec2(1.3, 0.6), vec2(-1.0, 1.0)]) {
        for angle in [0.0, 0.7] {
            let scope = centred(zoom, angle);
            let name = format!("shapes at {zoom} and {angle}");
            assert_eq!(compare(&mut test, &name, scope, move |frame| shapes(frame, sheet)), 0);
            let name = format!("writing at {zoom} and {angle}");
            if zoom.x.abs() > 0.5 {
                assert_eq!(compare(&mut test, &name, scope, writing), 0);
            }
        }
    }
}

#[test]
fn it_looks_the_same_in_any_scope() {
    let mut test = easel();
    let sheet = sheet(&mut test);
    let target = test.context().add(Target::new(100, 100));
    let source = "fn fragment(in: Pixel) -> vec4f { return vec4f(in.uv, in.color.ba); }";
    let effect = test.context().add(Shader::new("uv", source).unwrap());
    let names = ["clip", "mask", "add", "replace", "layer", "sorted", "target", "effect", "pixels"];
    for name in names {
        let scope = move |frame: &mut Frame, draw: Draw| {
            let draw = |frame: &mut Frame| centred(Vec2::ONE, 0.0)(frame, draw);
            let bar = |frame: &mut Frame, y: f32| {
                frame.rect(Rect::new(0.0, y, 100.0, 12.0)).color(Color::GRAY);
            };
            frame.sort_key(2.0, |frame| bar(frame, 15.0));
            match name {
                "clip" => frame.clip(Rect::new(20.0, 20.0, 50.0, 60.0), draw),
                "mask" => frame.mask(|frame| _ = frame.circle(vec2(50.0, 50.0), 35.0), draw),
                "add" => frame.additive(draw),
                "replace" => frame.blend(BlendMode::Replace, draw),
                "layer" => frame.layer(-1, draw),
                "sorted" => frame.sort_key(1.0, draw),
                "effect" => frame.effect(effect, draw),
                "pixels" => frame.pixelated(draw),
                _ => {
                    frame.target(target, |frame| {
                        frame.clear(Color::CLEAR);
                        draw(frame);
                    });
                    frame.sprite(target, Vec2::ZERO);
                }
            }
            frame.sort_key(0.0, |frame| bar(frame, 40.0));
            bar(frame, 70.0);
        };
        assert_eq!(compare(&mut test, name, scope, move |frame| shapes(frame, sheet)), 0, "{name}");
    }
}

#[test]
fn what_cannot_be_recorded_is_drawn_in_every_frame() {
    let mut test = easel();
    for name in ["layer", "clip", "mask", "sorted", "lights", "visible", "clear", "long"] {
        let things = move |frame: &mut Frame| {
            let dot = |frame: &mut Frame| _ = frame.circle(vec2(8.0, 0.0), 20.0).color(Color::GOLD);
            match name {
                "layer" => frame.layer(1, dot),
                "clip" => frame.clip(Rect::new(0.0, 0.0, 30.0, 30.0), dot),
                "mask" => frame.mask(|frame| _ = frame.circle(vec2(30.0, 0.0), 9.0), dot),
                "sorted" => frame.sort_key(1.0, dot),
                "lights" => frame.lights(Color::GRAY, |_| {}),
                "visible" => _ = frame.rect(frame.visible()).outline(3.0),
                "clear" => frame.clear(Color::RED),
                _ => _ = frame.polyline(&[Vec2::ZERO, vec2(30.0, 1e9)]).width(60.0),
            }
            frame.circle(Vec2::ZERO, 15.0);
        };
        assert_eq!(compare(&mut test, name, centred(Vec2::ONE, 0.0), things), 1, "{name}");
    }
}

/// Has the sketch draw a batch under a camera that zooms with the ticks, and counts its closure's runs.
fn zooming(test: &mut Harness<Sketch>, things: impl Fn(&mut Frame) + 'static) -> Rc<Cell<u32>> {
    let runs = Rc::new(Cell::new(0));
    let counter = runs.clone();
    test.game.0 = Box::new(move |frame| {
        centred(Vec2::splat(1.0 + frame.ticks() as f32 * 0.01), 0.0)(frame, &|frame| {
            frame.static_batch((), 0, |frame| {
                counter.set(counter.get() + 1);
                things(frame);
            });
        });
    });
    runs
}

#[test]
fn only_text_and_paths_follow_a_zoom_by_being_drawn_again() {
    let mut test = easel();
    let sheet = sheet(&mut test);
    let runs = zooming(&mut test, move |frame| shapes(frame, sheet));
    (0..5).for_each(|_| _ = test.ticks(1).draw());
    assert_eq!(runs.get(), 1);

    let mut test = easel();
    let runs = zooming(&mut test, writing);
    (0..5).for_each(|_| _ = test.ticks(1).draw());
    test.draw();
    assert_eq!(runs.replace(0), 7, "twice at first, at each new zoom, and once it rests");
    test.draw();
    assert_eq!(runs.get(), 0);
}

#[test]
fn it_follows_its_textures_and_no_others() {
    let mut test = easel();
    let add =
        |test: &mut Harness<Sketch>, side, color| test.context().add(Image::new(side, side, color));
    let large = [(); 3].map(|()| add(&mut test, 1000, Color::WHITE));
    let [other, own] = [Color::WHITE, Color::RED].map(|color| add(&mut test, 8, color));
    paint(&mut test, move |frame| {
        large.into_iter().chain([other]).for_each(|it| _ = frame.sprite(it, Vec2::ZERO));
    });
    let runs = zooming(&mut test, move |frame| _ = frame.sprite(own, Vec2::ZERO));
    let look = |test: &mut Harness<Sketch>| (test.image().unwrap().pixel(52, 53), runs.get());
    // A frame that is never rendered loses nothing.
    test.draw();
    assert_eq!(look(&mut test), (Color::RED, 1));
    test.context().free(other);
    test.context().assets.image_mut(own).unwrap().set_pixel(2, 2, Color::GOLD);
    assert_eq!(look(&mut test), (Color::GOLD, 1));
    // With so much freed, the atlas is packed anew.
    large.into_iter().for_each(|it| test.context().free(it));
    assert_eq!(look(&mut test), (Color::GOLD, 2));
    test.context().free(own);
    add(&mut test, 8, Color::WHITE);
    assert_eq!(look(&mut test), (Color::BLACK, 3));
}

#[test]
fn its_text_outlasts_the_glyph_pages() {
    let mut test = easel();
    let word =
        |frame: &mut Frame| frame.static_batch((), 0, |frame| _ = frame.text("Hi", Vec2::ZERO));
    let before = paint(&mut test, word);
    // A font that leaves makes the pages start afresh.
    let font = test.context().add(engine::Typeface::new(notosans::BOLD_TTF).unwrap());
    test.context().free(font);
    let after = paint(&mut test, move |frame| {
        frame.text("Other", vec2(0.0, 50.0));
        frame.rect(Rect::new(0.0, 40.0, 100.0, 60.0)).color(Color::BLACK);
        word(frame);
    });
    assert!(ink(&before) > 5.0 && before == after);
}

#[test]
fn a_rewind_and_a_reload_record_it_again() {
    let folder = scratch("static_batch");
    let save = |text: &str| std::fs::write(folder.join("level.txt"), text).unwrap();
    save("one");
    let mut test = easel_with(&["--assets", folder.to_str().unwrap()]);
    let dot = |frame: &mut Frame| _ = frame.circle(Vec2::ZERO, 9.0);
    zooming(&mut test, dot);
    test.ticks(5).draw();
    // A rewind loads a sketch again, which is then blank.
    let runs = zooming(test.rewind(2), dot);
    test.ticks(3).draw();
    assert_eq!(runs.get(), 1);
    test.context().read("level.txt", |_| Ok(())).unwrap();
    test.ticks(1).draw();
    save("another");
    assert!(test.reload().context().reread("level.txt", |_| Ok(())).is_some());
    test.draw();
    assert_eq!(runs.get(), 2);
}

#[test]
fn two_viewports_keep_a_recording_each() {
    let mut test = easel();
    let halves = |frame: &mut Frame, draw: Draw| {
        for (x, zoom) in [(0.0, 1.0), (50.0, 0.5)] {
            let mut camera = Camera::new(Vec2::ZERO);
            camera.zoom = zoom;
            frame.viewport(Rect::new(x, 0.0, 50.0, 100.0), &camera, draw);
        }
    };
    assert_eq!(compare(&mut test, "halves", halves, writing), 0);
}

#[test]
fn a_large_field_has_no_seams_and_skips_what_is_out_of_sight() {
    let mut test = easel();
    let gray = test.context().add(Image::new(16, 16, Color::WHITE.alpha(0.5)));
    let mut rng = Rng::new(1);
    let mut draw = |center: Vec2, zoom: f32| {
        let mut camera = Camera::new(center + 60_000.0);
        camera.zoom = zoom;
        let tile = |n: u32| {
            TileSprite::new(uvec2(n % 100, n / 100).as_vec2() * 16.0 + 60_000.0, uvec2(0, 0))
        };
        let image = paint(&mut test, move |frame| {
            frame.camera(&camera, |frame| {
                frame.static_batch((), 0, |frame| {
                    _ = frame.tiles(gray, uvec2(16, 16), (0..10_000).map(tile))
                });
            });
        });
        (image, test.stats().draw_calls)
    };
    for _ in 0..25 {
        let zoom = rng.range(0.2..3.0);
        let (image, calls) = draw(vec2(rng.range(400.0..1200.0), rng.range(400.0..1200.0)), zoom);
        assert_eq!(calls, 1);
        image.pixels().iter().for_each(|&pixel| assert_near(pixel, Color::rgb(128, 128, 128), 2));
    }
    assert_eq!(draw(Vec2::splat(-500.0), 1.0).1, 0);
}

#[test]
fn odd_numbers_do_no_harm() {
    let mut test = easel();
    for odd in ODD {
        paint(&mut test, move |frame| {
            centred(Vec2::splat(odd), 0.0)(frame, &|frame| frame.static_batch(0, 0, writing));
            frame.static_batch(1, odd.to_bits(), |frame| {
                frame.circle(Vec2::splat(odd), odd);
                frame.rect(Rect::new(odd, 0.0, odd, odd));
                frame.polygon(&[Vec2::ZERO, Vec2::X * odd, Vec2::Y * odd]);
            });
            frame.rect(Rect::new(0.0, 0.0, 4.0, 4.0)).color(Color::RED);
        });
        assert_eq!(test.image().unwrap().pixel(1, 1), Color::RED);
    }
}
