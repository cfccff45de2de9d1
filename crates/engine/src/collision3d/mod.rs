//! Rays and swept spheres against triangle meshes. Nothing here knows a GPU.
//!
//! A query has two phases. The broad phase (`bvh.rs`) walks a tree of boxes to find the few
//! triangles that may matter, and the narrow phase (`triangle.rs`) tests each of them exactly.
//! `slide.rs` builds a walking character from those queries. Start at [`MeshCollider::sweep`].
//!
//! Triangles are stored in `f32` and tested in `f64`, with arithmetic and square roots alone, so
//! every platform gets the same bits.

mod bvh;
mod slide;
mod triangle;

pub use slide::Character3d;

use crate::content::Model;
use crate::draw::Ray;
use bvh::Bvh;
use glam::{DVec3, Mat4, Vec3};
use std::sync::Arc;
use triangle::{ShearedRay, Triangle};

/// The part of its radius by which a sphere may graze a triangle without a hit. It keeps a sphere
/// that rests on a floor from catching on the seams.
const SLOP: f64 = 1e-4;
/// Grazes never add up to more than this part of the radius.
const MOST_OVERLAP: f64 = 0.1;

/// Triangles that rays and spheres cannot pass, from either side, at any speed.
///
/// It never changes, and clones share their memory, so a game's state can hold one.
///
/// ```
/// use engine::{MeshCollider, Ray, prelude::*};
/// let floor = MeshCollider::new(&Model::plane(Vec2::splat(10.0)));
/// let down = Ray { origin: Vec3::Y * 3.0, direction: Vec3::NEG_Y };
/// assert_eq!(down.mesh(&floor).unwrap().distance, 3.0);
/// let hit = floor.sweep(down.origin, 0.5, down.direction * 1e9).unwrap();
/// assert_eq!((hit.distance, hit.normal), (2.5, Vec3::Y));
/// ```
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "Vec<[Vec3; 3]>", into = "Vec<[Vec3; 3]>"))]
pub struct MeshCollider(Arc<Bvh>);

crate::base::opaque_debug!(MeshCollider);

/// Where a ray or a sphere meets a [`MeshCollider`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MeshHit {
    /// How far the ray or the sphere's centre went.
    pub distance: f32,
    /// The point of the mesh that was touched.
    pub point: Vec3,
    /// The unit vector that leads away from the mesh there, on the side that was hit.
    pub normal: Vec3,
    /// The number of the triangle, in the order in which they were given.
    pub triangle: usize,
}

impl MeshCollider {
    /// The triangles of a model, where they are at rest.
    pub fn new(model: &Model) -> Self {
        Self::placed([(model, Mat4::IDENTITY)])
    }

