//! How a run begins and ends: afresh, as a replay, or resumed.

use super::{Debugger, Driver, Options, Outlets, Pacer, Painter, Then};
use crate::base::Instant;
use crate::base::error::{Error, Result, say, warn};
use crate::draw::view::Display;
use crate::input::{Event, Queue};
use crate::replay::{Ending, Header, Replay, SavedState};
use crate::saves::{Saver, Saves, data_folder};
use crate::simulation::{Config, GameType, HoldsGame, Simulation};
use crate::timeline::{Checkpoints, Snapshots, Timeline, keep_original, open_replay};
use std::path::{Path, PathBuf};

pub(super) struct Resuming {
    path: PathBuf,
    /// Why the recording will no longer be what it was, apart from a divergence.
    change: Option<&'static str>,
}

impl<G: HoldsGame> Driver<G> {
    /// `saves` stands in for the player's, if the run has no data folder.
    pub fn new(
        mut config: Config,
        options: Options,
        mut saves: Saves,
        game_type: GameType<G>,
    ) -> Result<Self> {
        if let Some(folder) = &options.assets {
            if !folder.is_dir() {
                let error = Error::new("--assets needs a folder, and this is not one");
                return Err(error.in_file(folder.display()));
            }
            config.folder.on_disk = Some(folder.clone());
        }

        // `--resume` with a file that is not there yet simply starts to record into it.
        let resumed = options.resume.as_ref().filter(|path| path.exists());
        let path = options.replay.as_ref().or(resumed);
        let replay = path.map(|path| open_replay(path, &config.name)).transpose()?;
        let resuming = resumed.map(|path| Resuming { path: path.clone(), change: None });

        // A replay brings its own saved data, and leaves the player's alone.
        let folder = if options.replay.is_some() { None } else { options.data_folder(&config) };
        let mut saver = None;
        if let Some(folder) = &folder {
            let (opened, stored) = Saver::open(folder.clone());
            saver = Some(opened);
            saves = stored;
        }

        // The header is all that the run starts from: its seed, its flags and its saved data.
        let header = match &replay {
            Some(replay) => replay.header.clone(),
            None => Header {
                seed: options.seed.unwrap_or_else(crate::base::rng::fresh_seed),
                flags: options.flags.clone(),
                saves: saves.to_text(),
                ..Header::default()
            },
        };
        if options.seed.is_some_and(|seed| seed != header.seed)
            || !options.flags.iter().all(|flag| header.flags.contains(flag))
        {
            warn("a replay has its own seed and game flags, so those given are not used");
        }

        let mut driver = Self::assemble(config, options, header, replay, game_type)?;
        driver.simulation.cx.slots.folder = folder;
        driver.outlets.saver = saver;
        driver.outlets.take_notice();
        driver.is_replay = driver.options.replay.is_some();
        driver.resuming = resuming;

        let mut services = driver.simulation.cx.services.running();
        services.info.last_tick = driver.options.ticks;
        services.info.folder.clone_from(&driver.options.data_dir);
        drop(services);
        Ok(driver)
    }

    /// Tells the services that this run is no test, so that they may reach the world.
    pub fn serve_a_player(&self) {
        let mut services = self.simulation.cx.services.running();
        services.info.is_test = false;
        // A browser has no folders, and panics when asked for one.
        services.info.folder = (!cfg!(target_arch = "wasm32")).then(|| self.folder());
    }

    /// A driver that plays this one's journal, and fails where it goes another way.
    pub fn verifier(&self) -> Result<Self> {
        let replay = Replay::parse(&self.timeline.journal.to_bytes())?;
        let config = self.simulation.cx.config.clone();
        let options = Options { headless: true, ..Options::default() };
        let header = replay.header.clone();
        let mut driver = Self::assemble(config, options, header, Some(replay), self.game_type)?;
        driver.simulation.cx.printed = Some(Vec::new());
        driver.is_replay = true;
        Ok(driver)
    }

