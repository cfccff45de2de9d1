//! From characters to placed glyphs. Only a font's metrics are used, so `update` may measure text.
//!
//! A *glyph* is one picture in a font, and a *grapheme* is what a reader takes for one character,
//! such as a letter with its accents. Lengths are in *ems*, where 1 is the text's size, so one
//! layout serves every size. Start at [`plain::lay_out`].
//!
//! [`plain`] lays out Latin, Greek and Cyrillic in one pass, with a glyph for each character. All
//! other text takes the long way, and the result is kept in a [`cache`]: [`clusters`] picks a font
//! and a direction for each grapheme, [`shape`] turns runs of them into glyphs, [`breaks`] says
//! where a line may end, and [`layout`] fills the lines and puts each in its visual order.

mod bitmap_font;
mod bmfont;
mod breaks;
pub(crate) mod cache;
mod clusters;
pub(crate) mod layout;

pub(crate) mod opentype;
pub(crate) mod plain;
#[cfg(feature = "shaping")]
mod shape;
#[cfg(test)]
mod tests;
pub(crate) mod typeface;

pub(crate) use bitmap_font::Picture;
pub use typeface::Typeface;

use crate::assets::Assets;
use crate::base::handle::Font;
use glam::Vec2;

/// The most fallback fonts that are tried. The limit also ends a chain of them that loops.
const FALLBACKS: usize = 8;

/// How a whole text is set.
#[derive(Clone, Copy)]
pub(crate) struct TextStyle {
    pub font: Font,
    /// The length of an em.
    pub size: f32,
    /// The width at which lines break, in the same unit as `size`.
    pub wrap: Option<f32>,
    /// From one baseline to the next, in ems, if it is not the font's own.
    pub line_height: Option<f32>,
}

impl TextStyle {
    pub fn new(font: Font, size: f32, wrap: Option<f32>) -> Self {
        Self { font, size, wrap, line_height: None }
    }

    /// The width of a line in ems. The margin lets text fit again in the width that it measured.
    fn room(&self) -> Option<f32> {
        self.wrap.map(|width| width / self.size + 1e-4)
    }

    /// How far a line's baseline is from its top, and its height. As in CSS, what the style adds
    /// to the font's height goes half above and half below.
    #[inline]
    fn line_box(&self, typeface: &Typeface) -> (f32, f32) {
        match self.line_height {
            Some(height) => (typeface.ascent + (height - typeface.line_height) / 2.0, height),
            None => (typeface.ascent, typeface.line_height),
        }
    }
}

/// A stretch of a text, as far as it matters to layout.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Span {
    /// The byte after its last.
    pub end: usize,
    pub font: Font,
    /// Its size over that of the text.
    pub scale: f32,
    /// The size in ems of the picture or the key cap that stands in place of its one character.
    pub object: Option<Vec2>,
}

/// A glyph, or the object of a span, and its place.
#[derive(Clone, Copy)]
pub(crate) struct Placed {
    pub font: Font,
    pub glyph: u16,
    /// On the baseline, in ems from the start of its line and the top of the first line.
    pub position: Vec2,
    /// The first byte of the characters that it shows.
    pub start: usize,
}

/// Whether a text is read from right to left, as its first letter says.
pub(crate) fn is_right_to_left(text: &str) -> bool {
    !text.is_ascii() && unicode_bidi::get_base_direction(text) == unicode_bidi::Direction::Rtl
}

impl Assets {
    /// A font, then those that draw what it lacks.
    fn fallback_chain(&self, font: Font) -> impl Iterator<Item = (Font, &Typeface)> + Clone {
        let from = |first| {
            std::iter::successors(Some(first), |font: &Font| self.fonts.get(font.0)?.fallback)
                .take(1 + FALLBACKS)
        };
        from(font)
            .chain(from(Font::REGULAR))
            .filter_map(|font| Some((font, self.fonts.get(font.0)?)))
    }

    /// Whether a font is made of square pixels, so that what is drawn beside it should be too.
    pub(crate) fn is_pixel_font(&self, font: Font) -> bool {
        self.fonts.get(font.0).is_some_and(|typeface| typeface.hard_from.is_finite())
    }

    /// The width and height of a text without spans.
    pub(crate) fn text_size(&self, text: &str, style: TextStyle) -> Vec2 {
        let ems = if plain::suits(self, text, style.font) {
            plain::lay_out(self, text, style, 0.0, |_| {})
        } else {
            self.layout(text, style, &[]).size
        };
        ems * style.size
    }
}
