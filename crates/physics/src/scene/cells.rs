//! The broad phase of a crowd of balls, or of fast bodies: a spatial hash that is built afresh for
//! each step. Nothing is ever taken out of it, which makes it far simpler than `grid`.

use super::grid::{Span, hash, nearest_cell};
use glam::DVec2;

/// A box that covers more cells than this is compared with everything instead.
const MAX_CELLS: i64 = 64;
/// Ends a list.
const NONE: u32 = u32::MAX;

/// A node in the linked list of a bucket's items.
#[derive(Clone, Copy, Debug)]
struct Link {
    item: u32,
    next: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Cells {
    /// Cells per unit of length.
    scale: f64,
    /// The first link of each bucket's list. There is a power of two of them.
    heads: Vec<u32>,
    links: Vec<Link>,
    /// The cells that each item was last put in.
    spans: Vec<Option<Span>>,
    /// The items of over [`MAX_CELLS`], as a list and by item.
    oversize: Vec<u32>,
    is_oversize: Vec<bool>,
}

impl Cells {
    /// Empties the grid, and makes room for `count` items in cells of the given `size`.
    pub fn reset(&mut self, count: usize, size: f64) {
        self.scale = 1.0 / size;
        self.heads.clear();
        self.heads.resize((2 * count).next_power_of_two(), NONE);
        self.links.clear();
        self.links.reserve(4 * count);
        self.spans.clear();
        self.oversize.clear();
        self.is_oversize.clear();
    }

    /// Puts an item in the cells from `min` to `max`, and visits each item that has been put there.
    /// It may visit some twice, some that are not there, and this one. Items are numbered in the
    /// order in which they first come.
    #[inline(always)]
    pub fn add(&mut self, item: u32, min: DVec2, max: DVec2, mut visit: impl FnMut(u32)) {
        debug_assert!(
            item as usize <= self.spans.len(),
            "items come in the order of their numbers"
        );
        if item as usize == self.spans.len() {
            self.spans.push(None);
            self.is_oversize.push(false);
        }
        let cell = |point: DVec2| [point.x, point.y].map(|value| nearest_cell(value * self.scale));
        let span = Span { low: cell(min), high: cell(max) };
        if span.count() > MAX_CELLS {
            if !std::mem::replace(&mut self.is_oversize[item as usize], true) {
                self.oversize.push(item);
            }
            for other in 0..self.spans.len() as u32 {
                visit(other);
            }
            return;
        }
        for &other in &self.oversize {
            visit(other);
        }

        // Visit each cell's list, and join it unless the item is there from an earlier call.
        let old = self.spans[item as usize].replace(span);
        for y in span.low[1]..span.high[1] + 1 {
            for x in span.low[0]..span.high[0] + 1 {
                let bucket = hash([x, y], self.heads.len());
                let mut next = self.heads[bucket];
                while let Some(link) = self.links.get(next as usize) {
                    visit(link.item);
                    next = link.next;
                }
                if !old.is_some_and(|old| old.contains([x, y])) {
                    self.links.push(Link { item, next: self.heads[bucket] });
                    self.heads[bucket] = self.links.len() as u32 - 1;
                }
            }
        }
    }
}
