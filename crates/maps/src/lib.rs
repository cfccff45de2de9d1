#![doc = include_str!("../../../docs/maps.md")]

mod cells;
mod colliders;
mod draw;
mod grid;
mod layer;
mod ldtk;
mod levels;
mod map;
mod node;
mod object;
mod paths;
mod picture;
mod properties;
mod reading;
mod stamps;
mod tile;
mod tiled;
mod tileset;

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
