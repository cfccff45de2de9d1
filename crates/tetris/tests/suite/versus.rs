//! Matches at one machine, as the players meet them.

use crate::screens::{KEYBOARD, PAD, shows};
use crate::{Test, start};
use engine::Key::{self, *};
use tetris::Screen;
use tetris::rules::{Phase, Versus};

pub fn versus(test: &Test) -> &Versus {
    test.game.versus().expect("a match is on")
}

fn wait_for_play(test: &mut Test) -> &mut Test {
    test.until(400, |game| game.versus().is_some_and(|it| it.phase == Phase::Playing))
}

fn pieces(test: &Test) -> [u32; 2] {
    versus(test).sides.each_ref().map(|side| side.pieces)
}

/// Drops pieces until the match is lost.
pub fn lose(test: &mut Test, drop: Key) -> &mut Test {
    for _ in 0..Versus::FIRST_TO {
        wait_for_play(test);
        while versus(test).phase == Phase::Playing {
            test.tap(drop);
        }
    }
    test.until(200, |game| game.screen == Screen::Results).ticks(2)
}

/// The page on which two players join.
pub fn joining() -> Test {
    let mut test = start(&["--mode", "versus"]);
    test.player(1).plug(true).player(0).plug(true);
    KEYBOARD.choose(&mut test, "Two players").ticks(2);
    test
}

#[test]
fn the_title_leads_to_the_bot_a_result_and_a_rematch() {
    for (keys, drop) in [(KEYBOARD, Space), (PAD, PadUp)] {
        let mut test = start(&[]);
        keys.choose(keys.choose(&mut test, "Versus"), "Play the bot");
        assert!(lose(&mut test, drop).summary().ends_with("wins=0 losses=3"));
        assert!(test.draw().is_empty());
        keys.choose(&mut test, "Rematch");
        assert_eq!((versus(&test).phase, pieces(&test)), (Phase::Countdown, [0, 0]));
        keys.choose(lose(&mut test, drop), "Leave");
        assert!(test.game.screen == Screen::Versus && test.game.versus().is_none());
        assert_eq!(test.context().saves.get::<String>("marathon.1"), None);
        test.assert_replays();
    }
}

#[test]
fn the_strength_is_kept_and_versus_does_not_become_the_mode_of_play() {
    let mut test = start(&["--mode", "versus"]);
    KEYBOARD.choose(&mut test, "Strength").ticks(1);
    let saves = &test.restart().context().saves;
    assert_eq!(
        [saves.get("bot"), saves.get("mode")],
        ["Hard", "Marathon"].map(|it| Some(it.to_owned()))
    );
    let error = Test::new(tetris::config(), &["--bot", "godlike"]).err().unwrap().to_string();
    assert!(error.contains("--bot") && error.contains("easy"), "{error}");
}

#[test]
fn a_pause_stops_the_bot_too() {
    let mut test = start(&["--play", "--mode", "versus", "--bot", "master"]);
    let before = pieces(wait_for_play(&mut test).ticks(60).tap(Escape));
    assert_eq!(pieces(test.ticks(200)), before);
    assert!(pieces(test.tap(Escape).ticks(60))[1] > before[1]);
}

#[test]
fn two_share_a_keyboard() {
    let mut test = joining();
    assert!(!shows(test.tap(Space).tap(Space), "Start"));
    assert_eq!(test.tap(Enter).ticks(2).game.screen, Screen::Joining);
    let x = versus(wait_for_play(test.tap(Enter))).sides[0].round.falling.piece.x;
    let sides = &versus(test.tap(A).tap(Right).tap(Right)).sides;
    assert_eq!(sides.each_ref().map(|side| side.round.falling.piece.x), [x - 1, x + 2]);
    assert_eq!(pieces(test.tap(Space).tap(Enter).tap(Enter)), [1, 2]);
    assert_eq!(versus(lose(&mut test, Space)).phase, Phase::Over(1));

    // Alone again, the player has the whole keyboard.
    KEYBOARD.choose(test.tap(Escape).tap(Escape), "Play");
    let x = test.game.round.falling.piece.x;
    assert_eq!(test.tap(Left).tap(A).game.round.falling.piece.x, x - 1);
    test.assert_replays();
}

