//! Points, lines and levels.

use engine::{Checksum, State};

/// A kind of T-spin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spin {
    /// A corner beside the T's point is open.
    Mini,
    /// Both are filled, or the turn took the fifth shift.
    Full,
}

/// What a lock achieved, which may be nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clear {
    /// Rows cleared.
    pub rows: u32,
    /// The T-spin, if it was one.
    pub spin: Option<Spin>,
    /// Whether it was a difficult clear after another.
    pub back_to_back: bool,
    /// Clearing locks in a row before this one.
    pub combo: u32,
    /// Whether it left the field empty.
    pub perfect: bool,
    /// What it paid.
    pub points: u64,
}

/// The running totals of a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Points.
    pub score: u64,
    /// Rows cleared.
    pub lines: u32,
    /// Pieces locked.
    pub pieces: u32,
    /// Clears of four rows.
    pub tetrises: u32,
    /// T-spins of either kind.
    pub spins: u32,
    /// The highest [`Clear::combo`].
    pub best_combo: u32,
    /// Whether the last clear was difficult, so that another would be back-to-back.
    pub chained: bool,
    /// Locks in a row that have each cleared something.
    streak: u32,
    first_level: u32,
}

impl Tally {
    /// The totals at the start of a round.
    pub fn new(level: u32) -> Self {
        Self { first_level: level, ..Self::default() }
    }

    /// The level, which rises every ten lines.
    pub fn level(&self) -> u32 {
        self.first_level + self.lines / 10
    }

    /// Scores a lock that cleared up to four rows.
    pub fn lock(&mut self, rows: u32, spin: Option<Spin>, perfect: bool) -> Clear {
        let difficult = rows == 4 || (rows > 0 && spin.is_some());
        let back_to_back = difficult && self.chained;
        let combo = if rows > 0 { self.streak } else { 0 };

        // The points at level 1.
        let mut base = match spin {
            None => [0, 100, 300, 500, 800][rows as usize],
            Some(Spin::Mini) => 100 << rows,
            Some(Spin::Full) => 400 * (rows + 1),
        };
        if back_to_back {
            base = base * 3 / 2;
        }
        let bonus = match rows {
            _ if !perfect => 0,
            4 if back_to_back => 3200,
            _ => [0, 800, 1200, 1800, 2000][rows as usize],
        };
        let points = u64::from(base + 50 * combo + bonus) * u64::from(self.level());

        self.score += points;
        self.lines += rows;
        self.pieces += 1;
        if rows == 4 {
            self.tetrises += 1;
        }
        if spin.is_some() {
            self.spins += 1;
        }
        self.best_combo = self.best_combo.max(combo);

        // A lock that clears nothing ends a combo, but not a chain of difficult clears.
        if rows > 0 {
            self.streak = combo + 1;
            self.chained = difficult;
        } else {
            self.streak = 0;
        }
        Clear { rows, spin, back_to_back, combo, perfect, points }
    }
}

impl State for Tally {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&(self.score, self.lines, self.pieces, self.first_level));
        sum.add(&(self.tetrises, self.spins, self.best_combo)).add(&(self.chained, self.streak));
    }
}
