//! The player whom the others join. It starts each game, passes on the guests' inputs, feeds the
//! spectators, and compares everybody's checksums with its own.

mod admission;

use super::connection::Connection;
use super::play::{AGREE_TICKS, Play};
use super::{LONG_SILENCE, Role, Shared, failure_of};
use crate::packet::{Body, Ending, Envelope, GuestBeat, HostBeat, MAX_ROWS, Packet, Plan, Rows};
use crate::reports::{Opening, Status};
use crate::system::random;
use crate::transport::Address;
use engine::Rng;
use std::collections::VecDeque;
use std::hash::RandomState;

/// A spectator who is far behind gets this many packets of rows with each beat.
const ROW_PACKETS: usize = 8;
/// This many of those who have gone are remembered, and told why if they are heard from again.
const MAX_FORMER: usize = 32;
/// A guest cannot have confirmed this many ticks more than the host.
const MAX_ROWS_AHEAD: u32 = 64;

pub struct Host {
    id: u64,
    /// The key from which tokens are made.
    secret: RandomState,
    seeds: Rng,
    seats: u8,
    /// By seat. After the start, a player who leaves keeps theirs.
    names: Vec<String>,
    members: Vec<Member>,
    /// The address and the token of each who has gone, and what they are told.
    former: VecDeque<(Address, u64, Ending)>,
    turned_away: bool,
}

struct Member {
    address: Address,
    token: u64,
    /// A spectator has none.
    seat: Option<u8>,
    connection: Connection,
    /// Its newest beat in this game.
    latest_beat: Option<GuestBeat>,
    /// How many of its checksums are known to be the host's.
    compared: u32,
}

impl Member {
    fn new(address: Address, token: u64, connection: Connection) -> Self {
        Self { address, token, seat: None, connection, latest_beat: None, compared: 0 }
    }

    fn send(&self, shared: &mut Shared, body: Body) {
        shared.send(self.address, self.token, body);
    }
}

impl Host {
    pub fn new(opening: &Opening, shared: &Shared) -> Self {
        Self {
            id: random(),
            secret: RandomState::new(),
            seeds: Rng::new(opening.seed),
            seats: opening.seats,
            names: vec![shared.name.clone()],
            members: Vec::new(),
            former: VecDeque::new(),
            turned_away: false,
        }
    }

