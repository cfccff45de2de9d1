//! The loop in a window: when to tick, when to draw and when to sleep.

use super::devices::{Devices, key_of};
use super::screen::Screen;
use crate::base::Instant;
use crate::base::error::{Error, Result, warn};
use crate::input::{Event, Key};
use crate::render::Output;
use crate::run::{Debugger, Runner, Shot, pacer::Pacer};
use crate::session::Cursor;
use glam::{Vec2, uvec2};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, OwnedDisplayHandle};
use winit::window::{CursorGrabMode, Fullscreen, Window};

/// A hidden window wakes this often to run its ticks. Slow ticks also give way to input after it.
const PATIENCE: Duration = Duration::from_millis(50);
const FILE_POLL: Duration = Duration::from_millis(100);
/// An unchanged frame is shown again after this long, in case the system has lost it unannounced.
const REFRESH: Duration = Duration::from_secs(2);
/// A GPU that is lost again within this time is given up.
const RELAPSE: Duration = Duration::from_secs(10);

/// How often to look whether the GPU has answered.
const GPU_POLL: Duration = Duration::from_millis(5);
const BROWSER: bool = cfg!(target_arch = "wasm32");

pub(super) struct GameWindow {
    window: Arc<Window>,
    display: OwnedDisplayHandle,
    screen: Option<Screen>,
    /// A browser hands over its GPU in its own time, and until then the game waits.
    connecting: Option<Pin<Box<dyn Future<Output = Result<Screen>>>>>,
    recovered: Option<Instant>,
    devices: Devices,
    #[cfg(feature = "gamepad")]
    pads: Option<super::pads::Pads>,
    pacer: Pacer,
    debugger: Option<Debugger>,
    /// What the game last asked for.
    cursor: Cursor,
    fullscreen: bool,
    /// Whether the window filled the screen when its size last changed.
    filled: bool,
    focused: bool,
    had_focus: bool,
    occluded: bool,
    minimised: bool,
    /// Without vsync, frames are still this far apart.
    period: Duration,
    /// When the game was last advanced, when its files were last polled, and when to draw next.
    advanced: Instant,
    polled: Instant,
    due: Instant,
    requested: bool,
    /// The fingerprint of what is on screen, and since when.
    shown: Option<(u64, Instant)>,
}

impl GameWindow {
    pub fn open(events: &ActiveEventLoop, runner: &mut Runner) -> Result<Self> {
        let (cx, options) = (&runner.session.cx, &runner.session.options);
        let debugging = cfg!(debug_assertions) || options.replay.is_some();
        let attributes = Window::default_attributes().with_title(&cx.config.name);
        #[cfg(target_arch = "wasm32")]
        let window = events.create_window(super::page::adopt(attributes, debugging)?);
        #[cfg(not(target_arch = "wasm32"))]
        let window = events.create_window(super::desktop::dress(attributes, runner));
        let window = Arc::new(window.map_err(|why| {
            Error::new(format_args!("a window cannot be opened ({why}); try --headless"))
        })?);
        let now = Instant::now();
        let mut this = Self {
            window,
            display: events.owned_display_handle(),
            screen: None,
            connecting: None,
            recovered: None,
            devices: Devices::default(),
            #[cfg(feature = "gamepad")]
            pads: None,
            pacer: Pacer::new(cx.config.tick_rate),
            debugger: debugging.then(Debugger::default),
            cursor: Cursor::Visible,
            fullscreen: cx.settings.fullscreen,
            filled: cx.settings.fullscreen,
            focused: true,
            had_focus: false,
            occluded: false,
            minimised: false,
            period: Duration::ZERO,
            advanced: now,
            polled: now,
            due: now,
            requested: false,
            shown: None,
        };
        this.connect(runner);
        this.is_connected(runner)?;
        Ok(this)
    }

    fn connect(&mut self, runner: &Runner) {
        let vsync = !runner.session.cx.config.unpaced;
        let screen = Screen::open(self.window.clone(), self.display.clone(), vsync);
        self.screen = None;
        self.connecting = Some(Box::pin(screen));
    }

    /// Takes the GPU if it has answered, which outside a browser it does at once.
    fn is_connected(&mut self, runner: &mut Runner) -> Result<bool> {
        let Some(connecting) = &mut self.connecting else { return Ok(true) };
        let Poll::Ready(screen) = connecting.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        else {
            return Ok(false);
        };
        self.connecting = None;
        runner.painter.attach(self.screen.insert(screen?).gpu.clone());
        self.resized(self.window.inner_size(), runner);
        runner.open_speakers();
        #[cfg(feature = "gamepad")]
        if self.recovered.is_none() {
            self.pads = super::pads::Pads::open(&mut runner.session.queue);
        }
        #[cfg(target_arch = "wasm32")]
        super::page::announce("running", &runner.session.cx.config.name);
        self.advanced = Instant::now();
        Ok(true)
    }

