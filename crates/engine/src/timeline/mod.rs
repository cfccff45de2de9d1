//! A run in time: where each step's events come from, and where they are kept.
//!
//! ```text
//! 0                          now              end of the journal          end of the replay
//! |───── simulated ───────────●──── rewound ──────────|─── yet to be read ───────|
//!   ▲        ▲      ▲    ▲  ▲       ▲     ▲  snapshots
//! ```
//!
//! A step's events come from the journal if it has them, then from the replay if one is being
//! played, and otherwise from the devices. Any tick is reached by restoring the last snapshot before
//! it and simulating the rest.

mod checkpoints;
mod recording;
mod snapshots;

pub(crate) use checkpoints::Checkpoints;
pub(crate) use recording::{keep_original, open_replay};
pub(crate) use snapshots::Snapshots;

use crate::base::error::{Error, Result, warn};
use crate::input::Event;
use crate::replay::{Cursor, Header, Journal, Replay};
use crate::simulation::Step;
use recording::Recording;
use std::path::Path;

/// Ticks from one checksum to the next, which is also the most that a kill can cost a recording.
pub(crate) const CHECK_TICKS: u64 = 60;

pub(crate) struct Timeline {
    pub journal: Journal,
    /// The next step's place in the journal, after a rewind.
    cursor: Option<Cursor>,
    playback: Option<Playback>,
    recording: Option<Recording>,
    /// Whether the devices drive the game.
    live: bool,
    /// The step under way.
    pub step: Step,
    /// Whether it has begun, and the journal does not have it yet.
    unnoted: bool,
    /// The checksum that it had when it was first played.
    expected: Option<u64>,
    /// The last tick whose checksum was as recorded.
    matched: u64,
    pub divergence: Option<Error>,
}

/// A replay that supplies the steps which the journal does not have yet.
struct Playback {
    replay: Replay,
    cursor: Cursor,
    /// Whether data files come from the disk, and not from the replay.
    fresh_files: bool,
}

impl Timeline {
    /// With no replay, it is live from the start.
    pub fn new(header: Header, replay: Option<Replay>) -> Self {
        let playback = |replay| Playback { replay, cursor: Cursor::default(), fresh_files: false };
        Self {
            journal: Journal::new(header),
            cursor: None,
            live: replay.is_none(),
            playback: replay.map(playback),
            recording: None,
            step: Step::default(),
            unnoted: false,
            expected: None,
            matched: 0,
            divergence: None,
        }
    }

    pub fn is_live(&self) -> bool {
        self.live
    }

    pub fn replay(&self) -> Option<&Replay> {
        self.playback.as_ref().map(|playback| &playback.replay)
    }

    /// The earliest tick that can be reached. Those before it were played by another build.
    pub fn first_tick(&self) -> u64 {
        self.journal.header().start.as_ref().map_or(0, |start| start.tick)
    }

    /// The latest tick whose events are known.
    pub fn last_tick(&self) -> u64 {
        self.replay().map_or(self.journal.steps(), |replay| replay.steps).saturating_sub(1)
    }

    /// Whether the next step is one that the journal has already.
    pub fn is_rewound(&self) -> bool {
        self.cursor.is_some()
    }

    /// Makes `step` the next one. The journal must have all those before it.
    pub fn go_to(&mut self, step: u64) {
        self.live = false;
        self.unnoted = false;
        self.cursor = (step < self.journal.steps()).then(|| self.journal.cursor(step));
    }

    /// Fills [`Self::step`]. `devices` is asked only if the run is live.
    pub fn begin_step(&mut self, devices: impl FnOnce(&mut Vec<Event>)) {
        let Step { events, replayed, live } = &mut self.step;
        events.clear();
        *replayed = !self.live;
        *live = self.live;
        self.unnoted = self.cursor.is_none();
        self.expected = None;
        debug_assert!(!self.live || self.cursor.is_none(), "a live run is at the journal's end");
        if let Some(cursor) = &mut self.cursor {
            self.expected = self.journal.read(cursor, events);
        } else if let Some(playback) = &mut self.playback {
            self.expected = playback.replay.read(&mut playback.cursor, events);
            if playback.fresh_files {
                self.use_fresh_files();
            }
        } else {
            devices(events);
        }
    }

