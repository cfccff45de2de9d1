//! A ball that reflects and goes on until the step's time is spent.

use super::{ALL_LAYERS, ColliderId, Hit, Scene, sweep::Sweep};
use crate::Shape;
use crate::error::{Result, finite_vector, not_negative};
use crate::geometry::convex::PARALLEL;
use glam::{DVec2, Vec2};

/// How often in one step a ball may rattle against a moving collider before it counts as pinched.
const MAX_STUCK_COUNT: u32 = 8;

/// A circle that [`Scene::bounce`] moves. It is not a collider: balls pass through each other.
///
/// Keep one from step to step and change its fields freely. It remembers its path more finely
/// than `f32`, so that rounding never adds up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Ball {
    /// The centre.
    pub position: Vec2,
    /// In units a second.
    pub velocity: Vec2,
    /// May be 0.
    pub radius: f32,
    /// The layers that it meets; all by default.
    pub mask: u32,
    /// The most hits in one step; 10,000 by default.
    pub max_hits: u32,
    /// How hard it shoves bodies in [`World::bounce`](crate::World::bounce). By default its area,
    /// as for a body of density 1.
    pub mass: f32,
    fine_position: DVec2,
    fine_velocity: DVec2,
    /// The collider that was pushing it when the last step ended.
    pusher: Option<ColliderId>,
}

impl Ball {
    /// A ball at `position`. Its numbers are checked each time that it is moved.
    pub fn new(position: Vec2, velocity: Vec2, radius: f32) -> Self {
        Self {
            position,
            velocity,
            radius,
            mask: ALL_LAYERS,
            max_hits: 10_000,
            mass: std::f32::consts::PI * radius * radius,
            fine_position: position.as_dvec2(),
            fine_velocity: velocity.as_dvec2(),
            pusher: None,
        }
    }
}

/// What a ball does about a hit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Response {
    /// Reflect, at the same speed. At a sensor this means `Pass`.
    Bounce,
    /// Go on through the collider.
    Pass,
    /// End the step here. The velocity stays as it is.
    Stop,
    /// Go on with this velocity, reflected if it points into a solid collider.
    Redirect(Vec2),
}

/// How a ball's step went.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Bounced {
    /// How many hits the caller was shown.
    pub hits: u32,
    /// Seconds left over because the ball was stopped or pinched, or reached its `max_hits`.
    pub unspent: f32,
    /// A moving collider covers the ball, and fixed ones leave it no way out.
    pub crushed: bool,
}

/// The fine value, unless the caller has changed the public one.
#[inline]
fn refine(public: Vec2, fine: DVec2) -> DVec2 {
    if fine.as_vec2() == public { fine } else { public.as_dvec2() }
}

/// Reflects a velocity that points into a surface, so that it clearly leaves.
fn rebound(velocity: DVec2, normal: DVec2) -> DVec2 {
    let into = velocity.dot(normal);
    let least = 4.0 * PARALLEL * velocity.abs().element_sum();
    if into < 0.0 { velocity + normal * ((-into).max(least) - into) } else { velocity }
}

impl Scene {
    /// Moves `ball` for `dt` seconds, asking `respond` about each hit in the order they happen.
    ///
    /// A bounce never changes the ball's speed. A collider that moves faster than the ball can
    /// leave pushes it along, which counts as one hit. One that pins it against something else
    /// squeezes it out to the nearest free place on the same side of every fixed collider.
    ///
    /// ```
    /// # use physics::{Ball, Response, Scene, Shape, vec2};
    /// let mut scene = Scene::new();
    /// let wall = scene.insert(Shape::segment(vec2(50.0, -9.0), vec2(50.0, 9.0))?)?;
    /// let mut ball = Ball::new(vec2(0.0, 0.0), vec2(100.0, 0.0), 5.0);
    /// let mut struck = Vec::new();
    /// scene.bounce(&mut ball, 1.0, |hit| {
    ///     struck.push(hit.collider);
    ///     Response::Bounce
    /// })?;
    /// assert_eq!((struck, ball.position.round()), (vec![wall], vec2(-10.0, 0.0)));
    /// # Ok::<(), physics::Error>(())
    /// ```
    pub fn bounce(
        &self,
        ball: &mut Ball,
        dt: f32,
        mut respond: impl FnMut(&Hit) -> Response,
    ) -> Result<Bounced> {
        self.move_ball(ball, dt, |hit, _| respond(hit))
    }

