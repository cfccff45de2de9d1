//! One step of a world, from top to bottom.

use super::{Contact, ContactEvent, World, sleep::REST_SPEED};
use crate::error::{Error, LIMIT, OrPanic, Result, bounded, finite_vector, not_negative, positive};
use crate::geometry::{rotation, wrap_angle};
use glam::Vec2;

/// The caller's say on each contact, if it wants one.
pub(crate) type ContactFilter<'a> = Option<&'a mut dyn FnMut(&Contact) -> bool>;

impl World {
    /// Moves everything on by one step of `dt` seconds, which should be the same each time.
    #[track_caller]
    pub fn simulate(&mut self, dt: f32) {
        self.try_simulate(dt, None).or_panic();
    }

    /// Like [`simulate`](Self::simulate), but asks `filter` about each contact before it is solved.
    /// If the answer is false, the two bodies ignore each other for this step. It may be asked
    /// about fast bodies more than once.
    #[track_caller]
    pub fn simulate_filtered(&mut self, dt: f32, mut filter: impl FnMut(&Contact) -> bool) {
        self.try_simulate(dt, Some(&mut filter)).or_panic();
    }

    /// What began and ceased to touch in the latest step.
    pub fn events(&self) -> &[ContactEvent] {
        &self.events[..self.reported]
    }

    pub(crate) fn try_simulate(&mut self, dt: f32, mut filter: ContactFilter) -> Result<()> {
        not_negative("dt", dt).and(finite_vector("gravity", self.gravity))?;
        positive("meter", self.meter)?;
        not_negative("restitution_threshold", self.restitution_threshold)?;
        if self.substeps == 0 {
            return Err(Error::NotPositive("substeps"));
        }
        self.events.drain(..std::mem::take(&mut self.reported));
        self.joints.broken.clear();
        self.scene.clear_motion();
        if dt * LIMIT >= 1.0 {
            self.steer(dt);
            self.find_pairs();
            self.collide(dt, &mut filter);
            self.wake_across_joints();
            self.solve(dt);
            self.report_contacts();
            self.solve_continuous(dt, &mut filter);
            for index in 1..self.solver.bodies.len() {
                self.finish(index, dt);
            }
            self.clear_targets_and_forces();
            self.put_islands_to_sleep();
            self.break_joints();
        }
        self.reported = self.events.len();
        Ok(())
    }

    /// Gives kinematic bodies the velocity that takes them to their targets.
    fn steer(&mut self, dt: f32) {
        for &body in &self.steered {
            let Some((position, angle)) = self.links[body as usize].target else { continue };
            let now = &self.scene.slots[body as usize].collider;
            let state = &mut self.states[body as usize];
            state.body.velocity = ((position - now.position) / dt).map(bounded);
            if let Some(angle) = angle {
                state.body.spin = bounded(wrap_angle(angle - now.angle) / dt);
            }
            // It is the origin that goes straight, so for this step the body turns about that.
            if state.body.spin != 0.0 {
                state.centre = now.position;
            }
        }
    }

    fn clear_targets_and_forces(&mut self) {
        for body in self.steered.drain(..) {
            self.links[body as usize].target = None;
        }
        for body in self.forced.drain(..) {
            self.states[body as usize].force = Vec2::ZERO;
            self.states[body as usize].torque = 0.0;
        }
    }

    /// Takes over the solver's result for the body at `index` in its arrays.
    #[inline(always)]
    fn finish(&mut self, index: usize, dt: f32) {
        let body = self.solver.bodies[index].owner;
        let rest_speed = REST_SPEED * self.meter;
        let (state, slot) = (&mut self.states[body as usize], &self.scene.slots[body as usize]);
        // A body that is not dynamic stays awake for one step after it moves, so that its
        // contacts see where it is.
        if !state.is_dynamic() && state.body.velocity == Vec2::ZERO && state.body.spin == 0.0 {
            return self.set_asleep(body);
        }

        let (travelled, velocity) = (self.solver.travelled[index], self.solver.velocities[index]);
        let (travel, turn) = (travelled.linear.map(bounded), bounded(travelled.angular));
        let target = if state.is_dynamic() { None } else { self.links[body as usize].target };
        let angle = match target {
            Some((_, Some(angle))) => angle,
            _ => wrap_angle(slot.collider.angle + turn),
        };
        state.body.velocity = velocity.linear.map(bounded);
        state.body.spin = bounded(velocity.angular);
        state.centre = (state.centre + travel).map(bounded);
        state.rotation = rotation(angle);
        state.force = Vec2::ZERO;
        state.torque = 0.0;
        state.near_static = false;
        let to_centre = state.rotation.rotate(state.mass.centroid);
        let mut position = state.centre - to_centre;
        let mut pivot = state.centre;
        if let Some((target, angle)) = target {
            position = target;
            pivot = target;
            state.centre = target + to_centre;
            state.body.velocity = Vec2::ZERO;
            if angle.is_some() {
                state.body.spin = 0.0;
            }
        }
        if state.is_dynamic() {
            // A body that is oozing out of an overlap has no velocity, yet it is not at rest.
            let speed =
                state.body.velocity.length_squared().max(travel.length_squared() / (4.0 * dt * dt));
            let mut size = slot.bounds.size().max_element();
            if state.compound {
                size = size.max(
                    2.0 * (state.mass.inverse_mass / state.mass.inverse_inertia).sqrt().min(LIMIT),
                );
            }
            let rim = state.body.spin.abs() * size / 2.0;
            let resting = state.body.can_sleep && speed.sqrt() + rim < rest_speed;
            state.sleep_time = if resting { state.sleep_time + dt } else { 0.0 };
        }

        let (frame, compound) = (state.rotation, state.compound);
        let off_centre = if target.is_some() { to_centre.length() } else { 0.0 };
        let margin = self.margin() / 2.0;
        let mut place = |collider: u32, position: Vec2, angle: f32, states: &[super::BodyState]| {
            let state = &states[collider as usize];
            if self.scene.advance(collider, position, angle, state.rotation, margin) {
                self.move_buffer.push(collider);
            }
            self.scene.set_turn(
                collider,
                turn,
                state.shape.core_radius + off_centre,
                pivot,
                travel,
            );
        };
        place(body, position, angle, &self.states);
        if compound {
            for &part in &self.links[body as usize].parts {
                let (offset, offset_angle) = self.links[part as usize].offset;
                self.states[part as usize].rotation = rotation(angle + offset_angle);
                let position = (position + frame.rotate(offset)).map(bounded);
                place(part, position, angle + offset_angle, &self.states);
            }
        }
    }
}
