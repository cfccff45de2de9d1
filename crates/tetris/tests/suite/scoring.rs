//! T-spins and points.

use crate::rules::{land, position, tap};
use tetris::rules::Button::{self, *};
use tetris::rules::Spin::{Full, Mini};
use tetris::rules::{Clear, Event, Field, Kind, Piece, Round, Tally};

/// Hard-drops the piece, and gives what that achieved.
fn lock(round: &mut Round) -> Clear {
    tap(round, &[HardDrop]);
    let clear =
        |event: &Event| if let Event::Locked(_, clear) = event { Some(*clear) } else { None };
    round.events.iter().find_map(clear).unwrap()
}

/// Plays a T with some moves in the air and some on the ground.
fn play_t(rows: &[&str], air: &[Button], ground: &[Button]) -> Clear {
    let mut round = position(rows, "T");
    tap(&mut round, air);
    land(&mut round);
    tap(&mut round, ground);
    lock(&mut round)
}

#[test]
fn a_t_spin_double() {
    let clear = play_t(&["####......", "###...####", "####.#####"], &[Clockwise], &[Clockwise]);
    assert_eq!((clear.rows, clear.spin, clear.points), (2, Some(Full), 1200));
}

#[test]
fn a_t_spin_triple_takes_the_fifth_shift() {
    let rows = ["...##.....", "....#.....", "###.######", "##..######", "###.######"];
    let clear = play_t(&rows, &[Left, Left, Left], &[Right, Anticlockwise]);
    assert_eq!((clear.rows, clear.spin, clear.points), (3, Some(Full), 1600));
}

#[test]
fn a_mini_counts_the_wall_as_corners() {
    let clear = play_t(&[".#########"], &[Left, Left, Left], &[Clockwise]);
    assert_eq!((clear.rows, clear.spin, clear.points), (1, Some(Mini), 200));
}

#[test]
fn a_t_that_falls_into_place_is_no_spin() {
    let clear = play_t(&[".#########"], &[Clockwise, Left, Left, Left, Left], &[]);
    assert_eq!((clear.rows, clear.spin, clear.points), (1, None, 100));
}

#[test]
fn the_fifth_shift_makes_a_mini_full() {
    let field = Field::parse(&[".#########"]).unwrap();
    let spin = |kick| field.spin(Piece { kind: Kind::T, state: 1, x: -1, y: 0, kick });
    assert_eq!([None, Some(3), Some(4)].map(spin), [None, Some(Mini), Some(Full)]);
}

#[test]
fn the_table_of_points() {
    let row = |spin, perfect, rows: std::ops::Range<u32>| -> Vec<u64> {
        rows.map(|rows| Tally::new(1).lock(rows, spin, perfect).points).collect()
    };
    assert_eq!(row(None, false, 0..5), [0, 100, 300, 500, 800]);
    assert_eq!(row(Some(Mini), false, 0..3), [100, 200, 400]);
    assert_eq!(row(Some(Full), false, 0..4), [400, 800, 1200, 1600]);
    assert_eq!(row(None, true, 1..5), [100 + 800, 300 + 1200, 500 + 1800, 800 + 2000]);
}

#[test]
fn two_tetrises_that_empty_the_field() {
    let mut round = position(&["#########."; 8], "II");
    let points = [(); 2].map(|()| {
        tap(&mut round, &[Clockwise, Right, Right, Right, Right]);
        lock(&mut round).points
    });
    assert_eq!(points, [800, 1200 + 50 + 3200]);
}

#[test]
fn chains_combos_and_levels() {
    let mut tally = Tally::new(1);
    let mut lock = |rows, spin| tally.lock(rows, spin, false).points;
    assert_eq!([lock(4, None), lock(0, None), lock(0, Some(Full))], [800, 0, 400]);
    assert_eq!(lock(2, Some(Full)), 1800, "locks that clear nothing leave the chain alone");
    assert_eq!(lock(1, None), 100 + 50);
    assert_eq!(lock(4, None), 800 + 100, "the single ended the chain; the level is that before");
    assert_eq!(lock(1, Some(Mini)), 2 * (300 + 150));
    assert_eq!((tally.level(), tally.lines, tally.best_combo), (2, 12, 3));
}
