//! The game and its editor on a phone, by touch alone.

use crate::editor::{button, cell, cells};
use crate::screens::{Test, open};
use breakout::rules::{Hold, Power};
use breakout::{Breakout, Screen};
use engine::prelude::*;

const PHONES: [(u32, u32); 4] = [(390, 844), (844, 390), (320, 568), (568, 320)];

fn phone((width, height): (u32, u32), arguments: &[&str]) -> Test {
    let mut test = open(arguments);
    test.phone(width, height).ticks(30);
    test
}

/// Drags the list until a row shows, and taps it.
#[track_caller]
fn choose(test: &mut Test, label: &str, leads_to: Screen) {
    for _ in 0..20 {
        let panel = test.ticks(30).game.menu.panel();
        let (_, row) = test.game.menu.rows().find(|row| row.0 == label).expect(label);
        if row.max.y <= panel.max.y {
            assert_target(test, label, row);
            test.tap_at(row.center()).ticks(2);
            return assert_eq!(test.game.screen, leads_to, "after `{label}`");
        }
        test.drag(panel.center() + vec2(0.0, 60.0), panel.center(), 20);
    }
    panic!("`{label}` cannot be reached");
}

#[track_caller]
fn assert_target(test: &mut Test, name: &str, rect: Rect) {
    let (safe, point) = (test.context().safe_area().grow(0.1), test.context().units_per_point());
    assert!(
        safe.contains(rect.min) && safe.contains(rect.max),
        "{name} is at {rect:?} of {safe:?}"
    );
    assert!(rect.size().min_element() / point > 43.9, "{name} is {} points", rect.size() / point);
}

fn tap(test: &mut Test, name: &str) {
    let at = button(test, name);
    test.tap_at(at).ticks(2);
}

fn pause(test: &mut Test) {
    let rect = test.context().input.touch_control("pause").unwrap();
    assert_target(test, "pause", rect);
    test.tap_at(rect.center()).ticks(2);
}

#[test]
fn a_finger_steers_without_serving_and_taps_serve_pause_and_leave() {
    for size in PHONES {
        let mut test = phone(size, &[]);
        choose(&mut test, "Play", Screen::Playing);
        let start = test.context().view().center() + vec2(0.0, 150.0);
        test.touch(0, start).ticks(40).touch(0, start + vec2(120.0, 0.0)).ticks(2).lift(0).ticks(2);
        assert!(test.game.run.paddle.x > 100.0 && !test.game.run.served, "{size:?}");

        // A second finger serves, and leaves the paddle to the first.
        test.touch(0, start).ticks(40).touch(1, start + vec2(200.0, 0.0)).ticks(2).lift(1).ticks(2);
        assert!(test.game.run.paddle.x.abs() < 1.0 && test.game.run.served);
        test.lift(0).ticks(1);
        pause(&mut test);
        assert!(test.game.run.paddle.x.abs() < 1.0, "the button does not steer");
        choose(&mut test, "How to play", Screen::Help);
        choose(&mut test, "Done", Screen::Paused);
        choose(&mut test, "End game", Screen::Results);
        choose(&mut test, "Main menu", Screen::Title);
        choose(&mut test, "Quit", Screen::Title);
        assert!(test.has_quit());
    }
}

#[test]
fn a_resting_finger_fires_the_laser_but_keeps_the_ball_that_it_has_to_serve() {
    let mut test = phone(PHONES[0], &["--play"]);
    let at = test.context().view().center();
    test.game.run.grant(Power::Laser);
    test.touch(0, at).ticks(40).lift(0).ticks(1);
    assert_eq!((test.game.run.balls[0].hold, test.game.run.shots.len()), (Hold::Serve, 0));
    test.tap_at(at).ticks(40).touch(0, at).ticks(2);
    assert!(test.game.run.served && test.game.run.shots.iter().any(|shot| shot.y < 100.0));
}

#[test]
fn fingers_make_and_play_a_level_and_every_tool_is_44_points() {
    for size in PHONES {
        let mut test = phone(size, &[]);
        choose(&mut test, "Level editor", Screen::Shelf);
        choose(&mut test, "New level", Screen::Editing);
        let buttons = Breakout::editor_buttons(test.context());
        for (name, rect) in &buttons {
            assert_target(&mut test, name, *rect);
            for corner in [(0, 0), (27, 0), (0, 15), (27, 15)] {
                assert!(!rect.contains(cell(&mut test, corner.0, corner.1)), "{name} in {size:?}");
            }
        }
        let (from, to) = (cell(&mut test, 3, 2), cell(&mut test, 7, 2));
        test.drag(from, to, 20).ticks(2);
        tap(&mut test, "Eraser");
        test.tap_at(from).ticks(2);
        assert_eq!(cells(&test), [(5, 2), (7, 2)]);
        tap(&mut test, "Undo");
        tap(&mut test, "Chain");

        // A pinch magnifies the table and draws nothing.
        let middle = cell(&mut test, 14, 8);
        let pitch = cell(&mut test, 15, 8).x - middle.x;
        test.pinch(middle, 60.0, 120.0, 10).ticks(2);
        let (middle, next) = (cell(&mut test, 14, 8), cell(&mut test, 15, 8));
        assert!(next.x - middle.x > 1.7 * pitch);
        test.tap_at(middle).ticks(2);
        assert_eq!(cells(&test), [(3, 2), (5, 2), (7, 2), (14, 8)]);

        tap(&mut test, "Play");
        assert_eq!((test.game.screen, test.game.run.served), (Screen::Playing, false));
        pause(&mut test);
        assert_eq!((test.game.screen, cells(&test).len()), (Screen::Editing, 4));
        tap(&mut test, "Menu");
        choose(&mut test, "Save and leave", Screen::Shelf);
        choose(&mut test, "My level", Screen::Chosen);
        test.assert_replays();
    }
}
