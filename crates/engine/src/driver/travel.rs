//! Time travel: restore the nearest earlier state, and simulate from there in silence.
//!
//! Start at [`Driver::seek`]. [`Driver::take_over`] is the way back from recorded input to the
//! devices.

use super::Driver;
use crate::base::Instant;
use crate::base::error::{Result, warn};
use crate::input::Event;
use crate::replay::SavedState;
use crate::saves::Saves;
use crate::simulation::{HoldsGame, Snapshot};
use std::time::Duration;

/// A seek in a window stops this often, to show how far it is and to let the player cancel it.
const SLICE: Duration = Duration::from_millis(100);

/// A journey to a tick, which may take many frames.
#[derive(Clone, Copy)]
pub(super) struct Seek {
    /// The tick from which it simulates.
    pub from: u64,
    pub target: u64,
    then: Then,
}

/// What follows a seek.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Then {
    /// The run goes on as it was recorded.
    Stay,
    /// What was recorded after the target is forgotten, and the player plays on from there.
    TakeOver,
}

impl<G: HoldsGame> Driver<G> {
    pub fn is_seeking(&self) -> bool {
        self.seek.is_some()
    }

    /// After a rewind, a replay plays on, and any other run is the player's again.
    pub fn after_rewind(&self) -> Then {
        if self.is_replay { Then::Stay } else { Then::TakeOver }
    }

    /// Seeks to some ticks before the present, or before the target of a seek under way.
    pub fn seek_back(&mut self, game: &mut G, ticks: u64, then: Then) -> Result<()> {
        let present = self.seek.map_or(self.ticks(), |seek| seek.target);
        self.seek(game, present.saturating_sub(ticks), then)
    }

    /// Sets out for a tick. With no window it also gets there; in one, later frames may have to.
    pub fn seek(&mut self, game: &mut G, target: u64, then: Then) -> Result<()> {
        let target = target.clamp(self.timeline.first_tick(), self.timeline.last_tick());
        if let Err(error) = self.go_to_nearest_state(game, target) {
            warn(format_args!("a rewind loads the game again, and that fails: {error}"));
            return Ok(());
        }
        self.outlets.silence();
        self.seek = Some(Seek { from: self.ticks(), target, then });
        self.continue_seek(game)
    }

    /// Puts the run at the latest tick up to `target` whose state is at hand, which leaves the
    /// least to simulate. Of two at the same tick, the one that is cheaper to reach is taken.
    fn go_to_nearest_state(&mut self, game: &mut G, target: u64) -> Result<()> {
        // An encoded state is the dearest, since the game must load first. With none, the load
        // itself is the state, at tick 0.
        let encoded = self.states.iter().rfind(|state| state.tick <= target).cloned();
        let encoded_tick = encoded.as_ref().map_or(0, |state| state.tick);

        // A snapshot costs one copy. They are taken out of `self` meanwhile, for the borrow checker.
        let snapshots = self.snapshots.take();
        let snapshot = snapshots.as_ref().and_then(|snapshots| snapshots.at_or_before(target));
        let snapshot_tick = snapshot.map_or(0, Snapshot::tick);

        // The present costs nothing, but serves only for going forwards.
        let present_is_nearest = (snapshot_tick.max(encoded_tick)..=target).contains(&self.ticks());

        let mut result = Ok(());
        if present_is_nearest {
            self.timeline.go_to(self.ticks() + 1);
        } else if let Some(snapshot) = snapshot
            && snapshot_tick >= encoded_tick
        {
            self.restore(game, snapshot);
        } else {
            result = self.load_again(game, encoded);
        }
        self.snapshots = snapshots;
        result
    }

    pub fn restore(&mut self, game: &mut G, snapshot: &Snapshot<G>) {
        *game = self.simulation.restore(snapshot, self.game_type);
        self.timeline.go_to(self.ticks() + 1);
        self.painter.forget_targets();
    }

    /// Goes back to the start, and from there to `state`. If that fails, the run is where it was.
    fn load_again(&mut self, game: &mut G, state: Option<SavedState>) -> Result<()> {
        let fresh = self.simulation.restarted(self.timeline.journal.header())?;
        let old = std::mem::replace(&mut self.simulation, fresh);
        self.timeline.go_to(0);
        let loaded = self.load().and_then(|mut loaded| {
            if let Some(state) = &state {
                self.jump_to_state(&mut loaded, state)?;
            }
            Ok(loaded)
        });
        match loaded {
            Ok(loaded) => *game = loaded,
            Err(error) => {
                self.simulation = old;
                self.timeline.go_to(self.ticks() + 1);
                return Err(error);
            }
        }
        self.painter.forget_targets();
        Ok(())
    }

