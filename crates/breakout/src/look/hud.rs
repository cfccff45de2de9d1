//! The figures round the table, and the words over it.

use super::legend::{badge, capsule};
use super::{BRASS, IVORY, Layout, MUTED, NIGHT, PANEL};
use crate::rules::{FIELD, Hold, Mode, Phase, Power, Run};
use engine::{prelude::*, thousands};
use std::fmt::{self, Display};

/// Draws the score, the lives, the level and the time left of each power-up.
/// In a `trial` of the editor's level, pausing leads back to the editor.
pub fn hud(frame: &mut Frame, layout: &Layout, run: &Run, best: Option<i64>, trial: bool) {
    if let Some(rest) = layout.thumb_rest() {
        thumb_rest(frame, rest, run);
    }
    let scale = layout.panel_scale;
    let panels = layout.panels.map(|panel| Rect::at(panel.min / scale, panel.size() / scale));
    frame.transform(Affine2::from_scale(Vec2::splat(scale)), |frame| {
        figures(frame, layout, panels, run, best);
        timers(frame, layout, panels[1], run);
        if layout.wide && !layout.viewport.touch {
            let prompt = if trial { "[pause] Edit" } else { "[pause] Pause" };
            let at = panels[0].min.with_y(panels[0].max.y - 14.0);
            frame.prompt(prompt, at).size(15.0).origin(vec2(0.0, 0.5)).color(MUTED);
        }
    });
}

/// The top left corners of the score, the best score, the lives, the level and the bricks. Only a
/// wide layout shows the bricks.
fn corners(layout: &Layout, [first, second]: [Rect; 2]) -> [Vec2; 5] {
    if layout.wide {
        [(first, 12.0), (first, 88.0), (first, 152.0), (second, 12.0), (second, 88.0)]
            .map(|(panel, y)| panel.min + vec2(0.0, y))
    } else if layout.tall {
        [(0.0, 0.0), (170.0, 0.0), (320.0, 62.0), (0.0, 62.0), (0.0, 0.0)]
            .map(|(x, y)| first.min + vec2(x, y))
    } else {
        [0.0, 152.0, 478.0, 268.0, 0.0].map(|x| first.min + vec2(x, 5.0))
    }
}

fn figures(frame: &mut Frame, layout: &Layout, panels: [Rect; 2], run: &Run, best: Option<i64>) {
    let [score, record, lives, level, bricks] = corners(layout, panels);
    let large = if layout.wide { 32.0 } else { 26.0 };

    caption(frame, "SCORE", score);
    figure(frame, thousands(run.score.into()), score, large, IVORY);
    if run.multiplier() > 1 {
        let tag = Rect::at(score + vec2(58.0, 0.0), vec2(34.0, 19.0));
        frame.rect(tag).rounded(9.0).color(BRASS);
        frame
            .text(format_args!("×{}", run.multiplier()), tag.center())
            .size(15.0)
            .font(Font::BOLD)
            .centered()
            .color(NIGHT);
    }

    let best = best.unwrap_or(0).max(run.score.into());
    let is_record = best == i64::from(run.score) && best > 0;
    caption(frame, "BEST", record);
    figure(frame, thousands(best), record, 20.0, if is_record { BRASS } else { IVORY });

    // Up to four lives are a ball each, among at least three places. More are one ball and a number.
    caption(frame, "BALLS", lives);
    let ball = |index: u32| lives + vec2(8.0 + index as f32 * 20.0, 33.0);
    if run.lives > 4 {
        frame.circle(ball(0), 7.5).color(IVORY);
        figure(frame, format_args!("× {}", run.lives), lives + vec2(22.0, 0.0), 20.0, IVORY);
    } else {
        for index in 0..run.lives.max(3) {
            let color = if index < run.lives { IVORY } else { MUTED.alpha(0.2) };
            frame.circle(ball(index), 7.5).color(color);
        }
    }

    // A long name shrinks to fit.
    let stage = if run.mode == Mode::Classic { "WALL" } else { "LEVEL" };
    caption(frame, format_args!("{stage} {}", run.number), level);
    let name = &run.level().name;
    let room = if layout.wide { panels[1].size().x } else { 196.0 };
    let width = frame.text(name, level).size(20.0).font(Font::BOLD).measure().x;
    figure(frame, name, level, 20.0 * (room / width).min(1.0), IVORY);
    if layout.wide {
        caption(frame, "BRICKS", bricks);
        figure(frame, run.board.bricks(), bricks, 20.0, IVORY);
    }
}

fn timers(frame: &mut Frame, layout: &Layout, second: Rect, run: &Run) {
    let abreast = (second.width() / 130.0).max(1.0) as usize;
    let active = Power::NAMED.into_iter().map(|(_, power)| power).filter(|&power| run.has(power));
    for (place, power) in active.enumerate() {
        let offset = if layout.wide {
            vec2(0.0, 170.0 + place as f32 * 38.0)
        } else {
            vec2((place % abreast) as f32 * 136.0, 15.0 + (place / abreast) as f32 * 28.0)
        };
        let share = run.time_left(power) as f32 / power.duration() as f32;
        timer(frame, second.min + offset, power, share);
    }
}

