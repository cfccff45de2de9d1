//! Bodies that touch form an island, which sleeps and wakes as one.

use super::{BodyKind, World};
use glam::Vec2;

/// How many seconds a whole island must have been at rest.
const TIME_TO_SLEEP: f32 = 0.5;
/// At rest is slower than this, in metres a second.
pub(super) const REST_SPEED: f32 = 0.05;

/// Union-find, with path halving.
fn root(parents: &mut [u32], mut body: u32) -> u32 {
    while parents[body as usize] != body {
        parents[body as usize] = parents[parents[body as usize] as usize];
        body = parents[body as usize];
    }
    body
}

impl World {
    /// Wakes a dynamic body and its island.
    pub(super) fn wake(&mut self, mut body: u32) {
        while let state = &mut self.states[body as usize]
            && !state.awake
            && state.body.kind == BodyKind::Dynamic
        {
            (state.awake, state.sleep_time) = (true, 0.0);
            body = std::mem::replace(&mut state.next_asleep, body);
        }
    }

    pub(super) fn put_islands_to_sleep(&mut self) {
        if !self.states.iter().any(|state| state.awake && state.sleep_time >= TIME_TO_SLEEP) {
            return;
        }
        let count = self.states.len() as u32;
        let mut parents: Vec<u32> = (0..count).collect();
        // Of the rest, only moving kinematic bodies are awake; they keep what they touch awake.
        for pair in self.pairs.iter().filter(|pair| pair.solid && pair.manifold.count > 0) {
            if pair.bodies.iter().all(|&body| self.states[body as usize].awake) {
                let [a, b] = pair.bodies.map(|body| root(&mut parents, body));
                parents[a.max(b) as usize] = a.min(b);
            }
        }
        let mut restless = vec![false; self.states.len()];
        for (body, state) in (0..).zip(&self.states) {
            restless[root(&mut parents, body) as usize] |=
                !state.awake || state.sleep_time < TIME_TO_SLEEP;
        }
        for body in 0..count {
            let root = root(&mut parents, body);
            if !restless[root as usize] {
                // Join the ring that runs through the root.
                let next = std::mem::replace(&mut self.states[root as usize].next_asleep, body);
                let state = &mut self.states[body as usize];
                (state.awake, state.next_asleep) = (false, next);
                (state.body.velocity, state.body.spin) = (Vec2::ZERO, 0.0);
            }
        }
    }
}
