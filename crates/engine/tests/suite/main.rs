//! The engine, tested as its users would.

mod kit;

mod effects;
mod files;
mod fonts;
mod fuzz;
mod harness;
mod limits;
mod scenes;
mod shapes;
mod sprites;
mod support;
mod text;
