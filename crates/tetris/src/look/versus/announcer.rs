//! The large words of a match: the countdown and the knock-out.

use super::layout::Dress;
use super::{Arena, MatchShowing};
use crate::look::callouts::banner;
use crate::look::{DANGER, NIGHT, PAPER, caption};
use crate::rules::{Phase, SECOND, Versus};
use engine::prelude::*;

/// High in the well, clear of the controls that may show under it.
const COUNT: Vec2 = vec2(0.0, -172.0);

/// Draws over one player's well.
pub fn draw(frame: &mut Frame, showing: &MatchShowing, arena: &Arena, dress: Dress, player: usize) {
    let versus = showing.versus;
    let pop = |age: f32| if arena.calm { 1.0 } else { Ease::Back.at(age / 0.2) };
    let seconds = |ticks: u32| ticks as f32 / SECOND as f32;
    match (versus.phase, &arena.knock_out) {
        (Phase::Countdown, _) if dress != Dress::Small => {
            let number = 3 - versus.phase_ticks / Versus::COUNT_TICKS;
            let size = 0.5 + 0.5 * pop(seconds(versus.phase_ticks % Versus::COUNT_TICKS));
            stamp(frame, number, COUNT, (100.0, size), showing.color(player));
            let wins = versus.sides.each_ref().map(|side| side.wins + 1 == Versus::FIRST_TO);
            let under = COUNT + vec2(0.0, 66.0);
            match wins {
                [true, true] => caption(frame, "Final round", under, 24.0, DANGER),
                _ if wins[player] => caption(frame, "Match point", under, 24.0, PAPER),
                _ => caption(
                    frame,
                    format_args!("Round {}", versus.round_number),
                    under,
                    24.0,
                    PAPER,
                ),
            }
        }
        (Phase::Playing, None) if dress != Dress::Small && versus.phase_ticks < SECOND / 2 => {
            let age = seconds(versus.phase_ticks);
            let color = PAPER.alpha((3.0 - 6.0 * age).min(1.0));
            stamp(frame, "GO", COUNT, (100.0, 0.5 + 0.5 * pop(age)), color);
        }
        (Phase::KnockOut(_) | Phase::Over(_), Some((winner, age))) => {
            let age = age.at(frame);
            match *winner {
                None => banner(frame, &"DRAW", pop(age), 1.0),
                Some(winner) if winner == player => {
                    let last = versus.sides[player].wins == Versus::FIRST_TO;
                    let words = if last { "MATCH WON" } else { "ROUND WON" };
                    banner(frame, &words, pop((age - 0.4).max(0.0)), 1.0);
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
