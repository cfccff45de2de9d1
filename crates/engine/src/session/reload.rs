//! Data files, and loading again whatever is saved.

use super::{Context, loading::Any};
use crate::base::error::{Error, Result, warn};
use crate::files::{DataFiles, Source, Watcher};
use crate::input::{Event, Queue};

#[derive(Default)]
pub(crate) struct Reloader(Vec<Watch>);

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
            self.0.push(Watch { source, asset, watcher, error: None });
        }
    }

    pub(super) fn forget(&mut self, asset: Any) {
        self.0.retain(|watch| watch.asset != Some(asset));
    }

    pub fn errors(&self) -> impl Iterator<Item = &Error> {
        self.0.iter().filter_map(|watch| watch.error.as_ref())
    }

    fn data(&mut self, source: &Source) -> Option<&mut Watch> {
        self.0.iter_mut().find(|watch| watch.asset.is_none() && watch.source == *source)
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
        let (source, folder) = (source.into(), &self.config.folder);
        if self.reloader.data(&source).is_none() {
            let mut watcher = Watcher::default();
            watcher.add(folder.path(&source));
            self.reloader.watch(source.clone(), None, watcher);
        }
        self.data
            .text(folder, &source)
            .and_then(parse)
            .map_err(|error| error.in_file(folder.describe(&source)))
    }

    /// Parses a file that was [read](Self::read) before, in the tick in which it was saved anew.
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
    pub(super) fn refresh_data(&self, queue: &mut Queue) {
        let watches = self.reloader.0.iter().filter(|watch| watch.asset.is_none());
        watches
            .filter_map(|watch| self.data.refresh(&self.config.folder, &watch.source))
            .for_each(|event| queue.push(event));
    }

    /// Replaces the assets that were saved. Data files go through `queue`, as all that `update` sees.
    pub(crate) fn poll_files(&mut self, queue: &mut Queue) {
        let mut watches = std::mem::take(&mut self.reloader.0);
        for watch in &mut watches {
            if !watch.watcher.poll() {
                continue;
            }
            if let Some(asset) = watch.asset {
                let content = self.decode(asset.kind(), &watch.source, &mut watch.watcher);
                watch.report(content).and_then(|content| self.replace(asset, content));
            } else {
                // The game may never ask for this file again.
                watch.error = None;
                let text = DataFiles::fetch(&self.config.folder, &watch.source);
                queue.push(Event::File { name: watch.source.key(), text, reload: true });
            }
        }
        self.reloader.0 = watches;
    }
}
