//! The replay format. `docs/formats.md` describes it byte by byte.

mod codec;
mod reader;
#[cfg(test)]
mod tests;
mod writer;

pub(crate) use reader::Replay;
pub(crate) use writer::Journal;

use crate::base::checksum::Checksum;

pub(crate) const MAGIC: &[u8] = b"CAROMREP";
const VERSION: u16 = 1;
/// The most that a replay may take up.
pub(crate) const REPLAY_BYTES: usize = 128 << 20;

/// All that a run starts from.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Header {
    pub game: String,
    pub version: String,
    pub seed: u64,
    /// The game's own flags, as names and values.
    pub flags: Vec<(String, String)>,
    /// The saved data, as its file holds it.
    pub saves: String,
}

fn seal(payload: &[u8]) -> [u8; 4] {
    (Checksum::default().add(payload).value() as u32).to_le_bytes()
}
