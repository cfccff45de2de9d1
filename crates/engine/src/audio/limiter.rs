//! Turns a loud mix down before it clips, by looking one block ahead.

use super::channel::{BLOCK, Block};

/// The highest level that leaves the mixer.
const CEILING: f32 = 0.98;
/// Seconds for which the gain stays down, so that it does not ripple with a low note's wave.
const HOLD: f32 = 0.03;
/// Seconds in which the gain then recovers by a factor of e.
const RELEASE: f32 = 0.25;

pub(super) struct Limiter {
    gain: f32,
    hold: f32,
}

impl Limiter {
    pub fn new() -> Self {
        Self { gain: 1.0, hold: 0.0 }
    }

    /// The gains at the start and the end of `block`. Both are safe for it, so all between are.
    pub fn gains(&mut self, block: &Block, next: &Block, rate: u32) -> (f32, f32) {
        let seconds = BLOCK as f32 / rate as f32;
        let safe = safe_gain(block);
        let from = self.gain.min(safe);
        let most = safe.min(safe_gain(next));
        self.hold =
            if most < from * 1.02 && most < 1.0 { HOLD } else { (self.hold - seconds).max(0.0) };
        self.gain = most.min(if self.hold > 0.0 { from } else { from * (1.0 + seconds / RELEASE) });
        (from, self.gain)
    }
}

fn safe_gain(block: &Block) -> f32 {
    CEILING / block.as_flattened().iter().fold(CEILING, |peak, sample| peak.max(sample.abs()))
}
