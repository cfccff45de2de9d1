//! The table and its rules. Lengths are in pixels.

use engine::Rng;
use physics::{Ball, Collider, ColliderId, Hit, Response, Scene, Shape, Vec2, vec2};
use std::f32::consts::PI;

pub const RADIUS: f32 = 9.0;
pub const FLIPPER_LENGTH: f32 = 62.0;
pub const PIVOTS: [Vec2; 2] = [vec2(122.0, 630.0), vec2(286.0, 630.0)];
pub const PLUNGER: Vec2 = vec2(424.0, 670.0);
pub const DRAIN: f32 = 730.0;
const GRAVITY: Vec2 = vec2(0.0, 900.0);
/// A flipper swings this far each side of level, at so many radians a second.
const SWING: f32 = 0.5;
const FLIPPER_SPEED: f32 = 15.0;
const TOP_SPEED: f32 = 1700.0;
/// A ball that drains within so many seconds of its launch is given back.
const GRACE: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Wall,
    Gate,
    Flipper,
    Bumper,
    Sling,
    /// Lighting all three raises the multiplier.
    Lane,
    /// Lighting all six starts multiball.
    Target,
}

/// A collider, whose tag is its place among the parts.
#[derive(Clone)]
pub struct Part {
    pub kind: Kind,
    pub id: ColliderId,
    pub lit: bool,
    /// 1 when it has just been hit, fading to 0.
    pub flash: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Controls {
    pub flippers: [bool; 2],
    pub plunger: bool,
}

#[derive(Clone)]
pub struct Table {
    pub scene: Scene,
    pub parts: Vec<Part>,
    pub flippers: [ColliderId; 2],
    pub balls: Vec<Ball>,
    /// The hits of the latest tick, each with the index of its ball.
    pub hits: Vec<(usize, Hit)>,
    /// How far the plunger is drawn, from 0 to 1.
    pub pull: f32,
    pub score: u32,
    pub multiplier: u32,
    /// Including the one in play.
    pub balls_left: u32,
    /// Seconds for which a drained ball is still given back.
    pub grace: f32,
    /// What has just been earned or lost.
    pub news: Option<&'static str>,
    grace_used: bool,
}

/// The same point on the other side of the playfield.
fn mirror(point: Vec2) -> Vec2 {
    vec2(408.0 - point.x, point.y)
}

fn layout() -> Vec<(Kind, Collider)> {
    let mut parts = Vec::new();
    let mut rail = |kind, points: &[Vec2], radius| {
        for ends in points.windows(2) {
            parts.push((kind, Collider::new(Shape::new_capsule(ends[0], ends[1], radius))));
        }
    };
    // The rim runs up the left side, over a half circle, and down the right side.
    let mut rim = vec![vec2(0.0, 760.0)];
    for step in 0..=48 {
        rim.push(vec2(220.0, 220.0) - Vec2::from_angle(PI * step as f32 / 48.0) * 220.0);
    }
    rim.push(vec2(440.0, 760.0));
    rail(Kind::Wall, &rim, 3.0);
    // The plunger's lane, and the gate that lets a ball out of it but not back in.
    rail(Kind::Wall, &[vec2(408.0, 235.0), vec2(408.0, 760.0)], 3.0);
    rail(Kind::Wall, &[vec2(408.0, 683.0), vec2(440.0, 683.0)], 3.0);
    rail(Kind::Gate, &[vec2(408.0, 235.0), vec2(438.0, 203.0)], 2.0);
    // The posts between the three lanes at the top.
    for x in [129.0, 179.0, 229.0, 279.0] {
        rail(Kind::Wall, &[vec2(x, 78.0), vec2(x, 108.0)], 4.0);
    }
    // Each side has the same guides, sling and targets.
    for side in [|point| point, mirror] {
        rail(Kind::Wall, &[vec2(0.0, 385.0), vec2(30.0, 425.0), vec2(0.0, 445.0)].map(side), 3.0);
        rail(
            Kind::Wall,
            &[vec2(34.0, 490.0), vec2(34.0, 565.0), vec2(122.0, 624.5)].map(side),
            3.0,
        );
        rail(
            Kind::Wall,
            &[vec2(70.0, 490.0), vec2(70.0, 548.0), vec2(106.0, 572.0)].map(side),
            3.0,
        );
        rail(Kind::Sling, &[vec2(72.0, 491.0), vec2(107.0, 570.0)].map(side), 4.0);
        for y in [270.0, 308.0, 346.0] {
            rail(Kind::Target, &[vec2(3.0, y), vec2(3.0, y + 22.0)].map(side), 5.0);
        }
    }
    for x in [154.0, 204.0, 254.0] {
        parts.push((Kind::Lane, Shape::new_circle(9.0).at(vec2(x, 94.0)).sensor()));
    }
    for at in [vec2(146.0, 195.0), vec2(262.0, 195.0), vec2(204.0, 280.0)] {
        parts.push((Kind::Bumper, Shape::new_circle(25.0).at(at)));
    }
    parts
}

/// A flipper's angle when it is `tilt` radians below level.
fn flipper_angle(side: usize, tilt: f32) -> f32 {
    if side == 0 { tilt } else { PI - tilt }
}

impl Table {
    pub fn new() -> Self {
        let mut scene = Scene::new();
        let mut parts = Vec::new();
        let mut add = |kind, mut collider: Collider| {
            if kind == Kind::Gate {
                collider.one_way = Some(vec2(-1.0, -1.0));
            }
            let id = scene.add(collider.tag(parts.len() as u64));
            parts.push(Part { kind, id, lit: false, flash: 0.0 });
            id
        };
        for (kind, collider) in layout() {
            add(kind, collider);
        }
        let bat = Collider::new(Shape::new_capsule(Vec2::ZERO, vec2(FLIPPER_LENGTH, 0.0), 8.0));
        let flippers = [0, 1]
            .map(|side| add(Kind::Flipper, bat.at(PIVOTS[side]).angle(flipper_angle(side, SWING))));
        Self {
            scene,
            parts,
            flippers,
            balls: vec![new_ball(PLUNGER)],
            hits: Vec::new(),
            pull: 0.0,
            score: 0,
            multiplier: 1,
            balls_left: 3,
            grace: 0.0,
            news: None,
            grace_used: false,
        }
    }

