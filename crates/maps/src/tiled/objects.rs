//! Objects and their templates.

use super::{properties, tileset};
use crate::map::Palette;
use crate::node::{Document, Node};
use crate::reader::Reader;
use crate::{Figure, Grid, Object, Orientation, Text, Tile, Tileset};
use engine::glam::{Vec2, vec2};
use engine::{Color, Error, Format, Loader, Rect, Result, Source};
use std::sync::Arc;

const OBJECT_PARTS: &str = "id name type class x y width height rotation opacity gid visible template \
    properties propertytypes ellipse capsule point polygon polyline text";

/// An object that others start from. Its tile is numbered from 1 in its own tile set.
#[derive(Clone)]
struct Template {
    object: Object,
    tileset: Option<Tileset>,
    warnings: Vec<Error>,
}

impl Format for Template {
    fn read(loader: &mut Loader, source: &Source) -> Result<Self> {
        let text = loader.text(source)?;
        let document = Document::parse(&text)?;
        let root = document.root();
        let node =
            root.child("object").ok_or_else(|| root.error("a template needs an `object`"))?;
        let reader = &mut Reader::new(loader, source);
        let mut palette = Palette::default();
        if let Some(set) = root.child("tileset") {
            let tileset = tileset::read_or_load(reader, &set)?;
            palette
                .add(set.need::<u32>("firstgid")?.max(1), tileset)
                .map_err(|why| set.error(why))?;
        }
        let mut object = read_stored(reader, &node, &mut palette)?;

        // Number its tile within its own set, since each map that uses it numbers that set anew.
        let mut tileset = None;
        if let Some(tile) = object.tile.take()
            && let Some((first, set)) = palette.set_of(tile.id())
        {
            object.tile = Some(tile.with_id(tile.id() - first + 1));
            tileset = Some(set.clone());
        }
        Ok(Self { object, tileset, warnings: std::mem::take(&mut reader.warnings) })
    }
}

/// The objects of a layer, or the collision shapes of a tile.
pub(super) fn read_all(
    reader: &mut Reader,
    group: &Node,
    grid: &Grid,
    palette: &mut Palette,
) -> Result<Vec<Object>> {
    let projection = grid.projection();
    let mut objects = Vec::new();
    for node in group.all("object", "objects") {
        reader.count_object(&node)?;
        let mut object = read_stored(reader, &node, palette)?;
        object.position = projection.transform_point2(object.position);
        if let Some(tile) = object.tile {
            // An object with a tile stands upright on its position.
            let foot =
                vec2(if grid.orientation == Orientation::Isometric { 0.5 } else { 0.0 }, 1.0);
            let set = palette.set_of(tile.id());
            object.origin = set.and_then(|set| set.1.object_origin).unwrap_or(foot);
            match palette.look(tile.id()) {
                Some(look) => {
                    let unset = object.size.cmpeq(Vec2::ZERO);
                    object.size = Vec2::select(unset, look.source.size(), object.size);
                }
                None => reader.warn_of_tile(&node, tile.id(), grid.cell_at(object.position)),
            }
            if let Some(info) = palette.info(tile.id()) {
                object.properties.inherit(&info.properties);
                if object.class.is_empty() {
                    object.class.clone_from(&info.class);
                }
            }
        } else if !matches!(object.figure, Figure::Text(_)) {
            object.slant = projection.matrix2;
        }
        objects.push(object);
    }
    Ok(objects)
}

