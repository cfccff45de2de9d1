//! Pairs of bodies that are near each other, and the events that they give.

use super::manifold::Manifold;
use super::{BodyKind, World, step::positive_part};
use crate::ColliderId;
use glam::Vec2;

/// Two bodies that touch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Contact {
    /// One body.
    pub a: ColliderId,
    /// The other.
    pub b: ColliderId,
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
    /// Two bodies came to touch.
    Began(Contact),
    /// They parted, or one was removed.
    Ended(ColliderId, ColliderId),
}

/// Two bodies, at least one dynamic or a sensor, whose boxes in the index overlap.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Pair {
    pub bodies: [u32; 2],
    pub manifold: Manifold,
    pub friction: f32,
    pub restitution: f32,
    /// Neither is a sensor.
    pub solid: bool,
    /// A `Began` has been sent, and no `Ended`.
    pub touching: bool,
    /// The solver had to push them apart in this step.
    pub pressed: bool,
}

impl World {
    /// Finds new partners for the bodies whose boxes have changed.
    pub(super) fn find_pairs(&mut self) {
        let mut found = Vec::new();
        for a in std::mem::take(&mut self.move_buffer) {
            let (scene, states) = (&self.scene, &self.states);
            let ours = &states[a as usize];
            scene.grid.overlapping(scene.grid.bounds(a), |b| {
                let theirs = &states[b as usize];
                // A floor has many partners, so ask the other one.
                let known = if ours.contact_edges.len() <= theirs.contact_edges.len() {
                    ours.contact_edges.contains(&b)
                } else {
                    theirs.contact_edges.contains(&a)
                };
                if !known && a != b && self.can_meet(a, b) {
                    found.push(b);
                }
            });
            found.sort_unstable();
            for b in found.drain(..) {
                self.states[a as usize].contact_edges.push(b);
                self.states[b as usize].contact_edges.push(a);
                self.pairs.push(Pair { bodies: [a.min(b), a.max(b)], ..Pair::default() });
            }
        }
    }

    pub(super) fn can_meet(&self, a: u32, b: u32) -> bool {
        let [(ours, a), (theirs, b)] =
            [a, b].map(|i| (&self.states[i as usize].body, &self.scene.slots[i as usize].collider));
        let kinds = [ours.kind, theirs.kind];
        let sensed = (a.sensor || b.sensor) && kinds != [BodyKind::Static; 2];
        (kinds.contains(&BodyKind::Dynamic) || sensed)
            && ours.mask & b.layers != 0
            && theirs.mask & a.layers != 0
    }

    /// Brings the manifold of every pair with a body awake up to date.
    pub(super) fn collide(&mut self, filter: &mut impl FnMut(&Contact) -> bool) {
        let margin = self.margin();
        let mut index = 0;
        while let Some(pair) = self.pairs.get(index) {
            let bodies = pair.bodies;
            let (a, b) = (&self.states[bodies[0] as usize], &self.states[bodies[1] as usize]);
            if !a.awake && !b.awake {
                index += 1;
                continue;
            }
            let slots = &self.scene.slots;
            let (ours, theirs) = (&slots[bodies[0] as usize], &slots[bodies[1] as usize]);
            let mut manifold = Manifold::default();
            if ours.bounds.grown(margin).overlaps(theirs.bounds) {
                manifold = Manifold::new(a.hull(&ours.shape), b.hull(&theirs.shape), margin);
            } else if !self.scene.grid.bounds(bodies[0]).overlaps(self.scene.grid.bounds(bodies[1]))
            {
                self.drop_pair(index);
                continue;
            }
            if manifold.count > 0 {
                // Once a one-way side holds a body, it goes on holding it however deep it sinks.
                let depth = if pair.manifold.count > 0 { 0.0 } else { -manifold.separation() };
                let allowed = ours.collider.blocks(manifold.normal, depth, margin)
                    && theirs.collider.blocks(-manifold.normal, depth, margin)
                    && filter(&self.describe(bodies, &manifold));
                manifold.count *= u8::from(allowed);
            }
            for point in &mut manifold.points {
                let old = pair.manifold.points().iter().find(|old| old.corners == point.corners);
                point.impulse = old.map_or([0.0; 2], |old| old.impulse);
            }
            let pair = &mut self.pairs[index];
            pair.solid = !(ours.collider.sensor | theirs.collider.sensor);
            pair.friction = (a.body.friction * b.body.friction).sqrt();
            pair.restitution = a.body.restitution.max(b.body.restitution).min(1.0);
            let held = pair.solid && manifold.count + pair.manifold.count > 0;
            (pair.manifold, pair.pressed) = (manifold, false);
            let (awake, kinds) = ([a.awake, b.awake], [a.body.kind, b.body.kind]);
            if held && awake[0] != awake[1] {
                self.wake(bodies[usize::from(awake[0])]);
            }
            if held && kinds.contains(&BodyKind::Static) {
                bodies.into_iter().for_each(|body| self.states[body as usize].near_static = true);
            }
            index += 1;
        }
    }

