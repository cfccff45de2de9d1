//! How menus look and sound.

use crate::{Color, Font, Sound};

/// How a [`Menu`](super::Menu) looks and sounds. Every length follows from `size`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Theme {
    /// The size of the text.
    pub size: f32,
    /// The width of a panel that is not [placed](super::Ui::place), in multiples of `size`.
    pub width: f32,
    /// The radius of the rows' corners, in multiples of `size`.
    pub rounding: f32,
    /// For rows.
    pub font: Font,
    /// For headings.
    pub heading_font: Font,
    /// The colour of text. Tracks, rims and hints are fainter shades of it.
    pub text: Color,
    /// The colour of the focus, and of whatever is on or filled.
    pub accent: Color,
    /// The colour behind the rows. [`Color::CLEAR`] makes a bare list.
    pub panel: Color,
    /// Whether the panel ends in a line that names the keys to use.
    pub prompts: bool,
    /// Plays when the focus or a value moves.
    pub move_sound: Option<Sound>,
    /// Plays when something is chosen.
    pub confirm_sound: Option<Sound>,
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            size: 20.0,
            width: 22.0,
            rounding: 0.45,
            font: Font::REGULAR,
            heading_font: Font::BOLD,
            text: Color::hex(0xeef1f8),
            accent: Color::hex(0x5cc8ff),
            panel: Color::hex(0x151a2b).alpha(0.95),
            prompts: true,
            move_sound: None,
            confirm_sound: None,
        }
    }
}
