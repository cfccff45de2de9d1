//! Where a tick's events come from, and how the journal keeps them.

use crate::{sheet::Sheet, style::*};
use engine::prelude::*;

/// A second in which one key is pressed and let go: each record, its width and its colour.
const RECORDS: [(&str, f32, Color); 6] = [
    ("20 ticks", 100.0, GREY),
    ("Space down", 130.0, ORANGE),
    ("9 ticks", 90.0, GREY),
    ("Space up", 110.0, ORANGE),
    ("31 ticks", 100.0, GREY),
    ("checksum", 110.0, BLUE),
];

pub fn figure() -> Result<Image> {
    Sheet::new(340)?.draw(|frame| {
        // The three sources.
        for (index, name) in ["the devices", "a replay file", "the journal"].iter().enumerate() {
            let row = index as f32 - 1.0;
            let y = 110.0 + row * 62.0;
            card(frame, Rect::centered(vec2(90.0, y), vec2(132.0, 44.0)), name, GREY);
            arrow(frame, vec2(158.0, y), vec2(222.0, 110.0 + row * 20.0), GREY);
        }

        // The way through a tick.
        card(frame, Rect::new(224.0, 76.0, 120.0, 68.0), "events of\none tick", ORANGE);
        arrow(frame, vec2(346.0, 110.0), vec2(438.0, 110.0), INK);
        label_on(frame, "update", vec2(390.0, 92.0), INK);
        card(frame, Rect::new(440.0, 76.0, 150.0, 68.0), "the game's\nstate", BLUE);
        bent_arrow(frame, &[vec2(592.0, 94.0), vec2(630.0, 60.0), vec2(716.0, 60.0)], INK);
        label_on(frame, "draw", vec2(668.0, 42.0), INK);
        card(frame, Rect::new(718.0, 38.0, 160.0, 44.0), "a picture", GREY);
        bent_arrow(frame, &[vec2(592.0, 126.0), vec2(630.0, 160.0), vec2(716.0, 160.0)], INK);
        label_on(frame, "outputs", vec2(668.0, 178.0), INK);
        card(frame, Rect::new(718.0, 138.0, 160.0, 44.0), "sounds, saves", GREY);

        // What is written down.
        let mut x = 214.0;
        for (text, width, color) in RECORDS {
            card(frame, Rect::new(x, 256.0, width, 40.0), text, color);
            x += width + 4.0;
        }
        label_on(frame, "one second of the journal", vec2(544.0, 316.0), GREY);
        arrow(frame, vec2(330.0, 146.0), vec2(330.0, 254.0), ORANGE);
        label_before(frame, "every event", vec2(320.0, 212.0), ORANGE);
        let to_checksum = [(515.0, 146.0), (515.0, 222.0), (819.0, 222.0), (819.0, 254.0)];
        bent_arrow(frame, &to_checksum.map(Vec2::from), BLUE);
        label_before(frame, "every 60 ticks", vec2(505.0, 190.0), BLUE);
        bent_arrow(frame, &[vec2(212.0, 276.0), vec2(90.0, 276.0), vec2(90.0, 196.0)], GREY);
        label_on(frame, "after a rewind", vec2(140.0, 296.0), GREY);
    })
}
