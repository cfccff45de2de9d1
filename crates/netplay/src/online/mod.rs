//! The side of a match that lives in the game. It only does as the service reports, and the engine
//! records those reports, so a replay goes the same way with no network.
//!
//! This file is what a game calls. `requests.rs` talks to the service, `history.rs` holds the states
//! that a rollback returns to, and `pages.rs`, `lobby.rs` and `status_bar.rs` are what the player sees.

mod form;
mod history;
mod inputs;
mod lobby;
mod pages;
mod requests;
mod status_bar;

use crate::reports::{MAX_PLAYERS, Request, Status, Turn};
use crate::{Failure, Pack, Rules};
use engine::glam::{Vec2, vec2};
use engine::{Checksum, Context, Frame, Menu, Result, State, Summary, Ui};
use form::Form;
use history::History;
use inputs::Inputs;
use std::sync::Arc;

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
        serialize = "R: serde::Serialize, D: serde::Serialize, R::Event: serde::Serialize",
        deserialize = "R: serde::Deserialize<'de>, D: serde::Deserialize<'de>, \
                       R::Event: serde::Deserialize<'de>"
    ))
)]
pub struct Online<R: Rules<D>, D = ()> {
    /// Shows its pages. Give it the game's theme.
    pub menu: Menu,
    /// Where the bar with the names, the ping and the menu button sits, with (0, 0) at the view's
    /// top left and (1, 1) at its bottom right. With `None` there is none. It starts at the middle
    /// of the bottom edge.
    pub status_bar: Option<Vec2>,
    /// Whether it shows its own page in [`Phase::Over`]. It starts true.
    pub shows_results: bool,
    /// Snapshots share it, since it never changes.
    data: Arc<D>,
    /// Of `data`. A host lets in only those who have the same.
    data_checksum: u64,
    stage: Stage,
    form: Form,
    session: SessionState<R, R::Event>,
    confirmed_events: Vec<R::Event>,
    statistics: Statistics,
}

/// What the player has chosen to do.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Stage {
    Closed,
    /// On the first page, with no socket.
    Choosing,
    /// On the page that asks whom to join.
    Finding,
    Hosting,
    Joined,
}

/// All that ends when the player leaves.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct SessionState<R, E> {
    status: Status,
    ping: Option<u16>,
    delay: u8,
    /// There is none until the match begins.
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

impl<R, E> SessionState<R, E> {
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
struct Statistics {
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
        Self::load(cx, (), 0)
    }
}

impl<R: Rules<D>, D> Online<R, D> {
    /// As [`new`](Online::new), for rules that read the game's data.
    ///
    /// The data is not sent: each machine loads its own. One whose data has another checksum than
    /// the host's is turned away with [`Failure::OtherData`], so its `feed` should cover all of it.
    ///
    /// # Panics
    /// As `new` does.
    #[track_caller]
    pub fn with_data(cx: &mut Context, data: D) -> Result<Self>
    where
        D: State,
    {
        let data_checksum = Checksum::default().add(&data).value();
        Self::load(cx, data, data_checksum)
    }

    #[track_caller]
    fn load(cx: &mut Context, data: D, data_checksum: u64) -> Result<Self> {
        let mut online = Self {
            menu: Menu::default(),
            status_bar: Some(vec2(0.5, 1.0)),
            shows_results: true,
            data: Arc::new(data),
            data_checksum,
            stage: Stage::Closed,
            form: Form::load(cx, form::seats::<R, D>())?,
            session: SessionState::new(),
            confirmed_events: Vec::new(),
            statistics: Statistics::default(),
        };
        if let Some((purpose, address)) = form::asked(cx)? {
            online.connect(cx, purpose, &address);
        }
        Ok(online)
    }

