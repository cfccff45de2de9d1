//! The meter beside a well, which shows the garbage that is coming.

use super::attacks::FLIGHT;
use crate::look::well::{CELL, WELL};
use crate::look::{AMBER, DANGER, NIGHT, PAPER, ground};
use crate::rules::{Incoming, SECOND, Side, VISIBLE};
use engine::prelude::*;

const METER: Rect = Rect::new(WELL.min.x - 23.0, WELL.min.y - 6.0, 14.0, WELL.max.y * 2.0 + 12.0);

/// The point of the meter that is level with the top of so many rows.
pub fn level(rows: u32) -> Vec2 {
    vec2(METER.center().x, WELL.max.y - rows.min(VISIBLE as u32) as f32 * CELL)
}

/// An attack is faint while it flies, amber while it waits, and red once the next lock lets it in.
pub fn draw(frame: &mut Frame, side: &Side, danger: bool, clock: f32) {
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
        let (foot, head) = (level(below), level(below + batch.rows));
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
