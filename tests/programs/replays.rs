//! `--record`, `--replay` and `--resume`.

use crate::program::{Home, Program, ROOT, eventually};

const PROBE: &str = "@probe --quiet --headless";

#[test]
fn a_replay_brings_its_seed_flags_and_saves_and_writes_none() {
    let home = Home::new();
    home.run(&format!("{PROBE} --count --ticks 7 --data-dir saves")).value("ticks");
    let recorded = home.run(&format!("{PROBE} --count --ticks 100 --data-dir saves --record a"));
    let saves = home.read("saves/saves.txt");
    for flags in ["--data-dir saves", "--data-dir other --size 50x90"] {
        assert_eq!(home.run(&format!("@probe --headless --replay a {flags}")).out, recorded.out);
    }
    assert!(
        recorded.number("total") == 107.0
            && home.read("saves/saves.txt") == saves
            && !home.0.join("other").exists()
    );
}

#[test]
fn a_divergence_exits_with_1_and_names_the_tick() {
    let home = Home::new();
    home.run(&format!("{PROBE} --ticks 200 --record a")).value("ticks");
    for (drift, tick) in [("61", "tick 120"), ("199", "tick 200")] {
        Program::start(home.command(&format!("{PROBE} --replay a")).env("PROBE_DRIFT", drift))
            .finish()
            .assert_fails(1, &format!("differs at {tick}"));
    }
}

#[test]
fn a_replay_that_cannot_be_played_says_why_and_is_left_alone() {
    let home = Home::new();
    home.run(&format!("{PROBE} --ticks 200 --record a")).value("ticks");
    home.run("@triangle --headless --replay a").assert_fails(1, "another game, \"Probe\"");
    for (index, words) in [(0, "not a replay"), (9, "newer format"), (30, "damaged")] {
        let mut bytes = home.read("a");
        bytes[index] ^= 1;
        home.write("b", &bytes);
        home.run(&format!("{PROBE} --replay b")).assert_fails(1, words);
        home.run(&format!("{PROBE} --ticks 9 --resume b")).assert_fails(1, words);
        assert_eq!(home.read("b"), bytes);
    }
}

#[test]
fn a_replay_of_each_format_still_plays() {
    let home = Home::new();
    let printed = std::fs::read_to_string(format!("{ROOT}/tests/fixtures/probe-1.txt")).unwrap();
    for format in [1, 2] {
        let fixture = format!("{ROOT}/tests/fixtures/probe-{format}.replay");
        std::fs::copy(fixture, home.0.join("a")).unwrap();
        let played = home.run("@probe --headless --replay a");
        assert_eq!(played.out, printed.replace("\r\n", "\n"), "{played:?}");
    }
}

/// `.ci/released` plays them in the games that made them. Today's games may have other rules.
#[test]
fn what_release_0_1_0_stored_opens_in_todays_games() {
    let home = Home::new();
    let fixtures = std::path::Path::new(ROOT).join("tests/fixtures/0.1.0");
    for game in ["tetris", "breakout"] {
        for played_by in ["keys", "pad", "bot"] {
            std::fs::copy(fixtures.join(format!("{game}-{played_by}.replay")), home.0.join("a"))
                .unwrap();
            let played = home.run(&format!("@{game} --headless --replay a"));
            if played.status != Some(0) {
                played.assert_fails(1, "recorded with version \"0.1.0\" of the game");
            }
        }
    }
    let saves = |game: &str| {
        std::fs::copy(fixtures.join(format!("{game}-saves.txt")), home.0.join("saves.txt"))
            .unwrap();
        ["--data-dir", home.0.to_str().unwrap()]
    };
    let best = |cx: &engine::Context, key| {
        let table = engine::Scores::highest(&cx.saves, key);
        (table.entries()[0].name.clone(), table.entries()[0].value, cx.settings.volume)
    };
    let mut test =
        engine::Harness::<tetris::Tetris>::new(tetris::config(), &saves("tetris")).unwrap();
    assert_eq!((best(test.context(), "marathon"), test.draw()), (("Ada".into(), 332, 0.9), vec![]));
    let mut test =
        engine::Harness::<breakout::Breakout>::new(breakout::config(), &saves("breakout")).unwrap();
    assert_eq!((best(test.context(), "arcade"), test.draw()), (("Bo".into(), 30, 1.0), vec![]));
}

#[test]
fn a_recording_replaces_only_a_replay() {
    let home = Home::new();
    home.write("notes", "Buy milk");
    home.run(&format!("{PROBE} --ticks 1 --record notes")).assert_fails(1, "other than a replay");
    assert_eq!(home.read("notes"), b"Buy milk");
    for ticks in [9.0, 5.0] {
        home.run(&format!("{PROBE} --ticks {ticks} --record a")).value("ticks");
        assert_eq!(home.run(&format!("{PROBE} --replay a")).number("ticks"), ticks);
    }
}

#[test]
#[cfg(unix)]
fn a_crash_leaves_the_command_that_repeats_it() {
    let home = Home::new();
    let crash = home.run(&format!("{PROBE} --crash 77 --ticks 200 --data-dir player's"));
    crash.assert_fails(1, "crashed in tick 77");
    let command = format!("{} --headless", crash.errors.lines().last().unwrap());
    Program::start(home.command("sh -c").arg(command))
        .finish()
        .assert_fails(1, "crashed in tick 77");
    assert!(crash.errors.contains(crate::program::binary("probe").to_str().unwrap()));
}

