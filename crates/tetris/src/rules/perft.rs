//! Counts placements, to check the movement code against other programs. Chess programs test their
//! move generators in this way, and call it perft.

use super::{Field, HEIGHT, Kind, Move, Piece};

/// The number of ways to place the pieces of `queue` one after another, without hold or timers.
///
/// ```
/// use tetris::rules::{Field, Kind, perft};
/// assert_eq!(perft(&Field::EMPTY, &[Kind::I, Kind::O]), 153);
/// ```
pub fn perft(field: &Field, queue: &[Kind]) -> u64 {
    let Some((&kind, rest)) = queue.split_first() else { return 1 };
    let all = placements(field, kind);
    if rest.is_empty() {
        return all.len() as u64;
    }
    let mut count = 0;
    for piece in all {
        let mut after = *field;
        after.lock(piece);
        count += perft(&after, rest);
    }
    count
}

/// Every place where a new piece can lock, by a depth-first search of its moves.
fn placements(field: &Field, kind: Kind) -> Vec<Piece> {
    let mut seen = Seen::new();
    let mut open = Vec::new();
    let mut found = Vec::new();
    // In open air every column and state can be reached, so the search starts where that ends.
    if let Some(piece) = field.spawn(kind) {
        open.push(field.lowered(piece));
    }
    while let Some(piece) = open.pop() {
        for step in Move::ALL {
            match field.moved(piece, step) {
                Some(next) if seen.insert(next) => open.push(next),
                None if step == Move::Down => found.push(piece),
                _ => {}
            }
        }
    }
    // An I, an S or a Z can cover the same cells in two states, and that is one placement.
    found.sort_unstable_by_key(|piece| piece.patch().trimmed());
    found.dedup_by_key(|piece| piece.patch().trimmed());
    found
}

/// The places and states that a search has been to. A row has 16 bits of columns for each state.
pub(crate) struct Seen([u64; HEIGHT as usize + 2]);

impl Seen {
    pub fn new() -> Self {
        Self([0; _])
    }

    /// Marks a piece, and tells whether it is new. Its box is at most two cells outside the field.
    #[inline]
    pub fn insert(&mut self, piece: Piece) -> bool {
        let row = &mut self.0[(piece.y + 2) as usize];
        let before = *row;
        *row |= 1 << (16 * piece.state as i32 + piece.x + 2);
        *row != before
    }
}
