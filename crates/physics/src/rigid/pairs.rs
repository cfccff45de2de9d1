//! The broad phase: pairs of colliders whose boxes in the index overlap.
//!
//! Pairs are solved in the order of their list, so that order is part of a world's state.
//!
//! The boxes are fat, so most steps change few of them, and only those that have changed are looked
//! up. A pair lasts until its boxes part. Pairs and colliders form the *contact graph*: each collider
//! lists its pairs, and each pair knows its place in both lists, so that removal takes constant time.

use super::{BodyKind, ContactEvent, World, manifold::Manifold};
use crate::geometry::Bounds;

/// A body of more colliders than this asks the index once for all of them.
const MANY_PARTS: usize = 16;

/// Two colliders, at least one of them dynamic or a sensor.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Pair {
    /// The lesser index first.
    pub colliders: [u32; 2],
    /// Their owners.
    pub bodies: [u32; 2],
    /// Where the pair is among each collider's contact edges.
    edges: [u32; 2],
    pub manifold: Manifold,
    pub friction: f32,
    pub restitution: f32,
    /// The sum of the speeds of the two surfaces.
    pub conveyor: f32,
    /// Neither is a sensor.
    pub solid: bool,
    /// A `Began` has been sent, and no `Ended`.
    pub touching: bool,
    /// The solver had to push them apart in this step.
    pub had_impulse: bool,
    /// One was inserted asleep, and the manifold that says what it rests on is yet to be found.
    pub placed_asleep: bool,
}

/// A pair, as one of its colliders lists it.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct ContactEdge {
    pub other: u32,
    pub pair: u32,
}

impl World {
    /// Finds new pairs for the colliders whose boxes have changed.
    #[inline(never)]
    pub(super) fn find_pairs(&mut self) {
        let mut moved = std::mem::take(&mut self.move_buffer);
        let mut found = Vec::new();
        let mut paired = std::mem::take(&mut self.solver.paired);
        paired.resize(self.states.len(), false);
        // What lies near the latest body of many parts, other than those parts.
        let mut near = Vec::new();
        let mut near_owner = None;
        for &a in &moved {
            let state = &self.states[a as usize];
            let bounds = self.scene.grid.bounds(a);
            // The box of a collider that has been removed since it moved is empty.
            if state.body.mask == 0 || bounds.min.x > bounds.max.x {
                continue;
            }
            let many = state.compound && self.links[state.owner as usize].parts.len() > MANY_PARTS;
            if many && near_owner != Some(state.owner) {
                near = self.colliders_near(state.owner);
                near_owner = Some(state.owner);
            }

            // Collect what it overlaps and has no pair with yet.
            let edges = &self.links[a as usize].contact_edges;
            for edge in edges.iter() {
                paired[edge.other as usize] = true;
            }
            let mut consider = |b| {
                if a != b && !paired[b as usize] && self.can_meet(a, b) {
                    found.push(b);
                }
            };
            if many && near.len() <= 4 * MANY_PARTS {
                for &b in &near {
                    if self.scene.grid.bounds(b).overlaps(bounds) {
                        consider(b);
                    }
                }
            } else {
                self.scene.grid.overlapping(bounds, consider);
            }
            for edge in edges.iter() {
                paired[edge.other as usize] = false;
            }

            // Sorting keeps the grid's order from having a say in the order of the pairs.
            found.sort_unstable();
            for b in found.drain(..) {
                self.add_pair(a, b);
            }
        }
        for index in moved.drain(..) {
            self.states[index as usize].placed_asleep = false;
        }
        self.move_buffer = moved;
        self.solver.paired = paired;
    }

    fn colliders_near(&self, owner: u32) -> Vec<u32> {
        let boxes = self.colliders(owner).map(|index| self.scene.grid.bounds(index));
        let mut near = Vec::new();
        self.scene.grid.overlapping(boxes.fold(Bounds::EMPTY, Bounds::union), |index| {
            if self.states[index as usize].owner != owner {
                near.push(index);
            }
        });
        near
    }

