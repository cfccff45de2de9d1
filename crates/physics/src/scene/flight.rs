//! One ball's way through one step: sweep to the next impact, ask what to do, turn, and go on.

use super::sweep::{Impact, Sweep};
use super::{Ball, Bounced, ColliderId, Hit, Response, Scene, Slot};
use crate::Shape;
use crate::error::{Result, finite_vector, not_negative};
use crate::geometry::convex::{PARALLEL, TimeOfImpact};
use glam::{DVec2, Vec2};

/// How often in one step a ball may be caught again by a moving collider before it is pinched.
const MAX_STUCK_COUNT: u32 = 8;
/// The same for turning colliders, which catch a ball up to 32 times just by carrying it, and for
/// a ball that takes the speed of what it hits.
const MAX_CARRIES: u32 = 128;

/// A ball on its way. `travel` always means a distance for the whole step: velocity times `dt`.
#[derive(Clone)]
pub(super) struct Flight {
    pub from: DVec2,
    /// Where it goes in the rest of the step, if it meets nothing.
    pub motion: DVec2,
    /// That rest, as a fraction of the step.
    pub time_left: f64,
    pub velocity: DVec2,
    pub report: Bounced,
    /// A collider that is moving it faster than its own velocity does.
    pub pusher: Option<ColliderId>,
    /// If that one turns: its normal, and the travel along it that keeps the ball clear.
    carrier: Option<(DVec2, f64)>,
    /// What it is passing through.
    passing: Vec<u32>,
    stuck_count: u32,
    carries: u32,
    last_turn: DVec2,
    dt: f64,
}

/// The fine value, unless the caller has changed the public one.
#[inline]
fn refine(public: Vec2, fine: DVec2) -> DVec2 {
    if fine.as_vec2() == public { fine } else { public.as_dvec2() }
}

/// Turns back a velocity that points into a surface, so that it clearly leaves.
#[inline]
fn reflect(velocity: DVec2, normal: DVec2, restitution: f64) -> DVec2 {
    let into = velocity.dot(normal);
    let least = 4.0 * PARALLEL * velocity.abs().element_sum();
    if into < 0.0 {
        velocity + normal * ((-into * restitution).max(least) - into)
    } else {
        velocity
    }
}

impl Flight {
    #[inline]
    pub fn new(ball: &Ball, dt: f32) -> Result<Self> {
        finite_vector("position", ball.position).and(finite_vector("velocity", ball.velocity))?;
        not_negative("radius", ball.radius).and(not_negative("dt", dt))?;
        let velocity = refine(ball.velocity, ball.fine_velocity);
        Ok(Self {
            from: refine(ball.position, ball.fine_position),
            motion: velocity * f64::from(dt),
            time_left: 1.0,
            velocity,
            report: Bounced::default(),
            pusher: None,
            carrier: None,
            passing: Vec::new(),
            stuck_count: 0,
            carries: 0,
            last_turn: DVec2::INFINITY,
            dt: f64::from(dt),
        })
    }

