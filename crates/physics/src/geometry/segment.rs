//! Line segments and their exact intersection.
//!
//! Every decision here is the sign of one determinant, [`orientation`], which is computed exactly.
//! So the answers never contradict each other, as they can with an epsilon. Only the coordinates of
//! a crossing point are rounded.

use super::Bounds;
use glam::Vec2;

/// The points from `a` to `b`, ends included. With equal ends it is a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Segment {
    /// One end.
    pub a: Vec2,
    /// The other end.
    pub b: Vec2,
}

/// What two segments have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Intersection {
    /// One point, which lies within the bounds of both.
    Point(Vec2),
    /// A stretch of some length, running the same way as the first segment.
    Overlap(Segment),
}

/// `(b - a) × (c - a)`: twice the signed area of the triangle. Its sign says on which side of the
/// line from `a` to `b` the point `c` lies, and it is 0 only if the three are exactly in line.
///
/// In plain floats, the two products can cancel and leave a rounding error of the wrong sign.
/// Shewchuk's adaptive predicate computes them so, compares the result with a bound on that error,
/// and goes on in exact arithmetic only if the sign is in doubt. It asks that nothing overflows or
/// underflows, which products of `f32` values cannot do in `f64`.
pub(super) fn orientation(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    let coord = |p: Vec2| robust::Coord { x: p.x, y: p.y };
    robust::orient2d(coord(a), coord(b), coord(c))
}

impl Segment {
    /// The segment from `a` to `b`.
    pub const fn new(a: Vec2, b: Vec2) -> Self {
        Self { a, b }
    }

    /// Where the segments meet. The kind of answer is exact for all finite input; a segment with
    /// a NaN or infinite end meets nothing.
    ///
    /// ```
    /// # use physics::{Intersection, Segment, vec2};
    /// let rising = Segment::new(vec2(0.0, 0.0), vec2(4.0, 4.0));
    /// let falling = Segment::new(vec2(0.0, 4.0), vec2(4.0, 0.0));
    /// assert_eq!(rising.intersect(falling), Some(Intersection::Point(vec2(2.0, 2.0))));
    /// ```
    pub fn intersect(self, other: Self) -> Option<Intersection> {
        let ours = self.bounds();
        let theirs = other.bounds();
        if !(ours.overlaps(theirs) && self.is_finite() && other.is_finite()) {
            return None;
        }

        // They meet unless one has both of its ends strictly on one side of the other's line.
        let [a, b] = [self.a, self.b].map(|end| orientation(other.a, other.b, end));
        let [c, d] = [other.a, other.b].map(|end| orientation(self.a, self.b, end));
        let same_side = |p: f64, q: f64| (p > 0.0 && q > 0.0) || (p < 0.0 && q < 0.0);
        if same_side(a, b) || same_side(c, d) {
            return None;
        }
        if [a, b, c, d] == [0.0; 4] {
            return Some(self.shared_stretch(other));
        }

        // An end that lies on the other's line is the meeting point, with no rounding.
        for (side, end) in [(a, self.a), (b, self.b), (c, other.a), (d, other.b)] {
            if side == 0.0 {
                return Some(Intersection::Point(end));
            }
        }

        // Along a segment, the orientation changes linearly from `from` to `to`. It is 0 at the
        // fraction `from / (from - to)`. The two have opposite signs, so nothing cancels.
        // Interpolating along the shorter segment loses the least.
        let (along, from, to) = if ours.size().max_element() <= theirs.size().max_element() {
            (self, a, b)
        } else {
            (other, c, d)
        };
        let point = (along.b.as_dvec2() * from - along.a.as_dvec2() * to) / (from - to);
        // Rounding may not take the point out of either segment's box.
        let point = point.as_vec2().max(ours.min.max(theirs.min)).min(ours.max.min(theirs.max));
        // `min` and `max` leave the sign of a zero to the platform; adding zero settles it.
        Some(Intersection::Point(point + 0.0))
    }

    /// The common part of collinear segments whose bounds overlap.
    fn shared_stretch(self, other: Self) -> Intersection {
        // On one line, points are ordered by x and then y.
        let before = |p: Vec2, q: Vec2| (p.x, p.y) < (q.x, q.y);
        let sorted = |s: Self| if before(s.b, s.a) { (s.b, s.a) } else { (s.a, s.b) };
        let (a, b) = sorted(self);
        let (c, d) = sorted(other);
        // The common part runs from the later start to the earlier end.
        let low = if before(a, c) { c } else { a };
        let high = if before(d, b) { d } else { b };
        if low == high {
            Intersection::Point(low)
        } else if a == self.a {
            Intersection::Overlap(Self::new(low, high))
        } else {
            Intersection::Overlap(Self::new(high, low))
        }
    }

    /// Which side of the line through `a` and `b` a point is on, exactly: the sign of
    /// `(b - a) × (point - a)`. With y down, 1 is to the right of the way from `a` to `b`.
    pub fn side(self, point: Vec2) -> i8 {
        let turn = orientation(self.a, self.b, point);
        i8::from(turn > 0.0) - i8::from(turn < 0.0)
    }

    /// The point of the segment nearest to `point`.
    pub fn closest_point(self, point: Vec2) -> Vec2 {
        let a = self.a.as_dvec2();
        let edge = self.b.as_dvec2() - a;
        // The point projects onto the line at the fraction `along / |edge|²` of the way.
        let along = (point.as_dvec2() - a).dot(edge);
        if along <= 0.0 {
            self.a
        } else if along >= edge.length_squared() {
            self.b
        } else {
            (a + edge * (along / edge.length_squared())).as_vec2()
        }
    }

    /// How far `point` is from the segment.
    pub fn distance(self, point: Vec2) -> f32 {
        self.closest_point(point).as_dvec2().distance(point.as_dvec2()) as f32
    }

    pub(super) fn is_finite(self) -> bool {
        self.a.is_finite() && self.b.is_finite()
    }

    fn bounds(self) -> Bounds {
        Bounds::around(&[self.a, self.b])
    }
}
