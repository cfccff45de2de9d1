//! Has a game draw, and renders what it drew.

use super::Options;
use super::meter::{Meter, milliseconds};
use super::overlay::{Overlay, notice_text};
use crate::base::Instant;
use crate::base::error::{Error, Result, warn};
use crate::content::Image;
use crate::draw::view::View;
use crate::draw::{Canvas, Filter, Frame, FrameInfo, Quality};
use crate::render::{Output, Renderer, backends};
use crate::saves::Notice;
use crate::simulation::{Config, Context, Game};
use glam::UVec2;
use std::time::Duration;

/// An unchanged frame is shown again after this long, in case the system has lost it unannounced.
const REFRESH: Duration = Duration::from_secs(2);

/// What frames are rendered into: a window, a panel of a host's, or a texture that nobody sees.
pub(crate) trait Surface {
    /// Where this frame goes, unless it must be skipped.
    fn acquire(&mut self, renderer: &mut Renderer, pixels: UVec2) -> Option<Output>;

    /// Shows the frame that was rendered.
    fn present(&mut self, _renderer: &Renderer) {}
}

/// For measuring frames with no window.
pub(super) struct Offscreen;

impl Surface for Offscreen {
    fn acquire(&mut self, renderer: &mut Renderer, pixels: UVec2) -> Option<Output> {
        Some(renderer.offscreen(pixels))
    }

    fn present(&mut self, renderer: &Renderer) {
        renderer.gpu.wait();
    }
}

#[derive(Default)]
pub(crate) struct Painter {
    pub canvas: Canvas,
    pub meter: Meter,
    renderer: Option<Renderer>,
    /// That of `--quality`.
    quality: Option<Quality>,
    /// Whether a frame that looks like the last one is left out. Only a window keeps its picture.
    skips_repeats: bool,
    /// The fingerprint of what is on screen, and since when.
    shown: Option<(u64, Instant)>,
    /// Mistakes in drawing calls that standard error has had.
    told: Vec<Error>,
}

/// How to draw one frame.
#[derive(Clone, Copy)]
pub(crate) struct FrameParams<'a> {
    pub(super) pixels: UVec2,
    pub(super) fraction: f32,
    pub(super) overlay: Overlay<'a>,
}

impl<'a> FrameParams<'a> {
    /// The state just as the last tick left it.
    pub fn still(pixels: UVec2, notice: Option<&'a Notice>) -> Self {
        Self { pixels, fraction: 1.0, overlay: Overlay { notice, ..Overlay::default() } }
    }
}

impl Painter {
    pub(super) fn new(options: &Options, config: &Config) -> Self {
        let skips_repeats = !options.headless && !options.stats && !config.unpaced;
        Self { quality: options.quality, skips_repeats, ..Self::default() }
    }

    /// The window may have lost its picture, so the next frame is not to be left out.
    pub fn invalidate(&mut self) {
        self.shown = None;
    }

    /// After a rewind, what was painted into targets belongs to another time.
    pub(super) fn forget_targets(&mut self) {
        self.canvas.forget_paint();
    }

    /// Starts afresh on another device.
    pub fn attach(&mut self, renderer: Renderer) {
        self.canvas = Canvas::default();
        self.renderer = Some(renderer);
    }

    pub fn detach(&mut self) {
        self.renderer = None;
    }

    /// Finds a GPU if there is none yet.
    pub fn renderer(&mut self) -> Result<&mut Renderer> {
        let renderer = self.renderer.take().map_or_else(backends::headless, Ok)?;
        Ok(self.renderer.insert(renderer))
    }

    /// Fills the canvas. This needs no GPU.
    pub fn record(&mut self, cx: &Context, game: &dyn Game, params: FrameParams) {
        let start = Instant::now();
        let software = self.renderer.as_ref().is_some_and(|renderer| renderer.gpu.software);
        let info = FrameInfo {
            ticks: cx.ticks(),
            fraction: params.fraction,
            time: ((cx.ticks() as f32 - 1.0 + params.fraction) * cx.dt).max(0.0),
            quality: self.quality.or(cx.settings.quality).unwrap_or(if software {
                Quality::Low
            } else {
                Quality::High
            }),
            stats: self.meter.last(),
            filter: if cx.config.scale.is_integer() { Filter::Nearest } else { Filter::Linear },
        };
        let view = View::whole(cx.view().size(), cx.config.scale, params.pixels);
        Frame::record(&mut self.canvas, (&cx.assets, &cx.input), view, info, |frame| {
            game.draw(frame);
            params.overlay.draw(frame, &view, cx, &self.meter);
        });
        self.meter.current.record_ms = milliseconds(start);
        if self.told != self.canvas.problems {
            self.canvas
                .problems
                .iter()
                .filter(|problem| !self.told.contains(problem))
                .for_each(warn);
            self.told.clone_from(&self.canvas.problems);
        }
    }

    /// Renders the canvas.
    fn submit(&mut self, cx: &Context, game: &dyn Game, output: &Output) -> Result<()> {
        let (assets, start) = (&cx.assets, Instant::now());
        self.renderer()?;
        if let Some(renderer) = &mut self.renderer {
            renderer.begin_frame(&self.canvas);
            game.render(&mut crate::render::access::Gpu { renderer, assets });
            let commands = renderer.encode(&mut self.canvas, assets, output);
            let stats = &mut self.meter.current;
            (stats.cpu_ms, stats.draw_calls) =
                (stats.record_ms + milliseconds(start), renderer.draw_calls);
            renderer.submit(commands)?;
        }
        Ok(())
    }

    /// Draws, renders and shows a frame. Tells whether `surface` got a new picture.
    pub(super) fn present(
        &mut self,
        cx: &Context,
        game: &dyn Game,
        params: FrameParams,
        surface: &mut dyn Surface,
    ) -> Result<bool> {
        // The kind of GPU decides the quality, so it must be known before the game draws.
        self.renderer()?;
        self.record(cx, game, params);
        let fingerprint = if self.skips_repeats { self.canvas.fingerprint() } else { None };
        let is_repeat = self
            .shown
            .is_some_and(|(shown, since)| Some(shown) == fingerprint && since.elapsed() < REFRESH);
        let output =
            if is_repeat { None } else { surface.acquire(self.renderer()?, params.pixels) };
        let Some(output) = output else {
            self.meter.skip_frame();
            return Ok(false);
        };
        self.submit(cx, game, &output)?;
        surface.present(self.renderer()?);
        self.meter.end_frame();
        self.shown = fingerprint.map(|fingerprint| (fingerprint, Instant::now()));
        Ok(true)
    }

    pub fn picture(&mut self, cx: &Context, game: &dyn Game, params: FrameParams) -> Result<Image> {
        let output = self.renderer()?.offscreen(params.pixels);
        self.record(cx, game, params);
        self.submit(cx, game, &output)?;
        self.renderer()?.read(&output)
    }

    /// Runs `draw`, and gives all that would show over the game.
    pub fn messages(&mut self, cx: &Context, game: &dyn Game, params: FrameParams) -> Vec<Error> {
        self.record(cx, game, params);
        let notice =
            params.overlay.notice.map(|notice| Error::new(notice_text(notice, &cx.input.language)));
        cx.reloader.errors().chain(&self.canvas.problems).cloned().chain(notice).collect()
    }
}
