//! Finds the chunks of a RIFF, RIFX or RF64 file, in any order and whatever their lengths say.
//!
//! After a header of 12 bytes, a file is a row of chunks: a name of four letters, a 32-bit length
//! and a body. RIFX is RIFF with big-endian numbers, and RF64 is RIFF for files over 4 GiB.

use super::unreadable;
use crate::base::error::{Error, Result};

/// A writer that cannot go back to the header, as into a pipe, states 0 or a length from here up.
const UNKNOWN_LENGTH: u64 = 0x7fff_0000;

/// Some bytes, and the order of those in a number.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    pub bytes: &'a [u8],
    pub big_endian: bool,
}

impl Fields<'_> {
    pub fn u16(&self, at: usize) -> Option<u16> {
        let bytes = *self.bytes.get(at..)?.first_chunk()?;
        Some(if self.big_endian { u16::from_be_bytes(bytes) } else { u16::from_le_bytes(bytes) })
    }

    pub fn u32(&self, at: usize) -> Option<u32> {
        let bytes = *self.bytes.get(at..)?.first_chunk()?;
        Some(if self.big_endian { u32::from_be_bytes(bytes) } else { u32::from_le_bytes(bytes) })
    }
}

pub(super) struct Chunks<'a> {
    pub format: Fields<'a>,
    pub data: &'a [u8],
    pub sampler: Option<Fields<'a>>,
}

impl<'a> Chunks<'a> {
    pub fn find(file: &'a [u8], warnings: &mut Vec<String>) -> Result<Self> {
        let big_endian = file.starts_with(b"RIFX");
        let fields = |bytes| Fields { bytes, big_endian };
        if let Some(kind) = file.get(8..12).filter(|kind| kind != b"WAVE") {
            return Err(unreadable(format!("it is of the kind `{}`", kind.escape_ascii())));
        }
        let mut format = None;
        let mut data = None;
        let mut sampler = None;
        // RF64 keeps the length of the sound in a chunk of its own (EBU Tech 3306).
        let mut long_length = None;
        let mut rest = file.get(12..).unwrap_or_default();
        while let Some(length) = fields(rest).u32(4) {
            let name = &rest[..4];
            let body = &rest[8..];
            let mut length = u64::from(length);
            if name == b"data" && data.is_none() {
                if length == u64::from(u32::MAX) {
                    length = long_length.unwrap_or(length);
                }
                if length == 0 && !is_only_chunks(fields(body)) {
                    length = body.len() as u64;
                } else if (body.len() as u64 + 1..UNKNOWN_LENGTH).contains(&length) {
                    warnings.push(format!(
                        "the file is cut short, with {} of {length} bytes of sound; \
                         copy or export it again",
                        body.len()
                    ));
                }
            }
            let (body, after) = body.split_at(length.min(body.len() as u64) as usize);
            match name {
                b"fmt " => format = format.or(Some(fields(body))),
                b"data" => data = data.or(Some(body)),
                b"smpl" => sampler = sampler.or(Some(fields(body))),
                b"ds64" => long_length = body.get(8..16).and_then(little_u64),
                _ => {}
            }
            rest = skip_padding(after, length);
        }
        let lacks = |what| {
            Error::new(format!(
                "the WAV file is cut short or damaged, and has no {what}; copy or export it again"
            ))
        };
        let format = format.filter(|it| it.bytes.len() >= 14).ok_or_else(|| lacks("format"))?;
        Ok(Self { format, data: data.ok_or_else(|| lacks("`data` chunk"))?, sampler })
    }
}

fn little_u64(bytes: &[u8]) -> Option<u64> {
    bytes.try_into().ok().map(u64::from_le_bytes)
}

/// A byte of padding should follow a chunk of odd length, but some writers leave it out.
fn skip_padding(after: &[u8], length: u64) -> &[u8] {
    const COMMON: [&[u8]; 8] =
        [b"fmt ", b"data", b"smpl", b"fact", b"LIST", b"cue ", b"JUNK", b"id3 "];
    if length.is_multiple_of(2) || COMMON.iter().any(|name| after.starts_with(name)) {
        return after;
    }
    after.get(1..).unwrap_or_default()
}

/// Tells the tags after a sound that is really empty from a sound whose length was never filled in.
fn is_only_chunks(mut rest: Fields) -> bool {
    while let Some(length) = rest.u32(4)
        && rest.bytes[..4].iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b' ')
        && let Some(after) = rest.bytes[8..].get(length as usize..)
    {
        rest.bytes = skip_padding(after, length.into());
    }
    rest.bytes.is_empty()
}
