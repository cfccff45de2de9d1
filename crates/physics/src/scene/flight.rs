//! The swept ball: one ball's way through one step.
//!
//! A ball is never moved first and tested afterwards, so it cannot tunnel. Instead:
//!
//! 1. Sweep the ball along the rest of its way, to find the first time of impact
//!    ([`Flight::next_impact`]). If there is none, go to the end of the way.
//! 2. Advance to that time, and ask the game for its response ([`Flight::meet`]).
//! 3. Work out the new way for the time that is left, and go back to 1.
//!
//! The loop itself is `Scene::try_move_ball`. Among colliders that stand still, step 3 is just
//! [`reflect`]. The rest of this file is for colliders that move, which raise three more cases:
//!
//! - **Pushed.** A collider comes on faster than the ball leaves. The ball keeps its own velocity,
//!   but for the rest of the step it travels as fast as it must to stay clear.
//! - **Squeezed.** A turning collider pushes the ball into a wall, and it slides along that wall.
//! - **Pinned.** It has no way to go, so it stops. [`Flight::finish`] then frees it.
//!
//! Time is a fraction of the step, so a velocity is often given as a *travel*: the distance that it
//! would cover in the whole step, `velocity * dt`. All of it is in `f64`.

use super::sweep::{Impact, Sweep};
use super::{Ball, Bounced, ColliderId, Hit, Response, Scene, Slot};
use crate::Shape;
use crate::error::{Result, finite_vector, not_negative};
use crate::geometry::convex::{PARALLEL, TimeOfImpact};
use glam::{DVec2, Vec2};

/// A ball is pinned once colliders that move in a straight line have caught it this often in a
/// step, with hardly any way between. In a closing gap, the hits would otherwise never end.
const MAX_STUCK_COUNT: u32 = 8;
/// The same limit for turning colliders and for rebounds. It is higher, since a turning collider
/// that merely carries a ball catches it up to 32 times in a step: see `RigidMotion::clearance`.
const MAX_CARRY_COUNT: u32 = 128;
/// A ball that is pushed gains this many skins a step on its pusher, so that the next sweep finds
/// it leaving in spite of rounding.
const PUSH_MARGIN: f64 = 1.0 / 16.0;
/// The sine of the narrowest wedge, about 3°, out of which a ball can be squeezed. The speed that
/// this takes is the pusher's over that sine.
const MIN_WEDGE_SINE: f64 = 0.05;

/// A ball in the middle of its step.
#[derive(Clone)]
pub(super) struct Flight {
    /// Where the centre is now.
    pub from: DVec2,
    /// How far it goes in the rest of the step, if it meets nothing.
    pub motion: DVec2,
    /// The fraction of the step that is still to come.
    pub time_left: f64,
    /// The ball's own velocity. A push adds to `motion`, but not to this.
    pub velocity: DVec2,
    pub report: Bounced,
    /// The collider that is pushing it, if one is.
    pusher: Option<ColliderId>,
    /// What that push demands, if the pusher is turning.
    turning_push: Option<Push>,
    /// The colliders that it is passing through, which its sweeps ignore.
    passing: Vec<u32>,
    stuck_count: u32,
    carry_count: u32,
    /// Where it last changed direction.
    last_bounce: DVec2,
    dt: f64,
}

/// To stay clear of its pusher, a ball must travel at least this far along this normal.
#[derive(Clone, Copy)]
struct Push {
    normal: DVec2,
    travel: f64,
}

/// A ball keeps each vector twice: in a public `f32` field, and in `f64`. This gives the second,
/// unless the game has changed the first since the last step.
#[inline]
fn refine(public: Vec2, fine: DVec2) -> DVec2 {
    if fine.as_vec2() == public { fine } else { public.as_dvec2() }
}

