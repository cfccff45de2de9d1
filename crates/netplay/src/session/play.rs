//! One game, as the service sees it: the inputs that are final, their checksums, and what the
//! simulation has been told.

use crate::packet::{Envelope, MAX_ROWS, Plan, Rows};
use crate::reports::{Report, Row};
use crate::rollback::Rollback;
use std::collections::VecDeque;

/// A clock that is this many ticks ahead waits for a tick. Below that, the two would take turns.
const AHEAD: f32 = 1.25;
/// The other side learns of a wait only a round trip later, so waits are this many ticks apart,
/// divided by how far ahead the clock is.
const WAIT_SPACING: f32 = 40.0;
/// The player is told after this many ticks without progress, until there are as many with it.
const STUCK_TICKS: u32 = 24;
/// At the start GGRS needs five round trips, which is no cause for alarm.
const STUCK_TICKS_AT_START: u32 = 180;
/// A spectator who has run out of rows waits for this many, so that jitter does not show.
const BUFFERED_ROWS: usize = 10;
/// One who is further behind than this hurries, by `HURRIED_ROWS` a tick.
const FAR_BEHIND: usize = 90;
const HURRIED_ROWS: usize = 16;
/// Ticks from one agreed checksum to the next.
pub const AGREE_TICKS: u32 = 60;

pub struct Play {
    pub plan: Plan,
    /// The confirmed inputs of every tick.
    rows: Vec<Row>,
    /// Of the state at the start, and after each row that the simulation has confirmed.
    pub checksums: Vec<u64>,
    /// The last tick whose checksum the host has found all players to share.
    pub agreed: u32,
    told_agreed: Option<u32>,
    pub has_begun: bool,
    /// How many of `rows` the simulation has, and what it has beyond them.
    told: usize,
    predicted: VecDeque<Row>,
    rollback: Option<Rollback>,
    /// The input delay of a session that the simulation has yet to hear of.
    new_delay: Option<u8>,
    is_buffering: bool,
    ticks_since_wait: u32,
    /// For how many ticks in a row the match has done the opposite of what `is_stuck` says.
    contrary_ticks: u32,
    /// Whether the match has stood still for long enough to tell the player.
    pub is_stuck: bool,
}

impl Play {
    pub fn new(plan: Plan) -> Self {
        Self {
            plan,
            rows: Vec::new(),
            checksums: Vec::new(),
            agreed: 0,
            told_agreed: None,
            has_begun: false,
            told: 0,
            predicted: VecDeque::new(),
            rollback: None,
            new_delay: None,
            is_buffering: false,
            ticks_since_wait: 0,
            contrary_ticks: 0,
            is_stuck: false,
        }
    }

    pub fn confirmed(&self) -> u32 {
        self.rows.len() as u32
    }

    /// The epoch and the tick that the player sees, while GGRS runs.
    pub fn present(&self) -> Option<(u32, u32)> {
        self.rollback.as_ref().filter(|rollback| rollback.is_running())?;
        Some((self.plan.epoch, self.confirmed() + self.predicted.len() as u32))
    }

    /// Whether the simulation shows the confirmed rows, all of them and no more.
    pub fn is_settled(&self) -> bool {
        self.has_begun && self.told == self.rows.len() && self.predicted.is_empty()
    }

    /// Starts the epoch's session, once the simulation stands at its first tick.
    pub fn start_epoch(&mut self, seat: u8, delay: u8) {
        if self.rollback.is_none() && self.is_settled() && self.plan.start == Some(self.confirmed())
        {
            self.rollback = Rollback::new(self.plan.players, self.plan.absent, seat, delay);
            self.new_delay = Some(delay);
        }
    }

    pub fn end_epoch(&mut self) {
        self.rollback = None;
    }

    /// One packet of rows, if there are any from `first` on.
    pub fn rows_from(&self, first: u32) -> Option<Rows> {
        let rows = self.rows.get(first as usize..)?.chunks(MAX_ROWS).next()?;
        Some(Rows { game: self.plan.game, first, rows: rows.into() })
    }

    pub fn last_rows(&self) -> Option<Rows> {
        self.rows_from(self.confirmed().saturating_sub(MAX_ROWS as u32))
    }

    /// Takes the rows that follow its own, up to `limit` in all. While GGRS runs, they come from that.
    pub fn adopt(&mut self, rows: &Rows, limit: u32) {
        if rows.game == self.plan.game
            && self.rollback.is_none()
            && let Some(known) = self.confirmed().checked_sub(rows.first)
        {
            let room = limit.saturating_sub(self.confirmed());
            self.rows.extend(rows.rows.iter().skip(known as usize).take(room as usize));
        }
    }

    pub fn receive(&mut self, envelope: &Envelope) {
        if let Some(rollback) = &mut self.rollback
            && envelope.epoch == self.plan.epoch
        {
            rollback.receive(envelope.from, &envelope.messages);
        }
    }

