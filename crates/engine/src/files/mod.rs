//! Where a game's files come from: the binary, a folder on disk, or a path that the player gave.

pub(crate) mod address;
mod data;
mod delta;
#[cfg(target_arch = "wasm32")]
mod fetch;
mod source;
mod spelling;
mod watch;
mod write;

#[cfg(feature = "serde")]
pub(crate) use data::DATA_BYTES;
pub(crate) use data::DataFiles;
pub use source::Source;
pub(crate) use watch::Watcher;
pub(crate) use write::{draft_of, follow_links, lock_patiently};

use crate::base::error::{Error, Result};
#[cfg(target_arch = "wasm32")]
use fetch::read;
use source::{Place, is_absolute, tidy};
use std::borrow::Cow;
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
            Place::Asset(name) => {
                // The name is resolved as it is among embedded files, and not by the file system.
                let inside = self.on_disk.as_ref()?.join(tidy(name));
                let outside = is_absolute(name) && Path::new(name).is_file();
                Some(if outside { name.into() } else { inside })
            }
            Place::File(path) => Some(path.clone()),
            Place::Listing(folder) => self.path(folder),
        }
    }

    pub(crate) fn read(&self, source: &Source, limit: usize) -> Result<Cow<'static, [u8]>> {
        if let Place::Listing(folder) = &source.0 {
            return self.list(folder).map(|names| names.join("\n").into_bytes().into());
        }
        if let Some(path) = self.path(source) {
            return read_file(&path, limit).map(Cow::Owned).map_err(|error| {
                match self.respell(source) {
                    Some(real) => Error::new(format_args!(
                        "cannot be read: letter case counts, and the file is called `{real}`"
                    ))
                    .in_file(path.display()),
                    None => error,
                }
            });
        }
        let file = self.embedded(source)?.get_file(tidy(&source.to_string()));
        match file.map(include_dir::File::contents) {
            Some(bytes) if bytes.len() > limit => Err(too_large(limit).in_file(source)),
            Some(bytes) => Ok(bytes.into()),
            None => Err(Error::new("the game's assets hold no such file").in_file(source)),
        }
    }

    /// The names in a folder, sorted. A folder's ends in `/`, and hidden files are left out.
    fn list(&self, folder: &Source) -> Result<Vec<String>> {
        let name = |path: &Path, is_folder: bool| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            format!("{name}{}", if is_folder { "/" } else { "" })
        };
        let mut names: Vec<String> = if let Some(path) = self.path(folder) {
            let entries = std::fs::read_dir(&path).map_err(|why| {
                Error::new(format_args!("cannot be listed: {why}")).in_file(path.display())
            })?;
            entries.flatten().map(|entry| name(&entry.path(), entry.path().is_dir())).collect()
        } else {
            let root = self.embedded(folder)?;
            let path = tidy(&folder.to_string());
            let found = if path.is_empty() { Some(root) } else { root.get_dir(path) };
            let found = found.ok_or_else(|| {
                Error::new("the game's assets hold no such folder").in_file(folder)
            })?;
            found.entries().iter().map(|it| name(it.path(), it.as_dir().is_some())).collect()
        };
        names.retain(|name| !name.starts_with('.') && !name.contains('\n'));
        names.sort();
        Ok(names)
    }

    fn embedded(&self, source: &Source) -> Result<&'static include_dir::Dir<'static>> {
        self.embedded.ok_or_else(|| {
            Error::new("the game has no assets; give it some with `Config::assets`").in_file(source)
        })
    }

    fn respell(&self, source: &Source) -> Option<String> {
        let Place::Asset(name) = &source.0 else { return None };
        spelling::respell(self.on_disk.as_ref()?, &tidy(name))
    }

    /// The warning for an asset that loads from disk, but that a shipped game would not find.
    pub(crate) fn unshippable(&self, source: &Source) -> Option<Error> {
        let name = match &source.0 {
            Place::Asset(name) => tidy(name),
            Place::Listing(folder) => return self.unshippable(folder),
            Place::File(_) => return None,
        };
        let folder = self.on_disk.as_ref()?;
        let path = self.path(source).filter(|path| path.exists())?;
        let remedy = if name.split('/').next() == Some("..") || !path.starts_with(folder) {
            "it lies outside the folder of assets; move it there".into()
        } else if path != folder.join(&name) {
            "its name starts at the root of this disk; name it from the folder of assets".into()
        } else if spelling::ignores_case(folder, &name) {
            format!("letter case counts there; call it `{}`", self.respell(source)?)
        } else {
            return None;
        };
        let message = format!("players will not have this file in a shipped game, as {remedy}");
        Some(Error::new(message).in_file(source))
    }

    /// What errors call `source`: a path that an editor can open, where there is one.
    pub(crate) fn describe(&self, source: &Source) -> String {
        self.path(source).map_or_else(|| source.to_string(), |path| path.display().to_string())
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

/// The error for a format whose cargo feature is off.
#[allow(dead_code, reason = "nothing calls it when every format is on")]
pub(crate) fn needs_feature(feature: &str) -> Error {
    Error::new(format_args!(
        "this format needs the engine's `{feature}` feature; in Cargo.toml, add \
         `features = [\"{feature}\"]` to the line for `engine`"
    ))
}
