//! Text files that `update` reads. What they held goes into the replay.

use super::{Folder, Source, text};
use crate::base::error::{Error, Result};
use crate::input::Event;
use std::collections::{BTreeMap, BTreeSet};

/// The most that a data file may hold.
const DATA_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(crate) struct DataFiles {
    texts: BTreeMap<String, Result<String, String>>,
    reloaded: Vec<String>,
    /// Those looked at in this step. A replay gives a step one text for each.
    fetched: BTreeSet<String>,
    /// What was read from disk in this step, for the journal.
    pub read: Vec<Event>,
    /// Whether a replay has supplied this step's files.
    replaying: bool,
}

impl DataFiles {
    pub fn advance(&mut self, events: &[Event], replaying: bool) {
        self.replaying = replaying;
        self.reloaded.clear();
        self.fetched.clear();
        for event in events {
            if let Event::File { name, text, reload } = event {
                self.texts.insert(name.clone(), text.clone());
                self.reloaded.extend(reload.then(|| name.clone()));
            }
        }
    }

    pub fn is_reloaded(&self, source: &Source) -> bool {
        !self.reloaded.is_empty() && self.reloaded.contains(&source.key())
    }

    pub fn text(&mut self, folder: &Folder, source: &Source) -> Result<&str> {
        let name = source.key();
        let settled =
            self.replaying || self.is_reloaded(source) || !self.fetched.insert(name.clone());
        if !settled || !self.texts.contains_key(&name) {
            let text = Self::fetch(folder, source);
            if self.texts.get(&name) != Some(&text) {
                self.read.push(Event::File {
                    name: name.clone(),
                    text: text.clone(),
                    reload: false,
                });
                self.texts.insert(name.clone(), text);
            }
        }
        self.texts[&name].as_deref().map_err(Error::new)
    }

    /// The event that brings the game up to date, if the file is no longer what it last read.
    pub fn refresh(&self, folder: &Folder, source: &Source) -> Option<Event> {
        let (name, text) = (source.key(), Self::fetch(folder, source));
        (self.texts.get(&name) != Some(&text)).then_some(Event::File { name, text, reload: true })
    }

    pub fn fetch(folder: &Folder, source: &Source) -> Result<String, String> {
        let bytes = folder.read(source, DATA_BYTES);
        bytes
            .and_then(|bytes| Ok(text(&bytes)?.to_string()))
            .map_err(|error| error.message().into())
    }
}