#[test]
fn a_recording_cut_short_by_a_kill_plays_and_says_so() {
    let home = Home::new();
    let mut game = Program::start(
        &mut home.command(&format!("{PROBE} --count --ticks 1000000000 --record a")),
    );
    eventually("some parts", || {
        std::fs::metadata(home.0.join("a")).ok().filter(|file| file.len() > 1000)
    });
    game.child.kill().unwrap();
    game.finish();
    let played = home.run(&format!("{PROBE} --replay a --ticks 600"));
    assert!(played.number("total") == 600.0 && played.errors.contains("cut short"), "{played:?}");
}

#[test]
fn resume_starts_a_file_goes_on_in_it_and_keeps_the_original_if_it_diverges() {
    let home = Home::new();
    let resume = |ticks: u32, drift: &str| {
        let line = format!("{PROBE} --count --seed 1 --resume a --ticks {ticks} --data-dir saves");
        Program::start(home.command(&line).env("PROBE_DRIFT", drift)).finish()
    };
    assert_eq!(resume(100, "").number("total"), 100.0);
    home.write("a.new", "mine");
    let resumed = resume(250, "");
    assert_eq!(home.read("a.new"), b"mine");
    assert!(resumed.number("total") == 250.0 && resumed.errors.is_empty(), "{resumed:?}");
    assert_eq!(home.run(&format!("{PROBE} --replay a")).out, resumed.out);
    assert_eq!(resume(10, "").out, resumed.out, "a small --ticks must not shorten the file");

    let original = home.read("a");
    let diverged = resume(300, "5");
    assert!(
        diverged.number("total") == 301.0 && diverged.errors.contains("kept as a.orig"),
        "{diverged:?}"
    );
    assert!(home.read("a.orig") == original);
}

#[test]
fn a_counter_is_still_saved_after_a_kill_and_not_over_that_of_another_run() {
    let home = Home::new();
    let line = format!("{PROBE} --count --data-dir saves");
    let saved = || home.run(&format!("{PROBE} --data-dir saves --ticks 0")).number("total");
    let recorded = || home.run(&format!("{PROBE} --replay a")).number("ticks");
    let mut game =
        Program::start(&mut home.command(&format!("{line} --slow --resume a --ticks 99999")));
    eventually("a second of play", || (saved() > 70.0).then_some(()));
    game.child.kill().unwrap();
    game.finish();
    let ticks = recorded() + 500.0;
    let resumed = home.run(&format!("{line} --resume a --ticks {ticks}"));
    assert!(saved() == ticks && !resumed.errors.contains("another run"), "{resumed:?}");

    home.run(&format!("{line} --ticks 1000")).value("total");
    let resumed = home.run(&format!("{line} --resume a --ticks {}", ticks + 50.0));
    assert!(
        saved() == ticks + 1000.0 && resumed.errors.matches("another run").count() == 1,
        "{resumed:?}"
    );
}

#[test]
fn a_damaged_replay_plays_up_to_the_damage_and_resumes_from_there() {
    let home = Home::new();
    home.run(&format!("{PROBE} --ticks 630 --record a")).value("ticks");
    let mut bytes = home.read("a");
    *bytes.iter_mut().nth_back(20).unwrap() ^= 1;
    home.write("a", &bytes);
    let played = home.run(&format!("{PROBE} --replay a"));
    assert!(played.number("ticks") == 600.0 && played.errors.contains("damaged"), "{played:?}");
    assert!(played.errors.contains("up to tick 600"), "{played:?}");
    // As a kill in the middle of an earlier start would have left it.
    home.write("a.carom-draft", [0; 9999]);
    home.run(&format!("{PROBE} --resume a --ticks 700")).value("ticks");
    assert!(home.read("a.orig") == bytes && !home.0.join("a.carom-draft").exists());
    let played = home.run(&format!("{PROBE} --replay a"));
    assert!(played.number("ticks") == 700.0 && played.errors.is_empty(), "{played:?}");
}

#[test]
fn an_hour_of_tetris_takes_under_a_megabyte() {
    // The bot's moves follow from the seed, so a busy player's keys are pressed here.
    let home = Home::new();
    let path = home.0.join("a");
    let mut test = engine::Harness::<tetris::Tetris>::new(
        tetris::config(),
        &["--play", "--record", path.to_str().unwrap()],
    )
    .unwrap();
    use engine::Key::{C, Down, Left, Right, X, Z};
    for key in [Left, X, Right, Down, Z, Left, Right, C, Right, X].into_iter().cycle().take(36_000)
    {
        test.tap(key).ticks(4);
    }
    assert_eq!(test.context().ticks(), 216_000);
    assert!((400_000..1_000_000).contains(&home.read("a").len()), "{}", home.read("a").len());
}

#[test]
fn a_second_copy_of_tetris_claims_no_false_record() {
    let home = Home::new();
    let arguments = ["--play", "--size", "320x200", "--data-dir", home.0.to_str().unwrap()];
    let open = || engine::Harness::<tetris::Tetris>::new(tetris::config(), &arguments).unwrap();
    let (mut first, mut second) = (open(), open());
    let saves = &mut first.context().saves;
    engine::Scores::highest(saves, "marathon").add(saves, "Ada", 99_999);
    first.ticks(1);
    // A copy that starts now knows the record from the file, and must show the very same.
    let pictures = [&mut second, &mut open()].map(|test| {
        while test.game.round.end.is_none() {
            test.tap(engine::Key::Space);
        }
        test.until(600, |game| game.screen == tetris::Screen::Results).ticks(2).image().unwrap()
    });
    assert!(pictures[0] == pictures[1]);
}
