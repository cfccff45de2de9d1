//! What a game says about itself before it starts.

use super::window::WindowConfig;
use super::{Context, Game};
use crate::base::error::Result;
use crate::draw::{Scale, view::View};
use crate::files::Folder;
use glam::{UVec2, Vec2, uvec2, vec2};
use std::any::Any;

/// A game's name, size, assets and flags.
///
/// ```
/// use engine::prelude::*;
/// let config = Config::new("Pong").size(640.0, 360.0).flag("play", "Skip the title");
/// ```
#[derive(Clone)]
#[must_use]
pub struct Config {
    pub(crate) name: String,
    pub(crate) title: Option<String>,
    pub(crate) version: String,
    pub(crate) size: Vec2,
    pub(crate) portrait: Option<Vec2>,
    pub(crate) window: Option<UVec2>,
    pub(crate) window_config: WindowConfig,
    pub(crate) scale: Scale,
    pub(crate) tick_rate: u32,
    pub(crate) folder: Folder,
    pub(crate) flags: Vec<Flag>,
    pub(crate) unpaced: bool,
    pub(crate) copy_game: Option<CopyGame>,
    pub(crate) snapshot_limit: Option<usize>,
    pub(crate) codec: Option<Codec>,
    pub(crate) services: Vec<super::service::Declared>,
}

crate::base::opaque_debug!(Config);

/// Clones a game. It gives `None` for another type than the one that opted in.
type CopyGame = fn(&dyn Any) -> Option<Box<dyn Any>>;

/// Turns a game and its context into bytes and back. A game that has none links no serde.
#[derive(Clone, Copy)]
pub(crate) struct Codec {
    pub encode: fn(&dyn Any, &Context) -> Result<Vec<u8>>,
    /// It is given the game and the context as `load` left them, to check that the bytes fit.
    pub decode: fn(&[u8], &dyn Any, &Context) -> Result<Decoded>,
}

pub(crate) struct Decoded {
    pub game: Box<dyn Any>,
    pub restore_context: RestoreContext,
}

pub(crate) type RestoreContext = Box<dyn FnOnce(&mut Context)>;

#[derive(Clone)]
pub(crate) struct Flag {
    pub name: &'static str,
    pub form: Form,
    pub help: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    Switch,
    /// With what the help calls its value.
    Valued(&'static str),
    Positional,
}

impl Config {
    /// The name tells this game's saves and replays from those of others, so never translate it.
    /// It also titles the window, unless there is a [`title`](Self::title).
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            title: None,
            version: String::new(),
            size: vec2(960.0, 540.0),
            portrait: None,
            window: None,
            window_config: WindowConfig::default(),
            scale: Scale::default(),
            tick_rate: 60,
            folder: Folder::default(),
            flags: Vec::new(),
            unpaced: false,
            copy_game: None,
            snapshot_limit: None,
            codec: None,
            services: Vec::new(),
        }
    }

    /// Sets the window's title, which may change while the saves stay where they are. A
    /// [`Language`](crate::Language) can translate it.
    pub fn title(self, title: &str) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Sets the logical size, in which the game draws whatever the window's size. It starts at 960
    /// by 540.
    ///
    /// # Panics
    /// If a side is not from 1 to a million.
    #[track_caller]
    pub fn size(self, width: f32, height: f32) -> Self {
        Self { size: logical_size(width, height), ..self }
    }

    /// Sets another logical size, for when the window is taller than it is wide, as on a phone that
    /// is held upright.
    ///
    /// # Panics
    /// If a side is not from 1 to a million.
    #[track_caller]
    pub fn portrait(self, width: f32, height: f32) -> Self {
        Self { portrait: Some(logical_size(width, height)), ..self }
    }

    /// Sets the size at which the window opens, if that is not the logical size.
    pub fn window(self, width: u32, height: u32) -> Self {
        Self { window: Some(uvec2(width, height)), ..self }
    }

    /// Sets how the logical size fits the window.
    pub fn scale(self, scale: Scale) -> Self {
        Self { scale, ..self }
    }

    /// Sets the version that replays note, to explain one that no longer matches.
    pub fn version(self, version: &str) -> Self {
        Self { version: version.into(), ..self }
    }

    /// Sets the ticks in a second. There are 60 unless you say so. Unlike [`size`](Self::size), it
    /// never panics: 0 counts as 1, and a rate above 1,000 as 1,000.
    pub fn tick_rate(self, ticks: u32) -> Self {
        Self { tick_rate: ticks.clamp(1, 1000), ..self }
    }

    /// Gives the game the folder that [`assets!`](crate::assets!) embedded.
    pub fn assets(self, folder: Folder) -> Self {
        Self { folder, ..self }
    }

    /// Declares `--name`, for [`Context::flag`](super::Context::flag).
    pub fn flag(self, name: &'static str, help: &'static str) -> Self {
        self.declare(Flag { name, form: Form::Switch, help })
    }

    /// Declares `--name VALUE`, for [`Context::option`](super::Context::option).
    pub fn option(self, name: &'static str, value: &'static str, help: &'static str) -> Self {
        self.declare(Flag { name, form: Form::Valued(value), help })
    }

    /// Declares the next plain argument, which [`Context::option`](super::Context::option) also
    /// gives.
    pub fn argument(self, name: &'static str, help: &'static str) -> Self {
        self.declare(Flag { name, form: Form::Positional, help })
    }

    /// Lets the engine keep copies of the game, so that a rewind is instant however long the run.
    /// `G` is the game's type. Without this, a rewind simulates again from the start.
    ///
    /// A clone must share nothing that changes, such as an `Rc<RefCell<_>>`;
    /// [`Harness::assert_rewinds`](crate::Harness::assert_rewinds) checks that. Copies are taken
    /// only where a rewind is possible: in dev builds, replays and tests.
    pub fn snapshots<G: Game + Clone>(self) -> Self {
        let copy: CopyGame = |game| Some(Box::new(game.downcast_ref::<G>()?.clone()));
        Self { copy_game: Some(copy), ..self }
    }

    /// Keeps at most this many [snapshots](Self::snapshots), from 2 to 224. With fewer, a rewind to
    /// a far tick has more to simulate.
    ///
    /// Without a limit, the engine guesses their size from how long a copy takes. That misses what
    /// is behind an `Rc`, which an old snapshot keeps alive after the game has dropped it. So a game
    /// that keeps replacing such data, as in a history of its own, should set one.
    pub fn snapshot_limit(self, count: usize) -> Self {
        Self { snapshot_limit: Some(count), ..self }
    }

    /// For benchmarks: each tick is followed by one rendered frame, with no vsync and no waiting.
    /// The game is trusted to quit, so `--headless` needs no `--ticks`.
    pub fn unpaced(self) -> Self {
        Self { unpaced: true, ..self }
    }

    /// The game's view in a window of this size.
    pub(crate) fn view(&self, pixels: UVec2) -> View {
        let size = match self.portrait {
            Some(portrait) if pixels.y > pixels.x => portrait,
            _ => self.size,
        };
        View::whole(self.scale.view_size(size, pixels), self.scale, pixels)
    }

    fn declare(mut self, flag: Flag) -> Self {
        self.flags.push(flag);
        self
    }
}

#[track_caller]
fn logical_size(width: f32, height: f32) -> Vec2 {
    let is_valid = [width, height].iter().all(|side| (1.0..=1e6).contains(side));
    assert!(is_valid, "each side of the logical size must be from 1 to a million");
    vec2(width, height)
}
