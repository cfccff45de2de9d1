//! The load and the ticks: where their events come from, and where they are noted.

use super::recording::{self, Recording};
use super::{Config, Context, Game, Options, Summary};
use crate::base::checksum::Checksum;
use crate::base::error::{Error, Result, warn};
use crate::input::{Event, Queue};
use crate::replay::{Header, Journal, Replay};
use crate::saves::{Saves, Storage, data_folder};
use std::path::PathBuf;

/// Ticks from one checksum to the next, which is also the most that a kill can cost a recording.
const CHECK_TICKS: u64 = 60;

pub(crate) struct Session {
    pub cx: Context,
    pub options: Options,
    /// What the devices have sent.
    pub queue: Queue,
    header: Header,
    journal: Journal,
    playback: Option<Playback>,
    recording: Option<Recording>,
    storage: Option<Storage>,
    /// Saved keys that another run has changed since the resumed one, which must not undo that.
    protected: Vec<String>,
    /// The events of the step under way, which the journal does not have yet.
    events: Option<Vec<Event>>,
    spare: Vec<Event>,
}

struct Playback {
    replay: Replay,
    /// The last tick to take from it.
    until: u64,
    /// Whether a divergence ends the run.
    strict: bool,
    matched: u64,
    divergence: Option<Error>,
}

impl Playback {
    fn new(replay: Replay, strict: bool) -> Self {
        Self { until: replay.steps - 1, replay, strict, matched: 0, divergence: None }
    }
}

impl Session {
    /// `saves` stands in for the player's, if the run has no data folder.
    pub fn new(mut config: Config, options: Options, saves: Saves) -> Result<Self> {
        if let Some(folder) = &options.assets {
            if !folder.is_dir() {
                return Err(Error::new("--assets needs a folder, and this is not one")
                    .in_file(folder.display()));
            }
            config.folder.on_disk = Some(folder.clone());
        }
        let path = options.replay.as_ref().or(options.resume.as_ref().filter(|path| path.exists()));
        let replay = path.map(|path| recording::open(path, &config.name)).transpose()?;
        let folder = options
            .data_dir
            .clone()
            .or_else(|| data_folder(&config.name).filter(|_| !options.headless));
        let (storage, saves) = match folder.filter(|_| options.replay.is_none()).map(Storage::open)
        {
            Some((storage, saves)) => (Some(storage), saves),
            None => (None, saves),
        };
        let header =
            replay.as_ref().map(|replay| replay.header.clone()).unwrap_or_else(|| Header {
                game: config.name.clone(),
                version: config.version.clone(),
                seed: options.seed.unwrap_or_else(crate::base::rng::fresh_seed),
                flags: options.flags.clone(),
                saves: saves.to_text(),
            });
        if options.seed.is_some_and(|seed| seed != header.seed)
            || !options.flags.iter().all(|flag| header.flags.contains(flag))
        {
            warn("a replay has its own seed and game flags, so those given are not used");
        }
        let mut queue = Queue::default();
        queue.push(Event::View(config.view(options.pixels(&config)).size));
        if options.fullscreen {
            queue.push(Event::Fullscreen(true));
        }
        let cx = Context::new(config, &header).map_err(|error| {
            Error::new(format_args!("the replay's saved data is damaged: {error}"))
        })?;
        let playback = replay.map(|replay| Playback::new(replay, options.replay.is_some()));
        let (journal, protected, spare) = (Journal::new(&header), Vec::new(), Vec::new());
        Ok(Self {
            cx,
            options,
            queue,
            header,
            journal,
            playback,
            recording: None,
            storage,
            protected,
            events: None,
            spare,
        })
    }

    /// Loads the game, skips through the replay of `--resume`, and starts any recording.
    pub fn start<G: Game + ?Sized>(
        &mut self,
        load: fn(&mut Context) -> Result<Box<G>>,
    ) -> Result<Box<G>> {
        let mut game = self.load(load)?;
        if let Some(path) = self.options.resume.clone().filter(|_| self.playback.is_some()) {
            self.skip_to(&mut *game, u64::MAX)?;
            if let Some(divergence) = self.hand_over() {
                let copy = recording::keep_original(&path)?;
                warn(format_args!("{divergence}; the original is kept as {}", copy.display()));
            }
            self.protected = self
                .storage
                .as_ref()
                .map(|storage| storage.differing(&self.cx.saves))
                .unwrap_or_default();
        }
        if let Some(path) = self.options.record.as_ref().or(self.options.resume.as_ref()) {
            self.recording = Some(Recording::create(path, &self.journal)?);
        }
        Ok(game)
    }

