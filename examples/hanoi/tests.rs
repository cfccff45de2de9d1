//! The whole program, used as a player would.

use super::*;
use engine::Harness;

fn start(flags: &[&str]) -> Harness<Hanoi> {
    Harness::new(config(), flags).unwrap()
}

/// Where the pegs are in the view.
fn pegs(test: &mut Harness<Hanoi>) -> [Vec2; 3] {
    let view = test.context().view();
    [0, 1, 2].map(|peg| test.game.stage.locate(peg, 1.0, view).unwrap())
}

#[test]
fn it_prints_the_moves() {
    let printed = |disks| start(&["--disks", disks, "--print"]).printed();
    assert_eq!(printed("0"), "");
    assert_eq!(printed("1"), "A C\n");
    assert_eq!(printed("3"), "A C\nA B\nC B\nA C\nB A\nB C\nA C\n");
    assert_eq!(printed("12").lines().count(), 4095);
}

#[test]
fn a_bad_count_is_an_error() {
    for flags in [&["--disks", "-1", "--print"][..], &["--disks", "11"], &["--disks", "many"]] {
        let error = Harness::<Hanoi>::new(config(), flags).err().unwrap();
        assert!(error.to_string().contains("--disks"), "{error}");
    }
}

#[test]
fn clicks_solve_it() {
    let mut test = start(&["--disks", "3"]);
    let pegs = pegs(&mut test);
    for Move { from, to } in Puzzle::new(3).solution() {
        test.click(pegs[from]).click(pegs[to]);
    }
    test.ticks(60);
    assert!(test.game.finished && test.game.status().contains("fewest"));
    assert!(test.sounds().contains(&test.game.fanfare));
    test.assert_replays();
}

#[test]
fn a_drag_or_two_keys_move_a_disk_but_not_onto_a_smaller_one() {
    let mut test = start(&["--disks", "3"]);
    let pegs = pegs(&mut test);
    test.point(pegs[0])
        .press(Key::MouseLeft)
        .ticks(1)
        .point(pegs[1])
        .release(Key::MouseLeft)
        .ticks(1);
    assert_eq!(test.game.puzzle.pegs(), [1, 0, 0]);
    for key in [Key::Digit1, Key::Digit2, Key::Digit1, Key::Digit3] {
        test.tap(key);
    }
    assert_eq!((test.game.puzzle.pegs(), test.game.puzzle.moves()), (&[1, 2, 0][..], 2));
    assert!(test.sounds().contains(&test.game.refusal));
}

#[test]
fn the_solver_takes_over_from_a_wrong_start() {
    let mut test = start(&["--disks", "3"]);
    for key in [Key::Digit1, Key::Digit2, Key::Enter] {
        test.tap(key);
    }
    test.ticks(600);
    assert!(test.game.finished && !test.game.watching);
    assert_eq!(test.game.puzzle.moves(), 8);
}

#[test]
fn a_monkey_breaks_nothing_and_replays() {
    for disks in ["0", "4"] {
        let mut test = start(&["--disks", disks]);
        test.monkey(1, 1500).assert_replays();
    }
}

#[test]
fn it_looks_as_it_should() {
    let mut test = start(&["--disks", "7", "--watch", "--size", "480x270", "--quality", "high"]);
    test.until(5000, |game| game.puzzle.moves() == 44)
        .ticks(24)
        .assert_frame("tests/golden/hanoi.png");
}
