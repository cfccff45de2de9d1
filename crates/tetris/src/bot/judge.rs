//! How good a placement is. Counting transitions and wells follows Pierre Dellacherie's player.

use crate::rules::{Field, Piece, Spin, WIDTH};

/// The bit of the rightmost column, which is kept open for the I piece.
const WELL: u16 = 1 << (WIDTH - 1);
/// Above this height the bot gives up on four rows at once, and digs.
const SAFE_HEIGHT: i32 = 9;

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
    let greedy = !heavy && before.height() <= SAFE_HEIGHT;
    let clear = match before.spin(piece) {
        Some(Spin::Full) => [0, 100, 400, 500, 0][rows],
        _ if greedy => [0, -110, -130, -100, 300][rows],
        _ => [0, 20, 50, 90, 300][rows],
    };
    let height: i32 = piece.cells().iter().map(|cell| cell.y).sum();
    Outcome { field, reward: clear - 4 * height, shape: shape(&field, greedy, heavy) }
}

fn shape(field: &Field, greedy: bool, heavy: bool) -> i32 {
    let count = |bits: u16| bits.count_ones() as i32;
    let (mut cost, mut covered, mut above) = (0, 0, 0);
    // The cells that lie at least one, two and three deep in a gap one column wide.
    let mut deep = [0; 3];
    for y in (0..field.height()).rev() {
        let filled = field.row(y);
        let holes = covered & !filled;
        let row = if greedy { filled | WELL & !covered } else { filled };
        let walled = row << 1 | 1 | 1 << (WIDTH + 1);
        let gaps = !row & walled & walled >> 2 & !covered;
        deep = [gaps, gaps & deep[0], gaps & deep[1]];

        cost += 16 * (count(walled ^ walled >> 1) - 1);
        cost += 60 * count(holes) + 90 * count(above & !filled) + 90 * i32::from(holes != 0);
        cost += 6 * count(deep[0]) + 20 * count(deep[1]) + 40 * count(deep[2]);
        cost += 30 * (y - SAFE_HEIGHT).max(0);
        if heavy {
            // A piece can slide down from the middle but hardly climb, so a slope up towards a
            // wall puts that side out of reach.
            let solid = covered | filled;
            cost += 14 * count((solid & !(solid >> 1) & 0x00f) | (solid & !(solid << 1) & 0x3c0));
        }
        (covered, above) = (covered | filled, filled);
    }
    // An empty row has a transition at each wall.
    -cost + 32 * field.height()
}
