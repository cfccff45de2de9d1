//! A frame's quads in order, and where the batches break.

use crate::{art, sheet::Sheet, style::*};
use engine::prelude::*;
use std::ops::Range;

const CALLS: [&str; 9] = [
    "rect",
    "sprite",
    "circle",
    "sprite",
    "text",
    "",
    "large\nsprite",
    "line",
    "circle in\na clip",
];

/// The quads of each batch, and what the GPU is set up with for it.
const BATCHES: [(Range<usize>, &str); 3] =
    [(0..6, "an atlas page and a glyph page"), (6..8, "another texture"), (8..9, "a new clip")];

pub fn figure() -> Result<Image> {
    let mut sheet = Sheet::new(260)?;
    let tree = sheet.context().add(art::tree());
    let hero = sheet.context().add(art::hero());
    sheet.draw(move |frame| {
        let slot = |index: usize| vec2(140.0 + index as f32 * 86.0, 118.0);
        label_before(frame, "calls", vec2(84.0, 46.0), GREY);
        label_before(frame, "quads", vec2(84.0, 118.0), GREY);
        label_before(frame, "batches", vec2(84.0, 190.0), GREY);

        for (index, call) in CALLS.into_iter().enumerate() {
            // The text has two glyphs, and so two quads.
            let x = if call == "text" { slot(index).x + 43.0 } else { slot(index).x };
            label_on(frame, call, vec2(x, 46.0), INK);
            let square = Rect::centered(slot(index), Vec2::splat(80.0));
            frame.rect(square).outline(1.0).color(GREY);
        }
        rule(frame, slot(4) - vec2(30.0, 54.0), slot(5) + vec2(30.0, -54.0), GREY);

        frame.rect(Rect::centered(slot(0), vec2(56.0, 40.0))).color(BLUE);
        art::draw(frame, tree, slot(1), 5.0);
        frame.circle(slot(2), 26.0).color(BLUE);
        art::draw(frame, hero, slot(3), 5.0);
        frame.text("H", slot(4)).size(56.0).centered().color(INK);
        frame.text("i", slot(5)).size(56.0).centered().color(INK);
        landscape(frame, Rect::centered(slot(6), vec2(68.0, 52.0)));
        let reach = vec2(26.0, -22.0);
        frame.line(slot(7) - reach, slot(7) + reach).width(7.0).cap(Cap::Round).color(BLUE);
        frame.clip(Rect::centered(slot(8), vec2(60.0, 36.0)), |frame| {
            frame.circle(slot(8), 26.0).color(BLUE);
        });

        for (index, (quads, setup)) in BATCHES.into_iter().enumerate() {
            let left = vec2(slot(quads.start).x - 40.0, 172.0);
            let right = vec2(slot(quads.end - 1).x + 40.0, 208.0);
            let bar = Rect::from_corners(left, right);
            card(frame, bar, format_args!("draw {}", index + 1), ORANGE);
            label_on(frame, setup, vec2(bar.center().x, 228.0), ORANGE);
        }
    })
}

/// Stands for a backdrop that is too large for the atlas.
fn landscape(frame: &mut Frame, rect: Rect) {
    let at = |x, y| rect.min + rect.size() * vec2(x, y);
    frame.rect(rect).color(PAPER.mix(BLUE, 0.3));
    frame.circle(at(0.8, 0.25), 6.0).color(PAPER);
    frame.triangle([at(0.0, 1.0), at(0.35, 0.25), at(0.7, 1.0)]).colors([GREY; 3]);
    frame.triangle([at(0.4, 1.0), at(0.7, 0.55), at(1.0, 1.0)]).colors([INK; 3]);
}
