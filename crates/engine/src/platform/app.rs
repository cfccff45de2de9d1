//! winit's event loop, which opens the window and hands it events.

use super::window::GameWindow;
use crate::base::error::{Error, Result};
use crate::run::Runner;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

/// Plays the run in a window, and finishes it.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn run(runner: Runner) -> Result<()> {
    let remedy = if cfg!(target_os = "linux") {
        "run it on an X11 or Wayland desktop, or try --headless"
    } else {
        "try --headless"
    };
    let mut app = App::new(runner, |_| {});
    let ended = EventLoop::new()
        .map_err(|_| Error::new(format_args!("there is no display to open a window on; {remedy}")))
        .and_then(|events| {
            let ended = events.run_app(&mut app);
            ended.map_err(|why| Error::new(format_args!("the display has gone: {why}")))
        });
    let result = app.result.and(ended);
    app.runner.map_or(result.clone(), |runner| runner.finish(result))
}

/// Hands the run to the browser, which calls `conclude` when it is finished.
#[cfg(target_arch = "wasm32")]
pub(crate) fn spawn(runner: Runner<'static>, conclude: fn(&Result<()>)) -> Result<()> {
    use winit::platform::web::EventLoopExtWebSys;
    EventLoop::new().map_err(Error::new)?.spawn_app(App::new(runner, conclude));
    Ok(())
}

struct App<'s> {
    /// `None` once it is finished.
    runner: Option<Runner<'s>>,
    window: Option<GameWindow>,
    result: Result<()>,
    conclude: fn(&Result<()>),
}

impl<'s> App<'s> {
    fn new(runner: Runner<'s>, conclude: fn(&Result<()>)) -> Self {
        Self { runner: Some(runner), window: None, result: Ok(()), conclude }
    }

    fn with_window(
        &mut self,
        events: &ActiveEventLoop,
        work: impl FnOnce(&mut GameWindow, &mut Runner) -> Result<()>,
    ) {
        let Some(runner) = &mut self.runner else { return };
        if let Some(window) = self.window.as_mut().filter(|_| !events.exiting()) {
            self.result = work(window, runner);
        }
        if self.result.is_err() || runner.session.is_over() {
            events.exit();
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if let (None, Some(runner)) = (&self.window, &mut self.runner) {
            self.result = GameWindow::open(events, runner).map(|window| self.window = Some(window));
            if self.result.is_err() {
                events.exit();
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.with_window(events, |window, runner| window.event(event, runner));
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some(window), Some(runner), DeviceEvent::MouseMotion { delta: (x, y) }) =
            (&self.window, &mut self.runner, event)
        {
            window.raw_motion(glam::vec2(x as f32, y as f32), runner);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.with_window(events, |window, runner| {
            events.set_control_flow(ControlFlow::WaitUntil(window.idle(runner)?));
            Ok(())
        });
    }

    // After Cmd+Q on macOS the process ends without leaving the loop, so files are closed here.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        let Some(mut runner) = self.runner.take() else { return };
        let played = self.result.clone().and_then(|()| runner.last_frame());
        // The GPU's connection to the display must not outlive the loop's.
        runner.painter.detach();
        self.window = None;
        self.result = runner.finish(played);
        (self.conclude)(&self.result);
    }
}
