//! Joints in the solver's substeps. Each is a [`PointConstraint`], or some [`Rows`], or both.

use super::point::PointConstraint;
use super::rows::Rows;
use super::{JointKind, JointSpring};
use crate::error::bounded;
use crate::geometry::rotation;
use crate::rigid::World;
use crate::rigid::solver::{Motion, Softness};
use glam::Vec2;
use std::f32::consts::{FRAC_PI_4, TAU};

/// A joint's natural period, in substeps: 80 Hz by default, which is twice as stiff as a contact.
const JOINT_PERIOD: f32 = 3.0;
/// A joint is overdamped, so that it does not ring.
const DAMPING_RATIO: f32 = 2.0;
/// The top speed of a jointed body, in metres a second. With the limit on its turn in a substep,
/// this keeps joints that cannot all be met from gaining speed without end.
const MAX_SPEED: f32 = 400.0;
const MAX_TURN: f32 = FRAC_PI_4;
/// The bits of a `u8`. A joint whose bodies have used them all goes in one more list.
const COLOURS: usize = 8;

/// The two ends of a joint.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ends {
    /// Indices in the solver.
    pub bodies: [u32; 2],
    pub inverse_mass: [f32; 2],
    pub inverse_inertia: [f32; 2],
    /// At the start of the step: from each centre of mass to its anchor, and from anchor to anchor.
    levers: [Vec2; 2],
    gap: Vec2,
}

impl Ends {
    /// The levers and the gap once the bodies have `travelled`, and turned by `rotations`.
    #[inline]
    pub fn moved(&self, travelled: &[Motion], rotations: &[Vec2]) -> ([Vec2; 2], Vec2) {
        let [a, b] = self.bodies.map(|body| body as usize);
        let levers = [rotations[a].rotate(self.levers[0]), rotations[b].rotate(self.levers[1])];
        let swung = (levers[1] - self.levers[1]) - (levers[0] - self.levers[0]);
        (levers, self.gap + (travelled[b].linear - travelled[a].linear) + swung)
    }
}

impl JointSpring {
    pub(super) fn softness(self, h: f32) -> Softness {
        Softness::new(TAU * self.hertz, self.damping_ratio, h, f32::MAX)
    }
}

#[derive(Debug, Default)]
pub(in crate::rigid) struct JointSolver {
    points: Vec<PointConstraint>,
    rows: Vec<Rows>,
    /// The joints of each colour, and last those with none.
    colours: Vec<Vec<u32>>,
    /// The indices in the solver of the bodies that have joints.
    jointed: Vec<u32>,
    /// How far each of those has turned in this step, by its index.
    rotations: Vec<Vec2>,
    soft: Softness,
    max_speed: f32,
    /// The joints that must break at the end of the step.
    pub overloaded: Vec<u32>,
}

impl JointSolver {
    #[inline(never)]
    pub fn warm_start(&mut self, velocities: &mut [Motion]) {
        for rows in &self.rows {
            rows.warm_start(velocities);
        }
        for point in &self.points {
            point.warm_start(velocities);
        }
    }

    /// Solves against springy joints, which pulls them together.
    #[inline(never)]
    pub fn solve_soft(&mut self, velocities: &mut [Motion]) {
        for rows in &mut self.rows {
            rows.solve(velocities, self.soft);
        }
        for point in &mut self.points {
            point.solve(velocities, self.soft);
        }
    }

    /// Follows the bodies to where they now are, and takes back the speed that the springs gave.
    #[inline(never)]
    pub fn relax(&mut self, velocities: &mut [Motion], travelled: &[Motion]) {
        for &body in &self.jointed {
            self.rotations[body as usize] = rotation(travelled[body as usize].angular);
        }
        for rows in &mut self.rows {
            rows.update(travelled, &self.rotations);
            rows.solve(velocities, self.soft.rigid());
            rows.add_to_totals();
        }
        for point in &mut self.points {
            point.update(travelled, &self.rotations);
            point.solve(velocities, self.soft.rigid());
            point.total += point.impulse;
        }
    }

    pub fn limit_speeds(&self, velocities: &mut [Motion]) {
        let max_spin = MAX_TURN * self.soft.inverse_h;
        for &body in &self.jointed {
            let velocity = &mut velocities[body as usize];
            let is_within_limits = velocity.linear.length_squared()
                <= self.max_speed * self.max_speed
                && velocity.angular.abs() <= max_spin;
            if !is_within_limits {
                velocity.linear = velocity.linear.map(bounded).clamp_length_max(self.max_speed);
                velocity.angular = bounded(velocity.angular).clamp(-max_spin, max_spin);
            }
        }
    }
}

