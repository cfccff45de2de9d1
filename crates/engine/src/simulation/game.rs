//! The trait that a game implements.

use super::Context;
use crate::base::{checksum::Checksum, error::Result};
use crate::draw::Frame;
use std::any::Any;
use std::fmt::{Display, Write};

/// A game: its state, how that changes in a tick, and how it looks.
///
/// As long as `load` and `update` take all that they know from the [`Context`], the game can be
/// recorded, replayed, rewound and tested with no further work.
pub trait Game: 'static {
    /// Makes the first state. It runs before any window opens, and a rewind may run it again.
    fn load(cx: &mut Context) -> Result<Self>
    where
        Self: Sized;

    /// Advances the state by one tick of [`Context::dt`] seconds.
    fn update(&mut self, cx: &mut Context);

    /// Draws the state. It may be called any number of times between two ticks, or never. So to
    /// paint a [`Target`](crate::Target) only once, use [`Frame::paint_once`].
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
    ///
    /// A window renders no frame that would look like the last one, and this is then skipped too.
    /// If its work changes with time, have `draw` change something as well.
    fn render(&self, _gpu: &mut crate::render::access::Gpu) {}
}

/// A game whose type can be recovered, to copy or to encode it.
pub(crate) trait AnyGame: Game + Any {}

impl<G: Game> AnyGame for G {}

/// How a game is held. A test or a host holds the game itself, in a public field.
/// [`run`](crate::run) boxes it, so that the loop is compiled once, with the engine, and not at
/// each change to a game.
pub(crate) trait HoldsGame {
    fn game(&self) -> &dyn AnyGame;
    fn game_mut(&mut self) -> &mut dyn AnyGame;
}

impl<G: Game> HoldsGame for G {
    fn game(&self) -> &dyn AnyGame {
        self
    }

    fn game_mut(&mut self) -> &mut dyn AnyGame {
        self
    }
}

impl HoldsGame for Box<dyn AnyGame> {
    fn game(&self) -> &dyn AnyGame {
        &**self
    }

    fn game_mut(&mut self) -> &mut dyn AnyGame {
        &mut **self
    }
}

/// The two ways in which a held game comes to be.
pub(crate) struct GameType<G> {
    pub load: fn(&mut Context) -> Result<G>,
    /// Takes a game that was copied or decoded.
    pub from_any: fn(Box<dyn Any>) -> G,
}

impl<G> Copy for GameType<G> {}

impl<G> Clone for GameType<G> {
    fn clone(&self) -> Self {
        *self
    }
}

fn downcast<G: Game>(game: Box<dyn Any>) -> Box<G> {
    game.downcast().expect("a copy of a game has that game's type")
}

impl<G: Game> GameType<G> {
    pub fn plain() -> Self {
        Self { load: G::load, from_any: |game| *downcast(game) }
    }
}

impl GameType<Box<dyn AnyGame>> {
    pub fn boxed<G: Game>() -> Self {
        Self { load: |cx| Ok(Box::new(G::load(cx)?)), from_any: |game| downcast::<G>(game) }
    }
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
