//! Ways to set bodies moving: forces, impulses, explosions and balls.

use super::{
    BodyKind, BodyState, World,
    step::{bounded, positive_part},
};
use crate::error::{Result, finite, finite_vector, not_negative, positive};
use crate::{ALL_LAYERS, Ball, Bounced, ColliderId, Hit, Response, Shape};
use glam::Vec2;

impl BodyState {
    /// The change of speed at `point` along `direction` that a unit impulse there makes.
    fn inverse_effective_mass(&self, point: Vec2, direction: Vec2) -> f32 {
        let arm = (point - self.centre).perp_dot(direction);
        self.mass_data.inverse_mass + self.mass_data.inverse_inertia * arm * arm
    }

    fn apply_impulse(&mut self, impulse: Vec2, point: Vec2) {
        let turn = (point - self.centre).perp_dot(impulse) * self.mass_data.inverse_inertia;
        self.body.velocity =
            (self.body.velocity + impulse * self.mass_data.inverse_mass).map(bounded);
        self.body.spin = bounded(self.body.spin + turn);
        self.sleep_time = 0.0;
    }
}

impl World {
    /// Pushes a dynamic body at its centre of mass throughout the next step.
    pub fn apply_force(&mut self, id: ColliderId, force: Vec2) -> Result<()> {
        self.scene.slot(id).and(finite_vector("force", force))?;
        self.wake(id.index);
        let state = &mut self.states[id.index as usize];
        (state.force, state.sleep_time) = ((state.force + force).map(bounded), 0.0);
        Ok(())
    }

    /// Strikes a dynamic body at `point`. Its velocity changes at once, by `impulse` over its mass.
    pub fn apply_impulse(&mut self, id: ColliderId, impulse: Vec2, point: Vec2) -> Result<()> {
        self.scene.slot(id)?;
        finite_vector("impulse", impulse).and(finite_vector("point", point))?;
        self.wake_and_push(id, impulse, point);
        Ok(())
    }

    fn wake_and_push(&mut self, id: ColliderId, impulse: Vec2, point: Vec2) {
        self.wake(id.index);
        self.states[id.index as usize].apply_impulse(impulse, point);
    }

    /// Throws dynamic bodies away from `centre`, a light one faster than a heavy one. Each is
    /// struck at its nearest point, with an impulse that fades from `impulse` at the centre to
    /// nothing at `radius`. Returns all the bodies in reach, of any kind.
    pub fn explode(&mut self, centre: Vec2, radius: f32, impulse: f32) -> Result<Vec<ColliderId>> {
        positive("radius", radius).and(finite("impulse", impulse))?;
        let reached = self.scene.overlaps(&Shape::disc(radius), centre, ALL_LAYERS)?;
        for &id in &reached {
            let shape = &self.scene.slots[id.index as usize].shape;
            let (point, distance) = (shape.closest_point(centre), shape.distance(centre));
            let towards =
                if distance > 0.0 { point } else { self.states[id.index as usize].centre };
            let direction = (towards - centre).normalize_or(Vec2::NEG_Y);
            self.wake_and_push(
                id,
                direction * (impulse * (1.0 - distance / radius).max(0.0)),
                point,
            );
        }
        Ok(reached)
    }

    /// [`Scene::bounce`](crate::Scene::bounce) among the bodies, as they moved in the latest step.
    /// The ball keeps its speed. A dynamic body that it does not pass through is shoved as if in
    /// an elastic collision with the ball's [`mass`](Ball::mass).
    pub fn bounce(
        &mut self,
        ball: &mut Ball,
        dt: f32,
        mut respond: impl FnMut(&Hit) -> Response,
    ) -> Result<Bounced> {
        not_negative("mass", ball.mass)?;
        let mut shoves = Vec::new();
        let report = self.scene.move_ball(ball, dt, |hit, velocity| {
            let response = respond(hit);
            let loose = self.states[hit.collider.index as usize].body.kind == BodyKind::Dynamic;
            if loose && !hit.sensor && response != Response::Pass {
                shoves.push((*hit, velocity));
            }
            response
        })?;
        for (Hit { collider, point, normal, .. }, velocity) in shoves {
            let state = &self.states[collider.index as usize];
            let closing = positive_part((state.velocity_at(point) - velocity).dot(normal));
            let impulse = 2.0 * closing * ball.mass
                / (1.0 + ball.mass * state.inverse_effective_mass(point, normal));
            self.wake_and_push(collider, normal * -impulse, point);
        }
        Ok(report)
    }
}
