//! What a match draws inside its menus: the seats where players join, and the card of results.

use super::{MatchShowing, player_color};
use crate::look::{PAPER, caption};
use engine::prelude::*;

pub const CARD_HEIGHT: f32 = 270.0;
pub const SEATS_HEIGHT: f32 = 132.0;

/// Compares the players after a match.
pub fn draw_result(frame: &mut Frame, showing: &MatchShowing, card: Rect) {
    let versus = showing.versus;
    let top = card.center().with_y(card.min.y);
    let half = card.width() / 2.0 - 14.0;
    caption(frame, "–", top + vec2(0.0, 34.0), 40.0, PAPER.alpha(0.6));
    let names = ["Pieces a minute", "Attack a minute", "Lines", "Matches won"];
    let rows = [0, 1].map(|player| {
        let side = &versus.sides[player];
        let [pieces, attack] = [side.pieces, side.attack].map(|count| versus.per_minute(count));
        [pieces, attack, side.lines as f32, showing.matches_won[player] as f32]
    });
    let line = |row: usize| top + vec2(0.0, 92.0 + 46.0 * row as f32);
    for (row, name) in names.into_iter().enumerate() {
        frame.text(name, line(row)).size(18.0).centered().color(PAPER.alpha(0.75));
    }

    // Each player has half of the card. `way` is -1 for the left half and 1 for the right.
    for (player, way) in showing.order().into_iter().zip([-1.0, 1.0]) {
        // Names and values stand against the card's edges.
        let color = showing.color(player);
        let edge = vec2(0.5 + way / 2.0, 0.5);
        caption(frame, versus.sides[player].wins, top + vec2(way * 40.0, 34.0), 60.0, color);
        let name = frame.text(showing.names[player], top + vec2(way * half, 36.0));
        name.font(Font::BOLD).size(24.0).fit(vec2(half - 72.0, 40.0)).origin(edge).color(color);
        for (row, value) in rows[player].into_iter().enumerate() {
            let most = value.max(rows[1 - player][row]);
            let color = if value == most { color } else { color.alpha(0.55) };
            let text = frame.text(format_args!("{value:.0}"), line(row) + vec2(way * half, 0.0));
            text.font(Font::BOLD).size(22.0).origin(edge).color(color);

            // Under each value a bar grows from the middle, and the greater of the two is full.
            let start = line(row) + vec2(way * 3.0, 16.0);
            for (part, color) in [(1.0, PAPER.alpha(0.1)), (value / most.max(1.0), color)] {
                let end = start + vec2(way * (half - 3.0) * part, 6.0);
                frame.rect(Rect::from_corners(start, end)).rounded(3.0).color(color);
            }
        }
    }
}

/// Each seat has a name, and the name of its controller once it is taken.
pub fn draw_seats(frame: &mut Frame, area: Rect, seats: [(&str, Option<&str>); 2]) {
    for (player, (name, controller)) in seats.into_iter().enumerate() {
        let size = area.size() * vec2(0.5, 1.0);
        let card = Rect::at(area.min + vec2(size.x * player as f32, 0.0), size).grow(-7.0);
        let color = player_color(player);
        let under = card.center() + vec2(0.0, 20.0);
        let light = if controller.is_some() { 1.0 } else { 0.3 };
        frame.rect(card).rounded(12.0).color(color.alpha(0.16 * light));
        frame.rect(card).rounded(12.0).outline(2.0).color(color.alpha(light));
        caption(frame, name, card.center() - vec2(0.0, 22.0), 26.0, color);
        let text = frame.text(controller.unwrap_or("Press a button to join"), under).size(22.0);
        text.fit(card.size() - 24.0).centered().color(PAPER.alpha(0.5 + 0.5 * light));
    }
}
