//! Where the simulation's outputs go: the speakers, the save file, the pads and the window.
//!
//! A tick may be simulated many times, but [`Outlets::apply`] is called only for one that is shown.

#[cfg(all(test, feature = "wav"))]
mod tests;

use super::capture::Captures;
use crate::audio::{Command, Speakers};
use crate::base::handle::Sound;
use crate::input::Rumble;
use crate::saves::{Notice, Saver};
use crate::simulation::{Cursor, Simulation};

const NOTICE_SECONDS: u32 = 10;

#[derive(Default)]
pub(crate) struct Outlets {
    pub speakers: Option<Speakers>,
    pub(super) captures: Captures,
    pub saver: Option<Saver>,
    /// Whether saves wait for [`Saver::flush`], so that a test sees the same in every run.
    pub saves_on_request: bool,
    /// The sounds that began in this frame, and its rumbles.
    pub sounds: Vec<Sound>,
    pub rumbles: Vec<Rumble>,
    /// What the last live tick asked of the window.
    pub cursor: Cursor,
    pub fullscreen: Option<bool>,
    /// For the clipboard.
    pub copied: Option<String>,
    /// Whether the mixer is at another time than the game.
    pub(super) sound_is_stale: bool,
    /// Whether all sound has been stopped since the last tick that was heard.
    is_silenced: bool,
    /// With the ticks for which it has shown.
    notice: Option<(Notice, u32)>,
}

impl Outlets {
    pub(super) fn begin_frame(&mut self) {
        self.sounds.clear();
        self.rumbles.clear();
        self.fullscreen = None;
    }

    /// Takes the outputs of a tick. One that is not `live` has been saved before, or never should
    /// be.
    pub fn apply(&mut self, simulation: &mut Simulation, live: bool) {
        let Simulation { cx, outputs } = simulation;
        self.is_silenced = false;
        for command in outputs.sounds.drain(..) {
            self.play(command);
        }
        self.poll_speakers();
        self.rumbles.append(&mut outputs.rumbles);
        if live {
            self.cursor = cx.cursor;
            if let Some(text) = cx.input.entry.copied.take() {
                self.copied = Some(text);
            }
            self.fullscreen = Some(cx.settings.fullscreen);
        }
        if let Some((_, age)) = &mut self.notice {
            *age += 1;
            if *age > NOTICE_SECONDS * cx.config.tick_rate {
                self.notice = None;
            }
        }
        self.save(simulation, live);
    }

    pub(super) fn save(&mut self, simulation: &mut Simulation, live: bool) {
        let changes = std::mem::take(&mut simulation.outputs.saves);
        if let Some(saver) = &mut self.saver
            && live
        {
            saver.save(changes);
        }
    }

    pub(super) fn write_saves(&mut self) {
        if let Some(saver) = &mut self.saver
            && !self.saves_on_request
        {
            saver.poll();
        }
        self.take_notice();
    }

    pub fn flush_saves(&mut self) {
        if let Some(saver) = &mut self.saver {
            saver.flush();
        }
        self.take_notice();
    }

    pub(super) fn take_notice(&mut self) {
        if let Some(notice) = self.saver.as_mut().and_then(|saver| saver.notice.take()) {
            self.notice = Some((notice, 0));
        }
    }

    /// What the player is being told about the saves.
    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref().map(|(notice, _)| notice)
    }

    /// Stops all sound until the next tick that is heard, which takes every voice up where it is
    /// then.
    pub(super) fn silence(&mut self) {
        self.sound_is_stale = true;
        if !self.is_silenced {
            self.is_silenced = true;
            self.play(Command::StopAll);
            self.poll_speakers();
        }
    }

    fn play(&mut self, command: Command) {
        self.sounds.extend(command.started());
        self.captures.hear(&command);
        if let Some(speakers) = &mut self.speakers {
            speakers.send(command);
        }
    }

    /// Some browsers let sound start only while a key or a click is being handled.
    pub fn poll_speakers(&mut self) {
        if let Some(speakers) = &mut self.speakers {
            speakers.poll();
            self.sound_is_stale |= speakers.take_fell_behind();
        }
    }
}
