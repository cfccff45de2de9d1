//! Continuous collision: the impacts that happen between the start and the end of a step.
//!
//! The solver knows only the contacts at the start, and leaves each body with a straight path.
//! Here the paths are swept, and the impacts on them are taken in order of time. Each one bends a
//! path or two, which are then swept again for the rest of the step. Time is a fraction of the step.
//!
//! Every dynamic body is swept against static ones. Only *bullets*, which are circles and the bodies
//! so marked, are swept against moving ones. This file finds the candidates and keeps the queue,
//! `time_of_impact.rs` sweeps them, and `impact.rs` carries an impact out.

use super::time_of_impact::BodyImpact;
use super::{World, solver::Motion, step::ContactFilter};
use crate::Shape;
use crate::error::bounded;
use crate::geometry::{Bounds, rotation};
use crate::scene::cells::Cells;
use glam::Vec2;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A body's way from its latest impact on. It ends at what the solver holds as `travelled`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Path {
    /// The time at which it begins.
    pub start: f64,
    /// How far the body has gone and turned by then.
    pub offset: Motion,
    /// How many impacts had been predicted when the path last changed. Those are void.
    changed: u32,
    /// How many impacts the body has had in this step.
    pub impacts: u32,
    /// A *mover* leaves its box in the scene's index, so others must look for it in the `cells`.
    is_mover: bool,
}

/// Working memory.
#[derive(Debug, Default)]
pub(super) struct Continuous {
    /// By index in the solver.
    pub paths: Vec<Path>,
    /// The colliders of movers, each with the box of its way, and an index of them.
    movers: Vec<(u32, Bounds)>,
    cells: Cells,
    impacts: Vec<BodyImpact>,
    /// The impacts that are still to come, earliest first. Each is the bits of its time, which sort
    /// as the time does, its colliders, which settle a tie, and its index in `impacts`.
    queue: BinaryHeap<Reverse<(u64, [u32; 2], u32)>>,
    candidates: Vec<u32>,
}

impl World {
    /// Corrects each body's velocity and travel for the impacts on its path.
    #[inline(never)]
    pub(super) fn solve_continuous(&mut self, dt: f32, filter: &mut ContactFilter) {
        let count = self.solver.bodies.len();
        let work = &mut self.solver.continuous;
        work.paths.clear();
        work.paths.resize(count, Path::default());
        work.movers.clear();
        work.impacts.clear();
        for travelled in &mut self.solver.travelled {
            travelled.linear = travelled.linear.map(bounded);
            travelled.angular = bounded(travelled.angular);
        }

        // Predict the impacts on the paths that the solver gave.
        if self.bullets.next(0).is_some() {
            self.find_movers();
            self.predict_known_pairs(dt, filter);
        }
        for index in 1..count {
            self.predict(index, dt, filter);
        }

        // Take them in order of time. Each voids the predictions for the paths that it changes.
        while let Some(Reverse((_, colliders, number))) = self.solver.continuous.queue.pop() {
            let work = &self.solver.continuous;
            let is_current =
                |&collider: &u32| work.paths[self.solver_index(collider)].changed <= number;
            if !colliders.iter().all(is_current) {
                continue;
            }
            let changed = self.resolve(work.impacts[number as usize], dt);
            for &index in changed.iter().flatten() {
                let work = &mut self.solver.continuous;
                work.paths[index].changed = work.impacts.len() as u32;
                work.paths[index].is_mover = self.bullets.next(0).is_some();
            }
            for &index in changed.iter().flatten() {
                self.predict(index, dt, filter);
            }
        }
    }

    /// Marks the bodies that leave their boxes in the index, and so may meet what they have no
    /// pair with. Those that hardly move are left to the next step.
    fn find_movers(&mut self) {
        let mut sizes = Vec::new();
        for index in 1..self.solver.bodies.len() {
            let Motion { linear, angular, .. } = self.solver.travelled[index];
            let mut left = None;
            for collider in self.colliders(self.solver.bodies[index].owner) {
                let swing = angular.abs() * self.states[collider as usize].shape.core_radius;
                if linear.length() + swing > self.margin() / 2.0
                    && let bounds = self.swept_bounds(collider)
                    && !self.scene.grid.bounds(collider).contains(bounds)
                {
                    left = Some(bounds);
                    break;
                }
            }
            if let Some(bounds) = left {
                self.solver.continuous.paths[index].is_mover = true;
                sizes.push(bounds.size().max_element());
            }
        }

        // The cells suit the median mover. With no mover yet, they suit a metre.
        sizes.push(self.meter);
        let middle = (sizes.len() - 1) / 2;
        let typical = *sizes.select_nth_unstable_by(middle, f32::total_cmp).1;
        self.solver.continuous.cells.reset(sizes.len() + 16, 1.5 * f64::from(typical));
    }

    /// Queues the impacts of bullets with what they have a pair with, where neither is a mover.
    fn predict_known_pairs(&mut self, dt: f32, filter: &mut ContactFilter) {
        let mut from = 0;
        while let Some(index) = self.active_pairs.next(from) {
            from = index + 1;
            let [a, b] = self.pairs[index as usize].colliders;
            let is_mover =
                |collider| self.solver.continuous.paths[self.solver_index(collider)].is_mover;
            if (self.bullets.contains(a) | self.bullets.contains(b))
                && !(is_mover(a) || is_mover(b))
                && let Some(impact) = self.impact_of_pair(a, b, dt, filter)
            {
                self.enqueue(impact);
            }
        }
    }

