//! One sounding note: oscillators, filters and envelope.

use std::f32::consts::{SQRT_2, TAU};

use super::patch::{Patch, Wave};
use super::{BLOCK, RATE};
use crate::audio::filter::{Filter, Tuning};
use crate::audio::{Stereo, balance};

/// Seconds.
const BLOCK_TIME: f32 = BLOCK as f32 / RATE as f32;
/// How far to the sides the two waves of a detuned note sit.
const SPREAD: f32 = 0.6;

pub(super) struct Tone {
    frequency: f32,
    volume: f32,
    /// Seconds until the release.
    held: f32,
    /// Blocks since the start; negative during a delay.
    age: i32,
    /// The envelope at the start of the next block.
    level: f32,
    strands: [Strand; 2],
}

/// An oscillator and its filters. Phases are in cycles.
#[derive(Default)]
struct Strand {
    phase: f32,
    fm_phase: f32,
    noise: u32,
    low: Filter,
    high: Filter,
}

impl Tone {
    pub fn new(patch: &Patch, frequency: f32, volume: f32, held: f32, seed: u32) -> Self {
        let strands = [0, 1].map(|i| Strand {
            // Detuned waves that began in step would all start with the same swell.
            phase: i as f32 * 0.3,
            noise: seed.wrapping_mul(2).wrapping_add(i + 1).wrapping_mul(0x9E37_79B9) | 1,
            ..Strand::default()
        });
        let age = -((patch.delay / BLOCK_TIME) as i32);
        Self { frequency, volume: volume * patch.volume, held, age, level: 0.0, strands }
    }

    /// Passes over its first blocks, for a note that is joined late. Its waves get the phase that
    /// they would have at a steady pitch.
    pub fn skip(&mut self, patch: &Patch, blocks: u64) {
        self.age += blocks.min(1 << 30) as i32;
        let seconds = f64::from(self.age.max(0)) * BLOCK as f64 / f64::from(RATE);
        for (strand, side) in self.strands.iter_mut().zip([-1.0, 1.0]) {
            let frequency = self.frequency * libm::exp2f(side * patch.detune / 24.0);
            let cycles = f64::from(frequency) * seconds;
            strand.phase = wrap(strand.phase + cycles.fract() as f32);
            strand.fm_phase = (cycles * f64::from(patch.fm.0)).fract() as f32;
        }
    }

    /// Adds the next block to `out`, and says whether there is more.
    pub fn mix(&mut self, patch: &Patch, out: &mut [Stereo; BLOCK]) -> bool {
        let now = self.age as f32 * BLOCK_TIME;
        self.age += 1;
        if now < 0.0 {
            return true;
        }
        // The block that holds the end is silent, so that cutting the sound there cannot click.
        let more = now + 2.0 * BLOCK_TIME < patch.length(self.held);
        let level = if more { self.envelope(patch, now + BLOCK_TIME) } else { 0.0 };
        let (from, slope) = (self.level, (level - self.level) / BLOCK as f32);
        self.level = level;

        let waver = patch.vibrato.0 / 12.0 * sine(now * patch.vibrato.1);
        let octaves = patch.slide.0 * progress(now, patch.slide.1) + waver;
        let cutoff = match (patch.low_pass, patch.sweep) {
            (start, Some((end, seconds))) => {
                let start = start.unwrap_or(20_000.0);
                Some(start * libm::powf(end / start, progress(now, seconds)))
            }
            (start, None) => start,
        };
        let sides: &[f32] = if patch.detune > 0.0 { &[-1.0, 1.0] } else { &[0.0] };
        for (strand, side) in self.strands.iter_mut().zip(sides) {
            let step =
                self.frequency * libm::exp2f(octaves + side * patch.detune / 24.0) / RATE as f32;
            let mut wave = strand.oscillate(patch, step.clamp(1e-6, 0.45), from, slope);
            if let Some(cutoff) = cutoff {
                filter::<false>(&mut strand.low, &mut wave, cutoff, SQRT_2 - 1.3 * patch.resonance);
            }
            if patch.high_pass > 0.0 {
                filter::<true>(&mut strand.high, &mut wave, patch.high_pass, SQRT_2);
            }
            let [left, right] = balance((patch.pan + side * SPREAD).clamp(-1.0, 1.0));
            let volume = self.volume * if sides.len() == 2 { 0.7 } else { 1.0 };
            for i in 0..BLOCK {
                let sample = wave[i] * (from + slope * i as f32) * volume;
                out[i][0] += sample * left;
                out[i][1] += sample * right;
            }
        }
        more
    }

