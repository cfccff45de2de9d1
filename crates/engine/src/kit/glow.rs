//! The soft spot that lights, sparks and halos are drawn with.

use crate::{Color, Image};
use glam::vec2;

const SIDE: u32 = 64;

impl Image {
    /// A round white spot, 64 pixels across, that fades to nothing at its rim. Stretch it, tint it,
    /// and draw it additively.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// # fn f(cx: &mut Context, frame: &mut Frame, ball: Vec2) {
    /// let glow = cx.add(Image::glow()); // in `load`
    /// frame.additive(|frame| _ = frame.sprite(glow, ball).centered().color(Color::CYAN));
    /// # }
    /// ```
    pub fn glow() -> Self {
        let radius = SIDE as f32 / 2.0;
        Self::from_fn(SIDE, SIDE, |x, y| {
            let offset = (vec2(x as f32, y as f32) + 0.5 - radius) / radius;
            // Cubed, it flattens out as it reaches zero, so the eye finds no rim.
            let near = (1.0 - offset.length_squared()).max(0.0);
            Color::WHITE.alpha(near * near * near)
        })
    }
}
