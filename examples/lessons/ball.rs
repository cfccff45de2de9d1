//! Sweeps a ball along its path, so that at no speed can it pass through a thin wall.
//!
//! Controls: hold Space or the mouse button for a hundred times the speed.
//! Needs: the `physics` crate.

use engine::prelude::*;
use physics::{Ball, Response, Scene, Shape};
use std::f32::consts::TAU;

pub struct Arena {
    scene: Scene,
    ball: Ball,
    /// Where the ball was at each of its last bounces.
    trail: Vec<Vec2>,
}

impl Game for Arena {
    fn load(cx: &mut Context) -> Result<Self> {
        // The walls are segments, which have no thickness at all.
        let mut scene = Scene::new();
        let middle = vec2(480.0, 250.0);
        let around = |step: u32| Vec2::from_angle(step as f32 / 10.0 * TAU) * vec2(450.0, 235.0);
        for step in 0..10 {
            scene.add(Shape::new_segment(middle + around(step), middle + around(step + 1)));
        }
        for x in [250.0, 480.0, 710.0] {
            scene.add(Shape::new_circle(45.0).at(vec2(x, 250.0)));
        }
        let ball = Ball::new(vec2(380.0, 120.0), cx.rng.direction(), 12.0);
        Ok(Self { scene, ball, trail: vec![ball.position] })
    }

    fn update(&mut self, cx: &mut Context) {
        let fast = cx.input.held(Key::Space) || cx.input.held(Key::MouseLeft);
        self.ball.velocity = self.ball.velocity.normalize() * if fast { 90_000.0 } else { 900.0 };

        // The closure gets each hit in order, even many in one tick, and says what follows.
        self.scene.move_ball(&mut self.ball, cx.dt, |hit| {
            self.trail.push(hit.position);
            Response::Bounce
        });
        self.trail.drain(..self.trail.len().saturating_sub(16));
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x0b1030), Color::hex(0x2c1c50));
        let mut from = self.ball.position;
        for (age, &to) in self.trail.iter().rev().enumerate() {
            let color = Color::hsv(1.12 - age as f32 * 0.03, 0.65, 1.0);
            frame.line(from, to).width(4.0).color(color.alpha(1.0 - age as f32 / 16.0));
            from = to;
        }
        for (_, edge) in self.scene.outlines() {
            frame.line(edge.a, edge.b).width(4.0).cap(Cap::Round).color(Color::hex(0x6fe3ff));
        }
        frame.circle(self.ball.position, self.ball.radius);
        frame.prompt("Hold [Space] for 100 × the speed", vec2(480.0, 510.0)).size(24.0).centered();
    }
}

pub fn config() -> Config {
    Config::new("Ball")
}

fn main() -> ExitCode {
    engine::run::<Arena>(config())
}
