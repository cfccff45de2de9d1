//! The third layer: rigid bodies. A body is one or more colliders of the world's scene. The first
//! is its *owner*: that one's id names the body, and its state holds the body's motion.
//!
//! Start at `World::try_simulate` in `step.rs`, which lists the stages of a step:
//!
//! | Stage | Files |
//! |---|---|
//! | Broad phase | `pairs.rs` |
//! | Narrow phase | `contact.rs`, `manifold.rs`, `seam.rs` |
//! | Solver | `solver.rs`, `batch.rs`, `joint/` |
//! | Continuous collision | `continuous.rs`, `time_of_impact.rs`, `impact.rs` |
//! | Sleep | `sleep.rs` |
//!
//! Between steps, `build.rs` and `mass.rs` make bodies, and `push.rs` sets them moving. In the
//! comments, `v` is a velocity, `ω` a spin, `m` a mass, `I` a moment of inertia, `r` a lever arm
//! from the centre of mass, and `×` the 2D cross product.

mod batch;
mod body;
mod build;
mod contact;
mod continuous;
mod debug;
mod impact;
mod joint;
mod manifold;
mod mass;
mod pairs;
mod push;
mod seam;
mod sleep;
mod solver;
mod step;
mod time_of_impact;

pub use body::{Body, BodyKind};
pub use contact::{Contact, ContactEvent};
pub use joint::{Joint, JointId, JointKind, JointMotor, JointReading, JointSpring};

use crate::bitset::BitSet;
use crate::error::{Error, OrPanic, Result, finite, finite_vector};
use crate::roomy::RoomyVec;
use crate::scene::grid::Grid;
use crate::{Collider, ColliderId, Scene, Shape};
use glam::Vec2;
use manifold::Hull;
use mass::{MassData, ShapeData};

/// The linear slop, in metres: surfaces this close count as touching. It is too small to see, and
/// far above rounding error. The tolerances of this layer are multiples of it.
const LINEAR_SLOP: f32 = 0.005;
/// Surfaces this many metres apart already have a *speculative* contact. It does not push, but lets
/// them close only by the gap that there is, so they meet without sinking in first.
const SPECULATIVE_DISTANCE: f32 = 4.0 * LINEAR_SLOP;

/// What each step reads of a collider. The fields from `mass` on count only for an owner.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct BodyState {
    /// The collider's own material. The motion in it is the body's only for an owner.
    body: Body,
    shape: ShapeData,
    /// The cosine and sine of the collider's angle.
    rotation: Vec2,
    /// The index of its body's first collider, which may be its own.
    owner: u32,
    mass: MassData,
    /// The centre of mass.
    centre: Vec2,
    /// These two are for the next step alone.
    force: Vec2,
    torque: f32,
    /// Seconds at rest.
    sleep_time: f32,
    /// Its index in the solver's arrays in this step. Unless it is awake that is 0, a fixed body.
    solver_index: u32,
    /// A dynamic body that is not asleep, or another that is moving or has just been changed.
    awake: bool,
    /// It has a contact with a static body in this step, and could be pressed through it.
    near_static: bool,
    /// The body has several colliders.
    compound: bool,
    /// It was inserted asleep, and there has been no step since.
    placed_asleep: bool,
}

impl BodyState {
    #[inline]
    fn hull<'a>(&'a self, shape: &'a Shape) -> Hull<'a> {
        Hull { shape, normals: &self.shape.normals, rotation: self.rotation }
    }

    /// The velocity of the body at a point of the world: `v + ω × r`.
    #[inline]
    fn velocity_at(&self, point: Vec2) -> Vec2 {
        self.body.velocity + (point - self.centre).perp() * self.body.spin
    }

    #[inline]
    fn is_dynamic(&self) -> bool {
        self.body.kind == BodyKind::Dynamic
    }
}

/// What a collider is connected to. It is read less often than its state.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Links {
    /// The pairs that it is in.
    contact_edges: RoomyVec<pairs::ContactEdge>,
    /// For an owner: its other colliders, and its joints.
    parts: Vec<u32>,
    joint_edges: Vec<u32>,
    /// For a part: its position and angle in its owner's frame.
    offset: (Vec2, f32),
    /// The next body in the ring of its sleeping island, or itself.
    next_asleep: u32,
    /// Where a kinematic body goes in the next step, and its angle if that is given.
    target: Option<(Vec2, Option<f32>)>,
}

