//! The host's own drawing, in plain wgpu: a column of colours to choose from.

use engine::hatch::wgpu;
use engine::{Color, Rect, glam::Vec2};

pub const COLORS: [Color; 4] =
    [Color::hex(0xf03a47), Color::hex(0xffb627), Color::hex(0x2ec48a), Color::hex(0x3a86ff)];
const PAPER: Color = Color::hex(0xe9ebf0);

/// One white triangle over everything. The scissor gives it a shape, and the blend a colour.
const SHADER: &str = "
    @vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
        return vec4f(vec2f(vec2u(i & 1u, i >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
    }
    @fragment fn fragment() -> @location(0) vec4f { return vec4f(1.0); }";

pub struct Swatches(wgpu::RenderPipeline);

/// Each swatch, in the window's pixels.
fn layout() -> impl Iterator<Item = (Rect, Color)> {
    (0..).map(|row| Rect::new(20.0, 20.0 + 120.0 * row as f32, 120.0, 100.0)).zip(COLORS)
}

impl Swatches {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let source = wgpu::ShaderSource::Wgsl(SHADER.into());
        let module =
            &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let color =
            wgpu::BlendComponent { src_factor: wgpu::BlendFactor::Constant, ..Default::default() };
        let blend = Some(wgpu::BlendState { color, alpha: color });
        let targets = &[Some(wgpu::ColorTargetState { blend, ..format.into() })];
        Self(device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("swatches"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets,
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        }))
    }

    /// The colour of the swatch under a pixel.
    pub fn at(pixel: Vec2) -> Option<Color> {
        layout().find(|(rect, _)| rect.contains(pixel)).map(|(_, color)| color)
    }

    /// Clears all of `target` and draws the swatches, the `chosen` one a little larger.
    pub fn draw(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        target: &wgpu::Texture,
        chosen: Color,
    ) {
        let shade = |Color { r, g, b, a }| {
            let [r, g, b, a] = [r, g, b, a].map(|channel| f64::from(channel) / 255.0);
            wgpu::Color { r, g, b, a }
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(shade(PAPER)),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        pass.set_pipeline(&self.0);
        let limit = Vec2::new(target.width() as f32, target.height() as f32);
        for (rect, color) in layout() {
            let rect = rect.grow(if color == chosen { 0.0 } else { -14.0 });
            let [min, max] = [rect.min, rect.max].map(|corner| corner.min(limit).as_uvec2());
            pass.set_scissor_rect(min.x, min.y, max.x - min.x, max.y - min.y);
            pass.set_blend_constant(shade(color));
            pass.draw(0..3, 0..1);
        }
        drop(pass);
        queue.submit([encoder.finish()]);
    }
}
