//! Lays out text in which each character is one glyph, from left to right, with breaks at spaces.
//!
//! A pen moves along the baseline. Each glyph is placed at the pen, and moves it on by the glyph's
//! *advance*. *Kerning* adjusts that for certain pairs, such as "AV". Start at [`lay_out`].
//!
//! Replays depend on its arithmetic to the last bit, since `update` may measure text.

use super::typeface::{Glyph, Typeface};
use super::{Placed, TextStyle};
use crate::assets::Assets;
use crate::base::handle::Font;
use glam::{Vec2, vec2};

/// Whether a character is Latin, Greek, Cyrillic, a sign or a control, and needs no shaping.
#[inline]
pub(super) fn is_plain(character: char) -> bool {
    // The gaps are the soft hyphen, combining marks, and characters that only steer layout.
    matches!(
        u32::from(character),
        0..=0xac
            | 0xae..=0x2ff
            | 0x370..=0x482
            | 0x48a..=0x52f
            | 0x1c80..=0x1c8f
            | 0x1d00..=0x1dbf
            | 0x1e00..=0x200a
            | 0x2010..=0x2027
            | 0x202f..=0x205f
            | 0x2070..=0x20cf
            | 0x2100..=0x2bff
            | 0x2c60..=0x2c7f
            | 0x2e00..=0x2e7f
            | 0xa640..=0xa66e
            | 0xa680..=0xa69d
            | 0xa700..=0xa7ff
            | 0xab30..=0xab6f
            | 0xe000..=0xf8ff
            | 0xfb00..=0xfb06
            | 0xfffd
    )
}

/// Whether [`lay_out`] can do this text.
#[inline]
pub(crate) fn suits(assets: &Assets, text: &str, font: Font) -> bool {
    assets.fonts.get(font.0).is_none_or(|typeface| {
        !typeface.ligatures && (text.is_ascii() || text.chars().all(is_plain))
    })
}

/// Where a tab takes the pen: stops are two ems apart.
pub(super) fn tab_stop(x: f32) -> f32 {
    ((x / 2.0).floor() + 1.0) * 2.0
}

/// Calls `place` for each glyph that has ink, and gives the size of the whole in ems. `align` is
/// the part of each line that lies at x = 0: 0 for its start and 1 for its end.
#[inline]
pub(crate) fn lay_out(
    assets: &Assets,
    text: &str,
    style: TextStyle,
    align: f32,
    mut place: impl FnMut(Placed),
) -> Vec2 {
    let Some(typeface) = assets.fonts.get(style.font.0) else { return Vec2::ZERO };
    let new_line = Pen { assets, font: style.font, typeface, x: 0.0, last: None };
    let (ascent, line_height) = style.line_box(typeface);
    let mut extent = Vec2::ZERO;
    for mut rest in text.split('\n') {
        loop {
            let (line, after) = match style.room() {
                Some(width) => new_line.break_line(rest, width),
                None => (rest, ""),
            };
            let shift = if align == 0.0 { 0.0 } else { new_line.width(line) * align };
            let line_start = line.as_ptr().addr() - text.as_ptr().addr();
            let y = extent.y + ascent;
            let mut pen = new_line;
            for (at, character) in line.char_indices() {
                if let Some((font, glyph, x)) = pen.advance(character) {
                    place(Placed {
                        font,
                        glyph,
                        position: vec2(x - shift, y),
                        start: line_start + at,
                    });
                }
            }
            extent = vec2(extent.x.max(pen.x), extent.y + line_height);
            if after.is_empty() {
                break;
            }
            rest = after;
        }
    }
    extent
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
                self.x = tab_stop(self.x);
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
            None => {
                // Glyphs of different fonts are not kerned.
                self.last = None;
                fall_back(self.assets, self.font, self.typeface, character)
            }
        };
        let x = self.x;
        self.x += glyph.advance;
        if character == ' ' { None } else { Some((font, glyph.id, x)) }
    }

    fn width(mut self, line: &str) -> f32 {
        for character in line.chars() {
            self.advance(character);
        }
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

/// Finds a character that the main font lacks. Were this a method, it would need the pen's address,
/// and the pen could not stay in registers.
#[cold]
fn fall_back(
    assets: &Assets,
    main: Font,
    main_typeface: &Typeface,
    character: char,
) -> (Font, Glyph) {
    for (font, typeface) in assets.fallback_chain(main) {
        if let Some(glyph) = typeface.glyph(character) {
            return (font, glyph);
        }
    }
    assets.text_cache.report_missing(character);
    (main, main_typeface.missing())
}
