//! The game loop. [`Driver::frame`] is all of it, and reads from top to bottom.
//!
//! A window, a headless run, a test, a browser and a host program each own a [`Driver`]. They push
//! events into its queue, and call `frame` with the time that has passed and something to draw on.

mod capture;
mod debug;
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
mod host;
mod meter;
mod options;
mod outlets;
mod overlay;
pub(crate) mod pacer;
mod painter;
mod profiler;
mod run;
mod start;
mod timeline_bar;
mod travel;

pub(crate) use debug::{Debugger, KeyState};
pub(crate) use options::Options;
pub(crate) use painter::{FrameParams, Surface};
pub(crate) use run::Run;
pub use run::run;
pub(crate) use travel::Then;

use crate::base::Instant;
use crate::base::error::Result;
use crate::content::Image;
use crate::draw::view::View;
use crate::input::{Event, Queue};
use crate::replay::SavedState;
use crate::simulation::{GameType, HoldsGame, Simulation};
use crate::timeline::{Checkpoints, Snapshots, Timeline};
use glam::UVec2;
use outlets::Outlets;
use overlay::Overlay;
use pacer::Pacer;
use painter::Painter;
use std::time::Duration;

/// Slow ticks give way to drawing and to input after this long.
pub(crate) const MAX_WAIT: Duration = Duration::from_millis(50);
/// How often to look for files that were saved. A change counts at the second look that sees it.
const FILE_POLL: Duration = Duration::from_millis(100);

/// All of a run but the game itself, which its owner holds as a `G` and lends to each call.
pub(crate) struct Driver<G> {
    pub options: Options,
    /// What the devices have sent.
    pub queue: Queue,
    pub simulation: Simulation,
    pub timeline: Timeline,
    pub outlets: Outlets,
    pub painter: Painter,
    /// The size of the window or the image.
    pub pixels: UVec2,
    /// `None` where the debug keys do nothing: headless, and in a release build that plays no
    /// replay.
    pub debugger: Option<Debugger>,
    pub game_type: GameType<G>,
    /// `None` where nothing can ask for a rewind.
    pub snapshots: Option<Snapshots<G>>,
    /// Encoded states from which the run can go on, by tick.
    states: Vec<SavedState>,
    checkpoints: Option<Checkpoints>,
    /// Whether it plays a replay that must match, and ends with it.
    is_replay: bool,
    /// A `--resume` that has yet to hand over to the player.
    resuming: Option<start::Resuming>,
    seek: Option<travel::Seek>,
    pacer: Pacer,
    files_polled: Instant,
    stopped: bool,
}

/// How far a frame moves the game on.
#[derive(Clone, Copy)]
pub(crate) enum Pace {
    /// By the ticks that fit into this much time.
    Clock(Duration),
    OneTick,
}

impl<G: HoldsGame> Driver<G> {
    /// One turn of the loop. Tells whether `surface` got a new picture.
    pub fn frame(
        &mut self,
        game: &mut G,
        pace: Pace,
        surface: Option<&mut dyn Surface>,
    ) -> Result<bool> {
        // 1. Poll. Devices have pushed their events already; files that were saved add theirs.
        self.outlets.begin_frame();
        // A run with no window reads no clock, so it is the same every time.
        let start = (!self.options.headless).then(Instant::now);
        if let Some(now) = start
            && now - self.files_polled >= FILE_POLL
        {
            self.files_polled = now;
            self.poll_files();
        }
        if !self.timeline.is_live() {
            // Recorded input drives the game, so what the devices send is dropped.
            self.queue.resync();
        }

        // 2. Pace. Ticks have a fixed length, so a frame gets none, one or several.
        let speed = match &self.debugger {
            Some(debugger) if !self.is_real_time() => debugger.speed(),
            _ => 1.0,
        };
        let ticks = match pace {
            Pace::Clock(elapsed) => self.pacer.advance(elapsed, speed),
            Pace::OneTick => 1,
        };

        // 3. Step: backwards, on the way to a far tick, or forwards.
        let is_profiled = self.debugger.as_ref().is_some_and(|debugger| debugger.overlay);
        let update_start = self.painter.begin_update(&mut self.simulation.cx, is_profiled);
        self.follow_drag(game)?;
        if self.is_reversing() {
            self.seek_back(game, ticks.into(), Then::Stay)?;
        } else if self.is_seeking() {
            self.continue_seek(game)?;
        } else if self.is_paused() {
            self.outlets.silence();
        } else {
            for tick in 0..ticks {
                let is_late = tick > 0 && start.is_some_and(|start| start.elapsed() > MAX_WAIT);
                if is_late || self.is_over() {
                    break;
                }
                self.tick(game)?;
            }
        }
        self.outlets.write_saves();
        self.simulation.cx.services.running().poll(&|| self.timeline.journal.to_bytes());
        self.painter.end_update(update_start);

        // 4. Draw. A frame falls between two ticks, and `fraction` says where.
        let Some(surface) = surface else { return Ok(false) };
        let stands_still = self.is_paused() || self.is_reversing() || self.is_seeking();
        let fraction = match pace {
            Pace::Clock(_) if !stands_still => self.pacer.fraction(),
            _ => 1.0,
        };
        let overlay = Overlay {
            notice: self.outlets.notice(),
            debugger: self.debugger.as_ref(),
            bar: self.timeline_bar(),
        };
        let params = FrameParams { pixels: self.pixels, fraction, overlay };
        let is_new = self.painter.present(&self.simulation.cx, game.game(), params, surface)?;
        self.painter.end_profile(&mut self.simulation.cx);
        Ok(is_new)
    }

