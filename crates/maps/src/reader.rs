//! What the readers of both editors' files share: warnings, limits and pictures.

use crate::cells::CHUNK;
use crate::node::Node;
use engine::glam::IVec2;
use engine::{Error, Format, Loader, Result, Source, Texture};
use std::collections::BTreeSet;
use std::fmt::Display;

/// The most cells in the layers of one file together.
const MAX_CELLS: usize = 1 << 27;
/// The most objects in one file, and the most layers in one map.
const MAX_OBJECTS: usize = 1 << 20;
pub(crate) const MAX_LAYERS: usize = 4096;
/// The most groups within groups, and values within values.
pub(crate) const MAX_DEPTH: usize = 16;
/// The most warnings for one file. Past that, one more says so.
const MAX_WARNINGS: usize = 50;

/// What is kept while one file is read.
pub(crate) struct Reader<'r, 'cx> {
    pub loader: &'r mut Loader<'cx>,
    /// What the names in the file are relative to.
    pub source: Source,
    /// What warnings call the file.
    pub file: String,
    pub warnings: Vec<Error>,
    warned_of: BTreeSet<String>,
    cells: usize,
    chunks: usize,
    objects: usize,
    has_warned_of_tile: bool,
}

impl<'r, 'cx> Reader<'r, 'cx> {
    pub fn new(loader: &'r mut Loader<'cx>, source: &Source) -> Self {
        let source = source.clone();
        Self {
            file: loader.describe(&source),
            loader,
            source,
            warnings: Vec::new(),
            warned_of: BTreeSet::new(),
            cells: 0,
            chunks: 0,
            objects: 0,
            has_warned_of_tile: false,
        }
    }

    /// Says that something is not honoured, at the first place where it is met.
    pub fn warn(&mut self, node: &Node, message: impl Display) {
        let mut message = message.to_string();
        if self.warned_of.len() >= MAX_WARNINGS {
            message = "there are more warnings, which are left out".into();
        }
        if self.warned_of.insert(message.clone()) {
            let warning = node.error(message).in_file(&self.file);
            self.loader.warn(&warning);
            self.warnings.push(warning);
        }
    }

    /// Warns of each part of `node` that is not among the words of `known`.
    pub fn check_parts(&mut self, node: &Node, what: &str, known: &str) {
        for name in node.names() {
            if !known.split_ascii_whitespace().any(|word| word == name) {
                self.warn(node, format_args!("`{name:.60}` of {what} is not supported"));
            }
        }
    }

    /// Counts cells against the limit, before they are read.
    pub fn count_cells(&mut self, node: &Node, cells: usize) -> Result<()> {
        self.cells = self.cells.saturating_add(cells);
        check_limit(node, self.cells, MAX_CELLS, "cells in the layers")
    }

    /// Counts new chunks, which scattered cells fill far sooner than their number says.
    pub fn count_chunks(&mut self, node: &Node, chunks: usize) -> Result<()> {
        self.chunks += chunks;
        check_limit(
            node,
            self.chunks * CHUNK,
            MAX_CELLS,
            "cells in the blocks of 32x32 that hold tiles",
        )
    }

    /// Says that no tile set has a tile. Only the first such tile in a file is named.
    pub fn warn_of_tile(&mut self, node: &Node, id: u32, cell: IVec2) {
        if !std::mem::replace(&mut self.has_warned_of_tile, true) {
            self.warn(
                node,
                format_args!("no tile set has tile {id}, at {cell}; such tiles are blank"),
            );
        }
    }

    pub fn count_object(&mut self, node: &Node) -> Result<()> {
        self.objects += 1;
        check_limit(node, self.objects, MAX_OBJECTS, "objects")
    }

    /// Loads a file that `node` names. If it cannot be reached at all, the error points at `node`.
    pub fn load<T: Format>(&mut self, node: &Node, name: &str) -> Result<T> {
        let loaded = self.loader.load(self.source.sibling(name));
        loaded.map_err(|why| if why.place().is_some() { why } else { node.error(why) })
    }

    /// Loads a picture that `node` names. An error tells of both files.
    pub fn texture(&mut self, node: &Node, name: &str) -> Result<Texture> {
        let texture = self.loader.load(self.source.sibling(name));
        texture.map_err(|why| node.error(format_args!("the picture does not load: {why}")))
    }
}

pub(crate) fn check_limit(node: &Node, count: usize, limit: usize, things: &str) -> Result<()> {
    if count > limit {
        return Err(node.error(format_args!("too many {things}: the limit is {limit}")));
    }
    Ok(())
}

/// A file's name without its folder and its extension.
pub(crate) fn stem(source: &Source) -> String {
    let name = source.to_string().replace('\\', "/");
    std::path::Path::new(&name).file_stem().unwrap_or_default().to_string_lossy().into()
}
