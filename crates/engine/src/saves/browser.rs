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

pub(super) fn read(path: &Path, _most: usize) -> io::Result<Option<Vec<u8>>> {
    Ok(get(path)?.map(String::into_bytes))
}

pub(super) fn replace(path: &Path, text: &str) -> io::Result<()> {
    let stored = storage()?.set_item(&path.to_string_lossy(), text);
    stored.map_err(|_| io::Error::other("the browser's storage is full"))
}

pub(super) fn exists(path: &Path) -> bool {
    get(path).is_ok_and(|text| text.is_some())
}

pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    replace(to, &get(from)?.unwrap_or_default())?;
    _ = storage()?.remove_item(&from.to_string_lossy());
    Ok(())
}

/// `localStorage` has no locks. Reading, merging and writing happen in one go.
pub(super) fn lock(_: &Path) -> io::Result<impl Sized + use<>> {
    Ok(())
}
