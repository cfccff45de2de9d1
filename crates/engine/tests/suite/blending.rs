//! Blend modes, masks, viewports, sort keys and pixel art.

use crate::support::*;
use engine::{BlendMode, prelude::*};

const ALL: Rect = Rect::new(0.0, 0.0, 100.0, 100.0);
const LEFT: Rect = Rect::new(0.0, 0.0, 50.0, 100.0);
const RIGHT: Rect = Rect::new(50.0, 0.0, 50.0, 100.0);
const MIDDLE: Vec2 = vec2(50.0, 50.0);
const NEGATIVE: &str = "fn fragment(in: Pixel) -> vec4f { return vec4f(1.0 - in.color.rgb, 1.0); }";

fn has_greys(image: &Image) -> bool {
    image.pixels().iter().any(|pixel| (1..255).contains(&pixel.g))
}

#[test]
fn each_blend_mode_has_its_formula_and_leaves_the_rest_alone() {
    const UNDER: Color = Color::rgb(200, 100, 0);
    const OVER: Color = Color::rgb(128, 255, 64);
    let mut test = easel();
    let target = test.context().add(Target::new(100, 100));
    // The target is shown over blue, which tells how opaque it has become.
    for (mode, solid, half) in [
        (BlendMode::Normal, OVER, Color::rgb(164, 178, 32)),
        (BlendMode::Add, Color::rgb(255, 255, 64), Color::rgb(255, 228, 32)),
        (BlendMode::Multiply, Color::rgb(100, 100, 0), Color::rgb(150, 100, 0)),
        (BlendMode::Screen, Color::rgb(228, 255, 64), Color::rgb(214, 178, 32)),
        (BlendMode::Replace, OVER, Color::rgb(64, 128, 159)),
        (BlendMode::Erase, Color::BLUE, Color::rgb(100, 50, 128)),
    ] {
        let image = paint(&mut test, move |frame| {
            frame.clear(Color::BLUE);
            frame.target(target, |frame| {
                frame.clear(UNDER);
                frame.blend(mode, |frame| {
                    frame.circle(vec2(25.0, 50.0), 20.0).color(OVER);
                    frame.circle(vec2(75.0, 50.0), 20.0).color(OVER.alpha(0.5));
                });
            });
            frame.sprite(target, Vec2::ZERO);
        });
        assert_near(image.pixel(25, 50), solid, 2);
        assert_near(image.pixel(75, 50), half, 2);
        assert_eq!(image.pixel(7, 32), UNDER, "{mode:?} changed a corner of the circle's quad");
    }
}

#[test]
fn a_turned_clip_is_its_upright_box_and_a_turned_mask_is_exact() {
    let mut test = easel();
    let mut camera = Camera::new(MIDDLE);
    camera.rotation = 0.5;
    let square = Rect::centered(MIDDLE, Vec2::splat(40.0));
    let fill = |frame: &mut Frame| _ = frame.rect(ALL.grow(99.0));
    let clipped =
        paint(&mut test, move |frame| frame.camera(&camera, |frame| frame.clip(square, fill)));
    assert_eq!(ink(&clipped), 54.0 * 54.0);
    let masked = paint(&mut test, move |frame| {
        frame.camera(&camera, |frame| frame.mask(|frame| _ = frame.rect(square), fill));
    });
    assert!((ink(&masked) - 1600.0).abs() < 3.0, "{}", ink(&masked));
}

#[test]
fn masks_nest_take_turns_and_hold_across_layers_and_bars() {
    let mut test = easel_with(&["--size", "140x100"]);
    let faint = test.context().add(Image::new(100, 50, Color::RED.alpha(0.5)));
    let image = paint(&mut test, move |frame| {
        frame.mask(
            |frame| _ = frame.rect(LEFT),
            |frame| {
                frame.layer(1, |frame| _ = frame.rect(Rect::new(0.0, 90.0, 100.0, 10.0)));
                frame
                    .mask(|frame| _ = frame.sprite(faint, Vec2::ZERO), |frame| _ = frame.rect(ALL));
            },
        );
        let all_but_a_hole = |frame: &mut Frame| {
            frame.rect(RIGHT);
            frame.blend(BlendMode::Erase, |frame| _ = frame.circle(vec2(75.0, 25.0), 9.0));
        };
        frame.mask(all_but_a_hole, |frame| _ = frame.rect(ALL).color(Color::BLUE));
    });
    for ((x, y), wanted) in [
        ((25, 25), Color::GRAY),
        ((25, 75), Color::BLACK),
        ((25, 95), Color::WHITE),
        ((75, 95), Color::BLUE),
        ((75, 25), Color::BLACK),
    ] {
        assert_near(image.pixel(x + 20, y), wanted, 1);
    }
}

