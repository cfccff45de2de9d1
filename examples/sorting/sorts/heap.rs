//! A binary heap, and the two sorts made of one.

use super::bench::{Bench, Item};

/// A binary heap in the cells from `base` on. The children of slot `i` are `2i + 1` and `2i + 2`.
pub struct Heap {
    base: usize,
    len: usize,
    /// Whether the first item belongs above the second.
    above: fn(&mut Bench, Item, Item) -> bool,
}

impl Heap {
    /// An empty priority queue in the spare cells, which gives its least item first.
    pub fn queue(bench: &Bench) -> Self {
        Self { base: bench.len(), len: 0, above: |bench, a, b| bench.less(a, b) }
    }

    pub fn push(&mut self, bench: &mut Bench, item: Item) {
        let mut slot = self.len;
        self.len += 1;
        bench.set(self.base + slot, item);
        while slot > 0 && self.beats(bench, slot, (slot - 1) / 2) {
            bench.swap(self.base + slot, self.base + (slot - 1) / 2);
            slot = (slot - 1) / 2;
        }
    }

    pub fn pop(&mut self, bench: &mut Bench) -> Option<Item> {
        self.len = self.len.checked_sub(1)?;
        let top = bench.get(self.base);
        let last = bench.take(self.base + self.len);
        if self.len > 0 {
            bench.set(self.base, last);
            self.sink(bench, 0);
        }
        Some(top)
    }

    fn sink(&self, bench: &mut Bench, mut slot: usize) {
        while 2 * slot + 1 < self.len {
            let left = 2 * slot + 1;
            let right = left + 1;
            let child =
                if right < self.len && self.beats(bench, right, left) { right } else { left };
            if !self.beats(bench, child, slot) {
                break;
            }
            bench.swap(self.base + slot, self.base + child);
            slot = child;
        }
    }

    fn beats(&self, bench: &mut Bench, a: usize, b: usize) -> bool {
        (self.above)(bench, bench.get(self.base + a), bench.get(self.base + b))
    }
}

/// Makes the array itself a heap with its greatest item on top, and empties it from the back.
pub fn in_place(bench: &mut Bench) {
    let mut heap = Heap { base: 0, len: bench.len(), above: |bench, a, b| bench.less(b, a) };
    for slot in (0..heap.len / 2).rev() {
        heap.sink(bench, slot);
    }
    while let Some(greatest) = heap.pop(bench) {
        bench.set(heap.len, greatest);
    }
}

pub fn through_queue(bench: &mut Bench) {
    let mut queue = Heap::queue(bench);
    for cell in 0..bench.len() {
        let item = bench.take(cell);
        queue.push(bench, item);
    }
    let mut cell = 0;
    while let Some(least) = queue.pop(bench) {
        bench.set(cell, least);
        cell += 1;
    }
}
