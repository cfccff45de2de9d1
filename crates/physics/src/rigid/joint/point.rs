//! Two anchors held together: the point constraint of hinges, welds and mouse joints.
//!
//! The constraint and its rate are
//!
//! ```text
//! C = (xb + rb) - (xa + ra)
//! Ċ = (vb + ωb × rb) - (va + ωa × ra)
//! ```
//!
//! An impulse `P` at a body's anchor changes `v` by `P/m` and `ω` by `(r × P)/I`. So `P` on `b`, and
//! its opposite on `a`, changes the rate by `K·P`, where `K` is the sum over both bodies of
//!
//! ```text
//! | 1/m + ry²/I    -rx·ry/I     |
//! | -rx·ry/I       1/m + rx²/I  |
//! ```
//!
//! The inverse of `K` is the effective mass. It solves x and y at once, where two separate rows
//! would each disturb the other.

use super::{Joint, JointKind, solver::Ends};
use crate::rigid::solver::{Motion, Softness};
use glam::{Vec2, vec2};

/// The inverse of a symmetric 2×2 matrix.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BlockMass([f32; 3]);

impl BlockMass {
    /// With a tiny inertia on a long lever, the determinant would be lost in rounding. A slightly
    /// greater diagonal keeps it positive, and only makes the impulse a little too small.
    #[inline]
    pub fn new(xx: f32, xy: f32, yy: f32) -> Self {
        let xx = f64::from(xx) * 1.00001;
        let xy = f64::from(xy);
        let yy = f64::from(yy) * 1.00001;
        let determinant = xx * yy - xy * xy;
        let scale = if determinant > 0.0 { 1.0 / determinant } else { 0.0 };
        Self([yy * scale, -xy * scale, xx * scale].map(|entry| entry as f32))
    }

    #[inline]
    pub fn times(self, vector: Vec2) -> Vec2 {
        let [xx, xy, yy] = self.0;
        vec2(xx * vector.x + xy * vector.y, xy * vector.x + yy * vector.y)
    }
}

#[derive(Debug)]
pub(super) struct PointConstraint {
    pub joint: u32,
    ends: Ends,
    levers: [Vec2; 2],
    /// `C`: from `a`'s anchor to `b`'s.
    gap: Vec2,
    mass: BlockMass,
    /// Of the latest substep, and of all of them.
    pub impulse: Vec2,
    pub total: Vec2,
    /// If the anchors are joined by a spring: its bias rate and mass scale.
    spring: Option<(f32, f32)>,
    max_impulse: f32,
}

impl PointConstraint {
    #[inline]
    pub fn new(index: u32, ends: Ends, joint: &Joint, impulse: Vec2, h: f32) -> Self {
        let spring = joint.anchor_spring.map(|spring| spring.softness(h));
        let max_impulse = match joint.motor {
            Some(motor) if joint.kind == JointKind::Mouse => motor.max_force * h,
            _ => f32::MAX,
        };
        Self {
            joint: index,
            ends,
            levers: [Vec2::ZERO; 2],
            gap: Vec2::ZERO,
            mass: BlockMass::default(),
            impulse,
            total: Vec2::ZERO,
            spring: spring.map(|soft| (soft.bias_rate, soft.mass_scale)),
            max_impulse,
        }
    }

    /// Follows the bodies to where they now are.
    #[inline]
    pub fn update(&mut self, travelled: &[Motion], rotations: &[Vec2]) {
        (self.levers, self.gap) = self.ends.moved(travelled, rotations);
        let [a, b] = self.levers;
        let [ia, ib] = self.ends.inverse_inertia;
        let linear = self.ends.inverse_mass[0] + self.ends.inverse_mass[1];
        self.mass = BlockMass::new(
            linear + ia * a.y * a.y + ib * b.y * b.y,
            -ia * a.x * a.y - ib * b.x * b.y,
            linear + ia * a.x * a.x + ib * b.x * b.x,
        );
    }

    #[inline]
    fn apply(&self, velocities: &mut [Motion], impulse: Vec2) {
        for (side, impulse) in [-impulse, impulse].into_iter().enumerate() {
            let velocity = &mut velocities[self.ends.bodies[side] as usize];
            velocity.linear += impulse * self.ends.inverse_mass[side];
            velocity.angular +=
                self.levers[side].perp_dot(impulse) * self.ends.inverse_inertia[side];
        }
    }

    #[inline]
    pub fn warm_start(&self, velocities: &mut [Motion]) {
        self.apply(velocities, self.impulse);
    }

    /// The update that [`Softness`] derives, with a vector for the impulse.
    #[inline(always)]
    pub fn solve(&mut self, velocities: &mut [Motion], softness: Softness) {
        let (bias_rate, mass_scale) =
            self.spring.unwrap_or((softness.bias_rate, softness.mass_scale));
        let at_anchor = |side: usize| {
            let velocity = velocities[self.ends.bodies[side] as usize];
            velocity.linear + self.levers[side].perp() * velocity.angular
        };
        let parting = at_anchor(1) - at_anchor(0) + self.gap * bias_rate;
        let mut total = (self.impulse - self.mass.times(parting)) * mass_scale;

        // Keep to a mouse joint's strength. This first test is cheap, and a NaN fails it too.
        let within = total.abs().element_sum() <= self.max_impulse;
        if !within {
            if !total.is_finite() {
                return;
            }
            total = total.as_dvec2().clamp_length_max(self.max_impulse.into()).as_vec2();
        }
        self.apply(velocities, total - self.impulse);
        self.impulse = total;
    }
}
