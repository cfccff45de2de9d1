//! The saves file: read at the start, and replaced whole whenever something changes.

use std::io;
use std::path::PathBuf;

use super::{Changes, Saves, medium, text};
use crate::base::error::{Error, Result, warn};

pub(crate) struct Storage {
    folder: PathBuf,
    /// What the file held when it was last seen whole.
    known: Saves,
    /// Changes that have not reached the disk.
    pending: Changes,
    /// A failure was reported, and no write has succeeded since.
    pub(super) warned: bool,
}

enum Found {
    Whole(Saves),
    Damaged(Error),
}

impl Storage {
    /// Reads the saves in `folder`. Nothing is created until there is something to save.
    pub fn open(folder: PathBuf) -> (Self, Saves) {
        let mut storage =
            Self { folder, known: Saves::default(), pending: Changes::default(), warned: false };
        let read = storage.read().and_then(|found| match found {
            Found::Whole(saves) => Ok(saves),
            // Under the lock it is read again: another copy may have just replaced it.
            Found::Damaged(cause) => {
                let _lock = storage.lock().map_err(|_| cause)?;
                storage.read_or_set_aside()
            }
        });
        match read {
            Ok(saves) => storage.known = saves,
            Err(error) => storage.report(error),
        }
        let saves = storage.known.clone();
        (storage, saves)
    }

    /// Applies `changes`, after any that failed before, to what the file holds now.
    pub fn write(&mut self, changes: Changes) {
        self.pending.0.extend(changes.0);
        if self.pending.is_empty() {
            return;
        }
        match self.write_pending() {
            Ok(()) => (self.pending, self.warned) = (Changes::default(), false),
            Err(error) => self.report(error),
        }
    }

    /// The stored keys whose values `saves` does not have.
    pub fn differing(&self, saves: &Saves) -> Vec<String> {
        self.known.differing(saves)
    }

    fn write_pending(&mut self) -> Result<()> {
        let _lock = self.lock()?;
        let saves = self.read_or_set_aside()?.with(&self.pending)?;
        medium::replace(&self.path("txt"), &saves.to_text())?;
        self.known = saves;
        Ok(())
    }

    fn report(&mut self, error: Error) {
        if !std::mem::replace(&mut self.warned, true) {
            warn(format_args!("progress is not being saved: {}", self.located(error)));
        }
    }

    fn located(&self, error: Error) -> Error {
        error.in_file(self.path("txt").display())
    }

    fn path(&self, extension: &str) -> PathBuf {
        self.folder.join(format!("saves.{extension}"))
    }

    /// Fails for a file that must be left alone: one that is unreadable, or from a newer version.
    fn read(&self) -> Result<Found> {
        let bytes = medium::read(&self.path("txt"), text::FILE_BYTES + 1)?;
        let Some(bytes) = bytes else { return Ok(Found::Whole(Saves::default())) };
        let source = String::from_utf8_lossy(&bytes);
        Ok(match Saves::parse(&source) {
            Err(error) if text::is_newer(&source) => return Err(error),
            _ if source.as_bytes() != bytes => Found::Damaged(Error::new("this is not UTF-8 text")),
            Err(error) => Found::Damaged(error),
            Ok(saves) => Found::Whole(saves),
        })
    }

    /// Call with the lock held.
    fn read_or_set_aside(&mut self) -> Result<Saves> {
        let cause = match self.read()? {
            Found::Whole(saves) => return Ok(saves),
            Found::Damaged(cause) => self.located(cause),
        };
        let mut names = (1..=u32::MAX).map(|n| self.path(&format!("damaged-{n}.txt")));
        let aside = names.find(|path| !medium::exists(path)).ok_or_else(|| cause.clone())?;
        medium::rename(&self.path("txt"), &aside).map_err(|_| cause.clone())?;
        warn(format_args!("damaged saves were set aside as {}: {cause}", aside.display()));
        // What this run had read is still good, and goes into the new file.
        let mut restored = std::mem::take(&mut self.known).into_changes();
        restored.0.append(&mut self.pending.0);
        self.pending = restored;
        Ok(Saves::default())
    }

    fn lock(&self) -> io::Result<impl Sized + use<>> {
        medium::lock(&self.path("lock"))
    }
}
