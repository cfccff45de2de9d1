//! Makes sound effects from waves, envelopes and filters, with no files.
//!
//! Controls: click a pad.

use engine::prelude::*;

const NAMES: [&str; 6] = ["Jump", "Laser", "Coin", "Bell", "Blast", "Siren"];

pub struct Soundboard {
    sounds: [Sound; 6],
    /// The pad that was pressed last, and the voice that this started.
    last: Option<(usize, Voice)>,
    ringing: Option<usize>,
}

fn pad(index: usize) -> Rect {
    Rect::new(70.0 + 280.0 * (index % 3) as f32, 50.0 + 210.0 * (index / 3) as f32, 260.0, 190.0)
}

impl Game for Soundboard {
    fn load(cx: &mut Context) -> Result<Self> {
        // Frequencies are in hertz and times in seconds. `slide` moves the pitch.
        let jump = Synth::triangle(220.0).slide(660.0, 0.15);
        let laser = Synth::saw(1400.0).slide(200.0, 0.2).low_pass(5000.0).resonance(0.5);
        // Layers play together, and a delay makes the second one follow the first.
        let coin = Synth::square(988.0).layer(Synth::square(1319.0).delay(0.07));
        // An envelope is the attack, the decay, the level that is sustained, and the release.
        let bell = Synth::sine(880.0).fm(3.5, 2.0).envelope(0.002, 1.2, 0.0, 0.0).echo(0.15, 0.3);
        // Noise through a filter that closes is a rumble that dies away.
        let blast = Synth::noise().envelope(0.0, 0.8, 0.0, 0.0).low_pass(5000.0).sweep(150.0, 0.6);
        let siren = Synth::saw(600.0).envelope(0.1, 0.1, 0.6, 0.3).hold(1.0).vibrato(4.0, 3.0);

        let sounds = [jump, laser, coin, bell, blast, siren].map(|synth| cx.add(synth));
        Ok(Self { sounds, last: None, ringing: None })
    }

    fn update(&mut self, cx: &mut Context) {
        for (index, &sound) in self.sounds.iter().enumerate() {
            if cx.input.pressed(Key::MouseLeft) && pad(index).contains(cx.input.pointer()) {
                self.last = Some((index, cx.audio.play(sound).voice()));
            }
        }
        self.ringing = match self.last {
            Some((index, voice)) if cx.audio.playing(voice) => Some(index),
            _ => None,
        };
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(Color::hex(0x12142a));
        for (index, name) in NAMES.into_iter().enumerate() {
            let color = Color::hsv(0.45 + index as f32 * 0.12, 0.6, 1.0);
            let fill = if self.ringing == Some(index) { 0.9 } else { 0.2 };
            frame.rect(pad(index)).rounded(28.0).color(color.alpha(fill));
            frame.rect(pad(index)).rounded(28.0).outline(5.0).color(color);
            frame.text(name, pad(index).center()).size(44.0).font(Font::BOLD).centered();
        }
        frame.text("Click a pad", vec2(480.0, 497.0)).size(24.0).centered();
    }
}

pub fn config() -> Config {
    Config::new("Synth")
}

fn main() -> ExitCode {
    engine::run::<Soundboard>(config())
}
