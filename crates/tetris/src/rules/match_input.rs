//! All that a match learns of one player in a tick.

use super::{Buttons, Handling};
use engine::{Checksum, State};

/// One player's input to a [`Versus`](super::Versus). Any value is safe to play.
///
/// Online, an input that is late is taken to be the one before it. A flag for "hard drop now" would
/// then drop a piece in every tick. So presses and drags are running totals, and a match acts on
/// how they change: the same input twice means that nothing new has happened.
///
/// It carries the player's [`Handling`], so that both machines repeat a held direction alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MatchInput {
    /// A bit for each button that is down.
    held: u8,
    /// A bit for each button, which flips at each press.
    presses: u8,
    /// The columns and rows dragged so far. They wrap around.
    columns: i8,
    rows: u8,
    delay: u8,
    repeat: u8,
    /// False in the default, which stands for a player who is away or in a menu.
    present: bool,
}

impl MatchInput {
    /// Moves it on to the next tick.
    pub fn advance(&mut self, buttons: Buttons, handling: Handling) {
        self.present = true;
        self.held = buttons.held;
        self.presses ^= buttons.pressed;
        self.columns = self.columns.wrapping_add(buttons.columns);
        self.rows = self.rows.wrapping_add(buttons.rows);
        self.delay = handling.delay.try_into().unwrap_or(u8::MAX);
        self.repeat = handling.repeat.try_into().unwrap_or(u8::MAX);
    }

    /// As it travels. The default is all zeros.
    pub fn to_bytes(self) -> [u8; 7] {
        let Self { held, presses, columns, rows, delay, repeat, present } = self;
        [held, presses, columns as u8, rows, delay, repeat, present.into()]
    }

    /// The inverse of [`to_bytes`](Self::to_bytes).
    pub fn from_bytes([held, presses, columns, rows, delay, repeat, present]: [u8; 7]) -> Self {
        Self { held, presses, columns: columns as i8, rows, delay, repeat, present: present != 0 }
    }

    /// This input or, if the player is away, the one `before` with all buttons let go.
    pub(super) fn or_idle(self, before: Self) -> Self {
        if self.present { self } else { Self { held: 0, ..before } }
    }

    /// What the player has done since the input `before`.
    pub(super) fn buttons_since(self, before: Self) -> Buttons {
        let pressed = self.presses ^ before.presses;
        Buttons {
            held: self.held | pressed,
            pressed,
            columns: self.columns.wrapping_sub(before.columns),
            rows: self.rows.wrapping_sub(before.rows),
        }
    }

    pub(super) fn handling(self) -> Handling {
        Handling { delay: self.delay.into(), repeat: self.repeat.into() }
    }
}

impl State for MatchInput {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&self.to_bytes());
    }
}
