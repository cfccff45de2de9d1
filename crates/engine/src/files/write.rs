//! What saves and recordings both need in order to replace a file safely.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How long to wait for another process to let go of a file.
const LOCK_WAIT_MS: u32 = 500;
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// The file that `path` leads to, whether or not it exists yet. Renaming onto a link would replace
/// the link, and leave that file as it was.
pub(crate) fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_path_buf();
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { break };
        path = path.with_file_name("").join(target);
    }
    path
}

/// Where a file's next version is written before it is renamed into place. The name is nobody
/// else's, and always the same, so one that a kill left behind is simply used again.
pub(crate) fn draft_of(path: &Path) -> PathBuf {
    path.with_added_extension("carom-draft")
}

/// Locks a file until it is closed, and tells whether nobody else has it.
pub(crate) fn lock_patiently(file: &File) -> bool {
    for _ in 0..LOCK_WAIT_MS {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
            // A file system with no locks can still be written.
            Ok(()) | Err(TryLockError::Error(_)) => return true,
        }
    }
    false
}
