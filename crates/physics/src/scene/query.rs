//! Questions about a scene as it stands.

use super::{Collider, ColliderId, Hit, Scene, sweep::Sweep};
use crate::Shape;
use crate::error::{OrPanic, Result, finite_vector};
use glam::{DVec2, Vec2};

impl Scene {
    /// The first solid collider on the line from `from` to `from + motion`, among the layers in
    /// `mask`. A ray that begins in a collider hits it, at time 0, only if it heads deeper.
    #[track_caller]
    pub fn raycast(&self, from: Vec2, motion: Vec2, mask: u32) -> Option<Hit> {
        self.shape_cast(&Shape::disc(0.0), from, motion, mask)
    }

    /// Like [`raycast`](Self::raycast) for a circle, a box or any other shape, whose origin goes
    /// from `from` to `from + motion`.
    ///
    /// ```
    /// # use physics::{ALL_LAYERS, Scene, Shape, vec2};
    /// let mut scene = Scene::new();
    /// scene.add(Shape::new_segment(vec2(-99.0, 60.0), vec2(99.0, 60.0)));
    /// let lid = Shape::new_rect(vec2(20.0, 20.0));
    /// let hit = scene.shape_cast(&lid, vec2(0.0, 0.0), vec2(0.0, 100.0), ALL_LAYERS).unwrap();
    /// assert_eq!((hit.position, hit.point), (vec2(0.0, 50.0), vec2(0.0, 60.0)));
    /// ```
    #[track_caller]
    pub fn shape_cast(&self, shape: &Shape, from: Vec2, motion: Vec2, mask: u32) -> Option<Hit> {
        self.shape_cast_filtered(shape, from, motion, mask, |_, collider| !collider.sensor)
    }

    /// Like [`raycast`](Self::raycast), among the colliders that `accept` agrees to. Sensors
    /// are offered too, and one that the ray begins in is hit at time 0.
    ///
    /// ```
    /// # use physics::{ALL_LAYERS, Scene, Shape, Vec2, vec2};
    /// let mut scene = Scene::new();
    /// let guard = scene.add(Shape::new_circle(8.0));
    /// let smoke = scene.add(Shape::new_circle(8.0).at(vec2(50.0, 0.0)).sensor());
    /// let eye = vec2(-4.0, 0.0);
    /// let gaze = Vec2::X * 100.0;
    /// let seen = scene.raycast_filtered(eye, gaze, ALL_LAYERS, |id, _| id != guard);
    /// assert_eq!(seen.map(|hit| hit.collider), Some(smoke));
    /// ```
    #[track_caller]
    pub fn raycast_filtered(
        &self,
        from: Vec2,
        motion: Vec2,
        mask: u32,
        accept: impl FnMut(ColliderId, &Collider) -> bool,
    ) -> Option<Hit> {
        self.shape_cast_filtered(&Shape::disc(0.0), from, motion, mask, accept)
    }

    /// Like [`raycast_filtered`](Self::raycast_filtered) for any shape. `accept` may be asked
    /// about a collider more than once, and in any order.
    #[track_caller]
    pub fn shape_cast_filtered(
        &self,
        shape: &Shape,
        from: Vec2,
        motion: Vec2,
        mask: u32,
        accept: impl FnMut(ColliderId, &Collider) -> bool,
    ) -> Option<Hit> {
        self.try_cast(shape, from, motion, mask, accept).or_panic()
    }

    #[inline]
    pub(crate) fn try_cast(
        &self,
        shape: &Shape,
        from: Vec2,
        motion: Vec2,
        mask: u32,
        mut accept: impl FnMut(ColliderId, &Collider) -> bool,
    ) -> Result<Option<Hit>> {
        finite_vector("start", from)?;
        finite_vector("motion", motion)?;
        // A cast keeps a skin too thin to show in `f32`, so its hits are exact. That is still enough
        // to stop a ray from slipping through the point where two segments join.
        let skin = f64::from(self.skin()) / 65536.0;
        let sweep = Sweep::new(shape, from.as_dvec2(), motion.as_dvec2(), skin, mask);
        let impact = self.sweep(&sweep, |index, slot, _| accept(self.id(index), &slot.collider));
        Ok(impact.map(|impact| self.hit(&sweep, impact)))
    }

    /// The colliders, sensors included, that `shape` touches when its origin is at `position`,
    /// in the order of their ids. Use a circle of radius 0 to pick with a pointer.
    #[track_caller]
    pub fn overlap_shape(&self, shape: &Shape, position: Vec2, mask: u32) -> Vec<ColliderId> {
        self.try_overlap(shape, position, mask).or_panic()
    }

    pub(crate) fn try_overlap(
        &self,
        shape: &Shape,
        position: Vec2,
        mask: u32,
    ) -> Result<Vec<ColliderId>> {
        finite_vector("position", position)?;
        let mut found = Vec::new();
        let sweep = Sweep::new(shape, position.as_dvec2(), DVec2::ZERO, 0.0, mask);
        self.touching(&sweep, |index, _, _, _| found.push(self.id(index)));
        found.sort_unstable();
        Ok(found)
    }
}
