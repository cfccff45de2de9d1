//! A level, as the rules see it and as it is drawn.
//!
//! In Tiled, the layer `ground` is solid and `water` drowns. Any tile or object whose class is one of
//! [`CLASSES`] is that thing. A raft is a line, which is its track.

use crate::text::TextLevel;
use engine::glam::{IVec2, Vec2};
use engine::{Error, Format, Loader, Rect, Result, Source};
use maps::{Figure, Map};
use physics::Collider;
use std::collections::BTreeSet;
use std::sync::Arc;

/// The side of a tile, in pixels.
pub const TILE: f32 = 16.0;
/// The layers that are drawn behind the hero, and the one that is drawn in front.
pub const BEHIND: [&str; 3] = ["scenery", "ground", "decoration"];
pub const WATER: &str = "water";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Plank,
    Spikes,
    Gem,
    Spring,
    Beetle,
    Lantern,
    /// A moving platform.
    Raft,
    Start,
    Home,
}

const CLASSES: [(&str, Kind); 8] = [
    ("spikes", Kind::Spikes),
    ("gem", Kind::Gem),
    ("spring", Kind::Spring),
    ("beetle", Kind::Beetle),
    ("lantern", Kind::Lantern),
    ("raft", Kind::Raft),
    ("start", Kind::Start),
    ("home", Kind::Home),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thing {
    pub kind: Kind,
    /// The middle of its bottom, or of its top if it is stood on.
    pub place: Vec2,
    /// The far end of a raft's track.
    pub end: Vec2,
}

#[derive(Debug, PartialEq)]
pub struct Level {
    /// Columns and rows.
    size: IVec2,
    pub start: Vec2,
    pub solids: Vec<Collider>,
    pub things: Vec<Thing>,
    water: BTreeSet<[i32; 2]>,
}

/// The middle of a cell's bottom edge, where things stand.
pub fn foot(cell: IVec2) -> Vec2 {
    (cell.as_vec2() + Vec2::new(0.5, 1.0)) * TILE
}

impl Level {
    pub fn new(
        size: IVec2,
        solids: Vec<Collider>,
        things: Vec<Thing>,
        water: impl Iterator<Item = IVec2>,
    ) -> Result<Self> {
        let only = |kind, name| {
            let found: Vec<_> = things.iter().filter(|thing| thing.kind == kind).collect();
            let count = found.len();
            match found[..] {
                [thing] => Ok(thing.place),
                _ => Err(Error::new(format!("a level needs one {name}, but this has {count}"))),
            }
        };
        only(Kind::Home, "home")?;
        let start = only(Kind::Start, "start")?;
        Ok(Self { size, start, solids, things, water: water.map(Into::into).collect() })
    }

    fn of_map(map: &Map) -> Result<Self> {
        if map.bounds() != Rect::at(Vec2::ZERO, map.size.max(IVec2::ONE).as_vec2() * TILE) {
            return Err(Error::new("a level needs square tiles of 16 pixels, from (0, 0) on"));
        }
        let kind = |class: &str| CLASSES.iter().find(|entry| entry.0 == class).map(|entry| entry.1);
        let mut things = Vec::new();
        for layer in map.layers() {
            let offset = map.layer_offset(layer);
            for (cell, tile) in layer.tiles() {
                let place = foot(cell) + offset;
                let kind = map.tile_info(tile).and_then(|info| kind(&info.class));
                if let Some(kind) = kind {
                    things.push(Thing { kind, place, end: place });
                }
            }
            for object in layer.objects() {
                let Some(kind) = kind(&object.class) else { continue };
                let bounds = object.bounds();
                let [place, end] = match (&object.figure, &object.outline()[..]) {
                    (Figure::Polyline(_), &[from, .., to]) => [from, to],
                    _ => [bounds.center().with_y(bounds.max.y); 2],
                };
                things.push(Thing { kind, place: place + offset, end: end + offset });
            }
        }
        let water = map.layer(WATER)?.tiles().map(|(cell, _)| cell);
        Self::new(map.size, map.colliders("ground")?, things, water)
    }

    pub fn bounds(&self) -> Rect {
        Rect::at(Vec2::ZERO, self.size.as_vec2() * TILE)
    }

    /// Whether a point is under water. The cells at the edges go on for ever.
    pub fn is_wet(&self, point: Vec2) -> bool {
        let cell = (point / TILE).floor().as_ivec2().clamp(IVec2::ZERO, self.size - 1);
        self.water.contains(&cell.to_array())
    }
}

/// What a level's file gives. As a `Format`, it loads and reloads as the engine's own files do, and
/// a mistake in a save shows over the game.
#[derive(Clone)]
pub struct Stage {
    pub level: Arc<Level>,
    pub map: Map,
}

impl Format for Stage {
    fn read(loader: &mut Loader, source: &Source) -> Result<Self> {
        if source.extension() == "txt" {
            let text = TextLevel::parse(&loader.text(source)?)?;
            return Ok(Self { level: text.level()?.into(), map: text.map(loader)? });
        }
        let map: Map = loader.load(source)?;
        // A missing layer is reported now, rather than when it is first drawn.
        for name in BEHIND {
            map.layer(name)?;
        }
        Ok(Self { level: Level::of_map(&map)?.into(), map })
    }
}
