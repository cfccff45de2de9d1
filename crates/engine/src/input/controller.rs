//! The devices that players can be given, and who has which.

use super::{Device, Key, PLAYERS};

/// What one player can be given to play with: see [`Input::assign`](super::Input::assign).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Controller {
    /// The whole keyboard, with the mouse.
    Keyboard,
    /// The keyboard up to 5, T, G, B and Space, with the mouse. WASD, Space and Esc work its menus.
    LeftKeys,
    /// The rest of the keyboard. The arrows, Enter and Backspace work its menus.
    RightKeys,
    /// The pad in a slot from 0 to 3.
    Pad(usize),
    /// The touch screen.
    Touch,
}

use Controller::{Keyboard, LeftKeys, Pad, RightKeys, Touch};

impl Controller {
    /// For [`Input::join`](super::Input::join): the pads alone.
    pub const PADS: &[Self] = &[Pad(0), Pad(1), Pad(2), Pad(3)];
    /// The same, with the touch screen and the keyboard for one player.
    pub const WHOLE: &[Self] = &[Keyboard, Pad(0), Pad(1), Pad(2), Pad(3), Touch];
    /// The same, with the touch screen and the keyboard for two.
    pub const SPLIT: &[Self] = &[LeftKeys, RightKeys, Pad(0), Pad(1), Pad(2), Pad(3), Touch];

    /// What a player calls it, in English. Players count pads from 1.
    pub fn name(self) -> &'static str {
        match self {
            Keyboard => "Keyboard",
            LeftKeys => "Left keys",
            RightKeys => "Right keys",
            Pad(slot) => ["Pad 1", "Pad 2", "Pad 3", "Pad 4"].get(slot).unwrap_or(&"Pad"),
            Touch => "Touch",
        }
    }

    /// The half of the keyboard on which a key or a mouse button lies.
    pub(crate) fn half_with(key: Key) -> Self {
        use Key::*;
        const LEFT_OF_EACH_ROW: [&[Key]; 6] = [
            &[Escape, F1, F2, F3, F4, F5],
            &[Backquote, Digit1, Digit2, Digit3, Digit4, Digit5],
            &[Tab, Q, W, E, R, T],
            &[CapsLock, A, S, D, F, G],
            &[ShiftLeft, IntlBackslash, Z, X, C, V, B],
            &[ControlLeft, SuperLeft, AltLeft, Space],
        ];
        let is_left = LEFT_OF_EACH_ROW.iter().any(|row| row.contains(&key));
        if is_left || key.device() == Device::Mouse { LeftKeys } else { RightKeys }
    }

    pub(crate) fn other_half(self) -> Option<Self> {
        match self {
            LeftKeys => Some(RightKeys),
            RightKeys => Some(LeftKeys),
            _ => None,
        }
    }

    pub(crate) fn is_pad(self) -> bool {
        matches!(self, Pad(_))
    }

    /// Whether the key is of a kind that can be bound on it.
    pub(crate) fn takes(self, key: Key) -> bool {
        self != Touch && self.is_pad() == (key.device() == Device::Pad)
    }

    /// Its indices in [`Self::SPLIT`]. The whole keyboard has two, one for each half.
    fn parts(self) -> impl Iterator<Item = usize> {
        let is_part =
            move |part: Self| part == self || (self == Keyboard && part.other_half().is_some());
        (0..PARTS).filter(move |&index| is_part(Self::SPLIT[index]))
    }
}

const PARTS: usize = Controller::SPLIT.len();

/// Which player has each of [`Controller::SPLIT`].
#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Seats([Option<usize>; PARTS]);

impl Default for Seats {
    fn default() -> Self {
        let owner = |index| if let Pad(slot) = Controller::SPLIT[index] { slot } else { 0 };
        Self(std::array::from_fn(|index| Some(owner(index))))
    }
}

impl Seats {
    pub const EMPTY: Self = Self([None; PARTS]);

    /// For a keyboard that is split, the owner of its left half.
    pub fn owner(&self, controller: Controller) -> Option<usize> {
        self.0[controller.parts().next()?]
    }

    /// Whether input from a controller counts for a player or, with `None`, for anybody.
    pub fn counts(&self, controller: Controller, player: Option<usize>) -> bool {
        player.is_none() || self.owner(controller) == player
    }

    pub fn is_free(&self, controller: Controller) -> bool {
        controller.parts().all(|part| self.0[part].is_none())
    }

    /// Whether the halves of the keyboard go by their own bindings.
    pub fn is_split(&self) -> bool {
        self.owner(LeftKeys) != self.owner(RightKeys)
    }

    /// A half of the keyboard counts as the whole, unless the keyboard is split.
    pub fn widen(&self, controller: Controller) -> Controller {
        if controller.other_half().is_some() && !self.is_split() { Keyboard } else { controller }
    }

    pub fn controllers(self, player: usize) -> impl Iterator<Item = Controller> + Clone {
        let all = if self.is_split() { Controller::SPLIT } else { Controller::WHOLE };
        all.iter().copied().filter(move |&controller| self.owner(controller) == Some(player))
    }

    #[track_caller]
    pub fn assign(&mut self, player: usize, controllers: &[Controller]) {
        assert!(player < PLAYERS, "players count from 0 to 3, and there is no player {player}");
        for owner in &mut self.0 {
            if *owner == Some(player) {
                *owner = None;
            }
        }
        for &controller in controllers {
            let exists = controller.parts().next().is_some();
            assert!(exists, "pads count from 0 to 3, and there is no {controller:?}");
            for part in controller.parts() {
                self.0[part] = Some(player);
            }
        }
    }
}
