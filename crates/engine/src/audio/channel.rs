//! One voice inside the mixer: its fades and its smooth changes of gain.
//!
//! A gain that jumps puts a step into the wave, which is heard as a click. So each block has a gain
//! for its start and one for its end, and the frames between them take a straight line.

use super::command::{Cue, Settings};
use super::playhead::{BlockParams, Playhead};
use super::samples::LoopRange;
use super::{Samples, Stereo, Voice, balance};

/// Frames mixed at a time. Gains move in straight lines within a block.
pub(super) const BLOCK: usize = 64;
pub(super) type Block = [Stereo; BLOCK];
pub(super) const SILENCE: Block = [[0.0; 2]; BLOCK];

/// Seconds in which a stopped voice falls silent: too short to hear as a fade, too long to click.
const SHORTEST_FADE: f32 = 0.008;

/// Moves a gain a quarter of the way to its target, once a block. This is one-pole smoothing: 0.75ⁿ
/// of the gap is left after n blocks, which is 4% after 15 ms at 48 kHz. It snaps to the target at
/// -80 dB, so that the gain becomes exactly steady.
pub(super) fn glide(gain: f32, target: f32) -> f32 {
    if (target - gain).abs() < 1e-4 { target } else { gain + (target - gain) * 0.25 }
}

pub(super) struct Channel {
    pub voice: Voice,
    pub settings: Settings,
    samples: Samples,
    cue: Cue,
    /// The frames that loop, by `settings`.
    repeats: Option<LoopRange>,
    /// The volume and pan of `settings`, as a gain for each side.
    own_gain: Stereo,
    /// Opened at the first block, so that starting a voice costs nothing.
    playhead: Option<Playhead>,
    /// An intro whose last notes ring on over the start of the sound.
    ringing_intro: Option<Box<Playhead>>,
    /// The gain in use, which glides towards `own_gain` times the bus's volume.
    gain: Stereo,
    /// From 0 to 1. A long fade's steps are too small for `f32`.
    fade: f64,
    /// The change of `fade` in a second.
    fade_speed: f64,
    /// Rises from 0 to 1 in a voice that starts in mid-wave, which would otherwise click.
    attack: f32,
}

impl Channel {
    pub fn new(voice: Voice, samples: Samples, settings: Settings, cue: Cue) -> Self {
        let fade_speed =
            if settings.fade_in > 0.0 { 1.0 / f64::from(settings.fade_in) } else { 0.0 };
        let mut channel = Self {
            voice,
            settings,
            samples,
            repeats: None,
            own_gain: [0.0; 2],
            playhead: None,
            ringing_intro: None,
            gain: [0.0; 2],
            fade: cue.fade,
            fade_speed,
            attack: if cue.seconds > 0.0 { 0.0 } else { 1.0 },
            cue,
        };
        channel.change(settings);
        channel
    }

    /// A channel stays on its bus, so that one which is fading out does not jump to another filter.
    pub fn change(&mut self, settings: Settings) {
        self.settings = Settings { bus: self.settings.bus, ..settings };
        self.repeats = settings.repeats(&self.samples);
        let pan = (settings.pan + settings.heard.pan).clamp(-1.0, 1.0);
        self.own_gain = balance(pan).map(|side| side * settings.volume * settings.heard.volume);
    }

    pub fn begun(&self) -> bool {
        self.playhead.is_some()
    }

    pub fn stopping(&self) -> bool {
        self.fade_speed < 0.0
    }

    /// Begins to fade out, and says whether there is anything left to hear.
    pub fn stop(&mut self, seconds: f32) -> bool {
        // A fade that is already faster stays so.
        let speed = -self.fade / f64::from(seconds.max(SHORTEST_FADE));
        self.fade_speed = self.fade_speed.min(speed);
        self.fade > 0.0 && (self.begun() || seconds > 0.0)
    }

    /// Adds the next block to `out`, and says whether there is more. `window` is scratch space.
    pub fn mix(
        &mut self,
        out: &mut Block,
        rate: u32,
        bus_volume: f32,
        window: &mut Vec<Stereo>,
    ) -> bool {
        let (from, to) = self.advance_gain(bus_volume, rate);
        let params =
            BlockParams { rate, pitch: self.settings.pitch, repeats: self.repeats, from, to };
        let without_loop = BlockParams { repeats: None, ..params };

        let playhead = self.playhead.get_or_insert_with(|| {
            let Cue { intro, seconds, .. } = &self.cue;
            if let Some(intro) = intro
                && intro.tail > 0
            {
                let ringing = Playhead::new(None, intro, *seconds, &without_loop);
                self.ringing_intro = Some(Box::new(ringing));
            }
            Playhead::new(intro.as_ref(), &self.samples, *seconds, &params)
        });

        let has_more = playhead.mix(out, &params, window);
        if let Some(intro) = &mut self.ringing_intro
            && !intro.mix(out, &without_loop, window)
        {
            self.ringing_intro = None;
        }
        self.fade > 0.0 && (has_more || self.ringing_intro.is_some())
    }

    /// Moves the glide and the fades on by a block, and gives the gains at its start and its end.
    fn advance_gain(&mut self, bus_volume: f32, rate: u32) -> (Stereo, Stereo) {
        let target = self.own_gain.map(|side| side * bus_volume);
        // A new voice starts at its full gain, since gliding up would blunt a drum's first beat.
        if !self.begun() {
            self.gain = target;
        }
        let from = self.faded_gain();
        self.gain = [glide(self.gain[0], target[0]), glide(self.gain[1], target[1])];
        if self.fade_speed != 0.0 || self.attack < 1.0 {
            let seconds = BLOCK as f64 / f64::from(rate);
            self.fade = (self.fade + self.fade_speed * seconds).clamp(0.0, 1.0);
            self.attack = (self.attack + seconds as f32 / SHORTEST_FADE).min(1.0);
        }
        (from, self.faded_gain())
    }

    fn faded_gain(&self) -> Stereo {
        // Two unrelated sounds add by their powers, the squares of their gains. A cross-fade keeps
        // its loudness if the gains are sin and cos of a quarter turn. The parabola f (2 - f) is
        // close to that sine: half way, the powers add to 1.125, where straight lines give 0.5.
        let curve = (self.fade * (2.0 - self.fade)) as f32;
        self.gain.map(|side| side * curve * self.attack)
    }
}

/// Adds a block of `frames` to `out`, with a gain that moves in a straight line.
pub(super) fn add(out: &mut Block, frames: &[Stereo], from: Stereo, to: Stereo) {
    let frames = &frames[..BLOCK];
    if from == to {
        // Most blocks have a steady gain.
        for (out, frame) in out.iter_mut().zip(frames) {
            out[0] += frame[0] * to[0];
            out[1] += frame[1] * to[1];
        }
        return;
    }
    let slope = [(to[0] - from[0]) / BLOCK as f32, (to[1] - from[1]) / BLOCK as f32];
    for i in 0..BLOCK {
        // An `i32` converts to a float in one vector instruction, and a `usize` does not.
        let along = i as i32 as f32;
        out[i][0] += frames[i][0] * (from[0] + slope[0] * along);
        out[i][1] += frames[i][1] * (from[1] + slope[1] * along);
    }
}
