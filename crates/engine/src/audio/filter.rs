//! The low-pass and high-pass filter that synthesised notes and buses share.
//!
//! It is a two-pole state-variable filter, made digital by the topology-preserving transform of
//! Vadim Zavalishin's "The Art of VA Filter Design". Unlike a direct-form biquad, it stays stable
//! while its cutoff sweeps.
//!
//! The analogue circuit is two integrators in a row, with both outputs fed back to the input `x`.
//! With a cutoff of ω radians a second and a damping of k:
//!
//! ```text
//! high = x - k band - low        band = ω ∫ high        low = ω ∫ band
//! ```
//!
//! By the trapezoidal rule, an integrator's output moves by `g (in + previous in)` in one frame,
//! where g is ω times half a frame's time. All that is known beforehand is kept as one state,
//! `s = previous out + g previous in`, so that `out = s + g in` and the next state is `out + g in`:
//!
//! ```text
//! band = s1 + g high             low = s2 + g band = s2 + g s1 + g² high
//! ```
//!
//! Putting these into the first equation leaves `high` as the only unknown:
//!
//! ```text
//! high = (x - (k + g) s1 - s2) / (1 + g (g + k))
//! ```

use std::f32::consts::{PI, SQRT_2};

/// The damping with the flattest pass band and no peak at the cutoff: a Butterworth filter's.
pub(super) const BUTTERWORTH: f32 = SQRT_2;

/// The states of the two integrators, s1 and s2.
#[derive(Clone, Copy, Default)]
pub(super) struct Filter {
    band: f32,
    low: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Coefficients {
    /// g.
    gain: f32,
    /// k, which is 1/Q. The less there is, the more the filter rings.
    damping: f32,
    /// 1 / (1 + g (g + k)).
    scale: f32,
}

impl Coefficients {
    /// The integrators' gain g for a cutoff in hertz.
    ///
    /// ω times half a frame would be `π cutoff / rate`. But the trapezoidal rule squeezes all
    /// analogue frequencies into those below half the rate, along an arctangent. Taking the tangent
    /// first, which is called prewarping, puts the cutoff where it was asked for. That tangent is
    /// infinite at half the rate, so the cutoff stops just short of it.
    pub fn gain(cutoff: f32, rate: u32) -> f32 {
        libm::tanf(PI * cutoff.min(0.49 * rate as f32) / rate as f32)
    }

    pub fn new(gain: f32, damping: f32) -> Self {
        Self { gain, damping, scale: 1.0 / (1.0 + gain * (gain + damping)) }
    }
}

impl Filter {
    /// Takes a sample, and gives what a low-pass and a high-pass make of it.
    #[inline]
    pub fn step(&mut self, sample: f32, coefficients: Coefficients) -> (f32, f32) {
        let Coefficients { gain, damping, scale } = coefficients;
        let high = (sample - (damping + gain) * self.band - self.low) * scale;
        let band = self.band + gain * high;
        let low = self.low + gain * band;
        self.band = band + gain * high;
        self.low = low + gain * band;
        (low, high)
    }
}
