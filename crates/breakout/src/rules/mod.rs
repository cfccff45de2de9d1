//! The game itself, with no drawing, sound or device in it.
//!
//! Start at [`Run::tick`], whose steps are in `paddle`, `board`, `ball`, `power` and `damage`.
//! `level` reads and writes level files.
//!
//! The field is a plane with x to the right and y up. Its origin is the middle of the open edge.

mod ball;
mod board;
mod bot;
mod color;
mod damage;
mod event;

mod legend;
mod level;
mod machines;
mod paddle;
mod piece;
mod placing;
mod power;
mod run;
mod words;

pub use ball::{Ball, Hold};
pub use board::{Board, Piece, SHIELD_Y};
pub use bot::Bot;
pub use color::{COLORS, color_word, parse_color};
pub use event::Event;
pub use level::Level;
pub use paddle::{Controls, Paddle};
pub use piece::{Design, Form, Kind, Motion};
pub use placing::{MAP, from_cells, to_cells};
pub use power::{Capsule, Power};
pub use run::{Mode, Phase, Run};

use physics::{Vec2, vec2};

/// The side of one cell of a level's map.
pub const CELL: f32 = 24.0;
/// The width and the height of the field.
pub const FIELD: Vec2 = vec2(28.0 * CELL, 25.0 * CELL);
/// Pieces stay above this height, even loose ones.
pub const FENCE: f32 = 8.0 * CELL;
/// Ticks in a second.
pub const SECOND: u32 = 60;
/// Seconds in a tick.
const TICK: f32 = 1.0 / SECOND as f32;
