//! Bodies that touch or are joined form an island, which sleeps and wakes as one.
//!
//! No body may sleep alone, since what it holds up would lose its support. Islands are not kept:
//! they are found afresh, by union-find, in a step in which some body has rested for long enough.
//! A sleeping island is remembered as a ring through its bodies' `next_asleep`.

use super::{BodyState, World};
use crate::error::LIMIT;
use crate::geometry::Bounds;
use glam::Vec2;

/// How many seconds a whole island must have been at rest.
const TIME_TO_SLEEP: f32 = 0.5;
/// At rest is slower than this, in metres a second.
const REST_SPEED: f32 = 0.05;

/// The root of a body's tree in a union-find forest. On the way up, each body is hung from its
/// grandparent (path halving), which keeps the trees flat.
fn root(parents: &mut [u32], mut body: u32) -> u32 {
    while parents[body as usize] != body {
        parents[body as usize] = parents[parents[body as usize] as usize];
        body = parents[body as usize];
    }
    body
}

impl BodyState {
    /// Counts a step towards sleep, if no point of the body moved fast in it. The body went by
    /// `travel`, and `bounds` are those of its first collider.
    #[inline(always)]
    pub(super) fn update_sleep_time(&mut self, travel: Vec2, bounds: Bounds, meter: f32, dt: f32) {
        // A body that is being pushed out of an overlap has no velocity, yet it is not at rest. So
        // its travel counts too, at half weight.
        let travel_speed_squared = travel.length_squared() / (4.0 * dt * dt);
        let speed = self.body.velocity.length_squared().max(travel_speed_squared).sqrt();

        let mut diameter = bounds.size().max_element();
        if self.compound {
            // The radius of gyration, √(I/m), measures all of the colliders at once.
            let radius = (self.mass.inverse_mass / self.mass.inverse_inertia).sqrt().min(LIMIT);
            diameter = diameter.max(2.0 * radius);
        }
        let rim_speed = self.body.spin.abs() * diameter / 2.0;

        let resting = self.body.can_sleep && speed + rim_speed < REST_SPEED * meter;
        self.sleep_time = if resting { self.sleep_time + dt } else { 0.0 };
    }
}

impl World {
    /// Wakes a dynamic body and its island.
    #[inline]
    pub(super) fn wake(&mut self, mut body: u32) {
        // Go round the ring, undoing it, until it leads back to a body that is awake.
        while let state = &mut self.states[body as usize]
            && !state.awake
            && state.is_dynamic()
        {
            state.sleep_time = 0.0;
            self.set_awake(body);
            body = std::mem::replace(&mut self.links[body as usize].next_asleep, body);
        }
    }

    /// Brings one body of any kind into the step, with its pairs and joints.
    pub(super) fn set_awake(&mut self, body: u32) {
        if std::mem::replace(&mut self.states[body as usize].awake, true) {
            return;
        }
        self.awake.insert(body);
        self.solver.woken = true;
        let links = &self.links[body as usize];
        for &collider in links.parts.iter().chain([&body]) {
            for edge in self.links[collider as usize].contact_edges.iter() {
                self.active_pairs.insert(edge.pair);
            }
        }
        for &joint in &links.joint_edges {
            self.joints.active.insert(joint);
        }
    }

    /// Takes one body out of the step. Its pairs and joints notice that when they are next read.
    pub(super) fn set_asleep(&mut self, body: u32) {
        self.awake.remove(body);
        let state = &mut self.states[body as usize];
        state.awake = false;
        state.solver_index = 0;
        if state.is_dynamic() {
            state.body.velocity = Vec2::ZERO;
            state.body.spin = 0.0;
        }
    }

    /// Puts each island to sleep whose bodies have all been at rest for long enough.
    pub(super) fn put_islands_to_sleep(&mut self) {
        let is_sleepy = |body: u32| self.states[body as usize].sleep_time >= TIME_TO_SLEEP;
        if !self.awake.iter().any(is_sleepy) {
            return;
        }

        // Unite the bodies of each contact and joint, by their indices in the solver. Static bodies
        // have the index 0 and unite nothing, or one floor would make one island of everything.
        // Moving kinematic bodies are never at rest, so they keep what they touch awake.
        let mut parents: Vec<u32> = (0..self.solver.bodies.len() as u32).collect();
        if self.solver.integrated() < parents.len() {
            // An impact woke an island, whose pairs are not yet listed.
            self.solver.contacts.extend(self.active_pairs.iter());
        }
        let pairs = self.solver.contacts.iter().map(|&index| &self.pairs[index as usize]);
        let contacts = pairs.filter(|pair| pair.solid && pair.manifold.count > 0);
        for bodies in contacts.map(|pair| pair.bodies).chain(self.joints.active_bodies()) {
            let [a, b] = bodies.map(|body| self.states[body as usize].solver_index);
            if a != 0 && b != 0 {
                let [a, b] = [a, b].map(|index| root(&mut parents, index));
                parents[a.max(b) as usize] = a.min(b);
            }
        }

        // One body that has not rested keeps its whole island awake.
        let mut restless = vec![false; parents.len()];
        for body in self.awake.iter().filter(|&body| !is_sleepy(body)) {
            restless[root(&mut parents, self.states[body as usize].solver_index) as usize] = true;
        }

        for index in 1..parents.len() as u32 {
            let body = self.solver.bodies[index as usize].owner;
            let root = root(&mut parents, index);
            debug_assert!(root <= index, "the lesser index is always made the parent");
            if self.states[body as usize].awake && !restless[root as usize] {
                // Join the ring that runs through the root, which comes first.
                let first = self.solver.bodies[root as usize].owner;
                let next = std::mem::replace(&mut self.links[first as usize].next_asleep, body);
                self.links[body as usize].next_asleep = next;
                self.set_asleep(body);
            }
        }
    }
}