impl World {
    /// Makes the constraints of the joints that are awake, for substeps of `h` seconds.
    #[inline(never)]
    pub(in crate::rigid) fn prepare_joints(&mut self, h: f32) {
        let mut solver = std::mem::take(&mut self.solver.joints);
        solver.points.clear();
        solver.rows.clear();
        solver.jointed.clear();
        solver.soft = Softness::new(TAU / (JOINT_PERIOD * h), DAMPING_RATIO, h, f32::MAX);
        solver.max_speed = MAX_SPEED * self.meter;
        solver.rotations.clear();
        if self.joints.active.next(0).is_some() {
            // Zero marks a body that has not been listed yet.
            solver.rotations.resize(self.solver.bodies.len(), Vec2::ZERO);
            solver.rotations[0] = Vec2::X;
        }

        // Joints that share a body wait for each other's results. Sorted by colour, as contacts
        // are, neighbours in the list share none, and the processor works on several at once.
        let mut colours = std::mem::take(&mut solver.colours);
        colours.resize(COLOURS + 1, Vec::new());
        let mut used = vec![0u8; solver.rotations.len()];
        for (index, bodies) in self.joints.active.iter().zip(self.joints.active_bodies()) {
            let [a, b] = bodies.map(|body| self.states[body as usize].solver_index as usize);
            let colour = (used[a] | used[b]).trailing_ones();
            used[a] |= 1u8.unbounded_shl(colour);
            used[b] |= 1u8.unbounded_shl(colour);
            // Any number of joints may share the fixed body.
            used[0] = 0;
            colours[colour as usize].push(index);
        }
        for index in colours.iter_mut().flat_map(|members| members.drain(..)) {
            self.prepare_joint(&mut solver, index, h);
        }
        solver.colours = colours;

        for rows in &mut solver.rows {
            rows.update(&self.solver.travelled, &solver.rotations);
        }
        for point in &mut solver.points {
            point.update(&self.solver.travelled, &solver.rotations);
        }
        self.solver.joints = solver;
    }

    #[inline]
    fn prepare_joint(&mut self, solver: &mut JointSolver, index: u32, h: f32) {
        let Some(state) = &self.joints.slots[index as usize] else { return };
        let joint = self.to_world(state.joint);
        let owners = state.bodies();
        let mut indices = owners.map(|owner| self.states[owner as usize].solver_index);
        if joint.kind == JointKind::Mouse {
            // Its first anchor is a point of the world.
            indices[0] = 0;
        }
        let bodies = indices.map(|body| self.solver.bodies[body as usize]);
        if bodies[0].inverse_mass + bodies[1].inverse_mass == 0.0 {
            return;
        }
        for body in indices {
            if std::mem::replace(&mut solver.rotations[body as usize], Vec2::X) == Vec2::ZERO {
                solver.jointed.push(body);
            }
        }

        let lever = |side: usize| joint.anchors[side] - self.states[owners[side] as usize].centre;
        let ends = Ends {
            bodies: indices,
            inverse_mass: bodies.map(|body| body.inverse_mass),
            inverse_inertia: bodies.map(|body| body.inverse_inertia),
            levers: [lever(0), lever(1)],
            gap: joint.anchors[1] - joint.anchors[0],
        };
        if matches!(joint.kind, JointKind::Hinge | JointKind::Weld | JointKind::Mouse) {
            solver.points.push(PointConstraint::new(index, ends, &joint, state.impulses.point, h));
        }
        let plain = joint.limits.is_none() && joint.motor.is_none() && joint.spring.is_none();
        if joint.kind == JointKind::Mouse || joint.kind == JointKind::Hinge && plain {
            return;
        }
        let angle = self.joint_angle(state);
        solver.rows.push(Rows::new(index, ends, &joint, angle, state.impulses.rows, h));
    }

    /// Keeps the impulses for the next step, and finds the joints that must break.
    pub(in crate::rigid) fn store_joints(&mut self, dt: f32) {
        let solver = &mut self.solver.joints;
        let finite_or_zero = |value: f32| if value.is_finite() { value } else { 0.0 };
        for point in &solver.points {
            let Some(state) = &mut self.joints.slots[point.joint as usize] else { continue };
            state.impulses.point = point.impulse.map(finite_or_zero);
            state.force = (point.total / dt).map(finite_or_zero);
            state.torque = 0.0;
            if state.force.length() > state.joint.break_force {
                solver.overloaded.push(point.joint);
            }
        }
        for rows in &solver.rows {
            let Some(state) = &mut self.joints.slots[rows.joint as usize] else { continue };
            state.impulses.rows = rows.impulses.map(finite_or_zero);
            state.angle = bounded(rows.angle);
            state.torque = finite_or_zero(rows.total.angular / dt);
            if !matches!(state.joint.kind, JointKind::Hinge | JointKind::Weld) {
                state.force = (rows.total.linear / dt).map(finite_or_zero);
            }
            if state.force.length() > state.joint.break_force
                || state.torque.abs() > state.joint.break_torque
            {
                solver.overloaded.push(rows.joint);
            }
        }
        solver.overloaded.sort_unstable();
        solver.overloaded.dedup();
    }
}
