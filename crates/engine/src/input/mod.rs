//! From what devices report to what one tick sees.
//!
//! Devices push [`Event`]s into a [`Queue`], which deals them out to ticks. [`Input`] is a pure
//! function of the events so far, which is what lets a replay stand in for the devices.
//!
//! Read `event`, `queue`, `apply` and `state` in that order. `actions` has the bindings,
//! `controller` and `players` who holds what, and `touch` the fingers.

mod actions;
mod apply;
#[cfg(feature = "serde")]
mod checkpoint;
mod control;
mod controller;
mod event;
mod key;
mod labels;
pub(crate) mod language;
mod players;
mod press;
mod queue;
mod screen;
mod state;
#[cfg(test)]
mod tests;
mod text;
mod touch;
mod touch_controls;

#[cfg(feature = "serde")]
pub(crate) use checkpoint::SavedInput;
pub(crate) use control::Whose;
pub use control::{Control, Player};
pub use controller::Controller;
pub(crate) use event::{
    ANALOGS, Event, FINGERS, FileContent, MOST_EVENTS, PLAYERS, RIGHT_STICK, STICK, TRIGGERS,
    TouchPhase,
};
pub use key::{Device, Key};
pub(crate) use labels::prompt_pieces;
pub use language::Language;
pub use players::PlayerInput;
pub(crate) use queue::Queue;
pub(crate) use screen::{Screen, TARGET};
pub use state::Input;
pub(crate) use state::Rumble;
pub(crate) use text::one_line;
pub use touch::{Pinch, Touch};
pub(crate) use touch_controls::{ControlKind, THROW, WAYS};
pub use touch_controls::{TouchControl, TouchControls};
