//! The escape hatch to wgpu.
//!
//! This module alone shows a backend's types, and it follows wgpu's versions: a release of the engine
//! may break code that names them.

pub use crate::render::access::Gpu;
pub use wgpu;

use crate::base::error::Result;
use crate::base::rect::Rect;
use crate::draw::view::View;
use crate::input::{Event, Key};
use crate::render::{self, Output};
use crate::run::{Painter, Shot, pacer::Pacer};
use crate::saves::Saves;
use crate::session::{Config, Context, Game, Options, Session};
use glam::{Vec2, uvec2};
use std::time::Duration;

/// A game that draws into a panel of a program that owns its window, its event loop and its device.
///
/// It has no flags, no sound and no saved data, and waits for its background jobs.
pub struct Embedded<G> {
    /// The game, for the host to read and change.
    pub game: G,
    session: Session,
    painter: Painter,
    pacer: Pacer,
    /// In the host's pixels.
    panel: Rect,
}

impl<G: Game> Embedded<G> {
    /// Loads the game, to draw with the host's device.
    pub fn new(
        config: Config,
        adapter: &wgpu::Adapter,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
    ) -> Result<Self> {
        let (pacer, panel) = (Pacer::new(config.tick_rate), Rect::at(Vec2::ZERO, config.size));
        let mut session = Session::new(
            config,
            Options { headless: true, ..Options::default() },
            Saves::default(),
        )?;
        let game = *session.start(|cx| G::load(cx).map(Box::new))?;
        let mut painter = Painter::default();
        painter.attach(render::GpuContext::borrow(adapter, device, queue));
        Ok(Self { game, session, painter, pacer, panel })
    }

    /// The game's context, with which the host can load things for it.
    pub fn context(&mut self) -> &mut Context {
        &mut self.session.cx
    }

    /// Moves the pointer to a pixel of the host's window.
    pub fn point(&mut self, pixel: Vec2) {
        let view = self.view();
        self.session.queue.push(Event::Pointer(view.to_logical(pixel - self.panel.min)));
    }

    /// Presses or releases a key or a button.
    pub fn key(&mut self, key: Key, down: bool) {
        self.session.queue.push(Event::Key { player: 0, key, down });
    }

    /// Turns the wheel, in lines.
    pub fn wheel(&mut self, lines: Vec2) {
        self.session.queue.push(Event::Wheel(lines));
    }

    /// Runs the ticks that `elapsed` has room for, then submits a frame that covers `panel`, in
    /// pixels of `target`. The rest of `target` is left as it is.
    pub fn frame(&mut self, elapsed: Duration, target: &wgpu::Texture, panel: Rect) -> Result<()> {
        let whole = Rect::at(Vec2::ZERO, uvec2(target.width(), target.height()).as_vec2());
        self.panel = Rect { min: panel.min.round(), max: panel.max.round() }.within(whole);
        let view = self.view();
        self.session.queue.push(Event::View(view.size));
        for _ in 0..self.pacer.advance(elapsed, 1.0) {
            self.session.tick(&mut self.game)?;
            self.session.cx.audio.drain().for_each(drop);
        }
        if view.pixels.min_element() > 0 {
            self.painter.record(
                &self.session,
                &self.game,
                Shot { fraction: self.pacer.fraction(), ..Shot::still(view.pixels) },
            );
            let output =
                Output { view: target.create_view(&Default::default()), panel: Some(self.panel) };
            self.painter.submit(&self.session, &self.game, &output)?;
            self.painter.meter.end_frame();
        }
        Ok(())
    }

    fn view(&self) -> View {
        self.session.cx.config.view(self.panel.size().as_uvec2())
    }
}
