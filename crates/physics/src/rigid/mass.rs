//! Mass properties: what follows from a body's shapes and densities.
//!
//! A shape's mass is its density times its area, and its moment of inertia is its density times the
//! integral of `|x|²` over that area. [`moments`] gives both. They are moved to another centre by the
//! parallel-axis theorem: about a point `d` from the centre of mass, the inertia is `I + m·d²`.

use super::{Body, BodyKind};
use crate::Shape;
use crate::error::{Error, LIMIT, Result};
use crate::geometry::{next, rotation};
use glam::{DVec2, Vec2};
use std::f64::consts::PI;

/// What follows from one shape.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct ShapeData {
    /// Outward, by edge, in the shape's own frame.
    pub normals: [Vec2; Shape::MAX_POINTS],
    /// In the shape's own frame.
    pub centroid: Vec2,
    /// The radius of the biggest circle about the centroid that fits inside.
    pub inner_radius: f32,
    /// From the body's centre of mass to the furthest point of the core.
    pub core_radius: f32,
}

impl ShapeData {
    /// `centre` is the body's centre of mass, in the shape's own frame.
    pub fn new(shape: &Shape, centre: Vec2) -> Self {
        let points = shape.points();
        let (_, centroid, _) = moments(shape);
        let centroid = centroid.as_vec2();
        let mut normals = [Vec2::ZERO; Shape::MAX_POINTS];
        let mut inner_radius = f32::MAX;
        for (i, &point) in points.iter().enumerate() {
            let edge = points[next(i, points.len())].as_dvec2() - point.as_dvec2();
            normals[i] = -edge.perp().normalize_or_zero().as_vec2();
            let inset = normals[i].dot(point - centroid).max(0.0);
            inner_radius = inner_radius.min(inset + shape.radius());
        }
        Self { normals, centroid, inner_radius, core_radius: shape.core_radius(centre) }
    }
}

/// What follows from all of a body's shapes.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct MassData {
    /// 0 unless the body is dynamic, as is the inverse inertia.
    pub inverse_mass: f32,
    pub inverse_inertia: f32,
    /// The centre of mass, in the owner's frame.
    pub centroid: Vec2,
}

/// One shape's share of a body's mass.
#[derive(Clone, Copy)]
pub(super) struct ShapeMass {
    mass: f64,
    /// In the owner's frame.
    centroid: DVec2,
    /// About that centroid.
    inertia: f64,
}

impl ShapeMass {
    /// `offset` is the shape's position and angle in the owner's frame, unless it is the owner's.
    pub fn new(shape: &Shape, density: f32, offset: Option<(Vec2, f32)>) -> Self {
        let (area, mut centroid, moment) = moments(shape);
        if let Some((position, angle)) = offset {
            centroid = position.as_dvec2() + rotation(angle).as_dvec2().rotate(centroid);
        }
        Self { mass: area * f64::from(density), centroid, inertia: moment * f64::from(density) }
    }

    /// Two shapes as one.
    fn join(self, other: Self) -> Self {
        let mass = self.mass + other.mass;
        let part = if mass > 0.0 { other.mass / mass } else { 0.0 };
        let apart = other.centroid - self.centroid;
        // The common centre is `part·d` from the first and `(1 - part)·d` from the second. Their
        // two parallel-axis terms add up to `m1·m2 / (m1 + m2) · d²`.
        let inertia = self.inertia + other.inertia + self.mass * part * apart.length_squared();
        Self { mass, centroid: self.centroid + apart * part, inertia }
    }
}

impl MassData {
    /// Refuses a dynamic body whose mass or inertia is too small or too great to divide by.
    pub fn new(body: &Body, shapes: impl Iterator<Item = ShapeMass>) -> Result<Self> {
        let ShapeMass { mass, centroid, inertia } =
            shapes.reduce(ShapeMass::join).ok_or(Error::NoColliders)?;
        let mut data = Self { centroid: centroid.as_vec2(), ..Self::default() };
        if body.kind == BodyKind::Dynamic {
            let limit = f64::from(LIMIT);
            if !(1.0 / limit..=limit).contains(&mass) || inertia < 1.0 / (limit * limit) {
                return Err(Error::BadMass);
            }
            data.inverse_mass = mass.recip() as f32;
            data.inverse_inertia = if body.fixed_rotation { 0.0 } else { inertia.recip() as f32 };
        }
        Ok(data)
    }
}

