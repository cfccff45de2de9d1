//! A level's layers.

use super::{Definitions, entities};
use crate::cells::Cells;
use crate::layer::LooseTile;
use crate::node::Node;
use crate::reader::Reader;
use crate::{Grid, Layer, LayerKind, Orientation};
use engine::glam::{Vec2, ivec2};
use engine::{Rect, Result};
use std::collections::BTreeMap;
use std::sync::Arc;

/// What a layer has in common across levels.
#[derive(Clone, Default)]
pub(super) struct Definition {
    /// 0 moves with the world, and 1 stays with the camera.
    parallax: Vec2,
    scales: bool,
    /// Where a tile of another size than the cells lies in its cell.
    tile_pivot: Vec2,
    value_names: Arc<BTreeMap<u32, String>>,
}

impl Definition {
    pub fn read(node: &Node) -> Result<Self> {
        let mut names = BTreeMap::new();
        for (place, value) in (1..).zip(node.list("intGridValues")) {
            if let Some(name) = value.text("identifier") {
                names.insert(value.parse("value")?.unwrap_or(place), name.into());
            }
        }
        Ok(Self {
            parallax: node.vector(["parallaxFactorX", "parallaxFactorY"], Vec2::ZERO)?,
            scales: node.flag("parallaxScaling", false)?,
            tile_pivot: node.vector(["tilePivotX", "tilePivotY"], Vec2::ZERO)?,
            value_names: names.into(),
        })
    }
}

pub(super) fn read(
    reader: &mut Reader,
    defs: &mut Definitions,
    node: &Node,
) -> Result<Option<Layer>> {
    let kind = match &*node.string("__type") {
        "IntGrid" => LayerKind::IntGrid,
        "Tiles" | "AutoLayer" => LayerKind::Tiles,
        "Entities" => LayerKind::Objects,
        other => {
            reader.warn(node, format_args!("a layer of the type `{other:.60}` is left out"));
            return Ok(None);
        }
    };
    let cell_size = match node.need::<u16>("__gridSize")? {
        0 => return Err(node.refuse("__gridSize")),
        side => Vec2::splat(side.into()),
    };
    let uid = node.parse("layerDefUid")?;
    let def = uid.and_then(|uid| defs.layers.get(&uid)).cloned().unwrap_or_default();
    let mut layer = Layer {
        visible: node.flag("visible", true)?,
        opacity: node.float("__opacity", 1.0)?.clamp(0.0, 1.0),
        offset: node.vector(["__pxTotalOffsetX", "__pxTotalOffsetY"], Vec2::ZERO)?,
        parallax: 1.0 - def.parallax,
        scale: if def.scales { (1.0 - def.parallax.x).max(0.01) } else { 1.0 },
        value_names: def.value_names.clone(),
        ..Layer::new(
            &node.string("__identifier"),
            kind,
            Grid::new(Orientation::Orthogonal, cell_size),
        )
    };
    if kind == LayerKind::IntGrid {
        layer.values = values(reader, node)?;
    }
    read_tiles(reader, defs, node, def.tile_pivot, &mut layer)?;
    let objects = node.list("entityInstances").map(|entity| entities::read(reader, defs, &entity));
    layer.objects = Arc::new(objects.collect::<Result<_>>()?);
    Ok(Some(layer))
}

fn values(reader: &mut Reader, node: &Node) -> Result<Cells> {
    let columns: usize = node.need("__cWid")?;
    let count = columns.saturating_mul(node.need("__cHei")?);
    reader.count_cells(node, count)?;
    let Some(list) = node.child("intGridCsv") else {
        return Err(node.error("`intGridCsv` is missing; save the project with LDtk 0.8 or later"));
    };
    let values: Vec<u32> = serde_json::from_str(list.content())
        .map_err(|_| list.error("an IntGrid must be a list of whole numbers"))?;
    if values.len() != count {
        return Err(list.error(format_args!("{count} cells have {} numbers", values.len())));
    }
    let mut cells = Cells::default();
    for (y, row) in (0..).zip(values.chunks(columns.max(1))) {
        let before = cells.chunks();
        cells.set_run(ivec2(0, y), row);
        reader.count_chunks(node, cells.chunks() - before)?;
    }
    Ok(cells)
}

fn read_tiles(
    reader: &mut Reader,
    defs: &mut Definitions,
    node: &Node,
    pivot: Vec2,
    layer: &mut Layer,
) -> Result<()> {
    let mut tiles = node.list("autoLayerTiles").chain(node.list("gridTiles")).peekable();
    if tiles.peek().is_none() {
        return Ok(());
    }
    let Some(uid) = node.parse("__tilesetDefUid")? else {
        reader.warn(node, "a layer has tiles but no tile set, so they are left out");
        return Ok(());
    };
    let Some(set) = defs.tilesets.get(reader, node, uid)? else { return Ok(()) };
    let size = Vec2::splat(set.tile_size);
    let grid = layer.grid;
    // The cells that an earlier tile reaches into. Only a tile beneath all others can be a plain one.
    let mut covered = Cells::default();
    let mut loose: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (order, node) in (0..).zip(tiles) {
        // The bits of `f` are the flips in x and y.
        let pair = |name| node.floats(name)?.map(Vec2::from).ok_or_else(|| node.refuse(name));
        let flips: u8 = node.parse("f")?.unwrap_or(0);
        let tile = defs.tilesets.tile(&node, set, Rect::at(pair("src")?, size), false)?;
        let tile = tile.flip(flips & 1 != 0, flips & 2 != 0);
        let opacity = node.float("a", 1.0)?.clamp(0.0, 1.0);
        let place = pair("px")?;
        let cell = grid.cell_at(place);
        let corner = place + pivot.clamp(Vec2::ZERO, Vec2::ONE) * (grid.cell_size - size);
        let shift = corner + size.with_x(0.0) - grid.foot(cell);

        let before = covered.chunks();
        if size == grid.cell_size && shift == Vec2::ZERO && opacity == 1.0 && covered.get(cell) == 0
        {
            layer.set_tile(cell, tile);
        } else {
            loose.entry((cell.y, cell.x)).or_default().push(LooseTile {
                tile,
                order,
                shift,
                opacity,
            });
        }
        // Tiles of another size than the cells are all loose, so they need no record.
        if size == grid.cell_size {
            let last = grid.cell_at(corner + size - 0.5);
            for reached in [cell, last, ivec2(cell.x, last.y), ivec2(last.x, cell.y)] {
                covered.set(reached, 1);
            }
        }
        reader.count_chunks(&node, covered.chunks() - before)?;
    }
    layer.loose = loose.into();
    Ok(())
}
