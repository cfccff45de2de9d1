//! The constraints of a joint that each act on one number: motors, springs, limits and locks.
//!
//! Each such number `C` has one row of the Jacobian, which gives its rate:
//!
//! ```text
//! Ċ = direction·(vb - va) + armb·ωb - arma·ωa
//! ```
//!
//! With `d` the vector from `a`'s anchor to `b`'s, the rows are these:
//!
//! | Number | `C` | `direction` | `arma` | `armb` | Used by |
//! |---|---|---|---|---|---|
//! | Angle | `θb - θa` | 0 | 1 | 1 | Hinge, weld, slider, a wheel's motor |
//! | Along an axis `u` | `u·d` | `u` | `(ra + d) × u` | `rb × u` | Slider, wheel |
//! | Off that axis | `u⊥·d` | `u⊥` | `(ra + d) × u⊥` | `rb × u⊥` | Slider, wheel |
//! | Distance | `√(d·d)` | `n`, the unit `d` | `ra × n` | `rb × n` | Distance, rod, rope |
//!
//! An axis turns with `a`, so the rate of `u·d` has the further term `(ωa × u)·d`. That is why `a`'s
//! lever reaches on by `d`, to `b`'s anchor. The distance uses the same code, since `d × n` is 0.
//!
//! The effective mass of a row, and the impulse along it, are as for a contact: see `batch.rs`.

use super::point::BlockMass;
use super::{Joint, JointKind, solver::Ends};
use crate::rigid::solver::{Motion, Softness};
use glam::{Vec2, vec2};

/// The indices of a joint's impulses. The last two hold `b`'s anchor on the line, and the angle.
const MOTOR: usize = 0;
const SPRING: usize = 1;
const LOWER: usize = 2;
const UPPER: usize = 3;
const LINE: usize = 4;
const ANGLE: usize = 5;

/// A row of the Jacobian.
#[derive(Clone, Copy, Debug, Default)]
struct Row {
    direction: Vec2,
    arms: [f32; 2],
    /// The number itself, `C`.
    value: f32,
    /// The effective mass.
    mass: f32,
}

/// All the rows of one joint.
#[derive(Debug)]
pub(super) struct Rows {
    pub joint: u32,
    kind: JointKind,
    ends: Ends,
    /// At the start of the step.
    axis: Vec2,
    first_angle: f32,
    pub angle: f32,
    /// The motor's speed, and its greatest impulse in a substep.
    motor: Option<(f32, f32)>,
    /// The spring, and the position at which it is slack.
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
        for (which, used) in in_use {
            if !used {
                impulses[which] = 0.0;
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

    /// How much a unit impulse along one row changes the rate of another: `J₁·M⁻¹·J₂ᵀ`. For a row
    /// with itself, that is the inverse of its effective mass.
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

    /// The row along which one of the impulses acts.
    fn row_of(&self, which: usize) -> Row {
        match which {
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

    /// Makes `total` the impulse `which`, applying the change.
    fn set_impulse(&mut self, velocities: &mut [Motion], which: usize, total: f32) {
        if total.is_finite() {
            self.apply(velocities, &self.row_of(which), total - self.impulses[which]);
            self.impulses[which] = total;
        }
    }

    /// The update that [`Softness`] derives: the total impulse that brings a row's rate to `-bias`.
    fn wanted(&self, velocities: &[Motion], which: usize, bias: f32, scale: f32) -> f32 {
        let row = self.row_of(which);
        (self.impulses[which] - row.mass * (self.rate(velocities, &row) + bias)) * scale
    }

    /// Pulls a row's number to `target`.
    fn hold(&mut self, velocities: &mut [Motion], which: usize, target: f32, soft: Softness) {
        let bias = (self.row_of(which).value - target) * soft.bias_rate;
        self.set_impulse(velocities, which, self.wanted(velocities, which, bias, soft.mass_scale));
    }

    /// Keeps the position on one side of `limit`. `sign` is that of the impulses that this takes.
    fn limit(
        &mut self,
        velocities: &mut [Motion],
        which: usize,
        limit: f32,
        sign: f32,
        soft: Softness,
    ) {
        // Short of the limit, the position may move by just what is left; past it, it is a spring.
        let error = self.position.value - limit;
        let (bias_rate, scale) = if error * sign > 0.0 {
            (soft.inverse_h, 1.0)
        } else {
            (soft.bias_rate, soft.mass_scale)
        };
        let total = self.wanted(velocities, which, error * bias_rate, scale);
        self.set_impulse(velocities, which, if total * sign > 0.0 { total } else { 0.0 });
    }

    /// Holds a slider's line and angle at once, as a 2×2 block, since each disturbs the other.
    fn hold_line_and_angle(&mut self, velocities: &mut [Motion], soft: Softness) {
        let Self { line, turn, .. } = *self;
        if turn.mass == 0.0 {
            return self.hold(velocities, LINE, 0.0, soft);
        }
        let mass = BlockMass::new(1.0 / line.mass, self.coupling(&line, &turn), 1.0 / turn.mass);
        let [x, y] =
            [line, turn].map(|row| self.rate(velocities, &row) + row.value * soft.bias_rate);
        let total = (vec2(self.impulses[LINE], self.impulses[ANGLE]) - mass.times(vec2(x, y)))
            * soft.mass_scale;
        self.set_impulse(velocities, LINE, total.x);
        self.set_impulse(velocities, ANGLE, total.y);
    }

    pub fn warm_start(&self, velocities: &mut [Motion]) {
        for (which, &impulse) in self.impulses.iter().enumerate() {
            if impulse != 0.0 {
                self.apply(velocities, &self.row_of(which), impulse);
            }
        }
    }

    /// What is solved last is met best. So the spring and the motor come first, then the limits, and
    /// last what holds the joint together.
    pub fn solve(&mut self, velocities: &mut [Motion], soft: Softness) {
        if let Some((spring, rest)) = self.spring {
            self.hold(velocities, SPRING, rest, spring);
        }
        if let Some((speed, most)) = self.motor {
            // A motor is a rigid constraint on the rate alone, with a bounded impulse, like friction.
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
        for (which, &impulse) in self.impulses.iter().enumerate() {
            match self.row_of(which).direction {
                Vec2::ZERO => self.total.angular += impulse,
                direction => self.total.linear += direction * impulse,
            }
        }
    }
}
