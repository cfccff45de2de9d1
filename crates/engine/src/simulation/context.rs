//! All that `load` and `update` can see and do.

use super::config::{Config, Form};
use super::{Settings, Step, job::Jobs, reload::Reloader, service::Services, window::WindowState};
use crate::base::error::{Error, Result};
use crate::base::{checksum::Checksum, profile::Profile, rect::Rect, rng::Rng};
use crate::files::DataFiles;
use crate::input::{Event, Input};
use crate::saves::{Saves, SlotSource};
use crate::{assets::Assets, audio::Audio, replay::Header};
use glam::Vec2;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// What the mouse pointer does over the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Cursor {
    /// It shows.
    #[default]
    Visible,
    /// It does not show.
    Hidden,
    /// It does not show or leave the window, and [`Input::motion`] gives the mouse's raw motion.
    Locked,
}

/// The engine, as `load` and `update` see it. Input, saved values and data files come in through
/// it and are recorded in replays. Pictures, fonts, models and sounds are not: a replay loads them
/// as they are now, and diverges if the game's state depends on one that has changed.
pub struct Context {
    /// The keyboard, the mouse, the pads and the touch screen.
    pub input: Input,
    /// Sounds and music.
    pub audio: Audio,
    /// Values that last from one run to the next.
    pub saves: Saves,
    /// What has been loaded.
    pub assets: Assets,
    /// Volumes, full screen and the like.
    pub settings: Settings,
    /// Random numbers for the rules. Its state is part of the checksum.
    pub rng: Rng,
    /// Random numbers for sparks and the like, so that a change of looks leaves replays whole.
    pub cosmetic_rng: Rng,
    /// The length of a tick, in seconds, which [`Config::tick_rate`] sets. It is there to be read:
    /// another value does not make the ticks come faster or slower, and it makes
    /// [`Frame::time`](crate::Frame::time) jump. For slow motion, use
    /// [`at_speed`](Self::at_speed).
    pub dt: f32,
    pub(crate) config: Config,
    pub(crate) cursor: Cursor,
    pub(crate) window: WindowState,
    /// Whether the run began under a release whose checksums tell -0 from 0.
    pub(super) signed_zeros: bool,
    pub(crate) quitting: bool,
    pub(crate) reloader: Reloader,
    /// Takes the place of standard output, in tests and in a browser.
    pub(crate) printed: Option<Vec<u8>>,
    pub(crate) data: DataFiles,
    pub(super) jobs: Jobs,
    pub(crate) services: Services,
    pub(crate) profile: Profile,
    pub(super) ticks: u64,
    pub(crate) slots: SlotSource,
    /// A hash of the kinds and the names of the assets, in the order in which they came.
    pub(super) assets_added: Checksum,
    /// Whether `update` has added, changed or freed an asset. A checkpoint cannot hold that.
    pub(super) assets_changed: bool,
    /// The actions and axes that `update` has bound, which `load` therefore does not bring back.
    pub(super) late_actions: BTreeSet<String>,
    /// The settings as they were last applied and saved. Where `settings` differs, the game changed
    /// it.
    pub(super) applied: Settings,
    /// The game's own flags that were given, as names and values.
    flags: Vec<(String, String)>,
    view: Vec2,
    focused: bool,
    dropped: Option<PathBuf>,
}

impl Context {
    /// The number of this tick, counted from 1. It is 0 in `load`.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The whole view, in logical units. It changes only with a [`Scale`](crate::Scale) that
    /// expands, or an [`portrait`](Config::portrait) size.
    pub fn view(&self) -> Rect {
        Rect::at(Vec2::ZERO, self.view)
    }

    /// The part of the view that no notch, rounded corner or phone's keyboard hides.
    pub fn safe_area(&self) -> Rect {
        self.input.safe_area()
    }

    /// The logical units in a point, which is a pixel of CSS and about a 160th of an inch on a
    /// phone. What a finger must press needs 44 points each way.
    pub fn units_per_point(&self) -> f32 {
        self.input.units_per_point()
    }

    /// Runs `work`, and shows how long that takes in the overlay of F3. Scopes nest, and those with
    /// one name add up. The game never learns the time, and no clock is read while the overlay is
    /// closed.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// # fn update(cx: &mut Context, move_monsters: fn(&mut Context)) {
    /// cx.profile("monsters", |cx| move_monsters(cx));
    /// # }
    /// ```
    #[inline]
    pub fn profile<R>(&mut self, name: &'static str, work: impl FnOnce(&mut Self) -> R) -> R {
        let start = self.profile.enter(name);
        let result = work(self);
        self.profile.leave(start);
        result
    }

    /// Whether the window has the keyboard.
    pub fn focused(&self) -> bool {
        self.focused
    }

    /// The file that was dropped on the window in this tick.
    pub fn dropped(&self) -> Option<&Path> {
        self.dropped.as_deref()
    }

    /// Shows, hides or locks the pointer.
    pub fn set_cursor(&mut self, cursor: Cursor) {
        self.cursor = cursor;
    }

    /// Ends the game after this tick. From `load`, it ends before a window opens.
    pub fn quit(&mut self) {
        self.quitting = true;
    }

