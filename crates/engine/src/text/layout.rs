//! Fills lines with clusters, and puts each line in the order in which it is seen.
//!
//! Lines are broken greedily, in the order in which the text was written. Only then is each line
//! reordered, so that right-to-left text still starts on the top line. Start at [`Layout::new`].

use super::breaks::Break;
use super::clusters::{Cluster, Paragraph, is_space};
use super::plain::tab_stop;
use super::typeface::Glyph;
use super::{Placed, Span, TextStyle};
use crate::assets::Assets;
use glam::{Vec2, vec2};
use std::ops::Range;
use unicode_bidi::BidiInfo;
use unicode_segmentation::UnicodeSegmentation;

/// From the baseline up to the middle of a capital, where objects are centred, in ems.
pub(crate) const OBJECT_AXIS: f32 = 0.36;

/// A text with everything in its place. Lengths are in ems.
#[derive(Default)]
pub(crate) struct Layout {
    pub size: Vec2,
    pub lines: Vec<Line>,
    /// Line by line, from left to right.
    pub glyphs: Vec<Placed>,
    /// One for each grapheme, in the same order.
    pub cells: Vec<Cell>,
}

pub(crate) struct Line {
    pub glyphs: Range<usize>,
    #[cfg(test)]
    pub cells: Range<usize>,
    pub width: f32,
    pub right_to_left: bool,
}

/// The room that a grapheme takes on its line, for a caret or a selection.
pub(crate) struct Cell {
    pub bytes: Range<usize>,
    pub left: f32,
    pub right: f32,
    pub right_to_left: bool,
}

impl Cell {
    /// The two places of a caret beside it: each a byte of the text, and an x.
    pub fn carets(&self) -> [(usize, f32); 2] {
        if self.right_to_left {
            [(self.bytes.start, self.right), (self.bytes.end, self.left)]
        } else {
            [(self.bytes.start, self.left), (self.bytes.end, self.right)]
        }
    }
}

struct Typesetter<'a> {
    assets: &'a Assets,
    text: &'a str,
    style: TextStyle,
    layout: Layout,
}

impl Layout {
    pub(super) fn new(assets: &Assets, text: &str, style: TextStyle, spans: &[Span]) -> Self {
        let mut typesetter = Typesetter { assets, text, style, layout: Self::default() };
        // A line feed ends a paragraph, as do Unicode's line and paragraph separators.
        for part in text.split(['\n', '\u{2028}', '\u{2029}']) {
            let start = part.as_ptr().addr() - text.as_ptr().addr();
            let paragraph = Paragraph::new(assets, text, start..start + part.len(), spans);
            let first_span =
                spans[spans.partition_point(|span| span.end <= start).min(spans.len() - 1)];
            let mut rest = &paragraph.clusters[..];
            loop {
                let (line, after) = typesetter.break_line(rest);
                typesetter.add_line(&paragraph, line, first_span, !after.is_empty());
                if after.is_empty() {
                    break;
                }
                rest = after;
            }
        }
        typesetter.layout
    }
}

