//! Shows one world three times: a split screen for two cars, and a small map.
//!
//! Controls: none.

use engine::prelude::*;

const HALVES: [Rect; 2] = [Rect::new(0.0, 0.0, 477.0, 540.0), Rect::new(483.0, 0.0, 477.0, 540.0)];
const MAP: Rect = Rect::new(390.0, 340.0, 180.0, 180.0);
const COLORS: [Color; 2] = [Color::hex(0xff6b6b), Color::hex(0x6fe3ff)];

pub struct Split;

/// Where a car is, and how far it has gone round the track, in radians.
fn car(index: usize, seconds: f32) -> (Vec2, f32) {
    let angle = seconds * [0.5, 0.56][index];
    (Vec2::from_angle(angle) * [440.0, 520.0][index], angle)
}

/// This knows nothing of cameras, so each viewport can call it.
fn draw_world(frame: &mut Frame) {
    frame.rect(frame.visible()).color(Color::hex(0x3f8f4f));
    frame.circle(Vec2::ZERO, 580.0).outline(200.0).color(Color::hex(0x30344c));
    for step in 0..40 {
        let angle = step as f32 / 40.0 * std::f32::consts::TAU;
        frame.arc(Vec2::ZERO, 483.0, angle, 0.07).outline(6.0);
        let bush = Vec2::from_angle(angle) * [630.0, 325.0, 690.0, 270.0][step % 4];
        frame.circle(bush, 30.0).color(Color::hsv(0.25 + (step % 3) as f32 * 0.06, 0.6, 0.75));
    }
    for (index, color) in COLORS.into_iter().enumerate() {
        let (place, angle) = car(index, frame.time());
        frame
            .rect(Rect::centered(place, vec2(44.0, 80.0)))
            .rounded(14.0)
            .rotate(angle)
            .color(color);
        frame.rect(Rect::centered(place, vec2(32.0, 34.0))).rounded(8.0).rotate(angle);
    }
}

impl Game for Split {
    fn load(_cx: &mut Context) -> Result<Self> {
        Ok(Self)
    }

    fn update(&mut self, _cx: &mut Context) {}

    fn draw(&self, frame: &mut Frame) {
        // A viewport centres its camera in a rectangle, and clips to it.
        for (index, half) in HALVES.into_iter().enumerate() {
            let (place, _) = car(index, frame.time());
            frame.viewport(half, &Camera::new(place), draw_world);
        }

        let mut overview = Camera::new(Vec2::ZERO);
        overview.zoom = 0.12;
        frame.rect(MAP.grow(6.0)).rounded(6.0).color(Color::BLACK);
        frame.viewport(MAP, &overview, draw_world);
    }
}

pub fn config() -> Config {
    Config::new("Split screen")
}

fn main() -> ExitCode {
    engine::run::<Split>(config())
}
