//! Words: what a move is called, the countdown, and the controls.

use super::effects::{Effects, LIFE};
use super::panels::COLUMN;
use super::well::WELL;
use super::{AMBER, NIGHT, PAPER, Showing, caption, tiles};
use crate::figures::points;
use crate::rules::{Clear, End, Event, Kind, Mode, Round, Spin};
use engine::prelude::*;
use std::fmt::Display;

/// The top of the words that name a move: beside the well, or over it if there is no room there.
const BESIDE_THE_WELL: Vec2 = vec2(COLUMN, WELL.min.y + 108.0);
pub const OVER_THE_WELL: Vec2 = vec2(0.0, WELL.min.y + 70.0);

/// The words of a round for one player.
pub fn draw(frame: &mut Frame, showing: &Showing, effects: &Effects) {
    let round = showing.round;
    let top = if showing.viewport.upright() { OVER_THE_WELL } else { BESIDE_THE_WELL };
    moves(frame, round, effects, top);
    if showing.count > 0.0 {
        caption(frame, showing.count.ceil().min(3.0), vec2(0.0, -60.0), 110.0, AMBER);
        let goal = if round.mode == Mode::Sprint { "40 lines" } else { "Two minutes" };
        caption(frame, goal, vec2(0.0, 20.0), 24.0, PAPER);
    }
}

/// Names what has just happened, from `top` down.
pub fn moves(frame: &mut Frame, round: &Round, effects: &Effects, top: Vec2) {
    let beside = top == BESIDE_THE_WELL;
    let versus = round.mode == Mode::Versus;
    // Of each sort of callout, only the newest shows.
    let mut named = false;
    let mut dropped = false;
    let mut announced = false;
    for (event, age) in effects.recent.iter().rev() {
        let age = age.at(frame);
        // Words fade out over their last 0.4 seconds, and spring into place in their first 0.22.
        let light = ((LIFE - age) / 0.4).min(1.0);
        let arrived = if effects.reduced_motion { 1.0 } else { Ease::Back.at(age / 0.22) };
        let mut announce = |frame: &mut Frame, text: &dyn Display| {
            if !announced {
                announced = true;
                banner(frame, text, arrived, light);
            }
        };
        match *event {
            Event::Locked(_, clear) if clear.points > 0 && !named => {
                named = true;
                // Words over the well are gone sooner, since they hide the pieces.
                let shown = if beside { light } else { ((1.0 - age) / 0.3).clamp(0.0, 0.9) };
                name(frame, clear, top + vec2(24.0 * (1.0 - arrived), 0.0), shown, !versus);
                if clear.perfect {
                    announce(frame, &"PERFECT CLEAR");
                }
            }
            Event::Dropped(_, rows @ 1..) if beside && !dropped => {
                dropped = true;
                let color = PAPER.alpha((1.6 - 2.0 * age).clamp(0.0, 1.0));
                let at = top + vec2(0.0, 200.0);
                caption(frame, format_args!("Hard drop +{}", 2 * rows), at, 16.0, color);
            }
            Event::LevelUp => {
                caption(frame, "LEVEL UP", top + vec2(0.0, 168.0), 24.0, AMBER.alpha(light))
            }
            Event::Ended(_) if versus => {}
            Event::Ended(End::ToppedOut) => announce(frame, &"GAME OVER"),
            Event::Ended(_) if round.mode == Mode::Ultra => announce(frame, &"TIME UP"),
            Event::Ended(_) => announce(frame, &"FINISHED"),
            _ => {}
        }
    }
}

