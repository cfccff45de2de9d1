//! One player's well in a match, with its meter, its boxes and the large words over it.

use super::layout::{BoardStyle, WIDE_HOLD};
use super::{Arena, MatchShowing, garbage};
use crate::look::panels::{self, UPRIGHT_HOLD, UPRIGHT_NEXT, figure, panel};
use crate::look::well::{self, WELL, WellShowing};
use crate::look::{DANGER, NIGHT, PAPER, callouts, caption};
use crate::rules::{Phase, SECOND, Versus};
use engine::prelude::*;

/// Where the countdown shows: high in the well, clear of the controls that may show under it.
const COUNT: Vec2 = vec2(0.0, -172.0);

pub fn draw(
    frame: &mut Frame,
    showing: &MatchShowing,
    arena: &Arena,
    style: BoardStyle,
    player: usize,
    glow: Texture,
    clock: f32,
) {
    let versus = showing.versus;
    let effects = &arena.wells[player];
    let side = &versus.sides[player];
    let round = &side.round;
    match style {
        BoardStyle::Wide => {
            panels::hold(frame, round, WIDE_HOLD);
            panels::chain_tag(frame, round, Rect::new(-234.0, -184.0, 76.0, 28.0));
            panels::next(frame, round, Rect::new(142.0, -266.0, 76.0, 262.0));
            figures(frame, showing, player);
        }
        BoardStyle::Upright => {
            panels::hold(frame, round, UPRIGHT_HOLD);
            panels::next(frame, round, UPRIGHT_NEXT);
            panels::chain_tag(frame, round, Rect::new(142.0, 54.0, 84.0, 26.0));
        }
        BoardStyle::Small => {}
    }
    let well = WellShowing {
        round,
        rim: showing.color(player).alpha(0.7),
        danger: side.in_danger() && versus.phase == Phase::Playing,
        ghost: showing.ghost && versus.phase == Phase::Playing,
        help: if showing.in_front { showing.help[player] } else { None },
    };
    frame.transform(jolt(frame, arena, player), |frame| {
        garbage::draw_meter(frame, side, well.danger, clock);
        well::draw(frame, &well, effects, glow);
        if style != BoardStyle::Small && showing.in_front && arena.knock_out.is_none() {
            callouts::moves(frame, round, effects, callouts::OVER_THE_WELL);
            if side.multiplier() > 1 {
                let at = vec2(WELL.max.x - 50.0, WELL.min.y + 14.0);
                caption(frame, format_args!("ATTACK ×{}", side.multiplier()), at, 15.0, DANGER);
            }
        }
    });
}

/// A well shakes when it is hit, and keels over when it is knocked out.
fn jolt(frame: &Frame, arena: &Arena, player: usize) -> Affine2 {
    let distance = arena.shakes[player].at(frame);
    // The dying distance also serves as the clock of the wobble, whose two rates differ so that it
    // does not go round in a circle.
    let shake = vec2(math::sin(distance * 9.0), math::cos(distance * 13.0)) * distance * 0.6;
    let fallen = match &arena.knock_out {
        Some((winner, age)) if *winner != Some(player) && !arena.reduced_motion => {
            Ease::Bounce.at((age.at(frame) - 0.5) / 0.7)
        }
        _ => 0.0,
    };
    // To turn about its foot, it is moved there, turned and moved back. Read from the bottom up.
    let foot = vec2(WELL.min.x, WELL.max.y);
    Affine2::from_translation(shake + foot)
        * Affine2::from_angle(0.03 * fallen)
        * Affine2::from_translation(-foot)
}

fn figures(frame: &mut Frame, showing: &MatchShowing, player: usize) {
    let versus = showing.versus;
    let side = &showing.versus.sides[player];
    let rect = Rect::new(142.0, 98.0, 76.0, 168.0);
    let top = panel(frame, rect);
    let rows = [
        ("PPM", versus.per_minute(side.pieces)),
        ("APM", versus.per_minute(side.attack)),
        ("ATTACK", side.attack as f32),
    ];
    for ((name, value), y) in rows.into_iter().zip([0.0, 54.0, 108.0]) {
        figure(frame, name, format_args!("{value:.0}"), top + vec2(0.0, y), rect.width(), PAPER);
    }
}

/// Draws the countdown or the knock-out over one player's well.
pub fn announce(
    frame: &mut Frame,
    showing: &MatchShowing,
    arena: &Arena,
    style: BoardStyle,
    player: usize,
) {
    let versus = showing.versus;
    // From 0 to 1, with a little overshoot, in the first fifth of a second.
    let pop = |age: f32| if arena.reduced_motion { 1.0 } else { Ease::Back.at(age / 0.2) };
    let seconds = |ticks: u32| ticks as f32 / SECOND as f32;
    match (versus.phase, &arena.knock_out) {
        (Phase::Countdown, _) if style != BoardStyle::Small => {
            let number = 3 - versus.phase_ticks / Versus::COUNT_TICKS;
            let size = 0.5 + 0.5 * pop(seconds(versus.phase_ticks % Versus::COUNT_TICKS));
            stamp(frame, number, COUNT, (100.0, size), showing.color(player));
            let one_short = versus.sides.each_ref().map(|side| side.wins + 1 == Versus::FIRST_TO);
            let under = COUNT + vec2(0.0, 66.0);
            if one_short == [true, true] {
                caption(frame, "Final round", under, 24.0, DANGER);
            } else if one_short[player] {
                caption(frame, "Match point", under, 24.0, PAPER);
            } else {
                caption(frame, format_args!("Round {}", versus.round_number), under, 24.0, PAPER);
            }
        }
        (Phase::Playing, None) if style != BoardStyle::Small && versus.phase_ticks < SECOND / 2 => {
            let age = seconds(versus.phase_ticks);
            let color = PAPER.alpha((3.0 - 6.0 * age).min(1.0));
            stamp(frame, "GO", COUNT, (100.0, 0.5 + 0.5 * pop(age)), color);
        }
        (Phase::KnockOut(_) | Phase::Over(_), Some((winner, age))) => {
            let age = age.at(frame);
            match *winner {
                None => callouts::banner(frame, &"DRAW", pop(age), 1.0),
                Some(winner) if winner == player => {
                    let last = versus.sides[player].wins == Versus::FIRST_TO;
                    let words = if last { "MATCH WON" } else { "ROUND WON" };
                    callouts::banner(frame, &words, pop((age - 0.4).max(0.0)), 1.0);
                }
                // It comes down on the well from close by.
                Some(_) => {
                    stamp(frame, "K.O.", vec2(0.0, -40.0), (104.0, 3.0 - 2.0 * pop(age)), DANGER)
                }
            }
        }
        _ => {}
    }
}

/// Large outlined letters. They are scaled as a picture, so that one size of glyph serves.
fn stamp(
    frame: &mut Frame,
    text: impl std::fmt::Display,
    at: Vec2,
    (size, scale): (f32, f32),
    color: Color,
) {
    frame.transform(Affine2::from_scale_angle_translation(Vec2::splat(scale), 0.0, at), |frame| {
        let text = frame.text(text, Vec2::ZERO).font(Font::BOLD).size(size).centered();
        text.outline(5.0, NIGHT.alpha(f32::from(color.a) / 255.0)).color(color);
    });
}
