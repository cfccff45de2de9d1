//! The narrow phase: a point, a moving sphere and a ray against one triangle.
//!
//! The sphere's test is built on the point's, so read [`Triangle::closest_point`] first.

use glam::DVec3;
use std::ops::Range;

/// A sweep has arrived when its gap is this part of the radius.
const TOLERANCE: f64 = 1e-9;
/// A sweep needs one step for a face and a few for an edge. One that only grazes an edge halves what
/// is left in each step, and still ends long before this.
const MOST_STEPS: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Triangle(pub [DVec3; 3]);

impl Triangle {
    /// The unit normal of the side from which the corners run counter-clockwise. It is zero if the
    /// triangle has no area.
    pub fn normal(&self) -> DVec3 {
        let [a, b, c] = self.0;
        (b - a).cross(c - a).normalize_or_zero()
    }

    /// The point of the triangle that is nearest to `point`.
    ///
    /// Space falls into seven Voronoi regions, by whether a corner, an edge or the face is nearest.
    /// This tries them in that order, as in Ericson, Real-Time Collision Detection, section 5.1.5.
    pub fn closest_point(&self, point: DVec3) -> DVec3 {
        let [a, b, c] = self.0;
        let ab = b - a;
        let ac = c - a;
        // How far the point lies past each corner, along `ab` (1) and along `ac` (2). The third edge
        // is bc = ac - ab, so the distance along it is the second number less the first.
        let along = |corner: DVec3| (ab.dot(point - corner), ac.dot(point - corner));
        let (a1, a2) = along(a);
        let (b1, b2) = along(b);
        let (c1, c2) = along(c);

        // A corner is nearest if both of its edges lead away from the point.
        if a1 <= 0.0 && a2 <= 0.0 {
            return a;
        }
        if b1 >= 0.0 && b2 <= b1 {
            return b;
        }
        if c2 >= 0.0 && c1 <= c2 {
            return c;
        }
        // Each corner's barycentric weight is the signed area that the point makes with the opposite
        // edge. With n = ab × ac, that of `a` is in proportion to n · ((b - point) × (c - point)).
        // Lagrange's identity, (u × v) · (x × y) = (u · x)(v · y) - (u · y)(v · x), turns this into
        // the dot products that we already have.
        let weight_a = b1 * c2 - c1 * b2;
        let weight_b = c1 * a2 - a1 * c2;
        let weight_c = a1 * b2 - b1 * a2;
        let on_edge = |from: DVec3, to: DVec3| {
            let edge = to - from;
            from + edge * (edge.dot(point - from) / edge.length_squared()).clamp(0.0, 1.0)
        };
        // An edge is nearest if the point is outside it, and between its two ends.
        if weight_c <= 0.0 && a1 >= 0.0 && b1 <= 0.0 {
            return on_edge(a, b);
        }
        if weight_b <= 0.0 && a2 >= 0.0 && c2 <= 0.0 {
            return on_edge(a, c);
        }
        if weight_a <= 0.0 && b2 >= b1 && c1 >= c2 {
            return on_edge(b, c);
        }
        // That leaves the face. Projecting onto its plane keeps its precision on a thin triangle,
        // where dividing by the weights would not.
        let normal = ab.cross(ac);
        point - normal * (normal.dot(point - a) / normal.length_squared())
    }

    /// The closest point to `center`, and the unit vector from there to `center`.
    pub fn contact(&self, center: DVec3) -> (DVec3, DVec3) {
        let point = self.closest_point(center);
        (point, (center - point).try_normalize().unwrap_or_else(|| self.normal()))
    }

    /// How far a sphere goes along a unit `direction` before it touches, if that is within a
    /// `stretch` of its way. It must be clear of the triangle before that.
    ///
    /// This is conservative advancement. The whole triangle lies behind the plane through its
    /// closest point, so the sphere can safely go as far as that plane, and look again. No step can
    /// pass the triangle, whatever the speed, and edges and corners need no cases of their own.
    ///
    /// It is also Newton's method on gap(distance) = 0. The gap to a convex shape is a convex
    /// function, so its tangent never overshoots the root, and a gap that has stopped shrinking will
    /// never shrink again.
    pub fn sweep(
        &self,
        start: DVec3,
        direction: DVec3,
        stretch: Range<f64>,
        radius: f64,
    ) -> Option<f64> {
        let mut distance = stretch.start;
        for _ in 0..MOST_STEPS {
            let center = start + direction * distance;
            let (point, normal) = self.contact(center);
            // The gap shrinks by this much for each unit of the way.
            let approach = -normal.dot(direction);
            if approach <= 0.0 {
                return None;
            }
            let gap = normal.dot(center - point) - radius;
            if gap <= radius * TOLERANCE {
                break;
            }
            distance += gap / approach;
            if distance > stretch.end {
                return None;
            }
        }
        Some(distance)
    }
}

/// A ray, with the shear that turns it into the z axis.
///
/// Subtracting z times the ray's slope from x and y moves every point of the ray to x = y = 0. The
/// question is then one of 2D: does the sheared triangle cover the origin? Each corner is sheared by
/// itself, so neighbouring triangles agree on their shared edge to the last bit. In the better-known
/// Möller-Trumbore test they may not, and a ray can slip between them. See Woop, Benthin and Wald,
/// Watertight Ray/Triangle Intersection (2013), <https://jcgt.org/published/0002/01/05/>.
pub(super) struct ShearedRay {
    origin: DVec3,
    /// Which axes serve as x, y and z. The ray goes fastest along the last, so no slope is over 1.
    axes: [usize; 3],
    /// The slopes of x and y against z, and the distance along the ray for each unit of z.
    shear: DVec3,
}

impl ShearedRay {
    pub fn new(origin: DVec3, direction: DVec3) -> Self {
        let z = direction.abs().max_position();
        let axes = [(z + 1) % 3, (z + 2) % 3, z];
        let shear = DVec3::new(direction[axes[0]], direction[axes[1]], 1.0) / direction[z];
        Self { origin, axes, shear }
    }

    /// How far along the ray it meets a triangle, from either side.
    pub fn hit(&self, triangle: &Triangle) -> Option<f64> {
        let [a, b, c] = triangle.0.map(|corner| {
            let corner = (corner - self.origin).to_array();
            let [x, y, z] = self.axes.map(|axis| corner[axis]);
            DVec3::new(x - self.shear.x * z, y - self.shear.y * z, self.shear.z * z)
        });
        // The side of each edge on which the ray passes. Two triangles that share an edge work out
        // the same number with opposite signs, and zero counts for both, so there is no crack.
        let side = |from: DVec3, to: DVec3| from.x * to.y - from.y * to.x;
        let weights = DVec3::new(side(b, c), side(c, a), side(a, b));
        if weights.min_element() < 0.0 && weights.max_element() > 0.0 {
            return None;
        }
        // Those numbers are also the hit's barycentric weights, but for their sum, and a corner's z
        // is its distance along the ray. A ray in the triangle's plane gives NaN here, and misses.
        let distance = weights.dot(DVec3::new(a.z, b.z, c.z)) / weights.element_sum();
        if distance >= 0.0 { Some(distance) } else { None }
    }
}