    fn load<G: Game + ?Sized>(
        &mut self,
        load: fn(&mut Context) -> Result<Box<G>>,
    ) -> Result<Box<G>> {
        let expected = self.begin_step();
        let game = load(&mut self.cx)?;
        self.end_step(&|sum| game.checksum(sum), expected)?;
        Ok(game)
    }

    pub fn tick<G: Game + ?Sized>(&mut self, game: &mut G) -> Result<()> {
        self.cx.ticks += 1;
        let expected = self.begin_step();
        if self.events.iter().flatten().any(|event| *event == Event::Close)
            && game.closing(&mut self.cx)
        {
            self.cx.quit();
        }
        game.update(&mut self.cx);
        self.end_step(&|sum| game.checksum(sum), expected)
    }

    /// Gives the checksum that a replay expects after the step.
    fn begin_step(&mut self) -> Option<u64> {
        let events = self.events.insert(std::mem::take(&mut self.spare));
        let expected = self.playback.as_mut().and_then(|playback| playback.replay.next(events));
        if self.playback.is_none() {
            events.extend(self.cx.jobs.ending(self.options.headless).map(Event::Job));
            self.queue.take(events);
        }
        self.cx.begin_step(events, self.playback.is_some());
        expected
    }

    fn note_events(&mut self) {
        if let Some(mut events) = self.events.take() {
            events.append(&mut self.cx.data.read);
            self.journal.step(&events);
            events.clear();
            self.spare = events;
        }
    }

    fn end_step(&mut self, state: &dyn Fn(&mut Checksum), expected: Option<u64>) -> Result<()> {
        self.cx.end_step();
        self.note_events();
        let tick = self.cx.ticks;
        let checksum =
            (tick.is_multiple_of(CHECK_TICKS) || expected.is_some()).then(|| self.hash(state));
        if let Some(checksum) = checksum {
            self.journal.check(checksum);
            if let Some(Err(error)) =
                self.recording.as_mut().map(|recording| recording.follow(&self.journal))
            {
                warn(format_args!("the recording has stopped: {error}"));
                self.recording = None;
            }
        }
        let mut changes = self.cx.saves.take_changes();
        let Some(playback) = &mut self.playback else {
            if let Some(storage) = self.storage.as_mut().filter(|_| !changes.is_empty()) {
                for key in changes.take_out(&self.protected) {
                    warn(format_args!(
                        "`{key}` is not saved, since another run has changed it after this one was recorded"
                    ));
                }
                storage.write(changes);
            }
            return Ok(());
        };
        // A resumed run goes on past the point at which its player left.
        self.cx.quitting = false;
        if expected.is_some() && playback.divergence.is_none() {
            if expected == checksum {
                playback.matched = tick;
            } else {
                let versions = (&*playback.replay.header.version, &*self.cx.config.version);
                playback.divergence = Some(divergence(tick, playback.matched, versions));
            }
        }
        playback.divergence.clone().filter(|_| playback.strict).map_or(Ok(()), Err)
    }

    /// Plays on in silence, up to `tick` or the replay's end.
    fn skip_to<G: Game + ?Sized>(&mut self, game: &mut G, tick: u64) -> Result<()> {
        while self
            .playback
            .as_ref()
            .is_some_and(|playback| self.cx.ticks < playback.until.min(tick))
        {
            self.tick(game)?;
            self.cx.audio.drain().for_each(drop);
        }
        self.cx.audio.restate();
        Ok(())
    }

    /// Lets the devices drive, and tells whether the replay had diverged.
    fn hand_over(&mut self) -> Option<Error> {
        self.queue.restate();
        self.cx.refresh_data(&mut self.queue);
        self.playback.take()?.divergence
    }

