//! Draws what stays put: the distance, and the tiles that are in sight.

use crate::level::{Level, TILE, Tile, cell_at, foot};
use engine::glam::{IVec2, ivec2};
use engine::prelude::*;

/// A cell of a sheet of tiles.
pub const fn cell(column: u32, row: u32) -> Rect {
    Rect::new(column as f32 * TILE, row as f32 * TILE, TILE, TILE)
}

/// The rows of tiles.png.
const GROUND: u32 = 0;
const SLOPES: u32 = 1;
const BENEATH_SLOPES: u32 = 2;
const PLANTS: u32 = 5;
const STONES: u32 = 6;
const PLANK: Rect = cell(0, 3);
const SPIKES: Rect = cell(1, 3);
pub const RAFT: Rect = Rect { min: cell(2, 3).min, max: cell(4, 3).max };
const WAVES: Animation = Animation::new(cell(0, 4), 8, 8.0);
const DEPTHS: Rect = cell(8, 4);
const TREE: Vec2 = vec2(64.0, 80.0);
/// For a sprite that stands on its position.
pub const STANDING: Vec2 = vec2(0.5, 1.0);

/// A picture that repeats along the horizon.
struct Backdrop {
    texture: Texture,
    /// How far it moves when the camera moves by one.
    nearness: f32,
    /// Its top in the view, with the camera at the bottom of the level.
    top: f32,
    /// The colour that goes on beneath it.
    below: Color,
}

pub struct Scenery {
    pub tiles: Texture,
    trees: Texture,
    home: Texture,
    backdrops: Vec<Backdrop>,
    /// They are put together here, at the size of the art, and enlarged only once.
    distance: Texture,
}

impl Scenery {
    pub fn new(cx: &mut Context) -> Result<Self> {
        let mut backdrop = |name, nearness, top, below| -> Result<_> {
            Ok(Backdrop { texture: cx.load(name)?, nearness, top, below })
        };
        let backdrops = vec![
            backdrop("clouds.png", 0.04, 4.0, Color::CLEAR)?,
            backdrop("mountains.png", 0.08, 66.0, Color::CLEAR)?,
            backdrop("far-woods.png", 0.2, 106.0, Color::hex(0x7468aa))?,
            backdrop("near-woods.png", 0.4, 140.0, Color::hex(0x4c4c88))?,
        ];
        let view = cx.view().size().as_uvec2();
        Ok(Self {
            tiles: cx.load("tiles.png")?,
            trees: cx.load("trees.png")?,
            home: cx.load("home.png")?,
            backdrops,
            distance: cx.add(Target::new(view.x, view.y)),
        })
    }

    /// `scroll` is how far the camera is from the bottom left of the level.
    pub fn draw_distance(&self, frame: &mut Frame, scroll: Vec2) {
        frame.target(self.distance, |frame| self.paint_distance(frame, scroll));
        frame.sprite(self.distance, Vec2::ZERO);
    }

    fn paint_distance(&self, frame: &mut Frame, scroll: Vec2) {
        let width = frame.view().size().x;
        frame.clear(Color::hex(0xffd2a0));
        frame.gradient(
            Rect::new(0.0, 0.0, width, 85.0),
            Color::hex(0x5a62b8),
            Color::hex(0xd890bc),
        );
        frame.gradient(
            Rect::new(0.0, 85.0, width, 55.0),
            Color::hex(0xd890bc),
            Color::hex(0xffd2a0),
        );
        for (radius, alpha) in [(52.0, 0.1), (36.0, 0.16), (24.0, 1.0)] {
            frame.circle(vec2(262.0, 96.0), radius).color(Color::hex(0xfff4d0).alpha(alpha));
        }
        for &Backdrop { texture, nearness, top, below } in &self.backdrops {
            let (shift, height) = (scroll * nearness, frame.assets().size(texture).y);
            let corner = vec2(0.0, (top - shift.y.max(-200.0 * nearness)).round());
            frame
                .sprite(texture, corner)
                .size(vec2(width, height))
                .repeat(vec2(shift.x.round(), 0.0));
            frame.rect(Rect { min: corner + Vec2::Y * height, ..frame.view() }).color(below);
        }
    }

    /// Draws what lies behind the hero.
    pub fn draw_land(&self, frame: &mut Frame, level: &Level, seen: Rect) {
        for at in cells(level, seen.grow(TREE.y)) {
            match level.get(at) {
                Tile::Tree => {
                    let source = Rect::at(Vec2::X * TREE.x * variety(at, 3) as f32, TREE);
                    frame.sprite(self.trees, foot(at)).source(source).origin(STANDING);
                }
                Tile::Home => _ = frame.sprite(self.home, foot(at)).origin(STANDING),
                _ => {}
            }
        }
        for at in cells(level, seen) {
            let mut put = |at: IVec2, source| {
                _ = frame.sprite(self.tiles, at.as_vec2() * TILE).source(source)
            };
            match level.get(at) {
                Tile::Ground => {
                    // The sides that are open pick one of sixteen pictures.
                    let sides = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X]
                        .into_iter()
                        .zip([1, 2, 4, 8]);
                    let open = sides.filter(|&(side, _)| level.get(at + side).heights().is_none());
                    let open = open.map(|(_, bit)| bit).sum();
                    put(at, cell(open, GROUND));
                    match (level.get(at - IVec2::Y), variety(at, 10)) {
                        (Tile::Slope(slope), _) => put(at, cell(slope.into(), BENEATH_SLOPES)),
                        (Tile::Air, plant @ 0..6) => put(at - IVec2::Y, cell(plant, PLANTS)),
                        (_, 0..3) if open == 0 => put(at, cell(variety(at + 1, 6), STONES)),
                        _ => {}
                    }
                }
                Tile::Slope(slope) => put(at, cell(slope.into(), SLOPES)),
                Tile::Plank => put(at, PLANK),
                Tile::Spikes => put(at, SPIKES),
                _ => {}
            }
        }
    }

    /// Draws what lies in front of the hero.
    pub fn draw_water(&self, frame: &mut Frame, level: &Level, seen: Rect) {
        let waves = WAVES.source(frame.time());
        for at in cells(level, seen).filter(|&at| level.get(at) == Tile::Water) {
            let source = if level.get(at - IVec2::Y) == Tile::Water { DEPTHS } else { waves };
            frame
                .sprite(self.tiles, at.as_vec2() * TILE)
                .source(source)
                .color(Color::WHITE.alpha(0.85));
        }
    }
}

/// The cells in a part of the world, and one more all round.
fn cells(level: &Level, area: Rect) -> impl Iterator<Item = IVec2> + use<> {
    let (min, max) =
        ((cell_at(area.min) - 1).max(IVec2::NEG_ONE), (cell_at(area.max) + 1).min(level.size));
    (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| ivec2(x, y)))
}

/// A number below `count` that looks random, but is always the same for a cell.
fn variety(at: IVec2, count: u32) -> u32 {
    Rng::new((at.x * 1000 + at.y) as u64).range(0..count)
}
