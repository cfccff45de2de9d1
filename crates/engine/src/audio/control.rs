//! The game's side of sound, which owns no device and counts time in ticks.
//!
//! Each call changes the list of voices and queues a [`Command`] that tells the mixer the same. The
//! driver drains the queue after each tick. After a rewind, [`Audio::resync`] describes all the
//! voices afresh.

use super::bus::Buses;
use super::command::{Settings, VOICES};
use super::playing::{Playing, Sounds};
use super::{Bus, BusControl, Command, Listener, Play, Samples, Voice, listener, within};
use crate::base::error::Result;
use crate::base::handle::{Slots, Sound};

/// Seconds in which one piece of music gives way to the next.
const CROSS_FADE: f32 = 1.0;
/// The most seconds that a fade may take.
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
    pub(super) sounds: Sounds,
    /// Oldest first.
    pub(super) voices: Vec<Playing>,
    voices_made: u64,
    pub(super) buses: Buses,
    listeners: Vec<Listener>,
    /// The player's volumes for the built-in buses.
    volumes: [f32; 3],
    commands: Vec<Command>,
}

/// For a checkpoint: the voices, how many have been made, and the rest of the mix. A checkpoint from
/// before there were buses lacks the last part.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct SavedVoices(Vec<Playing>, u64, #[serde(default)] Option<SavedMix>);

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
struct SavedMix {
    tick_rate: f64,
    buses: Buses,
    listeners: Vec<Listener>,
}

