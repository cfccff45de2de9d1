//! The map: its layers, and the tile sets that they share.

use crate::grid::bounds_of;
use crate::tileset::{MAX_TILES, TileImage};
use crate::{Grid, Layer, LayerKind, Object, Orientation, Properties, Tile, TileInfo, Tileset};
use engine::glam::{IVec2, UVec2, Vec2, Vec4};
use engine::{Checksum, Color, Context, Error, Rect, Result, Texture};
use std::sync::Arc;

/// A tile map, made in code or loaded from Tiled or LDtk. A clone shares all of its cells.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Map {
    /// The level's name in LDtk, or the name of Tiled's file without its extension.
    pub name: String,
    /// Its class in Tiled.
    pub class: String,
    /// Its IID in LDtk.
    pub id: String,
    /// The name of the LDtk world that it is in.
    pub world: String,
    /// Where it lies in its world. Drawing and colliders do not add this.
    pub position: Vec2,
    /// Which storey of its LDtk world it is on.
    pub depth: i32,
    /// Where its cells are.
    pub grid: Grid,
    /// Its first column and row. They are 0 unless it is one of Tiled's infinite maps.
    pub first_cell: IVec2,
    /// Its columns and rows. An infinite map has as many as hold its tiles.
    pub size: IVec2,
    /// The colour that the editor shows behind it. It is not drawn.
    pub background: Option<Color>,
    /// With the camera at this point, parallax moves no layer.
    pub parallax_origin: Vec2,
    /// Its properties.
    pub properties: Properties,
    pub(crate) layers: Vec<Layer>,
    /// The directions in which columns and rows are drawn. Each is 1 or -1.
    pub(crate) draw_order: IVec2,
    /// An LDtk level's size, which need not be whole cells.
    pub(crate) pixel_size: Option<Vec2>,
    pub(crate) palette: Arc<Palette>,
    pub(crate) warnings: Arc<Vec<Error>>,
}

/// All of a map's tiles, by their ids.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Palette {
    /// Each with the id of its first tile, in the order of those.
    pub sets: Vec<(u32, Tileset)>,
    pub looks: Vec<Option<TileImage>>,
    /// The top left pixel of each in its texture, or [`Palette::ANIMATED`]. It is all that the
    /// drawing of plain tiles needs, and is small enough to stay in the processor's cache.
    pub corners: Vec<UVec2>,
    /// For each tile set, the texture and the size that all of its tiles have, if none is offset.
    pub sheets: Vec<Option<(Texture, Vec2)>>,
    /// The ids of the animated tiles, in order.
    pub animated: Vec<u32>,
    /// A hash of where in its texture each tile is.
    pub fingerprint: u64,
    /// The longest side of any tile.
    pub longest: f32,
    /// The farthest that any tile is offset, in pixels, or in cells if it is scaled to them.
    pub farthest: f32,
    pub farthest_in_cells: f32,
}

impl Palette {
    pub const ANIMATED: UVec2 = UVec2::MAX;

    pub fn next_id(&self) -> u32 {
        self.looks.len().max(1) as u32
    }

    /// Adds a tile set at an id that is past those of the others' first tiles.
    pub fn add(&mut self, first: u32, tileset: Tileset) -> Result<()> {
        if first.saturating_add(tileset.count()) > MAX_TILES {
            return Err(Error::new(format_args!("too many tiles: the limit is {MAX_TILES}")));
        }
        // If a picture has grown since the map was saved, its set's last ids belong to this one.
        self.looks.resize(first as usize, None);
        self.corners.resize(first as usize, Self::ANIMATED);
        self.animated.retain(|&id| id < first);
        self.looks.extend(tileset.looks.iter());

        // Note where each tile is in its texture, or that it is animated.
        let mut fingerprint = Checksum::default();
        fingerprint.add(&(self.fingerprint, first));
        for (number, look) in (0..).zip(tileset.looks.iter()) {
            let still = tileset.info(number).is_none_or(|info| info.animation.is_empty());
            if !still {
                self.animated.push(first + number);
            }
            fingerprint.add(&look.map(|look| look.source.min));
            self.corners.push(match look {
                Some(look) if still => look.source.min.as_uvec2(),
                _ => Self::ANIMATED,
            });
        }
        self.fingerprint = fingerprint.value();

        // Note whether the set is a uniform sheet, which can be drawn the quick way.
        let sheet = |look: &Option<TileImage>| {
            let look = look.filter(|look| look.offset == Vec2::ZERO)?;
            Some((look.texture, look.source.size()))
        };
        let common = tileset.looks.first().and_then(sheet);
        let uniform = tileset.looks.iter().all(|look| sheet(look) == common);
        self.sheets.push(if uniform { common } else { None });

        // Note how far its tiles reach out of their cells, so that culling can allow for that.
        for look in tileset.looks.iter().flatten() {
            self.longest = self.longest.max(look.source.size().max_element());
            if look.fills_cell {
                let cells = look.offset.abs() / look.source.size();
                self.farthest_in_cells = self.farthest_in_cells.max(cells.max_element());
            } else {
                self.farthest = self.farthest.max(look.offset.abs().max_element());
            }
        }
        self.sets.push((first, tileset));
        Ok(())
    }

