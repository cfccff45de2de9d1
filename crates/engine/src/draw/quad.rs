//! The one thing that 2D drawing sends to the GPU. `render/shaders/quads.wgsl` reads it.

use crate::base::color::Color;
use glam::{UVec2, Vec2, uvec2};

/// A parallelogram or a triangle, in pixels of the surface.
///
/// | Kind | `data` | The top 24 bits of `flags` |
/// |---|---|---|
/// | `SPRITE` | two corners, in texels | |
/// | `GLYPH` | the same | contrast |
/// | `BOX` | corner radius, stroke width | y scale over x scale |
/// | `ARC` | half the angle, stroke width | the same |
/// | `TILES` | repeats across and down | the offset, 12 bits each way |
/// | `TRIANGLE` | the second and third colours | |
///
/// A triangle keeps its three points in `center`, `x` and `y`.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Quad {
    pub center: Vec2,
    /// From the centre to the middle of the right edge.
    pub x: Vec2,
    /// From the centre to the middle of the bottom edge.
    pub y: Vec2,
    pub color: Color,
    pub data: [u32; 2],
    pub flags: u32,
}

impl Quad {
    /// The features that it needs, if it is one of the kinds that cover much with little.
    pub fn large_quad_features(&self, least_area: f32) -> Option<u8> {
        let (area, features) = match self.flags & 0xff & !flag::ADD {
            flag::TRIANGLE => {
                ((self.x - self.center).perp_dot(self.y - self.center) / 2.0, feature::FLATS)
            }
            flag::FLAT => (self.x.perp_dot(self.y) * 4.0, feature::FLATS),
            flag::SPRITE => (self.x.perp_dot(self.y) * 4.0, feature::SPRITES),
            flag::BOX if self.flags & !0xff == flag::number(1.0) => {
                (self.x.perp_dot(self.y) * 4.0, feature::BOXES)
            }
            _ => return None,
        };
        (area.abs() >= least_area).then_some(features)
    }
}

/// A texel, as [`Quad::data`] holds it.
#[inline]
pub(crate) fn pack(texel: UVec2) -> u32 {
    texel.x | texel.y << 16
}

#[inline]
pub(crate) fn unpack(texel: u32) -> UVec2 {
    uvec2(texel & 0xffff, texel >> 16)
}

/// The low bits of [`Quad::flags`].
pub(crate) mod flag {
    pub const SPRITE: u32 = 0;
    pub const GLYPH: u32 = 1;
    pub const BOX: u32 = 2;
    pub const FLAT: u32 = 3;
    pub const TRIANGLE: u32 = 4;
    pub const ARC: u32 = 5;
    pub const TILES: u32 = 6;

    pub const ADD: u32 = 8;
    pub const NEAREST: u32 = 16;
    /// A sprite whose edges are smoothed.
    pub const FRINGE: u32 = 32;
    /// An arc with round ends.
    pub const ROUND: u32 = 64;

    /// A number, cut to fit the top 24 bits.
    #[inline]
    pub fn number(value: f32) -> u32 {
        value.to_bits().wrapping_add(0x80) & !0xff
    }
}

/// The parts of the shader that a batch needs.
pub(crate) mod feature {
    pub const SPRITES: u8 = 1;
    pub const GLYPHS: u8 = 2;
    pub const BOXES: u8 = 4;
    pub const FLATS: u8 = 8;
    /// Sprites with the nearest filter.
    pub const NEAREST: u8 = 16;
    /// Arcs, tiles, stretched shapes, and sprites and text that are not upright.
    pub const GENERAL: u8 = 32;
    pub const ALL: u8 = 63;
}
