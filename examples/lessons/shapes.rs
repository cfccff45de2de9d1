//! Draws rectangles, circles, arcs, lines and polygons, all with smooth edges.
//!
//! Controls: none.

use engine::prelude::*;
use std::f32::consts::TAU;

const CORAL: Color = Color::hex(0xff6b6b);
const GOLD: Color = Color::hex(0xffc857);
const TEAL: Color = Color::hex(0x4ecdc4);

pub struct Shapes;

impl Game for Shapes {
    fn load(_cx: &mut Context) -> Result<Self> {
        Ok(Self)
    }

    fn update(&mut self, _cx: &mut Context) {}

    // The origin is at the top left, y points down, and angles are radians, clockwise.
    fn draw(&self, frame: &mut Frame) {
        let time = frame.time();
        frame.gradient(frame.view(), Color::hex(0x161a36), Color::hex(0x35295a));

        // A call gives a value on which options chain. It draws when the statement ends.
        let square = Rect::centered(vec2(200.0, 150.0), vec2(130.0, 130.0));
        frame.rect(square).rounded(24.0).rotate(time).color(CORAL);
        frame.circle(vec2(480.0, 150.0), 80.0).outline(8.0).color(GOLD);
        frame.circle(vec2(480.0, 150.0), 45.0 + 12.0 * math::sin(time * 3.0)).color(GOLD);
        frame.arc(vec2(760.0, 150.0), 80.0, time * 2.0, 4.5).outline(22.0).color(TEAL);

        let corners = [vec2(200.0, 305.0), vec2(290.0, 460.0), vec2(110.0, 460.0)];
        frame.triangle(corners).colors([CORAL, GOLD, TEAL]);

        // A polygon may be concave. Every other corner of a star is nearer to its centre.
        let mut star = Vec::new();
        for corner in 0..10 {
            let radius = if corner % 2 == 0 { 95.0 } else { 42.0 };
            let angle = corner as f32 / 10.0 * TAU - time * 0.5;
            star.push(vec2(480.0, 390.0) + Vec2::from_angle(angle) * radius);
        }
        frame.polygon(&star).color(TEAL);

        let mut wave = Vec::new();
        for step in 0..=45 {
            let x = step as f32 * 4.0;
            wave.push(vec2(670.0 + x, 375.0 + 45.0 * math::sin(x * 0.06 + time * 3.0)));
        }
        frame.polyline(&wave).width(12.0).cap(Cap::Round).color(CORAL);
        frame.line(vec2(670.0, 455.0), vec2(850.0, 455.0)).width(12.0).cap(Cap::Round).color(GOLD);
    }
}

pub fn config() -> Config {
    Config::new("Shapes")
}

fn main() -> ExitCode {
    engine::run::<Shapes>(config())
}
