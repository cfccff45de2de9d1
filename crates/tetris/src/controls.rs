//! From keys and pads to the buttons of the rules.

use crate::rules::{Button, Buttons};
use engine::Key::{self, *};
use engine::{Context, Input, Player};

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

/// How many of the [`labelled`] controls move a piece. They come first.
pub const MOVES: usize = ACTIONS.len();

/// The keys of each of [`ACTIONS`] on the left and the right half of a keyboard that two share.
const HALVES: [[&[Key]; 2]; MOVES] = [
    [&[A], &[Left]],
    [&[D], &[Right]],
    [&[S], &[Down]],
    [&[Space], &[Enter]],
    [&[Q], &[Period]],
    [&[W], &[Up]],
    [&[E, ShiftLeft], &[Slash, ShiftRight]],
];

/// Held down, it starts the round again.
const RESTART: (&str, &str) = ("Restart (hold)", "restart");

pub fn bind(cx: &mut Context) {
    for ((_, _, action, keys), [left, right]) in ACTIONS.into_iter().zip(HALVES) {
        cx.bind(action, keys);
        cx.bind_split(action, left, right);
    }
    cx.bind(RESTART.1, &[R]);
}

/// The label and the action of each control that can be rebound.
pub fn labelled() -> [(&'static str, &'static str); 8] {
    let mut controls = [RESTART; MOVES + 1];
    for (index, (_, label, action, _)) in ACTIONS.into_iter().enumerate() {
        controls[index] = (label, action);
    }
    controls
}

/// Whether a key for restarting is down. A key that the player has also bound to a move does not count.
pub fn restarting(cx: &Context) -> bool {
    let moves = |key: &Key| ACTIONS.iter().any(|(_, _, action, _)| cx.keys(action).contains(key));
    cx.keys(RESTART.1).iter().any(|key| cx.input.held(*key) && !moves(key))
}

/// What one of two players is doing in this tick or, for `None`, the only one with any device.
pub fn buttons(input: &Input, player: Option<usize>) -> Buttons {
    let mut buttons = Buttons::default();
    // A finger also counts as the mouse's button, which the player may have given to an action.
    if player.is_none() && input.using_touch() {
        return buttons;
    }
    for (button, _, action, _) in ACTIONS {
        let (pressed, held) = match player {
            Some(n) => (input.pressed(Player(n, action)), input.held(Player(n, action))),
            None => (input.pressed(action), input.held(action)),
        };
        if pressed {
            buttons = buttons.press(button);
        } else if held {
            buttons = buttons.hold(button);
        }
    }
    buttons
}

/// Whether a shortcut's key went down, unless the player has given that key to an action.
pub fn shortcut(cx: &Context, key: Key) -> bool {
    cx.input.pressed(key) && labelled().iter().all(|(_, action)| !cx.keys(action).contains(&key))
}
