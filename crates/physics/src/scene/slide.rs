//! A character that walks, falls and slides along what it meets.

use super::{ALL_LAYERS, Hit, Scene, Slot, sweep::Sweep};
use crate::Shape;
use crate::error::{Result, finite_vector, not_negative};
use crate::geometry::rotation;
use glam::{DVec2, Vec2};

/// The most surfaces that one motion slides along. What is left after that is dropped.
const SLIDES: usize = 16;

/// A shape that [`Scene::slide`] moves. It never turns, and is not a collider.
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
            ground: None,
            wall: None,
            ceiling: None,
            crushed: false,
        }
    }
}

/// Takes away the part of `motion` that points into a surface, and a trace more for rounding.
fn clip(motion: DVec2, normal: DVec2) -> DVec2 {
    let into = motion.dot(normal);
    if into < 0.0 { motion + normal * (1e-9 * motion.length() - into) } else { motion }
}

/// One character's step in progress.
struct Mover<'a> {
    scene: &'a Scene,
    sweep: Sweep<'a>,
    drop_through: bool,
    up: DVec2,
    /// The cosine of the steepest ground.
    flatness: f64,
}

impl Mover<'_> {
    /// Moves up to the first hit, and leaves the rest of the motion in the sweep.
    fn advance(&mut self) -> Option<(Hit, DVec2)> {
        let impact = self.scene.sweep(&self.sweep, |_, slot, _| self.is_solid(slot));
        let hit = impact.map(|impact| (self.scene.hit(&self.sweep, impact), impact.toi.normal));
        let time = impact.map_or(1.0, |impact| impact.toi.time);
        self.sweep.from += self.sweep.motion * time;
        self.sweep.motion *= 1.0 - time;
        self.sweep.time_left *= 1.0 - time;
        hit
    }

    /// Is moved by `motion`, and pushed by colliders making `time_left` of their step.
    fn shove(&mut self, motion: DVec2, time_left: f64) {
        (self.sweep.motion, self.sweep.time_left) = (motion, time_left);
        for _ in 0..SLIDES {
            let Some((hit, normal)) = self.advance() else { break };
            let surface = self.scene.slots[hit.collider.index as usize].motion.as_dvec2();
            let surface = surface * self.sweep.time_left;
            self.sweep.motion = surface + clip(self.sweep.motion - surface, normal);
        }
        self.sweep.time_left = 0.0;
    }

    /// Backs out of overlaps, deepest first. This also restores the skin that rounding wore off.
    fn separate(&mut self) {
        for _ in 0..4 {
            let mut deepest = (self.sweep.skin / 16.0, u32::MAX, None);
            self.scene.touching(&self.sweep, |index, slot, depth, normal| {
                let solid =
                    slot.collider.blocks(normal.as_vec2(), depth as f32, 8.0 * self.scene.skin());
                if solid && self.is_solid(slot) && (depth, index) > (deepest.0, deepest.1) {
                    deepest = (depth, index, Some(normal));
                }
            });
            let (depth, _, Some(normal)) = deepest else { break };
            self.shove(normal * depth, 0.0);
        }
    }

    fn sideways(&self, vector: DVec2) -> DVec2 {
        vector - self.up * vector.dot(self.up)
    }

    /// The motion along the ground that gets as far sideways as `motion` does.
    fn along_ground(&self, motion: DVec2, normal: DVec2) -> DVec2 {
        let level = self.sideways(motion);
        level + self.up * (1e-9 * level.length() - level.dot(normal) / self.up.dot(normal))
    }

    fn is_solid(&self, slot: &Slot) -> bool {
        !(slot.collider.sensor || self.drop_through && slot.collider.one_way.is_some())
    }

    fn is_ground(&self, normal: DVec2) -> bool {
        normal.dot(self.up) >= self.flatness
    }

    /// Like `clip`, but a steep slope only turns the motion sideways: running at it neither climbs
    /// it nor slows a fall.
    fn deflect(&self, motion: DVec2, normal: DVec2) -> DVec2 {
        let (level, into) = (self.sideways(normal), motion.dot(normal));
        if normal.dot(self.up) <= 0.0 || into >= 0.0 || level.length_squared() < 1e-6 {
            return clip(motion, normal);
        }
        motion + level * ((1e-9 * motion.length() - into) / level.length_squared())
    }

    /// Spends the sweep's motion. Returns whether the character is on its feet, and if it has
    /// lodged between two steep slopes, the second of them.
    fn walk(
        &mut self,
        who: &mut Character,
        velocity: &mut DVec2,
        mut grounded: bool,
    ) -> (bool, Option<Hit>) {
        let (mut previous, mut left) = (DVec2::ZERO, 1.0);
        for _ in 0..SLIDES {
            let Some((mut hit, normal)) = self.advance() else { break };
            left *= 1.0 - hit.time;
            hit.time = 1.0 - left;
            let falling = velocity.dot(self.up) <= 0.0;
            if self.is_ground(normal) {
                if falling {
                    (*velocity, grounded) = (self.sideways(*velocity), true);
                }
                self.sweep.motion = self.along_ground(self.sweep.motion, normal);
                continue;
            }
            *if self.is_ground(-normal) { &mut who.ceiling } else { &mut who.wall } = Some(hit);
            self.sweep.motion = self.deflect(self.sweep.motion, normal);
            if grounded || self.sweep.motion.dot(previous) < 0.0 {
                *velocity = DVec2::ZERO;
                let wedged =
                    !grounded && falling && normal.dot(self.up) + previous.dot(self.up) > 0.0;
                return (grounded, wedged.then_some(hit));
            }
            (*velocity, previous) = (self.deflect(*velocity, normal), normal);
        }
        (grounded, None)
    }

    /// Steps down onto ground within `reach`, if there is any.
    fn land(&mut self, reach: f64) -> Option<Hit> {
        let from = self.sweep.from;
        self.sweep.motion = self.up * -(reach + 4.0 * self.sweep.skin);
        let (mut hit, normal) = self.advance().unzip();
        if normal.is_some_and(|normal| !self.is_ground(normal)) {
            // At the foot of a steep slope both it and the ground are touched, in either order.
            let sweep = Sweep { motion: self.up * (-4.0 * self.sweep.skin), ..self.sweep };
            let ground = self
                .scene
                .sweep(&sweep, |_, slot, toi| self.is_solid(slot) && self.is_ground(toi.normal));
            hit = ground.map(|impact| self.scene.hit(&sweep, impact));
        }
        if hit.is_none() {
            self.sweep.from = from;
        }
        hit.map(|hit| Hit { time: 1.0, ..hit })
    }
}

