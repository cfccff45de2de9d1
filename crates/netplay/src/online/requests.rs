//! Asking the service, and doing as it reports.
//!
//! In each tick the game sends its input, and the service answers with a list of [`Report`]s: roll
//! back so many ticks, advance with these inputs, confirm so many. Start at [`Online::ask`].

use super::history::History;
use super::inputs::Inputs;
use super::{Online, SessionState, Stage, form, lobby};
use crate::encoding::encode;
use crate::reports::{MAX_DELAY, Purpose, Report, Request, SERVICE, Status, decode_answer};
use crate::{Failure, Match, Rules};
use engine::Context;

/// How long the others are told that a player has left.
const DEPARTURE_SECONDS: f32 = 4.0;

impl<R: Rules<D>, D> Online<R, D> {
    pub(super) fn has_session(&self) -> bool {
        let is_connected = match self.stage {
            Stage::Closed | Stage::Choosing => false,
            Stage::Finding => lobby::CAN_SEARCH,
            Stage::Hosting | Stage::Joined => true,
        };
        is_connected && self.failure().is_none()
    }

    pub(super) fn connect(&mut self, cx: &mut Context, purpose: Purpose, address: &str) {
        self.stage = match purpose {
            Purpose::Host => Stage::Hosting,
            Purpose::Join | Purpose::Spectate => Stage::Joined,
            Purpose::Search => Stage::Finding,
        };
        if self.stage == Stage::Joined {
            self.form.address = address.into();
        }
        self.session = SessionState::new();
        self.statistics.was_opened = true;
        if self.has_session() {
            let opening = self.form.opening(purpose, address, cx.rng.bits(), self.data_checksum);
            self.ask(cx, &Request::Open(opening));
        }
    }

    pub(super) fn disconnect(&mut self, cx: &mut Context) {
        if self.has_session() {
            self.ask(cx, &Request::Leave);
        }
        self.session = SessionState::new();
    }

    /// Makes a request, does what the answer says, and gives the new events.
    pub(super) fn ask(&mut self, cx: &mut Context, request: &Request) -> Vec<R::Event> {
        let reports = decode_answer(&cx.ask(SERVICE, &encode(request)).unwrap_or_default());
        let is_catching_up = reports.iter().any(|report| matches!(report, Report::CatchingUp));
        let rows =
            |session: &SessionState<R, R::Event>| session.history.as_ref().map_or(0, |it| it.rows);
        let before = rows(&self.session);
        let mut events = Vec::new();
        for report in reports {
            self.apply_report(cx, report, &mut events);
        }
        if rows(&self.session) > before {
            self.session.inputs.took_effect();
        }
        // A spectator who hurries through old ticks should not hear them.
        if is_catching_up {
            events.clear();
        }
        events
    }

    fn apply_report(&mut self, cx: &Context, report: Report, events: &mut Vec<R::Event>) {
        let Self { session, statistics, .. } = self;
        let data: &D = &self.data;
        match (report, &mut session.history) {
            (Report::Status(status), _) => self.take_status(cx, status),
            (Report::Ping(ping), _) => session.ping = Some(ping),
            (Report::Begin { players, seed }, _) => {
                // The host has the same rules, unless it lies or the replay is damaged.
                let seats = form::seats::<R, D>();
                let players = usize::from(players).clamp(*seats.start(), *seats.end());
                let start = Match::<R>::start(players, seed, cx.dt, data);
                session.checksums = vec![start.checksum()];
                session.history = Some(History::new(start));
                session.wants_rematch = false;
                session.since_end = 0.0;
                statistics.matches += 1;
            }
            (Report::Delay(delay), _) => {
                session.delay = delay.min(MAX_DELAY);
                session.inputs = Inputs::new(session.delay);
            }
            (Report::InputTaken, _) => session.inputs.was_sent(),
            (Report::RollBack(count), Some(history)) => {
                history.roll_back(count.into());
                statistics.rollbacks += 1;
            }
            (Report::Advance(row), Some(history)) => history.advance(row, data, events),
            (Report::Confirm(count), Some(history)) => {
                for _ in 0..count {
                    let was_over = history.confirmed.state.is_over();
                    let Some(events) = history.confirm() else { break };
                    self.confirmed_events.extend(events);
                    session.checksums.push(history.confirmed.checksum());
                    if !was_over {
                        statistics.ticks += 1;
                    }
                }
            }
            (Report::Stall, Some(history)) if !history.confirmed.state.is_over() => {
                statistics.stalls += 1;
            }
            (Report::Agreed { tick, checksum }, Some(history)) => {
                // After the end the state, and so the checksum, stays as it is.
                statistics.agreed = Some((tick.min(history.confirmed.ticks()), checksum));
            }
            _ => {}
        }
    }

    fn take_status(&mut self, cx: &Context, mut status: Status) {
        // A new service knows nothing of the match that it reports to have ended.
        if status.failure == Some(Failure::Rewound) {
            status = Status { failure: status.failure, ..self.session.status.clone() };
        }
        // A game indexes its players by these, and a host may lie.
        let most_players = *form::seats::<R, D>().end();
        status.seat = status.seat.filter(|&seat| usize::from(seat) < most_players);
        status.names.truncate(most_players);
        let words = cx.language();
        for (seat, name) in status.names.iter_mut().enumerate().filter(|(_, it)| it.is_empty()) {
            *name = words.fill("Player {number}", [("number", &(seat + 1))]).to_string();
        }

        if matches!(status.failure, Some(Failure::Desync { .. })) {
            self.statistics.desyncs += 1;
        }
        let departed = status.absent & !self.session.status.absent;
        if departed != 0 {
            self.session.departure = Some((departed.trailing_zeros() as usize, DEPARTURE_SECONDS));
        }
        self.session.status = status;
    }
}
