//! The Windows builds, under Wine. `.ci/platforms windows` makes them, and runs these tests.

use crate::desktop::{Desktop, difference};
use crate::program::{Outcome, Program, ROOT, eventually};
use engine::prelude::*;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A desktop with a Windows disk. There is one disk, so these tests take turns.
pub struct Wine {
    pub desktop: Desktop,
    _turn: MutexGuard<'static, ()>,
}

impl Wine {
    pub fn new() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        Self { desktop: Desktop::new(), _turn: turn }
    }

    fn disk() -> PathBuf {
        Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("wine")
    }

    /// `line` is the name of a program in the folder `CAROM_WINDOWS`, and its flags.
    pub fn command(&self, line: &str) -> Command {
        let folder = std::env::var("CAROM_WINDOWS").expect("CAROM_WINDOWS should name a folder");
        let mut words = line.split_whitespace();
        let mut command = self.desktop.command("%wine");
        command.arg(format!("{folder}/{}.exe", words.next().unwrap())).args(words);
        command.env("CAROM_WINE", Self::disk()).env("CAROM_NETWORK", "loopback");
        command
    }

    pub fn run(&self, line: &str) -> Outcome {
        Program::start(&mut self.command(line)).finish()
    }

    /// Starts a game in a window. Each backend that is passed over costs seconds, so one is named.
    pub fn open(&mut self, line: &str, backend: &str) -> Program {
        let mut command = self.command(line);
        self.desktop.open_command(command.env("WGPU_BACKEND", backend))
    }

    /// Where Windows keeps a game's saves.
    fn data_folder(game: &str) -> PathBuf {
        let users = Self::disk().join("drive_c/users").read_dir().unwrap();
        let user = users.flatten().find(|user| user.file_name() != "Public").unwrap();
        user.path().join("AppData/Roaming/carom").join(game)
    }

    /// Closes the window, and checks that Linux plays its recording to the same end.
    fn finish(&self, game: Program, name: &str) -> Outcome {
        let played = self.desktop.close(game);
        let replayed = self.desktop.home.run(&format!("@{name} --headless --replay run"));
        assert_eq!(played.value("checksum"), replayed.value("checksum"), "{played:?}");
        played
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        _ = self.desktop.command("%wine --stop").env("CAROM_WINE", Self::disk()).status();
    }
}

#[test]
#[ignore = "needs the Windows builds"]
fn linuxs_replays_give_the_same_checksums() {
    let wine = Wine::new();
    for (game, progress) in [("tetris", "lines"), ("breakout", "score")] {
        let line = format!("@{game} --headless --autoplay --seed 7 --ticks 1500 --record run");
        let recorded = wine.desktop.home.run(&line);
        assert!(recorded.number(progress) > 0.0, "{recorded:?}");
        let played = wine.run(&format!("{game} --headless --replay run"));
        assert_eq!((played.status, &played.out), (Some(0), &recorded.out), "{played:?}");
    }
}

#[test]
#[ignore = "needs the Windows builds"]
fn tetris_is_played_by_keys_and_keeps_a_score_across_a_restart() {
    let mut wine = Wine::new();
    assert_eq!(wine.run("tetris --help").status, Some(0));
    let folder = Wine::data_folder("tetris");
    _ = std::fs::remove_dir_all(&folder);
    let saves = || std::fs::read_to_string(folder.join("saves.txt")).unwrap_or_default();

    let game = wine.open("tetris --play --seed 1 --size 320x200 --record run --stats", "vulkan");
    eventually("the game to be lost", || {
        wine.desktop.act("key space sleep 0.1");
        saves().contains("player.reserved-score").then_some(())
    });
    let score = wine.finish(game, "tetris").number("score");
    assert!(score > 0.0);

    // The next run enters the score in the table, which it can do only if it has read it back.
    let game = wine.open("tetris --size 320x200", "vulkan");
    let is_the_score =
        |row: &str| row.starts_with("marathon.") && row.contains(&format!("= {score}"));
    eventually("the score in the table", || saves().lines().any(is_the_score).then_some(()));
    assert_eq!(wine.desktop.close(game).status, Some(0));
}

#[test]
#[ignore = "needs the Windows builds"]
fn breakout_is_played_by_keys_on_opengl_when_dx12_cannot_build_its_pipelines() {
    let mut wine = Wine::new();
    // Wine 8 has a DX12 device, and a shader compiler that refuses ours.
    let line = "breakout --play --seed 1 --size 320x180 --quality low --data-dir data --record run --stats";
    let mut game = wine.open(line, "dx12,gl");
    game.warns("drawing with gl, since dx12 failed");
    eventually("a point", || {
        wine.desktop.act("key Left space sleep 0.3");
        (wine.desktop.home.run("@breakout --headless --replay run").number("score") > 0.0)
            .then_some(())
    });
    assert!(wine.finish(game, "breakout").number("score") > 0.0);
}

#[test]
#[ignore = "needs the Windows builds"]
fn a_picture_is_as_on_linux_and_a_name_in_the_wrong_case_is_warned_of() {
    let wine = Wine::new();
    let home = &wine.desktop.home;
    std::fs::copy(format!("{ROOT}/assets/triangle/fill.wgsl"), home.0.join("Fill.wgsl")).unwrap();
    let line = "triangle --headless --ticks 1";
    let loaded = wine.run(&format!("{line} --assets ."));
    assert!(loaded.errors.contains("call it `Fill.wgsl`"), "{loaded:?}");

    home.run(&format!("@{line} --size 160x90 --screenshot linux.png")).value("ticks");
    // No backend is named, so this takes the way that a player's game does.
    wine.run(&format!("{line} --size 160x90 --screenshot windows.png")).value("ticks");
    let [linux, windows] = ["linux.png", "windows.png"].map(|name| Image::decode(&home.read(name)));
    assert!(difference(&linux.unwrap(), &windows.unwrap()) < 0.01);
}
