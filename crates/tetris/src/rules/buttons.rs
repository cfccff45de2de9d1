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

impl Button {
    fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// The buttons of one tick. The default has none down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons {
    /// These two have a bit for each [`Button`].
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
        Self { pressed: self.pressed | button.bit(), ..self.hold(button) }
    }

    /// These, with a button that is still down.
    #[must_use]
    pub fn hold(self, button: Button) -> Self {
        Self { held: self.held | button.bit(), ..self }
    }

    /// These, with the piece dragged by so many columns to the right and rows down.
    #[must_use]
    pub fn drag(self, columns: i32, rows: i32) -> Self {
        let columns = (i32::from(self.columns) + columns).clamp(-WIDTH, WIDTH) as i8;
        let rows = (i32::from(self.rows) + rows).clamp(0, HEIGHT) as u8;
        Self { columns, rows, ..self }
    }

    pub(super) fn held(self, button: Button) -> bool {
        self.held & button.bit() != 0
    }

    pub(super) fn pressed(self, button: Button) -> bool {
        self.pressed & button.bit() != 0
    }
}

/// How a held direction repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handling {
    /// Ticks before the first repeat: delayed auto shift, or DAS.
    pub delay: u32,
    /// Ticks between repeats: the auto repeat rate, or ARR. With 0 the piece goes to the wall at once.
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
        let (same, other) =
            if self.right { (Button::Right, Button::Left) } else { (Button::Left, Button::Right) };
        if buttons.pressed(other) {
            self.start(other);
        } else if buttons.pressed(same) {
            self.start(same);
        } else if buttons.held(same) {
            self.age = Some(self.age.map_or(0, |age| age.saturating_add(1)));
        } else if buttons.held(other) {
            self.start(other);
        } else {
            *self = Self::default();
        }

        let columns = match self.age {
            Some(0) => 1,
            Some(age) if age < handling.delay => 0,
            Some(_) if handling.repeat == 0 => WIDTH,
            Some(age) if (age - handling.delay).is_multiple_of(handling.repeat) => 1,
            _ => 0,
        };
        let way = if self.right { Move::Right } else { Move::Left };
        (way, columns)
    }

    fn start(&mut self, direction: Button) {
        self.right = direction == Button::Right;
        self.age = Some(0);
    }
}

impl State for AutoShift {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&(self.right, self.age));
    }
}