#[test]
fn against_a_pad_the_keyboard_has_its_usual_keys() {
    let mut test = joining();
    wait_for_play(test.player(1).tap(PadA).tap(Enter).ticks(2).tap(Enter));
    assert_eq!(pieces(test.tap(PadUp).tap(C).tap(Space).tap(Space)), [1, 2]);
    assert_eq!(versus(&test).sides.each_ref().map(|it| it.round.held.is_some()), [false, true]);
    assert_eq!(pieces(test.player(0).tap(PadUp)), [1, 2], "the other pad has not joined");
}

#[test]
fn two_pads_play_and_one_that_is_unplugged_can_be_replaced() {
    let mut test = joining();
    wait_for_play(test.tap(PadA).player(1).tap(PadA).ticks(2).tap(PadStart));
    assert_eq!(pieces(test.tap(PadUp).tap(Space)), [0, 1]);
    assert!(shows(test.plug(false).ticks(3), "press a button on another."));
    assert_eq!(test.player(2).plug(true).tap(PadA).game.screen, Screen::Paused);
    assert_eq!(pieces(test.tap(PadStart).tap(PadUp)), [0, 2]);
}

#[test]
fn a_player_can_leave_before_the_match() {
    let mut test = joining();
    assert!(shows(test.tap(Space).tap(PadA).ticks(2), "Start"));
    assert!(!shows(test.tap(PadB).ticks(1), "Start"));
    assert!(shows(test.tap(Enter).ticks(1), "Start"));
    assert_eq!(test.tap(Backspace).tap(Escape).tap(Escape).game.screen, Screen::Versus);
}

#[test]
fn the_second_player_has_handling_and_keys_of_their_own() {
    let mut test = joining();
    KEYBOARD.choose(test.tap(Space).tap(Enter), "Player 2's controls");
    test.ticks(2).press(Left).ticks(90).release(Left);
    KEYBOARD.choose(&mut test, "Hard drop").tap(M).tap(Backspace);
    wait_for_play(KEYBOARD.choose(&mut test, "Start"));
    let x = versus(&test).sides[0].round.falling.piece.x;
    let sides = &versus(test.press(A).press(Left).ticks(3)).sides;
    assert_eq!(sides.each_ref().map(|side| side.round.falling.piece.x), [x - 1, x - 2]);
    assert_eq!(pieces(test.tap(M).tap(Enter)), [0, 1]);
    let saves = &test.context().saves;
    assert_eq!([saves.get("das"), saves.get("das-2")], [Some(10), Some(2)]);
}

#[test]
fn a_players_page_closes_when_their_pad_is_unplugged() {
    let mut test = joining();
    PAD.choose(test.tap(Space).tap(PadA), "Player 2's controls");
    assert_eq!(test.game.screen, Screen::PlayerSettings);
    assert_eq!(test.plug(false).ticks(2).game.screen, Screen::Joining);
}

#[test]
fn a_match_looks_as_it_should() {
    for (size, name) in [("480x300", "match"), ("195x422", "match-upright")] {
        let mut test = start(&["--mode", "versus", "--autoplay", "--seed", "1", "--size", size]);
        test.until(5000, |game| game.versus().unwrap().sides[1].incoming.rows() > 1);
        test.ticks(12).assert_frame(format!("tests/golden/{name}.png"));
    }
}

#[test]
fn a_monkey_breaks_no_match() {
    start(&["--mode", "versus", "--play"]).monkey(1, 2000).assert_replays().assert_rewinds();
    joining().tap(Space).tap(Enter).monkey(2, 2000).assert_replays();
}
