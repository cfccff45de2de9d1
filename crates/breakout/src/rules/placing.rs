//! Changing a level piece by piece, so that its text can always be read again.

use super::grid::{OVERLAPS, misfit};
use super::{Design, Level, MAP};
use engine::glam::IVec2;
use physics::{ALL_LAYERS, Result, Scene, Vec2};

impl Level {
    /// Why there is no room for `design` with its symbol in `cell`, if there is none.
    pub fn fault(&self, design: &Design, cell: IVec2) -> Option<&'static str> {
        if cell.min_element() < 0 || cell.x >= MAP.x || cell.y >= MAP.y {
            return Some("it sticks out of the field");
        }
        if self.index_of(cell).is_some() {
            return Some(OVERLAPS);
        }
        self.collision(design, design.centre_at(cell)).expect("a design has a shape")
    }

    fn collision(&self, design: &Design, centre: Vec2) -> Result<Option<&'static str>> {
        let mut near = Scene::new();
        for (other, at) in &self.pieces {
            if at.distance(centre) <= (design.cells() + other.cells()).length() * super::CELL {
                near.insert(other.collider(*at)?)?;
            }
        }
        if let Some(fault) = misfit(design, centre, &mut near)? {
            return Ok(Some(fault));
        }
        // A file is checked in the order of its map, and rounding may let only one of two pieces
        // that just touch see the other.
        for (id, _) in near.iter() {
            let shape = near.shape(id).expect("it is in the scene");
            if near.overlaps(shape, Vec2::ZERO, ALL_LAYERS)?.len() > 1 {
                return Ok(Some(OVERLAPS));
            }
        }
        Ok(None)
    }

    /// Adds a piece, or says why it cannot.
    pub fn place(&mut self, design: Design, cell: IVec2) -> Result<(), &'static str> {
        if let Some(fault) = self.fault(&design, cell) {
            return Err(fault);
        }
        let sorts = self.sorts();
        if sorts.len() == Self::MOST_SORTS && !sorts.contains(&design) {
            return Err("a level holds at most 66 sorts of piece");
        }
        // The order of the pieces decides ties in play, so it is kept as a file gives it.
        let index = self.pieces.partition_point(|(other, centre)| {
            let earlier = other.cell_at(*centre);
            (earlier.y, earlier.x) < (cell.y, cell.x)
        });
        self.pieces.insert(index, (design, design.centre_at(cell)));
        Ok(())
    }

    /// Moves or changes the piece whose symbol is in `from`. If there is no room it stays as it was.
    pub fn replace(&mut self, from: IVec2, design: Design, to: IVec2) -> Result<(), &'static str> {
        let index = self.index_of(from).ok_or("no piece is there")?;
        let old = self.pieces.remove(index);
        self.place(design, to).inspect_err(|_| self.pieces.insert(index, old))
    }

    /// The place in [`pieces`](Self::pieces) of the one whose symbol is in `cell`.
    pub fn index_of(&self, cell: IVec2) -> Option<usize> {
        self.pieces.iter().position(|(design, centre)| design.cell_at(*centre) == cell)
    }

    /// The place of the piece that is nearest to `point`, if one is within `reach`.
    pub fn nearest(&self, point: Vec2, reach: f32) -> Option<usize> {
        let distances = self.pieces.iter().map(|(design, centre)| design.distance(point - *centre));
        let near = distances.enumerate().filter(|(_, distance)| *distance <= reach);
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// The different designs in it.
    pub(super) fn sorts(&self) -> Vec<Design> {
        let mut sorts = Vec::new();
        for (design, _) in &self.pieces {
            if !sorts.contains(design) {
                sorts.push(*design);
            }
        }
        sorts
    }
}
