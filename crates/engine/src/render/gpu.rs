//! A device, and what it has refused.

use super::software::Tuning;
use crate::base::error::{Error, Result, warn};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use wgpu::{Adapter, Device, Queue, Surface, TextureFormat};

#[derive(Clone)]
pub(crate) struct GpuContext {
    pub adapter: Adapter,
    pub device: Device,
    pub queue: Queue,
    pub tuning: Tuning,
    /// Of the textures that are drawn into.
    pub format: TextureFormat,
    lost: Arc<AtomicBool>,
    /// Set by any refusal, since that may have cost a frame all of its commands.
    dropped_commands: Arc<AtomicBool>,
    /// The first thing that the GPU refused since [`Self::check`]. A window only warns.
    refusal: Arc<Mutex<Option<String>>>,
}

impl GpuContext {
    /// Takes a device that somebody else owns.
    pub fn borrow(adapter: &Adapter, device: &Device, queue: &Queue) -> Self {
        let tuning = Tuning::new(&adapter.get_info());
        Self {
            adapter: adapter.clone(),
            device: device.clone(),
            queue: queue.clone(),
            tuning,
            format: tuning.format,
            lost: Arc::default(),
            dropped_commands: Arc::default(),
            refusal: Arc::default(),
        }
    }

    /// Opens a device of our own.
    pub(super) async fn open(adapter: &Adapter, in_window: bool) -> Result<Self> {
        // Every device is held to what WebGL2 can do, so that what works on one works on all.
        let limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() & super::gpu_timer::FEATURES,
            required_limits: wgpu::Limits {
                max_buffer_size: adapter.limits().max_buffer_size,
                ..limits
            },
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(Error::new)?;
        let gpu = Self::borrow(adapter, &device, &queue);

        // By default, wgpu would panic at a loss or an error.
        let lost = gpu.lost.clone();
        device.set_device_lost_callback(move |_, _| lost.store(true, Relaxed));
        let lost = gpu.lost.clone();
        let dropped_commands = gpu.dropped_commands.clone();
        let refusal = gpu.refusal.clone();
        let told = AtomicBool::new(false);
        device.on_uncaptured_error(Arc::new(move |error| {
            if lost.load(Relaxed) {
                return;
            }
            dropped_commands.store(true, Relaxed);
            let message = format!("the GPU refused some drawing: {error}");
            if in_window {
                // A player is better off with one bad frame than with no game.
                if !told.swap(true, Relaxed) {
                    warn(message);
                }
            } else if let Ok(mut first) = refusal.lock() {
                first.get_or_insert(message);
            }
        }));
        Ok(gpu)
    }

    /// Draws in a format that the surface has. Blending is in gamma space, which takes a plain
    /// format, and any other costs a copy.
    pub(super) fn take_format_of(&mut self, surface: &Surface) {
        let offered = surface.get_capabilities(&self.adapter).formats;
        // A browser lists its favourite first, and Firefox's software compositor crashes on another.
        let is_webgpu = self.adapter.get_info().backend == wgpu::Backend::BrowserWebGpu;
        let best = match offered.first() {
            Some(&favourite) if is_webgpu => favourite,
            _ => self.format,
        };
        let plain = [best, TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];
        if let Some(format) = plain.into_iter().find(|format| offered.contains(format)) {
            self.format = format;
        }
    }

    /// Fails if there is no window, and the GPU has refused something since the last call.
    pub fn check(&self) -> Result<()> {
        match self.refusal.lock().ok().and_then(|mut first| first.take()) {
            Some(message) => Err(Error::new(message)),
            None => Ok(()),
        }
    }

    /// Whether the GPU may have dropped a frame's commands since the last call.
    pub(super) fn take_dropped_commands(&self) -> bool {
        self.dropped_commands.swap(false, Relaxed)
    }

    pub fn is_lost(&self) -> bool {
        self.lost.load(Relaxed)
    }

    /// Blocks until all that was submitted is done.
    pub fn wait(&self) {
        _ = self.device.poll(wgpu::PollType::wait_indefinitely());
    }
}
