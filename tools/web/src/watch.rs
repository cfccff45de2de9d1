//! `carom watch`: rebuilds on each save, and has the new build resume the old one's recording.

use crate::{Result, cargo, help};
use lexopt::{Arg, Parser};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant, SystemTime};

const HELP: &str =
    "Plays the game. When a source file is saved, it builds the game again and brings
it back at the same moment, in the same place on the screen. It ends when the game is closed.

Usage: carom watch [-p PACKAGE] [--bin NAME] [--example NAME] [-- FLAGS FOR THE GAME]

The run is recorded in the build folder, and starts afresh with each `carom watch`. To keep it, give
the game `--resume FILE`. If the package has a feature called `checkpoints`, that is turned on.

These go to `cargo build`: -p, --bin, --example, --features, --all-features, --no-default-features,
--manifest-path, --locked and --offline.";

const POLL: Duration = Duration::from_millis(50);
/// A game that has not quit this long after being asked is stuck, and is killed.
const QUIT_WAIT: Duration = Duration::from_secs(10);
/// The status of a game that was given a bad flag.
const USAGE: i32 = 2;

pub fn run(mut parser: Parser) -> Result<()> {
    let mut flags = Vec::new();
    let mut game_flags = Vec::new();
    loop {
        if let Some(mut rest) = parser.try_raw_args()
            && rest.next_if(|argument| argument == "--").is_some()
        {
            game_flags.extend(rest);
        }
        match parser.next()? {
            None => break,
            Some(Arg::Long("help") | Arg::Short('h')) => return help(HELP),
            Some(argument) => cargo::Flag::of(argument)?.add_to(&mut flags, &mut parser)?,
        }
    }
    let root = cargo::workspace(&flags)?;
    // A game can keep its checkpoints behind this feature, so that other builds go without serde.
    if cargo::has_feature(&flags, "checkpoints") {
        flags.push("--features=checkpoints".into());
    }
    let mut watch = Watch { flags, game_flags, game: None, started: None, is_closed: false };
    let mut built = None;
    while !watch.is_closed()? {
        // They are listed before the build, so a save during it starts another.
        let now = Some(sources(&root));
        if built != now {
            built = now;
            watch.rebuild()?;
        }
        std::thread::sleep(POLL);
    }
    Ok(())
}

struct Watch {
    flags: Vec<OsString>,
    game_flags: Vec<OsString>,
    game: Option<Child>,
    /// When the program that was last started had been built.
    started: Option<SystemTime>,
    is_closed: bool,
}

impl Watch {
    /// Whether the player has closed the game. After a crash, the next save brings it back.
    fn is_closed(&mut self) -> Result<bool> {
        let Some(game) = &mut self.game else { return Ok(self.is_closed) };
        let Some(status) = game.try_wait()? else { return Ok(false) };
        self.game = None;
        if status.code() == Some(USAGE) {
            return Err("the game refused its flags".into());
        }
        if !status.success() {
            eprintln!("carom: the game has stopped; it comes back with the next save");
        }
        self.is_closed = status.success();
        Ok(self.is_closed)
    }

    fn rebuild(&mut self) -> Result<()> {
        let Ok(messages) = cargo::messages(cargo::build_command().args(&self.flags)) else {
            eprintln!("carom: the build failed; it is tried again with the next save");
            return Ok(());
        };
        let [program] = &cargo::programs(&messages)[..] else {
            return Err(
                "that does not build just one program; name it with -p, --bin or --example".into(),
            );
        };
        // Another cargo command may have built the change first, so the file says whether it is new.
        let built = program.path.metadata()?.modified()?;
        if self.is_closed()? || self.game.is_some() && self.started == Some(built) {
            return Ok(());
        }
        self.stop()?;
        self.start(program, built)
    }

    /// A game quits when its standard input closes, and finishes its recording first.
    fn stop(&mut self) -> Result<()> {
        let Some(mut game) = self.game.take() else { return Ok(()) };
        drop(game.stdin.take());
        let asked = Instant::now();
        while game.try_wait()?.is_none() {
            if asked.elapsed() > QUIT_WAIT {
                game.kill()?;
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        Ok(())
    }

    fn start(&mut self, program: &cargo::Program, built: SystemTime) -> Result<()> {
        let folder = program.path.with_file_name("carom-watch").join(&program.name);
        if self.started.replace(built).is_none() {
            _ = std::fs::remove_dir_all(&folder);
        }
        std::fs::create_dir_all(&folder)?;
        // Windows lets nobody replace a program that is running, as the next build must.
        let mut path = program.path.clone();
        if cfg!(windows) {
            path = folder.join(&program.name).with_extension("exe");
            std::fs::copy(&program.path, &path)?;
        }
        let mut game = Command::new(&path);
        // Of two `--resume`s the later one counts, so the user's wins.
        game.arg("--resume").arg(folder.join("run.replay")).arg("--watched").args(&self.game_flags);
        let started = game.stdin(Stdio::piped()).spawn();
        self.game =
            Some(started.map_err(|why| format!("{} cannot be run: {why}", path.display()))?);
        eprintln!("carom: playing {}", program.name);
        Ok(())
    }
}

/// The Rust files and the manifests under a folder, with when each was saved. Assets are left to
/// the game, which reloads them itself.
fn sources(root: &Path) -> BTreeMap<PathBuf, Option<SystemTime>> {
    let mut files = BTreeMap::new();
    let mut folders = vec![root.to_path_buf()];
    while let Some(folder) = folders.pop() {
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            let path = entry.path();
            let name = entry.file_name();
            let name = name.to_string_lossy();
            if name.starts_with('.') || ["target", "node_modules"].contains(&&*name) {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                // Cargo tags its build folder, whatever that is called.
                if !path.join("CACHEDIR.TAG").exists() {
                    folders.push(path);
                }
            } else if name.ends_with(".rs") || name == "Cargo.toml" {
                let saved = path.metadata().and_then(|file| file.modified()).ok();
                files.insert(path, saved);
            }
        }
    }
    files
}
