//! `--gif` and `--wav`.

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
        self.wav.iter_mut().for_each(|wav| wav.send(command.clone()));
    }

    /// With the run's `last` tick, it reports its progress.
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
        if let Some(gif) = self.gif.as_mut().filter(|_| self.ticks.is_multiple_of(stride)) {
            // Rounding the start and the end, not the length, keeps the whole in time.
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
        self.wav.iter_mut().try_for_each(WavCapture::tick)
    }

    pub fn finish(self) -> Result<()> {
        let (gif, wav) = (self.gif.map(GifCapture::finish), self.wav.map(WavCapture::finish));
        gif.into_iter().chain(wav).collect()
    }
}
