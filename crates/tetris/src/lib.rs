//! Tetris, on a lake at dusk: each line that is cleared sends up a lantern.
//!
//! [`rules`] and [`bot`] are the game alone. The rest is how it uses the engine: `game` turns input
//! into buttons and passes the round's events to `look` and `sound`, and `menus` holds the screens.
//! `versus` does the same for a match, at one machine or online.

pub mod bot;
mod controls;
mod figures;
mod game;
mod gestures;
mod look;
mod menus;
mod options;
pub mod rules;
mod sound;
mod versus;

pub use game::{Screen, Tetris};
pub use look::Targets;

use engine::prelude::*;

/// The window and the flags.
pub fn config() -> Config {
    let config = Config::new("Tetris")
        .version(env!("CARGO_PKG_VERSION"))
        .size(600.0, 600.0)
        .scale(Scale::Expand)
        .window(960, 600)
        .icon(include_bytes!("../icon.png"))
        .snapshots::<Tetris>()
        .flag("play", "Skip the title")
        .flag("autoplay", "Skip the title and let the bot play")
        .option("mode", "NAME", "marathon, sprint, ultra or versus")
        .option("bot", "NAME", "The opponent in versus: easy, normal, hard, expert or master")
        .option("level", "N", "The level at which a Marathon starts, from 1 to 20");
    netplay::configure(config)
}
