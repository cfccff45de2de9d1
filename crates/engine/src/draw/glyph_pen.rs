//! Turns placed glyphs into quads.

use super::Frame;
use super::glyphs::{Ink, PHASES, Strike, WIDEST_OUTLINE};
use super::layer::TextureSource;
use super::quad::{Quad, feature, flag};
use crate::base::{color::Color, handle::Font, rect::Rect};
use glam::{Mat2, Vec2, vec2};

/// Up to this size in pixels, glyphs start between pixels, which keeps small text evenly spaced.
const FINE: f32 = 40.0;
/// The contrast at which no pixel is left between solid and clear.
const HARD: f32 = 4096.0;

/// One time over a text.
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
    key: u64,
    /// Whether glyphs are copied texel for pixel, which is as sharp as they can be.
    exact: bool,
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

        let (quarters, magnified) = frame.canvas.glyphs.strike_size(pixels);
        let texel = size * 4.0 / quarters as f32;
        let radius = |width: f32| ((width / texel * 4.0 + 0.5) as u32).min(WIDEST_OUTLINE);
        let silhouette = pass.silhouette.map(radius);
        // In a game that is enlarged by a whole number, the pixels of its font are enlarged too.
        let enlarged = hard && state.scale.fract() == 0.0 && (2.0..16.0).contains(&state.scale);
        let zoom = if enlarged { state.scale as u32 } else { 1 };
        let strike = Strike { size: quarters, zoom, hard, silhouette, hollow: pass.hollow };
        let contrast = match (hard, magnified) {
            (true, _) => HARD,
            (false, true) => pixels * 4.0 / quarters as f32,
            (false, false) => 1.0,
        };
        let unturned = state.upright && matrix.x_axis.x > 0.0 && matrix.y_axis.y > 0.0;
        // Centred text often starts at half a pixel. Were that not nudged, rounding errors would
        // send some letters of a pixel font left and others right.
        let nudge = if whole_pixels { 0.0137 } else { 0.0 };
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
            near: if sane { state.visible.grow(reach) } else { Rect::default() },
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
    #[inline(always)]
    pub fn draw(&self, frame: &mut Frame, glyph: u16, position: Vec2) {
        let at = self.start + self.matrix * position;
        if !self.near.contains(at) {
            return;
        }
        let steps = round(at.x * self.phases as f32);
        let phase = if self.exact { steps as u32 & (self.phases - 1) } else { 0 };
        let glyphs = &mut frame.canvas.glyphs;
        let bitmap = match glyphs.get(self.key, glyph, phase) {
            Some(known) => known,
            None => glyphs.add(frame.assets, self.font, self.strike, glyph, phase),
        };
        let Some(bitmap) = bitmap else { return };
        let (center, x, y, data) = if self.exact {
            let corner = vec2((steps >> self.phases.trailing_zeros()) as f32, round(at.y) as f32);
            let half = bitmap.half;
            (corner + bitmap.center, half.with_y(0.0), half.with_x(0.0), bitmap.texels)
        } else {
            // The empty texel around the glyph gives the filter an edge to fade to.
            let (matrix, half) = (self.matrix * self.texel, bitmap.half + 1.0);
            let texels = [bitmap.texels[0] - 0x1_0001, bitmap.texels[1] + 0x1_0001];
            (at + matrix * bitmap.center, matrix.x_axis * half.x, matrix.y_axis * half.y, texels)
        };
        if !frame.sees(center, x, y) {
            return;
        }
        let quad = Quad { center, x, y, color: self.color, data, flags: self.flags };
        if bitmap.ink == Ink::Mask {
            frame.canvas.layer.use_glyphs(TextureSource::Glyphs(bitmap.page));
            frame.push(quad, feature::GLYPHS | if self.exact { 0 } else { feature::GENERAL });
        } else {
            self.draw_colored(frame, quad, bitmap.page, bitmap.ink);
        }
    }

    /// A glyph with colours is a sprite.
    #[inline(never)]
    fn draw_colored(&self, frame: &mut Frame, mut quad: Quad, page: u16, ink: Ink) {
        if ink == Ink::OwnColors {
            quad.color = Color { a: quad.color.a, ..Color::WHITE };
        }
        let mut features = feature::SPRITES;
        quad.flags = flag::SPRITE;
        if self.strike.hard {
            quad.flags |= flag::NEAREST;
            features |= feature::NEAREST;
        }
        frame.canvas.layer.use_image(TextureSource::ColorGlyphs(page));
        frame.push(quad, features);
    }
}

/// The nearest integer, without the library call that `f32::round` is on plain x86-64.
#[inline]
fn round(value: f32) -> i32 {
    // At this magnitude a float has no fraction, so adding it rounds.
    const SHIFT: f32 = 12_582_912.0;
    (value + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i32
}
