//! The whole game, driven as a player would drive it.

use breakout::rules::{Hold, Mode, Phase};
use breakout::{Breakout, Screen, config};
use engine::{Harness, prelude::*};

pub type Test = Harness<Breakout>;

pub fn open(arguments: &[&str]) -> Test {
    let mut test = Test::new(config(), arguments).unwrap();
    test.ticks(2);
    test
}

/// The keys of one device.
pub struct Hands {
    down: Key,
    right: Key,
    confirm: Key,
    back: Key,
    pause: Key,
    fire: Key,
}

pub const KEYBOARD: Hands = Hands {
    down: Key::Down,
    right: Key::Right,
    confirm: Key::Enter,
    back: Key::Escape,
    pause: Key::Escape,
    fire: Key::Space,
};
pub const PAD: Hands = Hands {
    down: Key::PadDown,
    right: Key::PadRight,
    confirm: Key::PadA,
    back: Key::PadB,
    pause: Key::PadStart,
    fire: Key::PadA,
};

impl Hands {
    #[track_caller]
    pub fn focus(&self, test: &mut Test, label: &str) {
        let found = (0..20).any(|_| {
            test.game.menu.focused() == Some(label) || {
                test.tap(self.down);
                false
            }
        });
        assert!(found, "{:?} has no row `{label}`", test.game.screen);
    }

    #[track_caller]
    pub fn choose(&self, test: &mut Test, label: &str, leads_to: Screen) {
        self.focus(test, label);
        test.tap(self.confirm).ticks(1);
        assert_eq!(test.game.screen, leads_to, "after `{label}`");
    }

    /// Serves, and hides in a corner until the balls are gone.
    fn lose(&self, test: &mut Test) {
        for _ in 0..300 {
            if test.game.run.balls.iter().any(|ball| ball.hold == Hold::Serve) {
                test.tap(self.fire);
            }
            test.press(self.right).ticks(30).release(self.right);
            if test.game.screen != Screen::Playing {
                test.until(70, |game| game.screen != Screen::Ending).ticks(2);
                return;
            }
        }
    }

    /// Visits every screen, and makes a high score.
    fn tour(&self) -> Test {
        let mut test = open(&[]);
        for (label, screen) in [("High scores", Screen::Scores), ("How to play", Screen::Help)] {
            self.choose(&mut test, label, screen);
            self.choose(&mut test, "Done", Screen::Title);
        }
        self.choose(&mut test, "Settings", Screen::Settings);
        self.choose(&mut test, "Reduced motion", Screen::Settings);
        assert!(test.context().settings.reduced_motion);
        self.choose(&mut test, "Controls", Screen::Controls);
        test.tap(self.back).tap(self.back);
        self.choose(&mut test, "Play", Screen::Playing);
        assert!(!test.game.run.served, "the press that starts a game does not serve");

        test.tap(self.pause);
        self.choose(&mut test, "Settings", Screen::Settings);
        test.tap(self.back);
        self.choose(&mut test, "Resume", Screen::Playing);
        self.lose(&mut test);
        assert_eq!((test.game.screen, test.game.run.lives), (Screen::Naming, 0));
        test
    }
}

fn high_scores(test: &mut Test) -> Vec<(String, i64)> {
    let scores = Scores::highest(&test.context().saves, "arcade");
    scores.entries().iter().map(|score| (score.name.clone(), score.value)).collect()
}

#[test]
fn the_keyboard_alone_plays_and_its_score_is_kept_across_a_restart() {
    let mut test = KEYBOARD.tour();
    let score = test.game.run.score.into();
    test.type_text("Cue").tap(Key::Enter);
    KEYBOARD.choose(&mut test, "Main menu", Screen::Title);
    test.assert_replays().restart().ticks(2);
    assert_eq!(high_scores(&mut test), [("Cue".into(), score)]);
    KEYBOARD.choose(&mut test, "High scores", Screen::Scores);
    assert!(test.game.menu.rows().any(|(label, _)| label.ends_with("Cue")));
    test.tap(Key::Escape);
    KEYBOARD.choose(&mut test, "Quit", Screen::Title);
    assert!(test.has_quit());
}

