//! The engine, tested as its users would.

mod kit;

mod blending;
mod effects;
mod files;
mod fonts;
mod fuzz;
mod harness;
mod lights;
mod limits;
mod paths;
mod scenes;
mod shapes;
mod shrinking;
mod sprites;
mod support;
mod targets;
mod text;
mod time;