    pub fn event(&mut self, event: WindowEvent, runner: &mut Runner) -> Result<()> {
        match &event {
            WindowEvent::RedrawRequested => return self.redraw(runner),
            WindowEvent::Resized(size) => self.resized(*size, runner),
            // A browser locks the pointer only on a click, and lets it go on Escape.
            WindowEvent::MouseInput { .. } if BROWSER && self.devices.locked => self.grab(),
            WindowEvent::Occluded(occluded) => (self.occluded, self.shown) = (*occluded, None),
            // With no window manager, a window starts without the focus and takes keys all the same.
            WindowEvent::Focused(false) if !self.had_focus => return Ok(()),
            WindowEvent::Focused(focused) => {
                self.had_focus = true;
                (self.focused, self.shown) = (*focused, None);
                self.grab();
            }
            // A replay or a stopped clock would never let the game see the request.
            WindowEvent::CloseRequested
                if runner.session.options.replay.is_some() || self.paused() =>
            {
                runner.session.cx.quit()
            }
            WindowEvent::CloseRequested => runner.session.queue.push(Event::Close),
            WindowEvent::Destroyed => runner.session.cx.quit(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state.is_pressed() =>
            {
                match key_of(event) {
                    Some(key)
                        if key == Key::F11
                            || key == Key::Enter && self.devices.modifiers.alt_key() =>
                    {
                        if !event.repeat {
                            let on = self.window.fullscreen().is_none();
                            self.set_fullscreen(on);
                            runner.session.queue.push(Event::Fullscreen(on));
                        }
                        return Ok(());
                    }
                    Some(key)
                        if Debugger::KEYS.contains(&key)
                            && let Some(debugger) = &mut self.debugger =>
                    {
                        return if event.repeat && key != Key::F6 {
                            Ok(())
                        } else {
                            debugger.press(key, runner)
                        };
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        runner.poll_speakers();
        self.devices.translate(event, runner.view(), &mut runner.session.queue);
        Ok(())
    }

    pub fn raw_motion(&self, motion: Vec2, runner: &mut Runner) {
        if self.devices.locked {
            runner.session.queue.push(Event::Motion(motion));
        }
    }

    fn resized(&mut self, size: PhysicalSize<u32>, runner: &mut Runner) {
        let pixels = uvec2(size.width, size.height);
        (self.minimised, self.shown) = (pixels.min_element() == 0, None);
        if let Some(screen) = self.screen.as_ref().filter(|_| !self.minimised) {
            runner.pixels = screen.fit(pixels);
            let view = runner.view();
            runner.session.queue.push(Event::View(view.size));
            self.devices.point(view, &mut runner.session.queue);
        }
        self.follow_fullscreen(runner);
        // A little short, so that where vsync works it is the one that sets the pace.
        let millihertz =
            self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        self.period =
            Duration::from_secs(900) / millihertz.filter(|&rate| rate >= 20_000).unwrap_or(60_000);
    }

    /// Asks for a frame if one is due, and says when to come back.
    pub fn idle(&mut self, runner: &mut Runner) -> Result<Instant> {
        if !self.is_connected(runner)? {
            return Ok(Instant::now() + GPU_POLL);
        }
        if self.advanced.elapsed() >= PATIENCE
            && (self.requested || self.occluded || self.minimised)
        {
            // Wayland and browsers do not say that a window is hidden; they only send no frames.
            self.advance(runner)?;
        }
        if !(self.requested || self.occluded || self.minimised) {
            if Instant::now() < self.due {
                return Ok(self.due);
            }
            self.requested = true;
            self.window.request_redraw();
        }
        Ok(self.advanced + PATIENCE)
    }

    fn redraw(&mut self, runner: &mut Runner) -> Result<()> {
        if !std::mem::take(&mut self.requested) {
            self.shown = None;
        }
        if self.screen.as_ref().is_some_and(|screen| screen.gpu.is_lost()) {
            if self.recovered.replace(Instant::now()).is_some_and(|last| last.elapsed() < RELAPSE) {
                let remedy = if BROWSER { "another browser" } else { "WGPU_BACKEND=gl" };
                return Err(Error::new(format_args!(
                    "the GPU keeps failing; update its driver, or try {remedy}"
                )));
            }
            warn("the GPU was lost, and is being started again");
            self.connect(runner);
        }
        if !self.is_connected(runner)? {
            return Ok(());
        }
        self.advance(runner)?;
        let config = &runner.session.cx.config;
        let (unpaced, tick) = (config.unpaced, Duration::from_secs(1) / config.tick_rate);
        let drawn = !self.minimised && self.draw(runner, unpaced)?;
        // A browser sends frames at the display's rate, which it does not tell.
        self.due = self.advanced
            + if unpaced || BROWSER {
                Duration::ZERO
            } else if drawn {
                self.period
            } else {
                tick.min(PATIENCE)
            };
        Ok(())
    }

    fn advance(&mut self, runner: &mut Runner) -> Result<()> {
        let (now, session) = (Instant::now(), &mut *runner.session);
        let elapsed = now - std::mem::replace(&mut self.advanced, now);
        #[cfg(feature = "gamepad")]
        self.pads.iter_mut().for_each(|pads| pads.poll(&mut session.queue, self.focused));
        if now - self.polled >= FILE_POLL {
            self.polled = now;
            session.cx.poll_files(&mut session.queue);
        }
        if session.options.replay.is_some() {
            session.queue.restate();
        }
        let speed = self.debugger.as_ref().map_or(1.0, Debugger::speed);
        let ticks = if self.paused() {
            0
        } else if session.cx.config.unpaced {
            1
        } else {
            self.pacer.advance(elapsed, speed)
        };
        for tick in 0..ticks {
            if runner.session.is_over() || tick > 0 && now.elapsed() > PATIENCE {
                break;
            }
            runner.tick()?;
            #[cfg(feature = "gamepad")]
            if let Some(pads) =
                self.pads.as_mut().filter(|_| runner.session.options.replay.is_none())
            {
                runner.session.cx.input.rumbles.iter().for_each(|rumble| pads.rumble(rumble));
            }
        }
        let cx = &runner.session.cx;
        if runner.session.options.replay.is_none() {
            if std::mem::replace(&mut self.cursor, cx.cursor) != cx.cursor {
                self.grab();
            }
            if std::mem::replace(&mut self.fullscreen, cx.settings.fullscreen)
                != cx.settings.fullscreen
            {
                self.set_fullscreen(self.fullscreen);
            }
        }
        Ok(())
    }

    /// Tells whether anything was sent to the screen.
    fn draw(&mut self, runner: &mut Runner, unpaced: bool) -> Result<bool> {
        let fraction = if unpaced || self.paused() { 1.0 } else { self.pacer.fraction() };
        runner.record(Shot { pixels: runner.pixels, fraction, debugger: self.debugger.as_ref() });
        let skips = !unpaced && !runner.session.options.stats;
        let fingerprint = skips.then(|| runner.painter.canvas.fingerprint()).flatten();
        let unchanged = self
            .shown
            .is_some_and(|(shown, since)| Some(shown) == fingerprint && since.elapsed() < REFRESH);
        let screen = self.screen.as_mut().filter(|_| !unchanged);
        let Some((texture, screen)) =
            screen.and_then(|screen| Some((screen.acquire(runner.pixels)?, screen)))
        else {
            runner.painter.meter.skip_frame();
            return Ok(false);
        };
        let output = Output { view: texture.texture.create_view(&Default::default()), panel: None };
        runner.painter.submit(runner.session, &*runner.game, &output)?;
        screen.present(texture);
        runner.painter.meter.end_frame();
        self.shown = fingerprint.map(|fingerprint| (fingerprint, self.advanced));
        Ok(true)
    }

    fn paused(&self) -> bool {
        self.debugger.as_ref().is_some_and(|debugger| debugger.paused)
    }

    /// Escape in a browser and the green button on macOS change it without the game. Elsewhere
    /// the answer can lag behind a request, and is not to be followed.
    fn follow_fullscreen(&mut self, runner: &mut Runner) {
        let on = self.window.fullscreen().is_some();
        if (BROWSER || cfg!(target_os = "macos")) && std::mem::replace(&mut self.filled, on) != on {
            runner.session.queue.push(Event::Fullscreen(on));
        }
    }

    fn set_fullscreen(&self, on: bool) {
        self.window.set_fullscreen(on.then_some(Fullscreen::Borderless(None)));
    }

    fn grab(&mut self) {
        self.devices.locked = self.focused && self.cursor == Cursor::Locked;
        self.window.set_cursor_visible(self.cursor == Cursor::Visible || !self.focused);
        // X11 can only confine the pointer, and macOS only lock it.
        let modes: &[_] = if self.devices.locked {
            &[CursorGrabMode::Locked, CursorGrabMode::Confined]
        } else {
            &[CursorGrabMode::None]
        };
        modes.iter().any(|&mode| self.window.set_cursor_grab(mode).is_ok());
    }
}
