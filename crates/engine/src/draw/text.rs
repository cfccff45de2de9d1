//! Text.

use super::Frame;
use super::frame::options;
use super::glyphs::PHASES;
use super::layer::TextureSource;
use super::quad::{Quad, feature, flag};
use crate::assets::layout::{Placed, TextStyle, lay_out};
use crate::base::{color::Color, handle::Font};
use glam::{Vec2, vec2};
use std::fmt::{Display, Write};

/// Up to this size in pixels, glyphs start between pixels, which keeps small text evenly spaced.
const FINE: f32 = 40.0;

impl<'a> Frame<'a> {
    /// Draws text with its top left corner at `position`, at size 20 in the built-in font.
    ///
    /// It takes whatever can be printed. `format_args!` spares the allocation of `format!`.
    pub fn text(&mut self, text: impl Display, position: Vec2) -> TextDraw<'_, 'a> {
        self.canvas.text.clear();
        _ = write!(self.canvas.text, "{text}");
        let style = TextStyle { font: Font::REGULAR, size: 20.0, wrap: None, align: 0.0 };
        TextDraw { frame: self, position, style, rise: 0.0, color: Color::WHITE }
    }
}

/// The options of [`Frame::text`].
pub struct TextDraw<'f, 'a> {
    frame: &'f mut Frame<'a>,
    position: Vec2,
    style: TextStyle,
    rise: f32,
    color: Color,
}

impl TextDraw<'_, '_> {
    options! {
        /// Sets the colour, which starts white.
        fn color(self, color: Color) { self.color = color; }
        /// Sets the size of the em square, as CSS does.
        fn size(self, size: f32) { self.style.size = size; }
        /// Sets the font, such as [`Font::BOLD`].
        fn font(self, font: Font) { self.style.font = font; }
        /// Breaks lines to fit a width.
        fn wrap(self, width: f32) { self.style.wrap = Some(width); }
        /// The point that lies at the position: (0, 0) is its top left and (1, 1) its bottom right.
        /// Each line is aligned by itself.
        fn origin(self, origin: Vec2) { (self.style.align, self.rise) = origin.into(); }
        /// Puts the origin in its middle.
        fn centered(self) { (self.style.align, self.rise) = (0.5, 0.5); }
    }

    /// Draws nothing, and gives the size that the text would have had.
    pub fn measure(mut self) -> Vec2 {
        self.color = Color::CLEAR;
        self.extent()
    }

    fn extent(&self) -> Vec2 {
        lay_out(self.frame.assets, &self.frame.canvas.text, self.style, |_| {})
    }
}

impl Drop for TextDraw<'_, '_> {
    fn drop(&mut self) {
        let (state, assets, color) = (self.frame.state, self.frame.assets, self.color);
        let pixels = self.style.size * state.scale * state.aspect.max(1.0);
        if color.a == 0 || !(0.25..1e6).contains(&pixels) {
            return;
        }
        let top = self.position
            - vec2(0.0, if self.rise == 0.0 { 0.0 } else { self.extent().y * self.rise });
        let frame = &mut *self.frame;
        let text = std::mem::take(&mut frame.canvas.text);
        let strike = frame.canvas.glyphs.strike(pixels);
        let texel = self.style.size * 4.0 / strike as f32;
        let magnified = pixels * 4.0 / strike as f32;
        let flags = flag::GLYPH | flag::number(if magnified > 1.1 { magnified } else { 1.0 });
        // Upright text is copied texel for pixel, which is as sharp as it can be.
        let exact = state.upright
            && state.uniform
            && magnified <= 1.1
            && state.transform.matrix2.x_axis.x > 0.0
            && state.transform.matrix2.y_axis.y > 0.0;
        let (near, phases) =
            (state.visible.grow(pixels * 3.0), if pixels <= FINE { PHASES } else { 1 });
        let features = feature::GLYPHS | if exact { 0 } else { feature::GENERAL };
        let start = state.transform.transform_point2(top);

        lay_out(assets, &text, self.style, |Placed { font, glyph, position }| {
            let at = start + state.transform.matrix2 * position;
            if !near.contains(at) {
                return;
            }
            let steps = round(at.x * phases as f32);
            let phase = if exact { steps as u32 & (phases - 1) } else { 0 };
            let Some(bitmap) = frame.canvas.glyphs.get(assets, font, glyph, strike, phase) else {
                return;
            };
            let (center, x, y, data) = if exact {
                let corner = vec2((steps >> phases.trailing_zeros()) as f32, round(at.y) as f32);
                (
                    corner + bitmap.center,
                    bitmap.half.with_y(0.0),
                    bitmap.half.with_x(0.0),
                    bitmap.texels,
                )
            } else {
                // The empty texel around the glyph gives the filter an edge to fade to.
                let (matrix, half) = (state.transform.matrix2 * texel, bitmap.half + 1.0);
                let texels = [bitmap.texels[0] - 0x1_0001, bitmap.texels[1] + 0x1_0001];
                (
                    at + matrix * bitmap.center,
                    matrix.x_axis * half.x,
                    matrix.y_axis * half.y,
                    texels,
                )
            };
            if frame.sees(center, x, y) {
                frame.canvas.layer.use_glyphs(TextureSource::Glyphs(bitmap.page));
                frame.push(Quad { center, x, y, color, data, flags }, features);
            }
        });
        frame.canvas.text = text;
    }
}

/// The nearest integer, without the library call that `f32::round` is on plain x86-64.
#[inline]
fn round(value: f32) -> i32 {
    // At this magnitude a float has no fraction, so adding it rounds.
    const SHIFT: f32 = 12_582_912.0;
    (value + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i32
}
