//! The frame's quads, instances and uniforms, in two buffers on the GPU.

use super::GpuContext;
use super::staging::Staging;
use crate::base::error::warn;
use crate::draw::canvas::UNIFORM_STEP;
use crate::draw::scene3d_list::Globals;
use crate::draw::stream::Bytes;
use crate::draw::{Canvas, view::View};
use glam::{Mat4, Vec3, vec3};
use std::any::Any;
use std::ops::Range;
use wgpu::{Buffer, BufferUsages, CommandEncoder};

/// From the start of one set of globals in the buffer of uniforms to the start of the next.
const GLOBALS_STEP: usize = size_of::<Globals>().next_multiple_of(UNIFORM_STEP);

/// The parts of the buffer of instances, in their order.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Lights,
    Walls,
    /// These two for each layer.
    Quads(usize),
    Extras(usize),
    /// The instances of a 3D scene, and their extras, group by group.
    Scene(usize),
}

pub(super) struct Buffers {
    instances: Buffer,
    /// The globals of each render target, those of each scene, then the effects' parameters.
    pub uniforms: Buffer,
    /// It is `None` before the first frame, and while the canvas has it.
    staging: Option<Box<Staging>>,
    /// Where each [`Part`] starts in `instances`.
    starts: Vec<u64>,
    layers: usize,
    /// The bytes of instances in the latest frame.
    pub bytes: u64,
    /// Where the effects' parameters start in `uniforms`.
    pub parameters: u32,
    /// What `uniforms` holds, and what this frame needs it to.
    held_uniforms: Vec<u8>,
    wanted_uniforms: Vec<u8>,
}

impl Buffers {
    pub fn new(gpu: &GpuContext) -> Self {
        Self {
            instances: create(gpu, BufferUsages::VERTEX, 1 << 16),
            uniforms: create(gpu, BufferUsages::UNIFORM, 1 << 14),
            staging: None,
            starts: Vec::new(),
            layers: 0,
            bytes: 0,
            parameters: 0,
            held_uniforms: Vec::new(),
            wanted_uniforms: Vec::new(),
        }
    }

    pub fn upload(&mut self, gpu: &GpuContext, encoder: &mut CommandEncoder, canvas: &mut Canvas) {
        let lent = canvas.outlet.take().and_then(|lent| (lent as Box<dyn Any>).downcast().ok());
        let mut staging =
            lent.or(self.staging.take()).unwrap_or_else(|| Box::new(Staging::new(gpu)));
        self.upload_instances(gpu, encoder, &mut staging, canvas);
        self.upload_uniforms(gpu, encoder, &mut staging, canvas);
        staging.finish(encoder);

        // The next frame is likely to be as long as this one.
        #[cfg(not(target_arch = "wasm32"))]
        if self.bytes > crate::draw::stream::LONG_BYTES as u64 {
            canvas.outlet.memory = Some(staging);
            return;
        }
        self.staging = Some(staging);
    }

    fn upload_instances(
        &mut self,
        gpu: &GpuContext,
        encoder: &mut CommandEncoder,
        staging: &mut Staging,
        canvas: &Canvas,
    ) {
        let lights = [Bytes::of(&canvas.lights.lights), Bytes::of(&canvas.lights.walls)];
        let layers = canvas.layers().iter().flat_map(|layer| layer.bytes());
        let in_2d = lights.into_iter().chain(layers);
        let scenes = canvas.scenes().iter();

        self.layers = canvas.layers().len();
        self.starts.clear();
        self.bytes = 0;
        for length in in_2d.clone().map(Bytes::len).chain(scenes.clone().map(|it| it.bytes())) {
            self.starts.push(self.bytes);
            self.bytes += length as u64;
        }

        reserve(gpu, &mut self.instances, self.bytes);
        let in_3d = scenes.flat_map(|scene| scene.groups()).flat_map(|group| group.bytes());
        staging.upload(encoder, &self.instances, in_2d.chain(in_3d));
    }

