//! The side of a match that lives in the game. It only does as the service reports, and the engine
//! records those reports, so a replay goes the same way with no network.

mod form;
mod history;
mod inputs;
mod lobby;
mod pages;
mod status_bar;

use crate::encoding::encode;
use crate::reports::{MOST_DELAY, MOST_PLAYERS, SERVICE, decode_answer};
use crate::reports::{Purpose, Report, Request, Status, Turn};
use crate::{Failure, Match, Pack, Rules};
use engine::glam::{Vec2, vec2};
use engine::{Checksum, Context, Frame, Menu, Result, State, Summary, Ui};
use form::Form;
use history::History;
use inputs::Inputs;

/// How long the others are told that a player has left.
const DEPARTURE_SECONDS: f32 = 4.0;

/// How far online play has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// The game is offline.
    Closed,
    /// The player is choosing, connecting, or waiting for the others.
    Lobby,
    /// A match is under way, though it may be [waiting](Online::waiting_for) for a player.
    Playing,
    /// The match has been played to its end, and that is confirmed.
    Over,
    /// There is a [`Failure`].
    Failed,
}

/// Online play: the lobby, the match, and the screens for all that can go wrong.
///
/// Keep one in the game, and add [`configure`](crate::configure) to its `Config`. While it
/// [is open](Self::is_open), call [`update`](Self::update) in every tick and draw its
/// [`state`](Self::state). It opens no socket until the player hosts, joins or looks for a match.
#[derive(Clone)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound(
        serialize = "R: serde::Serialize, R::Event: serde::Serialize",
        deserialize = "R: serde::Deserialize<'de>, R::Event: serde::Deserialize<'de>"
    ))
)]
pub struct Online<R: Rules> {
    /// Shows its pages. Give it the game's theme.
    pub menu: Menu,
    /// Where the status bar with the names, the ping and the menu button sits, with (0, 0) at the view's
    /// top left and (1, 1) at its bottom right. With `None` there is none.
    pub status_bar: Option<Vec2>,
    /// Whether it shows its own page in [`Phase::Over`]. It starts true.
    pub shows_results: bool,
    place: Place,
    form: Form,
    visit: Visit<R, R::Event>,
    confirmed_events: Vec<R::Event>,
    tally: Tally,
}

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Place {
    Closed,
    /// On the first page, with no socket.
    Choosing,
    /// On the page that asks whom to join.
    Finding,
    Hosting,
    Visiting,
}

/// All that ends when the player leaves.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Visit<R, E> {
    status: Status,
    ping: Option<u16>,
    delay: u8,
    history: Option<History<R, E>>,
    inputs: Inputs,
    /// Of the states that were confirmed in the last tick.
    checksums: Vec<u64>,
    wants_rematch: bool,
    is_pausing: bool,
    is_in_settings: bool,
    /// The seat of a player who has left a match that goes on, and for how many more seconds that shows.
    departure: Option<(usize, f32)>,
    /// Seconds since the match ended or failed.
    since_end: f32,
}

impl<R, E> Visit<R, E> {
    fn new() -> Self {
        Self {
            status: Status::default(),
            ping: None,
            delay: 0,
            history: None,
            inputs: Inputs::default(),
            checksums: Vec::new(),
            wants_rematch: false,
            is_pausing: false,
            is_in_settings: false,
            departure: None,
            since_end: 0.0,
        }
    }
}

/// Counts over the whole run.
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Tally {
    was_opened: bool,
    matches: u32,
    ticks: u64,
    rollbacks: u64,
    stalls: u64,
    desyncs: u64,
    /// A tick, and the checksum that every player has after it.
    agreed: Option<(u32, u64)>,
}

