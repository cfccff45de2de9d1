//! Sounds and music with no files, by subtractive synthesis: an oscillator makes a wave that is rich
//! in harmonics, filters take some away, and an envelope shapes its loudness.
//!
//! A `Synth` (`patch.rs`) describes an instrument, and a `Song` gives instruments their notes
//! (`notation.rs`). The sequencer starts a `Tone` for each note. The sound itself is made in
//! `tone.rs`, which is the place to start.

mod notation;
mod patch;
mod sequencer;
mod song;
mod tone;

pub use patch::Synth;
pub use song::Song;

/// Frames a second.
const RATE: u32 = 48_000;
/// Frames between updates of envelopes, pitch and filters.
const BLOCK: usize = 32;
