//! Sets off fireworks and a fountain: particles in bursts and in a stream.
//!
//! Controls: click for another burst.

use engine::prelude::*;

pub struct Fireworks {
    sparks: Particles,
    fountain: Particles,
    fuse: Timer,
}

impl Game for Fireworks {
    fn load(cx: &mut Context) -> Result<Self> {
        // A `Particles` holds all those of one kind. Each picks its speed and life from the ranges.
        let glow = cx.add(Image::glow());
        let spark = Particles::new().sprite(glow).size(26.0, 4.0).life(1.0..1.8);
        let sparks = spark.clone().speed(120.0..380.0).drag(2.0).gravity(vec2(0.0, 90.0));
        let fountain = spark.speed(300.0..520.0).gravity(vec2(0.0, 520.0)).end_color(Color::RED);
        Ok(Self { sparks, fountain, fuse: Timer::every(0.45) })
    }

    fn update(&mut self, cx: &mut Context) {
        // A burst makes so many at once. A stream makes so many a second, while it is called.
        let color = Color::hsv(cx.rng.range(0.0..1.0), 0.65, 1.0);
        if self.fuse.tick(cx) {
            let place = vec2(cx.rng.range(120.0..840.0), cx.rng.range(100.0..280.0));
            self.sparks.burst(place, 220).color(color);
        }
        if cx.input.pressed(Key::MouseLeft) {
            self.sparks.burst(cx.input.pointer(), 400).color(color);
        }
        let nozzle = vec2(480.0, 540.0);
        self.fountain.stream(cx, nozzle, 300.0).aim(Vec2::NEG_Y, 0.5).color(Color::GOLD);
        self.sparks.tick(cx);
        self.fountain.tick(cx);
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x060818), Color::hex(0x241a48));
        // Light adds up, so sparks that overlap grow brighter.
        frame.additive(|frame| {
            self.sparks.draw(frame);
            self.fountain.draw(frame);
        });
        frame.text("Click for a burst", vec2(30.0, 485.0)).size(24.0);
    }
}

pub fn config() -> Config {
    Config::new("Particles")
}

fn main() -> ExitCode {
    engine::run::<Fireworks>(config())
}
