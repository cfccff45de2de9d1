//! The 3D camera, and rays through it.

use crate::base::checksum::{Checksum, State};
use crate::base::{math, rect::Rect};
use glam::camera::rh::{proj::directx, view};
use glam::{Mat4, Vec2, Vec3, vec2};

/// A view of a 3D world, for [`Frame::scene`](crate::Frame::scene). The world is right-handed.
///
/// The picture's height is fixed and its width follows the area, so nothing is ever stretched.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Camera3d {
    /// Where the camera is.
    pub eye: Vec3,
    /// What it looks at.
    pub target: Vec3,
    /// What is up in the picture. It starts as y.
    pub up: Vec3,
    /// The distance to the nearest thing shown. It starts at 0.1.
    pub near: f32,
    /// The distance to the farthest thing shown. It starts at 1000.
    pub far: f32,
    /// The height of the picture, at a distance of 1 if it is in perspective.
    height: f32,
    perspective: bool,
}

impl Camera3d {
    /// A camera whose picture spans `field_of_view` radians from top to bottom.
    pub fn perspective(eye: Vec3, target: Vec3, field_of_view: f32) -> Self {
        Self {
            perspective: true,
            ..Self::orthographic(eye, target, 2.0 * math::tan(field_of_view / 2.0))
        }
    }

    /// A camera without perspective, whose picture is `height` world units high.
    pub fn orthographic(eye: Vec3, target: Vec3, height: f32) -> Self {
        Self { eye, target, up: Vec3::Y, near: 0.1, far: 1000.0, height, perspective: false }
    }

    /// The ray through a point, such as the pointer, of a scene drawn in `area`.
    pub fn ray(&self, point: Vec2, area: Rect) -> Ray {
        let across = (point - area.center()) / area.size().y * self.height * vec2(1.0, -1.0);
        // The transpose of a rotation undoes it, so this leads from the camera's axes to the world's.
        let turn = self.view().transpose();
        let offset = turn.transform_vector3(across.extend(0.0));
        let ahead = -turn.z_axis.truncate();
        if self.perspective {
            Ray { origin: self.eye, direction: (ahead + offset).normalize() }
        } else {
            Ray { origin: self.eye + offset, direction: ahead }
        }
    }

    /// Where a point of the world is in a scene drawn in `area`, unless it is behind the camera.
    pub fn project(&self, point: Vec3, area: Rect) -> Option<Vec2> {
        let seen = self.view().transform_point3(point);
        let height = if self.perspective { self.height * -seen.z } else { self.height };
        (seen.z < 0.0).then(|| area.center() + vec2(seen.x, -seen.y) / height * area.size().y)
    }

    /// The camera `t` of the way from this one to `other`.
    pub(crate) fn lerp(self, other: Self, t: f32) -> Self {
        // The height means another thing without perspective, so that change is a cut.
        if self.perspective != other.perspective {
            return if t < 0.5 { self } else { other };
        }
        let mix = |from: f32, to: f32| if from == to { from } else { from + (to - from) * t };
        Self {
            eye: self.eye + (other.eye - self.eye) * t,
            target: self.target + (other.target - self.target) * t,
            up: self.up + (other.up - self.up) * t,
            near: mix(self.near, other.near),
            far: mix(self.far, other.far),
            height: mix(self.height, other.height),
            perspective: self.perspective,
        }
    }

    pub(super) fn view(&self) -> Mat4 {
        let ahead = (self.target - self.eye).normalize_or(Vec3::NEG_Z);
        // Looking straight down is common, and y cannot be up then.
        let clear = |up: &Vec3| ahead.cross(*up).length_squared() > 1e-10;
        let up =
            [self.up.normalize_or_zero(), Vec3::NEG_Z].into_iter().find(clear).unwrap_or(Vec3::Y);
        view::look_to_mat4(self.eye, ahead, up)
    }

    pub(super) fn projection(&self, aspect: f32) -> Mat4 {
        let half = vec2(aspect, 1.0) * self.height / 2.0;
        if self.perspective {
            directx::perspective(2.0 * math::atan2(half.y, 1.0), aspect, self.near, self.far)
        } else {
            directx::orthographic(-half.x, half.x, -half.y, half.y, self.near, self.far)
        }
    }

    /// Where highlights are seen from: a point, or without perspective a direction.
    pub(super) fn viewpoint(&self) -> glam::Vec4 {
        if self.perspective { self.eye.extend(1.0) } else { (self.eye - self.target).extend(0.0) }
    }
}

impl State for Camera3d {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&[self.eye, self.target, self.up]).add(&[self.near, self.far, self.height]);
        sum.add(&self.perspective);
    }
}

/// A half-line, for picking things with the pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Where it goes, with length 1.
    pub direction: Vec3,
}

impl Ray {
    /// The point at `distance` along it.
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// The distance at which it meets the plane through `point`.
    pub fn plane(&self, point: Vec3, normal: Vec3) -> Option<f32> {
        // On the plane, (origin + direction × distance - point) · normal is zero.
        let distance = (point - self.origin).dot(normal) / self.direction.dot(normal);
        (distance >= 0.0 && distance.is_finite()).then_some(distance)
    }

    /// The distance at which it enters a sphere, which is 0 from inside.
    pub fn sphere(&self, center: Vec3, radius: f32) -> Option<f32> {
        // The ray is nearest the centre at `along`, and Pythagoras gives how far to each side of that
        // it is inside. If it misses, the root is a NaN, and the comparison fails.
        let along = (center - self.origin).dot(self.direction);
        let half_chord = (radius * radius - self.at(along).distance_squared(center)).sqrt();
        (along + half_chord >= 0.0).then_some((along - half_chord).max(0.0))
    }

    /// The distance at which it enters the upright box between two corners, which is 0 from inside.
    pub fn cuboid(&self, min: Vec3, max: Vec3) -> Option<f32> {
        // The slab method: along each axis the ray is between two faces for a stretch, and it is in
        // the box from the last of the three entries to the first of the three exits.
        let [a, b] = [min, max].map(|corner| (corner - self.origin) / self.direction);
        let enter = a.min(b).max_element().max(0.0);
        (enter <= a.max(b).min_element()).then_some(enter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::vec3;

    #[test]
    fn the_ray_through_a_projected_point_meets_it() {
        let area = Rect::new(100.0, 50.0, 640.0, 200.0);
        let point = vec3(1.0, 0.5, -2.0);
        for eye in [vec3(3.0, 4.0, 5.0), vec3(0.0, 9.0, 0.0)] {
            for camera in [
                Camera3d::perspective(eye, Vec3::ZERO, 0.8),
                Camera3d::orthographic(eye, Vec3::ZERO, 6.0),
            ] {
                let seen = camera.project(point, area).unwrap();
                let clip = (camera.projection(3.2) * camera.view()).project_point3(point);
                assert!(
                    seen.abs_diff_eq(area.center() + clip.truncate() * vec2(320.0, -100.0), 0.01)
                );
                let ray = camera.ray(seen, area);
                assert!(ray.at(ray.plane(point, Vec3::Y).unwrap()).abs_diff_eq(point, 1e-4));
                assert!(
                    ray.sphere(point, 0.01).is_some() && ray.sphere(point + Vec3::X, 0.1).is_none()
                );
                assert!(
                    ray.cuboid(point - 0.01, point + 0.01).is_some()
                        && ray.cuboid(point + 1.0, point + 1.1).is_none()
                );
            }
        }
    }
}
