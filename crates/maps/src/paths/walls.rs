//! A path grid from a map's layers.

use super::{MAX_SIDE, PathGrid};
use crate::grid::bounds_of;
use crate::{Figure, Layer, Map, Orientation, Piece, Solid};
use engine::glam::{IVec2, Vec2, ivec2};
use engine::{Error, Rect, Result};

impl Map {
    /// A grid of the map's cells, with a wall wherever these layers or groups are solid. Every other
    /// cell costs 1.
    ///
    /// What is solid is what [`colliders`](Self::colliders) takes to be. A tile blocks its whole
    /// cell, whatever its shapes are. An object blocks the cells whose middles are in its bounds,
    /// and the cell of its own middle.
    ///
    /// It is an error if the map's rows are staggered, or it has cells outside 0 to 8,191.
    pub fn path_grid(&self, layers: &[&str]) -> Result<PathGrid> {
        if matches!(self.grid.orientation, Orientation::Staggered(_) | Orientation::Hexagonal(..)) {
            return Err(Error::new(
                "paths need straight rows and columns, and this map's are staggered",
            ));
        }
        let size = (self.first_cell + self.size).max(IVec2::ZERO);
        if self.first_cell.min_element() < 0 || size.max_element() > MAX_SIDE {
            return Err(Error::new(format_args!(
                "paths need cells from 0 to {}, and this map's go from {} to {}",
                MAX_SIDE - 1,
                self.first_cell,
                size - 1
            )));
        }

        let mut walls = vec![false; size.element_product() as usize];
        let index = |cell: IVec2| (cell.y * size.x + cell.x) as usize;
        let mut block = |cell: IVec2| {
            if cell.min_element() >= 0 && cell.cmplt(size).all() {
                walls[index(cell)] = true;
            }
        };
        for name in layers {
            for layer in self.family(name)? {
                self.find_walls(layer, &mut block);
            }
        }
        Ok(PathGrid::new(size, |cell| u8::from(!walls[index(cell)])))
    }

    /// The map's cells whose middles lie in an area, row by row.
    pub fn cells_in(&self, area: Rect) -> impl Iterator<Item = IVec2> + use<> {
        let grid = self.grid;
        let [min, max] = grid.cover(area);
        let min = min.max(self.first_cell);
        let max = max.min(self.first_cell + self.size - 1);
        let cells = (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| ivec2(x, y)));
        cells.filter(move |&cell| area.contains(grid.center(cell)))
    }

    /// Gives `block` each of the map's cells that a layer makes a wall of.
    fn find_walls(&self, layer: &Layer, block: &mut impl FnMut(IVec2)) {
        let offset = self.layer_offset(layer);
        let is_solid = |piece| self.solidity(layer, piece) == Solid::Yes;
        let mut areas = Vec::new();

        for (cell, piece) in layer.cell_pieces() {
            if !is_solid(piece) {
                continue;
            }
            if layer.grid == self.grid {
                block(self.grid.cell_at(layer.grid.center(cell) + offset));
            } else {
                // A layer of LDtk may have cells of another size.
                areas.push(bounds_of(layer.grid.corners(cell)));
            }
        }
        for object in layer.objects() {
            let is_mark = matches!(object.figure, Figure::Point | Figure::Text(_))
                || object.bounds().size() == Vec2::ZERO;
            if !is_mark && is_solid(Piece::Object(object)) {
                areas.push(object.bounds());
            }
        }

        for area in areas {
            let area = area.shift(offset);
            block(self.grid.cell_at(area.center()));
            for cell in self.cells_in(area) {
                block(cell);
            }
        }
    }
}
