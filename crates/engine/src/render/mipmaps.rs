//! Smaller copies of the textures that sprites are drawn much shrunk from.
//!
//! They lie beside the texture, not in it, so a game that shrinks nothing has none.

use super::GpuContext;
use super::textures::{DRAWN, create, levels, size_of};
use crate::base::map::FastMap;
use glam::UVec2;
use wgpu::{TextureFormat, TextureView};

/// Frames for which unused mipmaps are kept.
const MAX_IDLE_FRAMES: u32 = 240;

struct Chain {
    view: TextureView,
    fresh: bool,
    idle_frames: u32,
}

/// By the texture that they are copies of.
#[derive(Default)]
pub(super) struct Mipmaps(FastMap<TextureView, Chain>);

impl Mipmaps {
    /// All the levels, from half the size of `source` down, if they are up to date.
    pub fn fresh(&self, source: &TextureView) -> Option<&TextureView> {
        self.0.get(source).filter(|chain| chain.fresh).map(|chain| &chain.view)
    }

    /// Call it whenever a texture is written to.
    pub fn invalidate(&mut self, source: &TextureView) {
        if let Some(chain) = self.0.get_mut(source) {
            chain.fresh = false;
        }
    }

    /// Gives each level that the caller must now fill, largest first.
    pub fn stale_levels(&mut self, gpu: &GpuContext, source: &TextureView) -> Vec<TextureView> {
        let chain = self.0.entry(source.clone()).or_insert_with(|| {
            let size = (size_of(source) / 2).max(UVec2::ONE);
            let view = create(gpu, size, TextureFormat::Rgba8Unorm, DRAWN, levels(size), 1);
            Chain { view, fresh: false, idle_frames: 0 }
        });
        let texture = chain.view.texture();
        let level = |base_mip_level| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                base_mip_level,
                mip_level_count: Some(1),
                ..Default::default()
            })
        };
        let stale_count = if chain.fresh { 0 } else { texture.mip_level_count() };
        let stale = (0..stale_count).map(level).collect();
        chain.fresh = true;
        chain.idle_frames = 0;
        stale
    }

    pub fn end_frame(&mut self) {
        self.0.retain(|_, chain| {
            chain.idle_frames += 1;
            chain.idle_frames <= MAX_IDLE_FRAMES
        });
    }
}
