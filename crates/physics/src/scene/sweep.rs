//! The first thing that a shape meets along a straight line. Casts, balls, characters and fast
//! bodies all come here.

use super::{Hit, Scene, Slot};
use crate::Shape;
use crate::geometry::convex::{Core, Touch, contact_point};
use glam::DVec2;

/// A shape on its way.
#[derive(Clone, Copy)]
pub(crate) struct Leg<'a> {
    pub shape: &'a Shape,
    pub from: DVec2,
    pub motion: DVec2,
    /// The part of the latest step that the leg lives through, up to its end. Colliders make that
    /// part of their motion meanwhile; with 0 they stand still.
    pub share: f64,
    /// The gap to keep.
    pub skin: f64,
    pub mask: u32,
}

/// What a leg met.
#[derive(Clone, Copy)]
pub(crate) struct Impact {
    pub index: u32,
    pub touch: Touch,
}

/// A contact that a leg begins in, and does not move into.
#[derive(Clone, Copy, Default)]
struct Rest {
    /// With a skin more; 0 if there is no contact.
    depth: f64,
    normal: DVec2,
    /// How far the whole leg rises from the surface.
    rise: f64,
}

impl<'a> Leg<'a> {
    /// A leg among colliders that stand still.
    #[inline]
    pub fn new(shape: &'a Shape, from: DVec2, motion: DVec2, skin: f64, mask: u32) -> Self {
        Self { shape, from, motion, share: 0.0, skin, mask }
    }

    /// The sum of the radii, with the skin.
    #[inline]
    fn radius(&self, slot: &Slot) -> f64 {
        f64::from(slot.shape.radius()) + f64::from(self.shape.radius()) + self.skin
    }

    /// Casts in the frame of one collider. `length` is that of the leg.
    #[inline]
    fn cast(&self, slot: &Slot, radius: f64, length: f64) -> Option<Touch> {
        let carried = slot.motion.as_dvec2() * self.share;
        let motion = self.motion - carried;
        let length = if carried == DVec2::ZERO { length } else { motion.length() };
        Core::with(
            &slot.shape,
            self.shape,
            self.from + carried,
            #[inline(always)]
            |core| core.cast(radius, self.skin / 4096.0, motion, length),
        )
    }

    pub fn against(&self, slot: &Slot) -> Option<Touch> {
        self.cast(slot, self.radius(slot), self.motion.length())
    }

    /// How deep the leg's start is in a collider, skin included, and the way out.
    pub fn depth(&self, slot: &Slot) -> (f64, DVec2) {
        let from = self.from + slot.motion.as_dvec2() * self.share;
        let (distance, normal) =
            Core::with(&slot.shape, self.shape, from, |core| core.separation(self.motion));
        (self.radius(slot) - distance, normal)
    }
}

impl Scene {
    /// The first collider that `leg` moves into and `accept` agrees to. Sensors count as soon as
    /// they are touched, whichever way the leg goes.
    #[inline]
    pub(crate) fn sweep(
        &self,
        leg: &Leg,
        mut accept: impl FnMut(u32, &Slot, &Touch) -> bool,
    ) -> Option<Impact> {
        // The deepest resting contact that faces each way, whatever order they are met in.
        let mut rests = [Rest::default(); 4];
        let first = self.earliest(leg, &mut rests, &mut accept)?;
        let is_seam = |slot: &Slot, touch: &Touch| self.is_seam(leg, &rests, slot, touch.time);
        if rests.iter().all(|rest| rest.depth == 0.0)
            || !is_seam(&self.slots[first.index as usize], &first.touch)
        {
            return Some(first);
        }
        let mut accept: &mut dyn FnMut(u32, &Slot, &Touch) -> bool =
            &mut |index, slot, touch| !is_seam(slot, touch) && accept(index, slot, touch);
        self.earliest(leg, &mut Default::default(), &mut accept)
    }

