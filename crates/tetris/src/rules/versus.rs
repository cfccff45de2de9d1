//! A match of two players: rounds side by side, the garbage between them, and the score.
//! Start at [`Versus::tick`].

use super::{Event, Incoming, MatchInput, Mode, Round, SECOND, VISIBLE, attack};
use engine::{Checksum, Rng, State};

/// The part of a match that is going on. Players are numbered 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The players see their first pieces, and may charge a direction.
    Countdown,
    /// A round is being played.
    Playing,
    /// This player has won the round. Nobody has if both topped out in one tick.
    KnockOut(Option<usize>),
    /// This player has won the match.
    Over(usize),
}

/// Something that happened in a tick of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchEvent {
    /// Something happened in this player's well.
    Well(usize, Event),
    /// A clear took so many rows off this player's own meter.
    Cancelled(usize, u32),
    /// This player sent so many rows to the other, with a clear at this height.
    Sent(usize, u32, i32),
    /// The countdown reached 3, 2 or 1.
    Counted(u32),
    /// A phase began.
    Began(Phase),
}

/// One player's half of a match.
#[derive(Clone, Debug)]
pub struct Side {
    /// The round in play, or the last one.
    pub round: Round,
    /// The garbage on the player's meter.
    pub incoming: Incoming,
    /// Rounds won in this match.
    pub wins: u32,
    /// Pieces locked in this match.
    pub pieces: u32,
    /// Rows cleared in this match.
    pub lines: u32,
    /// Rows of attack in this match, with those that went to cancel garbage.
    pub attack: u32,
    /// The input of the last tick, against which the next one is read.
    input: MatchInput,
}

/// The whole state of a match. The same seed and inputs always give the same match.
#[derive(Clone, Debug)]
pub struct Versus {
    /// The two players.
    pub sides: [Side; 2],
    /// What is going on.
    pub phase: Phase,
    /// Ticks since the phase began.
    pub phase_ticks: u32,
    /// The round of this match, from 1. Draws count.
    pub round_number: u32,
    /// Ticks of this match in which pieces fell.
    pub played_ticks: u32,
    /// Gives each round its seeds.
    rng: Rng,
}

impl Versus {
    /// The rounds that win a match.
    pub const FIRST_TO: u32 = 3;
    /// Ticks for each of "3", "2" and "1".
    pub const COUNT_TICKS: u32 = SECOND * 2 / 3;
    /// Ticks from the end of a round to what follows it.
    pub const KNOCK_OUT_TICKS: u32 = SECOND * 5 / 2;

    /// A match at the start of its first countdown.
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let (round, incoming) = deal(&mut rng);
        let input = MatchInput::default();
        let side = Side { round, incoming, wins: 0, pieces: 0, lines: 0, attack: 0, input };
        Self {
            sides: [side.clone(), side],
            phase: Phase::Countdown,
            phase_ticks: 0,
            round_number: 1,
            played_ticks: 0,
            rng,
        }
    }

    /// A count of this match, such as [`Side::pieces`], for each minute of play.
    pub fn per_minute(&self, count: u32) -> f32 {
        // Over less time than this, one piece would make the figure leap.
        let ticks = self.played_ticks.max(3 * SECOND);
        count as f32 * (60 * SECOND) as f32 / ticks as f32
    }

    /// Plays one tick, and tells what happened in it.
    pub fn tick(&mut self, inputs: [MatchInput; 2]) -> Vec<MatchEvent> {
        let inputs = [0, 1].map(|player| inputs[player].or_idle(self.sides[player].input));
        let mut events = Vec::new();
        self.phase_ticks = self.phase_ticks.saturating_add(1);
        match self.phase {
            Phase::Countdown => self.count_down(inputs, &mut events),
            Phase::Playing => self.play(inputs, &mut events),
            Phase::KnockOut(winner) if self.phase_ticks >= Self::KNOCK_OUT_TICKS => match winner {
                Some(winner) if self.sides[winner].wins >= Self::FIRST_TO => {
                    self.begin(Phase::Over(winner))
                }
                _ => self.next_round(),
            },
            Phase::KnockOut(_) | Phase::Over(_) => {}
        }
        for (side, input) in self.sides.iter_mut().zip(inputs) {
            side.input = input;
        }
        if self.phase_ticks == 0 {
            events.push(MatchEvent::Began(self.phase));
        }
        events
    }

    fn begin(&mut self, phase: Phase) {
        self.phase = phase;
        self.phase_ticks = 0;
    }

    fn count_down(&mut self, inputs: [MatchInput; 2], events: &mut Vec<MatchEvent>) {
        for (side, input) in self.sides.iter_mut().zip(inputs) {
            side.round.charge(input.buttons_since(side.input), input.handling());
        }
        let passed = self.phase_ticks - 1;
        if self.phase_ticks >= 3 * Self::COUNT_TICKS {
            self.begin(Phase::Playing);
        } else if passed.is_multiple_of(Self::COUNT_TICKS) {
            events.push(MatchEvent::Counted(3 - passed / Self::COUNT_TICKS));
        }
    }

    fn play(&mut self, inputs: [MatchInput; 2], events: &mut Vec<MatchEvent>) {
        self.played_ticks += 1;
        // Both move before either's attack arrives, so that neither is favoured by its number.
        let sent = [0, 1].map(|player| self.sides[player].play(player, inputs[player], events));
        for player in [0, 1] {
            if sent[player] > 0 {
                self.sides[1 - player].incoming.add(sent[player]);
            }
        }
        let winner = match self.sides.each_ref().map(|side| side.round.end.is_some()) {
            [false, false] => return,
            [false, true] => Some(0),
            [true, false] => Some(1),
            [true, true] => None,
        };
        if let Some(winner) = winner {
            self.sides[winner].wins += 1;
        }
        self.begin(Phase::KnockOut(winner));
    }

    fn next_round(&mut self) {
        let (round, incoming) = deal(&mut self.rng);
        for side in &mut self.sides {
            side.round = round.clone();
            side.incoming = incoming.clone();
        }
        self.round_number += 1;
        self.begin(Phase::Countdown);
    }
}

