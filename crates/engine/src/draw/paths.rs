//! Polygons and polylines. Start at `PathDraw::fill` and `PathDraw::stroke`.
//!
//! Most become triangles, with a fringe one pixel wide that fades out to smooth the edge. Where
//! triangles would overlap and show it, `scanlines` finds the pixels instead.

use super::frame::options;
use super::scanlines::Scanlines;
use super::state::bounds;
use super::stroke::{Stroke, mitre};
use super::triangles::UvMap;
use super::{Cap, Frame};
use crate::base::{color::Color, rect::Rect};
use glam::Vec2;

/// How far, in pixels, leaving points out may move a polygon's edge.
const TOLERANCE: f64 = 0.05;
/// A polygon with no more points than this is cheap to draw in any way.
const FEW_POINTS: usize = 64;

/// Scanning a line takes time for each row of pixels that it crosses. One that crosses more than
/// this many is drawn as a strip, even where that overlaps.
const SCANNED_ROWS: f32 = 20_000.0;

/// How a polyline turns a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Join {
    /// To a point, unless the corner is very sharp.
    #[default]
    Miter,
    /// Cut off straight.
    Bevel,
    /// Rounded.
    Round,
}

/// Buffers that are kept from frame to frame.
#[derive(Default)]
pub(super) struct Scratch {
    /// In pixels.
    points: Vec<Vec2>,
    indices: Vec<u32>,
    /// In `f32`, the short edges of a large polygon seem to bend the wrong way, and cutting slows down.
    cutter: Option<earcut::Earcut<f64>>,
    headings: Vec<f32>,
    scanlines: Scanlines,
}

impl<'a> Frame<'a> {
    /// Fills a polygon, which may be concave but should not cross itself.
    pub fn polygon<'f>(&'f mut self, points: &'f [Vec2]) -> PathDraw<'f, 'a> {
        PathDraw {
            frame: self,
            points,
            closed: true,
            width: None,
            join: Join::Miter,
            cap: Cap::Butt,
            color: Color::WHITE,
        }
    }

    /// Draws a line, 1 wide, through the points. Where it runs over itself it is drawn only once,
    /// unless it travels over 20,000 pixels up and down.
    pub fn polyline<'f>(&'f mut self, points: &'f [Vec2]) -> PathDraw<'f, 'a> {
        let mut path = self.polygon(points).width(1.0);
        path.closed = false;
        path
    }

    /// Fills the space between two pairs of points.
    pub(super) fn band(
        &mut self,
        from: [(Vec2, Color); 2],
        to: [(Vec2, Color); 2],
        uv: Option<UvMap>,
    ) {
        self.hard_triangle([from[0], from[1], to[1]], uv);
        self.hard_triangle([from[0], to[1], to[0]], uv);
    }

    /// Fills the triangles of a polygon, and gives it a fringe that fades out over one pixel.
    pub(super) fn fill_with_fringe(
        &mut self,
        points: &[Vec2],
        indices: &[u32],
        color: impl Fn(usize) -> Color,
        uv: Option<UvMap>,
    ) {
        let count = points.len();
        let inside = signed_area(points).signum();
        // Half a pixel in, and half a pixel out.
        let rim = |i: usize| {
            let [before, here, after] = [count - 1, 0, 1].map(|step| points[(i + step) % count]);
            let inward =
                mitre((here - before).normalize_or_zero(), (after - here).normalize_or_zero());
            // The mitre of a sharp corner is very long, and would show as a spike.
            let inward = inward.clamp_length_max(2.0) * 0.5 * inside;
            [(here + inward, color(i)), (here - inward, color(i).alpha(0.0))]
        };
        for triangle in indices.as_chunks::<3>().0 {
            self.hard_triangle(triangle.map(|i| rim(i as usize)[0]), uv);
        }
        if !indices.is_empty() {
            for i in 0..count {
                self.band(rim(i), rim((i + 1) % count), uv);
            }
        }
    }

    /// Draws the pixels that `scanlines` has found.
    fn fill_scanlines(&mut self, scanlines: &mut Scanlines, color: Color, uv: Option<UvMap>) {
        scanlines.finish(|pixels, coverage| {
            let color = color.alpha(coverage);
            if uv.is_some() {
                let [a, b, c, d] = pixels.corners().map(|corner| (corner, color));
                self.band([a, b], [d, c], uv);
            } else if color.a > 0 {
                self.cover(pixels, color);
            }
        });
    }
}

