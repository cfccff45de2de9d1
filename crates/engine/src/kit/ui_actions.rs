//! The controls that mean the same in every game. They cannot be rebound, so no choice of keys
//! locks a player out of the menus.

use crate::Key::{self, *};
use crate::input::Whose;
use crate::{Controller, Input, PlayerInput};
use glam::IVec2;

/// Ticks before a held key repeats, and between repeats. At 60 a second, that is after a third of a
/// second, and then 15 times a second.
pub(super) const REPEAT_DELAY: u32 = 20;
pub(super) const REPEAT_INTERVAL: u32 = 4;

pub(super) const DIRECTIONS: [(IVec2, [Key; 4]); 4] = [
    (IVec2::NEG_X, [Left, PadLeft, StickLeft, A]),
    (IVec2::X, [Right, PadRight, StickRight, D]),
    (IVec2::NEG_Y, [Up, PadUp, StickUp, W]),
    (IVec2::Y, [Down, PadDown, StickDown, S]),
];

impl Input {
    /// Whether Enter, Space or the pad's A went down in this tick.
    pub fn confirmed(&self) -> bool {
        self.of(None).confirmed()
    }

    /// Whether Esc, the pad's B or the mouse's back button went down in this tick.
    pub fn cancelled(&self) -> bool {
        self.of(None).cancelled()
    }

    /// One step of a cursor by the arrows, WASD, the D-pad or the left stick, with y down. It
    /// repeats while the key is held, and is zero in the ticks between.
    pub fn nudge(&self) -> IVec2 {
        self.of(None).nudge()
    }

    /// Whether a game should pause now: in this tick the window lost the focus or a pad was
    /// unplugged.
    pub fn interrupted(&self) -> bool {
        self.blurred || self.unplugged()
    }
}

impl PlayerInput<'_> {
    /// As [`Input::confirmed`]. The left keys have Space, and the right keys Enter.
    pub fn confirmed(self) -> bool {
        // Alt and Enter is the usual call for fullscreen.
        let alt = self.input.held(AltLeft) || self.input.held(AltRight);
        let by_key = [Enter, NumpadEnter, Space, PadA].iter().any(|&key| self.pressed(key));
        (by_key && !alt) || self.input.pressed_on_screen("confirm", self.player)
    }

    /// As [`Input::cancelled`]. The left keys have Esc, and the right keys Backspace.
    pub fn cancelled(self) -> bool {
        let has_right_keys =
            self.player.is_some() && self.keyboard() == Some(Controller::RightKeys);
        [Escape, PadB, MouseBack].iter().any(|&key| self.pressed(key))
            || (has_right_keys && self.pressed(Backspace))
            || self.input.pressed_on_screen("back", self.player)
    }

    /// As [`Input::nudge`]. The left keys have WASD, and the right keys the arrows.
    pub fn nudge(self) -> IVec2 {
        self.nudge_by(|_| true)
    }

    pub(super) fn pressed(self, key: Key) -> bool {
        self.input.pressed(Whose(self.player, key))
    }

    pub(super) fn can_type(self) -> bool {
        self.player.is_none() || self.keyboard().is_some() || self.using_touch()
    }

    pub(super) fn repeated(self, key: Key) -> bool {
        self.input.repeated(Whose(self.player, key), REPEAT_DELAY, REPEAT_INTERVAL)
    }

    pub(super) fn nudge_by(self, counts: impl Fn(Key) -> bool) -> IVec2 {
        let fires = |&key: &Key| counts(key) && self.repeated(key);
        DIRECTIONS.iter().filter(|(_, keys)| keys.iter().any(fires)).map(|(way, _)| way).sum()
    }
}
