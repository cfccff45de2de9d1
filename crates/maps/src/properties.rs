//! The values that a designer attaches to maps, layers, tiles and objects.

use crate::Tile;
use engine::{Color, Source, glam::IVec2};
use std::collections::BTreeSet;
use std::sync::Arc;

/// A property's value, with the type that the editor gave it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Value {
    /// A colour, file, object or LDtk field that was left unset.
    Null,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any number.
    Float(f64),
    /// Text, or the name of an enum's value.
    Text(String),
    /// A colour.
    Color(Color),
    /// A file, ready to load.
    File(Source),
    /// The [`id`](crate::Object::id) of an object.
    Object(String),
    /// A cell, which LDtk calls a point.
    Cell(IVec2),
    /// One of the map's tiles.
    Tile(Tile),
    /// Several values.
    List(Vec<Value>),
    /// The members of one of Tiled's classes. Its files hold only those that differ from the defaults.
    Class(Properties),
}

/// Named values, in the file's order. Each getter gives `None` for a missing name or another type.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Properties {
    own: Arc<Vec<(String, Value)>>,
    /// Those of an object's template and tile. They are shared, as there may be many such objects.
    inherited: Vec<Arc<Vec<(String, Value)>>>,
}

impl Properties {
    /// The value called `name`.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.all().find(|entry| entry.0 == name).map(|entry| &entry.1)
    }

    /// The truth value called `name`.
    pub fn bool(&self, name: &str) -> Option<bool> {
        if let Value::Bool(value) = self.get(name)? { Some(*value) } else { None }
    }

    /// The whole number called `name`.
    pub fn int(&self, name: &str) -> Option<i64> {
        if let Value::Int(value) = self.get(name)? { Some(*value) } else { None }
    }

    /// The number called `name`, whole or not.
    pub fn float(&self, name: &str) -> Option<f32> {
        match *self.get(name)? {
            Value::Float(value) => Some(value as f32),
            Value::Int(value) => Some(value as f32),
            _ => None,
        }
    }

    /// The text or the enum's value called `name`.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let Value::Text(value) = self.get(name)? { Some(value) } else { None }
    }

    /// The colour called `name`.
    pub fn color(&self, name: &str) -> Option<Color> {
        if let Value::Color(value) = self.get(name)? { Some(*value) } else { None }
    }

    /// Adds a value, or replaces the one of that name.
    pub fn set(&mut self, name: &str, value: Value) {
        let own = Arc::make_mut(&mut self.own);
        match own.iter_mut().find(|entry| entry.0 == name) {
            Some(entry) => entry.1 = value,
            None => own.push((name.into(), value)),
        }
    }

    /// Every name and value. What an object takes from its template and its tile comes last.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        let mut seen = BTreeSet::new();
        let firsts = self.all().filter(move |entry| seen.insert(&entry.0));
        firsts.map(|entry| (&*entry.0, &entry.1))
    }

    pub(crate) fn new(entries: Vec<(String, Value)>) -> Self {
        Self { own: entries.into(), inherited: Vec::new() }
    }

    /// Takes from `other` the values that this lacks.
    pub(crate) fn inherit(&mut self, other: &Self) {
        let lists = [&other.own].into_iter().chain(&other.inherited);
        self.inherited.extend(lists.filter(|list| !list.is_empty()).cloned());
    }

    fn all(&self) -> impl Iterator<Item = &(String, Value)> {
        self.own.iter().chain(self.inherited.iter().flat_map(|list| list.iter()))
    }
}
