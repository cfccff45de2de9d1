//! What a player or the bot does in a tick, and how a held direction repeats.

use super::{HEIGHT, Move, WIDTH};
use engine::{Checksum, State};

/// One of the game's controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Button {
    Left,
    Right,
    SoftDrop,
    HardDrop,
    Clockwise,
    Anticlockwise,
    Hold,
}

/// The buttons of one tick. The default has none down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons {
    pub(super) held: u8,
    pub(super) pressed: u8,
    /// How far a finger has dragged the piece, to the right and down.
    pub(super) columns: i8,
    pub(super) rows: u8,
}

impl Buttons {
    /// These, with a button that went down in this tick.
    #[must_use]
    pub fn press(self, button: Button) -> Self {
        Self { pressed: self.pressed | 1 << button as u8, ..self.hold(button) }
    }

    /// These, with a button that is still down.
    #[must_use]
    pub fn hold(self, button: Button) -> Self {
        Self { held: self.held | 1 << button as u8, ..self }
    }

    /// These, with the piece dragged by so many columns to the right and rows down.
    #[must_use]
    pub fn drag(self, columns: i32, rows: i32) -> Self {
        let columns = (i32::from(self.columns) + columns).clamp(-WIDTH, WIDTH) as i8;
        let rows = (i32::from(self.rows) + rows).clamp(0, HEIGHT) as u8;
        Self { columns, rows, ..self }
    }

    pub(super) fn held(self, button: Button) -> bool {
        self.held & 1 << button as u8 != 0
    }

    pub(super) fn pressed(self, button: Button) -> bool {
        self.pressed & 1 << button as u8 != 0
    }
}

/// How a held direction repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handling {
    /// Ticks before the first repeat (DAS).
    pub delay: u32,
    /// Ticks between repeats (ARR). With 0 the piece goes as far as it can at once.
    pub repeat: u32,
}

impl Default for Handling {
    fn default() -> Self {
        Self { delay: 10, repeat: 2 }
    }
}

/// The direction that is held, and for how long. It outlasts the piece, and so stays charged.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct AutoShift {
    right: bool,
    /// Ticks since the first shift, while a direction is held.
    age: Option<u32>,
}

impl AutoShift {
    /// Which way to shift in this tick, and by how many columns. The newer direction wins.
    pub fn tick(&mut self, buttons: Buttons, handling: Handling) -> (Move, i32) {
        let button = |right| if right { Button::Right } else { Button::Left };
        let ways = [!self.right, self.right];
        let pressed = ways.into_iter().find(|&way| buttons.pressed(button(way)));
        let held = ways.into_iter().rfind(|&way| buttons.held(button(way)));
        *self = match (pressed.or(held), self.age) {
            (Some(right), Some(age)) if pressed.is_none() && right == self.right => {
                Self { right, age: Some(age.saturating_add(1)) }
            }
            (way, _) => Self { right: way == Some(true), age: way.map(|_| 0) },
        };
        let columns = match self.age {
            Some(0) => 1,
            Some(age) if age >= handling.delay => match handling.repeat {
                0 => WIDTH,
                repeat => (age - handling.delay).is_multiple_of(repeat).into(),
            },
            _ => 0,
        };
        (if self.right { Move::Right } else { Move::Left }, columns)
    }
}

impl State for AutoShift {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&(self.right, self.age));
    }
}
