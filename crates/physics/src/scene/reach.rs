//! How far from the origin colliders have been put, which sets the scene's skin.

use std::collections::BTreeMap;

/// The greatest reach so far is kept until it is this many times the present one, so that the
/// skin does not change whenever a platform moves or a brick goes.
const SLACK: f32 = 16.0;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Reach {
    /// The greatest coordinate of each collider, by its index.
    each: Vec<f32>,
    /// How many have each reach but 0. Positive floats are in the order of their bits.
    counts: BTreeMap<u32, u32>,
    peak: f32,
    /// At least the greatest coordinate in use.
    pub value: f32,
}

impl Reach {
    /// Notes a collider's greatest coordinate; 0 if it was removed.
    pub fn set(&mut self, index: u32, reach: f32) {
        if self.each.len() <= index as usize {
            self.each.resize(index as usize + 1, 0.0);
        }
        let old = std::mem::replace(&mut self.each[index as usize], reach).to_bits();
        if let Some(count) = self.counts.get_mut(&old) {
            *count -= 1;
            if *count == 0 {
                self.counts.remove(&old);
            }
        }
        if reach > 0.0 {
            *self.counts.entry(reach.to_bits()).or_default() += 1;
        }
        let now = self.counts.last_key_value().map_or(0.0, |(&bits, _)| f32::from_bits(bits));
        self.peak = self.peak.max(now);
        self.value = if self.peak > SLACK * now { now } else { self.peak };
    }
}
