//! Turns placed glyphs into quads. [`GlyphPen::new`] chooses how a text's glyphs are rasterised, and
//! [`GlyphPen::draw`] finds each one's bitmap and puts it on the screen.

use super::Frame;
use super::glyphs::{Bitmap, Ink, PHASES, Strike, StrikeKey, WIDEST_OUTLINE};
use super::layer::TextureSource;
use super::quad::{Quad, feature, flag, pack};
use crate::base::{color::Color, handle::Font, rect::Rect};
use glam::{Mat2, UVec2, Vec2, ivec2};

/// Up to this size in pixels, glyphs start between pixels, which keeps small text evenly spaced.
const FINE: f32 = 40.0;
/// The contrast at which no pixel is left between solid and clear.
const HARD: f32 = 4096.0;

/// One layer of a text: its shadow, its outline or its letters.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub offset: Vec2,
    pub color: Color,
    /// For a shadow or an outline: by how much the letters are grown.
    pub silhouette: Option<f32>,
    /// Whether the letters are cut out of that.
    pub hollow: bool,
}

/// Draws the glyphs of one font at one size. It works out once what they have in common.
#[derive(Clone, Copy)]
pub(super) struct GlyphPen {
    pub color: Color,
    pass: Pass,
    /// The point from which glyphs are placed, in the caller's units and in pixels.
    origin: Vec2,
    start: Vec2,
    matrix: Mat2,
    font: Font,
    size: f32,
    strike: Strike,
    key: StrikeKey,
    /// Whether glyphs are copied texel for pixel, which is as sharp as they can be.
    exact: bool,
    /// At how many places between two pixels a glyph can start. It is a power of two.
    phases: u32,
    /// A glyph that starts outside this cannot be seen.
    near: Rect,
    /// The size of a texel, in the caller's units.
    texel: f32,
    flags: u32,
}

impl GlyphPen {
    #[inline]
    pub fn new(frame: &Frame, origin: Vec2, font: Font, size: f32, pass: Pass) -> Self {
        let state = &frame.state;
        let matrix = state.transform.matrix2;
        let pixels = size * state.scale * state.aspect.max(1.0);
        let typeface = frame.assets.fonts.get(font.0);
        let hard = typeface.is_some_and(|it| pixels >= it.hard_from);
        let whole_pixels = hard || typeface.is_some_and(|it| it.only_bitmaps);

        // Choose the strike, whose size and outline are in quarters of a pixel.
        let (quarters, magnified) = frame.canvas.glyphs.strike_size(pixels);
        let texel = size * 4.0 / quarters as f32;
        let radius = |width: f32| ((width / texel * 4.0 + 0.5) as u32).min(WIDEST_OUTLINE);
        let silhouette = pass.silhouette.map(radius);
        // In a game that is enlarged by a whole number, the pixels of its font are enlarged too.
        let enlarged = hard && state.scale.fract() == 0.0 && (2.0..16.0).contains(&state.scale);
        let zoom = if enlarged { state.scale as u32 } else { 1 };
        let strike = Strike { size: quarters, zoom, hard, silhouette, hollow: pass.hollow };

        // Magnifying blurs an edge over more pixels, and as much more contrast makes it one again.
        let contrast = match (hard, magnified) {
            (true, _) => HARD,
            (false, true) => pixels * 4.0 / quarters as f32,
            (false, false) => 1.0,
        };
        let unturned = state.upright && matrix.x_axis.x > 0.0 && matrix.y_axis.y > 0.0;
        // Centred text often starts at half a pixel. Were that not nudged, rounding errors would
        // send some letters of a pixel font left and others right. The amount is one that no
        // position of a game's is likely to cancel.
        let nudge = if whole_pixels { 0.0137 } else { 0.0 };
        // No glyph is taken to reach more than three ems from where it starts.
        let reach =
            pixels * 3.0 + silhouette.map_or(0.0, |radius| radius as f32 * texel * state.scale);
        let sane = (0.25..1e6).contains(&pixels);
        Self {
            color: pass.color,
            pass,
            origin,
            start: state.transform.transform_point2(origin) + nudge,
            matrix,
            font,
            size,
            strike,
            key: strike.key(font),
            exact: unturned && state.uniform && !magnified,
            phases: if pixels <= FINE && !whole_pixels { PHASES } else { 1 },
            near: if sane { state.visible(reach) } else { Rect::default() },
            texel,
            flags: flag::GLYPH | flag::number(contrast),
        }
    }

    #[inline(always)]
    pub fn use_font(&mut self, frame: &Frame, font: Font, size: f32) {
        if font != self.font || size != self.size {
            self.change_font(frame, font, size);
        }
    }

