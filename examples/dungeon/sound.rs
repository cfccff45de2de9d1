//! Music and effects, made without files.

use crate::rules::{Breed, Event, World};
use engine::{Bus, Listener, prelude::*};
use serde::{Deserialize, Serialize};

/// The steps of the theme that play once, before its loop.
const INTRO_STEPS: u32 = 16;

#[derive(Clone, Serialize, Deserialize)]
pub struct Sounds {
    pub tick: Sound,
    /// For what happens in the keep. It stops in a pause, while the menus' sounds go on.
    keep: Bus,
    /// For tunes and speech, under which the music ducks.
    front: Bus,
    theme: Sound,
    homecoming: Sound,
    swing: Sound,
    strike: Sound,
    /// For each breed.
    deaths: [Sound; 3],
    stir: Sound,
    blast: Sound,
    hurt: Sound,
    chime: Sound,
    treasure: Sound,
    lock: Sound,
    murmur: Sound,
}

impl Sounds {
    pub fn new(cx: &mut Context) -> Result<Self> {
        let keep = cx.audio.add_bus("keep", Bus::EFFECTS)?;
        let front = cx.audio.add_bus("front", Bus::EFFECTS)?;
        cx.audio.bus(Bus::MUSIC).duck(front, 0.4);

        let puff = |seconds| Synth::noise().envelope(0.004, seconds, 0.0, 0.0);
        let thud = |hertz| Synth::sine(hertz).slide(45.0, 0.12);
        let tune = |notes| Song::new(300.0, 2).track(bell().volume(0.2), notes);
        Ok(Self {
            tick: cx.add(Synth::triangle(660.0).volume(0.12).envelope(0.002, 0.05, 0.0, 0.0)),
            keep,
            front,
            theme: cx.add(theme()?),
            homecoming: cx.add(homecoming()?),
            swing: cx.add(puff(0.14).volume(0.16).low_pass(900.0).sweep(5000.0, 0.1)),
            strike: cx.add(puff(0.06).volume(0.2).low_pass(2500.0).layer(thud(260.0).volume(0.25))),
            deaths: [
                cx.add(Synth::sine(180.0).volume(0.25).slide(620.0, 0.09)),
                cx.add(Synth::triangle(2100.0).volume(0.12).slide(900.0, 0.12)),
                cx.add(puff(0.04).volume(0.25).high_pass(1800.0).echo(0.05, 0.55)),
            ],
            stir: cx.add(Synth::saw(70.0).volume(0.1).slide(120.0, 0.2).low_pass(500.0)),
            blast: cx
                .add(puff(0.8).volume(0.7).low_pass(3000.0).sweep(120.0, 0.6).layer(thud(150.0))),
            hurt: cx.add(Synth::square(330.0).volume(0.16).slide(110.0, 0.2).low_pass(1800.0)),
            chime: cx.add(tune("A4 E5 A5 C#6 E6:4")?),
            treasure: cx.add(tune("D5 F5 A5 D6 . A5 D6:4")?),
            lock: cx
                .add(puff(0.05).volume(0.3).low_pass(1200.0).echo(0.09, 0.4).layer(thud(120.0))),
            murmur: cx.add(Synth::triangle(150.0).volume(0.15).envelope(0.005, 0.07, 0.0, 0.0)),
        })
    }

    /// Sets the music for this tick. A menu muffles it.
    pub fn mix(&self, cx: &mut Context, world: &World, in_menu: bool) {
        cx.audio.music(if world.quest.won { self.homecoming } else { self.theme });
        let cutoff = if in_menu { 700.0 } else { f32::INFINITY };
        cx.audio.bus(Bus::MUSIC).fade(0.3).low_pass(cutoff);
        cx.audio.bus(self.keep).paused(in_menu);
    }

    pub fn speak(&self, cx: &mut Context) {
        if cx.ticks().is_multiple_of(5) {
            let pitch = cx.cosmetic_rng.range(0.85..1.25);
            cx.audio.play(self.murmur).bus(self.front).pitch(pitch);
        }
    }