    /// The contact at the middle of a manifold that has points.
    #[inline]
    fn describe(&self, bodies: [u32; 2], manifold: &Manifold) -> Contact {
        let last = manifold.points[usize::from(manifold.count > 1)];
        self.contact(bodies, (manifold.points[0].position + last.position) / 2.0, manifold.normal)
    }

    #[inline]
    pub(super) fn contact(&self, bodies: [u32; 2], point: Vec2, normal: Vec2) -> Contact {
        let body = |i: u32| (self.scene.id(i), self.states[i as usize].velocity_at(point));
        let ((a, ours), (b, theirs)) = (body(bodies[0]), body(bodies[1]));
        Contact { a, b, point, normal, speed: positive_part((ours - theirs).dot(normal)) }
    }

    /// Reports what changed. It runs after the solver, but before bodies take their new velocity.
    pub(super) fn report_contacts(&mut self) {
        let slop = self.margin() / 4.0;
        for index in 0..self.pairs.len() {
            let Pair { bodies, ref manifold, touching, pressed, .. } = self.pairs[index];
            if touching && manifold.count == 0 {
                self.events
                    .push(ContactEvent::Ended(self.scene.id(bodies[0]), self.scene.id(bodies[1])));
            } else if !touching && manifold.count > 0 && (pressed || manifold.separation() < slop) {
                self.events.push(ContactEvent::Began(self.describe(bodies, manifold)));
            } else {
                continue;
            }
            self.pairs[index].touching = !touching;
        }
    }

    fn drop_pair(&mut self, index: usize) {
        let Pair { bodies: [a, b], touching, manifold, solid, .. } = self.pairs.swap_remove(index);
        for (body, partner) in [(a, b), (b, a)] {
            let contact_edges = &mut self.states[body as usize].contact_edges;
            if let Some(place) = contact_edges.iter().position(|&other| other == partner) {
                contact_edges.swap_remove(place);
            }
            if solid && manifold.count > 0 {
                self.wake(body);
            }
        }
        if touching {
            self.events.push(ContactEvent::Ended(self.scene.id(a), self.scene.id(b)));
        }
    }

    /// Drops those pairs of a body that `doomed` picks.
    pub(super) fn drop_pairs(&mut self, body: u32, doomed: impl Fn(&Self, u32) -> bool) {
        let contact_edges = &self.states[body as usize].contact_edges;
        let mut left = contact_edges.iter().filter(|&&partner| doomed(self, partner)).count();
        for index in (0..self.pairs.len()).rev() {
            if left == 0 {
                break;
            }
            let [a, b] = self.pairs[index].bodies;
            if (a == body && doomed(self, b)) || (b == body && doomed(self, a)) {
                self.drop_pair(index);
                left -= 1;
            }
        }
    }
}
