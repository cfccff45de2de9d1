//! Saved data.
//!
//! The game changes a [`Saves`], which knows no I/O and gives its changes as data. A [`Saver`]
//! takes them to the files on another thread, and brings back failures and other copies' changes
//! as events. Read `store`, `saver` and `storage` in that order; `text` is the file's form.

mod folder;
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "disk.rs")]
mod medium;
mod saver;
mod scores;
mod slots;
mod storage;
mod store;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use folder::data_folder;
pub(crate) use saver::{Notice, Saver};
pub(crate) use scores::{NAME_KEY, NO_NAME};
pub use scores::{Score, Scores};
#[cfg(feature = "serde")]
pub(crate) use slots::SavedStore;
pub(crate) use slots::SlotSource;
pub(crate) use store::Changes;
pub use store::Saves;
