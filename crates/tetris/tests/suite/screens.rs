//! The menus, by keyboard alone and by pad alone.

use crate::{Test, start};
use engine::Key::{self, *};
use tetris::Screen;
use tetris::rules::{End, Mode};

pub struct Keys {
    down: Key,
    right: Key,
    confirm: Key,
    back: Key,
    begin: Key,
    pause: Key,
    drop: Key,
    /// One that the game does not use.
    spare: Key,
}

pub const KEYBOARD: Keys = Keys {
    down: Down,
    right: Right,
    confirm: Enter,
    back: Escape,
    begin: Enter,
    pause: Escape,
    drop: Space,
    spare: V,
};
pub const PAD: Keys = Keys {
    down: PadDown,
    right: PadRight,
    confirm: PadA,
    back: PadB,
    begin: PadStart,
    pause: PadStart,
    drop: PadUp,
    spare: PadY,
};

impl Keys {
    fn go_to<'a>(&self, test: &'a mut Test, label: &str) -> &'a mut Test {
        for _ in 0..20 {
            if test.ticks(2).game.menu.focused() == Some(label) {
                return test;
            }
            test.tap(self.down);
        }
        panic!("{:?} has no row {label:?}", test.game.screen);
    }

    pub fn choose<'a>(&self, test: &'a mut Test, label: &str) -> &'a mut Test {
        self.go_to(test, label).tap(self.confirm)
    }

    fn lose(&self, test: &mut Test) {
        while test.game.round.end.is_none() {
            test.tap(self.drop);
        }
        test.until(120, |game| game.screen == Screen::Results).ticks(2);
    }
}

pub fn shows(test: &Test, text: &str) -> bool {
    test.game.menu.rows().any(|(label, _)| label.ends_with(text))
}

#[test]
fn the_title_plays_itself_until_a_round_begins() {
    for keys in [KEYBOARD, PAD] {
        let mut test = start(&[]);
        assert!(test.ticks(600).game.demo.as_ref().unwrap().tally.pieces > 10);
        assert!(test.summary().ends_with("score=0 lines=0 pieces=0"));
        assert_eq!(test.tap(keys.begin).game.screen, Screen::Playing);
        assert_eq!(test.tap(keys.pause).game.screen, Screen::Paused);
        assert_eq!(test.tap(keys.pause).game.screen, Screen::Playing);
        assert_eq!(keys.choose(test.tap(keys.pause), "End round").game.screen, Screen::Results);
        assert_eq!(keys.choose(&mut test, "Title").game.screen, Screen::Title);
        assert!(keys.choose(&mut test, "Quit").has_quit());
    }
}

#[test]
fn a_score_is_kept_with_its_name_across_a_restart() {
    for (keys, name) in [(KEYBOARD, "Zoë"), (PAD, "AB")] {
        let mut test = start(&["--play"]);
        keys.lose(&mut test);
        let score = test.game.round.tally.score;
        match keys.confirm {
            Enter => test.type_text(name).tap(Enter),
            _ => test.tap(PadA).tap(PadA).tap(PadRight).tap(PadA).tap(PadStart),
        };
        assert!(test.ticks(2).game.screen == Screen::Ranking && shows(&test, name));

        test.restart().tap(keys.pause);
        keys.choose(&mut test, "End round").tap(keys.back);
        assert!(shows(keys.choose(&mut test, "High scores"), name));
        assert_eq!(test.context().saves.get("marathon.1"), Some(format!("{score} {name}")));
        assert!(shows(test.tap(keys.right), "No scores yet"));
    }
}

#[test]
fn an_unfinished_sprint_is_not_ranked() {
    let mut test = start(&["--play", "--mode", "sprint"]);
    KEYBOARD.lose(&mut test);
    assert_eq!(test.game.round.end, Some(End::ToppedOut));
    assert_eq!(test.game.menu.focused(), Some("Play again"));
}

#[test]
fn choices_settings_and_keys_last() {
    for keys in [KEYBOARD, PAD] {
        let mut test = start(&[]);
        keys.go_to(&mut test, "Level").tap(keys.right).tap(keys.right);
        keys.choose(&mut test, "Settings");
        keys.go_to(&mut test, "Shift delay (DAS)").press(keys.right).ticks(90).release(keys.right);
        keys.choose(&mut test, "Reduced motion");
        keys.choose(&mut test, "Controls");
        keys.choose(&mut test, "Hard drop").tap(keys.spare).tap(keys.back).tap(keys.back);
        assert_eq!(test.game.screen, Screen::Title);

        let x = test.restart().ticks(1).tap(keys.begin).game.round.falling.piece.x;
        assert!(test.context().settings.reduced_motion);
        assert_eq!(test.game.round.tally.level(), 3);
        assert_eq!(test.press(keys.right).ticks(20).game.round.falling.piece.x, x + 1);
        assert_eq!(test.ticks(1).game.round.falling.piece.x, x + 2);
        assert_eq!(test.tap(keys.drop).tap(keys.spare).game.round.tally.pieces, 1);
    }
}

