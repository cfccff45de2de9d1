//! The side of a match that lives outside the simulation: a host, a guest, or a search for hosts.
//!
//! Start at [`Session::turn`]. Nothing here is sent just once and then relied on. Each machine sends a
//! heartbeat, or *beat*, twenty times a second, which says how things stand, so a lost packet is
//! made good by the next. A *row* is every player's input for one tick, and an *epoch* is a stretch
//! of a game for which the players stay the same.

mod connection;
mod guest;
mod host;
mod play;
mod search;

use crate::encoding::{NAME_LENGTH, plain_line};
use crate::packet::{Body, Ending, Identity, MAX_BYTES, Packet};
use crate::reports::{Opening, Purpose, Report, Status, Turn};
use crate::transport::{Address, Transport};
use crate::{Failure, Options};
use engine::RunInfo;
use play::Play;
use std::time::Duration;

/// From one beat to the next. It is a little under three ticks, so that it is never four.
const BEAT: Duration = Duration::from_millis(45);
/// A goodbye is repeated for this long, since nothing answers it.
const LINGER: Duration = Duration::from_secs(1);
/// After this much silence the player is told how much longer the wait will be.
const LONG_SILENCE: Duration = Duration::from_secs(1);
/// The agreed checksum stands still for this many ticks before `--ticks` ends a player's run, so
/// that all have heard of the same one.
const CLOSING_TICKS: u64 = 60;
/// Beyond this, more stalls are better than more delay.
const MAX_AUTOMATIC_DELAY: u32 = 6;

/// What a host, a guest and a search each do in their own way.
trait Role: Send {
    fn receive(&mut self, shared: &mut Shared, from: Address, packet: Packet);
    /// Acts on what has been received, and on the time.
    fn decide(&mut self, shared: &mut Shared);
    /// Says how things stand. After the end, it says goodbye.
    fn beat(&mut self, shared: &mut Shared);
    fn describe(&self, shared: &Shared) -> Status;

    /// Sends what GGRS has to say after a tick.
    fn send_inputs(&mut self, _shared: &mut Shared) {}

    /// By how many ticks our clock is ahead of the slowest.
    fn ahead(&self) -> f32 {
        0.0
    }

    /// In milliseconds.
    fn ping(&self) -> Option<u16> {
        None
    }
}

/// What every role has.
struct Shared {
    transport: Box<dyn Transport>,
    now: Duration,
    identity: Identity,
    name: String,
    timeout: Duration,
    play: Option<Play>,
    /// From the game's last turn.
    delay: Option<u8>,
    wants_rematch: bool,
    is_closing: bool,
    /// What the player is told, and what the others are.
    failure: Option<Failure>,
    goodbye: Option<Ending>,
}

impl Shared {
    fn send(&mut self, to: Address, token: u64, body: Body) {
        let bytes = Packet { token, body }.to_bytes();
        // Only a game's name or version of many hundred letters can make one too long.
        if bytes.len() <= MAX_BYTES {
            self.transport.send(to, &bytes);
        }
    }

    /// The epoch and the tick that the player sees, while a match runs.
    fn present(&self) -> Option<(u32, u32)> {
        self.play.as_ref()?.present()
    }

    fn end(&mut self, failure: Failure, goodbye: Option<Ending>) {
        self.failure = Some(failure);
        self.goodbye = goodbye;
        if let Some(play) = &mut self.play {
            play.end_epoch();
        }
    }

    fn bye(&self, ending: Ending) -> Body {
        let agreed = self.play.as_ref().map_or(0, |play| play.agreed);
        Body::Bye { ending, agreed, rows: self.play.as_ref().and_then(Play::last_rows) }
    }

    /// The input delay. Unless the player has chosen one, it hides half of a packet's way, which is
    /// a quarter of the ping, and rollback hides the rest. That gives 2 ticks at 120 ms, as in Slippi.
    fn delay_for(&self, ping: u16) -> u8 {
        // A quarter of the ping is `ping / 4000` seconds. Adding 2000 rounds to the nearest tick.
        let ticks = (u32::from(ping) * self.identity.tick_rate + 2000) / 4000;
        self.delay.unwrap_or(ticks.clamp(1, MAX_AUTOMATIC_DELAY) as u8)
    }

    /// The seconds that are left to one who has been silent for so long.
    fn seconds_to_timeout(&self, silence: Duration) -> Option<u16> {
        let left = self.timeout.saturating_sub(silence).as_secs() + 1;
        (silence >= LONG_SILENCE).then_some(left.try_into().unwrap_or(u16::MAX))
    }
}