impl<R: Rules> Online<R> {
    /// Call it in `load`. With `--host`, `--join` or `--spectate` it is open at once.
    ///
    /// # Panics
    /// If the game's `Config` has not been through [`configure`](crate::configure).
    #[track_caller]
    pub fn new(cx: &mut Context) -> Result<Self> {
        let mut online = Self {
            menu: Menu::default(),
            status_bar: Some(vec2(0.5, 1.0)),
            shows_results: true,
            place: Place::Closed,
            form: Form::load(cx, form::seats::<R>())?,
            visit: Visit::new(),
            confirmed_events: Vec::new(),
            tally: Tally::default(),
        };
        if let Some((purpose, address)) = form::asked(cx)? {
            online.connect(cx, purpose, &address);
        }
        Ok(online)
    }

    /// Shows the page on which the player hosts or joins.
    pub fn open(&mut self) {
        if self.place == Place::Closed {
            self.place = Place::Choosing;
        }
    }

    /// Adds a row to the game's own menu, which [opens](Self::open) it.
    pub fn button(&mut self, ui: &mut Ui) {
        if ui.button(ui.cx.language().get("Play online")) {
            self.open();
        }
    }

    /// Tells the others goodbye, and closes.
    pub fn leave(&mut self, cx: &mut Context) {
        self.disconnect(cx);
        self.place = Place::Closed;
    }

    /// Runs a tick of the lobby or the match, with this player's input. It gives the events that
    /// have not been given before, some of which a rollback may yet undo.
    pub fn update(&mut self, cx: &mut Context, input: R::Input) -> Vec<R::Event> {
        self.confirmed_events.clear();
        let mut events = Vec::new();
        if self.has_session() {
            let input = if self.is_menu_open() { 0 } else { input.pack() };
            let turn = Turn {
                run_tick: cx.ticks(),
                input: self.visit.inputs.give(input),
                delay: self.form.delay,
                wants_rematch: self.visit.wants_rematch,
                checksums: std::mem::take(&mut self.visit.checksums),
            };
            events = self.ask(cx, &Request::Turn(turn));
        }
        self.show_page(cx);
        events
    }

    /// Draws its menu, the status bar, and the notice of whom the match waits for. Call it last.
    pub fn draw(&self, frame: &mut Frame) {
        self.draw_status_bar(frame);
        self.draw_notice(frame);
        self.menu.draw(frame);
    }

    /// Adds `online`, `match_ticks`, `rollbacks`, `stalls` and `desyncs`, and the `agreed_tick` and
    /// `agreed_checksum` that every player's summary shares. A run that stayed offline adds nothing.
    pub fn summary(&self, summary: &mut Summary) {
        let Tally { was_opened: true, ticks, rollbacks, stalls, desyncs, agreed, .. } = self.tally
        else {
            return;
        };
        let phase = match (self.phase(), self.failure()) {
            (Phase::Failed, Some(failure)) => failure.keyword().into(),
            (phase, _) => format!("{phase:?}").to_lowercase(),
        };
        summary.add("online", phase).add("match_ticks", ticks);
        summary.add("rollbacks", rollbacks).add("stalls", stalls).add("desyncs", desyncs);
        if let Some((tick, checksum)) = agreed {
            summary
                .add("agreed_tick", tick)
                .add("agreed_checksum", format_args!("{checksum:016x}"));
        }
    }

    /// Whether it has the screen. It closes when the player backs out or leaves.
    pub fn is_open(&self) -> bool {
        self.place != Place::Closed
    }

    /// How far it has come.
    pub fn phase(&self) -> Phase {
        let is_over = self.confirmed().is_some_and(R::is_over);
        match self.failure() {
            _ if !self.is_open() => Phase::Closed,
            // To leave after the end is no failure.
            None | Some(Failure::Left(_) | Failure::Lost(_)) if is_over => Phase::Over,
            Some(_) => Phase::Failed,
            None if self.visit.history.is_some() => Phase::Playing,
            None => Phase::Lobby,
        }
    }

    /// The match as it stands now, with a guess for each input that has yet to arrive. Draw this.
    pub fn state(&self) -> Option<&R> {
        Some(&self.visit.history.as_ref()?.present().state)
    }

