//! The names of files.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

/// A file to load: a `&str` names one of the game's assets, and a `&Path` is any file on disk.
///
/// An asset's name means the same in every build and on every platform: `/` and `\` both part its
/// folders, `.` and `..` are resolved in the name itself, and letter case counts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Source(pub(super) Place);

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Place {
    Asset(String),
    File(PathBuf),
    /// The names in a folder, read as if they were a text file, so that a replay can hold them.
    Listing(Box<Source>),
}

/// No file has a longer name, and an error would quote all of it.
const NAME_BYTES: usize = 4096;

impl Source {
    /// The file that this one calls `name`, which is relative to the folder that this one is in.
    ///
    /// ```
    /// let map = engine::Source::from("maps/cave.tmx");
    /// assert_eq!(map.sibling("../art/tiles.png").to_string(), "art/tiles.png");
    /// ```
    #[must_use]
    pub fn sibling(&self, name: &str) -> Self {
        let name = name[..name.floor_char_boundary(NAME_BYTES)].replace('\\', "/");
        Self(match &self.0 {
            Place::File(path) => Place::File(path.with_file_name("").join(name)),
            Place::Asset(_) if is_absolute(&name) => Place::Asset(name),
            Place::Asset(asset) => {
                let root = if asset.starts_with('/') { "/" } else { "" };
                Place::Asset(format!("{root}{}", normalize(&format!("{asset}/../{name}"))))
            }
            Place::Listing(folder) => return folder.child(&name),
        })
    }

    /// What follows the last dot of its name, in lower case. It is empty if there is no dot.
    pub fn extension(&self) -> String {
        let name = self.to_string();
        Path::new(&name).extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
    }

    /// The file `name` in this folder.
    pub(crate) fn child(&self, name: &str) -> Self {
        Self(match &self.0 {
            Place::File(path) => Place::File(path.join(name)),
            Place::Asset(folder) if normalize(folder).is_empty() => Place::Asset(name.into()),
            Place::Asset(folder) => {
                Place::Asset(format!("{}/{name}", folder.trim_end_matches('/')))
            }
            Place::Listing(folder) => return folder.child(name),
        })
    }

    /// What stands for the names in this folder.
    pub(crate) fn listing(self) -> Self {
        Self(Place::Listing(self.into()))
    }

    /// What replays call it.
    pub(crate) fn key(&self) -> String {
        match &self.0 {
            Place::Asset(name) => format!("asset:{name}"),
            Place::File(path) => format!("file:{}", path.display()),
            Place::Listing(folder) => format!("list:{}", folder.key()),
        }
    }

    /// The file that has this key.
    #[cfg(feature = "serde")]
    pub(crate) fn from_key(key: &str) -> Option<Self> {
        match key.split_once(':')? {
            ("asset", name) => Some(name.into()),
            ("file", path) => Some(Path::new(path).into()),
            ("list", folder) => Some(Self::from_key(folder)?.listing()),
            _ => None,
        }
    }

    pub(crate) fn is_listing(&self) -> bool {
        matches!(self.0, Place::Listing(_))
    }

    /// A key that is the same however the name is spelled.
    pub(crate) fn identity(&self) -> String {
        match &self.0 {
            Place::Asset(name) if !is_absolute(name) => format!("asset:{}", normalize(name)),
            Place::File(path) if path.is_relative() => {
                format!("file:{}", normalize(&path.to_string_lossy()))
            }
            Place::File(path) => format!("file:/{}", normalize(&path.to_string_lossy())),
            _ => self.key(),
        }
    }
}

/// Whether a name starts at a root, as in `/home/a.png` and `C:/a.png`.
pub(super) fn is_absolute(name: &str) -> bool {
    matches!(name.as_bytes(), [b'/', ..] | [_, b':', b'/' | b'\\', ..])
}

/// An asset's name without the `.` and `..` that a file system would resolve.
pub(super) fn normalize(name: &str) -> String {
    let mut parts = Vec::new();
    for part in name.split(['/', '\\']) {
        match part {
            "" | "." => {}
            // It undoes the folder before it. With no such folder, it stays.
            ".." if parts.last().is_some_and(|&last| last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

impl Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Place::Asset(name) => name.fmt(f),
            Place::File(path) => path.display().fmt(f),
            Place::Listing(folder) => folder.fmt(f),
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
