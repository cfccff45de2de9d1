//! The game's name, built of tiles.

use super::{BRASS, IVORY, Moment, NIGHT};
use engine::prelude::*;

const TILES: [&str; 11] = [
    "###  ###  ####  ##  #  #",
    "#  # #  # #    #  # # # ",
    "###  ###  ###  #### ##  ",
    "#  # # #  #    #  # # # ",
    "###  #  # #### #  # #  #",
    "",
    " ##  #  # #####",
    "#  # #  #   #",
    "#  # #  #   #",
    "#  # #  #   #",
    " ##   ##    #",
];
const ROWS: [u32; 11] = [
    0xf5455c, 0xff6a45, 0xff8a33, 0xffb038, 0xffd23f, 0, 0x5fd068, 0x2fd0c0, 0x3db6e8, 0x4a9dff,
    0x9f7dff,
];

pub fn draw(frame: &mut Frame, area: Rect, moment: Moment) {
    let cell = area.size().x / TILES[0].len() as f32;
    let at = |x: f32, y: f32| area.min + (vec2(x, y) + 0.5) * cell;
    for (row, (tiles, color)) in TILES.iter().zip(ROWS.map(Color::hex)).enumerate() {
        for (column, _) in tiles.match_indices('#') {
            let tile = Rect::centered(at(column as f32, row as f32), Vec2::splat(cell - 1.0));
            // Only the very crest of a wave counts, so a thin gleam crosses the letters on a slant.
            let gleam = ((moment.wave(0.25, (column + row) as f32 * -0.12) - 0.96) * 12.0).max(0.0);
            frame.rect(tile.shift(vec2(0.0, 3.0))).rounded(2.0).color(color.mix(NIGHT, 0.55));
            frame.rect(tile).rounded(2.0).color(color.mix(Color::WHITE, gleam));
        }
    }
    // A ball plays against the first line, in the room that the second leaves.
    let x = 19.8 + 1.2 * moment.wave(0.2, 0.0);
    let hop = 1.0 - moment.wave(0.6, 0.0).abs();
    frame.line(at(x - 1.9, 10.0), at(x + 1.9, 10.0)).width(cell).cap(Cap::Round).color(BRASS);
    frame.line(at(x - 1.3, 10.0), at(x + 1.3, 10.0)).width(cell).color(IVORY);
    frame.circle(at(x + moment.wave(0.3, 0.0), 5.6 + 3.3 * hop), cell * 0.6).color(Color::WHITE);
}
