//! How the court looks. Nothing here changes the game.

use crate::rules::{CENTER, Court, Event, PADDLE, WALL};
use engine::prelude::*;

const SIDES: [Color; 2] = [Color::hex(0x3fd8ff), Color::hex(0xff5fa2)];

#[derive(Clone)]
pub struct Look {
    star: Texture,
    ball: Smooth<Vec2>,
    paddles: [Smooth<Vec2>; 2],
    sparks: Particles,
    camera: Smooth<Camera>,
}

impl Look {
    pub fn load(cx: &mut Context) -> Result<Self> {
        Ok(Self {
            star: cx.load("star.png")?,
            ball: Smooth::new(CENTER),
            paddles: [Smooth::new(vec2(60.0, CENTER.y)), Smooth::new(vec2(900.0, CENTER.y))],
            sparks: Particles::new().speed(80.0..520.0).drag(3.0).size(7.0, 0.0),
            camera: Smooth::new(Camera::new(CENTER)),
        })
    }

    pub fn update(&mut self, cx: &Context, court: &Court, events: &[Event]) {
        self.paddles[0].set(cx, court.paddles[0]);
        self.paddles[1].set(cx, court.paddles[1]);
        self.ball.set(cx, court.ball.position);
        // After a goal the ball jumps to the centre, and must not be seen on the way.
        if events.iter().any(|event| matches!(event, Event::Goal { .. })) {
            self.ball.teleport(court.ball.position);
        }

        for &event in events {
            match event {
                Event::Wall { at } => {
                    self.sparks.burst(at, 8);
                }
                Event::Return { at, side } => {
                    self.sparks.burst(at, 30).color(SIDES[side]).aim(court.ball.velocity, 2.0);
                }
                Event::Goal { at, side } => {
                    self.sparks.burst(at, 200).color(SIDES[side]);
                    self.camera.shake(cx, 10.0);
                }
            }
        }
        self.sparks.tick(cx);
        self.camera.tick(cx);
    }

    pub fn draw(&self, frame: &mut Frame, court: &Court) {
        frame.gradient(frame.view(), Color::hex(0x090b20), Color::hex(0x21143f));
        frame.camera(&self.camera.at(frame), |frame| self.draw_court(frame, court));
    }

    fn draw_court(&self, frame: &mut Frame, court: &Court) {
        frame.additive(|frame| self.sparks.draw(frame));
        for y in [CENTER.y - WALL - 2.0, CENTER.y + WALL + 2.0] {
            frame.line(vec2(24.0, y), vec2(936.0, y)).width(4.0).color(Color::hex(0x4d5596));
        }
        for (side, color) in SIDES.into_iter().enumerate() {
            let paddle = self.paddles[side].at(frame);
            frame.rect(Rect::centered(paddle, PADDLE)).rounded(8.0).color(color);
            let place = vec2(370.0 + 220.0 * side as f32, 72.0);
            frame.text(court.score[side], place).size(80.0).centered().color(color);
        }
        let turn = 4.0 * frame.time();
        let ball = self.ball.at(frame);
        frame.sprite(self.star, ball).centered().scale(0.3).rotate(turn);
    }
}
