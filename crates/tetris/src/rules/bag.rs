//! The order in which pieces come.

use super::Kind;
use engine::{Checksum, Rng, State};
use std::collections::VecDeque;

/// Pieces that the player sees coming.
const PREVIEWS: usize = 5;

/// Deals all seven pieces in a shuffled order, again and again.
#[derive(Clone, Debug)]
pub(super) struct Bag {
    rng: Rng,
    queue: VecDeque<Kind>,
}

impl Bag {
    pub fn new(seed: u64, first: &[Kind]) -> Self {
        Self { rng: Rng::new(seed), queue: first.iter().copied().collect() }
    }

    pub fn deal(&mut self) -> Kind {
        if self.queue.len() <= PREVIEWS {
            let mut seven = Kind::ALL;
            self.rng.shuffle(&mut seven);
            self.queue.extend(seven);
        }
        self.queue.pop_front().expect("it was just filled")
    }

    pub fn previews(&self) -> impl Iterator<Item = Kind> {
        self.queue.iter().copied().take(PREVIEWS)
    }
}

impl State for Bag {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&self.rng).add(&self.queue);
    }
}
