//! A rewind: back to a snapshot, and forwards through the journal.

use crate::{sheet::Sheet, style::*};
use engine::prelude::*;

const INTERVAL: usize = 60;
const NOW: usize = 335;
const TARGET: usize = 155;

pub fn figure() -> Result<Image> {
    Sheet::new(260)?.draw(|frame| {
        let at = |tick: usize, y: f32| vec2(140.0 + tick as f32 * 2.1, y);
        let restored = TARGET / INTERVAL * INTERVAL;

        label_before(frame, "snapshots", vec2(110.0, 100.0), BLUE);
        for tick in (0..NOW).step_by(INTERVAL) {
            rule(frame, at(tick, 110.0), at(tick, 216.0), FAINT);
            block(frame, Rect::centered(at(tick, 100.0), Vec2::splat(26.0)), 0.0, BLUE);
            label_on(frame, tick, at(tick, 230.0), GREY);
        }
        label_before(frame, "tick", vec2(110.0, 230.0), GREY);

        label_before(frame, "journal", vec2(110.0, 190.0), GREY);
        block(frame, Rect::from_corners(at(0, 176.0), at(NOW, 204.0)), 0.0, GREY);
        block(frame, Rect::from_corners(at(restored, 176.0), at(TARGET, 204.0)), 0.0, ORANGE);
        label_on(frame, NOW, at(NOW, 230.0), INK);
        label_on(frame, TARGET, at(TARGET, 230.0), ORANGE);

        dot(frame, at(NOW, 100.0), INK);
        label_on(frame, "now", at(NOW, 122.0), INK);
        let back = [at(NOW, 100.0), at(NOW, 48.0), at(restored, 48.0), at(restored, 85.0)];
        bent_arrow(frame, &back, INK);
        let first_step = "1. restore the last snapshot before the target";
        label_on(frame, first_step, at((restored + NOW) / 2, 28.0), INK);

        arrow(frame, at(restored + 7, 100.0), at(TARGET - 3, 100.0), ORANGE);
        dot(frame, at(TARGET, 100.0), ORANGE);
        label_on(frame, "target", at(TARGET, 74.0), ORANGE);
        let second_step =
            format!("2. simulate {} ticks with the journal's events", TARGET - restored);
        frame.rect(Rect::from_corners(at(restored + 2, 132.0), at(305, 160.0))).color(PAPER);
        label(frame, second_step, at(restored + 4, 146.0), ORANGE);
    })
}
