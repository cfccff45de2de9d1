//! Layers and groups.

use super::{data, objects, properties, tileset};
use crate::layer::LayerImage;
use crate::map::Palette;
use crate::node::Node;
use crate::reader::{MAX_DEPTH, MAX_LAYERS, Reader, check_limit};
use crate::tileset::TileImage;
use crate::{Layer, LayerKind, Map};
use engine::glam::Vec2;
use engine::{BlendMode, Color, Rect, Result};

/// The parts of a layer that are read, or that only the editor needs.
const LAYER_PARTS: &str = "id name type class x y width height startx starty opacity visible locked \
    tintcolor offsetx offsety parallaxx parallaxy mode properties propertytypes data chunks encoding \
    compression color draworder object objects image imagewidth imageheight transparentcolor repeatx \
    repeaty layer layers objectgroup imagelayer group";

/// Adds the layers in `holder`, which is the map, or the group that was added last and lies so deep.
pub(super) fn read(
    reader: &mut Reader,
    holder: &Node,
    map: &mut Map,
    palette: &mut Palette,
    depth: usize,
) -> Result<()> {
    check_limit(holder, depth, MAX_DEPTH, "groups within groups")?;
    let group = if depth > 0 { Some(map.layers.len() - 1) } else { None };
    let nodes = if holder.is_xml() { holder.items() } else { Box::new(holder.list("layers")) };
    for node in nodes {
        let kind = match &*node.kind() {
            "layer" | "tilelayer" => LayerKind::Tiles,
            "objectgroup" => LayerKind::Objects,
            "imagelayer" => LayerKind::Image,
            "group" => LayerKind::Group,
            // An XML map's other children are not layers, and were checked as its parts.
            _ if node.is_xml() => continue,
            other => {
                reader.warn(&node, format_args!("a layer of the type `{other:.60}` is left out"));
                continue;
            }
        };
        let mut layer = Layer { group, ..Layer::new(&node.string("name"), kind, map.grid) };
        read_style(reader, &node, &mut layer)?;
        match kind {
            LayerKind::Tiles => data::read(reader, &node, palette, &mut layer)?,
            LayerKind::Image => layer.backdrop = backdrop(reader, &node)?,
            LayerKind::Objects => {
                layer.top_down = node.text("draworder").as_deref() != Some("index");
                layer.objects = objects::read_all(reader, &node, &map.grid, palette)?.into();
            }
            _ => {}
        }
        // A group's blend mode goes to the layers in it that have none of their own.
        if let (Some(group), BlendMode::Normal) = (group, layer.blend) {
            layer.blend = map.layers[group].blend;
        }
        map.layers.push(layer);
        check_limit(&node, map.layers.len(), MAX_LAYERS, "layers")?;
        if kind == LayerKind::Group {
            read(reader, &node, map, palette, depth + 1)?;
        }
    }
    Ok(())
}

fn read_style(reader: &mut Reader, node: &Node, layer: &mut Layer) -> Result<()> {
    reader.check_parts(node, "a layer", LAYER_PARTS);
    layer.class = node.string("class");
    layer.visible = node.flag("visible", true)?;
    layer.opacity = node.float("opacity", 1.0)?.clamp(0.0, 1.0);
    layer.tint = node.color("tintcolor")?.unwrap_or(Color::WHITE);
    layer.parallax = node.vector(["parallaxx", "parallaxy"], Vec2::ONE)?;
    layer.properties = properties::read(reader, node)?;
    // Before there were offsets, `x` and `y` moved a picture by pixels and tiles by cells.
    let old = node.vector(["x", "y"], Vec2::ZERO)?;
    layer.offset = match layer.kind {
        LayerKind::Image => node.vector(["offsetx", "offsety"], old)?,
        LayerKind::Tiles => {
            let moved = layer.grid.center(old.as_ivec2()) - layer.grid.center(Default::default());
            node.vector(["offsetx", "offsety"], Vec2::ZERO)? + moved
        }
        _ => node.vector(["offsetx", "offsety"], Vec2::ZERO)?,
    };
    layer.blend = match node.text("mode").as_deref() {
        None | Some("normal") => BlendMode::Normal,
        Some("add") => BlendMode::Add,
        Some("multiply") => BlendMode::Multiply,
        Some("screen") => BlendMode::Screen,
        Some(other) => {
            reader.warn(node, format_args!("the blend mode `{other:.60}` is drawn as `normal`"));
            BlendMode::Normal
        }
    };
    Ok(())
}

/// The map is of use without an image layer's picture, so a missing one is only a warning.
fn backdrop(reader: &mut Reader, node: &Node) -> Result<Option<LayerImage>> {
    let repeat = [node.flag("repeatx", false)?, node.flag("repeaty", false)?];
    let texture = tileset::picture(reader, node).unwrap_or_else(|why| {
        let why = why.to_string();
        reader.warn(
            node,
            format_args!("an image layer is blank: {}", why.lines().next().unwrap_or("")),
        );
        None
    });
    Ok(texture.map(|texture| {
        let area = Rect::at(Vec2::ZERO, reader.loader.assets().size(texture));
        LayerImage { look: TileImage::new(texture, area), area, repeat }
    }))
}
