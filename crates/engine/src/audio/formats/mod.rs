//! Sound files, decoded at once or while they play.

#[cfg(feature = "mp3")]
mod mp3;
#[cfg(feature = "ogg")]
mod ogg;
#[cfg(feature = "ogg")]
mod ogg_limits;
#[cfg(feature = "wav")]
mod wav;

use std::sync::Arc;

use super::samples::{Pcm, RATES, Reader, Source};
use super::{Samples, Stereo};
use crate::base::error::{Error, Result};

/// The most that a sound file may hold.
pub(crate) const MAX_BYTES: usize = 256 << 20;
/// Samples of all channels, which take 128 MiB.
const MAX_DECODED: u64 = 1 << 25;

/// Gives the next run of interleaved samples, or `None` at the end.
type Decoder = Box<dyn FnMut() -> Result<Option<Vec<f32>>> + Send>;

/// A file that has been checked.
pub(super) struct Encoded {
    bytes: Arc<[u8]>,
    rate: u32,
    channels: usize,
    frames: u64,
    decoder: fn(Arc<[u8]>) -> Result<Decoder>,
}

impl Encoded {
    pub fn check(bytes: &[u8]) -> Result<Self> {
        if bytes.len() > MAX_BYTES {
            return Err(Error::new(
                "the sound file is over the limit of 256 MiB; export it as Ogg Vorbis",
            ));
        }
        let checked: Result<Self> = match bytes.first_chunk() {
            #[cfg(feature = "wav")]
            Some(b"RIFF") => wav::check(bytes.into()),
            #[cfg(not(feature = "wav"))]
            Some(b"RIFF") => Err(crate::files::needs_feature("wav")),
            #[cfg(feature = "ogg")]
            Some(b"OggS") => ogg::check(bytes),
            #[cfg(not(feature = "ogg"))]
            Some(b"OggS") => Err(crate::files::needs_feature("ogg")),
            // An MP3 file has no signature. It starts with a tag, a frame, or padding before one.
            #[cfg(feature = "mp3")]
            _ if nanomp3::detect(bytes) => mp3::check(bytes),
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
            file => Ok(file),
        }
    }

    pub fn decode(self) -> Result<Samples> {
        let count = self.frames * self.channels as u64;
        if count > MAX_DECODED {
            let limit = format!("the sound has {count} samples, over the limit of {MAX_DECODED}");
            return Err(Error::new(format!("{limit}; use `Samples::stream` for one so long")));
        }
        let mut samples = Vec::with_capacity(count as usize);
        let mut decoder = (self.decoder)(self.bytes)?;
        while samples.len() < count as usize
            && let Some(run) = decoder()?
        {
            // An Ogg file's last packet may be padded.
            samples.extend_from_slice(&run[..run.len().min(count as usize - samples.len())]);
        }
        Ok(Samples::new(self.rate, self.channels as u32, samples))
    }

    pub fn stream(self) -> Samples {
        Samples { rate: self.rate, frames: self.frames, tail: 0, source: Arc::new(self) }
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

impl Source for Encoded {
    fn open(self: Arc<Self>) -> Box<dyn Reader> {
        Box::new(Stream::new(self))
    }

    fn channels(&self) -> usize {
        self.channels
    }
}

struct Stream {
    file: Arc<Encoded>,
    decoder: Option<Decoder>,
    run: Pcm,
    /// Frames of `run` that have been read.
    at: usize,
    /// Frames until the end of the file.
    left: u64,
}

impl Stream {
    fn new(file: Arc<Encoded>) -> Self {
        let decoder = (file.decoder)(file.bytes.clone()).ok();
        Self { decoder, run: Pcm::new(1, Vec::new()), at: 0, left: file.frames, file }
    }
}

impl Reader for Stream {
    fn read(&mut self, out: &mut [Stereo], looping: bool) -> usize {
        if looping && self.left == 0 {
            *self = Self::new(self.file.clone());
        }
        while self.at == self.run.frames() {
            // The file was checked, and a fault that the check cannot see only ends the voice.
            let Some(Ok(Some(run))) = self.decoder.as_mut().map(|decoder| decoder()) else {
                return 0;
            };
            (self.run, self.at) = (Pcm::new(self.file.channels, run), 0);
        }
        let wanted = self.left.min(out.len() as u64) as usize;
        let count = self.run.copy(&mut self.at, &mut out[..wanted]);
        self.left -= count as u64;
        count
    }
}
