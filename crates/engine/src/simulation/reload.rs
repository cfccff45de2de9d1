//! Data files, and hot reloading.
//!
//! A saved file takes one of two ways, which part in [`Context::poll_files`]. An *asset*, such as a
//! texture, is simply replaced behind its handles. A *data file* is one whose contents `update`
//! sees, so its new contents come as an event, and go into the replay.

use super::Context;
use super::format::Formats;
use super::loading::{AnyHandle, Kind, Stored};
use crate::base::error::{Error, Result, warn};
use crate::files::{DataFiles, Source, Watcher, text};
use crate::input::Queue;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The most warnings that show over the game at once. Standard error has them all.
const WARNINGS_SHOWN: usize = 4;

/// What a file was loaded as, and its [`Source::identity`].
type AssetKey = (Kind, Arc<str>);

#[derive(Clone, Default)]
pub(crate) struct Reloader {
    /// By [`Source::key`].
    data: BTreeMap<String, Watch>,
    assets: BTreeMap<AssetKey, AssetFile>,
    /// The file of each handle that was loaded from one, so that freeing it searches nothing.
    origins: BTreeMap<AnyHandle, AssetKey>,
    pub(super) formats: Formats,
    /// About the files that a shipped game would lack.
    warnings: BTreeMap<String, Error>,
    /// How often an asset has been saved anew. A snapshot with another count has old assets.
    pub reloads: u64,
    /// How often the game has read a data file again because it was saved.
    pub rereads: u64,
}

#[derive(Clone)]
struct Watch {
    source: Source,
    watcher: Watcher,
    /// What is wrong with the latest save.
    error: Option<Error>,
}

/// A file that some handles were loaded from.
#[derive(Clone)]
struct AssetFile {
    watch: Watch,
    /// What it gave, whatever the game has since done to its handles.
    stored: Stored,
    handles: BTreeSet<AnyHandle>,
}

impl Watch {
    fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        self.error = result.as_ref().err().cloned();
        result.inspect_err(|error| warn(error)).ok()
    }
}

impl Reloader {
    /// Notes that a handle was freed. A file whose last handle has gone is no longer watched.
    pub(super) fn forget(&mut self, handle: AnyHandle) {
        if let Some(key) = self.origins.remove(&handle)
            && let Some(file) = self.assets.get_mut(&key)
        {
            file.handles.remove(&handle);
            if file.handles.is_empty() {
                self.assets.remove(&key);
            }
        }
    }

    /// What shows over the game.
    pub fn errors(&self) -> impl Iterator<Item = &Error> {
        let watches = self.data.values().chain(self.assets.values().map(|file| &file.watch));
        let errors = watches.filter_map(|watch| watch.error.as_ref()).chain(self.formats.errors());
        errors.chain(self.warnings.values().take(WARNINGS_SHOWN))
    }
}

impl Context {
    /// Reads a UTF-8 text file of up to 16 MiB, such as a level, and gives it to `parse`. An error
    /// gets the file's name. Replays hold the text, so they play without the file.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// # fn f(cx: &mut Context) -> Result<()> {
    /// let count = |text: &str| Ok(text.lines().count());
    /// let mut rows = cx.read("level.txt", count)?;
    /// // And in each tick:
    /// rows = cx.reread("level.txt", count).unwrap_or(rows);
    /// # Ok(()) }
    /// ```
    pub fn read<T>(
        &mut self,
        source: impl Into<Source>,
        parse: impl FnOnce(&str) -> Result<T>,
    ) -> Result<T> {
        let source = source.into();
        let parsed = self.data_file(&source).and_then(|bytes| parse(text(&bytes)?));
        parsed.map_err(|error| {
            let name = self.config.folder.describe(&source);
            if self.data.is_old_copy(&self.config.folder, &source) {
                error.in_file(format_args!("the replay's old copy of {name}"))
            } else {
                error.in_file(name)
            }
        })
    }

    /// The files and folders in a folder, sorted by name, for embedded assets too. A folder's name
    /// ends in `/`, hidden files are left out, and `""` is the folder of assets. Replays hold the
    /// list.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// # fn f(cx: &mut Context) -> Result<()> {
    /// let levels = cx.list("levels")?.into_iter().filter(|file| file.extension() == "txt");
    /// # Ok(()) }
    /// ```
    pub fn list(&mut self, folder: impl Into<Source>) -> Result<Vec<Source>> {
        let folder = folder.into();
        let names = self.data_file(&folder.clone().listing());
        let names = names.map_err(|error| error.in_file(self.config.folder.describe(&folder)))?;
        Ok(text(&names)?.lines().map(|name| folder.child(name)).collect())
    }

    pub(super) fn data_file(&mut self, source: &Source) -> Result<Arc<[u8]>> {
        self.watch_data(source);
        self.data.bytes(&self.config.folder, source).cloned()
    }

    pub(super) fn watch_data(&mut self, source: &Source) {
        if !self.reloader.data.contains_key(&source.key()) {
            let mut watcher = Watcher::default();
            watcher.add(self.config.folder.path(source));
            if !watcher.is_empty() {
                self.check_name(source);
                let watch = Watch { source: source.clone(), watcher, error: None };
                self.reloader.data.insert(source.key(), watch);
            }
        }
    }

    /// Warns, once, of a file that loads here and that a shipped game would not find.
    fn check_name(&mut self, source: &Source) {
        if let Some(warning) = self.config.folder.unshippable(source)
            && self.reloader.warnings.insert(source.identity(), warning.clone()).is_none()
        {
            warn(warning);
        }
    }

