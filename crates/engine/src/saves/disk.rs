//! Saves as files.

use crate::files::{draft_of, follow_links, lock_patiently};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

/// Up to `most` bytes, or `None` if there is no such file.
pub(super) fn read(path: &Path, most: usize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(most as u64).read_to_end(&mut bytes)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(|_| Some(bytes)),
    }
}

/// Gives the file these bytes, all at once. A link stays a link, and its target gets them.
///
/// The rename is atomic, and follows the sync so that a power cut cannot leave an empty file.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = follow_links(path);
    let draft = draft_of(&path);
    File::create(&draft)
        .and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()))
        .and_then(|()| fs::rename(&draft, path))
        .inspect_err(|_| _ = fs::remove_file(&draft))
}

pub(super) fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}

pub(super) fn exists(path: &Path) -> bool {
    path.exists()
}

pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let from = follow_links(from);
    // A link may lead to another file system, where a rename cannot.
    fs::rename(&from, to).or_else(|_| fs::copy(&from, to).map(drop))
}

/// Keeps other copies from writing until the result is dropped or the process dies.
pub(super) fn lock(path: &Path) -> io::Result<impl Sized + use<>> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    // On Windows a lock also forbids changes to the file, so it is not truncated.
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    if !lock_patiently(&file) {
        return Err(io::Error::other("another copy of the game keeps the file locked"));
    }
    Ok(file)
}
