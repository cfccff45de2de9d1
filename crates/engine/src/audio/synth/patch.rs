//! The description of a synthesised sound. A *patch* is one set of a synthesiser's settings.

use std::sync::Arc;

use super::RATE;
use super::notation::{Note, Notes};
use super::sequencer::{Part, Score};
use crate::audio::samples::Source;
use crate::audio::{Samples, within};

const MAX_LAYERS: usize = 16;
/// The bound on every time in a patch, in seconds.
const LONGEST: f32 = 10.0;
/// The level at which an echo counts as over: -60 dB.
const INAUDIBLE: f32 = 0.001;

/// A sound effect, or an instrument of a [`Song`](super::Song).
///
/// It starts as a short pluck of one waveform. Times are in seconds, up to 10, and frequencies in
/// hertz. Numbers out of range are clamped.
///
/// ```
/// use engine::{Samples, Synth};
///
/// let thump = Synth::sine(160.0).slide(45.0, 0.1);
/// let blast = Synth::noise().envelope(0.0, 0.8, 0.0, 0.0).low_pass(5000.0).sweep(150.0, 0.6);
/// assert_eq!(Samples::from(blast.layer(thump)).duration(), 0.8);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Synth {
    pub(super) patch: Patch,
    layers: Vec<Patch>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Wave {
    #[default]
    Sine,
    Triangle,
    /// With the part of a cycle for which it is high.
    Pulse(f32),
    Saw,
    Noise,
}

/// One layer. The methods of [`Synth`] with the same names explain the fields.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Patch {
    pub wave: Wave,
    pub frequency: f32,
    pub volume: f32,
    pub pan: f32,
    pub attack: f32,
    pub decay: f32,
    pub sustain: f32,
    pub release: f32,
    pub hold: f32,
    pub delay: f32,
    pub slide_octaves: f32,
    pub slide_seconds: f32,
    pub vibrato_semitones: f32,
    pub vibrato_frequency: f32,
    pub detune: f32,
    pub fm_ratio: f32,
    pub fm_depth: f32,
    pub low_pass: Option<f32>,
    /// The cutoff at which the sweep ends, if there is one.
    pub sweep_to: Option<f32>,
    pub sweep_seconds: f32,
    pub resonance: f32,
    pub high_pass: f32,
    pub echo_seconds: f32,
    pub echo_feedback: f32,
}

fn time(seconds: f32) -> f32 {
    within(seconds, 0.0, LONGEST, 0.0)
}

fn hertz(frequency: f32) -> f32 {
    within(frequency, 1.0, 20_000.0, 440.0)
}

fn unit(value: f32) -> f32 {
    within(value, 0.0, 1.0, 0.0)
}

impl Synth {
    /// A pure tone.
    pub fn sine(frequency: f32) -> Self {
        Self::new(Wave::Sine, frequency)
    }

    /// A soft tone, like a flute.
    pub fn triangle(frequency: f32) -> Self {
        Self::new(Wave::Triangle, frequency)
    }

    /// A hollow tone.
    pub fn square(frequency: f32) -> Self {
        Self::pulse(frequency, 0.5)
    }

    /// A square wave that is high for `width` of each cycle, from 0.05 to 0.95. Narrow is nasal.
    pub fn pulse(frequency: f32, width: f32) -> Self {
        Self::new(Wave::Pulse(within(width, 0.05, 0.95, 0.5)), frequency)
    }

    /// A bright tone, like brass or strings.
    pub fn saw(frequency: f32) -> Self {
        Self::new(Wave::Saw, frequency)
    }

    /// White noise, for filters to shape into drums, wind and explosions.
    pub fn noise() -> Self {
        Self::new(Wave::Noise, 440.0)
    }

    /// The height of the wave, from 0 to 1. The default is 0.3.
    pub fn volume(self, volume: f32) -> Self {
        self.with(|it| it.volume = unit(volume))
    }

    /// Places it between the left (-1) and the right (1).
    pub fn pan(self, pan: f32) -> Self {
        self.with(|it| it.pan = within(pan, -1.0, 1.0, 0.0))
    }

    /// It rises for `attack`, falls for `decay` to the level `sustain` (0 to 1), and dies away for
    /// `release` when the note ends. The default is `(0.002, 0.25, 0.0, 0.05)`.
    pub fn envelope(self, attack: f32, decay: f32, sustain: f32, release: f32) -> Self {
        self.with(|it| {
            it.attack = time(attack);
            it.decay = time(decay);
            it.sustain = unit(sustain);
            it.release = time(release);
        })
    }

    /// How long it stays at the sustain level. In a song, a note's length decides instead.
    pub fn hold(self, seconds: f32) -> Self {
        self.with(|it| it.hold = time(seconds))
    }

    /// Glides to another frequency. In a song, each note glides by the same interval.
    pub fn slide(self, frequency: f32, seconds: f32) -> Self {
        self.with(|it| {
            it.slide_octaves = libm::log2f(hertz(frequency) / it.frequency);
            it.slide_seconds = time(seconds);
        })
    }

