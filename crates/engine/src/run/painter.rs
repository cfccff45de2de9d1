//! Has a game draw, and renders what it drew.

use super::meter::{Meter, milliseconds};
use super::{Debugger, overlay};
use crate::base::Instant;
use crate::base::error::{Error, Result, warn};
use crate::content::Image;
use crate::draw::view::View;
use crate::draw::{Canvas, Filter, Frame, FrameInfo, Quality, Scale};
use crate::render::{GpuContext, Output, Renderer};
use crate::session::{Game, Session};
use glam::UVec2;

#[derive(Default)]
pub(crate) struct Painter {
    pub canvas: Canvas,
    pub meter: Meter,
    renderer: Option<Renderer>,
    /// Mistakes in drawing calls that standard error has had.
    told: Vec<Error>,
}

/// How to draw one frame.
#[derive(Clone, Copy)]
pub(crate) struct Shot<'a> {
    pub pixels: UVec2,
    pub fraction: f32,
    pub debugger: Option<&'a Debugger>,
}

impl Shot<'_> {
    /// The state just as the last tick left it.
    pub fn still(pixels: UVec2) -> Self {
        Self { pixels, fraction: 1.0, debugger: None }
    }
}

impl Painter {
    /// Starts afresh on another device.
    pub fn attach(&mut self, gpu: GpuContext) {
        (self.canvas, self.renderer) = (Canvas::default(), Some(Renderer::new(gpu)));
    }

    pub fn detach(&mut self) {
        self.renderer = None;
    }

    /// Finds a GPU if there is none yet.
    pub fn renderer(&mut self) -> Result<&mut Renderer> {
        let renderer =
            self.renderer.take().map_or_else(|| GpuContext::headless().map(Renderer::new), Ok)?;
        Ok(self.renderer.insert(renderer))
    }

    /// Fills the canvas. This needs no GPU.
    pub fn record(&mut self, session: &Session, game: &dyn Game, shot: Shot) {
        let (cx, start) = (&session.cx, Instant::now());
        let software = self.renderer.as_ref().is_some_and(|renderer| renderer.gpu.software);
        let info = FrameInfo {
            ticks: cx.ticks(),
            fraction: shot.fraction,
            time: ((cx.ticks() as f32 - 1.0 + shot.fraction) * cx.dt).max(0.0),
            quality: session.options.quality.or(cx.settings.quality).unwrap_or(if software {
                Quality::Low
            } else {
                Quality::High
            }),
            stats: self.meter.last(),
            filter: if cx.config.scale == Scale::Integer {
                Filter::Nearest
            } else {
                Filter::Linear
            },
        };
        let view = View::whole(cx.view().size(), cx.config.scale, shot.pixels);
        Frame::record(&mut self.canvas, (&cx.assets, &cx.input), view, info, |frame| {
            game.draw(frame);
            overlay::draw(frame, cx, shot.debugger, &self.meter);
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
    pub fn submit(&mut self, session: &Session, game: &dyn Game, output: &Output) -> Result<()> {
        let (assets, start) = (&session.cx.assets, Instant::now());
        self.renderer()?;
        if let Some(renderer) = &mut self.renderer {
            game.render(&mut crate::render::access::Gpu { renderer, assets });
            let commands = renderer.encode(&mut self.canvas, assets, output);
            let stats = &mut self.meter.current;
            (stats.cpu_ms, stats.draw_calls) =
                (stats.record_ms + milliseconds(start), renderer.draw_calls);
            renderer.submit(commands)?;
        }
        Ok(())
    }

    pub fn picture(&mut self, session: &Session, game: &dyn Game, pixels: UVec2) -> Result<Image> {
        let output = self.renderer()?.offscreen(pixels);
        self.record(session, game, Shot::still(pixels));
        self.submit(session, game, &output)?;
        self.renderer()?.read(&output)
    }
}