    /// [`bounce`](Self::bounce), where `respond` is also given the incoming velocity.
    #[inline]
    pub(crate) fn move_ball(
        &self,
        ball: &mut Ball,
        dt: f32,
        mut respond: impl FnMut(&Hit, Vec2) -> Response,
    ) -> Result<Bounced> {
        finite_vector("position", ball.position).and(finite_vector("velocity", ball.velocity))?;
        not_negative("radius", ball.radius).and(not_negative("dt", dt))?;
        let mut report = Bounced::default();
        if dt == 0.0 {
            return Ok(report);
        }
        let (shape, dt, skin) = (Shape::disc(ball.radius), f64::from(dt), f64::from(self.skin()));
        let mut velocity = refine(ball.velocity, ball.fine_velocity);
        let from = refine(ball.position, ball.fine_position);
        let mut sweep =
            Sweep { time_left: 1.0, ..Sweep::new(&shape, from, velocity * dt, skin, ball.mask) };
        // What the ball is passing through, and what is pushing it.
        let (mut passing, mut pusher) = (Vec::new(), None);
        let (mut stuck_count, mut last_turn) = (0, DVec2::INFINITY);
        loop {
            let Some(impact) = self.sweep(&sweep, |index, _, _| !passing.contains(&index)) else {
                (sweep.from, sweep.time_left) = (sweep.from + sweep.motion, 0.0);
                break;
            };
            let (slot, toi) = (&self.slots[impact.index as usize], impact.toi);
            let mut hit = self.hit(&sweep, impact);
            sweep.from += sweep.motion * toi.time;
            sweep.motion *= 1.0 - toi.time;
            sweep.time_left *= 1.0 - toi.time;
            hit.time = (1.0 - sweep.time_left) as f32;
            if report.hits >= ball.max_hits || stuck_count > MAX_STUCK_COUNT {
                break;
            }
            let was_pushing = ball.pusher == Some(hit.collider) || pusher == Some(hit.collider);
            let response = if was_pushing && velocity.dot(toi.normal) >= 0.0 {
                stuck_count += 1;
                Response::Bounce
            } else {
                report.hits += 1;
                respond(&hit, velocity.as_vec2())
            };
            match response {
                Response::Stop => break,
                Response::Redirect(new) => {
                    finite_vector("redirected velocity", new)?;
                    velocity = new.as_dvec2();
                }
                Response::Bounce if !hit.sensor => {}
                Response::Bounce | Response::Pass => {
                    passing.push(impact.index);
                    continue;
                }
            }
            // A straight sweep enters a convex collider once, but after a turn it may come back.
            passing.retain(|&index| sweep.depth(&self.slots[index as usize]).0 > -skin);
            if hit.sensor {
                passing.push(impact.index);
                (sweep.motion, pusher) = (velocity * (dt * sweep.time_left), None);
                continue;
            }
            velocity = rebound(velocity, toi.normal);
            if pusher.is_some_and(|pusher| pusher != hit.collider) {
                break;
            }
            let mut travel = velocity * dt;
            if slot.motion != Vec2::ZERO {
                let gaining = (slot.motion.as_dvec2() - travel).dot(toi.normal);
                if gaining > 0.0 {
                    travel += toi.normal * (gaining + skin / 16.0);
                    pusher = Some(hit.collider);
                }
                let close = f64::from(ball.radius) / 4.0 + 16.0 * skin;
                stuck_count += u32::from(sweep.from.distance(last_turn) < close);
            }
            (sweep.motion, last_turn) = (travel * sweep.time_left, sweep.from);
        }
        report.unspent = (sweep.time_left * dt) as f32;
        if self.any_mobile {
            let free = self.depenetrate(&Sweep { time_left: 0.0, ..sweep }, &passing);
            (sweep.from, report.crushed) = (free.unwrap_or(sweep.from), free.is_none());
        }
        (ball.fine_position, ball.fine_velocity, ball.pusher) = (sweep.from, velocity, pusher);
        (ball.position, ball.velocity) = (sweep.from.as_vec2(), velocity.as_vec2());
        Ok(report)
    }
}
