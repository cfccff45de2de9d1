//! Countdowns.

use crate::{Checksum, Context, State};

/// A countdown in game time. The default one has already run out.
///
/// ```
/// # use engine::prelude::*;
/// let mut fuse = Timer::new(0.5);
/// # fn update(fuse: &mut Timer, cx: &Context, explode: fn()) {
/// // In `update`:
/// if fuse.tick(cx) {
///     explode();
/// }
/// # }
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

    /// Moves it on by one tick. True in the tick in which it runs out.
    pub fn tick(&mut self, cx: &Context) -> bool {
        self.advance(cx.dt)
    }

    /// Moves it on by some seconds, and tells whether it ran out in them. It is for rules that know
    /// no [`Context`], and for a time of the game's own, as in slow motion. A timer that repeats
    /// faster than the ticks come needs [`count`](Self::count) instead.
    ///
    /// ```
    /// let mut fuse = engine::Timer::new(0.5);
    /// let ticks = (1..).find(|_| fuse.advance(1.0 / 60.0));
    /// assert_eq!((ticks, fuse.running()), (Some(30), false));
    /// ```
    pub fn advance(&mut self, seconds: f32) -> bool {
        if !self.running {
            return false;
        }
        let step = f64::from(seconds);
        self.left -= step;
        // Thirty steps of 1/60 add up to a little less or more than 0.5. A hundredth of a step
        // counts as nothing, so that such rounding never adds a 31st.
        let ran_out = self.left < step / 100.0;
        if ran_out && self.repeats {
            // What it overshot by counts towards the next round, so it does not drift.
            self.left = (self.left + f64::from(self.seconds)).max(0.0);
        } else if ran_out {
            self.left = 0.0;
            self.running = false;
        }
        ran_out
    }

    /// The earlier name of [`advance`](Self::advance).
    #[deprecated(
        since = "0.1.1",
        note = "use `tick(cx)`, or `advance(seconds)` for time of your own"
    )]
    pub fn update(&mut self, dt: f32) -> bool {
        self.advance(dt)
    }

    /// Moves it on as [`advance`](Self::advance) does, and gives the number of times that it ran
    /// out.
    ///
    /// ```
    /// let mut gun = engine::Timer::every(0.01);
    /// let shots: u32 = (0..600).map(|_| gun.count(1.0 / 60.0)).sum();
    /// assert_eq!(shots, 1000);
    /// ```
    pub fn count(&mut self, seconds: f32) -> u32 {
        if !self.repeats || self.seconds == 0.0 {
            return self.advance(seconds).into();
        }
        let period = f64::from(self.seconds);
        self.left -= f64::from(seconds);
        // It ran out once if it is overdue at all, and once more for each whole period since. The
        // margin for rounding is that of `advance`, but never so wide that it holds a period.
        let overdue = f64::from(seconds).min(period) / 100.0 - self.left;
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
