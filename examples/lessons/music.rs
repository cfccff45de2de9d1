//! Loops a song that is written as text, keeps time with it, and muffles it.
//!
//! Controls: hold Space or the mouse button to muffle it. A browser is silent until you press.

use engine::{Bus, prelude::*};
use std::f32::consts::TAU;

const BEATS_A_MINUTE: f32 = 120.0;

pub struct Music {
    voice: Voice,
    /// How far the song has got.
    beats: f32,
}

impl Game for Music {
    fn load(cx: &mut Context) -> Result<Self> {
        let lead = Synth::pulse(440.0, 0.3).volume(0.1).low_pass(3000.0).echo(0.375, 0.3);
        let pad = Synth::saw(440.0).volume(0.05).envelope(0.3, 0.5, 0.7, 0.5).low_pass(1200.0);
        let drum = Synth::sine(150.0).slide(45.0, 0.08);

        // Each word is one step, and here a beat has two. A dot is a rest, `+` makes a chord, and
        // `:8` holds it for eight steps. Short tracks repeat. A file is `cx.load("theme.ogg")?`.
        let song = Song::new(BEATS_A_MINUTE, 2)
            .track(lead, "A4 C5 E5 A5 G5 E5 . C5 | F5 . C5 A4 . G4 B4 D5")?
            .track(pad, "A3+C4+E4:8 | F3+A3+C4:4 G3+B3+D4:4")?
            .track(drum, "x .")?;
        let song = cx.add(song);
        Ok(Self { voice: cx.audio.music(song).voice(), beats: 0.0 })
    }

    fn update(&mut self, cx: &mut Context) {
        // The position is counted in ticks, so rules may depend on it and still replay.
        let seconds = cx.audio.position(self.voice).unwrap_or(0.0);
        self.beats = seconds * BEATS_A_MINUTE / 60.0;

        // A bus is a group of voices. A low-pass filter takes away all that is above its frequency.
        let muffled = cx.input.held(Key::Space) || cx.input.held(Key::MouseLeft);
        cx.audio.bus(Bus::MUSIC).fade(0.3).low_pass(if muffled { 400.0 } else { 20_000.0 });
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x1c1040), Color::hex(0x6a2068));
        let pulse = 1.0 - Ease::Out.at(self.beats.fract());
        let center = vec2(480.0, 250.0);
        frame.circle(center, 80.0 + 30.0 * pulse).color(Color::hex(0xffc857));
        frame.circle(center, 170.0 - 60.0 * pulse).outline(6.0).color(Color::WHITE.alpha(pulse));
        for step in 0..16 {
            let place = center + Vec2::from_angle(step as f32 / 16.0 * TAU) * 195.0;
            let radius = if step == (self.beats * 2.0) as u32 { 28.0 } else { 13.0 };
            frame.circle(place, radius).color(Color::hsv(step as f32 / 16.0, 0.55, 1.0));
        }
        frame.prompt("Hold [Space] to muffle it", vec2(480.0, 505.0)).size(24.0).centered();
    }
}

pub fn config() -> Config {
    Config::new("Music")
}

fn main() -> ExitCode {
    engine::run::<Music>(config())
}