    /// A new handle to what a file holds. It is decoded only if no handle has that already.
    pub(super) fn load_asset(&mut self, kind: Kind, source: &Source) -> Result<AnyHandle> {
        let key: AssetKey = (kind, source.identity().into());
        let known = self.reloader.assets.get(&key);
        if !known.is_some_and(|file| file.watch.watcher.is_current(&self.config.folder)) {
            let handles = known.map(|file| file.handles.clone()).unwrap_or_default();
            let mut watcher = Watcher::default();
            let stored = self.renew(kind, source, &mut watcher, &handles)?;
            let watch = Watch { source: source.clone(), watcher, error: None };
            self.reloader.assets.insert(key.clone(), AssetFile { watch, stored, handles });
        }

        let handle = self.insert(self.reloader.assets[&key].stored.clone());
        self.assets_added.add(&source.key());
        if let Some(file) = self.reloader.assets.get_mut(&key) {
            file.handles.insert(handle);
        }
        self.reloader.origins.insert(handle, key);
        Ok(handle)
    }

    /// Decodes a file, and puts it behind the handles that were loaded from it before.
    fn renew(
        &mut self,
        kind: Kind,
        source: &Source,
        watcher: &mut Watcher,
        handles: &BTreeSet<AnyHandle>,
    ) -> Result<Stored> {
        if !handles.is_empty() {
            self.reloader.reloads += 1;
        }
        let content = self.decode(kind, source, watcher)?;
        for source in watcher.sources() {
            self.check_name(source);
        }
        let stored = self.store(content);
        for &handle in handles {
            self.replace(handle, stored.clone());
        }
        Ok(stored)
    }

    /// Parses a file that was [read](Self::read) before, if it has been saved anew since. A save
    /// waits until the game asks, so one made during a pause is not missed.
    ///
    /// A broken save gives `None`, and its error shows over the game until it is mended.
    pub fn reread<T>(
        &mut self,
        source: impl Into<Source>,
        parse: impl FnOnce(&str) -> Result<T>,
    ) -> Option<T> {
        let source = source.into();
        if !self.data.is_reloaded(&source) {
            return None;
        }
        self.reloader.rereads += 1;
        let result = self.read(&source, parse);
        match self.reloader.data.get_mut(&source.key()) {
            Some(watch) => watch.report(result),
            None => result.ok(),
        }
    }

    /// After a replay has supplied the data files, reloads those that have changed since.
    pub(crate) fn refresh_data(&mut self, queue: &mut Queue) {
        let folder = &self.config.folder;
        for watch in self.reloader.data.values_mut() {
            watch.watcher.add(folder.path(&watch.source));
            if let Some(event) = self.data.refresh(folder, &watch.source) {
                watch.error = None;
                queue.push(event);
            }
        }
    }

    /// Whether any data file is other on disk than the game has it.
    pub(crate) fn has_old_data(&self) -> bool {
        let mut data = self.reloader.data.values();
        data.any(|watch| self.data.is_old_copy(&self.config.folder, &watch.source))
    }

    /// Loads again the assets that were saved after a snapshot was taken.
    pub(super) fn catch_up_with_assets(&mut self) {
        // A change counts once it has stood still for one look. Data files are the journal's to
        // give.
        for _ in 0..2 {
            self.poll_files(&mut Queue::default());
        }
    }

    /// Replaces the assets that were saved. Data files go through `queue`, as all that `update`
    /// sees.
    pub(crate) fn poll_files(&mut self, queue: &mut Queue) {
        self.poll_assets();
        self.poll_data_files(queue);
    }

    fn poll_assets(&mut self) {
        let mut assets = std::mem::take(&mut self.reloader.assets);
        for (&(kind, _), AssetFile { watch, stored, handles }) in &mut assets {
            if watch.watcher.poll() {
                let mut watcher = Watcher::default();
                let result = self.renew(kind, &watch.source, &mut watcher, handles);
                match watch.report(result) {
                    Some(new) => {
                        *stored = new;
                        watch.watcher = watcher;
                    }
                    // The old hashes stay with the old content, so a new load still meets the error.
                    None => watch.watcher.include(&watcher),
                }
            }
        }
        self.reloader.assets = assets;
    }

    fn poll_data_files(&mut self, queue: &mut Queue) {
        let folder = &self.config.folder;
        for watch in self.reloader.data.values_mut() {
            if !watch.watcher.poll() {
                continue;
            }
            // An old error goes now, since the game may never ask for this file again.
            watch.error = None;
            if !watch.source.is_listing() {
                let contents = self.data.fetch(folder, &watch.source);
                queue.push(DataFiles::reload(&watch.source, contents));
            } else if let Some(event) = self.data.refresh(folder, &watch.source) {
                // A folder's time changes with every save in it, and its names seldom do.
                queue.push(event);
            }
        }
    }
}

#[test]
fn a_file_is_watched_until_its_last_handle_is_freed() {
    use crate::{Config, Font, replay::Header};
    let path = std::env::temp_dir().join(format!("carom-freed-{}.ttf", std::process::id()));
    std::fs::write(&path, notosans::REGULAR_TTF).unwrap();
    let header = Header { saves: crate::Saves::default().to_text(), ..Header::default() };
    let mut cx = Context::new(Config::new("Fonts"), &header).unwrap();
    let fonts: [Font; 2] = [cx.load(&path).unwrap(), cx.load(&path).unwrap()];
    std::fs::remove_file(path).unwrap();

    let kept = |cx: &Context| (cx.reloader.assets.len(), cx.reloader.origins.len());
    assert_eq!(kept(&cx), (1, 2));
    // Freeing a handle twice must not count for the other one.
    cx.free(fonts[0]);
    cx.free(fonts[0]);
    assert_eq!(kept(&cx), (1, 1));
    cx.free(fonts[1]);
    assert_eq!(kept(&cx), (0, 0));
}