    /// Wavers by `semitones` each way, `frequency` times a second.
    pub fn vibrato(self, semitones: f32, frequency: f32) -> Self {
        self.with(|it| {
            it.vibrato_semitones = within(semitones, 0.0, 48.0, 0.0);
            it.vibrato_frequency = within(frequency, 0.0, 200.0, 0.0);
        })
    }

    /// Thickens it into two waves this far apart, one towards each side. Try 0.15.
    pub fn detune(self, semitones: f32) -> Self {
        self.with(|it| it.detune = within(semitones, 0.0, 24.0, 0.0))
    }

    /// Modulates the phase with a sine at `ratio` times the frequency, by up to `depth` radians as
    /// the envelope allows. On a sine, ratio 1 is an electric piano and 3.5 a bell. Try depth 2.
    pub fn fm(self, ratio: f32, depth: f32) -> Self {
        self.with(|it| {
            it.fm_ratio = within(ratio, 0.0, 32.0, 1.0);
            it.fm_depth = within(depth, 0.0, 32.0, 0.0);
        })
    }

    /// Dulls it above a frequency.
    pub fn low_pass(self, frequency: f32) -> Self {
        self.with(|it| it.low_pass = Some(hertz(frequency)))
    }

    /// Moves the [`low_pass`](Self::low_pass) frequency to another during each note.
    pub fn sweep(self, frequency: f32, seconds: f32) -> Self {
        self.with(|it| {
            it.sweep_to = Some(hertz(frequency));
            it.sweep_seconds = time(seconds);
        })
    }

    /// Makes the [`low_pass`](Self::low_pass) filter ring, from 0 to 1.
    pub fn resonance(self, amount: f32) -> Self {
        self.with(|it| it.resonance = unit(amount))
    }

    /// Thins it below a frequency.
    pub fn high_pass(self, frequency: f32) -> Self {
        self.with(|it| it.high_pass = hertz(frequency))
    }

    /// Repeats it from side to side, up to 2 seconds apart, each time `feedback` (0 to 1) as loud.
    /// The feedback is lowered if the echoes would last over 10 seconds.
    pub fn echo(self, seconds: f32, feedback: f32) -> Self {
        let seconds = within(seconds, 0.001, 2.0, 0.001);
        // After LONGEST / seconds echoes the level is feedback to that power, and must be inaudible.
        let highest_feedback = libm::powf(INAUDIBLE, seconds / LONGEST);
        self.with(|it| {
            it.echo_seconds = seconds;
            it.echo_feedback = unit(feedback).min(highest_feedback);
        })
    }

    /// Starts it late, as when it is a layer of another.
    pub fn delay(self, seconds: f32) -> Self {
        self.with(|it| it.delay = time(seconds))
    }

    /// Plays another sound with this one, up to 16 in all. Each keeps its own options, and in a
    /// song they keep their interval.
    pub fn layer(mut self, other: Synth) -> Self {
        self.layers.extend(other.patches());
        self.layers.truncate(MAX_LAYERS - 1);
        self
    }

    pub(super) fn patches(&self) -> impl Iterator<Item = Patch> {
        std::iter::once(self.patch).chain(self.layers.iter().copied())
    }

    fn new(wave: Wave, frequency: f32) -> Self {
        let patch = Patch { wave, frequency: hertz(frequency), volume: 0.3, ..Patch::default() };
        Self { patch, layers: Vec::new() }.envelope(0.002, 0.25, 0.0, 0.05)
    }

    fn with(mut self, edit: impl FnOnce(&mut Patch)) -> Self {
        edit(&mut self.patch);
        self
    }
}

impl Patch {
    /// Seconds until the release, for a note with no length of its own.
    pub fn held(&self) -> f32 {
        self.attack + self.decay + self.hold
    }

    /// Seconds for which a note sounds, if it is released after `held`.
    pub fn length(&self, held: f32) -> f32 {
        let released = held + self.release;
        if self.sustain > 0.0 { released } else { released.min(self.attack + self.decay) }
    }

    /// Seconds from a note's start until its last echo has gone.
    pub fn span(&self, held: f32) -> f32 {
        // Echo n has the level feedbackⁿ, which is INAUDIBLE at n = log INAUDIBLE / log feedback.
        let mut echoes = 0.0;
        if self.echo_feedback > 0.0 {
            echoes = (libm::logf(INAUDIBLE) / libm::logf(self.echo_feedback)).floor();
        }
        self.delay + self.length(held) + self.echo_seconds * echoes
    }
}

/// Renders the sound, so that playing it costs no more than playing a file.
impl From<Synth> for Samples {
    fn from(synth: Synth) -> Self {
        let once = Notes {
            notes: vec![Note { step: 0, steps: 1, frequency: None, volume: 1.0 }],
            steps: 1,
        };
        let seconds = synth.patches().map(|it| it.span(it.held())).fold(0.0, f32::max);
        let frames = (f64::from(seconds) * f64::from(RATE)).round();
        let mut sound = vec![[0.0; 2]; frames as usize];
        // A sound effect is a song of one note, whose one step lasts for all of it.
        let score = Score::new(Part::all(&synth, once).collect(), frames);
        Arc::new(score).open(0).fill(&mut sound, None);
        Self::new(RATE, 2, sound.into_flattened())
    }
}
