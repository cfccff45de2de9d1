//! Balls: how they are held, how they fly and what they do to what they hit. Start at `move_balls`.
//!
//! A ball is no rigid body. It is swept along its path, so it passes through nothing at any speed,
//! and at each hit `Surfaces::respond` says how it goes on. The damage is done after the flight.

use super::board::layer;
use super::machines::Gate;
use super::power::MOST_BALLS;
use super::{Board, Controls, Event, Kind, Mode, Paddle, Piece, Power, Run, SECOND, TICK};
use engine::{Checksum, State, math};
use physics::{Bounced, Hit, Response, Vec2, vec2};

/// The sine of the least angle that a ball keeps from the horizontal, which is 20 degrees.
const FLATTEST: f32 = 0.342;
/// The share of its speed that a slowed ball keeps.
const SLOWED: f32 = 0.62;
/// Ticks after which a caught ball goes by itself.
const LONGEST_CATCH: u32 = 3 * SECOND;
/// A ball that meets neither the paddle nor a brick may be going round in a loop. After so many
/// ticks of that, its bounces turn a little at random.
const NUDGE_AFTER: u32 = 3 * SECOND;
/// After so many, it is given back to the paddle.
const RECALL_AFTER: u32 = 12 * SECOND;
/// A ball that rattles against a piece does no more damage for this many ticks.
const RATTLE: u32 = 3;
/// A bumper adds this share to a ball's speed, and pushes it away by the same share.
const KICK: f32 = 0.4;
/// The share that wears off in a tick, so that little is left by the time it reaches the paddle.
const KICK_FADE: f32 = KICK / 30.0;
/// Ticks for which a ball leans on a gate that will not open, before it bounces off.
const LONGEST_PUSH: u32 = 5;
/// Balls that close more slowly than this, in units a second, meet in silence.
const CLICK: f32 = 60.0;
/// The angle between the balls of one serve, in radians.
const FAN: f32 = 0.35;

/// What a ball is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub enum Hold {
    /// It sways on the paddle until the player serves.
    Serve,
    /// It sticks to the paddle, this far right of the centre.
    Caught(f32),
    /// It flies.
    Free,
}

/// A ball in play.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub struct Ball {
    /// Its position and velocity.
    pub body: physics::Ball,
    /// Its position a tick ago.
    pub before: Vec2,
    /// What it is doing.
    pub hold: Hold,
    /// Ticks since it met the paddle or a brick.
    idle_ticks: u32,
    /// The share by which a bumper has raised its speed.
    pub kick: f32,
    /// Ticks for which it has been pushing a gate.
    pushing: u32,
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
        Self { body, before: position, hold: Hold::Serve, idle_ticks: 0, kick: 0.0, pushing: 0 }
    }

    /// Its speed now, when balls fly at `usual`.
    fn speed(&self, usual: f32) -> f32 {
        usual * (1.0 + self.kick)
    }

    /// A free copy, turned by `angle`.
    pub(super) fn split(mut self, angle: f32) -> Self {
        self.body.velocity = steep(Vec2::from_angle(angle).rotate(self.body.velocity));
        Self { hold: Hold::Free, idle_ticks: 0, ..self }
    }
}

/// The direction of `velocity`, turned no more than it takes to keep away from the horizontal.
fn steep(velocity: Vec2) -> Vec2 {
    let direction = velocity.normalize_or(Vec2::Y);
    if direction.y.abs() >= FLATTEST {
        return direction;
    }
    // The cosine of that least angle is √(1 - sin²).
    vec2((1.0 - FLATTEST * FLATTEST).sqrt(), FLATTEST).copysign(direction)
}

/// What decides a ball's answer to a hit. It is gathered first, since the world is borrowed while
/// the ball flies.
struct Surfaces {
    paddle: Paddle,
    speed: f32,
    catching: bool,
    piercing: bool,
    gates: Vec<Gate>,
}

impl Surfaces {
    fn respond(&self, ball: &Ball, hit: &Hit) -> Response {
        let paddle = &self.paddle;
        if hit.collider == paddle.id {
            // The paddle moves during the tick, so this is where it was at the time of the hit.
            let x = paddle.before + (paddle.x - paddle.before) * hit.time;
            let leaving = paddle.aim(hit.position.x - x) * self.speed;
            if self.catching { Response::Stop } else { Response::Redirect(leaving) }
        } else if self.piercing && Board::breaks(hit) {
            Response::Pass
        } else if self.pushes(ball, hit) {
            // The ball shoves the gate and waits, and goes straight on once that has swung away.
            Response::Stop
        } else {
            Response::Bounce
        }
    }

