//! A game that writes what reaches it into its saves, where a test outside can read it.
//!
//! It hums, and shows a red square under the pointer on blue. Escape quits, and P panics. While
//! C is held, the frame ends with a clipped draw.

use engine::prelude::*;
use physics::{Segment, vec2};

struct Witness {
    pointer: Vec2,
    presses: Vec<Key>,
}

impl Game for Witness {
    fn load(cx: &mut Context) -> Result<Self> {
        let runs: u32 = cx.saves.get("runs").unwrap_or(0);
        cx.saves.set("runs", runs + 1);
        let hum = cx.add(Synth::sine(220.0));
        cx.audio.music(hum);
        Ok(Self { pointer: Vec2::ZERO, presses: Vec::new() })
    }

    fn update(&mut self, cx: &mut Context) {
        self.pointer = cx.input.pointer();
        self.presses.extend(cx.input.any_pressed());
        cx.saves.set("presses", format_args!("{:?}", self.presses));
        cx.saves.set("pointer", self.pointer.round());
        cx.saves.set("view", cx.view().size().round());
        assert!(!cx.input.pressed(Key::P), "P was pressed");
        if cx.input.pressed(Key::Escape) {
            cx.quit();
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(Color::hex(0x204080));
        frame.rect(Rect::at(self.pointer, Vec2::ZERO).grow(20.0)).color(Color::hex(0xc03020));
        if frame.input().held(Key::C) {
            let patch = Rect::new(100.0, 100.0, 20.0, 20.0);
            frame.clip(patch, |frame| _ = frame.rect(frame.view()));
        }
    }

    fn summary(&self, summary: &mut Summary) {
        let floor = Segment::new(vec2(-9.0, 5.0), vec2(9.0, 5.0));
        summary.add("floor", floor.closest_point(self.pointer).y);
    }
}

fn main() -> ExitCode {
    engine::run::<Witness>(Config::new("Witness").size(400.0, 300.0).scale(Scale::Expand))
}
