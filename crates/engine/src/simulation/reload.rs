//! Data files, and loading again whatever is saved.

use super::{Context, loading::Any};
use crate::base::error::{Error, Result, warn};
use crate::files::{DataFiles, Source, Watcher};
use crate::input::Queue;

#[derive(Clone, Default)]
pub(crate) struct Reloader {
    watches: Vec<Watch>,
    /// How often an asset has been saved anew. A snapshot with another count has old assets.
    pub(super) reloads: u64,
}

#[derive(Clone)]
struct Watch {
    source: Source,
    /// `None` for a data file.
    asset: Option<Any>,
    watcher: Watcher,
    /// What is wrong with the latest save.
    error: Option<Error>,
}

impl Watch {
    fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        self.error = result.as_ref().err().cloned();
        result.inspect_err(|error| warn(error)).ok()
    }
}

impl Reloader {
    pub(super) fn watch(&mut self, source: Source, asset: Option<Any>, watcher: Watcher) {
        if !watcher.is_empty() {
            self.watches.push(Watch { source, asset, watcher, error: None });
        }
    }

    pub(super) fn forget(&mut self, asset: Any) {
        self.watches.retain(|watch| watch.asset != Some(asset));
    }

    pub fn errors(&self) -> impl Iterator<Item = &Error> {
        self.watches.iter().filter_map(|watch| watch.error.as_ref())
    }

    fn data(&mut self, source: &Source) -> Option<&mut Watch> {
        self.watches.iter_mut().find(|watch| watch.asset.is_none() && watch.source == *source)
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
        self.watch_data(&source);
        let folder = &self.config.folder;
        self.data.text(folder, &source).and_then(parse).map_err(|error| {
            let name = folder.describe(&source);
            if self.data.is_old_copy(folder, &source) {
                error.in_file(format_args!("the replay's old copy of {name}"))
            } else {
                error.in_file(name)
            }
        })
    }

    pub(super) fn watch_data(&mut self, source: &Source) {
        if self.reloader.data(source).is_none() {
            let mut watcher = Watcher::default();
            watcher.add(self.config.folder.path(source));
            self.reloader.watch(source.clone(), None, watcher);
        }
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
        let result = self.read(&source, parse);
        match self.reloader.data(&source) {
            Some(watch) => watch.report(result),
            None => result.ok(),
        }
    }

    /// After a replay has supplied the data files, reloads those that have changed since.
    pub(crate) fn refresh_data(&mut self, queue: &mut Queue) {
        let folder = &self.config.folder;
        for watch in self.reloader.watches.iter_mut().filter(|watch| watch.asset.is_none()) {
            watch.watcher.add(folder.path(&watch.source));
            if let Some(event) = self.data.refresh(folder, &watch.source) {
                watch.error = None;
                queue.push(event);
            }
        }
    }

    /// Whether any data file is other on disk than the game has it.
    pub(crate) fn has_old_data(&self) -> bool {
        let mut data = self.reloader.watches.iter().filter(|watch| watch.asset.is_none());
        data.any(|watch| self.data.is_old_copy(&self.config.folder, &watch.source))
    }

    /// Loads again the assets that were saved after a snapshot was taken.
    pub(super) fn catch_up_with_assets(&mut self) {
        // A change counts once it has stood still for one look. Data files are the journal's to give.
        for _ in 0..2 {
            self.poll_files(&mut Queue::default());
        }
    }

    /// Replaces the assets that were saved. Data files go through `queue`, as all that `update` sees.
    pub(crate) fn poll_files(&mut self, queue: &mut Queue) {
        let mut watches = std::mem::take(&mut self.reloader.watches);
        for watch in &mut watches {
            if !watch.watcher.poll() {
                continue;
            }
            if let Some(asset) = watch.asset {
                self.reloader.reloads += 1;
                let content = self.decode(asset.kind(), &watch.source, &mut watch.watcher);
                watch.report(content).and_then(|content| self.replace(asset, content));
            } else {
                // The game may never ask for this file again.
                watch.error = None;
                let now = DataFiles::fetch(&self.config.folder, &watch.source);
                queue.push(DataFiles::reload(&watch.source, now));
            }
        }
        self.reloader.watches = watches;
    }
}