/// What the player is told of an ending. `names` are by seat.
fn failure_of(ending: Ending, names: &[String]) -> Failure {
    let name = |seat: u8| names.get(usize::from(seat)).cloned().unwrap_or_default();
    match ending {
        Ending::Left(seat) => Failure::Left(name(seat)),
        Ending::Lost(seat) => Failure::Lost(name(seat)),
        Ending::Dropped => Failure::Dropped,
        Ending::Desync(tick) => Failure::Desync { tick, replay: None },
    }
}

pub struct Session {
    role: Box<dyn Role>,
    shared: Shared,
    last_run_tick: Option<u64>,
    last_beat: Option<Duration>,
    ended: Option<Duration>,
}

impl Session {
    pub fn new(
        opening: &Opening,
        transport: Box<dyn Transport>,
        run: &RunInfo,
        options: &Options,
    ) -> Self {
        let shared = Shared {
            now: transport.now(),
            transport,
            identity: Identity::of(run, opening.data_checksum),
            name: plain_line(&opening.name, NAME_LENGTH),
            timeout: options.timeout,
            play: None,
            delay: None,
            wants_rematch: false,
            is_closing: false,
            failure: None,
            goodbye: None,
        };
        let role: Box<dyn Role> = match opening.purpose {
            Purpose::Host => Box::new(host::Host::new(opening, &shared)),
            Purpose::Join | Purpose::Spectate => Box::new(guest::Guest::new(opening, &shared)),
            Purpose::Search => Box::new(search::Search::new()),
        };
        Self { role, shared, last_run_tick: run.last_tick, last_beat: None, ended: None }
    }

    /// One tick of the game.
    pub fn turn(&mut self, turn: Turn, reports: &mut Vec<Report>) {
        let shared = &mut self.shared;
        shared.delay = turn.delay;
        shared.is_closing =
            self.last_run_tick.is_some_and(|last| turn.run_tick + CLOSING_TICKS >= last);
        // Until the simulation has heard of a new game, it speaks of the old one.
        if let Some(play) = shared.play.as_mut().filter(|play| play.has_begun) {
            play.checksums.extend(turn.checksums);
            shared.wants_rematch = turn.wants_rematch;
        }
        self.listen();
        if let Some(play) = &mut self.shared.play {
            play.tick(turn.input, self.role.ahead(), reports);
        }
        self.role.send_inputs(&mut self.shared);
        self.beat_if_due();
    }

    /// One frame, with or without ticks.
    pub fn poll(&mut self) {
        self.listen();
        self.beat_if_due();
        self.shared.transport.end_frame();
    }

    /// Takes in the packets that have come, and lets the role act on them.
    fn listen(&mut self) {
        let shared = &mut self.shared;
        shared.now = shared.transport.now();
        for (from, bytes) in shared.transport.receive() {
            if shared.failure.is_none()
                && let Some(packet) = Packet::parse(&bytes)
            {
                self.role.receive(shared, from, packet);
            }
        }
        if shared.failure.is_none() {
            match shared.transport.failure() {
                Some(failure) if shared.play.is_none() => shared.end(failure, None),
                _ => self.role.decide(shared),
            }
        }
        if shared.failure.is_some() {
            self.ended.get_or_insert(shared.now);
        }
    }

    fn beat_if_due(&mut self) {
        if self.last_beat.is_none_or(|last| self.shared.now - last >= BEAT) {
            self.last_beat = Some(self.shared.now);
            self.role.beat(&mut self.shared);
        }
    }

    pub fn leave(&mut self) {
        if self.shared.failure.is_none() {
            let seat = self.role.describe(&self.shared).seat.unwrap_or(u8::MAX);
            self.shared.end(Failure::Left(self.shared.name.clone()), Some(Ending::Left(seat)));
        }
        // There may be no time left to repeat the goodbye, so it goes several times at once.
        for _ in 0..3 {
            self.role.beat(&mut self.shared);
        }
    }

    /// A failure shows only when the simulation has played all that was confirmed before it.
    pub fn status(&self) -> Status {
        let is_settled = self.shared.play.as_ref().is_none_or(Play::is_settled);
        let failure = if is_settled { self.shared.failure.clone() } else { None };
        Status { failure, ..self.role.describe(&self.shared) }
    }

    pub fn ping(&self) -> Option<u16> {
        self.role.ping()
    }

    /// The seed of the game under way.
    pub fn seed(&self) -> Option<u64> {
        self.shared.play.as_ref().map(|play| play.plan.seed)
    }

    /// Whether it has ended, and has said so for long enough.
    pub fn is_spent(&self) -> bool {
        self.ended.is_some_and(|at| self.shared.goodbye.is_none() || self.shared.now - at > LINGER)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.leave();
    }
}
