//! The second layer: colliders behind a spatial index, and things swept among them.
//!
//! This file keeps the colliders. Everything that moves among them is built on one query, the sweep
//! in `sweep.rs`, which asks `grid` for what is near:
//!
//! - `query.rs` has casts and overlaps.
//! - `bounce.rs` and `flight.rs` move a ball, and `crowd.rs` many balls that meet each other.
//! - `slide.rs` and `mover.rs` move a character.
//! - `depenetrate.rs` frees a ball or character that a collider has moved onto.

mod bounce;
pub(crate) mod cells;
mod collider;
mod crowd;
mod depenetrate;
mod flight;
pub(crate) mod grid;
mod mover;
mod query;
mod skin;
mod slide;
pub(crate) mod sweep;

pub use bounce::{Ball, Bounced, Response};
pub use collider::{ALL_LAYERS, Collider, ColliderId, Hit};
pub use crowd::{BallContact, BouncedTogether};
pub use slide::Character;

use crate::error::{Error, OrPanic, Result, finite, finite_vector};
use crate::geometry::{Bounds, Segment, Shape, rotation, turning::RigidMotion, wrap_angle};
use glam::Vec2;
use grid::Grid;
use skin::Skin;

/// A collider, and what the scene knows of it. A slot is used again once its collider is removed.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)] // This order keeps the fields that a cast reads next to each other in memory.
pub(crate) struct Slot {
    pub collider: Collider,
    /// How far it moved in the latest step.
    pub motion: Vec2,
    /// Counts the uses of the slot, so that an old id does not name a new collider.
    generation: u32,
    live: bool,
    /// It has been moved by a step, so it may have come down on a ball.
    pub mobile: bool,
    /// The shape where it is now.
    pub shape: Shape,
    pub bounds: Bounds,
    /// The furthest that turning alone moved any point of its core in the latest step. If this is
    /// 0, the fields below mean nothing.
    pub swing: f32,
    /// The angle by which it turned.
    turn: f32,
    /// Where the point that it turned about ended up, and how far that point moved.
    pivot: Vec2,
    pivot_motion: Vec2,
}

impl Slot {
    /// Its whole motion in the latest step.
    pub fn rigid_motion(&self) -> RigidMotion {
        if self.swing == 0.0 {
            let pivot = self.collider.position.as_dvec2();
            return RigidMotion { pivot, travel: self.motion.as_dvec2(), angle: 0.0 };
        }
        let pivot = self.pivot.as_dvec2();
        let travel = self.pivot_motion.as_dvec2();
        RigidMotion { pivot, travel, angle: self.turn.into() }
    }

    #[inline]
    fn clear_motion(&mut self) {
        self.motion = Vec2::ZERO;
        self.swing = 0.0;
    }
}

/// Colliders to cast against, bounce among and slide over.
///
/// Each tick, call [`set_target_position`](Self::set_target_position) on what moves, and then
/// [`step`](Self::step). After that, [`move_ball`](Self::move_ball) and
/// [`move_and_slide`](Self::move_and_slide) take balls and characters through that same step.
///
/// ```
/// # use physics::{ALL_LAYERS, Collider, Scene, Shape, vec2};
/// let mut scene = Scene::new();
/// let post = scene.add(Shape::new_circle(10.0).at(vec2(60.0, 0.0)));
/// let hit = scene.raycast(vec2(0.0, 0.0), vec2(100.0, 0.0), ALL_LAYERS).unwrap();
/// assert_eq!((hit.collider, hit.time, hit.normal), (post, 0.5, vec2(-1.0, 0.0)));
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Scene {
    pub(crate) slots: Vec<Slot>,
    pub(crate) grid: Grid,
    /// The slots whose colliders were removed.
    free: Vec<u32>,
    /// Where colliders go in the next step, and the angle if they turn.
    targets: Vec<(ColliderId, Vec2, Option<f32>)>,
    /// Those that moved in the latest step.
    moving: Vec<u32>,
    /// Whether a step has ever moved a collider. Until then, nothing can need depenetrating.
    any_mobile: bool,
    /// The greatest `swing` of any collider. The index leaves turning out, so sweeps add this.
    max_swing: f32,
    skin: Skin,
}

impl Scene {
    /// An empty scene.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a collider, or a bare shape.
    #[track_caller]
    pub fn add(&mut self, collider: impl Into<Collider>) -> ColliderId {
        self.insert(collider).or_panic()
    }

