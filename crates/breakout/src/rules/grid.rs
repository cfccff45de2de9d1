//! The cells of a level's map, and whether a piece has room among them.

use super::{CELL, Design, FENCE, FIELD, Motion};
use engine::glam::{IVec2, ivec2};
use physics::{ALL_LAYERS, Result, Scene, Vec2, vec2};

/// The columns and the rows of a map.
pub const MAP: IVec2 = ivec2(28, 16);

pub(super) const OVERLAPS: &str = "it overlaps another piece";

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
        (to_cells(centre) - self.cells() / 2.0 + 0.501).floor().as_ivec2()
    }
}

/// Adds a piece to `placed`, and says what is wrong with where it lies, if anything is.
pub(super) fn misfit(
    design: &Design,
    centre: Vec2,
    placed: &mut Scene,
) -> Result<Option<&'static str>> {
    let id = placed.insert(design.collider(centre)?)?;
    let shape = placed.shape(id).expect("it was just inserted");
    let outside = |point: Vec2, radius: f32| {
        let far = point.abs() + radius;
        far.x > FIELD.x / 2.0 || far.y > FIELD.y || point.y - radius < FENCE
    };
    let sticks_out =
        |shift: Vec2| shape.points().iter().any(|&point| outside(point + shift, shape.radius()));
    Ok(if sticks_out(Vec2::ZERO) {
        Some("it sticks out of the field")
    } else if sticks_out(design.motion.travel()) {
        Some("it would slide out of the field")
    } else if matches!(design.motion, Motion::Turns(_)) && outside(centre, design.reach()) {
        Some("it would turn out of the field")
    } else if placed.overlaps(shape, Vec2::ZERO, ALL_LAYERS)?.len() > 1 {
        Some(OVERLAPS)
    } else {
        None
    })
}
