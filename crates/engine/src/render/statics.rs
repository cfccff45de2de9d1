//! The quads of static batches, which stay on the GPU from frame to frame.

use super::buffers::{Part, create};
use super::renderer::FrameData;
use super::{GpuContext, Renderer};
use crate::base::{error::warn, map::FastMap};
use crate::draw::layer::Batch;
use crate::draw::quad::{Extra, Quad, feature};
use crate::draw::recording::Geometry;
use std::sync::{Arc, Weak};
use wgpu::{Buffer, BufferUsages, RenderPass};

struct Uploaded {
    geometry: Weak<Geometry>,
    /// The quads and the extras.
    buffers: [Buffer; 2],
}

/// By the address of the geometry, which the weak pointer keeps from being used again.
#[derive(Default)]
pub(super) struct Statics(FastMap<usize, Uploaded>);

impl Statics {
    /// A recording's quads and extras, which are uploaded when it is first drawn.
    fn buffers(&mut self, gpu: &GpuContext, geometry: &Arc<Geometry>) -> &[Buffer; 2] {
        let uploaded = self.0.entry(Arc::as_ptr(geometry).addr()).or_insert_with(|| {
            // They are taken, since the CPU has no more use for them.
            let (quads, extras) =
                geometry.lock().map(|mut it| std::mem::take(&mut *it)).unwrap_or_default();
            let parts: [&[u8]; 2] = [bytemuck::cast_slice(&quads), bytemuck::cast_slice(&extras)];
            let buffers = parts.map(|bytes| upload(gpu, bytes));
            Uploaded { geometry: Arc::downgrade(geometry), buffers }
        });
        &uploaded.buffers
    }

    /// Drops the buffers of the recordings that the canvas has dropped.
    pub fn end_frame(&mut self) {
        self.0.retain(|_, uploaded| uploaded.geometry.strong_count() > 0);
    }
}

fn upload(gpu: &GpuContext, bytes: &[u8]) -> Buffer {
    let size = (bytes.len() as u64).min(gpu.device.limits().max_buffer_size & !3);
    if size < bytes.len() as u64 {
        warn(format_args!(
            "part of a static batch is not drawn: this GPU takes {size} bytes of one"
        ));
    }
    let buffer = create(gpu, BufferUsages::VERTEX, size);
    gpu.queue.write_buffer(&buffer, 0, &bytes[..size as usize]);
    buffer
}

/// Those of `count` items from `first` on that the buffer holds, and how many they are.
fn items<T>(buffer: &Buffer, first: usize, count: usize) -> Option<(wgpu::BufferSlice<'_>, u32)> {
    let end = (first + count).min(buffer.size() as usize / size_of::<T>());
    let bytes = |item: usize| (item * size_of::<T>()) as u64;
    (first < end).then(|| (buffer.slice(bytes(first)..bytes(end)), (end - first) as u32))
}

impl Renderer {
    /// Draws what can be seen of a static batch, whose pipeline is set. The batch's own quads hold
    /// the transform.
    pub(super) fn draw_static(
        &mut self,
        pass: &mut RenderPass,
        frame: FrameData,
        (layer, batch): (usize, &Batch),
        index: u32,
    ) {
        let draw = &frame.canvas.statics.draws[index as usize];
        let Some(placement) =
            self.buffers.slice::<Quad>(Part::Quads(layer), batch.start..batch.end)
        else {
            return;
        };
        pass.set_vertex_buffer(0, placement);
        let [quads, extras] = self.statics.buffers(&self.gpu, &draw.geometry);
        for range in &frame.canvas.statics.ranges[draw.ranges.clone()] {
            let Some((slice, count)) = items::<Quad>(quads, range.start, range.len()) else {
                return;
            };
            pass.set_vertex_buffer(1, slice);
            if batch.features & feature::EXTRA != 0 {
                // An extra is smaller than a quad, so there is one for each quad that fits.
                let first = draw.recorded.extras + range.start - draw.recorded.start;
                let Some((slice, _)) = items::<Extra>(extras, first, range.len()) else { return };
                pass.set_vertex_buffer(2, slice);
            }
            pass.draw(0..4, 0..count);
            self.draw_calls += 1;
        }
    }
}