/// Reflects a velocity that points into a surface. One that points away is left as it is.
///
/// By Newton's law of restitution, the part along the normal `n` is reversed and scaled by the
/// restitution `e`, and the part along the surface stays:
///
/// ```text
/// v' = v + (-e·(v·n) - v·n)·n = v - (1 + e)·(v·n)·n
/// ```
#[inline]
fn reflect(velocity: DVec2, normal: DVec2, restitution: f64) -> DVec2 {
    let incoming = velocity.dot(normal);
    if incoming >= 0.0 {
        return velocity;
    }
    // After a graze or a dead bounce, rounding could leave the ball heading inward by a hair, and
    // it would hit the surface again at once. So it leaves at an angle that a sweep can tell.
    let least_outgoing = 4.0 * PARALLEL * velocity.abs().element_sum();
    let outgoing = (-incoming * restitution).max(least_outgoing);
    velocity + normal * (outgoing - incoming)
}

impl Flight {
    /// The start of a step of `dt` seconds.
    #[inline]
    pub fn new(ball: &Ball, dt: f32) -> Result<Self> {
        finite_vector("position", ball.position)?;
        finite_vector("velocity", ball.velocity)?;
        not_negative("radius", ball.radius)?;
        not_negative("dt", dt)?;
        let velocity = refine(ball.velocity, ball.fine_velocity);
        Ok(Self {
            from: refine(ball.position, ball.fine_position),
            motion: velocity * f64::from(dt),
            time_left: 1.0,
            velocity,
            report: Bounced::default(),
            pusher: None,
            turning_push: None,
            passing: Vec::new(),
            stuck_count: 0,
            carry_count: 0,
            last_bounce: DVec2::INFINITY,
            dt: f64::from(dt),
        })
    }

    /// The first collider on the rest of the ball's way.
    #[inline]
    pub fn next_impact(&self, scene: &Scene, ball: &Ball) -> Option<Impact> {
        let shape = Shape::disc(ball.radius);
        scene.sweep(&self.sweep(scene, ball, &shape), |index, _, _| !self.passing.contains(&index))
    }

    /// Goes on by a `fraction` of the rest of the way.
    #[inline]
    pub fn advance(&mut self, fraction: f64) {
        debug_assert!((0.0..=1.0).contains(&fraction), "time never runs back or past the step");
        self.from += self.motion * fraction;
        self.motion *= 1.0 - fraction;
        self.time_left *= 1.0 - fraction;
    }

    /// Goes up to `impact`, and does as `respond` says. Returns whether the ball goes on.
    #[inline]
    pub fn meet(
        &mut self,
        scene: &Scene,
        ball: &Ball,
        impact: Impact,
        respond: &mut impl FnMut(&Hit, Vec2) -> Response,
    ) -> Result<bool> {
        let slot = &scene.slots[impact.index as usize];
        let toi = impact.toi;

        // Move to the moment of impact. The game is told its time as a fraction of the whole step.
        let mut hit = scene.hit(&self.sweep(scene, ball, &Shape::disc(ball.radius)), impact);
        self.advance(toi.time);
        hit.time = (1.0 - self.time_left) as f32;

        let is_pinned = self.stuck_count > MAX_STUCK_COUNT || self.carry_count > MAX_CARRY_COUNT;
        if is_pinned || self.report.hits >= ball.max_hits {
            return Ok(false);
        }

        // Ask the game, unless this is only a pusher catching up again: a push counts as one hit.
        let was_pushing = [ball.pusher, self.pusher].contains(&Some(hit.collider));
        let response = if was_pushing && self.velocity.dot(toi.normal) >= 0.0 {
            if !toi.turning {
                self.stuck_count += 1;
            }
            Response::Bounce
        } else {
            self.report.hits += 1;
            respond(&hit, self.velocity.as_vec2())
        };

        // Do as it says. A sensor stops nothing, so there the ball always passes.
        match response {
            Response::Stop => return Ok(false),
            Response::Redirect(velocity) => {
                finite_vector("redirected velocity", velocity)?;
                self.velocity = velocity.as_dvec2();
                if hit.sensor {
                    self.redirect(scene, ball, self.velocity);
                    self.passing.push(impact.index);
                    return Ok(true);
                }
                // The new velocity may point into the collider, so it is bounced below.
            }
            Response::Rebound(restitution) if !hit.sensor => {
                not_negative("restitution", restitution)?;
                self.rebound(scene, ball, slot, toi, restitution.min(1.0).into());
                return Ok(true);
            }
            Response::Bounce if !hit.sensor => {}
            Response::Bounce | Response::Rebound(_) | Response::Pass => {
                self.passing.push(impact.index);
                return Ok(true);
            }
        }
        self.forget_passed(scene, ball);
        Ok(self.bounce(slot, hit.collider, toi, f64::from(ball.radius), f64::from(scene.skin())))
    }

