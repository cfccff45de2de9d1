//! The frame's quads, instances and uniforms, in two buffers on the GPU.

use super::GpuContext;
use crate::base::error::warn;
use crate::draw::Canvas;
use crate::draw::canvas::UNIFORM_STEP;
use crate::draw::scene3d_list::Globals;
use glam::{Mat4, Vec3, vec3};
use std::ops::Range;
use wgpu::{Buffer, BufferUsages, CommandEncoder, util::StagingBelt};

/// Uploads go in pieces of this size, so that staging memory is reused whatever a frame's size.
const PIECE: usize = 1 << 20;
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
    belt: StagingBelt,
    /// Where each [`Part`] starts in `instances`.
    starts: Vec<u64>,
    layers: usize,
    /// The bytes of instances in the latest frame.
    pub bytes: u64,
    globals: Vec<u8>,
}

impl Buffers {
    pub fn new(gpu: &GpuContext) -> Self {
        Self {
            instances: create(gpu, BufferUsages::VERTEX, 1 << 16),
            uniforms: create(gpu, BufferUsages::UNIFORM, 1 << 14),
            belt: StagingBelt::new(gpu.device.clone(), PIECE as u64),
            starts: Vec::new(),
            layers: 0,
            bytes: 0,
            globals: Vec::new(),
        }
    }

    pub fn upload(&mut self, gpu: &GpuContext, encoder: &mut CommandEncoder, canvas: &Canvas) {
        use bytemuck::cast_slice;
        let lights = [cast_slice(&canvas.lights.lights), cast_slice(&canvas.lights.walls)];
        let layers = canvas.layers().iter();
        let layers = layers.flat_map(|layer| [cast_slice(&layer.quads), cast_slice(&layer.extras)]);
        let flat = lights.into_iter().chain(layers);
        let scenes = canvas.scenes().iter();
        self.layers = canvas.layers().len();
        self.starts.clear();
        let mut end = 0;
        for bytes in flat.clone().map(<[u8]>::len).chain(scenes.clone().map(|scene| scene.bytes()))
        {
            self.starts.push(end);
            end += bytes as u64;
        }
        self.bytes = end;
        reserve(gpu, &mut self.instances, end);
        let groups = scenes.flat_map(|scene| scene.groups()).flat_map(|group| group.bytes());
        write(&mut self.belt, encoder, &self.instances, flat.chain(groups));

        self.globals.clear();
        let targets = canvas.targets.iter().map(|target| {
            let (view, pixels) = (target.view, target.view.pixels.as_vec2());
            let to_pixels = Mat4::from_translation(view.area.min.extend(0.0))
                * Mat4::from_scale(Vec3::splat(view.scale));
            let projection = Mat4::from_translation(vec3(-1.0, 1.0, 0.0))
                * Mat4::from_scale(vec3(2.0 / pixels.x, -2.0 / pixels.y, 1.0));
            let (view_projection, resolution) = (projection * to_pixels, view.area.size());
            Globals {
                view: to_pixels,
                projection,
                view_projection,
                resolution,
                time: canvas.time,
                ..Globals::default()
            }
        });
        for globals in targets.chain(canvas.scenes().iter().map(|scene| scene.globals)) {
            self.globals.extend(bytemuck::bytes_of(&globals));
            self.globals.resize(self.globals.len().next_multiple_of(GLOBALS_STEP), 0);
        }
        reserve(gpu, &mut self.uniforms, (self.globals.len() + canvas.uniforms.len()) as u64);
        write(
            &mut self.belt,
            encoder,
            &self.uniforms,
            [&*self.globals, &canvas.uniforms].into_iter(),
        );
        self.belt.finish_and_recall_on_submit(encoder);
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

    /// Where the effects' parameters start.
    pub fn parameters(&self) -> u32 {
        self.globals.len() as u32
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

/// Joins `parts` at the start of `buffer`, as far as they fit.
fn write<'a>(
    belt: &mut StagingBelt,
    encoder: &mut CommandEncoder,
    buffer: &Buffer,
    parts: impl Iterator<Item = &'a [u8]>,
) {
    let mut at = 0;
    for piece in parts.flat_map(|part| part.chunks(PIECE)) {
        let Some(size) = wgpu::BufferSize::new((piece.len() as u64).min(buffer.size() - at)) else {
            return;
        };
        // The belt's own `write_buffer` would panic on a lost device.
        let staged = belt.allocate(size, wgpu::BufferSize::MIN);
        let Ok(mut bytes) = staged.get_mapped_range_mut() else { return };
        bytes.copy_from_slice(&piece[..size.get() as usize]);
        encoder.copy_buffer_to_buffer(staged.buffer(), staged.offset(), buffer, at, size.get());
        at += size.get();
    }
}
