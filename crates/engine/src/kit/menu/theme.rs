//! How menus look and sound.

use crate::{Color, Font, Sound, Texture};

const SIZE: f32 = 20.0;
/// The least size on a touch screen, in points. It is that of a phone browser's own text.
const TOUCH_SIZE: f32 = 16.0;

/// How a [`Menu`](super::Menu) looks and sounds. Every length follows from `size`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Theme {
    /// The size of the text. Left at 20, it shrinks in a view that is less than 360 tall. For
    /// touch, it grows to 16 points if it is less.
    pub size: f32,
    /// The width of a panel that is not [placed](super::Ui::place), in multiples of `size`.
    pub width: f32,
    /// The radius of the rows' corners, in multiples of `size`.
    pub rounding: f32,
    /// For rows. With a pixel font, give `size` its natural size: all text is then a whole
    /// multiple of that, and all else is square.
    pub font: Font,
    /// For headings.
    pub heading_font: Font,
    /// The colour of text. Tracks, rims and hints are fainter shades of it.
    pub text: Color,
    /// The colour of the focus, and of whatever is on or filled.
    pub accent: Color,
    /// The colour behind the rows. [`Color::CLEAR`] makes a bare list.
    pub panel: Color,
    /// Drawn in place of the panel's colour: a texture, and the width in pixels of the border that
    /// is not stretched.
    pub panel_art: Option<(Texture, u32)>,
    /// The same, behind each button, slot and tab.
    pub button_art: Option<(Texture, u32)>,
    /// The same, for the mark of the focus.
    pub focus_art: Option<(Texture, u32)>,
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
            size: SIZE,
            width: 22.0,
            rounding: 0.45,
            font: Font::REGULAR,
            heading_font: Font::BOLD,
            text: Color::hex(0xeef1f8),
            accent: Color::hex(0x5cc8ff),
            panel: Color::hex(0x151a2b).alpha(0.95),
            panel_art: None,
            button_art: None,
            focus_art: None,
            prompts: true,
            move_sound: None,
            confirm_sound: None,
        }
    }
}

impl Theme {
    /// With text that can be read on a phone. A pixel font grows by whole multiples.
    pub(super) fn legible(self, point: f32, pixelated: bool) -> Self {
        let growth = (TOUCH_SIZE * point / self.size).max(1.0);
        let size = self.size * if pixelated { growth.round() } else { growth };
        if size.is_finite() { Self { size, ..self } } else { self }
    }

    /// With a size that leaves room for a heading, six rows and the prompts, unless the game chose
    /// one.
    pub(super) fn fitted(self, view_height: f32) -> Self {
        // Those take about 18 ems together.
        if self.size == SIZE { Self { size: SIZE.min(view_height / 18.0), ..self } } else { self }
    }
}
