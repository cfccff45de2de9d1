//! Countdowns.

use crate::{Checksum, State};

/// A countdown in game time. The default one has already run out.
///
/// ```
/// let mut fuse = engine::Timer::new(0.5);
/// let ticks = (1..).find(|_| fuse.update(1.0 / 60.0));
/// assert_eq!((ticks, fuse.running()), (Some(30), false));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Timer {
    seconds: f32,
    /// An `f32` would be off by whole ticks within minutes.
    left: f64,
    running: bool,
    repeats: bool,
}

impl Timer {
    /// A timer that runs out once.
    pub const fn new(seconds: f32) -> Self {
        let seconds = seconds.max(0.0);
        Self { seconds, left: seconds as f64, running: true, repeats: false }
    }

    /// A timer that starts again whenever it runs out, without drifting.
    pub const fn every(seconds: f32) -> Self {
        Self { repeats: true, ..Self::new(seconds) }
    }

    /// Moves it on by one tick of `dt` seconds. True in the tick in which it runs out. One that
    /// repeats faster than the ticks come needs [`count`](Self::count) instead.
    pub fn update(&mut self, dt: f32) -> bool {
        if !self.running {
            return false;
        }
        self.left -= f64::from(dt);
        // The margin keeps rounding from adding a tick to a whole number of them.
        let out = self.left < f64::from(dt) / 100.0;
        if out && self.repeats {
            self.left = (self.left + f64::from(self.seconds)).max(0.0);
        } else if out {
            (self.left, self.running) = (0.0, false);
        }
        out
    }

    /// Moves it on by one tick, in place of [`update`](Self::update), and gives the number of times
    /// that it ran out.
    ///
    /// ```
    /// let mut gun = engine::Timer::every(0.01);
    /// let shots: u32 = (0..600).map(|_| gun.count(1.0 / 60.0)).sum();
    /// assert_eq!(shots, 1000);
    /// ```
    pub fn count(&mut self, dt: f32) -> u32 {
        if !self.repeats || self.seconds == 0.0 {
            return self.update(dt).into();
        }
        let period = f64::from(self.seconds);
        self.left -= f64::from(dt);
        // The same margin as in `update`, but never so much that it holds a period.
        let overdue = f64::from(dt).min(period) / 100.0 - self.left;
        let times = if overdue > 0.0 { (overdue / period).floor() + 1.0 } else { 0.0 };
        self.left += times * period;
        times as u32
    }

    /// Whether it has yet to run out.
    pub fn running(&self) -> bool {
        self.running
    }

    /// The seconds that remain.
    pub fn left(&self) -> f32 {
        self.left as f32
    }

    /// How much of its time has passed, from 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.seconds > 0.0 { (1.0 - self.left() / self.seconds).max(0.0) } else { 1.0 }
    }
}

impl State for Timer {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&(self.seconds, self.left, self.running, self.repeats));
    }
}
