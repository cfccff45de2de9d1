//! Moves things at a fixed rate of ticks, and draws them smoothly between the ticks.
//!
//! Controls: none.

use engine::prelude::*;

const CORAL: Color = Color::hex(0xff6b6b);
const TEAL: Color = Color::hex(0x4ecdc4);

pub struct Motion {
    /// A `Smooth` remembers the value of the tick before, as well as that of this tick.
    x: Smooth<f32>,
    /// In units a second.
    speed: f32,
}

impl Game for Motion {
    fn load(_cx: &mut Context) -> Result<Self> {
        Ok(Self { x: Smooth::new(120.0), speed: 360.0 })
    }

    fn update(&mut self, cx: &mut Context) {
        // `dt` is the length of a tick in seconds, so the speed holds at any rate of ticks.
        let x = self.x.get() + self.speed * cx.dt;
        self.x.set(cx, x);
        if !(150.0..810.0).contains(&x) {
            self.speed = -self.speed;
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x10243a), Color::hex(0x1d4a5c));
        for y in [185.0, 395.0] {
            let track = Rect::centered(vec2(480.0, y), vec2(820.0, 100.0));
            frame.rect(track).rounded(50.0).color(Color::BLACK.alpha(0.3));
        }

        // `get` is the value of the last tick, so this ball jumps.
        frame.text("x.get() moves once a tick", vec2(480.0, 95.0)).size(34.0).centered();
        frame.circle(vec2(self.x.get(), 185.0), 40.0).color(CORAL);

        // `at` interpolates between the last two ticks, by how far this frame lies between them.
        frame.text("x.at(frame) moves once a frame", vec2(480.0, 305.0)).size(34.0).centered();
        frame.circle(vec2(self.x.at(frame), 395.0), 40.0).color(TEAL);
    }
}

pub fn config() -> Config {
    // Six ticks a second make the steps plain to see. A real game keeps the usual sixty.
    Config::new("Motion").tick_rate(6)
}

fn main() -> ExitCode {
    engine::run::<Motion>(config())
}
