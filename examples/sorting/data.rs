//! What there is to sort, and a table of how hard each sort finds it.

use crate::sorts::{SORTS, Sort};
use engine::Rng;
use std::io::{self, Write};

/// A mean is taken over as many inputs as hold about this many items.
const SAMPLE: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Random,
    NearlySorted,
    Sorted,
    Reversed,
}

impl Order {
    pub const ALL: [Self; 4] = [Self::Random, Self::NearlySorted, Self::Sorted, Self::Reversed];
    pub const IDS: [&str; 4] = ["random", "nearly", "sorted", "reversed"];
    pub const NAMES: [&str; 4] = ["Random", "Nearly sorted", "Sorted", "Reversed"];

    /// The numbers below `len`, in this order.
    pub fn keys(self, len: usize, rng: &mut Rng) -> Vec<u32> {
        let mut keys: Vec<u32> = (0..len as u32).collect();
        match self {
            Self::Random => rng.shuffle(&mut keys),
            // One item in ten trades places with another that is not far off.
            Self::NearlySorted => {
                for _ in 0..len.div_ceil(10) {
                    let first = rng.range(0..len);
                    keys.swap(first, (first + rng.range(1..10)).min(len - 1));
                }
            }
            Self::Sorted => {}
            Self::Reversed => keys.reverse(),
        }
        keys
    }
}

/// A sort's mean comparisons. Equal generators give every sort the same inputs.
pub fn mean_comparisons(sort: &Sort, order: Order, len: usize, mut rng: Rng) -> u64 {
    let varies = matches!(order, Order::Random | Order::NearlySorted);
    let trials = if varies { SAMPLE.div_ceil(len.max(100)) as u64 } else { 1 };
    let sum: u64 = (0..trials).map(|_| sort.count(&order.keys(len, &mut rng)).comparisons).sum();
    (sum + trials / 2) / trials
}

pub fn write_table(out: &mut dyn Write, len: usize, rng: &Rng) -> io::Result<()> {
    writeln!(out, "Mean comparisons to sort {len} items")?;
    writeln!(out, "{:12}{}", "sort", Order::IDS.map(|id| format!("{id:>10}")).concat())?;
    for sort in &SORTS {
        let means = Order::ALL.map(|order| mean_comparisons(sort, order, len, rng.clone()));
        writeln!(out, "{:12}{}", sort.id, means.map(|mean| format!("{mean:10}")).concat())?;
    }
    Ok(())
}
