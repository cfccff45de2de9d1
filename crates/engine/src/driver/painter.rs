//! Has a game draw, and renders what it drew.
//!
//! Start at [`Painter::present`]. It records the game's calls into the canvas, which needs no GPU,
//! and then submits the canvas to the renderer, unless it would look just like the last frame.

use super::Options;
use super::meter::Meter;
use super::overlay::{Overlay, notice_text};
use super::profiler::Profiler;
use crate::base::error::{Error, Result, warn};
use crate::base::{Instant, profile::milliseconds};
use crate::content::Image;
use crate::draw::view::View;
use crate::draw::{Canvas, Filter, Frame, FrameInfo, Quality};
use crate::render::backends::{self, Priority};
use crate::render::{Output, Renderer};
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
    /// There while the overlay is open.
    pub(super) profiler: Option<Profiler>,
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

    /// After a rewind, what was painted and recorded belongs to another time.
    pub(super) fn forget_targets(&mut self) {
        self.canvas.forget_paint();
    }

    /// Starts afresh on another device.
    pub fn attach(&mut self, renderer: Renderer) {
        self.canvas = Canvas::default();
        self.renderer = Some(renderer);
    }

    /// Lets go of all that keeps the device alive.
    pub fn detach(&mut self) {
        // After a long frame the canvas has the renderer's staging memory, which holds the device.
        self.canvas.outlet = Default::default();
        self.renderer = None;
    }

    /// Finds a GPU if there is none yet.
    pub fn renderer(&mut self) -> Result<&mut Renderer> {
        self.renderer_for(Priority::Speed)
    }

    fn renderer_for(&mut self, priority: Priority) -> Result<&mut Renderer> {
        let renderer = self.renderer.take().map_or_else(|| backends::headless(priority), Ok)?;
        Ok(self.renderer.insert(renderer))
    }

    /// Turns profiling on or off for a frame. Pass what it gives to
    /// [`end_update`](Self::end_update).
    pub(super) fn begin_update(&mut self, cx: &mut Context, on: bool) -> Option<Instant> {
        if on != self.profiler.is_some() {
            self.profiler = on.then(Profiler::default);
            cx.profile.scopes.clear();
            self.canvas.profile.scopes.clear();
        }
        cx.profile.is_on = on;
        self.canvas.profile.is_on = on;
        on.then(Instant::now)
    }

    pub(super) fn end_update(&mut self, start: Option<Instant>) {
        if let (Some(profiler), Some(start)) = (&mut self.profiler, start) {
            profiler.sums.update += milliseconds(start);
        }
    }

    /// Call it once the frame has been drawn.
    pub(super) fn end_profile(&mut self, cx: &mut Context) {
        let (Some(profiler), Some(renderer)) = (&mut self.profiler, &self.renderer) else { return };
        if profiler.end_frame() {
            profiler.publish(&cx.profile.scopes, &self.canvas.profile.scopes);
            cx.profile.scopes.clear();
            self.canvas.profile.scopes.clear();
            let costs = renderer.costs();
            profiler.gpu_ms = costs.gpu_ms;
            profiler.upload_bytes = costs.upload_bytes.saturating_sub(self.canvas.overlay_bytes());
            profiler.splits = self.canvas.splits();
        }
    }

    /// Fills the canvas. This needs no GPU.
    pub fn record(&mut self, cx: &Context, game: &dyn Game, params: FrameParams) {
        let start = Instant::now();
        let suitable = self.renderer.as_ref().map(|renderer| renderer.gpu.tuning.quality);
        let info = FrameInfo {
            ticks: cx.ticks(),
            fraction: params.fraction,
            time: ((cx.ticks() as f32 - 1.0 + params.fraction) * cx.dt).max(0.0),
            quality: self.quality.or(cx.settings.quality).or(suitable).unwrap_or_default(),
            reloads: cx.reloader.reloads + cx.reloader.rereads,
            stats: self.meter.last(),
            filter: if cx.config.scale.is_integer() { Filter::Nearest } else { Filter::Linear },
        };
        let view = View::whole(cx.view().size(), cx.config.scale, params.pixels);
        Frame::record(&mut self.canvas, (&cx.assets, &cx.input), view, info, |frame| {
            game.draw(frame);
            if let Some(profiler) = &mut self.profiler {
                profiler.sums.draw += milliseconds(start);
            }
            params.overlay.draw(frame, &view, cx, &self.meter, self.profiler.as_ref());
        });
        self.meter.current.record_ms = milliseconds(start);
        if self.told != self.canvas.problems {
            for problem in &self.canvas.problems {
                if !self.told.contains(problem) {
                    warn(problem);
                }
            }
            self.told.clone_from(&self.canvas.problems);
        }
    }

    /// Renders the canvas.
    fn submit(&mut self, cx: &Context, game: &dyn Game, output: &Output) -> Result<()> {
        let assets = &cx.assets;
        let start = Instant::now();
        self.renderer()?;
        if let Some(renderer) = &mut self.renderer {
            renderer.measure(self.profiler.is_some());
            renderer.begin_frame(&self.canvas);
            game.render(&mut crate::render::access::Gpu { renderer, assets });
            let commands = renderer.encode(&mut self.canvas, assets, output);
            let render_ms = milliseconds(start);
            let stats = &mut self.meter.current;
            stats.cpu_ms = stats.record_ms + render_ms;
            stats.draw_calls = renderer.draw_calls;
            if let Some(profiler) = &mut self.profiler {
                let upload_ms = renderer.costs().upload_ms;
                profiler.sums.upload += upload_ms;
                profiler.sums.encode += render_ms - upload_ms;
            }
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

        // A frame that would look like the one on screen is not rendered, which saves a battery.
        let may_skip = self.skips_repeats && self.profiler.is_none();
        let fingerprint = if may_skip { self.canvas.fingerprint() } else { None };
        let is_repeat = self
            .shown
            .is_some_and(|(shown, since)| Some(shown) == fingerprint && since.elapsed() < REFRESH);
        let recorded = self.profiler.is_some().then(Instant::now);
        let output =
            if is_repeat { None } else { surface.acquire(self.renderer()?, params.pixels) };
        let Some(output) = output else {
            self.meter.skip_frame();
            return Ok(false);
        };

        self.submit(cx, game, &output)?;
        surface.present(self.renderer()?);
        if let (Some(profiler), Some(recorded)) = (&mut self.profiler, recorded) {
            // Presenting is what is left of the time since recording, once rendering is taken off.
            let stats = self.meter.current;
            profiler.sums.present += milliseconds(recorded) - (stats.cpu_ms - stats.record_ms);
        }
        self.meter.end_frame();
        self.shown = fingerprint.map(|fingerprint| (fingerprint, Instant::now()));
        Ok(true)
    }

    pub fn picture(&mut self, cx: &Context, game: &dyn Game, params: FrameParams) -> Result<Image> {
        let output = self.renderer_for(Priority::Exactness)?.offscreen(params.pixels);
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

#[test]
fn memory_that_the_gpu_lent_goes_with_the_gpu() {
    let mut painter = Painter::default();
    painter.canvas.outlet.memory = Some(Box::new(Vec::<u8>::new()));
    painter.detach();
    assert!(painter.canvas.outlet.memory.is_none());
}
