//! Sound, in two halves that share no state:
//!
//! ```text
//! game ─▶ Audio ─▶ commands ─▶ Mixer ─▶ speakers, or a WAV file
//!         in ticks             in blocks of 64 frames
//! ```
//!
//! Nothing flows back from the mixer, so a game runs the same with and without a device. `Audio`
//! answers questions such as "is it still playing?" by counting ticks for itself.
//!
//! A *sample* is one number of one channel, and a *frame* is one instant of all channels. A *sound*
//! is data, and a *voice* is one playing of it.
//!
//! - The game's half starts at `control.rs`. It keeps a `Playing` for each voice, and the buses.
//! - `command.rs` is all that passes between the halves.
//! - The mixer's half starts at `mixer.rs`. A voice goes through `playhead.rs` (resampling),
//!   `channel.rs` (gain, pan and fades), `routing.rs` (buses and their filters) and `limiter.rs`.
//! - `samples.rs` is the data, which comes from a file (`formats`) or is synthesised (`synth`).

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

/// Clamps a number from a game to a range. NaN gives `fallback`.
fn within(value: f32, low: f32, high: f32, fallback: f32) -> f32 {
    if value.is_nan() { fallback } else { value.clamp(low, high) }
}

/// The left and right gains for a pan from -1 to 1.
///
/// This is a balance control: the far side falls in a straight line, and the near side stays at 1.
/// A constant-power law, with gains of cos and sin, would keep a moving sound equally loud, but its
/// centre is 0.71 on both sides. Here a sound that is not panned plays exactly as it was recorded.
fn balance(pan: f32) -> Stereo {
    [(1.0 - pan).min(1.0), (1.0 + pan).min(1.0)]
}
