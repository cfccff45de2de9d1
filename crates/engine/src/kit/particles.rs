//! Sparks, smoke, dust and confetti.

use super::smooth::lag;
use crate::{Color, Context, Frame, Rng, Texture, math};
use glam::{Vec2, vec2};
use std::f32::consts::TAU;
use std::ops::Range;

/// The most that one [`Particles`] holds. Further ones are not emitted.
pub(super) const LIMIT: usize = 1_000_000;

#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Particle {
    position: Vec2,
    velocity: Vec2,
    /// From 0 at its birth to 1 at its end, and how much of that passes in a second.
    age: f32,
    aging: f32,
    /// A random number from -1 to 1 that sets it apart in size and spin.
    variation: f32,
    color: Color,
}

#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Shape {
    Circle,
    Square,
    Sprite(Texture),
}

/// Particles of one kind, and the way they move and look. They shrink or grow, and fade as they end.
///
/// They are only looks: they have random numbers of their own, and belong in no checksum.
///
/// ```
/// # use engine::prelude::*;
/// # fn f(cx: &mut Context, frame: &mut Frame, brick: Rect) {
/// let mut sparks = Particles::new().speed(60.0..240.0).gravity(vec2(0.0, 500.0));
/// sparks.burst(brick.center(), 40).color(Color::GOLD).area(brick.size());
/// sparks.tick(cx); // in each `update`
/// frame.additive(|frame| sparks.draw(frame)); // in `draw`
/// # }
/// ```
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Particles {
    live: Vec<Particle>,
    rng: Rng,
    speed: Range<f32>,
    life: Range<f32>,
    size: (f32, f32),
    end_color: Option<Color>,
    gravity: Vec2,
    drag: f32,
    spin: f32,
    shape: Shape,
    /// The last tick in which they moved, and its length.
    moved: (u64, f32),
}

crate::base::opaque_debug!(Particles);

impl Default for Particles {
    fn default() -> Self {
        Self::new()
    }
}

