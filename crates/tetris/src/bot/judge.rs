//! The evaluation function: how good a placement is. Start at [`place`].
//!
//! Counting transitions and wells follows Pierre Dellacherie's player. The weights have no unit, and
//! only their ratios matter. A row is a `u16` with column 0 in its lowest bit, so one operation
//! looks at all ten columns.

use crate::rules::{Field, Piece, Spin, WIDTH};

/// The bit of the rightmost column, which is kept open for the I piece.
const WELL: u16 = 1 << (WIDTH - 1);
/// Above this height the bot gives up on four rows at once, and digs.
const SAFE_HEIGHT: i32 = 9;
/// The four columns nearest to each wall.
const LEFT_SIDE: u16 = 0b00_0000_1111;
const RIGHT_SIDE: u16 = 0b11_1100_0000;

/// The cost of each change between filled and empty along a row.
const TRANSITION: i32 = 16;
/// The cost of each empty cell that has a filled one anywhere above it.
const HOLE: i32 = 60;
/// The further cost of one that has a filled cell right on top of it, and of a row with any hole.
const OVERHANG: i32 = 90;
const ROW_WITH_HOLES: i32 = 90;
/// The cost of a cell that lies at least one, two and three deep in a gap one column wide.
const WELL_DEPTHS: [i32; 3] = [6, 20, 40];
/// The cost of a row, for each row by which it is above [`SAFE_HEIGHT`].
const TOO_HIGH: i32 = 30;
/// The cost of each step up towards a wall, when pieces are heavy.
const CLIMB: i32 = 14;

/// A placement, judged.
pub struct Outcome {
    /// The field after it.
    pub field: Field,
    /// The worth of the move itself.
    pub reward: i32,
    /// The worth of the stack that it leaves.
    pub shape: i32,
}

/// Locks a piece in a copy of the field. With `heavy` pieces the bot only tries to survive.
pub fn place(before: &Field, piece: Piece, heavy: bool) -> Outcome {
    let mut field = *before;
    let rows = field.lock(piece).count_ones() as usize;

    // While the stack is low, the bot saves its rows for a Tetris, so smaller clears count against it.
    let greedy = !heavy && before.height() <= SAFE_HEIGHT;
    let clear = match before.spin(piece) {
        Some(Spin::Full) => [0, 100, 400, 500, 0][rows],
        _ if greedy => [0, -110, -130, -100, 300][rows],
        _ => [0, 20, 50, 90, 300][rows],
    };
    // A piece is better the lower it lies.
    let height: i32 = piece.cells().iter().map(|cell| cell.y).sum();
    Outcome { field, reward: clear - 4 * height, shape: shape(&field, greedy, heavy) }
}

/// The worth of a stack, which is minus the sum of its faults.
fn shape(field: &Field, greedy: bool, heavy: bool) -> i32 {
    let count = |bits: u16| bits.count_ones() as i32;
    let mut cost = 0;
    // The columns that are filled in the row above, and those filled in any row above.
    let mut above = 0;
    let mut covered = 0;
    // The cells that lie at least one, two and three deep in a gap one column wide.
    let mut deep = [0; 3];

    for y in (0..field.height()).rev() {
        let filled = field.row(y);

        // The column that is kept open for the I piece is no fault, so it counts as filled.
        let row = if greedy { filled | (WELL & !covered) } else { filled };
        // The row moves up by a bit, to make room for a filled cell of wall at each end.
        let walled = (row << 1) | 1 | (1 << (WIDTH + 1));

        // Bits that differ from their neighbour are transitions. One of them is the far edge of
        // the right wall, and an empty row would have two more, so three are not counted.
        cost += TRANSITION * (count(walled ^ (walled >> 1)) - 3);

        let holes = covered & !filled;
        cost += HOLE * count(holes) + OVERHANG * count(above & !filled);
        if holes != 0 {
            cost += ROW_WITH_HOLES;
        }

        // In `walled`, a column's own bit holds its left neighbour, and two bits on is its right.
        let gaps = !row & walled & (walled >> 2) & !covered;
        deep = [gaps, gaps & deep[0], gaps & deep[1]];
        for (cells, weight) in deep.into_iter().zip(WELL_DEPTHS) {
            cost += weight * count(cells);
        }

        cost += TOO_HIGH * (y - SAFE_HEIGHT).max(0);
        if heavy {
            // A piece can slide down from the middle but hardly climb, so a slope up towards a
            // wall puts that side out of reach.
            let solid = covered | filled;
            let left_steps = solid & !(solid >> 1) & LEFT_SIDE;
            let right_steps = solid & !(solid << 1) & RIGHT_SIDE;
            cost += CLIMB * count(left_steps | right_steps);
        }

        covered |= filled;
        above = filled;
    }
    -cost
}
