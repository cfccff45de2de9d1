//! A level: its text file, and the line segments that its tiles make.

use engine::glam::{IVec2, Vec2, ivec2};
use engine::{Error, Rect, Result};
use std::collections::BTreeSet;

/// The side of a tile, in pixels.
pub const TILE: f32 = 16.0;
const HEADER: &str = "platformer 1";
/// The most columns and rows.
const LIMIT: IVec2 = ivec2(1000, 100);

/// The height of each slope at its left and at its right, in half tiles.
pub const SLOPES: [[i32; 2]; 6] = [[0, 2], [2, 0], [0, 1], [1, 2], [2, 1], [1, 0]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Air,
    Ground,
    /// One of [`SLOPES`].
    Slope(u8),
    Plank,
    Water,
    Spikes,
    Gem,
    Spring,
    Beetle,
    Lantern,
    Tree,
    /// A moving platform, at one end of its track.
    Raft,
    Track,
    Start,
    Home,
}

const LEGEND: [(char, Tile); 21] = [
    ('.', Tile::Air),
    ('#', Tile::Ground),
    ('/', Tile::Slope(0)),
    ('\\', Tile::Slope(1)),
    ('1', Tile::Slope(2)),
    ('2', Tile::Slope(3)),
    ('3', Tile::Slope(4)),
    ('4', Tile::Slope(5)),
    ('=', Tile::Plank),
    ('~', Tile::Water),
    ('^', Tile::Spikes),
    ('*', Tile::Gem),
    ('S', Tile::Spring),
    ('B', Tile::Beetle),
    ('L', Tile::Lantern),
    ('T', Tile::Tree),
    ('M', Tile::Raft),
    ('-', Tile::Track),
    ('|', Tile::Track),
    ('P', Tile::Start),
    ('H', Tile::Home),
];

impl Tile {
    /// For a solid tile, its height at its left and at its right, in half tiles.
    pub fn heights(self) -> Option<[i32; 2]> {
        match self {
            Self::Ground => Some([2, 2]),
            Self::Slope(slope) => Some(SLOPES[usize::from(slope)]),
            _ => None,
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Level {
    /// Columns and rows.
    pub size: IVec2,
    pub start: IVec2,
    tiles: Vec<Tile>,
}

/// The middle of a cell's bottom edge, where things stand.
pub fn foot(cell: IVec2) -> Vec2 {
    (cell.as_vec2() + Vec2::new(0.5, 1.0)) * TILE
}

pub fn cell_at(point: Vec2) -> IVec2 {
    (point / TILE).floor().as_ivec2()
}

impl Level {
    /// Reads the format that `assets/platformer/level.txt` describes.
    pub fn parse(text: &str) -> Result<Self> {
        let text = &text.replace("\r\n", "\n").replace('\r', "\n");
        let lines = (1..).zip(text.lines().map(str::trim_end));
        let mut lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with(';'));
        let (number, header) = lines.next().unwrap_or((1, ""));
        if !header.eq_ignore_ascii_case(HEADER) {
            return Err(
                Error::new(format_args!("a level begins with `{HEADER}`")).at(text, number, 1)
            );
        }
        let mut level = Self { size: IVec2::ZERO, start: IVec2::ZERO, tiles: Vec::new() };
        for (number, line) in lines {
            let error = |column, message: String| Error::new(message).at(text, number, column);
            if level.size.y == LIMIT.y || line.len() > LIMIT.x as usize {
                let message =
                    format!("a level has at most {} columns and {} rows", LIMIT.x, LIMIT.y);
                return Err(error(1, message));
            }
            for (column, symbol) in (1..).zip(line.chars()) {
                let entry = LEGEND.iter().find(|entry| entry.0.eq_ignore_ascii_case(&symbol));
                let Some(&(_, tile)) = entry else {
                    let known = String::from_iter(LEGEND.map(|entry| entry.0));
                    return Err(error(
                        column,
                        format!("{symbol:?} is no tile; use one of {known}"),
                    ));
                };
                level.tiles.push(tile);
            }
            let (width, wanted) = (line.len() as i32, level.size.x);
            if level.size.y > 0 && width != wanted {
                let message = format!("this row has {width} tiles, but the first has {wanted}");
                return Err(error(width.min(wanted) as usize + 1, message));
            }
            level.size = ivec2(width, level.size.y + 1);
        }
        level.only(Tile::Home, "home, `H`")?;
        Ok(Self { start: level.only(Tile::Start, "start, `P`")?, ..level })
    }

    /// The cell of a tile of which there must be just one.
    fn only(&self, wanted: Tile, name: &str) -> Result<IVec2> {
        match self.cells().filter(|&(_, tile)| tile == wanted).collect::<Vec<_>>()[..] {
            [(cell, _)] => Ok(cell),
            ref all => Err(Error::new(format_args!(
                "a level needs one {name}, but this has {}",
                all.len()
            ))),
        }
    }

    /// The tile in a cell. The tiles at the edges go on for ever.
    pub fn get(&self, cell: IVec2) -> Tile {
        let cell = cell.clamp(IVec2::ZERO, self.size - 1);
        self.tiles[(cell.y * self.size.x + cell.x) as usize]
    }

    pub fn cells(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        (0..).zip(&self.tiles).map(|(i, &tile)| (ivec2(i % self.size.x, i / self.size.x), tile))
    }

    pub fn bounds(&self) -> Rect {
        Rect::at(Vec2::ZERO, self.size.as_vec2() * TILE)
    }

    /// The far end of the track that leads from `cell`.
    pub fn track_end(&self, cell: IVec2) -> IVec2 {
        let ends = IVec2::AXES.into_iter().flat_map(|axis| [axis, -axis]).filter_map(|way| {
            let cells = (1..self.size.dot(way.abs())).map(|steps| cell + way * steps);
            cells.take_while(|&next| self.get(next) == Tile::Track).last()
        });
        ends.max_by_key(|&end| end.manhattan_distance(cell)).unwrap_or(cell)
    }

    /// The outline of the ground, as line segments.
    pub fn outline(&self) -> impl Iterator<Item = [Vec2; 2]> {
        // Each tile adds its edges clockwise, in half tiles. Where two tiles meet, the same edge
        // runs both ways and cancels.
        let mut edges = BTreeSet::new();
        for (cell, tile) in self.cells() {
            let Some([left, right]) = tile.heights() else { continue };
            let [x, y] = (cell * 2).to_array();
            let corners = [[x, y + 2 - left], [x + 2, y + 2 - right], [x + 2, y + 2], [x, y + 2]];
            for (from, to) in (0..4).map(|side| (corners[side], corners[(side + 1) % 4])) {
                if from != to && !edges.remove(&[to, from]) {
                    edges.insert([from, to]);
                }
            }
        }
        edges.into_iter().map(|edge| edge.map(|end| IVec2::from(end).as_vec2() * TILE / 2.0))
    }
}
