//! Ogg Vorbis, through lewton.

use std::fmt::Debug;
use std::io::Cursor;
use std::sync::Arc;

use lewton::audio::get_decoded_sample_count;
use lewton::inside_ogg::OggStreamReader;
use lewton::samples::InterleavedSamples;

use super::{Decoder, Encoded};
use crate::base::error::{Error, Result};

/// Verifies every page's checksum and finds the length, without decoding any sound.
pub(super) fn check(bytes: Arc<[u8]>) -> Result<Encoded> {
    let headers = open(bytes.clone())?;
    let (ident, setup, serial) = (&headers.ident_hdr, &headers.setup_hdr, headers.stream_serial());
    let mut packets = open(bytes.clone())?.into_inner();
    let mut decoded = None;
    let stated = loop {
        let packet = packets.read_packet().map_err(unreadable)?;
        let packet = packet
            .ok_or_else(|| Error::new("the Ogg file is cut short; copy or export it again"))?;
        if packet.stream_serial() == serial {
            let count =
                get_decoded_sample_count(ident, setup, &packet.data).map_err(unreadable)? as u64;
            // The first packet only primes the decoder.
            decoded = Some(decoded.map_or(0, |sum| sum + count));
            if packet.last_in_stream() {
                break packet.absgp_page();
            }
        }
    };
    if bytes
        .get(packets.into_inner().position() as usize..)
        .is_some_and(|rest| rest.starts_with(b"OggS"))
    {
        return Err(Error::new("the Ogg file chains several streams; export it as one"));
    }
    let frames = stated.min(decoded.unwrap_or(0));
    Ok(Encoded {
        bytes,
        rate: ident.audio_sample_rate,
        channels: ident.audio_channels.into(),
        frames,
        decoder,
    })
}

fn decoder(bytes: Arc<[u8]>) -> Result<Decoder> {
    let mut reader = open(bytes)?;
    Ok(Box::new(move || {
        let run =
            reader.read_dec_packet_generic::<InterleavedSamples<f32>>().map_err(unreadable)?;
        Ok(run.map(|run| run.samples))
    }))
}

fn open(bytes: Arc<[u8]>) -> Result<OggStreamReader<Cursor<Arc<[u8]>>>> {
    OggStreamReader::new(Cursor::new(bytes)).map_err(unreadable)
}

// lewton's `Display` leaves out the cause.
fn unreadable(cause: impl Debug) -> Error {
    Error::new(format!(
        "the Ogg file is damaged, cut short or not Vorbis ({cause:?}); export it as Ogg Vorbis"
    ))
}
