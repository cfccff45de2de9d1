//! GGRS, which exchanges the players' inputs, predicts those that are late, and says when to roll
//! back. No other module names it.
//!
//! It is given no states, since those stay in the simulation. Nor is it ever told that a player has
//! gone: it can then roll back past what it has confirmed. The others start a new session instead.

pub mod wire;

pub use wire::Message;

use crate::reports::{MAX_PLAYERS, Row};
use ggrs::{GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;
use wire::Body;

/// The most ticks that are ever rolled back, as in GGPO.
pub const WINDOW: usize = 8;
/// Of one peer's messages that wait for a tick, this many of the newest are kept. Each input
/// repeats all that have not been acknowledged, so the old ones add nothing.
const MAX_WAITING: usize = 32;
/// Turns GGRS's own timeouts off.
const NEVER: Duration = Duration::from_secs(365 * 24 * 3600);

struct Types;

impl ggrs::Config for Types {
    type Input = u64;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = ();
    /// A seat.
    type Address = u8;
}

/// What GGRS takes for a socket.
#[derive(Clone, Default)]
struct Mailbox(Arc<Mutex<Mail>>);

/// By seat.
#[derive(Default)]
struct Mail {
    incoming: [VecDeque<ggrs::Message>; MAX_PLAYERS],
    /// The last question or input. GGRS repeats it after 200 ms of the wall clock; it is sent in
    /// every tick instead, so a stall ends sooner and a test need not wait.
    repeated: [Option<Message>; MAX_PLAYERS],
    /// The last acknowledgement. It is repeated too, since the one inside a repeated input is old.
    acknowledgement: [Option<Message>; MAX_PLAYERS],
    replies: [Vec<Message>; MAX_PLAYERS],
}

impl Mailbox {
    fn open(&self) -> MutexGuard<'_, Mail> {
        self.0.lock().expect("only one thread at a time has a session")
    }
}

impl ggrs::NonBlockingSocket<u8> for Mailbox {
    fn send_to(&mut self, message: &ggrs::Message, seat: &u8) {
        let Some(message) = Message::from_ggrs(message) else { return };
        let mut mail = self.open();
        let seat = usize::from(*seat);
        match message.body {
            Body::SyncRequest(_) | Body::Input(_) => mail.repeated[seat] = Some(message),
            Body::InputAck(_) => mail.acknowledgement[seat] = Some(message),
            Body::SyncReply(_) => mail.replies[seat].push(message),
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(u8, ggrs::Message)> {
        let mut all = Vec::new();
        for (seat, messages) in (0..).zip(&mut self.open().incoming) {
            all.extend(messages.drain(..).map(|message| (seat, message)));
        }
        all
    }
}

/// What a tick of the game must do, in this order.
#[derive(Debug, Default)]
pub struct Steps {
    pub input_taken: bool,
    pub roll_back: usize,
    pub rows: Vec<Row>,
    /// How many ticks of this session are final after that.
    pub confirmed: usize,
}

/// One session of GGRS, among the players who are present.
pub struct Rollback {
    session: P2PSession<Types>,
    mailbox: Mailbox,
    /// The seat of each of GGRS's players.
    seats: Vec<u8>,
    own: usize,
    absent: u8,
    /// The last frame for which GGRS has taken an input. While it stalls, it takes no other.
    input_frame: Option<i32>,
}

impl Rollback {
    /// `None` unless `seat` is one of those that are not `absent`.
    pub fn new(players: u8, absent: u8, seat: u8, delay: u8) -> Option<Self> {
        let seats: Vec<u8> = (0..players).filter(|seat| absent & 1 << seat == 0).collect();
        let own = seats.iter().position(|&other| other == seat)?;
        let mut builder = SessionBuilder::<Types>::new()
            .with_num_players(seats.len())
            .ok()?
            .with_max_prediction_window(WINDOW)
            .with_input_delay(delay.into())
            .with_disconnect_timeout(NEVER)
            .with_disconnect_notify_delay(NEVER);
        for (handle, &other) in seats.iter().enumerate() {
            let player = if other == seat { PlayerType::Local } else { PlayerType::Remote(other) };
            builder = builder.add_player(player, handle).ok()?;
        }
        let mailbox = Mailbox::default();
        let session = builder.start_p2p_session(mailbox.clone()).ok()?;
        Some(Self { session, mailbox, seats, own, absent, input_frame: None })
    }

    /// Whether every peer has answered GGRS's greeting.
    pub fn is_running(&self) -> bool {
        self.session.current_state() == SessionState::Running
    }

    pub fn receive(&mut self, seat: u8, messages: &[Message]) {
        let frame = self.session.current_frame();
        let mut mail = self.mailbox.open();
        let Mail { incoming, repeated, .. } = &mut *mail;
        let Some(incoming) = incoming.get_mut(usize::from(seat)) else { return };
        // In a stall GGRS writes no new input, so the one that is repeated has to be kept readable.
        if let Some(Message { body: Body::Input(own), .. }) = &mut repeated[usize::from(seat)] {
            for message in messages {
                if let Body::InputAck(acknowledged) = message.body {
                    own.forget_up_to(acknowledged);
                }
            }
        }
        incoming.extend(messages.iter().filter_map(|message| message.to_ggrs(frame)));
        incoming.drain(..incoming.len().saturating_sub(MAX_WAITING));
    }

    /// A tick in which the match is not to advance.
    pub fn idle(&mut self) {
        self.session.poll_remote_clients();
        self.session.events().for_each(drop);
    }

    /// A tick in which the match is to advance. At the limit of prediction it may still roll back,
    /// but then it stands still.
    pub fn advance(&mut self, input: u64) -> Steps {
        let present = self.session.current_frame();
        self.session.add_local_input(self.own, input).expect("this player is local");
        let requests = self.session.advance_frame().expect("it runs, and has its input");
        self.session.events().for_each(drop);

        let confirmed = (self.session.confirmed_frame() + 1).min(self.session.current_frame());
        let mut steps = Steps {
            input_taken: self.input_frame.replace(present) != Some(present),
            confirmed: confirmed as usize,
            ..Steps::default()
        };
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, None, None),
                GgrsRequest::LoadGameState { frame, .. } => {
                    debug_assert!(steps.rows.is_empty(), "a rollback comes first");
                    steps.roll_back = (present - frame) as usize;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    let mut row = Row { absent: self.absent, ..Row::default() };
                    for (&seat, (input, _)) in self.seats.iter().zip(inputs) {
                        row.inputs[usize::from(seat)] = input;
                    }
                    steps.rows.push(row);
                }
            }
        }
        steps
    }

    /// What to send to each seat in this tick.
    pub fn outgoing(&mut self) -> Vec<(u8, Vec<Message>)> {
        let mut mail = self.mailbox.open();
        let mut all = Vec::new();
        for &seat in &self.seats {
            let index = usize::from(seat);
            let mut messages = std::mem::take(&mut mail.replies[index]);
            messages.dedup();
            messages.extend(mail.repeated[index].clone());
            messages.extend(mail.acknowledgement[index].clone());
            if !messages.is_empty() {
                all.push((seat, messages));
            }
        }
        all
    }
}
