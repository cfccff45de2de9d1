//! What the game sounds like, and feels like on a pad. All of it is synthesised.

mod music;

use crate::rules::{Event, FIELD, Power};
use engine::prelude::*;
use std::cmp::Ordering;
use std::mem::discriminant;

/// Semitones above D. Bricks in a row climb this scale, which suits every tune.
const CLIMB: [u8; 11] = [0, 3, 5, 7, 10, 12, 15, 17, 19, 22, 24];

#[derive(Clone)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub struct Sounds {
    pub tick: Sound,
    pub confirm: Sound,
    paddle: Sound,
    wall: Sound,
    crack: Sound,
    clank: Sound,
    clack: Sound,
    bump: Sound,
    chime: Sound,
    blast: Sound,
    thunder: Sound,
    laser: Sound,
    good: Sound,
    bad: Sound,
    fall: Sound,
    miss: Sound,
    cleared: Sound,
    endings: [Sound; 2],
    lounge: Sound,
    tunes: [Sound; 2],
}

/// A note that dies away.
fn pluck(synth: Synth, volume: f32, seconds: f32) -> Synth {
    synth.volume(volume).envelope(0.002, seconds, 0.0, 0.02)
}

/// The click of two hard things meeting.
fn click(volume: f32, above: f32) -> Synth {
    pluck(Synth::noise(), volume, 0.04).high_pass(above)
}

impl Sounds {
    pub fn load(cx: &mut Context) -> Result<Self> {
        let bell = pluck(Synth::sine(587.3), 0.22, 0.45).fm(2.0, 1.4);
        let buzz = pluck(Synth::saw(220.0), 0.2, 0.4).low_pass(1400.0).detune(0.3);
        let rumble = pluck(Synth::noise(), 0.6, 0.7).low_pass(4500.0).sweep(140.0, 0.5);
        let jingle = |voice: &Synth, tempo, notes| Song::new(tempo, 4).track(voice.clone(), notes);
        Ok(Self {
            tick: cx.add(pluck(Synth::triangle(880.0), 0.14, 0.05)),
            confirm: cx.add(jingle(&bell, 240.0, "A4 D5:4")?),
            paddle: cx.add(
                pluck(Synth::triangle(293.7), 0.5, 0.14)
                    .slide(220.0, 0.08)
                    .layer(click(0.12, 1800.0)),
            ),
            wall: cx.add(
                pluck(Synth::sine(196.0), 0.35, 0.09).slide(147.0, 0.06).layer(click(0.05, 2500.0)),
            ),
            crack: cx.add(
                pluck(Synth::square(440.0), 0.12, 0.08).low_pass(2200.0).layer(click(0.25, 1500.0)),
            ),
            clank: cx.add(
                pluck(Synth::sine(1175.0), 0.18, 0.25).fm(1.41, 3.0).layer(click(0.1, 5000.0)),
            ),
            clack: cx.add(pluck(Synth::sine(1760.0), 0.2, 0.04).layer(click(0.3, 3000.0))),
            bump: cx.add(
                pluck(Synth::square(220.0), 0.16, 0.12)
                    .slide(440.0, 0.06)
                    .low_pass(1800.0)
                    .layer(pluck(Synth::sine(880.0), 0.16, 0.3).fm(2.0, 1.0)),
            ),
            chime: cx
                .add(pluck(Synth::sine(293.7), 0.33, 0.35).fm(4.0, 1.3).layer(click(0.16, 3500.0))),
            blast: cx
                .add(rumble.clone().layer(pluck(Synth::sine(130.0), 0.5, 0.35).slide(38.0, 0.2))),
            thunder: cx.add(
                pluck(Synth::saw(2400.0), 0.2, 0.2).slide(90.0, 0.15).layer(rumble.delay(0.03)),
            ),
            laser: cx.add(
                pluck(Synth::saw(1760.0), 0.13, 0.14)
                    .slide(330.0, 0.12)
                    .low_pass(5000.0)
                    .resonance(0.4),
            ),
            good: cx.add(jingle(&bell, 280.0, "D5 F5 A5 D6:6")?),
            bad: cx.add(jingle(&buzz, 200.0, "Ab3 G3 D3:4")?),
            fall: cx.add(pluck(Synth::triangle(330.0), 0.25, 0.25).slide(110.0, 0.22)),
            miss: cx.add(jingle(&buzz, 110.0, "A3 F3 D3 A2:4")?),
            cleared: cx.add(jingle(&bell, 170.0, "F4 A4 C5 F5 . C5 F5+A5:2 G5+C6:8")?),
            endings: [
                cx.add(jingle(&bell, 80.0, "A4:2 G4 F4 E4:2 C#4:2 D4+A3:8")?),
                cx.add(jingle(
                    &bell,
                    130.0,
                    "D5 . A4 D5 F#5:2 D5 F#5 G5+B5:3 A5+C#6:3 F#5+A5+D6:8",
                )?),
            ],
            lounge: cx.add(music::lounge()?),
            tunes: [cx.add(music::english()?), cx.add(music::long_rail()?)],
        })
    }

