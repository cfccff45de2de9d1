//! Ways to set bodies moving: forces, impulses, explosions, balls and characters.

use super::{BodyState, World};
use crate::error::{OrPanic, Result, bounded, finite, finite_vector, not_negative, positive};
use crate::geometry::positive_part;
use crate::{
    ALL_LAYERS, Ball, Bounced, BouncedTogether, Character, ColliderId, Hit, Response, Shape,
};
use glam::Vec2;

impl BodyState {
    /// The change of speed at `point` along `direction` that a unit impulse there makes.
    ///
    /// An impulse `λ·n` changes `v` by `λ·n/m`, and `ω` by `λ·(r × n)/I`. The point's speed along
    /// `n` is `v·n + ω·(r × n)`, so it changes by `λ·(1/m + (r × n)²/I)`.
    fn inverse_effective_mass(&self, point: Vec2, direction: Vec2) -> f32 {
        let arm = (point - self.centre).perp_dot(direction);
        self.mass.inverse_mass + self.mass.inverse_inertia * arm * arm
    }

    fn apply_impulse(&mut self, impulse: Vec2, point: Vec2) {
        let turn = (point - self.centre).perp_dot(impulse) * self.mass.inverse_inertia;
        self.body.velocity = (self.body.velocity + impulse * self.mass.inverse_mass).map(bounded);
        self.body.spin = bounded(self.body.spin + turn);
        self.sleep_time = 0.0;
    }
}

/// A ball's hit on a dynamic body. The body is pushed once the ball has finished its step.
struct BallHit {
    hit: Hit,
    response: Response,
    /// The ball's, as it came in.
    velocity: Vec2,
    mass: f32,
}

impl World {
    /// Pushes a dynamic body at its centre of mass throughout the next step, and no longer.
    #[track_caller]
    pub fn add_force(&mut self, id: ColliderId, force: Vec2) {
        self.try_add_force(id, force).or_panic_unless_removed();
    }

    pub(crate) fn try_add_force(&mut self, id: ColliderId, force: Vec2) -> Result<()> {
        self.scene.slot(id)?;
        finite_vector("force", force)?;
        let state = self.wake_for_force(id);
        state.force = (state.force + force).map(bounded);
        Ok(())
    }

    /// Turns a dynamic body throughout the next step, from +x towards +y.
    #[track_caller]
    pub fn add_torque(&mut self, id: ColliderId, torque: f32) {
        if self.scene.get(id).is_some() {
            finite("torque", torque).or_panic();
            let state = self.wake_for_force(id);
            state.torque = bounded(state.torque + torque);
        }
    }

    fn wake_for_force(&mut self, id: ColliderId) -> &mut BodyState {
        let owner = self.states[id.index as usize].owner;
        self.wake(owner);
        let state = &mut self.states[owner as usize];
        if state.force == Vec2::ZERO && state.torque == 0.0 {
            self.with_forces.push(owner);
        }
        state.sleep_time = 0.0;
        state
    }

    /// Strikes a dynamic body at `point`. Its velocity changes at once, by `impulse` over its mass.
    #[track_caller]
    pub fn add_impulse(&mut self, id: ColliderId, impulse: Vec2, point: Vec2) {
        self.try_add_impulse(id, impulse, point).or_panic_unless_removed();
    }

    pub(crate) fn try_add_impulse(
        &mut self,
        id: ColliderId,
        impulse: Vec2,
        point: Vec2,
    ) -> Result<()> {
        self.scene.slot(id)?;
        finite_vector("impulse", impulse)?;
        finite_vector("point", point)?;
        self.wake_and_push(id, impulse, point);
        Ok(())
    }

    fn wake_and_push(&mut self, id: ColliderId, impulse: Vec2, point: Vec2) {
        let owner = self.states[id.index as usize].owner;
        self.wake(owner);
        self.states[owner as usize].apply_impulse(impulse, point);
    }

    /// Throws dynamic bodies away from `center`, a light one faster than a heavy one. Each is
    /// struck at its nearest point, with an impulse that fades from `impulse` at the centre to
    /// nothing at `radius`. Returns all the colliders in reach, of any kind.
    #[track_caller]
    pub fn add_explosion(&mut self, center: Vec2, radius: f32, impulse: f32) -> Vec<ColliderId> {
        self.try_add_explosion(center, radius, impulse).or_panic()
    }

    pub(crate) fn try_add_explosion(
        &mut self,
        centre: Vec2,
        radius: f32,
        impulse: f32,
    ) -> Result<Vec<ColliderId>> {
        positive("radius", radius)?;
        finite("impulse", impulse)?;
        let reached = self.scene.try_overlap(&Shape::disc(radius), centre, ALL_LAYERS)?;

        // A body of several colliders is struck once, at the nearest of them.
        let mut targets = Vec::new();
        for id in &reached {
            let shape = &self.scene.slots[id.index as usize].shape;
            let owner = self.states[id.index as usize].owner;
            targets.push((owner, shape.distance(centre), shape.closest_point(centre)));
        }
        targets.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        targets.dedup_by_key(|&mut (owner, ..)| owner);

        for (owner, distance, point) in targets {
            // A body that holds the centre has no nearest point to be thrown towards.
            let towards = if distance > 0.0 { point } else { self.states[owner as usize].centre };
            let direction = (towards - centre).normalize_or(Vec2::NEG_Y);
            let strength = impulse * (1.0 - distance / radius).max(0.0);
            self.wake_and_push(self.scene.id(owner), direction * strength, point);
        }
        Ok(reached)
    }

