//! Takes a game's changes to its files without making a tick wait, and reports back with events.
//!
//! The work is done in rounds, one at a time. A round writes all that has changed since the last
//! one, so a value that changes in every tick costs a few writes a second.

use super::scores::{RESERVED_KEY, reserved_score};
use super::slots::slot_key;
use super::storage::Storage;
use super::store::Subject;
use super::{Changes, Saves};
use crate::base::Instant;
use crate::base::error::{Error, warn};
use crate::input::{Event, MOST_EVENTS};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

/// A browser has no threads, and does a round between two frames.
const BROWSER: bool = cfg!(target_arch = "wasm32");
/// The least rest between two writes. A tab can close without warning, so a browser has none.
const WRITE_GAP: Duration = Duration::from_millis(if BROWSER { 0 } else { 100 });
/// After a round there is a rest of this many times its length, so that a large store or a slow
/// disk takes a tenth of one core at most.
const REST: u32 = 10;
/// No rest is longer, since a kill loses what has not been written.
const LONGEST_REST: Duration = Duration::from_secs(1);
/// How often to look for other copies' changes, and to try a failed write again.
const POLL: Duration = Duration::from_millis(500);

/// What the player must be told.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Notice {
    Damaged,
    NotSaving(String),
}

pub(crate) struct Saver {
    /// It is here between two rounds, and with the thread during one.
    worker: Option<Worker>,
    thread: Option<JoinHandle<Worker>>,
    ended: Instant,
    /// Changes that no round has taken yet.
    unsent: Changes,
    /// Values in the file that the game has yet to be told of.
    news: BTreeMap<String, Option<String>>,
    /// Values that the game was told of since the last round began.
    told: Vec<(String, Option<String>)>,
    error: Option<Error>,
    /// Keys that another run has changed since the resumed one, which must not undo that. A slot is
    /// among them by its [`slot_key`].
    protected: BTreeSet<String>,
    /// Those of them that the game has tried to change.
    refused: BTreeSet<String>,
    pub notice: Option<Notice>,
}

/// What a round works on.
struct Worker {
    storage: Storage,
    /// What the game believes to be saved. Where the file differs, the game needs telling.
    believed: Saves,
    error: Option<Error>,
    news: BTreeMap<String, Option<String>>,
    took: Duration,
}

impl Worker {
    /// Writes the game's changes, and then finds what other copies have changed in the file.
    fn round(mut self, told: Vec<(String, Option<String>)>, changes: Changes) -> Self {
        let start = Instant::now();
        for (key, value) in &told {
            self.believed.take_over(key, value.as_deref());
        }
        if let Ok(believed) = self.believed.clone().with(&changes) {
            self.believed = believed;
        }
        self.storage.pending.extend(changes);
        self.error = self.storage.sync().err();
        // After a failure the file lacks this run's own changes, which must not be taken back.
        if self.error.is_none() {
            let stored = &self.storage.stored;
            let entry = |key: &String| (key.clone(), stored.raw(key).map(String::from));
            self.news = stored.differing(&self.believed).map(entry).collect();
        }
        self.took = start.elapsed();
        self
    }
}

impl Saver {
    /// Reads the saves in `folder`.
    pub fn open(folder: PathBuf) -> (Self, Saves) {
        let mut storage = Storage::new(folder);
        let error = storage.sync().err();
        let saves = storage.stored.clone();
        let mut saver = Self {
            worker: None,
            thread: None,
            ended: Instant::now(),
            unsent: Changes::default(),
            news: BTreeMap::new(),
            told: Vec::new(),
            error: None,
            protected: BTreeSet::new(),
            refused: BTreeSet::new(),
            notice: None,
        };
        let believed = saves.clone();
        saver.end_round(Worker {
            storage,
            believed,
            error,
            news: BTreeMap::new(),
            took: Duration::ZERO,
        });
        // The first change need not wait.
        saver.ended = saver.ended.checked_sub(WRITE_GAP).unwrap_or(saver.ended);
        (saver, saves)
    }

    /// Notes in the file which keys this run changes, so that it knows them when it is resumed.
    pub fn sign_as(&mut self, run: u64) {
        self.wait().storage.run = Some(run);
    }

    /// Keeps a resumed run from undoing what other runs have saved since it was recorded. It began
    /// with the values `first`, and has `now`.
    pub fn protect(&mut self, run: u64, first: &Saves, now: &Saves) {
        let Worker { storage, believed, .. } = self.wait();
        // After a kill, the file may be ahead of the recording or behind it, by the run's own doing.
        let is_own = |key: &str| {
            storage.stored.raw(key) == first.raw(key)
                || storage.authorship.run == run && storage.authorship.keys.contains(key)
        };
        let mut protected = BTreeSet::new();
        for key in storage.stored.differing(now).filter(|key| !is_own(key)) {
            // The next round finds that the file differs from this, and tells the game.
            believed.take_over(key, now.raw(key));
            // A value that is gone from the file is nothing to protect.
            if storage.stored.raw(key).is_some() {
                protected.insert(key.clone());
            }
        }

        // The run may have ended with a result that waited for its name, which the other run has
        // then entered. Once the game hears that the reservation is gone, it only gives that row its
        // name. A table is otherwise merged and never overwritten, so its rows need no protection.
        if let Some((table, _)) = reserved_score(now)
            && storage.stored.raw(RESERVED_KEY).is_none()
            && table.row_keys().any(|row| protected.contains(&row))
        {
            believed.take_over(RESERVED_KEY, now.raw(RESERVED_KEY));
            for row in table.row_keys() {
                protected.remove(&row);
            }
        }
        self.protected = protected;
    }

