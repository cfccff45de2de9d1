//! Runs a game from its command line. [`run`] is where a game's `main` leads.
//!
//! A headless run is played to its end here. One with a window is handed to `platform`, whose event
//! loop then calls the driver.

use super::capture::Captures;
use super::painter::Offscreen;
use super::{Driver, Options, Pace, host};
use crate::base::Instant;
use crate::base::error::Result;
use crate::saves::Saves;
use crate::simulation::{AnyGame, Config, Game, GameType};
use std::process::ExitCode;
use std::time::Duration;

/// A paced headless run makes up for this much lost time, as a window does, and lets the rest go.
const MOST_LATE: Duration = Duration::from_millis(100);

pub(super) type BoxedGame = Box<dyn AnyGame>;

/// Runs a game, as its command line says. `--help` lists the flags that every game gets.
///
/// A bad flag gives status 2, and any other failure 1. If the game panics, the replay up to that
/// tick is saved, and a message gives the command that plays it.
///
/// In a browser the flags come from the address, as `?args=--seed+1`, and this returns at once
/// while the game plays on.
pub fn run<G: Game>(config: Config) -> ExitCode {
    match launch(config, GameType::boxed::<G>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            host::report(&error);
            error.exit_status().into()
        }
    }
}

fn launch(config: Config, game_type: GameType<BoxedGame>) -> Result<()> {
    let options = Options::parse(&config, host::arguments())?;
    if options.help {
        host::print(&Options::help(&config));
        return Ok(());
    }
    host::run(Driver::new(config, options, Saves::default(), game_type)?)
}

/// Waits until `due`, and gives the time from which the next wait counts.
fn sleep_until(due: Option<Instant>) -> Instant {
    let now = Instant::now();
    let due = due.unwrap_or(now);
    std::thread::sleep(due.saturating_duration_since(now));
    if now > due + MOST_LATE { now } else { due }
}

/// A game and its driver. The driver is borrowed, so that it outlives a panic and can save the
/// replay.
pub(crate) struct Run<'d> {
    pub driver: &'d mut Driver<BoxedGame>,
    pub game: BoxedGame,
}

impl<'d> Run<'d> {
    /// Plays a run that needs no window to its end, and gives back one that does.
    pub(super) fn start(driver: &'d mut Driver<BoxedGame>) -> Result<Option<Self>> {
        driver.serve_a_player();
        let game = driver.start()?;
        let mut run = Self { driver, game };
        if run.driver.simulation.cx.quitting {
            run.print_kept();
            run.driver.finish(Some(&run.game))?;
            return Ok(None);
        }
        let tick_rate = run.driver.simulation.cx.config.tick_rate;
        run.driver.outlets.captures = Captures::create(&run.driver.options, tick_rate)?;
        if !run.driver.options.headless {
            return Ok(Some(run));
        }
        let played = run.play_headless();
        run.finish(played)?;
        Ok(None)
    }

    fn play_headless(&mut self) -> Result<()> {
        let renders = self.driver.options.stats || self.driver.simulation.cx.config.unpaced;
        let period = Duration::from_secs(1) / self.driver.simulation.cx.config.tick_rate;
        let mut due = None;
        while !self.driver.is_over() {
            self.driver.frame(&mut self.game, Pace::OneTick, renders.then_some(&mut Offscreen))?;
            // A browser cannot sleep.
            let is_paced = self.driver.is_real_time() && !cfg!(target_arch = "wasm32");
            due = if is_paced { Some(sleep_until(due) + period) } else { None };
        }
        self.last_frame()
    }

    /// Takes the picture of `--screenshot`, and lets the GPU go.
    pub fn last_frame(&mut self) -> Result<()> {
        let taken = match self.driver.options.screenshot.clone() {
            Some(path) => self.driver.screenshot(&self.game, &path),
            None => Ok(()),
        };
        self.driver.painter.detach();
        taken
    }

    /// Closes every file, whatever went wrong, and gives the first error.
    pub fn finish(mut self, played: Result<()>) -> Result<()> {
        self.print_kept();
        let recorded = self.driver.finish(Some(&self.game));
        let captured = std::mem::take(&mut self.driver.outlets.captures).finish();
        played.and(recorded).and(captured)?;
        let options = &self.driver.options;
        if options.headless || options.stats {
            let mut summary = self.driver.simulation.summary(&*self.game);
            if options.stats {
                self.driver.painter.meter.summarise(&mut summary);
            }
            host::print(&summary.0);
        }
        Ok(())
    }

    /// A browser has no standard output, so what `Context::print_and_quit` wrote was kept until the
    /// end.
    fn print_kept(&mut self) {
        let printed = self.driver.simulation.cx.printed.take();
        if let Some(text) = printed.filter(|text| !text.is_empty()) {
            host::print(String::from_utf8_lossy(&text).trim_end());
        }
    }
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        // Even after a panic, the GPU and the speakers go with the window.
        self.driver.painter.detach();
        self.driver.outlets.speakers = None;
    }
}