impl Particles {
    /// Circles 8 across that fly at 40 to 160 units a second and shrink away in 0.4 to 0.8 seconds.
    pub const fn new() -> Self {
        Self {
            live: Vec::new(),
            rng: Rng::new(0),
            speed: 40.0..160.0,
            life: 0.4..0.8,
            size: (8.0, 0.0),
            end_color: None,
            gravity: Vec2::ZERO,
            drag: 0.0,
            spin: 0.0,
            shape: Shape::Circle,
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

    /// Sets their width at the start and at the end. Each differs from it by up to a quarter.
    pub fn size(self, start: f32, end: f32) -> Self {
        Self { size: (start, end), ..self }
    }

    /// Has them turn to a colour as they age.
    pub fn end_color(self, color: Color) -> Self {
        Self { end_color: Some(color), ..self }
    }

    /// Sets their acceleration.
    pub fn gravity(self, gravity: Vec2) -> Self {
        Self { gravity, ..self }
    }

    /// Slows them down: in a second their speed falls by a factor of e to the power of `drag`.
    pub fn drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    /// Has squares and sprites turn either way, by up to so many radians a second.
    pub fn spin(self, spin: f32) -> Self {
        Self { spin, ..self }
    }

    /// Draws them as squares.
    pub fn squares(self) -> Self {
        Self { shape: Shape::Square, ..self }
    }

    /// Draws them with a texture.
    pub fn sprite(self, texture: Texture) -> Self {
        Self { shape: Shape::Sprite(texture), ..self }
    }

    /// Emits `count` of them at once.
    pub fn burst(&mut self, position: Vec2, count: usize) -> Emission<'_> {
        let [area, velocity] = [Vec2::ZERO; 2];
        let (color, aim, span) = (Color::WHITE, (0.0, TAU), 0.0);
        Emission { particles: self, position, count, color, area, velocity, aim, span }
    }

    /// Emits this tick's share of a steady stream. Call it in each tick for as long as it flows.
    pub fn stream(&mut self, cx: &Context, position: Vec2, per_second: f32) -> Emission<'_> {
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
    #[deprecated(since = "0.1.1", note = "use `tick`")]
    pub fn update(&mut self, cx: &Context) {
        self.tick(cx);
    }

    /// Draws them, between ticks.
    pub fn draw(&self, frame: &mut Frame) {
        let behind = lag(self.moved.0, frame) * self.moved.1;
        let spins = self.spin != 0.0;
        // A loop for each shape keeps the choice out of the loop.
        match self.shape {
            Shape::Circle => self.each(behind, |center, size, color, _| {
                frame.circle(center, size * 0.5).color(color);
            }),
            Shape::Square => self.each(behind, |center, size, color, angle| {
                let square = frame.rect(crate::Rect::centered(center, Vec2::splat(size)));
                drop(if spins { square.rotate(angle) } else { square }.color(color));
            }),
            Shape::Sprite(texture) => {
                let pixels = frame.assets().size(texture).x;
                self.each(behind, |center, size, color, angle| {
                    let sprite = frame.sprite(texture, center).centered().scale(size / pixels);
                    drop(if spins { sprite.rotate(angle) } else { sprite }.color(color));
                });
            }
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

    /// Gives `paint` the centre, width, colour and angle that each had `behind` seconds ago.
    #[inline(always)]
    fn each(&self, behind: f32, mut paint: impl FnMut(Vec2, f32, Color, f32)) {
        let (start, growth) = (self.size.0, self.size.1 - self.size.0);
        for &Particle { position, velocity, age, aging, variation, color } in &self.live {
            let age = age - aging * behind;
            // One that was emitted after `update` is not yet born in this frame.
            if age >= 0.0 {
                let color = self.end_color.map_or(color, |end| color.mix(end, age));
                paint(
                    position - velocity * behind,
                    (start + growth * age) * (1.0 + 0.25 * variation),
                    color.mix(Color { a: 0, ..color }, age * age * age),
                    variation * (TAU + self.spin * age / aging),
                );
            }
        }
    }
}

/// This tick's share of a steady stream.
pub(super) fn due_this_tick(cx: &Context, per_second: f32) -> usize {
    let due = |tick: u64| (tick as f64 * f64::from(cx.dt) * f64::from(per_second)) as u64;
    (due(cx.input.tick + 1) - due(cx.input.tick)).min(LIMIT as u64) as usize
}

/// The options of [`Particles::burst`] and [`Particles::stream`], which emit at the end of the
/// statement.
pub struct Emission<'a> {
    particles: &'a mut Particles,
    position: Vec2,
    count: usize,
    color: Color,
    area: Vec2,
    velocity: Vec2,
    aim: (f32, f32),
    /// The seconds over which the births are spread, so that a stream shows no bands.
    span: f32,
}

impl Emission<'_> {
    /// Sets the colour, which starts white.
    pub fn color(mut self, color: Color) -> Self {
        self.color = color;
        self
    }

    /// Scatters them over a rectangle of this size about the position.
    pub fn area(mut self, size: Vec2) -> Self {
        self.area = size;
        self
    }

    /// Sends them along `direction`, in a fan `spread` radians wide, instead of all round.
    pub fn aim(mut self, direction: Vec2, spread: f32) -> Self {
        self.aim = (math::atan2(direction.y, direction.x), spread);
        self
    }

    /// Adds the velocity of what emits them.
    pub fn velocity(mut self, velocity: Vec2) -> Self {
        self.velocity = velocity;
        self
    }
}

impl Drop for Emission<'_> {
    fn drop(&mut self) {
        let Particles { live, rng, speed, life, .. } = self.particles;
        for _ in 0..self.count.min(LIMIT - live.len()) {
            let [x, y, turn, variation] = [(); 4].map(|()| rng.range(-0.5..0.5));
            let heading = Vec2::from_angle(self.aim.0 + self.aim.1 * turn);
            let velocity = self.velocity + heading * rng.range(speed.clone());
            let flown = velocity * rng.range(0.0..self.span);
            live.push(Particle {
                position: self.position + self.area * vec2(x, y) + flown,
                velocity,
                age: 0.0,
                aging: 1.0 / rng.range(life.clone()).max(1e-6),
                variation: variation * 2.0,
                color: self.color,
            });
        }
    }
}
