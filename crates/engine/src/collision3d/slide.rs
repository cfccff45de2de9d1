//! A character that walks, jumps and slides over a mesh.
//!
//! The method is "collide and slide": sweep a sphere to its first hit, take from the rest of the
//! motion the part that leads into that surface, and sweep again. Start at [`MeshCollider::slide`].

use super::{MeshCollider, MeshHit};
use crate::base::checksum::{Checksum, State};
use crate::base::math;
use glam::Vec3;

/// The most surfaces that one move slides along, or is pushed out of.
const CONTACTS: usize = 6;
/// The part of its radius by which a character may overlap before it is pushed out.
const OVERLAP: f32 = 0.002;
/// The part of its radius by which a character reaches down for the ground, beyond what a slope needs.
const GROUND_SNAP: f32 = 0.05;
/// The cosine of 2.6 degrees. Normals that are closer than this count as those of one surface.
const SAME_SURFACE: f32 = 0.999;

/// A sphere that [`MeshCollider::slide`] moves. Y is up. Gravity and jumps are the game's to add.
///
/// ```
/// use engine::{Character3d, MeshCollider, prelude::*};
/// let floor = MeshCollider::new(&Model::plane(Vec2::splat(10.0)));
/// let mut hero = Character3d::new(Vec3::Y * 2.0, 0.5);
/// for _ in 0..60 {
///     hero.velocity.y -= 20.0 / 60.0;
///     floor.slide(&mut hero, 1.0 / 60.0);
/// }
/// assert_eq!(hero.ground.unwrap().normal, Vec3::Y);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Character3d {
    /// The centre of the sphere.
    pub position: Vec3,
    /// In units a second. A move takes away the part that leads into what it hits.
    pub velocity: Vec3,
    /// The radius of the sphere.
    pub radius: f32,
    /// The steepest slope that it stands on, in radians. It starts at 50 degrees.
    pub max_slope: f32,
    /// What it stood on in its last move.
    pub ground: Option<MeshHit>,
    /// What it ran into that was too steep to stand on.
    pub wall: Option<MeshHit>,
    /// What it hit above it.
    pub ceiling: Option<MeshHit>,
}

impl Character3d {
    /// A character at rest, in the air.
    pub fn new(position: Vec3, radius: f32) -> Self {
        Self {
            position,
            velocity: Vec3::ZERO,
            radius,
            max_slope: 50_f32.to_radians(),
            ground: None,
            wall: None,
            ceiling: None,
        }
    }

    /// The lowest point of the sphere, which is where a model's feet go.
    pub fn feet(&self) -> Vec3 {
        self.position - Vec3::Y * self.radius
    }

    /// Notes a hit as ground, wall or ceiling, and turns `motion` and the velocity along it. Gives
    /// the normal of the plane that it now slides on.
    fn deflect(&mut self, motion: &mut Vec3, hit: MeshHit, least_upright: f32) -> Vec3 {
        let mut normal = hit.normal;
        if normal.y >= least_upright {
            self.ground = Some(hit);
            self.velocity.y = self.velocity.y.max(0.0);
            // This solves normal · motion = 0 for y alone. Since x and z stay as they are, gravity
            // does not drag it down the slope.
            motion.y = -(normal.x * motion.x + normal.z * motion.z) / normal.y;
            return normal;
        }

        if normal.y <= -least_upright {
            self.ceiling = Some(hit);
        } else {
            self.wall = Some(hit);
        }
        // Sliding along a steep slope could lift it. That slope counts as an upright wall instead.
        if normal.y > 0.0 && clip(*motion, normal).y > motion.y.max(0.0) {
            let upright = normal.with_y(0.0).normalize_or(normal);
            *motion = clip(*motion, upright);
            self.velocity = clip(self.velocity, upright);
            if motion.y >= 0.0 {
                normal = upright;
            }
        }
        *motion = clip(*motion, normal);
        self.velocity = clip(self.velocity, normal);
        normal
    }
}

impl State for Character3d {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&(self.position, self.velocity, self.ground.is_some()));
    }
}

