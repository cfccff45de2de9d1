#![doc = include_str!("../../../docs/maps.md")]

// What a map is. Start at `map.rs`.
mod cells;
mod grid;
mod layer;
mod map;
mod object;
mod properties;
mod tile;
mod tileset;

// Reading the editors' files. Start at `levels.rs`.
mod ldtk;
mod levels;
mod node;
mod reader;
mod tiled;

// What is made from a map: pictures, colliders and paths.
mod colliders;
mod draw;
mod paths;
mod picture;
mod stamps;

pub use colliders::{Piece, Solid};
pub use draw::MapDraw;
pub use grid::{Grid, Orientation, Stagger};
pub use layer::{Layer, LayerKind};
pub use levels::Levels;
pub use map::Map;
pub use object::{Figure, Object, Text};
pub use paths::{FlowField, Moves, PathGrid, Route};
pub use properties::{Properties, Value};
pub use tile::Tile;
pub use tileset::{TileInfo, Tileset};
