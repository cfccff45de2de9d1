//! One sounding note: oscillators, filters and envelope. Start at [`Tone::mix`].
//!
//! An oscillator is a *phase* that runs from 0 to 1 in each cycle, and a function from the phase to
//! the wave. A sawtooth could simply be `2 phase - 1`, but its jump holds harmonics without end.
//! Those above half the sample rate fold back as tones that are out of tune, which is *aliasing*.
//! [`saw`] and [`round_corner`] smooth each jump and corner just enough to weaken them.

use std::f32::consts::TAU;

use super::patch::{Patch, Wave};
use super::{BLOCK, RATE};
use crate::audio::filter::{BUTTERWORTH, Coefficients, Filter};
use crate::audio::{Stereo, balance};

/// The seconds that a block lasts.
const BLOCK_TIME: f32 = BLOCK as f32 / RATE as f32;
/// How far to the sides the two waves of a detuned note are panned.
const SPREAD: f32 = 0.6;
/// Two waves add by their powers, so each gets about 1/√2 to be as loud together as one alone.
const DETUNED_GAIN: f32 = 0.7;
/// What full resonance takes off the filter's damping of √2. That leaves a Q of nearly 9.
const RESONANCE_RANGE: f32 = 1.3;
/// The most cycles a frame. From 0.5 on, even the fundamental would alias.
const HIGHEST_STEP: f32 = 0.45;

pub(super) struct Tone {
    frequency: f32,
    volume: f32,
    /// Seconds until the release.
    held: f32,
    /// Blocks since the start; negative during a delay.
    age: i32,
    /// The envelope at the start of the next block.
    level: f32,
    /// The second sounds only in a detuned note.
    oscillators: [Oscillator; 2],
}

/// An oscillator and its filters. Phases are in cycles.
#[derive(Default)]
struct Oscillator {
    phase: f32,
    fm_phase: f32,
    noise: u32,
    low: Filter,
    high: Filter,
}

impl Tone {
    pub fn new(patch: &Patch, frequency: f32, volume: f32, held: f32, seed: u32) -> Self {
        let oscillators = [0, 1].map(|i| Oscillator {
            // Detuned waves that began in step would all start with the same swell.
            phase: i as f32 * 0.3,
            // 2³² over the golden ratio scatters seeds that are close. Xorshift cannot start from 0.
            noise: seed.wrapping_mul(2).wrapping_add(i + 1).wrapping_mul(0x9E37_79B9) | 1,
            ..Oscillator::default()
        });
        let age = -((patch.delay / BLOCK_TIME) as i32);
        Self { frequency, volume: volume * patch.volume, held, age, level: 0.0, oscillators }
    }

    /// Passes over its first blocks, for a note that is joined late. Its waves get the phase that
    /// they would have at a steady pitch.
    pub fn skip(&mut self, patch: &Patch, blocks: u64) {
        self.age += blocks.min(1 << 30) as i32;
        let seconds = f64::from(self.age.max(0)) * BLOCK as f64 / f64::from(RATE);
        for (oscillator, side) in self.oscillators.iter_mut().zip([-1.0, 1.0]) {
            let frequency = self.frequency * libm::exp2f(detune_octaves(patch, side));
            let cycles = f64::from(frequency) * seconds;
            oscillator.phase = wrap(oscillator.phase + cycles.fract() as f32);
            oscillator.fm_phase = (cycles * f64::from(patch.fm_ratio)).fract() as f32;
        }
    }

