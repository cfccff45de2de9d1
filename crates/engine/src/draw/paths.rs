//! Polygons, polylines and triangles, cut into triangles with a fringe that fades out over one pixel.

use super::frame::options;
use super::quad::{Quad, feature, flag};
use super::{Cap, Frame};
use crate::base::color::Color;
use glam::Vec2;
use std::f32::consts::PI;

/// A mitre longer than this many half widths becomes a bevel.
const MITRE_LIMIT: f32 = 4.0;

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

#[derive(Default)]
pub(super) struct Scratch {
    /// In pixels.
    points: Vec<Vec2>,
    indices: Vec<u32>,
    cutter: Option<earcut::Earcut<f32>>,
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

    /// Draws a line, 1 wide, through the points.
    pub fn polyline<'f>(&'f mut self, points: &'f [Vec2]) -> PathDraw<'f, 'a> {
        let mut path = self.polygon(points).width(1.0);
        path.closed = false;
        path
    }

    /// Fills a triangle.
    pub fn triangle(&mut self, points: [Vec2; 3]) -> TriangleDraw<'_, 'a> {
        TriangleDraw { frame: self, points, colors: [Color::WHITE; 3] }
    }

    /// A triangle in pixels, without smoothing.
    pub(super) fn hard_triangle(&mut self, [a, b, c]: [(Vec2, Color); 3]) {
        let (low, high) = (a.0.min(b.0).min(c.0), a.0.max(b.0).max(c.0));
        if (a.0 + b.0 + c.0).is_finite()
            && self.sees((low + high) / 2.0, (high - low) / 2.0, Vec2::ZERO)
        {
            let data = bytemuck::cast([b.1, c.1]);
            self.push(
                Quad { center: a.0, x: b.0, y: c.0, color: a.1, data, flags: flag::TRIANGLE },
                feature::FLATS,
            );
        }
    }

    fn band(&mut self, from: [(Vec2, Color); 2], to: [(Vec2, Color); 2]) {
        self.hard_triangle([from[0], from[1], to[1]]);
        self.hard_triangle([from[0], to[1], to[0]]);
    }

    fn fill(&mut self, points: &[Vec2], indices: &[u32], color: impl Fn(usize) -> Color) {
        let count = points.len();
        let area: f32 = (1..count - 1)
            .map(|i| (points[i] - points[0]).perp_dot(points[i + 1] - points[0]))
            .sum();
        // Half a pixel in, and half a pixel out.
        let rim = |i: usize| {
            let [before, here, after] = [count - 1, 0, 1].map(|step| points[(i + step) % count]);
            let inward =
                mitre((here - before).normalize_or_zero(), (after - here).normalize_or_zero());
            let inward = inward.clamp_length_max(2.0) * 0.5 * area.signum();
            [(here + inward, color(i)), (here - inward, color(i).alpha(0.0))]
        };
        for triangle in indices.as_chunks::<3>().0 {
            self.hard_triangle(triangle.map(|i| rim(i as usize)[0]));
        }
        if !indices.is_empty() {
            (0..count).for_each(|i| self.band(rim(i), rim((i + 1) % count)));
        }
    }
}

/// The offset from a corner that is 1 from both its edges, on the side of `perp`.
fn mitre(before: Vec2, after: Vec2) -> Vec2 {
    (before + after).perp() / (1.0 + before.dot(after)).max(1e-6)
}

/// The options of [`Frame::triangle`].
pub struct TriangleDraw<'f, 'a> {
    frame: &'f mut Frame<'a>,
    points: [Vec2; 3],
    colors: [Color; 3],
}

impl TriangleDraw<'_, '_> {
    options! {
        /// Sets the colour, which starts white.
        fn color(self, color: Color) { self.colors = [color; 3]; }
        /// Sets a colour at each point.
        fn colors(self, colors: [Color; 3]) { self.colors = colors; }
    }
}

impl Drop for TriangleDraw<'_, '_> {
    fn drop(&mut self) {
        let points = self.points.map(|point| self.frame.state.transform.transform_point2(point));
        self.frame.fill(&points, &[0, 1, 2], |i| self.colors[i]);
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
        /// Draws only a line of this width along a polygon's edges.
        fn outline(self, width: f32) { self.width = Some(width); }
        /// Sets how the line turns corners.
        fn join(self, join: Join) { self.join = join; }
        /// Sets how a polyline ends.
        fn cap(self, cap: Cap) { self.cap = cap; }
    }
}

