//! LDtk's files: <https://ldtk.io/json/>
//!
//! The tiles that its rules choose are stored in the file, so the rules themselves are not needed.

mod entities;
mod layers;
mod tilesets;

use crate::layer::LayerImage;
use crate::node::{Document, Node};
use crate::reader::{MAX_LAYERS, Reader, check_limit, stem};
use crate::tileset::TileImage;
use crate::{Grid, Layer, LayerKind, Map, Orientation};
use engine::glam::{Vec2, vec2};
use engine::{Rect, Result};
use std::collections::BTreeMap;
use std::sync::Arc;
use tilesets::Tilesets;

/// The most levels in a project.
const MAX_LEVELS: usize = 16_384;

/// What a project's levels refer to, by their `uid`.
struct Definitions<'a> {
    layers: BTreeMap<i64, layers::Definition>,
    entities: BTreeMap<i64, Node<'a>>,
    tilesets: Tilesets<'a>,
    grid_size: f32,
}

pub(crate) fn project(reader: &mut Reader, root: &Node) -> Result<Vec<Map>> {
    let mut defs = definitions(root)?;
    // A project with one world has that world's fields itself.
    let mut worlds: Vec<_> = root.list("worlds").collect();
    if worlds.is_empty() {
        worlds.push(root.clone());
    }
    let mut maps = Vec::new();
    for world in worlds {
        // In a linear layout the file gives no places, and each level follows the one before.
        let direction = match world.text("worldLayout").as_deref() {
            Some("LinearHorizontal") => Vec2::X,
            Some("LinearVertical") => Vec2::Y,
            _ => Vec2::ZERO,
        };
        let mut next = Vec2::ZERO;
        for node in world.list("levels") {
            let mut map = match node.text("externalRelPath") {
                Some(name) if node.child("layerInstances").is_none() => {
                    separate_level(reader, &mut defs, &name)?
                }
                _ => level(reader, &mut defs, &node)?,
            };
            map.world = world.text("identifier").unwrap_or("World".into()).into();
            if direction != Vec2::ZERO {
                map.position = next;
                next += map.bounds().size() * direction;
            }
            maps.push(map);
            check_limit(&node, maps.len(), MAX_LEVELS, "levels")?;
        }
    }

    // Tile sets are loaded as levels use them, so only now is the palette complete.
    let palette = Arc::new(defs.tilesets.palette);
    for map in &mut maps {
        map.palette = palette.clone();
    }
    Ok(maps)
}

/// A level's own file. It lies in a folder that is named after its project.
pub(crate) fn lone_level(reader: &mut Reader, root: &Node) -> Result<Map> {
    // With the extension added first, a dot in the folder's own name stays.
    let folder = reader.source.sibling(".").to_string();
    let folder = stem(&format!("{}.ldtk", folder.trim_end_matches(['.', '/', '\\'])).into());
    let project = reader.source.sibling(&format!("../{folder}.ldtk"));
    let levels: crate::Levels = reader.loader.load(project).map_err(|why| {
        root.error(format_args!("a level needs its project, which does not load: {why}"))
    })?;
    let name = root.text("iid").or(root.text("identifier")).unwrap_or_default();
    levels.get(&name).cloned()
}

fn definitions<'a>(root: &Node<'a>) -> Result<Definitions<'a>> {
    let defs = root.child("defs").ok_or_else(|| root.error("`defs` is missing"))?;
    let by_uid = |name| defs.list(name).map(|node| Ok((node.need("uid")?, node)));
    let layer = |entry: Result<(i64, Node)>| {
        entry.and_then(|(uid, node)| Ok((uid, layers::Definition::read(&node)?)))
    };
    Ok(Definitions {
        layers: by_uid("layers").map(layer).collect::<Result<_>>()?,
        entities: by_uid("entities").collect::<Result<_>>()?,
        tilesets: Tilesets::new(by_uid("tilesets").collect::<Result<_>>()?),
        grid_size: root.float("defaultGridSize", 16.0)?.max(1.0),
    })
}

fn separate_level(reader: &mut Reader, defs: &mut Definitions, name: &str) -> Result<Map> {
    let source = reader.source.sibling(name);
    let file = reader.loader.describe(&source);
    let text = reader.loader.text(&source)?;
    // Warnings name the level's file, though the paths in it start from the project's.
    let project = std::mem::replace(&mut reader.file, file.clone());
    let map = Document::parse(&text).and_then(|document| level(reader, defs, &document.root()));
    reader.file = project;
    map.map_err(|why| why.in_file(file))
}

fn level(reader: &mut Reader, defs: &mut Definitions, node: &Node) -> Result<Map> {
    let side = |name| node.need::<u32>(name).and_then(|_| node.float(name, 0.0));
    let size = vec2(side("pxWid")?, side("pxHei")?);
    if node.child("layerInstances").is_none() {
        return Err(node.error("the level has no `layerInstances`"));
    }
    let mut layers = Vec::new();
    for layer in node.list("layerInstances") {
        layers.extend(layers::read(reader, defs, &layer)?);
        check_limit(&layer, layers.len(), MAX_LAYERS, "layers")?;
    }
    // The map takes the grid of its first IntGrid, as that is where a game's rules look.
    let main = layers.iter().find(|layer| layer.kind == LayerKind::IntGrid).or(layers.first());
    let default = Grid::new(Orientation::Orthogonal, Vec2::splat(defs.grid_size));
    let grid = main.map_or(default, |layer| layer.grid);
    layers.extend(background(reader, node, grid)?);
    // The file lists the top layer first.
    layers.reverse();
    Ok(Map {
        name: node.string("identifier"),
        id: node.string("iid"),
        position: node.vector(["worldX", "worldY"], Vec2::ZERO)?,
        depth: node.parse("worldDepth")?.unwrap_or(0),
        background: node.color("__bgColor")?,
        parallax_origin: size / 2.0,
        properties: entities::fields(reader, defs, node)?,
        pixel_size: Some(size),
        layers,
        ..Map::new(grid, (size / grid.cell_size).ceil().as_ivec2())
    })
}

/// A level's background picture, as an image layer called `background`.
fn background(reader: &mut Reader, level: &Node, grid: Grid) -> Result<Option<Layer>> {
    let Some((name, place)) = level.text("bgRelPath").zip(level.child("__bgPos")) else {
        return Ok(None);
    };
    let texture = match reader.loader.load(reader.source.sibling(&name)) {
        Ok(texture) => texture,
        Err(why) => {
            reader.warn(&place, format_args!("a level's background is left out: {why}"));
            return Ok(None);
        }
    };
    let whole = reader.loader.assets().size(texture);
    let [x, y, width, height] = place.floats("cropRect")?.unwrap_or([0.0, 0.0, whole.x, whole.y]);
    let source = Rect::new(x, y, width, height);
    let scale = Vec2::from(place.floats("scale")?.unwrap_or([1.0; 2]));
    let area =
        Rect::at(place.floats("topLeftPx")?.unwrap_or_default().into(), source.size() * scale);
    if level.text("bgPos").as_deref() == Some("Repeat") {
        reader.warn(&place, "a level's background that should `Repeat` is drawn once");
    }
    if source.size().min(area.size()).min_element() <= 0.0 {
        return Err(place.error("the background has no area"));
    }
    let backdrop = LayerImage { look: TileImage::new(texture, source), area, repeat: [false; 2] };
    Ok(Some(Layer { backdrop: Some(backdrop), ..Layer::new("background", LayerKind::Image, grid) }))
}
