//! Axis-aligned rectangles.

use glam::{Vec2, vec2};

/// A rectangle from its top left corner, `min`, to its bottom right one, `max`.
///
/// ```
/// use engine::prelude::*;
/// let button = Rect::new(10.0, 10.0, 100.0, 40.0);
/// assert!(button.contains(vec2(60.0, 30.0)));
/// assert_eq!(button, Rect::centered(vec2(60.0, 30.0), vec2(100.0, 40.0)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// A rectangle from its top left corner and its size.
    #[inline]
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: vec2(x, y), max: vec2(x + width, y + height) }
    }

    /// The same as [`Rect::new`], from vectors.
    #[inline]
    pub const fn at(corner: Vec2, size: Vec2) -> Self {
        Self::new(corner.x, corner.y, size.x, size.y)
    }

    /// A rectangle from its centre and its size.
    #[inline]
    pub const fn centered(center: Vec2, size: Vec2) -> Self {
        Self::new(center.x - size.x / 2.0, center.y - size.y / 2.0, size.x, size.y)
    }

    /// The rectangle between any two opposite corners, such as the ends of a drag.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// let up_and_left = Rect::from_corners(vec2(50.0, 40.0), vec2(10.0, 30.0));
    /// assert_eq!(up_and_left, Rect::new(10.0, 30.0, 40.0, 10.0));
    /// ```
    pub fn from_corners(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// From side to side.
    pub fn width(self) -> f32 {
        self.size().x
    }

    /// From top to bottom.
    pub fn height(self) -> f32 {
        self.size().y
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// Whether `point` is inside. The top and left edges count and the other two do not, so a point
    /// is in only one of two abutting rectangles.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    /// Whether the two share some area.
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// This rectangle with each side moved out by `margin`, or in if it is negative.
    #[must_use]
    pub fn grow(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// This rectangle moved by `offset`.
    #[must_use]
    pub fn shift(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The part inside `outer`, which has no area if they are apart or this one holds a NaN.
    pub(crate) fn within(self, outer: Self) -> Self {
        if self.min.is_nan() || self.max.is_nan() {
            return Self { min: outer.min, max: outer.min };
        }
        let min = self.min.max(outer.min).min(outer.max);
        Self { min, max: self.max.min(outer.max).max(min) }
    }

    /// Clockwise on screen, from the top left.
    pub(crate) fn corners(self) -> [Vec2; 4] {
        [self.min, vec2(self.max.x, self.min.y), self.max, vec2(self.min.x, self.max.y)]
    }
}
