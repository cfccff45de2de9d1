//! Clips: which frame shows at which time.

use super::SheetFrame;
use super::layout::Tag;
use std::sync::Arc;

/// A named run of frames. It holds no clock, so one serves any number of sprites.
///
/// It plays in the direction that its file gives. If the file gives a number of repeats, it then
/// stays on its last frame, and otherwise it loops.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Clip {
    name: Arc<str>,
    /// One cycle, which for a ping-pong is there and back. Each frame has the millisecond of its end.
    cycle: Arc<[(SheetFrame, u64)]>,
    /// How many frames show in all, or `None` if it loops.
    steps: Option<u64>,
}

impl Clip {
    pub(super) fn new(tag: &Tag, frames: &[SheetFrame]) -> Self {
        let mut order = tag.frames.clone();
        let count = order.len() as u64;
        let mut steps = count * u64::from(tag.repeats);
        if tag.ping_pong && count > 1 {
            // The frames at the turns show once, and each way counts as one repeat.
            order.extend(tag.frames[1..tag.frames.len() - 1].iter().rev());
            steps = (count - 1) * u64::from(tag.repeats) + 1;
        }
        let mut end = 0;
        let cycle = order.into_iter().map(|index| {
            end += u64::from(frames[index].milliseconds);
            (frames[index], end)
        });
        let steps = if tag.repeats == 0 { None } else { Some(steps) };
        Self { name: tag.name.as_str().into(), cycle: cycle.collect(), steps }
    }

    /// What its file calls it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The frame that shows so many seconds after the start.
    pub fn at(&self, seconds: f32) -> SheetFrame {
        let mut time = milliseconds(seconds);
        if self.steps.is_some() {
            time = time.min(self.length() - 1);
        }
        time %= self.period();
        self.cycle[self.cycle.partition_point(|&(_, end)| end <= time)].0
    }

    /// How many seconds it plays for, or one cycle takes if it loops.
    pub fn duration(&self) -> f32 {
        self.length() as f32 / 1000.0
    }

    /// Whether it has played to its end after so many seconds. A loop never has.
    pub fn finished(&self, seconds: f32) -> bool {
        self.steps.is_some() && milliseconds(seconds) >= self.length()
    }

    /// Makes a loop stop after one cycle, and stay on its last frame.
    #[must_use]
    pub fn once(self) -> Self {
        Self { steps: self.steps.or(Some(self.cycle.len() as u64)), ..self }
    }

    /// The milliseconds of one cycle.
    fn period(&self) -> u64 {
        self.cycle[self.cycle.len() - 1].1
    }

    /// The milliseconds until its last step ends: so many whole cycles, and a part of one more.
    fn length(&self) -> u64 {
        let Some(steps) = self.steps else { return self.period() };
        let count = self.cycle.len() as u64;
        let last = steps - 1;
        last / count * self.period() + self.cycle[(last % count) as usize].1
    }
}

/// A negative time or a NaN gives 0.
fn milliseconds(seconds: f32) -> u64 {
    // As an `f32`, 0.35 is a hair less, and would still show the frame that ends at 350 ms.
    (f64::from(seconds) * 1000.0 * (1.0 + f64::from(f32::EPSILON))) as u64
}