    /// Adds the next block to `out`, and says whether there is more.
    pub fn mix(&mut self, patch: &Patch, out: &mut [Stereo; BLOCK]) -> bool {
        let now = self.age as f32 * BLOCK_TIME;
        self.age += 1;
        if now < 0.0 {
            return true;
        }
        // The envelope is found for the block's end, and taken as a straight line up to there. The
        // block that holds the note's end is silent, so that cutting the sound there cannot click.
        let has_more = now + 2.0 * BLOCK_TIME < patch.length(self.held);
        let from = self.level;
        self.level = if has_more { self.envelope(patch, now + BLOCK_TIME) } else { 0.0 };
        let slope = (self.level - from) / BLOCK as f32;

        // The ear hears ratios of frequencies, so all changes of pitch are added up as octaves.
        let vibrato = patch.vibrato_semitones / 12.0 * sine(now * patch.vibrato_frequency);
        let octaves = patch.slide_octaves * progress(now, patch.slide_seconds) + vibrato;
        let cutoff = low_pass_cutoff(patch, now);

        let is_detuned = patch.detune > 0.0;
        let sides: &[f32] = if is_detuned { &[-1.0, 1.0] } else { &[0.0] };
        let volume = if is_detuned { self.volume * DETUNED_GAIN } else { self.volume };
        for (oscillator, &side) in self.oscillators.iter_mut().zip(sides) {
            let frequency = self.frequency * libm::exp2f(octaves + detune_octaves(patch, side));
            let step = (frequency / RATE as f32).clamp(1e-6, HIGHEST_STEP);
            let mut wave = oscillator.oscillate(patch, step, from, slope);
            oscillator.filter(&mut wave, patch, cutoff);

            let [left, right] = balance((patch.pan + side * SPREAD).clamp(-1.0, 1.0));
            for i in 0..BLOCK {
                let sample = wave[i] * (from + slope * i as f32) * volume;
                out[i][0] += sample * left;
                out[i][1] += sample * right;
            }
        }
        has_more
    }

    /// The level at a time since the note's start, by an ADSR envelope: it rises in the *attack*,
    /// falls in the *decay* to the *sustain* level, and dies away in the *release*.
    fn envelope(&self, patch: &Patch, now: f32) -> f32 {
        // A cubic sounds like the exponential decay of a real instrument, and yet reaches zero.
        let fall = |progress: f32| (1.0 - progress) * (1.0 - progress) * (1.0 - progress);
        // The first three stages stop where the note is let go, and the release starts from there.
        let held = now.min(self.held);
        let mut level = if held < patch.attack {
            held / patch.attack
        } else {
            patch.sustain + (1.0 - patch.sustain) * fall(progress(held - patch.attack, patch.decay))
        };
        if now > self.held {
            level *= fall(progress(now - self.held, patch.release));
        }
        level
    }
}

/// How far a side of -1 or 1 is from the note: half of the detuning, at 12 semitones an octave.
fn detune_octaves(patch: &Patch, side: f32) -> f32 {
    side * patch.detune / 24.0
}

/// The low-pass filter's cutoff in hertz, if there is a filter.
fn low_pass_cutoff(patch: &Patch, now: f32) -> Option<f32> {
    let Some(end) = patch.sweep_to else { return patch.low_pass };
    // start × (end / start)^t passes the same number of octaves in each second.
    let start = patch.low_pass.unwrap_or(20_000.0);
    Some(start * libm::powf(end / start, progress(now, patch.sweep_seconds)))
}

impl Oscillator {
    /// One block of the wave, at `step` cycles a frame. The envelope sets the depth of modulation.
    fn oscillate(&mut self, patch: &Patch, step: f32, level: f32, slope: f32) -> [f32; BLOCK] {
        let mut block: [f32; BLOCK] = std::array::from_fn(|i| wrap(self.phase + step * i as f32));
        self.phase = wrap(self.phase + step * BLOCK as f32);
        // FM synthesis adds a second sine to the phase. That puts new tones on both sides of the
        // note, as far apart as that sine's frequency. The depth is in radians, hence the TAU.
        let Patch { fm_ratio: ratio, fm_depth: depth, .. } = *patch;
        if depth > 0.0 {
            for (i, phase) in block.iter_mut().enumerate() {
                let bend = depth / TAU
                    * (level + slope * i as f32)
                    * sine(self.fm_phase + step * ratio * i as f32);
                // `wrap` needs a positive sum. The deepest bend is 32 / 2π, under 6 whole cycles.
                *phase = wrap(*phase + bend + 6.0);
            }
            self.fm_phase = wrap(self.fm_phase + step * ratio * BLOCK as f32);
        }
        // Each wave has a loop of its own, which the compiler can run on four frames at once.
        match patch.wave {
            Wave::Sine => shape(&mut block, sine),
            Wave::Triangle => shape(&mut block, |phase| {
                // The slope is 4 a cycle or -4, so at each corner it turns by 8 × step a frame:
                // upwards at phase 0, and downwards at phase 1/2.
                let corners = round_corner(phase, step) - round_corner(wrap(phase + 0.5), step);
                1.0 - 4.0 * (phase - 0.5).abs() + 8.0 * step * corners
            }),
            // The ramps of two sawtooths cancel, and leave one jump up and one jump down.
            Wave::Pulse(width) => {
                shape(&mut block, |phase| saw(wrap(phase + 1.0 - width), step) - saw(phase, step));
            }
            Wave::Saw => shape(&mut block, |phase| saw(phase, step)),
            Wave::Noise => shape(&mut block, |_| {
                // Marsaglia's xorshift32.
                self.noise ^= self.noise << 13;
                self.noise ^= self.noise >> 17;
                self.noise ^= self.noise << 5;
                self.noise as i32 as f32 / i32::MAX as f32
            }),
        }
        block
    }

