//! What happens at an impact within a step: the contact solver's impulses, and new paths.
//!
//! The *probe* is the collider that was swept. Start at [`World::resolve`].

use super::batch::Batch;
use super::continuous::Path;
use super::manifold::{Hull, Manifold, Point};
use super::solver::{Motion, Softness, SolverBody};
use super::time_of_impact::{BodyImpact, Outcome};
use super::{ContactEvent, World, pairs::Pair};
use crate::error::bounded;
use crate::geometry::positive_part;
use glam::Vec2;

/// After so many impacts in one step a body is wedged, and stays where it is.
pub(super) const MAX_IMPACTS: u32 = 48;
/// Rounds of the solver, for the two points of a flat impact to share it.
const ROUNDS: usize = 4;
/// The cosine of 8°. A manifold whose normal is further from the sweep's is of other features.
const SAME_NORMAL: f32 = 0.99;

impl World {
    /// Carries out an impact, and gives the indices in the solver of the bodies whose paths changed.
    pub(super) fn resolve(&mut self, impact: BodyImpact, dt: f32) -> [Option<usize>; 2] {
        let BodyImpact { probe, other, time, outcome, .. } = impact;
        if outcome == Outcome::Cross {
            self.report_impact(&impact);
            return [None; 2];
        }
        self.bring_into_step(probe);
        let index = self.solver_index(probe);
        let wedged = self.solver.continuous.paths[index].impacts >= MAX_IMPACTS;
        self.solver.continuous.paths[index].impacts += 1;
        if outcome == Outcome::Stop || wedged {
            return [self.stop(index, time).then_some(index), None];
        }

        // Solve the contact at the time of impact, and send both bodies on at their new velocities.
        self.bring_into_step(other);
        self.report_impact(&impact);
        let indices = [self.solver_index(other), index];
        let changes = self.solve_impact(&impact, indices, dt);
        let mut changed = [None; 2];
        for (side, index) in indices.into_iter().enumerate() {
            if self.solver.bodies[index].inverse_mass > 0.0 {
                let velocity = &mut self.solver.velocities[index];
                let change = changes[side];
                velocity.linear += change.linear;
                velocity.angular += change.angular;
                self.change_path(index, time, Motion::new(change.linear * dt, change.angular * dt));
                changed[side] = Some(index);
            }
        }
        if outcome == Outcome::CollideCircle {
            self.keep_clear(&impact, index);
        }
        changed
    }

    /// Ends a body's travel at `time`. Returns whether it needs sweeping again.
    fn stop(&mut self, index: usize, time: f64) -> bool {
        let offset = self.offset_at(index, time);
        let path = &mut self.solver.continuous.paths[index];
        path.start = time;
        path.offset = offset;
        let again = path.impacts <= 2 * MAX_IMPACTS;
        self.solver.travelled[index].linear = offset.linear;
        if self.states[self.solver.bodies[index].owner as usize].compound {
            // Turning would move the parts that are off its centre.
            self.solver.travelled[index].angular = offset.angular;
        }
        again
    }

    /// Changes the pace of a body's path from `time` on.
    fn change_path(&mut self, index: usize, time: f64, change: Motion) {
        let offset = self.offset_at(index, time);
        let path = &mut self.solver.continuous.paths[index];
        path.start = time;
        path.offset = offset;
        let end = &mut self.solver.travelled[index];
        end.linear = (end.linear + change.linear * (1.0 - time) as f32).map(bounded);
        end.angular = bounded(end.angular + change.angular * (1.0 - time) as f32);
    }

    /// Makes sure that a circle's path leaves the surface, which its new velocity alone may not do.
    fn keep_clear(&mut self, impact: &BodyImpact, index: usize) {
        let left = (1.0 - impact.time) as f32;
        let from = self.centroid_at(impact.probe, self.offset_at(index, impact.time));
        let motion =
            (self.centroid_at(impact.probe, self.solver.travelled[index]) - from).as_dvec2();
        let turn = self.motion_from(impact.other, impact.time);
        let closing =
            (turn.velocity_at(from.as_dvec2(), 0.0) - motion).dot(impact.normal.as_dvec2());
        let rounding = 1e-5 * motion.length() + f64::from(self.scene.skin());
        let shortfall = closing + turn.clearance(from.as_dvec2(), motion, 0.0) + rounding;
        if shortfall > 0.0 && left > 0.0 {
            let linear = impact.normal * (shortfall as f32 / left);
            self.change_path(index, impact.time, Motion::new(linear, 0.0));
        }
    }

    /// Wakes a collider's island in mid-step, and gives its bodies indices in the solver.
    fn bring_into_step(&mut self, collider: u32) {
        let first = self.states[collider as usize].owner;
        let state = &self.states[first as usize];
        if state.awake || !state.is_dynamic() {
            return;
        }
        // The island is a ring.
        let mut body = first;
        loop {
            self.solver.add_body(&mut self.states[body as usize]);
            self.solver.travelled.push(Motion::default());
            self.solver.continuous.paths.push(Path::default());
            body = self.links[body as usize].next_asleep;
            if body == first {
                break;
            }
        }
        self.wake(first);
    }