    #[inline]
    fn sweep<'a>(&self, scene: &Scene, ball: &Ball, shape: &'a Shape) -> Sweep<'a> {
        let still = Sweep::new(shape, self.from, self.motion, f64::from(scene.skin()), ball.mask);
        Sweep { time_left: self.time_left, swing: f64::from(scene.max_swing), ..still }
    }

    /// The first collider on the rest of its way.
    #[inline]
    pub fn next_impact(&self, scene: &Scene, ball: &Ball) -> Option<Impact> {
        let shape = Shape::disc(ball.radius);
        scene.sweep(&self.sweep(scene, ball, &shape), |index, _, _| !self.passing.contains(&index))
    }

    /// Goes on by a `fraction` of the rest of its way.
    #[inline]
    pub fn advance(&mut self, fraction: f64) {
        self.from += self.motion * fraction;
        self.motion *= 1.0 - fraction;
        self.time_left *= 1.0 - fraction;
    }

    /// Goes on from here at `velocity`.
    #[inline]
    pub fn redirect(&mut self, scene: &Scene, ball: &Ball, velocity: DVec2) {
        self.forget_passed(scene, ball);
        self.velocity = velocity;
        self.motion = velocity * (self.dt * self.time_left);
        self.pusher = None;
        self.carrier = None;
    }

    /// A straight way enters a convex collider once, but after a turn it may come back.
    #[inline]
    fn forget_passed(&mut self, scene: &Scene, ball: &Ball) {
        if !self.passing.is_empty() {
            let shape = Shape::disc(ball.radius);
            let sweep = self.sweep(scene, ball, &shape);
            self.passing.retain(|&index| sweep.depth(&scene.slots[index as usize]).0 > -sweep.skin);
        }
    }

    /// Goes up to `impact` and does as `respond` says. Returns whether the ball goes on.
    #[inline]
    pub fn meet(
        &mut self,
        scene: &Scene,
        ball: &Ball,
        impact: Impact,
        respond: &mut impl FnMut(&Hit, Vec2) -> Response,
    ) -> Result<bool> {
        let (slot, toi) = (&scene.slots[impact.index as usize], impact.toi);
        let mut hit = scene.hit(&self.sweep(scene, ball, &Shape::disc(ball.radius)), impact);
        self.advance(toi.time);
        hit.time = (1.0 - self.time_left) as f32;
        let pinched = self.stuck_count > MAX_STUCK_COUNT || self.carries > MAX_CARRIES;
        if pinched || self.report.hits >= ball.max_hits {
            return Ok(false);
        }

        // A push counts as one hit, however often the pusher catches up.
        let was_pushing = [ball.pusher, self.pusher].contains(&Some(hit.collider));
        let response = if was_pushing && self.velocity.dot(toi.normal) >= 0.0 {
            self.stuck_count += u32::from(!toi.turning);
            Response::Bounce
        } else {
            self.report.hits += 1;
            respond(&hit, self.velocity.as_vec2())
        };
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

    /// The travel along the normal with which the ball just stays clear of a collider.
    fn travel_to_clear(&self, slot: &Slot, toi: TimeOfImpact, travel: DVec2) -> f64 {
        if !toi.turning {
            return slot.motion.as_dvec2().dot(toi.normal);
        }
        let (turn, time) = (slot.turn(), 1.0 - self.time_left);
        let surface = turn.velocity_at(self.from, time).dot(toi.normal);
        let pushed = travel + toi.normal * (surface - travel.dot(toi.normal)).max(0.0);
        surface + turn.clearance(self.from, pushed, time)
    }

    /// Reflects at the ball's own speed, and is pushed along if that is too slow to get away.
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
            // Between a turning collider and a wall, it is squeezed along the wall if it can be.
            let Some((push, needed)) = self.carrier else { return false };
            let along = normal.perp();
            if along.dot(push).abs() < 0.05 {
                return false;
            }
            travel += normal
                * (self.travel_to_clear(slot, toi, travel) - travel.dot(normal) + skin).max(0.0);
            travel += along * ((needed - travel.dot(push)).max(0.0) / along.dot(push));
            self.carries += 1;
        } else if toi.turning {
            let needed = self.travel_to_clear(slot, toi, travel) + skin / 16.0;
            if needed > travel.dot(normal) {
                travel += normal * (needed - travel.dot(normal));
                self.pusher = Some(id);
                self.carrier = Some((normal, needed));
            }
            self.carries += 1;
        } else if slot.motion != Vec2::ZERO {
            let gaining = (slot.motion.as_dvec2() - travel).dot(normal);
            if gaining > 0.0 {
                travel += normal * (gaining + skin / 16.0);
                self.pusher = Some(id);
            }
            let close = radius / 4.0 + 16.0 * skin;
            self.stuck_count += u32::from(self.from.distance(self.last_turn) < close);
        }
        self.motion = travel * self.time_left;
        self.last_turn = self.from;
        true
    }

    /// Reflects as seen from the surface, and so takes its speed.
    fn rebound(
        &mut self,
        scene: &Scene,
        ball: &Ball,
        slot: &Slot,
        toi: TimeOfImpact,
        restitution: f64,
    ) {
        let surface = slot.turn().velocity_at(self.from, 1.0 - self.time_left) / self.dt;
        let velocity = surface + reflect(self.velocity - surface, toi.normal, restitution);
        self.redirect(scene, ball, velocity);
        let skin = f64::from(scene.skin());
        if slot.motion != Vec2::ZERO || slot.swing > 0.0 {
            let travel = velocity * self.dt;
            let lacking =
                self.travel_to_clear(slot, toi, travel) + skin / 16.0 - travel.dot(toi.normal);
            self.motion += toi.normal * (lacking.max(0.0) * self.time_left);
            self.carries +=
                u32::from(self.from.distance(self.last_turn) < f64::from(ball.radius) + skin);
        } else if self.motion.length() < skin / 16.0 {
            // In a corner, a dull ball would hit each wall in turn for ever.
            self.motion = DVec2::ZERO;
        }
        self.last_turn = self.from;
    }

    /// Frees the ball from what has moved onto it, and stores the outcome.
    #[inline]
    pub fn finish(&self, scene: &Scene, ball: &mut Ball) -> Bounced {
        let mut report = Bounced { unspent: (self.time_left * self.dt) as f32, ..self.report };
        let mut position = self.from;
        if scene.any_mobile {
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
}
