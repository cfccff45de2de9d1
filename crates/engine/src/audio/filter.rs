//! The filter that synthesised notes and buses share.

use std::f32::consts::PI;

/// A two-pole state-variable filter with trapezoidal integrators, which is stable while it sweeps.
/// See chapter 4 of Vadim Zavalishin, "The Art of VA Filter Design".
#[derive(Clone, Copy, Default)]
pub(super) struct Filter {
    band: f32,
    low: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Tuning {
    gain: f32,
    damping: f32,
    scale: f32,
}

impl Tuning {
    /// The integrators' gain for a cutoff in hertz, which is kept below half the rate.
    pub fn gain(cutoff: f32, rate: u32) -> f32 {
        libm::tanf(PI * cutoff.min(0.49 * rate as f32) / rate as f32)
    }

    /// `damping` is 1/Q.
    pub fn new(gain: f32, damping: f32) -> Self {
        Self { gain, damping, scale: 1.0 / (1.0 + gain * (gain + damping)) }
    }
}

impl Filter {
    /// Takes a sample, and gives what a low-pass and a high-pass make of it.
    #[inline]
    pub fn step(&mut self, sample: f32, Tuning { gain, damping, scale }: Tuning) -> (f32, f32) {
        let high = (sample - (damping + gain) * self.band - self.low) * scale;
        let band = self.band + gain * high;
        let low = self.low + gain * band;
        self.band = band + gain * high;
        self.low = low + gain * band;
        (low, high)
    }
}
