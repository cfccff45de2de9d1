//! Loading: which editor a file is from, and the maps that it holds.

use crate::node::Document;
use crate::reader::Reader;
use crate::{Map, ldtk, tiled};
use engine::{Error, Format, Loader, Result, Source};
use std::sync::Arc;

/// Every level of an LDtk project in all of its worlds, or every map of a Tiled world, in the file's
/// order. A single map makes one level.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Levels(Arc<[Map]>);

impl Levels {
    /// All of them. There is at least one.
    pub fn all(&self) -> &[Map] {
        &self.0
    }

    /// The level with this name or IID. `"Underworld/Start"` is the level `Start` of the world
    /// `Underworld`. The error lists the names that there are.
    pub fn get(&self, name: &str) -> Result<&Map> {
        let answers = |map: &&Map| {
            map.name == name
                || map.id == name && !name.is_empty()
                || name.split_once('/') == Some((&map.world, &map.name))
        };
        self.0.iter().find(answers).ok_or_else(|| {
            let names: Vec<_> = self.0.iter().map(|map| &map.name).take(40).collect();
            Error::new(format_args!("there is no level called {name:?}; there are {names:?}"))
        })
    }
}

impl Format for Levels {
    fn read(loader: &mut Loader, source: &Source) -> Result<Self> {
        let text = loader.text(source)?;
        let document = Document::parse(&text)?;
        let root = document.root();
        let has = |name| !root.is_xml() && root.child(name).is_some();
        let reader = &mut Reader::new(loader, source);
        let mut maps = if has("defs") {
            ldtk::project(reader, &root)?
        } else if has("layerInstances") {
            vec![ldtk::lone_level(reader, &root)?]
        } else if has("maps") || root.kind() == "world" {
            tiled::world(reader, &root)?
        } else if root.kind() == "map" || has("layers") {
            vec![tiled::map(reader, &root)?]
        } else {
            return Err(root.error(match &*root.kind() {
                "tileset" => {
                    "this is a tile set; load it as a `Tileset`, or load a map that uses it"
                }
                "template" => "this is an object template; load a map that uses it",
                _ => "this is no map of Tiled's and no project of LDtk's",
            }));
        };
        if maps.is_empty() {
            return Err(root.error("it has no levels"));
        }
        let shared = Arc::new(std::mem::take(&mut reader.warnings));
        for map in &mut maps {
            if map.warnings.is_empty() {
                map.warnings = shared.clone();
            } else {
                Arc::make_mut(&mut map.warnings).extend(shared.iter().cloned());
            }
        }
        Ok(Self(maps.into()))
    }
}

/// A file that has several levels gives its first.
impl Format for Map {
    fn read(loader: &mut Loader, source: &Source) -> Result<Self> {
        Ok(Levels::read(loader, source)?.0[0].clone())
    }
}
