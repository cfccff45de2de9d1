//! How well the bot plays a match.

use engine::Error;
use std::str::FromStr;

/// An opponent, from one for a first game to one that few can beat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Strength {
    Easy,
    #[default]
    Normal,
    Hard,
    Expert,
    Master,
}

/// What a strength comes to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Skill {
    /// Ticks from one press to the next.
    pub pace: u32,
    /// Ticks for which it looks at a new piece, and the most that chance adds to them.
    pub thought: u32,
    pub hesitation: u32,
    /// The chance that it passes over the best place for a piece.
    pub slips: f32,
    pub holds: bool,
}

impl Skill {
    /// A quick person who makes no mistakes. It plays the modes for one player.
    pub const STEADY: Self = Self { pace: 5, thought: 5, hesitation: 0, slips: 0.0, holds: true };
}

impl Strength {
    /// All five, the weakest first.
    pub const ALL: [Self; 5] = [Self::Easy, Self::Normal, Self::Hard, Self::Expert, Self::Master];

    /// What the player calls it.
    pub const fn name(self) -> &'static str {
        ["Easy", "Normal", "Hard", "Expert", "Master"][self as usize]
    }

    /// What the bot is called in a match.
    pub const fn title(self) -> &'static str {
        ["Easy bot", "Normal bot", "Hard bot", "Expert bot", "Master bot"][self as usize]
    }

    pub(super) fn skill(self) -> Skill {
        match self {
            Self::Easy => Skill { pace: 20, thought: 45, hesitation: 30, slips: 0.3, holds: false },
            Self::Normal => {
                Skill { pace: 13, thought: 22, hesitation: 16, slips: 0.1, holds: true }
            }
            Self::Hard => Skill { pace: 8, thought: 9, hesitation: 8, slips: 0.04, holds: true },
            Self::Expert => Skill { pace: 5, thought: 4, hesitation: 4, slips: 0.02, holds: true },
            Self::Master => Skill { pace: 3, thought: 2, hesitation: 2, slips: 0.0, holds: true },
        }
    }
}

impl FromStr for Strength {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::new("expected easy, normal, hard, expert or master"))
    }
}