    /// A collider's body at the `time` of an impact, and its velocity then.
    fn body_at(&self, collider: u32, time: f64, dt: f32) -> (SolverBody, Motion) {
        let index = self.solver_index(collider);
        let state = self.owner_state(collider);
        let mut body = self.solver.bodies[index];
        let mut velocity = self.solver.velocities[index];
        body.centre = state.centre + self.offset_at(index, time).linear;
        // The solver has added all of the step's gravity. A bounce that turned back the part yet to
        // come would gain height. A body that has just been woken has had none.
        if state.is_dynamic() && index < self.solver.integrated() {
            velocity.linear -= self.gravity * (state.body.gravity_scale * dt * (1.0 - time) as f32);
        }
        (body, velocity)
    }

    /// The changes of velocity of the other body and of the probe.
    fn solve_impact(&self, impact: &BodyImpact, indices: [usize; 2], dt: f32) -> [Motion; 2] {
        let colliders = [impact.other, impact.probe];
        let sides = colliders.map(|collider| self.body_at(collider, impact.time, dt));
        let bodies = sides.map(|(body, _)| body);
        let before = sides.map(|(_, velocity)| velocity);
        let mut pair = Pair::default();
        pair.manifold = self.manifold_at(impact, indices);
        let [a, b] = colliders
            .map(|i| (&self.states[i as usize].body, &self.scene.slots[i as usize].collider));
        pair.mix_materials(a, b);

        let mut after = before;
        let rigid = Softness { inverse_h: 1.0 / dt, ..Softness::default() }.rigid();
        match pair.manifold.count {
            1 => solve_alone::<1>(&pair, &bodies, &mut after, rigid, self.bounce_speed()),
            _ => solve_alone::<2>(&pair, &bodies, &mut after, rigid, self.bounce_speed()),
        }
        [0, 1].map(|side| {
            Motion::new(
                (after[side].linear - before[side].linear).map(bounded),
                bounded(after[side].angular - before[side].angular),
            )
        })
    }

    /// The points of an impact, with the nearest exactly touching.
    fn manifold_at(&self, impact: &BodyImpact, indices: [usize; 2]) -> Manifold {
        let mut position = impact.point;
        if impact.outcome == Outcome::Collide {
            // The shapes were swept at their final angles, so that is how they touch.
            let colliders = [impact.other, impact.probe];
            let poses = [0, 1].map(|side| {
                let angular = self.solver.travelled[indices[side]].angular;
                let offset =
                    Motion::new(self.offset_at(indices[side], impact.time).linear, angular);
                (self.shape_at(colliders[side], offset), self.pose(colliders[side], offset).1)
            });
            let hull = |side: usize| Hull {
                shape: &poses[side].0,
                normals: &self.states[colliders[side] as usize].shape.normals,
                rotation: poses[side].1,
            };
            let mut manifold = Manifold::new(hull(0), hull(1), self.margin());
            if manifold.count > 0 && manifold.normal.dot(impact.normal) > SAME_NORMAL {
                let nearest = manifold.separation();
                for point in &mut manifold.points {
                    point.separation =
                        positive_part(point.separation - nearest - self.slop() / 4.0);
                }
                return manifold;
            }
        } else {
            let centre = self.centroid_at(impact.probe, self.offset_at(indices[1], impact.time));
            position =
                centre - impact.normal * self.states[impact.probe as usize].shape.inner_radius;
        }
        let point = Point { position, ..Point::default() };
        Manifold { normal: impact.normal, count: 1, points: [point; 2] }
    }

    /// Sends the `Began` that the next step would miss. That step sends the `Ended`.
    fn report_impact(&mut self, impact: &BodyImpact) {
        let BodyImpact { probe, other, point, time, .. } = *impact;
        let index = self.find_pair(probe, other).unwrap_or_else(|| self.add_pair(probe, other));
        if std::mem::replace(&mut self.pairs[index].touching, true) {
            return;
        }
        let velocity = |collider: u32| {
            let index = self.solver_index(collider);
            let centre = self.owner_state(collider).centre + self.offset_at(index, time).linear;
            let Motion { linear, angular, .. } = self.solver.velocities[index];
            linear + (point - centre).perp() * angular
        };
        let normal: Vec2 = if other < probe { impact.normal } else { -impact.normal };
        let mut contact = self.contact(self.pairs[index].colliders, point, normal);
        contact.speed =
            bounded(positive_part((velocity(other) - velocity(probe)).dot(impact.normal)));
        self.events.push(ContactEvent::Began(contact));
    }
}

/// Runs the contact solver on one pair.
fn solve_alone<const N: usize>(
    pair: &Pair,
    bodies: &[SolverBody; 2],
    both: &mut [Motion; 2],
    rigid: Softness,
    bounce_speed: f32,
) {
    let mut batch = Batch::<N> { len: 1, ..Batch::default() };
    // As in the solver, index 0 is for the unused lanes.
    batch.fill_lane(0, pair, [1, 2], &[SolverBody::default(), bodies[0], bodies[1]]);
    let velocities = &mut [Motion::default(), both[0], both[1]];
    batch.prepare(velocities);
    // Friction changes the speed along the normal, so the normal has the last word.
    for _ in 0..if N == 1 { 1 } else { ROUNDS } {
        batch.solve::<true>(velocities, rigid);
        batch.solve::<false>(velocities, rigid);
    }
    batch.restitute(velocities, bounce_speed);
    *both = [velocities[1], velocities[2]];
}