/// An object as its file has it, over what its template has.
fn read_stored(reader: &mut Reader, node: &Node, palette: &mut Palette) -> Result<Object> {
    reader.check_parts(node, "an object", OBJECT_PARTS);
    let mut object = match node.text("template") {
        Some(name) => instantiate(reader, node, &name, palette)?,
        None => Object::new("", Rect::default()),
    };
    let mut own = properties::read(reader, node)?;
    own.inherit(&object.properties);
    object.properties = own;
    object.id = node.string("id");
    if let Some(name) = node.text("name").filter(|name| !name.is_empty()) {
        object.name = name.into();
    }
    if let Some(class) = node.text("class").or(node.text("type")).filter(|class| !class.is_empty())
    {
        object.class = class.into();
    }
    object.position = node.vector(["x", "y"], Vec2::ZERO)?;
    object.size = node.vector(["width", "height"], object.size)?;
    if node.text("rotation").is_some() {
        object.rotation = node.float("rotation", 0.0)?.to_radians();
    }
    object.visible = node.flag("visible", object.visible)?;
    object.opacity = node.float("opacity", object.opacity)?.clamp(0.0, 1.0);
    if let Some(gid) = node.parse("gid")? {
        object.tile = Tile::from_bits(gid);
    }
    if let Some(figure) = figure(reader, node)? {
        object.figure = figure;
    }
    Ok(object)
}

/// The object of the template called `name`, with its tile numbered as in this map.
fn instantiate(
    reader: &mut Reader,
    node: &Node,
    name: &str,
    palette: &mut Palette,
) -> Result<Object> {
    let Template { mut object, tileset, warnings } = reader.load(node, name)?;
    for warning in warnings {
        if !reader.warnings.contains(&warning) {
            reader.warnings.push(warning);
        }
    }
    if let Some((tile, tileset)) = object.tile.zip(tileset) {
        // One file gives one tile set, however often it is loaded. The map may not list it.
        let known = palette.sets.iter().find(|set| Arc::ptr_eq(&set.1.looks, &tileset.looks));
        let first = known.map_or(palette.next_id(), |set| set.0);
        if known.is_none() {
            palette.add(first, tileset).map_err(|why| node.error(why))?;
        }
        object.tile = Some(tile.with_id((tile.id() - 1 + first) & Tile::ID));
    }
    Ok(object)
}

fn figure(reader: &mut Reader, node: &Node) -> Result<Option<Figure>> {
    // XML has an empty element where JSON has `true`.
    let is = |name| node.child(name).is_some_and(|child| child.content() != "false");
    Ok(Some(if is("ellipse") {
        Figure::Ellipse
    } else if is("capsule") {
        Figure::Capsule
    } else if is("point") {
        Figure::Point
    } else if let Some(polygon) = node.child("polygon") {
        Figure::Polygon(points(&polygon)?)
    } else if let Some(polyline) = node.child("polyline") {
        Figure::Polyline(points(&polyline)?)
    } else if let Some(node) = node.child("text") {
        Figure::Text(text(reader, &node)?.into())
    } else {
        return Ok(None);
    }))
}

fn points(node: &Node) -> Result<Arc<[Vec2]>> {
    if !node.is_xml() {
        return node.items().map(|point| point.vector(["x", "y"], Vec2::ZERO)).collect();
    }
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(vec2(x.parse().ok()?, y.parse().ok()?)).filter(|point| point.is_finite())
    };
    let points: Option<_> = node.string("points").split_whitespace().map(point).collect();
    points.ok_or_else(|| node.refuse("points"))
}

fn text(reader: &mut Reader, node: &Node) -> Result<Text> {
    for style in ["italic", "underline", "strikeout"] {
        if node.flag(style, false)? {
            reader.warn(node, format_args!("text is not drawn with `{style}`"));
        }
    }
    if let Some(family) = node.text("fontfamily").filter(|family| family != "sans-serif") {
        reader.warn(node, format_args!("text is drawn in the built-in font, not in {family:.60}"));
    }
    let align = |name| match node.text(name).as_deref() {
        Some("center") => 0.5,
        Some("right" | "bottom") => 1.0,
        _ => 0.0,
    };
    if node.text("halign").as_deref() == Some("justify") {
        reader.warn(node, "text is not justified");
    }
    Ok(Text {
        text: if node.is_xml() { node.content().into() } else { node.string("text") },
        size: node.float("pixelsize", 16.0)?,
        color: node.color("color")?.unwrap_or(Color::BLACK),
        bold: node.flag("bold", false)?,
        wrap: node.flag("wrap", false)?,
        align: vec2(align("halign"), align("valign")),
    })
}
