//! Sound data, and the one way in which a mixer reads every kind of it.

use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::formats::Encoded;
use super::{Stereo, within};
use crate::base::error::Result;

/// The rates that a sound may have, in frames a second.
pub(super) const RATES: RangeInclusive<u32> = 1_000..=384_000;
/// A file longer than this many seconds is decoded while it plays.
const STREAMED: f64 = 10.0;

/// The data of a sound, decoded or not. Clones share it.
///
/// [`Context::add`](crate::Context::add) makes it playable. A [`Synth`](super::Synth) and a [`Song`](super::Song)
/// convert into it.
///
/// ```
/// let ramp = (0..8000).map(|i| (i % 40) as f32 / 40.0 - 0.5).collect();
/// assert_eq!(engine::Samples::new(8000, 1, ramp).duration(), 1.0);
/// ```
#[derive(Clone)]
pub struct Samples {
    pub(super) rate: u32,
    /// Its length.
    pub(super) frames: u64,
    /// Frames for which it rings on after that, unless it loops.
    pub(super) tail: u64,
    /// Its own loop points, which lie within it.
    pub(super) loop_range: Option<LoopRange>,
    pub(super) source: Arc<dyn Source>,
}

/// The frames that repeat: from `start` to just before `end`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct LoopRange {
    pub start: u64,
    pub end: u64,
}

impl LoopRange {
    pub(super) const WHOLE: Self = Self { start: 0, end: u64::MAX };

    /// The part of it in a sound of this length, if there is any.
    pub(super) fn within(self, frames: u64) -> Option<Self> {
        let end = self.end.min(frames);
        if self.start < end { Some(Self { end, ..self }) } else { None }
    }

    pub(super) fn len(self) -> u64 {
        debug_assert!(self.start < self.end, "only a range from `within` is played");
        self.end - self.start
    }

    /// Where a voice is that has played for this many frames.
    pub(super) fn wrap(self, frame: u64) -> u64 {
        if frame < self.end { frame } else { self.start + (frame - self.end) % self.len() }
    }
}

/// Something that any number of voices can read at once.
pub(super) trait Source: Send + Sync {
    /// A reader that starts at `frame`, which is at most the end of the tail.
    fn open(self: Arc<Self>, frame: u64) -> Box<dyn Reader>;

    /// 1 if a reader's left and right are always alike, and otherwise 2.
    fn channels(&self) -> usize {
        2
    }
}

/// One voice's place in a [`Source`].
pub(super) trait Reader: Send {
    /// Writes some of the next frames to the start of `out` and counts them. 0 is the end.
    fn read(&mut self, out: &mut [Stereo], repeats: Option<LoopRange>) -> usize;

    /// Fills `out`, with silence past the end, and says whether the end was passed.
    fn fill(&mut self, mut out: &mut [Stereo], repeats: Option<LoopRange>) -> bool {
        while !out.is_empty() {
            match self.read(out, repeats) {
                0 => break,
                count => out = &mut out[count..],
            }
        }
        out.fill([0.0; 2]);
        !out.is_empty()
    }
}

impl Samples {
    /// Takes interleaved samples, nominally from -1 to 1, at `rate` frames a second.
    ///
    /// Only the first two channels play. The rate is clamped to 1,000 to 384,000, and NaN is silence.
    pub fn new(rate: u32, channels: u32, samples: Vec<f32>) -> Self {
        let pcm = Pcm::new(channels.max(1) as usize, samples);
        let rate = rate.clamp(*RATES.start(), *RATES.end());
        Self { rate, frames: pcm.frames() as u64, tail: 0, loop_range: None, source: Arc::new(pcm) }
    }

    /// Decodes a WAV, Ogg Vorbis or MP3 file, told apart by content.
    ///
    /// The limit is 2²⁵ samples, which is nearly six minutes of stereo at 48 kHz.
    pub fn decode(bytes: impl AsRef<[u8]>) -> Result<Self> {
        Encoded::check(bytes.as_ref(), None)?.decode()
    }

    /// Checks a file as [`decode`](Self::decode) takes it, but decodes it only while it plays.
    ///
    /// The limit is 256 MiB.
    pub fn stream(bytes: impl AsRef<[u8]>) -> Result<Self> {
        Ok(Encoded::check(bytes.as_ref(), None)?.stream())
    }

    /// Decodes a short file and streams a long one. Warnings give its `name`.
    pub(crate) fn load(bytes: &[u8], name: &str) -> Result<Self> {
        let file = Encoded::check(bytes, Some(name))?;
        if file.seconds() > STREAMED { Ok(file.stream()) } else { file.decode() }
    }

    /// The bytes of a 16-bit WAV file that holds the sound at its own rate. The limit is 2²⁹
    /// samples, which is an hour and a half of stereo at 48 kHz.
    pub fn encode(&self) -> Result<Vec<u8>> {
        super::formats::encode(self)
    }

    /// The length in seconds, at a pitch of 1.
    pub fn duration(&self) -> f32 {
        (self.frames as f64 / f64::from(self.rate)) as f32
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// The frames that repeat when it loops, if a file's tags or
    /// [`Song::loop_from`](super::Song::loop_from) have named any.
    pub fn loop_frames(&self) -> Option<Range<u64>> {
        self.loop_range.map(|range| range.start..range.end)
    }
}

impl fmt::Debug for Samples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Samples")
            .field("rate", &self.rate)
            .field("frames", &self.frames)
            .finish_non_exhaustive()
    }
}

/// Decoded sound (pulse-code modulation): finite samples, with the channels taking turns.
pub(super) struct Pcm {
    channels: usize,
    samples: Vec<f32>,
}

impl Pcm {
    pub fn new(channels: usize, mut samples: Vec<f32>) -> Self {
        // Float files may go far past 1. This bound only keeps the mixer's sums finite.
        for sample in &mut samples {
            *sample = within(*sample, -1e6, 1e6, 0.0);
        }
        Self { channels, samples }
    }

    pub fn frames(&self) -> usize {
        self.samples.len() / self.channels
    }

    /// Fills `out` with the frames from `at` on.
    pub fn copy(&self, at: usize, out: &mut [Stereo]) {
        let from = &self.samples[at * self.channels..][..out.len() * self.channels];
        match self.channels {
            1 => {
                for (frame, &sample) in out.iter_mut().zip(from) {
                    *frame = [sample; 2];
                }
            }
            2 => out.as_flattened_mut().copy_from_slice(from),
            channels => {
                for (frame, samples) in out.iter_mut().zip(from.chunks_exact(channels)) {
                    *frame = [samples[0], samples[1]];
                }
            }
        }
    }
}

impl Source for Pcm {
    fn open(self: Arc<Self>, frame: u64) -> Box<dyn Reader> {
        Box::new(PcmReader { frames: self.frames(), pcm: self, at: frame as usize })
    }

    fn channels(&self) -> usize {
        self.channels.min(2)
    }
}

struct PcmReader {
    pcm: Arc<Pcm>,
    frames: usize,
    at: usize,
}

impl Reader for PcmReader {
    fn read(&mut self, out: &mut [Stereo], repeats: Option<LoopRange>) -> usize {
        let mut end = self.frames;
        if let Some(range) = repeats {
            self.at = range.wrap(self.at as u64) as usize;
            end = range.end as usize;
        }
        let count = out.len().min(end - self.at);
        self.pcm.copy(self.at, &mut out[..count]);
        self.at += count;
        count
    }
}