impl MeshCollider {
    /// Moves a character by its velocity for `seconds`, sliding along what it hits.
    ///
    /// It stands still on slopes, keeps to the ground on the way down them, and cannot climb those
    /// steeper than its `max_slope`. One that starts partly in the mesh is pushed out first.
    pub fn slide(&self, character: &mut Character3d, seconds: f32) {
        let was_on_ground = character.ground.take().is_some();
        character.wall = None;
        character.ceiling = None;
        let whole = character.velocity * seconds;
        if !(whole.is_finite() && character.radius > 0.0) {
            return;
        }
        self.push_out(character);

        // A unit normal's y is the cosine of its slope, so ground has a y of at least this. It stays
        // above zero, since it is divided by.
        let least_upright = math::cos(character.max_slope).max(0.01);
        let mut motion = whole;
        let mut planes = [Vec3::ZERO; CONTACTS];
        for count in 0..CONTACTS {
            let Some(hit) = self.sweep(character.position, character.radius, motion) else {
                character.position += motion;
                break;
            };
            let gone = along(motion, hit.distance);
            character.position += gone;
            motion -= gone;

            let normal = character.deflect(&mut motion, hit, least_upright);

            // Between two surfaces, the only way on is along their crease, which is at right angles
            // to both normals.
            let earlier = planes[..count].iter().find(|&&it| leads_into(motion, it, normal));
            if let Some(&other) = earlier {
                let crease = other.cross(normal).normalize_or_zero();
                motion = crease * crease.dot(motion);
                if other.y < least_upright && normal.y < least_upright {
                    character.velocity = crease * crease.dot(character.velocity);
                    // A gully holds it up as a floor would, so it can jump out.
                    let in_gully = (other + normal).y > 0.0 && crease.y.abs() < least_upright;
                    if in_gully && whole.y < 0.0 {
                        character.ground = Some(hit);
                    }
                }
            }
            planes[count] = normal;
        }

        if was_on_ground && character.velocity.y <= 0.0 {
            // The steepest slope falls away by its tangent, sin / cos, for each unit of the way.
            let tangent = (1.0 - least_upright * least_upright).sqrt() / least_upright;
            let drop = whole.with_y(0.0).length() * tangent + character.radius * GROUND_SNAP;
            self.keep_to_ground(character, drop.min(character.radius), least_upright);
        }
    }

    /// Puts it on any ground within `drop` below it. Otherwise it would hop down a slope.
    fn keep_to_ground(&self, character: &mut Character3d, drop: f32, least_upright: f32) {
        let below = self.sweep(character.position, character.radius, Vec3::NEG_Y * drop);
        if let Some(hit) = below
            && hit.normal.y >= least_upright
        {
            character.position.y -= hit.distance;
            character.velocity.y = 0.0;
            character.ground = Some(hit);
        }
    }

    /// Moves it out of what it overlaps, which is called depenetration.
    ///
    /// Each push is swept, so leaving one wall never takes it through another.
    fn push_out(&self, character: &mut Character3d) {
        let Character3d { position, radius, .. } = character;
        for _ in 0..CONTACTS {
            let Some(overlap) = self.nearest(*position, *radius * (1.0 - OVERLAP)) else { return };
            let depth = *radius - overlap.distance;
            let mut push = depth;
            // In a gap that is too narrow, half way is as good as it gets. A centre that lies right
            // on a triangle is not swept, since that same triangle would block it.
            if overlap.distance > 0.0
                && let Some(hit) = self.sweep(*position, overlap.distance, overlap.normal * depth)
            {
                push = hit.distance / 2.0;
            }
            *position += overlap.normal * push;
        }
    }
}

/// The first `distance` of `motion`, whose length may be past what an `f32` can square.
fn along(motion: Vec3, distance: f32) -> Vec3 {
    (motion.as_dvec3().normalize_or_zero() * f64::from(distance)).as_vec3()
}

/// `vector` without the part that leads into a surface.
fn clip(vector: Vec3, normal: Vec3) -> Vec3 {
    vector - normal * vector.dot(normal).min(0.0)
}

/// Whether sliding along `latest` leads back into an `earlier` surface, and not one just like it.
fn leads_into(motion: Vec3, earlier: Vec3, latest: Vec3) -> bool {
    motion.dot(earlier) < 0.0 && earlier.dot(latest) < SAME_SURFACE
}
