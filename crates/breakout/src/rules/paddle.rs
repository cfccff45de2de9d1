//! The paddle, and the player's hold on it.

use super::board::layer;
use super::{FIELD, TICK};
use engine::{Checksum, State, math};
use physics::{Body, Collider, ColliderId, Shape, Vec2, World, vec2};

/// Units a second with the stick full over, and the change in that in one tick.
const TOP_SPEED: f32 = 780.0;
const ACCELERATION: f32 = 130.0;
/// How much its width changes in a tick.
const GROWTH: f32 = 4.0;
/// The least and the greatest angle from straight up at which it sends a ball, in radians.
const LEAST_LEAN: f32 = 0.05;
const MOST_LEAN: f32 = 1.08;

/// All that a player, or the bot, can do in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// The keys or the stick, from -1 (left) to 1.
    pub steer: f32,
    /// The x that the mouse points at, if it is in use. It overrides `steer`.
    pub pointer: Option<f32>,
    /// Serves, lets go of a caught ball, and fires the laser.
    pub fire: bool,
}

/// The bat at the bottom of the field.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub struct Paddle {
    /// Its centre.
    pub x: f32,
    /// Its centre a tick ago.
    pub before: f32,
    /// From tip to tip.
    pub width: f32,
    velocity: f32,
    pub(super) id: ColliderId,
}

impl Paddle {
    /// The height of its centre above the bottom of the field.
    pub const Y: f32 = 40.0;
    /// Half its thickness.
    pub const RADIUS: f32 = 9.0;
    /// Its width with no power-up.
    pub const WIDTH: f32 = 104.0;

    pub(super) fn new(world: &mut World, x: f32) -> Self {
        // Solid from above only, so that it can never pin a ball against a wall or the shield.
        let collider = Collider::new(shape(Self::WIDTH)).at(vec2(x, Self::Y)).one_way(Vec2::Y);
        let id = world.add(collider.layers(layer::PADDLE), Body::KINEMATIC);
        Self { x, before: x, width: Self::WIDTH, velocity: 0.0, id }
    }

    /// Moves it as the player asks, and grows it towards `width`.
    pub(super) fn steer(&mut self, world: &mut World, controls: Controls, width: f32) {
        if self.width != width {
            self.width += (width - self.width).clamp(-GROWTH, GROWTH);
            world.modify(self.id, |collider, _| collider.shape = shape(self.width));
        }
        // It gathers speed, so that a tap is a small step, but it stops dead.
        let wanted = controls.steer.clamp(-1.0, 1.0) * TOP_SPEED;
        let kept = if wanted * self.velocity > 0.0 { self.velocity } else { 0.0 };
        self.velocity = wanted.clamp(-kept.abs() - ACCELERATION, kept.abs() + ACCELERATION);

        let reach = (FIELD.x - self.width) / 2.0;
        let x = controls.pointer.unwrap_or(self.x + self.velocity * TICK);
        self.before = self.x;
        self.x = x.clamp(-reach, reach);
        world.set_target_position(self.id, vec2(self.x, Self::Y));
    }

    /// The way that a ball leaves when it meets the paddle `offset` to the right of its centre.
    pub fn aim(&self, offset: f32) -> Vec2 {
        let angle = (offset.abs() / (self.width / 2.0) * MOST_LEAN).clamp(LEAST_LEAN, MOST_LEAN);
        vec2(math::sin(angle).copysign(offset), math::cos(angle))
    }
}

fn shape(width: f32) -> Shape {
    let end = vec2(width / 2.0 - Paddle::RADIUS, 0.0);
    Shape::new_capsule(-end, end, Paddle::RADIUS)
}

impl State for Paddle {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&(self.x, self.width, self.velocity));
    }
}
