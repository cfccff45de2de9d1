//! Follows a ship through a world larger than the window, with zoom and a shake.
//!
//! Controls: the arrows or WASD steer, the wheel zooms, and Space shakes.

use engine::prelude::*;

const WORLD: Rect = Rect::new(-1500.0, -1000.0, 3000.0, 2000.0);

pub struct Explorer {
    ship: Smooth<Vec2>,
    camera: Smooth<Camera>,
    planets: Vec<Vec2>,
}

impl Game for Explorer {
    fn load(cx: &mut Context) -> Result<Self> {
        let mut planets = Vec::new();
        for _ in 0..900 {
            planets.push(vec2(cx.rng.range(-1500.0..1500.0), cx.rng.range(-1000.0..1000.0)));
        }
        let camera = Smooth::new(Camera::new(Vec2::ZERO));
        Ok(Self { ship: Smooth::new(Vec2::ZERO), camera, planets })
    }

    fn update(&mut self, cx: &mut Context) {
        cx.input.touch_controls(|pad| _ = pad.stick());
        let ship = self.ship.get() + cx.input.direction() * 500.0 * cx.dt;
        self.ship.set(cx, ship.clamp(WORLD.min, WORLD.max));

        self.camera.edit(cx, |camera| {
            camera.zoom = (camera.zoom * math::pow(1.1, cx.input.wheel().y)).clamp(0.4, 3.0);
            // It closes half of the gap in each 0.2 seconds, and shows nothing outside the world.
            camera.follow(self.ship.get(), 0.2, cx.dt);
            camera.confine(WORLD, cx.view());
        });
        if cx.input.pressed(Key::Space) {
            self.camera.shake(cx, 20.0);
        }
        self.camera.tick(cx);
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x0b1030), Color::hex(0x2c1c50));
        // Inside the closure, positions are in the world. After it they are on the screen again.
        frame.camera(&self.camera.at(frame), |frame| {
            for (index, &planet) in self.planets.iter().enumerate() {
                let radius = if index % 14 == 0 { 14.0 + (index % 45) as f32 } else { 2.0 };
                frame.circle(planet, radius).color(Color::hsv(index as f32 * 0.013, 0.5, 0.95));
            }
            let ship = self.ship.at(frame);
            frame.circle(ship - vec2(0.0, 14.0), 28.0).color(Color::hex(0x6fe3ff));
            frame.rect(Rect::centered(ship, vec2(120.0, 30.0))).rounded(15.0);
        });
        let help = "[<][^][v][>] Fly    [Wheel] Zoom    [Space] Shake";
        frame.prompt(help, vec2(480.0, 505.0)).size(24.0).centered();
        frame.touch_controls();
    }
}

pub fn config() -> Config {
    Config::new("Camera")
}

fn main() -> ExitCode {
    engine::run::<Explorer>(config())
}