    /// A shape that rests on a surface, or is slightly sunk in it, would catch on the corner of
    /// the next flush tile. Such a hit goes away when the shape is lifted clear of what it rests on.
    /// A surface that it has left by the `time` of the hit excuses nothing.
    fn is_seam(&self, leg: &Leg, rests: &[Rest], slot: &Slot, time: f64) -> bool {
        let held = rests.iter().filter(|rest| rest.depth > (rest.rise * time).max(0.0));
        let lift = held.fold(DVec2::ZERO, |lift, rest| {
            lift + rest.normal * (rest.depth - lift.dot(rest.normal)).max(0.0)
        });
        let blocked = |touch: Option<Touch>| touch.is_some_and(|touch| touch.inward);
        if slot.collider.sensor
            || lift == DVec2::ZERO
            || blocked(Leg { from: leg.from + lift, ..*leg }.against(slot))
        {
            return false;
        }
        // Whatever is forgiven, the core of a ball or character stays out of the collider's.
        leg.skin < f64::from(self.skin())
            || !blocked(leg.cast(slot, leg.skin / 2.0, leg.motion.length()))
    }

    /// The first impact, seams included. What the leg begins on is noted in `rests`.
    #[inline]
    fn earliest(
        &self,
        leg: &Leg,
        rests: &mut [Rest; 4],
        accept: &mut impl FnMut(u32, &Slot, &Touch) -> bool,
    ) -> Option<Impact> {
        let skin = f64::from(self.skin());
        let bounds = leg.shape.bounds();
        let (min, max) = (bounds.min.as_dvec2(), bounds.max.as_dvec2());
        let half = (max - min) * (0.5 + 1e-6) + 2.0 * skin;
        let mut first: Option<Impact> = None;
        let length = leg.motion.length_squared().sqrt();
        self.grid.along(leg.from + (min + max) * 0.5, leg.motion, half, |index| {
            let slot = &self.slots[index as usize];
            if first.is_none_or(|first| first.index != index)
                && let Some(touch) = leg.cast(slot, leg.radius(slot), length)
                && slot.collider.layers & leg.mask != 0
            {
                if touch.inward || slot.collider.sensor {
                    // At equal times the deeper contact has the truer normal.
                    let order = |index, touch: Touch| (touch.time, -touch.depth, index);
                    let normal = touch.normal.as_vec2();
                    if first
                        .is_none_or(|first| order(index, touch) < order(first.index, first.touch))
                        && slot.collider.blocks(normal, touch.depth as f32, 8.0 * skin as f32)
                        && accept(index, slot, &touch)
                    {
                        first = Some(Impact { index, touch });
                    }
                } else if touch.depth
                    <= skin + if slot.mobile { skin } else { 0.25 * half.min_element() }
                {
                    // Being sunk in a collider that moves excuses nothing: that ends in ejection.
                    let DVec2 { x, y } = touch.normal;
                    let rest = &mut rests[usize::from(x > y) + 2 * usize::from(x > -y)];
                    let rise = (leg.motion - slot.motion.as_dvec2() * leg.share).dot(touch.normal);
                    let depth = touch.depth + skin;
                    if (depth, x, y, rise) > (rest.depth, rest.normal.x, rest.normal.y, rest.rise) {
                        *rest = Rest { depth, normal: touch.normal, rise };
                    }
                }
            }
            first.map_or(1.0, |first| first.touch.time)
        });
        first
    }

    /// An impact as the caller sees it, with `time` as a fraction of the leg.
    #[inline]
    pub(crate) fn hit(&self, leg: &Leg, Impact { index, touch }: Impact) -> Hit {
        let slot = &self.slots[index as usize];
        let position = leg.from + leg.motion * touch.time;
        let to_come = slot.motion.as_dvec2() * (leg.share * (1.0 - touch.time));
        let point =
            contact_point(&slot.shape, leg.shape, position + to_come, touch.normal) - to_come;
        Hit {
            collider: self.id(index),
            tag: slot.collider.tag,
            time: touch.time as f32,
            point: point.as_vec2(),
            normal: touch.normal.as_vec2(),
            position: position.as_vec2(),
            sensor: slot.collider.sensor,
            overlapping: touch.depth > 2.0 * leg.skin,
        }
    }

    /// Visits each collider that the start of `leg` touches, with the depth and the way out.
    pub(crate) fn touching(&self, leg: &Leg, mut visit: impl FnMut(u32, &Slot, f64, DVec2)) {
        let bounds = leg.shape.bounds().shifted(leg.from.as_vec2()).grown(2.0 * self.skin());
        self.grid.overlapping(bounds, |index| {
            let slot = &self.slots[index as usize];
            if slot.collider.layers & leg.mask != 0
                && let (depth @ 0.0.., normal) = leg.depth(slot)
            {
                visit(index, slot, depth, normal);
            }
        });
    }
}
