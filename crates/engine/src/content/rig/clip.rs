//! Animation clips, and their sampling as in appendix C of the glTF 2.0 specification.
//!
//! A clip has a *channel* for each thing that it moves, and a channel has *keys*: values at certain
//! times. Sampling finds the two keys around a moment, and interpolates between them.

use super::pose::{Pose, slerp};
use glam::{Quat, Vec3, Vec4};
use std::sync::Arc;

/// One of a model's animations. Clones share their memory.
///
/// ```
/// # use engine::prelude::*;
/// # fn f(fox: &Model, seconds: f32, speed: f32) -> Result<()> {
/// let walk = fox.clip("Walk")?.at(seconds);
/// let pose = walk.blend(&fox.clip("Run")?.at(seconds), speed);
/// let head = fox.bone_matrix(&pose, fox.bone("Head")?).transform_point3(Vec3::ZERO);
/// # Ok(()) }
/// ```
#[derive(Clone)]
pub struct ModelClip {
    pub(crate) name: Arc<str>,
    pub(crate) duration: f32,
    pub(crate) channels: Arc<[Channel]>,
    pub(crate) rest: Arc<Pose>,
}

crate::base::opaque_debug!(ModelClip);

/// The keys of one property of one bone.
pub(crate) struct Channel {
    pub target: Target,
    pub interpolation: Interpolation,
    /// There is at least one, and none is earlier than the one before.
    pub times: Arc<[f32]>,
    /// A value for each time. A spline has its tangents before and after each value.
    pub values: Arc<[f32]>,
}

#[derive(Clone, Copy)]
pub(crate) enum Target {
    Translation(usize),
    Rotation(usize),
    Scale(usize),
    Weights { first: usize, count: usize },
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Interpolation {
    Step,
    Linear,
    CubicSpline,
}

/// The two keys around a moment. Before the first key and after the last, they are the same.
#[derive(Clone, Copy, Default)]
struct Span {
    from: usize,
    to: usize,
    /// How far the moment is from one to the other, from 0 to 1.
    t: f32,
    /// The time from one to the other.
    seconds: f32,
}

impl ModelClip {
    /// What the file calls it, which may be nothing.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The time of its last key, in seconds.
    pub fn duration(&self) -> f32 {
        self.duration
    }

    /// The pose so many seconds in, if it plays again and again.
    pub fn at(&self, seconds: f32) -> Pose {
        self.once(seconds.rem_euclid(self.duration))
    }

    /// The pose so many seconds in, if it stops at its end.
    pub fn once(&self, seconds: f32) -> Pose {
        let mut pose = Pose::clone(&self.rest);
        self.apply(seconds, &mut pose);
        pose
    }

    /// Sets only what this clip moves, as [`once`](Self::once) would, and leaves the rest of `pose`.
    /// That lays a wave of the arm over a walk.
    pub fn apply(&self, seconds: f32, pose: &mut Pose) {
        let mut searched: &[f32] = &[];
        let mut span = Span::default();
        for channel in &*self.channels {
            // Most files give all channels the same times, so one search serves them all.
            if !std::ptr::eq(searched, &*channel.times) {
                searched = &channel.times;
                span = Span::find(searched, seconds);
            }
            channel.apply(span, pose);
        }
    }
}

impl Span {
    fn find(times: &[f32], seconds: f32) -> Self {
        let passed = times.partition_point(|&time| time <= seconds);
        let from = passed.saturating_sub(1);
        if passed == 0 || passed == times.len() {
            return Self { from, to: from, t: 0.0, seconds: 0.0 };
        }
        let length = times[passed] - times[from];
        Self { from, to: passed, t: (seconds - times[from]) / length, seconds: length }
    }
}

impl Channel {
    /// Gives `None` if the pose lacks the bone.
    #[inline]
    fn apply(&self, span: Span, pose: &mut Pose) -> Option<()> {
        let values = &*self.values;
        let vector = |key: usize| Vec3::from_slice(&values[key * 3..]);
        let quaternion = |key: usize| Vec4::from_slice(&values[key * 4..]);
        match self.target {
            Target::Translation(bone) => {
                pose.bones.get_mut(bone)?.translation = self.mix(span, vector)
            }
            Target::Scale(bone) => pose.bones.get_mut(bone)?.scale = self.mix(span, vector),
            Target::Rotation(bone) => {
                let rotation = if self.interpolation == Interpolation::Linear {
                    let key = |key| Quat::from_vec4(quaternion(key));
                    slerp(key(span.from), key(span.to), span.t)
                } else {
                    Quat::from_vec4(self.mix(span, quaternion).normalize_or(Vec4::W))
                };
                pose.bones.get_mut(bone)?.rotation = rotation;
            }
            Target::Weights { first, count } => {
                for (index, weight) in pose.weights.iter_mut().skip(first).take(count).enumerate() {
                    *weight = self.mix(span, |key| values[key * count + index]);
                }
            }
        }
        Some(())
    }

    /// Interpolates over a span. `value` gives the values in the order in which they are stored.
    #[inline]
    fn mix<T>(&self, Span { from, to, t, seconds }: Span, value: impl Fn(usize) -> T) -> T
    where
        T: std::ops::Add<Output = T> + std::ops::Mul<f32, Output = T>,
    {
        match self.interpolation {
            Interpolation::Step => value(from),
            Interpolation::Linear => value(from) * (1.0 - t) + value(to) * t,
            Interpolation::CubicSpline => {
                // This is a cubic Hermite spline: the one cubic with a given value and slope at each
                // end. Each polynomial below has 1 for one of those four and 0 for the other three.
                // A key is stored as its slope in, its value and its slope out. Slopes are in units
                // a second, and t takes the span's `seconds` to go from 0 to 1.
                let square = t * t;
                let cube = square * t;
                value(from * 3 + 1) * (2.0 * cube - 3.0 * square + 1.0)
                    + value(from * 3 + 2) * (seconds * (cube - 2.0 * square + t))
                    + value(to * 3 + 1) * (3.0 * square - 2.0 * cube)
                    + value(to * 3) * (seconds * (cube - square))
            }
        }
    }
}
