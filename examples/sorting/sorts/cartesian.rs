//! The Cartesian tree, and four ways to empty it.
//!
//! No node is less than its parent, and reading the tree in order gives the input back. Sorted input
//! makes a chain as deep as it is long, so nothing here recurses.

use super::bench::{Bench, Item, Step};
use super::heap::Heap;

pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;

/// Where a subtree hangs: on a side of a node or, for `None`, at the root.
type Hook = Option<(Item, usize)>;

pub struct Tree {
    pub root: Option<Item>,
    /// Each item's left and right child.
    pub children: Vec<[Option<Item>; 2]>,
}

impl Tree {
    /// Builds the tree in under two comparisons an item, since each is pushed and popped only once.
    pub fn build(bench: &mut Bench) -> Self {
        let mut tree = Self { root: None, children: vec![[None; 2]; bench.len()] };
        // The right spine, from the root down. The newest item always ends it.
        let mut spine: Vec<Item> = Vec::new();
        for cell in 0..bench.len() {
            // The items on the spine that are greater than the new one become its left subtree.
            let item = bench.take(cell);
            let mut greater = None;
            while let Some(top) = spine.pop_if(|top| bench.less(item, *top)) {
                greater = Some(top);
            }
            tree.hang(bench, spine.last().map(|&parent| (parent, RIGHT)), Some(item));
            tree.hang(bench, Some((item, LEFT)), greater);
            spine.push(item);
        }
        tree
    }

    fn hang(&mut self, bench: &mut Bench, hook: Hook, subtree: Option<Item>) {
        match hook {
            Some((parent, side)) => self.children[parent][side] = subtree,
            None => self.root = subtree,
        }
        if let Some(item) = subtree {
            bench.note(Step::Hang { item, parent: hook.map(|(parent, _)| parent) });
        }
    }
}

/// Sorts by taking the root again and again, and merging its two subtrees from the top down.
///
/// The lesser of the two tops wins its place. `descend` is given the winner's children, which it may
/// rearrange, and names the side on which the merge goes on.
fn drain(bench: &mut Bench, descend: fn(&mut Bench, &mut [Option<Item>; 2]) -> usize) {
    let mut tree = Tree::build(bench);
    let mut cell = 0;
    while let Some(root) = tree.root {
        bench.set(cell, root);
        cell += 1;
        let mut hook = None;
        let mut pair = tree.children[root];
        while let [Some(a), Some(b)] = pair {
            let (winner, loser) = if bench.less(b, a) { (b, a) } else { (a, b) };
            tree.hang(bench, hook, Some(winner));
            let side = descend(bench, &mut tree.children[winner]);
            hook = Some((winner, side));
            pair = [tree.children[winner][side], Some(loser)];
        }
        tree.hang(bench, hook, pair[0].or(pair[1]));
    }
}

/// A separate priority queue takes the children of each node that it gives up.
pub fn through_queue(bench: &mut Bench) {
    let tree = Tree::build(bench);
    let mut queue = Heap::queue(bench);
    let mut next = tree.root;
    let mut cell = 0;
    while let Some(least) = next {
        bench.set(cell, least);
        cell += 1;
        for child in tree.children[least].into_iter().flatten() {
            queue.push(bench, child);
        }
        next = queue.pop(bench);
    }
}

/// The tree is its own queue. One subtree sinks into the other, past the greater child of each
/// winner, until it finds a free side. No children change sides.
pub fn sinking(bench: &mut Bench) {
    drain(bench, |bench, children| match *children {
        [None, _] => LEFT,
        [Some(left), Some(right)] if bench.less(right, left) => LEFT,
        _ => RIGHT,
    });
}

/// A skew heap: the merge runs down the right spines, and what it makes becomes the left side.
pub fn skew(bench: &mut Bench) {
    drain(bench, |_, children| {
        children.swap(LEFT, RIGHT);
        LEFT
    });
}

/// Each winner swaps its children, and the merge goes on into what is then its right side.
pub fn swapping(bench: &mut Bench) {
    drain(bench, |_, children| {
        children.swap(LEFT, RIGHT);
        RIGHT
    });
}