/// Invites a thumb to steer below the table, with a knob that follows the paddle.
fn thumb_rest(frame: &mut Frame, rest: Rect, run: &Run) {
    const KNOB: f32 = 34.0;
    let centre = rest.center();
    let reach = vec2(rest.width() / 2.0 - KNOB, 0.0);
    frame.rect(rest).rounded(24.0).color(PANEL);
    frame.line(centre - reach, centre + reach).width(6.0).cap(Cap::Round).color(MUTED.alpha(0.2));
    let knob = centre + Vec2::X * run.paddle.x / FIELD.x * rest.width();
    frame.circle(knob, KNOB).color(PANEL.mix(BRASS, 0.2));
    frame.circle(knob, KNOB).outline(3.0).color(BRASS.alpha(0.6));
}

fn caption(frame: &mut Frame, text: impl Display, corner: Vec2) {
    frame.text(text, corner).size(14.0).font(Font::BOLD).color(MUTED);
}

fn figure(frame: &mut Frame, text: impl Display, corner: Vec2, size: f32, color: Color) {
    frame
        .text(text, corner + vec2(0.0, 27.0 + size * 0.3))
        .origin(vec2(0.0, 0.5))
        .size(size)
        .font(Font::BOLD)
        .color(color);
}

/// `left` is the middle of its left edge, and `share` the part of its time that remains.
fn timer(frame: &mut Frame, left: Vec2, power: Power, share: f32) {
    let badge = badge(power);
    let bar = left + vec2(46.0, 6.0);
    capsule(frame, power, left + vec2(19.0, 0.0), 0.82);
    frame.text(badge.name, bar - vec2(0.0, 21.0)).size(15.0).font(Font::BOLD).color(IVORY);
    for (share, alpha) in [(1.0, 0.2), (share, 1.0)] {
        frame
            .rect(Rect::at(bar, vec2(82.0 * share, 5.0)))
            .rounded(2.5)
            .color(badge.color.alpha(alpha));
    }
}

/// Draws what the player needs to be told, in the empty part of the table.
pub fn banner(frame: &mut Frame, layout: &Layout, run: &Run, prompts: bool) {
    let scale = (layout.table.size().y / 540.0).min(1.0);
    let at = |y: f32| layout.table.center() + vec2(0.0, y * scale);
    let phone = layout.viewport.scale();
    let mut announce = |heading: fmt::Arguments, detail: fmt::Arguments| {
        frame.text(heading, at(76.0)).size(34.0 * scale).font(Font::BOLD).centered().color(IVORY);
        let detail =
            frame.text(detail, at(100.0)).size(17.0 * scale.max(0.85) * phone).wrap(550.0 * scale);
        detail.origin(vec2(0.5, 0.0)).color(BRASS);
    };
    let level = run.level();
    let stage = run.mode.stage();
    match run.phase {
        Phase::Playing if !run.served => {
            announce(format_args!("{}", level.name), format_args!("{}", level.hint))
        }
        Phase::Cleared if run.bonus() == 0 => {
            announce(format_args!("{stage} cleared"), format_args!(""))
        }
        Phase::Cleared => {
            announce(
                format_args!("{stage} cleared"),
                format_args!("{} for the balls in hand", thousands(run.bonus().into())),
            );
        }
        Phase::Missed if run.lives == 1 => announce(format_args!("Last ball"), format_args!("")),
        _ => {}
    }
    if prompts && run.balls.iter().any(|ball| ball.hold == Hold::Serve) {
        let prompt = match frame.input().device() {
            _ if layout.viewport.touch => "Drag to steer. Tap to serve.",
            Device::Mouse => "Move the mouse to steer      [fire] Serve",
            _ => "[left] [right] Steer      [fire] Serve",
        };
        let place = layout.thumb_rest().map_or(at(246.0), |rest| rest.center() - vec2(0.0, 62.0));
        frame.prompt(prompt, place).centered().size(16.0 * phone).color(IVORY);
    }
}

/// Shows while the game waits for the player's keys to rest.
pub fn ending(frame: &mut Frame, run: &Run) {
    super::dim(frame);
    let center = frame.view().center();
    let heading = if run.phase == Phase::Won { "Table cleared" } else { "Game over" };
    frame
        .text(heading, center - vec2(0.0, 20.0))
        .size(44.0)
        .font(Font::BOLD)
        .centered()
        .color(IVORY);
    let prompt = if frame.input().using_touch() { "Tap to go on" } else { "[back] Skip" };
    frame.prompt(prompt, center + vec2(0.0, 34.0)).centered().size(16.0).color(MUTED);
}
