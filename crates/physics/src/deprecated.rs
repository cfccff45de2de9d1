//! The calls of release 0.1.0 that have better successors. They work as they always did.
//!
//! A game's `update` cannot return an error, so each of these made it write `.expect`.

use crate::{Ball, Body, Bounced, Character, Collider, ColliderId, Contact, Hit, Response, Result};
use crate::{Scene, Shape, Vec2, World};

impl Scene {
    /// [`modify`](Self::modify), with an error for a bad number or a stale id.
    #[deprecated(note = "use `modify`, which returns no `Result`")]
    pub fn set(&mut self, id: ColliderId, collider: impl Into<Collider>) -> Result<()> {
        self.replace(id, collider.into())
    }

    /// [`set_target_position`](Self::set_target_position), with an error for a bad number or a
    /// stale id.
    #[deprecated(note = "use `set_target_position`, which returns no `Result`")]
    pub fn move_to(&mut self, id: ColliderId, position: Vec2) -> Result<()> {
        self.set_target(id, position, None)
    }

    /// [`move_ball`](Self::move_ball), with an error for a bad number.
    #[deprecated(note = "use `move_ball`, which returns no `Result`")]
    pub fn bounce(
        &self,
        ball: &mut Ball,
        dt: f32,
        mut respond: impl FnMut(&Hit) -> Response,
    ) -> Result<Bounced> {
        self.try_move_ball(ball, dt, |hit, _| respond(hit))
    }

    /// [`move_and_slide`](Self::move_and_slide), with an error for a bad number.
    #[deprecated(note = "use `move_and_slide`, which returns no `Result`")]
    pub fn slide(&self, character: &mut Character, dt: f32) -> Result<()> {
        self.try_slide(character, dt)
    }

    /// [`raycast`](Self::raycast), with an error for a bad number.
    #[deprecated(note = "use `raycast`, which returns no `Result`")]
    pub fn cast_ray(&self, from: Vec2, motion: Vec2, mask: u32) -> Result<Option<Hit>> {
        self.try_cast(&Shape::disc(0.0), from, motion, mask, |_, collider| !collider.sensor)
    }

    /// [`shape_cast`](Self::shape_cast), with an error for a bad number.
    #[deprecated(note = "use `shape_cast`, which returns no `Result`")]
    pub fn cast(&self, shape: &Shape, from: Vec2, motion: Vec2, mask: u32) -> Result<Option<Hit>> {
        self.try_cast(shape, from, motion, mask, |_, collider| !collider.sensor)
    }

    /// [`overlap_shape`](Self::overlap_shape), with an error for a bad number.
    #[deprecated(note = "use `overlap_shape`, which returns no `Result`")]
    pub fn overlaps(&self, shape: &Shape, position: Vec2, mask: u32) -> Result<Vec<ColliderId>> {
        self.try_overlap(shape, position, mask)
    }
}

impl World {
    /// [`simulate`](Self::simulate), with an error for a bad number.
    #[deprecated(note = "use `simulate`, which returns no `Result`")]
    pub fn step(&mut self, dt: f32) -> Result<()> {
        self.try_simulate(dt, None)
    }

    /// [`simulate_filtered`](Self::simulate_filtered), with an error for a bad number.
    #[deprecated(note = "use `simulate_filtered`, which returns no `Result`")]
    pub fn step_filtered(
        &mut self,
        dt: f32,
        mut filter: impl FnMut(&Contact) -> bool,
    ) -> Result<()> {
        self.try_simulate(dt, Some(&mut filter))
    }

    /// [`modify`](Self::modify), with an error for a bad number or a stale id.
    #[deprecated(note = "use `modify`, which returns no `Result`")]
    pub fn edit(
        &mut self,
        id: ColliderId,
        change: impl FnOnce(&mut Collider, &mut Body),
    ) -> Result<()> {
        self.try_modify(id, change)
    }

    /// [`set_target_position`](Self::set_target_position), with an error for a bad number or a
    /// stale id.
    #[deprecated(note = "use `set_target_position`, which returns no `Result`")]
    pub fn move_to(&mut self, id: ColliderId, position: Vec2) -> Result<()> {
        self.set_target(id, position, None)
    }

    /// [`add_force`](Self::add_force), with an error for a bad number or a stale id.
    #[deprecated(note = "use `add_force`, which returns no `Result`")]
    pub fn apply_force(&mut self, id: ColliderId, force: Vec2) -> Result<()> {
        self.try_add_force(id, force)
    }

    /// [`add_impulse`](Self::add_impulse), with an error for a bad number or a stale id.
    #[deprecated(note = "use `add_impulse`, which returns no `Result`")]
    pub fn apply_impulse(&mut self, id: ColliderId, impulse: Vec2, point: Vec2) -> Result<()> {
        self.try_add_impulse(id, impulse, point)
    }

    /// [`add_explosion`](Self::add_explosion), with an error for a bad number.
    #[deprecated(note = "use `add_explosion`, which returns no `Result`")]
    pub fn explode(&mut self, centre: Vec2, radius: f32, impulse: f32) -> Result<Vec<ColliderId>> {
        self.try_add_explosion(centre, radius, impulse)
    }

    /// [`move_ball`](Self::move_ball), with an error for a bad number.
    #[deprecated(note = "use `move_ball`, which returns no `Result`")]
    pub fn bounce(
        &mut self,
        ball: &mut Ball,
        dt: f32,
        respond: impl FnMut(&Hit) -> Response,
    ) -> Result<Bounced> {
        self.try_move_ball(ball, dt, respond)
    }

    /// [`portable_checksum`](Self::portable_checksum) as release 0.1.0 had it, for the replays that
    /// hold it. It tells -0 from 0, so it may differ between an x86 and an ARM processor.
    #[deprecated(note = "use `portable_checksum`, which is the same on every processor")]
    pub fn checksum(&self) -> u64 {
        self.hash(f32::to_bits)
    }
}