impl Drop for PathDraw<'_, '_> {
    fn drop(&mut self) {
        let mut scratch = std::mem::take(&mut self.frame.canvas.scratch);
        let Scratch { points, indices, cutter } = &mut scratch;
        let state = self.frame.state;
        points.clear();
        points.extend(self.points.iter().map(|&point| state.transform.transform_point2(point)));
        let same = |a: Vec2, b: Vec2| a.distance_squared(b) < 1e-4;
        points.dedup_by(|a, b| same(*a, *b));
        if self.closed && points.len() > 1 && same(points[0], points[points.len() - 1]) {
            points.pop();
        }
        let sane = points.iter().all(|point| point.abs().cmplt(Vec2::splat(1e15)).all());
        match self.width.map(|width| width * state.scale * state.aspect.sqrt()) {
            None if sane && points.len() > 2 => {
                cutter.get_or_insert_default().earcut(
                    points.iter().map(Vec2::to_array),
                    &[],
                    indices,
                );
                self.frame.fill(points, indices, |_| self.color);
            }
            Some(width) if sane && points.len() > 1 && width > 0.0 && width < 1e9 => {
                // A line thinner than a pixel is a fainter one.
                let (color, half) = (self.color.alpha(width.min(1.0)), width.max(1.0) / 2.0);
                Stroke { frame: self.frame, half, color, last: None }.run(
                    points,
                    self.closed,
                    self.join,
                    self.cap,
                );
            }
            _ => {}
        }
        self.frame.canvas.scratch = scratch;
    }
}

/// Joins ribs across a line into one strip that does not overlap itself, so a translucent line is even.
struct Stroke<'f, 'a> {
    frame: &'f mut Frame<'a>,
    half: f32,
    color: Color,
    last: Option<[(Vec2, Color); 4]>,
}

impl Stroke<'_, '_> {
    fn run(&mut self, points: &[Vec2], closed: bool, join: Join, cap: Cap) {
        let count = points.len();
        let corner = |i: usize| [count - 1, 0, 1].map(|step| points[(i + step) % count]);
        if closed {
            (0..count).for_each(|i| self.corner(corner(i), join, usize::MAX));
            self.corner(corner(0), join, 1);
        } else {
            self.cap(points[0], (points[1] - points[0]).normalize(), cap, true);
            (1..count - 1).for_each(|i| self.corner(corner(i), join, usize::MAX));
            self.cap(
                points[count - 1],
                (points[count - 1] - points[count - 2]).normalize(),
                cap,
                false,
            );
        }
    }

    /// `left` and `right` lead from `at` to the two edges, in half widths.
    fn rib(&mut self, at: Vec2, left: Vec2, right: Vec2, color: Color) {
        let (inner, outer, clear) = (self.half - 0.5, self.half + 0.5, color.alpha(0.0));
        let rib = [
            (at + left * outer, clear),
            (at + left * inner, color),
            (at + right * inner, color),
            (at + right * outer, clear),
        ];
        if let Some(last) = self.last.replace(rib) {
            (0..3).for_each(|i| self.frame.band([last[i], last[i + 1]], [rib[i], rib[i + 1]]));
        }
    }

    /// Pieces for an arc of `angle` to be within a tenth of a pixel.
    fn steps(&self, angle: f32) -> usize {
        ((angle.abs() * (self.half / 0.8).sqrt()).ceil() as usize).clamp(1, 64)
    }

    /// Adds at most `most` ribs at the middle one of three points.
    fn corner(&mut self, [before, at, after]: [Vec2; 3], join: Join, most: usize) {
        let (a, b) = ((at - before).normalize(), (after - at).normalize());
        let (point, angle) = (mitre(a, b), a.angle_to(b));
        // On the inside, the edges' meeting point must not pass the neighbouring corners.
        let room = at.distance(before).min(at.distance(after)) / self.half;
        let inside = point.clamp_length_max((1.0 + room * room).sqrt()) * angle.signum();
        let pointed = join == Join::Miter && point.length() <= MITRE_LIMIT && a.dot(b) > -0.99
            || a.dot(b) > 0.995;
        let steps = if pointed {
            0
        } else if join == Join::Round {
            self.steps(angle)
        } else {
            1
        };
        for step in (0..=steps).take(most) {
            let outside = if pointed {
                point
            } else {
                Vec2::from_angle(angle * step as f32 / steps as f32).rotate(a.perp())
            };
            let (left, right) =
                if angle.signum() > 0.0 { (inside, -outside) } else { (outside, inside) };
            self.rib(at, left, right, self.color);
        }
    }

    fn cap(&mut self, at: Vec2, along: Vec2, cap: Cap, first: bool) {
        let (side, out) = (along.perp(), if first { -along } else { along });
        let steps = if cap == Cap::Round { self.steps(PI / 2.0) } else { 1 };
        for step in 0..=steps {
            // From 0 at the body of the line to 1 at its tip.
            let t = (if first { steps - step } else { step }) as f32 / steps as f32;
            if cap == Cap::Round {
                let turn = Vec2::from_angle(t * PI / 2.0);
                self.rib(
                    at,
                    out * turn.y + side * turn.x,
                    out * turn.y - side * turn.x,
                    self.color,
                );
            } else {
                let beyond = t - 0.5 + if cap == Cap::Square { self.half } else { 0.0 };
                self.rib(at + out * beyond, side, -side, self.color.alpha(1.0 - t));
            }
        }
    }
}