/// A shape's area, centroid, and second moment of area about the centroid.
fn moments(shape: &Shape) -> (f64, DVec2, f64) {
    match *shape.points() {
        [centre] => capsule_moments(centre, centre, shape.radius()),
        [a, b] => capsule_moments(a, b, shape.radius()),
        _ => polygon_moments(shape.points()),
    }
}

/// A capsule is a rectangle and two half discs. With no length, it is a circle.
///
/// A rectangle of width `w` and height `h` has the moment `area·(w² + h²)/12`. A half disc has
/// `area·r²/2` about the middle of its flat side, and its centroid lies `c = 4r/3π` from there. The
/// parallel-axis theorem moves that moment to the centroid, and then out to the capsule's middle,
/// `length/2 + c` away:
///
/// ```text
/// r²/2 - c² + (length/2 + c)² = r²/2 + length²/4 + length·c
/// ```
fn capsule_moments(a: Vec2, b: Vec2, radius: f32) -> (f64, DVec2, f64) {
    let [a, b] = [a, b].map(|end| end.as_dvec2());
    let r = f64::from(radius);
    let length = a.distance(b);
    let disc_area = PI * r * r;
    let rect_area = 2.0 * r * length;
    let ends = disc_area * (r * r / 2.0 + length * length / 4.0 + length * 4.0 * r / (3.0 * PI));
    let middle = rect_area * (4.0 * r * r + length * length) / 12.0;
    (disc_area + rect_area, (a + b) / 2.0, ends + middle)
}

/// A polygon is a fan of triangles from its first corner.
///
/// With that corner as the origin, a triangle's points are `s·a + t·b`, for `s, t ≥ 0` and
/// `s + t ≤ 1`. Its area is `(a × b)/2`, and its centroid `(a + b)/3`. Over the triangle, `s²` and
/// `t²` have the mean 1/6, and `s·t` has 1/12. So `|s·a + t·b|²` has the mean `(a·a + a·b + b·b)/6`.
fn polygon_moments(points: &[Vec2]) -> (f64, DVec2, f64) {
    let origin = points[0].as_dvec2();
    let mut area = 0.0;
    let mut weighted_centroids = DVec2::ZERO;
    let mut moment = 0.0;
    for side in points[1..].windows(2) {
        let a = side[0].as_dvec2() - origin;
        let b = side[1].as_dvec2() - origin;
        let triangle = a.perp_dot(b) / 2.0;
        area += triangle;
        weighted_centroids += (a + b) * (triangle / 3.0);
        moment += triangle * (a.dot(a) + a.dot(b) + b.dot(b)) / 6.0;
    }
    let centroid = if area > 0.0 { weighted_centroids / area } else { DVec2::ZERO };
    // The parallel-axis theorem moves the moment from the first corner to the centroid.
    (area, origin + centroid, moment - area * centroid.length_squared())
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::vec2;

    #[test]
    fn moments_match_a_sum_over_small_squares() {
        let triangle = Shape::polygon(&[vec2(-8.0, 1.0), vec2(2.0, 9.0), vec2(7.0, -6.0)]);
        let capsule = Shape::capsule(vec2(-4.0, 1.0), vec2(5.0, 3.0), 3.0);
        for shape in [triangle, capsule, Shape::circle(6.0)].map(Result::unwrap) {
            let (area, centroid, moment) = moments(&shape);
            let samples =
                (0..160_000).map(|i| vec2((i % 400) as f32, (i / 400) as f32) / 20.0 - 9.987);
            let inside: Vec<_> = samples
                .filter(|&p| shape.distance(p) == 0.0)
                .map(|p| p.as_dvec2() - centroid)
                .collect();
            let summed: f64 = inside.iter().map(|p| p.length_squared() / 400.0).sum();
            assert!((inside.len() as f64 / 400.0 / area - 1.0).abs() < 0.01);
            assert!(inside.iter().sum::<DVec2>().length() / (inside.len() as f64) < 0.02);
            assert!((summed / moment - 1.0).abs() < 0.01);
        }
    }
}
