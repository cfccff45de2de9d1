//! The door to what lives outside the simulation and cannot be copied or replayed, such as a socket.

use super::{Config, Context, Step};
use crate::input::Event;
use std::collections::VecDeque;
use std::panic::AssertUnwindSafe;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// In one tick. A replay can hold only so many events.
const MOST_REQUESTS: usize = 1024;

/// Something outside the simulation that `update` can [ask](Context::ask): a socket, a clock, a
/// device of your own. Its answers are recorded, so a replay needs no service and starts none.
///
/// It starts at the first request. It is dropped when the run ends, and when the player takes over
/// at an earlier tick or after `--resume`; the next request then starts a new one.
///
/// ```
/// use engine::{Service, prelude::*};
///
/// struct Dice;
///
/// impl Service for Dice {
///     fn answer(&mut self, _request: &[u8]) -> Vec<u8> {
///         vec![(std::process::id() % 6) as u8 + 1]
///     }
/// }
///
/// let config = Config::new("Board").service("dice", |_| Dice);
/// # fn update(cx: &mut Context) {
/// let roll = cx.ask("dice", &[]).map(|answer| answer[0]);
/// # }
/// ```
pub trait Service: Send + 'static {
    /// Answers a request. The tick waits for it, so it must not block.
    fn answer(&mut self, request: &[u8]) -> Vec<u8>;

    /// Runs once a frame, also while the game is paused or hidden. `replay` gives the run so far, as
    /// `--record` would write it.
    fn poll(&mut self, _replay: &dyn Fn() -> Vec<u8>) {}

    /// Whether it needs the ticks to keep to the clock. While it does, a headless run is paced, and
    /// the keys that rewind or change the speed do nothing.
    fn is_real_time(&self) -> bool {
        false
    }
}

/// What a [`Service`] is told of the run in which it starts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunInfo {
    /// The game's name.
    pub game: String,
    /// The game's version.
    pub version: String,
    /// Ticks in a second.
    pub tick_rate: u32,
    /// The tick after which `--ticks` ends the run.
    pub last_tick: Option<u64>,
    /// Where crash replays go. A test has no such folder without `--data-dir`.
    pub folder: Option<PathBuf>,
    /// Whether a [`Harness`](crate::Harness) plays the game. A service should then leave the world
    /// alone.
    pub is_test: bool,
}

type Start = dyn Fn(&RunInfo) -> Box<dyn Service> + Send + Sync;

/// A service as a [`Config`] declares it.
#[derive(Clone)]
pub(crate) struct Declared {
    name: &'static str,
    /// The wrapper keeps a `Config` usable across `catch_unwind`, which a boxed closure would
    /// prevent.
    start: Arc<AssertUnwindSafe<Box<Start>>>,
}

impl Config {
    /// Declares a [`Service`] for [`Context::ask`]. It takes the place of an earlier one of that
    /// name, which is how a test puts in a stand-in.
    pub fn service<S: Service>(
        mut self,
        name: &'static str,
        start: impl Fn(&RunInfo) -> S + Send + Sync + 'static,
    ) -> Self {
        let start: Box<Start> = Box::new(move |run| Box::new(start(run)));
        self.services.retain(|declared| declared.name != name);
        self.services.push(Declared { name, start: Arc::new(AssertUnwindSafe(start)) });
        self
    }
}

/// The services of a run. All of its snapshots share them.
pub(crate) struct Running {
    pub info: RunInfo,
    started: Vec<(&'static str, Box<dyn Service>)>,
}

impl Running {
    pub fn poll(&mut self, replay: &dyn Fn() -> Vec<u8>) {
        for (_, service) in &mut self.started {
            service.poll(replay);
        }
    }

    pub fn is_real_time(&self) -> bool {
        self.started.iter().any(|(_, service)| service.is_real_time())
    }

    pub fn stop(&mut self) {
        self.started.clear();
    }
}

/// A context's way to the services.
#[derive(Clone)]
pub(crate) struct Services {
    running: Arc<Mutex<Running>>,
    /// Whether this step is played for the first time. Only then is a service really asked.
    live: bool,
    /// In a live step, the answers so far. In any other, those that are still to come.
    answers: VecDeque<Vec<u8>>,
}

impl Services {
    pub(super) fn new(config: &Config) -> Self {
        let info = RunInfo {
            game: config.name.clone(),
            version: config.version.clone(),
            tick_rate: config.tick_rate,
            last_tick: None,
            folder: None,
            // Until the driver is known to serve a player.
            is_test: true,
        };
        let running = Arc::new(Mutex::new(Running { info, started: Vec::new() }));
        Self { running, live: false, answers: VecDeque::new() }
    }

    pub fn running(&self) -> MutexGuard<'_, Running> {
        // After a panic in a service, the crash replay has still to be saved.
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn inherit_from(&mut self, old: &Self) {
        self.running = old.running.clone();
        self.answers.clear();
    }

    pub(super) fn begin_step(&mut self, step: &Step) {
        self.live = step.live;
        self.answers.clear();
        for event in &step.events {
            if let Event::Answer(answer) = event {
                self.answers.push_back(answer.clone());
            }
        }
    }

    /// Adds the answers of a live step to its events, for the journal.
    pub(super) fn add_answers(&mut self, step: &mut Step) {
        if self.live {
            step.events.extend(self.answers.drain(..).map(Event::Answer));
        }
    }
}

impl Context {
    /// Sends a request to a [`Service`], and gives its answer. In a replay or after a rewind it
    /// gives the recorded answer, or `None` if the recorded run asked for none here.
    ///
    /// # Panics
    /// If the [`Config`] does not declare the service, or at the 1,025th request of a tick.
    #[track_caller]
    pub fn ask(&mut self, service: &str, request: &[u8]) -> Option<Vec<u8>> {
        let Some(declared) = self.config.services.iter().find(|it| it.name == service) else {
            panic!("the game's `Config` declares no service named {service:?}")
        };
        let services = &mut self.services;
        if !services.live {
            return services.answers.pop_front();
        }
        assert!(services.answers.len() < MOST_REQUESTS, "a tick may make {MOST_REQUESTS} requests");

        // The service starts at its first request.
        let mut running = services.running();
        let index = running.started.iter().position(|(name, _)| *name == service);
        let index = index.unwrap_or_else(|| {
            let started = (declared.start.0)(&running.info);
            running.started.push((declared.name, started));
            running.started.len() - 1
        });
        let answer = running.started[index].1.answer(request);
        drop(running);
        services.answers.push_back(answer.clone());
        Some(answer)
    }
}
