//! Finds a GPU.

use crate::base::error::{Error, Result, warn};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use wgpu::{
    Adapter, Backends, Device, Instance, InstanceDescriptor, Queue, Surface, TextureFormat,
};

#[derive(Clone)]
pub(crate) struct GpuContext {
    pub adapter: Adapter,
    pub device: Device,
    pub queue: Queue,
    /// Whether the driver draws on the CPU.
    pub software: bool,
    /// Whether each batch gets a shader with only what it needs. A GPU branches cheaply, and one
    /// shader spares it building more. A software driver runs every branch for every pixel.
    pub specializes: bool,
    /// Of the textures that are drawn into.
    pub format: TextureFormat,
    lost: Arc<AtomicBool>,
    /// The first thing that the GPU refused since [`Self::check`]. A window only warns.
    refusal: Arc<Mutex<Option<String>>>,
}

/// If this environment variable is set, a software driver gets the pipelines that a real GPU gets,
/// so that they can be tested without one.
const GPU_PIPELINES: &str = "CAROM_GPU_PIPELINES";

const REMEDY: &str = if cfg!(target_arch = "wasm32") {
    "this game needs a browser with WebGPU or WebGL2"
} else if cfg!(target_os = "linux") {
    "install a Vulkan or OpenGL driver (on Debian or Ubuntu, mesa-vulkan-drivers), or try --headless without making an image"
} else {
    "update the graphics driver, or try --headless without making an image"
};

impl GpuContext {
    /// Takes a device that somebody else owns.
    pub fn borrow(adapter: &Adapter, device: &Device, queue: &Queue) -> Self {
        let info = adapter.get_info();
        let software = info.device_type == wgpu::DeviceType::Cpu;
        // Mesa's software rasteriser is fastest with blue first.
        let blue_first = software && info.backend == wgpu::Backend::Vulkan;
        let format = if blue_first { TextureFormat::Bgra8Unorm } else { TextureFormat::Rgba8Unorm };
        Self {
            adapter: adapter.clone(),
            device: device.clone(),
            queue: queue.clone(),
            software,
            specializes: software && std::env::var_os(GPU_PIPELINES).is_none(),
            format,
            lost: Arc::default(),
            refusal: Arc::default(),
        }
    }

    /// `connect` makes an instance from a descriptor, with a surface if there is a window.
    pub async fn open(
        connect: impl Fn(InstanceDescriptor) -> (Instance, Option<Result<Surface<'static>>>),
    ) -> Result<(Self, Instance, Option<Surface<'static>>)> {
        // Starting OpenGL costs time and memory, so it is tried only if the others fall short.
        let choices = Backends::from_env()
            .map_or(vec![Backends::PRIMARY, Backends::GL], |chosen| vec![chosen]);
        let mut best = None;
        for backends in choices
            .into_iter()
            .filter(|backends| backends.intersects(Instance::enabled_backend_features()))
        {
            // A canvas that was once asked for WebGPU refuses WebGL, so ask the browser first.
            if cfg!(target_arch = "wasm32")
                && backends.contains(Backends::BROWSER_WEBGPU)
                && !wgpu::util::is_browser_webgpu_supported().await
            {
                continue;
            }
            let flags = wgpu::InstanceFlags::empty();
            let plain = InstanceDescriptor {
                backends,
                flags,
                ..InstanceDescriptor::new_without_display_handle()
            };
            let (instance, surface) = connect(plain.with_env());
            let Ok(surface) = surface.transpose() else { continue };
            let options = wgpu::RequestAdapterOptions {
                power_preference: wgpu::PowerPreference::from_env().unwrap_or_default(),
                compatible_surface: surface.as_ref(),
                ..Default::default()
            };
            let Ok(adapter) = instance.request_adapter(&options).await else { continue };
            let software = adapter.get_info().device_type == wgpu::DeviceType::Cpu;
            if best.is_none() || !software {
                best = Some((adapter, instance, surface));
            }
            // An older card may have only an OpenGL driver.
            if !software || !std::path::Path::new("/dev/dri").exists() {
                break;
            }
        }
        let (adapter, instance, surface) =
            best.ok_or_else(|| Error::new(format_args!("no GPU driver was found; {REMEDY}")))?;
        Ok((Self::start(&adapter, surface.is_some()).await?, instance, surface))
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn headless() -> Result<Self> {
        pollster::block_on(Self::open(|descriptor| (Instance::new(descriptor), None)))
            .map(|(gpu, ..)| gpu)
    }

    #[cfg(target_arch = "wasm32")]
    pub fn headless() -> Result<Self> {
        Err(Error::new("a browser cannot draw with --headless"))
    }

    async fn start(adapter: &Adapter, in_window: bool) -> Result<Self> {
        // Every device is held to what WebGL2 can do, so that what works on one works on all.
        let limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits {
                max_buffer_size: adapter.limits().max_buffer_size,
                ..limits
            },
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let opened = adapter.request_device(&descriptor).await;
        let (device, queue) = opened
            .map_err(|why| Error::new(format_args!("the GPU cannot be used ({why}); {REMEDY}")))?;
        let gpu = Self::borrow(adapter, &device, &queue);
        let lost = gpu.lost.clone();
        device.set_device_lost_callback(move |_, _| lost.store(true, Relaxed));
        let lost = gpu.lost.clone();
        let refusal = gpu.refusal.clone();
        let told = AtomicBool::new(false);
        device.on_uncaptured_error(Arc::new(move |error| {
            if lost.load(Relaxed) {
                return;
            }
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

    /// Fails if there is no window, and the GPU has refused something since the last call.
    pub fn check(&self) -> Result<()> {
        match self.refusal.lock().ok().and_then(|mut first| first.take()) {
            Some(message) => Err(Error::new(message)),
            None => Ok(()),
        }
    }

    pub fn is_lost(&self) -> bool {
        self.lost.load(Relaxed)
    }

    /// Blocks until all that was submitted is done.
    pub fn wait(&self) {
        _ = self.device.poll(wgpu::PollType::wait_indefinitely());
    }
}
