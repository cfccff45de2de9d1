//! `--record`, `--replay` and `--resume`.

use crate::program::{Home, Program, ROOT, binary, eventually};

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
fn a_replay_of_format_1_still_plays() {
    let home = Home::new();
    std::fs::copy(format!("{ROOT}/tests/fixtures/probe-1.replay"), home.0.join("a")).unwrap();
    let played = home.run("@probe --headless --replay a");
    assert_eq!(
        played.out,
        std::fs::read_to_string(format!("{ROOT}/tests/fixtures/probe-1.txt")).unwrap(),
        "{played:?}"
    );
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
fn a_crash_leaves_the_command_that_repeats_it() {
    let home = Home::new();
    let crash = home.run(&format!("{PROBE} --crash 77 --ticks 200 --data-dir player's"));
    crash.assert_fails(1, "crashed in tick 77");
    let command = format!("{} --headless", crash.errors.lines().last().unwrap());
    Program::start(home.command("sh -c").arg(command))
        .finish()
        .assert_fails(1, "crashed in tick 77");
    assert!(crash.errors.contains(binary("probe").to_str().unwrap()));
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

    let (original, saves) = (home.read("a"), home.read("saves/saves.txt"));
    let diverged = resume(300, "5");
    assert!(
        diverged.number("total") == 301.0 && diverged.errors.contains("kept as a.orig"),
        "{diverged:?}"
    );
    assert!(home.read("a.orig") == original && home.read("saves/saves.txt") == saves);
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
