//! Arguments that make no sense, and memory.

use crate::support::*;
use engine::{BlendMode, Vertex2d, prelude::*};

struct Kit {
    textures: [Texture; 4],
    meshes: [Mesh; 3],
    effects: [Effect; 2],
    fonts: [Font; 2],
}

/// One drawing call or scope, with numbers from `n`.
fn any_call(frame: &mut Frame, kit: &Kit, rng: &mut Rng, n: &mut dyn FnMut() -> f32) {
    let [a, b, c, d] = [(); 4].map(|()| vec2(n(), n()));
    let (texture, effect) = (*rng.pick(&kit.textures).unwrap(), *rng.pick(&kit.effects).unwrap());
    let (rect, points, p) =
        (Rect { min: a, max: b }, &[a, b, c, d][..rng.range(0..5)], a.extend(n()));
    let (cap, join) = (
        [Cap::Butt, Cap::Square, Cap::Round][rng.range(0..3)],
        [Join::Miter, Join::Bevel, Join::Round][rng.range(0..3)],
    );
    match rng.range(0..30) {
        0 => _ = frame.rect(rect).rounded(n()).outline(n()).rotate(n()),
        1 => {
            _ = frame
                .circle(a, n())
                .color(Color::hsv(n(), n(), n()).alpha(n()).mix(Color::RED, n()))
        }
        2 => _ = frame.line(a, b).width(n()).cap(cap),
        3 => _ = frame.arc(a, n(), n(), n()).outline(n()).cap(cap),
        4 => _ = frame.polygon(points),
        5 => _ = frame.polyline(points).width(n()).join(join).cap(cap),
        6 => _ = frame.triangle([a, b, c]),
        7 => frame.gradient(rect, Color::RED, Color::BLUE),
        8 => _ = frame.sprite(texture, c).source(rect).scale(n()).origin(d).rotate(n()),
        9 => _ = frame.sprite(texture, a).size(b).repeat(c),
        10 => _ = frame.sprite(texture, a).size(b).nine_slice(n() as u32),
        11 => {
            _ = frame
                .text(["", "a b\n\tc\0"][rng.range(0..2)], a)
                .size(n())
                .wrap(n())
                .origin(b)
                .font(kit.fonts[rng.range(0..2)])
        }
        12 => frame.transform(Affine2::from_cols(a, b, c), |frame| any_call(frame, kit, rng, n)),
        13 => frame.clip(rect, |frame| any_call(frame, kit, rng, n)),
        14 => frame.effect(effect, |frame| any_call(frame, kit, rng, n)),
        15 => frame.target(kit.textures[rng.range(2..4)], |frame| any_call(frame, kit, rng, n)),
        16 => frame.set(effect, "strength", n()),
        17 => frame.post(effect),
        18 => {
            _ = frame
                .sprite(texture, a)
                .transpose(true)
                .sort_key(n())
                .margin(n())
                .data(p.extend(n()))
        }
        19 => {
            let tile = engine::TileSprite::new(a, b.as_uvec2()).transpose(rng.chance(0.5));
            frame.tiles(texture, c.as_uvec2(), [tile]).size(d);
        }
        20 => {
            let vertices =
                [(a, d), (b, c), (c, a)].map(|(at, uv)| Vertex2d::new(at, uv, Color::RED));
            frame.mesh(&vertices, &[0, 1, 2]).texture(texture);
        }
        21 => {
            let mut camera = Camera::new(c);
            camera.zoom = n();
            frame.viewport(rect, &camera, |frame| any_call(frame, kit, rng, n));
        }
        22 => frame.mask(|frame| _ = frame.polygon(points), |frame| any_call(frame, kit, rng, n)),
        23 => frame.pixelated(|frame| any_call(frame, kit, rng, n)),
        24 => frame.sort_key(n(), |frame| any_call(frame, kit, rng, n)),
        25 => frame.blend(BlendMode::Replace, |frame| any_call(frame, kit, rng, n)),
        26 => _ = frame.polygon(points).outline(n()).join(join).color(Color::GRAY.alpha(0.5)),
        27 => frame.lights(Color::GRAY, |lights| {
            lights.point(a, n()).softness(n());
            lights.point(c, n()).cone(d, n());
            lights.polygon(points);
        }),
        _ => {
            let sane = rng.chance(0.7);
            let camera = if sane {
                Camera3d::perspective(Vec3::Z * 9.0, Vec3::ZERO, 1.0)
            } else {
                Camera3d::orthographic(p, b.extend(n()), n())
            };
            frame.scene(if sane { frame.view() } else { rect }, &camera, |scene| {
                scene.shadows(p, n());
                scene.sun(p, Color::WHITE);
                scene.light(p, Color::WHITE, n());
                scene.line(p, c.extend(n()), n());
                scene
                    .mesh(*rng.pick(&kit.meshes).unwrap(), Vec3::ZERO)
                    .scale(d.extend(n()))
                    .texture(texture)
                    .gloss(n())
                    .emission(n());
                scene.mesh(Mesh::CUBE, p).rotate(Quat::from_xyzw(n(), n(), n(), n())).transparent();
            });
        }
    }
}

