//! Connected components, which answer at once that a goal cannot be reached.
//!
//! Each row is cut into runs of open cells, and runs that touch are joined by union-find.

use super::Bits;
use engine::glam::IVec2;
use std::ops::Range;

pub(super) struct Regions {
    /// The columns of each run, row after row.
    runs: Vec<Range<i32>>,
    /// Where each row's runs start, and then where the last row's end.
    rows: Vec<usize>,
    /// For each run, the first run of its region.
    roots: Vec<u32>,
}

impl Regions {
    pub fn new(open: &Bits, size: IVec2) -> Self {
        let mut runs = Vec::new();
        let mut rows = vec![0];
        for y in 0..size.y {
            find_runs(open.line(y), &mut runs);
            rows.push(runs.len());
        }

        // Walk each two rows together, as in a merge, and unite the runs that overlap.
        let mut roots: Vec<u32> = (0..runs.len() as u32).collect();
        for &[mut upper, start, end] in rows.array_windows() {
            let mut lower = start;
            while upper < start && lower < end {
                if runs[upper].start < runs[lower].end && runs[lower].start < runs[upper].end {
                    let [a, b] = [upper, lower].map(|run| root(&mut roots, run));
                    roots[a.max(b)] = a.min(b) as u32;
                }
                if runs[upper].end < runs[lower].end {
                    upper += 1;
                } else {
                    lower += 1;
                }
            }
        }
        // Every link points to an earlier run, so one pass in order makes them all direct.
        for run in 0..roots.len() {
            roots[run] = roots[roots[run] as usize];
        }
        Self { runs, rows, roots }
    }

    /// The region of an open cell.
    pub fn of(&self, cell: IVec2) -> u32 {
        let first = self.rows[cell.y as usize];
        let row = &self.runs[first..self.rows[cell.y as usize + 1]];
        self.roots[first + row.partition_point(|run| run.end <= cell.x)]
    }
}

/// Appends the runs of set bits in a line of [`Bits`].
fn find_runs(words: &[u64], runs: &mut Vec<Range<i32>>) {
    let mut start = None;
    for (index, &[before, word]) in (0..).zip(words.array_windows()) {
        // The cells that differ from the one to their left.
        let mut changes = word ^ (word << 1 | before >> 63);
        while changes != 0 {
            let x = index * 64 + changes.trailing_zeros() as i32;
            changes &= changes - 1;
            match start.take() {
                Some(start) => runs.push(start..x),
                None => start = Some(x),
            }
        }
    }
}

/// The root of a run's tree in the union-find forest.
fn root(links: &mut [u32], mut run: usize) -> usize {
    while links[run] as usize != run {
        // Halving the way keeps later ones short.
        links[run] = links[links[run] as usize];
        run = links[run] as usize;
    }
    run
}
