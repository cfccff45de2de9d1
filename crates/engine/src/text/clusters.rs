//! Turns a paragraph into clusters: the smallest pieces of it that have glyphs of their own. No line
//! breaks inside one. Start at [`Paragraph::new`].

use super::breaks::{self, Break};
use super::plain::is_plain;
use super::{Span, Typeface, opentype};
use crate::assets::Assets;
use crate::base::handle::Font;
use glam::{Vec2, vec2};
use std::ops::Range;
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_linebreak::{BreakClass, break_property};
use unicode_segmentation::UnicodeSegmentation;

/// A grapheme, or several that a ligature has joined. Lengths are in ems of its own span.
#[derive(Clone)]
pub(super) struct Cluster {
    pub bytes: Range<usize>,
    pub span: Span,
    /// The font that has its characters.
    pub font: Font,
    /// Its depth in nested changes of direction. An odd one runs from right to left.
    pub level: Level,
    pub start_break: Break,
    /// What is added between it and the cluster before, unless it starts a line.
    pub kerning: f32,
    /// How far it moves the pen.
    pub advance: f32,
    /// Which of [`Paragraph::glyphs`] are its own.
    pub glyphs: Range<usize>,
}

/// Text between two line feeds, in the order in which it was written.
pub(super) struct Paragraph {
    pub clusters: Vec<Cluster>,
    /// Each with its offset from the left end of its cluster's baseline.
    pub glyphs: Vec<(u16, Vec2)>,
    pub right_to_left: bool,
}

impl Paragraph {
    pub fn new(assets: &Assets, text: &str, bytes: Range<usize>, spans: &[Span]) -> Self {
        let paragraph = &text[bytes.clone()];
        // Give each grapheme a direction, by Unicode's bidirectional algorithm, and a font.
        let bidi = ParagraphBidiInfo::new(paragraph, None);
        let levels = bidi.reordered_levels(0..paragraph.len());
        let mut graphemes = Vec::new();
        for (at, grapheme) in paragraph.grapheme_indices(true) {
            let start = bytes.start + at;
            let span = spans[spans.partition_point(|span| span.end <= start)];
            let is_object = span.object.is_some();
            graphemes.push(Cluster {
                bytes: start..start + grapheme.len(),
                span,
                font: if is_object { span.font } else { choose_font(assets, grapheme, span.font) },
                level: levels[at],
                start_break: Break::Forced,
                kerning: 0.0,
                advance: 0.0,
                glyphs: 0..0,
            });
        }

        let right_to_left = bidi.paragraph_level.is_rtl();
        let mut this = Self { clusters: Vec::new(), glyphs: Vec::new(), right_to_left };
        // Turn each run of one font, direction and size into glyphs. A change of colour does not
        // end a run, so letters still join across it.
        let is_text = |it: &Cluster| {
            it.span.object.is_none() && !text[it.bytes.clone()].starts_with(char::is_control)
        };
        let same_run = |a: &Cluster, b: &Cluster| {
            (a.font, a.level, a.span.scale) == (b.font, b.level, b.span.scale)
                && is_text(a)
                && is_text(b)
        };
        let mut plain = true;
        for run in graphemes.chunk_by(same_run) {
            let typeface = assets.fonts.get(run[0].font.0);
            let (Some(typeface), true) = (typeface, is_text(&run[0])) else {
                // An object or a control character has no glyphs.
                this.clusters.extend_from_slice(run);
                continue;
            };
            let characters = &text[run[0].bytes.start..run[run.len() - 1].bytes.end];
            let plain_run = !typeface.ligatures && characters.chars().all(is_plain);
            plain &= plain_run;
            #[cfg(feature = "shaping")]
            if let Some(font) = typeface.opentype()
                && (!plain_run || run[0].level.is_rtl())
            {
                super::shape::shape(&mut this, font, typeface.ligatures, text, run);
                continue;
            }
            this.add_unshaped(typeface, text, run);
        }
        breaks::rate(paragraph, bytes.start, plain, &mut this.clusters);
        this
    }