    /// The match a few ticks ago, which no rollback can change. Save only from this.
    pub fn confirmed(&self) -> Option<&R> {
        Some(&self.visit.history.as_ref()?.confirmed.state)
    }

    /// The events of the ticks that the last [`update`](Self::update) confirmed. Every machine gets
    /// the same ones.
    pub fn confirmed_events(&self) -> &[R::Event] {
        &self.confirmed_events
    }

    /// How many matches and rematches have begun. When it changes, the state is a new one.
    pub fn matches(&self) -> u32 {
        self.tally.matches
    }

    /// This player's seat. A spectator has none.
    pub fn seat(&self) -> Option<usize> {
        self.visit.status.seat.map(usize::from)
    }

    /// What the player at a seat is called. It is their own text, so draw it as plain text.
    pub fn name(&self, seat: usize) -> &str {
        self.visit.status.names.get(seat).map_or("", String::as_str)
    }

    /// The round trip to the host, or the host's to its furthest player, in milliseconds.
    pub fn ping(&self) -> Option<u32> {
        self.visit.ping.map(u32::from)
    }

    /// The ticks after which this player's input takes effect.
    pub fn input_delay(&self) -> usize {
        self.visit.delay.into()
    }

    /// This player's inputs that [`state`](Self::state) does not show yet, oldest first. A bot
    /// plays them on a clone before it decides.
    pub fn inputs_in_flight(&self) -> impl Iterator<Item = R::Input> {
        self.visit.inputs.in_flight().map(R::Input::unpack)
    }

    /// The seat of the player for whom the match has had to stop.
    pub fn waiting_for(&self) -> Option<usize> {
        self.visit.status.waiting_for.filter(|_| self.failure().is_none()).map(usize::from)
    }

    /// Why the connection has ended. In [`Phase::Over`] it says who has left.
    pub fn failure(&self) -> Option<&Failure> {
        self.visit.status.failure.as_ref()
    }

    /// Whether this player could ask for a rematch now.
    pub fn can_rematch(&self) -> bool {
        self.phase() == Phase::Over && self.failure().is_none() && self.seat().is_some()
    }

    /// Asks for a rematch, which starts when every player has.
    pub fn rematch(&mut self) {
        self.visit.wants_rematch = self.can_rematch();
    }

    /// Whether the player at a seat has asked for one.
    pub fn wants_rematch(&self, seat: usize) -> bool {
        if self.seat() == Some(seat) {
            self.visit.wants_rematch
        } else {
            seat < MOST_PLAYERS && self.visit.status.rematch & 1 << seat != 0
        }
    }

    fn has_session(&self) -> bool {
        let is_connected = match self.place {
            Place::Closed | Place::Choosing => false,
            Place::Finding => lobby::CAN_SEARCH,
            Place::Hosting | Place::Visiting => true,
        };
        is_connected && self.failure().is_none()
    }

    fn connect(&mut self, cx: &mut Context, purpose: Purpose, address: &str) {
        self.place = match purpose {
            Purpose::Host => Place::Hosting,
            Purpose::Join | Purpose::Spectate => Place::Visiting,
            Purpose::Search => Place::Finding,
        };
        if self.place == Place::Visiting {
            self.form.address = address.into();
        }
        self.visit = Visit::new();
        self.tally.was_opened = true;
        if self.has_session() {
            let opening = self.form.opening(purpose, address, cx.rng.bits());
            self.ask(cx, &Request::Open(opening));
        }
    }

    fn disconnect(&mut self, cx: &mut Context) {
        if self.has_session() {
            self.ask(cx, &Request::Leave);
        }
        self.visit = Visit::new();
    }

