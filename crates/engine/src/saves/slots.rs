//! Save slots: values too large or too structured for `saves.txt`, each in a file of its own.

use super::Saves;
use crate::files::DataFiles;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Where the slots are that a run starts with.
#[derive(Clone, Default)]
#[cfg_attr(not(feature = "serde"), allow(dead_code, reason = "slots need serde"))]
pub(crate) struct SlotSource {
    pub folder: Option<PathBuf>,
    /// They stand in for files, in a test that has restarted its game.
    in_memory: BTreeMap<String, Option<Arc<[u8]>>>,
}

impl SlotSource {
    /// Adds the slots that a run has written.
    pub fn keep(&mut self, saves: &Saves) {
        self.in_memory.extend(saves.slots.clone());
    }
}

const KEY_PREFIX: &str = "slot:";

/// What a slot is called among a replay's data files, and among the keys that a run has changed.
pub(super) fn slot_key(name: &str) -> String {
    format!("{KEY_PREFIX}{name}")
}

impl Saves {
    /// What this run last read from each slot or wrote to it. An empty slot has no bytes.
    pub(crate) fn known_slots<'a>(&'a self, data: &'a DataFiles) -> BTreeMap<&'a str, Arc<[u8]>> {
        let mut known = BTreeMap::new();
        for (key, file) in data.last_seen() {
            if let Some(name) = key.strip_prefix(KEY_PREFIX)
                && let Ok(file) = file
            {
                known.insert(name, file.clone());
            }
        }
        for (name, file) in &self.slots {
            known.insert(name, file.clone().unwrap_or_default());
        }
        known
    }
}

/// Any name gives a file name that is safe everywhere, and no two differ only in letter case.
pub(super) fn path(folder: &Path, name: &str) -> PathBuf {
    let escape = |byte: u8| match byte {
        b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' => char::from(byte).to_string(),
        _ => format!("%{byte:02x}"),
    };
    folder.join(format!("slot-{}.save", name.bytes().map(escape).collect::<String>()))
}

#[cfg(feature = "serde")]
pub(crate) use with_serde::SavedStore;

#[cfg(feature = "serde")]
mod with_serde {
    use super::*;
    use crate::base::error::{Error, Result};
    use crate::files::{DATA_BYTES, too_large};
    use crate::replay::{Bytes, put_chunk, take_chunk};
    use crate::saves::medium;
    use crate::saves::store::{Change, Subject};
    use serde::{Deserialize, Serialize, de::DeserializeOwned};

    const MAGIC: &[u8] = b"CAROMSAV";
    const VERSION: u16 = 1;
    /// At three bytes each when escaped, this many stay within any file system's 255.
    const NAME_BYTES: usize = 64;

    fn encode(value: &impl Serialize) -> Result<Arc<[u8]>> {
        let mut file = [MAGIC, &VERSION.to_le_bytes()].concat();
        // With the fields' names, a struct can gain fields and still read its old slots.
        put_chunk(&mut file, &rmp_serde::to_vec_named(value)?);
        if file.len() > DATA_BYTES {
            return Err(too_large(DATA_BYTES));
        }
        Ok(file.into())
    }

    fn decode<T: DeserializeOwned>(file: &[u8]) -> Result<T> {
        let damaged = || Error::new("is damaged");
        let mut rest = Bytes(file.strip_prefix(MAGIC).ok_or_else(damaged)?);
        if u16::from_le_bytes(rest.array().ok_or_else(damaged)?) > VERSION {
            return Err(Error::new("a newer version of the game saved this; update the game"));
        }
        rmp_serde::from_slice(take_chunk(&mut rest).map_err(|_| damaged())?)
            .map_err(|why| Error::new(format_args!("holds another kind of value: {why}")))
    }

    /// Errors name the slot and not its file, since `update` sees them, and a path differs
    /// between machines.
    fn in_slot(name: &str) -> impl Fn(Error) -> Error {
        move |error| error.in_file(format_args!("save slot {name:.64?}"))
    }

    fn check_name(name: &str) -> Result<()> {
        if name.len() > NAME_BYTES {
            return Err(Error::new(format_args!("its name is longer than {NAME_BYTES} bytes")));
        }
        Ok(())
    }

    impl Saves {
        pub(crate) fn set_slot(&mut self, name: &str, value: &impl Serialize) -> Result<()> {
            let file = check_name(name).and_then(|()| encode(value)).map_err(in_slot(name))?;
            self.slots.insert(name.into(), Some(file.clone()));
            self.changes.0.insert(Subject::Slot(name.into()), Change::Store(file));
            Ok(())
        }

        pub(crate) fn remove_slot(&mut self, name: &str) {
            if check_name(name).is_ok() {
                self.slots.insert(name.into(), None);
                self.changes.0.insert(Subject::Slot(name.into()), Change::Remove);
            }
        }

        /// A slot that this run has not written is read as a data file, so the replay holds it.
        pub(crate) fn get_slot<T: DeserializeOwned>(
            &self,
            name: &str,
            source: &SlotSource,
            data: &mut DataFiles,
        ) -> Result<Option<T>> {
            let mut get = || {
                check_name(name)?;
                let file = match self.slots.get(name) {
                    Some(written) => written.clone().unwrap_or_default(),
                    None => {
                        // A run that was taken over from a replay has no files, and keeps to what
                        // the replay held.
                        let key = slot_key(name);
                        let held = data.last_seen().get(&key).cloned();
                        let fetch = || source.fetch(name).or(held).unwrap_or(Ok(Arc::default()));
                        data.get(&key, fetch)?.clone()
                    }
                };
                if file.is_empty() { Ok(None) } else { decode(&file).map(Some) }
            };
            get().map_err(in_slot(name))
        }
    }

    impl SlotSource {
        /// A slot that is not there has no bytes. `None` means that there is nowhere to look.
        fn fetch(&self, name: &str) -> Option<Result<Arc<[u8]>, String>> {
            if let Some(file) = self.in_memory.get(name) {
                return Some(Ok(file.clone().unwrap_or_default()));
            }
            Some(match medium::read(&path(self.folder.as_ref()?, name), DATA_BYTES + 1) {
                Ok(Some(file)) if file.len() > DATA_BYTES => Err(too_large(DATA_BYTES).to_string()),
                Ok(Some(file)) if file.is_empty() => Err("is damaged".into()),
                Ok(file) => Ok(file.unwrap_or_default().into()),
                Err(why) => Err(format!("cannot be read: {why}")),
            })
        }
    }

    /// A [`Saves`], for a checkpoint.
    #[derive(Serialize, Deserialize)]
    pub(crate) struct SavedStore {
        text: String,
        slots: BTreeMap<String, Option<Arc<[u8]>>>,
        scores_entered: u64,
        refused: Option<(String, String)>,
        reservation: Option<String>,
    }

    impl SavedStore {
        pub fn of(saves: &Saves) -> Self {
            let Saves { slots, scores_entered, refused, reservation, .. } = saves.clone();
            Self { text: saves.to_text(), slots, scores_entered, refused, reservation }
        }

        pub fn restore(self, saves: &mut Saves) {
            let values = Saves::salvage(self.text.as_bytes()).0;
            let stale: Vec<_> = values.differing(saves).cloned().collect();
            for key in &stale {
                saves.take_over(key, None);
            }
            saves.fill_from(&values);
            saves.slots = self.slots;
            saves.scores_entered = self.scores_entered;
            saves.refused = self.refused;
            saves.reservation = self.reservation;
        }
    }
}
