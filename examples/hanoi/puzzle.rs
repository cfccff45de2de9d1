//! The rules, and the recursive solution.

use std::fmt;

/// 0, 1 or 2, for A, B or C.
pub type Peg = usize;
/// 0 is the smallest.
pub type Disk = usize;

pub const NAMES: [char; 3] = ['A', 'B', 'C'];
pub const GOAL: Peg = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: Peg,
    pub to: Peg,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", NAMES[self.from], NAMES[self.to])
    }
}

#[derive(Clone, Debug)]
pub struct Puzzle {
    /// Where each disk is. That says it all, since a peg's disks lie in order of size.
    pegs: Vec<Peg>,
    history: Vec<Move>,
}

impl Puzzle {
    /// So many disks on A.
    pub fn new(disks: usize) -> Self {
        Self { pegs: vec![0; disks], history: Vec::new() }
    }

    /// The peg of each disk.
    pub fn pegs(&self) -> &[Peg] {
        &self.pegs
    }

    pub fn disks(&self) -> usize {
        self.pegs.len()
    }

    pub fn moves(&self) -> usize {
        self.history.len()
    }

    pub fn top(&self, peg: Peg) -> Option<Disk> {
        self.pegs.iter().position(|&on| on == peg)
    }

    /// How many disks lie beneath one.
    pub fn beneath(&self, disk: Disk) -> usize {
        self.pegs[disk + 1..].iter().filter(|&&on| on == self.pegs[disk]).count()
    }

    pub fn is_solved(&self) -> bool {
        self.pegs.iter().all(|&peg| peg == GOAL)
    }

    /// The disk that a move would take, if the move is allowed.
    pub fn allows(&self, Move { from, to }: Move) -> Option<Disk> {
        self.top(from).filter(|&disk| self.top(to).is_none_or(|under| disk < under))
    }

    /// Makes a move if it is allowed, and gives the disk that it took.
    pub fn play(&mut self, step: Move) -> Option<Disk> {
        let disk = self.allows(step)?;
        self.pegs[disk] = step.to;
        self.history.push(step);
        Some(disk)
    }

    /// Takes back the last move, and gives the disk that goes back.
    pub fn undo(&mut self) -> Option<Disk> {
        let Move { from, to } = self.history.pop()?;
        let disk = self.top(to)?;
        self.pegs[disk] = from;
        Some(disk)
    }

    /// The shortest way to finish from here. Each move is worked out when it is asked for.
    pub fn solution(&self) -> impl Iterator<Item = Move> + use<> {
        /// The recursion's calls, kept on a stack of our own so that it can stop after each move.
        enum Call {
            /// Bring this many of the smallest disks to a peg.
            Gather(usize, Peg),
            Shift(Disk, Peg),
        }
        let mut pegs = self.pegs.clone();
        let mut calls = vec![Call::Gather(self.disks(), GOAL)];
        std::iter::from_fn(move || {
            loop {
                match calls.pop()? {
                    Call::Shift(disk, to) => {
                        return Some(Move { from: std::mem::replace(&mut pegs[disk], to), to });
                    }
                    Call::Gather(0, _) => {}
                    Call::Gather(count, to) => {
                        // Clear the rest onto the spare peg, shift the largest, and bring the rest
                        // after it. A stack gives these back in reverse, so the last goes on first.
                        let largest = count - 1;
                        calls.push(Call::Gather(count - 1, to));
                        if pegs[largest] != to {
                            // The three pegs' numbers add up to 3.
                            let spare = 3 - pegs[largest] - to;
                            calls.push(Call::Shift(largest, to));
                            calls.push(Call::Gather(count - 1, spare));
                        }
                    }
                }
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::{BTreeMap, VecDeque};

    #[test]
    fn the_solution_is_legal_and_as_short_as_can_be() {
        for disks in 0..=12 {
            let mut puzzle = Puzzle::new(disks);
            assert!(puzzle.solution().all(|step| puzzle.play(step).is_some()));
            assert!(puzzle.is_solved());
            assert_eq!(puzzle.moves(), (1 << disks) - 1);
        }
    }

    #[test]
    fn the_solution_is_lazy() {
        let first = |disks| Puzzle::new(disks).solution().take(3).map(|step| step.to_string());
        assert!(first(64).eq(["A B", "A C", "B C"]));
        assert!(first(9_999).eq(["A C", "A B", "C B"]));
    }

    #[test]
    fn from_any_position_it_matches_a_breadth_first_search() {
        let solved = Puzzle { pegs: vec![GOAL; 5], history: Vec::new() };
        let (mut distances, mut open) = (BTreeMap::new(), VecDeque::from([solved]));
        while let Some(puzzle) = open.pop_front() {
            if distances.contains_key(&puzzle.pegs) {
                continue;
            }
            distances.insert(puzzle.pegs.clone(), puzzle.moves());
            let mut finished = puzzle.clone();
            assert!(puzzle.solution().all(|step| finished.play(step).is_some()));
            assert!(finished.is_solved() && finished.moves() == 2 * puzzle.moves());
            for pair in 0..9 {
                let mut next = puzzle.clone();
                open.extend(next.play(Move { from: pair / 3, to: pair % 3 }).map(|_| next));
            }
        }
        assert_eq!(distances.len(), 243);
    }

    #[test]
    fn illegal_moves_change_nothing_and_legal_ones_can_be_undone() {
        let mut puzzle = Puzzle::new(3);
        assert_eq!(puzzle.play(Move { from: 0, to: 1 }), Some(0));
        for (from, to) in [(0, 1), (2, 0), (1, 1)] {
            assert_eq!(puzzle.play(Move { from, to }), None);
        }
        assert_eq!((puzzle.pegs(), puzzle.moves()), (&[1, 0, 0][..], 1));
        assert_eq!([puzzle.undo(), puzzle.undo()], [Some(0), None]);
        assert_eq!(puzzle.pegs(), [0; 3]);
    }
}
