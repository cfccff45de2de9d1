//! The keys that bend time, in dev builds and replays.

use super::Runner;
use crate::base::error::{Result, say, warn};
use crate::files::unwritable;
use crate::input::Key;

const REWIND_SECONDS: u64 = 5;

#[derive(Default)]
pub(crate) struct Debugger {
    pub overlay: bool,
    pub paused: bool,
    /// The speed is two to this power.
    gear: i32,
}

impl Debugger {
    pub const KEYS: [Key; 7] = [Key::F3, Key::F5, Key::F6, Key::F7, Key::F8, Key::F9, Key::F12];

    pub fn speed(&self) -> f32 {
        2_f32.powi(self.gear)
    }

    pub fn shows(&self) -> bool {
        self.overlay || self.paused || self.gear != 0
    }

    pub fn press(&mut self, key: Key, runner: &mut Runner) -> Result<()> {
        match key {
            Key::F3 => self.overlay ^= true,
            Key::F5 => self.paused ^= true,
            Key::F6 if !self.paused => self.paused = true,
            Key::F6 if !runner.session.is_over() => runner.tick()?,
            Key::F7 => self.gear = (self.gear - 1).max(-4),
            Key::F8 => self.gear = (self.gear + 1).min(4),
            Key::F9 if runner.session.cx.reloader.errors().next().is_some() => {
                warn("a rewind loads the game again, so mend the broken file first")
            }
            Key::F9 => {
                runner.rewind(REWIND_SECONDS * u64::from(runner.session.cx.config.tick_rate))?
            }
            Key::F12 => screenshot(runner).unwrap_or_else(warn),
            _ => {}
        }
        Ok(())
    }
}

fn screenshot(runner: &mut Runner) -> Result<()> {
    let folder = runner.session.folder();
    std::fs::create_dir_all(&folder).map_err(unwritable(&folder))?;
    let mut names = (1..).map(|number| folder.join(format!("screenshot-{number}.png")));
    let path = names.find(|path| !path.exists()).expect("the names never end");
    runner.screenshot(&path)?;
    say(format_args!("saved {}", path.display()));
    Ok(())
}
