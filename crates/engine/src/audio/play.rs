//! The options of a voice.

use super::command::Settings;
use super::control::LONGEST_FADE;
use super::{Audio, Voice, within};

/// The options of a voice, from [`Audio::play`], [`Audio::music`] or [`Audio::change`].
///
/// ```
/// # use engine::prelude::*;
/// # fn f(cx: &mut Context, hum: Sound) {
/// let motor = cx.audio.play(hum).volume(0.5).looping().fade_in(0.3).voice();
/// cx.audio.change(motor).pitch(1.5);
/// # }
/// ```
pub struct Play<'a> {
    pub(super) audio: &'a mut Audio,
    pub(super) voice: Voice,
}

impl Play<'_> {
    /// Multiplies the amplitude, by 0 to 16. The default is 1.
    pub fn volume(self, volume: f32) -> Self {
        self.edit(|it| it.volume = within(volume, 0.0, 16.0, it.volume))
    }

    /// Multiplies the speed, by 1/16 to 16: 2 is an octave up and half as long.
    pub fn pitch(self, pitch: f32) -> Self {
        self.edit(|it| it.pitch = within(pitch, 1.0 / 16.0, 16.0, it.pitch))
    }

    /// Places the sound between the left (-1) and the right (1).
    pub fn pan(self, pan: f32) -> Self {
        self.edit(|it| it.pan = within(pan, -1.0, 1.0, it.pan))
    }

    /// Repeats the sound, with no gap, until it is stopped.
    pub fn looping(self) -> Self {
        self.edit(|it| it.looping = true)
    }

    /// Rises from silence at the start. A voice that has begun is not affected.
    pub fn fade_in(self, seconds: f32) -> Self {
        self.edit(|it| it.fade_in = within(seconds, 0.0, LONGEST_FADE, it.fade_in))
    }

    /// The handle with which to change or stop it later.
    pub fn voice(self) -> Voice {
        self.voice
    }

    fn edit(self, edit: impl FnOnce(&mut Settings)) -> Self {
        self.audio.edit(self.voice, edit);
        self
    }
}
