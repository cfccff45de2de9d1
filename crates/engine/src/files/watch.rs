//! Notices saved files by polling, which also sees an editor that saves by renaming.

use super::{Folder, Source};
use crate::base::error::Result;
use std::borrow::Cow;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Modification time and length; `None` for a missing file.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let file = std::fs::metadata(path).ok()?;
    Some((file.modified().ok()?, file.len()))
}

#[derive(Clone)]
struct WatchedFile {
    path: PathBuf,
    /// The file as it was when it was last loaded, and when it was last looked at.
    loaded: Stamp,
    polled: Stamp,
}

/// The files behind one asset.
#[derive(Clone, Default)]
pub(crate) struct Watcher {
    watched: Vec<WatchedFile>,
    /// What [`read`](Self::read) was asked for, with the limit and a hash of what it found on disk.
    read: Vec<(Source, usize, Option<u64>)>,
}

fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

impl Watcher {
    /// Call it before reading `path`, so that no save falls between the two.
    pub fn add(&mut self, path: Option<PathBuf>) {
        if let Some(path) = path {
            let now = stamp(&path);
            self.watched.retain(|file| file.path != path);
            self.watched.push(WatchedFile { path, loaded: now, polled: now });
        }
    }

    /// Reads a file, and watches it.
    pub fn read(
        &mut self,
        folder: &Folder,
        source: &Source,
        limit: usize,
    ) -> Result<Cow<'static, [u8]>> {
        let path = folder.path(source);
        let on_disk = path.is_some();
        self.add(path);
        let bytes = folder.read(source, limit);
        if on_disk {
            self.read.push((source.clone(), limit, bytes.as_deref().ok().map(hash)));
        }
        bytes
    }

    /// The files on disk that were read.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.read.iter().map(|file| &file.0)
    }

    /// Whether they all still hold what they did. Times cannot tell, as two saves may have the same.
    pub fn is_current(&self, folder: &Folder) -> bool {
        self.read.iter().all(|(source, limit, old)| {
            folder.read(source, *limit).as_deref().ok().map(hash) == *old
        })
    }

    /// Also watches what `other` watches and this does not.
    pub fn include(&mut self, other: &Self) {
        for file in &other.watched {
            if self.watched.iter().all(|own| own.path != file.path) {
                self.watched.push(file.clone());
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.watched.is_empty()
    }

    /// Whether a file has changed and then stood still for one poll, so that a save in progress is
    /// not read.
    pub fn poll(&mut self) -> bool {
        let mut changed = false;
        for file in &mut self.watched {
            let now = stamp(&file.path);
            if now == file.polled && now != file.loaded {
                file.loaded = now;
                changed = true;
            }
            file.polled = now;
        }
        changed
    }
}
