//! The narrow phase: where the colliders of each pair touch, and the events that this gives.

use super::{
    Body, BodyKind, World,
    manifold::{Manifold, Point},
    pairs::Pair,
    step::ContactFilter,
};
use crate::geometry::positive_part;
use crate::{Collider, ColliderId};
use glam::Vec2;
use std::hint::select_unpredictable;

/// Two colliders that touch. Either may be `a`, so use [`other`](Self::other) to find out what
/// something has met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Contact {
    /// One collider.
    pub a: ColliderId,
    /// The other.
    pub b: ColliderId,
    /// The body that `a` is part of, which is `a` itself unless that was attached.
    pub body_a: ColliderId,
    /// The same for `b`.
    pub body_b: ColliderId,
    /// Where they touch.
    pub point: Vec2,
    /// From `a` to `b`, of unit length.
    pub normal: Vec2,
    /// How fast they were closing along the normal: how loud the knock is, unless it is a sensor's.
    pub speed: f32,
    /// The [`tag`](Collider::tag) of `a`.
    pub tag_a: u64,
    /// The tag of `b`.
    pub tag_b: u64,
    /// One of the two is a sensor, so they pass through each other with no knock.
    pub sensor: bool,
}

impl Contact {
    /// The collider that `id` touches here, or `None` if this is not a contact of `id`. The id of a
    /// body stands for all of its colliders.
    pub fn other(&self, id: ColliderId) -> Option<ColliderId> {
        if id == self.a || id == self.body_a {
            Some(self.b)
        } else if id == self.b || id == self.body_b {
            Some(self.a)
        } else {
            None
        }
    }
}

/// A change in what touches what. Sensors give these too.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum ContactEvent {
    /// Two colliders came to touch. Each piece of a chain or of a compound body is a collider, so
    /// a body that slides along a chain begins a contact with each piece in turn.
    Began(Contact),
    /// They parted, or one was removed.
    Ended(ColliderId, ColliderId),
}

impl Pair {
    /// Works out the contact's material from those of its two colliders.
    ///
    /// Friction is the geometric mean, so that anything slides on ice. Restitution is the greater,
    /// so that a rubber ball bounces on anything.
    #[inline]
    pub(super) fn mix_materials(
        &mut self,
        (body_a, collider_a): (&Body, &Collider),
        (body_b, collider_b): (&Body, &Collider),
    ) {
        self.solid = !(collider_a.sensor | collider_b.sensor);
        self.friction = (body_a.friction * body_b.friction).sqrt();
        self.restitution = body_a.restitution.max(body_b.restitution).min(1.0);
        self.conveyor = collider_a.conveyor + collider_b.conveyor;
    }
}

impl World {
    /// Brings the manifold of every pair with a body awake up to date.
    #[inline(never)]
    pub(super) fn collide(&mut self, dt: f32, filter: &mut ContactFilter) {
        let mut round_contacts = std::mem::take(&mut self.solver.round_contacts);
        self.solver.contacts.clear();
        self.solver.woken = false;
        let mut from = 0;
        while let Some(index) = self.active_pairs.next(from) {
            from = index + 1;
            let pair = &self.pairs[index as usize];
            let [a, b] = pair.bodies;
            if !(self.awake.contains(a) || self.awake.contains(b) || pair.placed_asleep) {
                self.active_pairs.remove(index);
                continue;
            }

            let [a, b] = pair.colliders;
            let ours = &self.scene.slots[a as usize];
            let theirs = &self.scene.slots[b as usize];
            let near = ours.bounds.grown(self.margin()).overlaps(theirs.bounds);
            if !near && !self.scene.grid.bounds(a).overlaps(self.scene.grid.bounds(b)) {
                // Even their fat boxes have parted. Another pair takes this index, so read it again.
                self.drop_pair(index as usize);
                from = index;
            } else if near | (pair.manifold.count > 0) | pair.touching | pair.placed_asleep {
                let round = ours.shape.radius() + theirs.shape.radius() > 0.0;
                self.update_manifold(index as usize, near, filter);
                let pair = &self.pairs[index as usize];
                if (pair.manifold.count > 0) | pair.touching {
                    self.solver.contacts.push(index);
                }
                if round && pair.manifold.count == 1 && pair.solid {
                    round_contacts.push(index);
                }
            }
        }

        // Telling a ghost needs the manifolds of its neighbours, so that comes last.
        for index in round_contacts.drain(..) {
            self.remove_ghost(index as usize, dt);
        }
        self.solver.round_contacts = round_contacts;
    }

