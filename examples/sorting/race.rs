//! Recorded sorts, played back side by side at one pace.

use crate::sorts::{Counts, Item, SORTS, Sort, Step};
use std::iter::successors;

/// One sort, part of the way through.
pub struct Lane {
    pub sort: &'static Sort,
    steps: std::vec::IntoIter<Step>,
    pub counts: Counts,
    /// The comparisons and writes of the whole sort.
    pub work: u64,
    /// The array, and then the queue.
    pub cells: Vec<Option<Item>>,
    /// For each item: `None` outside the tree, `Some(None)` at its root, and otherwise its parent.
    pub tree: Vec<Option<Option<Item>>>,
    /// 1 for the winner, once it has finished.
    pub place: Option<usize>,
}

impl Lane {
    fn new(sort: &'static Sort, keys: &[u32]) -> Self {
        let steps = sort.record(keys);
        let len = keys.len();
        let mut whole = Counts::default();
        for &step in &steps {
            whole.add(step);
        }
        let mut cells: Vec<Option<Item>> = (0..len).map(Some).collect();
        cells.resize(2 * len, None);
        Self {
            sort,
            steps: steps.into_iter(),
            counts: Counts::default(),
            work: whole.total(),
            cells,
            tree: vec![None; len],
            place: None,
        }
    }

    fn step(&mut self) -> Option<Step> {
        let step = self.steps.next()?;
        self.counts.add(step);
        match step {
            Step::Compare(..) => {}
            Step::Write { cell, item } => {
                self.cells[cell] = Some(item);
                // An item in the queue is still drawn in the tree.
                if cell < self.tree.len() {
                    self.tree[item] = None;
                }
            }
            Step::Hang { item, parent } => self.tree[item] = Some(parent),
            Step::Vacate { cell } => self.cells[cell] = None,
        }
        Some(step)
    }

    /// An item's parent, if both are still in the tree.
    pub fn parent(&self, item: Item) -> Option<Item> {
        self.tree[item]?.filter(|&parent| self.tree[parent].is_some())
    }

    /// How many ancestors an item has, if it is in the tree.
    pub fn depth(&self, item: Item) -> Option<usize> {
        self.tree[item].map(|_| successors(self.parent(item), |&above| self.parent(above)).count())
    }
}

pub struct Race {
    pub keys: Vec<u32>,
    pub lanes: Vec<Lane>,
    /// The comparisons and writes that each lane has been allowed.
    clock: f64,
}

impl Race {
    /// A race between some of [`SORTS`].
    pub fn new(keys: Vec<u32>, sorts: impl IntoIterator<Item = usize>) -> Self {
        let lanes = sorts.into_iter().map(|sort| Lane::new(&SORTS[sort], &keys)).collect();
        Self { keys, lanes, clock: 0.0 }
    }

    /// Allows each lane `work` more comparisons and writes, and tells `seen` the lane of each.
    pub fn advance(&mut self, work: f64, mut seen: impl FnMut(usize, Step)) {
        self.clock += work;
        for index in 0..self.lanes.len() {
            let lane = &mut self.lanes[index];
            while lane.counts.total() < self.clock as u64
                && let Some(step) = lane.step()
            {
                seen(index, step);
            }
            if lane.steps.len() == 0 {
                let work = lane.work;
                let faster = self.lanes.iter().filter(|other| other.work < work).count();
                self.lanes[index].place = Some(faster + 1);
            }
        }
    }

    /// How many lanes have yet to finish.
    pub fn running(&self) -> usize {
        self.lanes.iter().filter(|lane| lane.place.is_none()).count()
    }
}
