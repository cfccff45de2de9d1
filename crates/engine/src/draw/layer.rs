//! The batcher: quads in drawing order, cut into batches wherever the GPU's state must change.
//!
//! One batch is always open, and [`Layer::push`] adds to it. `use_image`, `use_glyphs` and
//! `set_state` close it first, if what comes next cannot be drawn in the same call.

use super::BlendMode;
use super::quad::{Extra, Quad, feature};
use super::stream::{Bytes, Stream};
use crate::base::handle::Texture;

/// A batch that has extras has one for every quad. Past this many quads that need none, a draw call
/// of their own is the cheaper way.
const PADDED_QUADS: usize = 1024;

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
    /// A transient render target, by its index in the canvas.
    Transient(u32),
    /// One of the frame's light maps.
    LightMap(u32),
}

impl TextureSource {
    /// Whether the renderer makes it for one batch, which no other quad may join.
    pub fn is_made_for_batch(self) -> bool {
        matches!(self, Self::Scene(_) | Self::Screen | Self::Transient(_) | Self::LightMap(_))
    }

    /// Whether one batch cannot have both.
    pub fn clashes_with(self, other: Self) -> bool {
        self != other && self != Self::None && other != Self::None
    }
}

/// What the GPU is told once for a whole draw call, apart from its textures.
#[derive(Clone, Copy, Default, PartialEq, Hash)]
pub(crate) struct BatchState {
    /// Left, top, width and height, in pixels.
    pub clip: [u32; 4],
    /// An index into the canvas's effect uses.
    pub effect: Option<u32>,
    pub blend: BlendMode,
    /// An index into the canvas's render targets.
    pub mask: Option<u32>,
    /// Whether edges are hard.
    pub hard: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct SortKey {
    pub viewport: u32,
    pub value: f32,
}

/// One draw call.
#[derive(Clone, Copy, Default, Hash)]
pub(crate) struct Batch {
    /// Its quads in the layer.
    pub start: usize,
    pub end: usize,
    /// Where its extras start, if it has [`feature::EXTRA`].
    pub extras: usize,
    /// A batch has one texture for sprites and one for glyphs, so text among sprites does not end it.
    pub image: TextureSource,
    pub glyphs: TextureSource,
    pub features: u16,
    pub state: BatchState,
    /// An index into the canvas's static draws. Its own quads then only say where that one goes.
    pub static_draw: Option<u32>,
}

impl Batch {
    /// Whether no other quad may join it.
    fn stands_alone(&self) -> bool {
        self.image.is_made_for_batch() || self.static_draw.is_some()
    }
}

#[derive(Default)]
pub(crate) struct Layer {
    /// An index into the canvas's render targets, then the layer's number.
    pub key: (usize, i64),
    /// Whether this frame has turned to it.
    pub used: bool,
    pub quads: Stream<Quad>,
    pub extras: Vec<Extra>,
    pub batches: Vec<Batch>,
    /// The quads at which the sort key changes, and the key from there on.
    pub sort_keys: Vec<(usize, Option<SortKey>)>,
    /// The batch being filled, which ends where `quads` does.
    pub open: Batch,
}

impl Layer {
    pub fn clear(&mut self) {
        self.quads.clear();
        self.extras.clear();
        self.sort_keys.clear();
        self.batches.clear();
        self.open = Batch::default();
    }

    /// Its quads, then their extras.
    pub fn bytes(&self) -> [Bytes<'_>; 2] {
        [self.quads.bytes(), Bytes::of(&self.extras)]
    }

    /// Takes a closed layer back to when it had `count` quads, with the batch of the last one open.
    pub fn reopen_at(&mut self, count: usize) {
        self.quads.truncate(count);
        self.sort_keys.clear();
        self.batches.truncate(self.batches.partition_point(|batch| batch.start < count));
        self.open = self.batches.pop().unwrap_or_default();
        let has_extras = self.open.features & feature::EXTRA != 0;
        let open_extras = if has_extras { count - self.open.start } else { 0 };
        self.extras.truncate(self.open.extras + open_extras);
    }

    /// Adds a quad to the open batch.
    #[inline(always)]
    pub fn push(&mut self, quad: Quad, features: u16) {
        self.open.features |= features;
        self.quads.push(quad);
    }