/// The start of a round. Both players get a copy, and so the same bags and the same holes.
fn deal(rng: &mut Rng) -> (Round, Incoming) {
    (Round::new(Mode::Versus, 1, rng.bits()), Incoming::new(rng.bits()))
}

impl Side {
    /// Whether the stack, with the garbage that is coming, is within three rows of the top.
    pub fn in_danger(&self) -> bool {
        self.round.field.height() + self.incoming.rows() as i32 >= VISIBLE - 3
    }

    /// What each attack is multiplied by. It is 2 once a round is two minutes old, and rises by 1 a
    /// minute, because two good players can otherwise dig out for ever.
    pub fn multiplier(&self) -> u32 {
        (self.round.ticks / (60 * SECOND)).max(1)
    }

    /// Plays a tick of the round, and gives the rows that it sends.
    fn play(&mut self, player: usize, input: MatchInput, events: &mut Vec<MatchEvent>) -> u32 {
        self.incoming.tick();
        self.round.tick(input.buttons_since(self.input), input.handling());
        let lock = self.round.events.iter().find_map(|event| match *event {
            Event::Locked(piece, clear) => Some((piece, clear)),
            _ => None,
        });
        // Garbage rises only after a lock that clears nothing.
        if lock.is_some_and(|(_, clear)| clear.rows == 0) {
            self.round.raise(&self.incoming.take_ready());
        }
        events.extend(self.round.events.iter().map(|&event| MatchEvent::Well(player, event)));

        let Some((piece, clear)) = lock else { return 0 };
        let rows = attack(clear) * self.multiplier();
        self.pieces += 1;
        self.lines += clear.rows;
        self.attack += rows;

        // An attack first cancels the player's own garbage, and only the rest is sent.
        let cancelled = self.incoming.cancel(rows);
        if cancelled > 0 {
            events.push(MatchEvent::Cancelled(player, cancelled));
        }
        let sent = rows - cancelled;
        if sent > 0 {
            events.push(MatchEvent::Sent(player, sent, piece.bottom()));
        }
        sent
    }
}

impl State for Side {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&self.round).add(&self.incoming).add(&self.input);
        sum.add(&(self.wins, self.pieces, self.lines, self.attack));
    }
}

impl State for Versus {
    fn feed(&self, sum: &mut Checksum) {
        let phase = match self.phase {
            Phase::Countdown => (0, None),
            Phase::Playing => (1, None),
            Phase::KnockOut(winner) => (2, winner),
            Phase::Over(winner) => (3, Some(winner)),
        };
        sum.add(&self.sides).add(&phase).add(&self.rng);
        sum.add(&(self.phase_ticks, self.round_number, self.played_ticks));
    }
}