    pub fn look(&self, id: u32) -> Option<&TileImage> {
        self.looks.get(id as usize)?.as_ref()
    }

    /// The tile set that an id is in, and the id of its first tile.
    pub fn set_of(&self, id: u32) -> Option<&(u32, Tileset)> {
        self.sets.get(self.sets.partition_point(|set| set.0 <= id).checked_sub(1)?)
    }

    pub fn info(&self, id: u32) -> Option<&TileInfo> {
        self.set_of(id).and_then(|(first, tileset)| tileset.info(id - first))
    }
}

/// A layer's settings, with those of the groups around it.
#[derive(Clone, Copy)]
pub(crate) struct LayerStyle {
    pub visible: bool,
    /// Red, green, blue and opacity, from 0 to 1.
    pub color: Vec4,
    pub offset: Vec2,
    pub parallax: Vec2,
}

impl Map {
    /// A map with no layers and no tile sets. `size` is its columns and rows.
    pub fn new(mut grid: Grid, size: IVec2) -> Self {
        if grid.orientation == Orientation::Isometric && grid.origin == Vec2::ZERO {
            grid.origin.x = (size.y as f32 * grid.cell_size.x / 2.0).floor();
        }
        Self {
            name: String::new(),
            class: String::new(),
            id: String::new(),
            world: String::new(),
            position: Vec2::ZERO,
            depth: 0,
            grid,
            first_cell: IVec2::ZERO,
            size,
            background: None,
            parallax_origin: Vec2::ZERO,
            properties: Properties::default(),
            layers: Vec::new(),
            draw_order: IVec2::ONE,
            pixel_size: None,
            palette: Arc::default(),
            warnings: Arc::default(),
        }
    }

    /// Adds a tile set, and gives the id that its first tile has in this map.
    ///
    /// # Panics
    /// If the map would have over 2²⁰ tiles to choose from.
    #[track_caller]
    pub fn add_tileset(&mut self, tileset: Tileset) -> u32 {
        let first = self.palette.next_id();
        Arc::make_mut(&mut self.palette).add(first, tileset).expect("a map has at most 2²⁰ tiles");
        first
    }

    /// Its tile sets, each with the id of its first tile.
    pub fn tilesets(&self) -> impl Iterator<Item = (u32, &Tileset)> {
        self.palette.sets.iter().map(|(first, tileset)| (*first, tileset))
    }

    /// A tile's class, properties, shapes and animation, if it has any.
    pub fn tile_info(&self, tile: Tile) -> Option<&TileInfo> {
        self.palette.info(tile.id())
    }

    /// A tile's texture, and its pixels there.
    pub fn tile_source(&self, tile: Tile) -> Option<(Texture, Rect)> {
        self.palette.look(tile.id()).map(|look| (look.texture, look.source))
    }

    /// Adds an empty layer on top of the others.
    pub fn add_layer(&mut self, name: &str, kind: LayerKind) -> &mut Layer {
        self.layers.push_mut(Layer::new(name, kind, self.grid))
    }

    /// Every layer, from the bottom up. A group comes just before the layers in it.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The same, to change.
    pub fn layers_mut(&mut self) -> &mut [Layer] {
        &mut self.layers
    }

    /// The first layer called `name`. `"cave/floor"` is the layer `floor` in the group `cave`. The
    /// error lists the names that there are.
    pub fn layer(&self, name: &str) -> Result<&Layer> {
        Ok(&self.layers[self.find(name)?])
    }

