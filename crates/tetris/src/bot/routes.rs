//! Finds the shortest way to each place where a piece can lock.

use crate::rules::{Field, Move, Piece, Seen};

struct Node {
    piece: Piece,
    /// The node before and the move from it.
    from: Option<(usize, Move)>,
    landed: bool,
}

/// A breadth-first search. Once a piece has landed, it is let fall after every move, so a route
/// holds at any gravity.
pub struct Routes(Vec<Node>);

impl Routes {
    /// A `heavy` piece lands before its first move.
    pub fn search(field: &Field, piece: Piece, heavy: bool) -> Self {
        let mut nodes = vec![Node { piece, from: None, landed: false }];
        // A piece in the air and a landed one have different moves, so each has its own set.
        let mut seen = [Seen::new(), Seen::new()];
        // The list is also the search's queue, and this is its front.
        let mut index = 0;
        while let Some(&Node { piece, landed, .. }) = nodes.get(index) {
            for step in Move::ALL {
                let next = match step {
                    Move::Down => Some(piece),
                    _ if heavy && !landed => None,
                    _ => field.moved(piece, step),
                };
                let Some(mut next) = next else { continue };
                let landed = landed || step == Move::Down;
                if landed {
                    next = field.dropped(next);
                }
                if seen[usize::from(landed)].insert(next) {
                    nodes.push(Node { piece: next, from: Some((index, step)), landed });
                }
            }
            index += 1;
        }
        Self(nodes)
    }

    /// The places where the piece can lock, each with the number of its route.
    pub fn ends(&self) -> impl Iterator<Item = (usize, Piece)> {
        self.0.iter().enumerate().filter(|(_, node)| node.landed).map(|(id, node)| (id, node.piece))
    }

    /// The moves before the final hard drop, last first.
    pub fn to(&self, mut id: usize) -> Vec<Move> {
        let mut route = Vec::new();
        while let Some((before, step)) = self.0[id].from {
            if step != Move::Down {
                route.push(step);
                // The search made this move from the ground, so a soft drop must come before it.
                if self.0[before].landed {
                    route.push(Move::Down);
                }
            }
            id = before;
        }
        route
    }
}
