//! What a game must know of the screen to be played with fingers.

use super::Input;
use crate::base::rect::Rect;
use glam::Vec2;

/// The least side of what a finger is to press, in points, by Apple's Human Interface Guidelines.
pub(crate) const TARGET: f32 = 44.0;
/// A view counts as at least this many points across, so that targets fit in the smallest window.
const LEAST_VIEW: f32 = 120.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Screen {
    /// Logical units in a point.
    pub point: f32,
    /// How much of the view is hidden at its top left and at its bottom right, in logical units.
    pub insets: [Vec2; 2],
    /// Whether the system shows a keyboard of its own when a finger taps a text field.
    pub has_keyboard: bool,
}

impl Default for Screen {
    fn default() -> Self {
        Self { point: 1.0, insets: [Vec2::ZERO; 2], has_keyboard: false }
    }
}

impl Screen {
    pub fn makes_sense(&self) -> bool {
        let is_margin = |inset: &Vec2| inset.is_finite() && inset.min_element() >= 0.0;
        self.point.is_normal() && self.point > 0.0 && self.insets.iter().all(is_margin)
    }
}

impl Input {
    pub(crate) fn safe_area(&self) -> Rect {
        let [near, far] = self.screen.insets;
        Rect { min: near, max: self.view - far }.within(Rect::at(Vec2::ZERO, self.view))
    }

    pub(crate) fn units_per_point(&self) -> f32 {
        self.screen.point.min(self.view.min_element() / LEAST_VIEW)
    }
}