    pub fn outgoing(&mut self, from: u8) -> Vec<Envelope> {
        let epoch = self.plan.epoch;
        let Some(rollback) = &mut self.rollback else { return Vec::new() };
        let envelope = |(to, messages)| Envelope { epoch, from, to, messages };
        rollback.outgoing().into_iter().map(envelope).collect()
    }

    /// Says what the simulation must do in this tick. Our clock is `ahead` ticks ahead of the others'.
    pub fn tick(&mut self, input: u64, ahead: f32, reports: &mut Vec<Report>) {
        if !std::mem::replace(&mut self.has_begun, true) {
            reports.push(Report::Begin { players: self.plan.players, seed: self.plan.seed });
        }
        if let Some(delay) = self.new_delay.take() {
            reports.push(Report::Delay(delay));
        }

        // Time sync: a machine that is ahead does all the rolling back, so it waits now and then.
        self.ticks_since_wait = self.ticks_since_wait.saturating_add(1);
        let waits = ahead >= AHEAD && self.ticks_since_wait as f32 >= WAIT_SPACING / ahead;

        let before = self.told + self.predicted.len();
        match &mut self.rollback {
            None => self.follow_rows(reports),
            Some(rollback) if !rollback.is_running() => rollback.idle(),
            Some(rollback) if waits => {
                rollback.idle();
                self.ticks_since_wait = 0;
                reports.push(Report::Stall);
                return;
            }
            Some(_) => self.follow_ggrs(input, reports),
        }
        let has_advanced = self.told + self.predicted.len() > before;
        if !has_advanced && before > 0 {
            reports.push(Report::Stall);
        }
        self.update_stuck(has_advanced, before == 0);
        self.tell_agreed(reports);
    }

    /// Changes `is_stuck` only once it has been wrong for a while, so that the notice does not flicker.
    fn update_stuck(&mut self, has_advanced: bool, is_at_start: bool) {
        let is_wrong = has_advanced == self.is_stuck;
        self.contrary_ticks = if is_wrong { self.contrary_ticks + 1 } else { 0 };
        let limit = if is_at_start { STUCK_TICKS_AT_START } else { STUCK_TICKS };
        if self.contrary_ticks >= limit {
            self.is_stuck = !self.is_stuck;
            self.contrary_ticks = 0;
        }
    }

    /// Gives GGRS the player's input, and passes on what it asks for.
    fn follow_ggrs(&mut self, input: u64, reports: &mut Vec<Report>) {
        let Some(rollback) = &mut self.rollback else { return };
        let Some(start) = self.plan.start else { return };
        let steps = rollback.advance(input);
        if steps.input_taken {
            reports.push(Report::InputTaken);
        }
        self.roll_back(steps.roll_back, reports);
        self.predicted.extend(&steps.rows);
        reports.extend(steps.rows.into_iter().map(Report::Advance));

        // The oldest predicted rows may now be final.
        let count = start as usize + steps.confirmed - self.rows.len();
        self.rows.extend(self.predicted.drain(..count));
        self.confirm(count, reports);
    }

    /// Plays the rows that came from the host.
    fn follow_rows(&mut self, reports: &mut Vec<Report>) {
        self.roll_back(self.predicted.len(), reports);
        let behind = self.rows.len() - self.told;
        // The last rows of a match never fill the buffer.
        let has_waited = self.contrary_ticks >= BUFFERED_ROWS as u32 || self.is_stuck;
        self.is_buffering =
            behind == 0 || self.is_buffering && behind < BUFFERED_ROWS && !has_waited;
        let count = if self.is_buffering {
            0
        } else if behind > FAR_BEHIND {
            reports.push(Report::CatchingUp);
            HURRIED_ROWS
        } else if behind > 2 * BUFFERED_ROWS {
            2
        } else {
            1
        };
        reports.extend(self.rows[self.told..][..count].iter().copied().map(Report::Advance));
        self.confirm(count, reports);
    }

    fn roll_back(&mut self, count: usize, reports: &mut Vec<Report>) {
        if count > 0 {
            self.predicted.truncate(self.predicted.len() - count);
            reports.push(Report::RollBack(count as u8));
        }
    }

    fn confirm(&mut self, count: usize, reports: &mut Vec<Report>) {
        if count > 0 {
            self.told += count;
            debug_assert!(self.told <= self.rows.len(), "only rows that are final are confirmed");
            reports.push(Report::Confirm(count as u8));
        }
    }

    fn tell_agreed(&mut self, reports: &mut Vec<Report>) {
        if let Some(&checksum) = self.checksums.get(self.agreed as usize)
            && self.told_agreed.replace(self.agreed) != Some(self.agreed)
        {
            reports.push(Report::Agreed { tick: self.agreed, checksum });
        }
    }
}