    fn pushes(&self, ball: &Ball, hit: &Hit) -> bool {
        ball.pushing < LONGEST_PUSH && self.gates.iter().any(|gate| gate.yields_to(hit))
    }
}

impl Run {
    /// How fast the balls fly now, in units a second.
    pub fn ball_speed(&self) -> f32 {
        // The slowness wears off over its last second.
        let slow = (self.time_left(Power::Slow) as f32 / SECOND as f32).min(1.0);
        self.speed * (1.0 + (SLOWED - 1.0) * slow)
    }

    pub(super) fn move_balls(&mut self, controls: Controls) {
        // Balls that can meet each other must all be moved in one call, after this loop.
        let together = self.level().balls_meet();
        let mut flying = Vec::new();
        for index in 0..self.balls.len() {
            let mut ball = self.balls[index];
            ball.before = ball.body.position;
            ball.idle_ticks = ball.idle_ticks.saturating_add(1);
            match ball.hold {
                Hold::Serve => {
                    let sway =
                        math::sin(ball.idle_ticks as f32 * TICK * 2.0) * self.paddle.width / 4.0;
                    self.carry(&mut ball, sway, controls.fire);
                    if controls.fire {
                        self.serve_extra_balls(ball);
                    }
                }
                Hold::Caught(offset) => {
                    let release = controls.fire || ball.idle_ticks > LONGEST_CATCH;
                    self.carry(&mut ball, offset, release);
                }
                Hold::Free if together => flying.push(index),
                Hold::Free => self.fly(&mut ball),
            }
            self.balls[index] = ball;
        }
        self.fly_together(&flying);

        for lost in self.balls.extract_if(.., |ball| ball.body.position.y < -Ball::RADIUS) {
            self.events.push(Event::Dropped(lost.body.position));
        }
    }

    /// Some levels serve two or three balls, which fan out from the first.
    fn serve_extra_balls(&mut self, first: Ball) {
        let extra = (self.level().serves as usize - 1).min(MOST_BALLS - self.balls.len());
        for angle in [FAN, -FAN].into_iter().take(extra) {
            self.balls.push(first.split(angle));
        }
    }

    /// Keeps a held ball on the paddle, `offset` to the right of its centre, and aimed for its release.
    fn carry(&mut self, ball: &mut Ball, offset: f32, release: bool) {
        let reach = self.paddle.width / 2.0 - Paddle::RADIUS;
        let offset = offset.clamp(-reach, reach);
        ball.body.position = vec2(self.paddle.x + offset, Ball::REST);
        ball.body.velocity = self.paddle.aim(offset) * self.ball_speed();
        if release {
            ball.hold = Hold::Free;
            ball.idle_ticks = 0;
            self.served = true;
            self.events.push(Event::Served(ball.body.position));
        }
    }

    /// Moves a ball that meets no others.
    fn fly(&mut self, ball: &mut Ball) {
        let surfaces = self.surfaces();
        let mut body = self.body_for_flight(ball);
        let mut hits = Vec::new();
        let report = self.board.world.move_ball(&mut body, TICK, |hit| {
            hits.push(*hit);
            surfaces.respond(ball, hit)
        });
        ball.body = body;
        self.apply_hits(ball, &surfaces, &hits, report.crushed);
    }

    /// Moves the balls with these indices, which bounce off each other too.
    fn fly_together(&mut self, indices: &[usize]) {
        if indices.is_empty() {
            return;
        }
        let surfaces = self.surfaces();
        let mut bodies: Vec<_> =
            indices.iter().map(|&index| self.body_for_flight(&self.balls[index])).collect();
        let mut hits = vec![Vec::new(); indices.len()];
        let report = self.board.world.move_balls(&mut bodies, TICK, |which, hit| {
            hits[which].push(*hit);
            surfaces.respond(&self.balls[indices[which]], hit)
        });

        for (which, &index) in indices.iter().enumerate() {
            let mut ball = Ball { body: bodies[which], ..self.balls[index] };
            // Physics frees a pinned ball to the nearest gap, which may lie beyond what pinned it.
            // One that shoots out of a closing wedge can also fling another round a piece in a tick.
            // So a ball that ran out of time or went too far is checked for having crossed a piece.
            let Bounced { crushed, unspent, .. } = report.balls[which];
            let path = [ball.before, ball.body.position];
            let flung = path[0].distance(path[1]) > 1.1 * ball.speed(surfaces.speed) * TICK;
            let squeezed =
                (unspent > 0.0 || flung) && self.board.is_crossed(path, surfaces.piercing);
            self.apply_hits(&mut ball, &surfaces, &hits[which], crushed || squeezed);
            self.balls[index] = ball;
        }

        for contact in &report.contacts {
            if contact.speed > CLICK {
                self.events.push(Event::Met(contact.point));
            }
        }
    }

