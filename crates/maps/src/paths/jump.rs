//! Jump point search (Harabor and Grastien, 2011), for steps that cut no corners.
//!
//! Open ground has many shortest paths that differ only in the order of their steps. Of those, this
//! follows the one that takes its diagonal steps first. Such a path turns off a straight line only
//! just past the end of a wall, so only those cells, the *jump points*, go into the queue.
//!
//! With four moves, steps up and down take the part of the diagonal ones.

use super::{Moves, PathGrid};
use engine::glam::IVec2;

/// A jump that scans to its sides pauses after this many steps. Otherwise a short search in a large
/// open field would scan all of the field.
const SWEEP_STEPS: i32 = 16;

/// The two straight ways in which a path may turn off at any step along `direction`, if it may.
fn branches(direction: IVec2, moves: Moves) -> Option<[IVec2; 2]> {
    match moves {
        Moves::Four if direction.y != 0 => Some([IVec2::X, IVec2::NEG_X]),
        Moves::Eight if direction.x != 0 && direction.y != 0 => {
            Some([direction.with_y(0), direction.with_x(0)])
        }
        _ => None,
    }
}

impl PathGrid {
    /// Gives `found` each jump point that follows `cell`, which was reached with `heading`.
    pub(super) fn jumps(
        &self,
        cell: IVec2,
        heading: IVec2,
        goal: IVec2,
        moves: Moves,
        mut found: impl FnMut(IVec2),
    ) {
        let mut follow = |direction| {
            let next = match branches(direction, moves) {
                Some(sides) => self.sweep(cell, direction, sides, goal),
                None => self.jump_straight(cell, direction, goal),
            };
            if let Some(next) = next {
                found(next);
            }
        };

        // From the start, every direction is open.
        if heading == IVec2::ZERO {
            for &step in moves.steps() {
                follow(step);
            }
            return;
        }

        // The natural neighbours: straight on, and the two parts of a diagonal.
        follow(heading);
        if let Some(sides) = branches(heading, moves) {
            for side in sides {
                follow(side);
            }
            return;
        }

        // The forced neighbours: where a wall beside the path has just ended, no earlier turn could
        // have reached the cells behind it.
        for side in [heading.perp(), -heading.perp()] {
            if self.is_open(cell + side) && !self.is_open(cell + side - heading) {
                follow(side);
                if moves == Moves::Eight {
                    follow(side + heading);
                }
            }
        }
    }

    /// Steps along `direction` until a straight jump to one of its `sides` finds something.
    fn sweep(
        &self,
        from: IVec2,
        direction: IVec2,
        sides: [IVec2; 2],
        goal: IVec2,
    ) -> Option<IVec2> {
        let mut cell = from;
        for _ in 0..SWEEP_STEPS {
            if !self.allows(cell, direction) {
                return None;
            }
            cell += direction;
            if cell == goal
                || sides.iter().any(|&side| self.jump_straight(cell, side, goal).is_some())
            {
                break;
            }
        }
        Some(cell)
    }

    /// The next jump point in a straight line, or the goal if that comes first.
    #[inline]
    fn jump_straight(&self, from: IVec2, direction: IVec2, goal: IVec2) -> Option<IVec2> {
        let (stop, open) = if direction.y == 0 {
            let (x, open) = self.rows.scan(from.y, from.x, direction.x);
            (from.with_x(x), open)
        } else {
            let (y, open) = self.columns.scan(from.x, from.y, direction.y);
            (from.with_y(y), open)
        };
        let to_goal = (goal - from).dot(direction);
        if from + direction * to_goal == goal
            && (1..=(stop - from).dot(direction)).contains(&to_goal)
        {
            return Some(goal);
        }
        open.then_some(stop)
    }
}
