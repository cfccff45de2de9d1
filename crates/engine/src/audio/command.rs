//! What a game's sound calls become on their way to a mixer.

use super::Samples;
use crate::base::handle::Sound;

/// Voices that play at once.
pub(super) const VOICES: usize = 64;

/// One playing of a [`Sound`], from [`Play::voice`](super::Play::voice).
///
/// Once it has ended, calls that name it do nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Voice(pub(super) u64);

/// A group of sounds with one volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Bus {
    /// Everything.
    Master,
    /// What [`Audio::music`](super::Audio::music) plays.
    Music,
    /// What [`Audio::play`](super::Audio::play) plays.
    Effects,
}

impl Bus {
    pub(super) const ALL: [Self; 3] = [Self::Master, Self::Music, Self::Effects];
}

/// How a voice plays. Every number is finite and in range.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Settings {
    pub bus: Bus,
    pub volume: f32,
    pub pitch: f32,
    pub pan: f32,
    pub looping: bool,
    /// Seconds.
    pub fade_in: f32,
}

impl Settings {
    /// Past the voice limit, the oldest voice of the lowest rank gives way.
    pub(super) fn rank(&self) -> (bool, bool) {
        (self.bus == Bus::Music, self.looping)
    }
}

/// An order to a mixer. A `fade` is in seconds, and `sound` is `None` when a loop is only restarted.
#[derive(Clone, Debug)]
pub(crate) enum Command {
    Start { voice: Voice, sound: Option<Sound>, samples: Samples, settings: Settings },
    Change { voice: Voice, settings: Settings },
    Stop { voice: Voice, fade: f32 },
    StopAll,
    Volume { bus: Bus, volume: f32 },
}

impl Command {
    /// The sound that the game began to play, if that is what this says.
    pub(crate) fn started(&self) -> Option<Sound> {
        match self {
            Self::Start { sound, .. } => *sound,
            _ => None,
        }
    }
}
