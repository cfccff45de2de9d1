//! Where the boards of a match go. A board's own units are about the middle of its well.

use crate::look::layout::{Placement, Targets, Viewport};
use crate::look::panels::{UPRIGHT_HOLD, UPRIGHT_PAUSE};
use engine::prelude::*;

/// Two boards side by side, with the score between them.
const WIDE: Rect = Rect::new(-504.0, -298.0, 1008.0, 616.0);
pub const WIDE_HOLD: Rect = Rect::new(-234.0, -266.0, 76.0, 76.0);
/// One large board, with the score over it and the other board small at its side.
const UPRIGHT: Rect = Rect::new(-158.0, -362.0, 390.0, 674.0);
const SMALL_BOARD: Placement = Placement { origin: vec2(186.4, 188.0), scale: 0.29 };

/// What stands around a well.
#[derive(Clone, Copy, PartialEq)]
pub enum BoardStyle {
    /// Boxes on both sides, and a name plate.
    Wide,
    /// One column of boxes.
    Upright,
    /// Nothing but its meter.
    Small,
}

pub struct Layout {
    /// The place of the match in the view.
    pub(super) whole: Placement,
    /// The place of each player's board in the match.
    pub(super) boards: [Placement; 2],
    pub(super) upright: bool,
    near: usize,
    pub targets: Targets,
}

impl Layout {
    pub fn new(viewport: Viewport, near: usize, shared: bool) -> Self {
        let upright = viewport.upright() && !shared;
        let at = |x| Placement { origin: vec2(x, 0.0), scale: 1.0 };
        let whole;
        let mut boards;
        let pause;
        if upright {
            whole = Placement::fit(UPRIGHT, viewport.safe, 0.3);
            boards = [at(0.0), SMALL_BOARD];
            pause = viewport.target(whole.rect(UPRIGHT_PAUSE));
        } else {
            whole = Placement::fit(WIDE, viewport.safe, 0.5);
            boards = [at(-260.0), at(276.0)];
            pause = viewport.pause_button(whole.rect(WIDE), whole.point(vec2(0.0, -230.0)));
        }
        let well = whole.then(boards[0]);
        let hold = if upright { UPRIGHT_HOLD } else { WIDE_HOLD };
        let hold = viewport.target(well.rect(hold));
        let targets = Targets { well, hold, pause };
        // So far the near player's board has come first. From here on they go by the players' numbers.
        boards.swap(0, near);
        Self { whole, boards, upright, near, targets }
    }

    pub(super) fn style(&self, player: usize) -> BoardStyle {
        match (self.upright, player == self.near) {
            (false, _) => BoardStyle::Wide,
            (true, true) => BoardStyle::Upright,
            (true, false) => BoardStyle::Small,
        }
    }
}
