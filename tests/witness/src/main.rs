//! A game that writes what reaches it into its saves, where a test outside can read it.
//!
//! It hums, and shows a red square under the pointer on blue. Escape quits, and P panics. While
//! C is held, the frame ends with a clipped draw. While L is, it has a mask, a shrunk sprite, a
//! mesh and a light.

use engine::prelude::*;
use physics::{Segment, vec2};

struct Witness {
    pointer: Vec2,
    presses: Vec<Key>,
    /// One white column in eight.
    stripes: Texture,
}

impl Game for Witness {
    fn load(cx: &mut Context) -> Result<Self> {
        let runs: u32 = cx.saves.get("runs").unwrap_or(0);
        cx.saves.set("runs", runs + 1);
        let hum = cx.add(Synth::sine(220.0));
        cx.audio.music(hum);
        let column = |x: u32, _| if x.is_multiple_of(8) { Color::WHITE } else { Color::BLACK };
        let stripes = cx.add(Image::from_fn(256, 256, column));
        Ok(Self { pointer: Vec2::ZERO, presses: Vec::new(), stripes })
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
        if frame.input().held(Key::L) {
            frame.mask(
                |frame| _ = frame.circle(vec2(110.0, 110.0), 10.0),
                |frame| _ = frame.rect(frame.view()),
            );
            frame.sprite(self.stripes, vec2(200.0, 100.0)).scale(0.125);
            let corner = |uv: Vec2| engine::Vertex2d::new(uv * 32.0 + 200.0, uv, Color::WHITE);
            frame
                .mesh(&[Vec2::ZERO, Vec2::X, Vec2::Y].map(corner), &[0, 1, 2])
                .texture(self.stripes);
            frame.lights(Color::BLACK, |lights| {
                lights.point(vec2(300.0, 150.0), 1e5).softness(1.0);
                lights.segment(vec2(350.0, 0.0), vec2(350.0, 200.0));
            });
        }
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
