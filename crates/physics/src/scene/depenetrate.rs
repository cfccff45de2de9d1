//! Freeing a ball or character from colliders that moved or turned onto it.

use super::{Scene, Slot, sweep::Sweep};
use crate::geometry::rotation;
use glam::DVec2;
use std::f32::consts::TAU;

/// How many ways out are tried, evenly spread.
const DIRECTIONS: u8 = 32;
/// How many moving colliders one way out may cross.
const CROSSINGS: usize = 16;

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
            let mut direction = normal.rotate(turn);
            // A way that a wall blocks is tried again along that wall.
            for _ in 0..2 {
                let Some(motion) = self.way_out(sweep, direction, passing) else { break };
                let fixed = |index, slot: &Slot| !slot.mobile && !passing.contains(&index);
                let wall = self.sweep(&Sweep { motion, ..*sweep }, |index, slot, _| {
                    fixed(index, slot) && !slot.collider.sensor
                });
                if let Some(wall) = wall {
                    let along = wall.toi.normal.perp();
                    direction = along * along.dot(direction).signum() + wall.toi.normal * 1e-6;
                    continue;
                }
                if best.is_none_or(|best| motion.length_squared() < best.length_squared()) {
                    best = Some(motion);
                }
                break;
            }
            if i == 0 && best.is_some() {
                break;
            }
        }
        best.map(|motion| sweep.from + motion)
    }

    /// The moving collider that the start of `sweep` is deepest in, and its outward normal.
    fn deepest_overlap(&self, sweep: &Sweep, passing: &[u32]) -> Option<(u32, DVec2)> {
        let mut deepest = (sweep.skin, u32::MAX, None);
        self.touching(sweep, |index, slot, depth, normal| {
            let counts = slot.mobile && is_solid(slot) && !passing.contains(&index);
            if counts && (depth, index) > (deepest.0, deepest.1) {
                deepest = (depth, index, Some(normal));
            }
        });
        deepest.2.map(|normal| (deepest.1, normal))
    }

    /// The motion along `direction` that leaves all moving colliders behind.
    fn way_out(&self, sweep: &Sweep, direction: DVec2, passing: &[u32]) -> Option<DVec2> {
        let mut from = sweep.from;
        for _ in 0..CROSSINGS {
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
