//! Notices saved files by polling, which also sees an editor that saves by renaming.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Modification time and length; `None` for a missing file.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let file = std::fs::metadata(path).ok()?;
    Some((file.modified().ok()?, file.len()))
}

#[derive(Clone)]
struct Watched {
    path: PathBuf,
    loaded: Stamp,
    polled: Stamp,
}

/// The files behind one asset.
#[derive(Clone, Default)]
pub(crate) struct Watcher(Vec<Watched>);

impl Watcher {
    /// Call it before reading `path`, so that no save falls between the two.
    pub fn add(&mut self, path: Option<PathBuf>) {
        if let Some(path) = path {
            let now = stamp(&path);
            self.0.retain(|file| file.path != path);
            self.0.push(Watched { path, loaded: now, polled: now });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a file has changed and then stood still for one poll, so that a save in progress is
    /// not read.
    pub fn poll(&mut self) -> bool {
        let mut changed = false;
        for file in &mut self.0 {
            let now = stamp(&file.path);
            if std::mem::replace(&mut file.polled, now) == now {
                changed |= std::mem::replace(&mut file.loaded, now) != now;
            }
        }
        changed
    }
}
