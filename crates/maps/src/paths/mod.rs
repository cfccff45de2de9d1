//! Paths on a grid. All of the arithmetic is in whole numbers, so every platform finds the same path.
//!
//! Start at [`PathGrid::path`], which is A*. `search.rs` has its queue, `jump.rs` the shortcut over
//! open ground, and `regions.rs` the test that spares it a hopeless search. `flow.rs` serves many
//! seekers at once.

mod bits;
mod flow;
mod jump;
mod regions;
mod search;
mod sight;
mod walls;

pub use flow::FlowField;

use bits::Bits;
use engine::glam::{IVec2, ivec2};
use regions::Regions;
use std::sync::{Arc, OnceLock};

/// The most cells along a side.
const MAX_SIDE: i32 = 8192;
/// The lengths of a straight and a diagonal step. Their ratio is a convergent of the continued
/// fraction of √2, which is right to 16 digits. The dearest path on the largest grid still fits in
/// a `u64`.
const STRAIGHT: u64 = 93_222_358;
const DIAGONAL: u64 = 131_836_323;

/// The straight steps, and then the diagonal ones.
const STEPS: [IVec2; 8] = [
    ivec2(1, 0),
    ivec2(0, 1),
    ivec2(-1, 0),
    ivec2(0, -1),
    ivec2(1, 1),
    ivec2(-1, 1),
    ivec2(-1, -1),
    ivec2(1, -1),
];

/// The cells that one step can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Moves {
    /// Those that share a side.
    Four,
    /// The diagonal ones too, at the root of 2 times the cost. No step cuts a wall's corner.
    Eight,
}

impl Moves {
    fn steps(self) -> &'static [IVec2] {
        if self == Self::Four { &STEPS[..4] } else { &STEPS }
    }

    /// The length of the shortest way over open ground: the Manhattan distance for four moves, and
    /// the octile distance for eight. No path is shorter, so A* can take it as its heuristic.
    fn distance(self, offset: IVec2) -> u64 {
        let long = offset.abs().max_element() as u64;
        let short = offset.abs().min_element() as u64;
        match self {
            Self::Four => (long + short) * STRAIGHT,
            Self::Eight => (long - short) * STRAIGHT + short * DIAGONAL,
        }
    }
}

/// A cheapest path.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Route {
    /// Every cell on the way, from the start to the goal.
    pub cells: Vec<IVec2>,
    /// The sum of each step's length times the cost of the cell that it enters.
    pub cost: f64,
    /// How many cells the search took from its queue, which is a measure of its work.
    pub expanded: usize,
}

/// What it costs to enter each cell of a rectangle that starts at (0, 0). A cost of 0 is a wall, and
/// so is all that lies outside.
///
/// Clones share their rows until one is changed.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PathGrid {
    size: IVec2,
    costs: Arc<Vec<Arc<[u8]>>>,
    /// The open cells again, by rows and by columns, so that a jump can pass 64 of them at once.
    rows: Bits,
    columns: Bits,
    /// How many cells have each cost.
    counts: Arc<Vec<u32>>,
    /// Found at the first search after a wall has come or gone.
    #[cfg_attr(feature = "serde", serde(skip))]
    regions: Arc<OnceLock<Regions>>,
}

impl PathGrid {
    /// A grid in which each cell costs what `cost` gives.
    ///
    /// # Panics
    /// If a side is negative or longer than 8,192 cells.
    pub fn new(size: IVec2, mut cost: impl FnMut(IVec2) -> u8) -> Self {
        assert!(
            size.min_element() >= 0 && size.max_element() <= MAX_SIDE,
            "a path grid has 0 to {MAX_SIDE} cells a side, not {size}"
        );
        let row = |y| (0..size.x).map(|x| cost(ivec2(x, y))).collect();
        let costs: Vec<Arc<[u8]>> = (0..size.y).map(row).collect();
        let mut counts = vec![0; 256];
        for &cost in costs.iter().flat_map(|row| row.iter()) {
            counts[usize::from(cost)] += 1;
        }
        Self {
            size,
            rows: Bits::new(size.y, size.x, |y, x| costs[y][x] > 0),
            columns: Bits::new(size.x, size.y, |x, y| costs[y][x] > 0),
            costs: costs.into(),
            counts: counts.into(),
            regions: Arc::default(),
        }
    }

    /// Columns and rows.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// What it costs to enter a cell, or 0 for a wall.
    #[inline]
    pub fn cost(&self, cell: IVec2) -> u8 {
        // A negative coordinate wraps round to one that is far too large.
        let row = self.costs.get(cell.y as usize);
        row.and_then(|row| row.get(cell.x as usize)).copied().unwrap_or(0)
    }

    /// Changes a cell's cost. Outside the grid it does nothing.
    pub fn set_cost(&mut self, cell: IVec2, cost: u8) {
        let old = self.cost(cell);
        if old == cost || cell.min_element() < 0 || cell.cmpge(self.size).any() {
            return;
        }
        let row = &mut Arc::make_mut(&mut self.costs)[cell.y as usize];
        Arc::make_mut(row)[cell.x as usize] = cost;
        let counts = Arc::make_mut(&mut self.counts);
        counts[usize::from(old)] -= 1;
        counts[usize::from(cost)] += 1;
        if old == 0 || cost == 0 {
            self.rows.toggle(cell.y, cell.x);
            self.columns.toggle(cell.x, cell.y);
            self.regions = Arc::default();
        }
    }

    /// Whether any path leads from one cell to the other. It needs no search.
    pub fn connects(&self, from: IVec2, to: IVec2) -> bool {
        // No diagonal step cuts a corner, so eight moves reach just what four do.
        let regions = self.regions.get_or_init(|| Regions::new(&self.rows, self.size));
        self.is_open(from) && self.is_open(to) && regions.of(from) == regions.of(to)
    }

    /// A cheapest path between two cells, if there is one.
    ///
    /// It is found by A*. If all open cells have one cost, the search jumps over open ground (jump
    /// point search), which is many times faster.
    pub fn path(&self, from: IVec2, to: IVec2, moves: Moves) -> Option<Route> {
        if !self.connects(from, to) {
            return None;
        }
        let mut costs = (1..256).filter(|&cost| self.counts[cost] > 0);
        let cheapest = costs.next()? as u64;
        let uniform = costs.next().is_none();

        let mut search = search::Search::new(self.size, from, to, moves, cheapest);
        while let Some(visit) = search.next() {
            if visit.cell == to {
                return Some(search.route());
            }
            if uniform {
                self.jumps(visit.cell, visit.heading, to, moves, |next| {
                    search.offer(&visit, next, moves.distance(next - visit.cell) * cheapest);
                });
            } else {
                for &step in moves.steps().iter().filter(|&&step| self.allows(visit.cell, step)) {
                    let next = visit.cell + step;
                    search.offer(&visit, next, moves.distance(step) * u64::from(self.cost(next)));
                }
            }
        }
        None
    }

    #[inline]
    fn is_open(&self, cell: IVec2) -> bool {
        self.cost(cell) > 0
    }

    /// Whether a step from an open cell ends in one and cuts no corner.
    #[inline]
    fn allows(&self, from: IVec2, step: IVec2) -> bool {
        self.is_open(from + step)
            && (step.x == 0
                || step.y == 0
                || self.is_open(from + step.with_x(0)) && self.is_open(from + step.with_y(0)))
    }
}

impl std::fmt::Debug for PathGrid {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "PathGrid({}x{})", self.size.x, self.size.y)
    }
}
