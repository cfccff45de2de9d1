//! The skin: the gap that balls and characters keep from colliders.
//!
//! A position is handed to the game as an `f32`, whose steps at a coordinate `x` are between
//! `x·ε/2` and `x·ε` apart. With a gap of `2·x·ε` at the scene's greatest coordinate, rounding can
//! never take a position across a wall. Most tolerances of the sweeps are multiples of this skin.

use std::collections::BTreeMap;

/// The greatest coordinate so far is kept until it is this many times the present one, so that the
/// skin does not change whenever a platform moves or a brick goes.
const HYSTERESIS: f32 = 16.0;

/// Follows the greatest coordinate of any collider, as colliders come, move and go.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Skin {
    /// The greatest coordinate of each collider, by its index.
    coordinates: Vec<f32>,
    /// How many colliders have each of those, 0 aside. The keys are the floats' bits, which for
    /// positive floats are in the same order.
    counts: BTreeMap<u32, u32>,
    /// The greatest that there has ever been.
    peak: f32,
    /// The coordinate that sets the skin. It is at least the greatest one in use.
    scale: f32,
}

impl Skin {
    #[inline]
    pub fn width(&self) -> f32 {
        // The floor keeps it above zero in an empty scene.
        self.scale.max(1e-20) * (2.0 * f32::EPSILON)
    }

    /// Notes a collider's greatest coordinate, or 0 if it was removed.
    pub fn update(&mut self, index: u32, coordinate: f32) {
        if self.coordinates.len() <= index as usize {
            self.coordinates.resize(index as usize + 1, 0.0);
        }
        let old = std::mem::replace(&mut self.coordinates[index as usize], coordinate).to_bits();
        if let Some(count) = self.counts.get_mut(&old) {
            *count -= 1;
            if *count == 0 {
                self.counts.remove(&old);
            }
        }
        if coordinate > 0.0 {
            *self.counts.entry(coordinate.to_bits()).or_default() += 1;
        }

        let greatest = self.counts.last_key_value().map_or(0.0, |(&bits, _)| f32::from_bits(bits));
        self.peak = self.peak.max(greatest);
        self.scale = if self.peak > HYSTERESIS * greatest { greatest } else { self.peak };
    }
}