    /// Simulates towards the target. Sounds and saves are thrown away, since they have happened
    /// before.
    pub(super) fn continue_seek(&mut self, game: &mut G) -> Result<()> {
        let Some(seek) = self.seek else { return Ok(()) };
        let start = (!self.options.headless).then(Instant::now);
        while self.ticks() < seek.target {
            if start.is_some_and(|start| start.elapsed() > SLICE) {
                return Ok(());
            }
            self.simulate(game)?;
            self.simulation.outputs.clear();
        }
        self.simulation.outputs.clear();
        self.seek = None;
        match seek.then {
            Then::Stay => Ok(()),
            Then::TakeOver => self.take_over(),
        }
    }

    /// Gives the game to the player at this tick, and forgets what was recorded after it.
    pub fn take_over(&mut self) -> Result<()> {
        if self.timeline.is_live() {
            return Ok(());
        }
        // Keep a copy of a resumed recording that is about to change, and tell of any divergence.
        let tick = self.ticks();
        let had_replay = self.timeline.replay().is_some();
        let resumed = self.keep_resumed_original()?;
        if let Some(divergence) = self.timeline.divergence.take() {
            warn(divergence);
        }

        // Forget all that lies after this tick. The services have seen it, so they must start anew.
        if self.timeline.is_rewound() {
            self.simulation.cx.services.running().stop();
        }
        self.timeline.take_over(tick);
        self.is_replay = false;
        self.seek = None;
        self.states.retain(|state| state.tick <= tick);
        if let Some(snapshots) = &mut self.snapshots {
            snapshots.truncate(tick);
        }
        if let Some(checkpoints) = &self.checkpoints {
            checkpoints.keep_only(|kept| kept <= tick);
        }

        // The game knows the devices and the files as they were then, and must learn how they are
        // now.
        self.queue.resync();
        if had_replay && self.options.fullscreen {
            self.queue.push(Event::Fullscreen(true));
        }
        self.simulation.cx.refresh_data(&mut self.queue);

        // A resumed run now saves and records again.
        let Some(path) = resumed else { return Ok(()) };
        if let Some(saver) = &mut self.outlets.saver {
            let header = self.timeline.journal.header();
            let cx = &self.simulation.cx;
            saver.protect(header.run(), &Saves::parse(&header.saves)?, &cx.saves);
            saver.protect_slots(header.run(), &cx.saves.known_slots(&cx.data));
        }
        self.begin_recording(&path)
    }

    /// Takes a snapshot and writes a checkpoint, if either is due.
    pub(super) fn keep_state(&mut self, game: &G) {
        let tick = self.ticks();
        let target = self.seek.map(|seek| seek.target);
        if let Some(snapshots) = &mut self.snapshots
            && self.simulation.cx.config.copy_game.is_some()
            && snapshots.is_due(tick, target)
            && tick < self.timeline.journal.steps()
        {
            let start = Instant::now();
            if let Some(snapshot) = self.simulation.snapshot(game, self.game_type) {
                snapshots.insert(snapshot, start.elapsed(), target.unwrap_or(tick));
            }
        }
        if self.checkpoints.as_ref().is_some_and(|checkpoints| checkpoints.is_due(tick)) {
            self.write_checkpoint(game);
        }
    }

    pub(super) fn write_checkpoint(&mut self, game: &G) {
        let cx = &self.simulation.cx;
        let timeline = &self.timeline;
        let is_at_the_end = cx.ticks() + 1 == timeline.journal.steps();
        if let Some((checkpoints, codec)) = self.checkpoints.as_mut().zip(cx.config.codec)
            && timeline.is_recording()
            && is_at_the_end
            && cx.ticks() > 0
            && !cx.has_jobs()
            && let Err(why) =
                checkpoints.write(&timeline.journal, || (codec.encode)(game.game(), cx))
        {
            warn(format_args!(
                "there will be no more checkpoints, so --resume will take longer: {why}"
            ));
            self.checkpoints = None;
        }
    }
}
