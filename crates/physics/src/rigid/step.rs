//! One step of a world, from top to bottom.

use super::{BodyKind, Contact, ContactEvent, World, sleep::REST_SPEED, solver::Motion};
use crate::Shape;
use crate::error::{Error, LIMIT, Result, finite_vector, not_negative, positive};
use crate::geometry::rotation;
use crate::scene::sweep::{Impact, Sweep};
use glam::Vec2;
use std::f32::consts::{PI, TAU};

/// Cuts a computed value off at the limit of what may be put in. Overflow gives 0.
#[inline]
pub(super) fn bounded(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(-LIMIT, LIMIT) }
}

/// `max(0.0)` would give a zero whose sign depends on the platform.
#[inline]
pub(super) fn positive_part(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

impl World {
    /// Moves everything on by `dt` seconds, which should be the same each time.
    pub fn step(&mut self, dt: f32) -> Result<()> {
        self.step_filtered(dt, |_| true)
    }

    /// Like [`step`](Self::step), but asks `filter` about each contact before it is solved.
    /// If the answer is false, the two bodies ignore each other for this step.
    pub fn step_filtered(
        &mut self,
        dt: f32,
        mut filter: impl FnMut(&Contact) -> bool,
    ) -> Result<()> {
        not_negative("dt", dt).and(finite_vector("gravity", self.gravity))?;
        positive("meter", self.meter)?;
        if self.substeps == 0 {
            return Err(Error::NotPositive("substeps"));
        }
        self.events.drain(..std::mem::take(&mut self.reported));
        self.scene.clear_motion();
        if dt * LIMIT >= 1.0 {
            self.steer(dt);
            self.find_pairs();
            self.collide(&mut filter);
            self.solve(dt);
            self.report_contacts();
            for body in 0..self.states.len() as u32 {
                if self.states[body as usize].awake {
                    self.finish(body, dt, &mut filter);
                }
            }
            self.put_islands_to_sleep();
        }
        self.reported = self.events.len();
        Ok(())
    }

    /// What began and ceased to touch in the latest step.
    pub fn events(&self) -> &[ContactEvent] {
        &self.events[..self.reported]
    }

    /// Gives kinematic bodies the velocity that takes them to their targets.
    fn steer(&mut self, dt: f32) {
        for (state, slot) in self.states.iter_mut().zip(&self.scene.slots) {
            if let Some(target) = state.target {
                state.body.velocity = ((target - slot.collider.position) / dt).map(bounded);
            }
        }
    }

    /// Takes over the solver's result for one body.
    #[inline]
    fn finish(&mut self, body: u32, dt: f32, filter: &mut impl FnMut(&Contact) -> bool) {
        let index = body as usize;
        let Motion { linear, angular } = self.solver.travelled[index];
        let (mut travel, turn) = (linear.map(bounded), bounded(angular));
        let mut angle = self.scene.slots[index].collider.angle + turn;
        if angle.abs() > PI {
            angle = libm::remainderf(angle, TAU);
        }
        let (state, rotation) = (&mut self.states[index], rotation(angle));
        // Any other kind is awake for one step after it moves, for its contacts to see where it is.
        let still = state.body.velocity == Vec2::ZERO && state.body.spin == 0.0;
        if still && state.body.kind != BodyKind::Dynamic {
            (state.awake, state.target, state.force) = (false, None, Vec2::ZERO);
            return;
        }
        if state.body.kind == BodyKind::Dynamic {
            travel *= self.ccd_fraction(body, travel, rotation, filter);
        }

        let (margin, rest_speed) = (self.margin(), REST_SPEED * self.meter);
        let (state, slot) = (&mut self.states[index], &self.scene.slots[index]);
        let velocity = self.solver.velocities[index];
        (state.body.velocity, state.body.spin) =
            (velocity.linear.map(bounded), bounded(velocity.angular));
        (state.centre, state.rotation) = ((state.centre + travel).map(bounded), rotation);
        (state.force, state.near_static) = (Vec2::ZERO, false);
        let mut position = state.centre - rotation.rotate(state.mass_data.centroid);
        if let Some(target) = state.target.take() {
            (position, state.body.velocity) = (target, Vec2::ZERO);
            state.centre = target + rotation.rotate(state.mass_data.centroid);
        }
        if state.body.kind == BodyKind::Dynamic {
            // A body that is oozing out of an overlap has no velocity, yet it is not at rest.
            let speed =
                state.body.velocity.length_squared().max(travel.length_squared() / (4.0 * dt * dt));
            let rim = state.body.spin.abs() * slot.bounds.size().max_element() / 2.0;
            let resting = state.body.can_sleep && speed.sqrt() + rim < rest_speed;
            state.sleep_time = if resting { state.sleep_time + dt } else { 0.0 };
        }
        if self.scene.advance(body, position, angle, rotation, margin / 2.0) {
            self.move_buffer.push(body);
        }
    }

    /// The share of `travel` that a body can make without passing through a static one.
    #[inline]
    fn ccd_fraction(
        &self,
        body: u32,
        travel: Vec2,
        rotation: Vec2,
        filter: &mut impl FnMut(&Contact) -> bool,
    ) -> f32 {
        let (state, slot) = (&self.states[body as usize], &self.scene.slots[body as usize]);
        let core = state.mass_data.inner_radius / 2.0;
        let fast = travel.length_squared() > core * core;
        if slot.collider.sensor || !(fast || state.near_static) {
            return 1.0;
        }
        let mut cast = |shape: &Shape, held_by_solver: bool| {
            let skin = f64::from(self.scene.skin());
            let sweep = Sweep::new(
                shape,
                state.centre.as_dvec2(),
                travel.as_dvec2(),
                skin,
                state.body.mask,
            );
            let impact = self.scene.sweep(&sweep, |other, slot, &toi| {
                self.states[other as usize].body.kind == BodyKind::Static
                    && !(slot.collider.sensor || held_by_solver && toi.time == 0.0)
                    && self.can_meet(body, other)
                    && {
                        let hit = self.scene.hit(&sweep, Impact { index: other, toi });
                        let normal = if other < body { hit.normal } else { -hit.normal };
                        filter(&self.contact([body.min(other), body.max(other)], hit.point, normal))
                    }
            });
            impact.map_or(1.0, |impact| impact.toi.time as f32)
        };
        // The whole shape stops where it lands, for the solver to take over in the next step.
        // A circle inside it is the last defence, against what the shape overlaps already.
        // The first is a little shrunk, so that a sliding body clears the next tile of its floor.
        let scale = (1.0 - self.margin() / (4.0 * state.mass_data.inner_radius)).max(0.9);
        let whole = || {
            slot.collider
                .shape
                .placed(-rotation.rotate(state.mass_data.centroid), rotation)
                .scaled(scale)
        };
        let fraction = if fast { cast(&whole(), true) } else { 1.0 };
        fraction.min(cast(&Shape::disc(core), false))
    }
}
