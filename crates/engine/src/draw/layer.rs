//! Quads in drawing order, cut into batches wherever the GPU's state must change.

use super::quad::Quad;
use crate::base::handle::Texture;

/// What a batch's sprites are read from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum TextureSource {
    #[default]
    None,
    Atlas(u16),
    Glyphs(u16),
    /// A page of emoji and painted letters, which are drawn as sprites.
    ColorGlyphs(u16),
    /// A texture that is too large for the atlas, repeats, or is a target.
    Standalone(Texture),
    /// The picture of one of the frame's 3D scenes.
    Scene(u16),
    /// All that was drawn before, for a full-screen pass.
    Screen,
}

#[derive(Clone, Copy, Default, PartialEq, Hash)]
pub(crate) struct BatchState {
    /// Left, top, width and height, in pixels.
    pub clip: [u32; 4],
    /// An index into the canvas's effect uses.
    pub effect: Option<u32>,
}

/// One draw call.
#[derive(Clone, Copy, Default, Hash)]
pub(crate) struct Batch {
    pub start: usize,
    pub end: usize,
    pub image: TextureSource,
    pub glyphs: TextureSource,
    pub features: u8,
    pub state: BatchState,
}

#[derive(Default)]
pub(crate) struct Layer {
    /// An index into the canvas's render targets, then the layer's number.
    pub key: (usize, i64),
    /// Whether this frame has turned to it.
    pub used: bool,
    pub quads: Vec<Quad>,
    pub batches: Vec<Batch>,
    /// The batch being filled, which ends where `quads` does.
    pub open: Batch,
}

impl Layer {
    pub fn clear(&mut self) {
        self.used = false;
        self.quads.clear();
        self.batches.clear();
        self.open = Batch::default();
    }

    #[inline]
    pub fn push(&mut self, quad: Quad, features: u8) {
        self.open.features |= features;
        self.quads.push(quad);
    }

    /// For a texture on a page of the atlas, or by itself.
    #[inline(always)]
    pub fn use_texture(&mut self, texture: Texture, page: Option<u16>) {
        if !matches!(self.open.image, TextureSource::Atlas(open) if Some(open) == page) {
            self.change_texture(texture, page);
        }
    }

    #[cold]
    fn change_texture(&mut self, texture: Texture, page: Option<u16>) {
        self.use_image(page.map_or(TextureSource::Standalone(texture), TextureSource::Atlas));
    }

    pub fn use_image(&mut self, page: TextureSource) {
        if self.open.image != page {
            self.split_if(self.open.image != TextureSource::None);
            self.open.image = page;
        }
    }

    #[inline]
    pub fn use_glyphs(&mut self, page: TextureSource) {
        if self.open.glyphs != page {
            self.split_if(self.open.glyphs != TextureSource::None);
            self.open.glyphs = page;
        }
    }

    #[cold]
    fn split_if(&mut self, taken: bool) {
        if taken {
            self.close();
        }
    }

    pub fn set_state(&mut self, state: BatchState) {
        if self.open.state != state {
            self.close();
            let resumable = |last: &mut Batch| {
                last.state == state
                    && !matches!(last.image, TextureSource::Screen | TextureSource::Scene(_))
            };
            self.open = self.batches.pop_if(resumable).unwrap_or(Batch { state, ..self.open });
        }
    }

    pub fn close(&mut self) {
        let end = self.quads.len();
        if end > self.open.start {
            self.batches.push(Batch { end, ..self.open });
        }
        self.open = Batch { start: end, state: self.open.state, ..Batch::default() };
    }
}
