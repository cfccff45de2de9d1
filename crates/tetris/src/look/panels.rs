//! What stands beside a well: hold, the previews and the figures. [`draw`] lays them out for one
//! player, and a match lays out the same boxes in its own way.

use super::well::WELL;
use super::{AMBER, DANGER, NIGHT, PAPER, Showing, ground, tiles};
use crate::figures::{clock, points, stopwatch};
use crate::options::written;
use crate::rules::{Mode, Round, SECOND};
use engine::prelude::*;
use std::fmt::Display;

/// The width of a box whose contents have their full size.
const WIDTH: f32 = 132.0;

/// Between the well and a panel.
const GAP: f32 = 16.0;
const LEFT: f32 = WELL.min.x - GAP - WIDTH;
/// The middle of the left column, where moves are named.
pub const COLUMN: f32 = LEFT + WIDTH / 2.0;
const RIGHT: f32 = WELL.max.x + GAP;
const TOP: f32 = WELL.min.y - 6.0;
const BOTTOM: f32 = WELL.max.y + 6.0;
pub const HOLD: Rect = Rect::new(LEFT, TOP, WIDTH, 104.0);

/// All of a round on an upright screen: a strip over the well, and one narrow column beside it.
pub const UPRIGHT: Rect = Rect::new(-142.0, -362.0, 374.0, 634.0);
pub const UPRIGHT_HOLD: Rect = Rect::new(142.0, TOP, 84.0, 72.0);
pub const UPRIGHT_NEXT: Rect = Rect::new(142.0, TOP + 78.0, 84.0, 236.0);
pub const UPRIGHT_PAUSE: Rect = Rect::new(168.0, -356.0, 58.0, 58.0);

/// The strip over an upright well. It leaves room for the pause button, if that shows.
pub fn upright_strip(left: f32, has_pause: bool) -> Rect {
    let right = if has_pause { UPRIGHT_PAUSE.min.x - 6.0 } else { UPRIGHT_PAUSE.max.x };
    Rect { min: UPRIGHT_PAUSE.min.with_x(left), max: UPRIGHT_PAUSE.max.with_x(right) }
}

pub fn draw(frame: &mut Frame, showing: &Showing) {
    let round = showing.round;
    if showing.viewport.upright() {
        hold(frame, round, UPRIGHT_HOLD);
        next(frame, round, UPRIGHT_NEXT);
        chain_tag(frame, round, Rect::new(142.0, 54.0, 84.0, 30.0));
        progress(frame, round, Rect::new(142.0, 90.0, 84.0, BOTTOM - 90.0));
        let strip = upright_strip(WELL.min.x - 6.0, showing.viewport.finger.is_some());
        let top = panel(frame, strip) - vec2(0.0, 4.0);
        let apart = vec2(strip.width() / 4.0, 0.0);
        standing(frame, showing, [top - apart, top + apart], 124.0);
    } else {
        hold(frame, round, HOLD);
        next(frame, round, Rect::new(RIGHT, TOP, WIDTH, 338.0));
        chain_tag(frame, round, Rect::new(RIGHT, BOTTOM - 182.0, WIDTH, 30.0));
        progress(frame, round, Rect::new(LEFT, BOTTOM - 202.0, WIDTH, 202.0));
        let top = panel(frame, Rect::new(RIGHT, BOTTOM - 140.0, WIDTH, 140.0));
        standing(frame, showing, [top, top + vec2(0.0, 62.0)], WIDTH);
    }
}

/// The level, the lines and the time.
fn progress(frame: &mut Frame, round: &Round, rect: Rect) {
    let tally = round.tally;
    let width = rect.width();
    let top = panel(frame, rect);
    let step = (rect.height() - 16.0) / 3.0;
    let [first, second, third] = [0.0, step, 2.0 * step].map(|y| top + vec2(0.0, y));
    figure(frame, "LEVEL", tally.level(), first, width, PAPER);
    let done = match round.mode {
        Mode::Marathon | Mode::Versus => {
            figure(frame, "TIME", clock(round.ticks), second, width, PAPER);
            figure(frame, "LINES", tally.lines, third, width, PAPER);
            (tally.lines % 10) as f32 / 10.0
        }
        Mode::Sprint => {
            let left = Mode::SPRINT_LINES.saturating_sub(tally.lines);
            figure(frame, "SCORE", points(tally.score), second, width, PAPER);
            figure(frame, "LINES LEFT", left, third, width, PAPER);
            tally.lines as f32 / Mode::SPRINT_LINES as f32
        }
        Mode::Ultra => {
            let left = Mode::ULTRA_TICKS.saturating_sub(round.ticks);
            let color = if left <= 10 * SECOND { DANGER } else { PAPER };
            figure(frame, "LINES", tally.lines, second, width, PAPER);
            figure(frame, "TIME LEFT", clock(left + SECOND - 1), third, width, color);
            left as f32 / Mode::ULTRA_TICKS as f32
        }
    };
    // A faint track, and over it the part that is done.
    for (part, color) in [(1.0, PAPER.alpha(0.15)), (done.min(1.0), AMBER)] {
        let bar = Rect::new(rect.min.x + 18.0, rect.max.y - 15.0, (width - 36.0) * part, 4.0);
        frame.rect(bar).rounded(2.0).color(color);
    }
}

/// What the round is played for, and the best so far, each under one of `tops`.
fn standing(frame: &mut Frame, showing: &Showing, tops: [Vec2; 2], width: f32) {
    let round = showing.round;
    match round.mode {
        Mode::Sprint => figure(frame, "TIME", stopwatch(round.ticks), tops[0], width, AMBER),
        _ => figure(frame, "SCORE", points(round.tally.score), tops[0], width, AMBER),
    }
    let faint = PAPER.alpha(0.7);
    match showing.best {
        Some(best) => figure(frame, "BEST", written(round.mode, best), tops[1], width, faint),
        None => figure(frame, "BEST", "–", tops[1], width, faint),
    }
}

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
    (width / WIDTH).clamp(0.8, 1.0)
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
    let heights = [63.0, 130.0, 187.0, 244.0, 301.0];
    for (index, (kind, y)) in round.previews().zip(heights).enumerate() {
        let shrink = if index == 0 { 1.0 } else { 19.0 / 23.0 };
        let size = (rect.width() / 5.0).min(23.0) * shrink;
        // In a shorter box the label shrinks less than the rest, so the pieces move down.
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
        let narrow = rect.width() < WIDTH;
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
