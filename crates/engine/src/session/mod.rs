//! A game's ticks, from events to state. Nothing here knows a window, a GPU or a speaker.
//!
//! A [`Session`] owns the [`Context`] that a [`Game`] sees. For each tick it takes events from the
//! devices' queue or from a replay, runs `update`, and notes the events in the journal.

mod bindings;
mod config;
mod context;
mod game;
mod job;
mod loading;
mod options;
mod recording;
mod reload;
mod settings;
mod steps;

pub use config::Config;
pub use context::{Context, Cursor};
pub use game::{Game, Summary};
pub use job::{Job, Progress};
pub use loading::{Asset, Handle, Target};
pub(crate) use options::Options;
pub use settings::Settings;
pub(crate) use steps::Session;
