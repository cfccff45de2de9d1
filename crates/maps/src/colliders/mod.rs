//! Colliders for `physics`, from a layer's tiles, numbers and objects.
//!
//! A box for each tile would give a floor a seam every few pixels, and thousands of colliders. So the
//! cells' outlines are merged into long segments, by `edges.rs`. Start at `Map::gather`.

mod edges;

use crate::cells::Cells;
use crate::grid::bounds_of;
use crate::tileset::TileImage;
use crate::{Figure, Layer, LayerKind, Map, Object, Orientation, Properties, Tile};
use edges::Edges;
use engine::glam::{Affine2, IVec2, Vec2, vec2};
use engine::{Error, Rect, Result};
use physics::{Collider, Shape};

/// Something in a layer that may become a collider.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Piece<'a> {
    /// A cell and its tile.
    Tile(IVec2, Tile),
    /// A cell of an IntGrid and its number.
    Value(IVec2, u32),
    /// An object.
    Object(&'a Object),
}

/// What a [`Piece`] is to the physics.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Solid {
    /// Nothing.
    No,
    /// Its shapes, or all of its cell or box if it has none.
    Yes,
    /// The top of that, which stops only what comes from above.
    OneWay,
    /// Ground in its cell or box, with these heights at the left and the right, from 0 to 1. A
    /// tile's flips apply.
    Slope(f32, f32),
    /// As `Yes`, but it stops nothing and is not merged.
    Sensor,
}

impl Map {
    /// The colliders of a layer or a group, in the map's pixels, whether it is visible or not.
    ///
    /// Every tile, IntGrid cell and object is solid, except for points and text. The properties
    /// `solid = false`, `one_way = true` and `sensor = true` change that, on a tile, an object or the
    /// layer, and so does the name `one_way` for an IntGrid's number.
    pub fn colliders(&self, layer: &str) -> Result<Vec<Collider>> {
        self.gather(layer, |layer, piece| self.solidity(layer, piece))
    }

    /// What a piece's properties, or its layer's, make of it.
    pub(crate) fn solidity(&self, layer: &Layer, piece: Piece) -> Solid {
        let own = match piece {
            Piece::Tile(_, tile) => {
                self.tile_info(tile).and_then(|info| solid_from(&info.properties))
            }
            Piece::Object(object) => solid_from(&object.properties),
            Piece::Value(_, value) => {
                let name = layer.value_name(value).unwrap_or_default();
                name.eq_ignore_ascii_case("one_way").then_some(Solid::OneWay)
            }
        };
        own.or(solid_from(&layer.properties)).unwrap_or(Solid::Yes)
    }

    /// [`colliders`](Self::colliders), with a rule of the game's own for what is solid.
    ///
    /// The outlines of cells and of tiles' shapes are merged into long segments, so nothing catches
    /// on a joint. An object keeps its own shape, and its [`tag`](Collider::tag) is its place among
    /// [`Map::objects`], counted from 1. A concave one becomes the segments of its outline or, if
    /// it is a sensor, convex pieces that fill it.
    pub fn colliders_by(
        &self,
        layer: &str,
        mut rule: impl FnMut(Piece) -> Solid,
    ) -> Result<Vec<Collider>> {
        self.gather(layer, |_, piece| rule(piece))
    }

    /// The colliders of the layer or group called `name`, with `rule` to say what is solid.
    fn gather(
        &self,
        name: &str,
        mut rule: impl FnMut(&Layer, Piece) -> Solid,
    ) -> Result<Vec<Collider>> {
        let family = self.family(name)?;
        let refusal =
            |why| Error::new(format_args!("the layer {name:?} makes no colliders: {why}"));
        // Tags count the objects of the whole map, so they go on from those of the layers below.
        let below = self.layers.iter().take_while(|&layer| !std::ptr::eq(layer, &family[0]));
        let mut tag = below.map(|layer| layer.objects.len() as u64).sum();

        let mut builder = Builder::default();
        for layer in family {
            let shift = Affine2::from_translation(self.layer_offset(layer));
            self.add_cells(&mut builder, layer, shift, |piece| rule(layer, piece))
                .map_err(refusal)?;
            for object in layer.objects() {
                tag += 1;
                let solid = rule(layer, Piece::Object(object));
                self.add_object(&mut builder, object, shift, solid, tag).map_err(refusal)?;
            }
        }
        builder.finish().map_err(refusal)
    }

