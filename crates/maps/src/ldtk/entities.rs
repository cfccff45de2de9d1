//! Entities, and the fields of entities and levels.

use super::Definitions;
use crate::node::{Node, color, parse_bool};
use crate::reader::Reader;
use crate::{Figure, Object, Properties, Value};
use engine::glam::{Vec2, ivec2};
use engine::{Rect, Result};

pub(super) fn read(reader: &mut Reader, defs: &mut Definitions, node: &Node) -> Result<Object> {
    reader.count_object(node)?;
    let position = node.floats("px")?.ok_or_else(|| node.error("`px` is missing"))?;
    let size = node.vector(["width", "height"], Vec2::ZERO)?;
    let mut object = Object::new(&node.string("__identifier"), Rect::at(position.into(), size));
    object.id = node.string("iid");
    object.origin = node.floats("__pivot")?.unwrap_or_default().into();
    object.properties = fields(reader, defs, node)?;
    let tags: Vec<_> =
        node.list("__tags").filter_map(|tag| Some(Value::Text(tag.scalar()?.into()))).collect();
    if !tags.is_empty() {
        object.properties.set("__tags", Value::List(tags));
    }

    let def = node.parse("defUid")?.and_then(|uid| defs.entities.get(&uid));
    let setting = |name| def.map(|def| def.string(name)).unwrap_or_default();
    if setting("renderMode") == "Ellipse" {
        object.figure = Figure::Ellipse;
    }
    object.opacity = setting("tileOpacity").parse().unwrap_or(1.0_f32).clamp(0.0, 1.0);
    let mode = setting("tileRenderMode");
    if let Some(rect) = node.child("__tile") {
        object.tile = defs.tilesets.tile_of_rect(reader, &rect, mode != "Stretch")?;
        let look = object.tile.and_then(|tile| defs.tilesets.palette.look(tile.id()));
        // All the modes agree for an entity that has the size of its tile.
        if look.is_some_and(|look| look.source.size() != size)
            && !["Stretch", "FitInside", ""].contains(&&*mode)
        {
            reader.warn(
                node,
                format_args!("an entity's tile is drawn as `FitInside`, not `{mode:.60}`"),
            );
        }
    }
    Ok(object)
}

pub(super) fn fields(
    reader: &mut Reader,
    defs: &mut Definitions,
    owner: &Node,
) -> Result<Properties> {
    let mut entries = Vec::new();
    for field in owner.list("fieldInstances") {
        let kind = field.string("__type");
        let item_kind = kind.strip_prefix("Array<").and_then(|rest| rest.strip_suffix('>'));
        let value = match (field.child("__value"), item_kind) {
            (None, _) => Value::Null,
            (Some(node), None) => value(reader, defs, &node, &kind)?,
            (Some(list), Some(kind)) => {
                let items = list.items().map(|node| value(reader, defs, &node, kind));
                Value::List(items.collect::<Result<_>>()?)
            }
        };
        entries.push((field.string("__identifier"), value));
    }
    Ok(Properties::new(entries))
}

fn value(reader: &mut Reader, defs: &mut Definitions, node: &Node, kind: &str) -> Result<Value> {
    let Some(text) = node.scalar() else { return Ok(Value::Null) };
    let value = match kind {
        "Int" => text.parse().ok().map(Value::Int),
        "Float" => text.parse().ok().map(Value::Float),
        "Bool" => parse_bool(&text).map(Value::Bool),
        "Color" => color(&text).map(Value::Color),
        "FilePath" => Some(Value::File(reader.source.sibling(&text))),
        "Point" => Some(Value::Cell(ivec2(node.need("cx")?, node.need("cy")?))),
        "EntityRef" => Some(Value::Object(node.need("entityIid")?)),
        "Tile" => {
            Some(defs.tilesets.tile_of_rect(reader, node, false)?.map_or(Value::Null, Value::Tile))
        }
        _ => {
            if !["String", "Multilines"].contains(&kind) && !kind.contains("Enum") {
                reader.warn(node, format_args!("a field of the type `{kind:.60}` is read as text"));
            }
            Some(Value::Text(text.to_string()))
        }
    };
    value.ok_or_else(|| {
        node.error(format_args!("a field of the type {kind:.60} cannot be `{text:.60}`"))
    })
}
