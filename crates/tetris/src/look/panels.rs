//! What stands beside the well: hold, the previews and the figures.

use super::well::WELL;
use super::{AMBER, DANGER, NIGHT, PAPER, Showing, ground, tiles};
use crate::figures::{clock, points, stopwatch};
use crate::options::written;
use crate::rules::{Mode, Round, SECOND};
use engine::prelude::*;
use std::fmt::Display;

const WIDTH: f32 = 132.0;
/// Between the well and a panel.
const GAP: f32 = 16.0;
const LEFT: f32 = WELL.min.x - GAP - WIDTH;
/// The middle of the left column, where moves are named.
pub const COLUMN: f32 = LEFT + WIDTH / 2.0;
const RIGHT: f32 = WELL.max.x + GAP;
const TOP: f32 = WELL.min.y - 6.0;
const BOTTOM: f32 = WELL.max.y + 6.0;
/// The height of a figure with its label.
const FIGURE: f32 = 62.0;

pub fn draw(frame: &mut Frame, showing: &Showing) {
    let round = showing.round;
    let hold = panel(frame, Rect::new(LEFT, TOP, WIDTH, 104.0));
    label(frame, "HOLD", hold);
    if let Some(kind) = round.held {
        let color = tiles::dull(tiles::color(kind), if round.can_hold { 0.0 } else { 0.75 });
        tiles::piece(frame, kind, hold + vec2(0.0, 63.0), 23.0, color);
    }
    let next = panel(frame, Rect::new(RIGHT, TOP, WIDTH, 338.0));
    label(frame, "NEXT", next);
    for (kind, y) in round.previews().zip([63.0, 130.0, 187.0, 244.0, 301.0]) {
        let size = if y < 100.0 { 23.0 } else { 19.0 };
        tiles::piece(frame, kind, next + vec2(0.0, y), size, tiles::color(kind));
    }
    progress(frame, round);
    standing(frame, showing);
}

/// The level, the lines and the time.
fn progress(frame: &mut Frame, round: &Round) {
    let (tally, height) = (round.tally, 3.0 * FIGURE + 16.0);
    let top = panel(frame, Rect::new(LEFT, BOTTOM - height, WIDTH, height));
    let [first, second, third] = [0.0, FIGURE, 2.0 * FIGURE].map(|y| top + vec2(0.0, y));
    let left = Mode::ULTRA_TICKS.saturating_sub(round.ticks);
    figure(frame, "LEVEL", tally.level(), first, PAPER);
    let done = match round.mode {
        Mode::Marathon => {
            figure(frame, "TIME", clock(round.ticks), second, PAPER);
            figure(frame, "LINES", tally.lines, third, PAPER);
            (tally.lines % 10) as f32 / 10.0
        }
        Mode::Sprint => {
            figure(frame, "SCORE", points(tally.score), second, PAPER);
            figure(
                frame,
                "LINES LEFT",
                Mode::SPRINT_LINES.saturating_sub(tally.lines),
                third,
                PAPER,
            );
            tally.lines as f32 / Mode::SPRINT_LINES as f32
        }
        Mode::Ultra => {
            let color = if left <= 10 * SECOND { DANGER } else { PAPER };
            figure(frame, "LINES", tally.lines, second, PAPER);
            figure(frame, "TIME LEFT", clock(left + SECOND - 1), third, color);
            left as f32 / Mode::ULTRA_TICKS as f32
        }
    };
    for (part, color) in [(1.0, PAPER.alpha(0.15)), (done.min(1.0), AMBER)] {
        let bar = Rect::new(LEFT + 18.0, BOTTOM - 15.0, (WIDTH - 36.0) * part, 4.0);
        frame.rect(bar).rounded(2.0).color(color);
    }
}

/// What the round is played for, and the best so far.
fn standing(frame: &mut Frame, showing: &Showing) {
    let (round, height) = (showing.round, 2.0 * FIGURE + 16.0);
    let top = panel(frame, Rect::new(RIGHT, BOTTOM - height, WIDTH, height));
    match round.mode {
        Mode::Sprint => figure(frame, "TIME", stopwatch(round.ticks), top, AMBER),
        _ => figure(frame, "SCORE", points(round.tally.score), top, AMBER),
    }
    let (below, faint) = (top + vec2(0.0, FIGURE), PAPER.alpha(0.7));
    match showing.best {
        Some(best) => figure(frame, "BEST", written(round.mode, best), below, faint),
        None => figure(frame, "BEST", "–", below, faint),
    }
    if round.tally.chained {
        let tag = Rect::centered(top - vec2(0.0, 27.0), vec2(WIDTH, 30.0));
        frame.rect(tag).rounded(10.0).color(AMBER);
        frame.text("CHAIN READY", tag.center()).font(Font::BOLD).size(15.0).centered().color(NIGHT);
    }
}

/// Gives the middle of its top edge.
fn panel(frame: &mut Frame, rect: Rect) -> Vec2 {
    ground(frame, rect, 0.88, (1.0, PAPER.alpha(0.14)));
    rect.center().with_y(rect.min.y)
}

fn label(frame: &mut Frame, text: &str, top: Vec2) {
    frame
        .text(text, top + vec2(0.0, 19.0))
        .font(Font::BOLD)
        .size(15.0)
        .centered()
        .color(PAPER.alpha(0.65));
}

/// A long value shrinks to fit.
fn figure(frame: &mut Frame, name: &str, value: impl Display, top: Vec2, color: Color) {
    const SIZE: f32 = 27.0;
    label(frame, name, top);
    let width = frame.text(&value, top).font(Font::BOLD).size(SIZE).measure().x;
    let size = (SIZE * (WIDTH - 16.0) / width).min(SIZE).floor();
    frame.text(value, top + vec2(0.0, 45.0)).font(Font::BOLD).size(size).centered().color(color);
}
