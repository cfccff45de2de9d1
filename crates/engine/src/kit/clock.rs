//! Time that stops in a pause, and time that runs at another speed.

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
    ticks: u64,
    /// The ticks since their length last changed, that length, and the seconds before them. Adding
    /// up the lengths one by one would drift.
    steady_ticks: u64,
    dt: f32,
    earlier: f64,
    seconds: Smooth<f32>,
}

impl Clock {
    /// Moves it on by one tick.
    pub fn tick(&mut self, cx: &Context) {
        if cx.dt != self.dt {
            self.earlier += self.steady_ticks as f64 * f64::from(self.dt);
            self.steady_ticks = 0;
            self.dt = cx.dt;
        }
        self.ticks += 1;
        self.steady_ticks += 1;
        self.seconds.set(cx, self.earlier as f32 + self.steady_ticks as f32 * self.dt);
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

impl Context {
    /// Runs `update` with [`dt`](Self::dt) multiplied by `speed`, and gives what it gives. All that
    /// moves by `cx.dt` or by a `tick(cx)` in it then runs at that speed: 0.25 is slow motion, and
    /// 0 or less stands still. Menus, sound and [`Frame::time`] belong outside, and keep their pace.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// # fn f(cx: &mut Context, sparks: &mut Particles, height: &mut f32, knocked_out: bool) {
    /// cx.at_speed(if knocked_out { 0.25 } else { 1.0 }, |cx| {
    ///     *height -= 90.0 * cx.dt;
    ///     sparks.tick(cx);
    /// });
    /// # }
    /// ```
    #[doc(alias = "time_scale", alias = "slow_motion")]
    pub fn at_speed<R>(&mut self, speed: f32, update: impl FnOnce(&mut Self) -> R) -> R {
        let dt = self.dt;
        self.dt = dt * speed.max(0.0);
        let answer = update(self);
        self.dt = dt;
        answer
    }
}
