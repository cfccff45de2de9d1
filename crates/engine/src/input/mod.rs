//! From what devices report to what one tick sees.
//!
//! Devices push [`Event`]s into a [`Queue`], which deals them out to ticks. [`Input`] is a pure
//! function of the events so far, which is what lets a replay stand in for the devices.

mod actions;
mod control;
mod event;
mod key;
pub(crate) mod language;
mod queue;
mod state;
#[cfg(test)]
mod tests;
mod text;

pub use control::{Control, Player};
pub(crate) use event::{
    ANALOGS, Event, FileContent, MOST_EVENTS, PLAYERS, RIGHT_STICK, STICK, TRIGGERS,
};
pub use key::{Device, Key};
pub use language::Language;
pub(crate) use queue::Queue;
pub use state::Input;
pub(crate) use state::Rumble;
pub(crate) use text::one_line;
