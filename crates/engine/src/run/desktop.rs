//! A run as a process, with a command line and standard streams.

use super::{Loader, start};
use crate::base::error::{Error, Result, say};
use crate::session::Session;
use std::ffi::OsString;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub(super) fn arguments() -> impl Iterator<Item = OsString> {
    std::env::args_os().skip(1)
}

pub(super) fn run(mut session: Session, load: Loader) -> Result<()> {
    let play = || start(&mut session, load)?.map_or(Ok(()), crate::platform::run);
    catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(|_| Err(crashed(&mut session)))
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

fn crashed(session: &mut Session) -> Error {
    let tick = session.cx.ticks();
    let remedy = match session.save_crash() {
        Ok(path) => {
            let program = std::env::args_os().next().unwrap_or_default();
            let [program, path] = [program.as_ref(), &*path]
                .map(|path: &std::path::Path| quoted(&path.to_string_lossy()));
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