    /// Writes an answer to standard output and [quits](Self::quit). A reader that stops early, as
    /// `head` does, is no error. In a test, [`Harness::printed`](crate::Harness::printed) has the
    /// text.
    pub fn print_and_quit(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        self.quit();
        let mut out = io::BufWriter::new(io::stdout().lock());
        let written = match &mut self.printed {
            Some(text) => write(text),
            None => write(&mut out).and_then(|()| out.flush()),
        };
        match written {
            Err(why) if why.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::new(format_args!("the output cannot be written: {why}")))
            }
            _ => Ok(()),
        }
    }

    /// The earlier name of [`print_and_quit`](Self::print_and_quit).
    #[deprecated(since = "0.1.1", note = "it also quits, so it is now `print_and_quit`")]
    pub fn print(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.print_and_quit(write)
    }

    /// Whether a flag of the game's own was given.
    ///
    /// # Panics
    /// If the [`Config`] does not declare it.
    #[track_caller]
    pub fn flag(&self, name: &str) -> bool {
        self.given(name).1.is_some()
    }

    /// The value of an option or argument of the game's own, if it was given. One that does not
    /// parse is a [usage error](Error::usage).
    ///
    /// # Panics
    /// If the [`Config`] does not declare it.
    #[track_caller]
    pub fn option<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        let (form, Some(text)) = self.given(name) else { return Ok(None) };
        let dashes = if form == Form::Positional { "" } else { "--" };
        let refuse = |why| {
            Error::usage(format_args!("{dashes}{name} cannot be {text:?}: {why}; try --help"))
        };
        text.parse().map(Some).map_err(refuse)
    }

    #[track_caller]
    fn given(&self, name: &str) -> (Form, Option<&str>) {
        let Some(flag) = self.config.flags.iter().find(|flag| flag.name == name) else {
            panic!("the game's `Config` declares no flag named {name:?}")
        };
        let given = self.flags.iter().find(|(given, _)| given == name);
        (flag.form, given.map(|(_, value)| value.as_str()))
    }

    pub(super) fn new(config: Config, header: &Header) -> Result<Self> {
        let saves = Saves::parse(&header.saves)?;
        let settings = Settings::load(&saves, &config);
        let mut cx = Self {
            input: Input::new(config.size, 1.0 / config.tick_rate as f32),
            audio: Audio::new(config.tick_rate),
            saves,
            assets: Assets::new(),
            settings,
            rng: Rng::new(header.seed),
            // A second sequence from the same seed, unrelated to the first.
            cosmetic_rng: Rng::new(Rng::new(!header.seed).bits()),
            dt: 1.0 / config.tick_rate as f32,
            cursor: Cursor::Visible,
            window: WindowState::default(),
            signed_zeros: header.signed_zeros,
            quitting: false,
            reloader: Reloader::default(),
            printed: None,
            data: DataFiles::default(),
            jobs: Jobs::default(),
            services: Services::new(&config),
            profile: Profile::default(),
            ticks: 0,
            slots: SlotSource::default(),
            assets_added: Checksum::default(),
            assets_changed: false,
            late_actions: BTreeSet::new(),
            flags: header.flags.clone(),
            applied: settings,
            view: config.size,
            focused: true,
            dropped: None,
            config,
        };
        cx.settings.apply(&mut cx.audio);
        cx.load_labels();
        cx.saves.enter_reserved_score();
        Ok(cx)
    }

    /// A copy for a snapshot. What is large is shared between the two until one of them changes it.
    pub(super) fn copy(&self) -> Self {
        Self {
            input: self.input.clone(),
            audio: self.audio.clone(),
            saves: self.saves.clone(),
            assets: self.assets.clone(),
            rng: self.rng.clone(),
            cosmetic_rng: self.cosmetic_rng.clone(),
            config: self.config.clone(),
            window: self.window.clone(),
            quitting: false,
            reloader: self.reloader.clone(),
            printed: None,
            data: self.data.clone(),
            jobs: self.jobs.clone(),
            services: self.services.clone(),
            profile: Profile::default(),
            slots: self.slots.clone(),
            assets_added: self.assets_added.clone(),
            late_actions: self.late_actions.clone(),
            flags: self.flags.clone(),
            dropped: self.dropped.clone(),
            ..*self
        }
    }

    /// Prepares a context of an earlier or a later tick to take the place of `old`.
    pub(super) fn inherit_from(&mut self, old: &Self) {
        self.printed.clone_from(&old.printed);
        self.slots.clone_from(&old.slots);
        self.assets.succeed(&old.assets);
        self.services.inherit_from(&old.services);
        if self.reloader.reloads != old.reloader.reloads {
            self.catch_up_with_assets();
        }
    }

    /// Gives a step's events to each part that wants them.
    pub(super) fn begin_step(&mut self, step: &mut Step) {
        self.data.advance(&mut step.events, step.replayed);
        self.services.begin_step(step);
        let events = &step.events;
        self.reloader.formats.advance(events);
        self.input.advance(events);
        self.saves.advance(events);
        self.dropped = None;
        for event in events {
            match *event {
                Event::View(size) => self.view = size,
                Event::Focus(focused) => self.focused = focused,
                Event::Fullscreen(on) => self.settings.fullscreen = on,
                Event::Dropped(ref path) => self.dropped = Some(path.into()),
                Event::Label(key, label) => self.save_label(key, label),
                Event::Job(number) => self.jobs.end(number),
                _ => {}
            }
        }
        // `--fullscreen` arrives as an event of the load, and is not to be saved as a choice.
        if self.ticks == 0 {
            self.applied = self.settings;
        }
    }

    pub(super) fn end_step(&mut self) {
        if self.settings != self.applied {
            self.settings.apply(&mut self.audio);
            self.settings.save(&self.applied, &mut self.saves);
            self.applied = self.settings;
        }
        if self.ticks > 0 {
            self.audio.end_tick();
        }
    }
}
