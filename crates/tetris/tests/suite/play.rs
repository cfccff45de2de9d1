//! A round as the player meets it: input, sound, rumble, pictures and replays.

use crate::rules::position;
use crate::{Test, start};
use engine::Key::*;
use tetris::Screen;
use tetris::rules::{Kind, Mode};

/// A round in which a hard drop of the first piece clears a row.
fn about_to_clear() -> Test {
    let mut test = start(&["--play", "--size", "320x200"]);
    test.game.round = position(&["#.........", "###...####"], "TI");
    test
}

#[test]
fn keys_and_pad_buttons_act_in_the_tick_of_their_press() {
    for [left, right, down, clockwise, anticlockwise, hold, drop] in [
        [Left, Right, Down, X, Z, C, Space],
        [PadLeft, PadRight, PadDown, PadB, PadA, PadLeftBumper, PadUp],
    ] {
        let mut test = start(&["--play"]);
        test.game.round = position(&[], "TI");
        let places = [left, right, down, clockwise, anticlockwise].map(|key| {
            let piece = test.press(key).ticks(1).release(key).game.round.falling.piece;
            (piece.x, piece.y, piece.state)
        });
        assert_eq!(places, [(2, 18, 0), (3, 18, 0), (3, 17, 0), (3, 17, 1), (3, 17, 0)]);
        assert_eq!(test.tap(hold).game.round.held, Some(Kind::T));
        assert!(test.tap(drop).summary().ends_with("score=39 lines=0 pieces=1"));
    }
}

#[test]
fn a_clear_is_heard_and_felt() {
    let mut test = about_to_clear();
    let dropped = test.tap(PadUp).sounds();
    assert_eq!((test.game.round.tally.lines, test.rumbles().len()), (1, 2));
    let plain = test.tap(PadUp).sounds();
    assert!(!plain.is_empty() && dropped.iter().any(|sound| !plain.contains(sound)));
    assert_eq!(test.rumbles().len(), 1);
}

#[test]
fn a_timed_round_counts_down_while_a_direction_charges() {
    let mut test = start(&["--play", "--mode", "Ultra"]);
    test.press(Left).ticks(100).tap(Space);
    assert_eq!((test.game.round.mode, test.game.round.ticks), (Mode::Ultra, 0));
    test.until(20, |game| game.round.ticks == 8);
    assert_eq!(test.game.round.falling.piece.x, 0);
}

#[test]
fn r_starts_afresh_only_when_it_is_held_and_only_once() {
    let mut test = start(&["--play", "--level", "7"]);
    assert_eq!(
        test.tap(Space).tap(R).press(R).ticks(30).release(R).ticks(30).game.round.tally.pieces,
        1
    );
    let tally = test.press(R).ticks(45).game.round.tally;
    assert_eq!((tally.pieces, tally.score, tally.level()), (0, 0, 7));
    assert_eq!(test.tap(Space).ticks(50).game.round.tally.pieces, 1);
}

#[test]
fn bad_flags_are_named() {
    for (flag, value) in [("--level", "0"), ("--level", "21"), ("--level", "x"), ("--mode", "zen")]
    {
        let error = Test::new(tetris::config(), &[flag, value]).err().unwrap().to_string();
        assert!(error.contains(flag) && error.contains(value), "{error}");
    }
}

#[test]
fn a_paused_game_stands_still() {
    let mut test = about_to_clear();
    test.tap(Space).tap(Escape).ticks(30);
    let (image, ticks) = (test.image().unwrap(), test.game.round.ticks);
    assert_eq!(test.ticks(77).image().unwrap(), image);
    assert_eq!((test.game.screen, test.game.round.ticks), (Screen::Paused, ticks));
}

#[test]
fn with_reduced_motion_only_the_piece_moves() {
    let mut test = about_to_clear();
    test.context().settings.reduced_motion = true;
    let image = test.tap(Space).image().unwrap();
    assert_eq!(test.ticks(10).image().unwrap(), image);
}

#[test]
fn a_monkey_breaks_nothing_and_replays() {
    for (seed, flags) in [(1, &[][..]), (2, &["--play"]), (3, &["--play", "--level", "20"])] {
        start(flags).monkey(seed, 4000).assert_replays();
    }
}

#[test]
fn the_title_and_a_round_look_as_they_should() {
    let size = ["--seed", "1", "--size", "480x300"];
    start(&size).ticks(400).assert_frame("tests/golden/title.png");
    let mut test = start(&[&size[..], &["--autoplay"]].concat());
    test.until(5000, |game| game.round.tally.tetrises == 1)
        .ticks(20)
        .assert_frame("tests/golden/round.png");
}
