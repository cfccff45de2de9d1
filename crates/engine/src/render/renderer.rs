//! One frame, from its uploads to its command buffer.

use super::gpu_timer::{self, GpuTimer};
use super::pipelines::{PipelineKey, Pipelines};
use super::statics::Statics;
use super::{
    GpuContext, bindings::Bindings, buffers::Buffers, meshes3d::Meshes, textures::Textures,
};
use crate::assets::Assets;
use crate::base::{Instant, profile::milliseconds};
use crate::base::{color::Color, error::Result, handle::Texture, rect::Rect};
use crate::draw::{Canvas, canvas::Backing};
use wgpu::{CommandEncoder, RenderPass, TextureView};

pub(crate) struct Renderer {
    pub gpu: GpuContext,
    pub(super) bindings: Bindings,
    pub(super) buffers: Buffers,
    pub(super) textures: Textures,
    pub(super) meshes: Meshes,
    pub(super) statics: Statics,
    pub(super) pipelines: Pipelines,
    /// That of the assets, when stale objects were last dropped.
    revision: u64,
    /// In the latest frame.
    pub draw_calls: u32,
    /// These two are there only while frames are measured.
    upload_ms: Option<f32>,
    gpu_timer: Option<GpuTimer>,
}

/// What the latest frame cost, as far as the renderer knows.
pub(crate) struct Costs {
    pub upload_ms: f32,
    pub upload_bytes: u64,
    /// That of some frames ago, if the GPU can be timed.
    pub gpu_ms: Option<f32>,
}

/// Where a frame goes.
#[derive(Clone)]
pub(crate) struct Output {
    pub view: TextureView,
    /// The part of it that the frame covers, if the rest must be left as it is.
    pub panel: Option<Rect>,
}

/// What is being rendered.
#[derive(Clone, Copy)]
pub(super) struct FrameData<'a> {
    pub canvas: &'a Canvas,
    pub assets: &'a Assets,
}

impl Renderer {
    pub fn new(gpu: GpuContext) -> Self {
        Self {
            bindings: Bindings::new(&gpu),
            buffers: Buffers::new(&gpu),
            textures: Textures::new(&gpu),
            gpu,
            meshes: Meshes::default(),
            statics: Statics::default(),
            pipelines: Pipelines::default(),
            revision: 0,
            draw_calls: 0,
            upload_ms: None,
            gpu_timer: None,
        }
    }

    /// Sizes the targets that follow the screen. Call it before anything else is done with a frame.
    pub fn begin_frame(&mut self, canvas: &Canvas) {
        self.textures.screen = canvas.targets[0].view.area.size().as_uvec2();
    }

    /// Starts or stops measuring the frames that follow.
    pub fn measure(&mut self, on: bool) {
        if on != self.upload_ms.is_some() {
            self.upload_ms = on.then_some(0.0);
            self.gpu_timer = if on { GpuTimer::new(&self.gpu) } else { None };
        }
    }

    pub fn costs(&self) -> Costs {
        Costs {
            upload_ms: self.upload_ms.unwrap_or_default(),
            upload_bytes: self.buffers.bytes,
            gpu_ms: self.gpu_timer.as_ref().and_then(|timer| timer.milliseconds),
        }
    }

    /// The caller must submit the result before the next frame.
    pub fn encode(
        &mut self,
        canvas: &mut Canvas,
        assets: &Assets,
        output: &Output,
    ) -> wgpu::CommandBuffer {
        if self.revision != assets.revision {
            self.revision = assets.revision;
            self.textures.drop_freed(assets);
            self.meshes.drop_stale(assets);
            self.pipelines.drop_stale(assets);
        }

        // The uniforms and the mipmaps are filled by commands, so a refused frame may have left them
        // unwritten.
        if self.gpu.take_dropped_commands() {
            self.buffers.forget_uniforms();
            self.textures.mipmaps = Default::default();
        }

        // Upload what the frame needs.
        self.draw_calls = 0;
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let start = self.upload_ms.map(|_| Instant::now());
        self.textures.upload(canvas, assets);
        self.buffers.upload(&self.gpu, &mut encoder, canvas);
        self.upload_ms = start.map(milliseconds);

        // Draw the game's targets, and then the screen.
        if let Some(timer) = running(&mut self.gpu_timer) {
            timer.begin_frame(&self.gpu);
        }
        let frame = FrameData { canvas, assets };
        for &index in &canvas.order {
            if let Backing::Texture(texture) = canvas.targets[index].backing {
                if let Some(view) = self.texture(texture, assets) {
                    let output = Output { view, panel: None };
                    self.render_target(&mut encoder, frame, index, 0, &output);
                }
            } else {
                self.render_target(&mut encoder, frame, index, 0, output);
            }
        }

        // Let go of what frames have stopped using.
        self.textures.end_frame();
        self.bindings.end_frame();
        self.statics.end_frame();
        if let Some(timer) = running(&mut self.gpu_timer) {
            timer.end_frame(&mut encoder);
        }
        canvas.mark_rendered();
        encoder.finish()
    }

