//! A project's tile sets, each loaded when something first uses it.

use crate::map::Palette;
use crate::node::Node;
use crate::reader::Reader;
use crate::tileset::{MAX_TILES, TileImage};
use crate::{Tile, Tileset, Value};
use engine::glam::{Vec2, vec2};
use engine::{Rect, Result, Texture};
use std::collections::BTreeMap;

pub(super) struct Tilesets<'a> {
    nodes: BTreeMap<i64, Node<'a>>,
    /// `None` for one that has no picture.
    loaded: BTreeMap<i64, Option<Loaded>>,
    /// The ids of the parts of pictures that are no tile of their set.
    parts: BTreeMap<(i64, [u32; 4], bool), u32>,
    pub palette: Palette,
}

#[derive(Clone, Copy)]
pub(super) struct Loaded {
    uid: i64,
    texture: Texture,
    first: u32,
    columns: u32,
    padding: f32,
    pitch: f32,
    pub tile_size: f32,
}

impl<'a> Tilesets<'a> {
    pub fn new(nodes: BTreeMap<i64, Node<'a>>) -> Self {
        Self { nodes, loaded: BTreeMap::new(), parts: BTreeMap::new(), palette: Palette::default() }
    }

    /// The tile set that `user` names, if it has a picture.
    pub fn get(&mut self, reader: &mut Reader, user: &Node, uid: i64) -> Result<Option<Loaded>> {
        if let Some(&loaded) = self.loaded.get(&uid) {
            return Ok(loaded);
        }
        let node = self.nodes.get(&uid).cloned();
        let node = node.ok_or_else(|| user.error(format_args!("no tile set has the uid {uid}")))?;
        let loaded = match node.text("relPath") {
            // The definition is in the project's file, even if its user is in a level's.
            Some(name) => Some(
                self.load(reader, &node, uid, &name)
                    .map_err(|why| why.in_file(reader.loader.describe(&reader.source)))?,
            ),
            None => {
                let name = node.string("identifier");
                reader.warn(
                    user,
                    format_args!("the tile set {name:.60} has no file, so its tiles are left out"),
                );
                None
            }
        };
        self.loaded.insert(uid, loaded);
        Ok(loaded)
    }

    /// The tile that shows `source`. Any part of the picture may be one.
    pub fn tile(
        &mut self,
        user: &Node,
        set: Loaded,
        source: Rect,
        keeps_aspect: bool,
    ) -> Result<Tile> {
        let cell = ((source.min - set.padding) / set.pitch).as_uvec2();
        let id =
            set.first.saturating_add(cell.y.saturating_mul(set.columns)).saturating_add(cell.x);
        let look = TileImage { keeps_aspect, ..TileImage::new(set.texture, source) };
        if self.palette.look(id) == Some(&look) {
            return Ok(Tile::new(id));
        }
        if source.min.min_element() < 0.0 || source.size().min_element() < 1.0 {
            return Err(user.error("the tile's part of its picture is empty"));
        }
        let corners = [source.min.x, source.min.y, source.max.x, source.max.y].map(f32::to_bits);
        let next = self.palette.next_id();
        let id = *self.parts.entry((set.uid, corners, keeps_aspect)).or_insert(next);
        if id == next {
            self.palette.add(id, Tileset::of(vec![Some(look)])).map_err(|why| user.error(why))?;
        }
        Ok(Tile::new(id))
    }

    /// The tile that an entity or a field names by a rectangle.
    pub fn tile_of_rect(
        &mut self,
        reader: &mut Reader,
        node: &Node,
        keeps_aspect: bool,
    ) -> Result<Option<Tile>> {
        let Some(set) = self.get(reader, node, node.need("tilesetUid")?)? else { return Ok(None) };
        // Until LDtk 1.0 it was an array.
        let source = match node.floats("srcRect")? {
            Some([x, y, width, height]) => Rect::new(x, y, width, height),
            None => {
                Rect::at(node.vector(["x", "y"], Vec2::ZERO)?, node.vector(["w", "h"], Vec2::ZERO)?)
            }
        };
        self.tile(node, set, source, keeps_aspect).map(Some)
    }

    fn load(&mut self, reader: &mut Reader, node: &Node, uid: i64, name: &str) -> Result<Loaded> {
        let texture = reader.texture(node, name)?;
        let pixels = |name| node.parse::<u16>(name).map(|pixels| f32::from(pixels.unwrap_or(0)));
        let tile_size = pixels("tileGridSize")?;
        if tile_size == 0.0 {
            return Err(node.refuse("tileGridSize"));
        }
        let padding = pixels("padding")?;
        let spacing = pixels("spacing")?;
        let pitch = tile_size + spacing;
        // LDtk numbers a part of a tile at the edge too.
        let size = node.vector(["pxWid", "pxHei"], reader.loader.assets().size(texture))?;
        let cells = ((size - 2.0 * padding) / pitch).ceil();
        let cut_size = cells * pitch + padding - spacing;
        let mut tileset =
            Tileset::cut(texture, cut_size, vec2(tile_size, tile_size), padding, spacing)
                .ok_or_else(|| {
                    node.error(format_args!("too many tiles: the limit is {MAX_TILES}"))
                })?;
        tileset.name = node.string("identifier");
        for tag in node.list("enumTags") {
            let name = tag.string("enumValueId");
            for number in tag.list("tileIds") {
                let number = number.content().parse().map_err(|_| tag.refuse("tileIds"))?;
                tileset.info_mut(number).properties.set(&name, Value::Bool(true));
            }
        }
        for custom in node.list("customData") {
            let properties = &mut tileset.info_mut(custom.need("tileId")?).properties;
            properties.set("data", Value::Text(custom.string("data")));
        }
        let first = self.palette.next_id();
        self.palette.add(first, tileset).map_err(|why| node.error(why))?;
        Ok(Loaded { uid, texture, first, columns: cells.x as u32, padding, pitch, tile_size })
    }
}
