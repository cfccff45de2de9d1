//! Where the boards of a match go. A board's own units are about the middle of its well.

use crate::look::layout::{Place, Room, Targets};
use crate::look::panels::{UPRIGHT_HOLD, UPRIGHT_PAUSE};
use engine::prelude::*;

/// Two boards side by side, with the score between them.
const WIDE: Rect = Rect::new(-504.0, -298.0, 1008.0, 616.0);
pub const WIDE_HOLD: Rect = Rect::new(-234.0, -266.0, 76.0, 76.0);
/// One large board, with the score over it and the other board small at its side.
const UPRIGHT: Rect = Rect::new(-158.0, -362.0, 390.0, 674.0);
const SMALL_BOARD: Place = Place { origin: vec2(186.4, 188.0), scale: 0.29 };

/// What stands around a well.
#[derive(Clone, Copy, PartialEq)]
pub enum Dress {
    /// Boxes on both sides, and a name plate.
    Wide,
    /// One column of boxes.
    Upright,
    /// Nothing but its meter.
    Small,
}

pub struct Layout {
    /// The place of the match in the view.
    pub(super) whole: Place,
    /// The place of each player's board in the match.
    pub(super) boards: [Place; 2],
    pub(super) upright: bool,
    near: usize,
    pub targets: Targets,
}

impl Layout {
    pub fn new(room: Room, near: usize, shared: bool) -> Self {
        let upright = room.upright() && !shared;
        let at = |x| Place { origin: vec2(x, 0.0), scale: 1.0 };
        let (whole, mut boards, hold, pause) = if upright {
            let whole = Place::fit(UPRIGHT, room.safe, 0.3);
            (whole, [at(0.0), SMALL_BOARD], UPRIGHT_HOLD, room.target(whole.rect(UPRIGHT_PAUSE)))
        } else {
            let whole = Place::fit(WIDE, room.safe, 0.5);
            let pause = room.pause_button(whole.rect(WIDE), whole.point(vec2(0.0, -230.0)));
            (whole, [at(-260.0), at(276.0)], WIDE_HOLD, pause)
        };
        let well = whole.then(boards[0]);
        let hold = room.target(well.rect(hold));
        let targets = Targets { well, hold, pause };
        boards.swap(0, near);
        Self { whole, boards, upright, near, targets }
    }

    pub(super) fn dress(&self, player: usize) -> Dress {
        match (self.upright, player == self.near) {
            (false, _) => Dress::Wide,
            (true, true) => Dress::Upright,
            (true, false) => Dress::Small,
        }
    }
}
