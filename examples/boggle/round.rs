//! One round: the path being traced, the words found and the clock.

use super::board::{Board, SHORTEST, Words};
use engine::Timer;

const SECONDS: f32 = 120.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    New,
    Again,
    Unknown,
}

pub struct Round {
    pub board: Board,
    pub all: Words,
    /// The latest first.
    pub found: Vec<String>,
    pub path: Vec<usize>,
    pub clock: Timer,
}

impl Round {
    pub fn new(board: Board, words: &[String]) -> Self {
        let all = board.solve(words);
        let clock = Timer::new(SECONDS);
        Self { board, all, found: Vec::new(), path: Vec::new(), clock }
    }

    /// Takes the path on to a neighbour, or back by one cell.
    pub fn trace(&mut self, cell: usize) {
        match self.path[..] {
            [.., before, _] if before == cell => drop(self.path.pop()),
            [.., last] if !self.board.neighbours(last).any(|next| next == cell) => {}
            _ if self.path.contains(&cell) => {}
            _ => self.path.push(cell),
        }
    }

    /// Ends the path, and judges its word unless that is too short.
    pub fn submit(&mut self) -> Option<(String, Verdict)> {
        let word = self.board.spell(&std::mem::take(&mut self.path));
        let verdict = match self.all.contains_key(&word) {
            _ if word.len() < SHORTEST => return None,
            false => Verdict::Unknown,
            true if self.found.contains(&word) => Verdict::Again,
            true => Verdict::New,
        };
        if verdict == Verdict::New {
            self.found.insert(0, word.clone());
        }
        Some((word, verdict))
    }

    /// A word of three letters is worth 1, and each further letter adds 1.
    pub fn score(&self) -> usize {
        self.found.iter().map(|word| word.len() + 1 - SHORTEST).sum()
    }
}
