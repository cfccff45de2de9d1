//! A look-ahead limiter, which turns a loud mix down before it clips.
//!
//! Cutting off the peaks of a wave distorts it, and so does a gain that jumps. The mixer therefore
//! works one block ahead, and the gain glides down during the block *before* a peak. It holds there
//! for a moment, and then recovers slowly.

use super::channel::{BLOCK, Block};

/// The highest level that leaves the mixer.
const CEILING: f32 = 0.98;
/// Seconds for which the gain stays down, so that it does not ripple with a low note's wave.
const HOLD: f32 = 0.03;
/// Seconds in which the gain then recovers by a factor of e.
const RELEASE: f32 = 0.25;
/// A peak within 2% of the ceiling starts the hold again, so a steady loud note gets a steady gain.
const HOLD_MARGIN: f32 = 1.02;

pub(super) struct Limiter {
    gain: f32,
    /// Seconds until the gain may rise.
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
        // The last call made the gain safe for this block already, unless this is the first.
        let from = self.gain.min(safe);
        // The block's last gain is the next block's first, so it must suit both.
        let highest = safe.min(safe_gain(next));

        let is_limiting = highest < from * HOLD_MARGIN && highest < 1.0;
        self.hold = if is_limiting { HOLD } else { (self.hold - seconds).max(0.0) };

        // Growth by e^(t / RELEASE) is even in decibels. Over so short a time, e^x is about 1 + x.
        let released = if self.hold > 0.0 { from } else { from * (1.0 + seconds / RELEASE) };
        self.gain = highest.min(released);
        debug_assert!(self.gain <= 1.0, "a limiter never amplifies");
        (from, self.gain)
    }
}

/// The gain that brings a block's peak down to the ceiling, or 1 if it is below that.
fn safe_gain(block: &Block) -> f32 {
    let mut peak = CEILING;
    for sample in block.as_flattened() {
        peak = peak.max(sample.abs());
    }
    CEILING / peak
}
