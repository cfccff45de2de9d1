//! The bookkeeping of A*: a queue of cells, cheapest estimate first, and the best way to each.
//!
//! A cell's estimate is the cost of the best way to it so far, plus a heuristic for the rest that is
//! never too high. So when a cell leaves the queue, no cheaper way to it can still be found.

use super::{Moves, Route, STRAIGHT};
use engine::glam::IVec2;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Records are kept in square pages of this side, made when first needed, so that a short search on a
/// large grid stays cheap.
const PAGE: i32 = 8;

/// The best way to a cell so far: its cost, and the cell that it comes from.
#[derive(Clone, Copy)]
struct Record {
    cost: u64,
    parent: IVec2,
}

/// A cell whose cheapest cost is now known.
pub(super) struct Visit {
    pub cell: IVec2,
    /// The step by which it was reached, or zero for the start.
    pub heading: IVec2,
    cost: u64,
}

pub(super) struct Search {
    goal: IVec2,
    moves: Moves,
    /// The least that a cell costs, so that no estimate is too high.
    cheapest: u64,
    /// The estimate of the whole path, that of its rest, and the cell. Of equal paths, the one that
    /// is nearest the goal comes first.
    queue: BinaryHeap<Reverse<(u64, u64, [i32; 2])>>,
    pages_across: i32,
    /// Where each page ends in `records`, or 0.
    pages: Vec<u32>,
    records: Vec<Record>,
    expanded: usize,
}

impl Search {
    pub fn new(size: IVec2, start: IVec2, goal: IVec2, moves: Moves, cheapest: u64) -> Self {
        let pages = size / PAGE + 1;
        let mut search = Self {
            goal,
            moves,
            cheapest,
            queue: BinaryHeap::new(),
            pages_across: pages.x,
            pages: vec![0; pages.element_product() as usize],
            records: Vec::new(),
            expanded: 0,
        };
        search.offer(&Visit { cell: start, heading: IVec2::ZERO, cost: 0 }, start, 0);
        search
    }

    /// Notes that `cell` can be reached from `from` for `cost` more, if that is the best way so far.
    #[inline]
    pub fn offer(&mut self, from: &Visit, cell: IVec2, cost: u64) {
        let cost = from.cost + cost;
        let record = self.record(cell);
        if cost < record.cost {
            *record = Record { cost, parent: from.cell };
            let rest = self.moves.distance(self.goal - cell) * self.cheapest;
            self.queue.push(Reverse((cost + rest, rest, cell.into())));
        }
    }

    /// Takes the cell with the least estimate from the queue.
    pub fn next(&mut self) -> Option<Visit> {
        loop {
            let Reverse((whole, rest, cell)) = self.queue.pop()?;
            let cell = IVec2::from(cell);
            let Record { cost, parent } = *self.record(cell);
            debug_assert!(cost <= whole - rest, "a cell's cost only ever falls");
            // An entry stays in the queue when a better way to its cell is found, and is skipped here.
            if cost == whole - rest {
                self.expanded += 1;
                return Some(Visit { cell, heading: (cell - parent).signum(), cost });
            }
        }
    }

    /// The way to the goal, once that has been visited.
    pub fn route(&mut self) -> Route {
        let mut cell = self.goal;
        let cost = self.record(cell).cost as f64 / STRAIGHT as f64;
        let mut cells = vec![cell];
        loop {
            let parent = self.record(cell).parent;
            if parent == cell {
                break;
            }
            // A jump's parent is some steps away, in a straight or a diagonal line.
            let step = (parent - cell).signum();
            while cell != parent {
                cell += step;
                cells.push(cell);
            }
        }
        cells.reverse();
        Route { cells, cost, expanded: self.expanded }
    }

    #[inline]
    fn record(&mut self, cell: IVec2) -> &mut Record {
        let page = &mut self.pages[(cell.y / PAGE * self.pages_across + cell.x / PAGE) as usize];
        if *page == 0 {
            let unseen = Record { cost: u64::MAX, parent: IVec2::ZERO };
            self.records.extend([unseen; (PAGE * PAGE) as usize]);
            *page = self.records.len() as u32;
        }
        &mut self.records[*page as usize - 1 - (cell.y % PAGE * PAGE + cell.x % PAGE) as usize]
    }
}
