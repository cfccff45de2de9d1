//! The board of letters with which a pad or a mouse fills in a text field.

use super::rows::append;
use crate::{Input, Key, Rect};
use glam::{IVec2, Vec2, ivec2, vec2};

const CHARACTERS: &[u8; 40] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ-.'!1234567890";
/// Columns and rows. The last row holds the commands.
pub(super) const GRID: IVec2 = ivec2(10, 5);
/// Each with the column at which it starts, and its width.
const COMMANDS: [(Tile, i32, i32); 4] =
    [(Tile::Case, 0, 2), (Tile::Space, 2, 3), (Tile::Delete, 5, 2), (Tile::Done, 7, 3)];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tile {
    Character(char),
    Case,
    Space,
    Delete,
    Done,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Letters {
    cursor: IVec2,
    lower_case: bool,
}

impl Letters {
    /// Moves the cursor. True if the tile under it was clicked.
    pub fn steer(&mut self, input: &Input, nudge: IVec2, board: Rect) -> bool {
        let (_, start, width) = self.tile(self.cursor);
        match nudge.x {
            1 => self.cursor.x = start + width,
            -1 => self.cursor.x = start - 1,
            _ => {}
        }
        self.cursor = (self.cursor + ivec2(0, nudge.y)).rem_euclid(GRID);
        let (over, clicked) = (board.contains(input.pointer()), input.pressed(Key::MouseLeft));
        if over && (clicked || input.motion() != Vec2::ZERO) {
            let cell = (input.pointer() - board.min) / board.size() * GRID.as_vec2();
            self.cursor = cell.as_ivec2().min(GRID - 1);
        }
        over && clicked
    }

    /// Presses the tile under the cursor. True if that was "Done".
    pub fn press(&mut self, text: &mut String, limit: usize) -> bool {
        match self.tile(self.cursor).0 {
            Tile::Character(character) => append(text, character, limit),
            Tile::Space => append(text, ' ', limit),
            Tile::Case => self.lower_case ^= true,
            Tile::Delete => drop(text.pop()),
            Tile::Done => return true,
        }
        false
    }

    /// Every tile, with its place on `board` and whether the cursor is on it.
    pub fn tiles(self, board: Rect) -> impl Iterator<Item = (Tile, Rect, bool)> {
        let (unit, chosen) = (board.size() / GRID.as_vec2(), self.tile(self.cursor).0);
        let cells = (0..GRID.element_product()).map(|index| ivec2(index % GRID.x, index / GRID.x));
        cells.filter_map(move |cell| {
            let (tile, start, width) = self.tile(cell);
            let rect = Rect::at(board.min + unit * cell.as_vec2(), unit * vec2(width as f32, 1.0));
            (start == cell.x).then_some((tile, rect, tile == chosen))
        })
    }

    /// The tile that covers a cell, its first column and its width.
    fn tile(self, cell: IVec2) -> (Tile, i32, i32) {
        match CHARACTERS.get((cell.y * GRID.x + cell.x) as usize) {
            Some(&code) => {
                let code = if self.lower_case { code.to_ascii_lowercase() } else { code };
                (Tile::Character(code.into()), cell.x, 1)
            }
            None => COMMANDS[COMMANDS.partition_point(|command| command.1 <= cell.x) - 1],
        }
    }
}
