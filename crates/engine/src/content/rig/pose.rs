//! Poses: where each bone of a model is.

use crate::base::checksum::{Checksum, State};
use glam::{Affine3A, Quat, Vec3, Vec4};

/// Where a bone is, as seen from its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BoneTransform {
    /// Applied last.
    pub translation: Vec3,
    /// A unit quaternion.
    pub rotation: Quat,
    /// Applied first.
    pub scale: Vec3,
}

impl BoneTransform {
    #[inline]
    pub(crate) fn matrix(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

impl State for BoneTransform {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&(self.translation, self.rotation, self.scale));
    }
}

/// How a model stands at one moment. It is plain data, and the same on every platform.
///
/// It comes from [`ModelClip::at`](crate::ModelClip::at) or
/// [`Model::rest_pose`](crate::Model::rest_pose), and is drawn by
/// [`MeshDraw::pose`](crate::MeshDraw::pose). Bones and weights that it lacks stay at rest.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pose {
    /// One for each node of the file, by the number that [`Model::bone`](crate::Model::bone) gives.
    pub bones: Vec<BoneTransform>,
    /// The morph targets' weights, by the number that [`Model::morph`](crate::Model::morph) gives.
    pub weights: Vec<f32>,
}

impl Pose {
    /// The pose `t` of the way from this one to `other`. Each bone turns the short way round.
    #[must_use]
    pub fn blend(mut self, other: &Self, t: f32) -> Self {
        for (bone, other) in self.bones.iter_mut().zip(&other.bones) {
            bone.translation = bone.translation.lerp(other.translation, t);
            bone.rotation = slerp(bone.rotation, other.rotation, t);
            bone.scale = bone.scale.lerp(other.scale, t);
        }
        for (weight, other) in self.weights.iter_mut().zip(&other.weights) {
            *weight += (other - *weight) * t;
        }
        self
    }
}

impl State for Pose {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&self.bones).add(&self.weights);
    }
}

/// Spherical linear interpolation between unit quaternions, the short way round.
///
/// They are points on a sphere in four dimensions, at an angle θ with cos θ = from · to. A straight
/// line between them would turn fastest in its middle. The arc turns at a steady speed:
///
/// ```text
/// from × sin((1 - t) θ) / sin θ  +  to × sin(t θ) / sin θ
/// ```
#[inline]
pub(super) fn slerp(from: Quat, to: Quat, t: f32) -> Quat {
    let dot = from.dot(to);
    let cosine = dot.abs();
    if cosine < 0.95 {
        return from.slerp(to, t);
    }
    // Keys are nearly always this close. Then sin(tθ) / sin(θ) needs no trigonometry: three terms
    // of its series in cos(θ) - 1 are as exact as an `f32`. See Eberly, A Fast and Accurate
    // Algorithm for Computing SLERP (2011). Term i is the one before times
    // (t² - i²) / (i (2i + 1)) × (cos(θ) - 1).
    let weight = |t: f32| {
        let term = |i: f32| (t * t - i * i) * (1.0 / (i * (2.0 * i + 1.0))) * (cosine - 1.0);
        t * (1.0 + term(1.0) * (1.0 + term(2.0) * (1.0 + term(3.0))))
    };
    // q and -q are the same rotation, and the nearer of the two gives the short way.
    let to = if dot < 0.0 { -to } else { to };
    Quat::from_vec4(Vec4::from(from) * weight(1.0 - t) + Vec4::from(to) * weight(t))
}
