//! Saves as files.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::time::Duration;

/// How long to wait for another running copy to finish its write.
const LOCK_WAIT_MS: u32 = 500;

/// Up to `most` bytes, or `None` if there is no such file.
pub(super) fn read(path: &Path, most: usize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(most as u64).read_to_end(&mut bytes)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(|_| Some(bytes)),
    }
}

/// The rename is atomic, and follows the sync so that a power cut cannot leave an empty file.
pub(super) fn replace(path: &Path, text: &str) -> io::Result<()> {
    let new = path.with_extension("new");
    File::create(&new)
        .and_then(|mut file| file.write_all(text.as_bytes()).and_then(|()| file.sync_all()))
        .and_then(|()| fs::rename(&new, path))
        .inspect_err(|_| _ = fs::remove_file(&new))
}

pub(super) fn exists(path: &Path) -> bool {
    path.exists()
}

pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// Keeps other copies from writing until the result is dropped or the process dies.
pub(super) fn lock(path: &Path) -> io::Result<impl Sized + use<>> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    // On Windows a lock also forbids changes to the file, so it is not truncated.
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    for _ in 0..LOCK_WAIT_MS {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
            // A file system with no locks can still save.
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
        }
    }
    Err(io::Error::other("another copy of the game keeps the file locked"))
}
