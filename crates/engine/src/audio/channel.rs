//! One voice inside the mixer: resampling, fades and smooth changes of gain.

use super::command::Settings;
use super::samples::Reader;
use super::{Samples, Stereo, Voice, balance};

/// Frames mixed at a time. Gains move in straight lines within a block.
pub(super) const BLOCK: usize = 64;
pub(super) type Block = [Stereo; BLOCK];

/// Seconds in which a stopped voice falls silent: too short to hear as a fade, too long to click.
const SHORTEST_FADE: f32 = 0.008;
/// One source frame, in the fixed-point unit of positions. Whole numbers do not drift.
const ONE: u64 = 1 << 32;

/// Moves a gain one block nearer to its target, which it all but reaches in 15 ms at 48 kHz.
pub(super) fn glide(gain: f32, target: f32) -> f32 {
    if (target - gain).abs() < 1e-4 { target } else { gain + (target - gain) * 0.25 }
}

pub(super) struct Channel {
    pub voice: Voice,
    pub settings: Settings,
    samples: Samples,
    /// Opened at the first block, so that starting a voice costs nothing.
    reader: Option<Box<dyn Reader>>,
    /// The source frames around the position: the one before, its own and two after.
    near: [Stereo; 4],
    /// How far the position is past `near[1]`.
    fraction: u64,
    passed_end: bool,
    /// Volume, pan and bus together, on the way to their settings.
    gain: Stereo,
    /// From 0 to 1. A long fade's steps are too small for `f32`.
    fade: f64,
    /// The change of `fade` in a second.
    fade_speed: f64,
}

impl Channel {
    pub fn new(voice: Voice, samples: Samples, settings: Settings) -> Self {
        let (fade, fade_speed) = if settings.fade_in > 0.0 {
            (0.0, 1.0 / f64::from(settings.fade_in))
        } else {
            (1.0, 0.0)
        };
        let (near, gain) = Default::default();
        Self {
            voice,
            settings,
            samples,
            reader: None,
            near,
            fraction: 0,
            passed_end: false,
            gain,
            fade,
            fade_speed,
        }
    }

    pub fn begun(&self) -> bool {
        self.reader.is_some()
    }

    pub fn stopping(&self) -> bool {
        self.fade_speed < 0.0
    }

    /// Begins to fade out, and says whether there is anything left to hear.
    pub fn stop(&mut self, seconds: f32) -> bool {
        self.fade_speed = self.fade_speed.min(-self.fade / f64::from(seconds.max(SHORTEST_FADE)));
        self.fade > 0.0 && (self.begun() || seconds > 0.0)
    }

    /// Adds the next block to `out`, and says whether there is more. `window` is scratch space.
    pub fn mix(
        &mut self,
        out: &mut Block,
        rate: u32,
        bus_volume: f32,
        window: &mut Vec<Stereo>,
    ) -> bool {
        let Settings { volume, pitch, pan, looping, .. } = self.settings;
        let target = balance(pan).map(|side| side * volume * bus_volume);
        let reader = self.reader.get_or_insert_with(|| {
            let mut reader = self.samples.source.clone().open();
            reader.fill(&mut self.near[1..], looping);
            self.gain = target;
            reader
        });

        let step = (f64::from(self.samples.rate) * f64::from(pitch) / f64::from(rate) * ONE as f64)
            .round() as u64;
        let end = self.fraction + step * BLOCK as u64;
        let advance = (end / ONE) as usize;
        window.resize(window.len().max(advance + 4), [0.0; 2]);
        window[..4].copy_from_slice(&self.near);
        self.passed_end |= reader.fill(&mut window[4..advance + 4], looping);
        self.near.copy_from_slice(&window[advance..advance + 4]);

        let from = self.faded_gain();
        self.gain = [glide(self.gain[0], target[0]), glide(self.gain[1], target[1])];
        self.fade = (self.fade + self.fade_speed * BLOCK as f64 / f64::from(rate)).clamp(0.0, 1.0);
        let to = self.faded_gain();
        if step == ONE && self.fraction == 0 {
            add(out, &window[1..=BLOCK], from, to);
        } else {
            add(out, &resample(window, self.fraction, step), from, to);
        }
        self.fraction = end % ONE;
        self.fade > 0.0 && !(self.passed_end && self.near == [[0.0; 2]; 4])
    }

    fn faded_gain(&self) -> Stereo {
        // Close to a quarter sine, so that a cross-fade keeps its loudness.
        let curve = (self.fade * (2.0 - self.fade)) as f32;
        self.gain.map(|side| side * curve)
    }
}

/// Catmull-Rom interpolation. Positions count from `window[1]`.
fn resample(window: &[Stereo], mut position: u64, step: u64) -> Block {
    // The weights have a loop of their own, which the compiler turns into vector instructions.
    let mut weights = [[0.0; BLOCK]; 4];
    let mut fraction = position as u32;
    #[expect(clippy::needless_range_loop, reason = "the index is that of the inner arrays")]
    for i in 0..BLOCK {
        let t = (fraction >> 8) as i32 as f32 / (1 << 24) as f32;
        weights[0][i] = t * (t * (1.0 - 0.5 * t) - 0.5);
        weights[1][i] = t * t * (1.5 * t - 2.5) + 1.0;
        weights[2][i] = t * (t * (2.0 - 1.5 * t) + 0.5);
        weights[3][i] = t * t * (0.5 * t - 0.5);
        fraction = fraction.wrapping_add(step as u32);
    }
    let mut block = [[0.0; 2]; BLOCK];
    for i in 0..BLOCK {
        let at = (position / ONE) as usize;
        let near = &window[at..at + 4];
        let (a, b, c, d) = (weights[0][i], weights[1][i], weights[2][i], weights[3][i]);
        block[i] = [
            (near[0][0] * a + near[2][0] * c) + (near[1][0] * b + near[3][0] * d),
            (near[0][1] * a + near[2][1] * c) + (near[1][1] * b + near[3][1] * d),
        ];
        position += step;
    }
    block
}

/// Adds a block of `frames` to `out`, with a gain that moves in a straight line.
pub(super) fn add(out: &mut Block, frames: &[Stereo], from: Stereo, to: Stereo) {
    let frames = &frames[..BLOCK];
    let slope = [(to[0] - from[0]) / BLOCK as f32, (to[1] - from[1]) / BLOCK as f32];
    for i in 0..BLOCK {
        let along = i as i32 as f32;
        out[i][0] += frames[i][0] * (from[0] + slope[0] * along);
        out[i][1] += frames[i][1] * (from[1] + slope[1] * along);
    }
}