    /// [`add`](Self::add) for outside data: a bad number gives an error instead of a panic.
    pub fn insert(&mut self, collider: impl Into<Collider>) -> Result<ColliderId> {
        let collider = collider.into();
        collider.check()?;
        let slot = Slot {
            collider,
            motion: Vec2::ZERO,
            generation: 0,
            live: true,
            mobile: false,
            shape: collider.shape,
            bounds: Bounds::EMPTY,
            swing: 0.0,
            turn: 0.0,
            pivot: Vec2::ZERO,
            pivot_motion: Vec2::ZERO,
        };
        let index = if let Some(index) = self.free.pop() {
            let old = &mut self.slots[index as usize];
            *old = Slot { generation: old.generation.wrapping_add(1), ..slot };
            index
        } else {
            self.slots.push(slot);
            self.slots.len() as u32 - 1
        };
        self.replace(self.id(index), collider)?;
        Ok(self.id(index))
    }

    /// Takes a collider out. Gives `None` if it was removed already.
    pub fn remove(&mut self, id: ColliderId) -> Option<Collider> {
        let collider = *self.get(id)?;
        self.slots[id.index as usize].live = false;
        self.grid.remove(id.index);
        self.skin.update(id.index, 0.0);
        self.free.push(id.index);
        Some(collider)
    }

    /// The collider, unless it was removed.
    pub fn get(&self, id: ColliderId) -> Option<&Collider> {
        self.slot(id).ok().map(|slot| &slot.collider)
    }

    /// Changes anything about a collider: its place, its shape or its layers. The change is
    /// instant, so a change of place is a teleport and is not swept.
    #[track_caller]
    pub fn modify(&mut self, id: ColliderId, change: impl FnOnce(&mut Collider)) {
        let Some(mut collider) = self.get(id).copied() else { return };
        change(&mut collider);
        self.replace(id, collider).or_panic();
    }

    pub(crate) fn replace(&mut self, id: ColliderId, collider: Collider) -> Result<()> {
        self.slot(id)?;
        collider.check()?;
        let slot = &mut self.slots[id.index as usize];
        slot.collider = collider;
        slot.clear_motion();
        slot.shape = collider.shape.placed(collider.position, rotation(collider.angle));
        slot.bounds = slot.shape.bounds();
        self.skin.update(id.index, slot.bounds.max_abs().max_element());
        self.grid.set(id.index, slot.bounds);
        Ok(())
    }

    /// Has a collider travel in a straight line to `position` during the next [`step`](Self::step).
    #[track_caller]
    pub fn set_target_position(&mut self, id: ColliderId, position: Vec2) {
        self.set_target(id, position, None).or_panic_unless_removed();
    }

    /// Like [`set_target_position`](Self::set_target_position), while the collider turns about its
    /// origin to `angle` by the shorter way. Balls are swept against the turn.
    #[track_caller]
    pub fn set_target_transform(&mut self, id: ColliderId, position: Vec2, angle: f32) {
        self.set_target(id, position, Some(angle)).or_panic_unless_removed();
    }

    pub(crate) fn set_target(
        &mut self,
        id: ColliderId,
        position: Vec2,
        angle: Option<f32>,
    ) -> Result<()> {
        self.slot(id)?;
        finite_vector("position", position)?;
        finite("angle", angle.unwrap_or(0.0))?;
        self.targets.push((id, position, angle));
        Ok(())
    }

    /// Carries out the moves asked for since the last step. Until the next one, balls and
    /// characters are swept against that motion. A scene in which nothing moves needs no steps.
    pub fn step(&mut self) {
        self.clear_motion();
        let mut targets = std::mem::take(&mut self.targets);
        for (id, position, angle) in targets.drain(..) {
            let Ok(slot) = self.slot(id) else { continue };
            let angle = angle.unwrap_or(slot.collider.angle);
            // A second target in one step adds to the first.
            let turn = slot.rigid_motion().angle as f32 + wrap_angle(angle - slot.collider.angle);
            let radius = slot.collider.shape.core_radius(Vec2::ZERO);
            self.advance(id.index, position, angle, rotation(angle), 0.0);
            let Slot { motion, bounds, .. } = self.slots[id.index as usize];
            self.set_turn(id.index, turn, radius, position, motion);
            self.skin.update(id.index, bounds.max_abs().max_element());
        }
        self.targets = targets;
    }