    /// Makes a request, does what the answer says, and gives the new events.
    fn ask(&mut self, cx: &mut Context, request: &Request) -> Vec<R::Event> {
        let reports = decode_answer(&cx.ask(SERVICE, &encode(request)).unwrap_or_default());
        let is_catching_up = reports.iter().any(|report| matches!(report, Report::CatchingUp));
        let rows = |visit: &Visit<R, R::Event>| visit.history.as_ref().map_or(0, |it| it.rows);
        let before = rows(&self.visit);
        let mut events = Vec::new();
        for report in reports {
            self.obey(cx, report, &mut events);
        }
        if rows(&self.visit) > before {
            self.visit.inputs.took_effect();
        }
        if is_catching_up {
            events.clear();
        }
        events
    }

    fn obey(&mut self, cx: &Context, report: Report, events: &mut Vec<R::Event>) {
        let Self { visit, tally, .. } = self;
        match (report, &mut visit.history) {
            (Report::Status(status), _) => self.take_status(cx, status),
            (Report::Ping(ping), _) => visit.ping = Some(ping),
            (Report::Begin { players, seed }, _) => {
                // The host has the same rules, unless it lies or the replay is damaged.
                let seats = form::seats::<R>();
                let players = usize::from(players).clamp(*seats.start(), *seats.end());
                let start = Match::<R>::new(players, seed, cx.dt);
                visit.checksums = vec![start.checksum()];
                visit.history = Some(History::new(start));
                visit.wants_rematch = false;
                visit.since_end = 0.0;
                tally.matches += 1;
            }
            (Report::Delay(delay), _) => {
                visit.delay = delay.min(MOST_DELAY);
                visit.inputs = Inputs::new(visit.delay);
            }
            (Report::InputTaken, _) => visit.inputs.was_sent(),
            (Report::RollBack(count), Some(history)) => {
                history.roll_back(count.into());
                tally.rollbacks += 1;
            }
            (Report::Advance(row), Some(history)) => history.advance(row, events),
            (Report::Confirm(count), Some(history)) => {
                for _ in 0..count {
                    let was_over = history.confirmed.state.is_over();
                    let Some(events) = history.confirm() else { break };
                    self.confirmed_events.extend(events);
                    visit.checksums.push(history.confirmed.checksum());
                    tally.ticks += u64::from(!was_over);
                }
            }
            (Report::Stall, Some(history)) => {
                tally.stalls += u64::from(!history.confirmed.state.is_over());
            }
            (Report::Agreed { tick, checksum }, Some(history)) => {
                // After the end the state, and so the checksum, stays as it is.
                tally.agreed = Some((tick.min(history.confirmed.ticks()), checksum));
            }
            _ => {}
        }
    }

    fn take_status(&mut self, cx: &Context, mut status: Status) {
        // A new service knows nothing of the match that it reports to have ended.
        if status.failure == Some(Failure::Rewound) {
            status = Status { failure: status.failure, ..self.visit.status.clone() };
        }
        // A game indexes its players by these, and a host may lie.
        let most_players = *form::seats::<R>().end();
        status.seat = status.seat.filter(|&seat| usize::from(seat) < most_players);
        status.names.truncate(most_players);
        let words = cx.language();
        for (seat, name) in status.names.iter_mut().enumerate().filter(|(_, it)| it.is_empty()) {
            *name = words.fill("Player {number}", [("number", &(seat + 1))]).to_string();
        }
        self.tally.desyncs += u64::from(matches!(status.failure, Some(Failure::Desync { .. })));
        let departed = status.absent & !self.visit.status.absent;
        if departed != 0 {
            self.visit.departure = Some((departed.trailing_zeros() as usize, DEPARTURE_SECONDS));
        }
        self.visit.status = status;
    }
}

impl<R: Rules> State for Online<R> {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&(self.phase() as u8));
        if let Some(history) = &self.visit.history {
            sum.add(history.present()).add(&history.confirmed);
        }
    }
}

impl<R: Rules> std::fmt::Debug for Online<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Online").field("phase", &self.phase()).finish_non_exhaustive()
    }
}
