//! Sound files, decoded at once or while they play.
//!
//! Each format has a `check`, which finds the length without decoding, and gives an [`Encoded`]: a
//! way to start a decoder at any frame. [`Encoded::decode`] runs one to the end, and
//! [`Encoded::stream`] leaves that to the mixer. Start at [`Encoded::read`].

#[cfg(any(feature = "ogg", feature = "mp3"))]
mod loop_tags;
#[cfg(feature = "mp3")]
mod mp3;
#[cfg(feature = "ogg")]
mod ogg;
#[cfg(feature = "ogg")]
mod ogg_limits;
mod stream;
#[cfg(feature = "wav")]
pub(super) mod wav;

use std::sync::Arc;

use super::Samples;
use super::samples::{LoopRange, RATES};
use crate::base::error::{Error, Result, warn};

/// The most that a sound file may hold.
pub(crate) const MAX_BYTES: usize = 256 << 20;
/// The most samples that are decoded at once, over all channels. They take 128 MiB.
const MAX_DECODED: u64 = 1 << 25;

/// Gives the next run of interleaved samples, or `None` at the end.
type Decoder = Box<dyn FnMut() -> Result<Option<Vec<f32>>> + Send>;

/// A file that has been checked.
pub(super) struct Encoded {
    rate: u32,
    channels: usize,
    frames: u64,
    loop_range: Option<LoopRange>,
    /// Gives a decoder that starts at a frame or shortly before it, and says where. It is quick
    /// enough for the mixer's thread, and the samples are those of a decoder that began at 0.
    seek: Box<dyn Fn(u64) -> (Decoder, u64) + Send + Sync>,
}

impl Encoded {
    /// As [`Self::read`], and prints the warnings under the file's `name`.
    pub fn check(bytes: &[u8], name: Option<&str>) -> Result<Self> {
        let mut warnings = Vec::new();
        let file = Self::read(bytes, &mut warnings)?;
        for warning in warnings {
            warn(format_args!("{}: {warning}", name.unwrap_or("a sound file")));
        }
        Ok(file)
    }

    /// Tells the format from the first bytes. `warnings` gets what the file says and we ignore.
    pub fn read(bytes: &[u8], warnings: &mut Vec<String>) -> Result<Self> {
        if bytes.len() > MAX_BYTES {
            return Err(Error::new(
                "the sound file is over the limit of 256 MiB; export it as Ogg Vorbis",
            ));
        }
        let checked: Result<Self> = match bytes.first_chunk() {
            #[cfg(feature = "wav")]
            Some(b"RIFF" | b"RIFX" | b"RF64" | b"BW64") => wav::check(bytes, warnings),
            #[cfg(not(feature = "wav"))]
            Some(b"RIFF" | b"RIFX" | b"RF64" | b"BW64") => Err(crate::files::needs_feature("wav")),
            #[cfg(feature = "ogg")]
            Some(b"OggS") => ogg::check(bytes, warnings),
            #[cfg(not(feature = "ogg"))]
            Some(b"OggS") => Err(crate::files::needs_feature("ogg")),
            // An MP3 file has no signature. It starts with a tag, a frame, or padding before one.
            #[cfg(feature = "mp3")]
            _ if nanomp3::detect(bytes) => mp3::check(bytes, warnings),
            #[cfg(not(feature = "mp3"))]
            Some([b'I', b'D', b'3', _] | [0xff, 0xe2..=0xff, ..]) => {
                Err(crate::files::needs_feature("mp3"))
            }
            _ => Err(Error::new(
                "this is not a WAV, Ogg Vorbis or MP3 file; export the sound as one of those",
            )),
        };
        match checked? {
            Self { channels: channels @ 3.., .. } => Err(Error::new(format!(
                "the sound has {channels} channels; export it as mono or stereo"
            ))),
            Self { rate, .. } if !RATES.contains(&rate) => Err(Error::new(format!(
                "the sample rate is {rate} Hz; export the sound at 1,000 to 384,000 Hz"
            ))),
            file => Ok(Self { loop_range: file.fitted_loop(warnings), ..file }),
        }
    }

    pub fn seconds(&self) -> f64 {
        self.frames as f64 / f64::from(self.rate)
    }

    pub fn decode(self) -> Result<Samples> {
        let count = self.frames * self.channels as u64;
        if count > MAX_DECODED {
            let limit = format!("the sound has {count} samples, over the limit of {MAX_DECODED}");
            return Err(Error::new(format!("{limit}; use `Samples::stream` for one so long")));
        }
        let mut samples = Vec::with_capacity(count as usize);
        let (mut decoder, _) = (self.seek)(0);
        while samples.len() < count as usize
            && let Some(run) = decoder()?
        {
            // An Ogg file's last packet may be padded.
            samples.extend_from_slice(&run[..run.len().min(count as usize - samples.len())]);
        }
        let samples = Samples::new(self.rate, self.channels as u32, samples);
        let loop_range = self.loop_range.and_then(|range| range.within(samples.frames));
        Ok(Samples { loop_range, ..samples })
    }

    pub fn stream(self) -> Samples {
        let Self { rate, frames, loop_range, .. } = self;
        Samples { rate, frames, tail: 0, loop_range, source: Arc::new(self) }
    }

    /// The part of the file's loop that lies within its sound.
    fn fitted_loop(&self, warnings: &mut Vec<String>) -> Option<LoopRange> {
        let range @ LoopRange { start, end } = self.loop_range?;
        let frames = self.frames;
        let fault = if start >= frames {
            format!("starts at sample {start} of {frames}, so the whole sound loops")
        } else if end <= start {
            format!("ends before its start at sample {start}, so the whole sound loops")
        } else if end > frames + 1 && end != u64::MAX {
            // Writers differ by one on what the end is, so that much is no fault.
            format!("ends at sample {end} of {frames}, so it ends with the sound")
        } else {
            return range.within(frames);
        };
        warnings.push(format!("its loop {fault}; set the loop points again"));
        range.within(frames)
    }
}

/// The bytes of a WAV file.
pub(super) fn encode(samples: &Samples) -> Result<Vec<u8>> {
    #[cfg(feature = "wav")]
    return wav::encode(samples);
    #[cfg(not(feature = "wav"))]
    {
        _ = samples.source.channels();
        Err(crate::files::needs_feature("wav"))
    }
}
