//! What particles in 2D and in 3D have in common: how they are born, move and age.

use super::smooth::lag;
use crate::{Color, Context, Frame, Rng, math};
use std::f32::consts::TAU;
use std::ops::{Add, Mul, Range, Sub};

/// The most that one pool holds. Further ones are not emitted.
const LIMIT: usize = 1_000_000;

/// A `Vec2` or a `Vec3`.
pub(super) trait Vector:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self>
{
}

impl Vector for glam::Vec2 {}
impl Vector for glam::Vec3 {}

#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Particle<V> {
    position: V,
    velocity: V,
    /// From 0 at its birth to 1 at its end, and how much of that passes in a second.
    age: f32,
    aging: f32,
    /// A random number from -1 to 1 that sets it apart in size and spin.
    variation: f32,
    color: Color,
}

/// How a particle looks in one frame.
pub(super) struct Appearance<V> {
    pub center: V,
    pub size: f32,
    pub angle: f32,
    pub color: Color,
    /// How far it has faded, from 0 to 1.
    pub fade: f32,
}

/// The particles of one kind, with the settings that they share.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Pool<V> {
    pub live: Vec<Particle<V>>,
    pub rng: Rng,
    pub speed: Range<f32>,
    pub life: Range<f32>,
    /// At the start and at the end.
    pub size: (f32, f32),
    pub end_color: Option<Color>,
    pub gravity: V,
    pub drag: f32,
    pub spin: f32,
    /// The last tick in which they moved, and its length in seconds.
    last_tick: u64,
    dt: f32,
}

impl<V: Vector> Pool<V> {
    pub const fn new(speed: Range<f32>, size: f32, gravity: V) -> Self {
        Self {
            live: Vec::new(),
            rng: Rng::new(0),
            speed,
            life: 0.4..0.8,
            size: (size, 0.0),
            end_color: None,
            gravity,
            drag: 0.0,
            spin: 0.0,
            last_tick: 0,
            dt: 0.0,
        }
    }

    /// How many more it can hold.
    pub fn room(&self) -> usize {
        LIMIT.saturating_sub(self.live.len())
    }

    pub fn random_speed(&mut self) -> f32 {
        self.rng.range(self.speed.clone())
    }

    /// Adds a particle that has been flying for up to `span` seconds. If all those of a stream set
    /// out at the tick itself, they would fly in visible bands.
    #[inline]
    pub fn emit(&mut self, position: V, velocity: V, span: f32, variation: f32, color: Color) {
        let flown = velocity * self.rng.range(0.0..span);
        let aging = 1.0 / self.rng.range(self.life.clone()).max(1e-6);
        let position = position + flown;
        self.live.push(Particle { position, velocity, age: 0.0, aging, variation, color });
    }

    /// One step of semi-implicit Euler: the velocity changes first, and then moves the position.
    pub fn tick(&mut self, cx: &Context) {
        let dt = cx.dt;
        self.last_tick = cx.input.tick;
        self.dt = dt;
        let pull = self.gravity * dt;
        // Drag is dv/dt = -drag * v, whose exact solution keeps this share of the speed.
        let kept = math::exp(-self.drag * dt);
        self.live.retain_mut(|particle| {
            particle.velocity = particle.velocity * kept + pull;
            particle.position = particle.position + particle.velocity * dt;
            particle.age += particle.aging * dt;
            particle.age < 1.0
        });
    }

    /// The seconds by which `frame` lies behind the last tick.
    pub fn seconds_behind(&self, frame: &Frame) -> f32 {
        lag(self.last_tick, frame) * self.dt
    }

    /// Gives `paint` each particle as it was `behind` seconds ago.
    #[inline(always)]
    pub fn each(&self, behind: f32, mut paint: impl FnMut(Appearance<V>)) {
        let start_size = self.size.0;
        let growth = self.size.1 - self.size.0;
        for &Particle { position, velocity, age, aging, variation, color } in &self.live {
            let age = age - aging * behind;
            // One that was emitted after the tick is not yet born in this frame.
            if age >= 0.0 {
                paint(Appearance {
                    center: position - velocity * behind,
                    size: (start_size + growth * age) * (1.0 + 0.25 * variation),
                    // It starts at any angle, and `age / aging` is its age in seconds.
                    angle: variation * (TAU + self.spin * age / aging),
                    color: self.end_color.map_or(color, |end| color.mix(end, age)),
                    // Cubed, so that it stays solid for most of its life.
                    fade: age * age * age,
                });
            }
        }
    }
}

/// This tick's share of a steady stream. It is the difference of two running totals, so that
/// fractions of a particle add up and need not be stored.
pub(super) fn due_this_tick(cx: &Context, per_second: f32) -> usize {
    let due = |tick: u64| (tick as f64 * f64::from(cx.dt) * f64::from(per_second)) as u64;
    (due(cx.input.tick + 1) - due(cx.input.tick)).min(LIMIT as u64) as usize
}