    /// Goes back to `tick` by simulating again from the start.
    pub fn rewind<G: Game + ?Sized>(
        &mut self,
        load: fn(&mut Context) -> Result<Box<G>>,
        tick: u64,
    ) -> Result<Box<G>> {
        match &mut self.playback {
            Some(playback) => playback.replay.restart(),
            None => self.playback = Some(Playback::new(self.replay()?, false)),
        }
        let mut cx = Context::new(self.cx.config.clone(), &self.header)?;
        // Handles are given out again, so what the renderer has cached must count as old.
        cx.assets.revision = self.cx.assets.touch();
        cx.assets.font_revision = cx.assets.revision;
        (self.cx, self.journal) = (cx, Journal::new(&self.header));
        let path = self.recording.take().map(|recording| recording.path);
        let mut game = self.load(load)?;
        self.skip_to(&mut *game, tick)?;
        if self.options.replay.is_none() {
            self.hand_over().inspect(|divergence| warn(divergence));
        }
        self.recording = path.map(|path| Recording::create(&path, &self.journal)).transpose()?;
        Ok(game)
    }

    /// The run so far.
    pub fn replay(&self) -> Result<Replay> {
        Replay::parse(&self.journal.to_bytes())
    }

    /// A session that plays this one's journal, and fails where it differs.
    pub fn encore(&self) -> Result<Self> {
        let options = Options { headless: true, ..Options::default() };
        let mut session = Self::new(self.cx.config.clone(), options, Saves::default())?;
        session.cx = Context::new(self.cx.config.clone(), &self.header)?;
        session.cx.printed = Some(Vec::new());
        session.playback = Some(Playback::new(self.replay()?, true));
        Ok(session)
    }

    /// The tick at which the run will end, if that is known.
    pub fn last_tick(&self) -> Option<u64> {
        self.playback.iter().map(|playback| playback.until).chain(self.options.ticks).min()
    }

    pub fn is_over(&self) -> bool {
        self.cx.quitting || self.last_tick().is_some_and(|last| self.cx.ticks >= last)
    }

    pub fn checksum<G: Game + ?Sized>(&self, game: &G) -> u64 {
        self.hash(&|sum| game.checksum(sum))
    }

    fn hash(&self, state: &dyn Fn(&mut Checksum)) -> u64 {
        let mut sum = Checksum::default();
        state(sum.add(&self.cx.rng));
        sum.value()
    }

    pub fn summary<G: Game + ?Sized>(&self, game: &G) -> Summary {
        let mut summary = Summary(String::new());
        summary
            .add("ticks", self.cx.ticks)
            .add("checksum", format_args!("{:016x}", self.checksum(game)));
        game.summary(&mut summary);
        summary
    }

    /// Ends the recording and tries once more to write what could not be saved. Without a `checksum`,
    /// the state is not to be trusted.
    pub fn finish(&mut self, checksum: Option<u64>) -> Result<()> {
        self.note_events();
        if let Some(checksum) = checksum.filter(|_| !self.cx.ticks.is_multiple_of(CHECK_TICKS)) {
            self.journal.check(checksum);
        }
        if let Some(storage) = &mut self.storage {
            storage.write(Default::default());
        }
        if self.recording.is_some() && self.journal.is_full() {
            warn("the recording reached its size limit, and lacks the end of the run");
        }
        self.recording.take().map_or(Ok(()), |recording| recording.finish(&self.journal))
    }

    /// Where crash replays and screenshots go.
    pub fn folder(&self) -> PathBuf {
        let own = data_folder(&self.cx.config.name).filter(|_| !self.options.headless);
        self.options.data_dir.clone().or(own).unwrap_or_else(std::env::temp_dir)
    }

    /// After a panic: saves the replay that leads to it.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn save_crash(&mut self) -> Result<PathBuf> {
        self.finish(None).unwrap_or_else(warn);
        if let Some(path) = &self.options.replay {
            return Ok(path.clone());
        }
        let bytes = self.journal.to_bytes();
        let name = format!("crash-{:08x}.replay", Checksum::default().add(&bytes).value() as u32);
        let path = self.folder().join(name);
        std::fs::create_dir_all(self.folder())
            .and_then(|()| std::fs::write(&path, bytes))
            .map_err(crate::files::unwritable(&path))?;
        Ok(path)
    }
}

fn divergence(tick: u64, matched: u64, (recorded, running): (&str, &str)) -> Error {
    let since =
        if tick == 0 { String::new() } else { format!(" (it still matched at tick {matched})") };
    let cause = if recorded == running {
        "the game's rules have changed, or they use something that is not recorded".into()
    } else {
        format!("it was recorded with version {recorded:.40?}, and this is {running:?}")
    };
    Error::new(format_args!(
        "the replay diverged: the state differs at tick {tick}{since}; {cause}"
    ))
}
