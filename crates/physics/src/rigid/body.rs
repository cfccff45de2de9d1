//! A body's settings.

use crate::ALL_LAYERS;
use crate::error::{Result, finite, finite_vector, not_negative};
use glam::Vec2;

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum BodyKind {
    /// Nothing. Other bodies cannot pass through it at any speed.
    Static,
    /// Only its own velocity, which nothing changes but the game.
    Kinematic,
    /// Gravity, forces and contacts.
    Dynamic,
}

/// How a collider behaves in a [`World`](crate::World).
///
/// ```
/// # use physics::{Body, vec2};
/// let rubber = Body::DYNAMIC.restitution(0.8).density(0.5).velocity(vec2(300.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Body {
    /// What moves it.
    pub kind: BodyKind,
    /// Of the centre of mass, in units a second.
    pub velocity: Vec2,
    /// In radians a second.
    pub spin: f32,
    /// Mass per unit of area; 1 by default.
    pub density: f32,
    /// A contact uses the geometric mean of its two bodies'; 0.5 by default.
    pub friction: f32,
    /// From 0 (dead, the default) to 1 (elastic). A contact uses the greater of its two bodies'.
    /// Slow impacts do not bounce: see [`World::restitution_threshold`](crate::World).
    pub restitution: f32,
    /// How fast it slows down; 0 by default. After `t` seconds, `e^(-damping·t)` of its velocity
    /// is left: 37% after a second at 1. It slows the spin too, unless `angular_damping` is set.
    pub damping: f32,
    /// If set, it takes the place of `damping` for the spin; `None` by default.
    pub angular_damping: Option<f32>,
    /// Multiplies the world's gravity; 1 by default.
    pub gravity_scale: f32,
    /// The layers that it meets; all by default. Two bodies meet if each one's mask has the other.
    pub mask: u32,
    /// Whether it may fall asleep when at rest; true by default.
    pub can_sleep: bool,
    /// Whether it is asleep when it is inserted, until something touches it; false by default.
    pub start_asleep: bool,
    /// Whether it never turns; false by default.
    pub fixed_rotation: bool,
    /// Whether it is also swept against moving bodies and sensors, so that it cannot pass them
    /// however fast it goes. A circle always is. False by default.
    pub bullet: bool,
}

impl Body {
    /// A body that never moves.
    pub const STATIC: Self = Self { kind: BodyKind::Static, ..Self::DYNAMIC };
    /// A body that the game moves.
    pub const KINEMATIC: Self = Self { kind: BodyKind::Kinematic, ..Self::DYNAMIC };
    /// A body that gravity, forces and contacts move.
    pub const DYNAMIC: Self = Self {
        kind: BodyKind::Dynamic,
        velocity: Vec2::ZERO,
        spin: 0.0,
        density: 1.0,
        friction: 0.5,
        restitution: 0.0,
        damping: 0.0,
        angular_damping: None,
        gravity_scale: 1.0,
        mask: ALL_LAYERS,
        can_sleep: true,
        start_asleep: false,
        fixed_rotation: false,
        bullet: false,
    };

    /// Sets the velocity.
    pub const fn velocity(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// Sets the spin.
    pub const fn spin(self, spin: f32) -> Self {
        Self { spin, ..self }
    }

    /// Sets the density.
    pub const fn density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// Sets the friction.
    pub const fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// Sets the restitution.
    pub const fn restitution(self, restitution: f32) -> Self {
        Self { restitution, ..self }
    }

    /// Sets the damping.
    pub const fn damping(self, damping: f32) -> Self {
        Self { damping, ..self }
    }

    /// Gives the spin a damping of its own.
    pub const fn angular_damping(self, angular_damping: f32) -> Self {
        Self { angular_damping: Some(angular_damping), ..self }
    }

    /// Sets the gravity scale.
    pub const fn gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// Sets the mask.
    pub const fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Sets whether it may sleep.
    pub const fn can_sleep(self, can_sleep: bool) -> Self {
        Self { can_sleep, ..self }
    }

    /// Sets whether it starts asleep.
    pub const fn start_asleep(self, start_asleep: bool) -> Self {
        Self { start_asleep, ..self }
    }

    /// Sets whether its rotation is fixed.
    pub const fn fixed_rotation(self, fixed_rotation: bool) -> Self {
        Self { fixed_rotation, ..self }
    }

    /// Sets whether it is a bullet.
    pub const fn bullet(self, bullet: bool) -> Self {
        Self { bullet, ..self }
    }

    /// This body with the *material* of another: the fields that each collider has for itself.
    pub(super) fn with_material(self, material: &Self) -> Self {
        let Self { density, friction, restitution, mask, .. } = *material;
        Self { density, friction, restitution, mask, ..self }
    }

    /// This material with those fields changed that differ between `old` and `new`.
    pub(super) fn with_changes(self, old: &Self, new: &Self) -> Self {
        fn pick<T: PartialEq>(ours: T, old: T, new: T) -> T {
            if old == new { ours } else { new }
        }
        Self {
            density: pick(self.density, old.density, new.density),
            friction: pick(self.friction, old.friction, new.friction),
            restitution: pick(self.restitution, old.restitution, new.restitution),
            mask: pick(self.mask, old.mask, new.mask),
            ..self
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        finite_vector("velocity", self.velocity)?;
        finite("spin", self.spin)?;
        finite("gravity_scale", self.gravity_scale)?;
        not_negative("density", self.density)?;
        not_negative("friction", self.friction)?;
        not_negative("restitution", self.restitution)?;
        not_negative("damping", self.damping)?;
        not_negative("angular_damping", self.angular_damping.unwrap_or(0.0))
    }
}
