//! winit's event loop, which opens the window and hands it events.

use super::window::GameWindow;
use crate::base::error::{Error, Result};
use crate::run::Runner;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

pub(crate) fn run(runner: &mut Runner) -> Result<()> {
    let remedy = if cfg!(target_os = "linux") {
        "run it on an X11 or Wayland desktop, or try --headless"
    } else {
        "try --headless"
    };
    let events = EventLoop::new().map_err(|_| {
        Error::new(format_args!("there is no display to open a window on; {remedy}"))
    })?;
    let mut app = App { runner, window: None, result: Ok(()) };
    let ended = events.run_app(&mut app);
    app.result.and(ended.map_err(|why| Error::new(format_args!("the display has gone: {why}"))))
}

struct App<'r, 's> {
    runner: &'r mut Runner<'s>,
    window: Option<GameWindow>,
    result: Result<()>,
}

impl App<'_, '_> {
    fn with_window(
        &mut self,
        events: &ActiveEventLoop,
        work: impl FnOnce(&mut GameWindow, &mut Runner) -> Result<()>,
    ) {
        if let Some(window) = self.window.as_mut().filter(|_| !events.exiting()) {
            self.result = work(window, self.runner);
        }
        if self.result.is_err() || self.runner.session.is_over() {
            events.exit();
        }
    }
}

impl ApplicationHandler for App<'_, '_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.window.is_none() {
            self.result =
                GameWindow::open(events, self.runner).map(|window| self.window = Some(window));
            if self.result.is_err() {
                events.exit();
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.with_window(events, |window, runner| window.event(event, runner));
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some(window), DeviceEvent::MouseMotion { delta: (x, y) }) = (&self.window, event) {
            window.raw_motion(glam::vec2(x as f32, y as f32), self.runner);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.with_window(events, |window, runner| {
            events.set_control_flow(ControlFlow::WaitUntil(window.idle(runner)?));
            Ok(())
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        if self.result.is_ok() {
            self.result = self.runner.last_frame();
        }
        // The GPU's connection to the display must not outlive the loop's.
        self.runner.painter.detach();
        self.window = None;
    }
}
