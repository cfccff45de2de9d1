//! Sparks, smoke and dust in a 3D scene. How they move is in `particle_pool`.

use super::particle_pool::{Pool, due_this_tick};
use crate::{Color, Context, Scene3d, Texture, math};
use glam::{Quat, Vec2, Vec3, vec3};
use std::f32::consts::TAU;
use std::ops::Range;

/// What [`Particles`](crate::Particles) are to 2D: billboards that fly, shrink or grow, and fade.
///
/// They are only looks: they have random numbers of their own, and belong in no checksum.
///
/// ```
/// # use engine::{Particles3d, prelude::*};
/// # fn f(cx: &mut Context, scene: &mut Scene3d, coin: Vec3) {
/// let mut sparks = Particles3d::new().speed(2.0..5.0).gravity(Vec3::NEG_Y * 9.0).additive();
/// sparks.burst(coin, 30).color(Color::GOLD).aim(Vec3::Y, 2.0);
/// sparks.tick(cx); // in each `update`
/// sparks.draw(scene); // in `draw`
/// # }
/// ```
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Particles3d {
    pool: Pool<Vec3>,
    texture: Option<Texture>,
    additive: bool,
}

crate::base::opaque_debug!(Particles3d);

impl Default for Particles3d {
    fn default() -> Self {
        Self::new()
    }
}

impl Particles3d {
    /// Soft spots 0.2 across that fly at 1 to 3 units a second and shrink away in 0.4 to 0.8
    /// seconds.
    pub const fn new() -> Self {
        Self { pool: Pool::new(1.0..3.0, 0.2, Vec3::ZERO), texture: None, additive: false }
    }

    /// Sets how fast they start, in units a second.
    pub fn speed(mut self, speed: Range<f32>) -> Self {
        self.pool.speed = speed;
        self
    }

    /// Sets how many seconds they last.
    pub fn life(mut self, seconds: Range<f32>) -> Self {
        self.pool.life = seconds;
        self
    }

    /// Sets their height at the start and at the end. Each differs from it by up to a quarter.
    pub fn size(mut self, start: f32, end: f32) -> Self {
        self.pool.size = (start, end);
        self
    }

    /// Has them turn to a colour as they age.
    pub fn end_color(mut self, color: Color) -> Self {
        self.pool.end_color = Some(color);
        self
    }

    /// Sets their acceleration.
    pub fn gravity(mut self, gravity: Vec3) -> Self {
        self.pool.gravity = gravity;
        self
    }

    /// Slows them down: in a second their speed falls by a factor of e to the power of `drag`.
    pub fn drag(mut self, drag: f32) -> Self {
        self.pool.drag = drag;
        self
    }

    /// Has sprites turn either way, by up to so many radians a second.
    pub fn spin(mut self, spin: f32) -> Self {
        self.pool.spin = spin;
        self
    }

    /// Draws them with a texture.
    pub fn sprite(self, texture: Texture) -> Self {
        Self { texture: Some(texture), ..self }
    }

    /// Has them add their light to what is behind them.
    pub fn additive(self) -> Self {
        Self { additive: true, ..self }
    }

    /// Emits `count` of them at once.
    pub fn burst(&mut self, position: Vec3, count: usize) -> Emission3d<'_> {
        Emission3d {
            particles: self,
            position,
            count,
            color: Color::WHITE,
            area: Vec3::ZERO,
            velocity: Vec3::ZERO,
            direction: Vec3::Y,
            spread: TAU,
            span: 0.0,
        }
    }

    /// Emits this tick's share of a steady stream. Call it in each tick for as long as it flows.
    pub fn stream(&mut self, cx: &Context, position: Vec3, per_second: f32) -> Emission3d<'_> {
        let mut emission = self.burst(position, due_this_tick(cx, per_second));
        emission.span = cx.dt;
        emission
    }

    /// Moves them on by one tick.
    pub fn tick(&mut self, cx: &Context) {
        self.pool.tick(cx);
    }

    /// Draws them, between ticks.
    pub fn draw(&self, scene: &mut Scene3d) {
        let behind = self.pool.seconds_behind(scene.frame());
        self.pool.each(behind, |it| {
            let mut billboard = match self.texture {
                Some(texture) => scene.billboard(texture, it.center),
                None => scene.dot(it.center),
            };
            if self.pool.spin != 0.0 {
                billboard = billboard.rotate(it.angle);
            }
            if self.additive {
                billboard = billboard.additive();
            }
            billboard.scale(it.size).color(it.color.alpha(1.0 - it.fade));
        });
    }

    /// How many are alive.
    pub fn count(&self) -> usize {
        self.pool.live.len()
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.pool.live.clear();
    }
}

/// The options of [`Particles3d::burst`] and [`Particles3d::stream`], which emit at the end of the
/// statement.
pub struct Emission3d<'a> {
    particles: &'a mut Particles3d,
    position: Vec3,
    count: usize,
    color: Color,
    area: Vec3,
    velocity: Vec3,
    direction: Vec3,
    spread: f32,
    /// The seconds over which the births are spread, so that a stream shows no bands.
    span: f32,
}

impl Emission3d<'_> {
    /// Sets the colour, which starts white.
    pub fn color(mut self, color: Color) -> Self {
        self.color = color;
        self
    }

    /// Scatters them through a box of this size about the position.
    pub fn area(mut self, size: Vec3) -> Self {
        self.area = size;
        self
    }

    /// Sends them along `direction`, in a cone `spread` radians wide, instead of all round.
    pub fn aim(mut self, direction: Vec3, spread: f32) -> Self {
        self.direction = direction.normalize_or(Vec3::Y);
        self.spread = spread.min(TAU);
        self
    }

    /// Adds the velocity of what emits them.
    pub fn velocity(mut self, velocity: Vec3) -> Self {
        self.velocity = velocity;
        self
    }
}

impl Drop for Emission3d<'_> {
    fn drop(&mut self) {
        let pool = &mut self.particles.pool;
        let aim = Quat::from_rotation_arc(Vec3::Z, self.direction);
        let widest = math::cos(self.spread / 2.0);
        for _ in 0..self.count.min(pool.room()) {
            let [x, y, z, along, variation] = [(); 5].map(|()| pool.rng.range(0.0..1.0));
            // Slices of a sphere that are equally thick have equal areas, as Archimedes showed. So
            // an even choice of the height along the cone's axis spreads the directions evenly.
            let along: f32 = 1.0 + (widest - 1.0) * along;
            let across: Vec2 = pool.rng.direction() * (1.0 - along * along).max(0.0).sqrt();
            let velocity = self.velocity + aim * across.extend(along) * pool.random_speed();
            let position = self.position + self.area * (vec3(x, y, z) - 0.5);
            pool.emit(position, velocity, self.span, variation * 2.0 - 1.0, self.color);
        }
    }
}
