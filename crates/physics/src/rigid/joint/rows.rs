//! The constraints of a joint that each act on one number: motors, springs, limits and locks.
//!
//! A row of the Jacobian gives that number's rate as `direction·(vb - va) + armb·wb - arma·wa`.
//! For an angle the direction is zero and both arms are 1. For a length the arms are
//! `lever × direction`. A slider's line turns with `a`, so there `a`'s lever reaches to `b`'s anchor.

use super::pin::BlockMass;
use super::{Joint, JointKind, solver::Ends};
use crate::rigid::solver::{Motion, Softness};
use glam::{Vec2, vec2};

/// Places among the impulses. The last two hold `b`'s anchor on the line, and the angle.
const MOTOR: usize = 0;
const SPRING: usize = 1;
const LOWER: usize = 2;
const UPPER: usize = 3;
const LINE: usize = 4;
const ANGLE: usize = 5;

#[derive(Clone, Copy, Debug, Default)]
struct Row {
    direction: Vec2,
    arms: [f32; 2],
    /// The number itself.
    value: f32,
    mass: f32,
}

#[derive(Debug)]
pub(super) struct Rows {
    pub joint: u32,
    kind: JointKind,
    ends: Ends,
    /// At the start of the step.
    axis: Vec2,
    first_angle: f32,
    pub angle: f32,
    /// The speed and the most impulse.
    motor: Option<(f32, f32)>,
    /// With the position at rest.
    spring: Option<(Softness, f32)>,
    limits: Option<[f32; 2]>,
    /// The rows of the joint's position, of the distance from its line, and of its angle.
    position: Row,
    line: Row,
    turn: Row,
    /// Of the latest substep.
    pub impulses: [f32; 6],
    /// Of all of them, on `b`.
    pub total: Motion,
}

impl Rows {
    pub fn new(
        index: u32,
        ends: Ends,
        joint: &Joint,
        angle: f32,
        mut impulses: [f32; 6],
        h: f32,
    ) -> Self {
        // What has been switched off must not be warm started.
        let rigid_weld = joint.kind == JointKind::Weld && joint.spring.is_none();
        let in_use = [
            (MOTOR, joint.motor.is_some()),
            (SPRING, joint.spring.is_some()),
            (LOWER, joint.limits.is_some()),
            (UPPER, joint.limits.is_some_and(|[lower, upper]| lower < upper)),
            (ANGLE, rigid_weld || joint.kind == JointKind::Slider),
        ];
        for (place, used) in in_use {
            if !used {
                impulses[place] = 0.0;
            }
        }
        Self {
            joint: index,
            kind: joint.kind,
            ends,
            axis: joint.axis,
            first_angle: angle,
            angle,
            motor: joint.motor.map(|motor| (motor.speed, motor.max_force * h)),
            spring: joint.spring.map(|spring| (spring.softness(h), spring.rest)),
            limits: joint.limits,
            position: Row::default(),
            line: Row::default(),
            turn: Row::default(),
            impulses,
            total: Motion::default(),
        }
    }

    /// How much a unit impulse along one row changes the rate of another.
    fn coupling(&self, one: &Row, other: &Row) -> f32 {
        let Ends { inverse_mass: [ma, mb], inverse_inertia: [ia, ib], .. } = self.ends;
        (ma + mb) * one.direction.dot(other.direction)
            + ia * one.arms[0] * other.arms[0]
            + ib * one.arms[1] * other.arms[1]
    }

    fn row(&self, direction: Vec2, arms: [f32; 2], value: f32) -> Row {
        let row = Row { direction, arms, value, mass: 0.0 };
        let inverse = self.coupling(&row, &row);
        Row { mass: if inverse > 0.0 { 1.0 / inverse } else { 0.0 }, ..row }
    }

    /// Follows the bodies to where they now are.
    pub fn update(&mut self, travelled: &[Motion], rotations: &[Vec2]) {
        let [a, b] = self.ends.bodies.map(|body| body as usize);
        let (levers, gap) = self.ends.moved(travelled, rotations);
        self.angle = self.first_angle + (travelled[b].angular - travelled[a].angular);
        self.turn = self.row(Vec2::ZERO, [1.0; 2], self.angle);
        let along = |direction: Vec2| {
            let arms = [(levers[0] + gap).perp_dot(direction), levers[1].perp_dot(direction)];
            self.row(direction, arms, direction.dot(gap))
        };
        let axis = rotations[a].rotate(self.axis);
        (self.position, self.line) = match self.kind {
            JointKind::Slider | JointKind::Wheel => (along(axis), along(axis.perp())),
            JointKind::Distance => (along(gap.normalize_or(axis)), Row::default()),
            JointKind::Hinge | JointKind::Weld | JointKind::Mouse => (self.turn, Row::default()),
        };
    }

    /// The row along which the impulse at `place` acts.
    fn row_of(&self, place: usize) -> Row {
        match place {
            ANGLE => self.turn,
            LINE => self.line,
            MOTOR if self.kind == JointKind::Wheel => self.turn,
            _ => self.position,
        }
    }

