//! How long the GPU takes over a frame, from the start of its first pass to the end of its last.

use super::GpuContext;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use wgpu::{Buffer, BufferUsages, CommandEncoder, Features, QuerySet};

/// What a device needs for it. Browsers blur such clocks or hide them, so none is asked.
pub(super) const FEATURES: Features =
    if cfg!(target_arch = "wasm32") { Features::empty() } else { Features::TIMESTAMP_QUERY };
/// Two timestamps.
const BYTES: u64 = 16;

/// An answer comes some frames late, and the frames in between are not timed.
#[derive(PartialEq)]
enum Phase {
    BeforeFirstPass,
    Timing,
    Waiting,
}

pub(super) struct GpuTimer {
    queries: QuerySet,
    resolved: Buffer,
    readable: Buffer,
    is_mapped: Arc<AtomicBool>,
    phase: Phase,
    pub milliseconds: Option<f32>,
}

impl GpuTimer {
    /// Gives `None` if the GPU cannot be timed.
    pub fn new(gpu: &GpuContext) -> Option<Self> {
        let device = &gpu.device;
        if FEATURES.is_empty() || !device.features().contains(FEATURES) {
            return None;
        }
        let buffer = |usage| {
            let descriptor = wgpu::BufferDescriptor {
                label: None,
                size: BYTES,
                usage,
                mapped_at_creation: false,
            };
            device.create_buffer(&descriptor)
        };
        let ty = wgpu::QueryType::Timestamp;
        Some(Self {
            queries: device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty,
                count: 2,
            }),
            resolved: buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
            readable: buffer(BufferUsages::MAP_READ | BufferUsages::COPY_DST),
            is_mapped: Arc::default(),
            phase: Phase::BeforeFirstPass,
            milliseconds: None,
        })
    }

    /// Reads the last answer, if it has come.
    pub fn begin_frame(&mut self, gpu: &GpuContext) {
        if !self.is_mapped.swap(false, Ordering::Acquire) {
            return;
        }
        if let Ok(bytes) = self.readable.get_mapped_range(..) {
            let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(&bytes);
            let nanoseconds = end.saturating_sub(start) as f32 * gpu.queue.get_timestamp_period();
            self.milliseconds = Some(nanoseconds / 1e6);
        }
        self.readable.unmap();
        self.phase = Phase::BeforeFirstPass;
    }

    /// What the next pass is to write. Each writes its end over that of the one before.
    pub fn writes(&mut self) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        if self.phase == Phase::Waiting {
            return None;
        }
        let is_first = std::mem::replace(&mut self.phase, Phase::Timing) == Phase::BeforeFirstPass;
        Some(wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: is_first.then_some(0),
            end_of_pass_write_index: Some(1),
        })
    }

    pub fn end_frame(&mut self, encoder: &mut CommandEncoder) {
        if self.phase != Phase::Timing {
            return;
        }
        self.phase = Phase::Waiting;
        encoder.resolve_query_set(&self.queries, 0..2, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, BYTES);
        let is_mapped = self.is_mapped.clone();
        encoder.map_buffer_on_submit(&self.readable, wgpu::MapMode::Read, .., move |result| {
            is_mapped.store(result.is_ok(), Ordering::Release);
        });
    }
}