    fn assemble(
        config: Config,
        options: Options,
        header: Header,
        replay: Option<Replay>,
        game_type: GameType<G>,
    ) -> Result<Self> {
        // The journal gets its checksums from this build, whichever build made the replay.
        let header = Header {
            game: config.name.clone(),
            version: config.version.clone(),
            engine: env!("CARGO_PKG_VERSION").into(),
            tick_rate: Some(config.tick_rate),
            start: None,
            ..header
        };

        // The game learns of its window as of everything else, by events, which the load takes in.
        let pixels = options.pixels(&config);
        let mut queue = Queue::default();
        queue.push(Event::View(config.view(pixels).size));
        queue.push(Event::Screen(config.view(pixels).screen(Display::plain(1.0))));
        if options.fullscreen {
            queue.push(Event::Fullscreen(true));
        }
        let debugs = !options.headless && (cfg!(debug_assertions) || replay.is_some());
        let checkpoints = match options.recording() {
            Some(path) if config.codec.is_some() => Some(Checkpoints::beside(path)),
            _ => None,
        };
        Ok(Self {
            queue,
            outlets: Outlets::default(),
            painter: Painter::new(&options, &config),
            pixels,
            debugger: debugs.then(Debugger::default),
            game_type,
            snapshots: debugs.then(|| Snapshots::new(config.snapshot_limit)),
            states: Vec::new(),
            checkpoints,
            is_replay: false,
            resuming: None,
            seek: None,
            pacer: Pacer::new(config.tick_rate),
            files_polled: Instant::now(),
            stopped: false,
            simulation: Simulation::new(config, &header)?,
            timeline: Timeline::new(header, replay),
            options,
        })
    }

    /// Loads the game. With `--resume`, it also sets out for the end of the recording.
    pub fn start(&mut self) -> Result<G> {
        let mut game = match self.load() {
            Err(_) if self.resuming.is_some() && self.simulation.cx.has_old_data() => {
                self.load_with_fresh_files()?
            }
            loaded => loaded?,
        };
        // Only the load's saves go out now. Its sounds wait for the first tick, when there are
        // speakers.
        self.outlets.save(&mut self.simulation, self.timeline.is_live());

        let last = self.timeline.last_tick();
        let target = self.options.resume_at.unwrap_or(last);
        if target > last {
            let message = format_args!("--resume-at is past the recording's last tick, {last}");
            return Err(Error::usage(message));
        }
        self.start_from_state(&mut game, target);
        self.keep_state(&game);
        self.check_replay()?;

        if self.resuming.is_some() {
            // In a window, the rest of the recording stays within reach until the player takes over.
            let waits = self.options.resume_at.is_some() && self.debugger.is_some();
            self.pause_if(waits);
            self.seek(&mut game, target, if waits { Then::Stay } else { Then::TakeOver })?;
        } else if let Some(path) = self.options.recording().map(Path::to_path_buf) {
            self.begin_recording(&path)?;
        }
        Ok(game)
    }

    /// Step 0.
    pub(super) fn load(&mut self) -> Result<G> {
        self.begin_step();
        self.finish_loading()
    }

    fn finish_loading(&mut self) -> Result<G> {
        let game = self.simulation.load(&mut self.timeline.step, self.game_type.load)?;
        self.end_step(&game);
        Ok(game)
    }

    /// For a game whose code and data files have changed together, and no longer fit the old copies.
    fn load_with_fresh_files(&mut self) -> Result<G> {
        self.simulation = self.simulation.restarted(self.timeline.journal.header())?;
        self.timeline.use_fresh_files();
        let game = self.finish_loading()?;
        self.note_change("the recording's old copies of the data files no longer load, so the files are used as they are now");
        Ok(game)
    }

    /// Jumps to the latest state up to `target` that decodes: a checkpoint, or the replay's own.
    fn start_from_state(&mut self, game: &mut G, target: u64) {
        let Some(replay) = self.timeline.replay() else { return };

        // A recording that went on after a rebuild has a state of its own, and no earlier one
        // counts.
        let own = replay.header.start.clone().filter(|start| start.tick <= target);
        let mut checkpoints = match &self.checkpoints {
            Some(files) if self.resuming.is_some() => files.of_replay(replay),
            _ => Vec::new(),
        };
        let first = own.as_ref().map_or(0, |start| start.tick);
        checkpoints.retain(|it| (first..=target).contains(&it.state.tick));
        let Some(latest) = checkpoints.last().map(|it| &it.state).or(own.as_ref()).cloned() else {
            return;
        };
        if let Err(why) = self.jump_to_state(game, &latest) {
            let tick = latest.tick;
            warn(format_args!(
                "the state saved at tick {tick} no longer decodes ({why}), so the run is simulated \
                 again from its start"
            ));
            return;
        }

        // This build's rules would not lead to a state that another build wrote. Such a state
        // becomes the recording's start, and no other checkpoint is any use.
        let is_rebuilt = checkpoints.last().is_some_and(|it| !it.same_build);
        let start = if is_rebuilt { Some(latest) } else { own };
        if is_rebuilt {
            self.note_change(
                "the game was rebuilt, so the recording goes on from its last checkpoint",
            );
        }
        self.states = Vec::from_iter(start.clone());
        for checkpoint in checkpoints {
            if checkpoint.same_build && !is_rebuilt {
                self.states.push(checkpoint.state);
            }
        }
        let header = Header { start, ..self.timeline.journal.header().clone() };
        self.timeline.journal.set_header(header);
    }

