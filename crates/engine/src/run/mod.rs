//! Runs a game from its command line: joins a session to sound, pictures and captures.

mod capture;
mod debug;
mod headless;
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
mod host;
mod meter;
mod overlay;
pub(crate) mod pacer;
mod painter;
mod runner;

pub(crate) use debug::Debugger;
pub(crate) use painter::{Painter, Shot};
pub(crate) use runner::Runner;

use crate::base::error::Result;
use crate::saves::Saves;
use crate::session::{Config, Context, Game, Options, Session};
use std::process::ExitCode;

/// [`Game::load`], with the game's type left behind so that the loop is compiled only once.
type Loader = fn(&mut Context) -> Result<Box<dyn Game>>;

/// Runs a game, as its command line says. `--help` lists the flags that every game gets.
///
/// A bad flag gives status 2, and any other failure 1. If the game panics, the replay up to that
/// tick is saved, and a message gives the command that plays it.
///
/// In a browser the flags come from the address, as `?args=--seed+1`, and this returns at once
/// while the game plays on.
pub fn run<G: Game>(config: Config) -> ExitCode {
    match launch(config, |cx| Ok(Box::new(G::load(cx)?))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            host::report(&error);
            error.exit_status().into()
        }
    }
}

fn launch(config: Config, load: Loader) -> Result<()> {
    let options = Options::parse(&config, host::arguments())?;
    if options.help {
        host::print(&Options::help(&config));
        return Ok(());
    }
    host::run(Session::new(config, options, Saves::default())?, load)
}

/// Plays a run that needs no window to its end, and gives back one that does.
fn start(session: &mut Session, load: Loader) -> Result<Option<Runner<'_>>> {
    let game = session.start(load)?;
    if session.cx.quitting {
        print_kept(session);
        return session.finish(Some(session.checksum(&*game))).map(|()| None);
    }
    let mut runner = Runner::new(session, game, load)?;
    if !runner.session.options.headless {
        return Ok(Some(runner));
    }
    let played = headless::run(&mut runner);
    runner.finish(played).map(|()| None)
}

/// A browser has no standard output, so what [`Context::print`] wrote was kept until the end.
fn print_kept(session: &mut Session) {
    if let Some(text) = session.cx.printed.take().filter(|text| !text.is_empty()) {
        host::print(String::from_utf8_lossy(&text).trim_end());
    }
}
