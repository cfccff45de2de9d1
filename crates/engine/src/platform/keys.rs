//! winit's keys and mouse buttons as ours.

use crate::input::Key;
use winit::{event::MouseButton, keyboard::KeyCode};

pub(super) fn from_keyboard(code: KeyCode) -> Option<Key> {
    macro_rules! table {
        ($($same:ident)*; $($theirs:ident:$ours:ident)*) => {
            match code {
                $(KeyCode::$same => Some(Key::$same),)*
                $(KeyCode::$theirs => Some(Key::$ours),)*
                _ => None,
            }
        };
    }
    table! {
        Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Minus Equal
        BracketLeft BracketRight Backslash Semicolon Quote Backquote Comma Period Slash
        IntlBackslash Space Enter Escape Tab Backspace Insert Delete Home End PageUp PageDown
        ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight SuperLeft SuperRight
        CapsLock Pause F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Numpad0 Numpad1 Numpad2 Numpad3
        Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadAdd NumpadSubtract NumpadMultiply
        NumpadDivide NumpadDecimal NumpadEnter;
        KeyA:A KeyB:B KeyC:C KeyD:D KeyE:E KeyF:F KeyG:G KeyH:H KeyI:I KeyJ:J KeyK:K KeyL:L
        KeyM:M KeyN:N KeyO:O KeyP:P KeyQ:Q KeyR:R KeyS:S KeyT:T KeyU:U KeyV:V KeyW:W KeyX:X
        KeyY:Y KeyZ:Z ArrowLeft:Left ArrowRight:Right ArrowUp:Up ArrowDown:Down
    }
}

pub(super) fn from_mouse(button: MouseButton) -> Option<Key> {
    match button {
        MouseButton::Left => Some(Key::MouseLeft),
        MouseButton::Right => Some(Key::MouseRight),
        MouseButton::Middle => Some(Key::MouseMiddle),
        MouseButton::Back => Some(Key::MouseBack),
        MouseButton::Forward => Some(Key::MouseForward),
        MouseButton::Other(_) => None,
    }
}
