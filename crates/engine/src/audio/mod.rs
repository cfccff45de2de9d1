//! Sound: `Audio` turns a game's calls into commands, and a mixer turns those into samples for the
//! speakers or a WAV file. Nothing flows back, so a game runs the same with and without a device.

mod bus;
mod capture;
mod channel;
mod command;
mod control;
mod filter;
mod formats;
mod limiter;
mod listener;
mod mixer;
mod play;
mod playhead;
mod playing;
mod ramp;
mod routing;
mod samples;
mod speakers;
mod synth;
#[cfg(test)]
mod tests;

pub use bus::{Bus, BusControl};
pub(crate) use capture::WavCapture;
pub(crate) use command::Command;
pub use command::Voice;
pub use control::Audio;
#[cfg(feature = "serde")]
pub(crate) use control::SavedVoices;
pub(crate) use formats::MAX_BYTES as SOUND_BYTES;
pub use listener::Listener;
#[cfg(any(feature = "audio", feature = "wav", test))]
use mixer::Mixer;
pub use play::Play;
pub use samples::Samples;
pub(crate) use speakers::Speakers;
pub use synth::{Song, Synth};

/// One instant of sound: left, then right.
type Stereo = [f32; 2];

/// Forces an argument into a range. NaN gives `fallback`.
fn within(value: f32, low: f32, high: f32, fallback: f32) -> f32 {
    if value.is_nan() { fallback } else { value.clamp(low, high) }
}

/// The gains for a pan from -1 to 1. The centre leaves both sides as they are.
fn balance(pan: f32) -> Stereo {
    [(1.0 - pan).min(1.0), (1.0 + pan).min(1.0)]
}