    /// The triangles of several models, each under its own transform.
    pub fn placed<'a>(models: impl IntoIterator<Item = (&'a Model, Mat4)>) -> Self {
        let mut triangles = Vec::new();
        for (model, transform) in models {
            let corner =
                |index| transform.transform_point3(model.vertices[index as usize].position);
            for triangle in model.indices.as_chunks::<3>().0 {
                triangles.push(triangle.map(corner));
            }
        }
        triangles.into()
    }

    /// The first hit of a sphere that moves by `motion`.
    ///
    /// A sphere that starts in contact, or overlapping, is stopped only if it moves further in.
    /// With no radius it is a ray of that length. Numbers that are not finite hit nothing.
    pub fn sweep(&self, center: Vec3, radius: f32, motion: Vec3) -> Option<MeshHit> {
        let start = center.as_dvec3();
        let motion = motion.as_dvec3();
        let direction = motion.try_normalize()?;
        if !(center.is_finite() && radius.is_finite()) {
            return None;
        }
        if radius <= 0.0 {
            return self.cast(start, direction, motion.length());
        }
        let radius = f64::from(radius);
        let core = self.core_radius(start, radius);

        // A sphere that rests on a floor touches it, give or take rounding, and would hit each next
        // triangle of that floor. So a slightly smaller core finds what is in the way. Each hit
        // shortens the sweep, which lets the tree skip all that lies beyond it.
        let mut length = motion.length();
        let mut first = None;
        self.0.along(start, direction, length, core, |index, triangle, clear| {
            if let Some(distance) = triangle.sweep(start, direction, clear.max(0.0)..length, core) {
                length = distance;
                first = Some((index, triangle));
            }
            length
        });
        let (index, triangle) = first?;
        // The whole sphere then stops at that triangle, which restores the gap around the core.
        let distance = triangle.sweep(start, direction, 0.0..length, radius).unwrap_or(length);
        let (point, normal) = triangle.contact(start + direction * distance);
        Some(MeshHit::new(distance, point, normal, index))
    }

    /// The point of the mesh that is nearest to `center`, if it lies within `radius`. The hit's
    /// distance is the one between the two.
    pub fn nearest(&self, center: Vec3, radius: f32) -> Option<MeshHit> {
        let center = center.as_dvec3();
        let (distance, index, triangle) = self.closest(center, radius.into())?;
        let (point, normal) = triangle.contact(center);
        Some(MeshHit::new(distance, point, normal, index))
    }

    /// The distance to the nearest triangle within `radius`, its number, and the triangle.
    fn closest(&self, center: DVec3, mut radius: f64) -> Option<(f64, usize, Triangle)> {
        let mut closest = None;
        self.0.around(center, radius, |index, triangle| {
            let distance = triangle.closest_point(center).distance(center);
            if distance < radius {
                radius = distance;
                closest = Some((distance, index, triangle));
            }
            radius
        });
        closest
    }

    /// The radius of a slightly smaller sphere that is clear of the mesh at `center`.
    fn core_radius(&self, center: DVec3, radius: f64) -> f64 {
        let clearance = self.closest(center, radius).map_or(radius, |(distance, ..)| distance);
        // The caller rounded the centre to `f32`, which may have moved it this far.
        let rounding = center.abs().max_element() * 2.0 * f64::from(f32::EPSILON);
        // Deep in, the core shrinks no further than it must to be clear, or a sphere could sink a
        // little more with every sweep.
        let least = (radius * (1.0 - MOST_OVERLAP)).min(clearance * (1.0 - 1e-8));
        (clearance - radius * SLOP - rounding).max(least)
    }

    /// The first hit of a ray within `length`. Its direction is a unit vector.
    fn cast(&self, origin: DVec3, direction: DVec3, mut length: f64) -> Option<MeshHit> {
        let ray = ShearedRay::new(origin, direction);
        let mut first = None;
        self.0.along(origin, direction, length, 0.0, |index, triangle, _| {
            if let Some(distance) = ray.hit(&triangle)
                && distance <= length
            {
                length = distance;
                first = Some((index, triangle));
            }
            length
        });
        let (index, triangle) = first?;
        let normal = triangle.normal();
        let normal = if normal.dot(direction) > 0.0 { -normal } else { normal };
        Some(MeshHit::new(length, origin + direction * length, normal, index))
    }
}

/// Triangles with no area, or with a number that is not finite, are never hit.
impl From<Vec<[Vec3; 3]>> for MeshCollider {
    fn from(triangles: Vec<[Vec3; 3]>) -> Self {
        Self(Arc::new(Bvh::new(triangles)))
    }
}

impl From<MeshCollider> for Vec<[Vec3; 3]> {
    fn from(collider: MeshCollider) -> Self {
        collider.0.triangles()
    }
}

impl MeshHit {
    fn new(distance: f64, point: DVec3, normal: DVec3, triangle: usize) -> Self {
        Self {
            distance: distance as f32,
            point: point.as_vec3(),
            normal: normal.as_vec3(),
            triangle,
        }
    }
}

impl Ray {
    /// Where it first meets a mesh, from either side. It cannot slip between triangles that share
    /// an edge or a corner.
    pub fn mesh(&self, mesh: &MeshCollider) -> Option<MeshHit> {
        let direction = self.direction.as_dvec3().try_normalize()?;
        if !self.origin.is_finite() {
            return None;
        }
        mesh.cast(self.origin.as_dvec3(), direction, f64::MAX)
    }
}
