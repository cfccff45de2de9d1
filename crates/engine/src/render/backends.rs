//! Tries one graphics API after another, until one has a device that can draw our frames.

use super::{GpuContext, Renderer, software::EXACT_FORMAT};
use crate::base::error::{Error, Result, warn};
use wgpu::{Adapter, Backends, Instance, InstanceDescriptor, PowerPreference, Surface};

/// In the order of preference. Starting one costs time and memory, so each is tried only if those
/// before it fall short.
const BACKENDS: [Backends; 5] =
    [Backends::BROWSER_WEBGPU, Backends::VULKAN, Backends::METAL, Backends::DX12, Backends::GL];

const REMEDY: &str = if cfg!(target_arch = "wasm32") {
    "this game needs a browser with WebGPU or WebGL2"
} else if cfg!(target_os = "linux") {
    "install a Vulkan or OpenGL driver (on Debian or Ubuntu, mesa-vulkan-drivers), or try --headless without making an image"
} else {
    "update the graphics driver, or try --headless without making an image"
};

/// What matters more, where a driver makes us choose.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Priority {
    Speed,
    /// The same frame always gives the same pixels.
    Exactness,
}

/// What is to be drawn on.
pub(crate) trait Display {
    fn instance(&self, descriptor: InstanceDescriptor) -> Instance;

    /// `None` where there is no window.
    fn surface(&self, instance: &Instance) -> Option<Result<Surface<'static>>>;

    fn priority(&self) -> Priority {
        Priority::Speed
    }
}

pub(crate) struct Connection {
    pub renderer: Renderer,
    pub instance: Instance,
    pub surface: Option<Surface<'static>>,
}

/// An adapter whose device is yet to be opened.
struct Candidate {
    instance: Instance,
    surface: Option<Surface<'static>>,
    adapter: Adapter,
}

/// Opens the first GPU that works, or else the first software driver that does.
pub(crate) async fn connect(display: &dyn Display) -> Result<Connection> {
    let allowed = Backends::from_env().unwrap_or_default() & Instance::enabled_backend_features();
    let mut backends = BACKENDS.into_iter().filter(|&backend| allowed.contains(backend));
    let mut software = std::collections::VecDeque::new();
    let mut failures = Vec::new();
    loop {
        // Software drivers are put aside, and tried only when no backend is left.
        let candidate = if let Some(backend) = backends.next() {
            let Some(candidate) = Candidate::find(display, backend).await else { continue };
            if is_software(&candidate.adapter) && may_have_other_gpu() {
                software.push_back(candidate);
                continue;
            }
            candidate
        } else if let Some(candidate) = software.pop_front() {
            candidate
        } else if failures.is_empty() {
            return Err(Error::new(format_args!("no GPU driver was found; {REMEDY}")));
        } else {
            let failures = failures.join("; ");
            return Err(Error::new(format_args!("the GPU cannot be used ({failures}); {REMEDY}")));
        };
        let backend = candidate.adapter.get_info().backend;
        match candidate.open(display).await {
            Ok(connection) => {
                for failure in failures {
                    warn(format_args!("drawing with {backend}, since {failure}"));
                }
                return Ok(connection);
            }
            Err(why) => failures.push(format!("{backend} failed: {}", one_line(&why))),
        }
    }
}

/// For images and for measuring, with no window.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn headless(priority: Priority) -> Result<Renderer> {
    struct NoWindow(Priority);
    impl Display for NoWindow {
        fn instance(&self, descriptor: InstanceDescriptor) -> Instance {
            Instance::new(descriptor)
        }

        fn surface(&self, _: &Instance) -> Option<Result<Surface<'static>>> {
            None
        }

        fn priority(&self) -> Priority {
            self.0
        }
    }
    pollster::block_on(connect(&NoWindow(priority))).map(|connection| connection.renderer)
}

#[cfg(target_arch = "wasm32")]
pub(crate) fn headless(_: Priority) -> Result<Renderer> {
    Err(Error::new("a browser cannot draw with --headless"))
}

impl Candidate {
    async fn find(display: &dyn Display, backend: Backends) -> Option<Self> {
        let is_webgpu = backend == Backends::BROWSER_WEBGPU;
        if is_webgpu && !wgpu::util::is_browser_webgpu_supported().await {
            return None;
        }
        let plain = InstanceDescriptor {
            flags: wgpu::InstanceFlags::empty(),
            ..InstanceDescriptor::new_without_display_handle()
        };
        let instance =
            display.instance(InstanceDescriptor { backends: backend, ..plain.with_env() });
        // A canvas that was once asked for WebGPU refuses WebGL, so it is left alone until the end.
        let surface = if is_webgpu { None } else { display.surface(&instance).transpose().ok()? };
        let request = |power_preference| {
            instance.request_adapter(&wgpu::RequestAdapterOptions {
                power_preference,
                compatible_surface: surface.as_ref(),
                ..Default::default()
            })
        };
        // With no preference the system's own choice comes first, even if that is software.
        let mut adapter = request(PowerPreference::from_env().unwrap_or_default()).await.ok()?;
        if is_software(&adapter) && may_have_other_gpu() {
            adapter = request(PowerPreference::LowPower).await.unwrap_or(adapter);
        }
        Some(Self { instance, surface, adapter })
    }

    async fn open(self, display: &dyn Display) -> Result<Connection> {
        let Self { instance, mut surface, adapter } = self;
        let is_webgpu = adapter.get_info().backend == wgpu::Backend::BrowserWebGpu;
        let mut gpu = GpuContext::open(&adapter, surface.is_some() || is_webgpu).await?;
        if let Some(surface) = &surface {
            gpu.take_format_of(surface);
        } else if display.priority() == Priority::Exactness {
            gpu.format = EXACT_FORMAT;
        }
        let mut renderer = Renderer::new(gpu);
        renderer.try_pipeline().await.map_err(Error::new)?;

        // Now that WebGPU is known to work, it may have the canvas.
        if is_webgpu {
            surface = display.surface(&instance).transpose()?;
            let mut gpu = renderer.gpu.clone();
            if let Some(surface) = &surface {
                gpu.take_format_of(surface);
            }
            if gpu.format != renderer.gpu.format {
                renderer = Renderer::new(gpu);
            }
        }
        Ok(Connection { renderer, instance, surface })
    }
}

fn is_software(adapter: &Adapter) -> bool {
    adapter.get_info().device_type == wgpu::DeviceType::Cpu
}

/// Whether to look past a software driver. Windows always has one, and an older card may have only
/// an OpenGL driver. Linux lists its cards, and a browser has chosen already.
fn may_have_other_gpu() -> bool {
    if cfg!(target_os = "linux") {
        std::path::Path::new("/dev/dri").exists()
    } else {
        !cfg!(target_arch = "wasm32")
    }
}

/// The start of a driver's message, which can hold a whole shader.
fn one_line(error: &Error) -> String {
    let text = error.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    text[..text.floor_char_boundary(300)].into()
}