#[test]
fn a_pad_alone_plays_spells_a_name_and_rumbles() {
    let mut test = PAD.tour();
    assert!(test.rumbles().contains(&1.0) && !test.sounds().is_empty());
    test.tap(Key::PadA).tap(Key::PadA).tap(Key::PadRight).tap(Key::PadA).tap(Key::PadB);
    PAD.choose(&mut test, "Save", Screen::Results);
    assert_eq!(high_scores(&mut test)[0].0.to_uppercase(), "AB");
    test.tap(Key::PadStart);
    assert_eq!((test.game.screen, test.game.run.score), (Screen::Playing, 0));
    assert!(test.tap(Key::PadBack).has_quit());
}

#[test]
fn enter_or_start_begins_a_game_and_the_summary_is_the_players() {
    for key in [Key::Enter, Key::PadStart] {
        let mut test = open(&[]);
        assert!(test.ticks(600).game.run.score > 0, "the bot plays behind the title");
        assert!(test.summary().ends_with("score=0 level=0 lives=0 bricks=0"));
        assert!(test.tap(key).summary().ends_with("score=0 level=1 lives=3 bricks=50"));
        assert_eq!(test.game.screen, Screen::Playing);
    }
}

#[test]
fn the_title_chooses_classic() {
    let mut test = open(&[]);
    KEYBOARD.focus(&mut test, "Mode");
    test.tap(Key::Right);
    KEYBOARD.choose(&mut test, "Play", Screen::Playing);
    assert_eq!((test.game.run.mode, test.game.run.board.bricks()), (Mode::Classic, 112));
}

#[test]
fn a_level_once_reached_can_be_started_at() {
    let mut test = open(&["--play"]);
    test.game.run.next_level();
    test.ticks(1).restart().ticks(2).tap(Key::Escape);
    KEYBOARD.choose(&mut test, "End game", Screen::Results);
    KEYBOARD.choose(&mut test, "Main menu", Screen::Title);
    KEYBOARD.focus(&mut test, "Level");
    test.tap(Key::Right);
    KEYBOARD.choose(&mut test, "Play", Screen::Playing);
    assert_eq!(test.game.run.number, 2);
}

#[test]
fn the_mouse_the_stick_and_a_rebound_key_steer() {
    let mut test = open(&["--play"]);
    let x = |test: &mut Test| test.ticks(10).game.run.paddle.x;
    assert!((170.0..190.0).contains(&x(test.point(vec2(640.0, 100.0)))));
    assert!(x(test.resize(540, 960).point(vec2(300.0, 900.0))).abs() < 0.01);
    let leaned = x(test.stick(vec2(-0.6, 0.0)));
    assert!((-80.0..-40.0).contains(&leaned), "{leaned}");

    test.stick(Vec2::ZERO).tap(Key::Escape);
    KEYBOARD.choose(&mut test, "Settings", Screen::Settings);
    KEYBOARD.choose(&mut test, "Controls", Screen::Controls);
    KEYBOARD.choose(&mut test, "Steer left", Screen::Controls);
    test.tap(Key::J).tap(Key::Escape).tap(Key::Escape).tap(Key::Escape);
    assert!(x(test.press(Key::J)) < leaned - 80.0);
}

#[test]
fn losing_the_focus_or_the_pad_pauses() {
    let mut test = open(&["--play"]);
    assert_eq!(test.focus(false).ticks(2).game.screen, Screen::Paused);
    assert_eq!(test.focus(true).tap(Key::PadStart).game.screen, Screen::Playing);
    assert_eq!(test.plug(false).ticks(1).game.screen, Screen::Paused);
}

#[test]
fn a_paused_game_draws_an_unchanging_frame() {
    let mut test = open(&["--autoplay", "--start", "4", "--size", "320x180"]);
    test.until(3000, |game| game.run.score > 200).tap(Key::Escape).ticks(60);
    let (ticks, image) = (test.game.run.ticks, test.image().unwrap());
    assert!(test.ticks(37).image().unwrap().pixels() == image.pixels());
    assert_eq!(test.game.run.ticks, ticks);
}

#[test]
fn autoplay_goes_on_past_the_last_level_and_saves_nothing() {
    let mut test = open(&["--autoplay", "--start", "24"]);
    test.until(20_000, |game| game.run.number == 25).tap(Key::Escape);
    KEYBOARD.choose(&mut test, "End game", Screen::Results);
    assert_eq!(
        (high_scores(&mut test), test.context().saves.get::<u32>("reached")),
        (vec![], None)
    );
}