    /// In 2D, cameras are applied to the quads, so most frames have the uniforms of the one before.
    fn upload_uniforms(
        &mut self,
        gpu: &GpuContext,
        encoder: &mut CommandEncoder,
        staging: &mut Staging,
        canvas: &Canvas,
    ) {
        let wanted = &mut self.wanted_uniforms;
        wanted.clear();
        let time = if canvas.timed { canvas.time } else { 0.0 };
        let targets = canvas.targets.iter().map(|target| globals_in_2d(&target.view));
        for globals in targets.chain(canvas.scenes().iter().map(|scene| scene.globals)) {
            wanted.extend(bytemuck::bytes_of(&Globals { time, ..globals }));
            wanted.resize(wanted.len().next_multiple_of(GLOBALS_STEP), 0);
        }
        self.parameters = wanted.len() as u32;
        wanted.extend(&canvas.uniforms);

        if *wanted != self.held_uniforms {
            reserve(gpu, &mut self.uniforms, wanted.len() as u64);
            staging.upload(encoder, &self.uniforms, std::iter::once(Bytes::of(wanted)));
            std::mem::swap(wanted, &mut self.held_uniforms);
        }
    }

    /// Has the next frame upload its uniforms, even if they have not changed.
    pub fn forget_uniforms(&mut self) {
        self.held_uniforms.clear();
    }

    /// Some of the items of a part. It is `None` if they are none, or lie past the largest buffer
    /// that the device allows.
    pub fn slice<T>(&self, part: Part, items: Range<usize>) -> Option<wgpu::BufferSlice<'_>> {
        let index = match part {
            Part::Lights => 0,
            Part::Walls => 1,
            Part::Quads(layer) => 2 + 2 * layer,
            Part::Extras(layer) => 3 + 2 * layer,
            Part::Scene(scene) => 2 + 2 * self.layers + scene,
        };
        let [start, end] = [items.start, items.end]
            .map(|item| self.starts[index] + (item * size_of::<T>()) as u64);
        (start < end && end <= self.instances.size()).then(|| self.instances.slice(start..end))
    }

    /// Where a render target's or, counting on after the render targets, a scene's globals are.
    pub fn globals(index: usize) -> u32 {
        (index * GLOBALS_STEP) as u32
    }
}

/// For a render target, `view` leads from logical units to pixels, and `projection` from those to
/// clip space, which runs from -1 to 1 with y up.
fn globals_in_2d(view: &View) -> Globals {
    let pixels = view.pixels.as_vec2();
    let to_pixels = Mat4::from_translation(view.area.min.extend(0.0))
        * Mat4::from_scale(Vec3::splat(view.scale));
    let projection = Mat4::from_translation(vec3(-1.0, 1.0, 0.0))
        * Mat4::from_scale(vec3(2.0 / pixels.x, -2.0 / pixels.y, 1.0));
    Globals {
        view: to_pixels,
        projection,
        view_projection: projection * to_pixels,
        resolution: view.area.size(),
        ..Globals::default()
    }
}

pub(super) fn create(gpu: &GpuContext, usage: BufferUsages, size: u64) -> Buffer {
    let usage = usage | BufferUsages::COPY_DST;
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size,
        usage,
        mapped_at_creation: false,
    })
}

/// Replaces `buffer` if it is too small, by one with a quarter to spare. The GPU copies whole words,
/// so the size is a multiple of four.
fn reserve(gpu: &GpuContext, buffer: &mut Buffer, bytes: u64) {
    if bytes > buffer.size() {
        let size = (bytes + bytes / 4).min(gpu.device.limits().max_buffer_size) & !3;
        if size > buffer.size() {
            *buffer = create(gpu, buffer.usage(), size);
            if size < bytes {
                warn(format_args!(
                    "part of a frame is not drawn: this GPU takes {size} bytes of one"
                ));
            }
        }
    }
}
