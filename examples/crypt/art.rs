//! The pictures, which are made in code.

use crate::level::{self, FRONT, TILE};
use engine::{TileSprite, glam::uvec2, prelude::*};

pub const INK: Color = Color::hex(0x16121f);
/// The origin of a sprite that stands on its position.
pub const STANDING: Vec2 = vec2(0.5, 1.0);

const EXPLORER: &str = "
    ...####...
    ..#cccc#..
    .#cccccc#.
    .#ccssss#.
    .#cs#ss##.
    .#ccssss#.
    ..#cccc#..
    .#cCccc##.
    .#cCccs#y#
    .#cCccc#y#
    .#CCCCC##.";
const LEGS: [&str; 2] = ["..#b##b#.. ..##..##..", ".#b#..#b#. .##....##."];
const URN: &str = "
    ..######..
    ..#oooo#..
    ...#bb#...
    ..#oooo#..
    .#osoooo#.
    #osoooobb#
    #oyyyyyyb#
    #ooooobbb#
    .#ooobbb#.
    ..#bbbb#..
    ..######..";
const BRAZIER: &str = "
    .########.
    #gyyoyyog#
    #gggggggg#
    .#gggggg#.
    ..##gg##..
    ...#gg#...
    ...#gg#...
    ..#gggg#..
    .########.";
const FLAMES: [&str; 2] = [
    "..f... ..ff.. .fff.f .fyff. ffyyff fywyyf .ywwy.",
    "...f.. f.ff.. .ffff. .ffyf. ffyyff fyywyf .ywwy.",
];
/// The cells of the tile sheet. The floors come first.
const FLOORS: u32 = 4;
const WALL_TOP: u32 = 4;
const WALL_FRONT: u32 = 5;

#[derive(Clone)]
pub struct Art {
    /// For each player, standing and in mid step.
    pub explorers: [[Texture; 2]; 2],
    pub urn: Texture,
    pub brazier: Texture,
    pub flames: [Texture; 2],
    tiles: Texture,
}

impl Art {
    pub fn new(cx: &mut Context) -> Self {
        let mut add = |rows: &str, cloak| cx.add(picture(rows, cloak));
        let mut poses = |cloak| LEGS.map(|legs| add(&format!("{EXPLORER} {legs}"), cloak));
        Self {
            explorers: crate::COLORS.map(&mut poses),
            urn: add(URN, INK),
            brazier: add(BRAZIER, INK),
            flames: FLAMES.map(|flame| add(flame, INK)),
            tiles: cx.add(tile_sheet()),
        }
    }

    pub fn draw_level(&self, frame: &mut Frame) {
        let mut rng = Rng::new(1);
        let tiles = level::cells().map(|cell| {
            let is_floor = !level::is_wall(cell);
            let kind = match (is_floor, level::is_wall(cell + IVec2::Y)) {
                (true, _) => rng.range(0..FLOORS),
                (false, true) => WALL_TOP,
                (false, false) => WALL_FRONT,
            };
            let tile = TileSprite::new(cell.as_vec2() * TILE, uvec2(kind * 16, 0));
            tile.transpose(is_floor && rng.chance(0.5))
        });
        frame.tiles(self.tiles, uvec2(16, 16), tiles);
    }
}

/// An image with a letter for each pixel, and a word for each row.
fn picture(rows: &str, cloak: Color) -> Image {
    let rows: Vec<_> = rows.split_whitespace().map(str::as_bytes).collect();
    Image::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        match rows[y as usize][x as usize] {
            b'#' => INK,
            b'c' => cloak,
            b'C' => cloak.mix(INK, 0.35),
            b's' => Color::hex(0xffd9b0),
            b'o' => Color::hex(0xc8794a),
            b'b' => Color::hex(0x7d4634),
            b'g' => Color::hex(0x6d7088),
            b'f' => Color::hex(0xff7a29),
            b'y' => Color::hex(0xffd24a),
            b'w' => Color::hex(0xfff8d8),
            _ => Color::CLEAR,
        }
    })
}

fn tile_sheet() -> Image {
    let mut rng = Rng::new(7);
    Image::from_fn(16 * (WALL_FRONT + 1), 16, |x, y| {
        let kind = x / 16;
        let x = x % 16;
        let front = 16 - FRONT as u32;
        let color = if kind < FLOORS {
            // Flagstones: whole, in halves or in quarters.
            let stone = [uvec2(16, 16), uvec2(16, 16), uvec2(16, 8), uvec2(8, 8)][kind as usize];
            match (x % stone.x).min(y % stone.y) {
                0 => Color::hex(0xa098a4),
                1 => Color::hex(0xf0e8e0),
                _ => Color::hex(0xdcd4d0).mix(Color::hex(0xc8c0c8), kind as f32 / 3.0),
            }
        } else if kind == WALL_TOP || y < front - 1 {
            Color::hex(0x8c86a8)
        } else if y == front - 1 {
            Color::hex(0xd0cce8)
        } else if y % 4 == 3 || (x + y / 4 * 4) % 8 == 0 {
            Color::hex(0x786068)
        } else {
            Color::hex(0xd8a890)
        };
        color.mix(INK, if rng.chance(0.12) { 0.1 } else { 0.0 })
    })
}
