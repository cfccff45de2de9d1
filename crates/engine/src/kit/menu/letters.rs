//! The board of letters with which a pad or a mouse fills in a text field.

use crate::input::language::ALPHABET;
use crate::{Language, Rect};
use glam::{IVec2, Vec2, ivec2, vec2};

/// Columns and rows. The last row holds the commands.
pub(super) const GRID: IVec2 = ivec2(10, 5);
/// Each with the column at which it starts, and its width.
const COMMANDS: [(Tile, i32, i32); 4] =
    [(Tile::Case, 0, 2), (Tile::Space, 2, 3), (Tile::Delete, 5, 2), (Tile::Done, 7, 3)];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tile {
    Character(char),
    /// Past the end of a short alphabet.
    Blank,
    Case,
    Space,
    Delete,
    Done,
}

#[derive(Clone, Copy, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Letters {
    cursor: IVec2,
    lower_case: bool,
}

impl Letters {
    /// Moves the cursor by a step.
    pub fn nudge(&mut self, nudge: IVec2) {
        let (start, width) = span(self.cursor);
        match nudge.x {
            1 => self.cursor.x = start + width,
            -1 => self.cursor.x = start - 1,
            _ => {}
        }
        self.cursor = (self.cursor + ivec2(0, nudge.y)).rem_euclid(GRID);
    }

    /// Moves the cursor to the tile under the pointer.
    pub fn point(&mut self, pointer: Vec2, board: Rect) {
        let cell = (pointer - board.min) / board.size() * GRID.as_vec2();
        self.cursor = cell.as_ivec2().clamp(IVec2::ZERO, GRID - 1);
    }

    /// Presses the tile under the cursor.
    pub fn press(&mut self, language: &Language) -> Tile {
        let tile = self.tile(self.cursor, language);
        if tile == Tile::Case {
            self.lower_case = !self.lower_case;
        }
        tile
    }

    /// Every tile, with its place on `board` and whether the cursor is on it.
    pub fn tiles(
        self,
        board: Rect,
        language: &Language,
    ) -> impl Iterator<Item = (Tile, Rect, bool)> {
        let unit = board.size() / GRID.as_vec2();
        let chosen = self.cursor.with_x(span(self.cursor).0);
        let cells = (0..GRID.element_product()).map(|index| ivec2(index % GRID.x, index / GRID.x));
        cells.filter(|&cell| span(cell).0 == cell.x).map(move |cell| {
            let size = unit * vec2(span(cell).1 as f32, 1.0);
            (
                self.tile(cell, language),
                Rect::at(board.min + unit * cell.as_vec2(), size),
                cell == chosen,
            )
        })
    }

    fn tile(self, cell: IVec2, language: &Language) -> Tile {
        if let Some((tile, ..)) = command(cell) {
            return tile;
        }
        match language.get(ALPHABET).chars().nth((cell.y * GRID.x + cell.x) as usize) {
            Some(letter) if self.lower_case => {
                Tile::Character(letter.to_lowercase().next().unwrap_or(letter))
            }
            Some(letter) => Tile::Character(letter),
            None => Tile::Blank,
        }
    }
}

fn command(cell: IVec2) -> Option<(Tile, i32, i32)> {
    if cell.y != GRID.y - 1 {
        return None;
    }
    COMMANDS.into_iter().rfind(|&(_, start, _)| start <= cell.x)
}

/// The first column and the width of the tile that covers a cell.
fn span(cell: IVec2) -> (i32, i32) {
    command(cell).map_or((cell.x, 1), |(_, start, width)| (start, width))
}
