//! `--gif` and `--wav`: the run's pictures and sound, written to files tick by tick.

use super::Options;
use crate::audio::{Command, WavCapture};
use crate::base::Instant;
use crate::base::error::{Result, say};
use crate::content::{GifCapture, Image};
use crate::simulation::Context;

/// Viewers slow down frames that are much shorter than this allows.
const GIF_RATE: u64 = 30;
const PROGRESS_SECONDS: u64 = 2;

#[derive(Default)]
pub(super) struct Captures {
    gif: Option<GifCapture>,
    wav: Option<WavCapture>,
    ticks: u64,
    reported: Option<Instant>,
}

impl Captures {
    pub fn create(options: &Options, rate: u32) -> Result<Self> {
        Ok(Self {
            gif: options.gif.as_deref().map(GifCapture::create).transpose()?,
            wav: options.wav.as_deref().map(|path| WavCapture::create(path, rate)).transpose()?,
            ticks: 0,
            reported: None,
        })
    }

    pub fn hear(&mut self, command: &Command) {
        if let Some(wav) = &mut self.wav {
            wav.send(command.clone());
        }
    }

    /// Adds a tick to each file. If it is told the run's `last` tick, it also reports its progress.
    pub fn tick(
        &mut self,
        cx: &Context,
        last: Option<u64>,
        picture: impl FnOnce() -> Result<Image>,
    ) -> Result<()> {
        if self.gif.is_none() && self.wav.is_none() {
            return Ok(());
        }
        let rate = u64::from(cx.config.tick_rate);
        let stride = rate.div_ceil(GIF_RATE);
        if let Some(gif) = &mut self.gif
            && self.ticks.is_multiple_of(stride)
        {
            // A GIF counts in hundredths of a second. Rounding each frame's start and end, and not
            // its length, keeps the errors from adding up.
            let [start, end] = [self.ticks, self.ticks + stride].map(|tick| tick * 100 / rate);
            gif.add(&picture()?, (end - start) as u16)?;
        }
        self.ticks += 1;
        let reported = self.reported.get_or_insert_with(Instant::now);
        if let Some(last) = last
            && reported.elapsed().as_secs() >= PROGRESS_SECONDS
        {
            *reported = Instant::now();
            let tick = cx.ticks();
            say(format_args!("capturing: tick {tick} of {last} ({}%)", tick * 100 / last.max(1)));
        }
        match &mut self.wav {
            Some(wav) => wav.tick(),
            None => Ok(()),
        }
    }

    /// Closes both files, even if the first fails.
    pub fn finish(self) -> Result<()> {
        let gif = self.gif.map_or(Ok(()), GifCapture::finish);
        let wav = self.wav.map_or(Ok(()), WavCapture::finish);
        gif.and(wav)
    }
}
