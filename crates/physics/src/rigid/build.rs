//! Adding, changing and removing bodies and their colliders.
//!
//! Each change goes the same way. It checks its input and works out the new mass, either of which
//! may refuse it. Only then does it change the world, and [`World::refresh`] brings the rest up
//! to date.

use super::mass::{MassData, ShapeData, ShapeMass};
use super::{Body, BodyKind, BodyState, Links, World};
use crate::error::{Error, OrPanic, Result, bounded};
use crate::geometry::{inverse, rotation};
use crate::{Collider, ColliderId};
use glam::Vec2;
use std::iter::once;

/// The position and angle of `part` in the frame of `owner`.
fn offset_from(owner: &Collider, part: &Collider) -> (Vec2, f32) {
    let position = inverse(rotation(owner.angle)).rotate(part.position - owner.position);
    (position, part.angle - owner.angle)
}

impl World {
    /// Adds a body with the given collider, or bare shape. It panics on a bad number, or if a
    /// dynamic body would have no mass.
    #[track_caller]
    pub fn add(&mut self, collider: impl Into<Collider>, body: Body) -> ColliderId {
        self.insert(collider, body).or_panic()
    }

    /// [`add`](Self::add) for outside data: it gives an error instead of a panic.
    pub fn insert(&mut self, collider: impl Into<Collider>, body: Body) -> Result<ColliderId> {
        self.insert_all(&[collider.into()], body)
    }

    /// Adds one body that is made of several colliders, each placed in the world. The first one's
    /// id names the body, and its position and angle are the body's.
    ///
    /// ```
    /// # use physics::{Body, Collider, Shape, Vec2, World, vec2};
    /// # let mut world = World::new(vec2(0.0, 980.0));
    /// let cup = [(0.0, 0.0), (5.0, 0.0), (5.0, 25.0), (25.0, 25.0), (25.0, 0.0), (30.0, 0.0), (30.0, 30.0), (0.0, 30.0)];
    /// let pieces = Shape::concave(&cup.map(Vec2::from))?;
    /// let placed = pieces.into_iter().map(|piece| Collider::new(piece).at(vec2(200.0, 50.0)));
    /// let cup = world.add_compound(placed, Body::DYNAMIC);
    /// assert_eq!(world.mass(cup).map(f32::round), Some(400.0));
    /// # Ok::<(), physics::Error>(())
    /// ```
    #[track_caller]
    pub fn add_compound(
        &mut self,
        colliders: impl IntoIterator<Item: Into<Collider>>,
        body: Body,
    ) -> ColliderId {
        self.insert_compound(colliders, body).or_panic()
    }

    /// [`add_compound`](Self::add_compound) for outside data: it gives an error instead of a panic.
    pub fn insert_compound(
        &mut self,
        colliders: impl IntoIterator<Item: Into<Collider>>,
        body: Body,
    ) -> Result<ColliderId> {
        self.insert_all(&colliders.into_iter().map(Into::into).collect::<Vec<_>>(), body)
    }

    fn insert_all(&mut self, colliders: &[Collider], body: Body) -> Result<ColliderId> {
        let (first, parts) = colliders.split_first().ok_or(Error::NoColliders)?;
        for collider in colliders {
            collider.check()?;
        }
        body.check()?;
        let first_mass = ShapeMass::new(&first.shape, body.density, None);
        let part_mass = |part: &Collider| {
            ShapeMass::new(&part.shape, body.density, Some(offset_from(first, part)))
        };
        let mass = MassData::new(&body, once(first_mass).chain(parts.iter().map(part_mass)))?;

        let id = self.add_collider(*first, body, None)?;
        for &part in parts {
            self.add_collider(part, body, Some(id.index))?;
        }
        self.refresh(id.index, mass);
        if body.start_asleep && body.kind == BodyKind::Dynamic {
            self.set_asleep(id.index);
            self.states[id.index as usize].placed_asleep = true;
        }
        Ok(id)
    }

    /// Fixes another collider to a body, where it is now in the world. Of `material`, only the
    /// density, friction, restitution and mask count. Hits and contacts name the new collider;
    /// [`body_of`](Self::body_of) gives its body. If the body was removed, the id names nothing.
    #[track_caller]
    pub fn attach(
        &mut self,
        body: ColliderId,
        collider: impl Into<Collider>,
        material: Body,
    ) -> ColliderId {
        let attached = self.try_attach(body, collider.into(), material);
        attached.or_panic_unless_removed().unwrap_or(ColliderId::REMOVED)
    }

