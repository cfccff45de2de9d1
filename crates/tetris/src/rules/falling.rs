//! The piece in play: gravity and the lock delay.

use super::{Field, Move, Piece, SECOND};
use engine::{Checksum, State};

/// Ticks for which a piece may lie on the ground before it locks.
const LOCK_DELAY: u32 = SECOND / 2;
/// A move on the ground starts that delay again, but only so many times on one row. Otherwise a
/// player could turn a piece for ever.
const MOST_RESETS: u32 = 15;
/// Falling is counted in these parts of a row, so that it adds up exactly.
const ROW: u32 = 1 << 20;

/// Gravity at a level. A row takes (0.8 - 0.007 n) ^ n seconds, where n is the level less one.
pub fn rows_per_tick(level: u32) -> f64 {
    let n = level.clamp(1, 20) - 1;
    // `powi` may differ between platforms, and a product cannot.
    let seconds: f64 = (0..n).map(|_| 0.8 - 0.007 * f64::from(n)).product();
    1.0 / (seconds * f64::from(SECOND))
}

/// A piece with its timers.
#[derive(Clone, Copy, Debug)]
pub struct Falling {
    /// Where it is.
    pub piece: Piece,
    /// How far it is on its way to the next row, in parts of [`ROW`].
    fallen: u32,
    /// The lowest row that it has reached.
    lowest: i32,
    /// Ticks spent on the ground. `None` until it first touches down on its lowest row.
    rested: Option<u32>,
    resets: u32,
}

impl Falling {
    pub(super) fn new(piece: Piece) -> Self {
        Self { piece, fallen: 0, lowest: piece.bottom(), rested: None, resets: 0 }
    }

    /// How much of the lock delay has passed, from 0 to 1.
    pub fn lock_progress(&self) -> f32 {
        self.rested.unwrap_or(0) as f32 / LOCK_DELAY as f32
    }

    /// Shifts or turns it up to `times` times, which counts as one move. Tells whether it moved.
    pub(super) fn steer(&mut self, field: &Field, step: Move, times: i32) -> bool {
        let moved = self.go(field, step, times) > 0;
        if moved && self.rested.is_some() && self.resets < MOST_RESETS {
            self.rested = Some(0);
            self.resets += 1;
        }
        moved
    }

    /// Lets it fall by a number of rows, whose fraction is kept. Gives the whole rows that it fell.
    pub(super) fn fall(&mut self, field: &Field, rows: f64) -> u32 {
        self.fallen += (rows * f64::from(ROW)).ceil() as u32;
        let fell = self.go(field, Move::Down, (self.fallen / ROW) as i32);
        self.fallen = if field.grounds(self.piece) { 0 } else { self.fallen % ROW };
        fell
    }

    /// Runs the lock delay for a tick, and tells whether the piece must lock.
    pub(super) fn rest(&mut self, field: &Field) -> bool {
        if !field.grounds(self.piece) {
            return false;
        }
        let rested = self.rested.unwrap_or(0);
        self.rested = Some(rested + 1);
        rested >= LOCK_DELAY || self.resets == MOST_RESETS
    }

    /// Makes a move up to `times` times, and gives how many times it was possible.
    fn go(&mut self, field: &Field, step: Move, times: i32) -> u32 {
        let mut steps = 0;
        for _ in 0..times {
            let Some(next) = field.moved(self.piece, step) else { break };
            self.piece = next;
            steps += 1;
        }
        // On a new lowest row the lock delay and its resets start afresh.
        if self.piece.bottom() < self.lowest {
            self.lowest = self.piece.bottom();
            self.rested = None;
            self.resets = 0;
        }
        steps
    }
}

impl State for Falling {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&self.piece).add(&(self.fallen, self.lowest, self.rested, self.resets));
    }
}
