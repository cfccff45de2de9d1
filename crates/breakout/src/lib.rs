//! Breakout on a lit table, with loose pieces, explosions and levels that a player can write.
//!
//! [`rules`] is the whole game, and knows no screen or speaker. [`Breakout`] feeds it the player's
//! input, and turns the events of each tick into sound and light. It also has a level editor.
//! Start at `update` in `game.rs`, and then at [`rules::Run::tick`].

mod editor;
mod game;
mod library;
mod look;
mod menus;
pub mod rules;
mod sound;

pub use game::{Breakout, Screen};

use engine::prelude::*;

/// The game's name, size, files and flags.
#[allow(clippy::let_and_return, reason = "a feature adds a line before the return")]
pub fn config() -> Config {
    let config = Config::new("Breakout")
        .version(env!("CARGO_PKG_VERSION"))
        .scale(Scale::Expand)
        .size(600.0, 540.0)
        .window(960, 540)
        .min_window(320, 240)
        .icon(include_bytes!("../icon.png"))
        .assets(engine::assets!("$CARGO_MANIFEST_DIR/../../assets/breakout"))
        .snapshots::<Breakout>()
        .flag("play", "Skip the title")
        .flag("autoplay", "Start at once, and let the bot play")
        .option("mode", "MODE", "arcade or classic")
        .option("start", "N", "Begin Arcade at level N")
        .option("level", "FILE", "Play a level file, and reload it when it is saved")
        .option("link", "CODE", "Play the level of a shared link");
    // Checkpoints let `carom watch` go on from the same state after a rebuild.
    #[cfg(feature = "checkpoints")]
    let config = config.checkpoints::<Breakout>();
    config
}
