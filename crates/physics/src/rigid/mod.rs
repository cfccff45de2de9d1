//! The third layer: rigid bodies. A body is a collider of the world's scene, with the same id.

mod batch;
mod body;
mod contact;
mod manifold;
mod push;
mod sleep;
mod solver;
mod step;

pub use body::{Body, BodyKind};
pub use contact::{Contact, ContactEvent};

use crate::error::{Error, Result, finite_vector};
use crate::geometry::rotation;
use crate::{Collider, ColliderId, Scene, Shape};
use body::MassData;
use glam::Vec2;
use manifold::Hull;

/// Surfaces this many metres apart already have a contact. A quarter of it counts as touching.
const MARGIN: f32 = 0.02;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct BodyState {
    body: Body,
    mass_data: MassData,
    /// The centre of mass.
    centre: Vec2,
    /// The cosine and sine of the collider's angle.
    rotation: Vec2,
    force: Vec2,
    /// Where a kinematic body goes in the next step.
    target: Option<Vec2>,
    /// A dynamic body that is not asleep, or another that is moving or has just been changed.
    awake: bool,
    /// It has a contact with a static body in this step, and could be pressed through it.
    near_static: bool,
    /// Seconds at rest.
    sleep_time: f32,
    /// The next in the ring of its sleeping island, or itself.
    next_asleep: u32,
    /// The bodies that it has a pair with.
    contact_edges: Vec<u32>,
}

impl BodyState {
    #[inline]
    fn hull<'a>(&'a self, shape: &'a Shape) -> Hull<'a> {
        Hull { shape, normals: &self.mass_data.normals, rotation: self.rotation }
    }

    #[inline]
    fn velocity_at(&self, point: Vec2) -> Vec2 {
        self.body.velocity + (point - self.centre).perp() * self.body.spin
    }
}

/// Rigid bodies that fall, collide, stack and sleep.
///
/// ```
/// # use physics::{Body, Collider, Shape, World, vec2};
/// let mut world = World::new(vec2(0.0, 980.0));
/// world.insert(Shape::segment(vec2(0.0, 500.0), vec2(800.0, 500.0))?, Body::STATIC)?;
/// let square = Collider::new(Shape::rect(vec2(40.0, 40.0))?).at(vec2(400.0, 100.0));
/// let square = world.insert(square, Body::DYNAMIC)?;
/// for _ in 0..120 {
///     world.step(1.0 / 60.0)?;
/// }
/// assert_eq!(world.scene().get(square).unwrap().position.round(), vec2(400.0, 480.0));
/// # Ok::<(), physics::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct World {
    /// In units a second squared. Changing it wakes nothing.
    pub gravity: Vec2,
    /// How many units make a metre; 100 by default, which suits pixels. Tolerances follow from
    /// it, and suit bodies from about 0.05 to 10 metres across.
    pub meter: f32,
    /// The solver's passes in each step; 4 by default. More make tall stacks stiffer.
    pub substeps: u8,
    scene: Scene,
    /// By the index of the collider. A removed body's is static and asleep.
    states: Vec<BodyState>,
    pairs: Vec<contact::Pair>,
    /// Bodies that may have new partners.
    move_buffer: Vec<u32>,
    #[cfg_attr(feature = "serde", serde(skip))]
    solver: solver::Solver,
    events: Vec<ContactEvent>,
    /// How many of the events belong to the latest step. The rest wait for the next.
    reported: usize,
}

impl World {
    /// An empty world. Its public fields are checked at each step.
    pub fn new(gravity: Vec2) -> Self {
        Self {
            gravity,
            meter: 100.0,
            substeps: 4,
            scene: Scene::new(),
            states: Vec::new(),
            pairs: Vec::new(),
            move_buffer: Vec::new(),
            solver: solver::Solver::default(),
            events: Vec::new(),
            reported: 0,
        }
    }

    /// The bodies as colliders: their places and outlines, and casts and slides among them.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// A hash of every body's place and motion, the same on every platform, for a replay to check.
    pub fn checksum(&self) -> u64 {
        let numbers = self.scene.iter().flat_map(|(id, collider)| {
            let body = self.states[id.index as usize].body;
            [
                collider.position.x,
                collider.position.y,
                collider.angle,
                body.velocity.x,
                body.velocity.y,
                body.spin,
            ]
        });
        // FNV-1a, a word at a time.
        numbers.fold(0xcbf2_9ce4_8422_2325, |hash, number| {
            (hash ^ u64::from(number.to_bits())).wrapping_mul(0x100_0000_01b3)
        })
    }