    fn envelope(&self, patch: &Patch, now: f32) -> f32 {
        // A cubic sounds like the exponential decay of a real instrument, and yet reaches zero.
        let fall = |progress: f32| (1.0 - progress) * (1.0 - progress) * (1.0 - progress);
        let held = now.min(self.held);
        let decay = patch.sustain
            + (1.0 - patch.sustain) * fall(progress(held - patch.attack, patch.decay));
        let release =
            if now > self.held { fall(progress(now - self.held, patch.release)) } else { 1.0 };
        release * if held < patch.attack { held / patch.attack } else { decay }
    }
}

impl Strand {
    /// One block of the wave, at `step` cycles a frame. The envelope sets the depth of modulation.
    fn oscillate(&mut self, patch: &Patch, step: f32, level: f32, slope: f32) -> [f32; BLOCK] {
        let mut block: [f32; BLOCK] = std::array::from_fn(|i| wrap(self.phase + step * i as f32));
        self.phase = wrap(self.phase + step * BLOCK as f32);
        let (ratio, depth) = patch.fm;
        if depth > 0.0 {
            for (i, phase) in block.iter_mut().enumerate() {
                let bend = depth / TAU
                    * (level + slope * i as f32)
                    * sine(self.fm_phase + step * ratio * i as f32);
                // Whole cycles keep the sum positive, as `wrap` needs.
                *phase = wrap(*phase + bend + 6.0);
            }
            self.fm_phase = wrap(self.fm_phase + step * ratio * BLOCK as f32);
        }
        for sample in &mut block {
            let phase = *sample;
            *sample = match patch.wave {
                Wave::Sine => sine(phase),
                Wave::Triangle => {
                    let corners = round_corner(phase, step) - round_corner(wrap(phase + 0.5), step);
                    1.0 - 4.0 * (phase - 0.5).abs() + 8.0 * step * corners
                }
                Wave::Pulse(width) => saw(wrap(phase + 1.0 - width), step) - saw(phase, step),
                Wave::Saw => saw(phase, step),
                Wave::Noise => {
                    // Marsaglia's xorshift32.
                    self.noise ^= self.noise << 13;
                    self.noise ^= self.noise >> 17;
                    self.noise ^= self.noise << 5;
                    self.noise as i32 as f32 / i32::MAX as f32
                }
            };
        }
        block
    }
}

/// Runs a block through a filter. `damping` is 1/Q.
fn filter<const HIGH_PASS: bool>(
    filter: &mut Filter,
    block: &mut [f32; BLOCK],
    cutoff: f32,
    damping: f32,
) {
    let tuning = Tuning::new(Tuning::gain(cutoff, RATE), damping);
    for sample in block {
        let (low, high) = filter.step(*sample, tuning);
        *sample = if HIGH_PASS { high } else { low };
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

/// The sine of a positive number of cycles, by its Taylor series on a quarter cycle. Error: 4e-6.
fn sine(cycles: f32) -> f32 {
    let x = TAU * (0.25 - (wrap(cycles + 0.25) - 0.5).abs());
    let xx = x * x;
    x * (1.0
        + xx * (-1.0 / 6.0 + xx * (1.0 / 120.0 + xx * (-1.0 / 5040.0 + xx * (1.0 / 362_880.0)))))
}

/// 1 at the start of a cycle, falling to 0 a frame before and after it.
fn nearness(phase: f32, step: f32) -> f32 {
    (1.0 - phase.min(1.0 - phase) / step).max(0.0)
}

/// A sawtooth whose jump is spread over two frames by a parabola (polyBLEP), against aliasing.
fn saw(phase: f32, step: f32) -> f32 {
    let near = nearness(phase, step);
    2.0 * phase - 1.0 + (near * near).copysign(0.5 - phase)
}

/// The integral of that correction (polyBLAMP), for a slope that rises by 1 a frame.
fn round_corner(phase: f32, step: f32) -> f32 {
    let near = nearness(phase, step);
    near * near * near / 6.0
}
