//! Shards of broken pieces, which tumble, bounce on the cloth and shrink away.

use super::Moment;
use crate::rules::{FIELD, Piece, SECOND};
use engine::prelude::*;

const MOST: usize = 180;
/// In field units a tick squared.
const GRAVITY: f32 = 0.3;

/// Its velocity is in units a tick, and its life in ticks.
#[derive(Clone)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
struct Shard {
    position: Vec3,
    velocity: Vec3,
    axis: Vec3,
    size: f32,
    life: u32,
    color: Color,
}

#[derive(Clone, Default)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub struct Debris(Vec<Shard>);

impl Debris {
    /// Throws up `count` shards from all over a piece.
    pub fn scatter(&mut self, rng: &mut Rng, piece: &Piece, count: usize) {
        let half = piece.design.form.footprint() * piece.design.size * 0.4;
        for _ in 0..count.min(MOST - self.0.len()) {
            let way = rng.direction();
            let offset = Vec2::from_angle(piece.angle).rotate(way * half * rng.range(0.3..1.0));
            self.0.push(Shard {
                position: (piece.position + offset).extend(12.0),
                velocity: (way * rng.range(0.4..2.2)).extend(rng.range(2.0..5.5)),
                axis: rng.direction().extend(0.0),
                size: rng.range(3.0..6.5),
                life: rng.range(SECOND / 2..SECOND),
                color: piece.design.color,
            });
        }
    }

    pub fn update(&mut self) {
        self.0.retain_mut(|shard| {
            shard.velocity.z -= GRAVITY;
            // On the cloth it bounces, and loses speed every way.
            if shard.position.z + shard.velocity.z < shard.size / 2.0 {
                shard.velocity *= vec3(0.6, 0.6, -0.45);
            }
            shard.position += shard.velocity;
            shard.life -= 1;
            shard.life > 0 && shard.position.x.abs() < FIELD.x / 2.0 && shard.position.y < FIELD.y
        });
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn draw(&self, scene: &mut Scene3d, moment: Moment, mesh: Mesh) {
        for shard in &self.0 {
            let life = shard.life as f32 + moment.lag;
            let size = Vec3::splat(shard.size * (life / 15.0).min(1.0));
            // The angle goes with the square of the life that is left, so the tumbling slows to a stop.
            let turn = Quat::from_axis_angle(shard.axis, life * life * 0.004);
            let at = shard.position - shard.velocity * moment.lag;
            scene.mesh(mesh, at).scale(size).rotate(turn).color(shard.color).emission(0.15);
        }
    }
}