    /// Adds a body with the given collider, or bare shape.
    pub fn insert(&mut self, collider: impl Into<Collider>, body: Body) -> Result<ColliderId> {
        let collider = collider.into();
        let mass_data = MassData::new(&collider, &body)?;
        let id = self.scene.insert(collider)?;
        self.install(id.index, body, mass_data, Vec::new());
        Ok(id)
    }

    /// Takes a body out, and wakes what rested on it. Gives `None` if it was removed already.
    pub fn remove(&mut self, id: ColliderId) -> Option<Collider> {
        let collider = self.scene.remove(id)?;
        self.wake(id.index);
        self.drop_pairs(id.index, |_, _| true);
        let state = &mut self.states[id.index as usize];
        (state.body, state.awake, state.target) = (Body::STATIC, false, None);
        Some(collider)
    }

    /// A body as it is now, with its current velocity. Its place is in the [`scene`](Self::scene).
    pub fn get(&self, id: ColliderId) -> Option<Body> {
        self.state(id).map(|state| state.body)
    }

    /// A dynamic body's mass. Other kinds have none.
    pub fn mass(&self, id: ColliderId) -> Option<f32> {
        self.state(id)
            .map(|state| 1.0 / state.mass_data.inverse_mass)
            .filter(|mass| mass.is_finite())
    }

    /// Whether this is a dynamic body that has come to rest, and waits for something to wake it.
    pub fn is_asleep(&self, id: ColliderId) -> bool {
        self.state(id).is_some_and(|state| state.body.kind == BodyKind::Dynamic && !state.awake)
    }

    /// Changes anything about a body, at once, and wakes it. A change of place is not swept.
    ///
    /// ```
    /// # use physics::{Body, Shape, World, vec2};
    /// # let mut world = World::new(vec2(0.0, 980.0));
    /// # let stone = world.insert(Shape::circle(8.0)?, Body::DYNAMIC)?;
    /// world.edit(stone, |collider, body| {
    ///     collider.position = vec2(100.0, 400.0);
    ///     body.velocity = vec2(600.0, -300.0);
    /// })?;
    /// # Ok::<(), physics::Error>(())
    /// ```
    pub fn edit(
        &mut self,
        id: ColliderId,
        change: impl FnOnce(&mut Collider, &mut Body),
    ) -> Result<()> {
        let (before, index) = (self.scene.slot(id)?.collider, id.index as usize);
        let (mut collider, mut body) = (before, self.states[index].body);
        change(&mut collider, &mut body);
        let mass_data = MassData::new(&collider, &body)?;
        if collider != before {
            self.scene.set(id, collider)?;
        }
        self.wake(id.index);
        let BodyState { force, target, ref mut contact_edges, .. } = self.states[index];
        let contact_edges = std::mem::take(contact_edges);
        self.install(id.index, body, mass_data, contact_edges);
        self.states[index].force = force;
        self.states[index].target = target.filter(|_| body.kind == BodyKind::Kinematic);
        self.drop_pairs(id.index, |world, partner| !world.can_meet(id.index, partner));
        Ok(())
    }

    /// Has a kinematic body travel in a straight line to `position` during the next step, and
    /// stop there.
    pub fn move_to(&mut self, id: ColliderId, position: Vec2) -> Result<()> {
        finite_vector("position", position)?;
        let moves = self.scene.slot(id)?.collider.position != position;
        let state = &mut self.states[id.index as usize];
        if state.body.kind != BodyKind::Kinematic {
            return Err(Error::NotKinematic);
        }
        state.awake |= moves;
        state.target = state.awake.then_some(position);
        Ok(())
    }

    fn state(&self, id: ColliderId) -> Option<&BodyState> {
        self.scene.get(id).map(|_| &self.states[id.index as usize])
    }

    fn install(
        &mut self,
        index: u32,
        mut body: Body,
        mass_data: MassData,
        contact_edges: Vec<u32>,
    ) {
        let slot = &mut self.scene.slots[index as usize];
        if body.kind == BodyKind::Static {
            (body.velocity, body.spin, slot.mobile) = (Vec2::ZERO, 0.0, false);
        }
        let rotation = rotation(slot.collider.angle);
        let state = BodyState {
            body,
            mass_data,
            centre: slot.collider.position + rotation.rotate(mass_data.centroid),
            rotation,
            force: Vec2::ZERO,
            target: None,
            awake: true,
            near_static: false,
            sleep_time: 0.0,
            next_asleep: index,
            contact_edges,
        };
        match self.states.get_mut(index as usize) {
            Some(old) => *old = state,
            None => self.states.push(state),
        }
        // A bad `meter` is refused by the next step; until then it must not reach the index.
        self.scene.enlarge_fat_bounds(index, step::bounded(self.margin()).max(0.0) / 2.0);
        self.move_buffer.push(index);
    }

    fn margin(&self) -> f32 {
        MARGIN * self.meter
    }
}
