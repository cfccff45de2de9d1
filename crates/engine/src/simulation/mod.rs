//! A game's ticks, from events to state.
//!
//! A [`Simulation`] is the [`Context`] that a [`Game`] sees, and the way to step the two. It can be
//! copied, and it changes nothing outside itself: sounds, saves and rumbles come out as data. So a
//! tick can be simulated any number of times, and the driver decides which of them is heard. A
//! [`Service`] is asked only the first time, and after that its answers are events like any other.
//!
//! Start at [`Simulation::tick`]. Each of the other files gives the context one of its abilities.

mod bindings;
#[cfg(feature = "serde")]
mod checkpoint;
mod config;
mod context;
mod format;
mod game;
mod job;
mod loading;
mod reload;
mod service;
mod settings;
#[cfg(feature = "serde")]
mod slots;
mod window;

pub use config::Config;
pub(crate) use config::{Flag, Form};
pub use context::{Context, Cursor};
pub use format::{Format, Loader};
pub(crate) use game::{AnyGame, GameType, HoldsGame};
pub use game::{Game, Summary};
pub use job::{Job, Progress};
pub use loading::{Asset, Handle, Target};
pub use service::{RunInfo, Service};
pub use settings::Settings;
pub(crate) use window::{CursorImage, LOWEST_FRAME_CAP};

use crate::audio::Command;
use crate::base::checksum::Checksum;
use crate::base::error::{Error, Result};
use crate::input::{Event, Rumble};
use crate::replay::Header;
use crate::saves::Changes;

pub(crate) struct Simulation {
    pub cx: Context,
    /// What the steps have asked of the outside world, until the driver takes it.
    pub outputs: Outputs,
}

/// The input of the load or of one tick.
#[derive(Default)]
pub(crate) struct Step {
    pub events: Vec<Event>,
    /// Whether the events hold every file that the step reads, as those of a replay do.
    pub replayed: bool,
    /// Whether it is played for the first time, with the devices and the services.
    pub live: bool,
}

#[derive(Default)]
pub(crate) struct Outputs {
    pub sounds: Vec<Command>,
    pub rumbles: Vec<Rumble>,
    pub saves: Changes,
}

impl Outputs {
    pub fn clear(&mut self) {
        self.sounds.clear();
        self.rumbles.clear();
        self.saves = Changes::default();
    }
}

/// The game and its context after some tick.
pub(crate) struct Snapshot<G> {
    cx: Context,
    game: G,
}

impl<G> Snapshot<G> {
    pub fn tick(&self) -> u64 {
        self.cx.ticks
    }

    /// The bytes of texture that it holds and `earlier` does not share.
    pub fn texture_bytes_since(&self, earlier: &Self) -> usize {
        self.cx.assets.texture_bytes_since(earlier.cx.assets.revision)
    }
}

impl Simulation {
    pub fn new(config: Config, header: &Header) -> Result<Self> {
        let cx = Context::new(config, header).map_err(|error| {
            Error::new(format_args!("the replay's saved data is damaged: {error}"))
        })?;
        Ok(Self { cx, outputs: Outputs::default() })
    }

    /// A simulation of the same run that has yet to load, to take this one's place.
    pub fn restarted(&self, header: &Header) -> Result<Self> {
        let mut fresh = Self::new(self.cx.config.clone(), header)?;
        fresh.cx.inherit_from(&self.cx);
        Ok(fresh)
    }

    /// Step 0.
    pub fn load<G>(&mut self, step: &mut Step, load: fn(&mut Context) -> Result<G>) -> Result<G> {
        self.cx.begin_step(step);
        let game = load(&mut self.cx)?;
        self.end_step();
        Ok(game)
    }

    pub fn tick(&mut self, game: &mut dyn Game, step: &mut Step) {
        self.cx.ticks += 1;
        self.cx.begin_step(step);
        let revision = self.cx.assets.revision;
        if step.events.contains(&Event::Close) && game.closing(&mut self.cx) {
            self.cx.quit();
        }
        game.update(&mut self.cx);
        self.cx.assets_changed |= self.cx.assets.revision != revision;
        self.end_step();
    }

    /// A tick in which only the context takes in its events, on the way to a checkpoint.
    pub fn skip(&mut self, step: &mut Step) {
        self.cx.ticks += 1;
        self.cx.begin_step(step);
    }

    fn end_step(&mut self) {
        self.cx.end_step();
        self.take_sounds();
        self.outputs.rumbles.extend(&self.cx.input.rumbles);
        self.outputs.saves.extend(self.cx.saves.take_changes());
    }

    /// Adds the commands that bring a mixer which has missed some ticks up to date.
    pub fn resync_sound(&mut self) {
        self.cx.audio.resync();
        self.take_sounds();
    }

    fn take_sounds(&mut self) {
        self.outputs.sounds.extend(self.cx.audio.drain());
    }

    /// Adds to a step's events the files that it has read and the services' answers, for the
    /// journal.
    pub fn add_what_was_read(&mut self, step: &mut Step) {
        step.events.append(&mut self.cx.data.fetched);
        self.cx.services.add_answers(step);
    }

    /// Adds to a step's events the jobs whose work is over or, with `all`, every one.
    pub fn end_jobs(&self, all: bool, events: &mut Vec<Event>) {
        events.extend(self.cx.jobs.ending(all).map(Event::Job));
    }

    /// `None` if the game has not opted in, or while a job runs, since a thread cannot be copied.
    pub fn snapshot<G: HoldsGame>(&self, game: &G, kind: GameType<G>) -> Option<Snapshot<G>> {
        if self.cx.has_jobs() {
            return None;
        }
        let game = self.copy_game(game, kind)?;
        Some(Snapshot { cx: self.cx.copy(), game })
    }

    pub fn copy_game<G: HoldsGame>(&self, game: &G, kind: GameType<G>) -> Option<G> {
        let copy = self.cx.config.copy_game?;
        copy(game.game()).map(kind.from_any)
    }

    pub fn restore<G: HoldsGame>(&mut self, snapshot: &Snapshot<G>, kind: GameType<G>) -> G {
        let mut cx = snapshot.cx.copy();
        cx.inherit_from(&self.cx);
        self.cx = cx;
        self.outputs.clear();
        self.copy_game(&snapshot.game, kind).expect("it was copied before")
    }

    pub fn checksum(&self, game: &dyn Game) -> u64 {
        let mut sum = Checksum::new(self.cx.signed_zeros);
        game.checksum(sum.add(&self.cx.rng));
        sum.value()
    }

    pub fn summary(&self, game: &dyn Game) -> Summary {
        let mut summary = Summary(String::new());
        summary.add("ticks", self.cx.ticks);
        summary.add("checksum", format_args!("{:016x}", self.checksum(game)));
        game.summary(&mut summary);
        summary
    }
}
