//! One ball in one arena, under the judge's eye.

use crate::{arena::Arena, judge::Judge};
use physics::{Ball, Response, Scene, Vec2};
use std::ops::RangeInclusive;

/// In pixels a second. Beyond this, judging one tick takes seconds.
pub const SPEEDS: RangeInclusive<f32> = 1.0..=1e9;
/// The launch site has no room for a bigger ball.
pub const RADII: RangeInclusive<f32> = 0.0..=15.0;

pub struct Trial {
    pub arena: Arena,
    pub ball: Ball,
    pub judge: Judge,
    /// At the launch.
    pub speed: f32,
    pub bounces: u64,
    scene: Scene,
    seconds: f64,
    path: Vec<Vec2>,
}

impl Trial {
    pub fn new(seed: u32, speed: f32, radius: f32) -> Self {
        let arena = Arena::burn(seed);
        let scene = arena.scene().expect("the arena's boxes are convex");
        let rings = arena.boxes.iter().map(|corners| &corners[..]).chain([&arena.boundary[..]]);
        let judge = Judge::new(rings, arena.start, radius);
        let mut ball = Ball::new(arena.start, arena.direction * speed, radius);
        ball.max_hits = 10_000_000;
        Self { arena, ball, judge, speed, bounces: 0, scene, seconds: 0.0, path: Vec::new() }
    }

    /// Moves the ball, and gives its path: where it began, each bounce, and where it ended.
    pub fn step(&mut self, dt: f32) -> &[Vec2] {
        self.path.clear();
        self.path.push(self.ball.position);
        let report = self.scene.move_ball(&mut self.ball, dt, |hit| {
            self.path.push(hit.position);
            Response::Bounce
        });
        self.path.push(self.ball.position);
        self.bounces += u64::from(report.hits);
        self.seconds += f64::from(dt);
        for &point in &self.path[1..] {
            self.judge.visit(point);
        }
        &self.path
    }

    /// The speed now over that at the launch.
    pub fn speed_ratio(&self) -> f64 {
        self.ball.velocity.as_dvec2().length() / f64::from(self.speed)
    }

    /// The length of the path, as the judge measured it, over speed times time.
    pub fn distance_ratio(&self) -> f64 {
        let due = f64::from(self.speed) * self.seconds;
        if due > 0.0 { self.judge.distance / due } else { 1.0 }
    }
}
