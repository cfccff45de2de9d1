//! The first thing that a shape meets along a straight line. Casts, balls, characters and fast
//! bodies all come here.

use super::{Hit, Scene, Slot, grid::Grid};
use crate::Shape;
use crate::geometry::convex::{Minkowski, TimeOfImpact, contact_point};
use glam::DVec2;

/// A shape on its way.
#[derive(Clone, Copy)]
pub(crate) struct Sweep<'a> {
    pub shape: &'a Shape,
    pub from: DVec2,
    pub motion: DVec2,
    /// The part of the latest step that the sweep lives through, up to its end. Colliders make that
    /// part of their motion meanwhile; with 0 they stand still.
    pub time_left: f64,
    /// The gap to keep.
    pub skin: f64,
    pub mask: u32,
    /// The index of a collider to ignore: a character's own.
    pub skip: Option<u32>,
    /// For a ball, the scene's greatest swing. With 0, colliders have their final angle throughout.
    pub swing: f64,
}

/// What a sweep met.
#[derive(Clone, Copy)]
pub(crate) struct Impact {
    pub index: u32,
    pub toi: TimeOfImpact,
}

/// A contact that a sweep begins in, and does not move into.
#[derive(Clone, Copy, Default)]
struct Rest {
    /// With a skin more; 0 if there is no contact.
    depth: f64,
    normal: DVec2,
    /// How far the whole sweep rises from the surface.
    rise: f64,
}

impl<'a> Sweep<'a> {
    /// A sweep among colliders that stand still.
    #[inline]
    pub fn new(shape: &'a Shape, from: DVec2, motion: DVec2, skin: f64, mask: u32) -> Self {
        Self { shape, from, motion, time_left: 0.0, skin, mask, skip: None, swing: 0.0 }
    }

    /// The sum of the radii, with the skin.
    #[inline]
    fn radius(&self, slot: &Slot) -> f64 {
        f64::from(slot.shape.radius()) + f64::from(self.shape.radius()) + self.skin
    }

    /// Casts in the frame of one collider. `length` is that of the sweep.
    #[inline]
    fn cast(&self, slot: &Slot, radius: f64, length: f64) -> Option<TimeOfImpact> {
        let carried = slot.motion.as_dvec2() * self.time_left;
        let motion = self.motion - carried;
        let length = if carried == DVec2::ZERO { length } else { motion.length() };
        let toi = Minkowski::with(
            &slot.shape,
            self.shape,
            self.from + carried,
            #[inline(always)]
            |core| core.cast(radius, self.skin / 4096.0, motion, length),
        );
        if self.swing > 0.0 && slot.swing > 0.0 {
            self.cast_turning(slot, radius, toi)
        } else {
            toi
        }
    }

    /// Corrects `at_final_angle` for the collider's turning. A turn too slight to bring its core
    /// to the ball's centre needs that only if it would have pushed the ball without a hit.
    fn cast_turning(
        &self,
        slot: &Slot,
        radius: f64,
        at_final_angle: Option<TimeOfImpact>,
    ) -> Option<TimeOfImpact> {
        let sensor = slot.collider.sensor;
        let overtaken =
            at_final_angle.is_some_and(|toi| !toi.inward && toi.depth > 2.0 * self.skin);
        if f64::from(slot.swing) <= radius && (sensor || !overtaken) {
            return at_final_angle;
        }
        let turn = slot.turn().last(self.time_left);
        let toi = turn.cast(&slot.shape, radius, self.skin / 2.0, self.from, self.motion);
        // A ball that is leaving a sensor still touches it.
        if sensor { toi.or(at_final_angle) } else { toi }
    }

    #[inline]
    fn sees(&self, index: u32, slot: &Slot) -> bool {
        slot.collider.layers & self.mask != 0 && self.skip != Some(index)
    }

    pub fn against(&self, slot: &Slot) -> Option<TimeOfImpact> {
        self.cast(slot, self.radius(slot), self.motion.length())
    }

    /// How deep the sweep's start is in a collider, skin included, and the way out.
    pub fn depth(&self, slot: &Slot) -> (f64, DVec2) {
        let from = self.from + slot.motion.as_dvec2() * self.time_left;
        let (distance, normal) =
            Minkowski::with(&slot.shape, self.shape, from, |core| core.separation(self.motion));
        (self.radius(slot) - distance, normal)
    }
}

impl Scene {
    /// The first collider that `sweep` moves into and `accept` agrees to. Sensors count as soon as
    /// they are touched, whichever way the sweep goes.
    #[inline]
    pub(crate) fn sweep(
        &self,
        sweep: &Sweep,
        accept: impl FnMut(u32, &Slot, &TimeOfImpact) -> bool,
    ) -> Option<Impact> {
        self.sweep_among(&self.grid, sweep, accept)
    }

    /// The same among the colliders in `grid`.
    #[inline]
    pub(crate) fn sweep_among(
        &self,
        grid: &Grid,
        sweep: &Sweep,
        mut accept: impl FnMut(u32, &Slot, &TimeOfImpact) -> bool,
    ) -> Option<Impact> {
        // The deepest resting contact that faces each way, whatever order they are met in.
        let mut rests = [Rest::default(); 4];
        let first = self.earliest(grid, sweep, &mut rests, &mut accept)?;
        let is_seam = |slot: &Slot, toi: &TimeOfImpact| self.is_seam(sweep, &rests, slot, toi.time);
        if rests.iter().all(|rest| rest.depth == 0.0)
            || !is_seam(&self.slots[first.index as usize], &first.toi)
        {
            return Some(first);
        }
        let mut accept: &mut dyn FnMut(u32, &Slot, &TimeOfImpact) -> bool =
            &mut |index, slot, toi| !is_seam(slot, toi) && accept(index, slot, toi);
        self.earliest(grid, sweep, &mut Default::default(), &mut accept)
    }