    fn try_attach(
        &mut self,
        body: ColliderId,
        collider: Collider,
        material: Body,
    ) -> Result<ColliderId> {
        let owner = self.owner(body)?;
        collider.check()?;
        material.check()?;
        let offset = offset_from(&self.scene.slots[owner as usize].collider, &collider);
        let masses = self.colliders(owner).map(|index| self.shape_mass(index));
        let added = ShapeMass::new(&collider.shape, material.density, Some(offset));
        let mass = MassData::new(&self.states[owner as usize].body, masses.chain([added]))?;

        self.wake(owner);
        let id = self.add_collider(collider, material, Some(owner))?;
        self.refresh(owner, mass);
        Ok(id)
    }

    /// Takes a body out with all of its colliders and joints, or takes an attached collider off
    /// its body, and wakes what rested on it. Gives `None` if it was removed already.
    pub fn remove(&mut self, id: ColliderId) -> Option<Collider> {
        let owner = self.owner(id).ok()?;
        self.wake(owner);
        if owner != id.index {
            // It is only one of a body's parts.
            self.links[owner as usize].parts.retain(|&part| part != id.index);
            let collider = self.remove_collider(id.index);
            // A body that is left with no area keeps the mass that it had.
            let state = &self.states[owner as usize];
            let mass = MassData::new(
                &state.body,
                self.colliders(owner).map(|index| self.shape_mass(index)),
            );
            self.refresh(owner, mass.unwrap_or(state.mass));
            return collider;
        }

        while let Some(&joint) = self.links[owner as usize].joint_edges.last() {
            self.drop_joint(joint);
        }
        for part in std::mem::take(&mut self.links[owner as usize].parts) {
            self.remove_collider(part);
        }
        self.remove_collider(owner)
    }

    /// Changes anything about a body, at once, and wakes it. A change of place is not swept.
    ///
    /// On a body of several colliders, a change of place or material goes for all of them. Given
    /// the id of an attached collider, it goes for that one alone.
    ///
    /// ```
    /// # use physics::{Body, Shape, World, vec2};
    /// # let mut world = World::new(vec2(0.0, 980.0));
    /// # let stone = world.add(Shape::new_circle(8.0), Body::DYNAMIC);
    /// world.modify(stone, |collider, body| {
    ///     collider.position = vec2(100.0, 400.0);
    ///     body.velocity = vec2(600.0, -300.0);
    /// });
    /// ```
    #[track_caller]
    pub fn modify(&mut self, id: ColliderId, change: impl FnOnce(&mut Collider, &mut Body)) {
        self.try_modify(id, change).or_panic_unless_removed();
    }

    pub(crate) fn try_modify(
        &mut self,
        id: ColliderId,
        change: impl FnOnce(&mut Collider, &mut Body),
    ) -> Result<()> {
        let mut collider = self.scene.slot(id)?.collider;
        let mut body = self.get(id).ok_or(Error::Removed)?;
        change(&mut collider, &mut body);
        self.replace(id, collider, body)
    }

    /// Gives one of a body's colliders a new `collider` and `body`.
    fn replace(&mut self, id: ColliderId, collider: Collider, body: Body) -> Result<()> {
        collider.check()?;
        body.check()?;
        let edited = id.index;
        let before = self.scene.slots[edited as usize].collider;
        let BodyState { owner, body: old_body, .. } = self.states[edited as usize];
        let moved = (collider.position, collider.angle) != (before.position, before.angle);
        let mut offset = self.links[edited as usize].offset;
        if moved && edited != owner {
            offset = offset_from(&self.scene.slots[owner as usize].collider, &collider);
        }

        // Work everything out first, since a refusal must change nothing.
        let new_body = |index: u32| {
            let old = &self.states[index as usize].body;
            match (index == edited, edited == owner) {
                (true, _) => body,
                // The owner was edited, so a part takes the changes to its material too.
                (false, true) => body.with_material(&old.with_changes(&old_body, &body)),
                // Another part was edited, so this one takes only the body's motion and settings.
                (false, false) => body.with_material(old),
            }
        };
        let bodies: Vec<_> = self.colliders(owner).map(|index| (index, new_body(index))).collect();
        let masses = bodies.iter().map(|&(index, Body { density, .. })| {
            let mut shape = &self.scene.slots[index as usize].collider.shape;
            let mut place = self.links[index as usize].offset;
            if index == edited {
                shape = &collider.shape;
                place = offset;
            }
            ShapeMass::new(shape, density, (index != owner).then_some(place))
        });
        let mass = MassData::new(&body, masses)?;

        // Store it all. If the owner has moved, its parts go with it.
        if collider != before {
            self.scene.replace(id, collider)?;
        }
        self.wake(owner);
        self.links[edited as usize].offset = offset;
        for &(index, body) in &bodies {
            self.states[index as usize].body = body;
            if moved && edited == owner && index != owner {
                let (position, angle) = self.links[index as usize].offset;
                let position = collider.position + rotation(collider.angle).rotate(position);
                let mut part = self.scene.slots[index as usize].collider;
                part.position = position.map(bounded);
                part.angle = bounded(collider.angle + angle);
                self.scene.replace(self.scene.id(index), part)?;
            }
        }
        if body.kind != BodyKind::Kinematic {
            self.links[owner as usize].target = None;
        }
        self.refresh(owner, mass);

        // A new kind, mask or layer may have ended some pairs.
        for (index, _) in bodies {
            self.drop_pairs(index, |world, other| !world.can_meet(index, other));
        }
        Ok(())
    }