    /// Queues the impacts on the path of the body at `index` in the solver.
    #[inline]
    fn predict(&mut self, index: usize, dt: f32, filter: &mut ContactFilter) {
        if !self.statics.is_empty()
            && let Some(impact) = self.impact_with_statics(index, dt, filter)
        {
            self.enqueue(impact);
        }
        if self.solver.continuous.paths[index].is_mover {
            let owner = self.solver.bodies[index].owner;
            self.predict_pairs(owner, dt, filter);
            for part in 0..self.links[owner as usize].parts.len() {
                self.predict_pairs(self.links[owner as usize].parts[part], dt, filter);
            }
        }
    }

    /// Queues a moving collider's impacts with others, where one of the two is a bullet.
    fn predict_pairs(&mut self, collider: u32, dt: f32, filter: &mut ContactFilter) {
        let bounds = self.swept_bounds(collider);
        let mut candidates = std::mem::take(&mut self.solver.continuous.candidates);
        let is_bullet = self.bullets.contains(collider);
        let matters = |other: u32| other != collider && (is_bullet || self.bullets.contains(other));

        // The candidates are the other movers, from the cells, and all the rest, from the index.
        let Continuous { movers, cells, .. } = &mut self.solver.continuous;
        movers.push((collider, bounds));
        cells.add(movers.len() as u32 - 1, bounds.min.as_dvec2(), bounds.max.as_dvec2(), |mover| {
            let (other, theirs) = movers[mover as usize];
            if theirs.overlaps(bounds) && matters(other) {
                candidates.push(other);
            }
        });
        self.scene.grid.overlapping(bounds, |other| {
            if matters(other) && !self.solver.continuous.paths[self.solver_index(other)].is_mover {
                candidates.push(other);
            }
        });

        candidates.sort_unstable();
        candidates.dedup();
        for other in candidates.drain(..) {
            if let Some(impact) = self.impact_of_pair(collider, other, dt, filter) {
                self.enqueue(impact);
            }
        }
        self.solver.continuous.candidates = candidates;
    }

    fn enqueue(&mut self, impact: BodyImpact) {
        let work = &mut self.solver.continuous;
        let colliders = [impact.probe, impact.other];
        // `abs` makes 0 of -0, whose bits would sort last.
        let time = impact.time.abs().to_bits();
        work.queue.push(Reverse((time, colliders, work.impacts.len() as u32)));
        work.impacts.push(impact);
    }

    /// A box that holds a collider for the rest of its way.
    #[inline]
    pub(super) fn swept_bounds(&self, collider: u32) -> Bounds {
        let index = self.solver_index(collider);
        let from = self.solver.continuous.paths[index].offset;
        let to = self.solver.travelled[index];
        // Turning moves a point no further than its arc, or than a diameter.
        let turn = from.angular.abs().max(to.angular.abs()).min(2.0);
        let swing = turn * self.states[collider as usize].shape.core_radius;
        let bounds = self.scene.slots[collider as usize].bounds.grown(swing);
        bounds.shifted(from.linear).union(bounds.shifted(to.linear))
    }

    /// The index in the solver of a collider's body.
    #[inline]
    pub(super) fn solver_index(&self, collider: u32) -> usize {
        self.owner_state(collider).solver_index as usize
    }

    /// How far the body at `index` would go and turn in a whole step, at the pace of its path.
    #[inline]
    pub(super) fn pace(&self, index: usize) -> Motion {
        let path = &self.solver.continuous.paths[index];
        let end = self.solver.travelled[index];
        if path.start == 0.0 {
            return end;
        }
        let scale = if path.start < 1.0 { (1.0 / (1.0 - path.start)) as f32 } else { 0.0 };
        Motion::new(
            (end.linear - path.offset.linear) * scale,
            (end.angular - path.offset.angular) * scale,
        )
    }

    /// How far the body at `index` has gone and turned by `time`.
    #[inline]
    pub(super) fn offset_at(&self, index: usize, time: f64) -> Motion {
        let path = &self.solver.continuous.paths[index];
        let end = self.solver.travelled[index];
        let fraction =
            if time > path.start { ((time - path.start) / (1.0 - path.start)) as f32 } else { 0.0 };
        Motion::new(
            path.offset.linear + (end.linear - path.offset.linear) * fraction,
            path.offset.angular + (end.angular - path.offset.angular) * fraction,
        )
    }

    /// A collider's position and rotation once its body has gone and turned by `offset`.
    pub(super) fn pose(&self, collider: u32, offset: Motion) -> (Vec2, Vec2) {
        let centre = self.owner_state(collider).centre;
        let turn = rotation(offset.angular);
        let lever = self.scene.slots[collider as usize].collider.position - centre;
        let position = centre + offset.linear + turn.rotate(lever);
        (position, turn.rotate(self.states[collider as usize].rotation))
    }

    /// A collider's shape once its body has gone and turned by `offset`.
    pub(super) fn shape_at(&self, collider: u32, offset: Motion) -> Shape {
        let (position, rotation) = self.pose(collider, offset);
        self.scene.slots[collider as usize].collider.shape.placed(position, rotation)
    }

    /// The centroid of [`shape_at`](Self::shape_at).
    #[inline]
    pub(super) fn centroid_at(&self, collider: u32, offset: Motion) -> Vec2 {
        let state = &self.states[collider as usize];
        if !state.compound && state.is_dynamic() {
            return state.centre + offset.linear;
        }
        let (position, rotation) = self.pose(collider, offset);
        position + rotation.rotate(state.shape.centroid)
    }
}