    /// A shape that rests on a surface, or is slightly sunk in it, would catch on the corner of
    /// the next flush tile. Such a hit goes away when the shape is lifted clear of what it rests on.
    /// A surface that it has left by the `time` of the hit excuses nothing.
    fn is_seam(&self, sweep: &Sweep, rests: &[Rest], slot: &Slot, time: f64) -> bool {
        let held = rests.iter().filter(|rest| rest.depth > (rest.rise * time).max(0.0));
        let lift = held.fold(DVec2::ZERO, |lift, rest| {
            lift + rest.normal * (rest.depth - lift.dot(rest.normal)).max(0.0)
        });
        let blocked = |toi: Option<TimeOfImpact>| toi.is_some_and(|toi| toi.inward);
        if slot.collider.sensor
            || lift == DVec2::ZERO
            || blocked(Sweep { from: sweep.from + lift, ..*sweep }.against(slot))
        {
            return false;
        }
        // Whatever is forgiven, the core of a ball or character stays out of the collider's.
        sweep.skin < f64::from(self.skin())
            || !blocked(sweep.cast(slot, sweep.skin / 2.0, sweep.motion.length()))
    }

    /// The first impact, seams included. What the sweep begins on is noted in `rests`.
    #[inline]
    fn earliest(
        &self,
        grid: &Grid,
        sweep: &Sweep,
        rests: &mut [Rest; 4],
        accept: &mut impl FnMut(u32, &Slot, &TimeOfImpact) -> bool,
    ) -> Option<Impact> {
        let skin = f64::from(self.skin());
        let bounds = sweep.shape.bounds();
        let (min, max) = (bounds.min.as_dvec2(), bounds.max.as_dvec2());
        let half = (max - min) * (0.5 + 1e-6) + 2.0 * skin;
        let mut first: Option<Impact> = None;
        let length = sweep.motion.length_squared().sqrt();
        grid.along(sweep.from + (min + max) * 0.5, sweep.motion, half + sweep.swing, |index| {
            let slot = &self.slots[index as usize];
            if first.is_none_or(|first| first.index != index)
                && let Some(toi) = sweep.cast(slot, sweep.radius(slot), length)
                && sweep.sees(index, slot)
            {
                if toi.inward || slot.collider.sensor {
                    // At equal times the deeper contact has the truer normal.
                    let order = |index, toi: TimeOfImpact| (toi.time, -toi.depth, index);
                    let normal = toi.normal.as_vec2();
                    if first.is_none_or(|first| order(index, toi) < order(first.index, first.toi))
                        && slot.collider.blocks(normal, toi.depth as f32, 8.0 * skin as f32)
                        && accept(index, slot, &toi)
                    {
                        first = Some(Impact { index, toi });
                    }
                } else if toi.depth
                    <= skin + if slot.mobile { skin } else { 0.25 * half.min_element() }
                {
                    // The shape rests on this collider. If the collider moves, only a touch counts:
                    // a shape that is sunk in it will be pushed out instead. The two diagonals cut
                    // the circle into quarters, and each quarter keeps its deepest normal.
                    let DVec2 { x, y } = toi.normal;
                    let rest = &mut rests[usize::from(x > y) + 2 * usize::from(x > -y)];
                    let rise =
                        (sweep.motion - slot.motion.as_dvec2() * sweep.time_left).dot(toi.normal);
                    let depth = toi.depth + skin;
                    if (depth, x, y, rise) > (rest.depth, rest.normal.x, rest.normal.y, rest.rise) {
                        *rest = Rest { depth, normal: toi.normal, rise };
                    }
                }
            }
            first.map_or(1.0, |first| first.toi.time)
        });
        first
    }

    /// An impact as the caller sees it, with `time` as a fraction of the sweep.
    #[inline]
    pub(crate) fn hit(&self, sweep: &Sweep, Impact { index, toi }: Impact) -> Hit {
        let slot = &self.slots[index as usize];
        let position = sweep.from + sweep.motion * toi.time;
        let to_come = slot.motion.as_dvec2() * (sweep.time_left * (1.0 - toi.time));
        let point =
            contact_point(&slot.shape, sweep.shape, position + to_come, toi.normal) - to_come;
        Hit {
            collider: self.id(index),
            tag: slot.collider.tag,
            time: toi.time as f32,
            point: point.as_vec2(),
            normal: toi.normal.as_vec2(),
            position: position.as_vec2(),
            sensor: slot.collider.sensor,
            overlapping: toi.depth > 2.0 * sweep.skin,
        }
    }

    /// Visits each collider that the start of `sweep` touches, with the depth and the way out.
    pub(crate) fn touching(&self, sweep: &Sweep, mut visit: impl FnMut(u32, &Slot, f64, DVec2)) {
        let margin = self.skin() + self.skin().max(sweep.skin as f32);
        let bounds = sweep.shape.bounds().shifted(sweep.from.as_vec2()).grown(margin);
        self.grid.overlapping(bounds, |index| {
            let slot = &self.slots[index as usize];
            if sweep.sees(index, slot)
                && let (depth @ 0.0.., normal) = sweep.depth(slot)
            {
                visit(index, slot, depth, normal);
            }
        });
    }
}
