//! The joints of a world: adding, reading, changing, waking and breaking them.

use super::{Joint, JointId, JointKind, JointReading};
use crate::bitset::BitSet;
use crate::error::{Error, OrPanic, Result};
use crate::geometry::{inverse, wrap_angle};
use crate::rigid::World;
use glam::Vec2;

impl JointId {
    /// An id that names nothing.
    const REMOVED: Self = Self { index: u32::MAX, generation: 0 };
}

/// What each of a joint's constraints applied in the latest substep, for the next warm start.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Impulses {
    pub point: Vec2,
    /// As listed in `rows.rs`.
    pub rows: [f32; 6],
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct JointState {
    /// Its anchors and axis are in the frames of the bodies, except for a mouse joint's target.
    pub joint: Joint,
    /// The angle of `b` against `a` when they were joined.
    reference_angle: f32,
    /// How far that has changed, as of the latest step.
    pub angle: f32,
    pub impulses: Impulses,
    pub force: Vec2,
    pub torque: f32,
    /// Where it is among each body's joint edges.
    edges: [u32; 2],
}

impl JointState {
    pub fn bodies(&self) -> [u32; 2] {
        [self.joint.a.index, self.joint.b.index]
    }

    /// Which of its two bodies list it. A mouse joint has one body twice, which lists it once.
    fn sides(&self) -> std::ops::Range<usize> {
        if self.joint.kind == JointKind::Mouse { 1..2 } else { 0..2 }
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::rigid) struct Joints {
    pub(super) slots: Vec<Option<JointState>>,
    generations: Vec<u32>,
    free: Vec<u32>,
    /// At least those that have a body awake.
    pub active: BitSet,
    /// Those that broke in the latest step.
    pub broken: Vec<JointId>,
}

impl Joints {
    fn id(&self, index: u32) -> JointId {
        JointId { index, generation: self.generations[index as usize] }
    }

    fn get(&self, id: JointId) -> Option<&JointState> {
        let state = self.slots.get(id.index as usize)?;
        if self.id(id.index) == id { state.as_ref() } else { None }
    }

    fn iter(&self) -> impl Iterator<Item = (JointId, &JointState)> {
        (0..).zip(&self.slots).filter_map(|(index, slot)| Some((self.id(index), slot.as_ref()?)))
    }

    fn bodies(&self, index: u32) -> Option<[u32; 2]> {
        self.slots[index as usize].as_ref().map(JointState::bodies)
    }

    pub fn active_bodies(&self) -> impl Iterator<Item = [u32; 2]> {
        self.active.iter().filter_map(|index| self.bodies(index))
    }

    /// What a checksum takes of them.
    pub fn words(&self) -> impl Iterator<Item = u32> {
        self.iter().flat_map(|(_, state)| {
            // Adding zero gives zeros one sign.
            let [x, y, torque] =
                [state.force.x, state.force.y, state.torque].map(|value| (value + 0.0).to_bits());
            [state.joint.kind as u32, state.joint.a.index, state.joint.b.index, x, y, torque]
        })
    }
}

impl World {
    /// Joins two bodies as they lie now, and wakes them, unless they were just inserted asleep.
    /// If either body was removed, the id names nothing, like that of a joint that broke.
    #[track_caller]
    pub fn add_joint(&mut self, joint: Joint) -> JointId {
        self.insert_joint(joint).or_panic_unless_removed().unwrap_or(JointId::REMOVED)
    }

    /// [`add_joint`](Self::add_joint) for outside data: it gives an error instead of a panic.
    pub fn insert_joint(&mut self, joint: Joint) -> Result<JointId> {
        let joint = self.to_local(joint)?;
        let index = self.joints.free.pop().unwrap_or_else(|| {
            self.joints.slots.push(None);
            self.joints.generations.push(0);
            self.joints.slots.len() as u32 - 1
        });
        let mut state = JointState {
            joint,
            reference_angle: self.angle_between(&joint),
            angle: 0.0,
            impulses: Impulses::default(),
            force: Vec2::ZERO,
            torque: 0.0,
            edges: [0; 2],
        };
        let bodies = state.bodies();
        for side in state.sides() {
            let edges = &mut self.links[bodies[side] as usize].joint_edges;
            state.edges[side] = edges.len() as u32;
            edges.push(index);
        }
        self.joints.slots[index as usize] = Some(state);
        self.joints.active.insert(index);
        let may_sleep_on = |&body: &u32| {
            let state = &self.states[body as usize];
            state.placed_asleep || !state.is_dynamic()
        };
        if !bodies.iter().all(may_sleep_on) {
            self.keep_awake(bodies);
        }
        self.refilter(bodies);
        Ok(self.joints.id(index))
    }

