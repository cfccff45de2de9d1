//! Tile sets, inside a map or in a file of their own.

use super::{objects, properties};
use crate::map::Palette;
use crate::node::{Document, Node};
use crate::reader::{Reader, check_limit};
use crate::tileset::{MAX_TILES, TileImage};
use crate::{Grid, Orientation, TileInfo, Tileset};
use base64::Engine;
use engine::glam::{Vec2, vec2};
use engine::{Color, Format, Image, Loader, Rect, Result, Source, Texture};
use std::sync::Arc;

/// The parts that are read, or that only the editor needs, such as its terrain brushes.
const TILESET_PARTS: &str = "firstgid version tiledversion type name class tilewidth tileheight spacing \
    margin tilecount columns objectalignment tilerendersize fillmode backgroundcolor image imagewidth \
    imageheight transparentcolor tileoffset grid properties propertytypes tile tiles terraintypes \
    terrains wangsets transformations editorsettings";
const TILE_PARTS: &str = "id type class terrain probability x y width height image imagewidth \
    imageheight properties objectgroup animation";

impl Format for Tileset {
    fn read(loader: &mut Loader, source: &Source) -> Result<Self> {
        let text = loader.text(source)?;
        let document = Document::parse(&text)?;
        let root = document.root();
        if !matches!(&*root.kind(), "tileset" | "") {
            return Err(root.error("this is not a tile set of Tiled's"));
        }
        let reader = &mut Reader::new(loader, source);
        let tileset = read(reader, &root)?;
        Ok(Self { warnings: std::mem::take(&mut reader.warnings), ..tileset })
    }
}

pub(super) fn read_or_load(reader: &mut Reader, node: &Node) -> Result<Tileset> {
    match node.text("source") {
        Some(name) => reader.load(node, &name),
        None => read(reader, node),
    }
}

pub(super) fn tile_size(node: &Node) -> Result<Vec2> {
    let side = |name| match node.need::<u16>(name)? {
        0 => Err(node.refuse(name)),
        side => Ok(f32::from(side)),
    };
    Ok(vec2(side("tilewidth")?, side("tileheight")?))
}

fn read(reader: &mut Reader, node: &Node) -> Result<Tileset> {
    reader.check_parts(node, "a tile set", TILESET_PARTS);
    let mut tileset = match picture(reader, node)? {
        Some(texture) => {
            let gap = |name| node.parse::<u16>(name).map(|pixels| f32::from(pixels.unwrap_or(0)));
            let size = reader.loader.assets().size(texture);
            Tileset::cut(texture, size, tile_size(node)?, gap("margin")?, gap("spacing")?)
                .ok_or_else(|| {
                    node.error(format_args!("too many tiles: the limit is {MAX_TILES}"))
                })?
        }
        None => Tileset::of(Vec::new()),
    };
    tileset.name = node.string("name");
    tileset.properties = properties::read(reader, node)?;
    tileset.object_origin = object_origin(node)?;
    if node.child("tiles").is_some_and(|tiles| tiles.content().starts_with('{')) {
        reader.warn(node, "tiles' details in the JSON of Tiled 1.1 are left out; save it anew");
    }
    for tile in node.all("tile", "tiles") {
        read_tile(reader, node, &tile, &mut tileset)?;
    }

    let offset = node.child("tileoffset").map(|offset| offset.vector(["x", "y"], Vec2::ZERO));
    let offset = offset.transpose()?.unwrap_or_default();
    let fills_cell = node.text("tilerendersize").as_deref() == Some("grid");
    let keeps_aspect = node.text("fillmode").as_deref() == Some("preserve-aspect-fit");
    for look in Arc::make_mut(&mut tileset.looks).iter_mut().flatten() {
        *look = TileImage { offset, fills_cell, keeps_aspect, ..*look };
    }
    // Its memory counts against the limit, at four bytes to a cell.
    reader.count_cells(node, tileset.looks.len() * size_of::<TileImage>() / 4)?;
    Ok(tileset)
}

