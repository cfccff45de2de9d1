//! Custom properties.

use crate::node::{Node, color, parse_bool};
use crate::reader::{MAX_DEPTH, Reader, check_limit};
use crate::{Properties, Value};
use engine::Result;

/// The properties of a map, a layer, a tile set, a tile or an object.
pub(super) fn read(reader: &mut Reader, owner: &Node) -> Result<Properties> {
    read_at(reader, owner, 0)
}

fn read_at(reader: &mut Reader, owner: &Node, depth: usize) -> Result<Properties> {
    // Until Tiled 1.2, JSON had an object of names and values.
    if let Some(old) = owner.child("properties").filter(|it| it.content().starts_with('{')) {
        return members(reader, &old, depth);
    }
    let entry = |node: Node| Ok((node.string("name"), typed(reader, &node, depth)?));
    owner.list("properties").map(entry).collect::<Result<_>>().map(Properties::new)
}

/// The value of a property or of a list's item, which both have a `type` and a `value`.
fn typed(reader: &mut Reader, node: &Node, depth: usize) -> Result<Value> {
    check_limit(node, depth, MAX_DEPTH, "values within values")?;
    let kind = node.string("type");
    match &*kind {
        "class" if node.is_xml() => return read_at(reader, node, depth + 1).map(Value::Class),
        "class" => {
            let class = node.child("value").map(|value| members(reader, &value, depth + 1));
            return Ok(Value::Class(class.transpose()?.unwrap_or_default()));
        }
        "list" => {
            let items = node.all("item", "value").map(|item| typed(reader, &item, depth + 1));
            return items.collect::<Result<_>>().map(Value::List);
        }
        _ => {}
    }
    // XML puts text of several lines inside the element.
    let inside = if node.is_xml() { node.content() } else { "" };
    let text = node.text("value").unwrap_or(inside.into());
    let value = match &*kind {
        "" | "string" => Some(Value::Text(text.into())),
        "int" | "float" | "bool" | "color" | "file" | "object" if text.is_empty() => {
            Some(Value::Null)
        }
        "int" => node.parse("value")?.map(Value::Int),
        "float" => node.parse("value")?.map(Value::Float),
        "bool" => parse_bool(&text).map(Value::Bool),
        "color" => color(&text).map(Value::Color),
        "file" => Some(Value::File(reader.source.sibling(&text))),
        "object" => Some(if text == "0" { Value::Null } else { Value::Object(text.into()) }),
        other => {
            reader.warn(node, format_args!("a property of the type `{other:.60}` is read as text"));
            Some(Value::Text(text.into()))
        }
    };
    value.ok_or_else(|| node.refuse("value"))
}

/// The members of a class in JSON, which does not give their types.
fn members(reader: &mut Reader, node: &Node, depth: usize) -> Result<Properties> {
    let entry = |name: std::borrow::Cow<str>| {
        let value = node.child(&name).map(|value| untyped(reader, &value, depth));
        Ok((name.into(), value.transpose()?.unwrap_or(Value::Null)))
    };
    node.names().into_iter().map(entry).collect::<Result<_>>().map(Properties::new)
}

fn untyped(reader: &mut Reader, node: &Node, depth: usize) -> Result<Value> {
    check_limit(node, depth, MAX_DEPTH, "values within values")?;
    let json = node.content();
    Ok(match json.as_bytes()[0] {
        b'{' => Value::Class(members(reader, node, depth + 1)?),
        b'[' => {
            let items = node.items().map(|item| typed(reader, &item, depth + 1));
            Value::List(items.collect::<Result<_>>()?)
        }
        b'"' => Value::Text(node.scalar().unwrap_or_default().into()),
        b't' | b'f' => Value::Bool(json == "true"),
        _ => json.parse().map(Value::Int).or(json.parse().map(Value::Float)).unwrap_or(Value::Null),
    })
}
