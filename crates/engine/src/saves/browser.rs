//! Saves in the browser's `localStorage`, with a file's path as the key.

use std::io;
use std::path::Path;

fn storage() -> io::Result<web_sys::Storage> {
    let storage = web_sys::window().and_then(|window| window.local_storage().ok()?);
    storage.ok_or_else(|| io::Error::other("the browser allows this page no storage"))
}

fn get(path: &Path) -> io::Result<Option<String>> {
    let text = storage()?.get_item(&path.to_string_lossy());
    text.map_err(|_| io::Error::other("the browser's storage cannot be read"))
}

/// The storage holds only text. A text file is kept as it reads, and any other as one character a
/// byte.
fn is_text(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "txt")
}

pub(super) fn read(path: &Path, _most: usize) -> io::Result<Option<Vec<u8>>> {
    let decode = |text: String| match is_text(path) {
        true => text.into_bytes(),
        false => text.chars().map(|character| character as u8).collect(),
    };
    Ok(get(path)?.map(decode))
}

pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let text = match is_text(path) {
        true => String::from_utf8_lossy(bytes).into_owned(),
        false => bytes.iter().copied().map(char::from).collect(),
    };
    let stored = storage()?.set_item(&path.to_string_lossy(), &text);
    stored.map_err(|_| io::Error::other("the browser's storage is full"))
}

pub(super) fn remove(path: &Path) -> io::Result<()> {
    _ = storage()?.remove_item(&path.to_string_lossy());
    Ok(())
}

pub(super) fn exists(path: &Path) -> bool {
    get(path).is_ok_and(|text| text.is_some())
}

pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    replace(to, &read(from, usize::MAX)?.unwrap_or_default())?;
    remove(from)
}

/// `localStorage` has no locks. Reading, merging and writing happen in one go.
pub(super) fn lock(_: &Path) -> io::Result<impl Sized + use<>> {
    Ok(())
}
