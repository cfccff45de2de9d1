//! The memory that a sort works on, which counts and can record all that is done to it.

/// A thing being sorted, named by its place in the input.
pub type Item = usize;

/// One thing that a sort did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Two items were compared.
    Compare(Item, Item),
    /// An item was put in a cell.
    Write { cell: usize, item: Item },
    /// An item was hung in a tree, beneath another or as the root.
    Hang { item: Item, parent: Option<Item> },
    /// A cell's item was taken elsewhere. This is no work, and is told only so that it can be shown.
    Vacate { cell: usize },
}

/// The work that a sort has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub comparisons: u64,
    /// To the array, a queue or a tree. A swap is two.
    pub writes: u64,
}

impl Counts {
    pub fn add(&mut self, step: Step) {
        match step {
            Step::Compare(..) => self.comparisons += 1,
            Step::Write { .. } | Step::Hang { .. } => self.writes += 1,
            Step::Vacate { .. } => {}
        }
    }

    pub fn total(self) -> u64 {
        self.comparisons + self.writes
    }
}

/// An array of `len` cells, followed by as many spare ones for a queue.
pub struct Bench<'a> {
    keys: &'a [u32],
    cells: Vec<Item>,
    pub counts: Counts,
    /// Every step so far, if they are wanted.
    pub steps: Option<Vec<Step>>,
}

impl<'a> Bench<'a> {
    pub fn new(keys: &'a [u32]) -> Self {
        let cells = (0..keys.len()).chain(0..keys.len()).collect();
        Self { keys, cells, counts: Counts::default(), steps: None }
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    pub fn get(&self, cell: usize) -> Item {
        self.cells[cell]
    }

    /// Whether item `a` belongs before item `b`.
    pub fn less(&mut self, a: Item, b: Item) -> bool {
        self.note(Step::Compare(a, b));
        self.keys[a] < self.keys[b]
    }

    pub fn set(&mut self, cell: usize, item: Item) {
        self.note(Step::Write { cell, item });
        self.cells[cell] = item;
    }

    pub fn take(&mut self, cell: usize) -> Item {
        self.note(Step::Vacate { cell });
        self.cells[cell]
    }

    pub fn swap(&mut self, a: usize, b: usize) {
        if a != b {
            let (first, second) = (self.cells[a], self.cells[b]);
            self.set(a, second);
            self.set(b, first);
        }
    }

    /// Leaves the lesser of two cells' items in `low`. Returns whether that took a swap.
    pub fn order(&mut self, low: usize, high: usize) -> bool {
        let wrong = self.less(self.cells[high], self.cells[low]);
        if wrong {
            self.swap(low, high);
        }
        wrong
    }

    pub fn note(&mut self, step: Step) {
        self.counts.add(step);
        if let Some(steps) = &mut self.steps {
            steps.push(step);
        }
    }
}
