//! The one thing that 2D drawing sends to the GPU. `render/shaders/quads.wgsl` reads it.

use crate::base::{color::Color, rect::Rect};
use glam::{UVec2, Vec2, Vec4, uvec2};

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
/// | `SMOOTH_TRIANGLE` | the same | which edges are hard |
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
    /// A white sprite over a rectangle of pixels, which has yet to be given its texels.
    pub fn over(pixels: Rect) -> Self {
        let half = pixels.size() / 2.0;
        Self {
            center: pixels.center(),
            x: half.with_y(0.0),
            y: half.with_x(0.0),
            color: Color::WHITE,
            data: [0; 2],
            flags: flag::SPRITE,
        }
    }

    #[inline]
    pub fn triangle([a, b, c]: [(Vec2, Color); 3], flags: u32) -> Self {
        Self { center: a.0, x: b.0, y: c.0, color: a.1, data: bytemuck::cast([b.1, c.1]), flags }
    }
}

/// What a quad has no room for. Only a batch that needs it has one for each quad, so plain sprites
/// do not pay for it. The default changes nothing.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Extra([f32; 6], [u32; 2]);

impl Extra {
    /// A sprite's numbers for its effect, and the `uv` at the quad's corners.
    pub fn of_sprite(data: Vec4, uv: Rect) -> Self {
        // The far corner is kept less one, so that an extra of all zeroes means the usual 0 to 1.
        let past_end = (uv.max - 1.0).to_array().map(f32::to_bits);
        Self([data.x, data.y, data.z, data.w, uv.min.x, uv.min.y], past_end)
    }

    /// The `uv` at each corner. `data` is the texture's two corners in texels or, if it has no
    /// texture, the size of the whole shape in pixels.
    pub fn of_triangle(uvs: [Vec2; 3], data: [u32; 2]) -> Self {
        Self(bytemuck::cast(uvs), data)
    }
}

/// A texel as [`Quad::data`] holds it: x in the low 16 bits, and y in the high ones.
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
    pub const SMOOTH_TRIANGLE: u32 = 7;
    /// The bits that hold one of the above.
    pub const KIND: u32 = 7;

    pub const ADD: u32 = 8;
    pub const NEAREST: u32 = 16;
    /// A sprite whose edges are smoothed.
    pub const FRINGE: u32 = 32;

    // Each kind has its own meaning for the remaining bits.
    /// An arc with round ends.
    pub const ROUND: u32 = 64;
    /// A sprite that meets others, and so keeps its size even when that is less than a pixel.
    pub const ABUTS: u32 = 64;
    /// A sprite whose quad reaches past its texels.
    pub const MARGIN: u32 = 128;
    /// A triangle with a texture, and one whose `uv` goes beyond 0 to 1.
    pub const TEXTURED: u32 = 64;
    pub const REPEATS: u32 = 128;
    /// A smooth triangle whose first edge is hard. The next two bits are for the other edges.
    pub const HARD_EDGE: u32 = 256;

    /// A float in the top 24 bits. Its last 8 bits are rounded away, by adding half of their range.
    #[inline]
    pub fn number(value: f32) -> u32 {
        value.to_bits().wrapping_add(0x80) & !0xff
    }
}

/// The parts of the shader that a batch needs.
pub(crate) mod feature {
    use super::flag;
    use glam::Vec2;

    pub const SPRITES: u16 = 1;
    pub const GLYPHS: u16 = 2;
    pub const BOXES: u16 = 4;
    pub const FLATS: u16 = 8;
    /// Sprites with the nearest filter.
    pub const NEAREST: u16 = 16;
    /// Arcs, tiles, stretched shapes, and sprites and text that are not upright.
    pub const GENERAL: u16 = 32;
    pub const SMOOTH_TRIANGLES: u16 = 64;
    /// All of the above, which a real GPU always gets. It gets the rest only when they are needed.
    pub const BASIC: u16 = 127;

    /// Sprites with more than a texel to a pixel, and those with so many that they need mipmaps.
    pub const MINIFIED: u16 = 128;
    pub const MIPMAPPED: u16 = 256;
    /// Each quad has an [`Extra`](super::Extra).
    pub const EXTRA: u16 = 512;
    /// These three follow from the batch's state.
    pub const MASKED: u16 = 1024;
    pub const HARD: u16 = 2048;
    pub const REPLACES: u16 = 4096;

    /// The quads are those of a static batch. Only the choice of entry point depends on it.
    pub const STATIC: u16 = 8192;

    /// What the shader's lean entry points cannot draw.
    pub const NOT_LEAN: u16 = GENERAL | SMOOTH_TRIANGLES | EXTRA;

    /// The features of a sprite that shows `texels` over so many pixels each way. The pixels are
    /// given squared, which spares the caller a square root.
    #[inline(always)]
    pub fn of_sprite(flags: u32, texels: Vec2, pixels_squared: Vec2) -> u16 {
        let shrunk_by = |times: f32| (texels * texels).cmpgt(pixels_squared * times * times).any();
        // The shaders have the same two limits, as `CAROM_UNSHRUNK` and in `carom_footprint`.
        let filter = if flags & flag::NEAREST != 0 {
            NEAREST
        } else if !shrunk_by(1.02) {
            0
        } else if shrunk_by(4.0) {
            MINIFIED | MIPMAPPED
        } else {
            MINIFIED
        };
        let general = flags & (flag::FRINGE | flag::TILES) != 0;
        SPRITES | filter | if general { GENERAL } else { 0 }
    }
}

/// The shaders and `render/pipelines.rs` spell out these layouts again.
#[test]
fn what_goes_to_the_gpu_has_the_size_that_the_shaders_read() {
    use super::{lights::Light, scene3d_list::Globals, scene3d_list::Instance};
    assert_eq!(size_of::<Quad>(), 40);
    assert_eq!(size_of::<Extra>(), 32);
    assert_eq!(size_of::<Light>(), 36);
    assert_eq!(size_of::<Instance>(), 56);
    assert_eq!(size_of::<Globals>(), 2512);
}
