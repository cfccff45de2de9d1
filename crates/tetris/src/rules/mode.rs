//! The three ways to play.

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
}

impl Mode {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Marathon, Self::Sprint, Self::Ultra];
    /// The lines of a Sprint.
    pub const SPRINT_LINES: u32 = 40;
    /// The ticks of an Ultra.
    pub const ULTRA_TICKS: u32 = 120 * SECOND;

    /// What the player calls it.
    pub const fn name(self) -> &'static str {
        ["Marathon", "Sprint", "Ultra"][self as usize]
    }
}

impl FromStr for Mode {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let mode = Self::ALL.into_iter().find(|mode| mode.name().eq_ignore_ascii_case(name));
        mode.ok_or_else(|| Error::new("expected marathon, sprint or ultra"))
    }
}
