//! Bitboards: sets of cells, as bits. The border, the stack and a piece are each a set, and a
//! collision is an intersection.
//!
//! A row is 16 bits: three of wall, the ten columns from the left, and three more of wall. Four
//! rows fit in a `u64`, so a whole piece is tested with one `&`.

/// Columns in the field.
pub const WIDTH: i32 = 10;
/// Rows in the field, with the hidden ones.
pub const HEIGHT: i32 = 40;
/// Rows that the player sees.
pub const VISIBLE: i32 = 20;

/// The bits of a row that lie inside the field.
pub(super) const FULL: u16 = (1 << WIDTH) - 1;
/// Columns of wall on either side: what is left of a 16-bit row.
const WALL: i32 = 3;
/// Rows of floor and of ceiling. No kick takes a piece's box further out.
const FLOOR: i32 = 6;
const ROWS: usize = (HEIGHT + 2 * FLOOR) as usize;

/// A set of cells anywhere in the field or its border.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cells([u16; ROWS]);

/// A set of cells within four rows, such as a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Patch {
    bottom: i32,
    /// Sixteen to a row, from the bottom.
    bits: u64,
}

impl Patch {
    /// A 4 by 4 `shape` with its bottom left corner at `x`, `y`.
    #[inline]
    pub fn new(shape: u64, x: i32, y: i32) -> Self {
        // The clamp keeps the shift in range. It changes no answer, since a shape that is so far
        // out has a cell in the wall both before and after.
        Self { bottom: y, bits: shape << (x.clamp(-WALL, WIDTH) + WALL) }
    }

    /// The same cells, written in the one way that compares equal for equal sets.
    #[inline]
    pub fn trimmed(self) -> Self {
        debug_assert!(self.bits != 0, "a piece has cells");
        let empty = self.bits.trailing_zeros() / 16;
        Self { bottom: self.bottom + empty as i32, bits: self.bits >> (16 * empty) }
    }
}

impl Cells {
    pub const EMPTY: Self = Self([0; ROWS]);

    /// The walls, the floor and the ceiling.
    pub const BORDER: Self = {
        let mut rows = [u16::MAX; ROWS];
        let mut y = 0;
        while y < HEIGHT {
            rows[(y + FLOOR) as usize] = !(FULL << WALL);
            y += 1;
        }
        Self(rows)
    };

    /// Whether the two sets have a cell in common.
    #[inline]
    pub fn intersects(&self, patch: Patch) -> bool {
        let rows = &self.0[(patch.bottom + FLOOR) as usize..][..4];
        let row = |index: usize| u64::from(rows[index]) << (16 * index);
        (row(0) | row(1) | row(2) | row(3)) & patch.bits != 0
    }

    /// Makes this the union of the two sets.
    pub fn unite(&mut self, patch: Patch) {
        for index in 0..4 {
            self.0[(patch.bottom + FLOOR) as usize + index] |= (patch.bits >> (16 * index)) as u16;
        }
    }

    /// A row of the field, with column 0 in its lowest bit.
    #[inline]
    pub fn row(&self, y: i32) -> u16 {
        (self.0[(y + FLOOR) as usize] >> WALL) & FULL
    }

    pub fn set_row(&mut self, y: i32, row: u16) {
        debug_assert!(row <= FULL, "a row has only the field's columns");
        self.0[(y + FLOOR) as usize] = row << WALL;
    }
}
