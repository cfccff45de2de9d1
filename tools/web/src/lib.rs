//! The `carom` command: it makes a project, rebuilds a running game, and packs one for players.
//!
//! Start at `dispatch`. Each command is a module with a `run`, and `cargo` does their building.

mod bindgen;
mod cargo;
mod new;
#[cfg(feature = "pack")]
mod pack;
mod watch;
mod web;

use lexopt::{Arg, Parser};
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const HELP: &str = "Usage: carom COMMAND

  new NAME  Make a project
  watch     Play the game, and bring it back at the same moment after each change to its code
  web       Build the game for the browser
  pack      Make the archive that a player downloads, for Windows, macOS, Linux or the web

`carom COMMAND --help` lists a command's flags.";

/// Runs the command. A mistake in the arguments gives status 2, and any other failure 1.
pub fn main(arguments: impl Iterator<Item = OsString>) -> ExitCode {
    let Err(error) = dispatch(Parser::from_args(arguments)) else { return ExitCode::SUCCESS };
    if error.is::<lexopt::Error>() {
        eprintln!("error: {error}; try --help");
        ExitCode::from(2)
    } else {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    }
}

fn dispatch(mut parser: Parser) -> Result<()> {
    match parser.next()? {
        Some(Arg::Value(command)) if command == "new" => new::run(parser),
        Some(Arg::Value(command)) if command == "watch" => watch::run(parser),
        Some(Arg::Value(command)) if command == "web" => web::run(parser),
        #[cfg(feature = "pack")]
        Some(Arg::Value(command)) if command == "pack" => pack::run(parser),
        Some(Arg::Long("help") | Arg::Short('h')) | None => help(HELP),
        Some(other) => Err(other.unexpected().into()),
    }
}

fn help(text: &str) -> Result<()> {
    println!("{text}");
    Ok(())
}

#[cfg(feature = "pack")]
fn read(path: &Path) -> Result<Vec<u8>> {
    Ok(std::fs::read(path).map_err(|why| format!("{} cannot be read: {why}", path.display()))?)
}

/// Writes a file and the folders above it. One that has these bytes is left alone, so that cargo
/// sees no change.
fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    if std::fs::read(path).is_ok_and(|old| old == bytes.as_ref()) {
        return Ok(());
    }
    let written = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    let written = written.and_then(|()| std::fs::write(path, bytes));
    Ok(written.map_err(|why| format!("{} cannot be written: {why}", path.display()))?)
}
