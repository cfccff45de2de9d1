//! The player's own inputs, from when they are given until they take effect.

use std::collections::VecDeque;

/// Enough for a tap within a short stall. Each one that waits delays those behind it by a tick.
const MAX_WAITING: usize = 3;
/// An input that the player let go of more than this many ticks ago is dropped. A shorter stall goes
/// unnoticed, so a tap in it is meant. In a longer one, the player was tapping at a frozen game.
const MAX_AGE: u8 = 6;

#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Inputs {
    /// Those that have been sent, for the ticks of the input delay.
    sent: VecDeque<u64>,
    /// Those that a stall has held up. No two in a row are equal, so the queue is empty again as
    /// soon as the player's input stays the same for a tick.
    waiting: VecDeque<Waiting>,
}

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Waiting {
    input: u64,
    /// Ticks since the player last gave it.
    age: u8,
}

impl Inputs {
    /// At the start of a session, whose first ticks have no input.
    pub fn new(delay: u8) -> Self {
        Self { sent: vec![0; delay.into()].into(), waiting: VecDeque::new() }
    }

    /// Takes this tick's input, and gives the one to send.
    pub fn give(&mut self, input: u64) -> u64 {
        for waiting in &mut self.waiting {
            waiting.age = waiting.age.saturating_add(1);
        }
        match self.waiting.back_mut() {
            Some(newest) if newest.input == input => newest.age = 0,
            _ => self.waiting.push_back(Waiting { input, age: 0 }),
        }
        // The newest has an age of 0, so it always stays.
        while self.waiting.len() > MAX_WAITING || self.waiting[0].age > MAX_AGE {
            self.waiting.pop_front();
        }
        self.waiting[0].input
    }

    pub fn was_sent(&mut self) {
        self.sent.extend(self.waiting.pop_front().map(|it| it.input));
    }

    pub fn took_effect(&mut self) {
        self.sent.pop_front();
    }

    pub fn in_flight(&self) -> impl Iterator<Item = u64> {
        self.sent.iter().copied().chain(self.waiting.iter().map(|it| it.input))
    }
}
