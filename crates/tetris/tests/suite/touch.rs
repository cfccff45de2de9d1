//! Play by touch alone, on a phone that is upright and on its side.

use crate::rules::position;
use crate::{Test, start};
use engine::prelude::*;
use tetris::Screen;
use tetris::rules::{Kind, Phase, Round};

pub const PHONES: [(u32, u32); 2] = [(390, 844), (844, 390)];

pub fn phone(arguments: &[&str], (width, height): (u32, u32)) -> Test {
    let mut test = start(arguments);
    test.phone(width, height).ticks(2);
    test
}

/// Taps a row of the menu, which must be in sight and large enough.
pub fn tap_row<'a>(test: &'a mut Test, label: &str) -> &'a mut Test {
    let found = test.ticks(30).game.menu.rows().find(|row| row.0 == label).map(|row| row.1);
    let rect = found.unwrap_or_else(|| panic!("{:?} has no row {label:?}", test.game.screen));
    assert_is_a_target(test, rect);
    assert!(test.game.menu.panel().contains(rect.center()), "{label} is out of sight");
    test.tap_at(rect.center()).ticks(1)
}

fn assert_is_a_target(test: &mut Test, rect: Rect) {
    let (safe, point) = (test.context().safe_area().grow(0.5), test.context().units_per_point());
    assert!(rect.size().min_element() >= 43.99 * point, "{rect:?} is too small");
    assert!(safe.contains(rect.min) && safe.contains(rect.max), "{rect:?} is outside {safe:?}");
}

/// The round that the finger plays.
fn round(test: &Test) -> &Round {
    test.game.versus().map_or(&test.game.round, |versus| &versus.sides[0].round)
}

/// A round alone and a match, on each phone, ready for a finger.
fn games() -> impl Iterator<Item = Test> {
    PHONES.into_iter().flat_map(|size| {
        // This seed's first pieces can turn.
        let mut versus =
            phone(&["--play", "--mode", "versus", "--bot", "easy", "--seed", "1"], size);
        versus.until(200, |game| game.versus().unwrap().phase == Phase::Playing);
        let mut alone = phone(&["--play"], size);
        alone.game.round = position(&[], "TLJ");
        [alone, versus]
    })
}

/// The point that is so many cells from the middle of the well.
fn at(test: &Test, x: f32, y: f32) -> Vec2 {
    let targets = test.game.targets();
    targets.middle() + vec2(x, y) * targets.cell()
}

fn drag(test: &mut Test, from: (f32, f32), to: (f32, f32), ticks: u32) -> &mut Test {
    let (from, to) = (at(test, from.0, from.1), at(test, to.0, to.1));
    test.drag(from, to, ticks).ticks(1)
}

#[test]
fn a_drag_moves_by_cells_and_turns_nothing() {
    for mut test in games() {
        let before = round(&test).falling.piece;
        let piece = round(drag(&mut test, (1.0, 0.0), (-2.0, 0.4), 12)).falling.piece;
        assert_eq!((piece.x, piece.state), (before.x - 3, 0));
        let piece = round(drag(&mut test, (-2.0, 0.0), (3.0, 0.0), 2)).falling.piece;
        assert_eq!((piece.x, round(&test).tally.pieces), (before.x + 2, 0));
    }
}

#[test]
fn a_tap_turns_towards_its_side() {
    for mut test in games() {
        let states = [2.0, 2.0, -2.0].map(|x| {
            let point = at(&test, x, 3.0);
            round(test.tap_at(point).ticks(1)).falling.piece.state
        });
        assert_eq!(states, [1, 2, 1]);
    }
}

#[test]
fn a_drag_down_drops_softly_and_a_flick_drops_hard() {
    for mut test in games() {
        let before = round(&test).falling.piece;
        let tally = round(drag(&mut test, (0.0, -3.0), (0.0, 3.0), 30)).tally;
        assert_eq!((tally.score, tally.pieces), (6, 0));
        // A thumb does not flick straight.
        let round = round(drag(&mut test, (0.0, -3.0), (2.0, 4.0), 4));
        assert_eq!(round.tally.pieces, 1);
        assert!(
            before
                .cells()
                .iter()
                .all(|cell| { round.field.row(cell.y - before.bottom()) >> cell.x & 1 == 1 })
        );
    }
}

