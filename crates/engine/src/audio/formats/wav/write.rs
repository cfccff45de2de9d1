//! Writes 16-bit WAV.

use crate::audio::Samples;
use crate::base::error::{Error, Result};

const HEADER_BYTES: u32 = 44;
/// Samples of all channels in a file that is written, which take 1 GiB.
const MAX_ENCODED: u64 = 1 << 29;
/// Frames read at a time.
const RUN: usize = 2048;

pub(in crate::audio) fn header(rate: u32, channels: u16, frames: u32) -> Vec<u8> {
    let frame_bytes = 2 * channels;
    let data_bytes = frames * u32::from(frame_bytes);
    let fields: [&[u8]; 12] = [
        b"RIFF",
        &(HEADER_BYTES - 8 + data_bytes).to_le_bytes(),
        b"WAVEfmt ",
        // The length of the format, and its tag for integer samples.
        &16_u32.to_le_bytes(),
        &1_u16.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(frame_bytes)).to_le_bytes(),
        &frame_bytes.to_le_bytes(),
        // Bits in a sample.
        &16_u16.to_le_bytes(),
        b"data",
        &data_bytes.to_le_bytes(),
    ];
    fields.concat()
}

pub(in crate::audio) fn sample_bytes(sample: &f32) -> [u8; 2] {
    // The cast stops at the ends of the range.
    ((sample * 32768.0).round() as i16).to_le_bytes()
}

pub(in crate::audio::formats) fn encode(samples: &Samples) -> Result<Vec<u8>> {
    let channels = samples.source.channels();
    let mut left = samples.frames + samples.tail;
    if left * channels as u64 > MAX_ENCODED {
        return Err(Error::new(format!("the sound has over {MAX_ENCODED} samples to write")));
    }
    let mut file = header(samples.rate, channels as u16, left as u32);
    let mut reader = samples.source.clone().open(0);
    let mut run = [[0.0; 2]; RUN];
    while left > 0 {
        let run = &mut run[..left.min(RUN as u64) as usize];
        reader.fill(run, None);
        file.extend(run.iter().flat_map(|frame| &frame[..channels]).flat_map(sample_bytes));
        left -= run.len() as u64;
    }
    Ok(file)
}
