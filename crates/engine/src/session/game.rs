//! The trait that a game implements.

use super::Context;
use crate::base::{checksum::Checksum, error::Result};
use crate::draw::Frame;
use std::fmt::{Display, Write};

/// A game: its state, how that changes in a tick, and how it looks.
///
/// As long as `load` and `update` take all that they know from the [`Context`], the game can be
/// recorded, replayed, rewound and tested with no further work.
pub trait Game: 'static {
    /// Makes the first state. It runs before any window opens, and again after a rewind.
    fn load(cx: &mut Context) -> Result<Self>
    where
        Self: Sized;

    /// Advances the state by one tick of [`Context::dt`] seconds.
    fn update(&mut self, cx: &mut Context);

    /// Draws the state. It may be called any number of times between two ticks, or never.
    fn draw(&self, frame: &mut Frame);

    /// Says what the state is, so that a replay can tell when it has gone another way.
    fn checksum(&self, _sum: &mut Checksum) {}

    /// Adds to the line that `--headless` and `--stats` print at the end.
    fn summary(&self, _summary: &mut Summary) {}

    /// Decides, just before a tick, whether a request to close the window ends the game.
    fn closing(&mut self, _cx: &mut Context) -> bool {
        true
    }

    /// Does work of your own on the GPU, before each frame is rendered. See [`crate::hatch`].
    fn render(&self, _gpu: &mut crate::render::access::Gpu) {}
}

/// The `key=value` pairs that a run ends with.
pub struct Summary(pub(crate) String);

impl Summary {
    /// Adds a pair.
    pub fn add(&mut self, key: &str, value: impl Display) -> &mut Self {
        _ = write!(self.0, "{}{key}={value}", if self.0.is_empty() { "" } else { " " });
        self
    }
}
