//! When a collider on its path meets another, if the solver cannot be left to find that out.
//!
//! Two things are swept. The whole shape gives the true moment of contact. A circle of half its
//! inner radius, the *core*, is the last defence against what the shape touches already: such a
//! shape is left to the solver, which a heavy load or a great speed can overcome.
//!
//! [`World::impact_with_statics`] is for a body among static colliders, and
//! [`World::impact_of_pair`] for a bullet and a collider that may move too.

use super::{BodyKind, World, impact::MAX_IMPACTS, solver::Motion, step::ContactFilter};
use crate::geometry::convex::{Minkowski, TimeOfImpact};
use crate::geometry::{Bounds, fine_rotation, rotation, turning::RigidMotion, wrap_angle};
use crate::scene::sweep::{self, Sweep};
use crate::{Shape, scene::Slot};
use glam::{DVec2, Vec2};

/// The solver may take a contact with a normal that is off by this many radians: 2° for a bounce,
/// whose direction shows, and 20° otherwise.
pub(super) const BOUNCE_TOLERANCE: f32 = 0.035;
const DULL_TOLERANCE: f32 = 0.35;

/// What is to be done at an impact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Outcome {
    /// The body goes no further. So little of its step is lost that the solver can take over.
    Stop,
    /// The shapes collide.
    Collide,
    /// A circle collides: the shape itself, or its core.
    CollideCircle,
    /// A sensor is crossed.
    Cross,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct BodyImpact {
    /// The collider that was swept, and the one that it meets.
    pub probe: u32,
    pub other: u32,
    pub time: f64,
    /// From the other towards the probe.
    pub normal: Vec2,
    pub point: Vec2,
    pub outcome: Outcome,
}

impl World {
    /// Asks the game's filter about an impact, with the colliders in the order of their pair.
    fn is_allowed(
        &self,
        probe: u32,
        other: u32,
        point: Vec2,
        normal: Vec2,
        filter: &mut ContactFilter,
    ) -> bool {
        let Some(filter) = filter else { return true };
        let normal = if other < probe { normal } else { -normal };
        filter(&self.contact([probe.min(other), probe.max(other)], point, normal))
    }

    /// The first impact with a static collider on the path of the body at `index` in the solver.
    #[inline]
    pub(super) fn impact_with_statics(
        &self,
        index: usize,
        dt: f32,
        filter: &mut ContactFilter,
    ) -> Option<BodyImpact> {
        let owner = self.solver.bodies[index].owner;
        let state = &self.states[owner as usize];
        let path = &self.solver.continuous.paths[index];
        let travel = self.solver.travelled[index].linear - path.offset.linear;
        let inner_radius = |collider: u32| self.states[collider as usize].shape.inner_radius;
        let core = |collider: u32| inner_radius(collider) / 2.0;

        // A body that moves by less than its core cannot get past a wall that it does not touch.
        let is_fast = |collider: u32| travel.length_squared() > core(collider) * core(collider);
        let pressed = state.near_static || path.impacts > 0 || path.start > 0.0;
        if !state.is_dynamic() || !(state.compound || pressed || is_fast(owner)) {
            return None;
        }

        // Sweep each fast collider whole, and then the core of the thickest. Keep the first impact.
        let mut first: Option<(BodyImpact, f32)> = None;
        let mut thickest: Option<u32> = None;
        let mut keep = |found: Option<(BodyImpact, f32)>| {
            if found.is_some_and(|(_, time)| first.is_none_or(|(_, best)| time < best)) {
                first = found;
            }
        };
        for collider in self.colliders(owner) {
            if !self.scene.slots[collider as usize].collider.sensor {
                if is_fast(collider) {
                    keep(self.sweep_statics(collider, index, true, filter));
                }
                if thickest.is_none_or(|best| inner_radius(collider) > inner_radius(best)) {
                    thickest = Some(collider);
                }
            }
        }
        keep(self.sweep_statics(thickest?, index, false, filter));

        // If the slide and the bounce that would follow are within the slop, simply stop there.
        let (mut impact, fraction) = first?;
        let rest = travel * (1.0 - fraction);
        let restitution = self.restitution_of(impact.probe, impact.other);
        let bounces = -self.pace(index).linear.dot(impact.normal) > self.bounce_speed() * dt;
        let rebound = if bounces { restitution * rest.dot(impact.normal).abs() } else { 0.0 };
        if rest.perp_dot(impact.normal).abs() + rebound <= self.slop() {
            impact.outcome = Outcome::Stop;
            impact.time = path.start + (1.0 - path.start) * f64::from(fraction);
        }
        Some(impact)
    }

