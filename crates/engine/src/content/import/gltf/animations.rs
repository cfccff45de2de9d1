//! A glTF file's animations, as clips.

use glam::Vec4;
use gltf::accessor::Dimensions;
use gltf::animation::{Interpolation as Given, Property};
use gltf::json::{Animation, validation::Checked};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use super::accessors::{FLOAT, FLOAT_OR_SHORT};
use super::file::{File, damaged};
use crate::base::error::Result;
use crate::content::rig::clip::{Channel, Interpolation, Target};
use crate::content::rig::{ModelClip, Pose};

/// `weights` has the places in a pose of each node's morph weights.
///
/// A clip that cannot be read is named in `left_out`. It keeps its name and number, and moves nothing.
pub(super) fn read(
    file: &File,
    rest: &Arc<Pose>,
    weights: &BTreeMap<usize, Range<usize>>,
    left_out: &mut BTreeSet<String>,
) -> Vec<ModelClip> {
    let accessors = file.document.accessors().collect();
    let mut reader = Reader { file, accessors, rest, weights, times: BTreeMap::new() };
    let mut clips = Vec::new();
    for (index, animation) in file.animations.iter().enumerate() {
        let (channels, duration) = reader.channels(animation).unwrap_or_else(|error| {
            left_out.insert(format!("animation {index} ({error})"));
            (Vec::new(), 0.0)
        });
        let name = file.name("animations", index).into();
        clips.push(ModelClip { name, duration, channels: channels.into(), rest: rest.clone() });
    }
    clips
}

struct Reader<'a> {
    file: &'a File,
    accessors: Vec<gltf::Accessor<'a>>,
    rest: &'a Arc<Pose>,
    weights: &'a BTreeMap<usize, Range<usize>>,
    /// The keys' times that have been read, by accessor, since channels share them.
    times: BTreeMap<usize, Arc<[f32]>>,
}

impl<'a> Reader<'a> {
    /// An animation's channels, and its duration.
    fn channels(&mut self, animation: &Animation) -> Result<(Vec<Channel>, f32)> {
        let wrong = |cause| damaged(format!("the animation {cause}"));
        let mut channels = Vec::new();
        // All channels share one length, so that a short one waits and does not loop by itself.
        let mut duration = 0.0_f32;
        for channel in &animation.channels {
            let sampler = animation.samplers.get(channel.sampler.value());
            let sampler = sampler.ok_or_else(|| wrong("uses a sampler that is not there"))?;
            let times = self.times(sampler.input.value())?;
            duration = duration.max(times[times.len() - 1]);

            // Find what it moves, and how many numbers that takes.
            let node = channel.target.node.value();
            if node >= self.rest.bones.len() {
                return Err(wrong("moves a node that is not there"));
            }
            let (target, shape, width) = match channel.target.path {
                Checked::Valid(Property::Translation) => {
                    (Target::Translation(node), Dimensions::Vec3, 3)
                }
                Checked::Valid(Property::Rotation) => (Target::Rotation(node), Dimensions::Vec4, 4),
                Checked::Valid(Property::Scale) => (Target::Scale(node), Dimensions::Vec3, 3),
                Checked::Valid(Property::MorphTargetWeights) => {
                    let Some(range) = self.weights.get(&node) else { continue };
                    let count = range.len();
                    (Target::Weights { first: range.start, count }, Dimensions::Scalar, count)
                }
                Checked::Invalid => {
                    return Err(wrong(
                        "has a path other than translation, rotation, scale and weights",
                    ));
                }
            };
            // Read its values. A spline has two slopes beside each.
            let (interpolation, values_a_key) = match sampler.interpolation {
                Checked::Valid(Given::Step) => (Interpolation::Step, 1),
                Checked::Valid(Given::CubicSpline) => (Interpolation::CubicSpline, 3),
                Checked::Valid(Given::Linear) => (Interpolation::Linear, 1),
                Checked::Invalid => return Err(wrong("has an unknown interpolation")),
            };
            let types = if shape == Dimensions::Vec3 { FLOAT } else { FLOAT_OR_SHORT };
            let output = self.accessor(sampler.output.value())?;
            let mut values = self.file.numbers(output, &[shape], types, true)?;
            if Some(values.len()) != times.len().checked_mul(values_a_key * width) {
                return Err(wrong("has a channel whose times and values differ in number"));
            }
            // Slerp needs unit quaternions, and those that were stored as integers are a little off.
            if shape == Dimensions::Vec4 && interpolation == Interpolation::Linear {
                for key in values.as_chunks_mut::<4>().0 {
                    *key = Vec4::from(*key).normalize_or(Vec4::W).into();
                }
            }
            channels.push(Channel { target, interpolation, times, values: values.into() });
        }
        Ok((channels, duration))
    }

    fn accessor(&self, index: usize) -> Result<&gltf::Accessor<'a>> {
        self.accessors.get(index).ok_or_else(|| damaged(format!("there is no accessor {index}")))
    }

    fn times(&mut self, accessor: usize) -> Result<Arc<[f32]>> {
        if let Some(times) = self.times.get(&accessor) {
            return Ok(times.clone());
        }
        let times =
            self.file.numbers(self.accessor(accessor)?, &[Dimensions::Scalar], FLOAT, false)?;
        if times.is_empty() || !times.is_sorted() {
            return Err(damaged(format!(
                "the times in accessor {accessor} are none, or out of order"
            )));
        }
        Ok(self.times.entry(accessor).or_insert(times.into()).clone())
    }
}
