//! Ticks and frames at different rates, and what interpolation makes of them.

use crate::{sheet::Sheet, style::*};
use engine::prelude::*;

const TICKS: u32 = 5;
const FRAMES: u32 = 12;
/// The time from one frame to the next, and that of the first frame, in ticks.
const FRAME_LENGTH: f32 = 60.0 / 144.0;
const FIRST_FRAME: f32 = 0.22;

pub fn figure() -> Result<Image> {
    Sheet::new(430)?.draw(|frame| {
        // The ball moves one unit in each tick.
        let plot = Plot { area: Rect::new(160.0, 170.0, 710.0, 220.0), x: 0.0..5.0, y: -1.2..4.2 };
        label_before(frame, "ticks, 60 Hz", vec2(135.0, 36.0), BLUE);
        label_before(frame, "frames, 144 Hz", vec2(135.0, 78.0), ORANGE);
        label_before(frame, "ticks run", vec2(135.0, 108.0), GREY);
        label_before(frame, "fraction", vec2(135.0, 134.0), GREY);
        label_before(frame, "position\nof a ball", vec2(135.0, 280.0), GREY);
        arrow(frame, plot.at(0.0, -1.2), plot.at(5.1, -1.2), GREY);
        arrow(frame, plot.at(0.0, -1.2), plot.at(0.0, 4.2), GREY);
        label_before(frame, "time", vec2(880.0, 410.0), GREY);

        for tick in 0..TICKS {
            let time = tick as f32;
            let start = plot.at(time, time);
            let end = plot.at(time + 1.0, time);
            let span = Rect::new(start.x + 1.0, 20.0, end.x - start.x - 2.0, 32.0);
            card(frame, span, format_args!("tick {}", tick + 1), BLUE);
            line(frame, start, end, BLUE);
            if tick > 0 {
                dashed(frame, plot.at(time, time - 1.0), start, BLUE);
            }
        }

        line(frame, plot.at(0.0, -1.0), plot.at(5.0, 4.0), ORANGE);
        for index in 0..FRAMES {
            let time = FIRST_FRAME + index as f32 * FRAME_LENGTH;
            let ticks_run = time.floor() - (time - FRAME_LENGTH).floor();
            let shown = plot.at(time, time.floor() - 1.0 + time.fract());
            dot(frame, vec2(shown.x, 78.0), ORANGE);
            label_on(frame, ticks_run, vec2(shown.x, 108.0), INK);
            label_on(frame, format_args!("{:.2}", time.fract()), vec2(shown.x, 134.0), INK);
            dot(frame, shown, ORANGE);
        }
        label_before(frame, "the state jumps at each tick", plot.at(2.9, 2.7), BLUE);
        label(frame, "the picture follows it at an even speed", plot.at(2.55, 0.9), ORANGE);
    })
}
