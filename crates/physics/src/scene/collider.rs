//! What a scene holds, and what its sweeps report.

use crate::Shape;
use crate::error::{Result, finite, finite_vector};
use glam::Vec2;

/// The mask that selects colliders on any layer.
pub const ALL_LAYERS: u32 = u32::MAX;

/// Names a collider in a [`Scene`](crate::Scene), or a body in a [`World`](crate::World). Once
/// that is removed, the id names nothing, even when its place is used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ColliderId {
    pub(crate) index: u32,
    pub(crate) generation: u32,
}

impl ColliderId {
    /// An id that names nothing, like that of a collider that was removed.
    pub(crate) const REMOVED: Self = Self { index: u32::MAX, generation: 0 };
}

/// A shape with a place and a purpose. A bare [`Shape`] converts into one.
///
/// ```
/// # use physics::{Shape, vec2};
/// let bar = Shape::new_rect(vec2(80.0, 10.0)).at(vec2(200.0, 90.0)).angle(0.5).tag(7);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[repr(C)]
pub struct Collider {
    /// The shape, before it is turned and moved.
    pub shape: Shape,
    /// Where the shape's origin is.
    pub position: Vec2,
    /// The turn about that origin, in radians from +x towards +y. A [`World`](crate::World) keeps a
    /// moving body's within ±π, so it jumps by a whole turn there.
    pub angle: f32,
    /// How fast its surface runs round it and carries bodies and characters along, in units a
    /// second. With y down, a positive speed moves the top to the right.
    pub conveyor: f32,
    /// One bit for each layer that it is on; 1 by default. A query sees it if its mask shares one.
    pub layers: u32,
    /// Any number of the caller's, handed back in each [`Hit`].
    pub tag: u64,
    /// A sensor is reported, but stops nothing.
    pub sensor: bool,
    /// If set, only the side facing this way is solid, and only from outside.
    pub one_way: Option<Vec2>,
}

impl Collider {
    /// A solid collider at the origin.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            position: Vec2::ZERO,
            angle: 0.0,
            conveyor: 0.0,
            layers: 1,
            tag: 0,
            sensor: false,
            one_way: None,
        }
    }

    /// Sets the position.
    pub fn at(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    /// Sets the angle.
    pub fn angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// Sets the speed of the surface.
    pub fn conveyor(self, conveyor: f32) -> Self {
        Self { conveyor, ..self }
    }

    /// Sets the layers.
    pub fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Sets the tag.
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Makes it a sensor.
    pub fn sensor(self) -> Self {
        Self { sensor: true, ..self }
    }

    /// Makes it solid only on the side that faces `direction`: `Vec2::NEG_Y` for a platform when
    /// y points down. The direction does not turn with the collider.
    pub fn one_way(self, direction: Vec2) -> Self {
        Self { one_way: Some(direction), ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        finite_vector("position", self.position)?;
        finite("angle", self.angle)?;
        finite("conveyor", self.conveyor)?;
        finite_vector("one-way direction", self.one_way.unwrap_or_default())
    }

    /// Whether a contact with this outward normal, `depth` deep, is on a solid side.
    #[inline]
    pub(crate) fn blocks(&self, normal: Vec2, depth: f32, tolerance: f32) -> bool {
        // The normal must be within 84° (cosine 0.1) of the solid side, so the ends stop nothing.
        self.one_way.is_none_or(|side| depth <= tolerance && normal.dot(side) > 0.1 * side.length())
    }
}

impl Shape {
    /// A solid [`Collider`] of this shape, with the shape's origin at `position`.
    pub fn at(self, position: Vec2) -> Collider {
        Collider::new(self).at(position)
    }
}

impl From<Shape> for Collider {
    fn from(shape: Shape) -> Self {
        Self::new(shape)
    }
}

/// Where a cast, ball or character met a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Hit {
    /// What was hit.
    pub collider: ColliderId,
    /// That collider's tag.
    pub tag: u64,
    /// When, as a fraction from 0 to 1 of the cast's motion or of the step.
    pub time: f32,
    /// The point of contact.
    pub point: Vec2,
    /// The collider's outward normal there, of unit length.
    pub normal: Vec2,
    /// Where the moving thing's origin was at that moment.
    pub position: Vec2,
    /// The collider is a sensor.
    pub sensor: bool,
    /// The two overlapped already, as when a ball takes several steps to cross a sensor.
    pub overlapping: bool,
}
