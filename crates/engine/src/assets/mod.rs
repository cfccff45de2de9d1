//! What a game has loaded, decoded and checked on the CPU. Start at [`Assets`].
//!
//! A game holds only handles, which index the lists here. The renderer uploads an asset when it is
//! first drawn, and again whenever its revision has changed. `shader.rs` compiles a game's WGSL
//! effects, `reflect.rs` finds their parameters, and `params.rs` sets those.

mod params;
mod reflect;
pub(crate) mod shader;
#[cfg(test)]
mod shader_tests;

pub use crate::text::Typeface;
pub use params::Param;
pub(crate) use params::{EFFECT_TEXTURES, Values};
pub use shader::Shader;

use crate::base::error::{Error, Result};
use crate::base::handle::{Effect, Font, Id, Mesh, Slots, Texture};
use crate::content::{Image, Model, material::Alpha};
use crate::text::{TextStyle, cache::TextCache};
use glam::{UVec2, Vec2, Vec3, uvec2};
use std::sync::Arc;

/// The longest side of a texture, in pixels.
pub(crate) const TEXTURE_SIDE: u32 = 8192;

/// A value, and a number that is new whenever the value is, which tells caches to refresh.
#[derive(Clone)]
pub(crate) struct Versioned<T> {
    pub value: T,
    pub revision: u64,
}

/// An asset that snapshots share, until the game changes it.
pub(crate) type Shared<T> = Arc<Versioned<T>>;

impl Versioned<()> {
    /// A new asset with this revision.
    pub fn with<T>(&self, value: T) -> Shared<T> {
        Arc::new(Versioned { value, revision: self.revision })
    }
}

/// What a texture holds: an image, or only the size of a render target.
#[derive(Clone)]
pub(crate) enum Pixels {
    Image(Image),
    Target(UVec2),
}

impl Pixels {
    pub fn size(&self) -> UVec2 {
        match self {
            Self::Image(image) => uvec2(image.width(), image.height()),
            Self::Target(size) => *size,
        }
    }
}

/// A model, and what drawing needs to know of it in every frame.
pub(crate) struct MeshData {
    pub model: Model,
    /// The radius of a sphere about the origin that holds the model, for culling.
    pub radius: f32,
    /// Whether all of it is blended. A model with materials goes by those instead.
    pub translucent: bool,
    pub has_materials: bool,
    pub blended_parts: Vec<BlendedPart>,
}

/// A part of a model whose material blends.
pub(crate) struct BlendedPart {
    pub index: u32,
    /// The point by which it is sorted.
    pub center: Vec3,
    /// It does if only its texture lets light through, as a leaf's does. Tinted glass does not.
    pub casts_shadow: bool,
}

impl From<Model> for MeshData {
    fn from(model: Model) -> Self {
        let vertices = model.vertices();
        let mut blended_parts = Vec::new();
        for (index, part) in (0..).zip(&model.parts) {
            if part.material.as_ref().is_some_and(|material| material.alpha == Alpha::Blend) {
                let indices = part.indices.start as usize..part.indices.end as usize;
                let (min, max) = model.bounds_of(indices.clone());
                let is_solid = |&vertex: &u32| vertices[vertex as usize].color.a == 255;
                let casts_shadow = model.indices[indices].iter().all(is_solid);
                blended_parts.push(BlendedPart { index, center: min.midpoint(max), casts_shadow });
            }
        }
        Self {
            radius: vertices.iter().map(|vertex| vertex.position.length()).fold(0.0, f32::max),
            translucent: vertices.iter().any(|vertex| vertex.color.a < 255),
            has_materials: !model.extras.is_empty(),
            blended_parts,
            model,
        }
    }
}

/// The game's textures, fonts, meshes and effects, by their handles.
///
/// They come and go by [`Context::load`](crate::Context::load), [`add`](crate::Context::add) and
/// [`free`](crate::Context::free). All of this works the same without a GPU.
#[derive(Clone)]
pub struct Assets {
    pub(crate) textures: Slots<Shared<Pixels>>,
    pub(crate) fonts: Slots<Typeface>,
    pub(crate) meshes: Slots<Shared<MeshData>>,
    pub(crate) effects: Slots<Shared<Shader>>,
    /// Grows with every change.
    pub(crate) revision: u64,
    /// The revision at which a font last changed or left.
    pub(crate) font_revision: u64,
    pub(crate) text_cache: TextCache,
}

impl Font {
    /// Noto Sans, which is built in.
    pub const REGULAR: Self = Self(Id { index: 0, generation: 0 });
    /// Noto Sans Bold, which is built in.
    pub const BOLD: Self = Self(Id { index: 1, generation: 0 });
}

impl Mesh {
    /// A cube with sides of 1, which is built in.
    pub const CUBE: Self = Self(Id { index: 0, generation: 0 });
}

