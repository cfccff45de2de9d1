//! The ways to play.

use super::SECOND;
use engine::Error;
use std::str::FromStr;

/// What a round is played for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// The highest score, until the stack tops out.
    #[default]
    Marathon,
    /// The shortest time for 40 lines.
    Sprint,
    /// The highest score in two minutes.
    Ultra,
    /// Outlasting another player, in a [`Versus`](super::Versus).
    Versus,
}

impl Mode {
    /// The three for one player, each of which has a table of high scores.
    pub const ALL: [Self; 3] = [Self::Marathon, Self::Sprint, Self::Ultra];
    /// The lines of a Sprint.
    pub const SPRINT_LINES: u32 = 40;
    /// The ticks of an Ultra.
    pub const ULTRA_TICKS: u32 = 120 * SECOND;

    /// What the player calls it.
    pub const fn name(self) -> &'static str {
        ["Marathon", "Sprint", "Ultra", "Versus"][self as usize]
    }
}

impl FromStr for Mode {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let mut modes = Self::ALL.into_iter().chain([Self::Versus]);
        let mode = modes.find(|mode| mode.name().eq_ignore_ascii_case(name));
        mode.ok_or_else(|| Error::new("expected marathon, sprint, ultra or versus"))
    }
}
