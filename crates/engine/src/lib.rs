//! Engine.
#![allow(dead_code, unused_imports)]
mod assets;
mod audio;
mod base;
mod content;
mod draw;
mod files;
mod input;
mod replay;
mod saves;
pub use audio::{Audio, Bus, Play, Samples, Song, Synth, Voice};
pub use base::checksum::{Checksum, State};
pub use base::error::{Error, Result};
pub use base::rng::{Random, Rng};
pub use base::{color::Color, rect::Rect, trig};
pub use content::{Image, Model, Vertex};
pub use glam;