    /// The members who have a seat.
    fn players(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.seat.is_some())
    }

    fn spectators(&self) -> usize {
        self.members.len() - self.players().count()
    }

    /// The worst ping to a player, leaving out the one at `seat`.
    fn worst_ping_but(&self, seat: Option<u8>) -> Option<u16> {
        self.players().filter(|it| it.seat != seat).filter_map(|it| it.connection.ping()).max()
    }

    /// The player whose match has stood still for the longest, if ours does.
    fn waited_for(&self, shared: &Shared) -> Option<&Member> {
        if !shared.play.as_ref()?.is_stuck {
            return None;
        }
        let silent = self.players().find(|it| it.connection.silence(shared.now) >= LONG_SILENCE);
        silent.or(self.players().min_by_key(|it| it.connection.advanced))
    }

    /// A bit for each seat that wants a rematch.
    fn rematch(&self, shared: &Shared) -> u8 {
        let wants = |it: &&Member| {
            it.latest_beat.as_ref().is_some_and(|latest_beat| latest_beat.wants_rematch)
        };
        let seats = self.players().filter(wants).filter_map(|it| it.seat);
        seats.fold(shared.wants_rematch.into(), |bits, seat| bits | 1 << seat)
    }

    /// Takes a guest's beat, and compares its new checksums with ours.
    fn hear(&mut self, shared: &mut Shared, index: usize, beat: GuestBeat) {
        let member = &mut self.members[index];
        if !member.connection.hear(beat.pulse, shared.now, shared.present()) {
            return;
        }
        let Some(play) = shared.play.as_ref().filter(|play| play.plan.epoch == beat.epoch) else {
            return;
        };

        // Skip those that have been compared. If there is a gap before the first, skip them all.
        let known = member.compared.checked_sub(beat.first_checksum).unwrap_or(u32::MAX);
        let theirs = beat.checksums.iter().skip(known as usize);
        for (theirs, ours) in theirs.zip(&play.checksums[member.compared as usize..]) {
            if theirs != ours {
                let ending = Ending::Desync(member.compared);
                // Players who have gone different ways have no match; a spectator only has no view.
                return match member.seat {
                    Some(_) => shared.end(failure_of(ending, &self.names), Some(ending)),
                    None => self.remove(shared, index, ending),
                };
            }
            member.compared += 1;
        }
        member.latest_beat = Some(beat);
    }

    /// Sends GGRS's messages on to a guest, or takes them if they are for the host's seat.
    fn pass_on(&mut self, shared: &mut Shared, envelope: Envelope) {
        if let Some(member) = self.players().find(|it| it.seat == Some(envelope.to)) {
            member.send(shared, Body::Rollback(envelope));
        } else if let Some(play) = &mut shared.play
            && envelope.to == 0
        {
            play.receive(&envelope);
        }
    }

    /// Takes a member out. The match goes on if two players are left.
    fn remove(&mut self, shared: &mut Shared, index: usize, ending: Ending) {
        let member = self.members.remove(index);
        let told = if matches!(ending, Ending::Desync(_)) { ending } else { Ending::Dropped };
        self.former.truncate(MAX_FORMER - 1);
        self.former.push_front((member.address, member.token, told));

        let Some(seat) = member.seat else { return };
        let Some(play) = &mut shared.play else {
            // In the lobby, those with later seats move up.
            self.names.remove(seat.into());
            for member in &mut self.members {
                if let Some(later) = &mut member.seat
                    && *later > seat
                {
                    *later -= 1;
                }
            }
            return;
        };
        if self.players().count() == 0 {
            return shared.end(failure_of(ending, &self.names), Some(ending));
        }

        // The others go on in a new epoch, whose start is not known until all have reported.
        play.end_epoch();
        play.plan.absent |= 1 << seat;
        play.plan.epoch += 1;
        play.plan.start = None;
        for member in &mut self.members {
            member.latest_beat = None;
        }
    }

    /// Takes a member's goodbye.
    fn hear_goodbye(&mut self, shared: &mut Shared, index: usize, agreed: u32, rows: Option<Rows>) {
        let seat = self.members[index].seat;
        self.remove(shared, index, Ending::Left(seat.unwrap_or(u8::MAX)));
        // When the match ends with that, both end on the same confirmed tick and checksum.
        if let Some((play, rows)) = shared.play.as_mut().zip(rows)
            && shared.failure.is_some()
        {
            play.adopt(&rows, u32::MAX);
            play.agreed = agreed.min(play.agreed);
        }
    }

    fn drop_the_silent(&mut self, shared: &mut Shared) {
        // Before the match, a silent guest's seat is better given to another.
        let timeout = if shared.play.is_some() { shared.timeout } else { shared.timeout / 4 };
        for index in (0..self.members.len()).rev() {
            let member = &self.members[index];
            let silence = member.connection.silence(shared.now);
            let seat = member.seat.unwrap_or(u8::MAX);
            if silence > LONG_SILENCE && shared.transport.has_closed(member.address) {
                self.remove(shared, index, Ending::Left(seat));
            } else if silence > timeout {
                self.remove(shared, index, Ending::Lost(seat));
            }
        }
    }

    fn begin_game(&mut self, shared: &mut Shared) {
        let last = shared.play.as_ref().map(|play| play.plan);
        shared.play = Some(Play::new(Plan {
            game: last.map_or(1, |last| last.game + 1),
            seed: self.seeds.bits(),
            players: self.seats,
            epoch: last.map_or(1, |last| last.epoch + 1),
            absent: last.map_or(0, |last| last.absent),
            start: Some(0),
        }));
        shared.wants_rematch = false;
        for member in &mut self.members {
            member.latest_beat = None;
            member.compared = 0;
        }
    }

    /// Starts an epoch once everybody is ready for it, and moves the agreed tick on.
    fn advance_plan(&mut self, shared: &mut Shared) {
        let delay = shared.delay_for(self.worst_ping_but(None).unwrap_or(0));
        let closes =
            |it: &Member| it.latest_beat.as_ref().is_some_and(|latest_beat| latest_beat.is_closing);
        let is_closing = shared.is_closing || self.players().any(closes);
        let Some(play) = &mut shared.play else { return };

        // After a player has left, the game goes on from the most that anybody had confirmed.
        let has_no_more =
            |it: &Member| it.latest_beat.as_ref().is_some_and(|it| it.rows <= play.confirmed());
        if play.plan.start.is_none() && self.players().all(has_no_more) {
            play.plan.start = Some(play.confirmed());
        }
        // The first checksum is of the state before any tick, so it vouches for the seed.
        let compared = self.players().map(|it| it.compared).min().unwrap_or(0);
        if compared > 0 {
            play.start_epoch(0, delay);
            if !is_closing {
                play.agreed = (compared - 1) / AGREE_TICKS * AGREE_TICKS;
            }
        }
    }

    fn beat_to(&self, shared: &mut Shared, member: &Member) {
        let play = shared.play.as_ref();
        let beat = HostBeat {
            pulse: member.connection.pulse(shared.now, shared.present()),
            identity: shared.identity.hash(),
            names: self.names.clone(),
            seats: self.seats,
            seat: member.seat,
            spectators: self.spectators() as u8,
            plan: play.map(|play| play.plan),
            rows: play.map_or(0, Play::confirmed),
            compared: member.compared,
            agreed: play.map_or(0, |play| play.agreed),
            rematch: self.rematch(shared),
            waiting_for: self.waited_for(shared).and_then(|it| it.seat),
            onward_ping: self.worst_ping_but(member.seat).unwrap_or(0),
        };
        let mut packets = Vec::new();
        if let Some((play, latest_beat)) = play.zip(member.latest_beat.as_ref()) {
            let lacks_rows = member.seat.is_none() || Some(latest_beat.rows) < play.plan.start;
            if lacks_rows && member.connection.silence(shared.now) < LONG_SILENCE {
                let firsts =
                    (latest_beat.rows..play.confirmed()).step_by(MAX_ROWS).take(ROW_PACKETS);
                packets.extend(firsts.filter_map(|first| play.rows_from(first)));
            }
        }
        member.send(shared, Body::Host(beat));
        for rows in packets {
            member.send(shared, Body::Rows(rows));
        }
    }
}

