//! Garbage: the rows that a clear sends, and those that wait to rise under a stack.

use super::{Clear, SECOND, Spin, WIDTH};
use engine::{Checksum, Rng, State};
use std::collections::VecDeque;

/// Rows added for each [`Clear::combo`]. A longer combo adds as many as the last.
const COMBO_ROWS: [u32; 11] = [0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
const PERFECT_CLEAR_ROWS: u32 = 10;

/// The rows of garbage that a lock is worth.
pub fn attack(clear: Clear) -> u32 {
    if clear.rows == 0 {
        return 0;
    }
    let base = match clear.spin {
        Some(Spin::Full) => 2 * clear.rows,
        _ if clear.rows == 4 => 4,
        _ => clear.rows - 1,
    };
    let combo = COMBO_ROWS[(clear.combo as usize).min(COMBO_ROWS.len() - 1)];
    let perfect = if clear.perfect { PERFECT_CLEAR_ROWS } else { 0 };
    base + combo + u32::from(clear.back_to_back) + perfect
}

/// The rows of one attack. They have their hole in the same column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Batch {
    /// How many are left.
    pub rows: u32,
    /// The column that is open.
    pub hole: i32,
    /// Ticks until they can rise.
    pub wait: u32,
}

/// The garbage that is coming to one player, oldest first.
#[derive(Clone, Debug)]
pub struct Incoming {
    batches: VecDeque<Batch>,
    /// Chooses the holes. Both players have the same one, so they meet the same columns.
    rng: Rng,
    last_hole: i32,
}

impl Incoming {
    /// Ticks before an attack can rise. That is time to answer it. It is also longer than any
    /// rollback, so online an attack that is heard of late never changes the player's own stack.
    pub const WAIT: u32 = SECOND * 2 / 3;
    /// The most rows that rise after one lock.
    pub const MOST_AT_ONCE: u32 = 8;

    pub(super) fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let last_hole = rng.range(0..WIDTH);
        Self { batches: VecDeque::new(), rng, last_hole }
    }

    /// The attacks, oldest first.
    pub fn batches(&self) -> impl Iterator<Item = Batch> {
        self.batches.iter().copied()
    }

    /// All of their rows.
    pub fn rows(&self) -> u32 {
        self.batches().map(|batch| batch.rows).sum()
    }

    /// Adds an attack, with its hole in another column than the last one's.
    pub fn add(&mut self, rows: u32) {
        debug_assert!(rows > 0);
        // A step of 1 to 9 columns, wrapping round, reaches every column but the same one.
        self.last_hole = (self.last_hole + self.rng.range(1..WIDTH)) % WIDTH;
        self.batches.push_back(Batch { rows, hole: self.last_hole, wait: Self::WAIT });
    }

    pub(super) fn tick(&mut self) {
        for batch in &mut self.batches {
            batch.wait = batch.wait.saturating_sub(1);
        }
    }

    /// Removes up to so many rows, oldest first, and gives how many it removed.
    pub(super) fn cancel(&mut self, rows: u32) -> u32 {
        let cancelled = rows.min(self.rows());
        for _ in 0..cancelled {
            self.remove_row();
        }
        cancelled
    }

    /// Removes the rows that rise now, and gives the hole of each.
    pub(super) fn take_ready(&mut self) -> Vec<i32> {
        let mut holes = Vec::new();
        while let Some(&Batch { hole, wait: 0, .. }) = self.batches.front()
            && holes.len() < Self::MOST_AT_ONCE as usize
        {
            holes.push(hole);
            self.remove_row();
        }
        holes
    }

    fn remove_row(&mut self) {
        self.batches[0].rows -= 1;
        if self.batches[0].rows == 0 {
            self.batches.pop_front();
        }
    }
}

impl State for Batch {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&(self.rows, self.hole, self.wait));
    }
}

impl State for Incoming {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&self.batches).add(&self.rng).add(&self.last_hole);
    }
}