    /// Shows the page on which the player hosts or joins.
    pub fn open(&mut self) {
        if self.stage == Stage::Closed {
            self.stage = Stage::Choosing;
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
        self.stage = Stage::Closed;
    }

    /// Runs a tick of the lobby or the match, with this player's input. It gives the events that
    /// have not been given before, some of which a rollback may yet undo.
    ///
    /// While [its menu is open](Self::is_menu_open), an input at rest is sent in place of `input`.
    /// While the match stalls, a change of input waits for up to six ticks, and is then dropped.
    pub fn update(&mut self, cx: &mut Context, input: R::Input) -> Vec<R::Event> {
        self.confirmed_events.clear();
        let mut events = Vec::new();
        if self.has_session() {
            let input = if self.is_menu_open() { 0 } else { input.pack() };
            let turn = Turn {
                run_tick: cx.ticks(),
                input: self.session.inputs.give(input),
                delay: self.form.delay,
                wants_rematch: self.session.wants_rematch,
                checksums: std::mem::take(&mut self.session.checksums),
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
        let Statistics { was_opened: true, ticks, rollbacks, stalls, desyncs, agreed, .. } =
            self.statistics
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
        self.stage != Stage::Closed
    }

    /// How far it has come.
    pub fn phase(&self) -> Phase {
        let is_over = self.confirmed().is_some_and(R::is_over);
        match self.failure() {
            _ if !self.is_open() => Phase::Closed,
            // To leave after the end is no failure.
            None | Some(Failure::Left(_) | Failure::Lost(_)) if is_over => Phase::Over,
            Some(_) => Phase::Failed,
            None if self.session.history.is_some() => Phase::Playing,
            None => Phase::Lobby,
        }
    }

    /// The match as it stands now, with a guess for each input that has yet to arrive. Draw this.
    pub fn state(&self) -> Option<&R> {
        Some(&self.session.history.as_ref()?.present().state)
    }

    /// The match a few ticks ago, which no rollback can change. Save only from this.
    pub fn confirmed(&self) -> Option<&R> {
        Some(&self.session.history.as_ref()?.confirmed.state)
    }

    /// The events of the ticks that the last [`update`](Self::update) confirmed. Every machine gets
    /// the same ones.
    pub fn confirmed_events(&self) -> &[R::Event] {
        &self.confirmed_events
    }

    /// How many matches and rematches have begun. When it changes, the state is a new one.
    pub fn matches(&self) -> u32 {
        self.statistics.matches
    }

    /// This player's seat. A spectator has none.
    pub fn seat(&self) -> Option<usize> {
        self.session.status.seat.map(usize::from)
    }

    /// What the player at a seat is called. It is their own text, so draw it as plain text.
    pub fn name(&self, seat: usize) -> &str {
        self.session.status.names.get(seat).map_or("", String::as_str)
    }

    /// The round trip to the host, or the host's to its furthest player, in milliseconds.
    pub fn ping(&self) -> Option<u32> {
        self.session.ping.map(u32::from)
    }

    /// The ticks after which this player's input takes effect.
    pub fn input_delay(&self) -> usize {
        self.session.delay.into()
    }

    /// This player's inputs that [`state`](Self::state) does not show yet, oldest first. A bot
    /// plays them on a clone before it decides.
    pub fn inputs_in_flight(&self) -> impl Iterator<Item = R::Input> {
        self.session.inputs.in_flight().map(R::Input::unpack)
    }

    /// The seat of the player for whom the match has had to stop.
    pub fn waiting_for(&self) -> Option<usize> {
        if self.failure().is_some() {
            return None;
        }
        self.session.status.waiting_for.map(usize::from)
    }

    /// Why the connection has ended. In [`Phase::Over`] it says who has left.
    pub fn failure(&self) -> Option<&Failure> {
        self.session.status.failure.as_ref()
    }

    /// Whether this player could ask for a rematch now.
    pub fn can_rematch(&self) -> bool {
        self.phase() == Phase::Over && self.failure().is_none() && self.seat().is_some()
    }

    /// Asks for a rematch, which starts when every player has.
    pub fn rematch(&mut self) {
        self.session.wants_rematch = self.can_rematch();
    }

    /// Whether the player at a seat has asked for one.
    pub fn wants_rematch(&self, seat: usize) -> bool {
        if self.seat() == Some(seat) {
            self.session.wants_rematch
        } else {
            seat < MAX_PLAYERS && self.session.status.rematch & 1 << seat != 0
        }
    }
}

impl<R: Rules<D>, D> State for Online<R, D> {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&(self.phase() as u8));
        if let Some(history) = &self.session.history {
            sum.add(history.present()).add(&history.confirmed);
        }
    }
}

impl<R: Rules<D>, D> std::fmt::Debug for Online<R, D> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Online").field("phase", &self.phase()).finish_non_exhaustive()
    }
}