impl Role for Host {
    fn receive(&mut self, shared: &mut Shared, from: Address, packet: Packet) {
        let sender = (from, packet.token);
        let Some(index) = self.members.iter().position(|it| (it.address, it.token) == sender)
        else {
            match self.former.iter().find(|it| (it.0, it.1) == sender) {
                Some(&(_, _, ending)) => {
                    shared.send(from, packet.token, Body::Bye { ending, agreed: 0, rows: None });
                }
                None => self.answer_stranger(shared, from, packet),
            }
            return;
        };
        let seat = self.members[index].seat;
        match packet.body {
            Body::Guest(beat) => self.hear(shared, index, beat),
            Body::Rollback(envelope) if seat == Some(envelope.from) => {
                self.pass_on(shared, envelope)
            }
            Body::Rows(rows) if seat.is_some() => {
                if let Some(play) = shared.play.as_mut().filter(|play| play.plan.start.is_none()) {
                    play.adopt(&rows, play.checksums.len() as u32 + MAX_ROWS_AHEAD);
                }
            }
            Body::Bye { agreed, rows, .. } => self.hear_goodbye(shared, index, agreed, rows),
            _ => {}
        }
    }

    fn decide(&mut self, shared: &mut Shared) {
        self.drop_the_silent(shared);
        if shared.failure.is_some() {
            return;
        }
        let everybody =
            self.players().filter_map(|it| it.seat).fold(1, |bits, seat| bits | 1 << seat);
        let is_ready = |it: &Member| {
            it.connection.ping().is_some() && it.connection.silence(shared.now) < LONG_SILENCE
        };
        let begins = match shared.play {
            None => self.names.len() == usize::from(self.seats) && self.players().all(is_ready),
            Some(_) => self.rematch(shared) == everybody,
        };
        if begins {
            self.begin_game(shared);
        }
        self.advance_plan(shared);
    }

    fn beat(&mut self, shared: &mut Shared) {
        for member in &self.members {
            match (&shared.failure, shared.goodbye) {
                (None, _) => self.beat_to(shared, member),
                (Some(_), Some(ending)) => member.send(shared, shared.bye(ending)),
                (Some(_), None) => {}
            }
        }
    }

    fn send_inputs(&mut self, shared: &mut Shared) {
        for envelope in shared.play.as_mut().map(|play| play.outgoing(0)).unwrap_or_default() {
            self.pass_on(shared, envelope);
        }
    }

    fn describe(&self, shared: &Shared) -> Status {
        let waited_for = self.waited_for(shared);
        Status {
            invitation: shared.transport.invitation(),
            names: self.names.clone(),
            seats: self.seats,
            seat: Some(0),
            spectators: self.spectators() as u8,
            absent: shared.play.as_ref().map_or(0, |play| play.plan.absent),
            rematch: self.rematch(shared),
            waiting_for: waited_for.and_then(|it| it.seat),
            seconds_to_timeout: waited_for
                .and_then(|it| shared.seconds_to_timeout(it.connection.silence(shared.now))),
            turned_away: self.turned_away,
            ..Status::default()
        }
    }

    fn ahead(&self) -> f32 {
        self.players().map(|it| it.connection.ahead()).fold(0.0, f32::max)
    }

    fn ping(&self) -> Option<u16> {
        self.worst_ping_but(None)
    }
}
