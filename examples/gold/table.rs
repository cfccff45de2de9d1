//! The rules, and perfect play: two players take turns to take a pot from either end of a row.

use std::ops::Range;

/// The most pots in a row. The table grows with the square of it.
const MOST_POTS: usize = 2000;

/// A game in progress. Player 0 goes first.
#[derive(Clone, Debug)]
pub struct Table {
    pub pots: Vec<u32>,
    /// The pots that are still there.
    pub rest: Range<usize>,
    pub totals: [u64; 2],
    /// `leads[length][start]`: by how much the player to move wins that run of pots, at best.
    leads: Vec<Vec<i64>>,
}

/// Reads amounts such as `11,19,18`.
pub fn parse(list: &str) -> Result<Vec<u32>, String> {
    let amount = |text: &str| {
        let why = |_| format!("{text:?} is not a whole number from 0 to {}", u32::MAX);
        text.trim().parse().map_err(why)
    };
    match list.split(',').count() {
        ..=MOST_POTS => list.split(',').map(amount).collect(),
        count => Err(format!("there are {count} pots, and the limit is {MOST_POTS}")),
    }
}

impl Table {
    /// Solves every run of pots, from the shortest up, in O(n²).
    pub fn new(pots: Vec<u32>) -> Self {
        let count = pots.len();
        let mut table =
            Self { pots, rest: 0..count, totals: [0; 2], leads: vec![vec![0; count + 1]] };
        for length in 1..=count {
            let row = (0..=count - length).map(|start| table.best_of(start..start + length).0);
            table.leads.push(row.collect());
        }
        table
    }

    /// Whose turn it is.
    pub fn player(&self) -> usize {
        (self.pots.len() - self.rest.len()) % 2
    }

    /// The pots that may be taken: the left one and the right one.
    pub fn ends(&self) -> Option<[usize; 2]> {
        (!self.rest.is_empty()).then(|| [self.rest.start, self.rest.end - 1])
    }

    /// The pot that a perfect player takes now.
    pub fn best(&self) -> Option<usize> {
        self.ends().map(|_| self.best_of(self.rest.clone()).1)
    }

    /// Gives `pot`, which must be at an end, to the player whose turn it is.
    pub fn take(&mut self, pot: usize) {
        assert!(self.ends().is_some_and(|ends| ends.contains(&pot)), "pot {pot} is not at an end");
        self.totals[self.player()] += u64::from(self.pots[pot]);
        self.rest = without(self.rest.clone(), pot);
    }

    /// The pots in the order in which perfect play takes them from here, and the totals at the end.
    pub fn best_line(&self) -> (Vec<usize>, [u64; 2]) {
        let mut future = self.clone();
        let mut line = Vec::new();
        while let Some(pot) = future.best() {
            future.take(pot);
            line.push(pot);
        }
        (line, future.totals)
    }

    /// The best lead in a run, and the pot that gives it: a pot is worth its gold, less the lead
    /// that the other player then gets from the rest.
    fn best_of(&self, run: Range<usize>) -> (i64, usize) {
        let [left, right] = [run.start, run.end - 1].map(|pot| {
            let rest = without(run.clone(), pot);
            (i64::from(self.pots[pot]) - self.leads[rest.len()][rest.start], pot)
        });
        left.max(right)
    }
}

fn without(run: Range<usize>, end: usize) -> Range<usize> {
    if end == run.start { run.start + 1..run.end } else { run.start..end }
}
