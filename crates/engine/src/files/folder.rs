//! A game's folder of assets, which is embedded in the program or, while it is being made, on disk.
//!
//! A name must find the same file in both. The main trap is letter case, which Windows and macOS
//! ignore on disk, but which counts among embedded files.

use super::source::{Place, Source, is_absolute, normalize};
use super::{read_file, too_large};
use crate::base::error::{Error, Result};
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
                let inside = self.on_disk.as_ref()?.join(normalize(name));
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
        let file = self.embedded(source)?.get_file(normalize(&source.to_string()));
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
            let path = normalize(&folder.to_string());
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
        respell(self.on_disk.as_ref()?, &normalize(name))
    }

    /// The warning for an asset that loads from disk, but that a shipped game would not find.
    pub(crate) fn unshippable(&self, source: &Source) -> Option<Error> {
        let name = match &source.0 {
            Place::Asset(name) => normalize(name),
            Place::Listing(folder) => return self.unshippable(folder),
            Place::File(_) => return None,
        };
        let folder = self.on_disk.as_ref()?;
        let path = self.path(source).filter(|path| path.exists())?;
        let remedy = if name.split('/').next() == Some("..") || !path.starts_with(folder) {
            "it lies outside the folder of assets; move it there".into()
        } else if path != folder.join(&name) {
            "its name starts at the root of this disk; name it from the folder of assets".into()
        } else if ignores_case(folder, &name) {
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

/// How the file that `name` means in `folder` is really spelled, if that is another way.
fn respell(folder: &Path, name: &str) -> Option<String> {
    let mut path = folder.to_path_buf();
    let mut parts = Vec::new();
    for part in name.split('/') {
        let entries = std::fs::read_dir(&path).ok()?.flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let alike: Vec<_> = names.filter(|it| it.to_lowercase() == part.to_lowercase()).collect();
        let real = alike.iter().find(|it| *it == part).or(alike.iter().min())?;
        path.push(real);
        parts.push(real.clone());
    }
    let real = parts.join("/");
    if real == name { None } else { Some(real) }
}

/// Whether `name` also opens in the opposite case. Asking costs far less than [`respell`].
fn ignores_case(folder: &Path, name: &str) -> bool {
    let swap =
        |c: char| if c.is_lowercase() { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() };
    folder.join(name.chars().map(swap).collect::<String>()).exists()
}
