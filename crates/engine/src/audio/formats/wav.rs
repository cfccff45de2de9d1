//! WAV, through hound.

use std::fmt::Display;
use std::io::{Cursor, Read};
use std::sync::Arc;

use hound::{SampleFormat, WavReader, WavSpec, WavWriter};

use super::{Decoder, Encoded, Samples};
use crate::base::error::{Error, Result};

/// Samples decoded at a time. It is even, so that stereo frames stay whole.
const RUN: usize = 2048;
/// Samples of all channels in a file that is written, which take 1 GiB.
const MAX_ENCODED: u64 = 1 << 29;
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

pub(super) fn encode(samples: &Samples) -> Result<Vec<u8>> {
    let channels = samples.source.channels();
    let mut left = samples.frames + samples.tail;
    if left * channels as u64 > MAX_ENCODED {
        return Err(Error::new(format!("the sound has over {MAX_ENCODED} samples to write")));
    }
    let spec = WavSpec {
        channels: channels as u16,
        sample_rate: samples.rate,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, spec)?;
    let mut reader = samples.source.clone().open();
    let mut run = [[0.0; 2]; RUN];
    while left > 0 {
        let run = &mut run[..left.min(RUN as u64) as usize];
        reader.fill(run, false);
        for sample in run.iter().flat_map(|frame| &frame[..channels]) {
            // The cast stops at the ends of the range.
            writer.write_sample((sample * 32768.0).round() as i16)?;
        }
        left -= run.len() as u64;
    }
    writer.finalize()?;
    Ok(file.into_inner())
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
