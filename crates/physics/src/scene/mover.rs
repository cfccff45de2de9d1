//! The moves that a character's step is made of.
//!
//! Each sets the sweep's motion and calls [`Mover::advance`], which goes as far as it can. To slide,
//! the part of the remaining motion that points into the surface is taken away, and it goes again.

use super::sweep::{ONE_WAY_DEPTH, Sweep};
use super::{Character, Hit, Scene, Slot};
use crate::Shape;
use crate::geometry::convex::TimeOfImpact;
use glam::DVec2;

/// The most surfaces that one motion slides along. What is left after that is dropped.
const MAX_SLIDES: usize = 16;
/// A slide heads away from its surface by this many radians, so that rounding cannot meet it again.
const LIFT_OFF: f64 = 1e-9;
/// Two walls face each other if the cosine between their normals is below this: within 2.5°.
const FACING: f64 = -0.999;

/// Takes away the part of `motion` that points into a surface: `m - (m·n)·n`.
fn clip(motion: DVec2, normal: DVec2) -> DVec2 {
    let into = motion.dot(normal);
    if into < 0.0 { motion + normal * (LIFT_OFF * motion.length() - into) } else { motion }
}

/// One character's step in progress.
pub(super) struct Mover<'a> {
    pub scene: &'a Scene,
    /// Where the character is, and the motion that it has yet to make.
    pub sweep: Sweep<'a>,
    pub drop_through: bool,
    /// Against gravity, of unit length. With no gravity it is zero, and nothing is ground.
    pub up: DVec2,
    /// The cosine of the steepest ground.
    pub min_ground_cosine: f64,
    pub step_height: f64,
    /// The direction across a gap that it has met, which fits its shape but not its skin.
    pub tight_gap: Option<DVec2>,
}

/// How [`Mover::walk`] ended.
pub(super) struct Walked {
    pub grounded: bool,
    /// If it is wedged between two steep slopes, the second of them.
    pub wedged: Option<Hit>,
}

