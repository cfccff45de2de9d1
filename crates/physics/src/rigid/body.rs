//! What a body is made of, and its mass.

use crate::error::{Error, LIMIT, Result, finite, finite_vector, not_negative};
use crate::geometry::next;
use crate::{ALL_LAYERS, Collider, Shape};
use glam::{DVec2, Vec2};
use std::f64::consts::PI;

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum BodyKind {
    /// Nothing. Other bodies cannot pass through it at any speed.
    Static,
    /// Only its own velocity, which nothing changes but the game.
    Kinematic,
    /// Gravity, forces and contacts.
    Dynamic,
}

/// How a collider behaves in a [`World`](crate::World).
///
/// ```
/// # use physics::{Body, vec2};
/// let rubber = Body::DYNAMIC.restitution(0.8).density(0.5).velocity(vec2(300.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Body {
    /// What moves it.
    pub kind: BodyKind,
    /// Of the centre of mass, in units a second.
    pub velocity: Vec2,
    /// In radians a second.
    pub spin: f32,
    /// Mass per unit of area; 1 by default.
    pub density: f32,
    /// A contact uses the geometric mean of its two bodies'; 0.5 by default.
    pub friction: f32,
    /// From 0 (dead, the default) to 1 (elastic). A contact uses the greater of its two bodies'.
    pub restitution: f32,
    /// Roughly the share of its velocity and spin that it loses in a second; 0 by default.
    pub damping: f32,
    /// Multiplies the world's gravity; 1 by default.
    pub gravity_scale: f32,
    /// The layers that it meets; all by default. Two bodies meet if each one's mask has the other.
    pub mask: u32,
    /// Whether it may fall asleep when at rest; true by default.
    pub can_sleep: bool,
}

impl Body {
    /// A body that never moves.
    pub const STATIC: Self = Self { kind: BodyKind::Static, ..Self::DYNAMIC };
    /// A body that the game moves.
    pub const KINEMATIC: Self = Self { kind: BodyKind::Kinematic, ..Self::DYNAMIC };
    /// A loose body.
    pub const DYNAMIC: Self = Self {
        kind: BodyKind::Dynamic,
        velocity: Vec2::ZERO,
        spin: 0.0,
        density: 1.0,
        friction: 0.5,
        restitution: 0.0,
        damping: 0.0,
        gravity_scale: 1.0,
        mask: ALL_LAYERS,
        can_sleep: true,
    };

    /// Sets the velocity.
    pub const fn velocity(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// Sets the spin.
    pub const fn spin(self, spin: f32) -> Self {
        Self { spin, ..self }
    }

    /// Sets the density.
    pub const fn density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// Sets the friction.
    pub const fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// Sets the restitution.
    pub const fn restitution(self, restitution: f32) -> Self {
        Self { restitution, ..self }
    }

    /// Sets the damping.
    pub const fn damping(self, damping: f32) -> Self {
        Self { damping, ..self }
    }

    /// Sets the gravity scale.
    pub const fn gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// Sets the mask.
    pub const fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Sets whether it may sleep.
    pub const fn can_sleep(self, can_sleep: bool) -> Self {
        Self { can_sleep, ..self }
    }

    fn check(&self) -> Result<()> {
        finite_vector("velocity", self.velocity)?;
        finite("spin", self.spin)?;
        finite("gravity_scale", self.gravity_scale)?;
        not_negative("density", self.density)?;
        not_negative("friction", self.friction)?;
        not_negative("restitution", self.restitution)?;
        not_negative("damping", self.damping)
    }
}

/// What follows from a body and its collider.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct MassData {
    /// 0 unless the body is dynamic, as is the inverse inertia.
    pub inverse_mass: f32,
    pub inverse_inertia: f32,
    /// The centre of mass, in the shape's own frame.
    pub centroid: Vec2,
    /// The radius of the biggest circle about the centroid that fits inside.
    pub inner_radius: f32,
    /// Outward, by edge, in the shape's own frame.
    pub normals: [Vec2; Shape::MAX_POINTS],
}

impl MassData {
    /// Checks the pair, and works out the rest.
    pub fn new(collider: &Collider, body: &Body) -> Result<Self> {
        collider.check().and(body.check())?;
        let (points, radius) = (collider.shape.points(), collider.shape.radius());
        let (area, centroid, moment) = moments(&collider.shape);
        let mut mass_data = Self {
            inverse_mass: 0.0,
            inverse_inertia: 0.0,
            centroid: centroid.as_vec2(),
            inner_radius: f32::MAX,
            normals: [Vec2::ZERO; Shape::MAX_POINTS],
        };
        for (i, &point) in points.iter().enumerate() {
            let edge = points[next(i, points.len())].as_dvec2() - point.as_dvec2();
            mass_data.normals[i] = -edge.perp().normalize_or_zero().as_vec2();
            let inset = mass_data.normals[i].dot(point - mass_data.centroid).max(0.0);
            mass_data.inner_radius = mass_data.inner_radius.min(inset + radius);
        }
        if body.kind == BodyKind::Dynamic {
            let (density, limit) = (f64::from(body.density), f64::from(LIMIT));
            let (mass, inertia) = (area * density, moment * density);
            if !(1.0 / limit..=limit).contains(&mass) || inertia < 1.0 / (limit * limit) {
                return Err(Error::BadMass);
            }
            (mass_data.inverse_mass, mass_data.inverse_inertia) =
                (mass.recip() as f32, inertia.recip() as f32);
        }
        Ok(mass_data)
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
