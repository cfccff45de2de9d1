//! Records 50,000 stars once in a static batch, and shows them under a moving camera.
//!
//! Controls: Space or a click makes another galaxy.

use engine::prelude::*;
use std::f32::consts::TAU;

pub struct Galaxy {
    seed: u64,
}

impl Game for Galaxy {
    fn load(_cx: &mut Context) -> Result<Self> {
        Ok(Self { seed: 1 })
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.input.pressed(Key::Space) || cx.input.pressed(Key::MouseLeft) {
            self.seed += 1;
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(Color::hex(0x060818));
        let mut camera = Camera::new(Vec2::ZERO);
        camera.rotation = frame.time() * 0.1;
        camera.zoom = 1.6 - 0.7 * math::cos(frame.time() * 0.3);

        frame.camera(&camera, |frame| {
            // The closure runs once, and what it draws stays on the GPU. It runs again when the
            // version changes, so the version must hold all that the drawing depends on.
            frame.static_batch("stars", self.seed, |frame| draw_stars(frame, self.seed));
        });
        frame.prompt("[Space] or click: another", vec2(30.0, 490.0)).size(24.0);
    }
}

fn draw_stars(frame: &mut Frame, seed: u64) {
    let mut rng = Rng::new(seed);
    let arms = 2 + seed % 4;
    for _ in 0..50_000 {
        // A product of two random numbers is mostly small, which crowds the centre and the arms.
        let out = rng.range(0.0..1.0) * rng.range(0.3..1.0);
        let stray = rng.range(0.0..1.0) * rng.range(0.0..1.0);
        let angle = rng.range(0..arms) as f32 / arms as f32 * TAU + out * 6.0;
        let place = Vec2::from_angle(angle) * out * 480.0 + rng.direction() * stray * 90.0;
        let color = Color::hsv(1.12 - out * 0.9, 0.25 + out * 0.6, 1.0);
        frame.circle(place, rng.range(0.4..1.3)).color(color.alpha(0.6));
    }
}

pub fn config() -> Config {
    Config::new("Static batch")
}

fn main() -> ExitCode {
    engine::run::<Galaxy>(config())
}
