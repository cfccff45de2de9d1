//! The sorts. They know nothing of the engine: each works on a [`Bench`], which takes notes.

mod array;
mod bench;
mod cartesian;
mod heap;
#[cfg(test)]
mod tests;

use bench::Bench;
pub use bench::{Counts, Item, Step};

/// What a sort keeps items in, beside the array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Store {
    Nothing,
    Queue,
    Tree,
}

pub struct Sort {
    /// What the command line calls it.
    pub id: &'static str,
    pub name: &'static str,
    pub store: Store,
    run: fn(&mut Bench),
    pub about: &'static str,
}

#[rustfmt::skip]
pub const SORTS: [Sort; 14] = {
    use Store::*;
    [
        Sort { id: "bubble", name: "Bubble", store: Nothing, run: array::bubble,
            about: "Sweeps to the right, swapping neighbours that are out of order." },
        Sort { id: "cocktail", name: "Cocktail", store: Nothing, run: array::cocktail,
            about: "A bubble sort that sweeps to the right and to the left by turns." },
        Sort { id: "odd-even", name: "Odd-even", store: Nothing, run: array::odd_even,
            about: "Orders the odd pairs of neighbours, then the even pairs, and so on." },
        Sort { id: "comb", name: "Comb", store: Nothing, run: array::comb,
            about: "A bubble sort across a gap that each sweep divides by 1.2473." },
        Sort { id: "gnome", name: "Gnome", store: Nothing, run: array::gnome,
            about: "Steps on past a pair in order. Swaps any other, and steps back." },
        Sort { id: "insertion", name: "Insertion", store: Nothing, run: array::insertion,
            about: "Shifts the sorted items along to make room for the next one." },
        Sort { id: "selection", name: "Selection", store: Nothing, run: array::selection,
            about: "Looks through all that is left for the least item." },
        Sort { id: "quick", name: "Quick", store: Nothing, run: array::quick,
            about: "Splits the items about the middle one, then sorts each side." },
        Sort { id: "heap", name: "Heap", store: Nothing, run: heap::in_place,
            about: "Makes the array a heap, and moves its top to the back each time." },
        Sort { id: "heap-queue", name: "Heap queue", store: Queue, run: heap::through_queue,
            about: "Puts every item in a priority queue, and takes them out in order." },
        Sort { id: "tree-queue", name: "Cartesian queue", store: Tree, run: cartesian::through_queue,
            about: "A priority queue takes the children of each node that leaves the tree." },
        Sort { id: "tree-sink", name: "Cartesian sink", store: Tree, run: cartesian::sinking,
            about: "Takes the root, and sinks one of its subtrees into the other." },
        Sort { id: "tree-skew", name: "Cartesian skew", store: Tree, run: cartesian::skew,
            about: "Takes the root, and merges its subtrees down their right spines." },
        Sort { id: "tree-swap", name: "Cartesian swap", store: Tree, run: cartesian::swapping,
            about: "Merges the root's subtrees, swapping each winner's children on the way." },
    ]
};

impl Sort {
    /// The work that it does on `keys`.
    pub fn count(&self, keys: &[u32]) -> Counts {
        let mut bench = Bench::new(keys);
        (self.run)(&mut bench);
        bench.counts
    }

    /// All that it does to `keys`, in order.
    pub fn record(&self, keys: &[u32]) -> Vec<Step> {
        let mut bench = Bench::new(keys);
        bench.steps = Some(Vec::new());
        (self.run)(&mut bench);
        bench.steps.unwrap_or_default()
    }
}