impl Typesetter<'_> {
    fn characters(&self, cluster: &Cluster) -> &str {
        &self.text[cluster.bytes.clone()]
    }

    /// Where a cluster starts and ends, if the pen is at `x`.
    fn step(&self, x: f32, cluster: &Cluster, starts_line: bool) -> (f32, f32) {
        if let Some(size) = cluster.span.object {
            return (x, x + size.x);
        }
        if self.characters(cluster) == "\t" {
            return (x, tab_stop(x));
        }
        let left = if starts_line { x } else { x + cluster.kerning * cluster.span.scale };
        (left, left + cluster.advance * cluster.span.scale)
    }

    /// The hyphen that shows if a line breaks after this cluster.
    fn hyphen(&self, cluster: &Cluster) -> Option<Glyph> {
        if !self.characters(cluster).ends_with('\u{ad}') {
            return None;
        }
        self.assets.fonts.get(cluster.font.0)?.glyph('-')
    }

    /// Splits off what fits on a line. The spaces at a break belong to neither side.
    fn break_line<'c>(&self, clusters: &'c [Cluster]) -> (&'c [Cluster], &'c [Cluster]) {
        let Some(room) = self.style.room() else { return (clusters, &[]) };
        let space = |cluster: &Cluster| is_space(self.characters(cluster));
        // Pairs compare by their first parts, so the greatest is the last of the best kind of break.
        let mut best = (Break::Worst, 0);
        let mut x = 0.0;
        for (index, cluster) in clusters.iter().enumerate() {
            if index > 0 && !space(cluster) {
                let before = &clusters[index - 1];
                let hyphen_fits =
                    self.hyphen(before).is_none_or(|it| x + it.advance * before.span.scale <= room);
                let quality = if hyphen_fits { cluster.start_break } else { Break::Worst };
                best = best.max((quality, index));
            }
            (_, x) = self.step(x, cluster, index == 0);
            if x > room && index > 0 && !space(cluster) {
                let (line, rest) = clusters.split_at(best.1);
                let end =
                    line.iter().rposition(|cluster| !space(cluster)).map_or(0, |last| last + 1);
                return (&line[..end], rest);
            }
        }
        (clusters, &[])
    }

    /// How far a span reaches above the baseline, and its height.
    fn line_box(&self, span: Span) -> (f32, f32) {
        let Some(typeface) = self.assets.fonts.get(span.font.0) else { return (0.0, 0.0) };
        let (ascent, height) = self.style.line_box(typeface);
        match span.object {
            // With a set line height, lines stay evenly spaced whatever is in them.
            Some(size) if self.style.line_height.is_none() && size.y > height * span.scale => {
                (OBJECT_AXIS * span.scale + size.y / 2.0, size.y)
            }
            _ => (ascent * span.scale, height * span.scale),
        }
    }

    /// How far a line's baseline is from its top, and its height. Its spans share the baseline, so it
    /// has the greatest ascent among them and the greatest descent.
    fn measure_line(&self, line: &[Cluster], first_span: Span) -> (f32, f32) {
        let mut boxes: Vec<_> = line.iter().map(|cluster| self.line_box(cluster.span)).collect();
        if line.is_empty() {
            boxes.push(self.line_box(Span { object: None, ..first_span }));
        }
        let ascent = boxes.iter().map(|&(ascent, _)| ascent).fold(f32::MIN, f32::max);
        let bottoms = boxes.iter().map(|&(own_ascent, height)| ascent - own_ascent + height);
        (ascent, bottoms.fold(f32::MIN, f32::max))
    }

    /// Places a line's clusters from left to right. `broken` says that its paragraph goes on.
    fn add_line(
        &mut self,
        paragraph: &Paragraph,
        line: &[Cluster],
        first_span: Span,
        broken: bool,
    ) {
        let (ascent, height) = self.measure_line(line, first_span);
        let y = self.layout.size.y + ascent;

        let first_glyph = self.layout.glyphs.len();
        #[cfg(test)]
        let first_cell = self.layout.cells.len();
        let levels: Vec<_> = line.iter().map(|cluster| cluster.level).collect();
        let mut x = 0.0;
        for index in BidiInfo::reorder_visual(&levels) {
            let cluster = &line[index];
            let (left, mut right) = self.step(x, cluster, index == 0);
            let place = |glyph, offset: Vec2| Placed {
                font: cluster.font,
                glyph,
                position: vec2(left, y) + offset * cluster.span.scale,
                start: cluster.bytes.start,
            };
            for &(glyph, offset) in &paragraph.glyphs[cluster.glyphs.clone()] {
                self.layout.glyphs.push(place(glyph, offset));
            }
            if cluster.span.object.is_some() {
                self.layout.glyphs.push(place(0, Vec2::ZERO));
            } else if broken
                && index + 1 == line.len()
                && let Some(hyphen) = self.hyphen(cluster)
            {
                self.layout.glyphs.push(place(hyphen.id, vec2(cluster.advance, 0.0)));
                right += hyphen.advance * cluster.span.scale;
            }
            self.add_cells(cluster, left, right);
            x = right;
        }
        let glyphs = first_glyph..self.layout.glyphs.len();
        self.layout.lines.push(Line {
            glyphs,
            #[cfg(test)]
            cells: first_cell..self.layout.cells.len(),
            width: x,
            right_to_left: paragraph.right_to_left,
        });
        self.layout.size = vec2(self.layout.size.x.max(x), self.layout.size.y + height);
    }

    /// The graphemes of a ligature share its width evenly.
    fn add_cells(&mut self, cluster: &Cluster, left: f32, right: f32) {
        let right_to_left = cluster.level.is_rtl();
        let mut graphemes: Vec<_> =
            self.text[cluster.bytes.clone()].grapheme_indices(true).collect();
        if right_to_left {
            graphemes.reverse();
        }
        let edge = |index: usize| left + (right - left) * index as f32 / graphemes.len() as f32;
        for (index, (at, grapheme)) in graphemes.iter().enumerate() {
            let start = cluster.bytes.start + at;
            let bytes = start..start + grapheme.len();
            self.layout.cells.push(Cell {
                bytes,
                left: edge(index),
                right: edge(index + 1),
                right_to_left,
            });
        }
    }
}
