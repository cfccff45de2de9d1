//! File formats that any crate can add.
//!
//! [`Context::load`] makes a [`Loader`] and gives it to the type's [`Format::read`]. The loader
//! notes each file that is read, so that a save of any of them can have the whole format read
//! again.

use super::Context;
use super::loading::{AnyHandle, Asset, Kind, typed, untyped};
use crate::assets::Assets;
use crate::base::error::{Error, Result, warn};
use crate::content::SpriteSheet;
use crate::files::{Source, text};
use crate::input::Event;
use std::any::type_name;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

/// The most files that may refer to one another in a chain.
const DEPTH: usize = 16;
/// The most files that one load may read, and the most bytes in its data files together.
const FILES: usize = 20_000;
const BYTES: usize = 256 << 20;

/// What [`Context::load`] makes of a file.
///
/// ```
/// use engine::{Format, Loader, Result, Source, Texture};
///
/// /// A file with a name on its first line, and a picture's name on its second.
/// #[derive(Clone)]
/// struct Card(String, Texture);
///
/// impl Format for Card {
///     fn read(loader: &mut Loader, source: &Source) -> Result<Self> {
///         let text = loader.text(source)?;
///         let (name, picture) = text.split_once('\n').unwrap_or_default();
///         Ok(Self(name.trim().into(), loader.load(source.sibling(picture.trim()))?))
///     }
/// }
/// ```
pub trait Format: Clone + 'static {
    /// Reads `source`, and the files that it refers to. An error that names no file gets this one's
    /// name.
    fn read(loader: &mut Loader, source: &Source) -> Result<Self>;
}

/// What a [`Format`] reads through. Replays hold the bytes that it gives, and a save of any of those
/// files makes [`Context::reload`] read the format again.
pub struct Loader<'a> {
    cx: &'a mut Context,
    /// The data files that were read, by their keys.
    files: BTreeMap<String, Source>,
    bytes: usize,
    /// The type and the name of each file that is being read, outermost first.
    chain: Vec<Name>,
    /// What is loaded twice within one load is read once.
    done: BTreeMap<Name, Box<dyn std::any::Any>>,
    /// The handles from earlier readings of this file, which a reload uses again, and the new ones.
    inherited: BTreeMap<String, AnyHandle>,
    made: Vec<(String, AnyHandle)>,
    /// The calls of [`Loader::add`] so far. What is made has no name, so its number is its key.
    added: usize,
}

/// A type's name and a file's.
type Name = (String, String);

fn name<T>(source: &Source) -> Name {
    (type_name::<T>().into(), source.identity())
}

