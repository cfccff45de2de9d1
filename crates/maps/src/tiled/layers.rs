//! Layers and groups.

use super::{data, objects, properties, tileset};
use crate::layer::Backdrop;
use crate::map::Palette;
use crate::node::Node;
use crate::reading::{DEPTH, LAYERS, Reading, within};
use crate::tileset::Look;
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
    reading: &mut Reading,
    holder: &Node,
    map: &mut Map,
    palette: &mut Palette,
    depth: usize,
) -> Result<()> {
    within(holder, depth, DEPTH, "groups within groups")?;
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
                reading.warn(&node, format_args!("a layer of the type `{other:.60}` is left out"));
                continue;
            }
        };
        let mut layer = Layer { group, ..Layer::new(&node.string("name"), kind, map.grid) };
        read_style(reading, &node, &mut layer)?;
        match kind {
            LayerKind::Tiles => data::read(reading, &node, palette, &mut layer)?,
            LayerKind::Image => layer.backdrop = backdrop(reading, &node)?,
            LayerKind::Objects => {
                layer.top_down = node.text("draworder").as_deref() != Some("index");
                layer.objects = objects::read_all(reading, &node, &map.grid, palette)?.into();
            }
            _ => {}
        }
        // A group's blend mode goes to the layers in it that have none of their own.
        if let (Some(group), BlendMode::Normal) = (group, layer.blend) {
            layer.blend = map.layers[group].blend;
        }
        map.layers.push(layer);
        within(&node, map.layers.len(), LAYERS, "layers")?;
        if kind == LayerKind::Group {
            read(reading, &node, map, palette, depth + 1)?;
        }
    }
    Ok(())
}

fn read_style(reading: &mut Reading, node: &Node, layer: &mut Layer) -> Result<()> {
    reading.check_parts(node, "a layer", LAYER_PARTS);
    layer.class = node.string("class");
    layer.visible = node.flag("visible", true)?;
    layer.opacity = node.float("opacity", 1.0)?.clamp(0.0, 1.0);
    layer.tint = node.color("tintcolor")?.unwrap_or(Color::WHITE);
    layer.parallax = node.vector(["parallaxx", "parallaxy"], Vec2::ONE)?;
    layer.properties = properties::read(reading, node)?;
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
            reading.warn(node, format_args!("the blend mode `{other:.60}` is drawn as `normal`"));
            BlendMode::Normal
        }
    };
    Ok(())
}

/// The map is of use without an image layer's picture, so a missing one is only a warning.
fn backdrop(reading: &mut Reading, node: &Node) -> Result<Option<Backdrop>> {
    let repeat = [node.flag("repeatx", false)?, node.flag("repeaty", false)?];
    let texture = tileset::picture(reading, node).unwrap_or_else(|why| {
        let why = why.to_string();
        reading.warn(
            node,
            format_args!("an image layer is blank: {}", why.lines().next().unwrap_or("")),
        );
        None
    });
    Ok(texture.map(|texture| {
        let area = Rect::at(Vec2::ZERO, reading.loader.assets().size(texture));
        Backdrop { look: Look::new(texture, area), area, repeat }
    }))
}
