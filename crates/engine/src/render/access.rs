//! The GPU, lent to a game.

use super::Renderer;
use crate::{assets::Assets, base::handle::Texture};

/// The engine's GPU, in [`Game::render`](crate::Game::render). What is submitted there is done before the frame.
///
/// A window skips frames that draw the same as the one before, and does not know what you have done
/// to a texture: change something in `draw` as well.
pub struct Gpu<'a> {
    pub(crate) renderer: &'a mut Renderer,
    pub(crate) assets: &'a Assets,
}

impl Gpu<'_> {
    /// The device, which has WebGL2's limits. It is another one after a loss.
    pub fn device(&self) -> &wgpu::Device {
        &self.renderer.gpu.device
    }

    /// Its queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.renderer.gpu.queue
    }

    /// The texture behind a [`Target`](crate::Target), to render or copy into. It holds
    /// premultiplied sRGB, in a plain 8-bit format.
    pub fn texture(&mut self, target: Texture) -> Option<wgpu::Texture> {
        self.renderer.texture(target, self.assets).map(|view| view.texture().clone())
    }
}
