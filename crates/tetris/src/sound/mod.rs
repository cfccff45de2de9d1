//! What the player hears and feels. Every sound is synthesised, and the tuned ones are in D minor,
//! as the music is.

mod music;
mod versus;

use crate::rules::{Clear, End, Event, Mode, Piece, Round, SECOND};
use engine::prelude::*;
use versus::MatchSounds;

/// In hertz.
const D5: f32 = 587.33;
/// The minor pentatonic scale in semitones, which a combo climbs.
const SCALE: [f32; 8] = [0.0, 3.0, 5.0, 7.0, 10.0, 12.0, 15.0, 17.0];
/// The level from which the music is quicker.
const QUICK: u32 = 10;

/// Whose well a sound comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum Whose {
    /// The only player's at this machine.
    Mine,
    /// That of one of two players here. It sounds from that player's side.
    Shared(usize),
    /// The bot's, or that of a player elsewhere. It is faint, and shakes no pad.
    Theirs,
}

impl Whose {
    /// Plays a sound that comes from this well. `pan` is its place within the well.
    fn play(self, cx: &mut Context, sound: Sound, pitch: f32, pan: f32) {
        let (volume, pan) = match self {
            Self::Mine => (1.0, pan),
            Self::Shared(player) => (0.9, player as f32 - 0.5 + pan / 2.0),
            Self::Theirs => (0.3, 0.6),
        };
        cx.audio.play(sound).volume(volume).pitch(pitch).pan(pan);
    }

    fn rumble(self, cx: &mut Context, strength: f32, seconds: f32) {
        match self {
            Self::Mine => cx.input.rumble(None, strength, seconds),
            Self::Shared(player) => cx.input.rumble(Some(player), strength, seconds),
            Self::Theirs => {}
        }
    }
}

#[derive(Clone)]
pub struct Sounds {
    pub shift: Sound,
    pub hold: Sound,
    pub count: Sound,
    turn: Sound,
    spin: Sound,
    lock: Sound,
    drop: Sound,
    /// For one to four rows.
    clears: [Sound; 4],
    flourish: Sound,
    level: Sound,
    won: Sound,
    lost: Sound,
    title: Sound,
    themes: [Sound; 2],
    versus: MatchSounds,
}

/// What an interval multiplies a frequency by. Twelve equal semitones double it.
fn ratio(semitones: f32) -> f32 {
    math::pow(2.0, semitones / 12.0)
}

/// A note that starts at once and dies away.
fn blip(synth: Synth, volume: f32, seconds: f32) -> Synth {
    synth.volume(volume).envelope(0.002, seconds, 0.0, 0.0)
}

/// Bells at so many semitones above D5, `gap` seconds apart, over `under`.
fn chimes(under: Synth, notes: &[i8], gap: f32) -> Synth {
    let mut sound = under;
    for (index, &note) in notes.iter().enumerate() {
        let bell = blip(Synth::sine(D5 * ratio(note.into())), 0.12, 0.7).fm(2.0, 1.1);
        let side = if index % 2 == 0 { -0.3 } else { 0.3 };
        sound = sound.layer(bell.delay(gap * index as f32).pan(side));
    }
    sound
}

impl Sounds {
    pub fn new(cx: &mut Context) -> Result<Self> {
        let thump = |volume, seconds| blip(Synth::sine(150.0).slide(48.0, 0.09), volume, seconds);
        let air =
            |seconds| blip(Synth::noise().low_pass(900.0).sweep(9000.0, seconds), 0.13, seconds);
        let click = blip(Synth::noise().low_pass(2600.0), 0.16, 0.035);
        let fall = blip(Synth::saw(146.8).slide(36.7, 1.1).detune(0.2).low_pass(900.0), 0.25, 1.4);
        let mut add = |synth: Synth| cx.add(synth);
        Ok(Self {
            shift: add(blip(Synth::triangle(D5), 0.13, 0.035)),
            hold: add(blip(Synth::sine(440.0).slide(D5, 0.06).fm(1.0, 1.0), 0.2, 0.18)),
            count: add(blip(Synth::sine(440.0).fm(2.0, 0.8), 0.3, 0.35)),
            turn: add(blip(Synth::triangle(700.0).slide(880.0, 0.04), 0.14, 0.07)),
            spin: add(blip(Synth::sine(D5).slide(3.0 * D5, 0.1).fm(3.5, 1.0), 0.18, 0.25)),
            lock: add(blip(Synth::sine(220.0).slide(147.0, 0.05), 0.16, 0.08).layer(click.clone())),
            drop: add(thump(0.3, 0.2).layer(click)),
            clears: [
                add(chimes(air(0.2), &[0], 0.0)),
                add(chimes(air(0.25), &[0, 7], 0.05)),
                add(chimes(air(0.3), &[0, 7, 12], 0.05)),
                add(chimes(air(0.6).layer(thump(0.22, 0.5)), &[-12, 0, 7, 12, 14, 19], 0.045)),
            ],
            flourish: add(chimes(air(0.5), &[12, 15, 19, 22, 24], 0.06)),
            level: add(chimes(air(0.8), &[-5, 0, 3, 7, 10, 12], 0.09)),
            won: add(chimes(thump(0.22, 0.5), &[0, 4, 7, 12, 7, 12, 16, 19], 0.1)),
            lost: add(chimes(fall, &[3, 0, -5, -9, -12], 0.16)),
            title: cx.add(music::lullaby()?),
            themes: [cx.add(music::theme(112.0)?), cx.add(music::theme(138.0)?)],
            versus: MatchSounds::new(cx),
        })
    }