    /// Sweeps a collider's `whole` shape, at its final angle, or else its core. Gives the impact,
    /// and the fraction of the path after which the body must not go on as it is.
    fn sweep_statics(
        &self,
        probe: u32,
        index: usize,
        whole: bool,
        filter: &mut ContactFilter,
    ) -> Option<(BodyImpact, f32)> {
        let state = &self.states[probe as usize];
        let collider = &self.scene.slots[probe as usize].collider;
        let path = &self.solver.continuous.paths[index];
        let end = self.solver.travelled[index];

        // The way of its centroid. In a compound body, turning moves that too.
        let mut from = self.centroid_at(probe, path.offset);
        let mut travel = end.linear - path.offset.linear;
        if state.compound && whole {
            from = self.centroid_at(probe, Motion::new(path.offset.linear, end.angular));
        } else if state.compound {
            travel = self.centroid_at(probe, end) - from;
        }

        // Most bodies have nothing static near that way.
        let core = state.shape.inner_radius / 2.0;
        let reach =
            if whole { 2.0 * state.shape.core_radius + collider.shape.radius() } else { core };
        let way = Bounds::around(&[from, from + travel]);
        let mut near = false;
        self.statics
            .overlapping(way.grown(1.01 * reach + 4.0 * self.scene.skin()), |_| near = true);
        if !near {
            return None;
        }

        let mut exact = Shape::disc(core);
        let mut shape = exact;
        if whole {
            // It is shrunk by the slop, but by a tenth at most, so that a sliding body clears the next
            // tile of its floor.
            let turned = rotation(wrap_angle(collider.angle + end.angular));
            exact = collider.shape.placed(-turned.rotate(state.shape.centroid), turned);
            shape = exact.scaled((1.0 - self.margin() / (4.0 * state.shape.inner_radius)).max(0.9));
        }
        let skin = f64::from(self.scene.skin());
        let sweep = Sweep::new(&shape, from.as_dvec2(), travel.as_dvec2(), skin, state.body.mask);
        let found = self.scene.sweep_among(&self.statics, &sweep, |other, _, &toi| {
            // What the whole shape touches already is the solver's business.
            if whole && toi.time == 0.0 || !self.can_meet(probe, other) {
                return false;
            }
            let hit = self.scene.hit(&sweep, sweep::Impact { index: other, toi });
            self.is_allowed(probe, other, hit.point, hit.normal, filter)
        })?;

        // The shrunk shape says what is hit. The true one says when.
        let hit = self.scene.hit(&sweep, found);
        let unshrunk =
            Sweep { shape: &exact, ..sweep }.against(&self.scene.slots[found.index as usize]);
        let touch = unshrunk.filter(|toi| toi.time > 0.0).unwrap_or(found.toi);
        let round = !whole || shape.points().len() == 1;
        let fraction = touch.time.min(found.toi.time) as f32;
        let impact = BodyImpact {
            probe,
            other: found.index,
            time: path.start + (1.0 - path.start) * f64::from(fraction),
            normal: hit.normal,
            point: hit.point - travel * (hit.time - fraction),
            outcome: if round { Outcome::CollideCircle } else { Outcome::Collide },
        };
        Some((impact, hit.time))
    }

    pub(super) fn restitution_of(&self, a: u32, b: u32) -> f32 {
        let [a, b] = [a, b].map(|collider| self.states[collider as usize].body.restitution);
        a.max(b).min(1.0)
    }

    /// Which of two colliders is swept against the other: a circle before a marked bullet, and the
    /// thinner before the thicker.
    fn choose_probe(&self, a: u32, b: u32, sensed: bool) -> Option<(u32, u32)> {
        let rank = |collider: u32| {
            let state = &self.states[collider as usize];
            let is_circle = self.scene.slots[collider as usize].shape.points().len() == 1;
            let counts = self.bullets.contains(collider) && (sensed || state.is_dynamic());
            counts.then_some((!is_circle, state.shape.inner_radius, collider))
        };
        match (rank(a), rank(b)) {
            (Some(ours), Some(theirs)) if theirs < ours => Some((b, a)),
            (Some(_), _) => Some((a, b)),
            (None, Some(_)) => Some((b, a)),
            (None, None) => None,
        }
    }

