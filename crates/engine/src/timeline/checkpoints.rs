//! The states that are kept beside a recording, so that `--resume` need not simulate the run again.
//!
//! They are a cache: one that is missing, damaged or from another run is passed over.

use crate::base::Instant;
use crate::base::checksum::Checksum;
use crate::base::error::{Error, Result};
use crate::files::{read_file, too_large, unwritable};
use crate::replay::{Bytes, Cursor, Journal, Replay, SavedState, put_chunk, take_chunk};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The last byte is the format's version.
const MAGIC: &[u8] = b"CAROMCHK1";
/// A state may have to go into a recording, whose limit is twice this.
const STATE_BYTES: usize = 64 << 20;
/// Ticks from one to the next.
const INTERVAL: u64 = 600;
/// Enough to have one from before a crash, or from before the moment that is to be played again.
const KEPT: usize = 6;
/// One is left out unless this many times the cost of the last has passed, which bounds their
/// share of a run that goes as fast as it can.
const REST: u32 = 50;

pub(crate) struct Checkpoints {
    folder: PathBuf,
    /// Tells this executable from the next one built.
    build: u64,
    /// When the last one was written, and how long that took.
    last: Option<(Instant, Duration)>,
}

pub(crate) struct Checkpoint {
    pub state: SavedState,
    /// Whether this very executable wrote it, so that the recording leads to just this state.
    pub same_build: bool,
    /// [`Journal::digest`] at its tick.
    digest: u64,
}

impl Checkpoints {
    pub fn beside(recording: &Path) -> Self {
        let file = std::env::current_exe().and_then(std::fs::metadata).ok();
        let stamp = file.map(|file| (file.len(), file.modified().ok()));
        let build = Checksum::default().add(&format!("{stamp:?}")).value();
        Self { folder: recording.with_added_extension("checkpoints"), build, last: None }
    }

    pub fn is_due(&self, tick: u64) -> bool {
        tick.is_multiple_of(INTERVAL)
            && self.last.is_none_or(|(ended, took)| ended.elapsed() >= took * REST)
    }

    /// Writes the state after the journal's last step. There is no sync: a damaged one fails its
    /// check.
    pub fn write(
        &mut self,
        journal: &Journal,
        encode: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Result<()> {
        let start = Instant::now();
        let state = encode()?;
        if state.len() > STATE_BYTES {
            return Err(too_large(STATE_BYTES).in_file("the game's state"));
        }
        let payload =
            [&self.build.to_le_bytes(), &journal.digest().to_le_bytes(), &*state].concat();
        let mut file = MAGIC.to_vec();
        put_chunk(&mut file, &payload);
        let path = self.path(journal.steps() - 1);
        std::fs::create_dir_all(&self.folder)
            .and_then(|()| std::fs::write(&path, file))
            .map_err(unwritable(&path))?;
        for &old in self.ticks().iter().rev().skip(KEPT) {
            _ = std::fs::remove_file(self.path(old));
        }
        self.last = Some((Instant::now(), start.elapsed()));
        Ok(())
    }

    /// Those that belong to a replay, from the earliest on.
    pub fn of_replay(&self, replay: &Replay) -> Vec<Checkpoint> {
        let mut journal = Journal::new(replay.header.clone());
        let mut cursor = Cursor::default();
        let mut events = Vec::new();
        let mut found = Vec::new();
        for tick in self.ticks().into_iter().filter(|&tick| tick < replay.steps) {
            let Ok(checkpoint) = self.read(tick) else { continue };
            // It belongs if the replay's events up to its tick are the ones that led to it.
            while journal.steps() <= checkpoint.state.tick && !journal.is_full() {
                events.clear();
                replay.read(&mut cursor, &mut events);
                journal.step(&events);
            }
            if journal.digest() == checkpoint.digest {
                found.push(checkpoint);
            }
        }
        found
    }

    /// Removes all but those at the given ticks.
    pub fn keep_only(&self, keep: impl Fn(u64) -> bool) {
        for tick in self.ticks().into_iter().filter(|&tick| !keep(tick)) {
            _ = std::fs::remove_file(self.path(tick));
        }
    }

    fn read(&self, tick: u64) -> Result<Checkpoint> {
        // The 64 are room for what surrounds the state.
        let file = read_file(&self.path(tick), STATE_BYTES + 64)?;
        let parse = || {
            let mut payload = Bytes(take_chunk(&mut Bytes(file.strip_prefix(MAGIC)?)).ok()?);
            let same_build = u64::from_le_bytes(payload.array()?) == self.build;
            let digest = u64::from_le_bytes(payload.array()?);
            Some(Checkpoint {
                state: SavedState { tick, bytes: payload.0.into() },
                same_build,
                digest,
            })
        };
        parse().ok_or_else(|| Error::new("the checkpoint is damaged"))
    }

    /// The ticks that have a file, in order.
    fn ticks(&self) -> Vec<u64> {
        let tick = |file: std::fs::DirEntry| {
            file.file_name().to_str()?.strip_suffix(".checkpoint")?.parse().ok()
        };
        let Ok(files) = std::fs::read_dir(&self.folder) else { return Vec::new() };
        let mut ticks: Vec<u64> = files.flatten().filter_map(tick).collect();
        ticks.sort_unstable();
        ticks
    }

    fn path(&self, tick: u64) -> PathBuf {
        self.folder.join(format!("{tick}.checkpoint"))
    }
}