    /// Keeps the right music playing: a theme for a round in play, and the lullaby under menus.
    pub fn music(&self, cx: &mut Context, playing: Option<&Round>, title: bool) {
        match playing {
            Some(round) if round.end.is_none() => {
                let quick = round.mode != Mode::Marathon || round.tally.level() >= QUICK;
                cx.audio.music(self.themes[usize::from(quick)]);
            }
            Some(_) => cx.audio.stop_music(0.3),
            None => {
                cx.audio.music(self.title).volume(if title { 1.0 } else { 0.6 });
            }
        }
    }

    /// Plays and rumbles what happened in the round's last tick.
    pub fn react(&self, cx: &mut Context, round: &Round) {
        for &event in &round.events {
            self.react_to_event(cx, event, round.falling.piece, Whose::Mine);
        }
        // The last five seconds of an Ultra are counted aloud.
        let left = Mode::ULTRA_TICKS.saturating_sub(round.ticks);
        if round.mode == Mode::Ultra
            && (1..=5 * SECOND).contains(&left)
            && left.is_multiple_of(SECOND)
        {
            cx.audio.play(self.count);
        }
    }

    fn react_to_event(&self, cx: &mut Context, event: Event, falling: Piece, whose: Whose) {
        let (sound, piece) = match event {
            Event::Shifted | Event::Turned(_) | Event::Lowered | Event::Held | Event::LevelUp
                if whose == Whose::Theirs =>
            {
                return;
            }
            Event::Shifted => (self.shift, falling),
            Event::Turned(spin) => (if spin { self.spin } else { self.turn }, falling),
            Event::Held => (self.hold, falling),
            Event::LevelUp => (self.level, falling),
            Event::Dropped(piece, _) => {
                whose.rumble(cx, 0.25, 0.05);
                (self.drop, piece)
            }
            Event::Locked(piece, clear) => {
                self.celebrate(cx, clear, whose);
                (self.lock, piece)
            }
            Event::Raised(rows) => {
                whose.rumble(cx, 0.4 + 0.07 * rows as f32, 0.25);
                (self.versus.rise, falling)
            }
            Event::Ended(end) => {
                whose.rumble(cx, 0.8, 0.5);
                (if end == End::Finished { self.won } else { self.lost }, falling)
            }
            Event::Lowered => {
                cx.audio.play(self.shift).pitch(0.5).volume(0.5);
                return;
            }
            Event::Cleared(..) => return,
        };
        // It sounds from the piece's column. A box of three is in the middle at x = 3.5.
        whose.play(cx, sound, 1.0, (piece.x as f32 - 3.5) / 10.0);
    }

    fn celebrate(&self, cx: &mut Context, clear: Clear, whose: Whose) {
        if let Some(index) = clear.rows.checked_sub(1) {
            let step = SCALE[(clear.combo as usize).min(SCALE.len() - 1)];
            whose.play(cx, self.clears[index as usize], ratio(step), 0.0);
            whose.rumble(cx, 0.2 + 0.2 * clear.rows as f32, 0.06 * clear.rows as f32);
        }
        if clear.spin.is_some() || clear.back_to_back {
            whose.play(cx, self.flourish, 1.0, 0.0);
        }
        if clear.perfect {
            whose.play(cx, self.won, 1.0, 0.0);
        }
    }
}
