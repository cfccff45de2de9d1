//! WAV, by Microsoft's "Multimedia Programming Interface and Data Specifications 1.0" and its
//! updates.
//!
//! Writers get the header wrong in many ways, so only what is needed is read from it. The byte rate
//! and the length of the whole are never used.

mod adpcm;
mod chunks;
mod downmix;
mod format;
mod gsm;
mod pcm;
mod write;

use std::fmt::Display;
use std::sync::Arc;

use super::{Decoder, Encoded};
use crate::audio::samples::LoopRange;
use crate::base::error::{Error, Result};
use chunks::{Chunks, Fields};
use format::Format;
pub(super) use write::encode;
pub(in crate::audio) use write::{header, sample_bytes};

/// About this many bytes are decoded at a time.
const RUN_BYTES: usize = 4096;

pub(super) fn check(bytes: &[u8], warnings: &mut Vec<String>) -> Result<Encoded> {
    let chunks = Chunks::find(bytes, warnings)?;
    let format = Arc::new(Format::read(chunks.format, chunks.data)?);
    let frames = format.frames_in(chunks.data.len());
    let loop_range = chunks.sampler.and_then(|chunk| sampler_loop(chunk, warnings));
    let mut gains = None;
    if format.channels > 2 {
        let count = format.channels;
        warnings.push(format!("its {count} channels are mixed down to two; export it as stereo"));
        gains = Some(Arc::new(downmix::gains(count, format.speakers)));
    }

    let rate = format.rate;
    let channels = format.channels.min(2);
    let data: Arc<[u8]> = chunks.data.into();
    let seek = move |frame: u64| {
        // Each decoder keeps its own handles to the shared file.
        let format = format.clone();
        let data = data.clone();
        let gains = gains.clone();
        let block_frames = format.frames_in(format.block_bytes);
        let block = (frame / block_frames).saturating_sub(format.blocks_to_settle());
        let mut at = block as usize * format.block_bytes;
        let mut decode = format.decoder();
        let decoder: Decoder = Box::new(move || {
            let end = data.len().min(at + RUN_BYTES.next_multiple_of(format.block_bytes));
            let mut run = decode(&data[at.min(end)..end]);
            at = end;
            if let Some(gains) = &gains {
                run = downmix::to_stereo(&run, gains);
            }
            Ok(if run.is_empty() { None } else { Some(run) })
        });
        (decoder, block * block_frames)
    };
    Ok(Encoded { rate, channels, frames, loop_range, seek: Box::new(seek) })
}

/// The first loop of a `smpl` chunk.
fn sampler_loop(chunk: Fields, warnings: &mut Vec<String>) -> Option<LoopRange> {
    let count = chunk.u32(28);
    if count == Some(0) {
        return None;
    }
    let (Some(kind), Some(start), Some(last)) = (chunk.u32(40), chunk.u32(44), chunk.u32(48))
    else {
        warnings.push("its `smpl` chunk is cut short, so the whole sound loops".into());
        return None;
    };
    if let Some(count @ 2..) = count {
        warnings.push(format!("it has {count} loops, and only the first is used"));
    }
    if kind != 0 {
        warnings.push("its loop is to play backwards or to and fro, but plays forwards".into());
    }
    // Samplers write two zeros for no loop.
    if start == 0 && last == 0 {
        return None;
    }
    Some(LoopRange { start: start.into(), end: u64::from(last) + 1 })
}

fn unreadable(cause: impl Display) -> Error {
    Error::new(format!("cannot read the WAV file ({cause}); export it as 16-bit PCM"))
}
