//! The one shape type: a convex core of up to eight points, thickened by a radius.

use super::{Bounds, Segment, convex::Minkowski, next, rotation, segment::orientation};
use crate::error::{Error, OrPanic, Result, finite_vector, not_negative};
use glam::{DVec2, Vec2, vec2};
use std::f32::consts::{PI, TAU};

/// A circle, segment, capsule, rectangle or convex polygon. It is always finite.
///
/// Each has two constructors. [`new_circle`](Self::new_circle) and its kin are for a game's own
/// numbers, and panic on a bad one. [`circle`](Self::circle) and its kin are for outside data, such
/// as a level file, and give an [`Error`].
///
/// ```
/// # use physics::{Shape, vec2};
/// let brick = Shape::new_rect(vec2(40.0, 20.0));
/// assert_eq!(brick.closest_point(vec2(50.0, 0.0)), vec2(20.0, 0.0));
/// assert_eq!(brick.distance(vec2(50.0, 0.0)), 30.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)] // A segment's data then shares one cache line.
pub struct Shape {
    /// How many of the points are in use.
    count: u32,
    radius: f32,
    /// Wound so that the area is positive: an edge's outward normal is `-edge.perp()`.
    points: [Vec2; Self::MAX_POINTS],
}

impl Shape {
    /// The most corners that a polygon may have.
    pub const MAX_POINTS: usize = 8;

    /// A circle around the origin. With radius 0 it is a point.
    #[track_caller]
    pub fn new_circle(radius: f32) -> Self {
        Self::circle(radius).or_panic()
    }

    /// A line with no thickness, solid from both sides.
    #[track_caller]
    pub fn new_segment(a: Vec2, b: Vec2) -> Self {
        Self::segment(a, b).or_panic()
    }

    /// Everything within `radius` of the segment from `a` to `b`.
    #[track_caller]
    pub fn new_capsule(a: Vec2, b: Vec2, radius: f32) -> Self {
        Self::capsule(a, b, radius).or_panic()
    }

    /// A box of the given full width and height, centred on the origin.
    #[track_caller]
    pub fn new_rect(size: Vec2) -> Self {
        Self::rect(size).or_panic()
    }

    /// A convex polygon from its corners in order, either way round. Repeated points and points
    /// in the middle of an edge are dropped.
    #[track_caller]
    pub fn new_polygon(points: &[Vec2]) -> Self {
        Self::polygon(points).or_panic()
    }

    /// [`new_circle`](Self::new_circle) for outside data.
    pub fn circle(radius: f32) -> Result<Self> {
        not_negative("radius", radius)?;
        Ok(Self::disc(radius))
    }

    /// [`new_segment`](Self::new_segment) for outside data.
    pub fn segment(a: Vec2, b: Vec2) -> Result<Self> {
        Self::capsule(a, b, 0.0)
    }

    /// [`new_capsule`](Self::new_capsule) for outside data.
    pub fn capsule(a: Vec2, b: Vec2, radius: f32) -> Result<Self> {
        finite_vector("end", a)?;
        finite_vector("end", b)?;
        not_negative("radius", radius)?;
        Ok(if a == b { Self::new(&[a], radius) } else { Self::new(&[a, b], radius) })
    }

    /// [`new_rect`](Self::new_rect) for outside data.
    pub fn rect(size: Vec2) -> Result<Self> {
        not_negative("width", size.x)?;
        not_negative("height", size.y)?;
        let half = size / 2.0;
        if half.min_element() == 0.0 {
            return Self::segment(-half, half);
        }
        Ok(Self::new(&[-half, vec2(half.x, -half.y), half, vec2(-half.x, half.y)], 0.0))
    }

    /// [`new_polygon`](Self::new_polygon) for outside data.
    pub fn polygon(points: &[Vec2]) -> Result<Self> {
        points.iter().try_for_each(|&point| finite_vector("corner", point))?;

        // Keep only the points at which the outline turns.
        let mut ring = points.to_vec();
        ring.dedup();
        if ring.first() == ring.last() {
            ring.pop();
        }
        let n = ring.len();
        let turns =
            |&i: &usize| orientation(ring[(i + n - 1) % n], ring[i], ring[next(i, n)]) != 0.0;
        let mut corners: Vec<_> = (0..n).filter(turns).map(|i| ring[i]).collect();
        if corners.len() > Self::MAX_POINTS {
            return Err(Error::TooManyPoints);
        }

        // Wind them so that the area is positive.
        let &[a, b, c, ..] = &corners[..] else { return Err(Error::NotConvex) };
        if orientation(a, b, c) < 0.0 {
            corners.reverse();
        }

        // Convex means that all the other corners lie strictly inside every edge.
        let n = corners.len();
        let inside =
            |i, k| orientation(corners[i], corners[next(i, n)], corners[(i + k) % n]) > 0.0;
        let convex = (0..n).all(|i| (2..n).all(|k| inside(i, k)));
        if convex { Ok(Self::new(&corners, 0.0)) } else { Err(Error::NotConvex) }
    }

