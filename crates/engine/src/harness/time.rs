//! Rewinding a game under test, and checking that it can be replayed and rewound.

use super::Harness;
use crate::base::checksum::Checksum;
use crate::base::error::{Result, warn};
use crate::driver::{Driver, Pace, Then};
use crate::simulation::Game;

const NO_CHECKSUM: &str =
    "the game has no `checksum`, so only its summary and `cx.rng` can be compared";

impl<G: Game> Harness<G> {
    /// Goes back by some ticks, as F9 does, and forgets what came after. Changes that the test made
    /// by hand may be lost.
    ///
    /// # Panics
    /// If the replay of `--replay` diverges.
    #[track_caller]
    pub fn rewind(&mut self, ticks: u64) -> &mut Self {
        let then = self.driver.after_rewind();
        self.driver.seek_back(&mut self.game, ticks, then).expect("the game should rewind");
        self
    }

    /// Goes to any tick of the run so far, or of its replay, as the timeline does. From there
    /// [`ticks`](Self::ticks) plays what was recorded, until the test gives input of its own.
    ///
    /// # Panics
    /// If the replay of `--replay` diverges.
    #[track_caller]
    pub fn seek(&mut self, tick: u64) -> &mut Self {
        self.driver.seek(&mut self.game, tick, Then::Stay).expect("the game should seek");
        self
    }

    /// Input ends what a seek left to be played. A replay ignores it.
    pub(super) fn take_over(&mut self) {
        if self.driver.after_rewind() == Then::TakeOver {
            self.driver.take_over().expect("only a resumed run can fail to be taken over");
        }
    }

    /// Plays the run so far again in a fresh game. It warns if the game has no
    /// [`checksum`](Game::checksum), since the check then sees next to nothing.
    ///
    /// # Panics
    /// If its checksum differs anywhere, which means that `update` uses something unrecorded, or
    /// that the test has changed the game by hand.
    #[track_caller]
    pub fn assert_replays(&mut self) -> &mut Self {
        if !self.has_checksum() {
            warn(NO_CHECKSUM);
        }
        let play = || -> Result<String> {
            let mut driver = self.driver.verifier()?;
            let mut game = driver.start()?;
            while driver.ticks() < self.driver.ticks() && !driver.is_over() {
                driver.frame(&mut game, Pace::OneTick, None)?;
            }
            Ok(driver.simulation.summary(&game).0)
        };
        assert_eq!(play(), Ok(self.summary()), "the replay should end as the run did");
        self
    }

    /// Plays the run so far again, and checks at every tick that restoring a snapshot and running
    /// the tick again gives the state of a game that was never rewound.
    ///
    /// # Panics
    /// If it does not, which means that the game's `Clone` leaves something out or shares something.
    /// Also if the game has no [`checksum`](Game::checksum), or has not opted in to
    /// [`Config::snapshots`](crate::Config::snapshots), since nothing would then be checked.
    #[track_caller]
    pub fn assert_rewinds(&mut self) -> &mut Self {
        assert!(self.has_checksum(), "{NO_CHECKSUM}; give it one");
        let copy = self.driver.simulation.copy_game(&self.game, self.driver.game_type);
        assert!(
            copy.is_some(),
            "the game has no snapshots; add `.snapshots::<G>()` to its `Config`"
        );
        match self.first_bad_rewind() {
            Ok(None) => self,
            Ok(Some(tick)) => panic!(
                "tick {tick} ends in another state when it is run from a snapshot; the game's \
                 `Clone` leaves something out, or shares something that changes"
            ),
            Err(error) => panic!("{error}"),
        }
    }

    fn first_bad_rewind(&self) -> Result<Option<u64>> {
        let start = || -> Result<(Driver<G>, G)> {
            let mut driver = self.driver.verifier()?;
            let game = driver.start()?;
            Ok((driver, game))
        };
        let (mut straight, mut straight_game) = start()?;
        let (mut rewound, mut game) = start()?;
        while straight.ticks() < self.driver.ticks() && !straight.is_over() {
            straight.frame(&mut straight_game, Pace::OneTick, None)?;
            // The other game runs the tick, goes back, and runs it again.
            // A divergence here is the rewinds' doing, which the comparison below names better.
            if let Some(snapshot) = rewound.simulation.snapshot(&game, rewound.game_type) {
                _ = rewound.simulate(&mut game);
                rewound.restore(&mut game, &snapshot);
            }
            _ = rewound.simulate(&mut game);
            rewound.simulation.outputs.clear();
            if rewound.simulation.summary(&game).0 != straight.simulation.summary(&straight_game).0
            {
                return Ok(Some(straight.ticks()));
            }
        }
        Ok(None)
    }

    fn has_checksum(&self) -> bool {
        let mut sum = Checksum::default();
        self.game.checksum(&mut sum);
        sum.value() != Checksum::default().value()
    }
}
