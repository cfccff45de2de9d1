//! Contacts that are found ahead of time, and would push the wrong way.
//!
//! A contact begins a margin early, with the normal that the shapes have then. Near a corner, that
//! is not the normal with which they will meet, if they meet at all: a *ghost collision* (Catto,
//! <https://box2d.org/posts/2020/06/ghost-collisions/>).

use super::{World, manifold::Manifold, pairs::Pair, time_of_impact::BOUNCE_TOLERANCE};
use glam::Vec2;

impl World {
    /// Mends the one-point contact of a round shape, if it is a ghost that would act in this step.
    pub(super) fn remove_ghost(&mut self, index: usize, dt: f32) {
        let pair = &self.pairs[index];
        let normal = pair.manifold.normal;
        let point = pair.manifold.points[0];
        let a = &self.states[pair.bodies[0] as usize];
        let b = &self.states[pair.bodies[1] as usize];
        let relative = b.velocity_at(point.position) - a.velocity_at(point.position);
        let closing = -relative.dot(normal);
        if point.separation >= closing * dt + self.slop() / 4.0 {
            return;
        }

        // Two circles that will bounce with another normal are left to continuous collision.
        let shapes = pair.colliders.map(|collider| &self.scene.slots[collider as usize].shape);
        if shapes.iter().all(|shape| shape.points().len() == 1) {
            let sideways = (b.body.velocity - a.body.velocity).perp_dot(normal).abs();
            let distance = shapes[0].radius() + shapes[1].radius();
            let bounces = pair.restitution > 0.0 && closing > self.bounce_speed();
            // In the time `separation / closing`, the normal turns by `sideways·time / distance`.
            if bounces
                && point.separation < closing * dt
                && sideways * point.separation > BOUNCE_TOLERANCE * distance * closing
            {
                self.pairs[index].manifold.count = 0;
            }
            return;
        }
        if let Some(manifold) = (0..2).find_map(|side| self.across_seam(pair, side)) {
            self.pairs[index].manifold = manifold;
        }
    }

    /// If the collider on side `ground` is touched at a corner that lies buried in a flush
    /// neighbour, gives the contact with the surface that the two form together. The collider that
    /// moves over that surface is the *rider*.
    fn across_seam(&self, pair: &Pair, ground: usize) -> Option<Manifold> {
        let tile = pair.colliders[ground];
        let rider = pair.colliders[1 - ground];
        let state = &self.states[tile as usize];
        if state.is_dynamic() && !state.compound || !self.states[rider as usize].is_dynamic() {
            return None;
        }
        let shape = |collider: u32| &self.scene.slots[collider as usize].shape;
        // The normal towards the rider, the point on the other surface, and the gap.
        let facing_rider = |pair: &Pair| {
            let point = pair.manifold.points[0];
            let normal = pair.manifold.normal * if pair.colliders[1] == rider { 1.0 } else { -1.0 };
            (normal, point.position - normal * (point.separation / 2.0), pair.manifold.separation())
        };
        let (normal, corner, gap) = facing_rider(pair);
        let tolerance = self.slop() / 4.0;

        // Find the nearest surface that the corner does not stand out of.
        let mut buried = false;
        let mut surface: Option<(Vec2, Vec2, f32)> = None;
        for edge in self.links[rider as usize].contact_edges.iter() {
            let neighbour = &self.states[edge.other as usize];
            let same_ground = if state.is_dynamic() {
                neighbour.owner == state.owner
            } else {
                !neighbour.is_dynamic()
            };
            if edge.other == tile || !same_ground {
                continue;
            }
            let contact = &self.pairs[edge.pair as usize];
            if !contact.solid || contact.manifold.count == 0 {
                continue;
            }
            buried = buried || shape(edge.other).distance(corner) <= tolerance;
            let (up, on_surface, distance) = facing_rider(contact);
            let nearest = distance < surface.map_or(gap, |(.., best)| best);
            if nearest && up.dot(normal) > 0.1 && up.dot(corner - on_surface) <= tolerance {
                surface = Some((up, on_surface, distance));
            }
        }
        if !buried {
            return None;
        }
        let (mut up, on_surface, _) = surface?;

        // Where the tile rises from that surface, as in a bowl, its own face is what will be met.
        if shape(tile).support(up) > up.dot(on_surface) + tolerance {
            let faces = state.shape.normals[..shape(tile).points().len()].iter();
            let faces = faces.map(|&face| state.rotation.rotate(face));
            up = faces
                .max_by(|a, b| a.dot(up).total_cmp(&b.dot(up)))
                .filter(|face| face.dot(up) > 0.0)?;
        }
        if up.abs_diff_eq(normal, 1e-4) {
            return None;
        }

        // The mended contact is between the rider's lowest point and the tile's top.
        let lowest = shape(rider).points().iter().min_by(|a, b| a.dot(up).total_cmp(&b.dot(up)))?;
        let separation = lowest.dot(up) - shape(rider).radius() - shape(tile).support(up);
        let mut manifold = pair.manifold;
        manifold.normal = if ground == 0 { up } else { -up };
        manifold.points[0].position = *lowest - up * (shape(rider).radius() + separation / 2.0);
        manifold.points[0].separation = separation;
        Some(manifold)
    }
}
