//! MP3, through nanomp3.
//!
//! An encoder adds silence at both ends. LAME and FFmpeg record how much in a first frame that holds
//! no sound, and it is cut off, so that a loop has no gap.

use std::sync::Arc;

use nanomp3::{MAX_SAMPLES_PER_FRAME, SliceReader, VbrTag};

use super::loop_tags::LoopTags;
use super::{Decoder, Encoded};
use crate::base::error::{Error, Result};

/// Samples by which a decoder's filters delay the sound.
const DECODER_DELAY: u64 = 529;
/// A frame's data may begin up to this many bytes back, in the spare room of earlier frames.
const RESERVOIR_BYTES: usize = 511;
/// The most that a frame's header, checksum and side information take.
const HEADER_BYTES: usize = 38;
/// Frames whose sound overlaps into the next.
const OVERLAP: usize = 2;

/// The MPEG frames that hold sound, with nothing between them.
struct Mp3 {
    bytes: Vec<u8>,
    offsets: Vec<u32>,
    channels: usize,
    /// The samples of each channel in one MPEG frame.
    frame_length: u64,
    /// The samples of each channel that come before the sound begins.
    delay: u64,
}

/// Walks the frames and finds the length, without decoding any sound.
pub(super) fn check(bytes: &[u8], warnings: &mut Vec<String>) -> Result<Encoded> {
    let first = nanomp3::frames(bytes).next().ok_or_else(|| unreadable("it holds no sound"))?;
    if first.layer != 3 {
        return Err(unreadable(&format!("it is MPEG layer {}", first.layer)));
    }
    let tag = VbrTag::parse(first.data);
    let mut mp3 = Mp3 {
        bytes: Vec::with_capacity(bytes.len()),
        offsets: Vec::new(),
        channels: first.channels.num().into(),
        frame_length: first.samples as u64,
        delay: 0,
    };
    // Gather the frames. If there is a tag, it takes up the first.
    let mut found = 0;
    for frame in nanomp3::frames(bytes) {
        if (frame.sample_rate, frame.channels, frame.layer)
            != (first.sample_rate, first.channels, 3)
        {
            return Err(unreadable(&format!("its format changes at byte {}", frame.offset)));
        }
        if found > 0 || tag.is_none() {
            mp3.offsets.push(mp3.bytes.len() as u32);
            mp3.bytes.extend(frame.data);
        }
        found += 1;
    }
    // The tag's own frame is not among those that it counts, though some encoders think so.
    let stated = tag.and_then(|tag| tag.frames);
    if let Some(stated) = stated
        && stated > found
    {
        return Err(unreadable(&format!("it is cut short, with {found} of {stated} frames")));
    }
    let frames = SliceReader::<f32>::new(bytes).total_samples().unwrap_or(0);
    if frames == 0 {
        return Err(unreadable("it holds no sound"));
    }
    // Find how much silence comes first.
    let held = mp3.offsets.len() as u64 * mp3.frame_length;
    mp3.delay = match tag {
        Some(tag) if stated.is_some() => {
            tag.encoder_delay_padding.map_or(0, |(delay, _)| u64::from(delay) + DECODER_DELAY)
        }
        // A file that was cut from a longer one opens with frames that cannot be decoded.
        _ => held.saturating_sub(frames),
    };
    let frames = frames.min(held.saturating_sub(mp3.delay));

    let mut tags = LoopTags::default();
    read_id3(bytes, &mut tags);
    let rate = first.sample_rate;
    let channels = mp3.channels;
    let loop_range = tags.range(rate, warnings);
    let mp3 = Arc::new(mp3);
    let seek = Box::new(move |frame| (mp3.clone().decoder(frame), frame));
    Ok(Encoded { rate, channels, frames, loop_range, seek })
}

impl Mp3 {
    /// A decoder whose first sample is that of the frame of sound `start`.
    ///
    /// nanomp3's own seek walks the whole file first, for which the mixer's thread has no time.
    fn decoder(self: Arc<Self>, start: u64) -> Decoder {
        let start = start + self.delay;
        // Back up by the MPEG frames that overlap the one wanted, and then by those that may hold
        // some of their data. What is decoded too early is thrown away below.
        let last = self.offsets.len().saturating_sub(1);
        let mut next = ((start / self.frame_length) as usize).saturating_sub(OVERLAP).min(last);
        let mut reservoir = 0;
        while next > 0 && reservoir < RESERVOIR_BYTES {
            let length = (self.offsets[next] - self.offsets[next - 1]) as usize;
            reservoir += length.saturating_sub(HEADER_BYTES).max(1);
            next -= 1;
        }

        let mut decoder = Box::new(nanomp3::Decoder::new());
        Box::new(move || {
            let Some(&offset) = self.offsets.get(next) else { return Ok(None) };
            let mut run = vec![0.0; MAX_SAMPLES_PER_FRAME];
            // A frame that cannot be decoded stays silent, so that those after it keep their time.
            _ = decoder.decode(&self.bytes[offset as usize..], &mut run);
            run.truncate(self.frame_length as usize * self.channels);
            let early = start.saturating_sub(next as u64 * self.frame_length);
            run.drain(..early.min(self.frame_length) as usize * self.channels);
            next += 1;
            Ok(Some(run))
        })
    }
}

/// Reads the free-form text frames, TXXX, of an ID3v2.3 or 2.4 tag, as far as it makes sense.
fn read_id3(file: &[u8], tags: &mut LoopTags) -> Option<()> {
    // Flags of the tag and of a frame: sections 3.1 and 4.1.2 of ID3v2.4's "Main Structure".
    const HAS_EXTENDED_HEADER: u8 = 0x40;
    const HAS_DATA_LENGTH: u8 = 0x01;
    let mut rest = file.get(..nanomp3::id3v2_len(file))?;
    let &[_, _, _, version @ 3..=4, _, flags, ..] = rest.split_off(..10)? else { return None };
    // From 2.4 on, each byte of a length has seven bits.
    let bits = if version == 3 { 8 } else { 7 };
    let length = |bytes: &[u8]| bytes.iter().fold(0, |sum, &byte| sum << bits | usize::from(byte));
    if flags & HAS_EXTENDED_HEADER != 0 {
        let stated = length(rest.get(..4)?);
        // In 2.3 it does not count its own four bytes.
        rest.split_off(..if version == 3 { stated.checked_add(4)? } else { stated })?;
    }
    loop {
        let header = rest.split_off(..10)?;
        let mut body = rest.split_off(..length(&header[4..8]))?;
        if version > 3 && header[9] & HAS_DATA_LENGTH != 0 {
            body = body.get(4..).unwrap_or_default();
        }
        if let (b"TXXX", [encoding, text @ ..]) = (&header[..4], body) {
            // Loop tags are ASCII, so of a UTF-16 character only the larger byte is needed.
            let width = if matches!(encoding, 1 | 2) { 2 } else { 1 };
            let narrowed = text.chunks(width).filter_map(|it| it.iter().copied().max());
            let text: Vec<u8> = narrowed.filter(u8::is_ascii).take(100).collect();
            let mut parts = text.split(|&byte| byte == 0);
            if let (Some(name), Some(value)) = (parts.next(), parts.next()) {
                tags.add(name, value);
            }
        }
    }
}

fn unreadable(cause: &str) -> Error {
    Error::new(format!("cannot read the MP3 file ({cause}); export it again"))
}