    /// Takes a game that has just loaded to an encoded state. If that fails, nothing has changed.
    pub(super) fn jump_to_state(&mut self, game: &mut G, state: &SavedState) -> Result<()> {
        let cx = &self.simulation.cx;
        let codec = cx.config.codec.ok_or_else(|| Error::new("this build has no checkpoints"))?;
        let decoded = (codec.decode)(&state.bytes, game.game(), cx)?;
        // The state lacks the input and the data files. Passing it the events brings those back.
        self.timeline.divergence = None;
        while self.ticks() < state.tick {
            self.begin_step();
            self.simulation.skip(&mut self.timeline.step);
            self.timeline.end_skipped_step(self.ticks());
        }
        (decoded.restore_context)(&mut self.simulation.cx);
        *game = (self.game_type.from_any)(decoded.game);
        self.simulation.outputs.clear();
        self.outlets.silence();
        Ok(())
    }

    fn note_change(&mut self, change: &'static str) {
        if let Some(resuming) = &mut self.resuming {
            resuming.change.get_or_insert(change);
        }
    }

    /// Copies the resumed file aside if recording on would change what it holds, and gives its path.
    /// Call it just before the timeline lets go of the replay.
    pub(super) fn keep_resumed_original(&mut self) -> Result<Option<PathBuf>> {
        let Some(Resuming { path, change }) = self.resuming.take() else { return Ok(None) };
        let Some(replay) = self.timeline.replay() else { return Ok(None) };
        let is_damaged = matches!(replay.ending, Ending::Damaged(_) | Ending::Newer);
        let is_cut = self.ticks() < self.timeline.last_tick();
        // A recording keeps all of its input through any number of rebuilds, so one copy will do.
        let once =
            (self.options.watched || replay.header.start.is_some()) && !is_damaged && !is_cut;
        let kept = |reason: &dyn std::fmt::Display| {
            let copy = keep_original(&path, once)?;
            Ok::<_, Error>(format!("{reason}; the original is kept as {}", copy.display()))
        };
        if let Some(divergence) = self.timeline.divergence.take() {
            if let Some(change) = change {
                say(change);
            }
            warn(kept(&divergence)?);
            // The later states are of the run as it was recorded, which this one has left.
            self.states.retain(|state| state.tick == self.timeline.first_tick());
        } else if let Some(change) = change {
            say(kept(&change)?);
        } else if is_damaged || is_cut {
            say(kept(&format_args!("the recording goes on from tick {}", self.ticks()))?);
        }
        Ok(Some(path))
    }

    pub(super) fn begin_recording(&mut self, path: &Path) -> Result<()> {
        self.timeline.record(path)?;
        if let Some(checkpoints) = &self.checkpoints {
            checkpoints.keep_only(|tick| self.states.iter().any(|state| state.tick == tick));
        }
        if let Some(saver) = &mut self.outlets.saver {
            saver.sign_as(self.timeline.journal.header().run());
        }
        Ok(())
    }

    /// Ends the recording and writes what is left to save. With no `game`, its state is not to be
    /// trusted, as after a panic.
    pub fn finish(&mut self, game: Option<&G>) -> Result<()> {
        self.simulation.add_what_was_read(&mut self.timeline.step);
        self.simulation.cx.services.running().stop();
        self.outlets.flush_saves();
        if let Some(game) = game {
            self.write_checkpoint(game);
        }
        self.timeline.finish(game.map(|game| self.simulation.checksum(game.game())))
    }

    /// Where crash replays and screenshots go.
    pub(super) fn folder(&self) -> PathBuf {
        self.options.data_folder(&self.simulation.cx.config).unwrap_or_else(std::env::temp_dir)
    }
}

impl Options {
    fn data_folder(&self, config: &Config) -> Option<PathBuf> {
        let own = if self.headless { None } else { data_folder(&config.name) };
        self.data_dir.clone().or(own)
    }
}
