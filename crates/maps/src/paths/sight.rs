//! Line of sight.

use super::PathGrid;
use engine::glam::IVec2;
use std::cmp::Ordering;

impl PathGrid {
    /// Whether the straight line between the middles of two cells of the grid touches no wall between
    /// them, not even at a corner. Either may be a wall itself, and the answer is the same both ways.
    pub fn line_of_sight(&self, from: IVec2, to: IVec2) -> bool {
        if from.min(to).min_element() < 0 || from.max(to).cmpge(self.size).any() {
            return false;
        }
        let direction = (to - from).signum();
        let span = (to - from).abs();
        let mut cell = from;
        while cell != to {
            // The line leaves this cell's column after (done.x + ½) / span.x of its length, and its
            // row after (done.y + ½) / span.y. Multiplying out compares them exactly.
            let done = (cell - from).abs();
            let step = match ((2 * done.x + 1) * span.y).cmp(&((2 * done.y + 1) * span.x)) {
                Ordering::Less => direction.with_y(0),
                Ordering::Greater => direction.with_x(0),
                Ordering::Equal => direction,
            };
            let at_corner = step.x != 0 && step.y != 0;
            if at_corner
                && !(self.is_open(cell + direction.with_y(0))
                    && self.is_open(cell + direction.with_x(0)))
            {
                return false;
            }
            cell += step;
            if cell != to && !self.is_open(cell) {
                return false;
            }
        }
        true
    }
}
