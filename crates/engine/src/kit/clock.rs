//! Time that stops in a pause.

use super::Smooth;
use super::smooth::lag;
use crate::{Checksum, Context, Frame, State};

/// Seconds that pass only in the ticks in which it is [ticked](Self::tick). Unlike [`Frame::time`],
/// it stands still in a pause, and so does all that is animated by it.
///
/// ```
/// # use engine::prelude::*;
/// # fn f(clock: &mut engine::Clock, cx: &Context, frame: &mut Frame) {
/// clock.tick(cx); // in each `update` in which the game is not paused
/// frame.circle(vec2(80.0, 80.0), 20.0 + clock.at(frame).sin()); // in `draw`
/// # }
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Clock {
    /// Adding up the ticks' lengths instead would drift.
    ticks: u64,
    seconds: Smooth<f32>,
}

impl Clock {
    /// Moves it on by one tick.
    pub fn tick(&mut self, cx: &Context) {
        self.ticks += 1;
        self.seconds.set(cx, self.ticks as f32 * cx.dt);
    }

    /// The seconds as of this tick.
    pub fn get(&self) -> f32 {
        self.seconds.get()
    }

    /// The seconds to draw by, between ticks.
    pub fn at(&self, frame: &Frame) -> f32 {
        self.seconds.at(frame)
    }

    /// How far `frame` lies behind its last tick, from 1 tick down to 0. In a pause it is 0. What
    /// moves by `step` in a tick is drawn at `position - step * lag`.
    pub fn lag(&self, frame: &Frame) -> f32 {
        if self.ticks == 0 { 0.0 } else { lag(self.seconds.tick, frame) }
    }
}

impl State for Clock {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&self.ticks);
    }
}
