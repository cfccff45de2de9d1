//! Balls: how they are held, how they fly and what they do to what they hit.

use super::board::layer;
use super::{Board, Controls, Event, Mode, Paddle, Power, Run, SECOND, TICK};
use engine::{Checksum, State, math};
use physics::{Hit, Response, Result, Vec2, vec2};
use serde::{Deserialize, Serialize};

/// The sine of the least angle that a ball keeps from the horizontal, which is 20 degrees.
const FLATTEST: f32 = 0.342;
/// The share of its speed that a slowed ball keeps.
const SLOWED: f32 = 0.62;
/// Ticks after which a caught ball goes by itself.
const LONGEST_CATCH: u32 = 3 * SECOND;
/// Ticks without meeting the paddle or a brick after which bounces turn a little at random, and
/// after which the ball is given back.
const NUDGE_AFTER: u32 = 3 * SECOND;
const RECALL_AFTER: u32 = 12 * SECOND;
/// A ball that rattles against a piece does no more damage for this many ticks.
const RATTLE: u32 = 3;

/// What a ball is doing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Hold {
    /// It sways on the paddle until the player serves.
    Serve,
    /// It sticks to the paddle, this far right of the centre.
    Caught(f32),
    /// It flies.
    Free,
}

/// A ball in play.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ball {
    /// Its position and velocity.
    pub body: physics::Ball,
    /// Its position a tick ago.
    pub before: Vec2,
    /// What it is doing.
    pub hold: Hold,
    /// Ticks since it met the paddle or a brick.
    astray: u32,
}

impl Ball {
    /// In field units.
    pub const RADIUS: f32 = 7.5;
    /// The height of its centre when it lies on the paddle.
    pub const REST: f32 = Paddle::Y + Paddle::RADIUS + Self::RADIUS + 0.1;
    /// The cap on its speed, in units a second.
    pub const TOP_SPEED: f32 = 660.0;

    pub(super) fn serve(paddle: &Paddle) -> Self {
        let position = vec2(paddle.x, Self::REST);
        let mut body = physics::Ball::new(position, paddle.aim(0.0), Self::RADIUS);
        // The masses of pieces are counted in balls.
        body.mass = 1.0;
        Self { body, before: position, hold: Hold::Serve, astray: 0 }
    }

    /// A free copy, turned by `angle`.
    pub(super) fn split(mut self, angle: f32) -> Self {
        self.body.velocity = steep(Vec2::from_angle(angle).rotate(self.body.velocity));
        Self { hold: Hold::Free, astray: 0, ..self }
    }
}

/// The direction of `velocity`, turned no more than it takes to keep away from the horizontal.
fn steep(velocity: Vec2) -> Vec2 {
    let direction = velocity.normalize_or(Vec2::Y);
    if direction.y.abs() >= FLATTEST {
        return direction;
    }
    vec2((1.0 - FLATTEST * FLATTEST).sqrt(), FLATTEST).copysign(direction)
}

impl Run {
    /// How fast the balls fly now, in units a second.
    pub fn ball_speed(&self) -> f32 {
        // The slowness wears off over its last second.
        let slow = (self.time_left(Power::Slow) as f32 / SECOND as f32).min(1.0);
        self.speed * (1.0 + (SLOWED - 1.0) * slow)
    }

    pub(super) fn move_balls(&mut self, controls: Controls) -> Result<()> {
        for index in 0..self.balls.len() {
            let mut ball = self.balls[index];
            (ball.before, ball.astray) = (ball.body.position, ball.astray.saturating_add(1));
            match ball.hold {
                Hold::Serve => {
                    let sway = math::sin(ball.astray as f32 * TICK * 2.0) * self.paddle.width / 4.0;
                    self.carry(&mut ball, sway, controls.fire);
                }
                Hold::Caught(offset) => {
                    let release = controls.fire || ball.astray > LONGEST_CATCH;
                    self.carry(&mut ball, offset, release);
                }
                Hold::Free => self.fly(&mut ball)?,
            }
            self.balls[index] = ball;
        }
        let lost = self.balls.extract_if(.., |ball| ball.body.position.y < -Ball::RADIUS);
        self.events.extend(lost.map(|ball| Event::Dropped(ball.body.position)));
        Ok(())
    }