    /// Every collider.
    pub fn iter(&self) -> impl Iterator<Item = (ColliderId, &Collider)> {
        let live = (0..).zip(&self.slots).filter(|(_, slot)| slot.live);
        live.map(|(index, slot)| (self.id(index), &slot.collider))
    }

    /// A collider's shape, turned and moved to where it is now.
    pub fn shape(&self, id: ColliderId) -> Option<&Shape> {
        self.slot(id).ok().map(|slot| &slot.shape)
    }

    /// The boundary of every collider, as lines to draw.
    pub fn outlines(&self) -> impl Iterator<Item = (ColliderId, Segment)> {
        self.iter().flat_map(|(id, _)| {
            self.slots[id.index as usize].shape.outline().map(move |line| (id, line))
        })
    }

    /// The gap that balls and characters keep from colliders: two to four steps of `f32` at the
    /// greatest coordinate in use, so that rounding a position cannot take it through a wall.
    /// It shrinks again once that coordinate has fallen to a sixteenth of its peak.
    #[inline]
    pub fn skin(&self) -> f32 {
        self.skin.width()
    }

    #[inline]
    pub(crate) fn id(&self, index: u32) -> ColliderId {
        ColliderId { index, generation: self.slots[index as usize].generation }
    }

    pub(crate) fn slot(&self, id: ColliderId) -> Result<&Slot> {
        match self.slots.get(id.index as usize) {
            Some(slot) if slot.live && slot.generation == id.generation => Ok(slot),
            _ => Err(Error::Removed),
        }
    }

    /// Forgets the motion of the latest step.
    pub(crate) fn clear_motion(&mut self) {
        for index in self.moving.drain(..) {
            self.slots[index as usize].clear_motion();
        }
        self.max_swing = 0.0;
    }

    /// Notes that in this step a collider turned by `angle` about a point that moved by `motion`
    /// to `pivot`. Its core lies within `radius` of that point.
    #[inline]
    pub(crate) fn set_turn(
        &mut self,
        index: u32,
        angle: f32,
        radius: f32,
        pivot: Vec2,
        motion: Vec2,
    ) {
        let slot = &mut self.slots[index as usize];
        // A point at `radius` moves by a chord, which is no longer than its arc or than a diameter.
        slot.swing = angle.abs().min(2.0) * radius;
        slot.turn = angle;
        slot.pivot = pivot;
        slot.pivot_motion = motion;
        if slot.swing > self.max_swing {
            self.max_swing = slot.swing;
        }
    }

    /// Moves a collider as part of a step, and returns whether its box in the index changed.
    #[inline]
    pub(crate) fn advance(
        &mut self,
        index: u32,
        to: Vec2,
        angle: f32,
        rotation: Vec2,
        margin: f32,
    ) -> bool {
        let slot = &mut self.slots[index as usize];
        debug_assert!(slot.live, "only a collider that is in the scene moves");
        slot.motion += to - slot.collider.position;
        slot.collider.position = to;
        slot.collider.angle = angle;
        slot.shape.place(&slot.collider.shape, to, rotation);
        slot.bounds = slot.shape.bounds();
        slot.mobile = true;
        self.any_mobile = true;
        self.moving.push(index);
        self.enlarge_fat_bounds(index, margin)
    }

    /// Makes a collider's box in the index hold its latest motion, with `margin` to spare, and
    /// returns whether that took a change.
    ///
    /// The index keeps a *fat* box: one with room for the same motion again and a tenth of the
    /// collider's size, so that most steps change nothing. It is also replaced once it is three
    /// times too large, as after a fast body has stopped.
    #[inline]
    pub(crate) fn enlarge_fat_bounds(&mut self, index: u32, margin: f32) -> bool {
        let slot = &self.slots[index as usize];
        let needed = slot.bounds.union(slot.bounds.shifted(-slot.motion)).grown(margin);
        let room = 0.1 * slot.bounds.size().min_element();
        let held = self.grid.bounds(index);
        let fits = held.contains(needed) && held.size().cmple(3.0 * needed.size()).all();
        if !fits {
            self.grid.set(index, needed.union(needed.shifted(slot.motion)).grown(room));
        }
        !fits
    }
}
