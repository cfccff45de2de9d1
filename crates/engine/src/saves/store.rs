//! The key-value store that a game sees.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;

use super::{Score, Scores, text};
use crate::base::error::{Result, warn};
use crate::input::Event;

/// Values that last from one run to the next, such as settings and progress.
///
/// Anything that prints and parses can be stored, and any text comes back unchanged.
///
/// ```
/// fn count_run(saves: &mut engine::Saves) {
///     let runs: u32 = saves.get("runs").unwrap_or(0);
///     saves.set("runs", runs + 1);
/// }
/// ```
#[derive(Clone, Debug, Default)]
pub struct Saves {
    /// Snapshots share it until one of them changes it.
    values: Arc<BTreeMap<String, String>>,
    /// Bytes that the values take in the text form.
    bytes: usize,
    /// The slots that this run has written, or with `None` removed.
    pub(super) slots: BTreeMap<String, Option<Arc<[u8]>>>,
    pub(super) changes: Changes,
    pub(super) scores_entered: u64,
    /// The last key that did not fit, and why.
    pub(super) refused: Option<(String, String)>,
    warned_full: bool,
    failure: Option<String>,
    changed_elsewhere: bool,
    /// Whether that has ever been so, after which a table that the game keeps may be out of date.
    pub(super) is_shared: bool,
    /// The result that this run has reserved, as the saves hold it.
    pub(super) reservation: Option<String>,
}

/// What to do to the file, which another run may have changed too.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Changes(pub(super) BTreeMap<Subject, Change>);

