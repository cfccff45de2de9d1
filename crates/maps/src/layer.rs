//! Layers: tiles, numbers, objects or a picture, and how they are shown.

use crate::cells::Cells;
use crate::tileset::TileImage;
use crate::{Grid, Object, Properties, Tile};
use engine::glam::{IVec2, Vec2, ivec2};
use engine::{BlendMode, Color, Rect};
use std::collections::BTreeMap;
use std::sync::Arc;

/// What a layer was made to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum LayerKind {
    /// Tiles, placed by hand or by LDtk's rules.
    Tiles,
    /// LDtk's number for each cell, and perhaps the tiles that its rules make of those.
    IntGrid,
    /// Objects or entities.
    Objects,
    /// One picture.
    Image,
    /// Other layers, which follow it in the map's list.
    Group,
}

/// One layer of a [`Map`](crate::Map). A group's visibility, opacity, tint, offset and parallax
/// apply to its layers too.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Layer {
    /// Its name in the editor.
    pub name: String,
    /// Its class in Tiled.
    pub class: String,
    /// What it was made to hold.
    pub kind: LayerKind,
    /// Where its cells are. That is the map's grid, except in LDtk, where each layer has its own.
    pub grid: Grid,
    /// Whether it is drawn.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// Its pictures are multiplied by this.
    pub tint: Color,
    /// How it is combined with what is beneath.
    pub blend: BlendMode,
    /// How far it is moved, in pixels.
    pub offset: Vec2,
    /// How fast it scrolls. At 1 it moves with the world, and at 0 it stays with the camera.
    pub parallax: Vec2,
    /// Its properties.
    pub properties: Properties,
    /// The index of the group that it is in, which comes before it.
    pub(crate) group: Option<usize>,
    /// How much it is enlarged. LDtk shrinks a layer that is far away.
    pub(crate) scale: f32,
    pub(crate) tiles: Cells,
    /// The lowest and the highest id that `tiles` has held, which tell the tile sets that it needs.
    pub(crate) ids: [u32; 2],
    /// Whether it has held a flipped one.
    pub(crate) flips: bool,
    /// Whether it has held a transposed one, which reaches out of a cell that is not square.
    pub(crate) transposes: bool,
    /// By row and column.
    pub(crate) loose: Arc<BTreeMap<(i32, i32), Vec<LooseTile>>>,
    pub(crate) values: Cells,
    pub(crate) value_names: Arc<BTreeMap<u32, String>>,
    pub(crate) objects: Arc<Vec<Object>>,
    /// Whether objects are drawn from the top of the map down, and not in their own order.
    pub(crate) top_down: bool,
    pub(crate) backdrop: Option<LayerImage>,
}

/// A tile of LDtk's that does not fit a plain cell, since it lies on another, between cells, or is
/// translucent. These are drawn after the plain ones.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct LooseTile {
    pub tile: Tile,
    /// Its place in the file.
    pub order: u32,
    /// From where a plain tile would be. It is less than a cell.
    pub shift: Vec2,
    pub opacity: f32,
}

/// An image layer's picture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct LayerImage {
    pub look: TileImage,
    pub area: Rect,
    /// Whether it repeats without end, sideways and up and down.
    pub repeat: [bool; 2],
}

impl Layer {
    pub(crate) fn new(name: &str, kind: LayerKind, grid: Grid) -> Self {
        Self {
            name: name.into(),
            class: String::new(),
            kind,
            grid,
            visible: true,
            opacity: 1.0,
            tint: Color::WHITE,
            blend: BlendMode::Normal,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            properties: Properties::default(),
            group: None,
            scale: 1.0,
            tiles: Cells::default(),
            ids: [u32::MAX, 0],
            flips: false,
            transposes: false,
            loose: Arc::default(),
            values: Cells::default(),
            value_names: Arc::default(),
            objects: Arc::default(),
            top_down: false,
            backdrop: None,
        }
    }

    /// The place in [`Map::layers`](crate::Map::layers) of the group that it is in.
    pub fn group(&self) -> Option<usize> {
        self.group
    }

    /// The tile in a cell. Where LDtk has stacked several, it is the top one.
    pub fn tile(&self, cell: IVec2) -> Option<Tile> {
        let top = self.loose.get(&(cell.y, cell.x)).and_then(|stack| stack.last());
        top.map(|loose| loose.tile).or_else(|| Tile::from_bits(self.tiles.get(cell)))
    }

    /// Puts a tile in a cell in place of all that was there, or empties it with `None`. The cell may
    /// lie outside the map's size.
    pub fn set_tile(&mut self, cell: IVec2, tile: impl Into<Option<Tile>>) {
        let tile = tile.into().filter(|tile| tile.id() != 0);
        if let Some(tile) = tile {
            self.note(tile);
        }
        self.tiles.set(cell, tile.map_or(0, |tile| tile.0));
        if self.loose.contains_key(&(cell.y, cell.x)) {
            Arc::make_mut(&mut self.loose).remove(&(cell.y, cell.x));
        }
    }

    /// Every tile and its cell, row by row. Those that LDtk has stacked or shifted follow, in the
    /// file's order.
    pub fn tiles(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        let plain = self.tiles.iter().map(|(cell, bits)| (cell, Tile(bits)));
        let loose = self.loose_in(crate::cells::EVERYWHERE).into_iter();
        plain.chain(loose.map(|(cell, loose)| (cell, loose.tile)))
    }

    /// A cell's number in an IntGrid. 0 is empty.
    pub fn value(&self, cell: IVec2) -> u32 {
        self.values.get(cell)
    }

    /// Changes a cell's number. Its tiles stay, since only the editor has the rules that chose them.
    pub fn set_value(&mut self, cell: IVec2, value: u32) {
        self.values.set(cell, value);
    }

    /// Every cell whose number is not 0, row by row.
    pub fn values(&self) -> impl Iterator<Item = (IVec2, u32)> {
        self.values.iter()
    }

    /// What LDtk calls one of this IntGrid's numbers.
    pub fn value_name(&self, value: u32) -> Option<&str> {
        self.value_names.get(&value).map(String::as_str)
    }

    /// Its objects or entities, in the file's order.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The same, to change.
    pub fn objects_mut(&mut self) -> &mut Vec<Object> {
        Arc::make_mut(&mut self.objects)
    }

    /// Records what drawing must know of a tile that is put in the layer.
    #[inline]
    pub(crate) fn note(&mut self, tile: Tile) {
        self.ids = [self.ids[0].min(tile.id()), self.ids[1].max(tile.id())];
        self.flips |= tile.0 != tile.id();
        self.transposes |= tile.transposed();
    }

    /// The loose tiles in a range of cells, in the file's order.
    pub(crate) fn loose_in(&self, [min, max]: [IVec2; 2]) -> Vec<(IVec2, LooseTile)> {
        let mut found = Vec::new();
        if min.cmpgt(max).any() {
            return found;
        }
        let mut next = (min.y, min.x);
        // Each round takes one row, and skips what lies to the sides of the range.
        while let Some((&(y, _), _)) = self.loose.range(next..).next()
            && y <= max.y
        {
            for (&(_, x), stack) in self.loose.range((y, min.x)..=(y, max.x)) {
                found.extend(stack.iter().map(|&loose| (ivec2(x, y), loose)));
            }
            next = (y + 1, min.x);
        }
        found.sort_unstable_by_key(|(_, loose)| loose.order);
        found
    }
}
