//! Keeps numbers from one run to the next: a plant that grows as it is watered.
//!
//! Controls: Space or a click waters it, and R forgets it. Then quit, and start it again.

use engine::prelude::*;

const GREEN: Color = Color::hex(0x7be07b);

pub struct Garden {
    visits: u32,
    leaves: u32,
}

impl Game for Garden {
    fn load(cx: &mut Context) -> Result<Self> {
        // `get` gives `None` in the first run. It takes any type that can be printed and parsed.
        let visits = cx.saves.get("visits").unwrap_or(0) + 1;
        cx.saves.set("visits", visits);
        Ok(Self { visits, leaves: cx.saves.get("leaves").unwrap_or(5) })
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.input.pressed(Key::Space) || cx.input.pressed(Key::MouseLeft) {
            self.leaves = (self.leaves + 1).min(14);
            // Another thread writes the file, so this costs the game no time.
            cx.saves.set("leaves", self.leaves);
        }
        if cx.input.pressed(Key::R) {
            self.leaves = 5;
            cx.saves.remove("leaves");
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x10343a), Color::hex(0x2c6c68));
        let mut tip = vec2(700.0, 400.0);
        for leaf in 0..self.leaves {
            let next = tip + vec2(4.0 * math::sin(frame.time() * 1.5 + leaf as f32 * 0.4), -25.0);
            frame.line(tip, next).width(10.0).cap(Cap::Round).color(GREEN);
            let side = if leaf % 2 == 0 { 1.0 } else { -1.0 };
            let blade = Rect::centered(next + vec2(40.0 * side, -12.0), vec2(80.0, 28.0));
            frame.rect(blade).rounded(14.0).rotate(-0.4 * side).color(GREEN);
            tip = next;
        }
        frame.circle(tip - vec2(0.0, 20.0), 24.0).color(Color::hex(0xffc857));
        let pot = [vec2(620.0, 390.0), vec2(780.0, 390.0), vec2(755.0, 510.0), vec2(645.0, 510.0)];
        frame.polygon(&pot).color(Color::hex(0xd8784c));

        let words = format!("Visit {}\n{} leaves", self.visits, self.leaves);
        frame.text(words, vec2(70.0, 120.0)).size(72.0).font(Font::BOLD);
        frame.prompt("[Space] or click: water    [R] Forget", vec2(70.0, 360.0)).size(24.0);
    }
}

pub fn config() -> Config {
    // The name also names the folder of saved data, so each game needs one of its own.
    Config::new("Save")
}

fn main() -> ExitCode {
    engine::run::<Garden>(config())
}
