//! Sparks, smoke, dust and confetti. How they move is in `particle_pool`.

use super::particle_pool::{Pool, due_this_tick};
use crate::{Color, Context, Frame, Rect, Texture, math};
use glam::{Vec2, vec2};
use std::f32::consts::TAU;
use std::ops::Range;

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
    pool: Pool<Vec2>,
    shape: Shape,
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
        Self { pool: Pool::new(40.0..160.0, 8.0, Vec2::ZERO), shape: Shape::Circle }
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

    /// Sets their width at the start and at the end. Each differs from it by up to a quarter.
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
    pub fn gravity(mut self, gravity: Vec2) -> Self {
        self.pool.gravity = gravity;
        self
    }

    /// Slows them down: in a second their speed falls by a factor of e to the power of `drag`.
    pub fn drag(mut self, drag: f32) -> Self {
        self.pool.drag = drag;
        self
    }

    /// Has squares and sprites turn either way, by up to so many radians a second.
    pub fn spin(mut self, spin: f32) -> Self {
        self.pool.spin = spin;
        self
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
        Emission {
            particles: self,
            position,
            count,
            color: Color::WHITE,
            area: Vec2::ZERO,
            velocity: Vec2::ZERO,
            angle: 0.0,
            spread: TAU,
            span: 0.0,
        }
    }

    /// Emits this tick's share of a steady stream. Call it in each tick for as long as it flows.
    pub fn stream(&mut self, cx: &Context, position: Vec2, per_second: f32) -> Emission<'_> {
        let mut emission = self.burst(position, due_this_tick(cx, per_second));
        emission.span = cx.dt;
        emission
    }

    /// Moves them on by one tick.
    pub fn tick(&mut self, cx: &Context) {
        self.pool.tick(cx);
    }

    /// The earlier name of [`tick`](Self::tick).
    #[deprecated(since = "0.1.1", note = "use `tick`")]
    pub fn update(&mut self, cx: &Context) {
        self.tick(cx);
    }

    /// Draws them, between ticks.
    pub fn draw(&self, frame: &mut Frame) {
        let pool = &self.pool;
        let behind = pool.seconds_behind(frame);
        let spins = pool.spin != 0.0;
        let faded = |color: Color, fade: f32| color.mix(Color { a: 0, ..color }, fade);
        // A loop for each shape keeps the choice out of the loop.
        match self.shape {
            Shape::Circle => pool.each(behind, |it| {
                frame.circle(it.center, it.size * 0.5).color(faded(it.color, it.fade));
            }),
            Shape::Square => pool.each(behind, |it| {
                let square = frame.rect(Rect::centered(it.center, Vec2::splat(it.size)));
                let square = if spins { square.rotate(it.angle) } else { square };
                square.color(faded(it.color, it.fade));
            }),
            Shape::Sprite(texture) => {
                let pixels = frame.assets().size(texture).x;
                pool.each(behind, |it| {
                    let sprite =
                        frame.sprite(texture, it.center).centered().scale(it.size / pixels);
                    let sprite = if spins { sprite.rotate(it.angle) } else { sprite };
                    sprite.color(faded(it.color, it.fade));
                });
            }
        }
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

/// The options of [`Particles::burst`] and [`Particles::stream`], which emit at the end of the
/// statement.
pub struct Emission<'a> {
    particles: &'a mut Particles,
    position: Vec2,
    count: usize,
    color: Color,
    area: Vec2,
    velocity: Vec2,
    /// The middle of the fan in which they set out, and its width.
    angle: f32,
    spread: f32,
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
        self.angle = math::atan2(direction.y, direction.x);
        self.spread = spread;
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
        let pool = &mut self.particles.pool;
        for _ in 0..self.count.min(pool.room()) {
            let [x, y, turn, variation] = [(); 4].map(|()| pool.rng.range(-0.5..0.5));
            let heading = Vec2::from_angle(self.angle + self.spread * turn);
            let velocity = self.velocity + heading * pool.random_speed();
            let position = self.position + self.area * vec2(x, y);
            pool.emit(position, velocity, self.span, variation * 2.0, self.color);
        }
    }
}
