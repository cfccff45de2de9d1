//! A window: it passes events to the driver, and decides when to ask it for a frame.
//!
//! A turn goes [`GameWindow::event`] for each event, [`GameWindow::idle`], which asks for a redraw
//! when one is due, and then `redraw`, which calls the driver.

use super::cursor::MouseCursor;
use super::devices::{Devices, key_of};
use super::schedule::Schedule;
use super::screen::Screen;
use super::text_entry::TextEntry;
use crate::audio::Speakers;
use crate::base::Instant;
use crate::base::error::{Error, Result, warn};
use crate::driver::{KeyState, MAX_WAIT, Pace, Run, Surface};
use crate::input::{Event, Key, Queue};
use crate::render::Renderer;
use crate::simulation::Cursor;
use glam::{Vec2, uvec2, vec2};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;
use winit::dpi::PhysicalSize;
use winit::event::{KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, OwnedDisplayHandle};
use winit::window::{Fullscreen, Window};

/// A GPU that is lost again within this time is given up.
const RETRY_WINDOW: Duration = Duration::from_secs(10);
/// How often to look whether the GPU has answered.
const GPU_POLL: Duration = Duration::from_millis(5);
const BROWSER: bool = cfg!(target_arch = "wasm32");

type Connecting = Pin<Box<dyn Future<Output = Result<(Screen, Renderer)>>>>;

pub(super) struct GameWindow {
    window: Arc<Window>,
    display: OwnedDisplayHandle,
    screen: Option<Screen>,
    /// A browser hands over its GPU in its own time, and until then the game waits.
    connecting: Option<Connecting>,
    /// When a lost GPU was last started again.
    recovered: Option<Instant>,
    devices: Devices,
    text_entry: TextEntry,
    #[cfg(feature = "gamepad")]
    pads: Option<super::pads::Pads>,
    #[cfg(not(target_arch = "wasm32"))]
    watched: Option<super::watched::Watched>,
    cursor: MouseCursor,
    /// What the game last asked for.
    title: String,
    fullscreen: bool,
    /// Whether the window filled the screen when its size last changed.
    filled: bool,
    focused: bool,
    had_focus: bool,
    occluded: bool,
    minimised: bool,
    /// When the driver last had a frame.
    advanced: Instant,
    schedule: Schedule,
    /// Whether a redraw has been asked for and has not come.
    requested: bool,
}

