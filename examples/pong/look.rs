//! How the court looks. Nothing here changes the game.

use crate::rules::{CENTER, Court, Event, PADDLE, WALL};
use engine::prelude::*;

const SIDES: [Color; 2] = [Color::hex(0x3fd8ff), Color::hex(0xff5fa2)];
const LINES: Color = Color::hex(0x4d5596);

#[derive(Clone)]
pub struct Look {
    paddles: [Smooth<Vec2>; 2],
    ball: Smooth<Vec2>,
    /// The colour of whoever hit the ball last.
    tint: Color,
    trail: Particles,
    sparks: Particles,
    camera: Smooth<Camera>,
}

impl Look {
    pub fn new(court: &Court) -> Self {
        Self {
            paddles: court.paddles.map(Smooth::new),
            ball: Smooth::new(court.ball.position),
            tint: Color::WHITE,
            trail: Particles::new().speed(0.0..16.0).life(0.3..0.45).size(18.0, 2.0),
            sparks: Particles::new().speed(80.0..520.0).drag(3.0).size(7.0, 0.0),
            camera: Smooth::new(Camera::new(CENTER)),
        }
    }

    pub fn update(&mut self, cx: &Context, court: &Court, events: &[Event]) {
        for (paddle, position) in self.paddles.iter_mut().zip(court.paddles) {
            paddle.set(cx, position);
        }
        self.trail.stream(cx, self.ball.get(), 120.0).color(self.tint.alpha(0.4));
        self.ball.set(cx, court.ball.position);
        for &event in events {
            match event {
                Event::Wall { at } => _ = self.sparks.burst(at, 8),
                Event::Return { at, side } => {
                    self.tint = SIDES[side];
                    self.sparks.burst(at, 30).color(self.tint).aim(court.ball.velocity, 2.0);
                }
                Event::Goal { at, side } => {
                    self.tint = Color::WHITE;
                    self.ball.teleport(court.ball.position);
                    self.sparks.burst(at, 200).color(SIDES[side]);
                    self.camera.shake(cx, 10.0);
                }
            }
        }
        self.trail.update(cx);
        self.sparks.update(cx);
        self.camera.update(cx);
    }

    pub fn draw(&self, frame: &mut Frame, court: &Court) {
        frame.gradient(frame.view(), Color::hex(0x090b20), Color::hex(0x21143f));
        frame.camera(&self.camera.at(frame), |frame| {
            for y in [CENTER.y - WALL - 2.0, CENTER.y + WALL + 2.0] {
                frame.line(vec2(24.0, y), vec2(936.0, y)).width(4.0).cap(Cap::Round).color(LINES);
            }
            for dot in -9..=9 {
                frame.circle(CENTER + vec2(0.0, 25.0 * dot as f32), 2.5).color(LINES);
            }
            frame.circle(CENTER, 87.5).outline(2.0).color(LINES.alpha(0.5));
            for (side, x) in [CENTER.x - 110.0, CENTER.x + 110.0].into_iter().enumerate() {
                let (score, color) = (court.score[side], SIDES[side]);
                frame
                    .text(score, vec2(x, 72.0))
                    .font(Font::BOLD)
                    .size(80.0)
                    .centered()
                    .color(color);
                glow(frame, Rect::centered(self.paddles[side].at(frame), PADDLE), color);
            }
            frame.additive(|frame| {
                self.trail.draw(frame);
                self.sparks.draw(frame);
            });
            let size = Vec2::splat(2.0 * court.ball.radius);
            glow(frame, Rect::centered(self.ball.at(frame), size), self.tint);
        });
    }
}

/// A pale rounded shape in a halo of faint, ever larger copies.
fn glow(frame: &mut Frame, rect: Rect, color: Color) {
    frame.additive(|frame| {
        for margin in [2.0, 4.0, 7.0, 10.0, 14.0, 19.0] {
            frame.rect(rect.grow(margin)).rounded(9.0 + margin).color(color.alpha(0.4 / margin));
        }
    });
    frame.rect(rect).rounded(9.0).color(color.mix(Color::WHITE, 0.6));
}
