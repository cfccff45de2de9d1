//! Joints, as a game describes them.
//!
//! `store.rs` keeps a world's joints, and `solver.rs` takes them through the substeps. Every kind is
//! made of two sorts of constraint: the one that holds two points together, in `point.rs`, and those
//! that each act on one number, in `rows.rs`.

mod point;
mod rows;
mod solver;
mod store;

pub(super) use solver::JointSolver;
pub(super) use store::Joints;

use crate::ColliderId;
use crate::error::{Error, Result, finite, finite_vector, not_negative};
use glam::Vec2;

/// Names a joint in a [`World`](crate::World). Once that is removed or breaks, it names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct JointId {
    index: u32,
    generation: u32,
}

/// What a joint holds, and what it leaves free. The free measure is the joint's *position*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum JointKind {
    /// Holds the anchors together. The position is the angle by which `b` has turned against `a`.
    Hinge,
    /// Holds the angle, and `b`'s anchor on a line. The position is the way along that line.
    Slider,
    /// Holds nothing by itself. The position is the distance between the anchors.
    Distance,
    /// Holds the anchors together, and the angle.
    Weld,
    /// A slider that leaves the angle free. Its motor turns `b`.
    Wheel,
    /// Pulls a point of one body towards a point of the world.
    Mouse,
}

/// Drives a joint's position. With a speed of 0 it is friction.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct JointMotor {
    /// In radians or units a second.
    pub speed: f32,
    /// The most torque or force that it uses.
    pub max_force: f32,
}

/// Pulls a joint's position towards `rest`. It is as lively whatever the bodies weigh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct JointSpring {
    /// Swings a second. Beyond about half the rate of substeps it gets no stiffer.
    pub hertz: f32,
    /// At 0 it swings on and on; at 1 it just does not overshoot.
    pub damping_ratio: f32,
    /// The position at which it is slack.
    pub rest: f32,
}

/// A connection between two bodies. Points and directions are in the world, as the bodies lie now.
///
/// ```
/// # use physics::{Body, Collider, Joint, Shape, World, vec2};
/// let mut world = World::new(vec2(0.0, 980.0));
/// let post = world.add(Shape::new_circle(4.0), Body::STATIC);
/// let flap = Shape::new_rect(vec2(80.0, 6.0)).at(vec2(40.0, 0.0));
/// let flap = world.add(flap, Body::DYNAMIC);
/// let hinge = world.add_joint(Joint::hinge(post, flap, vec2(0.0, 0.0)).limits(0.0, 0.5));
/// for _ in 0..60 {
///     world.simulate(1.0 / 60.0);
/// }
/// assert!((world.joint_reading(hinge).unwrap().position - 0.5).abs() < 0.01);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Joint {
    /// What it holds.
    pub kind: JointKind,
    /// One body.
    pub a: ColliderId,
    /// The other. A mouse joint has the same one twice.
    pub b: ColliderId,
    /// A point on each. A mouse joint's first is its target: move that to drag the body.
    pub anchors: [Vec2; 2],
    /// The direction of a slider's or wheel's line, which turns with `a`.
    pub axis: Vec2,
    /// The least and greatest position.
    pub limits: Option<[f32; 2]>,
    /// For a mouse joint, only its `max_force` counts.
    pub motor: Option<JointMotor>,
    /// On a weld, it takes the place of the held angle.
    pub spring: Option<JointSpring>,
    /// Makes the anchors of a hinge, weld or mouse joint give. Its `rest` does not count.
    pub anchor_spring: Option<JointSpring>,
    /// It breaks if its mean force over a step is greater; infinite by default.
    pub break_force: f32,
    /// The same for its torque.
    pub break_torque: f32,
    /// Whether the two bodies still collide with each other; false by default.
    pub collide: bool,
}

/// How a joint stands, and what it did in the latest step for which it was awake.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct JointReading {
    /// An angle or a length: see [`JointKind`]. A hinge with limits or a spring counts whole turns.
    pub position: f32,
    /// The mean force on `b` at its anchor. That on `a` is opposite.
    pub force: Vec2,
    /// The mean torque on `b`, besides that of the force.
    pub torque: f32,
}

impl Joint {
    fn new(kind: JointKind, a: ColliderId, b: ColliderId, anchors: [Vec2; 2]) -> Self {
        Self {
            kind,
            a,
            b,
            anchors,
            axis: Vec2::X,
            limits: None,
            motor: None,
            spring: None,
            anchor_spring: None,
            break_force: f32::INFINITY,
            break_torque: f32::INFINITY,
            collide: false,
        }
    }

    /// The bodies turn about `pivot`. Box2D calls this a revolute joint.
    pub fn hinge(a: ColliderId, b: ColliderId, pivot: Vec2) -> Self {
        Self::new(JointKind::Hinge, a, b, [pivot; 2])
    }

    /// `b` slides along `axis` from `anchor`, without turning. Box2D calls this a prismatic joint.
    pub fn slider(a: ColliderId, b: ColliderId, anchor: Vec2, axis: Vec2) -> Self {
        Self { axis, ..Self::new(JointKind::Slider, a, b, [anchor; 2]) }
    }

