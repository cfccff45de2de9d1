//! What the player hears and feels. Every sound is synthesised, and the tuned ones are in D minor,
//! as the music is.

mod music;

use crate::rules::{Clear, End, Event, Mode, Round, SECOND};
use engine::prelude::*;

const D5: f32 = 587.33;
/// The minor pentatonic scale in semitones, which a combo climbs.
const SCALE: [f32; 8] = [0.0, 3.0, 5.0, 7.0, 10.0, 12.0, 15.0, 17.0];
/// The level from which the music is quicker.
const QUICK: u32 = 10;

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
}

fn ratio(semitones: f32) -> f32 {
    math::pow(2.0, semitones / 12.0)
}

fn blip(synth: Synth, volume: f32, seconds: f32) -> Synth {
    synth.volume(volume).envelope(0.002, seconds, 0.0, 0.0)
}

/// Bells at so many semitones above D5, `gap` seconds apart, over `under`.
fn chimes(under: Synth, notes: &[i8], gap: f32) -> Synth {
    notes.iter().zip(0..).fold(under, |sound, (&note, index): (_, u8)| {
        let bell = blip(Synth::sine(D5 * ratio(note.into())), 0.12, 0.7).fm(2.0, 1.1);
        sound.layer(bell.delay(gap * f32::from(index)).pan([-0.3, 0.3][usize::from(index % 2)]))
    })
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
            None => _ = cx.audio.music(self.title).volume(if title { 1.0 } else { 0.6 }),
        }
    }

    /// Plays and rumbles what happened in the round's last tick.
    pub fn answer(&self, cx: &mut Context, round: &Round) {
        for event in &round.events {
            let (sound, piece) = match *event {
                Event::Shifted => (self.shift, round.falling.piece),
                Event::Turned(spin) => {
                    (if spin { self.spin } else { self.turn }, round.falling.piece)
                }
                Event::Held => (self.hold, round.falling.piece),
                Event::LevelUp => (self.level, round.falling.piece),
                Event::Dropped(piece, _) => {
                    cx.input.rumble(None, 0.25, 0.05);
                    (self.drop, piece)
                }
                Event::Locked(piece, clear) => {
                    self.celebrate(cx, clear);
                    (self.lock, piece)
                }
                Event::Ended(end) => {
                    cx.input.rumble(None, 0.8, 0.5);
                    (if end == End::Finished { self.won } else { self.lost }, round.falling.piece)
                }
                Event::Lowered => {
                    cx.audio.play(self.shift).pitch(0.5).volume(0.5);
                    continue;
                }
                Event::Cleared(..) => continue,
            };
            cx.audio.play(sound).pan((piece.x as f32 - 3.5) / 10.0);
        }
        let left = Mode::ULTRA_TICKS.saturating_sub(round.ticks);
        if round.mode == Mode::Ultra
            && (1..=5 * SECOND).contains(&left)
            && left.is_multiple_of(SECOND)
        {
            cx.audio.play(self.count);
        }
    }

    fn celebrate(&self, cx: &mut Context, clear: Clear) {
        if let Some(index) = clear.rows.checked_sub(1) {
            let step = SCALE[(clear.combo as usize).min(SCALE.len() - 1)];
            cx.audio.play(self.clears[index as usize]).pitch(ratio(step));
            cx.input.rumble(None, 0.2 + 0.2 * clear.rows as f32, 0.06 * clear.rows as f32);
        }
        if clear.spin.is_some() || clear.back_to_back {
            cx.audio.play(self.flourish);
        }
        if clear.perfect {
            cx.audio.play(self.won);
        }
    }
}
