//! winit's event loop, which opens the window and hands it events.

use super::window::GameWindow;
use crate::base::error::{Error, Result};
use crate::driver::Run;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

/// Plays the run in a window, and finishes it.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn run(run: Run) -> Result<()> {
    let remedy = if cfg!(target_os = "linux") {
        "run it on an X11 or Wayland desktop, or try --headless"
    } else {
        "try --headless"
    };
    let mut app = App::new(run, |_| {});
    let ended = EventLoop::new()
        .map_err(|_| Error::new(format_args!("there is no display to open a window on; {remedy}")))
        .and_then(|events| {
            let ended = events.run_app(&mut app);
            ended.map_err(|why| Error::new(format_args!("the display has gone: {why}")))
        });
    let result = app.result.and(ended);
    // A loop that failed has not called `exiting`, so the run may still have files to close.
    match app.run {
        Some(run) => run.finish(result),
        None => result,
    }
}

/// Hands the run to the browser, which calls `conclude` when it is finished.
#[cfg(target_arch = "wasm32")]
pub(crate) fn spawn(run: Run<'static>, conclude: fn(&Result<()>)) -> Result<()> {
    use winit::platform::web::EventLoopExtWebSys;
    EventLoop::new().map_err(Error::new)?.spawn_app(App::new(run, conclude));
    Ok(())
}

struct App<'s> {
    /// `None` once it is finished.
    run: Option<Run<'s>>,
    window: Option<GameWindow>,
    result: Result<()>,
    conclude: fn(&Result<()>),
}

impl<'s> App<'s> {
    fn new(run: Run<'s>, conclude: fn(&Result<()>)) -> Self {
        Self { run: Some(run), window: None, result: Ok(()), conclude }
    }

    fn with_window(
        &mut self,
        events: &ActiveEventLoop,
        work: impl FnOnce(&mut GameWindow, &mut Run) -> Result<()>,
    ) {
        let Some(run) = &mut self.run else { return };
        if let Some(window) = &mut self.window
            && !events.exiting()
        {
            self.result = work(window, run);
        }
        if self.result.is_err() || run.driver.is_over() {
            events.exit();
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.window.is_none()
            && let Some(run) = &mut self.run
        {
            match GameWindow::open(events, run) {
                Ok(window) => self.window = Some(window),
                Err(error) => {
                    self.result = Err(error);
                    events.exit();
                }
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.with_window(events, |window, run| window.event(event, run));
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = event
            && let Some(window) = &self.window
            && let Some(run) = &mut self.run
        {
            window.raw_motion(glam::vec2(x as f32, y as f32), run);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.with_window(events, |window, run| {
            events.set_control_flow(ControlFlow::WaitUntil(window.idle(events, run)?));
            Ok(())
        });
    }

    // After Cmd+Q on macOS the process ends without leaving the loop, so files are closed here.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        let Some(mut run) = self.run.take() else { return };
        let played = self.result.clone().and_then(|()| run.last_frame());
        // The GPU's connection to the display must not outlive the loop's.
        run.driver.painter.detach();
        if let Some(window) = self.window.take() {
            window.close(&run);
        }
        self.result = run.finish(played);
        (self.conclude)(&self.result);
    }
}
