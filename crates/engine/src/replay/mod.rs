//! The replay format. `docs/formats.md` describes it byte by byte.
//!
//! A replay is a header and a list of *steps*. Step 0 is the game's load, and step N is tick N.
//!
//! It has three layers: `bytes` are numbers and texts, `records` are events and the ends of steps,
//! and a *chunk* is a run of records with a length and a checksum. [`Journal`] writes them as a game
//! is played, and [`Replay`] checks and reads a file.

mod bytes;
mod header;
mod journal;
mod reader;
mod records;
#[cfg(test)]
mod tests;

pub(crate) use bytes::{Bytes, put_bytes, put_number};
pub(crate) use header::{Header, SavedState};
pub(crate) use journal::Journal;
pub(crate) use reader::{Ending, Replay};
pub(crate) use records::Cursor;

use crate::base::checksum::Checksum;

pub(crate) const MAGIC: &[u8] = b"CAROMREP";
/// The format that is written. All earlier ones are read.
const VERSION: u16 = 2;
/// The most that a replay may take up.
pub(crate) const REPLAY_BYTES: usize = 128 << 20;
/// What a chunk takes up beside its payload: the length twice, and the checksum.
const CHUNK_OVERHEAD: usize = 12;

fn chunk_checksum(payload: &[u8]) -> [u8; 4] {
    (Checksum::default().add(payload).value() as u32).to_le_bytes()
}

/// The length stands twice, so that a damaged one is not mistaken for a file cut short.
pub(crate) fn put_chunk(out: &mut Vec<u8>, payload: &[u8]) {
    let length = payload.len() as u32;
    out.extend(length.to_le_bytes());
    out.extend((!length).to_le_bytes());
    out.extend(payload);
    out.extend(chunk_checksum(payload));
}

/// Takes a chunk off `rest` and gives its payload, or says how the file ends there instead.
pub(crate) fn take_chunk<'a>(rest: &mut Bytes<'a>) -> Result<&'a [u8], Ending> {
    let length = u32::from_le_bytes(rest.array().ok_or(Ending::Cut)?);
    let inverse = u32::from_le_bytes(rest.array().ok_or(Ending::Cut)?);
    if length != !inverse {
        return Err(Ending::Damaged("the length of a chunk is wrong"));
    }
    let payload = rest.take(length as usize).ok_or(Ending::Cut)?;
    if rest.array().ok_or(Ending::Cut)? != chunk_checksum(payload) {
        return Err(Ending::Damaged("a chunk fails its check"));
    }
    Ok(payload)
}