    /// The motion of a collider's body from `time` to the end of the step.
    pub(super) fn motion_from(&self, collider: u32, time: f64) -> RigidMotion {
        let index = self.solver_index(collider);
        let state = self.owner_state(collider);
        let pace = self.pace(index);
        let end = self.solver.travelled[index];
        // A circle that spins about its centre is as good as still.
        let swings = self.states[collider as usize].shape.core_radius > 0.0 || !state.is_dynamic();
        let angle = if swings { pace.angular.into() } else { 0.0 };
        let whole = RigidMotion {
            pivot: (state.centre + end.linear).as_dvec2(),
            travel: pace.linear.as_dvec2(),
            angle,
        };
        whole.last(1.0 - time)
    }

    /// The impact of a bullet with a collider that is not a static solid, or with a static circle.
    pub(super) fn impact_of_pair(
        &self,
        a: u32,
        b: u32,
        dt: f32,
        filter: &mut ContactFilter,
    ) -> Option<BodyImpact> {
        // Most pairs move too little against each other to need a sweep. `pace` bounds how far any
        // point of one moves against the other in a step.
        let slot = |collider: u32| &self.scene.slots[collider as usize];
        let indices = [self.solver_index(a), self.solver_index(b)];
        let paces = [self.pace(indices[0]), self.pace(indices[1])];
        let shapes = [&self.states[a as usize].shape, &self.states[b as usize].shape];
        let swing = |side: usize| paces[side].angular.abs() * shapes[side].core_radius;
        let pace = paces[0].linear.distance(paces[1].linear) + swing(0) + swing(1);
        let sensed = slot(a).collider.sensor | slot(b).collider.sensor;
        let circles = (slot(a).shape.points().len() == 1) & (slot(b).shape.points().len() == 1);
        let slow =
            (pace <= shapes[0].inner_radius.min(shapes[1].inner_radius) / 2.0) & !sensed & !circles;
        if slow | (pace <= self.margin() / 2.0)
            || !self.swept_bounds(a).overlaps(self.swept_bounds(b))
        {
            return None;
        }

        // Of the rest, sweep only those for which waiting until the next step would show.
        let (probe, other) = self.choose_probe(a, b, sensed)?;
        let core = self.states[probe as usize].shape.inner_radius / 2.0;
        let elastic = self.restitution_of(a, b) > 0.0 && pace > self.bounce_speed() * dt;
        let pair = self.find_pair(a, b).map(|index| &self.pairs[index]);
        let in_contact = pair.is_some_and(|pair| pair.manifold.count > 0);
        // The direction of a bounce between circles shows, and a deep impact could go through.
        let aimed = circles && elastic && !in_contact;
        let deep = pace > core && self.states[other as usize].body.kind != BodyKind::Static;
        let wanted = if sensed { pair.is_none_or(|pair| !pair.touching) } else { aimed || deep };
        let paths = &self.solver.continuous.paths;
        if !wanted || paths[self.solver_index(probe)].impacts > MAX_IMPACTS {
            return None;
        }

        // Sweep from the later of their latest impacts.
        let now = paths[indices[0]].start.max(paths[indices[1]].start);
        let sweep = self.pair_sweep(probe, other, now)?;
        let whole = sweep.cast_whole();
        let mut outcome = if sweep.is_circle() { Outcome::CollideCircle } else { Outcome::Collide };
        let ahead = whole.filter(|toi| toi.time > 0.0);
        let toi = if sensed {
            // If they still overlap at the end, the next step reports that.
            outcome = Outcome::Cross;
            let toi = whole?;
            let (gap, _) = sweep.final_gap();
            if gap <= 0.0 {
                return None;
            }
            toi
        } else if deep && let Some(toi) = sweep.cast_circle(core) {
            // The core would be hit. Take the moment at which the whole shape is, if it has one.
            match ahead {
                Some(whole) if whole.time <= toi.time => whole,
                _ => {
                    outcome = Outcome::CollideCircle;
                    toi
                }
            }
        } else {
            // A shallow impact can wait for the next step, unless its normal will have changed.
            if in_contact {
                return None;
            }
            let toi = ahead?;
            let tolerance = if aimed { BOUNCE_TOLERANCE } else { DULL_TOLERANCE };
            let then = fine_rotation(sweep.turn.angle * (1.0 - toi.time)).rotate(toi.normal);
            if sweep.final_gap().1.distance(then) < tolerance.into() {
                return None;
            }
            // A graze of less than the slop is a seam between flush colliders.
            if !circles {
                sweep.cast_circle(2.0 * core - self.slop().min(core))?;
            }
            toi
        };

        // One-way colliders, layers and the game's filter may still refuse it.
        let normal = toi.normal.as_vec2();
        let centre = sweep.from + sweep.motion * toi.time;
        let radius =
            if outcome == Outcome::Collide { sweep.shape.support(-normal) } else { 2.0 * core };
        let point = centre.as_vec2() - normal * radius;
        let blocks =
            |slot: &Slot, normal| slot.collider.blocks(normal, toi.depth as f32, self.margin());
        let counts = blocks(slot(other), normal)
            && blocks(slot(probe), -normal)
            && self.can_meet(a, b)
            && self.is_allowed(probe, other, point, normal, filter);
        let time = now + (1.0 - now) * toi.time;
        counts.then_some(BodyImpact { probe, other, time, normal, point, outcome })
    }

