//! The engine, tested as its users would.

mod kit;

mod blending;
mod checkpoints;
mod collision3d;
mod effects;
mod files;
mod fonts;
mod formats;
mod fuzz;
mod harness;
mod lights;
mod limits;
#[cfg(feature = "gltf")]
mod models;
mod paths;
mod players;
mod recordings;
mod rover;
mod scenery;
mod scenes;
mod services;
mod shapes;
#[cfg(all(feature = "aseprite", feature = "sheet-json"))]
mod sheets;
mod shrinking;
#[cfg(feature = "serde")]
mod slots;
mod sprites;
mod static_batches;
mod support;
mod targets;
mod text;
mod time;
mod touch;
mod window;
