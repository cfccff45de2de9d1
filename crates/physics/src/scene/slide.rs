//! A character that walks, falls and slides along what it meets: a kinematic character
//! controller, by the method known as collide and slide.
//!
//! `Scene::slide_as` lists the parts of a step in order, and `mover.rs` has the moves that they use.

use super::{ALL_LAYERS, ColliderId, Hit, Scene, Slot, mover::Mover, sweep::Sweep};
use crate::Shape;
use crate::error::{OrPanic, Result, finite_vector, not_negative};
use crate::geometry::rotation;
use glam::{DVec2, Vec2};

/// No slope steeper than this, about 86°, is ever ground. Its tangent would grow without bound.
const STEEPEST_GROUND: f32 = 1.5;

/// A shape that [`Scene::move_and_slide`] moves. It never turns. Others pass through it unless it has a
/// [`collider`](Self::collider).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Character {
    /// A box stands on the very edge of a ledge; a capsule or circle slips off it.
    pub shape: Shape,
    /// Where the shape's origin is.
    pub position: Vec2,
    /// In units a second, relative to the ground when standing. Set the sideways part to walk and
    /// the upward part to jump.
    pub velocity: Vec2,
    /// In units a second squared; it also says which way is down. With none, as in a game seen
    /// from above, everything is a wall.
    pub gravity: Vec2,
    /// The steepest slope that is ground, in radians; 50° by default.
    pub max_slope: f32,
    /// The layers that it meets; all by default.
    pub mask: u32,
    /// While true, it falls through one-way colliders.
    pub drop_through: bool,
    /// The highest step that it walks up and down; 0 by default.
    pub step_height: f32,
    /// Whether it keeps the speed of a platform or conveyor that it leaves; false by default.
    pub inherit_velocity: bool,
    /// The sideways speed so kept, which adds to `velocity` until it lands or meets a wall.
    pub inherited: Vec2,
    /// A collider that stands for it, so that others meet it. It ignores that collider itself, and
    /// [`Scene::move_character`] takes it along.
    pub collider: Option<ColliderId>,
    /// The most force with which it pushes bodies in
    /// [`World::move_character`](crate::World::move_character); a million by default, which
    /// slides a box of 40 pixels.
    pub strength: f32,
    /// What it stood on at the end of the last step.
    pub ground: Option<Hit>,
    /// The wall or steep slope that it ran into in the last step.
    pub wall: Option<Hit>,
    /// What it hit its head on in the last step.
    pub ceiling: Option<Hit>,
    /// In the last step a moving collider covered it, and fixed ones left no way out.
    pub crushed: bool,
}

impl Character {
    /// A character at rest. Its numbers are checked each time that it is moved.
    pub fn new(shape: Shape, position: Vec2, gravity: Vec2) -> Self {
        Self {
            shape,
            position,
            velocity: Vec2::ZERO,
            gravity,
            max_slope: 50f32.to_radians(),
            mask: ALL_LAYERS,
            drop_through: false,
            step_height: 0.0,
            inherit_velocity: false,
            inherited: Vec2::ZERO,
            collider: None,
            strength: 1e6,
            ground: None,
            wall: None,
            ceiling: None,
            crushed: false,
        }
    }
}

impl Scene {
    /// Moves `character` for `dt` seconds. It rides what it stands on, keeps its sideways speed
    /// on slopes, follows them down and does not slip on them. Sensors are ignored: ask
    /// [`overlap_shape`](Self::overlap_shape) afterwards.
    ///
    /// ```
    /// # use physics::{Character, Scene, Shape, vec2};
    /// let mut scene = Scene::new();
    /// scene.add(Shape::new_segment(vec2(-500.0, 100.0), vec2(500.0, 100.0)));
    /// let gravity = vec2(0.0, 980.0);
    /// let mut hero = Character::new(Shape::new_rect(vec2(16.0, 32.0)), vec2(0.0, 0.0), gravity);
    /// for _ in 0..60 {
    ///     hero.velocity.x = 120.0;
    ///     scene.move_and_slide(&mut hero, 1.0 / 60.0);
    /// }
    /// assert!(hero.ground.is_some() && hero.position.round() == vec2(120.0, 84.0));
    /// ```
    #[track_caller]
    pub fn move_and_slide(&self, character: &mut Character, dt: f32) {
        self.try_slide(character, dt).or_panic();
    }

    pub(crate) fn try_slide(&self, character: &mut Character, dt: f32) -> Result<()> {
        finite_vector("position", character.position)?;
        finite_vector("velocity", character.velocity)?;
        finite_vector("gravity", character.gravity)?;
        finite_vector("inherited", character.inherited)?;
        not_negative("max_slope", character.max_slope)?;
        not_negative("step_height", character.step_height)?;
        not_negative("dt", dt)?;

        let before = *character;
        if let Some(across) = self.slide_as(&before.shape, character, dt.into()) {
            // It met a gap of just its own size, which has no room for the skin. So take the step
            // again with a shape that is narrower by a little more than that.
            *character = before;
            let narrowed = before.shape.narrowed(across.as_vec2(), 2.5 * self.skin());
            self.slide_as(&narrowed, character, dt.into());
        }
        Ok(())
    }

