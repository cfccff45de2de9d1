//! One round, from its first piece to its end.

use super::bag::Bag;
use super::buttons::AutoShift;
use super::{Button, Buttons, Clear, Falling, Field, Handling, Kind, Mode, Move, Piece, Tally};
use super::{HEIGHT, SECOND, VISIBLE, WIDTH, rows_per_tick};
use engine::{Checksum, State};

/// A soft drop is this many times gravity.
const SOFT_DROP: f64 = 20.0;

/// In a match the level rises by the clock, alike for both players.
const VERSUS_LEVEL_TICKS: u32 = 20 * SECOND;

/// The piece that each cell of a row came from. Garbage came from none.
type Row = [Option<Kind>; WIDTH as usize];

/// Something that happened in a tick, for the sound and the picture to react to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The piece moved sideways.
    Shifted,
    /// The piece turned. It is `true` if that made a T-spin.
    Turned(bool),
    /// A soft drop moved the piece down.
    Lowered,
    /// The piece changed places with the hold slot.
    Held,
    /// A hard drop brought a piece here, through so many rows.
    Dropped(Piece, u32),
    /// A piece joined the stack.
    Locked(Piece, Clear),
    /// The row at this height was cleared. Heights are those from before the lock.
    Cleared(i32, Row),
    /// So many rows of garbage came up under the stack.
    Raised(u32),
    /// The level rose.
    LevelUp,
    /// The round ended.
    Ended(End),
}

/// Why a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// The stack reached the top.
    ToppedOut,
    /// The lines of a Sprint were cleared, or the time of an Ultra ran out.
    Finished,
}

/// The whole state of a round. The same seed and buttons always give the same round.
#[derive(Clone, Debug)]
pub struct Round {
    /// What it is played for.
    pub mode: Mode,
    /// The filled cells.
    pub field: Field,
    /// The colours of the filled cells, by row from the floor.
    pub colors: [Row; HEIGHT as usize],
    /// The piece in play. Once the round has ended, it is the last one.
    pub falling: Falling,
    /// The piece in the hold slot.
    pub held: Option<Kind>,
    /// Whether hold may be used.
    pub can_hold: bool,
    /// Score, lines and level.
    pub tally: Tally,
    /// Ticks played.
    pub ticks: u32,
    /// Why it ended, once it has.
    pub end: Option<End>,
    /// What happened in the last tick.
    pub events: Vec<Event>,
    bag: Bag,
    shift: AutoShift,
}

impl Round {
    /// A round on an empty field.
    pub fn new(mode: Mode, level: u32, seed: u64) -> Self {
        Self::set_up(mode, level, Field::EMPTY, Bag::new(seed, &[]))
    }

    /// A Marathon from a given position, whose first pieces are `queue`. Its cells have no colour.
    pub fn from_position(field: Field, queue: &[Kind], level: u32) -> Self {
        Self::set_up(Mode::Marathon, level, field, Bag::new(0, queue))
    }

    fn set_up(mode: Mode, level: u32, field: Field, mut bag: Bag) -> Self {
        let first = bag.deal();
        let mut round = Self {
            mode,
            field,
            colors: [[None; _]; _],
            falling: Falling::new(Piece::new(first)),
            held: None,
            can_hold: true,
            tally: Tally::new(level),
            ticks: 0,
            end: None,
            events: Vec::new(),
            bag,
            shift: AutoShift::default(),
        };
        round.spawn(first);
        round
    }

    /// The next five pieces.
    pub fn previews(&self) -> impl Iterator<Item = Kind> {
        self.bag.previews()
    }

    /// The level that sets the speed.
    pub fn level(&self) -> u32 {
        match self.mode {
            Mode::Versus => 1 + self.ticks / VERSUS_LEVEL_TICKS,
            _ => self.tally.level(),
        }
    }

    /// Where a hard drop would put the piece.
    pub fn ghost(&self) -> Piece {
        self.field.dropped(self.falling.piece)
    }

    /// Lets a direction charge before the round starts.
    pub fn charge(&mut self, buttons: Buttons, handling: Handling) {
        self.shift.tick(buttons, handling);
    }

    /// Plays one tick.
    pub fn tick(&mut self, buttons: Buttons, handling: Handling) {
        self.events.clear();
        if self.end.is_some() {
            return;
        }
        self.ticks += 1;
        if buttons.pressed(Button::Hold) && self.can_hold {
            self.hold();
        }
        if self.end.is_none() {
            self.steer(buttons, handling);
            self.descend(buttons);
        }
        if self.mode == Mode::Ultra && self.ticks >= Mode::ULTRA_TICKS && self.end.is_none() {
            self.finish(End::Finished);
        }
    }

