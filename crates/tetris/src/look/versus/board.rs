//! One player's well in a match, with its meter and its boxes.

use super::layout::{Dress, WIDE_HOLD};
use super::{Arena, MatchShowing, meter};
use crate::look::boxes::{self, figure, panel};
use crate::look::panels::{UPRIGHT_HOLD, UPRIGHT_NEXT};
use crate::look::well::{self, WELL, WellShowing};
use crate::look::{DANGER, PAPER, callouts, caption};
use crate::rules::Phase;
use engine::prelude::*;

pub fn draw(
    frame: &mut Frame,
    showing: &MatchShowing,
    arena: &Arena,
    dress: Dress,
    player: usize,
    glow: Texture,
    clock: f32,
) {
    let (versus, effects) = (showing.versus, &arena.wells[player]);
    let side = &versus.sides[player];
    let round = &side.round;
    match dress {
        Dress::Wide => {
            boxes::hold(frame, round, WIDE_HOLD);
            boxes::chain_tag(frame, round, Rect::new(-234.0, -184.0, 76.0, 28.0));
            boxes::next(frame, round, Rect::new(142.0, -266.0, 76.0, 262.0));
            figures(frame, showing, player);
        }
        Dress::Upright => {
            boxes::hold(frame, round, UPRIGHT_HOLD);
            boxes::next(frame, round, UPRIGHT_NEXT);
            boxes::chain_tag(frame, round, Rect::new(142.0, 54.0, 84.0, 26.0));
        }
        Dress::Small => {}
    }
    let well = WellShowing {
        round,
        rim: showing.color(player).alpha(0.7),
        danger: side.in_danger() && versus.phase == Phase::Playing,
        ghost: showing.ghost && versus.phase == Phase::Playing,
        teach: showing.teach[player].filter(|_| showing.in_front),
    };
    frame.transform(jolt(frame, arena, player), |frame| {
        meter::draw(frame, side, well.danger, clock);
        well::draw(frame, &well, effects, glow);
        if dress != Dress::Small && showing.in_front && arena.knock_out.is_none() {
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
    // As the distance dies away, the angle spins.
    let shake = vec2(math::sin(distance * 9.0), math::cos(distance * 13.0)) * distance * 0.6;
    let fallen = match &arena.knock_out {
        Some((winner, age)) if *winner != Some(player) && !arena.calm => {
            Ease::Bounce.at((age.at(frame) - 0.5) / 0.7)
        }
        _ => 0.0,
    };
    let foot = vec2(WELL.min.x, WELL.max.y);
    Affine2::from_translation(shake + foot)
        * Affine2::from_angle(0.03 * fallen)
        * Affine2::from_translation(-foot)
}

fn figures(frame: &mut Frame, showing: &MatchShowing, player: usize) {
    let (versus, side) = (showing.versus, &showing.versus.sides[player]);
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
