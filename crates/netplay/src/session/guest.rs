//! A player or a spectator who has joined a host, and speaks to nobody else.

use super::connection::Connection;
use super::play::Play;
use super::{LONG_SILENCE, Role, Shared, failure_of};
use crate::Failure;
use crate::encoding::{NAME_LENGTH, plain_line};
use crate::packet::{Body, Ending, GuestBeat, HostBeat, MAX_CHECKSUMS, Packet, Plan};
use crate::reports::{MAX_PLAYERS, Opening, Purpose, Status};
use crate::system::random;
use crate::transport::Address;

/// How long a host is called, as a share of the timeout. Browsers first have to find a way to each other.
const CALL_SHARE: f32 = if cfg!(target_arch = "wasm32") { 2.0 } else { 0.5 };
/// A spectator holds no more rows than this beyond those that it has played.
const MAX_UNPLAYED: u32 = 4096;

pub struct Guest {
    /// As the player wrote it.
    address: String,
    spectates: bool,
    nonce: u64,
    /// The host's address and our token, once it has answered.
    host: Option<(Address, u64)>,
    connection: Connection,
    /// The host's newest beat, once it has let us in.
    latest_beat: Option<HostBeat>,
}

impl Guest {
    pub fn new(opening: &Opening, shared: &Shared) -> Self {
        Self {
            address: opening.address.trim().into(),
            spectates: opening.purpose == Purpose::Spectate,
            nonce: random(),
            host: None,
            connection: Connection::new(shared.now),
            latest_beat: None,
        }
    }

    fn seat(&self) -> Option<u8> {
        self.latest_beat.as_ref()?.seat
    }

    fn names(&self) -> &[String] {
        self.latest_beat.as_ref().map_or(&[], |latest_beat| &latest_beat.names)
    }

    fn send(&self, shared: &mut Shared, body: Body) {
        if let Some((address, token)) = self.host {
            shared.send(address, token, body);
        }
    }

    fn hear(&mut self, shared: &mut Shared, mut beat: HostBeat) {
        // A host may lie, so check every number that will be used as an index or a count.
        let is_sound = beat.identity == shared.identity.hash()
            && (2..=MAX_PLAYERS).contains(&beat.seats.into())
            && (1..=beat.seats.into()).contains(&beat.names.len())
            && beat.seat.is_none_or(|seat| (1..beat.names.len()).contains(&seat.into()))
            && beat.plan.is_none_or(|plan| usize::from(plan.players) == beat.names.len());
        if !is_sound || !self.connection.hear(beat.pulse, shared.now, shared.present()) {
            return;
        }
        for name in &mut beat.names {
            *name = plain_line(name, NAME_LENGTH);
        }
        if let Some(plan) = beat.plan {
            follow(shared, plan).agreed = beat.agreed;
        }
        self.latest_beat = Some(beat);
    }

    fn hello(&self, shared: &mut Shared) {
        let hello = Body::Hello {
            nonce: self.nonce,
            identity: shared.identity.clone(),
            name: shared.name.clone(),
            spectates: self.spectates,
        };
        if self.host.is_some() {
            return self.send(shared, hello);
        }
        for address in shared.transport.targets() {
            shared.send(address, self.nonce, hello.clone());
        }
    }
}

/// Brings the game in line with the host's plan.
fn follow(shared: &mut Shared, plan: Plan) -> &mut Play {
    if shared.play.take_if(|play| play.plan.game != plan.game).is_some() {
        shared.wants_rematch = false;
    }
    let play = shared.play.get_or_insert_with(|| Play::new(plan));
    if play.plan != plan {
        play.end_epoch();
        play.plan = plan;
    }
    play
}

impl Role for Guest {
    fn receive(&mut self, shared: &mut Shared, from: Address, packet: Packet) {
        let Some(host) = self.host else {
            if let Body::Challenge(token) = packet.body
                && packet.token == self.nonce
            {
                self.host = Some((from, token));
                self.hello(shared);
            }
            return;
        };
        if host != (from, packet.token) {
            return;
        }
        match (packet.body, &mut shared.play) {
            (Body::Refused(identity), _) if self.latest_beat.is_none() => {
                shared.end(identity.difference(&shared.identity).unwrap_or(Failure::Full), None);
            }
            (Body::Host(beat), _) => self.hear(shared, beat),
            (Body::Rollback(envelope), Some(play)) => play.receive(&envelope),
            (Body::Rows(rows), Some(play)) => {
                let room = play.checksums.len() as u32 + MAX_UNPLAYED;
                // A player needs only those that lie before the epoch.
                let needed = self.seat().map_or(room, |_| play.plan.start.unwrap_or(0));
                play.adopt(&rows, needed.min(room));
            }
            (Body::Bye { ending, agreed, rows }, _) => {
                shared.end(failure_of(ending, self.names()), None);
                if let Some((play, rows)) = shared.play.as_mut().zip(rows) {
                    play.adopt(&rows, u32::MAX);
                    play.agreed = agreed;
                }
            }
            _ => {}
        }
    }