impl GameWindow {
    pub fn open(events: &ActiveEventLoop, run: &mut Run) -> Result<Self> {
        let driver = &mut *run.driver;
        let title = driver.simulation.cx.title().to_owned();
        let attributes = Window::default_attributes().with_title(&title);
        #[cfg(target_arch = "wasm32")]
        let attributes = super::page::attach_canvas(attributes, driver.debugger.is_some())?;
        #[cfg(target_arch = "wasm32")]
        if let Some(icon) = driver.simulation.cx.config.window_config.icon {
            super::browser::announce_icon(icon);
        }
        #[cfg(not(target_arch = "wasm32"))]
        let watched = super::watched::Watched::start(&driver.options);
        #[cfg(not(target_arch = "wasm32"))]
        let attributes = super::desktop::attributes(attributes, watched.as_ref(), run);
        let fullscreen = attributes.fullscreen.is_some();
        let window = events.create_window(attributes);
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
            devices: Devices::new(&mut run.driver.queue),
            text_entry: TextEntry::default(),
            title,
            #[cfg(feature = "gamepad")]
            pads: None,
            #[cfg(not(target_arch = "wasm32"))]
            watched,
            cursor: MouseCursor::default(),
            fullscreen,
            filled: fullscreen,
            focused: true,
            had_focus: false,
            occluded: false,
            minimised: false,
            advanced: now,
            schedule: Schedule::new(now),
            requested: false,
        };
        this.connect(run);
        this.is_connected(run)?;
        Ok(this)
    }

    fn connect(&mut self, run: &mut Run) {
        // DX12 gives no new device for a GPU while anything still holds its lost one.
        run.driver.painter.detach();
        self.screen = None;
        self.connecting = Some(Box::pin(Screen::open(self.window.clone(), self.display.clone())));
    }

    /// Takes the GPU if it has answered, which outside a browser it does at once.
    fn is_connected(&mut self, run: &mut Run) -> Result<bool> {
        let Some(connecting) = &mut self.connecting else { return Ok(true) };
        let Poll::Ready(opened) = connecting.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        else {
            return Ok(false);
        };
        self.connecting = None;
        let (screen, renderer) = opened?;
        self.screen = Some(screen);
        run.driver.painter.attach(renderer);
        self.resized(self.window.inner_size(), run);
        // Only now, so that a game that cannot start gives only one message.
        if !run.driver.options.mute {
            run.driver.outlets.speakers.get_or_insert_with(Speakers::open);
        }
        #[cfg(feature = "gamepad")]
        if self.recovered.is_none() {
            self.pads = super::pads::Pads::open(&mut run.driver.queue);
        }
        #[cfg(target_arch = "wasm32")]
        super::page::announce("running", &self.title);
        self.advanced = Instant::now();
        Ok(true)
    }

    pub fn event(&mut self, event: WindowEvent, run: &mut Run) -> Result<()> {
        let driver = &mut *run.driver;
        match &event {
            WindowEvent::RedrawRequested => return self.redraw(run),
            WindowEvent::Resized(size) => self.resized(*size, run),
            WindowEvent::Occluded(occluded) => {
                self.occluded = *occluded;
                driver.painter.invalidate();
            }
            // With no window manager, a window starts without the focus and takes keys all the same.
            WindowEvent::Focused(false) if !self.had_focus => return Ok(()),
            WindowEvent::Focused(focused) => {
                self.had_focus = true;
                self.focused = *focused;
                self.grab();
                driver.painter.invalidate();
                driver.stop_reversing(&mut run.game)?;
            }
            WindowEvent::CloseRequested => driver.request_close(),
            WindowEvent::Destroyed => driver.stop(),
            WindowEvent::CursorMoved { position, .. } => {
                driver.debug_pointer(vec2(position.x as f32, position.y as f32));
            }
            // A browser locks the pointer only on a click, and lets it go on Escape.
            WindowEvent::MouseInput { .. } if BROWSER && self.devices.locked => self.grab(),
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. }
                if driver.debug_button(&mut run.game, state.is_pressed())? =>
            {
                return Ok(());
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if self.take_key(event, run)? =>
            {
                return Ok(());
            }
            _ => {}
        }
        run.driver.outlets.poll_speakers();
        self.text_entry.event(&event, self.devices.modifiers, &mut run.driver.queue);
        self.devices.translate(event, run.driver.view(), &mut run.driver.queue);
        Ok(())
    }

    /// Acts on a key that is the engine's and not the game's, and tells whether it was.
    fn take_key(&mut self, event: &KeyEvent, run: &mut Run) -> Result<bool> {
        let Some(key) = key_of(event) else { return Ok(false) };
        let state = match (event.state.is_pressed(), event.repeat) {
            (true, false) => KeyState::Pressed,
            (true, true) => KeyState::Repeated,
            (false, _) => KeyState::Released,
        };
        let modifiers = self.devices.modifiers;
        let toggles_fullscreen = key == Key::F11 || (key == Key::Enter && modifiers.alt_key());
        if !toggles_fullscreen || state == KeyState::Released {
            return run.driver.debug_key(&mut run.game, key, state, modifiers.shift_key());
        }
        if state == KeyState::Pressed {
            let on = self.window.fullscreen().is_none();
            run.driver.queue.push(Event::Fullscreen(on));
            self.set_fullscreen(on, &mut run.driver.queue);
        }
        Ok(true)
    }

    pub fn raw_motion(&self, motion: Vec2, run: &mut Run) {
        if self.devices.locked {
            run.driver.queue.push(Event::Motion(motion));
        }
    }

    fn resized(&mut self, size: PhysicalSize<u32>, run: &mut Run) {
        let size = self.devices.true_size(&self.window, size);
        let pixels = uvec2(size.width, size.height);
        self.minimised = pixels.min_element() == 0;
        run.driver.painter.invalidate();
        if let Some(screen) = &self.screen
            && !self.minimised
        {
            run.driver.pixels = screen.fit(pixels);
            let view = run.driver.view();
            run.driver.queue.push(Event::View(view.size));
            self.devices.resized(&self.window, pixels.as_vec2(), view, &mut run.driver.queue);
        }
        self.follow_fullscreen(run);
    }

    /// Asks for a frame if one is due, and says when to come back.
    pub fn idle(&mut self, events: &ActiveEventLoop, run: &mut Run) -> Result<Instant> {
        #[cfg(not(target_arch = "wasm32"))]
        if self.watched.as_ref().is_some_and(|watched| watched.must_quit()) {
            run.driver.stop();
        }
        if !self.is_connected(run)? {
            return Ok(Instant::now() + GPU_POLL);
        }
        self.cursor.follow_image(events, &run.driver.simulation.cx);
        // Wayland and browsers do not say that a window is hidden; they only send no frames.
        let may_be_hidden = self.requested || self.occluded || self.minimised;
        if may_be_hidden {
            // The game ticks on unseen.
            if self.advanced.elapsed() >= MAX_WAIT {
                self.frame(run, false)?;
            }
        } else if Instant::now() < self.schedule.due {
            return Ok(self.schedule.due);
        } else {
            self.requested = true;
            self.window.request_redraw();
        }
        Ok(self.advanced + MAX_WAIT)
    }

    fn redraw(&mut self, run: &mut Run) -> Result<()> {
        // A redraw that we did not ask for means that the system has lost the picture.
        if !std::mem::take(&mut self.requested) {
            run.driver.painter.invalidate();
        }
        if self.screen.as_ref().is_some_and(|screen| screen.gpu.is_lost()) {
            self.recover(run)?;
        }
        if !self.is_connected(run)? {
            return Ok(());
        }
        let drawn = self.frame(run, !self.minimised)?;
        self.cursor.show(&self.window);
        let cx = &run.driver.simulation.cx;
        if !cx.config.unpaced {
            let refresh_rate = || self.window.current_monitor()?.refresh_rate_millihertz();
            self.schedule.follow_display(self.advanced, refresh_rate);
            self.schedule.plan(self.advanced, drawn, &cx.settings, cx.config.tick_rate);
        }
        Ok(())
    }

    fn recover(&mut self, run: &mut Run) -> Result<()> {
        let last = self.recovered.replace(Instant::now());
        if last.is_some_and(|last| last.elapsed() < RETRY_WINDOW) {
            let remedy = if BROWSER {
                "update its driver, or try another browser"
            } else if cfg!(target_os = "macos") {
                "update macOS"
            } else {
                "update its driver, or try WGPU_BACKEND=gl"
            };
            return Err(Error::new(format_args!("the GPU keeps failing; {remedy}")));
        }
        warn("the GPU was lost, and is being started again");
        self.connect(run);
        Ok(())
    }

    /// Polls the devices that send no events, and gives the driver a frame. Tells whether
    /// anything was sent to the screen.
    fn frame(&mut self, run: &mut Run, visible: bool) -> Result<bool> {
        let driver = &mut *run.driver;
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.advanced, now);
        #[cfg(feature = "gamepad")]
        if let Some(pads) = &mut self.pads {
            pads.poll(&mut driver.queue, self.focused);
        }
        let caret = match driver.simulation.cx.input.entry.caret {
            Some(caret) if driver.timeline.is_live() => Some(driver.view().to_pixels(caret)),
            _ => None,
        };
        self.devices.report_screen(driver.view(), &mut driver.queue);
        self.text_entry.offer_keyboard(&self.window, &driver.simulation.cx.input, driver.view());
        self.text_entry.follow(&self.window, caret, &mut driver.queue);

        let unpaced = driver.simulation.cx.config.unpaced;
        let pace = if unpaced { Pace::OneTick } else { Pace::Clock(elapsed) };
        if let Some(screen) = &mut self.screen {
            screen.set_vsync(driver.simulation.cx.settings.vsync && !unpaced);
        }
        let surface: Option<&mut dyn Surface> = match &mut self.screen {
            Some(screen) if visible => Some(screen),
            _ => None,
        };
        let drawn = driver.frame(&mut run.game, pace, surface)?;
        self.apply_requests(run);
        Ok(drawn)
    }

    /// Does what the game asked of the pads, the clipboard and the window in the last frame.
    fn apply_requests(&mut self, run: &mut Run) {
        let driver = &mut *run.driver;
        #[cfg(feature = "gamepad")]
        if let Some(pads) = &mut self.pads
            && driver.timeline.is_live()
        {
            for rumble in &driver.outlets.rumbles {
                pads.rumble(rumble);
            }
        }
        if let Some(text) = driver.outlets.copied.take() {
            self.text_entry.copy(&text);
        }
        if self.title != driver.simulation.cx.title() {
            self.title = driver.simulation.cx.title().into();
            self.window.set_title(&self.title);
            #[cfg(target_arch = "wasm32")]
            super::page::announce("running", &self.title);
        }
        // The timeline needs the pointer.
        let has_timeline = driver.timeline_bar().is_some();
        let cursor = if has_timeline { Cursor::Visible } else { driver.outlets.cursor };
        if self.cursor.mode != cursor {
            self.cursor.mode = cursor;
            self.grab();
        }
        if let Some(fullscreen) = driver.outlets.fullscreen
            && self.fullscreen != fullscreen
        {
            self.fullscreen = fullscreen;
            self.set_fullscreen(fullscreen, &mut driver.queue);
        }
    }

    pub fn close(self, _run: &Run) {
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(watched) = &self.watched {
            watched.keep_place(&self.window, _run.driver.is_paused());
        }
    }

    /// Escape in a browser and the green button on macOS change it without the game. Elsewhere
    /// the answer can lag behind a request, and is not to be followed.
    fn follow_fullscreen(&mut self, run: &mut Run) {
        let on = self.window.fullscreen().is_some();
        if (BROWSER || cfg!(target_os = "macos")) && self.filled != on {
            self.filled = on;
            run.driver.queue.push(Event::Fullscreen(on));
        }
    }

    /// Where there is no full screen, the game's setting goes off again.
    fn set_fullscreen(&self, on: bool, queue: &mut Queue) {
        #[cfg(target_arch = "wasm32")]
        let is_possible = super::browser::can_fill_screen();
        #[cfg(not(target_arch = "wasm32"))]
        let is_possible = true;
        if is_possible {
            self.window.set_fullscreen(on.then_some(Fullscreen::Borderless(None)));
        } else if on {
            queue.push(Event::Fullscreen(false));
        }
    }

    fn grab(&mut self) {
        self.devices.locked = self.cursor.apply(&self.window, self.focused);
    }
}
