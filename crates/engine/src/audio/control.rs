//! The game's side of sound, which owns no device and counts time in ticks.

use super::command::{Settings, VOICES};
use super::{Bus, Command, Play, Samples, Voice, within};
use crate::base::handle::{Slots, Sound};

/// Seconds in which one piece of music gives way to the next.
const CROSS_FADE: f32 = 1.0;
/// Seconds.
pub(super) const LONGEST_FADE: f32 = 3600.0;

/// Plays sounds and music. A game has it as `cx.audio`.
///
/// Its answers follow from the game's calls and the tick count alone, so they are the same muted,
/// headless and in a replay. Numbers out of range are clamped, and NaN changes nothing.
///
/// ```
/// # use engine::prelude::*;
/// # fn f(cx: &mut Context, hit: Sound, theme: Sound) {
/// cx.audio.music(theme);
/// cx.audio.play(hit).pitch(1.2).pan(-0.5);
/// # }
/// ```
#[derive(Clone)]
pub struct Audio {
    tick_rate: f64,
    sounds: Slots<Samples>,
    /// Oldest first.
    voices: Vec<Playing>,
    voices_made: u64,
    volumes: [f32; 3],
    commands: Vec<Command>,
}

/// What is playing, for a checkpoint.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct SavedVoices(Vec<Playing>, u64);

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Playing {
    voice: Voice,
    sound: Sound,
    settings: Settings,
    /// Ticks until its end, at a pitch of 1.
    left: f64,
    /// Ticks until it has faded out.
    fading: Option<f64>,
}

