//! Sprites that are drawn smaller than their textures, and tiles.

use crate::support::*;
use engine::{TileSprite, Vertex2d, glam::uvec2, prelude::*};

/// One white column in every `period`.
fn stripes(width: u32, height: u32, period: u32) -> Image {
    Image::from_fn(width, height, |x, _| if x % period == 0 { Color::WHITE } else { Color::BLACK })
}

/// Scrolls what `draw` draws over magenta, and checks that all of it is always one grey.
#[track_caller]
fn assert_steady(
    test: &mut Harness<Sketch>,
    level: u8,
    draw: impl Fn(&mut Frame) + Copy + 'static,
) {
    for step in 0..5 {
        let image = paint(test, move |frame| {
            frame.clear(Color::MAGENTA);
            frame.transform(Affine2::from_translation(Vec2::splat(step as f32 * 0.19)), draw);
        });
        let drawn: Vec<_> =
            image.pixels().iter().filter(|&&pixel| pixel != Color::MAGENTA).collect();
        assert!(!drawn.is_empty());
        drawn.iter().for_each(|&&pixel| assert_near(pixel, Color::rgb(level, level, level), 1));
    }
}

#[test]
fn stripes_shrink_to_a_steady_grey_in_the_atlas_and_out_of_it() {
    let mut test = easel();
    let neighbour = test.context().add(Image::new(37, 128, Color::RED));
    paint(&mut test, move |frame| _ = frame.sprite(neighbour, Vec2::ZERO));
    for width in [128, 1280] {
        for (period, level) in [(2, 128), (4, 64), (8, 32), (32, 8)] {
            let texture = test.context().add(stripes(width, 128, period));
            let scale = 1.0 / period as f32;
            assert_steady(&mut test, level, move |frame| {
                _ = frame.sprite(texture, Vec2::ZERO).scale(scale)
            });
        }
    }
}

#[test]
fn every_way_to_shrink_a_texture_averages_it() {
    const EIGHTH: Affine2 = Affine2::from_cols(vec2(0.125, 0.0), vec2(0.0, 0.125), Vec2::ZERO);
    let mut test = easel();
    let texture = test.context().add(stripes(128, 128, 8));
    let target = test.context().add(Target::new(128, 128));
    let same = "fn fragment(in: Pixel) -> vec4f { return source(in.uv); }";
    let same = test.context().add(Shader::new("same", same).unwrap());
    let ways: [fn(&mut Frame, Texture, Texture, Effect); 8] = [
        |f, it, _, _| f.transform(EIGHTH, |f| _ = f.sprite(it, Vec2::ZERO)),
        |f, it, _, _| _ = f.sprite(it, Vec2::ZERO).size(vec2(16.0, 90.0)),
        |f, it, _, _| _ = f.sprite(it, Vec2::ZERO).size(vec2(90.0, 16.0)).transpose(true),
        |f, it, _, _| {
            _ = f.sprite(it, Vec2::ZERO).size(Vec2::splat(600.0)).scale(0.125).repeat(Vec2::ZERO)
        },
        |f, it, _, same| f.effect(same, |f| _ = f.sprite(it, Vec2::ZERO).scale(0.125)),
        |f, it, target, _| {
            f.target(target, |f| _ = f.sprite(it, Vec2::ZERO));
            f.sprite(target, Vec2::ZERO).scale(0.125);
        },
        |f, it, _, _| {
            _ = f.tiles(it, uvec2(32, 32), [TileSprite::default()]).size(Vec2::splat(4.0))
        },
        |f, it, _, _| {
            let corner = |uv: Vec2| Vertex2d::new(uv * 16.0, uv, Color::WHITE);
            f.mesh(&[Vec2::ZERO, Vec2::X, Vec2::Y].map(corner), &[0, 1, 2]).texture(it);
        },
    ];
    for way in ways {
        assert_steady(&mut test, 32, move |frame| way(frame, texture, target, same));
    }
    // The mipmaps follow a change of the pixels.
    *test.context().assets.image_mut(texture).unwrap() = stripes(128, 128, 4);
    for way in ways {
        assert_steady(&mut test, 64, move |frame| way(frame, texture, target, same));
    }
}

