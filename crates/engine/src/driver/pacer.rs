//! Turns the time between frames into whole ticks and a fraction.
//!
//! This is the usual fixed time step. Each frame adds its time to an accumulator, a tick is run for
//! each whole tick's worth in it, and what is left over says how far between two ticks to draw.
//!
//! One thing is added. A display shows frames at even times, but the clock is read at uneven ones.
//! Stepping by what the clock says would put that jitter into the motion, so the step is the mean
//! interval instead, and the difference is a debt that is paid off slowly.
//!
//! The three constants that count frames each belong to a filter that closes 1/N of a gap in every
//! frame. After N frames, about a third of the gap is left. A larger N hides more jitter, and takes
//! longer to follow a real change. The tests below hold them to 2% of uneven motion.

use std::time::Duration;

/// One tick. Time here is counted in billionths of one, so nanoseconds times the tick rate give it
/// with no rounding.
const TICK: i64 = 1_000_000_000;
/// Time beyond this in one frame is let go. Otherwise a slow frame would ask for more ticks, which
/// would make the next frame slower still.
const LONGEST_FRAME: Duration = Duration::from_millis(100);
/// The frames over which the interval is averaged, and a debt paid: half a second at 60 Hz.
const SMOOTHING_FRAMES: i64 = 32;
/// In lock step, the frames over which a debt is forgiven. A display that is 1% off then builds up
/// 16% of a frame at most, which is well short of what counts as a missed one.
const FORGIVING_FRAMES: i64 = 16;
/// In lock step, the frames over which the accumulator glides to [`SETTLED`]. The glide is at most
/// 0.8 / 64 of a tick in a frame, which is a change of speed of 1.25%.
const SETTLING_FRAMES: i64 = 64;
/// In lock step, the accumulator settles here: near 1, so that the picture lags little behind the
/// last tick, but far enough from it that no frame gets two ticks.
const SETTLED: i64 = TICK / 10 * 8;

pub(crate) struct Pacer {
    tick_rate: i64,
    /// The mean time between frames.
    interval: i64,
    /// Time that has passed and has not been stepped by. It is negative if the steps are ahead.
    debt: i64,
    /// Time that has been stepped by, and is too little for another tick.
    accumulator: i64,
}

impl Pacer {
    pub fn new(tick_rate: u32) -> Self {
        let tick_rate = i64::from(tick_rate);
        // Until frames have been seen, the display is taken to run at 60 Hz.
        Self { tick_rate, interval: TICK * tick_rate / 60, debt: 0, accumulator: SETTLED }
    }

    /// The ticks to run before the next frame.
    pub fn advance(&mut self, elapsed: Duration, speed: f32) -> u32 {
        let elapsed = elapsed.min(LONGEST_FRAME).as_nanos() as i64 * self.tick_rate;
        let step = self.smooth(elapsed, speed);
        self.accumulator += (step.max(0) as f64 * f64::from(speed)) as i64;
        let ticks = self.accumulator / TICK;
        self.accumulator %= TICK;
        debug_assert!((0..TICK).contains(&self.accumulator));
        ticks as u32
    }

    /// The time to step by, in a frame that took `elapsed` by the clock.
    fn smooth(&mut self, elapsed: i64, speed: f32) -> i64 {
        // One hitch must not move the mean far, so a frame counts as 1/2 to 3/2 of it. The small
        // extra lets a mean that has shrunk to nothing grow again, though the division rounds down.
        let shortest = self.interval / 2;
        let longest = self.interval * 3 / 2 + 2 * SMOOTHING_FRAMES;
        self.interval += (elapsed.clamp(shortest, longest) - self.interval) / SMOOTHING_FRAMES;
        self.debt += elapsed - self.interval;

        // A missed frame adds a whole interval to the debt, and jitter adds well under half of one.
        let missed_a_frame = self.debt.abs() > self.interval * 3 / 4;
        let in_lock_step = (self.interval - TICK).abs() < TICK / 100 && speed == 1.0;
        if missed_a_frame {
            // The player has seen the hitch already, so the game catches up at once.
            self.interval + std::mem::take(&mut self.debt)
        } else if in_lock_step {
            // The display is within 1% of the tick rate, as one of 59.94 Hz is. Exactly one tick in
            // each frame then looks better than the right number of ticks in an hour.
            self.debt -= self.debt / FORGIVING_FRAMES;
            TICK + (SETTLED - self.accumulator) / SETTLING_FRAMES
        } else {
            let payment = self.debt / SMOOTHING_FRAMES;
            self.debt -= payment;
            self.interval + payment
        }
    }

    /// How far the frame lies between the last two ticks, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.accumulator as f32 / TICK as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    /// For each frame after the first two seconds: its ticks, and how far the shown time moved.
    fn display(hertz: f64, jitter: f32) -> Vec<(u32, f64)> {
        let mut pacer = Pacer::new(60);
        let mut rng = Rng::new(1);
        let mut before = 0.0;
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