    /// Adds a quad with an extra. The plain quads before it in the batch are given empty ones.
    pub fn push_with(&mut self, quad: Quad, features: u16, extra: Extra) {
        if self.has_long_plain_tail() {
            let Batch { image, glyphs, features, .. } = self.open;
            self.close();
            self.open = Batch { image, glyphs, features, ..self.open };
        }
        self.pad_extras();
        self.extras.push(extra);
        self.push(quad, features | feature::EXTRA);
    }

    /// The quads at the end of the open batch that have no extras.
    fn plain_tail(&self) -> usize {
        (self.quads.len() - self.open.start) - (self.extras.len() - self.open.extras)
    }

    /// Sprites under one effect always share a draw call, however few have numbers of their own.
    fn has_long_plain_tail(&self) -> bool {
        self.plain_tail() > PADDED_QUADS && self.open.state.effect.is_none()
    }

    fn pad_extras(&mut self) {
        self.extras.resize(self.extras.len() + self.plain_tail(), Extra::default());
    }

    /// Gives the quads that follow a sort key, or none.
    #[inline]
    pub fn set_sort_key(&mut self, key: Option<SortKey>) {
        let next = self.quads.len();
        self.sort_keys.pop_if(|(from, _)| *from == next);
        if self.sort_keys.last().and_then(|(_, key)| *key) != key {
            self.sort_keys.push((next, key));
            self.quads.hold();
        }
    }

    /// Makes the open batch one that the quads of `other` can join.
    pub fn continue_as(&mut self, other: &Batch) {
        self.set_state(other.state);
        let alone = self.open.stands_alone() || other.stands_alone();
        let clashes = self.open.image.clashes_with(other.image)
            || self.open.glyphs.clashes_with(other.glyphs);
        self.split_if(alone || clashes);
        self.open.static_draw = other.static_draw;
        if other.image != TextureSource::None {
            self.open.image = other.image;
        }
        if other.glyphs != TextureSource::None {
            self.open.glyphs = other.glyphs;
        }
    }

    /// Whether the open batch reads this page of the atlas already.
    #[inline(always)]
    pub fn is_on_page(&self, page: Option<u16>) -> bool {
        matches!(self.open.image, TextureSource::Atlas(open) if Some(open) == page)
    }

    /// For a texture on a page of the atlas, or by itself.
    #[cold]
    #[inline(never)]
    pub fn use_texture(&mut self, texture: Texture, page: Option<u16>) {
        if !self.is_on_page(page) {
            self.use_image(page.map_or(TextureSource::Standalone(texture), TextureSource::Atlas));
        }
    }

    pub fn use_image(&mut self, page: TextureSource) {
        if self.open.image != page {
            self.split_if(self.open.image != TextureSource::None);
            self.open.image = page;
        }
    }

    #[inline(always)]
    pub fn use_glyphs(&mut self, page: u16) {
        if !matches!(self.open.glyphs, TextureSource::Glyphs(open) if open == page) {
            self.split_if(self.open.glyphs != TextureSource::None);
            self.open.glyphs = TextureSource::Glyphs(page);
        }
    }

    #[cold]
    fn split_if(&mut self, needed: bool) {
        if needed {
            self.close();
        }
    }

    pub fn set_state(&mut self, state: BatchState) {
        if self.open.state != state {
            self.close();
            // If nothing was drawn since the state was last the same, that batch can go on.
            let resumable = |last: &mut Batch| last.state == state && !last.stands_alone();
            self.open = self.batches.pop_if(resumable).unwrap_or(Batch { state, ..self.open });
        }
    }

    /// Ends the open batch, unless it is empty, and opens one with the same state and no textures.
    pub fn close(&mut self) {
        let end = self.quads.len();
        if self.open.features & feature::EXTRA != 0 {
            if self.has_long_plain_tail() {
                // The quads with extras become one batch, and the plain ones after them another.
                let tail = end - self.plain_tail();
                self.batches.push(Batch { end: tail, ..self.open });
                self.open.start = tail;
                self.open.extras = self.extras.len();
                self.open.features &= !feature::EXTRA;
            } else {
                self.pad_extras();
            }
        }
        if end > self.open.start {
            self.batches.push(Batch { end, ..self.open });
        }
        debug_assert!(self.extras.len() <= end, "no quad has more than one extra");
        let extras = self.extras.len();
        self.open = Batch { start: end, extras, state: self.open.state, ..Batch::default() };
    }
}
