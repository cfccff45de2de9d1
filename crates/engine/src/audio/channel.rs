//! One voice inside the mixer: its fades and its smooth changes of gain.

use super::command::{Cue, Settings};
use super::playhead::{Pass, Playhead};
use super::samples::LoopRange;
use super::{Samples, Stereo, Voice, balance};

/// Frames mixed at a time. Gains move in straight lines within a block.
pub(super) const BLOCK: usize = 64;
pub(super) type Block = [Stereo; BLOCK];
pub(super) const SILENCE: Block = [[0.0; 2]; BLOCK];

/// Seconds in which a stopped voice falls silent: too short to hear as a fade, too long to click.
const SHORTEST_FADE: f32 = 0.008;

/// Moves a gain one block nearer to its target, which it all but reaches in 15 ms at 48 kHz.
pub(super) fn glide(gain: f32, target: f32) -> f32 {
    if (target - gain).abs() < 1e-4 { target } else { gain + (target - gain) * 0.25 }
}

pub(super) struct Channel {
    pub voice: Voice,
    pub settings: Settings,
    samples: Samples,
    cue: Cue,
    /// What `settings` come to: the loop, and the gain before the bus's.
    repeats: Option<LoopRange>,
    own_gain: Stereo,
    /// Opened at the first block, so that starting a voice costs nothing.
    playhead: Option<Playhead>,
    /// An intro whose last notes ring on over the start of the sound.
    ringing_intro: Option<Box<Playhead>>,
    /// Volume, pan and bus together, on the way to their settings.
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
            fade_speed: if settings.fade_in > 0.0 {
                1.0 / f64::from(settings.fade_in)
            } else {
                0.0
            },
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
        self.fade_speed = self.fade_speed.min(-self.fade / f64::from(seconds.max(SHORTEST_FADE)));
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
        let target = self.own_gain.map(|side| side * bus_volume);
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
        let to = self.faded_gain();
        let pass = Pass { rate, pitch: self.settings.pitch, repeats: self.repeats, from, to };
        let once = Pass { repeats: None, ..pass };

        let playhead = self.playhead.get_or_insert_with(|| {
            let Cue { intro, seconds, .. } = &self.cue;
            let ringing = intro.as_ref().filter(|intro| intro.tail > 0);
            self.ringing_intro = ringing.map(|it| Playhead::new(None, it, *seconds, &once).into());
            Playhead::new(intro.as_ref(), &self.samples, *seconds, &pass)
        });
        let has_more = playhead.mix(out, &pass, window);
        self.ringing_intro.take_if(|intro| !intro.mix(out, &once, window));
        self.fade > 0.0 && (has_more || self.ringing_intro.is_some())
    }

    fn faded_gain(&self) -> Stereo {
        // Close to a quarter sine, so that a cross-fade keeps its loudness.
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
        let along = i as i32 as f32;
        out[i][0] += frames[i][0] * (from[0] + slope[0] * along);
        out[i][1] += frames[i][1] * (from[1] + slope[1] * along);
    }
}
