//! The small sprites that some figures show.

use engine::prelude::*;

#[rustfmt::skip]
const TREE: [&str; 12] = [
    "....gggg....",
    "..ggllgggg..",
    ".gglllggggg.",
    ".ggllgggggd.",
    "gggggggggddd",
    "ggggggggdddd",
    ".gggggddddd.",
    "..dddddddd..",
    ".....bb.....",
    ".....bb.....",
    ".....bb.....",
    "....bbbb....",
];

#[rustfmt::skip]
const HERO: [&str; 12] = [
    "....rrrr....",
    "...rrrrrrr..",
    "...ssskss...",
    "...ssssss...",
    "....ssss....",
    "...cccccc...",
    "..cccccccc..",
    "..sccccccs..",
    "...cccccc...",
    "...kk..kk...",
    "...kk..kk...",
    "...bbb.bbb..",
];

pub fn tree() -> Image {
    paint(TREE)
}

pub fn hero() -> Image {
    paint(HERO)
}

fn paint(rows: [&str; 12]) -> Image {
    Image::from_fn(12, 12, |x, y| match rows[y as usize].as_bytes()[x as usize] {
        b'l' => Color::hex(0x8cc978),
        b'g' => Color::hex(0x4c9a5a),
        b'd' => Color::hex(0x2f7048),
        b'b' => Color::hex(0x7a5233),
        b'r' => Color::hex(0xc9540a),
        b's' => Color::hex(0xf0c49a),
        b'c' => Color::hex(0x1c66b8),
        b'k' => Color::hex(0x22262e),
        _ => Color::CLEAR,
    })
}

/// Draws one of these pictures with square pixels, centred on a point.
pub fn draw(frame: &mut Frame, texture: Texture, center: Vec2, scale: f32) {
    frame.sprite(texture, center).scale(scale).centered().filter(Filter::Nearest);
}
