//! Freeing a ball or character from colliders that have moved or turned onto it.
//!
//! Pushing it out by the shortest way could take it through a wall. So several directions are
//! tried, and the shortest way out that meets no fixed collider is taken.

use super::{Scene, Slot, sweep::Sweep};
use crate::geometry::rotation;
use glam::DVec2;
use std::f32::consts::TAU;

/// How many ways out are tried, evenly spread.
const DIRECTIONS: u8 = 32;
/// How many moving colliders one way out may cross.
const MAX_CROSSINGS: usize = 16;

fn is_solid(slot: &Slot) -> bool {
    !slot.collider.sensor && slot.collider.one_way.is_none()
}

impl Scene {
    /// The nearest place to the start of `sweep` that is clear of moving colliders, and can be
    /// reached in a straight line without touching a fixed one.
    pub(super) fn depenetrate(&self, sweep: &Sweep, passing: &[u32]) -> Option<DVec2> {
        let Some((_, normal)) = self.deepest_overlap(sweep, passing) else {
            return Some(sweep.from);
        };
        let mut best: Option<DVec2> = None;
        for i in 0..DIRECTIONS {
            let turn = rotation(f32::from(i) * (TAU / f32::from(DIRECTIONS))).as_dvec2();
            let Some(motion) = self.open_way_out(sweep, normal.rotate(turn), passing) else {
                continue;
            };
            if i == 0 {
                // Straight out along the normal is the usual case, and needs no search.
                return Some(sweep.from + motion);
            }
            if best.is_none_or(|best| motion.length_squared() < best.length_squared()) {
                best = Some(motion);
            }
        }
        best.map(|motion| sweep.from + motion)
    }

    /// The way out along `direction` or, if a fixed wall blocks that, along the wall.
    fn open_way_out(&self, sweep: &Sweep, mut direction: DVec2, passing: &[u32]) -> Option<DVec2> {
        let is_wall =
            |index, slot: &Slot| !slot.mobile && !passing.contains(&index) && !slot.collider.sensor;
        for _ in 0..2 {
            let motion = self.way_out(sweep, direction, passing)?;
            let wall =
                self.sweep(&Sweep { motion, ..*sweep }, |index, slot, _| is_wall(index, slot));
            let Some(wall) = wall else { return Some(motion) };
            // Head a hair away from the wall, so that rounding cannot meet it again.
            let tangent = wall.toi.normal.perp();
            direction = tangent * tangent.dot(direction).signum() + wall.toi.normal * 1e-6;
        }
        None
    }

    /// The moving collider that the start of `sweep` is deepest in, and its outward normal.
    fn deepest_overlap(&self, sweep: &Sweep, passing: &[u32]) -> Option<(u32, DVec2)> {
        let mut deepest = None;
        // The index settles a tie, so that the grid's order has no say.
        let mut to_beat = (sweep.skin, u32::MAX);
        self.touching(sweep, |index, slot, depth, normal| {
            let counts = slot.mobile && is_solid(slot) && !passing.contains(&index);
            if counts && (depth, index) > to_beat {
                to_beat = (depth, index);
                deepest = Some((index, normal));
            }
        });
        deepest
    }

    /// The motion along `direction` that leaves all moving colliders behind.
    fn way_out(&self, sweep: &Sweep, direction: DVec2, passing: &[u32]) -> Option<DVec2> {
        let mut from = sweep.from;
        for _ in 0..MAX_CROSSINGS {
            let Some((index, _)) = self.deepest_overlap(&Sweep { from, ..*sweep }, passing) else {
                return Some(from - sweep.from);
            };
            // The exit is the entry of a cast that comes back from beyond the collider.
            let slot = &self.slots[index as usize];
            let size = (slot.bounds.size() + sweep.shape.bounds().size()).element_sum();
            let beyond = direction * (f64::from(size) + 8.0 * sweep.skin);
            let back = Sweep { from: from + beyond, motion: -beyond, ..*sweep }.against(slot)?;
            from += beyond * (1.0 - back.time);
        }
        None
    }
}
