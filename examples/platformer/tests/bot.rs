//! Finds a way through a level, by trying moves on copies of the world.

use crate::hero::Controls;
use crate::world::{Phase, World};
use std::collections::BTreeSet;

/// For how many ticks each move is kept up.
pub const MOVE_TICKS: u32 = 8;
/// How many of the furthest worlds are kept after each move.
const BEAM: usize = 24;

/// Whether to hold the keys for running right and for jumping.
pub type Move = [bool; 2];

/// Moves that reach home without a fall.
pub fn route(start: &World) -> Option<Vec<Move>> {
    let mut beam = vec![(start.clone(), Vec::<Move>::new())];
    for _ in 0..500 {
        let (mut next, mut places) = (Vec::new(), BTreeSet::new());
        for (world, moves) in &beam {
            for [right, jump] in [[true, false], [true, true], [false, false]] {
                let (mut world, held) =
                    (world.clone(), moves.last().is_some_and(|&[_, jump]| jump));
                for tick in 0..MOVE_TICKS {
                    let jump_pressed = jump && !held && tick == 0;
                    world.update(
                        Controls { run: right.into(), jump, jump_pressed, down: false },
                        super::DT,
                    );
                }
                let (moves, body) = ([&moves[..], &[[right, jump]]].concat(), world.hero.body);
                let place = (
                    (body.position / 20.0).as_ivec2().to_array(),
                    body.ground.is_some(),
                    body.velocity.y < 0.0,
                );
                match world.phase {
                    Phase::Won(_) => return Some(moves),
                    Phase::Playing if places.insert(place) => next.push((world, moves)),
                    _ => {}
                }
            }
        }
        // Firm ground is worth a long leap, or all would leap into the water.
        let worth =
            |world: &World| world.hero.feet().x + world.hero.body.ground.map_or(0.0, |_| 100.0);
        next.sort_by(|a, b| worth(&b.0).total_cmp(&worth(&a.0)));
        next.truncate(BEAM);
        beam = next;
    }
    None
}
