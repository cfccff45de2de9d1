//! The sound and the particles for each thing that happens, and the music.

use crate::world::{Event, Phase, World};
use engine::prelude::*;

const DUST: Color = Color::hex(0xf6e2c0);
const GOLD: Color = Color::hex(0xffe070);
const FUR: Color = Color::hex(0xf58a3c);

/// What an event sounds like, and how many particles of what colour it throws.
#[derive(Clone)]
struct Cue {
    event: Event,
    sound: Sound,
    count: usize,
    color: Color,
}

#[derive(Clone)]
pub struct Effects {
    cues: Vec<Cue>,
    dust: Particles,
    sparks: Particles,
}

impl Effects {
    pub fn new(cx: &mut Context) -> Result<Self> {
        let pluck =
            |synth: Synth, volume, decay| synth.volume(volume).envelope(0.002, decay, 0.0, 0.0);
        let bell = |pitch, delay| pluck(Synth::sine(pitch).fm(2.0, 0.9), 0.16, 0.45).delay(delay);
        let chord =
            |[a, b, c]: [f32; 3], gap| bell(a, 0.0).layer(bell(b, gap)).layer(bell(c, 2.0 * gap));
        let hiss = |volume, decay, cutoff| pluck(Synth::noise(), volume, decay).low_pass(cutoff);
        let glide =
            |from, to, seconds| pluck(Synth::triangle(from).slide(to, seconds), 0.3, seconds * 1.6);
        let cues = [
            (Event::Jumped, glide(260.0, 560.0, 0.1), 5, DUST),
            (Event::Landed, hiss(0.3, 0.07, 700.0), 7, DUST),
            (Event::Collected, bell(1175.0, 0.0).layer(bell(1760.0, 0.06)), 10, GOLD),
            (Event::Sprang, glide(140.0, 900.0, 0.25).vibrato(1.0, 22.0), 12, Color::hex(0x8fc0ff)),
            (
                Event::Stomped,
                glide(420.0, 110.0, 0.1).layer(hiss(0.3, 0.1, 2500.0)),
                16,
                Color::hex(0xd63a5e),
            ),
            (Event::Lit, chord([587.0, 740.0, 880.0], 0.08), 16, GOLD),
            (Event::Hurt, glide(500.0, 70.0, 0.35).layer(hiss(0.3, 0.2, 1800.0)), 30, FUR),
            (Event::Splashed, hiss(0.5, 0.5, 4000.0).sweep(400.0, 0.4), 36, Color::hex(0xc8f0ff)),
            (Event::Respawned, glide(300.0, 600.0, 0.15), 14, DUST),
            (Event::Won, chord([587.0, 880.0, 1175.0], 0.14).echo(0.28, 0.4), 70, GOLD),
        ];
        let cues = cues.map(|(event, synth, count, color)| Cue {
            event,
            sound: cx.add(synth),
            count,
            color,
        });
        let music = cx.add(music()?);
        cx.audio.music(music);
        Ok(Self {
            cues: cues.into(),
            dust: Particles::new().size(4.0, 1.0).speed(8.0..36.0).life(0.2..0.45).drag(3.0),
            sparks: Particles::new()
                .squares()
                .size(3.0, 1.0)
                .speed(50.0..150.0)
                .gravity(Vec2::Y * 320.0),
        })
    }

    pub fn update(&mut self, cx: &mut Context, world: &World) {
        for &(event, place) in &world.events {
            let Some(cue) = self.cues.iter().find(|cue| cue.event == event) else { continue };
            cx.audio.play(cue.sound);
            let particles = if cue.color == DUST { &mut self.dust } else { &mut self.sparks };
            particles
                .burst(place, cue.count)
                .color(cue.color)
                .area(vec2(8.0, 2.0))
                .aim(Vec2::NEG_Y, 3.0);
        }
        let body = &world.hero.body;
        if world.phase == Phase::Playing && body.ground.is_some() && body.velocity.x.abs() > 100.0 {
            self.dust
                .stream(cx, world.hero.feet(), 12.0)
                .color(DUST.alpha(0.6))
                .aim(Vec2::NEG_Y, 1.5);
        }
        self.dust.tick(cx);
        self.sparks.tick(cx);
    }

    pub fn draw(&self, frame: &mut Frame) {
        self.dust.draw(frame);
        self.sparks.draw(frame);
    }
}

/// Eight bars in D major.
fn music() -> Result<Song> {
    let flute = Synth::triangle(440.0).volume(0.1).envelope(0.02, 0.3, 0.5, 0.15).echo(0.42, 0.25);
    let harp =
        Synth::pulse(440.0, 0.3).volume(0.035).envelope(0.003, 0.35, 0.0, 0.1).low_pass(1600.0);
    let bass = Synth::triangle(440.0).volume(0.13).envelope(0.01, 0.4, 0.4, 0.1);
    let shaker = Synth::noise().volume(0.025).envelope(0.005, 0.05, 0.0, 0.0).high_pass(6000.0);
    let tune = "F#5:2 A5 F#5 E5 D5 E5:2 | D5:3 B4 F#5:3 . | G5:2 B5 G5 F#5 D5 B4:2 | C#5 E5 A5:2 E5:3 . |
                A5:2 F#5 A5 B5 A5 F#5:2 | B5:3 F#5 D5:3 E5 | G5 F#5 D5 B4 D5:2 G5:2 | E5:3 C#5 A4:2 . .";
    let chords = "D4 A4 F#4 A4 D4 A4 F#4 A4 | B3 F#4 D4 F#4 B3 F#4 D4 F#4 |
                  G3 D4 B3 D4 G3 D4 B3 D4 | A3 E4 C#4 E4 A3 E4 C#4 E4";
    Song::new(108.0, 2)
        .track(flute, tune)?
        .track(harp, chords)?
        .track(bass, "D3:3 D3 A2:4 | B2:3 B2 F#2:4 | G2:3 G2 D3:4 | A2:3 A2 C#3:4")?
        .track(shaker, "x@0.5 x")
}
