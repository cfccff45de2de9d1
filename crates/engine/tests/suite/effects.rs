//! Effects on sprites, meshes and the screen, and the hatch.

use crate::support::*;
use engine::hatch::{self, Embedded, wgpu};
use engine::{Harness, prelude::*};

const PAINT: &str = "struct Params { color: vec4f, gain: f32 }
@group(1) @binding(0) var<uniform> params: Params;
@group(1) @binding(1) var mask: texture_2d<f32>;
fn fragment(in: Pixel) -> vec4f { return vec4f(params.color.rgb * params.gain, 1.0) * textureSample(mask, nearest, in.uv); }";

fn effect(test: &mut Harness<Sketch>, source: &str) -> Effect {
    test.context().add(Shader::new("test.wgsl", source).unwrap())
}

#[test]
fn parameters_and_textures_differ_from_draw_to_draw() {
    let mut test = easel();
    let (paint_with, mask) =
        (effect(&mut test, PAINT), test.context().add(Image::new(1, 1, Color::CYAN)));
    test.context().assets.set(paint_with, "gain", 1.0).unwrap();
    let image = paint(&mut test, move |frame| {
        frame.effect(paint_with, |frame| {
            for (x, color) in [(0.0, Color::RED), (10.0, Color::BLUE), (20.0, Color::YELLOW)] {
                frame.set(paint_with, "color", color);
                frame.rect(Rect::new(x, 0.0, 10.0, 10.0));
            }
            frame.set(paint_with, "mask", mask);
            frame.circle(vec2(35.0, 5.0), 5.0);
        });
    });
    assert_eq!(
        [5, 15, 25, 35].map(|x| image.pixel(x, 5)),
        [Color::RED, Color::BLUE, Color::YELLOW, Color::LIME]
    );
}

#[test]
fn a_wrong_name_or_type_lists_what_the_effect_has() {
    let mut test = easel();
    let paint_with = effect(&mut test, PAINT);
    let wrong_type = test.context().assets.set(paint_with, "gain", Vec2::ONE).unwrap_err();
    let image = paint(&mut test, move |frame| frame.set(paint_with, "colour", Color::RED));
    for error in [wrong_type, test.draw().remove(0)] {
        assert!(
            error.to_string().contains("color: vec4f, gain: f32, mask: texture_2d<f32>"),
            "{error}"
        );
    }
    assert!(ink(&image) > 100.0, "the error should show over the game");
}

#[test]
fn vertex_stages_move_quads_and_meshes_with_the_time() {
    let mut test = easel();
    let slide = effect(
        &mut test,
        "fn vertex(in: Corner) -> vec2f { return in.position + vec2f(scene.time * 100.0, 0.0); }",
    );
    let lift = effect(
        &mut test,
        "fn vertex(in: Vertex) -> Vertex { var v = in; v.position.y += 100.0; return v; }",
    );
    test.ticks(90);
    let image = paint(&mut test, move |frame| {
        frame.effect(slide, |frame| _ = frame.rect(Rect::new(-150.0, 0.0, 10.0, 10.0)));
        frame.scene(
            frame.view(),
            &Camera3d::orthographic(Vec3::Z * 9.0, Vec3::ZERO, 5.0),
            |scene| {
                scene.mesh(Mesh::CUBE, Vec3::NEG_Y * 100.0).unlit().effect(lift);
            },
        );
    });
    assert_eq!(
        (image.pixel(5, 5), image.pixel(50, 50), ink(&image)),
        (Color::WHITE, Color::WHITE, 500.0)
    );
}

#[test]
fn full_screen_passes_chain_on_the_screen_and_in_targets() {
    let mut test = easel_with(&["--size", "140x100"]);
    let turn = effect(&mut test, "fn fragment(in: Pixel) -> vec4f { return in.color.brga; }");
    let mirror = effect(
        &mut test,
        "fn fragment(in: Pixel) -> vec4f { return source(vec2f(1.0 - in.uv.x, in.uv.y)); }",
    );
    let target = test.context().add(Target::new(100, 100));
    for (turns, wanted) in [(0, Color::RED), (1, Color::LIME), (2, Color::BLUE), (3, Color::RED)] {
        let chain = move |frame: &mut Frame| {
            frame.clear(Color::BLACK);
            frame.rect(Rect::new(0.0, 0.0, 10.0, 10.0)).color(Color::RED);
            frame.post(mirror);
            (0..turns).for_each(|_| frame.post(turn));
            frame.rect(Rect::new(0.0, 90.0, 10.0, 10.0)).color(Color::RED);
        };
        let through = move |frame: &mut Frame| {
            frame.target(target, chain);
            frame.sprite(target, Vec2::ZERO);
        };
        for image in [paint(&mut test, chain), paint(&mut test, through)] {
            assert_eq!(
                [(115, 5), (25, 5), (25, 95)].map(|(x, y)| image.pixel(x, y)),
                [wanted, Color::BLACK, Color::RED]
            );
        }
    }
}

