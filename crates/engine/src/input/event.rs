//! The one door through which the outside world reaches `update`.

use super::{Key, Screen};
use glam::Vec2;
use std::sync::Arc;

/// Players, and slots for pads. An event's `player` is its pad's slot, or 0 for the keyboard.
pub(crate) const PLAYERS: usize = 4;
/// Fingers that can be down at once.
pub(crate) const FINGERS: usize = 10;
/// Analog channels of a pad: x and y of each stick, then the two triggers.
pub(crate) const ANALOGS: usize = 6;
pub(crate) const STICK: u8 = 0;
pub(crate) const RIGHT_STICK: u8 = 2;
pub(crate) const TRIGGERS: u8 = 4;
/// In one tick. It is far more than devices send, and bounds the memory that a replay can ask for.
pub(crate) const MOST_EVENTS: usize = 1 << 16;

/// Something that happened before or during a tick. Replays are lists of these.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    Key {
        player: u8,
        key: Key,
        down: bool,
    },
    /// `value` runs from -127 to 127, with y down.
    Analog {
        player: u8,
        channel: u8,
        value: i8,
    },
    Pad {
        player: u8,
        connected: bool,
    },
    /// Typed, pasted, or settled by an input method.
    Text(char),
    /// What an input method has not yet settled. It is empty when there is nothing.
    Composing(String),
    /// Whether the touch screen counts as in use, before it is touched.
    Finger(bool),
    /// `position` is in logical units.
    Touch {
        finger: u8,
        phase: TouchPhase,
        position: Vec2,
    },
    Screen(Screen),
    /// Starts a recording of release 0.1.0, whose text fields had no caret and whose menus had one
    /// size.
    FirstRelease,
    /// What the layout prints on a key.
    Label(Key, char),
    /// In logical units.
    Pointer(Vec2),
    /// The mouse has left the window.
    PointerLeft,
    /// Raw motion of a locked mouse.
    Motion(Vec2),
    Wheel(Vec2),
    Focus(bool),
    /// Lets go of every key, stick and finger.
    Release,
    /// The size of the view, in logical units.
    View(Vec2),
    Fullscreen(bool),
    Close,
    Dropped(String),
    /// A background job, counted from 0, has ended.
    Job(u32),
    /// A data file, as the game read it or, with `reload`, as it was saved anew.
    File {
        name: String,
        content: FileContent,
        reload: bool,
    },
    /// Another copy of the game has changed or removed a saved value.
    Saved {
        key: String,
        value: Option<String>,
    },
    /// Why saving fails, or `None` when it works again.
    SaveError(Option<String>),
    /// What a service answered to the step's next request.
    Answer(Vec<u8>),
}

/// Replays store the numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TouchPhase {
    Down = 0,
    Move = 1,
    Up = 2,
    Cancel = 3,
}

impl TouchPhase {
    pub const ALL: [Self; 4] = [Self::Down, Self::Move, Self::Up, Self::Cancel];
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FileContent {
    Whole(Arc<[u8]>),
    /// The difference from what the game last saw of the file.
    Delta(Vec<u8>),
    /// Why there is nothing.
    Unreadable(String),
}

impl Event {
    pub fn analog(player: u8, channel: u8, value: f32) -> Self {
        Self::Analog { player, channel, value: (value.clamp(-1.0, 1.0) * 127.0).round() as i8 }
    }
}
