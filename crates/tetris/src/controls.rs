//! From keys and pads to the buttons of the rules.

use crate::rules::{Button, Buttons};
use engine::Key::{self, *};
use engine::{Context, Input};

/// Each button, with its label, its action and its first keys.
const ACTIONS: [(Button, &str, &str, &[Key]); 7] = [
    (Button::Left, "Move left", "left", &[Left, PadLeft, StickLeft]),
    (Button::Right, "Move right", "right", &[Right, PadRight, StickRight]),
    (Button::SoftDrop, "Soft drop", "soft", &[Down, PadDown, StickDown]),
    (Button::HardDrop, "Hard drop", "hard", &[Space, PadUp]),
    (Button::Anticlockwise, "Turn left", "anticlockwise", &[Z, PadA]),
    (Button::Clockwise, "Turn right", "clockwise", &[X, Up, PadB]),
    (Button::Hold, "Hold", "hold", &[C, ShiftLeft, PadLeftBumper, PadRightBumper, PadX]),
];

/// Held down, it starts the round again.
const RESTART: (&str, &str) = ("Restart (hold)", "restart");

pub fn bind(cx: &mut Context) {
    for (_, _, action, keys) in ACTIONS {
        cx.bind(action, keys);
    }
    cx.bind(RESTART.1, &[R]);
}

/// The label and the action of each control that can be rebound.
pub fn labelled() -> [(&'static str, &'static str); 8] {
    std::array::from_fn(|index| ACTIONS.get(index).map_or(RESTART, |action| (action.1, action.2)))
}

/// Whether a key for restarting is down. One that saved keys also give to a move does not count.
pub fn restarting(cx: &Context) -> bool {
    let moves = |key: &Key| ACTIONS.iter().any(|action| cx.keys(action.2).contains(key));
    cx.keys(RESTART.1).iter().any(|key| cx.input.held(*key) && !moves(key))
}

/// What the player is doing in this tick.
pub fn buttons(input: &Input) -> Buttons {
    ACTIONS.iter().fold(Buttons::default(), |buttons, &(button, _, action, _)| match action {
        _ if input.pressed(action) => buttons.press(button),
        _ if input.held(action) => buttons.hold(button),
        _ => buttons,
    })
}

/// Whether a shortcut's key went down, unless the player has given that key to an action.
pub fn shortcut(cx: &Context, key: Key) -> bool {
    cx.input.pressed(key) && labelled().iter().all(|(_, action)| !cx.keys(action).contains(&key))
}
