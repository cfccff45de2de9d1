//! The escape hatch to wgpu.
//!
//! This module alone shows a backend's types, and it follows wgpu's versions: a release of the engine
//! may break code that names them.

pub use crate::render::access::Gpu;
pub use wgpu;

use crate::base::error::Result;
use crate::base::rect::Rect;
use crate::draw::view::Display;
use crate::driver::{Driver, Options, Pace, Surface};
use crate::input::{Event, Key};
use crate::render::{self, Output, Renderer};
use crate::saves::Saves;
use crate::simulation::{Config, Context, Game, GameType};
use glam::{UVec2, Vec2, uvec2};
use std::time::Duration;

/// A game that draws into a panel of a program that owns its window, its event loop and its device.
///
/// It has no flags, no sound and no saved data, and waits for its background jobs.
pub struct Embedded<G> {
    /// The game, for the host to read and change.
    pub game: G,
    driver: Driver<G>,
    /// In the host's pixels.
    panel: Rect,
    has_quit: bool,
}

/// A part of a host's texture.
struct Panel<'a>(&'a wgpu::Texture, Rect);

impl Surface for Panel<'_> {
    fn acquire(&mut self, _: &mut Renderer, _: UVec2) -> Option<Output> {
        Some(Output { view: self.0.create_view(&Default::default()), panel: Some(self.1) })
    }
}

impl<G: Game> Embedded<G> {
    /// Loads the game, to draw with the host's device.
    pub fn new(
        config: Config,
        adapter: &wgpu::Adapter,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
    ) -> Result<Self> {
        let panel = Rect::at(Vec2::ZERO, config.size);
        let options = Options { headless: true, ..Options::default() };
        let mut driver = Driver::new(config, options, Saves::default(), GameType::plain())?;
        driver.serve_a_player();
        let game = driver.start()?;
        driver.pixels = panel.size().as_uvec2();
        driver.painter.attach(Renderer::new(render::GpuContext::borrow(adapter, device, queue)));
        let has_quit = std::mem::take(&mut driver.simulation.cx.quitting);
        Ok(Self { game, driver, panel, has_quit })
    }

    /// The game's context, with which the host can load things for it.
    pub fn context(&mut self) -> &mut Context {
        &mut self.driver.simulation.cx
    }

    /// Moves the pointer to a pixel of the host's window.
    pub fn point(&mut self, pixel: Vec2) {
        let view = self.driver.view();
        self.driver.queue.push(Event::Pointer(view.to_logical(pixel - self.panel.min)));
    }

    /// Presses or releases a key or a button.
    pub fn key(&mut self, key: Key, down: bool) {
        self.driver.queue.push(Event::Key { player: 0, key, down });
    }

    /// Turns the wheel, in lines.
    pub fn wheel(&mut self, lines: Vec2) {
        self.driver.queue.push(Event::Wheel(lines));
    }

    /// Runs the ticks that `elapsed` has room for, then submits a frame that covers `panel`, in
    /// pixels of `target`. The rest of `target` is left as it is.
    pub fn frame(&mut self, elapsed: Duration, target: &wgpu::Texture, panel: Rect) -> Result<()> {
        let whole = Rect::at(Vec2::ZERO, uvec2(target.width(), target.height()).as_vec2());
        self.panel = Rect { min: panel.min.round(), max: panel.max.round() }.within(whole);
        self.driver.pixels = self.panel.size().as_uvec2();
        let view = self.driver.view();
        self.driver.queue.push(Event::View(view.size));
        self.driver.queue.push(Event::Screen(view.screen(Display::plain(1.0))));
        let mut panel = Panel(target, self.panel);
        let has_area = self.driver.pixels.min_element() > 0;
        let surface: Option<&mut dyn Surface> = if has_area { Some(&mut panel) } else { None };
        self.driver.frame(&mut self.game, Pace::Clock(elapsed), surface)?;
        self.has_quit |= std::mem::take(&mut self.driver.simulation.cx.quitting);
        Ok(())
    }

    /// Whether the game has asked to quit. It plays on for as long as the host gives it frames.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }
}
