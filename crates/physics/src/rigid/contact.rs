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

/// Two colliders that touch.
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
    /// How fast they were closing along the normal: how loud the knock is.
    pub speed: f32,
}

/// A change in what touches what. Sensors give these too.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum ContactEvent {
    /// Two colliders came to touch.
    Began(Contact),
    /// They parted, or one was removed.
    Ended(ColliderId, ColliderId),
}

impl Pair {
    #[inline]
    pub(super) fn mix_materials(&mut self, a: (&Body, &Collider), b: (&Body, &Collider)) {
        self.solid = !(a.1.sensor | b.1.sensor);
        self.friction = (a.0.friction * b.0.friction).sqrt();
        self.restitution = a.0.restitution.max(b.0.restitution).min(1.0);
        self.conveyor = a.1.conveyor + b.1.conveyor;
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
            let (ours, theirs) = (&self.scene.slots[a as usize], &self.scene.slots[b as usize]);
            let near = ours.bounds.grown(self.margin()).overlaps(theirs.bounds);
            if !near && !self.scene.grid.bounds(a).overlaps(self.scene.grid.bounds(b)) {
                // Another pair takes its place.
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
        for index in round_contacts.drain(..) {
            self.remove_ghost(index as usize, dt);
        }
        self.solver.round_contacts = round_contacts;
    }

    #[inline(always)]
    fn update_manifold(&mut self, index: usize, near: bool, filter: &mut ContactFilter) {
        let (pair, margin) = (&self.pairs[index], self.margin());
        let (first, second) = (pair.colliders[0] as usize, pair.colliders[1] as usize);
        let (a, b) = (&self.states[first], &self.states[second]);
        let (ours, theirs) = (&self.scene.slots[first], &self.scene.slots[second]);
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
        // A point that has the same corners as in the last step starts from its impulses.
        let Manifold { count, points: [first, second], .. } = &pair.manifold;
        for point in &mut manifold.points {
            let same = |old: &Point| {
                (old.corners[0] == point.corners[0]) & (old.corners[1] == point.corners[1])
            };
            let other = select_unpredictable((*count > 1) & same(second), second.impulse, [0.0; 2]);
            point.impulse = select_unpredictable((*count > 0) & same(first), first.impulse, other);
        }

        let pair = &mut self.pairs[index];
        let held_before = pair.solid && pair.manifold.count > 0;
        pair.mix_materials((&a.body, &ours.collider), (&b.body, &theirs.collider));
        let held = pair.solid && manifold.count + pair.manifold.count > 0;
        pair.manifold = manifold;
        pair.pressed = false;
        let (bodies, placed_asleep) = (pair.bodies, std::mem::take(&mut pair.placed_asleep));
        if held && (a.body.kind == BodyKind::Static || b.body.kind == BodyKind::Static) {
            for body in bodies {
                self.states[body as usize].near_static = true;
            }
        }
        let awake = [self.awake.contains(bodies[0]), self.awake.contains(bodies[1])];
        if (held || held_before) && awake[0] != awake[1] {
            // A floor that was inserted along with a sleeper is awake only because it is new.
            let Body { kind, velocity, spin, .. } =
                self.states[bodies[usize::from(awake[1])] as usize].body;
            let still = kind != BodyKind::Dynamic && velocity == Vec2::ZERO && spin == 0.0;
            if !(placed_asleep && still) {
                self.wake(bodies[usize::from(awake[0])]);
            }
        }
    }

    /// The contact at the middle of a manifold that has points.
    fn describe(&self, colliders: [u32; 2], manifold: Manifold) -> Contact {
        let last = manifold.points[usize::from(manifold.count > 1)];
        self.contact(
            colliders,
            (manifold.points[0].position + last.position) / 2.0,
            manifold.normal,
        )
    }

    pub(super) fn contact(&self, colliders: [u32; 2], point: Vec2, normal: Vec2) -> Contact {
        let [ours, theirs] = colliders.map(|collider| self.owner_state(collider));
        Contact {
            a: self.scene.id(colliders[0]),
            b: self.scene.id(colliders[1]),
            body_a: self.scene.id(ours.owner),
            body_b: self.scene.id(theirs.owner),
            point,
            normal,
            speed: positive_part((ours.velocity_at(point) - theirs.velocity_at(point)).dot(normal)),
        }
    }

    /// Reports what changed. It runs after the solver, but before bodies take their new velocity.
    pub(super) fn report_contacts(&mut self) {
        let slop = self.slop();
        for &index in &self.solver.contacts {
            let Pair { colliders, ref manifold, touching, pressed, .. } =
                self.pairs[index as usize];
            let event = if touching && manifold.count == 0 {
                ContactEvent::Ended(self.scene.id(colliders[0]), self.scene.id(colliders[1]))
            } else if !touching && manifold.count > 0 && (pressed || manifold.separation() < slop) {
                ContactEvent::Began(self.describe(colliders, *manifold))
            } else {
                continue;
            };
            self.events.push(event);
            self.pairs[index as usize].touching = !touching;
        }
    }
}
