//! The first collider that a shape meets along a straight line. Casts, balls, characters and fast
//! bodies all come here. Start at [`Scene::earliest`].
//!
//! The broad phase (`grid`) names the colliders near the line, and the narrow phase
//! (`geometry/convex.rs`) gives the time of impact with each. This file picks the first that counts,
//! and deals with colliders that move and with the seams between flush ones.

use super::{Hit, Scene, Slot, grid::Grid};
use crate::Shape;
use crate::geometry::convex::{Minkowski, TimeOfImpact, contact_point};
use glam::DVec2;

/// A shape this many skins or fewer from a surface begins in contact with it. That is well above
/// the rounding of `f64`, and far below anything that shows in `f32`.
const CONTACT_SLACK: f64 = 1.0 / 4096.0;
/// A one-way collider still holds up a shape that has sunk this many skins into it.
pub(super) const ONE_WAY_DEPTH: f32 = 8.0;

/// A shape on its way along a straight line.
#[derive(Clone, Copy)]
pub(crate) struct Sweep<'a> {
    pub shape: &'a Shape,
    pub from: DVec2,
    pub motion: DVec2,
    /// The sweep happens during this last fraction of the scene's latest step, and colliders make
    /// that part of their move meanwhile. With 0 they stand still, where the step left them.
    pub time_left: f64,
    /// The gap to keep from colliders.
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
    /// The collider's slot.
    pub index: u32,
    pub toi: TimeOfImpact,
}

/// A contact that a sweep begins in, and does not move into.
#[derive(Clone, Copy, Default)]
struct RestingContact {
    /// How far the shape must be lifted to be a skin clear. It is 0 if there is no contact.
    depth: f64,
    normal: DVec2,
    /// How far the whole sweep rises from the surface.
    rise: f64,
}

/// The deepest resting contact that faces each of four ways: a floor, a ceiling and two walls. With
/// a place for each, the result does not depend on the order in which the grid names colliders.
#[derive(Default)]
struct RestingContacts([RestingContact; 4]);

impl RestingContacts {
    fn add(&mut self, new: RestingContact) {
        // The two diagonals, x = y and x = -y, cut the circle of normals into quarters. The side of
        // each on which a normal lies gives one bit of its quarter's number.
        let DVec2 { x, y } = new.normal;
        let old = &mut self.0[usize::from(x > y) + 2 * usize::from(x > -y)];
        if (new.depth, x, y, new.rise) > (old.depth, old.normal.x, old.normal.y, old.rise) {
            *old = new;
        }
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.0.iter().all(|contact| contact.depth == 0.0)
    }

    /// The move that lifts the shape clear of the surfaces that it is still on at `time`.
    fn lift(&self, time: f64) -> DVec2 {
        let mut lift = DVec2::ZERO;
        for contact in &self.0 {
            if contact.depth > (contact.rise * time).max(0.0) {
                lift += contact.normal * (contact.depth - lift.dot(contact.normal)).max(0.0);
            }
        }
        lift
    }
}

impl Impact {
    /// Of two impacts at one time, the deeper has the truer normal. The index settles a full tie.
    #[inline]
    fn comes_before(self, other: Self) -> bool {
        (self.toi.time, -self.toi.depth, self.index)
            < (other.toi.time, -other.toi.depth, other.index)
    }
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

