//! Decodes a file while it plays.

use std::sync::Arc;

use super::{Decoder, Encoded};
use crate::audio::Stereo;
use crate::audio::samples::{LoopRange, Pcm, Reader, Source};

/// Frames decoded at once after a seek. A shorter loop stays among them, and seeks only once.
const AFTER_SEEK: u64 = 4096;

impl Source for Encoded {
    fn open(self: Arc<Self>, frame: u64) -> Box<dyn Reader> {
        let run = Pcm::new(1, Vec::new());
        Box::new(Stream { file: self, decoder: None, run, run_start: 0, at: frame })
    }

    fn channels(&self) -> usize {
        self.channels
    }
}

struct Stream {
    file: Arc<Encoded>,
    /// Its next samples are those that follow `run`.
    decoder: Option<Decoder>,
    /// The frames that were decoded last.
    run: Pcm,
    /// The frame of the file at which `run` begins.
    run_start: u64,
    /// The next frame of the file to be read.
    at: u64,
}

impl Stream {
    fn run_end(&self) -> u64 {
        self.run_start + self.run.frames() as u64
    }

    /// Makes `run` hold the frame `at`. The file was checked, and a fault that the check cannot see
    /// only ends the voice.
    fn decode(&mut self) -> Option<()> {
        let mut start = self.run_end();
        let mut wanted_end = self.at + 1;
        if self.decoder.is_none() || self.at != start {
            let (decoder, first) = (self.file.seek)(self.at);
            debug_assert!(first <= self.at);
            self.decoder = Some(decoder);
            start = first;
            wanted_end = (self.at + AFTER_SEEK).min(self.file.frames);
        }
        let mut decoder = self.decoder.take()?;
        let mut samples = Vec::new();
        while start + ((samples.len() / self.file.channels) as u64) < wanted_end {
            let Ok(Some(run)) = decoder() else { return None };
            samples.extend(run);
        }
        self.decoder = Some(decoder);
        self.run = Pcm::new(self.file.channels, samples);
        self.run_start = start;
        Some(())
    }
}

impl Reader for Stream {
    fn read(&mut self, out: &mut [Stereo], repeats: Option<LoopRange>) -> usize {
        let mut end = self.file.frames;
        if let Some(range) = repeats {
            self.at = range.wrap(self.at);
            end = range.end;
        }
        if self.at >= end {
            return 0;
        }
        if !(self.run_start..self.run_end()).contains(&self.at) && self.decode().is_none() {
            return 0;
        }
        let count = (end.min(self.run_end()) - self.at).min(out.len() as u64);
        self.run.copy((self.at - self.run_start) as usize, &mut out[..count as usize]);
        self.at += count;
        count as usize
    }
}
