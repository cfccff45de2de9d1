//! The spatial index: an unbounded uniform grid, hashed into buckets that share one array.
//!
//! It picks its own cell size, and is rebuilt when its contents have changed enough. Nothing
//! that a scene answers depends on the cell size or on the order in a bucket.
//!
//! An *item* is a number with a box, and has an entry in the bucket of each cell that the box
//! covers. There are two queries: [`Grid::overlapping`] for a box, and [`Grid::along`] for a box
//! that moves. Cell `i` is centred on the coordinate `i / scale`.

mod along;

use crate::bitset::BitSet;
use crate::geometry::Bounds;
use crate::roomy::RoomyVec;
use glam::Vec2;

/// A box that covers more cells than this goes on a list that every query reads.
const MAX_CELLS: i64 = 1024;
/// Cell coordinates are cut off here, so that products of two of them fit an `i64`.
const FAR: f64 = (1 << 30) as f64;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Entry {
    bounds: Bounds,
    item: u32,
}

/// A range of the grid's `entries`, with room to grow.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Bucket {
    start: u32,
    len: u32,
    capacity: u32,
}

/// A rectangle of cells, ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Span {
    pub low: [i64; 2],
    pub high: [i64; 2],
}

impl Span {
    #[inline]
    pub fn count(self) -> i64 {
        (self.high[0] - self.low[0] + 1) * (self.high[1] - self.low[1] + 1)
    }

    #[inline]
    pub fn contains(self, [x, y]: [i64; 2]) -> bool {
        (self.low[0] <= x) & (x <= self.high[0]) & (self.low[1] <= y) & (y <= self.high[1])
    }

    fn is_oversize(self) -> bool {
        self.count() > MAX_CELLS || self.low.iter().chain(&self.high).any(|c| c.abs() >= FAR as i64)
    }

