//! The controls that mean the same in every game. They cannot be rebound, so no choice of keys
//! locks a player out of the menus.

use crate::Input;
use crate::Key::{self, *};
use glam::IVec2;

/// Ticks before a held key repeats, and between repeats.
pub(super) const REPEAT: (u32, u32) = (20, 4);

pub(super) const DIRECTIONS: [(IVec2, [Key; 4]); 4] = [
    (IVec2::NEG_X, [Left, PadLeft, StickLeft, A]),
    (IVec2::X, [Right, PadRight, StickRight, D]),
    (IVec2::NEG_Y, [Up, PadUp, StickUp, W]),
    (IVec2::Y, [Down, PadDown, StickDown, S]),
];

impl Input {
    /// Whether Enter, Space or the pad's A went down in this tick.
    pub fn confirmed(&self) -> bool {
        // Alt and Enter is the usual call for fullscreen.
        let alt = self.held(AltLeft) || self.held(AltRight);
        !alt && [Enter, NumpadEnter, Space, PadA].iter().any(|&key| self.pressed(key))
    }

    /// Whether Esc, the pad's B or the mouse's back button went down in this tick.
    pub fn cancelled(&self) -> bool {
        [Escape, PadB, MouseBack].iter().any(|&key| self.pressed(key))
    }

    /// One step of a cursor by the arrows, WASD, the D-pad or the left stick, with y down. It
    /// repeats while the key is held, and is zero in the ticks between.
    pub fn nudge(&self) -> IVec2 {
        self.nudge_by(|_| true)
    }

    /// Whether a game should pause now: in this tick the window lost the focus or a pad was
    /// unplugged.
    pub fn interrupted(&self) -> bool {
        self.blurred || self.unplugged()
    }

    pub(super) fn nudge_by(&self, counts: impl Fn(Key) -> bool) -> IVec2 {
        let fires = |&key: &Key| counts(key) && self.repeated(key, REPEAT.0, REPEAT.1);
        DIRECTIONS.iter().filter(|(_, keys)| keys.iter().any(fires)).map(|(way, _)| way).sum()
    }
}