    /// Like [`move_and_slide`](Self::move_and_slide), and then puts the character's
    /// [`collider`](Character::collider) where it ends up, so that characters block each other.
    #[track_caller]
    pub fn move_character(&mut self, character: &mut Character, dt: f32) {
        self.move_and_slide(character, dt);
        if let Some(id) = character.collider {
            self.modify(id, |collider| collider.position = character.position);
        }
    }

    /// One step with the given shape. Returns the direction across a tight gap, if it met one.
    fn slide_as(&self, shape: &Shape, character: &mut Character, dt: f64) -> Option<DVec2> {
        let gravity = character.gravity.as_dvec2();
        let skin = f64::from(self.skin());
        // The cosine and sine of the steepest ground.
        let slope = rotation(character.max_slope.min(STEEPEST_GROUND)).as_dvec2();
        let sweep =
            Sweep::new(shape, character.position.as_dvec2(), DVec2::ZERO, skin, character.mask);
        let own = character.collider.filter(|&id| self.get(id).is_some());
        let mut mover = Mover {
            scene: self,
            sweep: Sweep { skip: own.map(|id| id.index), ..sweep },
            drop_through: character.drop_through,
            up: -gravity.normalize_or_zero(),
            // A slope of exactly `max_slope` is ground, however its normal is rounded.
            min_ground_cosine: slope.x - 1e-6,
            step_height: character.step_height.into(),
            tight_gap: None,
        };
        mover.look_for_tight_gap(DVec2::ZERO);

        // 1. The scene's own step acts on the character: its floor carries it, and other colliders
        // push it. Then it is freed from any overlap.
        let floor = character.ground.and_then(|hit| self.slot(hit.collider).ok());
        let floor_normal = floor.and(character.ground).map(|hit| hit.normal.as_dvec2());
        let ride = self.carry(&mut mover, floor, floor_normal.unwrap_or_default(), dt);
        mover.separate();
        let free = if self.any_mobile {
            self.depenetrate(&mover.sweep, &[])
        } else {
            Some(mover.sweep.from)
        };
        let start = free.unwrap_or(mover.sweep.from);
        mover.sweep.from = start;
        character.wall = None;
        character.ceiling = None;
        character.crushed = free.is_none();

        // 2. It walks along its floor, or flies through the air, and slides along what it meets.
        let mut velocity = character.velocity.as_dvec2();
        let rising =
            |velocity: DVec2| velocity.dot(-gravity) > 1e-6 * velocity.length() * gravity.length();
        let footing = floor_normal.filter(|&normal| mover.is_ground(normal) && !rising(velocity));
        if let Some(normal) = footing {
            velocity = mover.sideways(velocity);
            mover.sweep.motion = mover.along_ground(velocity * dt, normal);
        } else {
            // Under constant gravity, `v·dt + g·dt²/2` is exact. So a jump is as high at any tick rate.
            mover.sweep.motion = (velocity + gravity * (dt / 2.0)) * dt;
            velocity += gravity * dt;
            if character.inherited != Vec2::ZERO {
                mover.sweep.motion += character.inherited.as_dvec2() * dt;
            }
        }
        let stride = mover.sideways(mover.sweep.motion).length();
        let walked = mover.walk(character, &mut velocity, footing.is_some());

        // 3. It snaps down to the ground. Over a crest, the ground can fall away by the climb and
        // the descent together: twice the stride, times the tangent of the steepest slope.
        character.ground = None;
        if !rising(velocity) {
            let above = mover.sweep.from;
            let depth = (2.0 * stride * slope.y / slope.x).max(mover.step_height);
            let mut ground = mover.land(if walked.grounded { depth } else { 0.0 });

            // Off a ledge it must fall instead, unless the drop is only a step or one tick's fall.
            let drop = (above - mover.sweep.from).dot(mover.up);
            let small = mover.step_height.max(gravity.length() * dt * dt / 2.0) + 8.0 * skin;
            if drop > small && mover.has_left_ledge(start, floor) {
                mover.sweep.from = above;
                ground = None;
            }
            character.ground = ground.or(walked.wedged);
        }

        // 4. Landing ends a fall. Leaving a floor may hand on that floor's velocity.
        if character.ground.is_some() {
            velocity = mover.sideways(velocity);
        }
        if character.ground.is_some() || character.wall.is_some() {
            character.inherited = Vec2::ZERO;
        }
        if character.inherit_velocity && character.ground.is_none() && floor.is_some() && dt > 0.0 {
            character.inherited = mover.sideways(ride / dt).as_vec2();
            velocity += mover.up * (ride.dot(mover.up).max(0.0) / dt);
        }
        character.position = mover.sweep.from.as_vec2();
        character.velocity = velocity.as_vec2();
        mover.tight_gap
    }

    /// Lets the floor carry a character and other colliders push it. Returns the floor's motion.
    fn carry(&self, mover: &mut Mover, floor: Option<&Slot>, normal: DVec2, dt: f64) -> DVec2 {
        let mut ride = floor.map_or(DVec2::ZERO, |slot| slot.motion.as_dvec2());
        if !self.moving.is_empty() {
            mover.displace(ride, 1.0);
        }
        if let Some(floor) = floor
            && floor.collider.conveyor != 0.0
        {
            let belt = normal.perp() * (f64::from(floor.collider.conveyor) * dt);
            mover.displace(belt, 0.0);
            ride += belt;
        }
        ride
    }
}
