//! The stack inside its border, and how a piece moves among them.

use super::cells::{Cells, FULL, HEIGHT, Patch, WIDTH};
use super::{Kind, Piece, Spin};
use engine::{Error, Result};

/// One step of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Move {
    Left,
    Right,
    Clockwise,
    Anticlockwise,
    Down,
}

impl Move {
    /// All five.
    pub const ALL: [Self; 5] =
        [Self::Clockwise, Self::Anticlockwise, Self::Left, Self::Right, Self::Down];
}

/// Which cells are filled. The game, the bot and [`perft`](super::perft()) all move pieces with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    stack: Cells,
    height: i32,
}

impl Field {
    /// A field with nothing in it.
    pub const EMPTY: Self = Self { stack: Cells::EMPTY, height: 0 };

    /// Reads rows of `#` and `.`, top first. The last one lies on the floor.
    pub fn parse(rows: &[impl AsRef<str>]) -> Result<Self> {
        if rows.len() > HEIGHT as usize {
            return Err(Error::new(format_args!("a field has {HEIGHT} rows, not {}", rows.len())));
        }
        let mut field = Self::EMPTY;
        for (y, row) in (0..).zip(rows.iter().rev().map(|row| row.as_ref().trim())) {
            if row.len() != WIDTH as usize || row.contains(|cell| cell != '#' && cell != '.') {
                return Err(Error::new(format_args!("{row:?} is not a row: write ten of # and .")));
            }
            let mut bits = 0;
            for (x, _) in row.match_indices('#') {
                bits |= 1 << x;
            }
            field.stack.set_row(y, bits);
            if bits != 0 {
                field.height = y + 1;
            }
        }
        Ok(field)
    }

    /// The filled cells of a row, with column 0 in the lowest bit.
    #[inline]
    pub fn row(&self, y: i32) -> u16 {
        self.stack.row(y)
    }

    /// Rows from the floor to the top of the stack.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// A new piece, after the row that it drops at once. `None` if the stack is in its way.
    pub fn spawn(&self, kind: Kind) -> Option<Piece> {
        let piece = self.fit(Piece::new(kind))?;
        self.moved(piece, Move::Down).or(Some(piece))
    }

    /// The piece after a move, if that is possible.
    #[inline]
    pub fn moved(&self, piece: Piece, step: Move) -> Option<Piece> {
        match step {
            Move::Left => self.fit(piece.shifted(-1, 0)),
            Move::Right => self.fit(piece.shifted(1, 0)),
            Move::Down => self.fit(piece.shifted(0, -1)),
            _ if piece.kind == Kind::O => None,
            // A turn tries five shifts, its wall kicks, and takes the first that fits.
            _ => (0..5).find_map(|kick| self.fit(piece.turned(step == Move::Clockwise, kick))),
        }
    }

    /// Whether the piece rests on something.
    #[inline]
    pub fn grounds(&self, piece: Piece) -> bool {
        self.moved(piece, Move::Down).is_none()
    }

    /// Where the piece lands if it falls straight down.
    pub fn dropped(&self, piece: Piece) -> Piece {
        let mut piece = self.lowered(piece);
        while let Some(lower) = self.moved(piece, Move::Down) {
            piece = lower;
        }
        piece
    }

    /// The piece brought down through open air, until its box is level with the top of the stack.
    pub(super) fn lowered(&self, piece: Piece) -> Piece {
        if piece.y > self.height { piece.shifted(0, self.height - piece.y) } else { piece }
    }

    /// The T-spin that the piece would make if it locked here. By the three-corner rule, it must be
    /// a T whose last move was a turn, with three of the four corners of its box filled.
    pub fn spin(&self, piece: Piece) -> Option<Spin> {
        if piece.kind != Kind::T {
            return None;
        }
        let kick = piece.kick?;
        // Clockwise from the top left, so that the T points between corners `state` and `state + 1`.
        let corners = [(0, 2), (2, 2), (2, 0), (0, 0)]
            .map(|(x, y)| self.blocks(Patch::new(1, piece.x + x, piece.y + y)));
        if corners.into_iter().filter(|&filled| filled).count() < 3 {
            return None;
        }
        let both_in_front = corners[piece.state] && corners[(piece.state + 1) % 4];
        let took_last_kick = kick == 4;
        Some(if both_in_front || took_last_kick { Spin::Full } else { Spin::Mini })
    }

    /// Adds the piece to the stack and clears full rows. Gives those, with a bit for each row.
    pub fn lock(&mut self, piece: Piece) -> u64 {
        self.stack.unite(piece.patch());
        let top = self.height.max(piece.cells()[3].y + 1);

        // Each row that is not full moves down to the lowest place that is free.
        let mut cleared = 0;
        let mut kept = 0;
        for y in 0..top {
            let row = self.row(y);
            self.stack.set_row(y, 0);
            if row == FULL {
                cleared |= 1 << y;
            } else {
                self.stack.set_row(kept, row);
                kept += 1;
            }
        }
        self.height = (0..kept).rfind(|&y| self.row(y) != 0).map_or(0, |y| y + 1);
        cleared
    }

    /// Pushes the stack up by a row that is full but for column `hole`. The top row is lost.
    pub(super) fn raise(&mut self, hole: i32) {
        debug_assert!((0..WIDTH).contains(&hole));
        self.height = (self.height + 1).min(HEIGHT);
        for y in (1..self.height).rev() {
            self.stack.set_row(y, self.row(y - 1));
        }
        self.stack.set_row(0, FULL & !(1 << hole));
    }

    #[inline]
    fn fit(&self, piece: Piece) -> Option<Piece> {
        if self.blocks(piece.patch()) { None } else { Some(piece) }
    }

    #[inline]
    fn blocks(&self, patch: Patch) -> bool {
        self.stack.intersects(patch) || Cells::BORDER.intersects(patch)
    }
}