    /// The ball that lies on the plunger.
    pub fn waiting(&self) -> Option<usize> {
        self.balls.iter().position(|ball| ball.position.distance(PLUNGER) < 9.0)
    }

    pub fn update(&mut self, controls: Controls, rng: &mut Rng, dt: f32) {
        self.news = None;
        self.grace = (self.grace - dt).max(0.0);
        self.work_plunger(controls.plunger, dt);

        // The flippers turn first, so that the balls are swept against that motion.
        for (side, id) in self.flippers.into_iter().enumerate() {
            let now = self.scene.get(id).map_or(0.0, |flipper| flipper.angle);
            let wanted = flipper_angle(side, if controls.flippers[side] { -SWING } else { SWING });
            let turn = (wanted - now).clamp(-FLIPPER_SPEED * dt, FLIPPER_SPEED * dt);
            self.scene.set_target_transform(id, PIVOTS[side], now + turn);
        }
        self.scene.step();

        for ball in &mut self.balls {
            ball.velocity = (ball.velocity + GRAVITY * dt).clamp_length_max(TOP_SPEED);
        }
        self.hits.clear();
        self.scene.move_balls(&mut self.balls, dt, |ball, hit| {
            self.hits.push((ball, *hit));
            match self.parts[hit.tag as usize].kind {
                // A little chance keeps a ball from bouncing between two of these for ever.
                Kind::Bumper => Response::Redirect(hit.normal * 560.0 + rng.direction() * 90.0),
                Kind::Sling => Response::Redirect(hit.normal * 520.0 + rng.direction() * 150.0),
                Kind::Flipper => Response::Rebound(0.25),
                _ => Response::Rebound(0.45),
            }
        });

        for part in &mut self.parts {
            part.flash = (part.flash - 4.0 * dt).max(0.0);
        }
        for (_, hit) in self.hits.clone().into_iter().filter(|(_, hit)| !hit.overlapping) {
            self.reward(hit.tag as usize);
        }
        self.drain();
    }

    fn work_plunger(&mut self, held: bool, dt: f32) {
        if held {
            self.pull = (self.pull + 1.4 * dt).min(1.0);
            return;
        }
        if let Some(index) = self.waiting()
            && self.pull > 0.0
        {
            self.balls[index].velocity.y = -1090.0 - 260.0 * self.pull;
            if !self.grace_used {
                self.grace_used = true;
                self.grace = GRACE;
            }
        }
        self.pull = 0.0;
    }

    fn reward(&mut self, index: usize) {
        let part = &mut self.parts[index];
        let kind = part.kind;
        part.flash = 1.0;
        part.lit = matches!(kind, Kind::Lane | Kind::Target);
        self.score += self.multiplier * points(kind);
        // There is a bonus only when every part of this kind is lit.
        if self.parts.iter().any(|part| part.kind == kind && !part.lit) {
            return;
        }
        for part in self.parts.iter_mut().filter(|part| part.kind == kind) {
            part.lit = false;
            part.flash = 1.0;
        }
        self.score += self.multiplier * 5000;
        if kind == Kind::Lane {
            self.multiplier = (self.multiplier + 1).min(9);
            self.news = Some("Multiplier up!");
        } else if self.balls.len() == 1 {
            self.balls.extend([vec2(150.0, 45.0), vec2(258.0, 45.0)].map(new_ball));
            self.news = Some("Multiball!");
        }
    }

    fn drain(&mut self) {
        self.balls.retain(|ball| ball.position.y < DRAIN);
        if !self.balls.is_empty() || self.balls_left == 0 {
            return;
        }
        if self.grace > 0.0 {
            self.grace = 0.0;
            self.news = Some("Ball saved");
        } else {
            self.balls_left -= 1;
            self.multiplier = 1;
            self.grace_used = false;
            self.news = Some(if self.balls_left > 0 { "Ball lost" } else { "Game over" });
        }
        if self.balls_left > 0 {
            self.balls.push(new_ball(PLUNGER));
        }
    }

    /// What a fair player would press.
    pub fn bot(&self, rng: &mut Rng) -> Controls {
        let is_over = |side: usize, ball: &Ball| {
            let from_pivot =
                (ball.position - PIVOTS[side]) * vec2(if side == 0 { 1.0 } else { -1.0 }, 1.0);
            (18.0..80.0).contains(&from_pivot.x) && (-30.0..35.0).contains(&from_pivot.y)
        };
        let flippers = [0, 1]
            .map(|side| self.balls.iter().any(|ball| is_over(side, ball)) && rng.chance(0.85));
        Controls { flippers, plunger: self.waiting().is_some() && rng.chance(0.97) }
    }
}

fn new_ball(position: Vec2) -> Ball {
    let mut ball = Ball::new(position, Vec2::ZERO, RADIUS);
    ball.restitution = 0.8;
    ball
}

pub fn points(kind: Kind) -> u32 {
    match kind {
        Kind::Sling => 10,
        Kind::Bumper => 100,
        Kind::Lane => 250,
        Kind::Target => 500,
        Kind::Wall | Kind::Gate | Kind::Flipper => 0,
    }
}
