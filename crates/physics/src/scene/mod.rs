//! The second layer: colliders behind a spatial index, and things swept among them.

mod bounce;
mod collider;
mod depenetrate;
mod grid;
mod query;
mod slide;
pub(crate) mod sweep;

pub use bounce::{Ball, Bounced, Response};
pub use collider::{ALL_LAYERS, Collider, ColliderId, Hit};
pub use slide::Character;

use crate::error::{Error, Result, finite_vector};
use crate::geometry::{Bounds, Segment, Shape, rotation};
use glam::Vec2;
use grid::Grid;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)] // What a cast reads lies together: the collider's end, up to the shape's start.
pub(crate) struct Slot {
    pub collider: Collider,
    /// How far it moved in the latest step.
    pub motion: Vec2,
    generation: u32,
    live: bool,
    /// It has been moved by a step, so it may have come down on a ball.
    pub mobile: bool,
    /// The shape where it is now.
    pub shape: Shape,
    pub bounds: Bounds,
}

/// Colliders to cast against, bounce among and slide over.
///
/// Each tick, call [`move_to`](Self::move_to) on what moves, then [`step`](Self::step), then
/// [`bounce`](Self::bounce) or [`slide`](Self::slide), which live through that same step.
///
/// ```
/// # use physics::{ALL_LAYERS, Collider, Scene, Shape, vec2};
/// let mut scene = Scene::new();
/// let post = scene.insert(Collider::new(Shape::circle(10.0)?).at(vec2(60.0, 0.0)))?;
/// let hit = scene.cast_ray(vec2(0.0, 0.0), vec2(100.0, 0.0), ALL_LAYERS)?.unwrap();
/// assert_eq!((hit.collider, hit.time, hit.normal), (post, 0.5, vec2(-1.0, 0.0)));
/// # Ok::<(), physics::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Scene {
    pub(crate) slots: Vec<Slot>,
    pub(crate) grid: Grid,
    free: Vec<u32>,
    /// Where colliders go in the next step.
    targets: Vec<(ColliderId, Vec2)>,
    /// Those that moved in the latest step.
    moving: Vec<u32>,
    any_mobile: bool,
    /// The greatest coordinate at which a collider has been put.
    reach: f32,
}

impl Scene {
    /// An empty scene.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a collider, or a bare shape.
    pub fn insert(&mut self, collider: impl Into<Collider>) -> Result<ColliderId> {
        let collider = collider.into();
        collider.check()?;
        let (motion, shape, bounds) = (Vec2::ZERO, collider.shape, Bounds::EMPTY);
        let slot =
            Slot { motion, generation: 0, live: true, mobile: false, shape, collider, bounds };
        let index = if let Some(index) = self.free.pop() {
            let old = &mut self.slots[index as usize];
            *old = Slot { generation: old.generation.wrapping_add(1), ..slot };
            index
        } else {
            self.slots.push(slot);
            self.slots.len() as u32 - 1
        };
        self.set(self.id(index), collider)?;
        Ok(self.id(index))
    }

    /// Takes a collider out. Gives `None` if it was removed already.
    pub fn remove(&mut self, id: ColliderId) -> Option<Collider> {
        let collider = *self.get(id)?;
        self.slots[id.index as usize].live = false;
        self.grid.remove(id.index);
        self.free.push(id.index);
        Some(collider)
    }

    /// The collider, unless it was removed.
    pub fn get(&self, id: ColliderId) -> Option<&Collider> {
        self.slot(id).ok().map(|slot| &slot.collider)
    }

    /// Replaces a collider and keeps its id: to teleport, turn or resize it, or change its layers.
    /// The change is instant and is not swept.
    pub fn set(&mut self, id: ColliderId, collider: impl Into<Collider>) -> Result<()> {
        let collider = collider.into();
        self.slot(id).and(collider.check())?;
        let slot = &mut self.slots[id.index as usize];
        slot.collider = collider;
        slot.motion = Vec2::ZERO;
        slot.shape = collider.shape.placed(collider.position, rotation(collider.angle));
        slot.bounds = slot.shape.bounds();
        self.reach = self.reach.max(slot.bounds.reach().max_element());
        self.grid.set(id.index, slot.bounds);
        Ok(())
    }

    /// Has a collider travel in a straight line to `position` during the next [`step`](Self::step).
    pub fn move_to(&mut self, id: ColliderId, position: Vec2) -> Result<()> {
        self.slot(id).and(finite_vector("position", position))?;
        self.targets.push((id, position));
        Ok(())
    }

    /// Carries out the moves asked for since the last step. Until the next one, balls and
    /// characters are swept against that motion. A scene in which nothing moves needs no steps.
    pub fn step(&mut self) {
        self.clear_motion();
        let mut targets = std::mem::take(&mut self.targets);
        for (id, position) in targets.drain(..) {
            if let Some(&Collider { angle, .. }) = self.get(id) {
                self.advance(id.index, position, angle, rotation(angle), 0.0);
                let reach = self.slots[id.index as usize].bounds.reach();
                self.reach = self.reach.max(reach.max_element());
            }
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
    #[inline]
    pub fn skin(&self) -> f32 {
        self.reach.max(1e-20) * (2.0 * f32::EPSILON)
    }

    #[inline]
    pub(crate) fn id(&self, index: u32) -> ColliderId {
        ColliderId { index, generation: self.slots[index as usize].generation }
    }

    pub(crate) fn slot(&self, id: ColliderId) -> Result<&Slot> {
        let slot = self.slots.get(id.index as usize);
        slot.filter(|slot| slot.live && slot.generation == id.generation).ok_or(Error::Removed)
    }

    /// Forgets the motion of the latest step.
    pub(crate) fn clear_motion(&mut self) {
        for index in self.moving.drain(..) {
            self.slots[index as usize].motion = Vec2::ZERO;
        }
    }

    /// Moves a collider as part of a step, and returns whether its box in the index changed.
    #[inline]
    pub(crate) fn advance(
        &mut self,
        index: u32,
        to: Vec2,
        angle: f32,
        turn: Vec2,
        margin: f32,
    ) -> bool {
        let slot = &mut self.slots[index as usize];
        slot.motion += to - slot.collider.position;
        (slot.collider.position, slot.collider.angle) = (to, angle);
        slot.shape = slot.collider.shape.placed(to, turn);
        slot.bounds = slot.shape.bounds();
        (slot.mobile, self.any_mobile) = (true, true);
        self.moving.push(index);
        self.enlarge_fat_bounds(index, margin)
    }

    /// Makes the index hold a collider's latest motion with `margin` to spare, and returns whether
    /// that took a change. A new box is roomy, so that small moves take none.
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