#[test]
fn a_flick_up_or_a_tap_on_the_box_holds() {
    for mut test in games() {
        let first = round(&test).falling.piece.kind;
        assert_eq!(round(drag(&mut test, (0.0, 4.0), (0.0, -2.0), 4)).held, Some(first));
        drag(&mut test, (0.0, -3.0), (0.0, 4.0), 4);
        let hold = test.game.targets().hold;
        assert_is_a_target(&mut test, hold);
        let piece = round(test.tap_at(hold.center()).ticks(1)).falling.piece;
        assert_eq!((piece.kind, piece.state), (first, 0));
    }
}

#[test]
fn a_gesture_does_not_spill_on_to_the_next_piece() {
    let mut test = phone(&["--play"], PHONES[0]);
    test.game.round = position(&[], "TL");
    for y in -11..=11 {
        let point = at(&test, 0.0, y as f32);
        test.touch(0, point).ticks(2);
    }
    let (next, score) = (
        test.until(60, |game| game.round.tally.pieces == 1).game.round.falling.piece,
        test.game.round.tally.score,
    );
    for (x, y) in [(3.0, 11.0), (3.0, 13.0), (3.0, 15.0)] {
        let point = at(&test, x, y);
        test.touch(0, point).ticks(1);
    }
    let round = &test.lift(0).ticks(1).game.round;
    assert_eq!((next.kind, round.falling.piece, round.tally.score), (Kind::L, next, score));
}

#[test]
fn one_finger_turns_while_another_drags_and_a_cancelled_one_does_nothing() {
    let mut test = phone(&["--play"], PHONES[0]);
    test.game.round = position(&[], "TL");
    let points = [(0.0, 0.0), (-1.0, 0.0), (-2.0, 0.0), (3.0, 5.0), (-2.0, 6.0)];
    let [first, second, third, other, low] = points.map(|(x, y)| at(&test, x, y));
    test.touch(0, first).ticks(1).touch(0, second).ticks(1);
    test.touch(1, other).ticks(2).lift(1).ticks(1).touch(0, third).ticks(20);
    let round = &test.touch(0, low).cancel_touch(0).ticks(2).game.round;
    assert_eq!((round.falling.piece.x, round.falling.piece.state, round.tally.pieces), (1, 1, 0));
}

fn pause(test: &mut Test) -> &mut Test {
    let button = test.ticks(2).game.targets().pause;
    assert_is_a_target(test, button);
    assert_eq!(test.tap_at(button.center()).ticks(1).game.screen, Screen::Paused);
    test
}

#[test]
fn a_lost_match_leads_to_a_rematch() {
    for size in PHONES {
        let mut test = phone(&["--play", "--mode", "versus"], size);
        while test.game.screen == Screen::Playing {
            drag(&mut test, (0.0, -3.0), (0.0, 4.0), 4);
        }
        assert_eq!(tap_row(&mut test, "Rematch").game.versus().unwrap().phase, Phase::Countdown);
    }
}

#[test]
fn a_round_and_a_match_are_begun_paused_and_left() {
    for size in PHONES {
        let mut test = phone(&[], size);
        pause(tap_row(&mut test, "Play"));
        let before = test.game.round.falling.piece;
        assert_eq!(tap_row(&mut test, "Resume").game.round.falling.piece, before);
        tap_row(pause(&mut test), "End round");
        tap_row(tap_row(&mut test, "Title"), "Versus");
        tap_row(pause(tap_row(&mut test, "Play the bot")), "Leave match");
        assert_eq!(test.game.screen, Screen::Versus);
        assert!(test.draw().is_empty());
        test.assert_replays();
    }
}
