//! Loads one sound from a file, and plays it at eight pitches from left to right.
//!
//! Controls: click a bar, or press A, S, D, F, G, H, J or K.
//! Needs: the folder `assets/lessons`.

use engine::prelude::*;

const KEYS: [Key; 8] = [Key::A, Key::S, Key::D, Key::F, Key::G, Key::H, Key::J, Key::K];
/// A major scale, in semitones above its first note.
const SCALE: [f32; 8] = [0.0, 2.0, 4.0, 5.0, 7.0, 9.0, 11.0, 12.0];

pub struct Chimes {
    bell: Sound,
    /// For each bar: 1 as it is struck, fading to 0.
    glow: [f32; 8],
}

fn bar(index: usize) -> Rect {
    let step = index as f32;
    Rect::centered(vec2(123.0 + 102.0 * step, 250.0), vec2(86.0, 400.0 - 26.0 * step))
}

impl Game for Chimes {
    fn load(cx: &mut Context) -> Result<Self> {
        Ok(Self { bell: cx.load("bell.wav")?, glow: [0.0; 8] })
    }

    fn update(&mut self, cx: &mut Context) {
        let pointer = cx.input.pointer();
        for (index, glow) in self.glow.iter_mut().enumerate() {
            *glow = (*glow - 2.0 * cx.dt).max(0.0);
            let clicked = cx.input.pressed(Key::MouseLeft) && bar(index).contains(pointer);
            if clicked || cx.input.pressed(KEYS[index]) {
                // A pitch of 2 is an octave higher, and an octave has twelve equal semitones.
                let pitch = math::pow(2.0, SCALE[index] / 12.0);
                // Each call starts a voice of its own, so the notes ring on over each other.
                cx.audio.play(self.bell).pitch(pitch).pan(index as f32 / 7.0 - 0.5).volume(0.6);
                *glow = 1.0;
            }
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x161a36), Color::hex(0x35295a));
        for (index, glow) in self.glow.into_iter().enumerate() {
            let color = Color::hsv(index as f32 / 9.0, 0.6 - 0.5 * glow, 1.0);
            frame.rect(bar(index).grow(6.0 * glow)).rounded(20.0).color(color);
            let label = frame.input().key_label(KEYS[index]);
            let letter = frame.text(label, bar(index).center()).size(36.0).font(Font::BOLD);
            letter.color(Color::hex(0x161a36)).centered();
        }
        frame.text("Click a bar, or press its key", vec2(480.0, 500.0)).size(24.0).centered();
    }
}

pub fn config() -> Config {
    Config::new("Sound").assets(engine::assets!("$CARGO_MANIFEST_DIR/assets/lessons"))
}

fn main() -> ExitCode {
    engine::run::<Chimes>(config())
}