#[test]
fn a_full_screen_pass_changes_only_its_clip_mask_or_viewport() {
    let mut test = easel();
    let negative = test.context().add(Shader::new("negative", NEGATIVE).unwrap());
    let across = "fn fragment(in: Pixel) -> vec4f { return vec4f(in.uv.xxx, 1.0); }";
    let across = test.context().add(Shader::new("across", across).unwrap());
    let target = test.context().add(Target::new(100, 100));
    let scene = move |frame: &mut Frame| {
        frame.clear(Color::RED);
        frame.clip(Rect::new(0.0, 0.0, 20.0, 20.0), |frame| frame.post(negative));
        frame.mask(|frame| _ = frame.circle(vec2(20.0, 70.0), 10.0), |frame| frame.post(negative));
        frame.viewport(RIGHT, &Camera::new(Vec2::ZERO), |frame| frame.post(across));
    };
    let through = move |frame: &mut Frame| {
        frame.target(target, scene);
        frame.sprite(target, Vec2::ZERO);
    };
    for image in [paint(&mut test, scene), paint(&mut test, through)] {
        assert_eq!(
            [(19, 19), (20, 20), (20, 70), (11, 61)].map(|(x, y)| image.pixel(x, y)),
            [Color::CYAN, Color::RED, Color::CYAN, Color::RED]
        );
        assert_near(image.pixel(50, 50), Color::BLACK, 3);
        assert_near(image.pixel(99, 50), Color::WHITE, 3);
    }
}

#[test]
fn a_viewport_centres_its_camera_and_maps_the_pointer() {
    let mut camera = Camera::new(vec2(1000.0, -300.0));
    camera.zoom = 2.0;
    let pointed = camera.to_world(vec2(60.5, 20.5), RIGHT);
    let image = paint(&mut easel(), move |frame| {
        frame.layer(-5, |frame| {
            _ = frame.rect(Rect::new(0.0, 90.0, 100.0, 10.0)).color(Color::GOLD)
        });
        frame.viewport(LEFT, &camera, |frame| {
            frame.clear(Color::BLUE);
            frame.rect(Rect::at(camera.center, vec2(500.0, 5.0))).color(Color::LIME);
        });
        frame.viewport(RIGHT, &camera, |frame| {
            assert_eq!(frame.view(), LEFT);
            assert_eq!(frame.visible(), Rect::centered(camera.center, vec2(25.0, 50.0)));
            frame.clear(Color::RED);
            frame.circle(pointed, 1.0);
        });
    });
    assert_eq!(
        [(24, 55), (25, 55), (50, 55), (60, 20), (25, 95), (75, 95)]
            .map(|(x, y)| image.pixel(x, y)),
        [Color::BLUE, Color::LIME, Color::RED, Color::WHITE, Color::GOLD, Color::GOLD]
    );
}

#[test]
fn keys_order_what_has_them_between_what_comes_before_and_after() {
    let mut test = easel();
    let small = test.context().add(Image::new(100, 10, Color::WHITE));
    let large = test.context().add(Image::new(1100, 10, Color::WHITE));
    let from = |x: f32| Rect::new(x, 0.0, 100.0, 10.0);
    let image = paint(&mut test, move |frame| {
        for side in [0.0, 50.0] {
            let camera = Camera::new(vec2(50.0, 25.0));
            frame.viewport(Rect::new(0.0, side, 100.0, 50.0), &camera, |frame| {
                frame.rect(ALL).color(Color::GRAY);
                frame.sprite(large, vec2(40.0, 0.0)).color(Color::BLUE).sort_key(2.0);
                frame.rect(from(60.0)).color(Color::GOLD);
                frame.sort_key(-1.0, |frame| {
                    frame.rect(from(20.0)).color(Color::LIME);
                    frame.additive(|frame| _ = frame.rect(from(30.0)).color(Color::BLUE));
                });
                frame.sprite(small, vec2(50.0, 0.0)).color(Color::PURPLE).sort_key(2.0);
                frame.sprite(small, vec2(10.0, 0.0)).color(Color::RED).sort_key(-7.5);
            });
        }
    });
    use Color as C;
    for y in [5, 55] {
        assert_eq!(
            [5, 15, 25, 35, 45, 55, 65].map(|x| image.pixel(x, y)),
            [C::GRAY, C::RED, C::LIME, C::CYAN, C::BLUE, C::PURPLE, C::GOLD]
        );
    }
}