    /// Reflects the ball at its own speed, and has it pushed if that is too slow to get away.
    /// Returns false if it is pinned.
    #[inline]
    fn bounce(
        &mut self,
        slot: &Slot,
        id: ColliderId,
        toi: TimeOfImpact,
        radius: f64,
        skin: f64,
    ) -> bool {
        let normal = toi.normal;
        self.velocity = reflect(self.velocity, normal, 1.0);
        let mut travel = self.velocity * self.dt;

        if self.pusher.is_some_and(|pusher| pusher != id) {
            // One collider has pushed the ball into another.
            let Some(squeezed) = self.squeeze(slot, toi, travel, skin) else { return false };
            travel = squeezed;
            self.carry_count += 1;
        } else if toi.turning {
            // The collider turns, and may catch up with the ball.
            let needed = self.travel_to_clear(slot, toi, travel) + skin * PUSH_MARGIN;
            if needed > travel.dot(normal) {
                travel += normal * (needed - travel.dot(normal));
                self.pusher = Some(id);
                self.turning_push = Some(Push { normal, travel: needed });
            }
            self.carry_count += 1;
        } else if slot.motion != Vec2::ZERO {
            // The collider moves in a straight line, and may gain on the ball.
            let gain = (slot.motion.as_dvec2() - travel).dot(normal);
            if gain > 0.0 {
                travel += normal * (gain + skin * PUSH_MARGIN);
                self.pusher = Some(id);
            }
            let hardly_any_way = radius / 4.0 + 16.0 * skin;
            if self.from.distance(self.last_bounce) < hardly_any_way {
                self.stuck_count += 1;
            }
        }

        self.motion = travel * self.time_left;
        self.last_bounce = self.from;
        true
    }

    /// The travel that takes the ball out of the wedge between a turning pusher and `wall`, if it
    /// can get out.
    ///
    /// Two conditions must hold: the travel `x` must clear the wall, and it must give the pusher
    /// what that demands, `x·p ≥ d`. The first is met by adding along the wall's normal. Adding
    /// `s` along the wall's tangent `t` leaves that as it is, and meets the second for
    /// `s = (d - x·p) / (t·p)`.
    fn squeeze(
        &self,
        wall: &Slot,
        toi: TimeOfImpact,
        mut travel: DVec2,
        skin: f64,
    ) -> Option<DVec2> {
        let push = self.turning_push?;
        let tangent = toi.normal.perp();
        let wedge_sine = tangent.dot(push.normal);
        if wedge_sine.abs() < MIN_WEDGE_SINE {
            return None;
        }
        let short_of_wall = self.travel_to_clear(wall, toi, travel) - travel.dot(toi.normal) + skin;
        travel += toi.normal * short_of_wall.max(0.0);
        let short_of_push = push.travel - travel.dot(push.normal);
        Some(travel + tangent * (short_of_push.max(0.0) / wedge_sine))
    }

