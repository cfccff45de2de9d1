//! Tests that make a game's calls and listen to what the mixer makes of them.

mod buses;
#[cfg(all(feature = "audio", target_os = "linux"))]
mod devices;
mod files;
mod loops;
mod mixing;
mod synthesis;
mod time;
mod voices;
#[cfg(feature = "wav")]
mod wav;

use std::f64::consts::TAU;

use super::command::Settings;
use super::samples::LoopRange;
use super::{Audio, Mixer, Samples, Stereo};

const RATE: u32 = 48_000;

/// An `Audio` at 60 ticks a second, wired to a mixer.
struct Rig {
    audio: Audio,
    mixer: Mixer,
}

impl Rig {
    fn new() -> Self {
        Self { audio: Audio::new(60), mixer: Mixer::new(RATE) }
    }

    fn listen(&mut self, ticks: usize) -> Vec<Stereo> {
        let mut heard = vec![[0.0; 2]; ticks * 800];
        for tick in heard.chunks_mut(800) {
            self.audio.end_tick();
            self.audio.drain().for_each(|command| self.mixer.apply(command));
            self.mixer.render(tick.as_flattened_mut());
        }
        heard
    }
}

/// One second of a mono sine of height 0.5, which loops without a seam.
fn sine(rate: u32, frequency: u32) -> Samples {
    Samples::new(rate, 1, (0..rate).map(|i| wave(frequency, i as usize, rate)).collect())
}

fn wave(frequency: u32, frame: usize, rate: u32) -> f32 {
    0.5 * libm::sin(TAU * f64::from(frequency) * frame as f64 / f64::from(rate)) as f32
}

/// The frames of a sound, as one voice reads them.
fn read(samples: &Samples, frames: usize, looping: bool) -> Vec<Stereo> {
    let mut out = vec![[0.0; 2]; frames];
    let repeats = Settings { looping, ..Settings::default() }.repeats(samples);
    samples.source.clone().open(0).fill(&mut out, repeats);
    out
}

fn peak(frames: &[Stereo]) -> f32 {
    assert!(frames.as_flattened().iter().all(|sample| sample.is_finite()));
    frames.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The most by which two sounds of one length differ.
fn difference(one: &[Stereo], other: &[Stereo]) -> f32 {
    assert_eq!(one.len(), other.len());
    peak(&one.iter().zip(other).map(|(a, b)| [a[0] - b[0], a[1] - b[1]]).collect::<Vec<_>>())
}

/// The largest step from one frame to the next. A click is a large one.
fn jump(frames: &[Stereo]) -> f32 {
    peak(
        &frames
            .windows(2)
            .map(|pair| [0, 1].map(|side| pair[1][side] - pair[0][side]))
            .collect::<Vec<_>>(),
    )
}

/// The height of one frequency in one side of frames at `rate`.
fn level(frames: &[Stereo], side: usize, frequency: f64, rate: u32) -> f64 {
    let (mut x, mut y) = (0.0, 0.0);
    for (i, frame) in frames.iter().enumerate() {
        let (sin, cos) = libm::sincos(TAU * frequency * i as f64 / f64::from(rate));
        (x, y) = (x + cos * f64::from(frame[side]), y + sin * f64::from(frame[side]));
    }
    2.0 * libm::hypot(x, y) / frames.len() as f64
}