#[test]
fn ten_thousand_sorted_sprites_with_flashes_of_their_own_are_one_draw_call() {
    let mut test = easel();
    let flash = "fn fragment(in: Pixel) -> vec4f { return in.color + sprite_data(); }";
    let flash = test.context().add(Shader::new("flash", flash).unwrap());
    let textures =
        [Color::BLACK, Color::BLUE].map(|color| test.context().add(Image::new(1, 3, color)));
    let image = paint(&mut test, move |frame| {
        frame.effect(flash, |frame| {
            for index in (0..10_000).map(|index| index * 7919 % 10_000) {
                let at = ivec2(index % 100, index / 100).as_vec2();
                let sprite = frame.sprite(textures[index as usize % 2], at).sort_key(at.y);
                sprite.data(vec4(at.x, at.y, 0.0, 0.0) / 255.0);
            }
        });
    });
    assert_eq!(test.stats().draw_calls, 1);
    let wanted = Image::from_fn(100, 100, |x, y| Color::rgb(x as u8, y as u8, (x % 2 * 255) as u8));
    assert!(image == wanted);
}

#[test]
fn pixel_art_has_square_hard_pixels_that_a_camera_moves_by_parts_of_one() {
    let mut test = easel_with(&["--size", "400x400"]);
    let block = test.context().add(Image::new(6, 6, Color::WHITE));
    let mut shot = |shift: f32| {
        paint(&mut test, move |frame| {
            frame.camera(&Camera::new(MIDDLE + vec2(shift, 0.0)), |frame| {
                frame.pixelated(|frame| {
                    frame.circle(vec2(30.3, 30.6), 12.0);
                    frame.line(vec2(10.0, 60.0), vec2(40.0, 60.0));
                    frame.polyline(&[vec2(10.0, 90.0), vec2(30.0, 70.0), vec2(50.0, 85.0)]);
                    frame.polygon(&[
                        vec2(60.0, 10.0),
                        vec2(90.0, 14.0),
                        vec2(80.0, 40.0),
                        vec2(70.0, 20.0),
                    ]);
                    frame.triangle([vec2(60.0, 50.0), vec2(90.0, 55.0), vec2(70.0, 70.0)]);
                    frame.sprite(block, vec2(70.0, 80.0)).rotate(0.4);
                    frame.text("Hi", vec2(45.0, 40.0)).size(12.0);
                });
            });
        })
    };
    let still = shot(0.0);
    assert!(!has_greys(&still));
    assert!(still == Image::from_fn(400, 400, |x, y| still.pixel(x / 4 * 4, y / 4 * 4)));
    assert_eq!((220..260).filter(|&y| still.pixel(100, y) == Color::WHITE).count(), 4);
    for pixels in [1, 2, 3, 4, 9] {
        let moved = shot(-(pixels as f32) / 4.0);
        assert!(
            (0..400).all(|y| (0..390).all(|x| moved.pixel(x + pixels, y) == still.pixel(x, y)))
        );
    }
}

/// Tests compare pictures exactly, so the driver must not round by what else is near a pixel.
#[test]
fn a_veil_is_rounded_alike_with_and_without_a_triangle_nearby() {
    let mut test = Harness::new(Config::new("Sketch").size(256.0, 256.0), &[]).unwrap();
    let picture = |test: &mut Harness<Sketch>, alpha: f32, with_triangle: bool| {
        paint(test, move |frame| {
            frame.clear(Color::rgb(40, 30, 90));
            if with_triangle {
                frame.triangle([vec2(2.0, 2.0), vec2(9.0, 3.0), vec2(4.0, 9.0)]);
            }
            let all = frame.view();
            frame.rect(all).color(Color::rgb(18, 15, 38).alpha(alpha));
        })
    };
    for tenths in 1..10 {
        let alpha = tenths as f32 / 10.0 + 0.05;
        let alone = picture(&mut test, alpha, false);
        let beside = picture(&mut test, alpha, true);
        assert_ne!(alone.pixel(4, 4), beside.pixel(4, 4));
        assert_eq!(alone.pixel(40, 40), beside.pixel(40, 40), "at an alpha of {alpha}");
    }
}