#[test]
fn no_neighbour_shows_however_far_a_cell_is_shrunk() {
    let mut test = easel();
    for cell in [Rect::new(64.0, 64.0, 64.0, 64.0), Rect::new(37.0, 51.0, 101.0, 77.0)] {
        let inside = |x, y| cell.contains(vec2(x as f32, y as f32));
        let sheet =
            Image::from_fn(200, 200, |x, y| if inside(x, y) { Color::LIME } else { Color::RED });
        let sheet = test.context().add(sheet);
        let image = paint(&mut test, move |frame| {
            for step in 0..25 {
                let at = ivec2(step % 5, step / 5).as_vec2() * 19.3;
                frame.sprite(sheet, at).source(cell).scale(0.7 * 0.82_f32.powi(step));
            }
        });
        assert!(ink(&image) > 1000.0 && image.pixels().iter().all(|pixel| pixel.r == 0));
    }
}

#[test]
fn neither_a_thin_border_nor_a_tiny_sprite_blinks() {
    let mut test = easel();
    let white = test.context().add(Image::new(64, 64, Color::WHITE));
    let border = test.context().add(stripes(64, 64, 64));
    for step in 0..10 {
        let at = Vec2::splat(10.03 + step as f32 / 10.0);
        let tiny =
            ink(&paint(&mut test, move |frame| _ = frame.sprite(white, at).size(Vec2::splat(0.5))));
        assert!((tiny - 0.25).abs() < 0.01, "{tiny}");
        let thin = ink(&paint(&mut test, move |frame| _ = frame.sprite(border, at).scale(0.125)));
        assert!((thin - 1.0).abs() < 0.05, "{thin}");
    }
}

#[test]
fn tiles_and_sprites_are_transposed_and_then_flipped() {
    let mut test = easel();
    let pixel = |x: u32, y: u32| Color::rgb(x as u8 * 30, y as u8 * 30, 255);
    let sheet = test.context().add(Image::from_fn(8, 8, pixel));
    for case in 0..8 {
        let [flip_x, flip_y, transposed] = [1, 2, 4].map(|bit| case & bit != 0);
        let size = if transposed { uvec2(2, 4) } else { uvec2(4, 2) };
        let wanted = Image::from_fn(100, 100, |x, y| {
            if x >= size.x || y >= size.y {
                return Color::BLACK;
            }
            let x = if flip_x { size.x - 1 - x } else { x };
            let y = if flip_y { size.y - 1 - y } else { y };
            if transposed { pixel(y + 1, x + 3) } else { pixel(x + 1, y + 3) }
        });
        let sprite = paint(&mut test, move |frame| {
            let sprite = frame.sprite(sheet, Vec2::ZERO).flip(flip_x, flip_y).transpose(transposed);
            sprite.source(Rect::new(1.0, 3.0, 4.0, 2.0));
        });
        let tiles = paint(&mut test, move |frame| {
            let tile = TileSprite::new(Vec2::ZERO, uvec2(1, 3)).flip(flip_x, flip_y);
            let past_the_edge = TileSprite::new(vec2(20.0, 0.0), uvec2(5, 0));
            frame.tiles(sheet, uvec2(4, 2), [tile.transpose(transposed), past_the_edge]);
        });
        assert!(sprite == wanted && tiles == wanted, "case {case}");
    }
}

#[test]
fn tiles_meet_exactly_at_any_zoom_and_far_from_the_origin() {
    let mut test = easel();
    let sheet = Image::from_fn(48, 16, |x, _| if x / 16 == 1 { Color::WHITE } else { Color::RED });
    let sheet = test.context().add(sheet);
    let mut rng = Rng::new(1);
    for _ in 0..60 {
        let mut camera = Camera::new(vec2(rng.range(0.0..65_000.0), rng.range(0.0..65_000.0)));
        camera.zoom = 0.05 * 100_f32.powf(rng.range(0.0..1.0));
        let image = paint(&mut test, move |frame| {
            frame.camera(&camera, |frame| {
                let first = (frame.visible().min / 16.0).floor() - 1.0;
                let count = (frame.visible().width() / 16.0) as i32 + 4;
                let tiles = (0..count * count).map(|index| {
                    let position = (first + ivec2(index % count, index / count).as_vec2()) * 16.0;
                    TileSprite::new(position, uvec2(16, 0)).transpose(index % 3 == 0)
                });
                // Half opaque, an overlap shows as well as a gap.
                frame.tiles(sheet, uvec2(16, 16), tiles).color(Color::WHITE.alpha(0.5));
            });
        });
        assert!(image.pixels().iter().all(|&pixel| pixel == Color::GRAY), "{camera:?}");
    }
}