/// Rigid bodies that fall, collide, stack and sleep, and the joints between them.
///
/// ```
/// # use physics::{Body, Collider, Shape, World, vec2};
/// let mut world = World::new(vec2(0.0, 980.0));
/// world.add(Shape::new_segment(vec2(0.0, 500.0), vec2(800.0, 500.0)), Body::STATIC);
/// let square = Shape::new_rect(vec2(40.0, 40.0)).at(vec2(400.0, 100.0));
/// let square = world.add(square, Body::DYNAMIC);
/// for _ in 0..120 {
///     world.simulate(1.0 / 60.0);
/// }
/// assert_eq!(world.scene().get(square).unwrap().position.round(), vec2(400.0, 480.0));
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct World {
    /// In units a second squared. Changing it wakes nothing.
    pub gravity: Vec2,
    /// How many units make a metre; 100 by default, which suits pixels. Tolerances follow from
    /// it, and suit bodies from about 0.05 to 10 metres across.
    pub meter: f32,
    /// The solver's passes in each step; 4 by default. More make tall stacks and joints stiffer.
    pub substeps: u8,
    /// Bodies that meet more slowly than this do not bounce, so that they can come to rest. It is
    /// in metres a second, and 1 by default: 100 pixels a second. Billiards wants 0.
    pub restitution_threshold: f32,
    scene: Scene,
    /// These two are by the index of the collider. A removed one's body is static and asleep.
    states: Vec<BodyState>,
    links: Vec<Links>,
    /// The owners that are awake.
    awake: BitSet,
    /// The colliders that are swept against moving ones.
    bullets: BitSet,
    /// An index of the solid static colliders alone, for fast bodies to be swept against.
    statics: Grid,
    pairs: RoomyVec<pairs::Pair>,
    /// At least the pairs that have a body awake.
    active_pairs: BitSet,
    /// Colliders whose boxes in the index have changed, so that they may have new pairs.
    move_buffer: Vec<u32>,
    /// Bodies with a target, and bodies with a force or torque.
    with_targets: Vec<u32>,
    with_forces: Vec<u32>,
    joints: joint::Joints,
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
            restitution_threshold: 1.0,
            scene: Scene::new(),
            states: Vec::new(),
            links: Vec::new(),
            awake: BitSet::default(),
            bullets: BitSet::default(),
            statics: Grid::default(),
            pairs: RoomyVec::default(),
            active_pairs: BitSet::default(),
            move_buffer: Vec::new(),
            with_targets: Vec::new(),
            with_forces: Vec::new(),
            joints: joint::Joints::default(),
            solver: solver::Solver::default(),
            events: Vec::new(),
            reported: 0,
        }
    }

    /// The bodies as colliders: their places and outlines, and casts and slides among them.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// A hash of every body's place and motion and of every joint, the same on every platform.
    /// `sum.add(&world.portable_checksum())` puts a world into a game's checksum.
    pub fn portable_checksum(&self) -> u64 {
        // Processors disagree on which zero `min` and `max` give. Adding zero gives zeros one sign.
        self.hash(|number| (number + 0.0).to_bits())
    }

    pub(crate) fn hash(&self, bits: impl Fn(f32) -> u32) -> u64 {
        // FNV-1a, with its usual offset basis and prime, but a word at a time.
        let mut hash = 0xcbf2_9ce4_8422_2325_u64;
        let mut add = |word: u32| hash = (hash ^ u64::from(word)).wrapping_mul(0x100_0000_01b3);
        for (id, &Collider { position, angle, .. }) in self.scene.iter() {
            let Body { velocity, spin, .. } = self.owner_state(id.index).body;
            for number in [position.x, position.y, angle, velocity.x, velocity.y, spin] {
                add(bits(number));
            }
        }
        self.joints.words().for_each(add);
        hash
    }

    /// A body as it is now, with its current velocity. Its place is in the [`scene`](Self::scene).
    /// For a collider that was attached, this has the body's motion and that collider's material.
    pub fn get(&self, id: ColliderId) -> Option<Body> {
        Some(self.state(id)?.body.with_material(&self.states[id.index as usize].body))
    }

    /// The body that a collider is part of. That is the collider's own id unless it was attached.
    pub fn body_of(&self, id: ColliderId) -> Option<ColliderId> {
        self.state(id).map(|state| self.scene.id(state.owner))
    }

    /// A dynamic body's mass. Other kinds have none.
    pub fn mass(&self, id: ColliderId) -> Option<f32> {
        let mass = 1.0 / self.state(id)?.mass.inverse_mass;
        mass.is_finite().then_some(mass)
    }

    /// A dynamic body's moment of inertia about its centre of mass, unless its rotation is fixed.
    pub fn inertia(&self, id: ColliderId) -> Option<f32> {
        let inertia = 1.0 / self.state(id)?.mass.inverse_inertia;
        inertia.is_finite().then_some(inertia)
    }

    /// Where a body's centre of mass is now.
    pub fn center_of_mass(&self, id: ColliderId) -> Option<Vec2> {
        self.state(id).map(|state| state.centre)
    }

    /// Whether this is a dynamic body that has come to rest, and waits for something to wake it.
    pub fn is_asleep(&self, id: ColliderId) -> bool {
        self.state(id).is_some_and(|state| state.is_dynamic() && !state.awake)
    }

    /// Has a kinematic body's origin travel in a straight line to `position` during the next step,
    /// and stop there. If it has a spin, it turns about its origin meanwhile. It panics if the body
    /// is of another kind.
    #[track_caller]
    pub fn set_target_position(&mut self, id: ColliderId, position: Vec2) {
        self.set_target(id, position, None).or_panic_unless_removed();
    }

    /// Like [`set_target_position`](Self::set_target_position), while the body turns about its
    /// origin to `angle` by the shorter way, and stops turning there. This is how to swing a flipper.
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
        finite("angle", angle.unwrap_or(0.0))?;
        finite_vector("position", position)?;
        let owner = self.owner(id)?;
        if self.states[owner as usize].body.kind != BodyKind::Kinematic {
            return Err(Error::NotKinematic);
        }

        // A body that is told to stay where it is need not be woken for that.
        let now = &self.scene.slots[owner as usize].collider;
        if now.position != position || angle.is_some_and(|angle| angle != now.angle) {
            self.set_awake(owner);
        }
        if self.states[owner as usize].awake {
            let earlier = self.links[owner as usize].target.replace((position, angle));
            if earlier.is_none() {
                self.with_targets.push(owner);
            }
        }
        Ok(())
    }

    fn owner(&self, id: ColliderId) -> Result<u32> {
        self.scene.slot(id)?;
        Ok(self.states[id.index as usize].owner)
    }

    /// The state of the body that a live collider is part of.
    fn state(&self, id: ColliderId) -> Option<&BodyState> {
        self.scene.get(id)?;
        Some(self.owner_state(id.index))
    }

    #[inline]
    fn owner_state(&self, collider: u32) -> &BodyState {
        &self.states[self.states[collider as usize].owner as usize]
    }

    /// A body's colliders, its owner first.
    #[inline]
    fn colliders(&self, owner: u32) -> impl Iterator<Item = u32> {
        let compound = self.states[owner as usize].compound;
        let parts: &[u32] = if compound { &self.links[owner as usize].parts } else { &[] };
        std::iter::once(owner).chain(parts.iter().copied())
    }

    /// [`SPECULATIVE_DISTANCE`] in the world's units.
    #[inline]
    fn margin(&self) -> f32 {
        SPECULATIVE_DISTANCE * self.meter
    }

    /// [`LINEAR_SLOP`] in the world's units.
    #[inline]
    fn slop(&self) -> f32 {
        LINEAR_SLOP * self.meter
    }

    /// The slowest impact that bounces, in units a second.
    #[inline]
    fn bounce_speed(&self) -> f32 {
        self.restitution_threshold * self.meter
    }
}
