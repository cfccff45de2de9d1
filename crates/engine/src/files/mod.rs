//! Where a game's files come from: the binary, a folder on disk, or a path that the player gave.
//!
//! A [`Source`] names a file, and the [`Folder`] reads it. [`Watcher`] notices when it is saved, and
//! [`DataFiles`] puts what `update` reads into the replay.

pub(crate) mod address;
mod data;
mod delta;
#[cfg(target_arch = "wasm32")]
mod fetch;
mod folder;
mod source;
mod watch;
mod write;

#[cfg(feature = "serde")]
pub(crate) use data::DATA_BYTES;
pub(crate) use data::DataFiles;
pub use folder::Folder;
pub use source::Source;
pub(crate) use watch::Watcher;
pub(crate) use write::{draft_of, follow_links, lock_patiently};

use crate::base::error::{Error, Result};
#[cfg(target_arch = "wasm32")]
use fetch::read;
use std::path::Path;

/// Reads a whole file, unless it is longer than `limit` bytes.
pub(crate) fn read_file(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let error = match read(path, limit) {
        Ok(Some(bytes)) => return Ok(bytes),
        Ok(None) => too_large(limit),
        Err(why) => Error::new(format_args!("cannot be read: {why}")),
    };
    Err(error.in_file(path.display()))
}

#[cfg(not(target_arch = "wasm32"))]
fn read(path: &Path, limit: usize) -> std::io::Result<Option<Vec<u8>>> {
    use std::io::Read;
    let file = std::fs::File::open(path)?;
    if file.metadata()?.len() > limit as u64 {
        return Ok(None);
    }
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::with_capacity(file.metadata()?.len() as usize);
    file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() <= limit).then_some(bytes))
}

pub(crate) fn too_large(limit: usize) -> Error {
    let (count, unit) = if limit >= 1 << 20 { (limit >> 20, "MiB") } else { (limit >> 10, "KiB") };
    Error::new(format_args!("is larger than the limit of {count} {unit} for such a file"))
}

/// The error for a file that could not be written.
pub(crate) fn unwritable(path: &Path) -> impl Fn(std::io::Error) -> Error {
    move |why| Error::new(format_args!("cannot be written: {why}")).in_file(path.display())
}

/// UTF-8 as text, without a byte-order mark.
pub(crate) fn text(bytes: &[u8]) -> Result<&str> {
    let text = str::from_utf8(bytes);
    let text = text
        .map_err(|why| Error::new(format_args!("is not UTF-8 text ({why}); save it as UTF-8")))?;
    Ok(text.trim_start_matches('\u{feff}'))
}

/// The error for a format whose cargo feature is off.
#[allow(dead_code, reason = "nothing calls it when every format is on")]
pub(crate) fn needs_feature(feature: &str) -> Error {
    Error::new(format_args!(
        "this format needs the engine's `{feature}` feature; in Cargo.toml, add \
         `features = [\"{feature}\"]` to the line for `engine`"
    ))
}