impl Loader<'_> {
    /// A file's bytes. The limit is 64 MiB.
    pub fn bytes(&mut self, source: impl Into<Source>) -> Result<Arc<[u8]>> {
        let source = source.into();
        let is_new = self.files.insert(source.key(), source.clone()).is_none();
        self.cx.data.allow_large(&source);
        let bytes =
            self.cx.data_file(&source).map_err(|why| why.in_file(self.describe(&source)))?;
        if is_new {
            self.bytes += bytes.len();
        }
        if self.bytes > BYTES {
            return Err(Error::new("its files are larger than the limit of 256 MiB together"));
        }
        self.check_count()?;
        Ok(bytes)
    }

    /// The same as UTF-8 text, without a byte-order mark.
    pub fn text(&mut self, source: impl Into<Source>) -> Result<String> {
        let source = source.into();
        let bytes = self.bytes(&source)?;
        text(&bytes).map(String::from).map_err(|why| why.in_file(self.describe(&source)))
    }

    /// The files and folders in a folder, as [`Context::list`] gives them.
    pub fn list(&mut self, folder: impl Into<Source>) -> Result<Vec<Source>> {
        let folder = folder.into();
        let listing = folder.clone().listing();
        self.files.insert(listing.key(), listing);
        self.cx.list(folder)
    }

    /// Loads another file. Files that refer to each other in a circle are an error.
    ///
    /// Within one load, and from one reload to the next, a name keeps its handle.
    pub fn load<T: Format>(&mut self, source: impl Into<Source>) -> Result<T> {
        let source = source.into();
        let name = name::<T>(&source);
        if let Some(value) = self.done.get(&name).and_then(|value| value.downcast_ref::<T>()) {
            return Ok(value.clone());
        }
        // This error names no file, so it gets that of the file that made the reference.
        if self.chain.contains(&name) {
            return Err(Error::new(format_args!(
                "the references go in a circle, back to {source}"
            )));
        }
        if self.chain.len() >= DEPTH {
            let message =
                format!("{source} is at the end of a circle, or of a chain of over {DEPTH} files");
            return Err(Error::new(message));
        }
        self.check_count()?;
        self.chain.push(name.clone());
        let value = T::read(self, &source);
        self.chain.pop();
        let value = value.map_err(|why| why.in_file(self.describe(&source)))?;
        self.done.insert(name, Box::new(value.clone()));
        Ok(value)
    }

    /// Takes in something that the format has made. A reload puts the new one behind the same
    /// handle.
    pub fn add<A: Asset>(&mut self, asset: A) -> A::Handle {
        let key = format!("{} {}", type_name::<A::Handle>(), self.added);
        self.added += 1;
        if let Some(old) = self.inheritance(&key) {
            self.cx.put(old, asset);
            return typed(old);
        }
        let handle = self.cx.add(asset);
        self.made.push((key, untyped(handle)));
        handle
    }

    /// What has been loaded, for the sizes of textures.
    pub fn assets(&self) -> &Assets {
        &self.cx.assets
    }

    /// What errors and warnings should call a file: a path that an editor can open, if there is one.
    pub fn describe(&self, source: &Source) -> String {
        let name = self.cx.config.folder.describe(source);
        if self.cx.data.is_old_copy(&self.cx.config.folder, source) {
            return format!("the replay's old copy of {name}");
        }
        name
    }

    /// Says on standard error that a file has something that is not honoured.
    pub fn warn(&self, message: impl Display) {
        warn(message);
    }

    /// Loads a texture, a font, a mesh, an effect or a sound.
    pub(super) fn handle(&mut self, kind: Kind, source: &Source) -> Result<AnyHandle> {
        let key = format!("{} {}", kind as u8, source.identity());
        if let Some(old) = self.inheritance(&key) {
            return Ok(old);
        }
        let loaded = self.cx.load_asset(kind, source);
        match loaded {
            Ok(any) => self.made.push((key, any)),
            // Reading the broken file as data puts it among the outer format's files, so that
            // mending it reloads that format.
            Err(_) if self.chain.len() > 1 => _ = self.bytes(source),
            Err(_) => {}
        }
        loaded
    }

    /// The handle that an earlier reading gave under this key, unless the game has freed it.
    fn inheritance(&self, key: &str) -> Option<AnyHandle> {
        self.inherited.get(key).copied().filter(|&any| self.cx.holds(any))
    }

    fn check_count(&self) -> Result<()> {
        if self.files.len().max(self.done.len()) > FILES {
            return Err(Error::new(format_args!("it refers to over {FILES} files")));
        }
        Ok(())
    }
}

/// The formats that the game has loaded from data files. It changes only by recorded events, so a
/// replay reloads in the same ticks.
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Formats(Arc<BTreeMap<Name, Opened>>);

#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Opened {
    files: BTreeMap<String, Source>,
    handles: BTreeMap<String, AnyHandle>,
    /// Whether one of its files has been saved anew. That lasts to the end of a tick in which it is
    /// read.
    stale: bool,
    read_in_this_step: bool,
    /// What is wrong with the latest save.
    error: Option<Error>,
}

impl Formats {
    /// Marks the formats whose files this step's events say were saved.
    pub fn advance(&mut self, events: &[Event]) {
        let saved = |opened: &Opened| {
            events.iter().any(|event| match event {
                Event::File { name, reload: true, .. } => opened.files.contains_key(name),
                _ => false,
            })
        };
        // Snapshots share the map, so it is not touched in a step that changes nothing.
        if !self.0.values().any(|opened| opened.read_in_this_step || saved(opened)) {
            return;
        }
        for opened in Arc::make_mut(&mut self.0).values_mut() {
            if std::mem::take(&mut opened.read_in_this_step) {
                opened.stale = false;
            }
            if saved(opened) {
                opened.stale = true;
                opened.error = None;
            }
        }
    }

    pub fn errors(&self) -> impl Iterator<Item = &Error> {
        self.0.values().filter_map(|opened| opened.error.as_ref())
    }

