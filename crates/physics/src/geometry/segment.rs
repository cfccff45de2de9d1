//! Line segments and their exact intersection.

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

/// `(b - a) × (c - a)` with an exact sign, by Shewchuk's adaptive predicate. Products of `f32`
/// values can neither overflow nor underflow in `f64`, which is all that it asks.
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
        let (mine, theirs) = (self.bounds(), other.bounds());
        if !(mine.overlaps(theirs) && self.is_finite() && other.is_finite()) {
            return None;
        }
        let [c, d] = [other.a, other.b].map(|p| orientation(self.a, self.b, p));
        let [a, b] = [self.a, self.b].map(|p| orientation(other.a, other.b, p));
        let same_side = |p: f64, q: f64| (p > 0.0 && q > 0.0) || (p < 0.0 && q < 0.0);
        if same_side(a, b) || same_side(c, d) {
            return None;
        }
        if [a, b, c, d] == [0.0; 4] {
            return Some(self.shared_stretch(other));
        }
        let ends = [(a, self.a), (b, self.b), (c, other.a), (d, other.b)];
        if let Some(&(_, end)) = ends.iter().find(|(side, _)| *side == 0.0) {
            return Some(Intersection::Point(end));
        }
        // Interpolating along the shorter segment loses the least.
        let (along, from, to) = if mine.size().max_element() <= theirs.size().max_element() {
            (self, a, b)
        } else {
            (other, c, d)
        };
        let point = (along.b.as_dvec2() * from - along.a.as_dvec2() * to) / (from - to);
        let point = point.as_vec2().max(mine.min.max(theirs.min)).min(mine.max.min(theirs.max));
        // `min` and `max` leave the sign of a zero to the platform; adding zero settles it.
        Some(Intersection::Point(point + 0.0))
    }

    /// The common part of collinear segments whose bounds overlap.
    fn shared_stretch(self, other: Self) -> Intersection {
        // On one line, points are ordered by x and then y.
        let before = |p: Vec2, q: Vec2| (p.x, p.y) < (q.x, q.y);
        let sorted = |s: Self| if before(s.b, s.a) { (s.b, s.a) } else { (s.a, s.b) };
        let ((a, b), (c, d)) = (sorted(self), sorted(other));
        let (low, high) = (if before(a, c) { c } else { a }, if before(d, b) { d } else { b });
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
        let (a, edge) = (self.a.as_dvec2(), self.b.as_dvec2() - self.a.as_dvec2());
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