    /// Plays a tick for the player to see and hear.
    fn tick(&mut self, game: &mut G) -> Result<()> {
        // Past the last tick that was recorded, the devices drive again.
        if !self.timeline.is_live() && self.ticks() >= self.timeline.last_tick() {
            self.take_over()?;
        }
        if std::mem::take(&mut self.outlets.sound_is_stale) {
            self.simulation.resync_sound();
        }
        self.simulate(game)?;
        self.outlets.apply(&mut self.simulation, self.timeline.is_live());

        // `--gif` and `--wav` get every tick, whether or not a frame is drawn for it.
        let last = if self.options.headless { self.final_tick() } else { None };
        let notice = self.outlets.notice().cloned();
        let params = FrameParams::still(self.pixels, notice.as_ref());
        let cx = &self.simulation.cx;
        self.outlets.captures.tick(cx, last, || self.painter.picture(cx, game.game(), params))
    }

    /// Runs a tick, and leaves its outputs in the simulation.
    pub fn simulate(&mut self, game: &mut G) -> Result<()> {
        self.begin_step();
        self.simulation.tick(game.game_mut(), &mut self.timeline.step);
        self.end_step(game);
        self.keep_state(game);
        self.check_replay()
    }

    fn begin_step(&mut self) {
        self.timeline.begin_step(|events| {
            // With no window to keep smooth, the game waits for its jobs.
            self.simulation.end_jobs(self.options.headless, events);
            if let Some(saver) = &mut self.outlets.saver {
                saver.report(&self.simulation.cx.saves, events);
            }
            self.queue.take(events);
        });
    }

    fn end_step(&mut self, game: &G) {
        self.simulation.add_what_was_read(&mut self.timeline.step);
        self.timeline.end_step(self.ticks(), || self.simulation.checksum(game.game()));
        // A recorded run goes on past the point at which its player left.
        if !self.timeline.is_live() {
            self.simulation.cx.quitting = false;
        }
    }

    fn check_replay(&self) -> Result<()> {
        match &self.timeline.divergence {
            Some(divergence) if self.is_replay => Err(divergence.clone()),
            _ => Ok(()),
        }
    }

    pub fn ticks(&self) -> u64 {
        self.simulation.cx.ticks()
    }

    /// Whether a service, such as an online match, needs the ticks to keep to the clock.
    pub fn is_real_time(&self) -> bool {
        self.simulation.cx.services.running().is_real_time()
    }

    /// The tick at which the run will end, if that is known.
    fn final_tick(&self) -> Option<u64> {
        if !self.is_replay {
            return self.options.ticks;
        }
        let end = self.timeline.last_tick();
        Some(self.options.ticks.map_or(end, |limit| limit.min(end)))
    }

    fn has_ticks_left(&self) -> bool {
        self.final_tick().is_none_or(|last| self.ticks() < last)
    }

    pub fn is_over(&self) -> bool {
        let waits = self.is_seeking() || self.is_paused();
        self.stopped || self.simulation.cx.quitting || (!waits && !self.has_ticks_left())
    }

    /// Ends the run without asking the game.
    pub fn stop(&mut self) {
        self.stopped = true;
    }

    /// Asks the game to close, unless it would never see the request.
    pub fn request_close(&mut self) {
        if self.timeline.is_live() && !self.is_paused() {
            self.queue.push(Event::Close);
        } else {
            self.stop();
        }
    }

    pub fn poll_files(&mut self) {
        self.simulation.cx.poll_files(&mut self.queue);
    }

    /// The view that the window's size gives, which the game learns of in its next tick.
    pub fn view(&self) -> View {
        self.simulation.cx.config.view(self.pixels)
    }

    pub fn picture(&mut self, game: &G) -> Result<Image> {
        let params = FrameParams::still(self.pixels, self.outlets.notice());
        self.painter.picture(&self.simulation.cx, game.game(), params)
    }
}
