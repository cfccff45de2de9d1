//! WAV, through hound.

use std::fmt::Display;
use std::io::{Cursor, Read};
use std::sync::Arc;

use hound::{SampleFormat, WavReader};

use super::{Decoder, Encoded};
use crate::base::error::{Error, Result};

/// Samples decoded at a time. It is even, so that stereo frames stay whole.
const RUN: usize = 2048;
/// Far more than any format chunk needs.
const FORMAT_BYTES: usize = 1024;

pub(super) fn check(bytes: Arc<[u8]>) -> Result<Encoded> {
    let reader = open(bytes.clone())?;
    // hound rejects some sample sizes only when it meets a sample.
    decoder(bytes.clone())?()?;
    let spec = reader.spec();
    Ok(Encoded {
        bytes,
        rate: spec.sample_rate,
        channels: spec.channels.into(),
        frames: reader.duration().into(),
        decoder,
    })
}

fn decoder(bytes: Arc<[u8]>) -> Result<Decoder> {
    let mut reader = open(bytes)?;
    let spec = reader.spec();
    let scale = libm::exp2f(1.0 - f32::from(spec.bits_per_sample));
    Ok(Box::new(move || {
        let run: hound::Result<Vec<f32>> = match spec.sample_format {
            SampleFormat::Float => reader.samples().take(RUN).collect(),
            SampleFormat::Int => {
                reader.samples::<i32>().take(RUN).map(|it| Ok(it? as f32 * scale)).collect()
            }
        };
        Ok(Some(run.map_err(unreadable)?).filter(|run| !run.is_empty()))
    }))
}

/// Shows hound the format and the data chunks alone. It loses its place after a chunk of odd
/// length, such as the tags that many editors write, because it skips no padding.
fn open(bytes: Arc<[u8]>) -> Result<WavReader<impl Read + Send + use<>>> {
    let cut = || Error::new("the WAV file is cut short; copy or export it again");
    let mut header = bytes.get(..12).ok_or_else(cut)?.to_vec();
    let mut at = header.len();
    loop {
        let rest = bytes.get(at..).ok_or_else(cut)?;
        let &[a, b, c, d] = rest.get(4..8).ok_or_else(cut)? else { return Err(cut()) };
        let chunk = rest
            .get(..(u32::from_le_bytes([a, b, c, d]) as usize).saturating_add(8))
            .ok_or_else(cut)?;
        match &chunk[..4] {
            b"fmt " if chunk.len() <= FORMAT_BYTES => _ = header.splice(12.., chunk.to_vec()),
            b"data" => break,
            _ => {}
        }
        at += chunk.len().next_multiple_of(2);
    }
    let mut data = Cursor::new(bytes);
    data.set_position(at as u64);
    WavReader::new(Cursor::new(header).chain(data)).map_err(unreadable)
}

fn unreadable(cause: impl Display) -> Error {
    Error::new(format!("cannot read the WAV file ({cause}); export it as 16-bit PCM"))
}