    fn rate(&self, velocities: &[Motion], row: &Row) -> f32 {
        let [a, b] = self.ends.bodies.map(|body| velocities[body as usize]);
        row.direction.dot(b.linear - a.linear) + row.arms[1] * b.angular - row.arms[0] * a.angular
    }

    fn apply(&self, velocities: &mut [Motion], row: &Row, impulse: f32) {
        for (side, impulse) in [-impulse, impulse].into_iter().enumerate() {
            let velocity = &mut velocities[self.ends.bodies[side] as usize];
            velocity.linear += row.direction * (impulse * self.ends.inverse_mass[side]);
            velocity.angular += impulse * (row.arms[side] * self.ends.inverse_inertia[side]);
        }
    }

    /// Makes `total` the impulse at `place`, applying the change.
    fn set_impulse(&mut self, velocities: &mut [Motion], place: usize, total: f32) {
        if total.is_finite() {
            self.apply(velocities, &self.row_of(place), total - self.impulses[place]);
            self.impulses[place] = total;
        }
    }

    /// The impulse at `place` that would bring its rate to `-bias`, times `scale`.
    fn wanted(&self, velocities: &[Motion], place: usize, bias: f32, scale: f32) -> f32 {
        let row = self.row_of(place);
        (self.impulses[place] - row.mass * (self.rate(velocities, &row) + bias)) * scale
    }

    /// Pulls the number at `place` to `target`.
    fn hold(&mut self, velocities: &mut [Motion], place: usize, target: f32, soft: Softness) {
        let bias = (self.row_of(place).value - target) * soft.stiffness;
        self.set_impulse(velocities, place, self.wanted(velocities, place, bias, soft.scale));
    }

    /// Keeps the position on one side of `limit`. `sign` is that of the impulses that this takes.
    fn limit(
        &mut self,
        velocities: &mut [Motion],
        place: usize,
        limit: f32,
        sign: f32,
        soft: Softness,
    ) {
        // Short of the limit, the position may move by just what is left; past it, it is a spring.
        let error = self.position.value - limit;
        let (stiffness, scale) =
            if error * sign > 0.0 { (soft.rate, 1.0) } else { (soft.stiffness, soft.scale) };
        let total = self.wanted(velocities, place, error * stiffness, scale);
        self.set_impulse(velocities, place, if total * sign > 0.0 { total } else { 0.0 });
    }

    /// Holds a slider's line and angle at once, since each disturbs the other.
    fn hold_line_and_angle(&mut self, velocities: &mut [Motion], soft: Softness) {
        let (line, turn) = (self.line, self.turn);
        if turn.mass == 0.0 {
            return self.hold(velocities, LINE, 0.0, soft);
        }
        let mass = BlockMass::new(1.0 / line.mass, self.coupling(&line, &turn), 1.0 / turn.mass);
        let [x, y] =
            [line, turn].map(|row| self.rate(velocities, &row) + row.value * soft.stiffness);
        let total =
            (vec2(self.impulses[LINE], self.impulses[ANGLE]) - mass.times(vec2(x, y))) * soft.scale;
        self.set_impulse(velocities, LINE, total.x);
        self.set_impulse(velocities, ANGLE, total.y);
    }

    pub fn warm_start(&self, velocities: &mut [Motion]) {
        for (place, &impulse) in self.impulses.iter().enumerate() {
            if impulse != 0.0 {
                self.apply(velocities, &self.row_of(place), impulse);
            }
        }
    }

    /// What is solved last is met best, so the order runs from wishes to musts.
    pub fn solve(&mut self, velocities: &mut [Motion], soft: Softness) {
        if let Some((spring, rest)) = self.spring {
            self.hold(velocities, SPRING, rest, spring);
        }
        if let Some((speed, most)) = self.motor {
            let total = self.wanted(velocities, MOTOR, -speed, 1.0);
            self.set_impulse(velocities, MOTOR, total.clamp(-most, most));
        }
        match self.limits {
            Some([lower, upper]) if lower == upper => self.hold(velocities, LOWER, lower, soft),
            Some([lower, upper]) => {
                // The ends of a rope may pass each other.
                let lower =
                    if self.kind == JointKind::Distance && lower == 0.0 { f32::MIN } else { lower };
                self.limit(velocities, LOWER, lower, 1.0, soft);
                self.limit(velocities, UPPER, upper, -1.0, soft);
            }
            None => {}
        }
        match self.kind {
            JointKind::Slider => self.hold_line_and_angle(velocities, soft),
            JointKind::Wheel => self.hold(velocities, LINE, 0.0, soft),
            JointKind::Weld if self.spring.is_none() => self.hold(velocities, ANGLE, 0.0, soft),
            _ => {}
        }
    }

    /// Adds the impulses of a finished substep to the step's.
    pub fn add_to_totals(&mut self) {
        for (place, &impulse) in self.impulses.iter().enumerate() {
            match self.row_of(place).direction {
                Vec2::ZERO => self.total.angular += impulse,
                direction => self.total.linear += direction * impulse,
            }
        }
    }
}
