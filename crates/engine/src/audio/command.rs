//! What a game's sound calls become on their way to a mixer.

use super::bus::BusState;
use super::samples::LoopRange;
use super::{Bus, Samples};
use crate::base::handle::Sound;

/// The most voices that play at once.
pub(super) const VOICES: usize = 64;

/// One playing of a [`Sound`], from [`Play::voice`](super::Play::voice).
///
/// Once it has ended, calls that name it do nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Voice(pub(super) u64);

/// How a voice plays. Every number is finite and in range.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(crate) struct Settings {
    pub bus: Bus,
    /// Whether [`Audio::music`](super::Audio::music) started it.
    pub is_music: bool,
    pub volume: f32,
    pub pitch: f32,
    pub pan: f32,
    /// What the listeners make of its place. It multiplies `volume` and adds to `pan`.
    pub heard: Heard,
    pub looping: bool,
    /// The game's loop points, which stand in for the sound's own.
    pub loop_range: Option<LoopRange>,
    /// Seconds.
    pub fade_in: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            bus: Bus::EFFECTS,
            is_music: false,
            volume: 1.0,
            pitch: 1.0,
            pan: 0.0,
            heard: Heard::PLAIN,
            looping: false,
            loop_range: None,
            fade_in: 0.0,
        }
    }
}

impl Settings {
    /// Past the voice limit, the oldest voice of the lowest priority is stopped. Music comes before
    /// other loops, and loops before sounds that play once.
    pub(super) fn priority(&self) -> (bool, bool) {
        (self.is_music, self.looping)
    }

    /// The frames of `samples` that repeat, if any do.
    pub(super) fn repeats(&self, samples: &Samples) -> Option<LoopRange> {
        if !self.looping {
            return None;
        }
        // The game's loop points come first, then the file's, and else the whole sound repeats.
        let fitted = |range: LoopRange| range.within(samples.frames);
        self.loop_range.and_then(fitted).or(samples.loop_range).or(fitted(LoopRange::WHOLE))
    }
}

/// The volume and the pan that follow from where a voice is in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Heard {
    pub volume: f32,
    pub pan: f32,
}

impl Heard {
    pub(super) const PLAIN: Self = Self { volume: 1.0, pan: 0.0 };
}

/// The point from which a mixer plays a voice: its start, or where it was after a pause or a seek.
#[derive(Clone, Debug)]
pub(crate) struct Cue {
    /// What plays before the voice's own sound.
    pub intro: Option<Samples>,
    /// From the start of the intro, or of the sound if there is none.
    pub seconds: f64,
    /// How far it has faded in, from 0 to 1.
    pub fade: f64,
}

/// An order to a mixer, which knows no pausing or seeking: for those a voice stops and starts again.
#[derive(Clone, Debug)]
pub(crate) enum Command {
    /// `sound` is `None` when a voice only starts again.
    Start {
        voice: Voice,
        sound: Option<Sound>,
        samples: Samples,
        settings: Settings,
        cue: Cue,
    },
    Change {
        voice: Voice,
        settings: Settings,
    },
    /// `fade` is in seconds.
    Stop {
        voice: Voice,
        fade: f32,
    },
    StopAll,
    /// The player's volume for one of the built-in buses.
    Volume {
        bus: Bus,
        volume: f32,
    },
    /// What the game has made of a bus.
    Bus {
        bus: Bus,
        state: BusState,
    },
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
