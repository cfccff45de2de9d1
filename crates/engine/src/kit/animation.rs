//! Sprite-sheet animation.

use crate::Rect;
use glam::uvec2;

/// A run of equal cells in a sprite sheet. It holds no clock, so one serves any number of sprites.
///
/// ```
/// # use engine::prelude::*;
/// const RUN: Animation = Animation::new(Rect::new(0.0, 32.0, 16.0, 16.0), 6, 12.0);
/// assert_eq!(RUN.source(0.25), Rect::new(48.0, 32.0, 16.0, 16.0));
/// # fn draw(frame: &mut Frame, hero: Texture, position: Vec2) {
/// let source = RUN.source(frame.time());
/// frame.sprite(hero, position).source(source);
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Animation {
    first: Rect,
    cells: u32,
    columns: u32,
    per_second: f32,
    loops: bool,
}

impl Animation {
    /// A loop of `cells` cells, from `first` to the right, showing `per_second` of them a second.
    pub const fn new(first: Rect, cells: u32, per_second: f32) -> Self {
        Self { first, cells, columns: cells, per_second, loops: true }
    }

    /// Goes on in the row below after every so many cells.
    #[must_use]
    pub const fn columns(self, columns: u32) -> Self {
        Self { columns, ..self }
    }

    /// Stays on the last cell instead of looping.
    #[must_use]
    pub const fn once(self) -> Self {
        Self { loops: false, ..self }
    }

    /// How long it takes to show every cell.
    pub fn seconds(&self) -> f32 {
        self.cells as f32 / self.per_second
    }

    /// The cell that shows so many seconds after the start, counted from 0.
    pub fn index(&self, seconds: f32) -> u32 {
        let step = (seconds * self.per_second) as u32;
        let cells = self.cells.max(1);
        if self.loops { step % cells } else { step.min(cells - 1) }
    }

    /// The pixels of that cell, for [`SpriteDraw::source`](crate::SpriteDraw::source).
    pub fn source(&self, seconds: f32) -> Rect {
        let index = self.index(seconds);
        let columns = self.columns.max(1);
        self.first.shift(self.first.size() * uvec2(index % columns, index / columns).as_vec2())
    }
}
