//! What follows from a body's shapes and densities.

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
        let (points, centroid) = (shape.points(), moments(shape).1.as_vec2());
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
pub(super) struct Lump {
    mass: f64,
    /// In the owner's frame.
    centroid: DVec2,
    /// About that centroid.
    inertia: f64,
}

impl Lump {
    /// `offset` is the shape's position and angle in the owner's frame, unless it is the owner's.
    pub fn new(shape: &Shape, density: f32, offset: Option<(Vec2, f32)>) -> Self {
        let (area, mut centroid, moment) = moments(shape);
        if let Some((position, angle)) = offset {
            centroid = position.as_dvec2() + rotation(angle).as_dvec2().rotate(centroid);
        }
        Self { mass: area * f64::from(density), centroid, inertia: moment * f64::from(density) }
    }

    fn join(self, other: Self) -> Self {
        let mass = self.mass + other.mass;
        let part = if mass > 0.0 { other.mass / mass } else { 0.0 };
        let apart = other.centroid - self.centroid;
        // By the parallel-axis theorem the two add `m1·m2 / (m1 + m2)` times their distance squared.
        let inertia = self.inertia + other.inertia + self.mass * part * apart.length_squared();
        Self { mass, centroid: self.centroid + apart * part, inertia }
    }
}

impl MassData {
    pub fn new(body: &Body, lumps: impl Iterator<Item = Lump>) -> Result<Self> {
        let Lump { mass, centroid, inertia } =
            lumps.reduce(Lump::join).ok_or(Error::NoColliders)?;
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
    let (points, r) = (shape.points(), f64::from(shape.radius()));
    let first = points[0].as_dvec2();
    if points.len() <= 2 {
        // A rectangle and two half discs, whose centroids lie 4r/3π beyond its ends.
        let last = points[points.len() - 1].as_dvec2();
        let length = first.distance(last);
        let (disc, rect) = (PI * r * r, 2.0 * r * length);
        let ends = disc * (r * r / 2.0 + length * length / 4.0 + length * 4.0 * r / (3.0 * PI));
        let middle = rect * (4.0 * r * r + length * length) / 12.0;
        return (disc + rect, (first + last) / 2.0, ends + middle);
    }
    // A fan of triangles from the first corner, then the parallel-axis theorem.
    let (mut area, mut weighted, mut moment) = (0.0, DVec2::ZERO, 0.0);
    for pair in points[1..].windows(2) {
        let (a, b) = (pair[0].as_dvec2() - first, pair[1].as_dvec2() - first);
        let part = a.perp_dot(b) / 2.0;
        area += part;
        weighted += (a + b) * (part / 3.0);
        moment += part * (a.dot(a) + a.dot(b) + b.dot(b)) / 6.0;
    }
    let centroid = if area > 0.0 { weighted / area } else { DVec2::ZERO };
    (area, first + centroid, moment - area * centroid.length_squared())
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