    /// Has this step and the rest of the replay read their data files from the disk.
    pub fn use_fresh_files(&mut self) {
        let is_data = |name: &str| !name.starts_with("slot:");
        self.step
            .events
            .retain(|event| !matches!(event, Event::File { name, .. } if is_data(name)));
        self.step.replayed = false;
        if let Some(playback) = &mut self.playback {
            playback.fresh_files = true;
        }
    }

    /// Notes the step that ended at `tick`, and compares its checksum with the recorded one.
    pub fn end_step(&mut self, tick: u64, checksum: impl FnOnce() -> u64) {
        let is_due = tick.is_multiple_of(CHECK_TICKS) || self.expected.is_some();
        let checksum = if is_due { Some(checksum()) } else { None };
        self.note_step(tick, checksum);
        if self.expected.is_none() || self.divergence.is_some() {
            return;
        }
        if self.expected == checksum {
            self.matched = tick;
        } else {
            self.divergence = Some(self.explain_divergence(tick));
        }
    }

    /// Notes a step that was passed over on the way to a checkpoint, just as it was recorded.
    pub fn end_skipped_step(&mut self, tick: u64) {
        self.note_step(tick, self.expected);
        self.matched = tick;
        self.divergence = None;
    }

    /// Adds the step to the journal, unless that is where it came from.
    fn note_step(&mut self, tick: u64, checksum: Option<u64>) {
        if !std::mem::take(&mut self.unnoted) {
            // The step came from the journal. If it was the last there, the rewind is over.
            if tick + 1 >= self.journal.steps() {
                self.cursor = None;
            }
            return;
        }
        self.journal.step(&self.step.events);
        if let Some(checksum) = checksum {
            self.journal.check(checksum);
            self.update_recording();
        }
    }

    fn update_recording(&mut self) {
        if let Some(recording) = &mut self.recording
            && let Err(error) = recording.follow(&self.journal)
        {
            warn(format_args!("the recording has stopped: {error}"));
            self.recording = None;
        }
    }

    /// Forgets all that comes after `tick`, and lets the devices drive from there.
    pub fn take_over(&mut self, tick: u64) {
        if self.cursor.take().is_some() {
            self.journal.truncate(tick + 1);
            self.update_recording();
        }
        self.playback = None;
        self.live = true;
    }

    /// Has a file follow the journal from now on.
    pub fn record(&mut self, path: &Path) -> Result<()> {
        self.recording = Some(Recording::create(path, &self.journal)?);
        Ok(())
    }

    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    /// Ends the recording. With no `checksum`, the state is not to be trusted, as after a panic.
    pub fn finish(&mut self, checksum: Option<u64>) -> Result<()> {
        if std::mem::take(&mut self.unnoted) {
            self.journal.step(&self.step.events);
        }
        if let Some(checksum) = checksum
            && !self.is_rewound()
        {
            self.journal.check(checksum);
        }
        let Some(recording) = self.recording.take() else { return Ok(()) };
        if self.journal.is_full() {
            warn("the recording reached its size limit, and lacks the end of the run");
        }
        recording.finish(&self.journal)
    }

    fn explain_divergence(&self, tick: u64) -> Error {
        let now = self.journal.header();
        let then = self.replay().map_or(now, |replay| &replay.header);
        let since = match tick {
            0 => String::new(),
            _ => format!(" (it still matched at tick {})", self.matched.min(tick - 1)),
        };
        let cause = if then.version != now.version || then.engine != now.engine {
            format!(
                "it was recorded with version {:.40?} of the game and {:.40} of the engine, and \
                 this is {:?} and {}",
                then.version, then.engine, now.version, now.engine
            )
        } else if let Some((old, new)) = then.tick_rate.zip(now.tick_rate)
            && old != new
        {
            format!("it was recorded at {old} ticks a second, and this runs at {new}")
        } else {
            "the game's rules have changed, or they use something that is not recorded".into()
        };
        Error::new(format_args!(
            "the replay diverged: the state differs at tick {tick}{since}; {cause}"
        ))
    }
}
