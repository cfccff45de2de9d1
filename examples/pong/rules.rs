//! The rules of Pong. Nothing here draws, sounds or reads a device.

use engine::{Checksum, Rng, State};
use physics::{Ball, ColliderId, Response, Scene, Shape, Vec2, vec2};

pub const CENTER: Vec2 = vec2(480.0, 270.0);
pub const PADDLE: Vec2 = vec2(16.0, 96.0);
/// How far the walls are above and below the centre.
pub const WALL: f32 = 246.0;
pub const WINNING_SCORE: u32 = 5;
/// The direction along x in which each side hits.
const FACING: [f32; 2] = [1.0, -1.0];

/// Something that has happened in a tick.
#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    Wall { at: Vec2 },
    Return { at: Vec2, side: usize },
    Goal { at: Vec2, side: usize },
}

#[derive(Clone)]
pub struct Court {
    /// Side 0 is the left, and side 1 the right.
    pub paddles: [Vec2; 2],
    pub ball: Ball,
    pub score: [u32; 2],
    /// The number of returns since the last serve.
    pub rally: u32,
    /// How far from its paddle's middle the computer will meet the ball.
    slip: f32,
    /// Seconds until the serve.
    wait: f32,
    scene: Scene,
    /// The paddles' colliders.
    colliders: [ColliderId; 2],
}

impl State for Court {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&self.paddles).add(&self.ball.position).add(&self.ball.velocity);
        sum.add(&self.score).add(&self.rally).add(&self.slip).add(&self.wait);
    }
}

fn serve(to: usize, rng: &mut Rng) -> Ball {
    Ball::new(CENTER, vec2(-400.0 * FACING[to], rng.range(-180.0..180.0)), 9.0)
}

impl Court {
    pub fn new(rng: &mut Rng) -> Self {
        let mut scene = Scene::new();
        for y in [CENTER.y - WALL, CENTER.y + WALL] {
            scene.add(Shape::new_segment(vec2(-100.0, y), vec2(1060.0, y)));
        }
        let paddles = [vec2(60.0, CENTER.y), vec2(900.0, CENTER.y)];
        let colliders = paddles.map(|position| scene.add(Shape::new_rect(PADDLE).at(position)));
        Self {
            paddles,
            ball: serve(0, rng),
            score: [0, 0],
            rally: 0,
            slip: 0.0,
            wait: 1.0,
            scene,
            colliders,
        }
    }

    /// Plays one tick. Each side pushes its paddle by -1 (up) to 1 (down).
    pub fn step(&mut self, push: [f32; 2], rng: &mut Rng, dt: f32) -> Vec<Event> {
        let reach = WALL - PADDLE.y / 2.0;
        for (side, paddle) in self.paddles.iter_mut().enumerate() {
            let y = paddle.y + push[side] * 560.0 * dt;
            paddle.y = y.clamp(CENTER.y - reach, CENTER.y + reach);
            self.scene.set_target_position(self.colliders[side], *paddle);
        }
        self.scene.step();

        if self.wait > 0.0 {
            self.wait -= dt;
            return Vec::new();
        }
        let mut events = Vec::new();
        self.scene.move_ball(&mut self.ball, dt, |hit| {
            match self.colliders.iter().position(|&paddle| paddle == hit.collider) {
                // Only the face of a paddle returns the ball. Its ends act as walls do.
                Some(side) if hit.normal.x * FACING[side] > 0.0 => {
                    events.push(Event::Return { at: hit.point, side });
                    self.rally += 1;
                    self.slip = rng.range(-60.0..60.0);
                    let slope = (hit.point.y - self.paddles[side].y) / (PADDLE.y / 2.0);
                    let speed = 480.0 + 35.0 * self.rally as f32;
                    Response::Redirect(vec2(FACING[side], slope).normalize() * speed)
                }
                _ => {
                    events.push(Event::Wall { at: hit.point });
                    Response::Bounce
                }
            }
        });

        let at = self.ball.position;
        if (at.x - CENTER.x).abs() > CENTER.x {
            let side = if at.x < CENTER.x { 1 } else { 0 };
            events.push(Event::Goal { at, side });
            self.score[side] += 1;
            self.ball = serve(1 - side, rng);
            self.rally = 0;
            self.wait = 1.0;
        }
        events
    }

    /// The push that the computer would give for one side.
    pub fn robot(&self, side: usize) -> f32 {
        let coming = self.ball.velocity.x * FACING[side] < 0.0;
        let target = if coming { self.ball.position.y + self.slip } else { CENTER.y };
        ((target - self.paddles[side].y) / 30.0).clamp(-0.65, 0.65)
    }
}

impl netplay::Rules for Court {
    type Input = f32;
    type Event = Event;
    fn start(_players: usize, rng: &mut Rng) -> Self {
        Self::new(rng)
    }
    fn tick(&mut self, tick: netplay::Tick<f32>) -> Vec<Event> {
        self.step([tick.inputs[0], tick.inputs[1]], tick.rng, tick.dt)
    }
    fn winner(&self) -> Option<usize> {
        self.score.iter().position(|&score| score >= WINNING_SCORE)
    }
}
