//! What is kept between runs: the player's choices and the high scores.

use crate::bot::Strength;
use crate::figures::{points, stopwatch};
use crate::rules::{End, Handling, Mode, Round};
use engine::{Context, Error, Result, Saves, Scores};
use std::fmt::{Display, from_fn};
use std::ops::RangeInclusive;

pub const LEVELS: RangeInclusive<u32> = 1..=20;
/// In ticks, as in [`Handling`].
pub const DELAYS: RangeInclusive<u32> = 2..=20;
pub const REPEATS: RangeInclusive<u32> = 0..=6;

/// The names under which each player's delay and repeat are saved.
const HANDLING_KEYS: [[&str; 2]; 2] = [["das", "arr"], ["das-2", "arr-2"]];

#[derive(Clone, Copy, PartialEq)]
pub struct Options {
    /// One of [`Mode::ALL`].
    pub mode: Mode,
    /// Where a Marathon starts.
    pub level: u32,
    /// The player's, and that of a second player at this machine.
    pub handlings: [Handling; 2],
    pub ghost: bool,
    /// Of the bot in a match.
    pub strength: Strength,
}

impl Options {
    /// The flags come first, then what was saved, then the defaults.
    pub fn load(cx: &mut Context) -> Result<Self> {
        let mode = cx.option("mode")?;
        let level = cx.option("level")?;
        let strength = cx.option("bot")?;
        if let Some(level) = level.filter(|level| !LEVELS.contains(level)) {
            return Err(Error::usage(format_args!("--level is from 1 to 20, not {level}")));
        }
        let saved =
            |key, range: RangeInclusive<u32>| cx.saves.get(key).filter(|n| range.contains(n));
        let for_one = |mode: &Mode| Mode::ALL.contains(mode);
        let saved_mode = cx.saves.get("mode").filter(for_one);
        let usual = Handling::default();
        Ok(Self {
            mode: mode.filter(for_one).or(saved_mode).unwrap_or_default(),
            level: level.or(saved("level", LEVELS)).unwrap_or(1),
            handlings: HANDLING_KEYS.map(|[delay, repeat]| Handling {
                delay: saved(delay, DELAYS).unwrap_or(usual.delay),
                repeat: saved(repeat, REPEATS).unwrap_or(usual.repeat),
            }),
            ghost: cx.saves.get("ghost").unwrap_or(true),
            strength: strength.or(cx.saves.get("bot")).unwrap_or_default(),
        })
    }

    pub fn save(&self, saves: &mut Saves) {
        saves.set("mode", self.mode.name());
        saves.set("level", self.level);
        for (handling, [delay, repeat]) in self.handlings.iter().zip(HANDLING_KEYS) {
            saves.set(delay, handling.delay);
            saves.set(repeat, handling.repeat);
        }
        saves.set("ghost", self.ghost);
        saves.set("bot", self.strength.name());
    }

    pub fn round(&self, seed: u64) -> Round {
        Round::new(self.mode, if self.mode == Mode::Marathon { self.level } else { 1 }, seed)
    }
}

/// The table of each mode, in the order of [`Mode::ALL`].
pub fn tables(saves: &Saves) -> [Scores; 3] {
    [
        Scores::highest(saves, "marathon"),
        Scores::lowest(saves, "sprint"),
        Scores::highest(saves, "ultra"),
    ]
}

/// What a round would enter in its table: points, or the ticks of a Sprint that was finished.
pub fn result(round: &Round) -> Option<i64> {
    match round.mode {
        Mode::Sprint if round.end == Some(End::Finished) => Some(round.ticks.into()),
        Mode::Sprint => None,
        _ => i64::try_from(round.tally.score).ok().filter(|&score| score > 0),
    }
}

/// A value from a table, as the player reads it.
pub fn written(mode: Mode, value: i64) -> impl Display {
    from_fn(move |f| match mode {
        Mode::Sprint => stopwatch(value as u32).fmt(f),
        _ => points(value as u64).fmt(f),
    })
}
