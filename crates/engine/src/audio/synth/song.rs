//! Music written as text.

use std::sync::Arc;

use super::sequencer::{Part, Score};
use super::{RATE, Synth, notation};
use crate::audio::{Samples, within};
use crate::base::error::{Error, Result};

const MAX_PARTS: usize = 64;

/// A piece of music: tracks of notes, each played by a [`Synth`]. It is synthesised while it plays.
///
/// Each word of a track takes one step. Bar lines (`|`) and line breaks are only for the eye.
///
/// | Word | Meaning |
/// |---|---|
/// | `C4`, `F#3`, `Bb5` | A note. `C4` is middle C. |
/// | `C4+E4+G4` | A chord. |
/// | `x` | The instrument at its own frequency and length, as for a drum. |
/// | `-` | The note before goes on. |
/// | `.` | A rest. |
/// | `C4:6`, `.:16` | It takes that many steps. |
/// | `x@0.5`, `C4:2@0.5` | It is played at that volume. |
///
/// ```
/// use engine::{Samples, Song, Synth};
///
/// let song = Song::new(120.0, 2)
///     .track(Synth::triangle(440.0), "C4 E4 G4 - | A4:2 G4 .")?
///     .track(Synth::noise().high_pass(7000.0), "x x@0.4")?;
/// assert_eq!(Samples::from(song).duration(), 2.0);
/// # Ok::<(), engine::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Song {
    step_frames: f64,
    parts: Vec<Part>,
    loop_step: Option<u32>,
}

impl Song {
    /// A song with no tracks, at 10 to 1,000 beats a minute and 1 to 48 steps a beat.
    pub fn new(beats_per_minute: f32, steps_per_beat: u32) -> Self {
        let steps_a_minute = f64::from(within(beats_per_minute, 10.0, 1000.0, 120.0))
            * f64::from(steps_per_beat.clamp(1, 48));
        Self {
            step_frames: 60.0 * f64::from(RATE) / steps_a_minute,
            parts: Vec::new(),
            loop_step: None,
        }
    }

    /// Adds a track. The song is as long as its longest track, and shorter ones repeat.
    ///
    /// The error gives the word that is wrong, with its line and column in `notes`.
    pub fn track(mut self, instrument: Synth, notes: &str) -> Result<Self> {
        self.parts.extend(Part::all(&instrument, notation::parse(notes)?));
        if self.parts.len() > MAX_PARTS {
            return Err(Error::new("a song has at most 64 tracks, counting each layer as one"));
        }
        Ok(self)
    }

    /// Makes the steps before `step` an intro, which a loop plays once. Steps count from 0. If the
    /// song has no such step, all of it loops.
    pub fn loop_from(self, step: u32) -> Self {
        Self { loop_step: Some(step), ..self }
    }
}

impl From<Song> for Samples {
    fn from(song: Song) -> Self {
        let score = Score::new(song.parts, song.step_frames);
        let loop_range = song.loop_step.and_then(|step| score.loop_from(step));
        let Score { frames, tail, .. } = score;
        Self { rate: RATE, frames, tail, loop_range, source: Arc::new(score) }
    }
}
