//! The levels that can be played, which of them the player has chosen, and the records.

use crate::rules::{Level, Mode, Run};
use engine::prelude::*;
use std::path::PathBuf;
use std::rc::Rc;

/// The files `levels/01.txt` and onwards.
const ARCADE_LEVELS: u32 = 24;
/// Where the furthest level of Arcade that the player has come to is saved.
const REACHED: &str = "reached";

#[derive(Clone)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub struct Library {
    pub mode: Mode,
    /// The level at which Arcade begins, and the furthest at which it can.
    pub start: u32,
    pub reached: u32,
    pub arcade: Rc<[Level]>,
    classic: Rc<[Level]>,
    /// The file of `--level`, which stands in for the levels of either mode.
    custom: Option<(PathBuf, Rc<[Level]>)>,
    pub tables: [Scores; 2],
}

pub fn tables(saves: &Saves) -> [Scores; 2] {
    ["arcade", "classic"].map(|key| Scores::highest(saves, key))
}

impl Library {
    pub fn load(cx: &mut Context) -> Result<Self> {
        let start = cx.option("start")?.unwrap_or(1);
        if !(1..=ARCADE_LEVELS).contains(&start) {
            return Err(Error::usage(format_args!(
                "--start takes a level from 1 to {ARCADE_LEVELS}"
            )));
        }
        let custom = match cx.option::<PathBuf>("level")? {
            Some(path) => Some((path.clone(), [cx.read(&path, Level::parse)?].into())),
            None => None,
        };
        let mut read = |name: &str| cx.read(format!("levels/{name}.txt"), Level::parse);
        Ok(Self {
            arcade: (1..=ARCADE_LEVELS)
                .map(|number| read(&format!("{number:02}")))
                .collect::<Result<_>>()?,
            classic: [read("classic")?].into(),
            custom,
            mode: cx.option("mode")?.unwrap_or(Mode::Arcade),
            start,
            reached: cx.saves.get(REACHED).unwrap_or(1).clamp(start, ARCADE_LEVELS),
            tables: tables(&cx.saves),
        })
    }

    /// The level of `--level`.
    pub fn custom(&self) -> Option<&Level> {
        self.custom.as_ref().map(|(_, levels)| &levels[0])
    }

    /// Takes up the file of `--level` in the tick in which it is saved, and says whether it did.
    pub fn reload(&mut self, cx: &mut Context) -> bool {
        let Some((path, levels)) = &mut self.custom else { return false };
        let Some(level) = cx.reread(&*path, Level::parse) else { return false };
        *levels = [level].into();
        true
    }

    /// The game that the player has chosen.
    pub fn new_run(&self, cx: &mut Context) -> Run {
        let (levels, start) = match (&self.custom, self.mode) {
            (Some((_, levels)), _) => (levels, 1),
            (None, Mode::Classic) => (&self.classic, 1),
            (None, Mode::Arcade) => (&self.arcade, self.start),
        };
        Run::new(self.mode, levels.clone(), start, cx.rng.bits())
    }

    /// A game for the title screen to show off. The first three levels are too plain for that.
    pub fn demo(&self, cx: &mut Context) -> Run {
        let number = cx.rng.range(4..ARCADE_LEVELS + 1);
        Run::new(Mode::Arcade, self.arcade.clone(), number, cx.rng.bits())
    }

    /// Lets later games begin at the level that this one has come to.
    pub fn unlock(&mut self, cx: &mut Context, run: &Run) {
        if self.custom.is_none() && run.mode == Mode::Arcade && run.number > self.reached {
            self.reached = run.number;
            cx.saves.set(REACHED, self.reached);
        }
    }

    /// The high scores of the chosen mode.
    pub fn scores(&mut self) -> &mut Scores {
        &mut self.tables[self.mode as usize]
    }

    /// The score to beat. A level of the player's own has none.
    pub fn best(&self) -> Option<i64> {
        if self.custom.is_some() {
            return None;
        }
        self.tables[self.mode as usize].entries().first().map(|score| score.value)
    }
}
