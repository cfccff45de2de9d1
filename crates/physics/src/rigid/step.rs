//! One step of a world, from top to bottom.

use super::{BodyState, Contact, ContactEvent, World};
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
        not_negative("dt", dt)?;
        finite_vector("gravity", self.gravity)?;
        positive("meter", self.meter)?;
        not_negative("restitution_threshold", self.restitution_threshold)?;
        if self.substeps == 0 {
            return Err(Error::NotPositive("substeps"));
        }

        // Forget the last step. Events that arose since then, as from a removal, are this one's.
        self.events.drain(..std::mem::take(&mut self.reported));
        self.joints.broken.clear();
        self.scene.clear_motion();

        // A step that is too short to divide by moves nothing.
        if dt * LIMIT >= 1.0 {
            self.reserve_working_memory();
            self.aim_at_targets(dt);

            // Collision detection: the broad phase, and then the narrow phase.
            self.find_pairs();
            self.collide(dt, &mut filter);
            self.wake_across_joints();

            // The solver gives each awake body a new velocity and a path, but moves nothing yet.
            self.solve(dt);
            self.report_contacts();

            // Continuous collision corrects the paths of fast bodies. Then all go to their ends.
            self.solve_continuous(dt, &mut filter);
            for index in 1..self.solver.bodies.len() {
                self.finalize_body(index, dt);
            }

            self.clear_targets_and_forces();
            self.put_islands_to_sleep();
            self.break_joints();
        }
        self.reported = self.events.len();
        Ok(())
    }

    /// Gives kinematic bodies the velocity that takes them to their targets.
    fn aim_at_targets(&mut self, dt: f32) {
        for &body in &self.with_targets {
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
        for body in self.with_targets.drain(..) {
            self.links[body as usize].target = None;
        }
        for body in self.with_forces.drain(..) {
            self.states[body as usize].force = Vec2::ZERO;
            self.states[body as usize].torque = 0.0;
        }
    }

    /// Takes over the solver's result for the body at `index` in its arrays.
    #[inline(always)]
    fn finalize_body(&mut self, index: usize, dt: f32) {
        let body = self.solver.bodies[index].owner;
        let state = &mut self.states[body as usize];
        let slot = &self.scene.slots[body as usize];
        // A body that is not dynamic stays awake for one step after it moves, so that its
        // contacts see where it is.
        if !state.is_dynamic() && state.body.velocity == Vec2::ZERO && state.body.spin == 0.0 {
            return self.set_asleep(body);
        }

        // Move the centre of mass. The body's origin follows from that and the new angle.
        let velocity = self.solver.velocities[index];
        let travel = self.solver.travelled[index].linear.map(bounded);
        let turn = bounded(self.solver.travelled[index].angular);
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

        // A kinematic body lands exactly on its target, whatever the rounding, and stops there.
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
            state.update_sleep_time(travel, slot.bounds, self.meter, dt);
        }

        // Move its colliders in the scene, and note their motion for balls to be swept against.
        let body_rotation = state.rotation;
        let compound = state.compound;
        let off_centre = if target.is_some() { to_centre.length() } else { 0.0 };
        let margin = self.margin() / 2.0;
        let mut place = |collider: u32, position: Vec2, angle: f32, states: &[BodyState]| {
            let state = &states[collider as usize];
            if self.scene.advance(collider, position, angle, state.rotation, margin) {
                self.move_buffer.push(collider);
            }
            let radius = state.shape.core_radius + off_centre;
            self.scene.set_turn(collider, turn, radius, pivot, travel);
        };
        place(body, position, angle, &self.states);
        if compound {
            for &part in &self.links[body as usize].parts {
                let (offset, offset_angle) = self.links[part as usize].offset;
                self.states[part as usize].rotation = rotation(angle + offset_angle);
                let position = (position + body_rotation.rotate(offset)).map(bounded);
                place(part, position, angle + offset_angle, &self.states);
            }
        }
    }
}
