//! Sprites, targets and batches.

use crate::support::*;
use engine::prelude::*;

/// Red and green above blue and white, each 2 pixels square.
fn quarters() -> Image {
    Image::from_fn(4, 4, |x, y| {
        [Color::RED, Color::LIME, Color::BLUE, Color::WHITE][(x / 2 + y / 2 * 2) as usize]
    })
}

fn corners(image: &Image) -> [Color; 4] {
    [(20, 20), (80, 20), (20, 80), (80, 80)].map(|(x, y)| image.pixel(x, y))
}

#[test]
fn a_sprite_is_cut_flipped_turned_tinted_and_repeated() {
    const R: Color = Color::RED;
    const G: Color = Color::LIME;
    const B: Color = Color::BLUE;
    const W: Color = Color::WHITE;
    type Change = fn(engine::SpriteDraw);
    let cases: [(Change, [Color; 4]); 7] = [
        (|_| {}, [R, G, B, W]),
        (|it| _ = it.flip(true, false), [G, R, W, B]),
        (|it| _ = it.flip(false, true), [B, W, R, G]),
        (|it| _ = it.rotate(std::f32::consts::FRAC_PI_2), [B, R, W, G]),
        (|it| _ = it.source(Rect::new(2.0, 0.0, 2.0, 4.0)), [G, G, W, W]),
        (|it| _ = it.color(Color::YELLOW), [R, G, Color::BLACK, Color::YELLOW]),
        (|it| _ = it.repeat(vec2(2.0, 0.0)), [G, G, G, G]),
    ];
    let mut test = easel();
    let texture = test.context().add(quarters());
    for (index, (change, wanted)) in cases.into_iter().enumerate() {
        let image = paint(&mut test, move |frame| {
            change(frame.sprite(texture, vec2(50.0, 50.0)).centered().size(Vec2::splat(100.0)))
        });
        assert_eq!(corners(&image), wanted, "case {index}");
    }
}

#[test]
fn nine_slices_keep_their_border_and_filters_differ() {
    let mut test = easel();
    let panel = test.context().add(Image::from_fn(6, 6, |x, y| {
        if (2..4).contains(&x) && (2..4).contains(&y) { Color::BLACK } else { Color::WHITE }
    }));
    let image = paint(&mut test, move |frame| {
        _ = frame.sprite(panel, Vec2::ZERO).size(vec2(80.0, 50.0)).nine_slice(2)
    });
    assert_eq!(ink(&image), 80.0 * 50.0 - 76.0 * 46.0);
    for (filter, greys) in [(Filter::Nearest, false), (Filter::Linear, true)] {
        let image = paint(&mut test, move |frame| {
            _ = frame.sprite(panel, Vec2::ZERO).scale(10.0).filter(filter)
        });
        assert_eq!(image.pixels().iter().any(|pixel| (1..255).contains(&pixel.g)), greys);
    }
}

#[test]
fn pixels_can_be_changed_and_a_freed_texture_draws_nothing() {
    let mut test = easel();
    // One in the atlas, and one too large for it.
    for side in [4, 1100] {
        let texture = test.context().add(Image::new(side, 4, Color::RED));
        assert_eq!(
            paint(&mut test, move |frame| _ = frame.sprite(texture, Vec2::ZERO)).pixel(1, 1),
            Color::RED
        );
        test.context().assets.image_mut(texture).unwrap().set_pixel(1, 1, Color::BLUE);
        assert_eq!(test.image().unwrap().pixel(1, 1), Color::BLUE);
        *test.context().assets.image_mut(texture).unwrap() = Image::new(side, 9, Color::WHITE);
        assert_eq!(test.image().unwrap().pixel(1, 8), Color::WHITE);
        test.context().free(texture);
        test.context().add(Image::new(4, 4, Color::WHITE));
        assert_eq!(ink(&test.image().unwrap()), 0.0);
    }
}

