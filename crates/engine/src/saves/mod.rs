//! Saved data: a store that knows no I/O, its text form, high scores, and where it is kept.

mod folder;
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "disk.rs")]
mod medium;
mod scores;
mod storage;
mod store;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use folder::data_folder;
pub use scores::{Score, Scores};
pub(crate) use storage::Storage;
pub(crate) use store::Changes;
pub use store::Saves;
