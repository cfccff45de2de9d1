//! `cargo run --release --manifest-path benches/paths/Cargo.toml -- MAP SCENARIO`
//!
//! Times every search of a Moving AI scenario, and prints the median of five rounds.

// The searches need only glam, so they are built here without the engine.
extern crate self as engine;
pub use glam;
#[allow(dead_code, unused_imports)]
#[path = "../../../crates/maps/src/paths/mod.rs"]
mod paths;

use glam::{IVec2, ivec2};
use grid_pathfinding::PathingGrid;
use grid_util::{grid::ValueGrid, point::Point};
use paths::{Moves, PathGrid};
use std::hint::black_box;
use std::time::Instant;

fn time<T>(name: &str, mut work: impl FnMut() -> T) -> T {
    let mut times = [(); 5].map(|()| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    });
    times.sort();
    println!("{name}: {:.3} ms", times[2].as_secs_f64() * 1000.0);
    work()
}

fn main() {
    let files: Vec<_> = std::env::args().skip(1).map(std::fs::read_to_string).collect();
    let [Ok(map), Ok(scenario)] = &files[..] else { panic!("usage: paths-bench MAP SCENARIO") };
    let rows: Vec<_> = map.lines().skip(4).map(str::as_bytes).collect();
    let size = ivec2(rows[0].len() as i32, rows.len() as i32);
    let is_open = |cell: IVec2| b".GS".contains(&rows[cell.y as usize][cell.x as usize]);
    let query = |line: &str| {
        let numbers: Vec<i32> = line.split('\t').skip(4).take(4).map(|it| it.parse().unwrap()).collect();
        [ivec2(numbers[0], numbers[1]), ivec2(numbers[2], numbers[3])]
    };
    let queries: Vec<_> = scenario.lines().skip(1).map(query).collect();
    println!("{} searches", queries.len());

    let ours = time("maps, setting up", || {
        let grid = PathGrid::new(size, |cell| is_open(cell).into());
        grid.connects(IVec2::ZERO, IVec2::ZERO);
        grid
    });
    for moves in [Moves::Eight, Moves::Four] {
        let found = time(&format!("maps, {moves:?}"), || {
            queries.iter().filter_map(|&[from, to]| ours.path(from, to, moves)).count()
        });
        assert_eq!(found, queries.len());
    }

    // It lets a diagonal step cut corners, so its paths are a little shorter than the published ones.
    for (name, pruning) in [("Eight", false), ("Eight, improved pruning", true)] {
        let theirs = time("grid_pathfinding, setting up", || {
            let mut grid = PathingGrid::new(size.x as usize, size.y as usize, true);
            for cell in (0..size.y).flat_map(|y| (0..size.x).map(move |x| ivec2(x, y))) {
                grid.grid.set(cell.x, cell.y, !is_open(cell));
            }
            grid.improved_pruning = pruning;
            grid.initialize();
            grid.generate_components();
            grid
        });
        let found = time(&format!("grid_pathfinding, {name}"), || {
            let ends = queries.iter().map(|ends| ends.map(|end| Point::new(end.x, end.y)));
            ends.filter_map(|[from, to]| theirs.get_path_single_goal(from, to, false)).count()
        });
        assert_eq!(found, queries.len());
    }
}
