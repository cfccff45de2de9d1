//! When a window asks for its next frame.

use crate::base::Instant;
use crate::driver::MAX_WAIT;
use crate::simulation::{LOWEST_FRAME_CAP, Settings};
use std::time::Duration;

const BROWSER: bool = cfg!(target_arch = "wasm32");
/// No event says that a window has come onto another display, so its rate is read this often.
const REFRESH_RATE_POLL: Duration = Duration::from_secs(1);

pub(super) struct Schedule {
    /// When the next frame should begin.
    pub due: Instant,
    /// When it should under the frame cap alone.
    capped: Instant,
    /// Of the display, a little short, so that where vsync works it is the one that sets the pace.
    period: Duration,
    period_read: Option<Instant>,
}

impl Schedule {
    pub fn new(now: Instant) -> Self {
        Self { due: now, capped: now, period: Duration::ZERO, period_read: None }
    }

    /// Asks the display for its rate in millihertz, if that was not done lately.
    pub fn follow_display(&mut self, now: Instant, millihertz: impl FnOnce() -> Option<u32>) {
        if self.period_read.is_none_or(|read| now - read >= REFRESH_RATE_POLL) {
            self.period_read = Some(now);
            // A rate under 20 Hz is a display that does not know its own, and counts as 60.
            let rate = millihertz().filter(|&rate| rate >= 20_000).unwrap_or(60_000);
            // A period is 1,000 s over the rate in millihertz. This is nine tenths of one.
            self.period = Duration::from_secs(900) / rate;
        }
    }

    /// Plans the frame after one that `began`, and that was `drawn` or had nothing new to show.
    pub fn plan(&mut self, began: Instant, drawn: bool, settings: &Settings, tick_rate: u32) {
        // A browser sends frames at the display's rate, which it does not tell.
        let wait = if BROWSER || (drawn && !settings.vsync) {
            Duration::ZERO
        } else if drawn {
            self.period
        } else {
            // Nothing can change before the next tick.
            (Duration::from_secs(1) / tick_rate).min(MAX_WAIT)
        };
        self.capped = match settings.frame_cap {
            Some(cap) => {
                // Counted from when this frame was due, so that late wake-ups do not add up.
                let interval = Duration::from_secs(1) / cap.max(LOWEST_FRAME_CAP);
                (self.capped + interval).clamp(began, began + interval)
            }
            None => began,
        };
        self.due = self.capped.max(began + wait);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Config, Saves};

    /// The frames in the second after `start`, where each wake-up is a millisecond late.
    fn frames(schedule: &mut Schedule, start: Instant, hertz: u32, config: Config) -> u32 {
        let settings = Settings::load(&Saves::default(), &config);
        let mut now = start;
        let mut count = 0;
        while now < start + Duration::from_secs(1) {
            schedule.follow_display(now, || Some(hertz * 1000));
            schedule.plan(now, true, &settings, 60);
            now = schedule.due + Duration::from_millis(1);
            count += 1;
        }
        count
    }

    #[test]
    fn vsync_and_the_cap_set_the_rate_of_frames() {
        let config = || Config::new("Game");
        for (config, expected) in [
            (config(), 60..=66),
            (config().vsync(false), 1000..=1000),
            (config().vsync(false).frame_cap(100), 100..=101),
            (config().frame_cap(30), 30..=31),
            (config().frame_cap(240), 60..=66),
            (config().frame_cap(0), 15..=16),
        ] {
            let start = Instant::now();
            let count = frames(&mut Schedule::new(start), start, 60, config);
            assert!(expected.contains(&count), "{count} frames, and not {expected:?}");
        }
    }

    #[test]
    fn a_window_that_comes_onto_a_faster_display_follows_it() {
        let start = Instant::now();
        let mut schedule = Schedule::new(start);
        frames(&mut schedule, start, 60, Config::new("Game"));
        let later = start + Duration::from_secs(2);
        assert!(frames(&mut schedule, later, 144, Config::new("Game")) > 130);
    }
}
