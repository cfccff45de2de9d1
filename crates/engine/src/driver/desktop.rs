//! A run as a process, with a command line and standard streams.

use super::run::BoxedGame;
use super::{Driver, Run};
use crate::base::checksum::Checksum;
use crate::base::error::{Error, Result, say, warn};
use crate::files::unwritable;
use std::ffi::OsString;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

pub(super) fn arguments() -> impl Iterator<Item = OsString> {
    std::env::args_os().skip(1)
}

pub(super) fn run(mut driver: Driver<BoxedGame>) -> Result<()> {
    let play = || match Run::start(&mut driver)? {
        Some(run) => crate::platform::run(run),
        None => Ok(()),
    };
    catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(|_| Err(crashed(&mut driver)))
}

pub(super) fn report(error: &Error) {
    say(format_args!("error: {error}"));
    // A game that is built to have no console has nowhere else to say it.
    #[cfg(windows)]
    if std::os::windows::io::AsRawHandle::as_raw_handle(&std::io::stderr()).is_null() {
        let path = std::env::temp_dir().join("carom-error.txt");
        _ = std::fs::write(&path, format!("error: {error}"))
            .and_then(|()| std::process::Command::new("notepad").arg(&path).spawn());
    }
}

/// Writes a line to standard output, which may be a closed pipe.
pub(super) fn print(line: &str) {
    _ = writeln!(std::io::stdout(), "{line}");
}

/// Saves the replay that leads to a panic.
fn save_crash(driver: &mut Driver<BoxedGame>) -> Result<PathBuf> {
    driver.finish(None).unwrap_or_else(warn);
    if let Some(path) = &driver.options.replay
        && driver.is_replay
    {
        return Ok(path.clone());
    }
    let bytes = driver.timeline.journal.to_bytes();
    let name = format!("crash-{:08x}.replay", Checksum::default().add(&bytes).value() as u32);
    let path = driver.folder().join(name);
    std::fs::create_dir_all(driver.folder())
        .and_then(|()| std::fs::write(&path, bytes))
        .map_err(unwritable(&path))?;
    Ok(path)
}

fn crashed(driver: &mut Driver<BoxedGame>) -> Error {
    let tick = driver.ticks();
    let remedy = match save_crash(driver) {
        Ok(path) => {
            let program = std::env::args_os().next().unwrap_or_default();
            let program = quoted(&program.to_string_lossy());
            let path = quoted(&path.to_string_lossy());
            format!("this plays the run up to there:\n    {program} --replay {path}")
        }
        Err(error) => format!("its replay was not saved: {error}"),
    };
    Error::new(format_args!("the game crashed in tick {tick}; {remedy}"))
}

/// A word as a shell takes it.
fn quoted(word: &str) -> String {
    if word.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c)) {
        word.into()
    } else if cfg!(windows) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
