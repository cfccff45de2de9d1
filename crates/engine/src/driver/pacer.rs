//! Turns the time between frames into whole ticks and a fraction.
//!
//! A display shows frames at even times, but the clock is read at uneven ones. Stepping by what the
//! clock says would put that jitter into the motion, so the step is the mean interval instead, and
//! the difference is a debt that is paid off slowly.

use std::time::Duration;

/// One tick. Time here is counted in billionths of one.
const TICK: i64 = 1_000_000_000;
/// In lock step, the fraction settles here: far enough from 1 that no frame gets two ticks.
const SETTLED: i64 = TICK / 10 * 8;

pub(crate) struct Pacer {
    rate: i64,
    /// The mean time between frames.
    interval: i64,
    debt: i64,
    phase: i64,
}

impl Pacer {
    pub fn new(tick_rate: u32) -> Self {
        let rate = i64::from(tick_rate);
        Self { rate, interval: TICK * rate / 60, debt: 0, phase: SETTLED }
    }

    /// The ticks to run before the next frame. Time beyond a tenth of a second is let go.
    pub fn advance(&mut self, elapsed: Duration, speed: f32) -> u32 {
        let elapsed = elapsed.min(Duration::from_millis(100)).as_nanos() as i64 * self.rate;
        self.interval +=
            (elapsed.clamp(self.interval / 2, self.interval * 3 / 2 + 64) - self.interval) / 32;
        self.debt += elapsed - self.interval;
        let step = if self.debt.abs() > self.interval * 3 / 4 {
            // A frame was really missed.
            self.interval + std::mem::take(&mut self.debt)
        } else if (self.interval - TICK).abs() < TICK / 100 && speed == 1.0 {
            // At 59.94 Hz, one tick a frame looks better than the right number of ticks an hour.
            self.debt -= self.debt / 16;
            TICK + (SETTLED - self.phase) / 64
        } else {
            let payment = self.debt / 32;
            self.debt -= payment;
            self.interval + payment
        };
        self.phase += (step.max(0) as f64 * f64::from(speed)) as i64;
        let ticks = self.phase / TICK;
        self.phase %= TICK;
        ticks as u32
    }

    pub fn fraction(&self) -> f32 {
        self.phase as f32 / TICK as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    /// For each frame after the first two seconds: its ticks, and how far the shown time moved.
    fn display(hertz: f64, jitter: f32) -> Vec<(u32, f64)> {
        let (mut pacer, mut rng, mut before) = (Pacer::new(60), Rng::new(1), 0.0);
        let frames = (1..(hertz * 120.0) as u32).map(|frame| {
            let now = f64::from(frame) / hertz + f64::from(rng.range(0.0..jitter));
            let fraction = pacer.fraction();
            let ticks = pacer
                .advance(Duration::from_secs_f64(now - std::mem::replace(&mut before, now)), 1.0);
            (ticks, f64::from(ticks as f32 + pacer.fraction() - fraction))
        });
        frames.skip(hertz as usize * 2).collect()
    }

    #[test]
    fn steady_motion_stays_steady_on_a_jittery_clock() {
        for hertz in [59.94, 60.0, 75.0, 144.0] {
            let frames = display(hertz, 0.002);
            let worst = frames
                .iter()
                .map(|(_, moved)| (moved * hertz / 60.0 - 1.0).abs())
                .fold(0.0, f64::max);
            assert!(worst < 0.02, "at {hertz} Hz a frame moved {worst} too far");
            let pace = frames.iter().map(|frame| frame.1).sum::<f64>() / frames.len() as f64
                * hertz
                / 60.0;
            assert!((pace - 1.0).abs() < 0.002, "at {hertz} Hz the game ran at {pace}");
        }
    }

    #[test]
    fn near_the_tick_rate_every_frame_has_one_tick() {
        for hertz in [59.94, 60.0] {
            assert!(display(hertz, 0.002).iter().all(|frame| frame.0 == 1), "{hertz}");
        }
    }

    #[test]
    fn a_jump_of_the_clock_costs_a_bounded_number_of_ticks() {
        let mut pacer = Pacer::new(60);
        assert!((5..=7).contains(&pacer.advance(Duration::from_secs(3600), 1.0)));
        assert!(pacer.advance(Duration::from_millis(16), 1.0) <= 2);
    }

    #[test]
    fn slow_frames_and_speeds_keep_time() {
        for (milliseconds, speed, expected) in [(50, 1.0, 3000), (50, 4.0, 12_000), (10, 0.25, 150)]
        {
            let mut pacer = Pacer::new(60);
            let ticks: u32 =
                (0..1000).map(|_| pacer.advance(Duration::from_millis(milliseconds), speed)).sum();
            assert!(ticks.abs_diff(expected) <= 4, "{ticks} for {expected}");
        }
    }
}
