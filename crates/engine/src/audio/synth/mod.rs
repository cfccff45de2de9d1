//! Sounds and music with no files. A `Synth` and a `Song` describe them, and a sequencer plays both.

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
