//! An attack is a ball of fire, which flies from the clear to the other player's meter.

use super::{Arena, Layout, MatchShowing, meter};
use crate::look::well::cell_center;
use crate::look::{NIGHT, PAPER, caption};
use crate::rules::MatchEvent;
use engine::prelude::*;

/// Seconds from the clear to the meter.
pub const FLIGHT: f32 = 0.45;
/// Seconds for which it bursts there.
const BURST: f32 = 0.35;
/// The embers of a tail, and the seconds between one and the next.
const EMBERS: u8 = 18;
const EMBER_GAP: f32 = 0.007;

pub fn draw(
    frame: &mut Frame,
    showing: &MatchShowing,
    arena: &Arena,
    layout: &Layout,
    glow: Texture,
) {
    for (event, age) in arena.recent.iter() {
        let age = age.at(frame);
        let meter = |player: usize| {
            let rows = showing.versus.sides[player].incoming.rows();
            layout.boards[player].point(meter::level(rows))
        };
        match *event {
            MatchEvent::Sent(player, rows, height) if !arena.calm => {
                let from = layout.boards[player].point(cell_center(ivec2(0, height)).with_x(0.0));
                let (to, color) = (meter(1 - player), showing.color(player));
                let radius = 10.0 + 1.6 * rows.min(10) as f32;
                fireball(frame, [from, to], age, (rows, radius), color, glow);
                burst(frame, to, age - FLIGHT, radius, color, glow);
            }
            MatchEvent::Cancelled(player, rows) if age < 0.9 => {
                let (at, scale) = (meter(player), layout.boards[player].scale);
                let rise = if arena.calm { 0.0 } else { 30.0 * Ease::Out.at(age / 0.9) };
                let color = showing.color(player).alpha(((0.9 - age) / 0.3).min(1.0));
                let place = at + vec2(84.0, -24.0 - rise) * scale;
                caption(frame, format_args!("BLOCKED {rows}"), place, 20.0 * scale, color);
                if !arena.calm {
                    burst(frame, at, age, 14.0 * scale, PAPER, glow);
                }
            }
            _ => {}
        }
    }
}

fn fireball(
    frame: &mut Frame,
    [from, to]: [Vec2; 2],
    age: f32,
    (rows, radius): (u32, f32),
    color: Color,
    glow: Texture,
) {
    // A quadratic Bézier curve, whose middle point lifts it into an arc.
    let peak = (from + to) / 2.0 - vec2(0.0, 300.0);
    let at = |age: f32| {
        let t = age / FLIGHT;
        from.lerp(peak, t).lerp(peak.lerp(to, t), t)
    };
    frame.additive(|frame| {
        for ember in 0..EMBERS {
            let (age, heat) =
                (age - f32::from(ember) * EMBER_GAP, 1.0 - f32::from(ember) / f32::from(EMBERS));
            if (0.0..FLIGHT).contains(&age) {
                let halo = frame.sprite(glow, at(age)).centered();
                halo.size(Vec2::splat(radius * 6.0 * heat)).color(color.alpha(0.5 * heat));
                frame.circle(at(age), radius * 0.8 * heat).color(color.alpha(0.35));
            }
        }
    });
    if age < FLIGHT {
        frame.circle(at(age), radius).color(PAPER);
        frame.text(rows, at(age)).font(Font::BOLD).size(radius * 1.4).centered().color(NIGHT);
    }
}

fn burst(frame: &mut Frame, center: Vec2, age: f32, radius: f32, color: Color, glow: Texture) {
    if !(0.0..BURST).contains(&age) {
        return;
    }
    let (reach, light) = (radius * (1.0 + 3.0 * Ease::Out.at(age / BURST)), 1.0 - age / BURST);
    frame.additive(|frame| {
        frame
            .sprite(glow, center)
            .centered()
            .size(Vec2::splat(reach * 4.0))
            .color(color.alpha(light));
        frame.circle(center, reach).outline(6.0 * light).color(color);
    });
}