    /// Takes a joint out, and wakes its bodies. Gives `None` if it was removed or broke already.
    pub fn remove_joint(&mut self, id: JointId) -> Option<Joint> {
        let joint = self.joint(id)?;
        self.drop_joint(id.index);
        Some(joint)
    }

    /// A joint, with its anchors and axis where they are now.
    pub fn joint(&self, id: JointId) -> Option<Joint> {
        self.joints.get(id).map(|state| self.to_world(state.joint))
    }

    /// Every joint.
    pub fn joints(&self) -> impl Iterator<Item = (JointId, Joint)> {
        self.joints.iter().map(|(id, state)| (id, self.to_world(state.joint)))
    }

    /// A joint's position, force and torque.
    pub fn joint_reading(&self, id: JointId) -> Option<JointReading> {
        let state = self.joints.get(id)?;
        let Joint { kind, anchors: [a, b], axis, .. } = self.to_world(state.joint);
        let position = match kind {
            JointKind::Hinge | JointKind::Weld => self.joint_angle(state),
            JointKind::Slider | JointKind::Wheel => axis.dot(b - a),
            JointKind::Distance | JointKind::Mouse => a.distance(b),
        };
        Some(JointReading { position, force: state.force, torque: state.torque })
    }

    /// The joints that broke in the latest step. They are gone from the world.
    pub fn broken_joints(&self) -> &[JointId] {
        &self.joints.broken
    }

    /// Changes anything about a joint but its kind and bodies. If that is a change, it wakes them.
    #[track_caller]
    pub fn modify_joint(&mut self, id: JointId, change: impl FnOnce(&mut Joint)) {
        self.try_modify_joint(id, change).or_panic_unless_removed();
    }

    fn try_modify_joint(&mut self, id: JointId, change: impl FnOnce(&mut Joint)) -> Result<()> {
        let old = self.joints.get(id).ok_or(Error::JointRemoved)?.joint;
        let before = self.to_world(old);
        let mut after = before;
        change(&mut after);
        if after == before {
            return Ok(());
        }
        if (after.kind, after.a, after.b) != (before.kind, before.a, before.b) {
            return Err(Error::BadJoint("a joint keeps its kind and bodies; insert a new one"));
        }
        // What was left alone must not drift by being converted there and back.
        let mut joint = self.to_local(after)?;
        for side in 0..2 {
            if after.anchors[side] == before.anchors[side] {
                joint.anchors[side] = old.anchors[side];
            }
        }
        if after.axis == before.axis {
            joint.axis = old.axis;
        }
        if let Some(state) = &mut self.joints.slots[id.index as usize] {
            state.joint = joint;
        }
        let bodies = [joint.a.index, joint.b.index];
        self.keep_awake(bodies);
        if joint.collide != old.collide {
            self.refilter(bodies);
        }
        Ok(())
    }

    /// Checks a joint, and puts it in terms of its bodies' owners and frames.
    fn to_local(&self, mut joint: Joint) -> Result<Joint> {
        joint.check()?;
        joint.a = self.scene.id(self.owner(joint.a)?);
        joint.b = self.scene.id(self.owner(joint.b)?);
        if (joint.a == joint.b) != (joint.kind == JointKind::Mouse) {
            return Err(Error::BadJoint(
                "a joint needs two different bodies, and a mouse joint one",
            ));
        }
        let frames = self.frames(&joint);
        for (anchor, (position, rotation)) in joint.anchors.iter_mut().zip(frames) {
            *anchor = inverse(rotation).rotate(*anchor - position);
        }
        joint.axis = inverse(frames[0].1).rotate(joint.axis.as_dvec2().normalize().as_vec2());
        Ok(joint)
    }

    #[inline(always)]
    pub(super) fn to_world(&self, mut joint: Joint) -> Joint {
        let frames = self.frames(&joint);
        for (anchor, (position, rotation)) in joint.anchors.iter_mut().zip(frames) {
            *anchor = position + rotation.rotate(*anchor);
        }
        joint.axis = frames[0].1.rotate(joint.axis);
        joint
    }

    /// The position and rotation of each side.
    #[inline]
    fn frames(&self, joint: &Joint) -> [(Vec2, Vec2); 2] {
        let frame = |body: u32| {
            (self.scene.slots[body as usize].collider.position, self.states[body as usize].rotation)
        };
        let first = if joint.kind == JointKind::Mouse {
            (Vec2::ZERO, Vec2::X)
        } else {
            frame(joint.a.index)
        };
        [first, frame(joint.b.index)]
    }

    fn angle_between(&self, joint: &Joint) -> f32 {
        let [a, b] =
            [joint.a, joint.b].map(|id| self.scene.slots[id.index as usize].collider.angle);
        b - a
    }

