//! The engine's [`Service`]: it takes the simulation's requests, and reports what has changed.

use crate::encoding::decode;
use crate::reports::{Opening, Purpose, Report, Request, Status, encode_answer};
use crate::session::Session;
use crate::transport::{self, Scope};
use crate::{Failure, Link, Network, Options, system};
use engine::{RunInfo, Service};
use std::path::PathBuf;

/// Ticks from one report of the ping to the next. A number that changes faster cannot be read.
const PING_TICKS: u64 = 30;

pub struct Netplay {
    run: RunInfo,
    options: Options,
    session: Option<Session>,
    /// Whether the player has left the session, which only lingers to say goodbye.
    has_left: bool,
    /// What the simulation knows.
    told: Status,
    told_ping: Option<u16>,
    /// Where to save the replay when this frame is over.
    replay_due: Option<PathBuf>,
}

impl Netplay {
    pub fn new(run: &RunInfo, mut options: Options) -> Self {
        if matches!(options.scope, Scope::World) {
            if run.is_test {
                options.scope = Scope::Simulated(Network::new(Link::default()).alone());
            } else if std::env::var_os("CAROM_NETWORK").is_some_and(|it| it == "loopback") {
                options.scope = Scope::Loopback;
            }
        }
        Self {
            run: run.clone(),
            options,
            session: None,
            has_left: false,
            told: Status::default(),
            told_ping: None,
            replay_due: None,
        }
    }

    fn open(&mut self, opening: &Opening) -> Status {
        // The old session may hold the port.
        self.session = None;
        self.has_left = false;
        self.told = Status::default();
        self.told_ping = None;
        let transport = match transport::open(opening, &self.options, self.run.tick_rate) {
            Ok(transport) => transport,
            Err(failure) => return Status { failure: Some(failure), ..Status::default() },
        };
        if opening.purpose == Purpose::Host {
            self.say(&format!("hosting at {}", transport.invitation()));
        }
        self.session.insert(Session::new(opening, transport, &self.run, &self.options)).status()
    }

    /// Reports the status if it has changed. After a failure, nothing more is reported.
    fn tell(&mut self, mut status: Status, reports: &mut Vec<Report>) {
        if self.told.failure.is_some() || status == self.told {
            return;
        }
        if let Some(Failure::Desync { replay, .. }) = &mut status.failure {
            self.replay_due = self.replay_path(status.seat);
            *replay = self.replay_due.as_ref().map(|path| path.display().to_string());
        }
        if let Some(failure) = &status.failure {
            self.say(&failure.to_string());
        }
        self.told = status.clone();
        reports.push(Report::Status(status));
    }

    /// Both sides' replays have the match's seed in their names, and may share a folder.
    fn replay_path(&self, seat: Option<u8>) -> Option<PathBuf> {
        let seed = self.session.as_ref()?.seed()? as u32;
        let who = seat.map_or("spectator".into(), |seat| format!("player{}", seat + 1));
        let name = format!("desync-{seed:08x}-{who}.replay");
        match &self.run.folder {
            Some(folder) => Some(folder.join(name)),
            None => cfg!(target_arch = "wasm32").then(|| name.into()),
        }
    }

    fn say(&self, line: &str) {
        if !self.run.is_test {
            system::say(line);
        }
    }
}

impl Service for Netplay {
    fn answer(&mut self, request: &[u8]) -> Vec<u8> {
        let mut reports = Vec::new();
        let session = if self.has_left { None } else { self.session.as_mut() };
        match (decode(request), session) {
            (Some(Request::Open(opening)), _) => {
                let status = self.open(&opening);
                self.tell(status, &mut reports);
            }
            (Some(Request::Turn(turn)), Some(session)) => {
                let is_ping_due = self.told_ping.is_none() || turn.run_tick % PING_TICKS == 0;
                session.turn(turn, &mut reports);
                if is_ping_due && session.ping() != self.told_ping {
                    self.told_ping = session.ping();
                    reports.extend(self.told_ping.map(Report::Ping));
                }
                let status = session.status();
                if reports.iter().any(|report| matches!(report, Report::Begin { .. })) {
                    self.say("the match begins");
                }
                self.tell(status, &mut reports);
            }
            // The simulation is in a match that this service has never heard of.
            (Some(Request::Turn(_)), None) => {
                let status = Status { failure: Some(Failure::Rewound), ..Status::default() };
                self.tell(status, &mut reports);
            }
            (Some(Request::Leave), Some(session)) => {
                session.leave();
                self.has_left = true;
            }
            (Some(Request::Leave) | None, _) => {}
        }
        encode_answer(reports)
    }

    fn poll(&mut self, replay: &dyn Fn() -> Vec<u8>) {
        if let Some(session) = &mut self.session {
            session.poll();
        }
        if self.has_left || self.told.failure.is_some() {
            self.session.take_if(|session| session.is_spent());
        }
        if let Some(path) = self.replay_due.take()
            && let Err(why) = system::save(&path, &replay())
        {
            system::say(&format!("warning: {} cannot be written: {why}", path.display()));
        }
    }

    fn is_real_time(&self) -> bool {
        self.session.is_some()
    }
}