#[test]
fn no_argument_panics_or_spoils_the_rest_of_the_frame() {
    let mut test = easel();
    let cx = test.context();
    let kit = Kit {
        textures: [
            cx.add(Image::new(4, 4, Color::RED)),
            cx.add(Image::new(0, 0, Color::RED)),
            cx.add(Target::new(0, 40)),
            cx.add(Target::new(9, 9)),
        ],
        meshes: [
            cx.add(Model::sphere(f32::NAN)),
            cx.add(Model::extrude(&[], 1.0)),
            cx.add(Model::sphere(1.0)),
        ],
        effects: [cx.add(Shader::bloom()), cx.add(Shader::bloom())],
        fonts: [Font::BOLD, cx.add(engine::Typeface::new(notosans::ITALIC_TTF).unwrap())],
    };
    cx.free(kit.textures[3]);
    cx.free(kit.meshes[2]);
    cx.free(kit.effects[1]);
    cx.free(kit.fonts[1]);
    let kit = std::rc::Rc::new(kit);
    for seed in 0..3000 {
        let kit = kit.clone();
        test.game.0 = Box::new(move |frame| {
            let (mut rng, mut numbers) = (Rng::new(seed), Rng::new(!seed));
            // Mostly sound numbers, so that calls get past their first check.
            let mut number = || ODD[numbers.range(if seed % 2 == 0 { 0..12 } else { 6..12 })];
            (0..30).for_each(|_| any_call(frame, &kit, &mut rng, &mut number));
            frame.rect(Rect::new(0.0, 0.0, 10.0, 10.0)).color(Color::CYAN);
        });
        assert_eq!(test.draw(), []);
        if seed % 101 == 0 {
            assert_eq!(test.image().unwrap().pixel(5, 5), Color::CYAN, "seed {seed}");
        }
    }
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut test = easel();
    let (texture, target, bloom) = (
        test.context().add(Image::new(4, 4, Color::RED)),
        test.context().add(Target::new(9, 9)),
        test.context().add(Shader::bloom()),
    );
    test.game.0 = Box::new(move |frame| {
        let points = [Vec2::ZERO, vec2(50.0, 9.0), vec2(20.0, 20.0), vec2(9.0, 50.0)];
        for index in 0..100 {
            frame.layer(index % 3, |frame| _ = frame.sprite(texture, points[1]));
            frame.clip(Rect::new(0.0, 0.0, 30.0, 30.0), |frame| _ = frame.polygon(&points));
            frame.polyline(&points).width(3.0).join(Join::Round);
            frame.text(format_args!("Score {index}"), Vec2::ZERO).wrap(40.0).centered();
        }
        frame.target(target, |frame| _ = frame.circle(Vec2::ZERO, 5.0));
        frame.paint_ticks(target, |frame, _| _ = frame.circle(Vec2::ZERO, 5.0));
        frame.viewport(frame.view(), &Camera::new(Vec2::ZERO), |frame| {
            let corners = points.map(|at| Vertex2d::new(at, at / 50.0, Color::WHITE));
            frame.mesh(&corners, &[0, 1, 2]).texture(texture);
            frame.sprite(texture, Vec2::ZERO).sort_key(1.0);
            frame.polyline(&points).width(30.0).color(Color::RED.alpha(0.5));
            frame.mask(|frame| _ = frame.polygon(&points[..3]), |frame| frame.clear(Color::RED));
            frame.pixelated(|frame| {
                frame.lights(Color::BLACK, |lights| {
                    lights.point(Vec2::ONE, 40.0);
                    lights.polygon(&points);
                });
            });
        });
        frame.scene(
            frame.view(),
            &Camera3d::perspective(Vec3::Z * 5.0, Vec3::ZERO, 1.0),
            |scene| {
                (0..100).for_each(|index| {
                    _ = scene
                        .mesh(Mesh::CUBE, Vec3::ZERO)
                        .color(Color::RED.alpha(index as f32 / 50.0))
                });
            },
        );
        frame.set(bloom, "strength", 0.5);
        frame.post(bloom);
    });
    (0..3).for_each(|_| _ = test.draw());
    assert_eq!(allocation_counter::measure(|| _ = test.draw()).count_total, 0);
}

#[test]
fn what_is_freed_returns_its_memory() {
    let mut test = easel();
    let mut churn = |rounds: u32| {
        for round in 0..rounds {
            let cx = test.context();
            let (texture, mesh) =
                (cx.add(Image::new(32, 32, Color::RED)), cx.add(Model::cuboid(Vec3::ONE)));
            let sound = cx.add(Samples::new(8000, 1, vec![0.0; 1000]));
            let source = "fn fragment(in: Pixel) -> vec4f { return in.tint; }";
            let effect = cx.add(Shader::new("x", source).unwrap());
            cx.audio.play(sound);
            if round % 500 == 0 {
                paint(&mut test, move |frame| {
                    frame.effect(effect, |frame| _ = frame.sprite(texture, Vec2::ZERO));
                    frame.scene(
                        frame.view(),
                        &Camera3d::perspective(Vec3::Z * 5.0, Vec3::ZERO, 1.0),
                        |scene| _ = scene.mesh(mesh, Vec3::ZERO).texture(texture),
                    );
                });
            }
            let cx = test.context();
            cx.free(texture);
            cx.free(mesh);
            cx.free(sound);
            cx.free(effect);
            test.ticks(1).sounds();
        }
    };
    churn(2000);
    let grown = allocation_counter::measure(|| churn(10_000)).bytes_current;
    assert!(grown < 100_000, "{grown} bytes were kept");
}

#[test]
fn text_of_ever_new_sizes_takes_bounded_memory() {
    let mut test = easel();
    let peak = allocation_counter::measure(|| {
        for size in 8..400 {
            test.game.0 = Box::new(move |frame| {
                "WM@Q%&"
                    .chars()
                    .for_each(|letter| _ = frame.text(letter, Vec2::ZERO).size(size as f32))
            });
            test.draw();
        }
    });
    assert!(peak.bytes_max < 12 << 20, "{} bytes", peak.bytes_max);
}
