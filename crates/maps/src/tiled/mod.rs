//! Tiled's files, as XML or JSON: <https://doc.mapeditor.org/en/stable/reference/tmx-map-format/>
//!
//! The `tiled` crate reads no JSON, keeps properties in hash maps, and inflates without a limit.

mod data;
mod layers;
mod objects;
mod properties;
mod tileset;

use crate::map::Palette;
use crate::node::Node;
use crate::reader::{Reader, check_limit, stem};
use crate::{Grid, Map, Orientation, Stagger};
use engine::Result;
use engine::glam::{IVec2, Vec2, ivec2};

/// The most maps in a world, and the most tile sets in a map.
const MAX_MAPS: usize = 4096;

/// The parts of a map that are read, or that only the editor needs.
const MAP_PARTS: &str = "version tiledversion type class orientation renderorder compressionlevel width \
    height tilewidth tileheight hexsidelength staggeraxis staggerindex skewx skewy parallaxoriginx \
    parallaxoriginy backgroundcolor nextlayerid nextobjectid infinite properties propertytypes \
    editorsettings tileset tilesets layer layers objectgroup imagelayer group";

pub(crate) fn map(reader: &mut Reader, root: &Node) -> Result<Map> {
    reader.check_parts(root, "a map", MAP_PARTS);
    let infinite = root.flag("infinite", false)?;
    let size = if infinite {
        ivec2(root.parse("width")?.unwrap_or(0), root.parse("height")?.unwrap_or(0))
    } else {
        data::size(root)?
    };
    let mut map = Map::new(grid(root)?, size);
    map.name = stem(&reader.source);
    map.class = root.string("class");
    map.background = root.color("backgroundcolor")?;
    map.parallax_origin = root.vector(["parallaxoriginx", "parallaxoriginy"], Vec2::ZERO)?;
    map.properties = properties::read(reader, root)?;
    map.draw_order = match root.text("renderorder").as_deref() {
        None | Some("right-down") => ivec2(1, 1),
        Some("right-up") => ivec2(1, -1),
        Some("left-down") => ivec2(-1, 1),
        Some("left-up") => ivec2(-1, -1),
        Some(_) => return Err(root.refuse("renderorder")),
    };

    let mut palette = read_tilesets(reader, root)?;
    layers::read(reader, root, &mut map, &mut palette, 0)?;
    map.palette = palette.into();
    if infinite {
        fit_to_tiles(&mut map);
    }
    Ok(map)
}

/// A map's tile sets. Each one's `firstgid` is the id that its first tile has in the map.
fn read_tilesets(reader: &mut Reader, root: &Node) -> Result<Palette> {
    let mut nodes = Vec::new();
    for node in root.all("tileset", "tilesets") {
        nodes.push((node.need::<u32>("firstgid")?, node));
        check_limit(root, nodes.len(), MAX_MAPS, "tile sets")?;
    }
    nodes.sort_by_key(|(first, _)| *first);

    let mut palette = Palette::default();
    for (first, node) in nodes {
        if first == 0 {
            return Err(node.refuse("firstgid"));
        }
        let tileset = tileset::read_or_load(reader, &node)?;
        reader.warnings.extend(tileset.warnings.iter().cloned());
        palette.add(first, tileset).map_err(|why| node.error(why))?;
    }
    Ok(palette)
}

/// A `.world` file, which says where each of several maps lies.
pub(crate) fn world(reader: &mut Reader, root: &Node) -> Result<Vec<Map>> {
    if let Some(pattern) = root.list("patterns").next() {
        reader.warn(&pattern, "a world's `patterns` are not supported; list its maps");
    }
    let mut maps = Vec::new();
    for entry in root.list("maps") {
        let mut map: Map = reader.load(&entry, &entry.need::<String>("fileName")?)?;
        map.position = entry.vector(["x", "y"], Vec2::ZERO)?;
        maps.push(map);
        check_limit(&entry, maps.len(), MAX_MAPS, "maps")?;
    }
    Ok(maps)
}

fn grid(root: &Node) -> Result<Grid> {
    let cell_size = tileset::tile_size(root)?;
    let by_columns = root.text("staggeraxis").as_deref() == Some("x");
    let stagger = match (by_columns, root.text("staggerindex").as_deref() == Some("even")) {
        (false, false) => Stagger::OddRows,
        (false, true) => Stagger::EvenRows,
        (true, false) => Stagger::OddColumns,
        (true, true) => Stagger::EvenColumns,
    };
    let orientation = match root.text("orientation").as_deref() {
        None | Some("orthogonal") => Orientation::Orthogonal,
        Some("isometric") => Orientation::Isometric,
        Some("staggered") => Orientation::Staggered(stagger),
        Some("hexagonal") => match root.float("hexsidelength", 0.0)? {
            side @ 0.0.. => Orientation::Hexagonal(stagger, side),
            _ => return Err(root.refuse("hexsidelength")),
        },
        Some("oblique") => {
            let skew = root.vector(["skewx", "skewy"], Vec2::ZERO)?;
            if skew.element_product() >= cell_size.element_product() {
                return Err(root.error("the skew leaves the cells no area"));
            }
            Orientation::Oblique(skew)
        }
        Some(_) => return Err(root.refuse("orientation")),
    };
    Ok(Grid::new(orientation, cell_size))
}

/// Gives an infinite map the size that Tiled does: all the blocks of 16 by 16 cells that hold a tile.
fn fit_to_tiles(map: &mut Map) {
    let mut min = IVec2::MAX;
    let mut max = IVec2::MIN;
    for (cell, _) in map.layers.iter().flat_map(|layer| layer.tiles.iter()) {
        min = min.min(cell & !15);
        max = max.max(cell | 15);
    }
    if min.cmple(max).all() {
        map.first_cell = min;
        map.size = max - min + 1;
    } else {
        map.size = IVec2::ONE;
    }
}
