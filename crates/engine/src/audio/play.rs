//! The options of a voice, which chain on `Audio::play`.
//!
//! Volume, pitch and pan change a voice as it runs (`edit`). For the others, the mixer stops the
//! voice and starts it again where it was (`restart_if`).

use std::ops::{Bound, RangeBounds};

use glam::{Vec2, Vec3};

use super::command::Settings;
use super::control::LONGEST_FADE;
use super::playing::{Playing, Sounds};
use super::samples::LoopRange;
use super::{Audio, Bus, Voice, within};
use crate::base::handle::Sound;

/// The latest position that can be sought, in seconds. No sound lasts so long.
const LATEST: f32 = 1e7;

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
    /// The voice that was stopped to make room for this one, which a `limit` may yet spare.
    pub(super) displaced: Option<Playing>,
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

    /// Repeats the sound, with no gap, until it is stopped. If it has
    /// [loop points of its own](super::Samples::loop_frames), the part between them repeats.
    pub fn looping(self) -> Self {
        self.set_loop(None)
    }

    /// Plays to the end of `frames`, and then repeats that range. A frame is one sample of each
    /// channel, which is what a sound editor counts. `88_200..` loops to the end of the sound.
    ///
    /// A range with none of the sound in it leaves the sound's own loop points.
    pub fn loop_frames(self, frames: impl RangeBounds<u64>) -> Self {
        let start = match frames.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match frames.end_bound() {
            Bound::Included(&last) => last.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => u64::MAX,
        };
        self.set_loop(Some(LoopRange { start, end }))
    }

    /// As [`loop_frames`](Self::loop_frames), with each end at the frame nearest to a time.
    pub fn loop_seconds(self, seconds: impl RangeBounds<f64>) -> Self {
        let time = |bound: Bound<&f64>, open| match bound {
            Bound::Included(&time) | Bound::Excluded(&time) => time,
            Bound::Unbounded => open,
        };
        let start = time(seconds.start_bound(), 0.0);
        let end = time(seconds.end_bound(), f64::INFINITY);
        if start.is_nan() || end.is_nan() {
            return self.looping();
        }
        let samples = self.audio.find(self.voice).and_then(|it| self.audio.samples(it.sound));
        let rate = f64::from(samples.map_or(0, |samples| samples.rate));
        self.loop_frames((start * rate).round() as u64..(end * rate).round() as u64)
    }

    /// Plays another sound first, once, with no gap after it. The voice's position counts from the
    /// start of the intro. A voice that has begun is not affected.
    pub fn intro(self, intro: Sound) -> Self {
        self.restart_if(|it, sounds| {
            let is_new = !it.progress.has_begun && it.intro != Some(intro);
            if is_new {
                it.set_intro(intro, sounds);
            }
            is_new
        })
    }

    /// Jumps to a [position](Audio::position), without a click. Past its end, a loop wraps round
    /// and any other voice ends.
    pub fn seek(self, seconds: f32) -> Self {
        if seconds.is_nan() {
            return self;
        }
        self.restart_if(|it, sounds| {
            it.seek(seconds.clamp(0.0, LATEST).into(), sounds);
            true
        })
    }

    /// Rises from silence at the start. A voice that has begun is not affected.
    pub fn fade_in(self, seconds: f32) -> Self {
        self.restart_if(|it, _| {
            let seconds = within(seconds, 0.0, LONGEST_FADE, it.settings.fade_in);
            let is_new = !it.progress.has_begun && seconds != it.settings.fade_in;
            if is_new {
                it.settings.fade_in = seconds;
                it.progress.fade = if seconds > 0.0 { 0.0 } else { 1.0 };
            }
            is_new
        })
    }

    /// Plays it on another bus.
    pub fn bus(self, bus: Bus) -> Self {
        if !self.audio.buses.has(bus) {
            return self;
        }
        let is_paused = self.audio.buses.is_paused(bus);
        self.restart_if(|it, _| {
            it.progress.is_held = it.progress.is_paused || is_paused;
            let is_new = it.settings.bus != bus;
            it.settings.bus = bus;
            is_new
        })
    }

    /// Gives it a place in the world. Its volume and pan then follow the
    /// [listeners](Audio::listen), on top of its own.
    pub fn at(self, position: Vec2) -> Self {
        self.at_3d(position.extend(0.0))
    }

    /// As [`at`](Self::at), in 3D.
    pub fn at_3d(self, position: Vec3) -> Self {
        if let Some(playing) = self.audio.find_mut(self.voice)
            && !position.is_nan()
        {
            playing.place.position = Some(position);
        }
        self
    }

    /// Multiplies the distances over which listeners hear it, by 0.001 to 1,000.
    pub fn reach(self, factor: f32) -> Self {
        if let Some(playing) = self.audio.find_mut(self.voice) {
            playing.place.reach = within(factor, 1e-3, 1e3, playing.place.reach);
        }
        self
    }

    /// Stops other voices of the same sound, until it has at most `voices` with this one, which
    /// always stays. Those that are fading out go first, and then the oldest, with loops last.
    ///
    /// It keeps a sound that comes in crowds from using up the 64 voices. It acts once, so give it
    /// each time that the sound is played.
    pub fn limit(mut self, voices: usize) -> Self {
        self.audio.limit(self.voice, voices, self.displaced.take());
        self
    }

    /// The handle with which to change or stop it later.
    pub fn voice(self) -> Voice {
        self.voice
    }

    fn set_loop(self, range: Option<LoopRange>) -> Self {
        let this = self.edit(|it| {
            it.looping = true;
            it.loop_range = range.or(it.loop_range);
        });
        this.restart_if(|it, sounds| it.is_past_its_loop(sounds))
    }

    fn edit(self, edit: impl FnOnce(&mut Settings)) -> Self {
        if let Some(index) = self.audio.index_of(self.voice) {
            self.audio.edit(index, edit);
        }
        self
    }

    /// For a change that a mixer cannot make in a running voice. `edit` tells whether it made one.
    fn restart_if(self, edit: impl FnOnce(&mut Playing, &Sounds) -> bool) -> Self {
        if let Some(index) = self.audio.index_of(self.voice)
            && edit(&mut self.audio.voices[index], &self.audio.sounds)
        {
            self.audio.restart(index);
        }
        self
    }
}