#[test]
fn a_level_file_is_played_reloaded_and_won() {
    let path = format!("{}/mine-{}.txt", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    let save = |map: &str| {
        std::fs::write(&path, format!("breakout level 1\npiece a box\nmap\n{map}")).unwrap()
    };
    save("a-?");
    let error = Test::new(config(), &["--level", &path]).err().unwrap();
    assert!(error.to_string().starts_with(&format!("{path}:4:3: expected")), "{error}");

    save("a-a-a-");
    let mut test = open(&["--level", &path]);
    save("a-a-a-a-?");
    assert_eq!(
        test.reload().reload().game.run.board.bricks(),
        3,
        "a broken save leaves the level as it was"
    );
    save("a");
    assert_eq!(test.reload().reload().game.run.board.bricks(), 1);
    for _ in 0..30 {
        test.tap(Key::Space).ticks(30);
        if test.game.run.phase == Phase::Won {
            break;
        }
    }
    test.ticks(60);
    assert_eq!((test.game.screen, test.game.run.phase), (Screen::Results, Phase::Won));
    std::fs::remove_file(&path).unwrap();
    test.assert_replays();
}

/// The checksums are those of release 0.1.0, which knew only format 1.
#[test]
fn the_first_levels_play_as_they_always_have() {
    for (level, ticks, checksum) in [
        ("1", 2000, "5e457965b6b7a917"),
        ("10", 1500, "f042a8867dd7d9ff"),
        ("11", 1500, "ff70095af924942c"),
        ("12", 1500, "94b7509e2d0c5fac"),
    ] {
        let mut test =
            Test::new(config(), &["--autoplay", "--seed", "3", "--start", level]).unwrap();
        let summary = test.ticks(ticks).summary();
        assert!(summary.contains(checksum), "level {level}: {summary}");
    }
}

#[test]
fn bad_flags_are_refused() {
    for arguments in [["--start", "0"], ["--start", "25"], ["--mode", "zen"]] {
        let error = Test::new(config(), &arguments).err().unwrap();
        assert!(error.to_string().contains(arguments[0]), "{error}");
    }
}

#[test]
fn a_monkey_breaks_nothing_and_replays() {
    for (seed, arguments) in
        [(1, &[][..]), (2, &["--play", "--start", "22"]), (3, &["--play", "--mode", "classic"])]
    {
        open(arguments).monkey(seed, 5000).assert_replays();
    }
}

#[test]
fn the_game_looks_as_it_should() {
    open(&["--play", "--start", "14", "--size", "480x270"])
        .ticks(90)
        .assert_frame("tests/golden/citadel.png");
    open(&["--size", "270x480"]).ticks(60).assert_frame("tests/golden/title.png");
}

/// Plays until the last ball is gone.
fn lost() -> Test {
    let mut test = open(&["--play"]);
    test.context().saves.set("player.name", "Ada");
    test.press(Key::Right);
    while test.game.screen == Screen::Playing {
        test.tap(Key::Space);
    }
    test
}

#[test]
fn keys_pressed_after_a_game_over_reach_no_name_and_esc_skips() {
    let mut test = lost();
    test.release(Key::Right);
    for _ in 0..10 {
        test.press(Key::A).type_text("a").release(Key::A).ticks(25);
    }
    assert_eq!(test.game.screen, Screen::Ending);
    assert_eq!(test.tap(Key::Escape).ticks(1).game.screen, Screen::Naming);
    assert_eq!(test.tap(Key::Escape).game.screen, Screen::Results);
    let score = test.game.run.score.into();
    assert_eq!(high_scores(test.restart()), [("Ada".into(), score)]);
}

#[test]
fn a_record_outlives_quitting_before_it_has_a_name() {
    let mut test = lost();
    let score = test.game.run.score.into();
    assert_eq!(high_scores(test.restart()), [("Ada".into(), score)]);
}

#[test]
fn browsing_high_scores_leaves_the_mode_to_play() {
    let mut test = open(&[]);
    KEYBOARD.choose(&mut test, "High scores", Screen::Scores);
    test.tap(Key::Right).tap(Key::Escape);
    KEYBOARD.choose(&mut test, "Play", Screen::Playing);
    assert_eq!(test.game.run.mode, Mode::Arcade);
}