impl Audio {
    /// Starts a sound on the effects bus. Options chain on the result.
    pub fn play(&mut self, sound: Sound) -> Play<'_> {
        let voice = self.start(sound, Bus::Effects);
        self.change(voice)
    }

    /// Loops a sound on the music bus, with a one-second cross-fade from the music before it.
    ///
    /// If it is the music already, it goes on, so this may be called on every tick.
    pub fn music(&mut self, sound: Sound) -> Play<'_> {
        let current =
            self.voices.iter().find(|it| it.settings.bus == Bus::Music && it.fading.is_none());
        let fade = match current {
            Some(current) if current.sound == sound => return self.change(current.voice),
            Some(_) => CROSS_FADE,
            None => 0.0,
        };
        self.stop_music(CROSS_FADE);
        let voice = self.start(sound, Bus::Music);
        self.change(voice).looping().fade_in(fade)
    }

    /// Fades the music out.
    pub fn stop_music(&mut self, fade_seconds: f32) {
        self.fade_where(fade_seconds, |it| it.settings.bus == Bus::Music);
    }

    /// Changes a voice while it plays, as in `cx.audio.change(motor).pitch(1.5)`.
    pub fn change(&mut self, voice: Voice) -> Play<'_> {
        Play { audio: self, voice }
    }

    /// Ends a voice now, without a click.
    pub fn stop(&mut self, voice: Voice) {
        self.fade_out(voice, 0.0);
    }

    /// Fades a voice to silence and ends it.
    pub fn fade_out(&mut self, voice: Voice, seconds: f32) {
        self.fade_where(seconds, |it| it.voice == voice);
    }

    /// Whether a voice has yet to end.
    pub fn playing(&self, voice: Voice) -> bool {
        self.voices.iter().any(|it| it.voice == voice)
    }

    /// Sets the volume of a bus, from 0 to 1. It acts on what is playing too.
    pub(crate) fn set_volume(&mut self, bus: Bus, volume: f32) {
        let volume = within(volume, 0.0, 1.0, self.volume(bus));
        if std::mem::replace(&mut self.volumes[bus as usize], volume) != volume {
            self.commands.push(Command::Volume { bus, volume });
        }
    }

    /// The volume of a bus, which is 1 at first.
    pub(crate) fn volume(&self, bus: Bus) -> f32 {
        self.volumes[bus as usize]
    }

    pub(crate) fn new(tick_rate: u32) -> Self {
        Self {
            tick_rate: f64::from(tick_rate),
            sounds: Slots::default(),
            voices: Vec::new(),
            voices_made: 0,
            volumes: [1.0; 3],
            commands: Vec::new(),
        }
    }

    /// The data behind a sound, unless it was freed.
    pub fn samples(&self, sound: Sound) -> Option<&Samples> {
        self.sounds.get(sound.0)
    }

    pub(crate) fn add(&mut self, samples: Samples) -> Sound {
        Sound(self.sounds.insert(samples))
    }

    /// Gives a sound new data. Its loops start again with it; other voices finish with the old.
    pub(crate) fn replace(&mut self, sound: Sound, samples: Samples) {
        if let Some(slot) = self.sounds.get_mut(sound.0) {
            *slot = samples;
            self.restart_loops(|it| it.sound == sound);
        }
    }

    pub(crate) fn free(&mut self, sound: Sound) {
        self.fade_where(0.0, |it| it.sound == sound);
        self.sounds.remove(sound.0);
    }

    pub(crate) fn end_tick(&mut self) {
        self.voices.retain_mut(|it| {
            it.left -= f64::from(it.settings.pitch);
            it.fading = it.fading.map(|ticks| ticks - 1.0);
            (it.settings.looping || it.left > 0.0) && it.fading.is_none_or(|ticks| ticks > 0.0)
        });
    }

    pub(crate) fn drain(&mut self) -> impl Iterator<Item = Command> {
        self.commands.drain(..)
    }

    #[cfg(feature = "serde")]
    pub(crate) fn save_voices(&self) -> SavedVoices {
        SavedVoices(self.voices.clone(), self.voices_made)
    }

    #[cfg(feature = "serde")]
    pub(crate) fn restore_voices(&mut self, SavedVoices(voices, made): SavedVoices) {
        self.voices = voices;
        self.voices_made = made;
    }

    /// Queues what brings a mixer that has missed commands up to date.
    pub(crate) fn resync(&mut self) {
        self.commands.push(Command::StopAll);
        self.commands.extend(
            Bus::ALL.map(|bus| Command::Volume { bus, volume: self.volumes[bus as usize] }),
        );
        self.restart_loops(|_| true);
    }

    pub(super) fn edit(&mut self, voice: Voice, edit: impl FnOnce(&mut Settings)) {
        let Some(playing) = self.voices.iter_mut().rfind(|it| it.voice == voice) else { return };
        let before = playing.settings;
        edit(&mut playing.settings);
        match self.commands.last_mut() {
            _ if playing.settings == before => {}
            // Chained options make one command, so that a voice is never heard half set up.
            Some(
                Command::Start { voice: last, settings, .. }
                | Command::Change { voice: last, settings },
            ) if *last == voice => {
                *settings = playing.settings;
            }
            _ => self.commands.push(Command::Change { voice, settings: playing.settings }),
        }
    }

    fn start(&mut self, sound: Sound, bus: Bus) -> Voice {
        self.voices_made += 1;
        let voice = Voice(self.voices_made);
        let Some(samples) = self.sounds.get(sound.0).cloned() else { return voice };
        if self.voices.len() >= VOICES
            && let Some(least) =
                self.voices.iter().min_by_key(|it| (it.fading.is_none(), it.settings.rank()))
        {
            self.stop(least.voice);
        }
        let settings =
            Settings { bus, volume: 1.0, pitch: 1.0, pan: 0.0, looping: false, fade_in: 0.0 };
        let left =
            (samples.frames + samples.tail) as f64 * self.tick_rate / f64::from(samples.rate);
        self.voices.push(Playing { voice, sound, settings, left, fading: None });
        self.commands.push(Command::Start { voice, sound: Some(sound), samples, settings });
        voice
    }

    fn fade_where(&mut self, seconds: f32, chosen: impl Fn(&Playing) -> bool) {
        let fade = within(seconds, 0.0, LONGEST_FADE, 0.0);
        let ticks = (f64::from(fade) * self.tick_rate).round();
        self.voices.retain_mut(|it| {
            if chosen(it) && it.fading.is_none_or(|left| ticks < left) {
                it.fading = Some(ticks);
                self.commands.push(Command::Stop { voice: it.voice, fade });
            }
            it.fading != Some(0.0)
        });
    }

    fn restart_loops(&mut self, chosen: impl Fn(&Playing) -> bool) {
        for it in
            self.voices.iter().filter(|it| it.settings.looping && it.fading.is_none() && chosen(it))
        {
            if let Some(samples) = self.sounds.get(it.sound.0).cloned() {
                let settings = Settings { fade_in: 0.0, ..it.settings };
                self.commands.push(Command::Stop { voice: it.voice, fade: 0.0 });
                self.commands.push(Command::Start {
                    voice: it.voice,
                    sound: None,
                    samples,
                    settings,
                });
            }
        }
    }
}
