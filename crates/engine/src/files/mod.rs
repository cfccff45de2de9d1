//! Where a game's files come from: the binary, a folder on disk, or a path that the player gave.

mod data;
mod delta;
#[cfg(target_arch = "wasm32")]
mod fetch;
mod watch;
mod write;

#[cfg(feature = "serde")]
pub(crate) use data::DATA_BYTES;
pub(crate) use data::DataFiles;
pub(crate) use watch::Watcher;
pub(crate) use write::{draft_of, follow_links, lock_patiently};

use crate::base::error::{Error, Result};
#[cfg(target_arch = "wasm32")]
use fetch::read;
use std::borrow::Cow;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

/// Embeds a folder of assets in the game, for [`Config::assets`](crate::Config::assets).
///
/// A dev build that finds the folder still on disk reads from there, and reloads what is saved.
/// So that a file *added* to the folder starts a rebuild, give the game a `build.rs` that prints
/// `cargo::rerun-if-changed=` and the folder's path.
///
/// ```
/// let config = engine::Config::new("Hello").assets(engine::assets!("$CARGO_MANIFEST_DIR/src/assets/effects"));
/// ```
#[macro_export]
macro_rules! assets {
    ($path:tt) => {{
        use $crate::__include_dir as include_dir;
        static FILES: include_dir::Dir<'static> = include_dir::include_dir!($path);
        #[cfg(debug_assertions)]
        let checkout = Some($path.replace("$CARGO_MANIFEST_DIR", env!("CARGO_MANIFEST_DIR")));
        #[cfg(not(debug_assertions))]
        let checkout = None;
        $crate::Folder::__new(&FILES, checkout)
    }};
}

/// A game's folder of assets, as made by [`assets!`](crate::assets!).
#[derive(Clone, Default)]
pub struct Folder {
    embedded: Option<&'static include_dir::Dir<'static>>,
    /// Stands in for the embedded files.
    pub(crate) on_disk: Option<PathBuf>,
}

crate::base::opaque_debug!(Folder);

impl Folder {
    #[doc(hidden)]
    pub fn __new(files: &'static include_dir::Dir<'static>, checkout: Option<String>) -> Self {
        Self {
            embedded: Some(files),
            on_disk: checkout.map(PathBuf::from).filter(|path| path.is_dir()),
        }
    }

    /// Where `source` is on disk, unless it is embedded.
    pub(crate) fn path(&self, source: &Source) -> Option<PathBuf> {
        match &source.0 {
            Place::Asset(name) => self.on_disk.as_ref().map(|folder| folder.join(name)),
            Place::File(path) => Some(path.clone()),
        }
    }

    pub(crate) fn read(&self, source: &Source, limit: usize) -> Result<Cow<'static, [u8]>> {
        if let Some(path) = self.path(source) {
            return read_file(&path, limit).map(Cow::Owned);
        }
        let files = self.embedded.ok_or_else(|| {
            Error::new("the game has no assets; give it some with `Config::assets`").in_file(source)
        })?;
        match files.get_file(tidy(&source.to_string())).map(include_dir::File::contents) {
            Some(bytes) if bytes.len() > limit => Err(too_large(limit).in_file(source)),
            Some(bytes) => Ok(bytes.into()),
            None => Err(Error::new("the game's assets hold no such file").in_file(source)),
        }
    }

    /// What errors call `source`: a path that an editor can open, where there is one.
    pub(crate) fn describe(&self, source: &Source) -> String {
        self.path(source).map_or_else(|| source.to_string(), |path| path.display().to_string())
    }
}

/// A file to load: a `&str` names one of the game's assets, and a `&Path` is any file on disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source(Place);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Place {
    Asset(String),
    File(PathBuf),
}

impl Source {
    /// The file that this one calls `name`.
    pub(crate) fn sibling(&self, name: &str) -> Self {
        Self(match &self.0 {
            Place::File(path) => Place::File(path.with_file_name("").join(name)),
            Place::Asset(asset) => Place::Asset(tidy(&format!("{asset}/../{name}"))),
        })
    }

    /// What replays call it.
    pub(crate) fn key(&self) -> String {
        format!("{}:{self}", if matches!(self.0, Place::Asset(_)) { "asset" } else { "file" })
    }

    /// The file that has this key.
    #[cfg(feature = "serde")]
    pub(crate) fn from_key(key: &str) -> Option<Self> {
        match key.split_once(':')? {
            ("asset", name) => Some(name.into()),
            ("file", path) => Some(Path::new(path).into()),
            _ => None,
        }
    }
}

/// An asset's name without the `.` and `..` that a file system would resolve.
fn tidy(name: &str) -> String {
    let mut parts = Vec::new();
    for part in name.split('/').filter(|part| !["", "."].contains(part)) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

impl Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Place::Asset(name) => name.fmt(f),
            Place::File(path) => path.display().fmt(f),
        }
    }
}

macro_rules! sources {
    ($place:ident: $($type:ty),*) => {$(
        impl From<$type> for Source {
            fn from(name: $type) -> Self {
                Self(Place::$place(name.into()))
            }
        }
    )*};
}
sources!(Asset: &str, &String, String);
sources!(File: &Path, &PathBuf, PathBuf);

impl From<&Source> for Source {
    fn from(source: &Source) -> Self {
        source.clone()
    }
}

/// Reads a whole file, unless it is longer than `limit` bytes.
pub(crate) fn read_file(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let bytes = read(path, limit).map_err(|why| Error::new(format_args!("cannot be read: {why}")));
    bytes
        .and_then(|bytes| bytes.ok_or_else(|| too_large(limit)))
        .map_err(|e| e.in_file(path.display()))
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
