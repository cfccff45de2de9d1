//! Values that travel to a target by themselves.

use super::{Blend, Ease, Smooth, Timer};
use crate::{Checksum, Context, Frame, State};

/// A value that eases to wherever it is sent.
///
/// ```
/// # use engine::prelude::*;
/// # fn f(cx: &mut Context, frame: &mut Frame) {
/// let mut coin = Tween::new(Vec2::ZERO);
/// coin.go(vec2(0.0, 200.0), 0.6, Ease::Bounce);
/// let landed = coin.tick(cx); // in each `update`
/// frame.circle(coin.at(frame), 12.0); // in `draw`
/// # }
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tween<T> {
    from: T,
    to: T,
    ease: Ease,
    timer: Timer,
    value: Smooth<T>,
}

impl<T: Blend> Tween<T> {
    /// A value at rest.
    pub fn new(value: T) -> Self {
        Self {
            from: value,
            to: value,
            ease: Ease::default(),
            timer: Timer::default(),
            value: Smooth::new(value),
        }
    }

    /// Sends it from where it is now to `target`.
    pub fn go(&mut self, target: T, seconds: f32, ease: Ease) {
        self.from = self.get();
        self.to = target;
        self.ease = ease;
        self.timer = Timer::new(seconds);
    }

    /// Moves it on by one tick. True in the tick in which it arrives.
    pub fn tick(&mut self, cx: &Context) -> bool {
        let arrived = self.timer.tick(cx);
        let on_the_way = self.from.blend(self.to, self.ease.at(self.timer.progress()));
        self.value.set(cx, if self.running() { on_the_way } else { self.to });
        arrived
    }

    /// The earlier name of [`tick`](Self::tick).
    #[deprecated(since = "0.1.1", note = "use `tick`")]
    pub fn update(&mut self, cx: &Context) -> bool {
        self.tick(cx)
    }

    /// Whether it is on its way.
    pub fn running(&self) -> bool {
        self.timer.running()
    }

    /// The value as of this tick.
    pub fn get(&self) -> T {
        self.value.get()
    }

    /// The value to draw, between ticks.
    pub fn at(&self, frame: &Frame) -> T {
        self.value.at(frame)
    }
}

impl<T: State> State for Tween<T> {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&(&self.value, &self.to, self.timer));
    }
}