    /// Keeps the right music on: that of a level, or else that of the menus.
    pub fn accompany(&self, cx: &mut Context, level: Option<u32>) {
        let tune = match level {
            // The two tunes take turns, for two levels each.
            Some(number) => self.tunes[(number as usize - 1) / 2 % 2],
            None => self.lounge,
        };
        cx.audio.music(tune);
    }

    pub fn finale(&self, cx: &mut Context, won: bool) {
        cx.audio.play(self.endings[usize::from(won)]);
    }

    /// Answers a change in the editor, after which there are more, fewer or as many pieces.
    pub fn edited(&self, cx: &mut Context, pieces: Ordering) {
        match pieces {
            Ordering::Greater => {
                cx.audio.play(self.paddle).volume(0.6).pitch(1.5);
            }
            Ordering::Less => {
                cx.audio.play(self.crack).volume(0.6);
            }
            Ordering::Equal => {}
        }
    }

    pub fn react(&self, cx: &mut Context, events: &[Event]) {
        for (index, event) in events.iter().enumerate() {
            // A blast breaks many pieces at once, and one sound of each sort is enough.
            if events[index + 1..].iter().any(|later| discriminant(later) == discriminant(event)) {
                continue;
            }
            let (sound, at, semitones, rumble) = match *event {
                Event::Served(at) => (self.paddle, at, 5, 0.0),
                Event::Returned(at) => (self.paddle, at, 0, 0.25),
                Event::Bounced(at) => (self.wall, at, 0, 0.0),
                Event::Met(at) => (self.clack, at, 0, 0.0),
                Event::Bumped(piece) => {
                    (self.bump, piece.position, CLIMB[cx.cosmetic_rng.range(0..4)], 0.2)
                }
                Event::Dropped(at) => (self.fall, at, 0, 0.0),
                Event::Recalled(at) => (self.fall, at, 12, 0.0),
                Event::Struck { piece, point } if piece.design.breaks() => {
                    (self.crack, point, CLIMB[4 - piece.hits.min(4) as usize], 0.0)
                }
                Event::Struck { point, .. } => (self.clank, point, 0, 0.0),
                Event::Broke { piece, streak, .. } => {
                    // At the top of the scale it goes on round the last octave.
                    let step = if streak <= 10 { streak } else { 6 + (streak - 6) % 5 };
                    (self.chime, piece.position, CLIMB[step as usize], 0.0)
                }
                Event::Exploded { centre, .. } => {
                    (self.blast, centre, cx.cosmetic_rng.range(0..4), 0.7)
                }
                Event::Lightning(at) => (self.thunder, at, 0, 0.5),
                Event::Fired(at) => (self.laser, at, 0, 0.15),
                Event::Collected(capsule) if capsule.power == Power::Shrink => {
                    (self.bad, capsule.position, 0, 0.5)
                }
                Event::Collected(capsule) => (self.good, capsule.position, 0, 0.3),
                Event::Halved => (self.bad, Vec2::ZERO, 0, 0.5),
                Event::LifeLost => (self.miss, Vec2::ZERO, 0, 1.0),
                Event::Cleared => (self.cleared, Vec2::ZERO, 0, 0.4),
            };
            // Twelve equal semitones double the pitch.
            let pitch = math::pow(2.0, f32::from(semitones) / 12.0);
            cx.audio.play(sound).pitch(pitch).pan(at.x / FIELD.x * 1.2);
            if rumble > 0.0 {
                cx.input.rumble(None, rumble, 0.04 + rumble * 0.25);
            }
        }
    }
}
