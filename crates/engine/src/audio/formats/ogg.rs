//! Ogg Vorbis, through lewton.
//!
//! Ogg is the container: checksummed *pages* that carry *packets*. Vorbis is the codec: three header
//! packets, and then packets of sound, each of which overlaps the one before.

use std::fmt::Debug;
use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use lewton::audio::{PreviousWindowRight, get_decoded_sample_count, read_audio_packet_generic};
use lewton::header::{IdentHeader, SetupHeader, read_header_ident, read_header_setup};
use lewton::samples::InterleavedSamples;
use ogg::PacketReader;

use super::loop_tags::LoopTags;
use super::ogg_limits::{check_codebooks, stream_length};
use super::{Decoder, Encoded};
use crate::base::error::{Error, Result};

/// Packets from one entry of the index to the next. A seek walks over the rest without decoding.
const INDEX_STRIDE: usize = 32;

/// A file's sound, taken out of its pages so that a decoder can start at any packet.
struct Vorbis {
    ident: IdentHeader,
    setup: SetupHeader,
    /// One packet after another. Each has its length before it in Ogg's own way: bytes of 255 and a
    /// last one that is less, which add up to the length.
    packets: Vec<u8>,
    index: Vec<Start>,
}

/// A place to start decoding. A packet overlaps the one before, so the first only primes the decoder.
#[derive(Clone, Copy)]
struct Start {
    /// Where that packet is in `packets`.
    offset: usize,
    /// The first frame that comes out after it.
    frame: u64,
}

/// Verifies every page's checksum and finds the length, without decoding any sound.
pub(super) fn check(bytes: &[u8], warnings: &mut Vec<String>) -> Result<Encoded> {
    let (stream, rest) = bytes.split_at(stream_length(bytes).map_err(unreadable)?);
    if rest.starts_with(b"OggS") {
        return Err(Error::new("the Ogg file chains several streams; export it as one"));
    }
    // Read the three headers.
    let mut reader = PacketReader::new(Cursor::new(stream));
    let mut next = || guarded(|| reader.read_packet_expected()).map(|packet| packet.data);
    let ident = next()?;
    let comments = next()?;
    let setup = next()?;
    let ident = guarded(|| read_header_ident(&ident))?;
    check_codebooks(&setup).ok_or_else(|| unreadable("its codebooks make no sense"))?;
    let blocks = (ident.blocksize_0, ident.blocksize_1);
    let setup = guarded(|| read_header_setup(&setup, ident.audio_channels, blocks))?;
    let rate = ident.audio_sample_rate;
    let channels = ident.audio_channels.into();

    // Gather the packets of sound, and index them.
    let packets = Vec::with_capacity(stream.len());
    let mut vorbis = Vorbis { ident, setup, packets, index: Vec::new() };
    let mut count = 0;
    let mut frame = 0;
    // The last page states the true length, which leaves out the last packet's padding.
    let mut stated = 0;
    while let Some(packet) = guarded(|| reader.read_packet())? {
        let frames = vorbis.frames_in(&packet.data)?;
        if count > 0 {
            frame += frames;
        }
        if count % INDEX_STRIDE == 0 {
            vorbis.index.push(Start { offset: vorbis.packets.len(), frame });
        }
        count += 1;
        stated = packet.absgp_page();
        vorbis.packets.extend(std::iter::repeat_n(255, packet.data.len() / 255));
        vorbis.packets.push((packet.data.len() % 255) as u8);
        vorbis.packets.extend(packet.data);
    }

    let mut tags = LoopTags::default();
    read_comments(&comments, &mut tags);
    let loop_range = tags.range(rate, warnings);
    let vorbis = Arc::new(vorbis);
    let seek = Box::new(move |frame| vorbis.clone().seek(frame));
    Ok(Encoded { rate, channels, frames: stated.min(frame), loop_range, seek })
}

impl Vorbis {
    fn seek(self: Arc<Self>, frame: u64) -> (Decoder, u64) {
        // Take the last entry of the index that is early enough, and walk on from there.
        let earlier = &self.index[..self.index.partition_point(|start| start.frame <= frame)];
        let mut start = earlier.last().copied().unwrap_or(Start { offset: 0, frame: 0 });
        while let Some((_, offset)) = self.packet(start.offset)
            && let Some((next, _)) = self.packet(offset)
            && let Ok(frames) = self.frames_in(next)
            && start.frame + frames <= frame
        {
            start = Start { offset, frame: start.frame + frames };
        }

        let mut offset = start.offset;
        let mut window = PreviousWindowRight::new();
        let decoder = Box::new(move || {
            let Some((packet, next)) = self.packet(offset) else { return Ok(None) };
            offset = next;
            let run: InterleavedSamples<f32> = guarded(|| {
                read_audio_packet_generic(&self.ident, &self.setup, packet, &mut window)
            })?;
            Ok(Some(run.samples))
        });
        (decoder, start.frame)
    }

    /// The packet at an offset, and the offset of the next.
    fn packet(&self, offset: usize) -> Option<(&[u8], usize)> {
        let whole = self.packets[offset..].iter().position(|&byte| byte < 255)?;
        let start = offset + whole + 1;
        let end = start + 255 * whole + usize::from(self.packets[start - 1]);
        Some((&self.packets[start..end], end))
    }

    fn frames_in(&self, packet: &[u8]) -> Result<u64> {
        Ok(guarded(|| get_decoded_sample_count(&self.ident, &self.setup, packet))? as u64)
    }
}

/// Reads a comment header as far as it makes sense, by section 5.2.1 of the Vorbis I specification.
/// lewton would allocate whatever its counts say.
fn read_comments(header: &[u8], tags: &mut LoopTags) -> Option<()> {
    fn number(rest: &mut &[u8]) -> Option<usize> {
        Some(u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?) as usize)
    }
    let rest = &mut header.get(7..)?;
    let vendor = number(rest)?;
    rest.split_off(..vendor)?;
    for _ in 0..number(rest)? {
        let length = number(rest)?;
        let comment = rest.split_off(..length)?;
        // A tool that knows no such tags puts them in a remark: `Comment=LOOPSTART=100`.
        let mut parts = comment.rsplitn(3, |&byte| byte == b'=');
        if let (Some(value), Some(name)) = (parts.next(), parts.next()) {
            tags.add(name, value);
        }
    }
    Some(())
}

/// Damage behind a sound checksum can make lewton panic.
fn guarded<T, E: Debug>(read: impl FnOnce() -> Result<T, E>) -> Result<T> {
    let read = catch_unwind(AssertUnwindSafe(read));
    read.map_err(|_| unreadable("the decoder gave up"))?.map_err(unreadable)
}

// lewton's `Display` leaves out the cause.
fn unreadable(cause: impl Debug) -> Error {
    Error::new(format!(
        "the Ogg file is damaged, cut short or not Vorbis ({cause:?}); export it as Ogg Vorbis"
    ))
}