fn read_tile(reader: &mut Reader, set: &Node, node: &Node, tileset: &mut Tileset) -> Result<()> {
    reader.check_parts(node, "a tile", TILE_PARTS);
    let number: u32 = node.need("id")?;
    check_limit(node, number as usize + 1, MAX_TILES as usize, "tiles")?;
    if let Some(texture) = picture(reader, node)? {
        // A tile of a collection may be a part of its picture.
        let corner = node.vector(["x", "y"], Vec2::ZERO)?;
        let size = node.vector(["width", "height"], reader.loader.assets().size(texture))?;
        if corner.min_element() < 0.0 || size.min_element() < 1.0 {
            return Err(node.error("the tile's part of its picture is empty"));
        }
        let looks = Arc::make_mut(&mut tileset.looks);
        looks.resize(looks.len().max(number as usize + 1), None);
        looks[number as usize] = Some(TileImage::new(texture, Rect::at(corner, size)));
    }

    let class = node.text("class").or(node.text("type")).unwrap_or_default().into();
    let mut info =
        TileInfo { class, properties: properties::read(reader, node)?, ..Default::default() };
    for frame in node.list("animation") {
        info.animation.push((frame.need("tileid")?, frame.need("duration")?));
        check_limit(&frame, info.animation.len(), 4096, "frames in an animation")?;
    }
    if let Some(group) = node.child("objectgroup") {
        let height = tileset.source(number).map_or(0.0, |(_, source)| source.height());
        let grid = shape_grid(set, height)?;
        info.shapes = objects::read_all(reader, &group, &grid, &mut Palette::default())?;
    }
    if info != TileInfo::default() {
        *tileset.info_mut(number) = info;
    }
    Ok(())
}

/// The grid on which a tile's collision shapes were drawn. An isometric one lies at the tile's bottom.
fn shape_grid(set: &Node, tile_height: f32) -> Result<Grid> {
    let grid = set.child("grid").filter(|grid| grid.string("orientation") == "isometric");
    let Some(grid) = grid else { return Ok(Grid::new(Orientation::Orthogonal, Vec2::ONE)) };
    let size = grid.vector(["width", "height"], Vec2::ONE)?.max(Vec2::ONE);
    let origin = vec2(size.x / 2.0, tile_height - size.y);
    Ok(Grid { origin, ..Grid::new(Orientation::Isometric, size) })
}

fn object_origin(node: &Node) -> Result<Option<Vec2>> {
    const NAMES: [&str; 9] = [
        "topleft",
        "top",
        "topright",
        "left",
        "center",
        "right",
        "bottomleft",
        "bottom",
        "bottomright",
    ];
    match node.text("objectalignment").as_deref() {
        None | Some("unspecified") => Ok(None),
        Some(name) => {
            let index = NAMES.iter().position(|&it| it == name);
            let index = index.ok_or_else(|| node.refuse("objectalignment"))?;
            Ok(Some(vec2((index % 3) as f32, (index / 3) as f32) / 2.0))
        }
    }
}

/// The picture of a tile set, a tile or an image layer, if it has one.
pub(super) fn picture(reader: &mut Reader, owner: &Node) -> Result<Option<Texture>> {
    let Some(image) = owner.child("image") else { return Ok(None) };
    let (name, key) = if owner.is_xml() {
        (image.string("source"), image.color("trans")?)
    } else {
        (owner.string("image"), owner.color("transparentcolor")?)
    };

    // A plain file is loaded as any texture. One that is embedded or has a colour key is decoded here.
    let embedded = match name.strip_prefix("data:") {
        Some(address) => address.split_once("base64,").map(|parts| parts.1),
        None => image.child("data").map(|data| data.content()),
    };
    let bytes = match (embedded, key) {
        (Some(text), _) => {
            let letters: String = text.split_ascii_whitespace().collect();
            base64::engine::general_purpose::STANDARD
                .decode(letters)
                .map(Arc::from)
                .map_err(Into::into)
        }
        (None, _) if name.is_empty() => return Ok(None),
        (None, None) => return reader.texture(&image, &name).map(Some),
        (None, Some(_)) => reader.loader.bytes(reader.source.sibling(&name)),
    };
    let mut picture = bytes
        .and_then(|bytes| Image::decode(&bytes))
        .map_err(|why| image.error(format_args!("the picture {name:.60} does not load: {why}")))?;
    reader.count_cells(&image, picture.pixels().len())?;
    // Old art has no alpha, and one colour stands for clear.
    for pixel in picture.pixels_mut().iter_mut().filter(|pixel| Some(**pixel) == key) {
        *pixel = Color::CLEAR;
    }
    Ok(Some(reader.loader.add(picture)))
}
