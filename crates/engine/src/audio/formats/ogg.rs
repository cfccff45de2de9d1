//! Ogg Vorbis, through lewton.

use std::fmt::Debug;
use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use lewton::audio::{PreviousWindowRight, get_decoded_sample_count, read_audio_packet_generic};
use lewton::header::{IdentHeader, SetupHeader, read_header_ident, read_header_setup};
use lewton::samples::InterleavedSamples;
use ogg::PacketReader;

use super::ogg_limits::{check_codebooks, stream_length};
use super::{Decoder, Encoded};
use crate::base::error::{Error, Result};

/// Verifies every page's checksum and finds the length, without decoding any sound.
pub(super) fn check(bytes: &[u8]) -> Result<Encoded> {
    let (stream, rest) = bytes.split_at(stream_length(bytes).map_err(unreadable)?);
    if rest.starts_with(b"OggS") {
        return Err(Error::new("the Ogg file chains several streams; export it as one"));
    }
    let bytes: Arc<[u8]> = stream.into();
    let (mut packets, ident, setup) = open(bytes.clone())?;
    let (mut decoded, mut stated) = (None, 0);
    while let Some(packet) = guarded(|| packets.read_packet())? {
        let count = guarded(|| get_decoded_sample_count(&ident, &setup, &packet.data))? as u64;
        // The first packet only primes the decoder.
        decoded = Some(decoded.map_or(0, |sum| sum + count));
        stated = packet.absgp_page();
    }
    let (rate, channels) = (ident.audio_sample_rate, ident.audio_channels.into());
    Ok(Encoded { bytes, rate, channels, frames: stated.min(decoded.unwrap_or(0)), decoder })
}

fn decoder(bytes: Arc<[u8]>) -> Result<Decoder> {
    let (mut packets, ident, setup) = open(bytes)?;
    let mut window = PreviousWindowRight::new();
    Ok(Box::new(move || {
        let Some(packet) = guarded(|| packets.read_packet())? else { return Ok(None) };
        let run: InterleavedSamples<f32> =
            guarded(|| read_audio_packet_generic(&ident, &setup, &packet.data, &mut window))?;
        Ok(Some(run.samples))
    }))
}

type Packets = PacketReader<Cursor<Arc<[u8]>>>;

fn open(bytes: Arc<[u8]>) -> Result<(Packets, IdentHeader, SetupHeader)> {
    let mut packets = PacketReader::new(Cursor::new(bytes));
    let mut next = || guarded(|| packets.read_packet_expected()).map(|packet| packet.data);
    // The comments are not parsed: lewton would allocate whatever their counts say.
    let (ident, _comments, setup) = (next()?, next()?, next()?);
    let ident = guarded(|| read_header_ident(&ident))?;
    check_codebooks(&setup).ok_or_else(|| unreadable("its codebooks make no sense"))?;
    let blocks = (ident.blocksize_0, ident.blocksize_1);
    let setup = guarded(|| read_header_setup(&setup, ident.audio_channels, blocks))?;
    Ok((packets, ident, setup))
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
