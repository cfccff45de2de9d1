//! The `fmt ` chunk: how the sound is encoded.

use super::chunks::Fields;
use super::pcm::{Kind, Layout};
use super::{adpcm, gsm, unreadable};
use crate::base::error::Result;

// Format tags, from RFC 2361.
const PCM: u16 = 0x01;
const MICROSOFT_ADPCM: u16 = 0x02;
const FLOAT: u16 = 0x03;
const A_LAW: u16 = 0x06;
const MU_LAW: u16 = 0x07;
const IMA_ADPCM: u16 = 0x11;
const GSM: u16 = 0x31;
const EXTENSIBLE: u16 = 0xfffe;

/// Turns whole blocks, and at the end perhaps a part of one, into interleaved samples.
pub(super) type BlockDecoder = Box<dyn FnMut(&[u8]) -> Vec<f32> + Send>;

pub(super) struct Format {
    pub rate: u32,
    pub channels: usize,
    /// A bit for each speaker that has a channel, or 0 if the file does not say.
    pub speakers: u32,
    /// The least that can be decoded by itself. It holds at least one frame.
    pub block_bytes: usize,
    codec: Codec,
}

enum Codec {
    Plain(Layout),
    Adpcm(adpcm::Codec),
    Gsm,
}

impl Format {
    /// Reads a WAVEFORMATEX or a WAVEFORMATEXTENSIBLE. The sound's `data` settles how 24 bits are
    /// padded, which the chunk leaves in doubt.
    pub fn read(chunk: Fields, data: &[u8]) -> Result<Self> {
        let field = |at| chunk.u16(at).unwrap_or(0);
        let mut tag = field(0);
        let channels = usize::from(field(2));
        let rate = chunk.u32(4).unwrap_or(0);
        let stated_block = usize::from(field(12));
        let mut bits = usize::from(field(14));
        let mut valid_bits = bits;
        let mut speakers = 0;
        if tag == EXTENSIBLE {
            if chunk.bytes.len() < 26 {
                return Err(unreadable("its extensible format does not name an encoding"));
            }
            valid_bits = usize::from(field(18));
            speakers = chunk.u32(20).unwrap_or(0);
            // The tag opens a GUID. Big-endian writers differ on whether it takes two bytes or four.
            tag = if field(24) == 0 { field(26) } else { field(24) };
        }
        if channels == 0 {
            return Err(unreadable("it has 0 channels"));
        }
        if bits == 0 {
            bits = 8 * (stated_block / channels);
        }

        // Choose the codec.
        let plain = |kind, width| Layout { kind, width, big_endian: chunk.big_endian };
        let codec = match (tag, bits) {
            (PCM, 1..=8) => Codec::Plain(plain(Kind::Unsigned, 1)),
            (PCM, 9..=64) => {
                let layout = plain(Kind::Signed, bits.div_ceil(8));
                let may_be_padded = (17..=24).contains(&valid_bits)
                    && (layout.width == 4 || stated_block == 4 * channels);
                Codec::Plain(if may_be_padded { layout.find_padding(data) } else { layout })
            }
            (FLOAT, 32 | 64) => Codec::Plain(plain(Kind::Float, bits / 8)),
            (PCM | FLOAT, _) => {
                let kind = if tag == PCM { "integers" } else { "floats" };
                return Err(unreadable(format!("its samples are {bits}-bit {kind}")));
            }
            (A_LAW, _) => Codec::Plain(plain(Kind::ALaw, 1)),
            (MU_LAW, _) => Codec::Plain(plain(Kind::MuLaw, 1)),
            (IMA_ADPCM | MICROSOFT_ADPCM, 4) => {
                Codec::Adpcm(adpcm::Codec::read(tag == IMA_ADPCM, chunk, channels))
            }
            (IMA_ADPCM | MICROSOFT_ADPCM, _) => {
                return Err(unreadable(format!("it is ADPCM of {bits} bits, not 4")));
            }
            (GSM, _) if channels == 1 => Codec::Gsm,
            (GSM, _) => return Err(unreadable(format!("it is GSM with {channels} channels"))),
            _ => return Err(unreadable(format!("it is {}, format {tag:#06x}", name(tag)))),
        };
        let block_bytes = match &codec {
            Codec::Plain(layout) => layout.width * channels,
            Codec::Adpcm(_) => stated_block,
            Codec::Gsm => gsm::BLOCK_BYTES,
        };
        let format = Self { rate, channels, speakers, block_bytes, codec };
        if block_bytes == 0 || format.frames_in(block_bytes) == 0 {
            return Err(unreadable(format!("its blocks of {block_bytes} bytes hold no sound")));
        }
        Ok(format)
    }

    /// The frames in this much data.
    pub fn frames_in(&self, bytes: usize) -> u64 {
        let blocks = (bytes / self.block_bytes) as u64;
        match &self.codec {
            Codec::Plain(_) => blocks,
            Codec::Adpcm(codec) => {
                let last = codec.frames_in(bytes % self.block_bytes);
                blocks * codec.frames_in(self.block_bytes) as u64 + last as u64
            }
            Codec::Gsm => blocks * gsm::BLOCK_FRAMES,
        }
    }

    /// How many blocks before a place a decoder must start, to be right when it gets there.
    pub fn blocks_to_settle(&self) -> u64 {
        if matches!(self.codec, Codec::Gsm) { gsm::BLOCKS_TO_SETTLE } else { 0 }
    }

    pub fn decoder(&self) -> BlockDecoder {
        let block_bytes = self.block_bytes;
        match &self.codec {
            &Codec::Plain(layout) => Box::new(move |bytes| {
                layout.decode(&bytes[..bytes.len() / block_bytes * block_bytes])
            }),
            Codec::Adpcm(codec) => {
                let codec = codec.clone();
                Box::new(move |bytes| {
                    bytes.chunks(block_bytes).flat_map(|it| codec.decode(it)).collect()
                })
            }
            Codec::Gsm => {
                let mut decoder = gsm::Decoder::new();
                Box::new(move |bytes| decoder.decode(bytes))
            }
        }
    }
}

/// What an encoding that is not read is called.
fn name(tag: u16) -> &'static str {
    match tag {
        0x10 | 0x17 | 0x20 | 0x40 | 0x45 | 0x64 | 0x69 => "a rare kind of ADPCM",
        0x50 => "MPEG audio",
        0x55 => "MP3 in a WAV header",
        0x92 | 0x2000 => "AC-3",
        0xff | 0x1610 => "AAC",
        0x160..=0x163 => "Windows Media Audio",
        0x165 | 0x166 => "XMA",
        0x674f..=0x6771 => "Vorbis in a WAV header",
        0xf1ac => "FLAC in a WAV header",
        _ => "in an unknown encoding",
    }
}
