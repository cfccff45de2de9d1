//! The game's name, in tiles.

use super::{NIGHT, PAPER, caption, tiles};
use crate::rules::Kind;
use engine::prelude::*;

/// Each tile is written as the piece whose colour it has.
const PICTURE: [&str; 5] = [
    "ZZZ LLL OOO SS  I TTT",
    " Z  L    O  S S I T  ",
    " Z  LL   O  SS  I TTT",
    " Z  L    O  S S I   T",
    " Z  LLL  O  S S I TTT",
];
const TILE: f32 = 16.5;
/// The logo and the line under it, about the logo's middle.
pub const BOUNDS: Rect = Rect::new(-182.0, -52.0, 364.0, 136.0);

pub fn draw(frame: &mut Frame, seconds: f32) {
    // All the shadows come first, so that none falls on a tile.
    for shadow in [true, false] {
        for (row, line) in PICTURE.iter().enumerate() {
            for (column, letter) in line.chars().enumerate().filter(|&(_, letter)| letter != ' ') {
                let Ok(kind) = Kind::try_from(letter) else { continue };
                // Each letter bobs by itself, as on water.
                let bob = 3.0 * math::sin(seconds * 1.4 + kind as u8 as f32 * 1.7);
                let at = vec2(column as f32 - 10.0, row as f32 - 2.0) * TILE + vec2(0.0, bob);
                if shadow {
                    let rim = Rect::centered(at + vec2(0.0, 1.5), Vec2::splat(TILE + 6.0));
                    frame.rect(rim).rounded(5.0).color(NIGHT);
                } else {
                    tiles::tile(frame, kind, at, TILE, tiles::color(kind));
                }
            }
        }
    }
    caption(frame, "A lantern for every line", vec2(0.0, 68.0), 17.0, PAPER);
}
