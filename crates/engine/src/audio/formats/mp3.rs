//! MP3, through nanomp3.
//!
//! An encoder adds silence at both ends. LAME and FFmpeg record how much in a first frame that holds
//! no sound, and nanomp3 cuts it off, so that a loop has no gap.

use std::io::Cursor;
use std::sync::Arc;

use nanomp3::{Options, Reader, VbrTag};

use super::{Decoder, Encoded};
use crate::base::error::{Error, Result};

/// Walks the frames and finds the length, without decoding any sound.
pub(super) fn check(bytes: &[u8]) -> Result<Encoded> {
    let first = nanomp3::frames(bytes).next().ok_or_else(|| unreadable("it holds no sound"))?;
    if first.layer != 3 {
        return Err(unreadable(&format!("it is MPEG layer {}", first.layer)));
    }
    let mut found = 0;
    for frame in nanomp3::frames(bytes) {
        if (frame.sample_rate, frame.channels, frame.layer)
            != (first.sample_rate, first.channels, 3)
        {
            return Err(unreadable(&format!("its format changes at byte {}", frame.offset)));
        }
        found += 1;
    }
    // The tag's own frame is not among those that it counts, though some encoders think so.
    let stated = VbrTag::parse(first.data).and_then(|tag| tag.frames);
    if let Some(stated) = stated.filter(|&stated| stated > found) {
        return Err(unreadable(&format!("it is cut short, with {found} of {stated} frames")));
    }
    let bytes: Arc<[u8]> = bytes.into();
    let frames = open(bytes.clone(), Options::default())?.total_samples().unwrap_or(0);
    if frames == 0 {
        return Err(unreadable("it holds no sound"));
    }
    let channels = first.channels.num().into();
    Ok(Encoded { bytes, rate: first.sample_rate, channels, frames, decoder })
}

fn decoder(bytes: Arc<[u8]>) -> Result<Decoder> {
    // A voice starts in the mixer's thread, which has no time to walk the file again.
    let mut reader = open(bytes, Options::default().skip_scan(true))?;
    Ok(Box::new(move || {
        let run = reader.read_frame().map_err(|cause| unreadable(&cause.to_string()))?;
        Ok(run.map(<[f32]>::to_vec))
    }))
}

fn open(bytes: Arc<[u8]>, options: Options) -> Result<Reader<Cursor<Arc<[u8]>>, f32>> {
    Reader::with_options(Cursor::new(bytes), options)
        .map_err(|cause| unreadable(&cause.to_string()))
}

fn unreadable(cause: &str) -> Error {
    Error::new(format!("cannot read the MP3 file ({cause}); export it again"))
}