impl Audio {
    /// Starts a sound on the effects bus. Options chain on the result.
    pub fn play(&mut self, sound: Sound) -> Play<'_> {
        self.start(sound, Settings::default())
    }

    /// Loops a sound on the music bus, with a one-second cross-fade from the music before it.
    ///
    /// If it is the music already, it goes on, so this may be called on every tick.
    pub fn music(&mut self, sound: Sound) -> Play<'_> {
        let current = self.voices.iter().find(|it| it.settings.is_music && it.fading.is_none());
        let fade = match current {
            Some(current) if current.sound == sound => return self.change(current.voice),
            Some(_) => CROSS_FADE,
            None => 0.0,
        };
        self.stop_music(CROSS_FADE);
        let settings =
            Settings { bus: Bus::MUSIC, is_music: true, looping: true, ..Settings::default() };
        self.start(sound, settings).fade_in(fade)
    }

    /// Fades the music out.
    pub fn stop_music(&mut self, fade_seconds: f32) {
        self.fade_where(fade_seconds, |it| it.settings.is_music);
    }

    /// Changes a voice while it plays, as in `cx.audio.change(motor).pitch(1.5)`.
    pub fn change(&mut self, voice: Voice) -> Play<'_> {
        Play { audio: self, voice, displaced: None }
    }

    /// Ends a voice now, without a click.
    pub fn stop(&mut self, voice: Voice) {
        self.fade_out(voice, 0.0);
    }

    /// Fades a voice to silence and ends it.
    pub fn fade_out(&mut self, voice: Voice, seconds: f32) {
        self.fade_where(seconds, |it| it.voice == voice);
    }

    /// Whether a voice has yet to end. A paused one has.
    pub fn playing(&self, voice: Voice) -> bool {
        self.find(voice).is_some()
    }

    /// Holds a voice where it is, without a click.
    pub fn pause(&mut self, voice: Voice) {
        self.set_paused(voice, true);
    }

    /// Lets a voice go on after [`pause`](Self::pause).
    pub fn resume(&mut self, voice: Voice) {
        self.set_paused(voice, false);
    }

    /// Whether a voice is held, by [`pause`](Self::pause) or by its bus.
    pub fn paused(&self, voice: Voice) -> bool {
        self.find(voice).is_some_and(|it| it.progress.is_held)
    }

    /// How many seconds into its sound a voice is at the start of this tick, or `None` once it has
    /// ended. It moves faster at a higher pitch, and goes back with each lap of a loop.
    pub fn position(&self, voice: Voice) -> Option<f32> {
        self.find(voice).map(|it| it.position(&self.sounds) as f32)
    }

    /// Makes a bus that plays into `parent`. The same name gives the same bus again.
    ///
    /// It fails past 64 buses in all, and for a name that has another parent.
    pub fn add_bus(&mut self, name: &str, parent: Bus) -> Result<Bus> {
        self.buses.add(name, parent)
    }

    /// Changes a bus, as in `cx.audio.bus(Bus::MUSIC).low_pass(800.0)`.
    pub fn bus(&mut self, bus: Bus) -> BusControl<'_> {
        BusControl { audio: self, bus }
    }

    /// Sets where sounds with a [place](Play::at) are heard from: one listener, or one for each
    /// part of a split screen. With none, as at first, places make no difference.
    pub fn listen(&mut self, listeners: impl IntoIterator<Item = Listener>) {
        self.listeners.clear();
        self.listeners.extend(listeners);
    }

    /// Sets the player's volume for a built-in bus, from 0 to 1. It acts on what is playing too.
    pub(crate) fn set_volume(&mut self, bus: Bus, volume: f32) {
        let volume = within(volume, 0.0, 1.0, self.volume(bus));
        if self.volumes[bus.index()] != volume {
            self.volumes[bus.index()] = volume;
            self.commands.push(Command::Volume { bus, volume });
        }
    }

    /// The player's volume for a built-in bus, which is 1 at first.
    pub(crate) fn volume(&self, bus: Bus) -> f32 {
        self.volumes[bus.index()]
    }

    pub(crate) fn new(tick_rate: u32) -> Self {
        Self {
            sounds: Sounds { slots: Slots::default(), tick_rate: f64::from(tick_rate) },
            voices: Vec::new(),
            voices_made: 0,
            buses: Buses::new(),
            listeners: Vec::new(),
            volumes: [1.0; 3],
            commands: Vec::new(),
        }
    }

    /// The data behind a sound, unless it was freed.
    pub fn samples(&self, sound: Sound) -> Option<&Samples> {
        self.sounds.get(sound)
    }

    pub(crate) fn add(&mut self, samples: Samples) -> Sound {
        Sound(self.sounds.slots.insert(samples))
    }

    /// Gives a sound new data. Its loops go on in the new; other voices finish with the old.
    pub(crate) fn replace(&mut self, sound: Sound, samples: Samples) {
        let Some(slot) = self.sounds.slots.get_mut(sound.0) else { return };
        *slot = samples;
        for index in 0..self.voices.len() {
            if self.voices[index].settings.looping && self.voices[index].uses(sound) {
                self.restart(index);
            }
        }
    }

    pub(crate) fn free(&mut self, sound: Sound) {
        self.fade_where(0.0, |it| it.uses(sound));
        self.sounds.slots.remove(sound.0);
    }

    /// Moves every voice and bus on by a tick, and forgets the voices that have ended.
    pub(crate) fn end_tick(&mut self) {
        // Volume and pan follow from places only now, so that a tick may move voices and listeners
        // in any order.
        for index in 0..self.voices.len() {
            let place = self.voices[index].place;
            if let Some(position) = place.position {
                let heard = listener::hear(&self.listeners, position, place.reach);
                self.edit(index, |it| it.heard = heard);
            }
        }
        let sounding = self.voices.iter().filter(|it| !it.progress.is_held);
        let seconds = 1.0 / self.sounds.tick_rate;
        self.buses.end_tick(sounding.map(|it| it.settings.bus), seconds, &mut self.commands);
        self.voices.retain_mut(|it| it.end_tick(&self.sounds));
    }

    pub(crate) fn drain(&mut self) -> impl Iterator<Item = Command> {
        self.commands.drain(..)
    }

    #[cfg(feature = "serde")]
    pub(crate) fn save_voices(&self) -> SavedVoices {
        let mix = SavedMix {
            tick_rate: self.sounds.tick_rate,
            buses: self.buses.clone(),
            listeners: self.listeners.clone(),
        };
        SavedVoices(self.voices.clone(), self.voices_made, Some(mix))
    }

    #[cfg(feature = "serde")]
    pub(crate) fn restore_voices(&mut self, SavedVoices(voices, made, mix): SavedVoices) {
        self.voices = voices;
        self.voices_made = made;
        for it in &mut self.voices {
            match &mix {
                Some(mix) => it.change_tick_rate(self.sounds.tick_rate / mix.tick_rate),
                None => it.settings.is_music = it.settings.bus == Bus::MUSIC,
            }
        }
        if let Some(mix) = mix {
            self.buses.restore(mix.buses);
            self.listeners = mix.listeners;
        }
    }

    /// Queues what brings a mixer that has missed commands up to date.
    pub(crate) fn resync(&mut self) {
        self.commands.push(Command::StopAll);
        for bus in Bus::BUILT_IN {
            self.commands.push(Command::Volume { bus, volume: self.volume(bus) });
        }
        self.commands.extend(self.buses.restate());
        for it in self.voices.iter().filter(|it| !it.progress.is_held) {
            it.cue(None, &self.sounds, &mut self.commands);
        }
    }

    pub(super) fn index_of(&self, voice: Voice) -> Option<usize> {
        self.voices.iter().rposition(|it| it.voice == voice)
    }

    pub(super) fn find(&self, voice: Voice) -> Option<&Playing> {
        self.index_of(voice).map(|index| &self.voices[index])
    }

    pub(super) fn find_mut(&mut self, voice: Voice) -> Option<&mut Playing> {
        self.index_of(voice).map(|index| &mut self.voices[index])
    }

    /// Changes a voice's settings, and tells the mixer if that made a difference.
    pub(super) fn edit(&mut self, index: usize, edit: impl FnOnce(&mut Settings)) {
        let playing = &mut self.voices[index];
        let before = playing.settings;
        edit(&mut playing.settings);
        if playing.settings == before {
            return;
        }
        let voice = playing.voice;
        match self.commands.last_mut() {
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

    /// Has a mixer drop a voice and, unless it is held, take it up again as it now is.
    pub(super) fn restart(&mut self, index: usize) {
        let voice = self.voices[index].voice;
        let stop = Command::Stop { voice, fade: 0.0 };
        if self.voices[index].progress.is_held {
            self.commands.push(stop);
            return;
        }
        // If the mixer has yet to hear of the voice, its `Start` is simply replaced.
        let unsent = self.take_unsent_start(voice);
        if unsent.is_none() {
            self.commands.push(stop);
        }
        let started = unsent.and_then(|start| start.started());
        self.voices[index].cue(started, &self.sounds, &mut self.commands);
    }

    /// Stops other voices of `voice`'s sound, until that has no more than `most`. If that makes
    /// room, the voice that `voice` has just `displaced` need not have gone, and is put back.
    pub(super) fn limit(&mut self, voice: Voice, most: usize, displaced: Option<Playing>) {
        let Some(sound) = self.find(voice).map(|it| it.sound) else { return };
        // Its `Start` must stay the last command, so that the options that follow still join it.
        let unsent = self.take_unsent_start(voice);
        let count = self.voices.iter().filter(|it| it.sound == sound).count();
        for _ in most.max(1)..count {
            self.steal_voice(|it| it.sound == sound && it.voice != voice);
        }
        if let Some(displaced) = displaced
            && displaced.sound != sound
            && self.voices.len() < VOICES
        {
            self.put_back(displaced);
        }
        self.commands.extend(unsent);
    }

    /// Undoes the stealing of a voice, of which the mixer has yet to hear.
    fn put_back(&mut self, stolen: Playing) {
        let stops_it =
            |it: &Command| matches!(it, Command::Stop { voice, .. } if *voice == stolen.voice);
        if let Some(last) = self.commands.iter().rposition(stops_it) {
            self.commands.remove(last);
        }
        let older = self.voices.partition_point(|it| it.voice.0 < stolen.voice.0);
        self.voices.insert(older, stolen);
    }

    /// Takes back the last command, if it starts `voice`.
    fn take_unsent_start(&mut self, voice: Voice) -> Option<Command> {
        self.commands
            .pop_if(|last| matches!(last, Command::Start { voice: it, .. } if *it == voice))
    }

    /// Holds the voices that are paused or on a paused bus, and lets the others go on.
    pub(super) fn follow_pauses(&mut self) {
        for index in 0..self.voices.len() {
            let Playing { progress, settings, .. } = &mut self.voices[index];
            let is_held = progress.is_paused || self.buses.is_paused(settings.bus);
            if progress.is_held != is_held {
                progress.is_held = is_held;
                self.restart(index);
            }
        }
    }

    fn set_paused(&mut self, voice: Voice, is_paused: bool) {
        if let Some(playing) = self.find_mut(voice) {
            playing.progress.is_paused = is_paused;
            self.follow_pauses();
        }
    }

    fn start(&mut self, sound: Sound, settings: Settings) -> Play<'_> {
        self.voices_made += 1;
        let voice = Voice(self.voices_made);
        if self.sounds.get(sound).is_none() {
            return self.change(voice);
        }
        let displaced = if self.voices.len() >= VOICES { self.steal_voice(|_| true) } else { None };
        let playing = Playing::new(voice, sound, settings, &self.sounds);
        playing.cue(Some(sound), &self.sounds, &mut self.commands);
        self.voices.push(playing);
        if self.buses.is_paused(settings.bus) {
            self.follow_pauses();
        }
        Play { audio: self, voice, displaced }
    }

    /// Stops one of the `chosen` voices: one that is fading out, or else the least important. Of
    /// equals, it is the oldest. Gives that voice as it was.
    fn steal_voice(&mut self, chosen: impl Fn(&Playing) -> bool) -> Option<Playing> {
        let candidates = self.voices.iter().filter(|it| chosen(it));
        let least = candidates.min_by_key(|it| (it.fading.is_none(), it.settings.priority()))?;
        let stolen = least.clone();
        self.stop(stolen.voice);
        Some(stolen)
    }

    /// Fades out the `chosen` voices, unless they will be silent sooner as it is.
    fn fade_where(&mut self, seconds: f32, chosen: impl Fn(&Playing) -> bool) {
        let fade = within(seconds, 0.0, LONGEST_FADE, 0.0);
        let ticks = (f64::from(fade) * self.sounds.tick_rate).round();
        self.voices.retain_mut(|it| {
            if chosen(it) && it.fading.is_none_or(|left| ticks < left) {
                it.fading = Some(ticks);
                self.commands.push(Command::Stop { voice: it.voice, fade });
            }
            it.fading != Some(0.0)
        });
    }
}
