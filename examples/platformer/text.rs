//! Levels as text, which is how the game's first version had them. `tests/level-1.txt` describes
//! the format. One becomes a [`Level`] for the rules, and a map that is made in code.

use crate::level::{Kind, Level, TILE, Thing, foot};
use engine::glam::{IVec2, Vec2, ivec2, vec2};
use engine::{Error, Loader, Rect, Result, Rng};
use maps::{Grid, LayerKind, Map, Object, Orientation, Tileset};
use physics::Shape;
use std::collections::BTreeSet;

const HEADER: &str = "platformer 1";
/// The most columns and rows.
const LIMIT: IVec2 = ivec2(1000, 100);

/// The height of each slope at its left and at its right, in half tiles.
const SLOPES: [[i32; 2]; 6] = [[0, 2], [2, 0], [0, 1], [1, 2], [2, 1], [1, 0]];

/// The numbers in tiles.png of the first of each run of pictures.
mod art {
    pub const GROUND: u32 = 0;
    pub const SLOPES: u32 = 16;
    pub const BENEATH_SLOPES: u32 = 32;
    pub const PLANK: u32 = 48;
    pub const SPIKES: u32 = 49;
    pub const WAVES: u32 = 64;
    pub const DEPTHS: u32 = 72;
    pub const PLANTS: u32 = 80;
    pub const STONES: u32 = 96;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tile {
    Air,
    Ground,
    /// One of [`SLOPES`].
    Slope(u8),
    Water,
    Tree,
    Track,
    Thing(Kind),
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
    ('=', Tile::Thing(Kind::Plank)),
    ('~', Tile::Water),
    ('^', Tile::Thing(Kind::Spikes)),
    ('*', Tile::Thing(Kind::Gem)),
    ('S', Tile::Thing(Kind::Spring)),
    ('B', Tile::Thing(Kind::Beetle)),
    ('L', Tile::Thing(Kind::Lantern)),
    ('T', Tile::Tree),
    ('M', Tile::Thing(Kind::Raft)),
    ('-', Tile::Track),
    ('|', Tile::Track),
    ('P', Tile::Thing(Kind::Start)),
    ('H', Tile::Thing(Kind::Home)),
];

impl Tile {
    /// For a solid tile, its height at its left and at its right, in half tiles.
    fn heights(self) -> Option<[i32; 2]> {
        match self {
            Self::Ground => Some([2, 2]),
            Self::Slope(slope) => Some(SLOPES[usize::from(slope)]),
            _ => None,
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct TextLevel {
    /// Columns and rows.
    size: IVec2,
    tiles: Vec<Tile>,
}

impl TextLevel {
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
        let mut level = Self { size: IVec2::ZERO, tiles: Vec::new() };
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
            let width = line.len() as i32;
            let wanted = level.size.x;
            if level.size.y > 0 && width != wanted {
                let message = format!("this row has {width} tiles, but the first has {wanted}");
                return Err(error(width.min(wanted) as usize + 1, message));
            }
            level.size = ivec2(width, level.size.y + 1);
        }
        Ok(level)
    }

    pub fn level(&self) -> Result<Level> {
        let thing = |(cell, tile)| {
            let Tile::Thing(kind) = tile else { return None };
            let end = if kind == Kind::Raft { self.track_end(cell) } else { cell };
            // What is stood on is placed by its top.
            let lift = if matches!(kind, Kind::Raft | Kind::Plank) { TILE } else { 0.0 };
            let [place, end] = [cell, end].map(|cell| foot(cell) - Vec2::Y * lift);
            Some(Thing { kind, place, end })
        };
        let solids = self.outline().map(|[from, to]| Ok(Shape::segment(from, to)?.into()));
        let water = self.cells().filter(|&(_, tile)| tile == Tile::Water).map(|(cell, _)| cell);
        let things = self.cells().filter_map(thing).collect();
        Level::new(self.size, solids.collect::<Result<_>>()?, things, water)
    }

    /// A map with the layers that the game draws.
    pub fn map(&self, loader: &mut Loader) -> Result<Map> {
        let mut map = Map::new(Grid::new(Orientation::Orthogonal, Vec2::splat(TILE)), self.size);
        let mut cut = |name, size: Option<Vec2>| -> Result<_> {
            let texture = loader.load(name)?;
            let size = size.unwrap_or(loader.assets().size(texture));
            Ok((Tileset::new(loader.assets(), texture, size, 0.0, 0.0), size))
        };
        let (mut tiles, _) = cut("tiles.png", Some(Vec2::splat(TILE)))?;
        let (trees, tree_size) = cut("trees.png", Some(vec2(64.0, 80.0)))?;
        let (home, home_size) = cut("home.png", None)?;
        tiles.info_mut(art::WAVES).animation =
            (0..8).map(|step| (art::WAVES + step, 125)).collect();
        let [tiles, trees, home] = [tiles, trees, home].map(|tileset| map.add_tileset(tileset));

        // Trees and the house are larger than a cell, so they are objects.
        let scenery = map.add_layer("scenery", LayerKind::Objects).objects_mut();
        for (cell, tile) in self.cells() {
            let (id, size) = match tile {
                Tile::Tree => (trees + variety(cell, 3), tree_size),
                Tile::Thing(Kind::Home) => (home, home_size),
                _ => continue,
            };
            let mut object = Object::new("", Rect::at(foot(cell) - size * vec2(0.5, 1.0), size));
            object.tile = Some(maps::Tile::new(id));
            scenery.push(object);
        }
        // Each layer of tiles has a function that chooses the picture for a cell.
        let pictures = [Self::ground, Self::decoration, Self::water];
        for (name, picture) in ["ground", "decoration", "water"].into_iter().zip(pictures) {
            let layer = map.add_layer(name, LayerKind::Tiles);
            for (cell, _) in self.cells() {
                layer.set_tile(cell, picture(self, cell).map(|it| maps::Tile::new(tiles + it)));
            }
        }
        map.layer_mut("water")?.opacity = 0.85;
        Ok(map)
    }

    fn ground(&self, cell: IVec2) -> Option<u32> {
        match self.get(cell) {
            Tile::Ground => Some(art::GROUND + self.open_sides(cell)),
            Tile::Slope(slope) => Some(art::SLOPES + u32::from(slope)),
            Tile::Thing(Kind::Plank) => Some(art::PLANK),
            Tile::Thing(Kind::Spikes) => Some(art::SPIKES),
            _ => None,
        }
    }

    fn decoration(&self, cell: IVec2) -> Option<u32> {
        match [-1, 0, 1].map(|down| self.get(cell + ivec2(0, down))) {
            [Tile::Slope(slope), Tile::Ground, _] => Some(art::BENEATH_SLOPES + u32::from(slope)),
            [_, Tile::Air, Tile::Ground] if variety(cell, 10) < 6 => {
                Some(art::PLANTS + variety(cell, 10))
            }
            [_, Tile::Ground, _] if self.open_sides(cell) == 0 && variety(cell, 10) < 3 => {
                Some(art::STONES + variety(cell + 1, 6))
            }
            _ => None,
        }
    }

    fn water(&self, cell: IVec2) -> Option<u32> {
        match [cell - IVec2::Y, cell].map(|cell| self.get(cell)) {
            [Tile::Water, Tile::Water] => Some(art::DEPTHS),
            [_, Tile::Water] => Some(art::WAVES),
            _ => None,
        }
    }

    /// A bit for each side that has no ground beside it, which picks one of sixteen pictures.
    fn open_sides(&self, cell: IVec2) -> u32 {
        let mut open = 0;
        for (side, bit) in [(IVec2::NEG_Y, 1), (IVec2::X, 2), (IVec2::Y, 4), (IVec2::NEG_X, 8)] {
            if self.get(cell + side).heights().is_none() {
                open += bit;
            }
        }
        open
    }

    /// The tile in a cell. The tiles at the edges go on for ever.
    fn get(&self, cell: IVec2) -> Tile {
        let cell = cell.clamp(IVec2::ZERO, self.size - 1);
        self.tiles[(cell.y * self.size.x + cell.x) as usize]
    }

    fn cells(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        (0..).zip(&self.tiles).map(|(i, &tile)| (ivec2(i % self.size.x, i / self.size.x), tile))
    }

    /// The far end of the track that leads from `cell`.
    fn track_end(&self, cell: IVec2) -> IVec2 {
        let ends = IVec2::AXES.into_iter().flat_map(|axis| [axis, -axis]).filter_map(|way| {
            let cells = (1..self.size.dot(way.abs())).map(|steps| cell + way * steps);
            cells.take_while(|&next| self.get(next) == Tile::Track).last()
        });
        ends.max_by_key(|&end| end.manhattan_distance(cell)).unwrap_or(cell)
    }

    /// The outline of the ground, a tile's edge at a time. `Map::colliders` would join those edges,
    /// which rounds differently, and the replays of these levels would no longer match.
    fn outline(&self) -> impl Iterator<Item = [Vec2; 2]> {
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

/// A number below `count` that looks random, but is always the same for a cell.
fn variety(at: IVec2, count: u32) -> u32 {
    Rng::new((at.x * 1000 + at.y) as u64).range(0..count)
}
