//! Runs the whole picture through full-screen passes: a glow, and an old television.
//!
//! Controls: hold Space or the mouse button to see it without them.

use engine::prelude::*;

const PINK: Color = Color::hex(0xff50c8);
const CYAN: Color = Color::hex(0x40e8ff);

pub struct Neon {
    bloom: Effect,
    crt: Effect,
    plain: bool,
}

impl Game for Neon {
    fn load(cx: &mut Context) -> Result<Self> {
        let bloom = cx.add(Shader::bloom());
        // All that is brighter than the threshold glows.
        cx.assets.set(bloom, "threshold", 0.3)?;
        cx.assets.set(bloom, "strength", 2.5)?;
        Ok(Self { bloom, crt: cx.add(Shader::crt()), plain: false })
    }

    fn update(&mut self, cx: &mut Context) {
        self.plain = cx.input.held(Key::Space) || cx.input.held(Key::MouseLeft);
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x080418), Color::hex(0x240a40));
        frame.circle(vec2(480.0, 170.0), 120.0).outline(8.0).color(Color::hex(0xffc857));
        frame.text("NEON", vec2(480.0, 170.0)).size(130.0).font(Font::BOLD).color(CYAN).centered();
        for line in -9..=9 {
            let x = line as f32;
            let road = frame.line(vec2(480.0 + 54.0 * x, 330.0), vec2(480.0 + 190.0 * x, 540.0));
            road.width(3.0).color(PINK);
        }
        for line in 0..6 {
            // Squaring crowds the lines together towards the horizon, as perspective would.
            let nearness = (line as f32 + frame.time().fract()) / 6.0;
            let y = 330.0 + 210.0 * nearness * nearness;
            frame.line(vec2(0.0, y), vec2(960.0, y)).width(3.0).color(PINK);
        }

        // Each pass replaces all that is drawn so far. What comes after them stays sharp.
        if !self.plain {
            frame.post(self.bloom);
            frame.post(self.crt);
        }
        frame.prompt("Hold [Space] to compare", vec2(50.0, 36.0)).size(22.0);
    }
}

pub fn config() -> Config {
    Config::new("Bloom")
}

fn main() -> ExitCode {
    engine::run::<Neon>(config())
}