    /// Adds a layer's tiles and numbers. `shift` is from the layer's pixels to the map's.
    fn add_cells(
        &self,
        builder: &mut Builder,
        layer: &Layer,
        shift: Affine2,
        mut rule: impl FnMut(Piece) -> Solid,
    ) -> physics::Result<()> {
        let grid = &layer.grid;
        let hexagonal = matches!(grid.orientation, Orientation::Hexagonal(..));
        // The cells that are solid all over.
        let mut whole = Cells::default();
        for (cell, piece) in layer.cell_pieces() {
            let tile = if let Piece::Tile(_, tile) = piece { Some(tile) } else { None };
            let solid = rule(piece);
            match (solid, self.shapes(tile)) {
                (Solid::No, _) => {}
                (Solid::Slope(left, right), _) => {
                    let slot = bounds_of(grid.corners(cell));
                    builder.polygon(slope(slot, left, right, tile), shift, Solid::Yes, 0)?;
                }
                (_, Some((tile, look, shapes))) => {
                    let placed =
                        look.place(tile, look.slot(grid.foot(cell), grid.cell_size), hexagonal);
                    for shape in shapes {
                        builder.figure(shape, shift * placed, refine(solid, shape), 0)?;
                    }
                }
                (Solid::Yes, None) => whole.set(cell, 1),
                (_, None) => builder.polygon(grid.corners(cell), shift, solid, 0)?,
            }
        }

        // Most edges lie between two whole cells. They would only cancel, so they are never made.
        for (cell, _) in whole.iter() {
            let center = grid.center(cell);
            for [from, to] in sides(&grid.corners(cell)) {
                // Mirroring the cell's middle in the middle of a side gives its neighbour's.
                let neighbour = grid.cell_at(from + to - center);
                if whole.get(neighbour) == 0 {
                    builder.solid.add(shift.transform_point2(from), shift.transform_point2(to));
                }
            }
        }
        Ok(())
    }

    fn add_object(
        &self,
        builder: &mut Builder,
        object: &Object,
        shift: Affine2,
        solid: Solid,
        tag: u64,
    ) -> physics::Result<()> {
        let placed = shift * object.transform();
        if let Solid::Slope(left, right) = solid {
            let ground = slope(object.local_box(), left, right, object.tile);
            return builder.polygon(ground, placed, Solid::Yes, tag);
        }
        let Some((tile, look, shapes)) = self.shapes(object.tile) else {
            return builder.figure(object, shift, solid, tag);
        };
        let hexagonal = matches!(self.grid.orientation, Orientation::Hexagonal(..));
        let placed = placed * look.place(tile, object.local_box(), hexagonal);
        for shape in shapes {
            builder.figure(shape, placed, refine(solid, shape), tag)?;
        }
        Ok(())
    }

    /// A tile with its picture and its collision shapes, if there is a tile and it has shapes.
    fn shapes(&self, tile: Option<Tile>) -> Option<(Tile, &TileImage, &[Object])> {
        let tile = tile?;
        let shapes = &self.tile_info(tile)?.shapes;
        let look = self.palette.look(tile.id())?;
        if shapes.is_empty() { None } else { Some((tile, look, shapes)) }
    }
}

impl Layer {
    /// The cells that may be solid, for colliders and for paths alike.
    pub(crate) fn cell_pieces(&self) -> impl Iterator<Item = (IVec2, Piece<'static>)> {
        // In an IntGrid it is the numbers that count. Its tiles are only how they look.
        let tiles: Box<dyn Iterator<Item = _>> = match self.kind {
            LayerKind::IntGrid => Box::new(std::iter::empty()),
            _ => Box::new(self.tiles()),
        };
        let tiles = tiles.map(|(cell, tile)| (cell, Piece::Tile(cell, tile)));
        tiles.chain(self.values().map(|(cell, value)| (cell, Piece::Value(cell, value))))
    }
}

/// What some properties ask for, if they say.
fn solid_from(properties: &Properties) -> Option<Solid> {
    match ["solid", "one_way", "sensor"].map(|name| properties.bool(name)) {
        [_, _, Some(true)] => Some(Solid::Sensor),
        [_, Some(true), _] => Some(Solid::OneWay),
        [Some(false), ..] => Some(Solid::No),
        [Some(true), ..] | [_, Some(false), _] => Some(Solid::Yes),
        _ => None,
    }
}

/// One shape of a solid tile may have properties of its own.
fn refine(solid: Solid, shape: &Object) -> Solid {
    if solid == Solid::Yes { solid_from(&shape.properties).unwrap_or(solid) } else { solid }
}

/// The corners of ground in `slot` that has these heights, flipped as `tile` is.
fn slope(slot: Rect, left: f32, right: f32, tile: Option<Tile>) -> Vec<Vec2> {
    let tile = tile.unwrap_or(Tile::new(0));
    let (flip_x, flip_y) = tile.flipped();
    let place = |mut point: Vec2| {
        if tile.transposed() {
            point = vec2(point.y, point.x);
        }
        slot.min + Vec2::select([flip_x, flip_y].into(), 1.0 - point, point) * slot.size()
    };
    [vec2(0.0, 1.0 - left), vec2(1.0, 1.0 - right), Vec2::ONE, Vec2::Y].map(place).into()
}

