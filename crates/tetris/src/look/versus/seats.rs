//! The two places on the page where players join.

use super::player_color;
use crate::look::{PAPER, caption};
use engine::prelude::*;

pub const SEATS_HEIGHT: f32 = 132.0;

/// Each seat has a name, and the name of its controller once it is taken.
pub fn draw(frame: &mut Frame, area: Rect, seats: [(&str, Option<&str>); 2]) {
    for (player, (name, controller)) in seats.into_iter().enumerate() {
        let size = area.size() * vec2(0.5, 1.0);
        let card = Rect::at(area.min + vec2(size.x * player as f32, 0.0), size).grow(-7.0);
        let (color, under) = (player_color(player), card.center() + vec2(0.0, 20.0));
        let light = if controller.is_some() { 1.0 } else { 0.3 };
        frame.rect(card).rounded(12.0).color(color.alpha(0.16 * light));
        frame.rect(card).rounded(12.0).outline(2.0).color(color.alpha(light));
        caption(frame, name, card.center() - vec2(0.0, 22.0), 26.0, color);
        let text = frame.text(controller.unwrap_or("Press a button to join"), under).size(22.0);
        text.fit(card.size() - 24.0).centered().color(PAPER.alpha(0.5 + 0.5 * light));
    }
}
