//! Runs a game from its command line: joins a session to sound, pictures and captures.

mod capture;
mod debug;
#[cfg(not(target_arch = "wasm32"))]
mod headless;
mod meter;
mod overlay;
pub(crate) mod pacer;
mod painter;
mod runner;

pub(crate) use debug::Debugger;
pub(crate) use painter::{Painter, Shot};
pub(crate) use runner::Runner;

use crate::base::error::{Error, Result, say};
use crate::saves::Saves;
use crate::session::{Config, Context, Game, Options, Session};
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

/// [`Game::load`], with the game's type left behind so that the loop is compiled only once.
type Loader = fn(&mut Context) -> Result<Box<dyn Game>>;

/// Runs a game, as its command line says. `--help` lists the flags that every game gets.
///
/// A bad flag gives status 2, and any other failure 1. If the game panics, the replay up to that
/// tick is saved, and a message gives the command that plays it.
pub fn run<G: Game>(config: Config) -> ExitCode {
    match launch(config, |cx| Ok(Box::new(G::load(cx)?))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            say(format_args!("error: {error}"));
            error.exit_status().into()
        }
    }
}

fn launch(config: Config, load: Loader) -> Result<()> {
    let options = Options::parse(&config, std::env::args_os().skip(1))?;
    if options.help {
        print(&Options::help(&config));
        return Ok(());
    }
    let mut session = Session::new(config, options, Saves::default())?;
    catch_unwind(AssertUnwindSafe(|| play(&mut session, load)))
        .unwrap_or_else(|_| Err(crashed(&mut session)))
}

fn play(session: &mut Session, load: Loader) -> Result<()> {
    let game = session.start(load)?;
    if session.cx.quitting {
        return session.finish(Some(session.checksum(&*game)));
    }
    let mut runner = Runner::new(session, game, load)?;
    let played = if runner.session.options.headless {
        headless::run(&mut runner)
    } else {
        crate::platform::run(&mut runner)
    };
    runner.finish(played)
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

/// Writes a line to standard output, which may be a closed pipe.
fn print(line: &str) {
    _ = writeln!(std::io::stdout(), "{line}");
}