#[test]
fn a_scaled_sprite_has_no_dark_rim_directly_or_through_a_target() {
    let mut test = easel();
    let dot = test.context().add(Image::from_fn(4, 4, |x, y| {
        if (x, y) == (1, 2) { Color::WHITE } else { Color::CLEAR }
    }));
    let (clear, opaque) =
        (test.context().add(Target::new(30, 30)), test.context().add(Target::new(30, 30)));
    let image = paint(&mut test, move |frame| {
        frame.clear(Color::WHITE);
        frame.rect(Rect::new(0.0, 60.0, 30.0, 30.0)).color(Color::RED);
        for (target, background) in [(clear, Color::CLEAR), (opaque, Color::WHITE)] {
            frame.target(target, |frame| {
                frame.clear(background);
                frame.sprite(dot, Vec2::ZERO).scale(7.3);
            });
        }
        frame.sprite(dot, Vec2::ZERO).scale(9.7);
        frame.sprite(clear, vec2(50.0, 0.0)).scale(1.6);
        frame.sprite(opaque, vec2(0.0, 60.0));
    });
    image.pixels().iter().for_each(|&pixel| assert_near(pixel, Color::WHITE, 1));
}

#[test]
fn a_colour_hidden_under_transparency_never_shows() {
    let mut test = easel();
    let dot = test.context().add(Image::from_fn(4, 4, |x, y| {
        if (x, y) == (1, 2) { Color::rgba(255, 0, 0, 128) } else { Color::rgba(0, 255, 0, 0) }
    }));
    let image = paint(&mut test, move |frame| _ = frame.sprite(dot, Vec2::ZERO).scale(9.0));
    assert_near(image.pixel(13, 22), Color::rgb(128, 0, 0), 1);
    assert_eq!(ink(&image), 0.0);
}

#[test]
fn a_target_keeps_what_it_had_until_it_is_cleared() {
    let mut test = easel();
    let target = test.context().add(Target::new(100, 100));
    for (x, clear, area) in [(0.0, false, 100.0), (20.0, false, 200.0), (40.0, true, 100.0)] {
        let image = paint(&mut test, move |frame| {
            frame.sprite(target, Vec2::ZERO);
            frame.target(target, |frame| {
                if clear {
                    frame.clear(Color::CLEAR);
                }
                frame.sprite(target, vec2(0.0, 50.0));
                frame.rect(Rect::new(x, 0.0, 10.0, 10.0));
            });
        });
        assert_eq!(ink(&image), area);
    }
}

#[test]
fn panned_tiles_neither_bleed_nor_part() {
    let mut test = easel();
    let inner = |at: u32| (8..16).contains(&at);
    let sheet = test.context().add(Image::from_fn(24, 24, |x, y| {
        if inner(x) && inner(y) { Color::LIME } else { Color::MAGENTA }
    }));
    for (step, zoom) in (0..16).flat_map(|step| [0.7, 1.0, 1.37, 3.0].map(|zoom| (step, zoom))) {
        for filter in [Some(Filter::Linear), Some(Filter::Nearest), None] {
            let mut camera = Camera::new(Vec2::splat(100.0 + step as f32 / 16.0 / zoom));
            camera.zoom = zoom;
            let image = paint(&mut test, move |frame| {
                frame.clear(Color::MAGENTA);
                frame.camera(&camera, |frame| {
                    for corner in
                        (0..625).map(|index| ivec2(index % 25, index / 25).as_vec2() * 8.0)
                    {
                        match filter {
                            Some(filter) => {
                                _ = frame
                                    .sprite(sheet, corner)
                                    .source(Rect::new(8.0, 8.0, 8.0, 8.0))
                                    .filter(filter)
                            }
                            None => {
                                _ = frame
                                    .rect(Rect::at(corner, Vec2::splat(8.0)))
                                    .color(Color::LIME)
                            }
                        }
                    }
                });
            });
            assert!(
                image.pixels().iter().all(|&pixel| pixel == Color::LIME),
                "step {step}, zoom {zoom}, {filter:?}"
            );
        }
    }
}

#[test]
fn shapes_text_and_many_textures_share_one_draw_call_and_keep_their_order() {
    let mut test = easel();
    let textures: Vec<_> = (0..50)
        .map(|index| test.context().add(Image::new(8, 8, Color::rgb(index, 0, 0))))
        .collect();
    let image = paint(&mut test, move |frame| {
        for index in 0..20_000 {
            frame.circle(vec2(4.0, 4.0), 3.0);
            frame.line(Vec2::ZERO, vec2(7.0, 7.0));
            frame.text("x", vec2(20.0, 0.0)).size(6.0);
            frame.triangle([Vec2::ZERO, vec2(5.0, 0.0), vec2(0.0, 5.0)]);
            frame.sprite(textures[index % 50], Vec2::ZERO);
        }
    });
    assert_eq!((test.stats().draw_calls, image.pixel(4, 4)), (1, Color::rgb(49, 0, 0)));
}

