//! Everything that can be pressed.

macro_rules! keys {
    ($($name:ident $code:literal $label:literal,)*) => {
        /// A key, a mouse button, a pad button, or a direction of a stick.
        ///
        /// Keys are named for their place on a US keyboard, whatever the layout prints on them, and
        /// pad buttons for their place on an Xbox pad. `StickLeft` and its kin are the left stick.
        ///
        /// In a dev build and in a replay, F3, F5 to F9 and F12 are the engine's debug keys and
        /// never reach the game, so bind nothing to them. F11 and Alt+Enter toggle full screen.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "the names say it all")]
        pub enum Key {
            $($name = $code,)*
        }

        impl Key {
            pub(crate) const ALL: &[Self] = &[$(Self::$name,)*];

            pub(crate) fn from_code(code: u8) -> Option<Self> {
                match code {
                    $($code => Some(Self::$name),)*
                    _ => None,
                }
            }

            /// What a player calls it, on a US layout.
            pub(crate) fn label(self) -> &'static str {
                match self {
                    $(Self::$name => $label,)*
                }
            }

            /// What saved bindings call it.
            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($name),)*
                }
            }
        }
    };
}

// Replays store the codes and saves store the names, so neither may change.
keys! {
    A 0 "A", B 1 "B", C 2 "C", D 3 "D", E 4 "E", F 5 "F", G 6 "G", H 7 "H", I 8 "I", J 9 "J",
    K 10 "K", L 11 "L", M 12 "M", N 13 "N", O 14 "O", P 15 "P", Q 16 "Q", R 17 "R", S 18 "S",
    T 19 "T", U 20 "U", V 21 "V", W 22 "W", X 23 "X", Y 24 "Y", Z 25 "Z", Digit0 26 "0",
    Digit1 27 "1", Digit2 28 "2", Digit3 29 "3", Digit4 30 "4", Digit5 31 "5", Digit6 32 "6",
    Digit7 33 "7", Digit8 34 "8", Digit9 35 "9", Minus 36 "-", Equal 37 "=", BracketLeft 38 "[",
    BracketRight 39 "]", Backslash 40 "\\", Semicolon 41 ";", Quote 42 "'", Backquote 43 "`",
    Comma 44 ",", Period 45 ".", Slash 46 "/", IntlBackslash 47 "<", Space 48 "Space",
    Enter 49 "Enter", Escape 50 "Esc", Tab 51 "Tab", Backspace 52 "Backspace", Insert 53 "Insert",
    Delete 54 "Delete", Home 55 "Home", End 56 "End", PageUp 57 "Page Up", PageDown 58 "Page Down",
    Left 59 "Left", Right 60 "Right", Up 61 "Up", Down 62 "Down", ShiftLeft 63 "Shift",
    ShiftRight 64 "Right Shift", ControlLeft 65 "Ctrl", ControlRight 66 "Right Ctrl",
    AltLeft 67 "Alt", AltRight 68 "Right Alt", SuperLeft 69 "Super", SuperRight 70 "Right Super",
    CapsLock 71 "Caps Lock", Pause 72 "Pause", F1 73 "F1", F2 74 "F2", F3 75 "F3", F4 76 "F4",
    F5 77 "F5", F6 78 "F6", F7 79 "F7", F8 80 "F8", F9 81 "F9", F10 82 "F10", F11 83 "F11",
    F12 84 "F12", Numpad0 85 "Num 0", Numpad1 86 "Num 1", Numpad2 87 "Num 2", Numpad3 88 "Num 3",
    Numpad4 89 "Num 4", Numpad5 90 "Num 5", Numpad6 91 "Num 6", Numpad7 92 "Num 7",
    Numpad8 93 "Num 8", Numpad9 94 "Num 9", NumpadAdd 95 "Num +", NumpadSubtract 96 "Num -",
    NumpadMultiply 97 "Num *", NumpadDivide 98 "Num /", NumpadDecimal 99 "Num .",
    NumpadEnter 100 "Num Enter",

    MouseLeft 176 "Click", MouseRight 177 "Right click", MouseMiddle 178 "Middle click",
    MouseBack 179 "Mouse back", MouseForward 180 "Mouse forward",

    PadA 192 "A", PadB 193 "B", PadX 194 "X", PadY 195 "Y", PadLeftBumper 196 "LB",
    PadRightBumper 197 "RB", PadBack 198 "Back", PadStart 199 "Start", PadLeftThumb 200 "LS",
    PadRightThumb 201 "RS", PadLeft 202 "D-pad left", PadRight 203 "D-pad right",
    PadUp 204 "D-pad up", PadDown 205 "D-pad down", StickLeft 206 "Stick left",
    StickRight 207 "Stick right", StickUp 208 "Stick up", StickDown 209 "Stick down",
    RightStickLeft 210 "Right stick left", RightStickRight 211 "Right stick right",
    RightStickUp 212 "Right stick up", RightStickDown 213 "Right stick down",
    PadLeftTrigger 214 "LT", PadRightTrigger 215 "RT",
}

impl Key {
    /// The kind of device that has this key.
    pub fn device(self) -> Device {
        match self {
            _ if self >= Self::PadA => Device::Pad,
            _ if self >= Self::MouseLeft => Device::Mouse,
            _ => Device::Keyboard,
        }
    }

    /// Whether the keyboard's layout decides what is printed on it.
    pub(crate) fn follows_layout(self) -> bool {
        self <= Self::IntlBackslash
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|key| key.name().eq_ignore_ascii_case(name))
    }
}

/// A kind of input device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Device {
    /// The keyboard.
    #[default]
    Keyboard,
    /// A mouse, a touchpad or a touch screen.
    Mouse,
    /// A gamepad.
    Pad,
}