    fn carry(&mut self, ball: &mut Ball, offset: f32, release: bool) {
        let reach = self.paddle.width / 2.0 - Paddle::RADIUS;
        let offset = offset.clamp(-reach, reach);
        ball.body.position = vec2(self.paddle.x + offset, Ball::REST);
        ball.body.velocity = self.paddle.aim(offset) * self.ball_speed();
        if release {
            (ball.hold, ball.astray, self.served) = (Hold::Free, 0, true);
            self.events.push(Event::Served(ball.body.position));
        }
    }

    fn fly(&mut self, ball: &mut Ball) -> Result<()> {
        let (speed, catching) = (self.ball_speed(), self.has(Power::Catch));
        let shield = if self.has(Power::Shield) { layer::SHIELD } else { 0 };
        ball.body.mask = layer::WALL | layer::PIECE | layer::PADDLE | shield;
        ball.body.velocity = ball.body.velocity.normalize_or(Vec2::Y) * speed;

        // The world is borrowed while the ball flies, so the hits are dealt with afterwards.
        let (mut hits, piercing, paddle) = (Vec::new(), self.has(Power::Pierce), &self.paddle);
        let report = self.board.world.bounce(&mut ball.body, TICK, |hit| {
            hits.push(*hit);
            if hit.collider == paddle.id {
                let x = paddle.before + (paddle.x - paddle.before) * hit.time;
                let leaving = paddle.aim(hit.position.x - x) * speed;
                if catching { Response::Stop } else { Response::Redirect(leaving) }
            } else if piercing && Board::breaks(hit) {
                Response::Pass
            } else {
                Response::Bounce
            }
        })?;
        for hit in &hits {
            self.meet(ball, hit);
        }

        if !hits.is_empty() && ball.astray > NUDGE_AFTER {
            let nudge = Vec2::from_angle(self.rng.range(-0.15..0.15));
            ball.body.velocity = nudge.rotate(ball.body.velocity);
        }
        ball.body.velocity = steep(ball.body.velocity) * speed;
        if report.crushed || ball.astray > RECALL_AFTER {
            self.events.push(Event::Recalled(ball.body.position));
            *ball = Ball { hold: Hold::Caught(0.0), ..Ball::serve(&self.paddle) };
        }
        Ok(())
    }

    fn meet(&mut self, ball: &mut Ball, hit: &Hit) {
        if hit.collider == self.paddle.id {
            (ball.astray, self.streak) = (0, 0);
            if self.has(Power::Catch) {
                ball.hold = Hold::Caught(hit.position.x - self.paddle.x);
            }
            self.quicken();
            self.events.push(Event::Returned(hit.point));
        } else if let Some(piece) = self.board.piece(hit.collider) {
            let rattling = piece.struck.is_some_and(|then| self.ticks - then < RATTLE);
            if piece.design.breaks() {
                ball.astray = 0;
                self.quicken();
            }
            if self.has(Power::Pierce) {
                self.strike(hit.collider, u32::MAX, hit.point);
            } else if !rattling {
                self.strike(hit.collider, 1, hit.point);
            }
        } else if Board::is_edge(hit) {
            self.events.push(Event::Bounced(hit.point));
            if hit.collider == self.board.back_wall && self.mode == Mode::Classic && !self.halved {
                self.halved = true;
                self.events.push(Event::Halved);
            }
        }
    }

    fn quicken(&mut self) {
        // Many balls make many hits, and should not reach the cap any sooner than one.
        self.speed = (self.speed + 2.5 / self.balls.len() as f32).min(Ball::TOP_SPEED);
    }
}

impl State for Ball {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&(self.body.position, self.body.velocity, self.astray));
        match self.hold {
            Hold::Serve => sum.add(&0),
            Hold::Free => sum.add(&1),
            Hold::Caught(offset) => sum.add(&(2, offset)),
        };
    }
}
