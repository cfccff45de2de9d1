//! A host program that owns its window, its event loop and its GPU device has the engine draw a
//! lit model into one panel. The host draws the swatches beside it, and a click on one reaches
//! into the game.

mod exhibit;
mod swatches;

use engine::hatch::{Embedded, wgpu};
use engine::prelude::*;
use exhibit::Exhibit;
use std::sync::Arc;
use std::time::{Duration, Instant};
use swatches::Swatches;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{MouseButton, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

/// In the window's pixels.
const PANEL_CORNER: Vec2 = vec2(160.0, 20.0);
const MARGIN: f32 = 20.0;
const FRAME: Duration = Duration::from_millis(16);

struct Host {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    swatches: Swatches,
    embedded: Embedded<Exhibit>,
    pointer: Vec2,
    last_frame: Instant,
}

impl Host {
    async fn new(events: &ActiveEventLoop) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title("Embed")
            .with_inner_size(LogicalSize::new(800, 500));
        let window = Arc::new(events.create_window(attributes)?);
        let display = Box::new(events.owned_display_handle());
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(display),
        );
        let surface = instance.create_surface(window.clone())?;
        // The host chooses the GPU, and later lends it to the engine.
        let wanted = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = instance.request_adapter(&wanted).await?;
        let wanted =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = adapter.request_device(&wanted).await?;
        // Its size stays zero until the first frame configures the surface.
        let mut config = surface
            .get_default_config(&adapter, 0, 0)
            .ok_or(Error::new("the GPU cannot draw to this display"))?;
        // In a plain format the swatches' colours appear as written. The engine takes either kind.
        let mut formats = surface.get_capabilities(&adapter).formats.into_iter();
        config.format = formats.find(|format| !format.has_srgb_suffix()).unwrap_or(config.format);
        let swatches = Swatches::new(&device, config.format);
        let embedded = Embedded::new(exhibit::config(), &adapter, &device, &queue)?;
        Ok(Self {
            window,
            surface,
            config,
            device,
            queue,
            swatches,
            embedded,
            pointer: Vec2::ZERO,
            last_frame: Instant::now(),
        })
    }

    fn handle(&mut self, event: WindowEvent) -> Result<()> {
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = vec2(position.x as f32, position.y as f32);
                self.embedded.point(self.pointer);
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                match Swatches::at(self.pointer) {
                    Some(color) if state.is_pressed() => self.embedded.game.color = color,
                    _ => self.embedded.key(Key::MouseLeft, state.is_pressed()),
                }
            }
            WindowEvent::RedrawRequested => self.redraw()?,
            _ => {}
        }
        Ok(())
    }

    fn redraw(&mut self) -> Result<()> {
        let size: (u32, u32) = self.window.inner_size().into();
        if size.0 == 0 || size.1 == 0 {
            return Ok(());
        }
        if size != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size;
            self.surface.configure(&self.device, &self.config);
        }
        use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};
        let (Success(output) | Suboptimal(output)) = self.surface.get_current_texture() else {
            // This has the next frame configure the surface again.
            self.config.width = 0;
            return Ok(());
        };

        self.swatches.draw(&self.device, &self.queue, &output.texture, self.embedded.game.color);
        let panel = Rect { min: PANEL_CORNER, max: vec2(size.0 as f32, size.1 as f32) - MARGIN };
        let previous = std::mem::replace(&mut self.last_frame, Instant::now());
        self.embedded.frame(self.last_frame - previous, &output.texture, panel)?;
        self.queue.present(output);
        Ok(())
    }
}

/// The host, once there is a window, or why it has stopped.
struct App(Result<Option<Host>>);

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if let Ok(None) = self.0 {
            self.0 = pollster::block_on(Host::new(events)).map(Some);
        }
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        if let StartCause::Init | StartCause::ResumeTimeReached { .. } = cause {
            events.set_control_flow(ControlFlow::wait_duration(FRAME));
            if let Ok(Some(host)) = &self.0 {
                host.window.request_redraw();
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if event == WindowEvent::CloseRequested {
            events.exit();
        } else if let Ok(Some(host)) = &mut self.0
            && let Err(error) = host.handle(event)
        {
            self.0 = Err(error);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.0.is_err() {
            events.exit();
        }
    }

    /// The surface must go before the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Ok(host) = &mut self.0 {
            *host = None;
        }
    }
}

fn main() -> Result<()> {
    let mut app = App(Ok(None));
    EventLoop::new().and_then(|events| events.run_app(&mut app))?;
    app.0.map(drop)
}
