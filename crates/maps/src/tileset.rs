//! Tile sets: what each tile looks like, and what else is known of it.

use crate::{Object, Properties, Tile};
use engine::glam::{Affine2, Mat2, Vec2, vec2};
use engine::{Assets, Rect, Texture};
use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_3;
use std::sync::Arc;

/// The most tiles that a map's tile sets may number.
pub(crate) const MAX_TILES: u32 = 1 << 20;

/// Tiles, numbered from 0. It is cut from a texture in code, or loaded from a TSX or TSJ file.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Tileset {
    /// Its name in the editor.
    pub name: String,
    /// Its own properties.
    pub properties: Properties,
    /// By number. A collection of images may have gaps.
    pub(crate) looks: Arc<Vec<Option<TileImage>>>,
    pub(crate) infos: Arc<BTreeMap<u32, TileInfo>>,
    /// The origin of an object that shows one of its tiles, unless the map's orientation decides.
    pub(crate) object_origin: Option<Vec2>,
    /// What its file says that is not honoured.
    pub(crate) warnings: Vec<engine::Error>,
}

/// What is known of a tile beyond its picture.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TileInfo {
    /// Its class in Tiled.
    pub class: String,
    /// From LDtk, each of its enum tags is `true`, and its custom data is the text `data`.
    pub properties: Properties,
    /// Its collision shapes, in its own pixels.
    pub shapes: Vec<Object>,
    /// The tiles of its set that it shows in turn, and for how many milliseconds.
    pub animation: Vec<(u32, u32)>,
}

/// A tile's picture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct TileImage {
    pub texture: Texture,
    pub source: Rect,
    /// How far it is drawn from its place, in its own pixels.
    pub offset: Vec2,
    /// Whether it is scaled to the size of a cell.
    pub fills_cell: bool,
    /// Whether scaling keeps its proportions.
    pub keeps_aspect: bool,
}

impl TileImage {
    pub fn new(texture: Texture, source: Rect) -> Self {
        Self { texture, source, offset: Vec2::ZERO, fills_cell: false, keeps_aspect: false }
    }

    /// The box that it has in a cell whose bottom left is `foot`.
    pub fn slot(&self, foot: Vec2, cell_size: Vec2) -> Rect {
        let size = if self.fills_cell { cell_size } else { self.source.size() };
        Rect::at(foot - size.with_x(0.0), size)
    }

    /// From its own pixels to the place that they have when `tile` is drawn in `slot`.
    pub fn place(&self, tile: Tile, slot: Rect, hexagonal: bool) -> Affine2 {
        let mut scale = slot.size() / self.source.size();
        if self.keeps_aspect {
            scale = Vec2::splat(scale.min_element());
        }
        let mut center = slot.center() + self.offset * scale;
        let (flip_x, flip_y) = tile.flipped();
        let flip = vec2(if flip_x { -1.0 } else { 1.0 }, if flip_y { -1.0 } else { 1.0 });
        let flip = Mat2::from_diagonal(flip);
        let turn = match tile.hex_turns() {
            3 if hexagonal => -flip,
            turns @ 1.. if hexagonal => Mat2::from_angle(turns as f32 * FRAC_PI_3) * flip,
            _ if tile.transposed() => {
                // Width and height change places, and the bottom left corner stays.
                center += (slot.height() - slot.width()) / 2.0;
                flip * Mat2::from_cols(Vec2::Y, Vec2::X)
            }
            _ => flip,
        };
        let axes = turn * Mat2::from_diagonal(scale);
        Affine2::from_mat2_translation(axes, center - axes * self.source.size() / 2.0)
    }
}

impl Tileset {
    /// Cuts a texture into tiles of one size, row by row. `margin` pixels lie above and to the left
    /// of them all, and `spacing` pixels between them.
    ///
    /// # Panics
    /// If that makes over 2²⁰ tiles.
    #[track_caller]
    pub fn new(
        assets: &Assets,
        texture: Texture,
        tile_size: Vec2,
        margin: f32,
        spacing: f32,
    ) -> Self {
        Self::cut(texture, assets.size(texture), tile_size, margin, spacing)
            .expect("a tile set has at most 2²⁰ tiles")
    }

    /// How many numbers its tiles take.
    pub fn count(&self) -> u32 {
        self.looks.len() as u32
    }

    /// The texture and the pixels of the tile with this number.
    pub fn source(&self, number: u32) -> Option<(Texture, Rect)> {
        self.looks.get(number as usize)?.map(|look| (look.texture, look.source))
    }

    /// What is known of the tile with this number, if anything is.
    pub fn info(&self, number: u32) -> Option<&TileInfo> {
        self.infos.get(&number)
    }

    /// The same, to change or to fill in.
    pub fn info_mut(&mut self, number: u32) -> &mut TileInfo {
        Arc::make_mut(&mut self.infos).entry(number).or_default()
    }

    pub(crate) fn cut(
        texture: Texture,
        image_size: Vec2,
        tile_size: Vec2,
        margin: f32,
        spacing: f32,
    ) -> Option<Self> {
        let pitch = tile_size + spacing;
        let cells = ((image_size - margin + spacing) / pitch).as_uvec2();
        let count = cells.x.checked_mul(cells.y).filter(|&count| count <= MAX_TILES)?;
        let look = |number: u32| {
            let cell = vec2((number % cells.x) as f32, (number / cells.x) as f32);
            Some(TileImage::new(texture, Rect::at(cell * pitch + margin, tile_size)))
        };
        Some(Self::of((0..count).map(look).collect()))
    }

    pub(crate) fn of(looks: Vec<Option<TileImage>>) -> Self {
        Self {
            name: String::new(),
            properties: Properties::default(),
            looks: looks.into(),
            infos: Arc::default(),
            object_origin: None,
            warnings: Vec::new(),
        }
    }
}