    /// The rest of the step of two colliders, unless their bounding circles stay apart.
    fn pair_sweep(&self, probe: u32, other: u32, now: f64) -> Option<PairSweep> {
        let index = self.solver_index(probe);
        let turn = self.motion_from(other, now);
        let end = self.solver.travelled[index];
        let from = self.centroid_at(probe, self.offset_at(index, now));
        let to = self.centroid_at(probe, end);

        // Seen from the other's pivot, the probe goes along a segment. Find its nearest point.
        let outer_radius = |collider: u32| {
            self.states[collider as usize].shape.core_radius
                + self.scene.slots[collider as usize].shape.radius()
        };
        let off_centre = |collider: u32| {
            let state = self.owner_state(collider);
            if state.is_dynamic() { 0.0 } else { state.mass.centroid.length() }
        };
        let reach = outer_radius(probe) + outer_radius(other) + off_centre(other) + self.slop();
        let pivot = turn.pivot.as_vec2();
        let start = from - pivot + turn.travel.as_vec2();
        let stop = to - pivot;
        let length_squared = start.distance_squared(stop).max(f32::MIN_POSITIVE);
        let nearest = (-start.dot(stop - start) / length_squared).clamp(0.0, 1.0);
        if start.lerp(stop, nearest).length()
            > reach + self.states[probe as usize].shape.core_radius
        {
            return None;
        }

        let shape = &self.scene.slots[probe as usize].shape;
        Some(PairSweep {
            shape: match shape.points() {
                [_] => Shape::disc(shape.radius()),
                _ => self.shape_at(probe, end).placed(-to, Vec2::X),
            },
            from: from.as_dvec2(),
            motion: (to - from).as_dvec2(),
            obstacle: self.shape_at(other, self.solver.travelled[self.solver_index(other)]),
            turn,
            tolerance: f64::from(self.slop()) / 64.0,
        })
    }
}

/// A probe on its way past an obstacle. Both shapes are as they end the step.
struct PairSweep {
    /// The probe's shape, with its centroid at the origin.
    shape: Shape,
    from: DVec2,
    motion: DVec2,
    obstacle: Shape,
    turn: RigidMotion,
    tolerance: f64,
}

impl PairSweep {
    fn is_circle(&self) -> bool {
        self.shape.points().len() == 1
    }

    /// Sweeps a circle about the probe's centroid against the obstacle as it turns.
    fn cast_circle(&self, radius: f32) -> Option<TimeOfImpact> {
        let radius = f64::from(radius + self.obstacle.radius());
        self.turn.cast(&self.obstacle, radius, self.tolerance, self.from, self.motion)
    }

    /// Any shape but a circle is swept with both at their final angles.
    fn cast_whole(&self) -> Option<TimeOfImpact> {
        if self.is_circle() {
            return self.cast_circle(self.shape.radius());
        }
        let radius = f64::from(self.shape.radius() + self.obstacle.radius());
        let motion = self.motion - self.turn.travel;
        Minkowski::with(&self.obstacle, &self.shape, self.from + self.turn.travel, |difference| {
            difference.cast(radius, self.tolerance, motion, motion.length())
        })
    }

    /// The gap and the normal at the end of the step.
    fn final_gap(&self) -> (f64, DVec2) {
        let end = self.from + self.motion;
        let (distance, normal) = Minkowski::with(&self.obstacle, &self.shape, end, |difference| {
            difference.separation(self.motion)
        });
        (distance - f64::from(self.shape.radius() + self.obstacle.radius()), normal)
    }
}