#[test]
fn a_million_quads_a_large_mesh_and_many_draws_all_appear_before_a_marker() {
    let mut test = easel();
    let corner = |index: u32| {
        Vertex::new(
            [Vec3::ZERO, Vec3::X, Vec3::Y][index as usize % 3] * f32::from(index >= 69_999),
            Color::WHITE,
        )
    };
    let mesh = test
        .context()
        .add(Model::new((0..70_002).map(corner).collect(), (0..70_002).collect()).unwrap());
    let image = paint(&mut test, move |frame| {
        for index in 0..1_000_000 {
            // Each pixel of the top half is covered 200 times, and the last time is white.
            let color = if index >= 995_000 { Color::WHITE } else { Color::RED };
            frame
                .rect(Rect::new((index % 100) as f32, (index / 100 % 50) as f32, 1.0, 1.0))
                .color(color);
        }
        let camera = Camera3d::orthographic(vec3(50.0, 25.0, 9.0), vec3(50.0, 25.0, 0.0), 50.0);
        frame.scene(Rect::new(0.0, 50.0, 100.0, 50.0), &camera, |scene| {
            for index in 0..10_000 {
                scene
                    .mesh(
                        Mesh::CUBE,
                        vec3((index % 100) as f32 + 0.5, (index / 100 % 25) as f32 + 0.5, 0.0),
                    )
                    .unlit();
            }
            scene.mesh(mesh, vec3(0.0, 25.0, 0.0)).scale(Vec3::splat(200.0)).unlit();
        });
        frame.rect(Rect::new(0.0, 45.0, 10.0, 10.0)).color(Color::BLUE);
    });
    assert_eq!(ink(&image), 9900.0);
}

/// Over a megabyte in each of two layers and in a scene, and then all that may change earlier quads.
fn long_frame(frame: &mut Frame, texture: Texture, seed: u32) {
    let place = |n: u32| vec2((n * 7 % 97) as f32, (n / 5 % 45) as f32);
    let color = |n: u32| Color::hex((n + seed).wrapping_mul(0x9e_3779) & 0xff_ffff).alpha(0.1);
    for n in 0..30_000 {
        frame.sprite(texture, place(n)).color(color(n));
        frame.layer(1, |frame| _ = frame.circle(place(n) + Vec2::Y * 50.0, 1.0).color(color(n)));
    }
    frame.layer(1, |frame| {
        frame.triangle([vec2(5.0, 60.0), vec2(25.0, 60.0), vec2(5.0, 80.0)]);
        for n in 0..100 {
            frame.text("ab", place(n) + Vec2::Y * 50.0).size(6.0).color(color(n));
        }
        frame.triangle([vec2(25.0, 80.0), vec2(25.0, 60.0), vec2(5.0, 80.0)]);
    });
    for n in 0..100 {
        frame.sprite(texture, place(n)).sort_key(-(n as f32));
        frame.rect(Rect::at(place(n), Vec2::ONE)).color(color(n));
    }
    let camera = Camera3d::orthographic(Vec3::Z * 9.0, Vec3::ZERO, 200.0);
    frame.scene(Rect::new(50.0, 0.0, 50.0, 50.0), &camera, |scene| {
        for n in 0..19_000 {
            let at = vec3((n % 140) as f32 - 70.0, (n / 140) as f32 - 70.0, 0.0);
            scene.mesh(Mesh::CUBE, at).color(Color { a: 255, ..color(n) }).unlit();
        }
    });
}

#[test]
fn a_long_frame_looks_the_same_when_it_is_sent_as_it_is_drawn() {
    let mut test = easel();
    let texture = test.context().add(quarters());
    let mut picture = |seed: u32, after_an_unrendered_frame: bool| {
        if after_an_unrendered_frame {
            test.draw();
        }
        paint(&mut test, move |frame| long_frame(frame, texture, seed))
    };
    // The first long frame is uploaded whole, and those after it are streamed.
    let whole = picture(1, false);
    assert!(picture(2, false).pixels() != whole.pixels());
    assert!(picture(1, true).pixels() == whole.pixels());
    assert!(picture(2, false).pixels() != whole.pixels());
    assert!(picture(1, false).pixels() == whole.pixels());
}