    /// The pair of two colliders, if they have one.
    #[inline]
    pub(super) fn find_pair(&self, a: u32, b: u32) -> Option<usize> {
        // A floor has a long list of edges. In that case, search the other collider's.
        let mut edges = &self.links[a as usize].contact_edges;
        let mut other = b;
        if edges.len() > 16 && self.links[b as usize].contact_edges.len() < edges.len() {
            edges = &self.links[b as usize].contact_edges;
            other = a;
        }
        edges.iter().find(|edge| edge.other == other).map(|edge| edge.pair as usize)
    }

    pub(super) fn add_pair(&mut self, a: u32, b: u32) -> usize {
        debug_assert_ne!(a, b, "a collider has no pair with itself");
        let colliders = [a.min(b), a.max(b)];
        let index = self.pairs.len() as u32;
        let bodies = colliders.map(|collider| self.states[collider as usize].owner);
        let edges = [0, 1].map(|side| {
            let edges = &mut self.links[colliders[side] as usize].contact_edges;
            edges.push(ContactEdge { other: colliders[1 - side], pair: index });
            edges.len() as u32 - 1
        });
        let placed_asleep = bodies.iter().any(|&body| self.states[body as usize].placed_asleep);
        self.pairs.push(Pair { colliders, bodies, edges, placed_asleep, ..Pair::default() });
        self.active_pairs.insert(index);
        index as usize
    }

    /// Whether two colliders' kinds, layers and joints let them have a pair.
    #[inline]
    pub(super) fn can_meet(&self, a: u32, b: u32) -> bool {
        let ours = &self.states[a as usize];
        let theirs = &self.states[b as usize];
        let a = &self.scene.slots[a as usize].collider;
        let b = &self.scene.slots[b as usize].collider;
        let kinds = [ours.body.kind, theirs.body.kind];
        let sensed = || (a.sensor || b.sensor) && kinds != [BodyKind::Static; 2];
        (kinds.contains(&BodyKind::Dynamic) || sensed())
            && ours.body.mask & b.layers != 0
            && theirs.body.mask & a.layers != 0
            && ours.owner != theirs.owner
            && !self.joint_disables_collision(ours.owner, theirs.owner)
    }

    /// Removes a pair, and puts the last in its place.
    pub(super) fn drop_pair(&mut self, index: usize) {
        let Pair { colliders, bodies, edges, touching, solid, .. } = self.pairs[index];
        let held = solid && self.pairs[index].manifold.count > 0;

        // Take it out of both lists of edges. In each, tell the pair that fills the hole.
        for (collider, place) in colliders.into_iter().zip(edges) {
            let edges = &mut self.links[collider as usize].contact_edges;
            debug_assert_eq!(
                edges[place as usize].pair as usize, index,
                "edge and pair must agree"
            );
            edges.swap_remove(place as usize);
            if let Some(moved) = edges.get(place as usize) {
                let side = usize::from(collider > moved.other);
                self.pairs[moved.pair as usize].edges[side] = place;
            }
        }

        // Take it out of the list of pairs, and tell the edges of the one that fills that hole.
        self.pairs.swap_remove(index);
        self.active_pairs.remove(self.pairs.len() as u32);
        if let Some(moved) = self.pairs.get(index) {
            for (collider, place) in moved.colliders.into_iter().zip(moved.edges) {
                self.links[collider as usize].contact_edges[place as usize].pair = index as u32;
            }
            self.active_pairs.insert(index as u32);
        }

        if held {
            self.wake(bodies[0]);
            self.wake(bodies[1]);
        }
        if touching {
            let [a, b] = colliders.map(|collider| self.scene.id(collider));
            self.events.push(ContactEvent::Ended(a, b));
        }
    }

    /// Drops those pairs of a collider whose other collider `should_drop` picks.
    pub(super) fn drop_pairs(&mut self, collider: u32, should_drop: impl Fn(&Self, u32) -> bool) {
        let edges = self.links[collider as usize].contact_edges.iter();
        let mut pairs: Vec<_> =
            edges.filter(|edge| should_drop(self, edge.other)).map(|edge| edge.pair).collect();
        // From the last, so that dropping one does not move another.
        pairs.sort_unstable();
        for &pair in pairs.iter().rev() {
            self.drop_pair(pair as usize);
        }
    }
}
