//! The cells of a level's map, and whether a piece has room among them. The editor changes a level
//! through the calls here, so that its text can always be read again.

use super::{CELL, Design, FENCE, FIELD, Level, Motion};
use engine::glam::{IVec2, ivec2};
use physics::{ALL_LAYERS, Scene, Vec2, vec2};

/// The columns and the rows of a map.
pub const MAP: IVec2 = ivec2(28, 16);

const OVERLAPS: &str = "it overlaps another piece";

/// From cells, counted from the top left corner of the map, to a point of the field.
pub fn from_cells(cells: Vec2) -> Vec2 {
    vec2(cells.x * CELL - FIELD.x / 2.0, FIELD.y - cells.y * CELL)
}

/// The inverse of [`from_cells`].
pub fn to_cells(point: Vec2) -> Vec2 {
    vec2(point.x + FIELD.x / 2.0, FIELD.y - point.y) / CELL
}

impl Design {
    /// The columns and rows that it covers before it is turned.
    pub fn cells(&self) -> Vec2 {
        self.form.footprint() * self.size / CELL
    }

    /// Where its centre is when its symbol is in `cell`.
    pub fn centre_at(&self, cell: IVec2) -> Vec2 {
        from_cells(cell.as_vec2() + self.cells() / 2.0)
    }

    /// The cell whose symbol puts its centre nearest to `centre`. A tie goes right and down.
    pub fn cell_at(&self, centre: Vec2) -> IVec2 {
        // A little over a half is added, so that rounding errors cannot decide a tie.
        (to_cells(centre) - self.cells() / 2.0 + 0.501).floor().as_ivec2()
    }
}

/// Adds a piece to `placed`, and says what is wrong with where it lies, if anything is.
pub(super) fn placement_fault(
    design: &Design,
    centre: Vec2,
    placed: &mut Scene,
) -> Option<&'static str> {
    let id = placed.add(design.collider(centre));
    let shape = placed.shape(id).expect("it was just inserted");
    let outside = |point: Vec2, radius: f32| {
        let far = point.abs() + radius;
        far.x > FIELD.x / 2.0 || far.y > FIELD.y || point.y - radius < FENCE
    };
    let sticks_out =
        |shift: Vec2| shape.points().iter().any(|&point| outside(point + shift, shape.radius()));
    if sticks_out(Vec2::ZERO) {
        Some("it sticks out of the field")
    } else if sticks_out(design.motion.travel()) {
        Some("it would slide out of the field")
    } else if matches!(design.motion, Motion::Turns(_)) && outside(centre, design.reach()) {
        Some("it would turn out of the field")
    } else if placed.overlap_shape(shape, Vec2::ZERO, ALL_LAYERS).len() > 1 {
        // It always overlaps itself, and this is one more.
        Some(OVERLAPS)
    } else {
        None
    }
}

impl Level {
    /// Why there is no room for `design` with its symbol in `cell`, if there is none.
    pub fn fault(&self, design: &Design, cell: IVec2) -> Option<&'static str> {
        if cell.min_element() < 0 || cell.x >= MAP.x || cell.y >= MAP.y {
            return Some("it sticks out of the field");
        }
        if self.index_of(cell).is_some() {
            return Some(OVERLAPS);
        }

        // Only the pieces nearby are put into a scene, since the editor asks this in every frame.
        let centre = design.centre_at(cell);
        let mut near = Scene::new();
        for (other, at) in &self.pieces {
            if at.distance(centre) <= (design.cells() + other.cells()).length() * CELL {
                near.add(other.collider(*at));
            }
        }
        if let Some(fault) = placement_fault(design, centre, &mut near) {
            return Some(fault);
        }
        // A file is checked in the order of its map, and rounding may let only one of two pieces
        // that just touch see the other.
        for (id, _) in near.iter() {
            let shape = near.shape(id).expect("it is in the scene");
            if near.overlap_shape(shape, Vec2::ZERO, ALL_LAYERS).len() > 1 {
                return Some(OVERLAPS);
            }
        }
        None
    }

    /// Adds a piece, or says why it cannot.
    pub fn place(&mut self, design: Design, cell: IVec2) -> Result<(), &'static str> {
        if let Some(fault) = self.fault(&design, cell) {
            return Err(fault);
        }
        let designs = self.designs();
        if designs.len() == Self::MOST_SORTS && !designs.contains(&design) {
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
        let placed = self.place(design, to);
        if placed.is_err() {
            self.pieces.insert(index, old);
        }
        placed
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
    pub(super) fn designs(&self) -> Vec<Design> {
        let mut designs = Vec::new();
        for (design, _) in &self.pieces {
            if !designs.contains(design) {
                designs.push(*design);
            }
        }
        designs
    }
}
