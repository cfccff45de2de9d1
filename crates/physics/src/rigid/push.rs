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

/// A ball's hit on a dynamic body, with the ball's velocity and mass.
type Shove = (Hit, Response, Vec2, f32);

impl World {
    /// Pushes a dynamic body at its centre of mass throughout the next step, and no longer.
    #[track_caller]
    pub fn add_force(&mut self, id: ColliderId, force: Vec2) {
        self.try_add_force(id, force).or_panic_unless_removed();
    }

    pub(crate) fn try_add_force(&mut self, id: ColliderId, force: Vec2) -> Result<()> {
        self.scene.slot(id).and(finite_vector("force", force))?;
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
            self.forced.push(owner);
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
        finite_vector("impulse", impulse).and(finite_vector("point", point))?;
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
        positive("radius", radius).and(finite("impulse", impulse))?;
        let reached = self.scene.try_overlap(&Shape::disc(radius), centre, ALL_LAYERS)?;
        // A body of several colliders is struck once, at the nearest of them.
        let shape = |id: ColliderId| &self.scene.slots[id.index as usize].shape;
        let target = |&id: &ColliderId| {
            let owner = self.states[id.index as usize].owner;
            (owner, shape(id).distance(centre), shape(id).closest_point(centre))
        };
        let mut targets: Vec<_> = reached.iter().map(target).collect();
        targets.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        targets.dedup_by_key(|target| target.0);
        for (owner, distance, point) in targets {
            let id = self.scene.id(owner);
            let towards = if distance > 0.0 { point } else { self.states[owner as usize].centre };
            let direction = (towards - centre).normalize_or(Vec2::NEG_Y);
            self.wake_and_push(
                id,
                direction * (impulse * (1.0 - distance / radius).max(0.0)),
                point,
            );
        }
        Ok(reached)
    }

    /// [`Scene::move_ball`](crate::Scene::move_ball) among the bodies, as they moved in the latest step.
    /// A dynamic body that it does not pass through is shoved by the ball's [`mass`](Ball::mass),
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
        let mut shoves = Vec::new();
        let report = self.scene.try_move_ball(ball, dt, |hit, velocity| {
            let response = respond(hit);
            self.note_shove(&mut shoves, (*hit, response, velocity, mass));
            response
        })?;
        self.shove(shoves);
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
        let mut shoves = Vec::new();
        let report = self.scene.try_move_balls(balls, dt, &mut |index, hit, velocity| {
            let response = respond(index, hit);
            self.note_shove(&mut shoves, (*hit, response, velocity, masses[index]));
            response
        });
        let report = report.or_panic();
        self.shove(shoves);
        report
    }

    fn note_shove(&self, shoves: &mut Vec<Shove>, shove: Shove) {
        let (hit, response, ..) = shove;
        let loose = self.states[hit.collider.index as usize].is_dynamic();
        if loose && !hit.sensor && response != Response::Pass {
            shoves.push(shove);
        }
    }

    fn shove(&mut self, shoves: Vec<Shove>) {
        for (Hit { collider, point, normal, .. }, response, velocity, mass) in shoves {
            let state = self.owner_state(collider.index);
            let closing = positive_part((state.velocity_at(point) - velocity).dot(normal));
            let restitution =
                if let Response::Rebound(given) = response { given.min(1.0) } else { 1.0 };
            // The impulse is (1 + e)·closing over the sum of the inverse masses.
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
        for Hit { collider, point, normal, .. } in
            character.wall.into_iter().chain(character.ceiling)
        {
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