    /// Reflects the ball as seen from the moving surface, so that it takes on that surface's speed.
    /// With the surface's velocity `u`, that is `v' = u + reflect(v - u)`.
    fn rebound(
        &mut self,
        scene: &Scene,
        ball: &Ball,
        slot: &Slot,
        toi: TimeOfImpact,
        restitution: f64,
    ) {
        let surface = slot.rigid_motion().velocity_at(self.from, 1.0 - self.time_left) / self.dt;
        let velocity = surface + reflect(self.velocity - surface, toi.normal, restitution);
        self.redirect(scene, ball, velocity);

        let skin = f64::from(scene.skin());
        if slot.motion != Vec2::ZERO || slot.swing > 0.0 {
            // A dead bounce only keeps pace with the surface, so push the ball clear of it.
            let travel = velocity * self.dt;
            let needed = self.travel_to_clear(slot, toi, travel) + skin * PUSH_MARGIN;
            let shortfall = needed - travel.dot(toi.normal);
            self.motion += toi.normal * (shortfall.max(0.0) * self.time_left);
            if self.from.distance(self.last_bounce) < f64::from(ball.radius) + skin {
                self.carry_count += 1;
            }
        } else if self.motion.length() < skin / 16.0 {
            // In a corner, a ball that loses speed would hit each wall in turn for ever, by ever
            // smaller moves. Once they are far too small to show, it rests.
            self.motion = DVec2::ZERO;
        }
        self.last_bounce = self.from;
    }

    /// The travel along the normal with which the ball just stays clear of a collider. For one
    /// that moves straight, that is the collider's own. One that turns curves towards the ball's
    /// straight way, and so needs more.
    fn travel_to_clear(&self, slot: &Slot, toi: TimeOfImpact, travel: DVec2) -> f64 {
        if !toi.turning {
            return slot.motion.as_dvec2().dot(toi.normal);
        }
        let collider = slot.rigid_motion();
        let now = 1.0 - self.time_left;
        let surface = collider.velocity_at(self.from, now).dot(toi.normal);
        let keeping_pace = travel + toi.normal * (surface - travel.dot(toi.normal)).max(0.0);
        surface + collider.clearance(self.from, keeping_pace, now)
    }

    /// Goes on from here at `velocity`, with nothing pushing.
    #[inline]
    pub fn redirect(&mut self, scene: &Scene, ball: &Ball, velocity: DVec2) {
        self.forget_passed(scene, ball);
        self.velocity = velocity;
        self.motion = velocity * (self.dt * self.time_left);
        self.pusher = None;
        self.turning_push = None;
    }

    /// Stops ignoring the colliders that the ball has come out of. A straight way enters a convex
    /// collider only once, but after a change of direction the ball may come back to it.
    #[inline]
    fn forget_passed(&mut self, scene: &Scene, ball: &Ball) {
        if self.passing.is_empty() {
            return;
        }
        let shape = Shape::disc(ball.radius);
        let sweep = self.sweep(scene, ball, &shape);
        self.passing.retain(|&index| {
            let (depth, _) = sweep.depth(&scene.slots[index as usize]);
            depth > -sweep.skin
        });
    }

    /// Ends the step: frees the ball from any collider that has moved onto it, and writes it back.
    #[inline]
    pub fn finish(&self, scene: &Scene, ball: &mut Ball) -> Bounced {
        let mut report = Bounced { unspent: (self.time_left * self.dt) as f32, ..self.report };
        let mut position = self.from;
        if scene.any_mobile {
            // Even if the ball stopped early, the colliders have made their whole move.
            let shape = Shape::disc(ball.radius);
            let sweep = Sweep { time_left: 0.0, swing: 0.0, ..self.sweep(scene, ball, &shape) };
            match scene.depenetrate(&sweep, &self.passing) {
                Some(free) => position = free,
                None => report.crushed = true,
            }
        }
        ball.fine_position = position;
        ball.fine_velocity = self.velocity;
        ball.position = position.as_vec2();
        ball.velocity = self.velocity.as_vec2();
        ball.pusher = self.pusher;
        report
    }

    /// The rest of the ball's way, among colliders that make the rest of their move meanwhile.
    #[inline]
    fn sweep<'a>(&self, scene: &Scene, ball: &Ball, shape: &'a Shape) -> Sweep<'a> {
        let still = Sweep::new(shape, self.from, self.motion, f64::from(scene.skin()), ball.mask);
        Sweep { time_left: self.time_left, swing: f64::from(scene.max_swing), ..still }
    }
}
