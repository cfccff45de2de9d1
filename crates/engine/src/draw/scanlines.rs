//! A scanline rasteriser, for the few shapes that triangles would cover twice.
//!
//! Several lines run across each row of pixels. Each convex piece of a shape cuts a span out of each
//! line that it touches. Spans that overlap are joined, and a pixel's coverage is the share of its
//! lines' length that lies in them.

use crate::base::rect::Rect;
use glam::{Vec2, vec2};

/// Lines across a row of pixels, unless edges are hard.
const LINES: usize = 8;

/// From left to right. One whose left is the greater is empty.
type Span = [f32; 2];
const EMPTY: Span = [f32::INFINITY, f32::NEG_INFINITY];

#[derive(Default)]
pub(super) struct Scanlines {
    /// The whole pixels that are looked at.
    window: Rect,
    lines_in_row: usize,
    /// For each line, the span of the piece being added.
    piece: Vec<Span>,
    /// For each line, its latest span. The next piece usually overlaps it, and only widens it.
    latest: Vec<Span>,
    /// The other spans, each with its line.
    spans: Vec<(usize, Span)>,
    /// The pixels of one row at which the coverage changes, and by how much.
    changes: Vec<(u32, f32)>,
}

impl Scanlines {
    /// Starts a shape that lies within `bounds`, of which only the part in `clip` is wanted.
    pub fn begin(&mut self, bounds: Rect, clip: Rect, hard: bool) {
        self.window = Rect { min: bounds.min.floor(), max: bounds.max.ceil() }.within(clip);
        self.lines_in_row = if hard { 1 } else { LINES };
        let lines = self.window.height() as usize * self.lines_in_row;
        self.piece.resize(lines, EMPTY);
        self.latest.clear();
        self.latest.resize(lines, EMPTY);
        self.spans.clear();
    }

    /// Adds a convex polygon.
    pub fn add(&mut self, polygon: &[Vec2]) {
        // In these units, line n lies at a y of n.
        let density = self.lines_in_row as f32;
        let local = |point: Vec2| vec2(point.x, (point.y - self.window.min.y) * density - 0.5);
        let lines = self.piece.len();
        let line_below = |y: f32| (y.ceil() as usize).min(lines);

        // Where its edges cross a line, they widen its span there. Being convex, it has only one.
        let mut first = lines;
        let mut end = 0;
        let mut from = local(polygon[polygon.len() - 1]);
        for &point in polygon {
            let to = local(point);
            let [top, bottom] = if from.y < to.y { [from, to] } else { [to, from] };
            let slope = (bottom.x - top.x) / (bottom.y - top.y);
            let crossed = line_below(top.y)..line_below(bottom.y);
            first = first.min(crossed.start);
            end = end.max(crossed.end);
            for line in crossed {
                let x = top.x + (line as f32 - top.y) * slope;
                self.piece[line] = join(self.piece[line], [x, x]);
            }
            from = to;
        }

        // Join each span to the line's latest, or else put that aside and start another.
        for line in first..end {
            let span = std::mem::replace(&mut self.piece[line], EMPTY);
            let latest = &mut self.latest[line];
            let apart = span[0] > latest[1] || span[1] < latest[0];
            if apart && *latest != EMPTY {
                self.spans.push((line, std::mem::replace(latest, span)));
            } else {
                *latest = join(*latest, span);
            }
        }
    }

    /// Gives `run` each stretch of a row whose pixels are covered alike, with that coverage.
    pub fn finish(&mut self, mut run: impl FnMut(Rect, f32)) {
        let Self { window, lines_in_row, latest, spans, changes, .. } = self;
        spans.extend(latest.iter().copied().enumerate().filter(|(_, span)| *span != EMPTY));

        // Sort the spans by line and from the left, and join those that overlap.
        // Pixels are counted from here. Only a static batch has any left of zero.
        let origin = window.min.x.min(0.0);
        // The bits of a positive float sort as it does, and nothing left of the origin is seen.
        let left_bits = |left: f32| if left > origin { (left - origin).to_bits() } else { 0 };
        spans.sort_unstable_by_key(|&(line, [left, _])| {
            (line as u64) << 32 | u64::from(left_bits(left))
        });
        spans.dedup_by(|next, kept| {
            let overlaps = next.0 == kept.0 && next.1[0] <= kept.1[1];
            if overlaps {
                kept.1 = join(kept.1, next.1);
            }
            overlaps
        });

        // In each row, a span raises the coverage at its left end and lowers it at its right.
        let weight = 1.0 / *lines_in_row as f32;
        for row in spans.chunk_by(|a, b| a.0 / *lines_in_row == b.0 / *lines_in_row) {
            changes.clear();
            for &(_, [left, right]) in row {
                for (x, change) in [(left, weight), (right, -weight)] {
                    let x = x.max(window.min.x).min(window.max.x) - origin;
                    let x = if *lines_in_row == 1 { x.round() } else { x };
                    // The pixel that an end lies in gets part of the change, and the next the rest.
                    let pixel = x as u32;
                    let before = x - pixel as f32;
                    changes.push((pixel, change * (1.0 - before)));
                    if before > 0.0 {
                        changes.push((pixel + 1, change * before));
                    }
                }
            }

            // The running sum of those changes is the coverage, up to the next one.
            changes.sort_unstable_by_key(|(pixel, _)| *pixel);
            let y = window.min.y + (row[0].0 / *lines_in_row) as f32;
            let mut coverage = 0.0;
            for pair in changes.windows(2) {
                let (from, change) = pair[0];
                let (to, _) = pair[1];
                coverage += change;
                if to > from && coverage > 1e-3 {
                    let left = origin + from as f32;
                    run(Rect::new(left, y, (to - from) as f32, 1.0), coverage.min(1.0));
                }
            }
        }
    }
}

#[inline]
fn join(a: Span, b: Span) -> Span {
    [a[0].min(b[0]), a[1].max(b[1])]
}
