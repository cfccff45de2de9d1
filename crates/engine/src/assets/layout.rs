//! Breaks text into lines and places its glyphs, from font metrics alone.

use super::Assets;
use super::typeface::{Glyph, Typeface};
use crate::base::handle::Font;
use glam::{Vec2, vec2};

/// Fallback fonts that are tried, which also ends a chain that loops.
const FALLBACKS: usize = 8;

#[derive(Clone, Copy)]
pub(crate) struct TextStyle {
    pub font: Font,
    /// Of the em square.
    pub size: f32,
    pub wrap: Option<f32>,
    /// Which part of each line lies at x = 0: 0 for its start and 1 for its end.
    pub align: f32,
}

pub(crate) struct Placed {
    pub font: Font,
    pub glyph: u16,
    /// On the baseline, measured from the top of the first line.
    pub position: Vec2,
}

/// Calls `place` for each glyph that has ink, and gives the size of the whole.
#[inline]
pub(crate) fn lay_out(
    assets: &Assets,
    text: &str,
    style: TextStyle,
    mut place: impl FnMut(Placed),
) -> Vec2 {
    let Some(typeface) = assets.fonts.get(style.font.0) else { return Vec2::ZERO };
    let start = Pen { assets, font: style.font, typeface, x: 0.0, last: None };
    let mut extent = Vec2::ZERO;
    for mut rest in text.split('\n') {
        loop {
            let (line, after) = match style.wrap {
                // The margin lets text fit again in the width that it measured.
                Some(width) => start.break_line(rest, width / style.size + 1e-4),
                None => (rest, ""),
            };
            let shift = if style.align == 0.0 { 0.0 } else { start.width(line) * style.align };
            let (mut pen, y) = (start, extent.y + typeface.ascent);
            for character in line.chars() {
                if let Some((font, glyph, x)) = pen.advance(character) {
                    place(Placed { font, glyph, position: vec2(x - shift, y) * style.size });
                }
            }
            extent = vec2(extent.x.max(pen.x), extent.y + typeface.line_height);
            if after.is_empty() {
                break;
            }
            rest = after;
        }
    }
    extent * style.size
}

/// Moves along a line, in ems.
#[derive(Clone, Copy)]
struct Pen<'a> {
    assets: &'a Assets,
    font: Font,
    typeface: &'a Typeface,
    x: f32,
    /// The glyph before, if it is in the main font.
    last: Option<u16>,
}

impl Pen<'_> {
    /// Steps over a character. If it has ink, gives its font, its glyph and where it starts.
    #[inline(always)]
    fn advance(&mut self, character: char) -> Option<(Font, u16, f32)> {
        if character.is_control() {
            if character == '\t' {
                self.x = ((self.x / 2.0).floor() + 1.0) * 2.0;
            }
            return None;
        }
        let (font, glyph) = match self.typeface.glyph(character) {
            Some(glyph) => {
                if let Some(last) = self.last.replace(glyph.id) {
                    self.x += self.typeface.kerning(last, glyph.id);
                }
                (self.font, glyph)
            }
            None => self.fall_back(character),
        };
        let x = self.x;
        self.x += glyph.advance;
        (character != ' ').then_some((font, glyph.id, x))
    }

    #[cold]
    fn fall_back(&mut self, character: char) -> (Font, Glyph) {
        self.last = None;
        let fonts = &self.assets.fonts;
        let chain =
            std::iter::successors(self.typeface.fallback, |font| fonts.get(font.0)?.fallback);
        let mut chain = chain.take(FALLBACKS).chain([Font::REGULAR]);
        let found = chain.find_map(|font| Some((font, fonts.get(font.0)?.glyph(character)?)));
        found.unwrap_or_else(|| (self.font, self.typeface.missing()))
    }

    fn width(mut self, line: &str) -> f32 {
        line.chars().for_each(|character| _ = self.advance(character));
        self.x
    }

    /// Splits off the words that fit in `width`, or as much of one word as does.
    fn break_line(mut self, text: &str, width: f32) -> (&str, &str) {
        let mut space = None;
        for (at, character) in text.char_indices() {
            self.advance(character);
            if character == ' ' {
                space = Some(at);
            } else if self.x > width && at > 0 {
                let (line, rest) = text.split_at(space.unwrap_or(at));
                return (line.trim_end_matches(' '), rest.trim_start_matches(' '));
            }
        }
        (text, "")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn measure(text: &str, wrap: Option<f32>) -> Vec2 {
        Assets::new().measure(text, Font::REGULAR, 20.0, wrap)
    }

    #[test]
    fn pairs_are_kerned() {
        // As fontTools reads them from the font's `GPOS` table, in 2,048ths of an em.
        for (pair, units) in [("AV", -40.0), ("To", -70.0), ("LT", -20.0)] {
            let [both, left, right] = [pair, &pair[..1], &pair[1..]].map(|s| measure(s, None).x);
            assert!((both - left - right - units * 20.0 / 2048.0).abs() < 1e-3, "{pair}");
        }
    }

    #[test]
    fn lines_break_at_spaces_and_else_within_a_word() {
        let (two, line) = (measure("carom shot", None), measure("", None).y);
        assert_eq!(measure("carom shot carom shot", Some(two.x)), vec2(two.x, line * 2.0));
        assert_eq!(measure("carom shot\r\ncarom", None), vec2(two.x, line * 2.0));
        assert!((measure("wwww", Some(0.0)).y - line * 4.0).abs() < 1e-3);
    }

    #[test]
    fn a_loop_of_fallbacks_ends_in_the_missing_glyph() {
        let mut assets = Assets::new();
        assets.set_fallback(Font::REGULAR, Font::BOLD);
        assets.set_fallback(Font::BOLD, Font::REGULAR);
        let mut glyphs = Vec::new();
        let style = TextStyle { font: Font::REGULAR, size: 1.0, wrap: None, align: 0.0 };
        lay_out(&assets, "\u{10ffff}", style, |placed| glyphs.push(placed.glyph));
        assert_eq!(glyphs, [0]);
    }
}