impl Mover<'_> {
    /// Moves up to the first hit, and leaves the rest of the motion in the sweep.
    fn advance(&mut self) -> Option<(Hit, DVec2)> {
        let impact = self.scene.sweep(&self.sweep, |_, slot, _| self.is_solid(slot));
        let hit = impact.map(|impact| (self.scene.hit(&self.sweep, impact), impact.toi.normal));
        let time = impact.map_or(1.0, |impact| impact.toi.time);
        let heading = self.sweep.motion;
        self.sweep.from += self.sweep.motion * time;
        self.sweep.motion *= 1.0 - time;
        self.sweep.time_left *= 1.0 - time;
        if let Some((_, normal)) = hit {
            for direction in [heading.normalize_or_zero(), -normal] {
                self.look_for_tight_gap(direction * (16.0 * self.sweep.skin));
            }
        }
        hit
    }

    /// Notes whether, `ahead` of here, it would be between two walls with no room for its skin.
    pub fn look_for_tight_gap(&mut self, ahead: DVec2) {
        let skin = self.sweep.skin;
        let probe = Sweep { from: self.sweep.from + ahead, skin: 8.0 * skin, ..self.sweep };

        // List the walls within a few skins. A place that is deep in one is no gap at all.
        let mut walls = Vec::new();
        let mut blocked = false;
        self.scene.touching(&probe, |index, slot, depth, normal| {
            if self.is_solid(slot) && slot.collider.one_way.is_none() {
                let gap = probe.skin - depth;
                blocked |= gap < -4.0 * skin;
                if !blocked {
                    walls.push((index, gap, normal));
                }
            }
        });
        if blocked || self.tight_gap.is_some() {
            return;
        }

        // Find two that face each other, and leave about no room between them.
        walls.sort_unstable_by_key(|&(index, ..)| index);
        for &(_, gap, normal) in &walls {
            let faces = |&(_, other_gap, other): &(u32, f64, DVec2)| {
                normal.dot(other) < FACING && (-2.0 * skin..2.5 * skin).contains(&(gap + other_gap))
            };
            if walls.iter().any(faces) {
                self.tight_gap = Some(normal);
                return;
            }
        }
    }

    /// Moves by `motion`, sliding along what it meets. Meanwhile the colliders make the last
    /// `time_left` of their step, and push the character if they run into it.
    pub fn displace(&mut self, motion: DVec2, time_left: f64) {
        self.sweep.motion = motion;
        self.sweep.time_left = time_left;
        for _ in 0..MAX_SLIDES {
            let Some((hit, normal)) = self.advance() else { break };
            // Slide as seen from the surface, which may be moving.
            let surface = self.scene.slots[hit.collider.index as usize].motion.as_dvec2();
            let surface = surface * self.sweep.time_left;
            self.sweep.motion = surface + clip(self.sweep.motion - surface, normal);
        }
        self.sweep.time_left = 0.0;
    }

    /// Backs out of overlaps, deepest first. This also restores the skin that rounding wore off.
    pub fn separate(&mut self) {
        for _ in 0..4 {
            let mut way_out = None;
            // The index settles a tie, so that the grid's order has no say.
            let mut to_beat = (self.sweep.skin / 16.0, u32::MAX);
            self.scene.touching(&self.sweep, |index, slot, depth, normal| {
                let solid = slot.collider.blocks(
                    normal.as_vec2(),
                    depth as f32,
                    ONE_WAY_DEPTH * self.scene.skin(),
                );
                if solid && self.is_solid(slot) && (depth, index) > to_beat {
                    to_beat = (depth, index);
                    way_out = Some(normal * depth);
                }
            });
            let Some(way_out) = way_out else { break };
            self.displace(way_out, 0.0);
        }
    }

    /// The level part of a vector.
    pub fn sideways(&self, vector: DVec2) -> DVec2 {
        vector - self.up * vector.dot(self.up)
    }

    /// The motion along the ground that gets as far sideways as `motion` does.
    ///
    /// For `level + h·up` to lie in the surface, its dot product with the normal `n` must be 0. That
    /// gives `h = -(level·n) / (up·n)`.
    pub fn along_ground(&self, motion: DVec2, normal: DVec2) -> DVec2 {
        let level = self.sideways(motion);
        level + self.up * (LIFT_OFF * level.length() - level.dot(normal) / self.up.dot(normal))
    }

    fn is_solid(&self, slot: &Slot) -> bool {
        !(slot.collider.sensor || self.drop_through && slot.collider.one_way.is_some())
    }

    pub fn is_ground(&self, normal: DVec2) -> bool {
        normal.dot(self.up) >= self.min_ground_cosine
    }

    /// Like `clip`, but a steep slope only turns the motion sideways: running at it neither climbs
    /// it nor slows a fall.
    fn deflect(&self, motion: DVec2, normal: DVec2) -> DVec2 {
        let level = self.sideways(normal);
        let into = motion.dot(normal);
        if normal.dot(self.up) <= 0.0 || into >= 0.0 || level.length_squared() < 1e-6 {
            return clip(motion, normal);
        }
        // Adding `k·level` adds `k·|level|²` along the normal, which must cancel `into`.
        motion + level * ((LIFT_OFF * motion.length() - into) / level.length_squared())
    }

    /// Spends the sweep's motion, and notes in `character` what it runs into.
    pub fn walk(
        &mut self,
        character: &mut Character,
        velocity: &mut DVec2,
        mut grounded: bool,
    ) -> Walked {
        let mut previous_wall = DVec2::ZERO;
        let mut time_left = 1.0;
        for _ in 0..MAX_SLIDES {
            let Some((mut hit, normal)) = self.advance() else { break };
            time_left *= 1.0 - hit.time;
            hit.time = 1.0 - time_left;

            // Ground is followed, and a low step is climbed.
            let falling = velocity.dot(self.up) <= 0.0;
            if self.is_ground(normal) {
                if falling {
                    *velocity = self.sideways(*velocity);
                    grounded = true;
                }
                self.sweep.motion = self.along_ground(self.sweep.motion, normal);
                continue;
            }
            if grounded && self.step_height > 0.0 && self.climb_step() {
                continue;
            }

            // Anything else is a ceiling or a wall.
            if self.is_ground(-normal) {
                character.ceiling = Some(hit);
            } else {
                character.wall = Some(hit);
            }
            self.sweep.motion = self.deflect(self.sweep.motion, normal);
            // On the ground a wall ends the walk. In the air a corner does: there, sliding along
            // this wall would lead back into the last one.
            if grounded || self.sweep.motion.dot(previous_wall) < 0.0 {
                *velocity = DVec2::ZERO;
                let wedged =
                    !grounded && falling && normal.dot(self.up) + previous_wall.dot(self.up) > 0.0;
                return Walked { grounded, wedged: wedged.then_some(hit) };
            }
            *velocity = self.deflect(*velocity, normal);
            previous_wall = normal;
        }
        Walked { grounded, wedged: None }
    }

    /// Goes up, forward and down again, and stays there if that ends on a step that is low enough.
    fn climb_step(&mut self) -> bool {
        let before = self.sweep;
        let highest = self.height_of_feet() + self.step_height + 4.0 * before.skin;
        self.sweep.motion = self.up * (self.step_height + 2.0 * before.skin);
        self.advance();
        let raised = (self.sweep.from - before.from).dot(self.up);
        self.sweep.motion = self.sideways(before.motion);
        self.advance();
        let rest = self.sweep.motion;

        let gained = self.sideways(self.sweep.from - before.from).length() > 4.0 * before.skin;
        if gained
            && let Some(step) = self.land(raised)
            && step.point.as_dvec2().dot(self.up) <= highest
        {
            self.sweep.motion = rest;
            return true;
        }
        self.sweep = before;
        false
    }

    fn height_of_feet(&self) -> f64 {
        let shape = self.sweep.shape;
        let heights = shape.points().iter().map(|point| point.as_dvec2().dot(self.up));
        self.sweep.from.dot(self.up) + heights.fold(f64::MAX, f64::min) - f64::from(shape.radius())
    }

    /// Round feet meet the edge of a step at a steep angle. This finds the ground just behind it.
    fn top_of_step(&self, edge: Hit) -> Option<Hit> {
        let point = edge.point.as_dvec2();
        let skin = self.sweep.skin;
        if point.dot(self.up) > self.height_of_feet() + self.step_height + 4.0 * skin {
            return None;
        }
        // Cast a short ray down, from a few skins above and behind the edge.
        let inward = -self.sideways(edge.normal.as_dvec2()).normalize_or_zero();
        let ray = Sweep {
            shape: &Shape::disc(0.0),
            from: point + (inward * 8.0 + self.up * 32.0) * skin,
            motion: self.up * (-64.0 * skin),
            ..self.sweep
        };
        let top = self.scene.sweep(&ray, |_, slot, _| self.is_solid(slot))?.toi.normal;
        self.is_ground(top).then_some(Hit { normal: top.as_vec2(), ..edge })
    }

    /// Steps down onto ground within `depth`, if there is any.
    pub fn land(&mut self, depth: f64) -> Option<Hit> {
        let from = self.sweep.from;
        self.sweep.motion = self.up * -(depth + 4.0 * self.sweep.skin);
        let mut ground = None;
        if let Some((hit, normal)) = self.advance() {
            ground = Some(hit);
            if !self.is_ground(normal) {
                // At the foot of a steep slope both it and the ground are touched, in either order.
                let sweep = Sweep { motion: self.up * (-4.0 * self.sweep.skin), ..self.sweep };
                let accept = |_, slot: &Slot, toi: &_| self.is_solid(slot) && self.is_footing(toi);
                ground =
                    self.scene.sweep(&sweep, accept).map(|found| self.scene.hit(&sweep, found));
            }
            if ground.is_none() && self.step_height > 0.0 {
                ground = self.top_of_step(hit);
            }
        }
        if ground.is_none() {
            self.sweep.from = from;
        }
        ground.map(|hit| Hit { time: 1.0, ..hit })
    }

    fn is_footing(&self, toi: &TimeOfImpact) -> bool {
        self.is_ground(toi.normal)
    }

    /// Whether it got here from `start`, on `floor`, over a ledge and not down a slope. The way
    /// back then meets a wall, or the end of a one-way floor.
    pub fn has_left_ledge(&self, start: DVec2, floor: Option<&Slot>) -> bool {
        let back = Sweep { motion: start - self.sweep.from, ..self.sweep };
        let first =
            self.scene.sweep(&back, |_, slot, _| self.is_solid(slot)).map(|found| found.toi);
        let one_way = floor.filter(|slot| slot.collider.one_way.is_some());
        let obstacle = first.or_else(|| back.against(one_way?));
        obstacle.is_some_and(|toi| toi.inward && !self.is_footing(&toi))
    }
}
