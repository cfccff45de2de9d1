//! The player's own inputs, from when they are given until they take effect.

use std::collections::VecDeque;

/// Enough for a tap within a short stall. In a long one, the player is looking at a frozen game.
const MAX_WAITING: usize = 3;

#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Inputs {
    /// Those that have been sent, for the ticks of the input delay.
    sent: VecDeque<u64>,
    /// Those that a stall has held up. No two in a row are equal, so the queue is empty again as
    /// soon as the player's input stays the same for a tick.
    waiting: VecDeque<u64>,
}

impl Inputs {
    /// At the start of a session, whose first ticks have no input.
    pub fn new(delay: u8) -> Self {
        Self { sent: vec![0; delay.into()].into(), waiting: VecDeque::new() }
    }

    /// Takes this tick's input, and gives the one to send.
    pub fn give(&mut self, input: u64) -> u64 {
        if self.waiting.back() != Some(&input) {
            self.waiting.push_back(input);
        }
        if self.waiting.len() > MAX_WAITING {
            self.waiting.pop_front();
        }
        self.waiting[0]
    }

    pub fn was_sent(&mut self) {
        self.sent.extend(self.waiting.pop_front());
    }

    pub fn took_effect(&mut self) {
        self.sent.pop_front();
    }

    pub fn in_flight(&self) -> impl Iterator<Item = u64> {
        self.sent.iter().chain(&self.waiting).copied()
    }
}