    /// Bodies keep their angles within ±π, so whole turns follow from the joint's last angle.
    pub(super) fn joint_angle(&self, state: &JointState) -> f32 {
        let angle = self.angle_between(&state.joint) - state.reference_angle;
        let joint = &state.joint;
        if joint.kind == JointKind::Hinge && (joint.limits.is_some() || joint.spring.is_some()) {
            state.angle + wrap_angle(angle - state.angle)
        } else {
            wrap_angle(angle)
        }
    }

    /// Wakes two bodies, and starts their wait for sleep again.
    fn keep_awake(&mut self, bodies: [u32; 2]) {
        for body in bodies {
            self.wake(body);
            self.states[body as usize].sleep_time = 0.0;
        }
    }

    /// Drops the pairs between two bodies, or has them found again, after a change of joints.
    fn refilter(&mut self, bodies: [u32; 2]) {
        // Either body will do, so take the one with less to go through. The ground may have much.
        let cost = |&body: &u32| {
            self.links[body as usize].contact_edges.len() + self.links[body as usize].parts.len()
        };
        let body = if cost(&bodies[0]) < cost(&bodies[1]) { bodies[0] } else { bodies[1] };
        let disabled = self.joint_disables_collision(bodies[0], bodies[1]);
        for collider in self.colliders(body).collect::<Vec<_>>() {
            if disabled {
                self.drop_pairs(collider, |world, other| !world.can_meet(collider, other));
            } else {
                self.move_buffer.push(collider);
            }
        }
    }

    pub(in crate::rigid) fn drop_joint(&mut self, index: u32) {
        let Some(state) = self.joints.slots[index as usize].take() else { return };
        let bodies = state.bodies();
        for side in state.sides() {
            let edges = &mut self.links[bodies[side] as usize].joint_edges;
            debug_assert_eq!(edges[state.edges[side] as usize], index, "edge and joint must agree");
            // Tell the joint that fills the hole in this list where it now is.
            edges.swap_remove(state.edges[side] as usize);
            if let Some(&moved) = edges.get(state.edges[side] as usize)
                && let Some(moved) = &mut self.joints.slots[moved as usize]
            {
                moved.edges[usize::from(moved.joint.b.index == bodies[side])] = state.edges[side];
            }
        }
        self.joints.generations[index as usize] =
            self.joints.generations[index as usize].wrapping_add(1);
        self.joints.free.push(index);
        self.joints.active.remove(index);
        self.keep_awake(bodies);
        self.refilter(bodies);
    }

    /// Whether a joint between two bodies keeps them from colliding.
    #[inline]
    pub(in crate::rigid) fn joint_disables_collision(&self, a: u32, b: u32) -> bool {
        if self.joints.slots.is_empty() {
            return false;
        }
        let [ours, theirs] = [a, b].map(|body| &self.links[body as usize].joint_edges);
        let edges = if ours.len() < theirs.len() { ours } else { theirs };
        let mut joints =
            edges.iter().filter_map(|&index| self.joints.slots[index as usize].as_ref());
        joints.any(|state| !state.joint.collide && [[a, b], [b, a]].contains(&state.bodies()))
    }

    /// Wakes the bodies that are joined to this one.
    pub(in crate::rigid) fn wake_jointed(&mut self, body: u32) {
        for edge in 0..self.links[body as usize].joint_edges.len() {
            if let Some(bodies) = self.joints.bodies(self.links[body as usize].joint_edges[edge]) {
                self.keep_awake(bodies);
            }
        }
    }

    /// Wakes each body that is joined to a moving one, and notes the joints that are asleep.
    pub(in crate::rigid) fn wake_across_joints(&mut self) {
        let mut from = 0;
        let mut woken = Vec::new();
        while let Some(index) = self.joints.active.next(from) {
            from = index + 1;
            // A body that wakes may wake others in turn, so its joints are looked at too.
            woken.push(index);
            while let Some(index) = woken.pop() {
                let Some(bodies) = self.joints.bodies(index) else { continue };
                let states = bodies.map(|body| &self.states[body as usize]);
                let moves = states.map(|state| {
                    state.awake
                        && (state.is_dynamic()
                            || state.body.velocity != Vec2::ZERO
                            || state.body.spin != 0.0)
                });
                let asleep = states.map(|state| state.is_dynamic() && !state.awake);
                if !states[0].awake && !states[1].awake {
                    self.joints.active.remove(index);
                } else if let Some(side) = (0..2).find(|&side| asleep[side] && moves[1 - side]) {
                    self.wake(bodies[side]);
                    woken.extend(&self.links[bodies[side] as usize].joint_edges);
                }
            }
        }
    }

    /// Removes the joints that the solver found overloaded.
    pub(in crate::rigid) fn break_joints(&mut self) {
        while let Some(index) = self.solver.joints.overloaded.pop() {
            self.joints.broken.push(self.joints.id(index));
            self.drop_joint(index);
        }
        self.joints.broken.reverse();
    }
}