    /// Two points that are free until they are given limits, a motor or a spring.
    pub fn distance(a: ColliderId, b: ColliderId, on_a: Vec2, on_b: Vec2) -> Self {
        Self::new(JointKind::Distance, a, b, [on_a, on_b])
    }

    /// Two points stay as far apart as they are.
    pub fn rod(a: ColliderId, b: ColliderId, on_a: Vec2, on_b: Vec2) -> Self {
        let length = on_a.distance(on_b);
        Self::distance(a, b, on_a, on_b).limits(length, length)
    }

    /// Two points get no further apart than `length`.
    pub fn rope(a: ColliderId, b: ColliderId, on_a: Vec2, on_b: Vec2, length: f32) -> Self {
        Self::distance(a, b, on_a, on_b).limits(0.0, length)
    }

    /// The bodies move as one. Unlike [`World::attach`](crate::World::attach), this gives a little
    /// and can break.
    pub fn weld(a: ColliderId, b: ColliderId, anchor: Vec2) -> Self {
        Self::new(JointKind::Weld, a, b, [anchor; 2])
    }

    /// `wheel` turns about `axle`, on a suspension along `axis` with a spring of 4 Hz.
    pub fn wheel(chassis: ColliderId, wheel: ColliderId, axle: Vec2, axis: Vec2) -> Self {
        Self { axis, ..Self::new(JointKind::Wheel, chassis, wheel, [axle; 2]) }.spring(4.0, 0.7)
    }

    /// Takes hold of `body` at `point`, with a spring of 5 Hz and at most `max_force`.
    pub fn mouse(body: ColliderId, point: Vec2, max_force: f32) -> Self {
        Self::new(JointKind::Mouse, body, body, [point; 2])
            .anchor_spring(5.0, 0.7)
            .motor(0.0, max_force)
    }

    /// Sets the limits.
    pub fn limits(self, lower: f32, upper: f32) -> Self {
        Self { limits: Some([lower, upper]), ..self }
    }

    /// Sets the motor.
    pub fn motor(self, speed: f32, max_force: f32) -> Self {
        Self { motor: Some(JointMotor { speed, max_force }), ..self }
    }

    /// Sets a spring that is slack at a position of 0, or at a distance joint's present length.
    pub fn spring(self, hertz: f32, damping_ratio: f32) -> Self {
        let length = self.anchors[0].distance(self.anchors[1]);
        let rest = if self.kind == JointKind::Distance { length } else { 0.0 };
        Self { spring: Some(JointSpring { hertz, damping_ratio, rest }), ..self }
    }

    /// Sets the spring between the anchors.
    pub fn anchor_spring(self, hertz: f32, damping_ratio: f32) -> Self {
        Self { anchor_spring: Some(JointSpring { hertz, damping_ratio, rest: 0.0 }), ..self }
    }

    /// Sets the force and the torque that break it. Either may be infinite.
    pub fn breaks_at(self, break_force: f32, break_torque: f32) -> Self {
        Self { break_force, break_torque, ..self }
    }

    /// Lets the two bodies collide.
    pub fn collide(self) -> Self {
        Self { collide: true, ..self }
    }

    fn check(&self) -> Result<()> {
        use JointKind::{Distance, Hinge, Mouse, Weld};
        finite_vector("anchor", self.anchors[0])?;
        finite_vector("anchor", self.anchors[1])?;
        finite_vector("axis", self.axis)?;
        for (name, limit) in
            [("break_force", self.break_force), ("break_torque", self.break_torque)]
        {
            if limit != f32::INFINITY {
                not_negative(name, limit)?;
            }
        }
        if let Some(motor) = self.motor {
            finite("motor speed", motor.speed)?;
            not_negative("max_force", motor.max_force)?;
        }
        for spring in self.spring.iter().chain(&self.anchor_spring) {
            not_negative("hertz", spring.hertz)?;
            finite("rest", spring.rest)?;
            not_negative("damping_ratio", spring.damping_ratio)?;
        }
        let [lower, upper] = self.limits.unwrap_or_default();
        finite("limit", lower)?;
        finite("limit", upper)?;
        let fault = match self.kind {
            _ if self.axis == Vec2::ZERO => "a joint's axis must not be zero",
            _ if lower > upper => "a joint's lower limit must not be above its upper one",
            Distance if lower < 0.0 => "a distance joint's limits must not be negative",
            Weld if self.limits.is_some() || self.motor.is_some() => {
                "a weld has no limits or motor; use a hinge"
            }
            Mouse if self.limits.is_some() || self.spring.is_some() => {
                "a mouse joint has no limits, and its spring is `anchor_spring`"
            }
            Hinge | Weld | Mouse => return Ok(()),
            _ if self.anchor_spring.is_some() => {
                "only a hinge, weld or mouse joint has an `anchor_spring`"
            }
            _ => return Ok(()),
        };
        Err(Error::BadJoint(fault))
    }
}
