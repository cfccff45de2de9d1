//! The files of saved data. Each is replaced whole, so a kill leaves the old version or the new.

use std::io;
use std::path::PathBuf;

use super::store::{Change, Subject};
use super::text::{self, Authorship};
use super::{Changes, Saves, medium, slots};
use crate::base::error::{Error, Result, warn};

pub(super) struct Storage {
    folder: PathBuf,
    /// The file as it was last read or written, and what it holds.
    bytes: Option<Vec<u8>>,
    pub stored: Saves,
    pub authorship: Authorship,
    /// The run that this one is, if it is being recorded.
    pub run: Option<u64>,
    /// Changes that have not reached the disk.
    pub pending: Changes,
    /// Whether a damaged file has been found since this was last cleared.
    pub found_damage: bool,
}

impl Storage {
    /// Nothing is read until the first [`Self::sync`], and nothing made until there is something to
    /// save.
    pub fn new(folder: PathBuf) -> Self {
        Self {
            folder,
            bytes: None,
            stored: Saves::default(),
            authorship: Authorship::default(),
            run: None,
            pending: Changes::default(),
            found_damage: false,
        }
    }

    /// Reads the file, and applies the pending changes to what it holds now.
    pub fn sync(&mut self) -> Result<()> {
        let path = self.path("txt");
        let located = |error: Error| error.in_file(path.display());

        // Reading needs no lock. Only changes, or a damaged file to set aside, call for a write.
        let mut fault = None;
        if self.pending.is_empty() {
            fault = self.read().map_err(located)?;
            if fault.is_none() {
                return Ok(());
            }
        }

        let _lock = match self.lock() {
            Ok(lock) => lock,
            Err(error) => return Err(located(fault.unwrap_or(error.into()))),
        };
        let mut slots_written = Vec::new();
        let slots = self.write_slots(&mut slots_written);
        self.write_values(slots_written).map_err(located).and(slots)
    }

    /// Whether a slot has a file, with other bytes than these.
    pub fn slot_holds_other_than(&self, name: &str, bytes: &[u8]) -> bool {
        let file = medium::read(&slots::path(&self.folder, name), bytes.len() + 1);
        matches!(file, Ok(Some(file)) if file != bytes)
    }

    /// Writes the slots and exports that are pending, and adds the slots' keys to `done`. What
    /// fails stays pending.
    fn write_slots(&mut self, done: &mut Vec<String>) -> Result<()> {
        let mut result = Ok(());
        self.pending.0.retain(|subject, change| {
            let path = match subject {
                Subject::Slot(name) => slots::path(&self.folder, name),
                Subject::Export(name) => self.folder.join(name),
                Subject::Key(_) | Subject::Score(_) => return true,
            };
            let written = match change {
                Change::Store(file) => medium::replace(&path, file),
                _ => medium::remove(&path),
            };
            if let Err(error) = written {
                result = Err(Error::from(error).in_file(path.display()));
                return true;
            }
            if let Subject::Slot(name) = subject {
                done.push(slots::slot_key(name));
            }
            false
        });
        result
    }

    fn write_values(&mut self, slots_written: Vec<String>) -> Result<()> {
        // Under the lock it is read again: another copy may have just replaced it.
        let fault = self.read()?;
        if let Some(fault) = &fault {
            self.set_aside(fault)?;
        }
        let saves = self.stored.clone().with(&self.pending)?;
        let changed: Vec<_> = saves.differing(&self.stored).cloned().collect();
        let values_changed = !changed.is_empty();
        // The file also says who wrote each slot last, since a slot has no place for that.
        let authorship = self.authorship_after([changed, slots_written].concat());
        if fault.is_some() || values_changed || authorship != self.authorship {
            let file = text::file(&saves.lines(), &authorship).into_bytes();
            medium::replace(&self.path("txt"), &file)?;
            self.bytes = Some(file);
            self.stored = saves;
            self.authorship = authorship;
        }
        self.pending
            .0
            .retain(|subject, _| matches!(subject, Subject::Slot(_) | Subject::Export(_)));
        Ok(())
    }

    /// Which keys are a recorded run's own, once this run has changed some. Only one run is kept.
    fn authorship_after(&self, changed: Vec<String>) -> Authorship {
        let mut authorship = self.authorship.clone();
        match self.run {
            _ if changed.is_empty() => {}
            Some(run) if run == authorship.run => authorship.keys.extend(changed),
            Some(run) => authorship = Authorship { run, keys: changed.into_iter().collect() },
            None => {
                for key in &changed {
                    authorship.keys.remove(key);
                }
            }
        }
        authorship
    }

    /// Takes in the good lines of the file, and gives its first fault. It fails for a file that
    /// must be left alone: one that is unreadable, or from a newer version.
    fn read(&mut self) -> Result<Option<Error>> {
        let bytes = medium::read(&self.path("txt"), text::FILE_BYTES + 1)?;
        if bytes == self.bytes {
            return Ok(None);
        }
        let Some(bytes) = bytes else {
            self.bytes = None;
            self.stored = Saves::default();
            return Ok(None);
        };
        let source = String::from_utf8_lossy(&bytes);
        if text::is_newer(&source) {
            return Err(Error::new("a newer version of the game saved this; update the game"));
        }
        self.authorship = text::authorship(&source).unwrap_or_default();
        let (mut saves, fault) = Saves::salvage(&bytes);
        if fault.is_ok() {
            self.bytes = Some(bytes);
        } else {
            // What this run read before the damage is still good.
            saves.fill_from(&self.stored);
            self.found_damage = true;
        }
        self.stored = saves;
        Ok(fault.err())
    }

    /// Keeps a damaged file under another name, for its owner to mend. Call with the lock held.
    fn set_aside(&self, fault: &Error) -> Result<()> {
        let path = self.path("txt");
        let bytes = medium::read(&path, text::FILE_BYTES + 1)?.unwrap_or_default();
        for number in 1.. {
            let aside = self.path(&format!("damaged-{number}.txt"));
            if medium::exists(&aside) {
                // An earlier try may have got this far, and then failed to write the good lines.
                if medium::read(&aside, text::FILE_BYTES)?.as_ref() == Some(&bytes) {
                    break;
                }
                continue;
            }
            // A copy leaves the good lines in place, should the game be killed before it writes
            // them.
            if bytes.len() <= text::FILE_BYTES {
                medium::replace(&aside, &bytes)?;
            } else {
                medium::rename(&path, &aside)?;
            }
            let fault = fault.clone().in_file(path.display());
            warn(format_args!("damaged saves were set aside as {}: {fault}", aside.display()));
            break;
        }
        Ok(())
    }

    fn path(&self, extension: &str) -> PathBuf {
        self.folder.join(format!("saves.{extension}"))
    }

    fn lock(&self) -> io::Result<impl Sized + use<>> {
        medium::lock(&self.path("lock"))
    }
}