    /// The narrow phase for one pair. Unless their boxes are `near`, they cannot touch.
    #[inline(always)]
    fn update_manifold(&mut self, index: usize, near: bool, filter: &mut ContactFilter) {
        let pair = &self.pairs[index];
        let margin = self.margin();
        let a = &self.states[pair.colliders[0] as usize];
        let b = &self.states[pair.colliders[1] as usize];
        let ours = &self.scene.slots[pair.colliders[0] as usize];
        let theirs = &self.scene.slots[pair.colliders[1] as usize];

        // Find the points. A one-way collider or the game's filter may then refuse them.
        let mut manifold = Manifold::default();
        if near {
            manifold = Manifold::new(a.hull(&ours.shape), b.hull(&theirs.shape), margin);
        }
        if manifold.count > 0 {
            // Once a one-way side holds a body, it goes on holding it however deep it sinks.
            let depth = if pair.manifold.count > 0 { 0.0 } else { -manifold.separation() };
            let allowed = ours.collider.blocks(manifold.normal, depth, margin)
                && theirs.collider.blocks(-manifold.normal, depth, margin)
                && filter
                    .as_mut()
                    .is_none_or(|filter| filter(&self.describe(pair.colliders, manifold)));
            if !allowed {
                manifold.count = 0;
            }
        }

        // For the warm start, a point with the same corners as in the last step takes its impulses.
        let Manifold { count, points: [first, second], .. } = &pair.manifold;
        for point in &mut manifold.points {
            let same = |old: &Point| {
                (old.corners[0] == point.corners[0]) & (old.corners[1] == point.corners[1])
            };
            let other = select_unpredictable((*count > 1) & same(second), second.impulse, [0.0; 2]);
            point.impulse = select_unpredictable((*count > 0) & same(first), first.impulse, other);
        }

        // Store it. A solid contact that there is now, or was until now, *holds* its bodies.
        let pair = &mut self.pairs[index];
        let held_before = pair.solid && pair.manifold.count > 0;
        pair.mix_materials((&a.body, &ours.collider), (&b.body, &theirs.collider));
        let held = pair.solid && manifold.count + pair.manifold.count > 0;
        pair.manifold = manifold;
        pair.had_impulse = false;
        let bodies = pair.bodies;
        let placed_asleep = std::mem::take(&mut pair.placed_asleep);
        if held && (a.body.kind == BodyKind::Static || b.body.kind == BodyKind::Static) {
            for body in bodies {
                self.states[body as usize].near_static = true;
            }
        }

        // A body that is awake wakes one that it touches, or has just ceased to hold up.
        let awake = [self.awake.contains(bodies[0]), self.awake.contains(bodies[1])];
        if (held || held_before) && awake[0] != awake[1] {
            // A floor that was inserted along with a sleeper is awake only because it is new.
            let [waker, sleeper] = if awake[0] { bodies } else { [bodies[1], bodies[0]] };
            let Body { kind, velocity, spin, .. } = self.states[waker as usize].body;
            let still = kind != BodyKind::Dynamic && velocity == Vec2::ZERO && spin == 0.0;
            if !(placed_asleep && still) {
                self.wake(sleeper);
            }
        }
    }

    /// The contact at the middle of a manifold that has points.
    fn describe(&self, colliders: [u32; 2], manifold: Manifold) -> Contact {
        let last = manifold.points[usize::from(manifold.count > 1)];
        let middle = (manifold.points[0].position + last.position) / 2.0;
        self.contact(colliders, middle, manifold.normal)
    }

    pub(super) fn contact(&self, colliders: [u32; 2], point: Vec2, normal: Vec2) -> Contact {
        let [ours, theirs] = colliders.map(|collider| self.owner_state(collider));
        let [a, b] = colliders.map(|collider| &self.scene.slots[collider as usize].collider);
        Contact {
            a: self.scene.id(colliders[0]),
            b: self.scene.id(colliders[1]),
            body_a: self.scene.id(ours.owner),
            body_b: self.scene.id(theirs.owner),
            point,
            normal,
            speed: positive_part((ours.velocity_at(point) - theirs.velocity_at(point)).dot(normal)),
            tag_a: a.tag,
            tag_b: b.tag,
            sensor: a.sensor || b.sensor,
        }
    }

    /// Reports what changed. It runs after the solver, but before bodies take their new velocity.
    ///
    /// Touching begins within the slop, or at a push, but ends only beyond the margin. So a body
    /// that lies on the border does not send a stream of events.
    pub(super) fn report_contacts(&mut self) {
        let slop = self.slop();
        for &index in &self.solver.contacts {
            let Pair { colliders, ref manifold, touching, had_impulse, .. } =
                self.pairs[index as usize];
            let event = if touching && manifold.count == 0 {
                ContactEvent::Ended(self.scene.id(colliders[0]), self.scene.id(colliders[1]))
            } else if !touching
                && manifold.count > 0
                && (had_impulse || manifold.separation() < slop)
            {
                ContactEvent::Began(self.describe(colliders, *manifold))
            } else {
                continue;
            };
            self.events.push(event);
            self.pairs[index as usize].touching = !touching;
        }
    }
}