#[test]
fn bloom_spreads_only_what_is_bright_and_the_tube_has_lines() {
    let mut test = easel();
    let (bloom, crt) = (test.context().add(Shader::bloom()), test.context().add(Shader::crt()));
    for (color, glows) in [(Color::WHITE, true), (Color::GRAY, false)] {
        let image = paint(&mut test, move |frame| {
            frame.circle(vec2(50.0, 50.0), 10.0).color(color);
            frame.post(bloom);
        });
        assert_eq!(image.pixel(63, 50).g > 10, glows);
        assert!(
            image.pixel(63, 50).g.abs_diff(image.pixel(50, 36).g) < 8 && image.pixel(0, 0).g < 3
        );
    }
    test.context().assets.set(crt, "lines", 10.0).unwrap();
    let image = paint(&mut test, move |frame| {
        frame.clear(Color::GRAY);
        frame.post(crt);
    });
    assert!(
        image.pixel(50, 50).g > image.pixel(50, 55).g + 30 && image.pixel(0, 0) == Color::BLACK
    );
}

#[test]
fn effects_whose_parameters_differ_in_size_draw_together() {
    let mut test = easel();
    let mut sized = |input: &str, fields: &str| {
        let source = format!(
            "struct Params {{ {fields} color: vec4f }}
            @group(1) @binding(0) var<uniform> params: Params;
            fn fragment(in: {input}) -> vec4f {{ return params.color; }}"
        );
        let effect = effect(&mut test, &source);
        test.context().assets.set(effect, "color", Color::WHITE).unwrap();
        effect
    };
    let flat = ["", "unused: vec4f,"].map(|fields| sized("Pixel", fields));
    let solid = ["", "unused: mat4x4f,"].map(|fields| sized("Surface", fields));
    let image = paint(&mut test, move |frame| {
        for (effect, x) in flat.into_iter().zip([0.0, 10.0]) {
            frame.effect(effect, |frame| _ = frame.rect(Rect::new(x, 0.0, 10.0, 10.0)));
        }
        let camera = Camera3d::orthographic(Vec3::Z * 9.0, Vec3::ZERO, 10.0);
        frame.scene(frame.view(), &camera, |scene| {
            for (effect, x) in solid.into_iter().zip([0.5, 2.5]) {
                scene.mesh(Mesh::CUBE, vec3(x, 0.5, 0.0)).effect(effect);
            }
        });
    });
    assert!((ink(&image) - 400.0).abs() < 2.0, "{}", ink(&image));
}

#[test]
fn an_outline_is_drawn_past_a_sprites_edge_one_texel_wide() {
    let mut test = easel();
    let outline = effect(
        &mut test,
        "fn fragment(in: Pixel) -> vec4f {
            let d = vec3f(texel_size(), 0.0);
            let near = source(in.uv + d.xz).a + source(in.uv - d.xz).a
                + source(in.uv + d.zy).a + source(in.uv - d.zy).a;
            return mix(vec4f(1.0, 1.0, 1.0, saturate(near)), in.color, in.color.a);
        }",
    );
    let sheet = test.context().add(Image::new(16, 16, Color::RED));
    let image = paint(&mut test, move |frame| {
        frame.effect(outline, |frame| {
            let sprite =
                frame.sprite(sheet, vec2(20.0, 20.0)).source(Rect::new(2.0, 2.0, 8.0, 4.0));
            sprite.scale(5.0).filter(Filter::Nearest).margin(2.0);
        });
    });
    assert_eq!(ink(&image), (8.0 + 4.0) * 2.0 * 25.0);
    assert_eq!(
        [14, 15, 19, 20, 59, 60].map(|x| image.pixel(x, 30)),
        [Color::BLACK, Color::WHITE, Color::WHITE, Color::RED, Color::RED, Color::WHITE]
    );
}

#[test]
fn an_effect_keeps_the_names_that_later_helpers_have() {
    let mut test = easel();
    for source in [
        "const texel_size = 1.0; fn sprite_data(x: f32) -> f32 { return x; }
        fn fragment(in: Pixel) -> vec4f { return vec4f(sprite_data(texel_size)); }",
        "struct texel_size { a: f32 }
        fn fragment(in: Pixel) -> vec4f { return sprite_data() + texel_size(1.0).a; }",
        "fn fragment(in: Pixel) -> vec4f { let texel_size = 1.0; return vec4f(texel_size); }",
        "const step = 1.0; const ceil = 1.0; const all = 1.0; const any = 1.0; const log2 = 1.0;
        const round = 1.0; const fract = 1.0; const normalize = 1.0; const smoothstep = 1.0;
        fn fragment(in: Pixel) -> vec4f { return Pixel(vec4f(step), in.tint, in.uv, in.position).color; }",
    ] {
        let white = effect(&mut test, source);
        let image = paint(&mut test, move |frame| {
            frame.effect(white, |frame| _ = frame.rect(frame.view()).color(Color::RED));
        });
        assert_eq!(image.pixel(5, 5), Color::WHITE);
    }
}

/// Asks the GPU for what none can do.
struct Refused;

impl Game for Refused {
    fn load(_: &mut Context) -> Result<Self> {
        Ok(Self)
    }

    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, _: &mut Frame) {}

    fn render(&self, gpu: &mut hatch::Gpu) {
        let backwards = wgpu::SamplerDescriptor { lod_min_clamp: -1.0, ..Default::default() };
        _ = gpu.device().create_sampler(&backwards);
    }
}