impl Scene {
    /// Moves `character` for `dt` seconds. It rides what it stands on, keeps its sideways speed
    /// on slopes, follows them down and does not slip on them. Sensors are ignored: ask
    /// [`overlaps`](Self::overlaps) afterwards.
    ///
    /// ```
    /// # use physics::{Character, Scene, Shape, vec2};
    /// let mut scene = Scene::new();
    /// scene.insert(Shape::segment(vec2(-500.0, 100.0), vec2(500.0, 100.0))?)?;
    /// let mut hero = Character::new(Shape::rect(vec2(16.0, 32.0))?, vec2(0.0, 0.0), vec2(0.0, 980.0));
    /// for _ in 0..60 {
    ///     hero.velocity.x = 120.0;
    ///     scene.slide(&mut hero, 1.0 / 60.0)?;
    /// }
    /// assert!(hero.ground.is_some() && hero.position.round() == vec2(120.0, 84.0));
    /// # Ok::<(), physics::Error>(())
    /// ```
    pub fn slide(&self, character: &mut Character, dt: f32) -> Result<()> {
        let Character { shape, position, velocity, gravity, max_slope, .. } = *character;
        finite_vector("position", position).and(finite_vector("velocity", velocity))?;
        finite_vector("gravity", gravity).and(not_negative("max_slope", max_slope))?;
        not_negative("dt", dt)?;
        let (dt, gravity, skin) = (f64::from(dt), gravity.as_dvec2(), f64::from(self.skin()));
        let slope = rotation(max_slope.min(1.5)).as_dvec2();
        let mut mover = Mover {
            scene: self,
            sweep: Sweep::new(&shape, position.as_dvec2(), DVec2::ZERO, skin, character.mask),
            drop_through: character.drop_through,
            up: -gravity.normalize_or_zero(),
            flatness: slope.x - 1e-6,
        };

        // First the scene's own step acts on the character.
        let floor =
            character.ground.and_then(|hit| Some((self.slot(hit.collider).ok()?, hit.normal)));
        if !self.moving.is_empty() {
            mover.shove(floor.map_or(DVec2::ZERO, |(slot, _)| slot.motion.as_dvec2()), 1.0);
        }
        mover.separate();
        let free = if self.any_mobile {
            self.depenetrate(&mover.sweep, &[])
        } else {
            Some(mover.sweep.from)
        };
        mover.sweep.from = free.unwrap_or(mover.sweep.from);
        (character.wall, character.ceiling, character.crushed) = (None, None, free.is_none());

        let mut velocity = velocity.as_dvec2();
        let rising =
            |velocity: DVec2| velocity.dot(-gravity) > 1e-6 * velocity.length() * gravity.length();
        let floor = floor.map(|(_, normal)| normal.as_dvec2());
        let floor = floor.filter(|&normal| mover.is_ground(normal) && !rising(velocity));
        if let Some(normal) = floor {
            velocity = mover.sideways(velocity);
            mover.sweep.motion = mover.along_ground(velocity * dt, normal);
        } else {
            // The mean velocity makes a jump as high at any tick rate.
            mover.sweep.motion = (velocity + gravity * (dt / 2.0)) * dt;
            velocity += gravity * dt;
        }
        let stride = mover.sideways(mover.sweep.motion).length();
        let (grounded, wedged) = mover.walk(character, &mut velocity, floor.is_some());

        // Over a crest, the ground can fall away by the climb and the descent together.
        let reach = if grounded { 2.0 * stride * slope.y / slope.x } else { 0.0 };
        character.ground = if rising(velocity) { None } else { mover.land(reach).or(wedged) };
        if character.ground.is_some() {
            velocity = mover.sideways(velocity);
        }
        (character.position, character.velocity) = (mover.sweep.from.as_vec2(), velocity.as_vec2());
        Ok(())
    }
}