    fn surfaces(&self) -> Surfaces {
        Surfaces {
            paddle: self.paddle.clone(),
            speed: self.ball_speed(),
            catching: self.has(Power::Catch),
            piercing: self.has(Power::Pierce),
            gates: if self.level().version >= 2 { self.board.light_gates() } else { Vec::new() },
        }
    }

    /// A ball's body, set for this tick's flight.
    fn body_for_flight(&self, ball: &Ball) -> physics::Ball {
        let mut body = ball.body;
        let shield = if self.has(Power::Shield) { layer::SHIELD } else { 0 };
        body.mask = layer::WALL | layer::PIECE | layer::PADDLE | shield;
        body.velocity = body.velocity.normalize_or(Vec2::Y) * ball.speed(self.ball_speed());
        body
    }

    /// Deals with what a ball hit in its flight.
    fn apply_hits(&mut self, ball: &mut Ball, surfaces: &Surfaces, hits: &[Hit], crushed: bool) {
        let pushed = hits.iter().any(|hit| surfaces.pushes(ball, hit));
        ball.pushing = if pushed { ball.pushing + 1 } else { 0 };
        ball.kick = (ball.kick - KICK_FADE).max(0.0);
        for hit in hits {
            self.apply_hit(ball, hit);
        }

        // The rules have the last word on its direction and its speed.
        if !hits.is_empty() && ball.idle_ticks > NUDGE_AFTER {
            let nudge = Vec2::from_angle(self.rng.range(-0.15..0.15));
            ball.body.velocity = nudge.rotate(ball.body.velocity);
        }
        ball.body.velocity = steep(ball.body.velocity) * ball.speed(surfaces.speed);
        if crushed || ball.idle_ticks > RECALL_AFTER {
            self.events.push(Event::Recalled(ball.body.position));
            *ball = Ball { hold: Hold::Caught(0.0), ..Ball::serve(&self.paddle) };
        }
    }

    fn apply_hit(&mut self, ball: &mut Ball, hit: &Hit) {
        if hit.collider == self.paddle.id {
            ball.idle_ticks = 0;
            self.streak = 0;
            if self.has(Power::Catch) {
                ball.hold = Hold::Caught(hit.position.x - self.paddle.x);
            }
            self.speed_up();
            self.events.push(Event::Returned(hit.point));
        } else if let Some(&piece) = self.board.piece(hit.collider) {
            self.hit_piece(ball, hit, piece);
        } else if Board::is_edge(hit) {
            self.events.push(Event::Bounced(hit.point));
            if hit.collider == self.board.back_wall && self.mode == Mode::Classic && !self.halved {
                self.halved = true;
                self.events.push(Event::Halved);
            }
        }
    }

    fn hit_piece(&mut self, ball: &mut Ball, hit: &Hit, piece: Piece) {
        let rattling = piece.struck.is_some_and(|then| self.ticks - then < RATTLE);
        if piece.design.kind == Kind::Bumper {
            ball.kick = KICK;
            ball.body.velocity += hit.normal * ball.body.velocity.length() * KICK;
            if !rattling {
                // A strike of no damage lights it up.
                self.board.strike(hit.collider, 0, self.ticks);
                self.award(piece.design.points);
                self.events.push(Event::Bumped(piece));
            }
            return;
        }
        if piece.design.breaks() {
            ball.idle_ticks = 0;
            self.speed_up();
        }
        if self.has(Power::Pierce) {
            self.strike(hit.collider, u32::MAX, hit.point);
        } else if !rattling {
            self.strike(hit.collider, 1, hit.point);
        }
    }

    fn speed_up(&mut self) {
        // Many balls make many hits, and should not reach the cap any sooner than one.
        self.speed = (self.speed + 2.5 / self.balls.len() as f32).min(Ball::TOP_SPEED);
    }
}

impl State for Ball {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&(self.body.position, self.body.velocity, self.idle_ticks));
        // A level of format 1 has no bumpers or gates. Leaving these out while they are 0 keeps the
        // checksums of its old recordings.
        if self.kick > 0.0 || self.pushing > 0 {
            sum.add(&(self.kick, self.pushing));
        }
        match self.hold {
            Hold::Serve => sum.add(&0),
            Hold::Free => sum.add(&1),
            Hold::Caught(offset) => sum.add(&(2, offset)),
        };
    }
}
