//! The bodies, and what a hand can do to them.

use engine::{Rng, glam::Affine2};
use physics::{ALL_LAYERS, Body, Collider, ColliderId, Shape, Vec2, World, vec2};
use std::f32::consts::TAU;

pub const SIZE: Vec2 = vec2(960.0, 540.0);
pub const FLOOR: f32 = 500.0;
pub const BLAST_RADIUS: f32 = 200.0;
/// Past this many loose bodies, the oldest makes way.
pub const MOST_BODIES: usize = 400;
/// The side of a box in a stack.
const BRICK: f32 = 28.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Box,
    Ball,
    Pill,
    Rock,
}

#[derive(Clone)]
pub struct Piece {
    pub id: ColliderId,
    /// Scenery has none.
    pub hue: Option<f32>,
    /// As it was before the latest step.
    before: Collider,
}

impl Piece {
    /// Its place `fraction` of the way through the latest step.
    pub fn between_ticks(&self, now: &Collider, fraction: f32) -> Affine2 {
        let [from, to] = [self.before.angle, now.angle].map(Vec2::from_angle);
        let position = self.before.position.lerp(now.position, fraction);
        Affine2::from_angle_translation(from.lerp(to, fraction).to_angle(), position)
    }
}

#[derive(Clone)]
pub struct Yard {
    pub world: World,
    pub pieces: Vec<Piece>,
    pub held: Option<ColliderId>,
}

impl Yard {
    pub fn new(rng: &mut Rng) -> Self {
        let mut yard = Self { world: World::new(vec2(0.0, 980.0)), pieces: Vec::new(), held: None };
        // Four slabs box the yard in. The lid is far above the view.
        let slab = Collider::new(Shape::new_rect(Vec2::splat(4000.0)));
        for at in [(0.0, FLOOR + 2e3), (0.0, -3e3), (-2e3, 0.0), (SIZE.x + 2e3, 0.0)] {
            yard.add(slab.at(at.into()), Body::STATIC, None);
        }
        let ramp = Shape::new_capsule(vec2(0.0, 200.0), vec2(200.0, 260.0), 7.0);
        yard.add(ramp.into(), Body::STATIC, None);
        let rotor = Collider::new(Shape::new_capsule(vec2(-60.0, 0.0), vec2(60.0, 0.0), 7.0));
        yard.add(rotor.at(vec2(830.0, 290.0)), Body::KINEMATIC.spin(1.5), None);

        yard.stack(vec2(540.0, FLOOR), 10);
        for (i, kind) in (0..24u8).zip([Kind::Ball, Kind::Rock, Kind::Pill].into_iter().cycle()) {
            let left = if i % 2 == 0 { 30.0 } else { 790.0 };
            let at = vec2(left + rng.range(0.0..130.0), 150.0 - 30.0 * f32::from(i));
            yard.drop(at, kind, rng);
        }
        yard
    }

    /// The nearest point to `point` that is well inside the walls.
    pub fn confine(point: Vec2) -> Vec2 {
        point.max(Vec2::splat(5.0)).min(vec2(SIZE.x, FLOOR) - 5.0)
    }

    pub fn loose(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(|piece| piece.hue.is_some())
    }

    /// Takes hold of the loose body at `point`, or else of a new one.
    pub fn grab(&mut self, point: Vec2, kind: Kind, rng: &mut Rng) {
        let under = self.world.scene().overlap_shape(&Shape::new_circle(0.0), point, ALL_LAYERS);
        let found = self.loose().map(|piece| piece.id).find(|id| under.contains(id));
        self.held = Some(found.unwrap_or_else(|| self.drop(point, kind, rng)));
    }

    /// Builds a pyramid on `base`, or as near as it fits.
    pub fn stack(&mut self, base: Vec2, rows: u8) {
        let brick = Collider::new(Shape::new_rect(Vec2::splat(BRICK)));
        let half = f32::from(rows) * BRICK / 2.0;
        let corner = vec2(base.x.clamp(half, SIZE.x - half) - half, base.y);
        for row in 0..rows {
            for column in 0..rows - row {
                let (x, y) = (f32::from(column), f32::from(row));
                // Each row starts half a brick further in than the one beneath it.
                let at = corner + vec2(x + 0.5 + y / 2.0, -y - 0.5) * BRICK;
                self.add(brick.at(at), Body::DYNAMIC, Some(0.95 + 0.022 * y));
            }
        }
    }

    pub fn explode(&mut self, center: Vec2) {
        self.world.add_explosion(center, BLAST_RADIUS, 1.1e6);
    }

    /// Moves everything on. The held body chases `hand`, and keeps its speed when that lets go.
    pub fn step(&mut self, hand: Option<Vec2>, dt: f32) {
        if let (Some(id), Some(hand)) = (self.held, hand) {
            self.world.modify(id, |collider, body| {
                body.velocity = ((hand - collider.position) * 20.0).clamp_length_max(1800.0);
                body.spin *= 0.8;
            });
        } else {
            self.held = None;
        }
        for piece in &mut self.pieces {
            piece.before = *self.world.scene().get(piece.id).unwrap_or(&piece.before);
        }
        self.world.simulate(dt);
    }

    fn drop(&mut self, at: Vec2, kind: Kind, rng: &mut Rng) -> ColliderId {
        let size = rng.range(13.0..21.0);
        let mut corner = |i: u8| Vec2::from_angle((f32::from(i) + rng.range(0.0..0.6)) * TAU / 6.0);
        let (shape, bounce, hue) = match kind {
            Kind::Box => (Shape::new_rect(Vec2::splat(2.0 * size)), 0.0, 0.06),
            Kind::Ball => (Shape::new_circle(size), 0.6, 0.52),
            Kind::Pill => (Shape::new_capsule(vec2(-size, 0.0), vec2(size, 0.0), 10.0), 0.2, 0.38),
            Kind::Rock => {
                (Shape::new_polygon(&[0, 1, 2, 3, 4, 5].map(|i| corner(i) * size * 1.3)), 0.0, 0.72)
            }
        };
        let body = Body::DYNAMIC.restitution(bounce).damping(0.1);
        self.add(shape.at(at), body, Some(hue + rng.range(0.0..0.06)))
    }

    fn add(&mut self, collider: Collider, body: Body, hue: Option<f32>) -> ColliderId {
        let spare = |piece: &Piece| piece.hue.is_some() && Some(piece.id) != self.held;
        if self.loose().count() >= MOST_BODIES
            && let Some(oldest) = self.pieces.iter().position(spare)
        {
            self.world.remove(self.pieces.remove(oldest).id);
        }
        let id = self.world.add(collider, body);
        self.pieces.push(Piece { id, hue, before: collider });
        id
    }
}
