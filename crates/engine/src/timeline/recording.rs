//! Replays on disk: opening one, and keeping a file in step with the journal while a run records.

use crate::base::error::{Error, Result, warn};
use crate::files::{draft_of, follow_links, lock_patiently, read_file, unwritable};
use crate::replay::{Journal, MAGIC, REPLAY_BYTES, Replay};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// Reads a replay of the game of this name.
pub(crate) fn open_replay(path: &Path, game: &str) -> Result<Replay> {
    let bytes = read_file(path, REPLAY_BYTES)?;
    let replay = Replay::parse(&bytes).map_err(|error| error.in_file(path.display()))?;
    if replay.header.game != game {
        let other = &replay.header.game;
        let message = format_args!("is a replay of another game, {other:.80?}, not of {game:?}");
        return Err(Error::new(message).in_file(path.display()));
    }
    if let Some(warning) = replay.warning() {
        warn(format_args!("{}: {warning}", path.display()));
    }
    Ok(replay)
}

/// Copies a file to `F.orig`, and gives that name. If it is taken, the copy gets a number or, with
/// `once`, is not made.
pub(crate) fn keep_original(path: &Path, once: bool) -> Result<PathBuf> {
    let mut copy = path.with_added_extension("orig");
    if once && copy.exists() {
        return Ok(copy);
    }
    let mut number = 1;
    while copy.exists() {
        number += 1;
        copy = path.with_added_extension(format!("orig{number}"));
    }
    std::fs::copy(path, &copy).map_err(unwritable(&copy))?;
    Ok(copy)
}

/// A file that follows a journal. It is locked, so that no other run writes to it.
pub(super) struct Recording {
    path: PathBuf,
    file: File,
    /// How many of the journal's chunks it has.
    chunks: usize,
}

impl Recording {
    pub fn create(path: &Path, journal: &Journal) -> Result<Self> {
        let start = [journal.head(), &journal.closed_chunks(0)].concat();
        let file = create(path, &start).map_err(unwritable(path))?;
        Ok(Self { path: path.into(), file, chunks: journal.chunk_count() })
    }

    /// Adds the chunks that have closed or, after a rewind, cuts off those that are gone.
    pub fn follow(&mut self, journal: &Journal) -> Result<()> {
        let had = std::mem::replace(&mut self.chunks, journal.chunk_count());
        let followed = if self.chunks < had {
            let length = journal.closed_length();
            self.file
                .set_len(length)
                .and_then(|()| self.file.seek(SeekFrom::Start(length)).map(drop))
        } else {
            self.file.write_all(&journal.closed_chunks(had))
        };
        followed.map_err(unwritable(&self.path))
    }

    pub fn finish(mut self, journal: &Journal) -> Result<()> {
        self.follow(journal)?;
        self.file.write_all(&journal.ending()).map_err(unwritable(&self.path))
    }
}

/// Makes a file that holds `start`. A replay that is there already stays whole until then.
fn create(path: &Path, start: &[u8]) -> io::Result<File> {
    // A pipe or a device can only be written to.
    if path.metadata().is_ok_and(|file| !file.is_file()) {
        let mut file = File::create(path)?;
        file.write_all(start)?;
        return Ok(file);
    }

    // A new or empty file is written in place, and one that is no replay is left alone.
    let path = follow_links(path);
    let mut old = open_locked(&path)?;
    let mut magic = Vec::new();
    (&old).take(MAGIC.len() as u64).read_to_end(&mut magic)?;
    if magic.is_empty() {
        old.write_all(start)?;
        return Ok(old);
    }
    if !MAGIC.starts_with(&magic) {
        return Err(io::Error::other("it holds something other than a replay"));
    }

    // An old replay is replaced by a rename, so a kill leaves either it or the new one.
    let draft = draft_of(&path);
    let mut new = open_locked(&draft)?;
    new.set_len(0)
        .and_then(|()| new.write_all(start))
        // Without the sync, a power cut could leave neither.
        .and_then(|()| new.sync_all())
        .and_then(|()| std::fs::rename(&draft, path))
        .inspect_err(|_| _ = std::fs::remove_file(&draft))?;
    Ok(new)
}

fn open_locked(path: &Path) -> io::Result<File> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    // The run that had the lock may have renamed another file into this one's place meanwhile.
    let is_same = |file: &File| -> io::Result<bool> {
        let held = file.metadata()?;
        let named = path.metadata()?;
        Ok(held.len() == named.len() && held.modified().ok() == named.modified().ok())
    };
    if !lock_patiently(&file) || !is_same(&file)? {
        return Err(io::Error::other("another run is recording into it"));
    }
    Ok(file)
}
