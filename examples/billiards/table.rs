//! Blackball, in short: pot your seven and then the black. Lengths are in pixels.

use physics::{Ball, Response, Scene, Shape, Vec2, vec2};

pub const RADIUS: f32 = 11.0;
/// Half of the cloth, whose centre is the origin.
pub const HALF: Vec2 = vec2(380.0, 190.0);
pub const POCKETS: [Vec2; 6] = [
    vec2(-383.0, -193.0),
    vec2(0.0, -202.0),
    vec2(383.0, -193.0),
    vec2(-383.0, 193.0),
    vec2(0.0, 202.0),
    vec2(383.0, 193.0),
];
pub const POCKET_RADIUS: f32 = 21.0;
pub const TOP_SPEED: f32 = 2300.0;
pub const HEAD_SPOT: Vec2 = vec2(-210.0, 0.0);
/// The cloth takes this much speed each second, and this share of it.
const ROLLING: f32 = 70.0;
const DRAG: f32 = 0.55;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Suit {
    Cue,
    Black,
    /// The colour of player 0 or 1.
    Player(usize),
}

/// What could be heard in a tick.
#[derive(Default)]
pub struct Noise {
    /// The speed of the hardest impact between balls.
    pub click: f32,
    pub cushion: bool,
    pub pocket: Option<Vec2>,
}

#[derive(Clone)]
pub struct Table {
    pub scene: Scene,
    /// The cue ball is first, unless it is in a pocket.
    pub balls: Vec<Ball>,
    pub suits: Vec<Suit>,
    pub turn: usize,
    pub winner: Option<usize>,
    /// What has gone down in the shot that is rolling. `None` between shots.
    pub potted: Option<Vec<Suit>>,
    pub verdict: &'static str,
}

fn new_ball(position: Vec2) -> Ball {
    let mut ball = Ball::new(position, Vec2::ZERO, RADIUS);
    ball.restitution = 0.98;
    ball
}

impl Table {
    pub fn new() -> Self {
        let mut scene = Scene::new();
        // The cushions of one quarter of the table are mirrored into the other three.
        for flip in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
            let long =
                [vec2(24.0, 190.0), vec2(352.0, 190.0), vec2(368.0, 206.0), vec2(17.0, 206.0)];
            let short =
                [vec2(380.0, -9.0), vec2(380.0, 162.0), vec2(396.0, 178.0), vec2(396.0, -9.0)];
            for cushion in [long, short] {
                scene.add(Shape::new_polygon(&cushion.map(|corner| corner * flip)));
            }
        }
        // A ball drops when its centre is well over the hole.
        for pocket in POCKETS {
            scene.add(Shape::new_circle(POCKET_RADIUS - RADIUS).at(pocket).sensor());
        }
        // The rack has five rows, in which a digit is a player and `*` the black. Balls that touch
        // make equilateral triangles, so the rows are sin 60° = 0.866 of a ball apart.
        let mut balls = vec![new_ball(HEAD_SPOT)];
        let mut suits = vec![Suit::Cue];
        for (row, letters) in ["0", "10", "1*0", "1010", "01011"].into_iter().enumerate() {
            for (place, letter) in letters.chars().enumerate() {
                let offset = vec2(0.866 * row as f32, place as f32 - row as f32 / 2.0);
                balls.push(new_ball(vec2(170.0, 0.0) + offset * (2.0 * RADIUS + 0.2)));
                suits.push(match letter {
                    '0' => Suit::Player(0),
                    '1' => Suit::Player(1),
                    _ => Suit::Black,
                });
            }
        }
        Self { scene, balls, suits, turn: 0, winner: None, potted: None, verdict: "" }
    }

    /// How many of a player's colour are on the table.
    pub fn left(&self, player: usize) -> usize {
        self.suits.iter().filter(|&&suit| suit == Suit::Player(player)).count()
    }

    pub fn shoot(&mut self, velocity: Vec2) {
        self.balls[0].velocity = velocity;
        self.potted = Some(Vec::new());
        self.verdict = "";
    }

    /// Where the cue ball would first meet something, and which way a ball there would go.
    pub fn preview(&self, aim: Vec2) -> (Vec2, Option<Vec2>) {
        let mut balls = self.balls.clone();
        balls[0].velocity = aim * 1000.0;
        let report = self.scene.move_balls(&mut balls, 1.0, |_, _| Response::Stop);
        match report.contacts.first() {
            Some(contact) => (contact.point - contact.normal * RADIUS, Some(contact.normal)),
            None => (balls[0].position, None),
        }
    }

    /// Rolls the balls on, and judges the shot once they have stopped.
    pub fn update(&mut self, dt: f32) -> Noise {
        let mut noise = Noise::default();
        let Some(potted) = &mut self.potted else { return noise };
        let mut dropped = vec![false; self.balls.len()];
        let report = self.scene.move_balls(&mut self.balls, dt, |ball, hit| {
            dropped[ball] |= hit.sensor;
            noise.cushion |= !hit.sensor;
            if hit.sensor { Response::Stop } else { Response::Rebound(0.8) }
        });
        noise.click = report.contacts.iter().map(|contact| contact.speed).fold(0.0, f32::max);
        // Going backwards, a removal does not move the balls that are still to come.
        for index in (0..dropped.len()).rev().filter(|&index| dropped[index]) {
            noise.pocket = Some(self.balls.remove(index).position);
            potted.push(self.suits.remove(index));
        }
        for ball in &mut self.balls {
            ball.velocity =
                (ball.velocity * (1.0 - DRAG * dt)).move_towards(Vec2::ZERO, ROLLING * dt);
        }
        if self.balls.iter().all(|ball| ball.velocity == Vec2::ZERO) {
            self.judge();
        }
        noise
    }

    fn judge(&mut self) {
        let potted = self.potted.take().unwrap_or_default();
        let scratched = potted.contains(&Suit::Cue);
        if scratched {
            let is_free = |spot: &Vec2| {
                self.balls.iter().all(|ball| ball.position.distance(*spot) > 2.0 * RADIUS)
            };
            let spot = (0..200).map(|i| HEAD_SPOT + Vec2::X * 2.5 * i as f32).find(is_free);
            self.balls.insert(0, new_ball(spot.unwrap_or(HEAD_SPOT)));
            self.suits.insert(0, Suit::Cue);
            self.verdict = "Cue ball down";
        }
        if potted.contains(&Suit::Black) {
            let fair = !scratched && self.left(self.turn) == 0;
            self.winner = Some(if fair { self.turn } else { 1 - self.turn });
            self.verdict = if fair { "Black down" } else { "Foul on the black" };
        } else if scratched || !potted.contains(&Suit::Player(self.turn)) {
            self.turn = 1 - self.turn;
        }
    }
}
