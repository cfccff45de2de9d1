//! One machine's view of a match, in which the other player's input arrives three ticks late.

use crate::{sheet::Sheet, style::*};
use engine::prelude::*;

const FIRST_TICK: u32 = 9;
const LATENESS: u32 = 3;
/// The other player stands still, and runs from this tick on.
const STARTS_RUNNING: u32 = 11;

const ROWS: [(u32, &str); 4] = [
    (12, "Ticks 11 and 12 are wrong,\nbut that is not yet known."),
    (13, "The guess for 10 was right."),
    (14, "The guess for 11 was wrong:\nroll back to the end of 10."),
    (15, "The guess for 12 was right."),
];

pub fn figure() -> Result<Image> {
    Sheet::new(350)?.draw(|frame| {
        let column = |tick: u32| 150.0 + (tick - FIRST_TICK) as f32 * 72.0;
        label_before(frame, "tick", vec2(102.0, 30.0), GREY);
        for tick in FIRST_TICK..=15 {
            label_on(frame, tick, vec2(column(tick), 30.0), GREY);
        }

        for (row, (present, note)) in ROWS.into_iter().enumerate() {
            let y = 76.0 + row as f32 * 60.0;
            let last_known = present - LATENESS;
            label_before(frame, format_args!("frame {present}"), vec2(102.0, y), GREY);
            for tick in FIRST_TICK..=present {
                // The guess for a late input is the last one that is known.
                let input = if tick.min(last_known) >= STARTS_RUNNING { "run" } else { "stand" };
                let color = if tick <= last_known { BLUE } else { FAINT };
                card(frame, Rect::centered(vec2(column(tick), y), vec2(66.0, 36.0)), input, color);
            }

            let rolls_back = last_known == STARTS_RUNNING;
            let first_simulated = if rolls_back { last_known } else { present };
            let start = vec2(column(first_simulated) - 32.0, y + 26.0);
            arrow(frame, start, vec2(column(present) + 33.0, start.y), ORANGE);
            label(frame, note, vec2(640.0, y), if rolls_back { ORANGE } else { INK });
        }

        card(frame, Rect::new(117.0, 308.0, 36.0, 24.0), "", BLUE);
        label(frame, "has arrived", vec2(162.0, 320.0), INK);
        card(frame, Rect::new(290.0, 308.0, 36.0, 24.0), "", FAINT);
        label(frame, "is a guess", vec2(335.0, 320.0), INK);
        arrow(frame, vec2(452.0, 320.0), vec2(490.0, 320.0), ORANGE);
        label(frame, "is simulated in this frame", vec2(499.0, 320.0), INK);
    })
}
