//! The first layer: segments and convex shapes, with no state.
//!
//! `segment.rs` has the exact predicate on which `crossings.rs` and `outline.rs` are built.
//! `shape.rs` has the one shape type, and `convex.rs` its distance and time of impact, which
//! `turning.rs` extends to shapes that turn.

mod bounds;
pub(crate) mod convex;
mod crossings;
mod outline;
mod segment;
mod shape;
pub(crate) mod turning;

pub(crate) use bounds::Bounds;
pub use crossings::crossings;
pub use segment::{Intersection, Segment};
pub use shape::Shape;

use glam::{DVec2, Vec2};
use std::f32::consts::{PI, TAU};

/// Mirrors `vector` in a surface. `normal` may have any length; a zero one changes nothing.
///
/// ```
/// # use physics::{reflect, vec2};
/// assert_eq!(reflect(vec2(3.0, 4.0), vec2(0.0, -9.0)), vec2(3.0, -4.0));
/// ```
pub fn reflect(vector: Vec2, normal: Vec2) -> Vec2 {
    let vector = vector.as_dvec2();
    let normal = normal.as_dvec2().normalize_or_zero();
    // Taking away the part along the normal once would flatten the vector; twice mirrors it.
    (vector - normal * (2.0 * vector.dot(normal))).as_vec2()
}

/// The cosine and sine of `angle`, with the same bits on every platform.
pub(crate) fn rotation(angle: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(angle);
    Vec2::new(cos, sin)
}

/// The same in `f64`.
pub(crate) fn fine_rotation(angle: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(angle);
    DVec2::new(cos, sin)
}

/// The rotation that undoes `rotation`.
#[inline]
pub(crate) fn inverse(rotation: Vec2) -> Vec2 {
    Vec2::new(rotation.x, -rotation.y)
}

/// The same direction as `angle`, within ±π.
#[inline]
pub(crate) fn wrap_angle(angle: f32) -> f32 {
    if angle.abs() > PI { libm::remainderf(angle, TAU) } else { angle }
}

/// The greater of `value` and 0. `f32::max` would give a zero whose sign depends on the platform.
#[inline]
pub(crate) fn positive_part(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

/// The index after `i` in a ring of `count`.
#[inline]
pub(crate) fn next(i: usize, count: usize) -> usize {
    if i + 1 < count { i + 1 } else { 0 }
}