/// The options of [`Frame::polygon`] and [`Frame::polyline`].
pub struct PathDraw<'f, 'a> {
    frame: &'f mut Frame<'a>,
    points: &'f [Vec2],
    closed: bool,
    width: Option<f32>,
    join: Join,
    cap: Cap,
    color: Color,
}

impl PathDraw<'_, '_> {
    options! {
        /// Sets the colour, which starts white.
        fn color(self, color: Color) { self.color = color; }
        /// Sets a polyline's width.
        fn width(self, width: f32) { self.width = Some(width); }
        /// Draws only a line of this width along a polygon's edges, half inside it and half outside.
        /// The [outline](crate::ShapeDraw::outline) of a rectangle or a circle lies wholly inside.
        fn outline(self, width: f32) { self.width = Some(width); }
        /// Sets how the line turns corners.
        fn join(self, join: Join) { self.join = join; }
        /// Sets how a polyline ends.
        fn cap(self, cap: Cap) { self.cap = cap; }
    }

    fn fill(&mut self, scratch: &mut Scratch) {
        let Scratch { points, indices, cutter, scanlines, .. } = scratch;
        let color = self.color;
        let frame = &mut *self.frame;
        let uv = frame.uv_map(|| bounds(self.points.iter().copied()));
        if let [a, b, c] = points[..] {
            return frame.smooth_triangle([a, b, c].map(|point| (point, color)), uv);
        }
        if points.len() > FEW_POINTS && !frame.state.moves_vertices {
            simplify(points);
        }

        // Ear clipping cuts it into triangles.
        let corners = points.iter().map(|point| point.as_dvec2().to_array());
        cutter.get_or_insert_default().earcut(corners, &[], indices);
        let triangles = indices.as_chunks::<3>().0.iter();
        let triangles = triangles.map(|triangle| triangle.map(|index| points[index as usize]));
        if frame.state.has_hard_edges() {
            for triangle in triangles {
                frame.hard_triangle(triangle.map(|point| (point, color)), uv);
            }
        } else if points.len() <= FEW_POINTS && is_sliver(points) && !frame.state.moves_vertices {
            scanlines.begin(bounds(points.iter().copied()), frame.state.clip, false);
            for triangle in triangles {
                scanlines.add(&triangle);
            }
            frame.fill_scanlines(scanlines, color, uv);
        } else {
            frame.fill_with_fringe(points, indices, |_| color, uv);
        }
    }

    /// `width` is in pixels.
    fn stroke(&mut self, scratch: &mut Scratch, width: f32) {
        let Scratch { points, headings, scanlines, .. } = scratch;
        let frame = &mut *self.frame;
        let state = frame.state;
        let hard = state.has_hard_edges();
        // A line thinner than a pixel is a fainter one.
        let color = if hard { self.color } else { self.color.alpha(width.min(1.0)) };
        let half = width.max(1.0) / 2.0;
        let stroke = Stroke { points, closed: self.closed, half, join: self.join, cap: self.cap };
        let uv = frame.uv_map(|| stroke.bounds(state.transform.inverse()));

        // A strip of triangles is the cheapest way, but is drawn twice wherever it overlaps itself.
        let hides_overlaps = self.color.a == 255 && state.blends_plainly();
        let mut needs_scanning =
            || stroke.may_overlap(headings) && rows_crossed(points, state.clip) <= SCANNED_ROWS;
        if state.moves_vertices || !hard && (hides_overlaps || !needs_scanning()) {
            stroke.strip(|from, to| {
                let colored =
                    |rib: [(Vec2, f32); 2]| rib.map(|(at, cover)| (at, color.alpha(cover)));
                frame.band(colored(from), colored(to), uv);
            });
        } else {
            scanlines.begin(bounds(points.iter().copied()).grow(stroke.reach()), state.clip, hard);
            stroke.pieces(|piece| scanlines.add(piece));
            frame.fill_scanlines(scanlines, color, uv);
        }
    }
}

