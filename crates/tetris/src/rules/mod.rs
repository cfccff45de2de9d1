//! The rules, which know nothing of drawing, sound or devices.
//!
//! Start at [`Round::tick`], which is one tick of one well. [`Field`] says where a [`Piece`] can go,
//! [`Falling`] adds gravity and the lock delay, and [`Versus`] joins two rounds into a match.
//!
//! x runs right from 0 to 9 and y runs up, with row 0 on the floor. Times are in ticks, 60 a second.

mod bag;
mod buttons;
mod cells;
mod falling;
mod field;
mod garbage;
mod match_input;
mod mode;
mod perft;
mod piece;
mod round;
mod score;
mod versus;

pub use buttons::{Button, Buttons, Handling};
pub use cells::{HEIGHT, VISIBLE, WIDTH};
pub use falling::{Falling, rows_per_tick};
pub use field::{Field, Move};
pub use garbage::{Batch, Incoming, attack};
pub use match_input::MatchInput;
pub use mode::Mode;
pub(crate) use perft::Seen;
pub use perft::perft;
pub use piece::{Kind, Piece};
pub use round::{End, Event, Round};
pub use score::{Clear, Spin, Tally};
pub use versus::{MatchEvent, Phase, Side, Versus};

/// Ticks in a second.
pub const SECOND: u32 = 60;