    fn decide(&mut self, shared: &mut Shared) {
        let silence = self.connection.silence(shared.now);
        let (Some(latest_beat), Some((address, _))) = (&self.latest_beat, self.host) else {
            if silence.as_secs_f32() > shared.timeout.as_secs_f32() * CALL_SHARE {
                shared.end(Failure::NoAnswer(self.address.clone()), None);
            }
            return;
        };
        if silence > LONG_SILENCE && shared.transport.has_closed(address) {
            shared.end(failure_of(Ending::Left(0), &latest_beat.names), None);
        } else if silence > shared.timeout {
            let goodbye = Ending::Lost(latest_beat.seat.unwrap_or(u8::MAX));
            shared.end(failure_of(Ending::Lost(0), &latest_beat.names), Some(goodbye));
        } else if let Some((seat, ping)) = latest_beat.seat.zip(self.connection.ping()) {
            let delay = shared.delay_for(ping.saturating_add(latest_beat.onward_ping));
            if let Some(play) = &mut shared.play {
                play.start_epoch(seat, delay);
            }
        }
    }

    fn beat(&mut self, shared: &mut Shared) {
        if shared.failure.is_some() {
            if let Some(ending) = shared.goodbye {
                self.send(shared, shared.bye(ending));
            }
            return;
        }
        let Some(latest_beat) = &self.latest_beat else { return self.hello(shared) };
        let play = shared.play.as_ref();
        let unchecked = play.and_then(|play| play.checksums.get(latest_beat.compared as usize..));
        let beat = GuestBeat {
            pulse: self.connection.pulse(shared.now, shared.present()),
            epoch: play.map_or(0, |play| play.plan.epoch),
            rows: play.map_or(0, Play::confirmed),
            first_checksum: latest_beat.compared,
            checksums: unchecked.unwrap_or_default().iter().take(MAX_CHECKSUMS).copied().collect(),
            wants_rematch: shared.wants_rematch,
            is_closing: shared.is_closing,
        };
        // Between two epochs, the host collects the rows that only its guests have confirmed.
        let is_asked = |play: &&Play| play.plan.start.is_none() && latest_beat.seat.is_some();
        let rows = play.filter(is_asked).and_then(|play| play.rows_from(latest_beat.rows));
        self.send(shared, Body::Guest(beat));
        if let Some(rows) = rows {
            self.send(shared, Body::Rows(rows));
        }
    }

    fn send_inputs(&mut self, shared: &mut Shared) {
        let Some((seat, play)) = self.seat().zip(shared.play.as_mut()) else { return };
        for envelope in play.outgoing(seat) {
            self.send(shared, Body::Rollback(envelope));
        }
    }

    fn describe(&self, shared: &Shared) -> Status {
        let Some(latest_beat) = &self.latest_beat else { return Status::default() };
        let seconds_to_timeout = shared.seconds_to_timeout(self.connection.silence(shared.now));
        let is_stuck = shared.play.as_ref().is_some_and(|play| play.is_stuck);
        // The host names whom it waits for. If it names nobody, or is silent, it is the one.
        let is_other = |&seat: &u8| Some(seat) != latest_beat.seat && seat < latest_beat.seats;
        let slowest = if seconds_to_timeout.is_some() {
            None
        } else {
            latest_beat.waiting_for.filter(is_other)
        };
        Status {
            names: latest_beat.names.clone(),
            seats: latest_beat.seats,
            seat: latest_beat.seat,
            spectators: latest_beat.spectators,
            absent: latest_beat.plan.map_or(0, |plan| plan.absent),
            rematch: latest_beat.rematch,
            waiting_for: (is_stuck || seconds_to_timeout.is_some()).then_some(slowest.unwrap_or(0)),
            seconds_to_timeout,
            ..Status::default()
        }
    }

    fn ahead(&self) -> f32 {
        self.connection.ahead()
    }

    fn ping(&self) -> Option<u16> {
        self.connection.ping()
    }
}