    #[cfg(feature = "serde")]
    pub fn files(&self) -> impl Iterator<Item = &Source> {
        self.0.values().flat_map(|opened| opened.files.values())
    }
}

impl Context {
    /// Loads a file as whatever type is asked for.
    ///
    /// | Type | Files |
    /// |---|---|
    /// | [`Texture`](crate::Texture) | PNG, JPEG, or all the frames of a sprite sheet |
    /// | [`Font`](crate::Font) | TTF, OTF, BMFont |
    /// | [`Mesh`](crate::Mesh) | OBJ, glTF, GLB |
    /// | [`Effect`](crate::Effect) | WGSL |
    /// | [`Sound`](crate::Sound) | WAV, Ogg Vorbis, MP3 |
    /// | [`SpriteSheet`] | Aseprite, and the JSON of Aseprite and TexturePacker |
    /// | Any other [`Format`] | Its own |
    ///
    /// What is behind a handle is replaced when its file is saved. Other types are values that the
    /// game holds, so it asks for the new one with [`reload`](Self::reload).
    ///
    /// Each call gives a handle of its own, to change or to free. Handles to one file share its
    /// decoding, and its memory until one is changed. So load a file once, in
    /// [`Game::load`](crate::Game::load) or at the start of a level, and keep the handle: a call in
    /// every tick would add a handle in every tick, and each stays until it is [freed](Self::free).
    ///
    /// ```
    /// # use engine::prelude::*;
    /// # fn load(cx: &mut Context) -> Result<()> {
    /// let ship: Texture = cx.load("ship.png")?;
    /// # Ok(()) }
    /// ```
    pub fn load<T: Format>(&mut self, source: impl Into<Source>) -> Result<T> {
        self.read_format(&source.into(), BTreeMap::new())
    }

    /// Loads a [`Format`] again, if any of its files has been saved since it was loaded as this
    /// type. A save waits until the game asks, so one made during a pause is not missed.
    ///
    /// A broken save gives `None`, and its error shows over the game until it is mended.
    pub fn reload<T: Format>(&mut self, source: impl Into<Source>) -> Option<T> {
        if !self.reloader.formats.0.values().any(|opened| opened.stale) {
            return None;
        }
        let source = source.into();
        let name = name::<T>(&source);
        let opened = self.reloader.formats.0.get(&name).filter(|opened| opened.stale)?;
        let result = self.read_format(&source, opened.handles.clone());
        self.reloader.rereads += 1;
        let opened = Arc::make_mut(&mut self.reloader.formats.0).get_mut(&name)?;
        opened.error = result.as_ref().err().cloned();
        result.inspect_err(|error| warn(error)).ok()
    }

    fn read_format<T: Format>(
        &mut self,
        source: &Source,
        inherited: BTreeMap<String, AnyHandle>,
    ) -> Result<T> {
        let mut loader = Loader {
            cx: self,
            files: BTreeMap::new(),
            bytes: 0,
            chain: Vec::new(),
            done: BTreeMap::new(),
            inherited,
            made: Vec::new(),
            added: 0,
        };
        let result = loader.load(source);
        let Loader { files, inherited, made, .. } = loader;
        self.remember(name::<T>(source), files, inherited, made, result.is_ok());
        result
    }

    /// Notes what a load has read and made. One that failed leaves no asset behind.
    fn remember(
        &mut self,
        name: Name,
        files: BTreeMap<String, Source>,
        mut handles: BTreeMap<String, AnyHandle>,
        made: Vec<(String, AnyHandle)>,
        succeeded: bool,
    ) {
        if !succeeded {
            for &(_, any) in &made {
                self.remove(any);
            }
        }
        if files.is_empty() {
            return;
        }
        let opened = Arc::make_mut(&mut self.reloader.formats.0).entry(name).or_default();
        opened.read_in_this_step = true;
        if succeeded {
            handles.extend(made);
            *opened = Opened { files, handles, error: None, ..*opened };
        } else {
            // The reading stopped early, and the game goes on with what the other files gave.
            opened.files.extend(files);
        }
    }
}

impl Format for SpriteSheet {
    fn read(loader: &mut Loader, source: &Source) -> Result<Self> {
        let bytes = loader.bytes(source)?;
        Self::parse(&loader.describe(source), &bytes, || loader.load(source))
    }
}
