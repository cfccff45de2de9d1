//! Resuming after a rebuild.

use crate::program::{Home, Outcome, Program, binary};
use std::path::PathBuf;

fn walker(home: &Home) -> PathBuf {
    home.0.join("walker").with_extension(std::env::consts::EXE_EXTENSION)
}

/// A copy of a program has another time, so the engine takes it for another build.
fn rebuild(home: &Home) {
    _ = std::fs::remove_file(walker(home));
    if cfg!(unix) {
        // Were it written here, another test's fork could hold it open, and it would not start.
        let copied = home.command("cp").arg(binary("probe")).arg(walker(home)).status();
        assert!(copied.unwrap().success());
    } else {
        std::fs::write(walker(home), std::fs::read(binary("probe")).unwrap()).unwrap();
    }
}

/// `edits` are variables of the environment, which stand for changes to the game's code.
fn walk(home: &Home, edits: &str, flags: &str) -> Outcome {
    let mut command = home.command_for(walker(home));
    command.arg("--headless").args(flags.split_whitespace()).env("WALKER", "1");
    command.envs(edits.split_whitespace().map(|edit| edit.split_once('=').unwrap()));
    Program::start(&mut command).finish()
}

#[test]
fn after_a_rebuild_the_hero_is_where_he_was_and_the_recording_goes_on() {
    let home = Home::new();
    rebuild(&home);
    assert_eq!(walk(&home, "", "--resume a --ticks 700").number("x"), 700.0);
    let same = walk(&home, "", "--resume a --ticks 1000");
    assert!(same.number("x") == 1000.0 && same.errors.is_empty(), "{same:?}");

    let original = home.read("a");
    for (speed, ticks, x) in [(5, 1100, 1500.0), (10, 1200, 2500.0)] {
        rebuild(&home);
        let edit = format!("WALKER_SPEED={speed}");
        let resumed = walk(&home, &edit, &format!("--resume a --ticks {ticks}"));
        assert!(
            resumed.number("x") == x && resumed.errors.contains("kept as a.orig"),
            "{resumed:?}"
        );
        assert!(home.read("a.orig") == original && !home.0.join("a.orig2").exists());
        assert_eq!(walk(&home, &edit, "--replay a").out, resumed.out);
    }
    // The recording needs no checkpoint.
    std::fs::remove_dir_all(home.0.join("a.checkpoints")).unwrap();
    assert_eq!(walk(&home, "WALKER_SPEED=10", "--resume a --ticks 1201").number("x"), 2510.0);

    rebuild(&home);
    let grown = walk(&home, "WALKER=2 WALKER_SPEED=2", "--resume a --ticks 1300");
    assert!(grown.number("x") == 2600.0 && grown.errors.contains("no longer decodes"), "{grown:?}");
    assert_eq!(walk(&home, "WALKER=2 WALKER_SPEED=2", "--replay a").out, grown.out);
}

#[test]
fn a_run_resumes_just_before_its_crash() {
    let home = Home::new();
    rebuild(&home);
    let crash = "WALKER_CRASH=777";
    for _ in 0..2 {
        walk(&home, crash, "--resume a --ticks 900").assert_fails(1, "crashed in tick 777");
    }
    walk(&home, crash, "--resume a --resume-at 778 --ticks 1").assert_fails(2, "last tick, 777");
    assert_eq!(walk(&home, crash, "--resume a --resume-at 776 --ticks 1").number("x"), 776.0);
    walk(&home, crash, "--replay a.orig").assert_fails(1, "crashed in tick 777");
}
