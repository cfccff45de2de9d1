//! `--gif` and `--wav`.

use crate::audio::{Command, WavCapture};
use crate::base::Instant;
use crate::base::error::{Result, say};
use crate::content::{GifCapture, Image};
use crate::session::Session;

/// Viewers slow down frames that are much shorter than this allows.
const GIF_RATE: u64 = 30;
const PROGRESS_SECONDS: u64 = 2;

pub(super) struct Captures {
    gif: Option<GifCapture>,
    wav: Option<WavCapture>,
    ticks: u64,
    reported: Instant,
}

impl Captures {
    pub fn create(session: &Session) -> Result<Self> {
        let (options, rate) = (&session.options, session.cx.config.tick_rate);
        Ok(Self {
            gif: options.gif.as_deref().map(GifCapture::create).transpose()?,
            wav: options.wav.as_deref().map(|path| WavCapture::create(path, rate)).transpose()?,
            ticks: 0,
            reported: Instant::now(),
        })
    }

    pub fn hear(&mut self, command: &Command) {
        self.wav.iter_mut().for_each(|wav| wav.send(command.clone()));
    }

    pub fn tick(
        &mut self,
        session: &Session,
        picture: impl FnOnce() -> Result<Image>,
    ) -> Result<()> {
        if self.gif.is_none() && self.wav.is_none() {
            return Ok(());
        }
        let rate = u64::from(session.cx.config.tick_rate);
        let stride = rate.div_ceil(GIF_RATE);
        if let Some(gif) = self.gif.as_mut().filter(|_| self.ticks.is_multiple_of(stride)) {
            // Rounding the start and the end, not the length, keeps the whole in time.
            let [start, end] = [self.ticks, self.ticks + stride].map(|tick| tick * 100 / rate);
            gif.add(&picture()?, (end - start) as u16)?;
        }
        self.ticks += 1;
        if session.options.headless && self.reported.elapsed().as_secs() >= PROGRESS_SECONDS {
            self.reported = Instant::now();
            let (tick, last) = (session.cx.ticks(), session.last_tick().unwrap_or_default().max(1));
            say(format_args!("capturing: tick {tick} of {last} ({}%)", tick * 100 / last));
        }
        self.wav.iter_mut().try_for_each(WavCapture::tick)
    }

    pub fn finish(self) -> Result<()> {
        let (gif, wav) = (self.gif.map(GifCapture::finish), self.wav.map(WavCapture::finish));
        gif.into_iter().chain(wav).collect()
    }
}
