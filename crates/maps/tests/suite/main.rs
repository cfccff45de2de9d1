//! The crate, tested as its users would.

mod colliders;
mod drawing;
mod fuzz;
mod ldtk;
mod outside;
mod paths;
mod play;
mod support;
mod tiled;
