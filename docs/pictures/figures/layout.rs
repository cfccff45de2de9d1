//! A word on its baseline with the font's real metrics, and a word that has to be shaped.

use crate::{sheet::Sheet, style::*};
use engine::{Typeface, prelude::*};

const WORD: &str = "Tops";
const SIZE: f32 = 170.0;
/// The height of the built-in font above its baseline, in ems.
const ASCENT: f32 = 1.069;

const ARABIC_FONT: &[u8] = include_bytes!("../../../assets/dungeon/fonts/arabic.ttf");
/// "Book".
const ARABIC_WORD: &str = "كتاب";

pub fn figure() -> Result<Image> {
    let mut sheet = Sheet::new(340)?;
    let arabic = sheet.context().add(Typeface::new(ARABIC_FONT)?);
    sheet.draw(move |frame| {
        metrics(frame);
        shaping(frame, arabic);
    })
}

fn metrics(frame: &mut Frame) {
    let assets = frame.assets();
    let width = |text: &str| assets.measure(text, Font::REGULAR, SIZE, None).x;
    let start = vec2(120.0, 226.0);
    title(frame, "Advances and kerning", vec2(24.0, 30.0));

    // A glyph's box ends where the text up to it ends, and is as wide as the glyph by itself.
    let mut boxes = Vec::new();
    for index in 0..WORD.len() {
        let right = start.x + width(&WORD[..=index]);
        let left = right - width(&WORD[index..=index]);
        boxes.push(Rect::from_corners(vec2(left, 92.0), vec2(right, 276.0)));
    }
    let overlap = Rect::from_corners(boxes[1].min, boxes[0].max);
    frame.rect(overlap).color(PAPER.mix(ORANGE, 0.35));
    label_on(frame, "kerning", vec2(overlap.center().x, 72.0), ORANGE);
    for advance in &boxes {
        rule(frame, advance.min, vec2(advance.min.x, advance.max.y), GREY);
        rule(frame, advance.max, vec2(advance.max.x, advance.min.y), GREY);
    }

    rule(frame, start - vec2(16.0, 0.0), start + vec2(width(WORD) + 16.0, 0.0), BLUE);
    label_before(frame, "baseline", start - vec2(26.0, 0.0), BLUE);
    frame.text(WORD, start - vec2(0.0, ASCENT * SIZE)).size(SIZE).color(INK);
    for advance in &boxes {
        dot(frame, vec2(advance.min.x, start.y), BLUE);
    }
    dimension(frame, vec2(boxes[2].min.x, 290.0), vec2(boxes[2].max.x, 290.0), BLUE);
    label_on(frame, "advance", vec2(boxes[2].center().x, 312.0), BLUE);
}

fn shaping(frame: &mut Frame, font: Font) {
    title(frame, "Shaping", vec2(580.0, 30.0));
    for (index, letter) in ARABIC_WORD.chars().enumerate() {
        let cell = Rect::new(580.0 + index as f32 * 75.0, 84.0, 70.0, 76.0);
        card(frame, cell, "", BLUE);
        frame.text(letter, cell.center()).font(font).size(46.0).centered().color(INK);
    }
    label(frame, "four characters, as they are stored", vec2(580.0, 66.0), BLUE);
    arrow(frame, vec2(728.0, 168.0), vec2(728.0, 200.0), GREY);
    frame.text(ARABIC_WORD, vec2(728.0, 246.0)).font(font).size(76.0).centered().color(INK);
    label_on(frame, "joined, from right to left", vec2(728.0, 312.0), ORANGE);
}
