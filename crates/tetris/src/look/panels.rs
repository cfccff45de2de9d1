//! What stands beside the well of one player: hold, the previews and the figures.

use super::boxes::{self, FULL_WIDTH as WIDTH, figure, panel};
use super::well::WELL;
use super::{AMBER, DANGER, PAPER, Showing};
use crate::figures::{clock, points, stopwatch};
use crate::options::written;
use crate::rules::{Mode, Round, SECOND};
use engine::prelude::*;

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
    if showing.room.upright() {
        boxes::hold(frame, round, UPRIGHT_HOLD);
        boxes::next(frame, round, UPRIGHT_NEXT);
        boxes::chain_tag(frame, round, Rect::new(142.0, 54.0, 84.0, 30.0));
        progress(frame, round, Rect::new(142.0, 90.0, 84.0, BOTTOM - 90.0));
        let strip = upright_strip(WELL.min.x - 6.0, showing.room.finger.is_some());
        let (top, apart) = (panel(frame, strip) - vec2(0.0, 4.0), vec2(strip.width() / 4.0, 0.0));
        standing(frame, showing, [top - apart, top + apart], 124.0);
    } else {
        boxes::hold(frame, round, HOLD);
        boxes::next(frame, round, Rect::new(RIGHT, TOP, WIDTH, 338.0));
        boxes::chain_tag(frame, round, Rect::new(RIGHT, BOTTOM - 182.0, WIDTH, 30.0));
        progress(frame, round, Rect::new(LEFT, BOTTOM - 202.0, WIDTH, 202.0));
        let top = panel(frame, Rect::new(RIGHT, BOTTOM - 140.0, WIDTH, 140.0));
        standing(frame, showing, [top, top + vec2(0.0, 62.0)], WIDTH);
    }
}

/// The level, the lines and the time.
fn progress(frame: &mut Frame, round: &Round, rect: Rect) {
    let (tally, width, top) = (round.tally, rect.width(), panel(frame, rect));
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