impl Assets {
    pub(crate) fn new() -> Self {
        // The built-in assets go in first, and so get the indices that their constants have.
        let mut fonts = Slots::default();
        let mut meshes = Slots::default();
        for bytes in [notosans::REGULAR_TTF, notosans::BOLD_TTF] {
            fonts.insert(Typeface::new(bytes).expect("the built-in fonts are sound"));
        }
        meshes.insert(Arc::new(Versioned { value: Model::cuboid(Vec3::ONE).into(), revision: 0 }));
        Self {
            textures: Slots::default(),
            fonts,
            meshes,
            effects: Slots::default(),
            revision: 0,
            font_revision: 0,
            text_cache: TextCache::default(),
        }
    }

    /// A texture's size in pixels, or zero if it was freed.
    pub fn size(&self, texture: Texture) -> Vec2 {
        self.textures.get(texture.0).map_or(Vec2::ZERO, |pixels| pixels.value.size().as_vec2())
    }

    /// A texture's pixels. A target has none.
    pub fn image(&self, texture: Texture) -> Option<&Image> {
        match &self.textures.get(texture.0)?.value {
            Pixels::Image(image) => Some(image),
            Pixels::Target(_) => None,
        }
    }

    /// A texture's pixels, to change or replace; the next frame shows them. A target has none.
    pub fn image_mut(&mut self, texture: Texture) -> Option<&mut Image> {
        let revision = self.touch();
        // This copies the image if a snapshot shares it.
        let texture = Arc::make_mut(self.textures.get_mut(texture.0)?);
        let Pixels::Image(image) = &mut texture.value else { return None };
        texture.revision = revision;
        Some(image)
    }

    /// The vertices and bounds behind a mesh.
    pub fn model(&self, mesh: Mesh) -> Option<&Model> {
        self.meshes.get(mesh.0).map(|data| &data.value.model)
    }

    /// The width and height that [`Frame::text`](crate::Frame::text) gives `text`, wrapped to a
    /// width if there is one. It comes from the font's metrics, so `update` may use it.
    pub fn measure(&self, text: &str, font: Font, size: f32, wrap: Option<f32>) -> Vec2 {
        self.text_size(text, TextStyle::new(font, size, wrap))
    }

    /// The glyphs that show `text`, line by line and from left to right: each a font and an index
    /// into it.
    pub fn glyphs(&self, text: &str, font: Font) -> Vec<(Font, u16)> {
        let layout = self.layout(text, TextStyle::new(font, 1.0, None), &[]);
        layout.glyphs.iter().map(|placed| (placed.font, placed.glyph)).collect()
    }

    /// A copy of a font, to change and [`add`](crate::Context::add). One that was freed gives the
    /// built-in font.
    pub fn typeface(&self, font: Font) -> Typeface {
        let typeface = self.fonts.get(font.0).or(self.fonts.get(Font::REGULAR.0));
        typeface.expect("the built-in font cannot be freed").clone()
    }

    /// Draws the characters that `font` lacks with `fallback`, which may have a fallback of its
    /// own. [`Font::REGULAR`] and its fallbacks come last, so a fallback for it serves every font.
    pub fn set_fallback(&mut self, font: Font, fallback: Font) {
        if let Some(typeface) = self.fonts.get_mut(font.0) {
            typeface.fallback = Some(fallback);
        }
    }

    /// Sets the value that an effect's parameter or texture has until
    /// [`Frame::set`](crate::Frame::set) changes it for one frame. Parameters start at zero, and
    /// textures white.
    ///
    /// A wrong name or type is an error that lists what the effect has.
    pub fn set(&mut self, effect: Effect, name: &str, value: impl Into<Param>) -> Result<()> {
        let shader =
            self.effects.get_mut(effect.0).ok_or_else(|| Error::new("the effect was freed"))?;
        Arc::make_mut(shader).value.set_default(name, value.into())
    }

    /// Prepares these assets to take the place of `old`, as after a rewind. A handle may then be
    /// given out again for something else, so revisions go on from the highest that was ever used.
    /// Otherwise a cache could mistake the new asset for the one that it holds.
    pub(crate) fn succeed(&mut self, old: &Self) {
        self.revision = self.revision.max(old.revision) + 1;
        self.font_revision = self.revision;
    }

    /// The size of the images that have come or changed after a revision.
    pub(crate) fn texture_bytes_since(&self, revision: u64) -> usize {
        let mut bytes = 0;
        for texture in self.textures.values() {
            if texture.revision > revision
                && let Pixels::Image(image) = &texture.value
            {
                bytes += size_of_val(image.pixels());
            }
        }
        bytes
    }

    /// Gives a revision that has not been used yet.
    pub(crate) fn touch(&mut self) -> u64 {
        self.revision += 1;
        self.revision
    }

    pub(crate) fn versioned<T>(&mut self, value: T) -> Versioned<T> {
        Versioned { value, revision: self.touch() }
    }
}
