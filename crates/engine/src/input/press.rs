//! One press of a key or a button, and how a stick's lean counts as one.
//!
//! Input keeps a list of the presses that are under way, and not a flag for each key. A tap that
//! begins and ends between two ticks is then still seen, and each press knows how long it has
//! lasted.

use super::{Controller, Key};
use glam::Vec2;

/// A stick counts as pressed once it leans past `PRESS_DEPTH`, and until it falls under
/// `RELEASE_DEPTH`. With one threshold, a thumb that trembled there would press again and again.
pub(super) const PRESS_DEPTH: f32 = 0.5;
pub(super) const RELEASE_DEPTH: f32 = 0.35;
/// A stick at rest seldom reports exactly 0, so a lean shorter than this counts as none.
pub(super) const DEAD_ZONE: f32 = 0.2;

/// How far along one press is, of a key or of an on-screen control.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct PressState {
    /// 1 in the tick of the press.
    pub ticks: u32,
    /// Whether it came up in this tick. It is gone in the next.
    pub released: bool,
}

impl PressState {
    pub const NEW: Self = Self { ticks: 1, released: false };
    /// Held, without having gone down in this tick.
    pub const ALREADY_DOWN: Self = Self { ticks: 2, released: false };

    /// What it is in the next tick.
    pub fn older(self) -> Option<Self> {
        if self.released {
            None
        } else {
            Some(Self { ticks: self.ticks.saturating_add(1), ..self })
        }
    }

    pub fn is_new(self) -> bool {
        self.ticks == 1
    }

    /// A tap that began and ended within this tick is held for it, so that it has some effect.
    pub fn held(self) -> bool {
        !self.released || self.is_new()
    }
}

#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Press {
    /// For the keyboard, the half on which the key lies.
    pub controller: Controller,
    pub key: Key,
    pub state: PressState,
    /// Whether a player joined by it, so that it means nothing else for as long as it is down.
    pub spent: bool,
}

impl Press {
    pub fn is_new(&self) -> bool {
        self.state.is_new() && !self.spent
    }

    pub fn is_on(&self, controller: Controller) -> bool {
        let is_on_a_half = self.controller.other_half().is_some();
        self.controller == controller || (controller == Controller::Keyboard && is_on_a_half)
    }
}

/// The directions of the sticks, and the triggers.
pub(super) fn analog_keys() -> impl Iterator<Item = Key> {
    Key::ALL.iter().copied().skip_while(|&key| key < Key::StickLeft)
}

/// A scaled radial dead zone: lengths from `radius` to 1 are stretched to run from 0 to 1, so the
/// lean does not jump at the rim. A dead zone on each axis would pull diagonals towards the axes.
pub(super) fn without_dead_zone(stick: Vec2, radius: f32) -> Vec2 {
    let live = ((stick.length() - radius) / (1.0 - radius)).clamp(0.0, 1.0);
    stick.normalize_or_zero() * live
}