    /// The same, to change.
    pub fn layer_mut(&mut self, name: &str) -> Result<&mut Layer> {
        let index = self.find(name)?;
        Ok(&mut self.layers[index])
    }

    /// The objects of all layers, from the bottom layer up.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.layers.iter().flat_map(Layer::objects)
    }

    /// The object with this [`id`](Object::id).
    pub fn object(&self, id: &str) -> Option<&Object> {
        self.objects().find(|object| object.id == id)
    }

    /// How far one of its layers is moved, by its own offset and those of its groups. Add it to a
    /// point of the layer to get the point of the map.
    pub fn layer_offset(&self, layer: &Layer) -> Vec2 {
        self.style(layer).offset
    }

    /// The pixels that its cells cover.
    pub fn bounds(&self) -> Rect {
        match self.pixel_size {
            Some(size) => Rect::at(Vec2::ZERO, size),
            None => self.grid.bounds(self.first_cell, self.size),
        }
    }

    /// What its files say that is not honoured. Loading also writes these to standard error.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// Frees the textures of its tile sets and image layers, which its clones share, and so do the
    /// other levels that were loaded with it.
    pub fn free(&self, cx: &mut Context) {
        let backdrops = self.layers.iter().filter_map(|layer| layer.backdrop.as_ref());
        let looks = self.palette.looks.iter().flatten().chain(backdrops.map(|it| &it.look));
        let mut textures: Vec<_> = looks.map(|look| look.texture).collect();
        textures.dedup();
        for texture in textures {
            cx.free(texture);
        }
    }

    /// What the editor's own export shows. Tiled 1.8 makes room for every layer's offset.
    pub(crate) fn export_bounds(&self) -> Rect {
        let bounds = self.bounds();
        if self.pixel_size.is_some() {
            return bounds;
        }
        let layers = self.layers.iter().filter(|layer| layer.kind != LayerKind::Group);
        let margins = bounds_of(layers.map(|layer| self.layer_offset(layer)).chain([Vec2::ZERO]));
        let min = bounds.min.trunc();
        let max = min + bounds.size().floor();
        Rect { min: min + margins.min.floor(), max: max + margins.max.ceil() }
    }

    /// A layer's settings, combined with those of its groups.
    pub(crate) fn style(&self, layer: &Layer) -> LayerStyle {
        let tint = [layer.tint.r, layer.tint.g, layer.tint.b, layer.tint.a].map(f32::from);
        let mut color = Vec4::from(tint) / 255.0;
        color.w *= layer.opacity;
        let Layer { visible, offset, parallax, .. } = *layer;
        let mut style = LayerStyle { visible, color, offset, parallax };
        if let Some(group) = self.group_of(layer) {
            let outer = self.style(group);
            style.visible &= outer.visible;
            style.color *= outer.color;
            style.offset += outer.offset;
            style.parallax *= outer.parallax;
        }
        style
    }

    /// The layer called `name` and, if it is a group, all the layers in it.
    pub(crate) fn family(&self, name: &str) -> Result<&[Layer]> {
        let first = self.find(name)?;
        let inside = |layer: &&Layer| layer.group.is_some_and(|group| group >= first);
        let count = self.layers[first + 1..].iter().take_while(inside).count();
        Ok(&self.layers[first..=first + count])
    }

    fn group_of(&self, layer: &Layer) -> Option<&Layer> {
        self.layers.get(layer.group?)
    }

    fn find(&self, name: &str) -> Result<usize> {
        self.layers.iter().position(|layer| self.is_named(layer, name)).ok_or_else(|| {
            let names: Vec<_> = self.layers.iter().map(|layer| &layer.name).take(40).collect();
            Error::new(format_args!("the map has no layer called {name:?}; it has {names:?}"))
        })
    }

    /// Whether `path` is the layer's name, after the names of none, some or all of its groups.
    fn is_named(&self, layer: &Layer, path: &str) -> bool {
        let Some(rest) = path.strip_suffix(&layer.name) else { return false };
        let outer = rest.strip_suffix('/').zip(self.group_of(layer));
        rest.is_empty() || outer.is_some_and(|(path, group)| self.is_named(group, path))
    }
}
