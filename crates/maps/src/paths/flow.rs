//! Flow fields: one search, by Dijkstra's algorithm, that serves a whole crowd.

use super::{Moves, PathGrid, STEPS, STRAIGHT};
use engine::glam::IVec2;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

/// For every cell, the first step of a cheapest path to the nearest goal. Clones share it.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FlowField {
    size: IVec2,
    /// `u64::MAX` where no goal can be reached.
    costs: Arc<Vec<u64>>,
    /// Indices into `STEPS`, or `u8::MAX`.
    steps: Arc<Vec<u8>>,
}

impl PathGrid {
    /// The way from every cell to the nearest of `goals`. A goal in a wall is never reached.
    pub fn flow_field(&self, goals: &[IVec2], moves: Moves) -> FlowField {
        let index = |cell: IVec2| (cell.y * self.size.x + cell.x) as usize;
        let mut costs = vec![u64::MAX; self.size.element_product() as usize];
        let mut steps = vec![u8::MAX; costs.len()];
        let mut queue = BinaryHeap::new();
        for &goal in goals.iter().filter(|&&goal| self.is_open(goal)) {
            costs[index(goal)] = 0;
            queue.push(Reverse((0, goal.to_array())));
        }
        // The search spreads out from the goals, against the direction of travel.
        while let Some(Reverse((cost, cell))) = queue.pop() {
            let cell = IVec2::from(cell);
            if cost > costs[index(cell)] {
                continue;
            }
            for (number, &step) in (0..).zip(moves.steps()) {
                let before = cell - step;
                let cost = cost + moves.distance(step) * u64::from(self.cost(cell));
                if self.allows(cell, -step) && cost < costs[index(before)] {
                    costs[index(before)] = cost;
                    steps[index(before)] = number;
                    queue.push(Reverse((cost, before.to_array())));
                }
            }
        }
        FlowField { size: self.size, costs: costs.into(), steps: steps.into() }
    }
}

impl FlowField {
    /// The cell to go to from this one. There is none at a goal, or where no goal can be reached.
    pub fn next_cell(&self, cell: IVec2) -> Option<IVec2> {
        Some(cell + *STEPS.get(usize::from(self.steps[self.index(cell)?]))?)
    }

    /// The cost of the way from a cell to the nearest goal, if there is a way.
    pub fn cost(&self, cell: IVec2) -> Option<f64> {
        let cost = self.costs[self.index(cell)?];
        (cost < u64::MAX).then(|| cost as f64 / STRAIGHT as f64)
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        let inside = cell.min_element() >= 0 && cell.cmplt(self.size).all();
        inside.then(|| (cell.y * self.size.x + cell.x) as usize)
    }
}

impl std::fmt::Debug for FlowField {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "FlowField({}x{})", self.size.x, self.size.y)
    }
}