    #[cold]
    fn change_font(&mut self, frame: &Frame, font: Font, size: f32) {
        *self = Self { color: self.color, ..Self::new(frame, self.origin, font, size, self.pass) };
    }

    /// `position` is on the baseline, measured from the pen's origin.
    ///
    /// This is inlined into the loop over a text, so it has only what nearly every glyph needs: an
    /// exact copy of a mask that was drawn lately.
    #[inline(always)]
    pub fn draw(&self, frame: &mut Frame, glyph: u16, position: Vec2) {
        let at = self.start + self.matrix * position;
        if !self.near.contains(at) {
            return;
        }
        let (pixel, phase) = self.snap(at);
        if self.exact
            && let Some(bitmap) = frame.canvas.glyphs.get_recent(self.key, glyph, phase)
            && bitmap.ink == Ink::Mask
        {
            frame.canvas.layer.use_glyphs(bitmap.page);
            frame.push(self.exact_quad(pixel, bitmap), feature::GLYPHS);
        } else {
            self.draw_any(frame, glyph, at);
        }
    }

    /// The pixel in which an exact glyph starts, and its phase there.
    #[inline(always)]
    fn snap(&self, at: Vec2) -> (Vec2, u32) {
        // Counted in phases, the low bits of x are the phase and the others the whole pixel.
        let steps = round(at.x * self.phases as f32);
        let pixel = ivec2(steps >> self.phases.trailing_zeros(), round(at.y));
        (pixel.as_vec2(), steps as u32 & (self.phases - 1))
    }

    /// The general way, for any glyph that starts at `at` on the screen.
    #[inline(never)]
    fn draw_any(&self, frame: &mut Frame, glyph: u16, at: Vec2) {
        let (pixel, phase) = if self.exact { self.snap(at) } else { (at, 0) };
        let glyphs = &mut frame.canvas.glyphs;
        let recent = glyphs.get_recent(self.key, glyph, phase);
        let find = || glyphs.get(frame.assets, self.font, self.strike, glyph, phase);
        let Some(bitmap) = recent.or_else(find) else { return };

        let mut quad =
            if self.exact { self.exact_quad(pixel, bitmap) } else { self.scaled_quad(at, bitmap) };
        // An exact glyph is spared this test. Being `near`, it is finite, and seldom out of sight.
        if !self.exact && !frame.sees(quad.center, quad.x, quad.y) {
            return;
        }
        if bitmap.ink == Ink::Mask {
            frame.canvas.layer.use_glyphs(bitmap.page);
            frame.push(quad, feature::GLYPHS | if self.exact { 0 } else { feature::GENERAL });
            return;
        }

        // A glyph with colours is a sprite.
        if bitmap.ink == Ink::OwnColors {
            quad.color = Color { a: quad.color.a, ..Color::WHITE };
        }
        let mut features = feature::SPRITES;
        quad.flags = flag::SPRITE;
        if self.strike.hard {
            quad.flags |= flag::NEAREST;
            features |= feature::NEAREST;
        }
        frame.canvas.layer.use_image(TextureSource::ColorGlyphs(bitmap.page));
        frame.push(quad, features);
    }

    /// One that copies the bitmap texel for pixel.
    #[inline(always)]
    fn exact_quad(&self, pixel: Vec2, bitmap: Bitmap) -> Quad {
        Quad {
            center: pixel + bitmap.center,
            x: bitmap.half.with_y(0.0),
            y: bitmap.half.with_x(0.0),
            color: self.color,
            data: bitmap.texels,
            flags: self.flags,
        }
    }

    /// One that is magnified or turned. Taking in the empty texel around the glyph gives the filter
    /// an edge to fade to.
    fn scaled_quad(&self, at: Vec2, bitmap: Bitmap) -> Quad {
        let matrix = self.matrix * self.texel;
        let half = bitmap.half + 1.0;
        let one_texel = pack(UVec2::ONE);
        Quad {
            center: at + matrix * bitmap.center,
            x: matrix.x_axis * half.x,
            y: matrix.y_axis * half.y,
            color: self.color,
            data: [bitmap.texels[0] - one_texel, bitmap.texels[1] + one_texel],
            flags: self.flags,
        }
    }
}

/// The nearest integer, without the library call that `f32::round` is on plain x86-64.
#[inline]
fn round(value: f32) -> i32 {
    // From 2²³ to 2²⁴, floats are exactly the integers, and their bits count up by one. Adding this,
    // which is half way between the two, therefore rounds, and the bits hold the result.
    const SHIFT: f32 = 12_582_912.0;
    (value + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i32
}