    /// [`Scene::move_ball`](crate::Scene::move_ball) among the bodies, as they moved in the latest step.
    /// A dynamic body that it does not pass through is pushed by the ball's [`mass`](Ball::mass),
    /// in a collision that is elastic unless the answer is [`Response::Rebound`].
    #[track_caller]
    pub fn move_ball(
        &mut self,
        ball: &mut Ball,
        dt: f32,
        respond: impl FnMut(&Hit) -> Response,
    ) -> Bounced {
        self.try_move_ball(ball, dt, respond).or_panic()
    }

    pub(crate) fn try_move_ball(
        &mut self,
        ball: &mut Ball,
        dt: f32,
        mut respond: impl FnMut(&Hit) -> Response,
    ) -> Result<Bounced> {
        let mass = ball.mass;
        not_negative("mass", mass)?;
        let mut hits = Vec::new();
        let report = self.scene.try_move_ball(ball, dt, |hit, velocity| {
            let response = respond(hit);
            self.note_ball_hit(&mut hits, BallHit { hit: *hit, response, velocity, mass });
            response
        })?;
        self.apply_ball_hits(hits);
        Ok(report)
    }

    /// The same for [`Scene::move_balls`](crate::Scene::move_balls).
    #[track_caller]
    pub fn move_balls(
        &mut self,
        balls: &mut [Ball],
        dt: f32,
        mut respond: impl FnMut(usize, &Hit) -> Response,
    ) -> BouncedTogether {
        let masses: Vec<_> = balls.iter().map(|ball| ball.mass).collect();
        let mut hits = Vec::new();
        let report = self.scene.try_move_balls(balls, dt, &mut |index, hit, velocity| {
            let response = respond(index, hit);
            let mass = masses[index];
            self.note_ball_hit(&mut hits, BallHit { hit: *hit, response, velocity, mass });
            response
        });
        let report = report.or_panic();
        self.apply_ball_hits(hits);
        report
    }

    /// Keeps a hit, if it is one that pushes a body.
    fn note_ball_hit(&self, hits: &mut Vec<BallHit>, new: BallHit) {
        let is_dynamic = self.states[new.hit.collider.index as usize].is_dynamic();
        if is_dynamic && !new.hit.sensor && new.response != Response::Pass {
            hits.push(new);
        }
    }

    /// Gives each body the impulse of a collision with the ball.
    ///
    /// An impulse `λ` changes the closing speed `s` by `λ·(1/m + k)`, for the ball's mass `m` and the
    /// body's inverse effective mass `k`. The change must be `(1 + e)·s`, so
    /// `λ = (1 + e)·s·m / (1 + m·k)`. In this form the ball's mass may be 0.
    fn apply_ball_hits(&mut self, hits: Vec<BallHit>) {
        for BallHit { hit, response, velocity, mass } in hits {
            let Hit { collider, point, normal, .. } = hit;
            let state = self.owner_state(collider.index);
            let closing = positive_part((state.velocity_at(point) - velocity).dot(normal));
            let restitution =
                if let Response::Rebound(given) = response { given.min(1.0) } else { 1.0 };
            let ratio = mass * state.inverse_effective_mass(point, normal);
            let impulse = (1.0 + restitution) * closing * mass / (1.0 + ratio);
            self.wake_and_push(collider, normal * -impulse, point);
        }
    }

    /// [`Scene::move_character`](crate::Scene::move_character) among the bodies. It also pushes a
    /// dynamic body that it walks or jumps into, with at most its [`strength`](Character::strength).
    /// The character's own [`collider`](Character::collider) should be a kinematic body.
    #[track_caller]
    pub fn move_character(&mut self, character: &mut Character, dt: f32) {
        not_negative("strength", character.strength).or_panic();
        let Character { velocity, strength, .. } = *character;
        self.scene.move_and_slide(character, dt);

        // Bring what it ran into up to its own speed, as far as its strength allows.
        for hit in [character.wall, character.ceiling] {
            let Some(Hit { collider, point, normal, .. }) = hit else { continue };
            let state = self.owner_state(collider.index);
            let closing = (state.velocity_at(point) - velocity).dot(normal);
            if state.is_dynamic() && closing > 0.0 && strength > 0.0 {
                let impulse =
                    (closing / state.inverse_effective_mass(point, normal)).min(strength * dt);
                self.wake_and_push(collider, normal * -impulse, point);
            }
        }

        if let Some(id) = character.collider
            && self.scene.get(id).is_some_and(|own| own.position != character.position)
        {
            self.modify(id, |collider, _| collider.position = character.position);
        }
    }
}