    fn cells(self) -> impl Iterator<Item = [i64; 2]> {
        (self.low[1]..self.high[1] + 1)
            .flat_map(move |y| (self.low[0]..self.high[0] + 1).map(move |x| [x, y]))
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Grid {
    /// The box of each item, by its number.
    boxes: Vec<Option<Bounds>>,
    live: BitSet,
    count: usize,
    /// Cells per unit of length.
    scale: f64,
    /// Their number is a power of two. An item is in a bucket at most once.
    buckets: Vec<Bucket>,
    entries: RoomyVec<Entry>,
    /// The items that are too large or too far away for the buckets.
    oversize: Vec<Entry>,
    /// A box that holds everything in the buckets. No query need walk beyond it.
    extent: Bounds,
    /// How many items, entries and oversize items there may be before the next rebuild.
    allowance: [usize; 3],
    /// How many more items may be removed or shrink much before the next rebuild.
    removals_left: usize,
    /// If the cells were made coarser for the sake of some giant items: how many of those there
    /// were, and how many are left.
    giants: Option<(usize, usize)>,
    /// How many items have each binary exponent in their greatest coordinate. This lets the
    /// extent shrink when a distant item goes, without reading all the others.
    exponents: Vec<u32>,
}

impl Default for Grid {
    fn default() -> Self {
        Self {
            boxes: Vec::new(),
            live: BitSet::default(),
            count: 0,
            scale: 0.0,
            buckets: vec![Bucket::default()],
            entries: RoomyVec::default(),
            oversize: Vec::new(),
            extent: Bounds::EMPTY,
            allowance: [4, 64, 4],
            removals_left: 4,
            giants: None,
            exponents: vec![0; 256],
        }
    }
}

impl Grid {
    #[inline]
    pub fn bounds(&self, item: u32) -> Bounds {
        self.boxes[item as usize].unwrap_or(Bounds::EMPTY)
    }

    /// Adds an item, or moves it.
    pub fn set(&mut self, item: u32, bounds: Bounds) {
        if self.boxes.len() <= item as usize {
            self.boxes.resize(item as usize + 1, None);
        }
        if let Some(old) = self.boxes[item as usize].replace(bounds) {
            self.count_box(old, -1);
            self.unlink(item, old);
            if old.size().max_element() > 16.0 * bounds.size().max_element() {
                self.removals_left = self.removals_left.saturating_sub(1);
            }
        } else {
            self.live.insert(item);
            self.count += 1;
        }
        self.count_box(bounds, 1);
        self.link(Entry { bounds, item });
        self.refit();
    }

    /// Takes an item out, if it is there.
    pub fn remove(&mut self, item: u32) {
        let Some(bounds) = self.boxes.get_mut(item as usize).and_then(Option::take) else { return };
        self.live.remove(item);
        self.count -= 1;
        self.removals_left = self.removals_left.saturating_sub(1);
        self.count_box(bounds, -1);
        self.unlink(item, bounds);
        self.refit();
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Adds a box to the statistics that tell when to rebuild, or with -1 takes it out.
    #[inline]
    fn count_box(&mut self, bounds: Bounds, change: i32) {
        let count = &mut self.exponents[exponent(bounds)];
        *count = count.wrapping_add_signed(change);
        if let Some((first, left)) = self.giants
            && self.is_giant(bounds)
        {
            self.giants = Some((first, left.saturating_add_signed(change as isize)));
        }
    }

    /// Whether a box is larger than a cell, or nearly too far away to have one.
    fn is_giant(&self, bounds: Bounds) -> bool {
        let cells = |length: Vec2| f64::from(length.max_element()) * self.scale;
        cells(bounds.size()) > 1.0 || cells(bounds.max_abs()) > FAR / 4.0
    }

    /// Rebuilds the grid if it no longer suits its items, and draws in its extent.
    #[inline]
    fn refit(&mut self) {
        let used = [self.count, self.entries.len(), self.oversize.len()];
        let crowded = used.iter().zip(self.allowance).any(|(&used, allowed)| used > allowed);
        let too_coarse = self.giants.is_some_and(|(first, left)| 2 * left < first);
        if crowded || too_coarse || self.removals_left == 0 {
            return self.rebuild();
        }

        let top = exponent(self.extent);
        if self.exponents[top] == 0
            && let Some(top) = self.exponents[..top].iter().rposition(|&count| count > 0)
        {
            // Every coordinate is below the next power of two. This is the float just under that.
            let limit = Vec2::splat(f32::from_bits(((top as u32 + 1) << 23) - 1));
            self.extent =
                Bounds { min: self.extent.min.max(-limit), max: self.extent.max.min(limit) };
        }
    }

    /// Takes an item's entries out of the buckets.
    #[inline]
    fn unlink(&mut self, item: u32, bounds: Bounds) {
        let span = self.span(bounds);
        if span.is_oversize() {
            return self.oversize.retain(|entry| entry.item != item);
        }
        span.cells().for_each(|cell| {
            let index = self.hash(cell);
            let bucket = &mut self.buckets[index];
            let entries = &mut self.entries[bucket.start as usize..][..bucket.len as usize];
            if let Some(i) = entries.iter().position(|entry| entry.item == item) {
                entries[i] = entries[entries.len() - 1];
                bucket.len -= 1;
            }
        });
    }

    /// Puts an entry in the bucket of each cell that it covers.
    fn link(&mut self, entry: Entry) {
        let span = self.span(entry.bounds);
        if span.is_oversize() {
            return self.oversize.push(entry);
        }
        self.extent = self.extent.union(entry.bounds);
        span.cells().for_each(|cell| {
            // Two of its cells may hash to one bucket.
            if self.bucket(cell).last().is_some_and(|last| last.item == entry.item) {
                return;
            }
            let index = self.hash(cell);
            let bucket = &mut self.buckets[index];
            if bucket.len == bucket.capacity {
                // A full bucket moves to the end of the array. The next rebuild closes the hole.
                let old = bucket.start as usize;
                let start = self.entries.len();
                bucket.start = start as u32;
                bucket.capacity = (2 * bucket.len).max(2);
                self.entries.extend_from_within(old..old + bucket.len as usize);
                self.entries.resize(start + bucket.capacity as usize, entry);
            }
            self.entries[(bucket.start + bucket.len) as usize] = entry;
            bucket.len += 1;
        });
    }

    fn items(&self) -> impl Iterator<Item = Entry> {
        self.live.iter().map(|item| Entry { bounds: self.bounds(item), item })
    }

    /// Chooses the cell size anew, and lays all the buckets out with no room between them.
    fn rebuild(&mut self) {
        let items: Vec<_> = self.items().collect();
        let natural = if items.is_empty() { 0.0 } else { 1.0 / cell_size(&items) };
        self.scale = natural;

        // Coarsen until the big items neither flood the buckets nor crowd the oversize list.
        let cells = loop {
            let spans = || items.iter().map(|entry| self.span(entry.bounds));
            let cells: i64 = spans().filter(|span| !span.is_oversize()).map(Span::count).sum();
            let oversize = spans().filter(|span| span.is_oversize()).count();
            if oversize <= 8 && cells as usize <= 8 * items.len() + 256 {
                break cells as usize;
            }
            self.scale /= 2.0;
        };

        // As in a counting sort: count each bucket's entries, then give out the ranges, then fill them.
        self.buckets.clear();
        self.buckets.resize(cells.max(64).next_power_of_two(), Bucket::default());
        for entry in &items {
            let span = self.span(entry.bounds);
            if span.is_oversize() {
                continue;
            }
            for cell in span.cells() {
                let index = self.hash(cell);
                self.buckets[index].capacity += 1;
            }
        }
        let mut start = 0;
        for bucket in &mut self.buckets {
            bucket.start = start;
            start += bucket.capacity;
        }
        self.entries.resize(cells, Entry::default());
        self.oversize.clear();
        self.extent = Bounds::EMPTY;
        for &entry in &items {
            self.link(entry);
        }

        // The next rebuild waits for a number of changes in proportion to the number of items, so
        // that its cost for each change stays constant.
        self.allowance = [items.len() + items.len() / 8 + 4, 8 * cells + 1024, 16];
        self.removals_left = items.len() / 4 + 4;
        let giants = items.iter().filter(|entry| self.is_giant(entry.bounds)).count();
        self.giants = (self.scale < natural).then_some((giants, giants));
    }

    #[inline]
    fn cell(&self, coordinate: f64) -> i64 {
        nearest_cell(coordinate * self.scale)
    }

    #[inline]
    fn span(&self, bounds: Bounds) -> Span {
        let cell = |p: Vec2| [self.cell(p.x.into()), self.cell(p.y.into())];
        Span { low: cell(bounds.min), high: cell(bounds.max) }
    }

    #[inline]
    fn hash(&self, cell: [i64; 2]) -> usize {
        hash(cell, self.buckets.len())
    }

    #[inline]
    fn bucket(&self, cell: [i64; 2]) -> &[Entry] {
        let bucket = self.buckets[self.hash(cell)];
        &self.entries[bucket.start as usize..][..bucket.len as usize]
    }

    /// Visits once, in no set order, each item whose box overlaps `bounds`.
    #[inline]
    pub fn overlapping(&self, bounds: Bounds, mut visit: impl FnMut(u32)) {
        let span = self.span(bounds);
        let overlaps = |entry: &Entry| entry.bounds.overlaps(bounds);
        if span.count() > self.count as i64 + 16 {
            // There are more cells than items, so reading every item is quicker.
            return self.items().filter(overlaps).for_each(|entry| visit(entry.item));
        }
        self.oversize.iter().copied().filter(overlaps).for_each(|entry| visit(entry.item));
        for y in span.low[1]..span.high[1] + 1 {
            for x in span.low[0]..span.high[0] + 1 {
                for entries in self.bucket([x, y]).chunks(64) {
                    // Gathering the overlaps as bits spares a branch that cannot be predicted.
                    let mut found = 0u64;
                    for entry in entries.iter().rev() {
                        found = 2 * found + u64::from(overlaps(entry));
                    }
                    while found != 0 {
                        let entry = &entries[found.trailing_zeros() as usize];
                        found &= found - 1;
                        // Of the cells that both cover, only the first reports.
                        let corner = entry.bounds.min.max(bounds.min).as_dvec2();
                        if (self.cell(corner.x) == x) & (self.cell(corner.y) == y) {
                            visit(entry.item);
                        }
                    }
                }
            }
        }
    }
}

/// Rounds a coordinate that is measured in cells. Adding 1.5 × 2⁵² leaves the whole number in the
/// low bits, which is far quicker than `floor` on a plain x86-64.
#[inline]
pub(super) fn nearest_cell(coordinate: f64) -> i64 {
    const SHIFT: f64 = (3u64 << 51) as f64;
    (coordinate.clamp(-FAR, FAR) + SHIFT).to_bits() as i64 - SHIFT.to_bits() as i64
}

/// A cell's place among `buckets`, a power of two. Rows stay contiguous, and begin a golden
/// section of the table apart.
#[inline]
pub(super) fn hash([x, y]: [i64; 2], buckets: usize) -> usize {
    debug_assert!(buckets.is_power_of_two());
    let size = buckets as u64;
    // 0x9E37_79B9 is 2³² over the golden ratio, as in Fibonacci hashing.
    let stride = ((size * 0x9E37_79B9) >> 32) | 1;
    ((y as u64).wrapping_mul(stride).wrapping_add(x as u64) & (size - 1)) as usize
}

/// The exponent bits of a box's greatest coordinate.
#[inline]
fn exponent(bounds: Bounds) -> usize {
    (bounds.max_abs().max_element().to_bits() >> 23) as usize & 255
}

/// A cell size with room for two or three items, kept within a few times their size. Medians and
/// quartiles leave outliers, such as a level's walls, without a say.
fn cell_size(items: &[Entry]) -> f64 {
    let quartiles = |value: fn(Bounds) -> f32| {
        let mut values: Vec<_> = items.iter().map(|entry| value(entry.bounds)).collect();
        [1, 2, 3].map(|q| {
            f64::from(*values.select_nth_unstable_by(items.len() * q / 4, f32::total_cmp).1)
        })
    };
    let [_, size, _] = quartiles(|bounds| bounds.size().max_element());
    let [left, _, right] = quartiles(|bounds| bounds.min.x);
    let [top, _, bottom] = quartiles(|bounds| bounds.min.y);
    // About a quarter of the items lie between the quartiles of both axes, which gives the area
    // that each has to itself. A cell of 1.6 times that square's side holds 1.6² ≈ 2.5 of them.
    let spacing = (4.0 * (right - left) * (bottom - top) / items.len() as f64).sqrt();
    if size > 0.0 { (1.6 * spacing).clamp(1.5 * size, 8.0 * size) } else { spacing.max(1e-6) }
}
