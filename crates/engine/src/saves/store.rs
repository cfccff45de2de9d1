//! The key-value store that a game sees.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use super::{Score, Scores, text};
use crate::base::error::{Result, warn};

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
    values: BTreeMap<String, String>,
    /// Bytes that the values take in the text form.
    bytes: usize,
    changes: Changes,
    scores_entered: u64,
    warned_full: bool,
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
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Change {
    Set(String),
    Remove,
    /// Writing the table's rows instead would overwrite those of the other run.
    Enter(Scores, Score),
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Drops the changes to `keys`, and gives those that had one.
    pub fn take_out<'a>(&mut self, keys: &'a [String]) -> Vec<&'a String> {
        keys.iter().filter(|key| self.0.remove(&Subject::Key(key.to_string())).is_some()).collect()
    }
}

impl Saves {
    /// The value under `key`, or `None` if there is none or it does not parse as a `T`.
    pub fn get<T: FromStr>(&self, key: &str) -> Option<T> {
        self.values.get(key)?.parse().ok()
    }

    /// Stores `value` under `key`.
    ///
    /// A value that would take the store past 1 MiB is not stored, and gives a warning.
    pub fn set(&mut self, key: &str, value: impl Display) {
        let value = value.to_string();
        if self.values.get(key) == Some(&value) {
            return;
        }
        match self.insert(key, &value) {
            Ok(()) => _ = self.changes.0.insert(Subject::Key(key.into()), Change::Set(value)),
            Err(_) if self.warned_full => {}
            Err(error) => {
                self.warned_full = true;
                warn(format_args!("`{key:.60}` was not saved: {error}"));
            }
        }
    }

    /// Forgets `key`.
    pub fn remove(&mut self, key: &str) {
        if let Some(value) = self.values.remove(key) {
            self.bytes -= text::line(key, &value).len();
            self.changes.0.insert(Subject::Key(key.into()), Change::Remove);
        }
    }

    /// Enters a score in `table`, and notes that as one change.
    pub(super) fn enter(&mut self, table: &mut Scores, score: Score) -> Option<usize> {
        let changes = self.take_changes();
        let rank = table.write(self, &score);
        (self.changes, self.scores_entered) = (changes, self.scores_entered + 1);
        let change = (Subject::Score(self.scores_entered), Change::Enter(table.clone(), score));
        self.changes.0.extend(rank.and(Some(change)));
        rank
    }

    /// Reads what [`Self::to_text`] wrote.
    pub(crate) fn parse(source: &str) -> Result<Self> {
        let mut saves = Self::default();
        text::read(source, |key, value| saves.insert(key, value))?;
        Ok(saves)
    }

    pub(crate) fn to_text(&self) -> String {
        let mut out = text::HEADER.to_owned();
        out.extend(self.values.iter().map(|(key, value)| text::line(key, value)));
        out
    }

    /// What has changed since the last call.
    pub(crate) fn take_changes(&mut self) -> Changes {
        std::mem::take(&mut self.changes)
    }

    /// The keys that have a value here and not the same one in `other`.
    pub(super) fn differing(&self, other: &Self) -> Vec<String> {
        let differs = |(key, value): &(&String, &String)| other.values.get(*key) != Some(value);
        self.values.iter().filter(differs).map(|(key, _)| key.clone()).collect()
    }

    /// Applies `changes`, or fails if the result would be past the size limit.
    pub(super) fn with(mut self, changes: &Changes) -> Result<Self> {
        // Removing first makes room, so that only the final size matters.
        for subject in changes.0.keys() {
            if let Subject::Key(key) = subject {
                self.remove(key);
            }
        }
        for change in &changes.0 {
            match change {
                (Subject::Key(key), Change::Set(value)) => self.insert(key, value)?,
                (_, Change::Enter(table, score)) => _ = table.clone().write(&mut self, score),
                _ => {}
            }
        }
        Ok(Self { changes: Changes::default(), ..self })
    }

    /// The changes that would make an empty store into this one.
    pub(super) fn into_changes(self) -> Changes {
        let set = |(key, value)| (Subject::Key(key), Change::Set(value));
        Changes(self.values.into_iter().map(set).collect())
    }

    fn insert(&mut self, key: &str, value: &str) -> Result<()> {
        let old = self.values.get(key).map_or(0, |old| text::line(key, old).len());
        let bytes = self.bytes - old + text::line(key, value).len();
        text::check_size(text::HEADER.len() + bytes)?;
        self.bytes = bytes;
        self.values.insert(key.to_owned(), value.to_owned());
        Ok(())
    }
}
