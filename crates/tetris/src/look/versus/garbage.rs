//! Garbage on its way. An attack is a ball of fire, which flies from the clear to the other
//! player's meter, and waits there until it rises.

use super::{Arena, Layout, MatchShowing};
use crate::look::well::{CELL, WELL, cell_center};
use crate::look::{AMBER, DANGER, NIGHT, PAPER, caption, ground};
use crate::rules::{Incoming, MatchEvent, SECOND, Side, VISIBLE};
use engine::prelude::*;

const METER: Rect = Rect::new(WELL.min.x - 23.0, WELL.min.y - 6.0, 14.0, WELL.max.y * 2.0 + 12.0);
/// Seconds from the clear to the meter.
const FLIGHT: f32 = 0.45;
/// Seconds for which it bursts there.
const BURST: f32 = 0.35;
/// The embers of a tail, and the seconds between one and the next.
const EMBERS: u8 = 18;
const EMBER_GAP: f32 = 0.007;

pub fn draw_attacks(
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
            layout.boards[player].point(level(rows))
        };
        match *event {
            MatchEvent::Sent(player, rows, height) if !arena.reduced_motion => {
                let from = layout.boards[player].point(cell_center(ivec2(0, height)).with_x(0.0));
                let to = meter(1 - player);
                let color = showing.color(player);
                let radius = 10.0 + 1.6 * rows.min(10) as f32;
                fireball(frame, [from, to], age, (rows, radius), color, glow);
                burst(frame, to, age - FLIGHT, radius, color, glow);
            }
            MatchEvent::Cancelled(player, rows) if age < 0.9 => {
                let at = meter(player);
                let scale = layout.boards[player].scale;
                let rise = if arena.reduced_motion { 0.0 } else { 30.0 * Ease::Out.at(age / 0.9) };
                let color = showing.color(player).alpha(((0.9 - age) / 0.3).min(1.0));
                let place = at + vec2(84.0, -24.0 - rise) * scale;
                caption(frame, format_args!("BLOCKED {rows}"), place, 20.0 * scale, color);
                if !arena.reduced_motion {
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
    // A quadratic Bézier curve, by de Casteljau's three lerps. Its middle point lifts it into an arc.
    let peak = (from + to) / 2.0 - vec2(0.0, 300.0);
    let at = |age: f32| {
        let t = age / FLIGHT;
        from.lerp(peak, t).lerp(peak.lerp(to, t), t)
    };
    frame.additive(|frame| {
        for ember in 0..EMBERS {
            // Each ember is where the ball was a little earlier.
            let age = age - f32::from(ember) * EMBER_GAP;
            let heat = 1.0 - f32::from(ember) / f32::from(EMBERS);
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
    let reach = radius * (1.0 + 3.0 * Ease::Out.at(age / BURST));
    let light = 1.0 - age / BURST;
    frame.additive(|frame| {
        frame
            .sprite(glow, center)
            .centered()
            .size(Vec2::splat(reach * 4.0))
            .color(color.alpha(light));
        frame.circle(center, reach).outline(6.0 * light).color(color);
    });
}

/// The point of the meter that is level with the top of so many rows.
fn level(rows: u32) -> Vec2 {
    vec2(METER.center().x, WELL.max.y - rows.min(VISIBLE as u32) as f32 * CELL)
}

/// An attack is faint while it flies, amber while it waits, and red once the next lock lets it in.
pub fn draw_meter(frame: &mut Frame, side: &Side, danger: bool, clock: f32) {
    ground(frame, METER, 0.88, (1.0, PAPER.alpha(0.14)));
    let pulse = 0.5 + 0.5 * math::sin(clock * 12.0);
    let mut below = 0;
    for batch in side.incoming.batches() {
        let flying = ((Incoming::WAIT - batch.wait) as f32) < FLIGHT * SECOND as f32;
        let color = match batch.wait {
            0 => DANGER.mix(PAPER, 0.25 * pulse),
            _ if flying => AMBER.alpha(0.25),
            _ => AMBER,
        };
        let foot = level(below);
        let head = level(below + batch.rows);
        if head.y < foot.y {
            let bar = Rect { min: head + vec2(-5.0, 1.5), max: foot + vec2(5.0, -1.5) };
            frame.rect(bar).rounded(4.0).color(color);
        }
        below += batch.rows;
    }
    if below > 0 {
        let at = level(below) + vec2(3.0, -14.0);
        frame.circle(at, 14.0).color(NIGHT);
        frame.circle(at, 14.0).outline(2.0).color(DANGER);
        frame.text(below, at).font(Font::BOLD).size(17.0).centered().color(PAPER);
    }
    if danger {
        let color = DANGER.alpha(0.2 + 0.5 * pulse);
        frame.rect(WELL.grow(9.0)).rounded(13.0).outline(4.0).color(color);
    }
}
