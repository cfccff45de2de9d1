//! Files that `update` reads. What they held goes into the replay: once whole, and then as deltas.

use super::{Folder, Source, delta};
use crate::base::error::{Error, Result};
use crate::input::{Event, FileContent};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The most that a data file may hold.
pub(crate) const DATA_BYTES: usize = 16 << 20;

/// The same for one that a [`Format`](crate::Format) reads.
const LARGE_BYTES: usize = 64 << 20;

/// A file's bytes, or why it has none.
pub(crate) type Fetched = Result<Arc<[u8]>, String>;

#[derive(Clone, Default)]
pub(crate) struct DataFiles {
    /// Each file as the game last saw it, by [`Source::key`].
    files: BTreeMap<String, Fetched>,
    /// Those that were saved anew. Each stays here until the end of a step in which it is read.
    pub reloaded: BTreeSet<String>,
    /// Those read in this step. A replay gives a step one version of each.
    read: BTreeSet<String>,
    /// Those that this step's events have supplied.
    supplied: BTreeSet<String>,
    /// What was read from disk in this step, for the journal.
    pub fetched: Vec<Event>,
    /// Those that have the larger limit.
    large: Arc<BTreeSet<String>>,
    /// Whether a replay has supplied all of this step's files.
    replayed: bool,
}

impl DataFiles {
    /// Takes in a step's files. Those that are new to the journal are turned into deltas for it.
    pub fn advance(&mut self, events: &mut [Event], replayed: bool) {
        self.replayed = replayed;
        self.forget_read_reloads();
        self.read.clear();
        self.supplied.clear();
        for event in events {
            let Event::File { name, content, reload } = event else { continue };
            let fetched = match content {
                FileContent::Whole(bytes) => Ok(bytes.clone()),
                FileContent::Unreadable(why) => Err(why.clone()),
                FileContent::Delta(delta) => self.apply(name, delta),
            };
            if !replayed {
                *content = self.shortest(name, &fetched);
            }
            self.files.insert(name.clone(), fetched);
            self.supplied.insert(name.clone());
            if *reload {
                self.reloaded.insert(name.clone());
            }
        }
    }

    fn forget_read_reloads(&mut self) {
        self.reloaded.retain(|name| !self.read.contains(name));
    }

    /// The reloads that the next step will still have.
    #[cfg(feature = "serde")]
    pub fn unread_reloads(&self) -> BTreeSet<String> {
        &self.reloaded - &self.read
    }

    fn apply(&self, name: &str, delta: &[u8]) -> Fetched {
        let old = self.files.get(name).and_then(|old| old.as_deref().ok());
        let new = old.and_then(|old| delta::apply(old, delta, LARGE_BYTES));
        new.map(Arc::from).ok_or_else(|| "the replay's copy of it is damaged".into())
    }

    /// What the journal is to hold of a file: a delta, if that is shorter than the whole.
    fn shortest(&self, name: &str, new: &Fetched) -> FileContent {
        if let (Some(Ok(old)), Ok(new)) = (self.files.get(name), new) {
            let delta = delta::encode(old, new);
            if delta.len() < new.len() {
                return FileContent::Delta(delta);
            }
        }
        new.clone().into()
    }

    /// The keys of all the files that the game has read.
    #[cfg(feature = "serde")]
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// Each file as the game last saw it, with its key.
    pub fn last_seen(&self) -> &BTreeMap<String, Fetched> {
        &self.files
    }

    pub fn is_reloaded(&self, source: &Source) -> bool {
        !self.reloaded.is_empty() && self.reloaded.contains(&source.key())
    }

    /// The bytes under a key: from the replay if there is one, and else from `fetch`.
    pub fn get(&mut self, name: &str, fetch: impl FnOnce() -> Fetched) -> Result<&Arc<[u8]>> {
        // The disk is asked at most once in a step, and not at all if the step's events have spoken.
        let first_read = self.read.insert(name.into());
        let may_differ = first_read && !self.replayed && !self.supplied.contains(name);
        if may_differ || !self.files.contains_key(name) {
            let fetched = fetch();
            if self.files.get(name) != Some(&fetched) {
                let content = self.shortest(name, &fetched);
                self.fetched.push(Event::File { name: name.into(), content, reload: false });
                self.files.insert(name.into(), fetched);
            }
        }
        self.files[name].as_ref().map_err(Error::new)
    }

    pub fn bytes(&mut self, folder: &Folder, source: &Source) -> Result<&Arc<[u8]>> {
        let limit = self.limit(source);
        self.get(&source.key(), || read(folder, source, limit))
    }

    pub fn allow_large(&mut self, source: &Source) {
        if !self.large.contains(&source.key()) {
            Arc::make_mut(&mut self.large).insert(source.key());
        }
    }

    fn limit(&self, source: &Source) -> usize {
        if self.large.contains(&source.key()) { LARGE_BYTES } else { DATA_BYTES }
    }

    /// Whether the game has a replay's copy of a file that now holds something else.
    pub fn is_old_copy(&self, folder: &Folder, source: &Source) -> bool {
        self.replayed
            && self.files.contains_key(&source.key())
            && self.fetch(folder, source).is_ok_and(|now| self.differs(source, &Ok(now)))
    }

    /// The event that brings the game up to date, if the file is no longer what it last read.
    pub fn refresh(&self, folder: &Folder, source: &Source) -> Option<Event> {
        let now = self.fetch(folder, source);
        self.differs(source, &now).then(|| Self::reload(source, now))
    }

    fn differs(&self, source: &Source, now: &Fetched) -> bool {
        // Format 1 stored texts without their byte-order marks.
        let plain = |file: &Fetched| {
            let bytes = file.clone()?;
            Fetched::Ok(bytes.strip_prefix(b"\xef\xbb\xbf").map_or(bytes.clone(), Arc::from))
        };
        self.files.get(&source.key()).map(plain) != Some(plain(now))
    }

    /// The event for a file that was saved anew.
    pub fn reload(source: &Source, now: Fetched) -> Event {
        Event::File { name: source.key(), content: now.into(), reload: true }
    }

    pub fn fetch(&self, folder: &Folder, source: &Source) -> Fetched {
        read(folder, source, self.limit(source))
    }
}

fn read(folder: &Folder, source: &Source, limit: usize) -> Fetched {
    folder.read(source, limit).map(Arc::from).map_err(|error| error.message().into())
}

impl From<Fetched> for FileContent {
    fn from(fetched: Fetched) -> Self {
        fetched.map_or_else(Self::Unreadable, Self::Whole)
    }
}