#[test]
fn each_mode_can_be_chosen() {
    for (steps, mode) in Mode::ALL.into_iter().enumerate() {
        let mut test = start(&[]);
        for _ in 0..steps {
            PAD.go_to(&mut test, "Mode").tap(PadRight);
        }
        assert_eq!(PAD.choose(&mut test, "Play").game.round.mode, mode);
    }
}

#[test]
fn saved_values_out_of_range_are_passed_over() {
    let mut test = start(&["--play"]);
    for (key, value) in [("level", "0"), ("mode", "zen"), ("das", "-1"), ("marathon.1", "-5 A")] {
        test.context().saves.set(key, value);
    }
    let round = &test.ticks(1).restart().ticks(1).game.round;
    assert_eq!((round.mode, round.tally.level()), (Mode::Marathon, 1));
    assert!(test.draw().is_empty());
}

#[test]
fn losing_the_focus_or_the_pad_pauses() {
    assert_eq!(start(&["--play"]).ticks(1).focus(false).ticks(1).game.screen, Screen::Paused);
    assert_eq!(start(&["--play"]).tap(PadLeft).plug(false).ticks(1).game.screen, Screen::Paused);
}

#[test]
fn back_quits_unless_it_is_bound() {
    assert!(start(&["--play"]).tap(PadBack).has_quit());
    let mut test = start(&[]);
    for label in ["Settings", "Controls", "Hold"] {
        PAD.choose(&mut test, label);
    }
    assert!(!test.tap(PadBack).tap(PadBack).has_quit());
}

#[test]
fn keys_pressed_after_a_game_over_reach_no_name_and_esc_skips() {
    let mut test = start(&["--play"]);
    test.context().saves.set("player.name", "Ada");
    while test.game.round.end.is_none() {
        test.tap(Space);
    }
    for _ in 0..20 {
        test.press(Z).type_text("z").release(Z).ticks(25);
    }
    assert_eq!(test.game.screen, Screen::Playing);
    assert_eq!(test.tap(Escape).game.screen, Screen::Results);
    assert!(test.tap(Escape).game.screen == Screen::Ranking && shows(&test, "  Ada"));
    assert_eq!(test.restart().context().saves.get::<String>("marathon.2"), None);
}

#[test]
fn a_record_outlives_quitting_before_it_has_a_name() {
    for wait in [0, 200] {
        let mut test = start(&["--play"]);
        test.context().saves.set("player.name", "Ada");
        while test.game.round.end.is_none() {
            test.tap(Space);
        }
        let score = test.ticks(wait).game.round.tally.score;
        let saves = &test.restart().ticks(1).restart().context().saves;
        assert_eq!(
            [1, 2].map(|row| saves.get(&format!("marathon.{row}"))),
            [Some(format!("{score} Ada")), None]
        );
    }
}

#[test]
fn restart_can_be_rebound_and_asks_first_in_the_pause_menu() {
    let mut test = start(&["--play"]);
    KEYBOARD.choose(test.tap(Space).tap(Escape), "Restart").tap(Enter);
    assert_eq!((test.game.screen, test.game.round.tally.pieces), (Screen::Paused, 1));
    assert_eq!(test.tap(Enter).tap(Left).tap(Enter).game.round.tally.pieces, 0);
    test.tap(Space).tap(Escape);
    for label in ["Settings", "Controls", "Restart (hold)"] {
        KEYBOARD.choose(&mut test, label);
    }
    test.tap(V).tap(Escape).tap(Escape).tap(Escape);
    assert_eq!(test.press(R).ticks(50).game.round.tally.pieces, 1);
    assert_eq!(test.press(V).ticks(50).game.round.tally.pieces, 0);
}

#[test]
fn browsing_high_scores_leaves_the_mode_to_play() {
    let mut test = start(&[]);
    KEYBOARD.choose(&mut test, "High scores").tap(Right).tap(Escape);
    assert_eq!(KEYBOARD.choose(&mut test, "Play").game.round.mode, Mode::Marathon);
}
