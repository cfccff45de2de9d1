//! The level editor.
//!
//! `controls` turns any device into one cursor and presses of buttons. `strokes` is what that cursor
//! does to the [`Draft`], which saves itself on the `shelf`. `pages` and `options` are its menus.

mod buttons;
mod controls;
mod draft;
mod layout;
pub mod link;
mod options;
mod pages;
pub mod shelf;
mod strokes;

pub use buttons::{Button, stamp};
pub use draft::Draft;
pub use layout::EditorLayout;

use crate::game::Screen;
use crate::rules::{COLORS, Design, Level, Power, from_cells};
use engine::prelude::*;
use strokes::Stroke;

/// Ticks for which a message shows.
const MESSAGE_TICKS: u32 = 240;
/// What the Turn button adds, in degrees.
const TURN: i32 = 15;

#[derive(Clone)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub struct Editor {
    pub draft: Draft,
    /// The piece that is placed next, and the place in the palette that it came from.
    pub brush: Design,
    pub stamp: Option<usize>,
    pub erasing: bool,
    pub mirror: bool,
    /// The piece that the player has taken hold of, which changes whenever the brush does. This is
    /// its cell, and the centre that it stays near as its size changes.
    pub chosen: Option<(IVec2, Vec2)>,
    /// A point of the field, and whether the keys or a pad put it there rather than the pointer.
    pub cursor: Vec2,
    pub by_keys: bool,
    /// Whether it is on the table. Otherwise it may be on a button, by its index in the [`EditorLayout`].
    pub on_table: bool,
    pub focus: Option<usize>,
    stroke: Option<Stroke>,
    /// How far two fingers have magnified and moved the table.
    pub zoom: f32,
    pub pan: Vec2,
    /// What the player is being told, and for how many more ticks.
    pub message: String,
    message_ticks: u32,
    /// Whether the numbers in its menus go by ones.
    exact: bool,
}

impl Editor {
    pub fn new(level: Level, slot: Option<u32>) -> Self {
        Self {
            draft: Draft::new(level, slot),
            brush: stamp(0),
            stamp: Some(0),
            erasing: false,
            mirror: false,
            chosen: None,
            cursor: from_cells(vec2(13.5, 5.5)),
            by_keys: false,
            on_table: false,
            focus: None,
            stroke: None,
            zoom: 1.0,
            pan: Vec2::ZERO,
            message: String::new(),
            message_ticks: 0,
            exact: false,
        }
    }

    /// An empty table, whose pieces will drop the usual power-ups.
    pub fn blank(saves: &Saves) -> Self {
        use Power::*;
        let name = shelf::unique_name(saves, "My level");
        let drops = vec![Multiball, Wide, Catch, Laser, Slow];
        Self::new(Level { name, drops, ..Level::default() }, None)
    }

    pub fn level(&self) -> &Level {
        self.draft.level()
    }

    pub fn say(&mut self, message: impl std::fmt::Display) {
        self.message = message.to_string();
        self.message_ticks = MESSAGE_TICKS;
    }

    /// Ends whatever is under way, before another screen takes over or after it has.
    pub fn rest(&mut self) {
        self.stroke = None;
        self.draft.commit();
        if !self.by_keys {
            self.on_table = false;
            self.focus = None;
        }
    }

    /// Does what a button stands for, and gives the screen that it leads to.
    fn press(&mut self, button: Button) -> Option<Screen> {
        self.stroke = None;
        self.message.clear();
        let mut brush = self.brush;
        match button {
            Button::Menu => return Some(Screen::LevelOptions),
            Button::Options => {
                self.erasing = false;
                return Some(Screen::PieceOptions);
            }
            Button::Play if self.level().has_bricks() => return Some(Screen::Playing),
            Button::Play => self.say("Place a piece that breaks first."),
            Button::Undo => {
                self.chosen = None;
                self.draft.undo();
            }
            Button::Redo => {
                self.chosen = None;
                self.draft.redo();
            }
            Button::Mirror => self.mirror = !self.mirror,
            Button::Eraser => {
                self.chosen = None;
                self.erasing = true;
            }
            Button::Stamp(index) => {
                self.chosen = None;
                self.stamp = Some(index);
                self.set_brush(stamp(index));
            }
            Button::Turn => {
                // It stays from -179 to 180.
                brush.set_degrees((brush.degrees() + TURN + 179).rem_euclid(360) - 179);
                self.set_brush(brush);
            }
            Button::Size => {
                // After the largest size comes 1.
                brush.size = brush.size % *Design::SIZES.end() as f32 + 1.0;
                self.set_brush(brush);
            }
            Button::Color(index) => self.set_brush(Design { color: COLORS[index].1, ..brush }),
        }
        self.draft.commit();
        None
    }
}

impl State for Editor {
    fn feed(&self, sum: &mut Checksum) {
        // The pieces are in the game's checksum as the table that shows them.
        let level = self.level();
        sum.add(&(&level.name, &level.hint, level.serves, self.brush.to_string()));
        sum.add(&(self.cursor, self.erasing, self.mirror, self.focus));
    }
}