/// Each corner of a polygon, with the next.
fn sides(points: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    (0..points.len()).map(|index| [points[index], points[(index + 1) % points.len()]])
}

/// Collects colliders. What has the tag 0 belongs to the cells, and is merged.
#[derive(Default)]
struct Builder {
    solid: Edges,
    one_way: Edges,
    separate: Vec<Collider>,
}

impl Builder {
    /// Adds an object or one of a tile's shapes, which `outer` takes to the map's pixels.
    fn figure(
        &mut self,
        object: &Object,
        outer: Affine2,
        solid: Solid,
        tag: u64,
    ) -> physics::Result<()> {
        let placed = outer * object.transform();
        let [x, y] = [placed.matrix2.x_axis, placed.matrix2.y_axis];
        // A circle stays one if the transform's axes are of one length and at a right angle.
        let stays_round = (x.length() - y.length()).abs() + x.dot(y).abs() < 1e-4;
        let is_circle = object.figure == Figure::Ellipse && object.size.x == object.size.y;
        match &object.figure {
            _ if solid == Solid::No => Ok(()),
            Figure::Point | Figure::Text(_) => Ok(()),
            // Tiled makes one of no size at a click, to mark a place.
            Figure::Rect | Figure::Ellipse | Figure::Capsule if object.size == Vec2::ZERO => Ok(()),
            Figure::Polyline(_) => {
                for pair in object.outline().array_windows() {
                    let [from, to] = pair.map(|point| outer.transform_point2(point));
                    self.keep(Shape::segment(from, to)?.into(), solid, tag);
                }
                Ok(())
            }
            figure if stays_round && (is_circle || *figure == Figure::Capsule) => {
                let radius = object.size.min_element() / 2.0;
                let arm = placed.transform_vector2(object.size / 2.0 - radius);
                let center = placed.transform_point2(object.local_box().center());
                let shape = Shape::capsule(-arm, arm, radius * x.length())?;
                self.keep(Collider::new(shape).at(center), solid, tag);
                Ok(())
            }
            _ => self.polygon(object.outline(), outer, solid, tag),
        }
    }

    fn polygon(
        &mut self,
        mut points: Vec<Vec2>,
        outer: Affine2,
        solid: Solid,
        tag: u64,
    ) -> physics::Result<()> {
        for point in &mut points {
            *point = outer.transform_point2(*point);
        }
        // The shoelace formula gives twice the area, which is negative if they run anticlockwise.
        let area: f32 = sides(&points).map(|[a, b]| (a - points[0]).perp_dot(b - points[0])).sum();
        if area < 0.0 {
            points.reverse();
        }

        // Clockwise, the edges that face up are those that run to the right.
        let edges = sides(&points).filter(|[from, to]| solid != Solid::OneWay || to.x > from.x);
        if tag == 0 && solid != Solid::Sensor && area != 0.0 {
            let merged = if solid == Solid::OneWay { &mut self.one_way } else { &mut self.solid };
            for [from, to] in edges {
                merged.add(from, to);
            }
            return Ok(());
        }

        // Its position is its middle, so that it can be moved or made a body.
        let center = bounds_of(points.iter().copied()).center();
        let local: Vec<_> = points.iter().map(|&point| point - center).collect();
        let pieces = match Shape::polygon(&local) {
            // An outline would not notice what is wholly inside it.
            Err(_) if solid == Solid::Sensor => Shape::concave(&local),
            whole => whole.map(|shape| vec![shape]),
        };
        match pieces {
            Ok(pieces) if solid != Solid::OneWay => {
                for shape in pieces {
                    self.keep(Collider::new(shape).at(center), solid, tag);
                }
            }
            _ => {
                for [from, to] in edges.filter(|[from, to]| from != to) {
                    self.keep(Shape::segment(from, to)?.into(), solid, tag);
                }
            }
        }
        Ok(())
    }

    fn keep(&mut self, collider: Collider, solid: Solid, tag: u64) {
        self.separate.push(match solid {
            Solid::OneWay => collider.tag(tag).one_way(Vec2::NEG_Y),
            Solid::Sensor => collider.tag(tag).sensor(),
            _ => collider.tag(tag),
        });
    }

    fn finish(mut self) -> physics::Result<Vec<Collider>> {
        for (edges, solid) in [
            (std::mem::take(&mut self.solid), Solid::Yes),
            (std::mem::take(&mut self.one_way), Solid::OneWay),
        ] {
            for [from, to] in edges.merge() {
                self.keep(Shape::segment(from, to)?.into(), solid, 0);
            }
        }
        Ok(self.separate)
    }
}
