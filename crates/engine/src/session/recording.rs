//! Replays on disk.

use crate::base::error::{Error, Result, warn};
use crate::files::{read_file, unwritable};
use crate::replay::{Journal, MAGIC, REPLAY_BYTES, Replay};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// Reads a replay of the game of this name.
pub(super) fn open(path: &Path, game: &str) -> Result<Replay> {
    let replay = Replay::parse(&read_file(path, REPLAY_BYTES)?)
        .map_err(|error| error.in_file(path.display()))?;
    if replay.header.game != game {
        let other = &replay.header.game;
        return Err(Error::new(format_args!(
            "is a replay of another game, {other:.80?}, not of {game:?}"
        ))
        .in_file(path.display()));
    }
    if replay.cut {
        warn(format_args!(
            "{}: the recording was cut short, and plays up to tick {}",
            path.display(),
            replay.steps - 1
        ));
    }
    Ok(replay)
}

/// `path` with a suffix, and with a number if that name is taken.
fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut names = (1..).map(|number| {
        path.with_added_extension(if number == 1 {
            suffix.into()
        } else {
            format!("{suffix}{number}")
        })
    });
    names.find(|name| !name.exists()).expect("the names never end")
}

/// Copies a file to a name beside it that is not taken.
pub(super) fn keep_original(path: &Path) -> Result<PathBuf> {
    let copy = beside(path, "orig");
    std::fs::copy(path, &copy).map_err(unwritable(&copy))?;
    Ok(copy)
}

/// A file that follows a journal.
pub(super) struct Recording {
    pub path: PathBuf,
    file: File,
    written: usize,
}

impl Recording {
    /// A file that is there already stays whole until the new one holds as much as the journal.
    pub fn create(path: &Path, journal: &Journal) -> Result<Self> {
        let create = || -> io::Result<File> {
            let replaces = path.is_file();
            let mut start = Vec::new();
            if replaces
                && File::open(path)?.take(MAGIC.len() as u64).read_to_end(&mut start)? > 0
                && !MAGIC.starts_with(&start)
            {
                return Err(io::Error::other("it holds something other than a replay"));
            }
            let real = if replaces { path.canonicalize()? } else { path.into() };
            let draft = if replaces { beside(&real, "new") } else { real.clone() };
            let mut file = File::create(&draft)?;
            file.write_all(journal.sealed())?;
            if replaces {
                // Without the sync, a power cut could leave neither.
                file.sync_all()?;
                std::fs::rename(draft, real)?;
            }
            Ok(file)
        };
        Ok(Self {
            path: path.into(),
            file: create().map_err(unwritable(path))?,
            written: journal.sealed().len(),
        })
    }

    pub fn follow(&mut self, journal: &Journal) -> Result<()> {
        let fresh = &journal.sealed()[self.written..];
        self.written += fresh.len();
        self.file.write_all(fresh).map_err(unwritable(&self.path))
    }

    pub fn finish(mut self, journal: &Journal) -> Result<()> {
        self.follow(journal)?;
        self.file.write_all(&journal.ending()).map_err(unwritable(&self.path))
    }
}
