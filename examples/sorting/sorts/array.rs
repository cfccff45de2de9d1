//! Sorts that need nothing but the array.

use super::bench::Bench;

/// Orders each of `cells` with the one `gap` after it. Returns the last that took a swap.
fn sweep(bench: &mut Bench, cells: impl Iterator<Item = usize>, gap: usize) -> Option<usize> {
    let mut last_swap = None;
    for cell in cells {
        if bench.order(cell, cell + gap) {
            last_swap = Some(cell);
        }
    }
    last_swap
}

pub fn bubble(bench: &mut Bench) {
    // All beyond the last swap is in place.
    let mut end = bench.len().saturating_sub(1);
    while let Some(last) = sweep(bench, 0..end, 1) {
        end = last;
    }
}

pub fn cocktail(bench: &mut Bench) {
    let mut start = 0;
    let mut end = bench.len().saturating_sub(1);
    while let Some(last) = sweep(bench, start..end, 1) {
        end = last;
        let Some(first) = sweep(bench, (start..end).rev(), 1) else { break };
        start = first + 1;
    }
}

pub fn odd_even(bench: &mut Bench) {
    let end = bench.len().saturating_sub(1);
    loop {
        let odd = sweep(bench, (1..end).step_by(2), 1);
        let even = sweep(bench, (0..end).step_by(2), 1);
        if odd.is_none() && even.is_none() {
            break;
        }
    }
}

pub fn comb(bench: &mut Bench) {
    // The usual factor for a comb sort: 1 / (1 − e^−φ), where φ is the golden ratio.
    const SHRINK: f64 = 1.2473;
    let mut gap = bench.len();
    loop {
        gap = ((gap as f64 / SHRINK) as usize).max(1);
        if sweep(bench, 0..bench.len().saturating_sub(gap), gap).is_none() && gap == 1 {
            break;
        }
    }
}

pub fn gnome(bench: &mut Bench) {
    let mut cell = 1;
    while cell < bench.len() {
        cell = if cell > 0 && bench.order(cell - 1, cell) { cell - 1 } else { cell + 1 };
    }
}

pub fn insertion(bench: &mut Bench) {
    for next in 1..bench.len() {
        let item = bench.get(next);
        let mut hole = next;
        while hole > 0 && bench.less(item, bench.get(hole - 1)) {
            let greater = bench.take(hole - 1);
            bench.set(hole, greater);
            hole -= 1;
        }
        if hole != next {
            bench.set(hole, item);
        }
    }
}

pub fn selection(bench: &mut Bench) {
    for next in 0..bench.len() {
        let mut least = next;
        for cell in next + 1..bench.len() {
            if bench.less(bench.get(cell), bench.get(least)) {
                least = cell;
            }
        }
        bench.swap(next, least);
    }
}

pub fn quick(bench: &mut Bench) {
    let mut parts = vec![(0, bench.len())];
    while let Some((start, end)) = parts.pop() {
        if end - start < 2 {
            continue;
        }
        // The middle item is the pivot, and waits in the last cell.
        bench.swap(start.midpoint(end), end - 1);
        let pivot = bench.get(end - 1);
        let mut split = start;
        for cell in start..end - 1 {
            if bench.less(bench.get(cell), pivot) {
                bench.swap(cell, split);
                split += 1;
            }
        }
        bench.swap(split, end - 1);
        parts.extend([(split + 1, end), (start, split)]);
    }
}
