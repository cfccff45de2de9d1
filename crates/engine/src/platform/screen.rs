//! The window's surface, and what to do when it fails.

use crate::base::error::{Error, Result};
use crate::driver;
use crate::render::backends::{self, Connection};
use crate::render::{GpuContext, Output, Renderer};
use glam::UVec2;
use std::sync::Arc;
use wgpu::{
    CurrentSurfaceTexture, Instance, InstanceDescriptor, Surface, SurfaceConfiguration,
    SurfaceTexture,
};
use winit::{event_loop::OwnedDisplayHandle, window::Window};

pub(super) struct Screen {
    /// That of the frame under way. It stands first, so that it is dropped before its surface.
    texture: Option<SurfaceTexture>,
    pub gpu: GpuContext,
    instance: Instance,
    window: Arc<Window>,
    /// `None` after it was lost, until another can be made.
    surface: Option<Surface<'static>>,
    /// Its size is zero while the surface has yet to be configured.
    config: SurfaceConfiguration,
    /// Whether the last frame could have been presented in a better way.
    was_suboptimal: bool,
}

struct WindowDisplay {
    window: Arc<Window>,
    handle: OwnedDisplayHandle,
}

impl backends::Display for WindowDisplay {
    fn instance(&self, descriptor: InstanceDescriptor) -> Instance {
        let display = Box::new(self.handle.clone());
        Instance::new(InstanceDescriptor { display: Some(display), ..descriptor })
    }

    fn surface(&self, instance: &Instance) -> Option<Result<Surface<'static>>> {
        Some(instance.create_surface(self.window.clone()).map_err(Error::new))
    }
}

impl Screen {
    pub async fn open(window: Arc<Window>, handle: OwnedDisplayHandle) -> Result<(Self, Renderer)> {
        let display = WindowDisplay { window: window.clone(), handle };
        let Connection { renderer, instance, surface } = backends::connect(&display).await?;
        let gpu = renderer.gpu.clone();
        let offer = surface.as_ref().and_then(|surface| {
            Some((
                surface.get_default_config(&gpu.adapter, 0, 0)?,
                surface.get_capabilities(&gpu.adapter),
            ))
        });
        let (mut config, offer) = offer
            .ok_or_else(|| Error::new("the GPU cannot draw to this display; try --headless"))?;
        if offer.formats.contains(&gpu.format) {
            config.format = gpu.format;
        }
        config.present_mode = wgpu::PresentMode::Fifo;
        let screen =
            Self { gpu, instance, window, surface, config, texture: None, was_suboptimal: false };
        Ok((screen, renderer))
    }

    /// A browser always waits for the display.
    pub fn set_vsync(&mut self, vsync: bool) {
        let waits = vsync || cfg!(target_arch = "wasm32");
        let mode = if waits { wgpu::PresentMode::Fifo } else { wgpu::PresentMode::AutoNoVsync };
        if self.config.present_mode != mode {
            self.config.present_mode = mode;
            self.configure_again();
        }
    }

    /// Has the next frame configure the surface, by giving it a size that no window has.
    fn configure_again(&mut self) {
        self.config.width = 0;
    }

    /// The largest surface that the GPU allows for a window of this size.
    pub fn fit(&self, pixels: UVec2) -> UVec2 {
        pixels.min(UVec2::splat(self.gpu.device.limits().max_texture_dimension_2d))
    }
}

impl driver::Surface for Screen {
    fn acquire(&mut self, _: &mut Renderer, pixels: UVec2) -> Option<Output> {
        if self.surface.is_none() {
            self.surface = self.instance.create_surface(self.window.clone()).ok();
        }
        let surface = self.surface.as_ref()?;
        if (self.config.width, self.config.height) != pixels.into() {
            (self.config.width, self.config.height) = pixels.into();
            surface.configure(&self.gpu.device, &self.config);
        }
        let (texture, is_suboptimal) = match surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) => (texture, false),
            CurrentSurfaceTexture::Suboptimal(texture) => (texture, true),
            // After each failure this frame is skipped, and the next one tries again.
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => return None,
            CurrentSurfaceTexture::Outdated => {
                self.configure_again();
                return None;
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                self.surface = None;
                self.configure_again();
                return None;
            }
        };
        // Some drivers call every frame suboptimal, and configuring each time would be slower yet.
        if is_suboptimal && !self.was_suboptimal {
            self.configure_again();
        }
        self.was_suboptimal = is_suboptimal;
        let view = self.texture.insert(texture).texture.create_view(&Default::default());
        Some(Output { view, panel: None })
    }

    fn present(&mut self, _: &Renderer) {
        let Some(texture) = self.texture.take() else { return };
        if self.config.present_mode == wgpu::PresentMode::Fifo {
            self.window.pre_present_notify();
        }
        self.gpu.queue.present(texture);
    }
}
