//! A number for each cell of a grid without edges.
//!
//! The cells are kept in square chunks, and the chunks in rows. A clone shares them all, and a change
//! then copies one chunk, its row's list and the list of rows. Chunks of zeros are not kept.

use engine::glam::{IVec2, ivec2};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The side of a chunk.
const SIDE: i32 = 32;
/// The cells of a chunk.
pub(crate) const CHUNK: usize = (SIDE * SIDE) as usize;
/// All cells, as a range's two corners. Corners are inclusive.
pub(crate) const EVERYWHERE: [IVec2; 2] = [IVec2::MIN, IVec2::MAX];

type Row = BTreeMap<i32, Arc<[u32]>>;

#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Cells {
    rows: Arc<BTreeMap<i32, Arc<Row>>>,
    chunks: usize,
    /// The sum of [`scramble`] over all cells, which a change can bring up to date by itself.
    fingerprint: u64,
}

impl Cells {
    pub fn get(&self, cell: IVec2) -> u32 {
        let row = self.rows.get(&cell.y.div_euclid(SIDE));
        let chunk = row.and_then(|row| row.get(&cell.x.div_euclid(SIDE)));
        chunk.map_or(0, |chunk| chunk[index(cell)])
    }

    pub fn set(&mut self, cell: IVec2, value: u32) {
        if self.get(cell) != value {
            self.write(cell, &[value]);
        }
    }

    /// Sets the cells from `start` to the right.
    pub fn set_run(&mut self, mut start: IVec2, mut values: &[u32]) {
        while !values.is_empty() {
            let room = (SIDE - start.x.rem_euclid(SIDE)) as usize;
            let part;
            (part, values) = values.split_at(room.min(values.len()));
            if part.iter().any(|&value| value != 0) {
                self.write(start, part);
            }
            start.x += part.len() as i32;
        }
    }

    /// Sets cells of one row of one chunk.
    fn write(&mut self, start: IVec2, values: &[u32]) {
        let mut fingerprint = self.fingerprint;
        let cells = &mut self.chunk_mut(start)[index(start)..];
        for (step, (old, &new)) in cells.iter_mut().zip(values).enumerate() {
            let cell = start + ivec2(step as i32, 0);
            fingerprint = fingerprint.wrapping_sub(scramble(cell, *old));
            fingerprint = fingerprint.wrapping_add(scramble(cell, new));
            *old = new;
        }
        self.fingerprint = fingerprint;
    }

    /// A hash of all its cells.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// How many chunks it keeps.
    pub fn chunks(&self) -> usize {
        self.chunks
    }

    /// The cells from `min` to `max`, row by row, in runs from a first cell to the right. It skips
    /// the chunks that are not kept.
    #[inline]
    pub fn runs(&self, [min, max]: [IVec2; 2]) -> impl Iterator<Item = (IVec2, &[u32])> {
        let max = max.max(min);
        let [first, last] = [min, max].map(|cell| cell.div_euclid(IVec2::splat(SIDE)));
        self.rows.range(first.y..=last.y).flat_map(move |(&row, chunks)| {
            let chunks = chunks.range(first.x..=last.x);
            let lines = (row * SIDE).max(min.y)..=(row * SIDE + (SIDE - 1)).min(max.y);
            lines.flat_map(move |y| {
                chunks.clone().map(move |(&column, chunk)| {
                    let start = ivec2((column * SIDE).max(min.x), y);
                    let end = ivec2((column * SIDE + (SIDE - 1)).min(max.x), y);
                    (start, &chunk[index(start)..=index(end)])
                })
            })
        })
    }

    /// Every cell that is not 0, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, u32)> {
        self.runs(EVERYWHERE).flat_map(|(start, run)| {
            let values = (0..).zip(run).filter(|&(_, &value)| value != 0);
            values.map(move |(x, &value)| (start + ivec2(x, 0), value))
        })
    }

    fn chunk_mut(&mut self, cell: IVec2) -> &mut [u32] {
        let row = Arc::make_mut(&mut self.rows).entry(cell.y.div_euclid(SIDE)).or_default();
        let chunk = Arc::make_mut(row).entry(cell.x.div_euclid(SIDE)).or_insert_with(|| {
            self.chunks += 1;
            Arc::new([0; CHUNK])
        });
        Arc::make_mut(chunk)
    }
}

/// A hash of a cell and its number, which is 0 for an empty cell. The constants are SplitMix64's.
#[inline]
fn scramble(cell: IVec2, value: u32) -> u64 {
    if value == 0 {
        return 0;
    }
    let place = u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32);
    let mut bits = place.wrapping_add(u64::from(value).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// A cell's place in its chunk.
#[inline]
fn index(cell: IVec2) -> usize {
    (cell.y.rem_euclid(SIDE) * SIDE + cell.x.rem_euclid(SIDE)) as usize
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl std::fmt::Debug for Cells {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Cells({} chunks)", self.chunks)
    }
}