/// Names a clear or a spin, from `pen` down.
fn name(frame: &mut Frame, clear: Clear, mut pen: Vec2, light: f32, with_points: bool) {
    let mut line = |text: &dyn Display, size: f32, color: Color| {
        caption(frame, text, pen + vec2(0.0, size * 0.65), size, color.alpha(light));
        pen.y += size * 1.2;
    };
    if clear.back_to_back {
        line(&"BACK-TO-BACK", 16.0, AMBER);
    }
    let violet = tiles::color(Kind::T).mix(PAPER, 0.55);
    match clear.spin {
        Some(Spin::Mini) => line(&"MINI T-SPIN", 21.0, violet),
        Some(Spin::Full) => line(&"T-SPIN", 30.0, violet),
        None => {}
    }
    match clear.rows {
        0 => {}
        4 => line(&"TETRIS", 36.0, tiles::color(Kind::I).mix(PAPER, 0.3)),
        rows => line(&["SINGLE", "DOUBLE", "TRIPLE"][rows as usize - 1], 26.0, PAPER),
    }
    if clear.combo > 0 {
        line(&format_args!("COMBO {}", clear.combo), 20.0, AMBER);
    }
    if with_points {
        line(&format_args!("+{}", points(clear.points)), 19.0, PAPER);
    }
}

/// A band across the well.
pub fn banner(frame: &mut Frame, text: &dyn Display, arrived: f32, light: f32) {
    let band = Rect::centered(vec2(0.0, -40.0), vec2(WELL.size().x + 30.0, 60.0 * arrived));
    frame.rect(band).rounded(10.0).color(AMBER.alpha(light));
    frame.clip(band, |frame| {
        frame
            .text(text, band.center())
            .font(Font::BOLD)
            .size(32.0)
            .centered()
            .color(NIGHT.alpha(light));
    });
}

/// Whose controls a well shows.
#[derive(Clone, Copy)]
pub enum ControlsOf {
    /// Those of the device that was used last.
    Anyone,
    /// Those of one of two players at this machine.
    Player(usize),
}

/// The controls, in the empty middle of the well.
pub fn controls(frame: &mut Frame, whose: ControlsOf) {
    let input = frame.input();
    let (player, device) = match whose {
        ControlsOf::Anyone => (None, input.device()),
        ControlsOf::Player(player) => (Some(player), input.player(player).device()),
    };
    let lines: &[(&str, &str)] = if player.is_none() && input.using_touch() {
        &[
            ("Move", "Drag"),
            ("Turn left", "Tap the left"),
            ("Turn right", "Tap the right"),
            ("Soft drop", "Drag down"),
            ("Hard drop", "Flick down"),
            ("Hold", "Flick up"),
        ]
    } else {
        &[
            ("Left", "[left]"),
            ("Right", "[right]"),
            ("Turn", "[anticlockwise] [clockwise]"),
            ("Soft drop", "[soft]"),
            ("Hard drop", "[hard]"),
            ("Hold", "[hold]"),
            ("Pause", if device == Device::Pad { "[Start]" } else { "[Esc]" }),
        ]
    };
    let color = PAPER.alpha(0.7);
    for (row, (name, keys)) in lines.iter().enumerate() {
        let y = row as f32 * 31.0 - 60.0;
        frame.text(name, vec2(-18.0, y)).size(18.0).origin(vec2(1.0, 0.5)).color(color);
        let prompt =
            frame.prompt(keys, vec2(-4.0, y)).size(19.0).origin(vec2(0.0, 0.5)).color(color);
        if let Some(player) = player {
            prompt.player(player);
        }
    }
}

/// What the game waits for: the restart key to stay down, or all keys to come up.
pub fn requests(frame: &mut Frame, showing: &Showing) {
    let pause = match frame.input().device() {
        _ if frame.input().using_touch() => "Lift your finger to go on",
        Device::Pad => "[Start] Results",
        _ => "[back] Results",
    };
    let (prompt, filled) = if showing.waiting {
        (pause, 0.0)
    } else if showing.restart > 0.0 {
        ("Hold [restart] to restart", showing.restart)
    } else {
        return;
    };
    let tag = Rect::centered(WELL.center() + vec2(0.0, 90.0), vec2(WELL.width() - 24.0, 44.0));
    frame.rect(tag).rounded(10.0).color(NIGHT.alpha(0.92));
    frame
        .rect(Rect::at(tag.min, tag.size() * vec2(filled, 1.0)))
        .rounded(10.0)
        .color(AMBER.alpha(0.35));
    frame.prompt(prompt, tag.center()).centered().size(17.0).color(PAPER);
}