    pub fn play(&self, cx: &mut Context, world: &World) {
        // On a split screen, each hero's sounds lean to their own side.
        let lean = if world.heroes.len() == 2 { 0.4 } else { 0.0 };
        let ears = world.heroes.iter().zip([-lean, lean]);
        cx.audio.listen(
            ears.map(|(hero, pan)| Listener::new(hero.walker.position).range(50.0, 300.0).pan(pan)),
        );

        let mut played = Vec::new();
        for &event in &world.events {
            let hero = |number: usize| Some(world.heroes[number].walker.position);
            let (sound, place) = match event {
                Event::Swung(at) => (self.swing, Some(at)),
                Event::Struck(at) => (self.strike, Some(at)),
                Event::Slain(breed, at) => (self.death(breed), Some(at)),
                Event::Woke(at) => (self.stir, Some(at)),
                Event::Exploded(at) => (self.blast, Some(at)),
                Event::Hurt(number) => (self.hurt, hero(number)),
                Event::Unlocked(number) | Event::Rattled(number) => (self.lock, hero(number)),
                Event::Healed(_) | Event::Prayed(_) => (self.chime, None),
                Event::Found(..) | Event::Won => (self.treasure, None),
                Event::MetKeeper(_) => continue,
            };
            // A bomb fells twenty in one tick, and twenty of one sound are only loud.
            if played.contains(&sound) {
                continue;
            }
            played.push(sound);
            if let Some(place) = place {
                let pitch = cx.cosmetic_rng.range(0.9..1.1);
                cx.audio.play(sound).bus(self.keep).at(place).pitch(pitch);
            } else {
                cx.audio.play(sound).bus(self.front);
            }
        }
    }

    fn death(&self, breed: Breed) -> Sound {
        self.deaths[breed as usize]
    }
}

fn bell() -> Synth {
    Synth::sine(440.0).volume(0.09).fm(2.0, 1.2).envelope(0.003, 0.9, 0.0, 0.3).echo(0.33, 0.35)
}

fn strings() -> Synth {
    Synth::saw(440.0).volume(0.03).envelope(0.5, 0.5, 0.8, 0.8).detune(0.12).low_pass(900.0)
}

/// In D minor. Two bars of a tolling bell lead into a loop of eight.
fn theme() -> Result<Song> {
    let bass = Synth::triangle(110.0).volume(0.2).envelope(0.01, 0.3, 0.3, 0.1);
    let melody = "D4:4 D4:4 | A4:4 C#5:4 |
        D5:3 A4 F5:2 E5:2 | D5:2 A4:6 | Bb4:3 F4 D5:2 C5:2 | A4:6 . . |
        G4:3 Bb4 D5:2 G5:2 | F5:3 E5 D5:4 | E5:2 Bb4:2 G4:2 E5:2 | C#5:4 A4:4";
    let chords = "D3+A3:8 | C#3+A3:8 | D3+F3+A3:16 | D3+F3+Bb3:8 | C3+F3+A3:8 |
        D3+G3+Bb3:8 | D3+F3+A3:8 | E3+G3+Bb3:8 | C#3+E3+A3:8";
    let steps = ".:16 | D2 . . D2 A2 . D2 . | D2 . . D2 A2 . C3 . | Bb1 . . Bb1 F2 . Bb1 . |
        F2 . . F2 C3 . A2 . | G2 . . G2 D3 . G2 . | D2 . . D2 A2 . F2 . | E2 . . E2 Bb2 . G2 . |
        A1 . A2 . G2 . E2 .";
    let song = Song::new(92.0, 2).track(bell(), melody)?.track(strings(), chords)?;
    Ok(song.track(bass, steps)?.loop_from(INTRO_STEPS))
}

/// The theme's first bars, in D major.
fn homecoming() -> Result<Song> {
    let melody = "D5:3 A4 F#5:2 E5:2 | D5:2 A4:6 | B4:3 G4 D5:2 G5:2 | F#5:3 E5 A4:4";
    let chords = "D3+F#3+A3:16 | D3+G3+B3:8 | C#3+E3+A3:8";
    Song::new(84.0, 2).track(bell(), melody)?.track(strings(), chords)
}