impl Drop for PathDraw<'_, '_> {
    fn drop(&mut self) {
        let mut scratch = std::mem::take(&mut self.frame.canvas.scratch);
        let points = &mut scratch.points;
        let state = self.frame.state;

        // Take the points to pixels, and leave out any within a hundredth of one of the point before.
        points.clear();
        points.extend(self.points.iter().map(|&point| state.transform.transform_point2(point)));
        let same = |a: Vec2, b: Vec2| a.distance_squared(b) < 1e-4;
        points.dedup_by(|a, b| same(*a, *b));
        if self.closed && points.len() > 1 && same(points[0], points[points.len() - 1]) {
            points.pop();
        }

        let sane = points.iter().all(|point| point.abs().cmplt(Vec2::splat(1e15)).all());
        // A line has one width all along, so under a stretch it takes the geometric mean of the scales.
        let width = self.width.map(|width| width * state.scale * state.aspect.sqrt());
        let sane = sane && self.frame.claim_pixels_for_path(points, width.unwrap_or(0.0));
        match width {
            None if sane && points.len() > 2 => self.fill(&mut scratch),
            Some(width) if sane && points.len() > 1 && width > 0.0 && width < 1e9 => {
                self.stroke(&mut scratch, width);
            }
            _ => {}
        }
        self.frame.canvas.scratch = scratch;
    }
}

/// How many rows of pixels inside `clip` a line runs up and down through.
fn rows_crossed(points: &[Vec2], clip: Rect) -> f32 {
    let row = |point: Vec2| point.y.max(clip.min.y).min(clip.max.y);
    points.windows(2).map(|edge| (row(edge[1]) - row(edge[0])).abs()).sum()
}

/// Positive if the points run clockwise (the shoelace formula).
fn signed_area(points: &[Vec2]) -> f32 {
    let twice = |edge: &[Vec2]| (edge[0] - points[0]).perp_dot(edge[1] - points[0]);
    points.windows(2).map(twice).sum::<f32>() / 2.0
}

/// Whether a polygon is long, and under two pixels wide on average. The fringes of its two sides
/// would then cross. A strip's area is its width times half its perimeter, hence the test.
fn is_sliver(points: &[Vec2]) -> bool {
    let open: f32 = points.windows(2).map(|edge| edge[0].distance(edge[1])).sum();
    let perimeter = open + points[0].distance(points[points.len() - 1]);
    perimeter > 16.0 && signed_area(points).abs() < perimeter
}

/// Leaves out the points that make no difference to the eye, in one pass.
///
/// A path of length `l` between two points that are `c` apart stays inside the ellipse that has
/// them as its foci, so it is never further than `√(l² − c²) / 2` from the line between them.
fn simplify(points: &mut Vec<Vec2>) {
    let mut kept = 1;
    let mut length = 0.0;
    let mut last = points[0];
    for index in 1..points.len() {
        let point = points[index];
        let step = point.as_dvec2().distance(last.as_dvec2());
        length += step;
        let chord_squared = point.as_dvec2().distance_squared(points[kept - 1].as_dvec2());
        if length * length - chord_squared > 4.0 * TOLERANCE * TOLERANCE && index > 1 {
            points[kept] = last;
            kept += 1;
            length = step;
        }
        last = point;
    }
    points[kept] = last;
    points.truncate(kept + 1);
}
