//! One voice as the game knows it, with its times in ticks.
//!
//! It mirrors the mixer's `Channel` without touching a sample, so `update` gets the same answers in
//! a replay as it did live. Checkpoints store these fields by name.

use glam::Vec3;

use super::command::{Cue, Settings};
use super::{Command, Samples, Voice};
use crate::base::handle::{Slots, Sound};

/// The sounds that a game has loaded, and the clock by which their lengths are counted.
#[derive(Clone)]
pub(super) struct Sounds {
    pub slots: Slots<Samples>,
    pub tick_rate: f64,
}

impl Sounds {
    pub fn get(&self, sound: Sound) -> Option<&Samples> {
        self.slots.get(sound.0)
    }

    /// How long some frames of `samples` last, at a pitch of 1.
    fn ticks(&self, samples: &Samples, frames: u64) -> f64 {
        frames as f64 * self.tick_rate / f64::from(samples.rate)
    }
}

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Playing {
    pub voice: Voice,
    pub sound: Sound,
    pub settings: Settings,
    /// Ticks until its end, at a pitch of 1.
    left: f64,
    /// Ticks until it has faded out.
    pub fading: Option<f64>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub progress: Progress,
    #[cfg_attr(feature = "serde", serde(default))]
    pub intro: Option<Sound>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub place: Place,
}

#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Progress {
    /// Its position, in ticks at a pitch of 1. Sums of pitches are exact, so it does not drift.
    played: f64,
    /// From 0 to 1, as in a mixer.
    pub fade: f64,
    /// Whether it has played for a tick.
    pub has_begun: bool,
    /// Whether the game has paused this very voice.
    pub is_paused: bool,
    /// Whether it stands still, because it is paused or its bus is.
    pub is_held: bool,
}

impl Default for Progress {
    fn default() -> Self {
        Self { played: 0.0, fade: 1.0, has_begun: false, is_paused: false, is_held: false }
    }
}

#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Place {
    pub position: Option<Vec3>,
    /// Multiplies the distances over which it is heard.
    pub reach: f32,
}

impl Default for Place {
    fn default() -> Self {
        Self { position: None, reach: 1.0 }
    }
}

impl Playing {
    pub fn new(voice: Voice, sound: Sound, settings: Settings, sounds: &Sounds) -> Self {
        let mut playing = Self {
            voice,
            sound,
            settings,
            left: 0.0,
            fading: None,
            progress: Progress::default(),
            intro: None,
            place: Place::default(),
        };
        playing.seek(0.0, sounds);
        playing
    }

    pub fn uses(&self, sound: Sound) -> bool {
        self.sound == sound || self.intro == Some(sound)
    }

    /// Its position in seconds.
    pub fn position(&self, sounds: &Sounds) -> f64 {
        self.wrapped(sounds) / sounds.tick_rate
    }

    /// Whether it has yet to be brought back into its loop.
    pub fn is_past_its_loop(&self, sounds: &Sounds) -> bool {
        self.wrapped(sounds) != self.progress.played
    }

    pub fn seek(&mut self, seconds: f64, sounds: &Sounds) {
        self.progress.played = seconds * sounds.tick_rate;
        self.update_ticks_left(sounds);
    }

    pub fn set_intro(&mut self, intro: Sound, sounds: &Sounds) {
        self.intro = Some(intro);
        self.update_ticks_left(sounds);
    }

    /// Moves on by a tick, and says whether there is more.
    pub fn end_tick(&mut self, sounds: &Sounds) -> bool {
        if !self.progress.is_held {
            let pitch = f64::from(self.settings.pitch);
            self.left -= pitch;
            self.progress.played += pitch;
            self.progress.played = self.wrapped(sounds);
            self.progress.has_begun = true;
        }
        let fade = &mut self.progress.fade;
        if let Some(ticks) = &mut self.fading {
            // An equal share of what is left for each tick that is left makes a straight line.
            *fade -= *fade / *ticks;
            *ticks -= 1.0;
        } else if *fade < 1.0 && !self.progress.is_held {
            *fade = (*fade + 1.0 / (f64::from(self.settings.fade_in) * sounds.tick_rate)).min(1.0);
        }
        (self.settings.looping || self.left > 0.0) && self.fading.is_none_or(|ticks| ticks > 0.0)
    }

    /// Queues the commands that make a mixer play it from where it now is. `started` is its sound if
    /// the game has only just played it, and `None` if it starts again.
    pub fn cue(&self, started: Option<Sound>, sounds: &Sounds, commands: &mut Vec<Command>) {
        let Some(samples) = sounds.get(self.sound).cloned() else { return };
        let Self { voice, settings, .. } = *self;
        let cue = Cue {
            intro: self.intro.and_then(|intro| sounds.get(intro)).cloned(),
            // The mixer wraps it into the loop, which a later option may yet change.
            seconds: self.progress.played / sounds.tick_rate,
            fade: self.progress.fade,
        };
        commands.push(Command::Start { voice, sound: started, samples, settings, cue });
        if let Some(ticks) = self.fading {
            commands.push(Command::Stop { voice, fade: (ticks / sounds.tick_rate) as f32 });
        }
    }

    /// For a build whose ticks are `ratio` times as frequent as those that were counted.
    #[cfg(feature = "serde")]
    pub fn change_tick_rate(&mut self, ratio: f64) {
        self.left *= ratio;
        self.progress.played *= ratio;
        self.fading = self.fading.map(|ticks| (ticks * ratio).ceil());
    }

    /// Works out `left` afresh.
    fn update_ticks_left(&mut self, sounds: &Sounds) {
        let own = sounds.get(self.sound).map_or(0.0, |it| sounds.ticks(it, it.frames + it.tail));
        self.left = self.intro_ticks(sounds) + own - self.progress.played;
    }

    fn intro_ticks(&self, sounds: &Sounds) -> f64 {
        let intro = self.intro.and_then(|intro| sounds.get(intro));
        intro.map_or(0.0, |it| sounds.ticks(it, it.frames))
    }

    /// `played`, less any whole laps of its loop.
    fn wrapped(&self, sounds: &Sounds) -> f64 {
        let played = self.progress.played;
        let Some(samples) = sounds.get(self.sound) else { return played };
        let Some(range) = self.settings.repeats(samples) else { return played };
        let start = self.intro_ticks(sounds) + sounds.ticks(samples, range.start);
        let length = sounds.ticks(samples, range.len());
        if played < start + length { played } else { start + (played - start) % length }
    }
}
