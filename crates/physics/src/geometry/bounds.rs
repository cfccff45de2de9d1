//! Axis-aligned boxes.

use glam::Vec2;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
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

    /// Touching counts. `&` rather than `&&`: one branch is mispredicted less often than four.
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
    pub fn reach(self) -> Vec2 {
        self.max.max(-self.min)
    }
}