    /// Sends an encoded frame to the GPU. With no window, it fails if the GPU refused any of it.
    pub fn submit(&self, commands: wgpu::CommandBuffer) -> Result<()> {
        self.gpu.queue.submit([commands]);
        self.gpu.check()
    }

    /// What stands behind a handle, to draw into, unless that was freed or the GPU cannot hold it.
    pub fn texture(&mut self, texture: Texture, assets: &Assets) -> Option<TextureView> {
        let view = self.textures.standalone(texture, assets, false)?;
        self.textures.mipmaps.invalidate(&view);
        (view != self.textures.white).then_some(view)
    }

    /// Sets a pipeline, with the values of one of the canvas's effect uses.
    pub(super) fn bind_pipeline(
        &mut self,
        pass: &mut RenderPass,
        frame: FrameData,
        key: PipelineKey,
        effect: Option<u32>,
        into: Option<&TextureView>,
    ) {
        let used = effect.map(|index| frame.canvas.uses[index as usize]);
        if let Some(used) = used
            && let Some((shader, layout)) =
                self.pipelines.effect(&self.bindings, frame.assets, used.effect)
        {
            let textures = used.textures.map(|texture| {
                let view = texture.and_then(|it| self.textures.standalone(it, frame.assets, false));
                self.textures.readable(view.unwrap_or_else(|| self.textures.white.clone()), into)
            });
            let offset = shader.interface.block.map(|_| self.buffers.parameters + used.offset);
            let group = self.bindings.effect(&layout, shader, &self.buffers.uniforms, &textures);
            pass.set_bind_group(1, &group, offset.as_slice());
        } else {
            pass.set_bind_group(1, &self.bindings.no_effect, &[]);
        }
        let key = PipelineKey { effect: used.map(|used| used.effect), ..key };
        pass.set_pipeline(self.pipeline(frame, key));
    }

    pub(super) fn pipeline(&mut self, frame: FrameData, key: PipelineKey) -> &wgpu::RenderPipeline {
        let shaders = &frame.canvas.shaders;
        self.pipelines.get(&self.gpu.device, &self.bindings, frame.assets, shaders, key)
    }

    /// Starts a pass with the globals of a render target or a scene.
    pub(super) fn begin<'e>(
        &mut self,
        encoder: &'e mut CommandEncoder,
        globals: usize,
        color: Option<wgpu::RenderPassColorAttachment>,
        depth: Option<(&TextureView, wgpu::StoreOp)>,
    ) -> RenderPass<'e> {
        // A shadow map has only depth.
        let colors = if color.is_some() { &[color][..] } else { &[] };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: colors,
            depth_stencil_attachment: depth.map(|(view, store)| {
                wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store }),
                    stencil_ops: None,
                }
            }),
            timestamp_writes: running(&mut self.gpu_timer).and_then(GpuTimer::writes),
            ..Default::default()
        });
        let group = self.bindings.scene(&self.buffers.uniforms);
        pass.set_bind_group(0, &group, &[Buffers::globals(globals)]);
        pass
    }
}

/// The test of a constant leaves the timer's code out of a build that can never have one.
fn running(timer: &mut Option<GpuTimer>) -> Option<&mut GpuTimer> {
    if gpu_timer::FEATURES.is_empty() { None } else { timer.as_mut() }
}

/// `view`, cleared to a colour or left as it is.
pub(super) fn attachment(
    view: &TextureView,
    clear: Option<Color>,
) -> wgpu::RenderPassColorAttachment<'_> {
    let load = clear.map_or(wgpu::LoadOp::Load, |color| {
        let [r, g, b, a] = color.premultiplied().to_vec4().to_array().map(f64::from);
        wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
    });
    wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
    }
}

/// Clips a pass to a left, top, width and height, and tells whether any of `view` is inside that.
pub(super) fn scissor(pass: &mut RenderPass, view: &TextureView, clip: [u32; 4]) -> bool {
    let [left, top, width, height] = clip;
    let width = width.min(view.texture().width().saturating_sub(left));
    let height = height.min(view.texture().height().saturating_sub(top));
    let has_area = width > 0 && height > 0;
    if has_area {
        pass.set_scissor_rect(left, top, width, height);
    }
    has_area
}

/// Call it at the end of a pass that was clipped. OpenGL's scissor is not the pass's own, and wgpu
/// leaves it on while it resolves multisampling and, in a browser, while it shows the frame.
pub(super) fn unclip(pass: &mut RenderPass, view: &TextureView) {
    pass.set_scissor_rect(0, 0, view.texture().width(), view.texture().height());
}
