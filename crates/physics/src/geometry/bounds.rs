//! Axis-aligned boxes.

use glam::Vec2;

/// An axis-aligned bounding box, or AABB.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    /// It is inside out, so it overlaps nothing and changes no union.
    pub const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    #[inline]
    pub fn around(points: &[Vec2]) -> Self {
        points.iter().fold(Self::EMPTY, |all, &p| all.union(Self { min: p, max: p }))
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    pub fn shifted(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// Touching counts. It uses `&` and not `&&`, since one branch is mispredicted less than four.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.x <= self.max.x)
            & (other.min.y <= self.max.y)
    }

    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self.min.cmple(other.min).all() & self.max.cmpge(other.max).all()
    }

    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The greatest distance from the origin along each axis.
    #[inline]
    pub fn max_abs(self) -> Vec2 {
        self.max.max(-self.min)
    }
}
