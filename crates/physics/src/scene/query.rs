//! Questions about a scene as it stands.

use super::{Collider, ColliderId, Hit, Scene, sweep::Sweep};
use crate::Shape;
use crate::error::{Result, finite_vector};
use glam::{DVec2, Vec2};

impl Scene {
    /// The first solid collider on the line from `from` to `from + motion`, among the layers in
    /// `mask`. A ray that begins in a collider hits it, at time 0, only if it heads deeper.
    pub fn cast_ray(&self, from: Vec2, motion: Vec2, mask: u32) -> Result<Option<Hit>> {
        self.cast(&Shape::disc(0.0), from, motion, mask)
    }

    /// Like [`cast_ray`](Self::cast_ray) for a circle, a box or any other shape, whose origin goes
    /// from `from` to `from + motion`.
    ///
    /// ```
    /// # use physics::{ALL_LAYERS, Scene, Shape, vec2};
    /// let mut scene = Scene::new();
    /// scene.insert(Shape::segment(vec2(-99.0, 60.0), vec2(99.0, 60.0))?)?;
    /// let lid = Shape::rect(vec2(20.0, 20.0))?;
    /// let hit = scene.cast(&lid, vec2(0.0, 0.0), vec2(0.0, 100.0), ALL_LAYERS)?.unwrap();
    /// assert_eq!((hit.position, hit.point), (vec2(0.0, 50.0), vec2(0.0, 60.0)));
    /// # Ok::<(), physics::Error>(())
    /// ```
    pub fn cast(&self, shape: &Shape, from: Vec2, motion: Vec2, mask: u32) -> Result<Option<Hit>> {
        self.cast_filtered(shape, from, motion, mask, |_, collider| !collider.sensor)
    }

    /// Like [`cast_ray`](Self::cast_ray), among the colliders that `accept` agrees to. Sensors
    /// are offered too, and one that the ray begins in is hit at time 0.
    ///
    /// ```
    /// # use physics::{ALL_LAYERS, Collider, Scene, Shape, Vec2, vec2};
    /// let mut scene = Scene::new();
    /// let guard = scene.insert(Shape::circle(8.0)?)?;
    /// let smoke = scene.insert(Collider::new(Shape::circle(8.0)?).at(vec2(50.0, 0.0)).sensor())?;
    /// let (eye, gaze) = (vec2(-4.0, 0.0), Vec2::X * 100.0);
    /// let seen = scene.cast_ray_filtered(eye, gaze, ALL_LAYERS, |id, _| id != guard)?;
    /// assert_eq!(seen.map(|hit| hit.collider), Some(smoke));
    /// # Ok::<(), physics::Error>(())
    /// ```
    pub fn cast_ray_filtered(
        &self,
        from: Vec2,
        motion: Vec2,
        mask: u32,
        accept: impl FnMut(ColliderId, &Collider) -> bool,
    ) -> Result<Option<Hit>> {
        self.cast_filtered(&Shape::disc(0.0), from, motion, mask, accept)
    }

    /// Like [`cast_ray_filtered`](Self::cast_ray_filtered) for any shape. `accept` may be asked
    /// about a collider more than once, and in any order.
    #[inline]
    pub fn cast_filtered(
        &self,
        shape: &Shape,
        from: Vec2,
        motion: Vec2,
        mask: u32,
        mut accept: impl FnMut(ColliderId, &Collider) -> bool,
    ) -> Result<Option<Hit>> {
        finite_vector("start", from).and(finite_vector("motion", motion))?;
        // Too thin to show in `f32`, but enough to close the joint of two segments.
        let skin = f64::from(self.skin()) / 65536.0;
        let sweep = Sweep::new(shape, from.as_dvec2(), motion.as_dvec2(), skin, mask);
        Ok(self
            .sweep(&sweep, |index, slot, _| accept(self.id(index), &slot.collider))
            .map(|impact| self.hit(&sweep, impact)))
    }

    /// The colliders, sensors included, that `shape` touches when its origin is at `position`,
    /// in the order of their ids. Use a circle of radius 0 to pick with a pointer.
    pub fn overlaps(&self, shape: &Shape, position: Vec2, mask: u32) -> Result<Vec<ColliderId>> {
        finite_vector("position", position)?;
        let mut found = Vec::new();
        let sweep = Sweep::new(shape, position.as_dvec2(), DVec2::ZERO, 0.0, mask);
        self.touching(&sweep, |index, _, _, _| found.push(self.id(index)));
        found.sort_unstable();
        Ok(found)
    }
}
