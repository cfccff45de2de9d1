//! Draws into a render target, and then uses that texture as any other: a kaleidoscope.
//!
//! Controls: none.

use engine::prelude::*;
use std::f32::consts::TAU;

pub struct Kaleidoscope {
    picture: Texture,
}

impl Game for Kaleidoscope {
    fn load(cx: &mut Context) -> Result<Self> {
        Ok(Self { picture: cx.add(Target::new(240, 240)) })
    }

    fn update(&mut self, _cx: &mut Context) {}

    fn draw(&self, frame: &mut Frame) {
        let time = frame.time();
        // Inside the closure, drawing goes into the target, and positions are in its pixels.
        frame.target(self.picture, |frame| {
            // Without this, the target would keep what the last frame left in it.
            frame.clear(Color::CLEAR);
            for index in 0..7 {
                let step = index as f32;
                let place = vec2(28.0 + 28.0 * step, 120.0 + 14.0 * step * math::sin(time + step));
                let square = Rect::centered(place, Vec2::splat(14.0 + 5.0 * step));
                let color = Color::hsv(0.5 + step * 0.1, 0.65, 1.0);
                frame.rect(square).rounded(6.0).rotate(time + step).color(color.alpha(0.85));
            }
        });

        frame.gradient(frame.view(), Color::hex(0x0b1030), Color::hex(0x2c1c50));
        frame.rect(Rect::new(40.0, 130.0, 260.0, 260.0)).rounded(12.0).outline(3.0);
        frame.sprite(self.picture, vec2(50.0, 140.0));
        frame.text("The target", vec2(170.0, 425.0)).size(28.0).centered();

        // The squares were drawn once, however often the picture is shown.
        for copy in 0..12 {
            let spoke = frame.sprite(self.picture, vec2(650.0, 270.0)).origin(vec2(0.0, 0.5));
            spoke.rotate(copy as f32 / 12.0 * TAU);
        }
    }
}

pub fn config() -> Config {
    Config::new("Target")
}

fn main() -> ExitCode {
    engine::run::<Kaleidoscope>(config())
}