    /// Gives each character its own glyph.
    fn add_unshaped(&mut self, typeface: &Typeface, text: &str, run: &[Cluster]) {
        let mut last = None;
        for grapheme in run {
            let mut cluster = grapheme.clone();
            let first = self.glyphs.len();
            let right_to_left = cluster.level.is_rtl();
            for character in text[cluster.bytes.clone()].chars().filter(|&it| !is_invisible(it)) {
                let character = if right_to_left { mirrored(character) } else { character };
                let glyph = typeface.glyph(character).unwrap_or_else(|| typeface.missing());
                let mut offset = vec2(cluster.advance, 0.0);
                // A grapheme's first glyph is kerned, and any later one is a mark upon it.
                if let Some(&(base, _)) = self.glyphs.get(first) {
                    offset = mark_offset(typeface, base, glyph.id, glyph.advance).unwrap_or(offset);
                } else if !right_to_left && let Some(last) = last.replace(glyph.id) {
                    cluster.kerning = typeface.kerning(last, glyph.id);
                }
                self.glyphs.push((glyph.id, offset));
                cluster.advance += glyph.advance;
            }
            cluster.glyphs = first..self.glyphs.len();
            self.clusters.push(cluster);
        }
    }
}

/// The first font of the chain that has all of a grapheme, or else its first character.
fn choose_font(assets: &Assets, grapheme: &str, font: Font) -> Font {
    let chain = assets.fallback_chain(font);
    let visible = grapheme.chars().filter(|&it| !is_invisible(it) && !it.is_control());
    let has_all = |typeface: &Typeface| visible.clone().all(|it| typeface.glyph(it).is_some());
    // This variation selector asks for a sign to be shown as an emoji, so a font with colours wins.
    if grapheme.contains('\u{fe0f}') {
        for (font, typeface) in chain.clone() {
            if has_all(typeface) && typeface.opentype().is_some_and(opentype::has_colors) {
                return font;
            }
        }
    }
    if let Some((font, _)) = chain.clone().find(|(_, typeface)| has_all(typeface)) {
        return font;
    }

    // No font has all of it, so some characters will be boxes.
    let mut chosen = chain.clone().next();
    if let Some(first) = visible.clone().next() {
        chosen = chain.clone().find(|(_, typeface)| typeface.glyph(first).is_some()).or(chosen);
    }
    for character in visible {
        if chosen.is_none_or(|(_, typeface)| typeface.glyph(character).is_none()) {
            assets.text_cache.report_missing(character);
        }
    }
    chosen.map_or(font, |(font, _)| font)
}

/// Whether a character steers layout and has no picture: Unicode's default ignorable code points.
pub(super) fn is_invisible(character: char) -> bool {
    matches!(
        u32::from(character),
        0xad | 0x34f
            | 0x61c
            | 0x115f..=0x1160
            | 0x17b4..=0x17b5
            | 0x180b..=0x180f
            | 0x200b..=0x200f
            | 0x202a..=0x202e
            | 0x2060..=0x206f
            | 0x3164
            | 0xfe00..=0xfe0f
            | 0xfeff
            | 0xffa0
            | 0xfff0..=0xfffb
            | 0x1bca0..=0x1bca3
            | 0x1d173..=0x1d17a
            | 0xe0000..=0xe0fff
    )
}

/// Whether a cluster is a space that vanishes at the end of a line.
pub(super) fn is_space(cluster: &str) -> bool {
    let class = |character: char| break_property(character.into());
    cluster.chars().all(|it| class(it) == BreakClass::Space || it == '\u{3000}')
}

/// A bracket points the other way in text that runs from right to left.
fn mirrored(character: char) -> char {
    let pairs = ['(', ')', '[', ']', '{', '}', '<', '>', '«', '»'];
    match pairs.iter().position(|&it| it == character) {
        // Flipping the lowest bit gives the other one of a pair.
        Some(index) => pairs[index ^ 1],
        None => character,
    }
}

/// Centres an accent on its letter, and lifts it clear of a tall one.
fn mark_offset(typeface: &Typeface, base: u16, mark: u16, advance: f32) -> Option<Vec2> {
    /// The gap in ems between a letter and an accent that is lifted.
    const CLEARANCE: f32 = 0.05;
    // A glyph that moves the pen is no mark.
    if advance != 0.0 {
        return None;
    }
    let font = typeface.opentype()?;
    let [left, _, right, top] = opentype::ink(font, base)?;
    let [mark_left, mark_bottom, mark_right, _] = opentype::ink(font, mark)?;
    let is_above = mark_bottom > top / 2.0;
    let lift = if is_above { (top + CLEARANCE - mark_bottom).max(0.0) } else { 0.0 };
    Some(vec2((left + right - mark_left - mark_right) / 2.0, -lift))
}
