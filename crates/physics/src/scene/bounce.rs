//! A ball that reflects and goes on until the step's time is spent.
//!
//! This file has the public types and the loop. `flight.rs` explains the algorithm, and has its steps.

use super::{ALL_LAYERS, ColliderId, Hit, Scene, flight::Flight};
use crate::error::{OrPanic, Result};
use glam::{DVec2, Vec2};

/// A circle that [`Scene::move_ball`] moves. It is not a collider, and meets other balls only in
/// [`Scene::move_balls`].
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
    /// The layers that it is on; 1 by default. Two balls meet if each one's mask has the other.
    pub layers: u32,
    /// The most hits in one step; 10,000 by default.
    pub max_hits: u32,
    /// How hard it pushes other balls, and bodies in [`World::move_ball`](crate::World::move_ball). By
    /// default its area, as for a body of density 1.
    pub mass: f32,
    /// From 0 (dead) to 1 (elastic, the default). Two balls use the lesser of theirs. Against
    /// colliders, [`Response::Rebound`] decides instead.
    pub restitution: f32,
    /// `position` and `velocity` as the last step left them, before they were rounded to `f32`.
    pub(super) fine_position: DVec2,
    pub(super) fine_velocity: DVec2,
    /// The collider that was pushing it when the last step ended.
    pub(super) pusher: Option<ColliderId>,
}

impl Ball {
    /// A ball at `position`. Its numbers are checked each time that it is moved.
    pub fn new(position: Vec2, velocity: Vec2, radius: f32) -> Self {
        Self {
            position,
            velocity,
            radius,
            mask: ALL_LAYERS,
            layers: 1,
            max_hits: 10_000,
            restitution: 1.0,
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
    /// Reflect off the surface as it moves and turns, with this restitution from 0 to 1, and so
    /// take its speed: a bat or a flipper. At a sensor this means `Pass`.
    Rebound(f32),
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

impl Scene {
    /// Moves `ball` for `dt` seconds, asking `respond` about each hit in the order they happen.
    ///
    /// [`Response::Bounce`] never changes the ball's speed. A collider that moves faster than the
    /// ball can leave pushes it along, which counts as one hit. One that pins it against something
    /// else squeezes it out to the nearest free place on the same side of every fixed collider.
    ///
    /// ```
    /// # use physics::{Ball, Response, Scene, Shape, vec2};
    /// let mut scene = Scene::new();
    /// let wall = scene.add(Shape::new_segment(vec2(50.0, -9.0), vec2(50.0, 9.0)));
    /// let mut ball = Ball::new(vec2(0.0, 0.0), vec2(100.0, 0.0), 5.0);
    /// let mut struck = Vec::new();
    /// scene.move_ball(&mut ball, 1.0, |hit| {
    ///     struck.push(hit.collider);
    ///     Response::Bounce
    /// });
    /// assert_eq!((struck, ball.position.round()), (vec![wall], vec2(-10.0, 0.0)));
    /// ```
    #[track_caller]
    pub fn move_ball(
        &self,
        ball: &mut Ball,
        dt: f32,
        mut respond: impl FnMut(&Hit) -> Response,
    ) -> Bounced {
        self.try_move_ball(ball, dt, |hit, _| respond(hit)).or_panic()
    }

    /// [`move_ball`](Self::move_ball), where `respond` is also given the incoming velocity.
    #[inline]
    pub(crate) fn try_move_ball(
        &self,
        ball: &mut Ball,
        dt: f32,
        mut respond: impl FnMut(&Hit, Vec2) -> Response,
    ) -> Result<Bounced> {
        let mut flight = Flight::new(ball, dt)?;
        if dt == 0.0 {
            return Ok(Bounced::default());
        }
        loop {
            let Some(impact) = flight.next_impact(self, ball) else {
                flight.advance(1.0);
                break;
            };
            let goes_on = flight.meet(self, ball, impact, &mut respond)?;
            if !goes_on {
                break;
            }
        }
        Ok(flight.finish(self, ball))
    }
}