    /// The time of impact with one collider. `length` is that of the sweep's motion.
    ///
    /// A collider that moves is held still, where it ends up, and the shape is given the relative
    /// motion instead: it starts further on by what the collider has yet to move, and moves that
    /// much less.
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
            |difference| difference.cast(radius, self.skin * CONTACT_SLACK, motion, length),
        );
        if self.swing > 0.0 && slot.swing > 0.0 {
            self.cast_turning(slot, radius, toi)
        } else {
            toi
        }
    }

    /// Corrects a time of impact that was found with the collider `at_final_angle` throughout.
    ///
    /// If the turn moves no point as far as `radius`, the collider's core cannot pass the ball's
    /// centre, and the cheap answer is safe. It is then corrected only if the collider has turned
    /// onto the ball, since that would push the ball with no hit to show for it.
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
        let collider = slot.rigid_motion().last(self.time_left);
        let toi = collider.cast(&slot.shape, radius, self.skin / 2.0, self.from, self.motion);
        // A ball that is leaving a sensor still touches it.
        if sensor { toi.or(at_final_angle) } else { toi }
    }

    #[inline]
    fn sees(&self, index: u32, slot: &Slot) -> bool {
        slot.collider.layers & self.mask != 0 && self.skip != Some(index)
    }

    /// The time of impact with one collider, whatever its layers.
    pub fn against(&self, slot: &Slot) -> Option<TimeOfImpact> {
        self.cast(slot, self.radius(slot), self.motion.length())
    }

    /// How deep the sweep's start is in a collider, skin included, and the way out.
    pub fn depth(&self, slot: &Slot) -> (f64, DVec2) {
        let from = self.from + slot.motion.as_dvec2() * self.time_left;
        let (distance, normal) = Minkowski::with(&slot.shape, self.shape, from, |difference| {
            difference.separation(self.motion)
        });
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
        let mut resting = RestingContacts::default();
        let first = self.earliest(grid, sweep, &mut resting, &mut accept)?;
        let is_seam =
            |slot: &Slot, toi: &TimeOfImpact| self.is_seam(sweep, &resting, slot, toi.time);
        if resting.is_empty() || !is_seam(&self.slots[first.index as usize], &first.toi) {
            return Some(first);
        }

        // That was only a seam. Now that the resting contacts are known, sweep again past all seams.
        let mut accept: &mut dyn FnMut(u32, &Slot, &TimeOfImpact) -> bool =
            &mut |index, slot, toi| !is_seam(slot, toi) && accept(index, slot, toi);
        self.earliest(grid, sweep, &mut RestingContacts::default(), &mut accept)
    }

    /// Whether a hit at `time` is only a *seam*, also known as a ghost collision.
    ///
    /// A shape that slides on a floor of tiles is slightly sunk in it, and so would catch on the
    /// corner of the next tile. The test is to lift the shape clear of what it rests on, and to
    /// sweep again: a seam is then missed, and a real obstacle is not.
    fn is_seam(&self, sweep: &Sweep, resting: &RestingContacts, slot: &Slot, time: f64) -> bool {
        let lift = resting.lift(time);
        if slot.collider.sensor || lift == DVec2::ZERO {
            return false;
        }
        let is_blocked = |toi: Option<TimeOfImpact>| toi.is_some_and(|toi| toi.inward);
        if is_blocked(Sweep { from: sweep.from + lift, ..*sweep }.against(slot)) {
            return false;
        }
        // A ball or character, which keeps the scene's whole skin, may never have its core cross
        // the collider's. That would be tunnelling, however like a seam it looks.
        let is_query = sweep.skin < f64::from(self.skin());
        is_query || !is_blocked(sweep.cast(slot, sweep.skin / 2.0, sweep.motion.length()))
    }

    /// The first impact, seams included. What the sweep begins on is added to `resting`.
    #[inline]
    fn earliest(
        &self,
        grid: &Grid,
        sweep: &Sweep,
        resting: &mut RestingContacts,
        accept: &mut impl FnMut(u32, &Slot, &TimeOfImpact) -> bool,
    ) -> Option<Impact> {
        // The broad phase sweeps the shape's box, which is grown to cover rounding and the skin.
        let skin = f64::from(self.skin());
        let bounds = sweep.shape.bounds();
        let min = bounds.min.as_dvec2();
        let max = bounds.max.as_dvec2();
        let centre = sweep.from + (min + max) * 0.5;
        let half_size = (max - min) * (0.5 + 1e-6) + 2.0 * skin;

        let length = sweep.motion.length_squared().sqrt();
        let mut first: Option<Impact> = None;
        grid.along(centre, sweep.motion, half_size + sweep.swing, |index| {
            let slot = &self.slots[index as usize];
            if first.is_none_or(|first| first.index != index)
                && let Some(toi) = sweep.cast(slot, sweep.radius(slot), length)
                && sweep.sees(index, slot)
            {
                if toi.inward || slot.collider.sensor {
                    let impact = Impact { index, toi };
                    let normal = toi.normal.as_vec2();
                    if first.is_none_or(|first| impact.comes_before(first))
                        && slot.collider.blocks(
                            normal,
                            toi.depth as f32,
                            ONE_WAY_DEPTH * skin as f32,
                        )
                        && accept(index, slot, &toi)
                    {
                        first = Some(impact);
                    }
                } else {
                    // The shape begins in contact, and moves along the surface or away. It rests
                    // there unless it is sunk too deep. For a collider that moves, any depth is too
                    // deep, since the shape will be pushed out of it.
                    let sinking = if slot.mobile { skin } else { 0.25 * half_size.min_element() };
                    if toi.depth <= skin + sinking {
                        let relative = sweep.motion - slot.motion.as_dvec2() * sweep.time_left;
                        let rise = relative.dot(toi.normal);
                        resting.add(RestingContact {
                            depth: toi.depth + skin,
                            normal: toi.normal,
                            rise,
                        });
                    }
                }
            }
            // The grid need not look beyond the first impact so far.
            first.map_or(1.0, |first| first.toi.time)
        });
        first
    }

    /// An impact as the caller sees it, with `time` as a fraction of the sweep.
    #[inline]
    pub(crate) fn hit(&self, sweep: &Sweep, Impact { index, toi }: Impact) -> Hit {
        let slot = &self.slots[index as usize];
        let position = sweep.from + sweep.motion * toi.time;
        // The collider is stored where it ends up, so find the point there and move it back.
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