    /// The core: a circle's centre, a segment's or capsule's ends, or a polygon's corners.
    #[inline]
    pub fn points(&self) -> &[Vec2] {
        &self.points[..self.count as usize]
    }

    /// How far the surface lies outside the core.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The point of the shape nearest to `point`, which is `point` itself if it is inside.
    pub fn closest_point(&self, point: Vec2) -> Vec2 {
        let (gap, normal) = self.gap(point);
        (point.as_dvec2() - normal * gap.max(0.0)).as_vec2()
    }

    /// How far `point` is from the shape; 0 if it is inside.
    pub fn distance(&self, point: Vec2) -> f32 {
        let (gap, _) = self.gap(point);
        if gap < 0.0 { 0.0 } else { gap as f32 }
    }

    /// The boundary as consecutive lines, with 32 to a whole circle.
    pub fn outline(&self) -> impl Iterator<Item = Segment> + use<> {
        let shape = *self;
        let n = self.count as usize;
        // How many points go round each corner of the core, and how many lines join them all.
        let (per_corner, lines) = match (shape.radius > 0.0, n) {
            (true, 1) => (32, 32), // A circle.
            (true, _) => (17, 34), // A capsule: two half circles, and the two sides.
            (false, 2) => (1, 1),  // A segment.
            (false, _) => (1, n),  // A polygon, or a point.
        };
        let axis = (shape.points[0] - shape.points[n - 1]).normalize_or(Vec2::X);
        let point = move |i: usize| {
            let corner = i / per_corner % n;
            let step = i % per_corner;
            let angle = corner as f32 * PI + step as f32 * (TAU / 32.0);
            shape.points[corner] - axis.perp().rotate(rotation(angle)) * shape.radius
        };
        (0..lines).map(move |i| Segment::new(point(i), point(i + 1)))
    }

    fn new(core: &[Vec2], radius: f32) -> Self {
        let mut shape = Self { count: core.len() as u32, ..Self::disc(radius) };
        shape.points[..core.len()].copy_from_slice(core);
        shape
    }

    /// A circle whose radius has been checked already.
    #[inline]
    pub(crate) const fn disc(radius: f32) -> Self {
        Self { count: 1, radius, points: [Vec2::ZERO; Self::MAX_POINTS] }
    }

    /// The distance from the surface to `point`, which is negative inside, and the outward normal.
    fn gap(&self, point: Vec2) -> (f64, DVec2) {
        let (distance, normal) =
            Minkowski::with(self, &Self::disc(0.0), point.as_dvec2(), |difference| {
                difference.separation(DVec2::ZERO)
            });
        (distance - f64::from(self.radius), normal)
    }

    /// The shape turned about the origin by `rotation` (cosine, sine), then moved to `position`.
    #[inline(always)]
    pub(crate) fn placed(&self, position: Vec2, rotation: Vec2) -> Self {
        let mut placed = *self;
        placed.place(self, position, rotation);
        placed
    }

    /// The same, into this copy of `source`.
    #[inline(always)]
    pub(crate) fn place(&mut self, source: &Self, position: Vec2, rotation: Vec2) {
        for (point, &original) in self.points.iter_mut().zip(source.points()) {
            *point = position + rotation.rotate(original);
        }
    }

    /// The shape enlarged or shrunk about the origin.
    pub(crate) fn scaled(&self, factor: f32) -> Self {
        Self { radius: self.radius * factor, ..self.placed(Vec2::ZERO, vec2(factor, 0.0)) }
    }

    /// The shape with `amount` taken off both of its sides along the unit vector `axis`.
    pub(crate) fn narrowed(&self, axis: Vec2, amount: f32) -> Self {
        let mut narrowed = *self;
        if self.radius >= amount {
            narrowed.radius -= amount;
            return narrowed;
        }
        // Scale the core towards its middle, but by no more than half.
        let low = -self.support(-axis);
        let high = self.support(axis);
        let shrink = (2.0 * amount / (high - low)).min(0.5);
        for point in &mut narrowed.points[..self.count as usize] {
            *point -= axis * ((point.dot(axis) - (low + high) / 2.0) * shrink);
        }
        narrowed
    }

    /// How far the shape reaches along the unit vector `direction`.
    pub(crate) fn support(&self, direction: Vec2) -> f32 {
        let heights = self.points().iter().map(|point| point.dot(direction));
        heights.fold(f32::MIN, f32::max) + self.radius
    }

    /// The distance from `pivot` to the furthest point of the core.
    pub(crate) fn core_radius(&self, pivot: Vec2) -> f32 {
        let distances = self.points().iter().map(|point| point.distance_squared(pivot));
        distances.fold(0.0, f32::max).sqrt()
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::around(self.points()).grown(self.radius)
    }
}