    fn shape_mass(&self, index: u32) -> ShapeMass {
        let state = &self.states[index as usize];
        let offset = (state.owner != index).then_some(self.links[index as usize].offset);
        ShapeMass::new(&self.scene.slots[index as usize].collider.shape, state.body.density, offset)
    }

    /// Adds a collider, as its own body unless an `owner` is given. A `refresh` must follow.
    fn add_collider(
        &mut self,
        collider: Collider,
        body: Body,
        owner: Option<u32>,
    ) -> Result<ColliderId> {
        let id = self.scene.insert(collider)?;
        let state = BodyState {
            body,
            shape: ShapeData::new(&collider.shape, Vec2::ZERO),
            rotation: Vec2::X,
            owner: owner.unwrap_or(id.index),
            mass: MassData::default(),
            centre: collider.position,
            force: Vec2::ZERO,
            torque: 0.0,
            sleep_time: 0.0,
            solver_index: 0,
            awake: false,
            near_static: false,
            compound: false,
            placed_asleep: false,
        };
        let mut links = Links { next_asleep: id.index, ..Links::default() };
        if let Some(owner) = owner {
            links.offset = offset_from(&self.scene.slots[owner as usize].collider, &collider);
            self.links[owner as usize].parts.push(id.index);
        }
        debug_assert!(id.index as usize <= self.states.len(), "each slot of the scene has a state");
        if id.index as usize == self.states.len() {
            self.states.push(state);
            self.links.push(links);
        } else {
            self.states[id.index as usize] = state;
            self.links[id.index as usize] = links;
        }
        Ok(id)
    }

    fn remove_collider(&mut self, index: u32) -> Option<Collider> {
        let collider = self.scene.remove(self.scene.id(index));
        self.drop_pairs(index, |_, _| true);
        self.set_asleep(index);
        self.statics.remove(index);
        self.bullets.remove(index);
        self.states[index as usize].body = Body::STATIC;
        self.links[index as usize].target = None;
        collider
    }

    /// Works out all that follows from a body's colliders and settings, and wakes it.
    fn refresh(&mut self, owner: u32, mass: MassData) {
        let Collider { position, angle, .. } = self.scene.slots[owner as usize].collider;
        let parts = std::mem::take(&mut self.links[owner as usize].parts);
        let state = &mut self.states[owner as usize];
        debug_assert_eq!(state.owner, owner, "a body is named by its first collider");
        if state.body.kind == BodyKind::Static {
            state.body.velocity = Vec2::ZERO;
        }
        if state.body.kind == BodyKind::Static || state.body.fixed_rotation {
            state.body.spin = 0.0;
        }
        state.body.start_asleep = false;
        state.mass = mass;
        state.centre = position + rotation(angle).rotate(mass.centroid);
        state.sleep_time = 0.0;
        let body = state.body;
        // A bad `meter` is refused by the next step; until then it must not reach the index.
        let margin = bounded(self.margin()).max(0.0) / 2.0;

        for index in once(owner).chain(parts.iter().copied()) {
            let slot = &mut self.scene.slots[index as usize];
            let state = &mut self.states[index as usize];
            let (offset, turn) = self.links[index as usize].offset;
            let centre = inverse(rotation(turn)).rotate(mass.centroid - offset);
            state.body = body.with_material(&state.body);
            state.shape = ShapeData::new(&slot.collider.shape, centre);
            state.rotation = rotation(slot.collider.angle);
            state.compound = !parts.is_empty();
            if body.kind == BodyKind::Static {
                slot.mobile = false;
            }

            // List it where continuous collision and the broad phase will look for it.
            if body.kind == BodyKind::Static && !slot.collider.sensor {
                self.statics.set(index, slot.bounds);
            } else {
                self.statics.remove(index);
            }
            let swept = body.bullet || slot.shape.points().len() == 1;
            if swept && body.kind != BodyKind::Static && state.body.mask != 0 {
                self.bullets.insert(index);
            } else {
                self.bullets.remove(index);
            }
            self.scene.enlarge_fat_bounds(index, margin);
            self.move_buffer.push(index);
        }
        self.links[owner as usize].parts = parts;
        self.set_awake(owner);
        self.wake_jointed(owner);
    }
}
