//! Saved data: a store that knows no I/O, its text form, high scores, and the file on disk.

mod disk;
mod folder;
mod scores;
mod store;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use disk::Storage;
pub(crate) use folder::data_folder;
pub use scores::{Score, Scores};
pub(crate) use store::Changes;
pub use store::Saves;