    /// The same for the slots that the run has read or written, which it `knows` to hold these
    /// bytes.
    pub fn protect_slots(&mut self, run: u64, knows: &BTreeMap<&str, Arc<[u8]>>) {
        for (name, known) in knows {
            let storage = &self.wait().storage;
            let key = slot_key(name);
            let is_own = storage.authorship.run == run && storage.authorship.keys.contains(&key);
            if !is_own && storage.slot_holds_other_than(name, known) {
                self.protected.insert(key);
            }
        }
    }

    /// Takes the changes of a tick.
    pub fn save(&mut self, mut changes: Changes) {
        changes.0.retain(|subject, _| {
            let key = match subject {
                Subject::Key(key) => key,
                Subject::Slot(name) => &slot_key(name),
                Subject::Score(_) | Subject::Export(_) => return true,
            };
            if !self.protected.contains(key) {
                return true;
            }
            if self.refused.insert(key.clone()) {
                warn(format_args!(
                    "`{key}` is not saved, since another run has changed it after this one was recorded"
                ));
            }
            false
        });
        self.unsent.extend(changes);
    }

    /// Adds to a tick's events what the game has yet to learn. `saves` is what it knows.
    pub fn report(&mut self, saves: &Saves, events: &mut Vec<Event>) {
        let error = self.error.as_ref().map(Error::message);
        if saves.failure() != error {
            events.push(Event::SaveError(error.map(String::from)));
        }
        if self.news.is_empty() {
            return;
        }
        // News that is older than a change of the game's own would undo that change, so it is
        // dropped. A new score changes rows that are not known here, so then all news is dropped.
        // Nothing is lost, since the next round finds whatever still differs.
        let news = std::mem::take(&mut self.news);
        if self.unsent.0.keys().any(|subject| matches!(subject, Subject::Score(_))) {
            return;
        }
        for (key, value) in news.into_iter().take(MOST_EVENTS / 4) {
            if !self.unsent.0.contains_key(&Subject::Key(key.clone())) {
                self.told.push((key.clone(), value.clone()));
                events.push(Event::Saved { key, value });
            }
        }
    }

    /// Ends a round that is done, and begins one that is due. It never waits for the disk.
    pub fn poll(&mut self) {
        if self.thread.as_ref().is_some_and(JoinHandle::is_finished) {
            self.wait();
        }
        let least = if self.unsent.is_empty() { POLL } else { WRITE_GAP };
        let is_due = |worker: &mut Worker| {
            self.ended.elapsed() >= (worker.took * REST).clamp(least, LONGEST_REST)
        };
        let Some(worker) = self.worker.take_if(is_due) else { return };
        let round = self.begin_round(worker);
        if BROWSER {
            self.end_round(round());
        } else {
            self.thread = Some(std::thread::spawn(round));
        }
    }

    /// Writes all that is pending, and waits for it.
    pub fn flush(&mut self) {
        self.wait();
        if let Some(worker) = self.worker.take() {
            let round = self.begin_round(worker);
            self.end_round(round());
        }
    }

    fn begin_round(&mut self, worker: Worker) -> impl FnOnce() -> Worker + use<> {
        let told = std::mem::take(&mut self.told);
        let changes = std::mem::take(&mut self.unsent);
        self.news.clear();
        move || worker.round(told, changes)
    }

    /// Waits for the round that is under way, if one is.
    fn wait(&mut self) -> &mut Worker {
        if let Some(thread) = self.thread.take() {
            self.end_round(thread.join().expect("saving should not panic"));
        }
        self.worker.as_mut().expect("no round is under way")
    }

    fn end_round(&mut self, mut worker: Worker) {
        if let Some(error) = &worker.error
            && self.error.is_none()
        {
            warn(format_args!("progress is not being saved: {error}"));
            self.notice = Some(Notice::NotSaving(error.message().into()));
        } else if worker.storage.found_damage && worker.error.is_none() {
            self.notice = Some(Notice::Damaged);
        }
        worker.storage.found_damage = false;
        self.error = worker.error.take();
        self.news = std::mem::take(&mut worker.news);
        self.worker = Some(worker);
        self.ended = Instant::now();
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        // A test's harness is dropped and never finished.
        if self.thread.is_some() || !self.unsent.is_empty() {
            self.flush();
        }
    }
}