#[test]
fn a_frame_that_the_gpu_refuses_is_an_error_each_time() {
    let mut test = Harness::<Refused>::new(Config::new("Refused"), &[]).unwrap();
    for _ in 0..2 {
        assert!(test.image().unwrap_err().to_string().contains("the GPU refused"));
    }
}

/// While it is broken, it draws a texture that it has destroyed, which costs the whole frame.
struct Vandal {
    target: Texture,
    is_broken: bool,
}

impl Game for Vandal {
    fn load(cx: &mut Context) -> Result<Self> {
        Ok(Self { target: cx.add(Target::new(1, 1)), is_broken: true })
    }

    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, frame: &mut Frame) {
        frame.rect(Rect::new(10.0, 10.0, 20.0, 20.0)).color(TEAL);
        if self.is_broken {
            frame.sprite(self.target, Vec2::ZERO);
        }
    }

    fn render(&self, gpu: &mut hatch::Gpu) {
        if self.is_broken {
            gpu.texture(self.target).unwrap().destroy();
        }
    }
}

#[test]
fn the_frame_after_a_refused_one_is_whole() {
    let mut test = Harness::<Vandal>::new(Config::new("Vandal").size(40.0, 40.0), &[]).unwrap();
    assert!(test.image().unwrap_err().to_string().contains("the GPU refused"));
    test.game.is_broken = false;
    assert_eq!(test.image().unwrap().pixel(20, 20), TEAL);
}

const TEAL: Color = Color::rgb(85, 160, 158);

/// Shows a target that it fills through the hatch.
struct Hatched(Texture);

impl Game for Hatched {
    fn load(cx: &mut Context) -> Result<Self> {
        Ok(Self(cx.add(Target::new(1, 1))))
    }

    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, frame: &mut Frame) {
        frame.clear(TEAL);
        frame.sprite(self.0, Vec2::ZERO).scale(10.0);
    }

    fn render(&self, gpu: &mut hatch::Gpu) {
        let texture = gpu.texture(self.0).unwrap();
        gpu.queue().write_texture(
            texture.as_image_copy(),
            &[0, 255, 0, 255],
            Default::default(),
            texture.size(),
        );
    }
}

#[test]
fn the_hatch_reaches_a_targets_texture() {
    let image = Harness::<Hatched>::new(Config::new("Hatch"), &[]).unwrap().image().unwrap();
    assert_eq!((image.pixel(5, 5), image.pixel(15, 5)), (Color::LIME, TEAL));
}

#[test]
fn an_embedded_game_fills_its_panel_of_an_srgb_or_a_plain_texture() {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let descriptor = wgpu::DeviceDescriptor {
        required_limits: wgpu::Limits::downlevel_webgl2_defaults(),
        ..Default::default()
    };
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
    let mut game =
        Embedded::<Hatched>::new(Config::new("Panel").size(32.0, 32.0), &adapter, &device, &queue)
            .unwrap();
    for format in [wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Rgba8UnormSrgb] {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: 64, height: 64, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        game.frame(std::time::Duration::ZERO, &texture, Rect::new(32.0, 16.0, 32.0, 32.0)).unwrap();
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: 64 * 256,
            usage,
            mapped_at_creation: false,
        });
        let (mut encoder, layout) = (
            device.create_command_encoder(&Default::default()),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(256), ..Default::default() },
        );
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let image = Image::from_rgba(64, 64, &buffer.get_mapped_range(..).unwrap()).unwrap();
        for ((x, y), wanted) in [
            ((35, 19), Color::LIME),
            ((60, 45), TEAL),
            ((31, 30), Color::CLEAR),
            ((60, 48), Color::CLEAR),
        ] {
            assert_near(image.pixel(x, y), wanted, 1);
        }
    }
}

#[test]
fn text_that_an_effect_moves_by_half_a_pixel_is_filtered() {
    let mut test = easel();
    let [still, moved] = ["0.0", "0.5"].map(|pixels| {
        let source = format!(
            "fn vertex(in: Corner) -> vec2f {{ return in.position + vec2f({pixels}, 0.0); }}"
        );
        let slide = effect(&mut test, &source);
        paint(&mut test, move |frame| {
            frame.effect(slide, |frame| _ = frame.text("Hill", Vec2::splat(20.0)))
        })
    });
    // Away from a glyph's own edges, each pixel is the mean of the two that it lies between.
    let between = |x: u32, y: u32| still.pixel(x - 1, y).g.midpoint(still.pixel(x, y).g);
    let places = (0..9900).map(|index| (index % 99 + 1, index / 99));
    let greys: Vec<_> =
        places.filter(|&(x, y)| still.pixel(x, y).g.abs_diff(between(x, y)) > 60).collect();
    let filtered =
        greys.iter().filter(|&&(x, y)| moved.pixel(x, y).g.abs_diff(between(x, y)) <= 3).count();
    assert!(filtered > 20 && filtered * 2 > greys.len(), "{filtered} of {}", greys.len());
}
