//! The part of the input that a checkpoint holds.

use super::controller::Seats;
use super::press::Press;
use super::touch::Fingers;
use super::touch_controls::OnScreen;
use super::{Controller, Device, Input};
use glam::Vec2;

/// All that depends on what `update` did, which the events alone do not bring back. Where the
/// on-screen controls were decides which finger was the mouse, so the mouse is in it too.
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct SavedInput {
    seats: Seats,
    on_screen: OnScreen,
    fingers: Fingers,
    presses: Vec<Press>,
    pointer: Option<Vec2>,
    #[serde(default)]
    pointer_is_away: bool,
    #[serde(default)]
    mouse: Fingers,
    used: Vec<(Controller, Device)>,
    device: Device,
    wanted_text: bool,
}

impl SavedInput {
    pub fn of(input: &Input) -> Self {
        Self {
            seats: input.seats,
            on_screen: input.on_screen.clone(),
            fingers: input.fingers.clone(),
            presses: input.presses.clone(),
            pointer: input.pointer,
            pointer_is_away: input.pointer_is_away,
            mouse: input.mouse.clone(),
            used: input.used.clone(),
            device: input.device,
            wanted_text: input.entry.caret.is_some(),
        }
    }

    pub fn restore(self, input: &mut Input) {
        input.seats = self.seats;
        input.on_screen = self.on_screen;
        input.fingers = self.fingers;
        input.presses = self.presses;
        input.pointer = self.pointer;
        input.pointer_is_away = self.pointer_is_away;
        input.mouse = self.mouse;
        input.used = self.used;
        input.device = self.device;
        input.entry.caret = self.wanted_text.then(Default::default);
    }
}
