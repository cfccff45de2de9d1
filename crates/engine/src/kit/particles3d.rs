//! Sparks, smoke and dust in a 3D scene.

use super::particles::{LIMIT, due_this_tick};
use super::smooth::lag;
use crate::{Color, Context, Rng, Scene3d, Texture, math};
use glam::{Quat, Vec2, Vec3, vec3};
use std::f32::consts::TAU;
use std::ops::Range;

#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Particle {
    position: Vec3,
    velocity: Vec3,
    /// From 0 at its birth to 1 at its end, and how much of that passes in a second.
    age: f32,
    aging: f32,
    /// A random number from -1 to 1 that sets it apart in size and spin.
    variation: f32,
    color: Color,
}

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
    live: Vec<Particle>,
    rng: Rng,
    speed: Range<f32>,
    life: Range<f32>,
    size: (f32, f32),
    end_color: Option<Color>,
    gravity: Vec3,
    drag: f32,
    spin: f32,
    texture: Option<Texture>,
    additive: bool,
    /// The last tick in which they moved, and its length.
    moved: (u64, f32),
}

crate::base::opaque_debug!(Particles3d);

impl Default for Particles3d {
    fn default() -> Self {
        Self::new()
    }
}

impl Particles3d {
    /// Soft spots 0.2 across that fly at 1 to 3 units a second and shrink away in 0.4 to 0.8 seconds.
    pub const fn new() -> Self {
        Self {
            live: Vec::new(),
            rng: Rng::new(0),
            speed: 1.0..3.0,
            life: 0.4..0.8,
            size: (0.2, 0.0),
            end_color: None,
            gravity: Vec3::ZERO,
            drag: 0.0,
            spin: 0.0,
            texture: None,
            additive: false,
            moved: (0, 0.0),
        }
    }

    /// Sets how fast they start, in units a second.
    pub fn speed(self, speed: Range<f32>) -> Self {
        Self { speed, ..self }
    }

    /// Sets how many seconds they last.
    pub fn life(self, seconds: Range<f32>) -> Self {
        Self { life: seconds, ..self }
    }

    /// Sets their height at the start and at the end. Each differs from it by up to a quarter.
    pub fn size(self, start: f32, end: f32) -> Self {
        Self { size: (start, end), ..self }
    }

    /// Has them turn to a colour as they age.
    pub fn end_color(self, color: Color) -> Self {
        Self { end_color: Some(color), ..self }
    }

    /// Sets their acceleration.
    pub fn gravity(self, gravity: Vec3) -> Self {
        Self { gravity, ..self }
    }

    /// Slows them down: in a second their speed falls by a factor of e to the power of `drag`.
    pub fn drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    /// Has sprites turn either way, by up to so many radians a second.
    pub fn spin(self, spin: f32) -> Self {
        Self { spin, ..self }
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
        let (dt, pull, kept) = (cx.dt, self.gravity * cx.dt, math::exp(-self.drag * cx.dt));
        self.moved = (cx.input.tick, dt);
        self.live.retain_mut(|particle| {
            particle.velocity = particle.velocity * kept + pull;
            particle.position += particle.velocity * dt;
            particle.age += particle.aging * dt;
            particle.age < 1.0
        });
    }

    /// The earlier name of [`tick`](Self::tick).
    #[doc(hidden)]
    #[deprecated(since = "0.1.1", note = "use `tick`")]
    pub fn update(&mut self, cx: &Context) {
        self.tick(cx);
    }

    /// Draws them, between ticks.
    pub fn draw(&self, scene: &mut Scene3d) {
        let behind = lag(self.moved.0, scene.frame()) * self.moved.1;
        for &Particle { position, velocity, age, aging, variation, color } in &self.live {
            let age = age - aging * behind;
            // One that was emitted after `update` is not yet born in this frame.
            if age < 0.0 {
                continue;
            }
            let position = position - velocity * behind;
            let color = self.end_color.map_or(color, |end| color.mix(end, age));
            let size = (self.size.0 + (self.size.1 - self.size.0) * age) * (1.0 + 0.25 * variation);
            let mut billboard = match self.texture {
                Some(texture) => scene.billboard(texture, position),
                None => scene.dot(position),
            };
            if self.spin != 0.0 {
                billboard = billboard.rotate(variation * (TAU + self.spin * age / aging));
            }
            if self.additive {
                billboard = billboard.additive();
            }
            billboard.scale(size).color(color.alpha(1.0 - age * age * age));
        }
    }

    /// How many are alive.
    pub fn count(&self) -> usize {
        self.live.len()
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.live.clear();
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
        let Particles3d { live, rng, speed, life, .. } = self.particles;
        let aim = Quat::from_rotation_arc(Vec3::Z, self.direction);
        let widest = math::cos(self.spread / 2.0);
        for _ in 0..self.count.min(LIMIT - live.len()) {
            let [x, y, z, along, variation] = [(); 5].map(|()| rng.range(0.0..1.0));
            // Slices of a sphere that are equally thick have equal areas, so this spreads them evenly.
            let along: f32 = 1.0 + (widest - 1.0) * along;
            let across: Vec2 = rng.direction() * (1.0 - along * along).max(0.0).sqrt();
            let velocity = self.velocity + aim * across.extend(along) * rng.range(speed.clone());
            let flown = velocity * rng.range(0.0..self.span);
            live.push(Particle {
                position: self.position + self.area * (vec3(x, y, z) - 0.5) + flown,
                velocity,
                age: 0.0,
                aging: 1.0 / rng.range(life.clone()).max(1e-6),
                variation: variation * 2.0 - 1.0,
                color: self.color,
            });
        }
    }
}