/// A later change replaces an earlier one to the same subject.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    Key(String),
    /// The run's scores are numbered.
    Score(u64),
    #[cfg_attr(not(feature = "serde"), allow(dead_code, reason = "slots need serde"))]
    Slot(String),
    /// A file for the player, by its name.
    Export(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Change {
    Set(String),
    Remove,
    /// Writing the table's rows instead would overwrite those of the other run.
    Enter(Scores, Score),
    Store(Arc<[u8]>),
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds changes that were made after these.
    pub fn extend(&mut self, later: Self) {
        self.0.extend(later.0);
    }
}

impl Saves {
    /// The value under `key`, or `None` if there is none or it does not parse as a `T`.
    pub fn get<T: FromStr>(&self, key: &str) -> Option<T> {
        self.values.get(key)?.parse().ok()
    }

    /// Stores `value` under `key`.
    ///
    /// A value that would take the store past 1 MiB is not stored, and [`error`](Self::error) says
    /// so.
    pub fn set(&mut self, key: &str, value: impl Display) {
        let value = value.to_string();
        if self.values.get(key) == Some(&value) {
            self.refused.take_if(|(refused, _)| refused == key);
            return;
        }
        match self.insert(key, &value) {
            Ok(()) => self.note(key, Change::Set(value)),
            Err(error) => {
                let message = format!("`{key:.60}` was not saved: {error}");
                if !self.warned_full {
                    self.warned_full = true;
                    warn(&message);
                }
                self.refused = Some((key.into(), message));
            }
        }
    }

    /// Writes a file beside the saves, for the player to take: a level, a report, a picture. It
    /// replaces one of the same name, and the game never reads it back. A failure shows in
    /// [`error`](Self::error). A browser keeps it in its storage, out of the player's reach.
    ///
    /// The file is `export-NAME`, with `_` for all in `name` but letters, digits, `-` and `.`.
    pub fn export(&mut self, name: &str, bytes: &[u8]) {
        let safe = |c: char| if c.is_alphanumeric() || "-.".contains(c) { c } else { '_' };
        let name = "export-".chars().chain(name.chars().map(safe)).collect();
        self.changes.0.insert(Subject::Export(name), Change::Store(bytes.into()));
    }

    /// Forgets `key`.
    pub fn remove(&mut self, key: &str) {
        self.refused.take_if(|(refused, _)| refused == key);
        if self.delete(key) {
            self.note(key, Change::Remove);
        }
    }

    /// Why something that the game saved will not be there in the next run, if that is so: the disk
    /// or the browser's storage is full, the file cannot be written, or a value was too large.
    ///
    /// Writing happens beside the game, so a failure shows here some ticks after the change. The
    /// engine goes on trying, and this is `None` again once it succeeds.
    pub fn error(&self) -> Option<&str> {
        self.failure.as_deref().or(self.refused.as_ref().map(|(_, why)| why.as_str()))
    }

    /// Whether values came in from another running copy of the game in this tick. Read again what
    /// you keep of them, such as a table of [`Scores`].
    pub fn changed_elsewhere(&self) -> bool {
        self.changed_elsewhere
    }

    /// Why the last write failed.
    pub(super) fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    fn note(&mut self, key: &str, change: Change) {
        self.refused.take_if(|(refused, _)| refused == key);
        self.changes.0.insert(Subject::Key(key.into()), change);
    }

    /// Takes in what a step's events say of the file.
    pub(crate) fn advance(&mut self, events: &[Event]) {
        self.changed_elsewhere = false;
        for event in events {
            match event {
                Event::SaveError(error) => self.failure.clone_from(error),
                Event::Saved { key, value } => {
                    self.take_over(key, value.as_deref());
                    self.changed_elsewhere = true;
                    self.is_shared = true;
                }
                _ => {}
            }
        }
    }

    /// Takes a value from the file, which therefore need not be written.
    pub(super) fn take_over(&mut self, key: &str, value: Option<&str>) {
        match value {
            // One that does not fit beside this run's values stays in the file all the same.
            Some(value) => _ = self.insert(key, value),
            None => _ = self.delete(key),
        }
    }

    /// Enters a score in `table`, and notes that as one change.
    pub(super) fn enter(&mut self, table: &mut Scores, score: Score) -> Option<usize> {
        // Writing the rows notes a change of each, and those notes are thrown away.
        let earlier_changes = self.take_changes();
        let rank = table.write(self, &score);
        self.changes = earlier_changes;

        self.scores_entered += 1;
        if rank.is_some() {
            let subject = Subject::Score(self.scores_entered);
            self.changes.0.insert(subject, Change::Enter(table.clone(), score));
        }
        rank
    }

    /// Reads what [`Self::to_text`] wrote.
    pub(crate) fn parse(source: &str) -> Result<Self> {
        let (saves, fault) = Self::salvage(source.as_bytes());
        fault.map(|()| saves)
    }

    /// The values in the good lines of a file, and its first fault.
    pub(super) fn salvage(bytes: &[u8]) -> (Self, Result<()>) {
        let mut saves = Self::default();
        let fault = text::read(bytes, |key, value| saves.insert(key, value));
        (saves, fault)
    }

    pub(crate) fn to_text(&self) -> String {
        text::HEADER.to_owned() + &self.lines()
    }

    pub(super) fn lines(&self) -> String {
        self.values.iter().map(|(key, value)| text::line(key, value)).collect()
    }

    /// The same values, as a new run would find them.
    pub(crate) fn values(&self) -> Self {
        Self { values: self.values.clone(), bytes: self.bytes, ..Self::default() }
    }

    /// What has changed since the last call.
    pub(crate) fn take_changes(&mut self) -> Changes {
        std::mem::take(&mut self.changes)
    }

    pub(super) fn raw(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(String::as_str)
    }

    /// The keys that have another value in `other`, or only one of the two.
    pub(super) fn differing<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a String> {
        let changed = self.values.iter().filter(|(key, value)| other.raw(key) != Some(value));
        let added = other.values.keys().filter(|key| self.raw(key).is_none());
        changed.map(|(key, _)| key).chain(added)
    }

    /// Applies `changes`, or fails if the result would be past the size limit.
    pub(super) fn with(mut self, changes: &Changes) -> Result<Self> {
        // Removing first makes room, so that only the final size matters.
        for subject in changes.0.keys() {
            if let Subject::Key(key) = subject {
                self.delete(key);
            }
        }
        for change in &changes.0 {
            match change {
                (Subject::Key(key), Change::Set(value)) => self.insert(key, value)?,
                (_, Change::Enter(table, score)) => _ = table.clone().write(&mut self, score),
                _ => {}
            }
        }
        Ok(self.values())
    }

    /// Adds the values of `other` whose keys have none here.
    pub(super) fn fill_from(&mut self, other: &Self) {
        for (key, value) in other.values.iter() {
            if self.raw(key).is_none() {
                self.take_over(key, Some(value));
            }
        }
    }

    fn insert(&mut self, key: &str, value: &str) -> Result<()> {
        let old = self.values.get(key).map_or(0, |old| text::line(key, old).len());
        let bytes = self.bytes - old + text::line(key, value).len();
        text::check_size(text::HEADER.len() + bytes)?;
        self.bytes = bytes;
        Arc::make_mut(&mut self.values).insert(key.to_owned(), value.to_owned());
        Ok(())
    }

    /// Tells whether there was a value.
    fn delete(&mut self, key: &str) -> bool {
        let Some(value) = self.values.get(key) else { return false };
        self.bytes -= text::line(key, value).len();
        Arc::make_mut(&mut self.values).remove(key);
        true
    }
}