    /// Runs a block through the low-pass and then the high-pass filter, where the patch has them.
    fn filter(&mut self, block: &mut [f32; BLOCK], patch: &Patch, low_pass: Option<f32>) {
        if let Some(cutoff) = low_pass {
            let damping = BUTTERWORTH - RESONANCE_RANGE * patch.resonance;
            let coefficients = Coefficients::new(Coefficients::gain(cutoff, RATE), damping);
            for sample in &mut *block {
                (*sample, _) = self.low.step(*sample, coefficients);
            }
        }
        if patch.high_pass > 0.0 {
            let gain = Coefficients::gain(patch.high_pass, RATE);
            let coefficients = Coefficients::new(gain, BUTTERWORTH);
            for sample in block {
                (_, *sample) = self.high.step(*sample, coefficients);
            }
        }
    }
}

/// Replaces each phase in a block by the wave's height there.
fn shape(block: &mut [f32; BLOCK], mut wave: impl FnMut(f32) -> f32) {
    for sample in block {
        *sample = wave(*sample);
    }
}

/// How much of `seconds` has passed, from 0 to 1.
fn progress(now: f32, seconds: f32) -> f32 {
    if now >= seconds { 1.0 } else { (now / seconds).max(0.0) }
}

/// The fraction of a positive number.
fn wrap(cycles: f32) -> f32 {
    cycles - cycles as i32 as f32
}

/// The sine of a positive number of cycles, to within 4e-6.
///
/// It is the Taylor series x - x³/3! + x⁵/5! - x⁷/7! + x⁹/9!, in Horner's form. The error is less
/// than the next term, which at x = π/2 is (π/2)¹¹/11!.
fn sine(cycles: f32) -> f32 {
    // A sine is symmetric about its peaks, so this folds any angle into -π/2 to π/2.
    let x = TAU * (0.25 - (wrap(cycles + 0.25) - 0.5).abs());
    let xx = x * x;
    x * (1.0
        + xx * (-1.0 / 6.0 + xx * (1.0 / 120.0 + xx * (-1.0 / 5040.0 + xx * (1.0 / 362_880.0)))))
}

/// 1 at the start of a cycle, falling to 0 a frame before and after it.
fn nearness(phase: f32, step: f32) -> f32 {
    (1.0 - phase.min(1.0 - phase) / step).max(0.0)
}

/// A sawtooth with a polynomial band-limited step (polyBLEP) in place of its jump.
///
/// Blurring a wave before it is sampled weakens what would alias. Blur with a triangle of area 1
/// that reaches one frame to each side. That leaves a straight ramp as it is, and changes only the
/// frames next to the jump. With n as their [`nearness`], the part of the triangle that lies across
/// the jump has the area n²/2. The jump is 2 high, so the correction is n²: downwards just before
/// the jump, and upwards just after it.
fn saw(phase: f32, step: f32) -> f32 {
    let near = nearness(phase, step);
    2.0 * phase - 1.0 + (near * near).copysign(0.5 - phase)
}

/// The same blur's correction for a corner at phase 0, where the slope rises by 1 a frame
/// (polyBLAMP). A corner is the integral of a jump, so this is the integral of n²/2, which is n³/6.
fn round_corner(phase: f32, step: f32) -> f32 {
    let near = nearness(phase, step);
    near * near * near / 6.0
}