    /// Right after a lock, adds a row of garbage for each of `holes`. The new piece enters afresh.
    pub(super) fn raise(&mut self, holes: &[i32]) {
        if holes.is_empty() || self.end.is_some() {
            return;
        }
        let overflows = self.field.height() + holes.len() as i32 > HEIGHT;
        for &hole in holes {
            self.field.raise(hole);
            self.colors.rotate_right(1);
            self.colors[0] = Row::default();
        }
        self.events.push(Event::Raised(holes.len() as u32));
        if overflows {
            self.finish(End::ToppedOut);
        } else {
            self.spawn(self.falling.piece.kind);
        }
    }

    /// Swaps the piece with the held one or, the first time, with the next from the bag.
    fn hold(&mut self) {
        let next = match self.held.replace(self.falling.piece.kind) {
            Some(held) => held,
            None => self.bag.deal(),
        };
        self.can_hold = false;
        self.events.push(Event::Held);
        self.spawn(next);
    }

    /// Turns the piece, and then shifts it by the keys and by a finger.
    fn steer(&mut self, buttons: Buttons, handling: Handling) {
        let turns =
            [(Button::Clockwise, Move::Clockwise), (Button::Anticlockwise, Move::Anticlockwise)];
        for (button, turn) in turns {
            if buttons.pressed(button) && self.falling.steer(&self.field, turn, 1) {
                self.events.push(Event::Turned(self.field.spin(self.falling.piece).is_some()));
            }
        }
        let (way, columns) = self.shift.tick(buttons, handling);
        if self.falling.steer(&self.field, way, columns) {
            self.events.push(Event::Shifted);
        }
        let dragged = i32::from(buttons.columns);
        let way = if dragged > 0 { Move::Right } else { Move::Left };
        if self.falling.steer(&self.field, way, dragged.abs()) {
            self.events.push(Event::Shifted);
        }
    }

    /// Lets the piece fall, and locks it when it is due. A row of a hard drop pays 2 points, and a
    /// row of a soft drop 1.
    fn descend(&mut self, buttons: Buttons) {
        if buttons.pressed(Button::HardDrop) {
            let rows = self.falling.fall(&self.field, HEIGHT.into());
            self.tally.score += 2 * u64::from(rows);
            self.events.push(Event::Dropped(self.falling.piece, rows));
            return self.lock();
        }
        let gravity = rows_per_tick(self.level());
        if buttons.rows > 0 {
            self.soft_drop(gravity.max(buttons.rows.into()));
        } else if buttons.held(Button::SoftDrop) {
            // A press moves the piece at once, however slow the level.
            let least = if buttons.pressed(Button::SoftDrop) { 1.0 } else { 0.0 };
            self.soft_drop((gravity * SOFT_DROP).max(least));
        } else {
            self.falling.fall(&self.field, gravity);
        }
        if self.falling.rest(&self.field) {
            self.lock();
        }
    }

    fn soft_drop(&mut self, rows: f64) {
        let fell = self.falling.fall(&self.field, rows);
        if fell > 0 {
            self.tally.score += u64::from(fell);
            self.events.push(Event::Lowered);
        }
    }

    /// Adds the piece to the stack, scores it, and brings on the next.
    fn lock(&mut self) {
        let piece = self.falling.piece;
        let level = self.level();
        let spin = self.field.spin(piece);
        let cleared = self.field.lock(piece);
        let clear = self.tally.lock(cleared.count_ones(), spin, self.field.height() == 0);
        self.events.push(Event::Locked(piece, clear));

        // The field has only bits, so the colours are kept in step with it here. Rows go from the
        // top down, so that taking one out does not move those that are still to go.
        for cell in piece.cells() {
            self.colors[cell.y as usize][cell.x as usize] = Some(piece.kind);
        }
        for y in (0..HEIGHT).rev() {
            if cleared & (1 << y) != 0 {
                let above = &mut self.colors[y as usize..];
                self.events.push(Event::Cleared(y, std::mem::take(&mut above[0])));
                above.rotate_left(1);
            }
        }
        if self.level() > level {
            self.events.push(Event::LevelUp);
        }

        if self.mode == Mode::Sprint && self.tally.lines >= Mode::SPRINT_LINES {
            self.finish(End::Finished);
        } else if piece.bottom() >= VISIBLE {
            self.finish(End::ToppedOut);
        } else {
            self.can_hold = true;
            let next = self.bag.deal();
            self.spawn(next);
        }
    }

    fn spawn(&mut self, kind: Kind) {
        match self.field.spawn(kind) {
            Some(piece) => self.falling = Falling::new(piece),
            None => self.finish(End::ToppedOut),
        }
    }

    fn finish(&mut self, end: End) {
        self.end = Some(end);
        self.events.push(Event::Ended(end));
    }
}

impl State for Round {
    fn feed(&self, sum: &mut Checksum) {
        for y in 0..self.field.height() {
            sum.add(&self.field.row(y)).add(&self.colors[y as usize]);
        }
        sum.add(&(self.mode as u8, self.ticks, self.end.map(|end| end as u8)));
        sum.add(&(self.falling, self.held, self.can_hold, self.tally))
            .add(&self.bag)
            .add(&self.shift);
    }
}
