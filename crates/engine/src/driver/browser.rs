//! A run in a web page, where `main` returns and the browser calls the loop.

use super::run::BoxedGame;
use super::{Driver, Run};
use crate::base::error::{Error, Result};
use crate::platform::{self, page};

pub(super) fn arguments() -> Vec<String> {
    // A panic stops a WebAssembly program on the spot, so it is told from the hook.
    std::panic::set_hook(Box::new(|panic| {
        report(&Error::new(format_args!("the game crashed: {panic}")));
    }));
    platform::browser::arguments()
}

pub(super) fn run(mut driver: Driver<BoxedGame>) -> Result<()> {
    if driver.options.screenshot.is_some() {
        return Err(Error::usage("a browser cannot write the file of --screenshot"));
    }
    driver.simulation.cx.printed = Some(Vec::new());
    match Run::start(Box::leak(Box::new(driver)))? {
        Some(run) => platform::spawn(run, conclude)?,
        None => conclude(&Ok(())),
    }
    Ok(())
}

fn conclude(result: &Result<()>) {
    match result {
        Ok(()) => page::announce("ended", ""),
        Err(error) => report(error),
    }
}

pub(super) fn report(error: &Error) {
    web_sys::console::error_1(&format!("error: {error}").into());
    page::announce("failed", &error.to_string());
}

pub(super) fn print(text: &str) {
    web_sys::console::log_1(&text.into());
    page::announce("printed", text);
}
