//! The boxes that stand beside a well, at whatever size a layout gives them.

use super::{AMBER, NIGHT, PAPER, ground, tiles};
use crate::rules::Round;
use engine::prelude::*;
use std::fmt::Display;

/// The width of a box whose contents have their full size.
pub const FULL_WIDTH: f32 = 132.0;

/// An empty box. Gives the middle of its top edge.
pub fn panel(frame: &mut Frame, rect: Rect) -> Vec2 {
    ground(frame, rect, 0.88, (1.0, PAPER.alpha(0.14)));
    rect.center().with_y(rect.min.y)
}

fn label(frame: &mut Frame, text: &str, top: Vec2, scale: f32) {
    let text = frame.text(text, top + vec2(0.0, 19.0 * scale)).font(Font::BOLD);
    text.size(15.0 * scale).centered().color(PAPER.alpha(0.65));
}

/// Words shrink less than the box does, so that they can still be read.
fn text_scale(width: f32) -> f32 {
    (width / FULL_WIDTH).clamp(0.8, 1.0)
}

pub fn hold(frame: &mut Frame, round: &Round, rect: Rect) {
    let top = panel(frame, rect);
    label(frame, "HOLD", top, text_scale(rect.width()));
    if let Some(kind) = round.held {
        let color = tiles::dull(tiles::color(kind), if round.can_hold { 0.0 } else { 0.75 });
        let size = (rect.width() / 5.0).min(23.0);
        tiles::piece(frame, kind, top + vec2(0.0, rect.height() / 2.0 + 11.0), size, color);
    }
}

pub fn next(frame: &mut Frame, round: &Round, rect: Rect) {
    let top = panel(frame, rect);
    label(frame, "NEXT", top, text_scale(rect.width()));
    // The heights are those of a box 338 tall. The piece that comes first is larger.
    let scale = rect.height() / 338.0;
    for (kind, y) in round.previews().zip([63.0, 130.0, 187.0, 244.0, 301.0]) {
        let size = (rect.width() / 5.0).min(23.0) * if y < 100.0 { 1.0 } else { 19.0 / 23.0 };
        let y = y * scale + (1.0 - scale) * 14.0;
        tiles::piece(frame, kind, top + vec2(0.0, y), size, tiles::color(kind));
    }
}

/// A value under its name, in a box of some width. A long value shrinks to fit.
pub fn figure(
    frame: &mut Frame,
    name: &str,
    value: impl Display,
    top: Vec2,
    width: f32,
    color: Color,
) {
    let scale = text_scale(width);
    label(frame, name, top, scale);
    let text = frame.text(value, top + vec2(0.0, 45.0 * scale)).font(Font::BOLD).size(27.0 * scale);
    text.fit(vec2(width - 16.0, 60.0)).centered().color(color);
}

/// Shows that the next difficult clear would be back-to-back.
pub fn chain_tag(frame: &mut Frame, round: &Round, rect: Rect) {
    if round.tally.chained {
        let narrow = rect.width() < FULL_WIDTH;
        frame.rect(rect).rounded(10.0).color(AMBER);
        let text = frame.text(if narrow { "CHAIN" } else { "CHAIN READY" }, rect.center());
        text.font(Font::BOLD).size(15.0).centered().color(NIGHT);
    }
}

/// The button by which a finger pauses.
pub fn pause_button(frame: &mut Frame, rect: Rect) {
    let side = rect.size().min_element();
    frame.rect(rect).rounded(side * 0.2).color(NIGHT.alpha(0.88));
    frame.rect(rect).rounded(side * 0.2).outline(1.5).color(PAPER.alpha(0.3));
    for x in [-0.11, 0.11] {
        let bar = Rect::centered(rect.center() + vec2(x * side, 0.0), vec2(0.12, 0.4) * side);
        frame.rect(bar).rounded(side * 0.04).color(PAPER);
    }
}
