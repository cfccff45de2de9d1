use super::cartesian::{LEFT, RIGHT, Tree};
use super::*;
use crate::data::Order;
use engine::Rng;

fn assert_sorts(sort: &Sort, keys: &[u32]) -> Counts {
    let mut bench = Bench::new(keys);
    (sort.run)(&mut bench);
    let mut items: Vec<_> = (0..keys.len()).map(|cell| bench.get(cell)).collect();
    assert!(items.is_sorted_by_key(|&item| keys[item]), "{} left {keys:?} unsorted", sort.id);
    items.sort_unstable();
    assert!(items.into_iter().eq(0..keys.len()), "{} lost an item of {keys:?}", sort.id);
    bench.counts
}

/// Every permutation of up to 7 items, and every list of up to 6 items that has only 3 values.
fn small_inputs() -> Vec<Vec<u32>> {
    let (mut permutations, mut duplicates) = (vec![vec![]], vec![vec![]]);
    let mut all = vec![vec![]];
    for len in 0..7 {
        let insert = |list: &[u32], at| [&list[..at], &[len as u32], &list[at..]].concat();
        permutations =
            permutations.iter().flat_map(|list| (0..=len).map(|at| insert(list, at))).collect();
        all.extend(permutations.clone());
    }
    assert_eq!(permutations.len(), 5040);
    for _ in 0..6 {
        duplicates = duplicates
            .iter()
            .flat_map(|list| [0, 1, 2].map(|key| [&list[..], &[key]].concat()))
            .collect();
        all.extend(duplicates.clone());
    }
    all
}

#[test]
fn each_sorts_every_small_input() {
    for keys in small_inputs() {
        for sort in &SORTS {
            assert_sorts(sort, &keys);
        }
    }
}

#[test]
fn each_sorts_every_order_with_and_without_duplicates() {
    for order in Order::ALL {
        let keys = order.keys(301, &mut Rng::new(1));
        let coarse: Vec<_> = keys.iter().map(|key| key / 40).collect();
        for sort in &SORTS {
            assert_sorts(sort, &keys);
            assert_sorts(sort, &coarse);
        }
    }
}

#[test]
fn the_tree_is_heap_ordered_and_reads_back_as_the_input() {
    fn read(tree: &Tree, node: Option<Item>, least: u32, keys: &[u32]) -> Vec<Item> {
        let Some(node) = node else { return Vec::new() };
        assert!(keys[node] >= least, "{keys:?}");
        let side = |side: usize| read(tree, tree.children[node][side], keys[node], keys);
        [side(LEFT), vec![node], side(RIGHT)].concat()
    }
    for keys in small_inputs().into_iter().chain([Order::Random.keys(5000, &mut Rng::new(2))]) {
        let mut bench = Bench::new(&keys);
        let tree = Tree::build(&mut bench);
        assert!(read(&tree, tree.root, 0, &keys).into_iter().eq(0..keys.len()), "{keys:?}");
        assert!(bench.counts.comparisons <= 2 * keys.len() as u64);
    }
}

#[test]
fn cartesian_sorts_take_long_chains_in_linear_time_and_a_small_stack() {
    let run = || {
        for order in [Order::Sorted, Order::Reversed] {
            let keys = order.keys(100_000, &mut Rng::new(0));
            for sort in SORTS.iter().filter(|sort| sort.store == Store::Tree) {
                let counts = assert_sorts(sort, &keys);
                assert!(counts.comparisons == 99_999 && counts.writes <= 400_000, "{counts:?}");
            }
        }
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(run).unwrap().join().unwrap();
}
