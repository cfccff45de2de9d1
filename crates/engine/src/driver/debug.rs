//! The debug keys and the timeline's knob, which pause, step and rewind a game in dev builds and
//! replays. Start at [`Driver::debug_key`].

use super::timeline_bar::{Bar, Hit};
use super::{Driver, Then};
use crate::base::error::{Result, say, warn};
use crate::content::Image;
use crate::files::unwritable;
use crate::input::Key;
use crate::simulation::HoldsGame;
use glam::Vec2;
use std::path::Path;

const REWIND_SECONDS: u64 = 5;
/// F7 and F8 halve and double the speed this many times, which is to a 16th and to 16 times.
const MOST_DOUBLINGS: i32 = 4;

#[derive(Default)]
pub(crate) struct Debugger {
    pub overlay: bool,
    pub paused: bool,
    /// The speed is two to this power.
    speed_exponent: i32,
    /// Whether time runs backwards, which it does while its key is held.
    reversing: bool,
    /// In pixels.
    pointer: Vec2,
    /// Whether the pointer holds the timeline's knob.
    dragging: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum KeyState {
    Pressed,
    Repeated,
    Released,
}

impl Debugger {
    pub fn speed(&self) -> f32 {
        2_f32.powi(self.speed_exponent)
    }

    pub fn shows_status(&self) -> bool {
        self.overlay || self.paused || self.speed_exponent != 0
    }
}

impl<G: HoldsGame> Driver<G> {
    pub fn is_paused(&self) -> bool {
        self.debugger.as_ref().is_some_and(|debugger| debugger.paused)
    }

    pub(super) fn is_reversing(&self) -> bool {
        self.debugger.as_ref().is_some_and(|debugger| debugger.reversing)
    }

    pub fn pause_if(&mut self, pause: bool) {
        if let Some(debugger) = &mut self.debugger {
            debugger.paused |= pause;
        }
    }

    /// Acts on a key, and tells whether it was the debugger's and not the game's.
    pub fn debug_key(
        &mut self,
        game: &mut G,
        key: Key,
        state: KeyState,
        shift: bool,
    ) -> Result<bool> {
        let is_live = self.timeline.is_live();
        let is_seeking = self.is_seeking();
        let is_real_time = self.is_real_time();
        let Some(debugger) = &mut self.debugger else { return Ok(false) };
        match (key, state) {
            (Key::F7 | Key::F8 | Key::F9, KeyState::Pressed) if is_real_time => {
                warn("time cannot be bent while the game is online; F5 still shows the timeline");
            }
            (Key::F3, KeyState::Pressed) => debugger.overlay = !debugger.overlay,
            (Key::F5, KeyState::Pressed) => debugger.paused = !debugger.paused,
            (Key::F6, KeyState::Pressed | KeyState::Repeated) => self.step(game, shift)?,
            (Key::F7, KeyState::Pressed) => {
                debugger.speed_exponent = (debugger.speed_exponent - 1).max(-MOST_DOUBLINGS)
            }
            (Key::F8, KeyState::Pressed) => {
                debugger.speed_exponent = (debugger.speed_exponent + 1).min(MOST_DOUBLINGS)
            }
            (Key::F9, KeyState::Pressed) if shift => debugger.reversing = true,
            (Key::F9, KeyState::Pressed) => {
                let ticks = REWIND_SECONDS * u64::from(self.simulation.cx.config.tick_rate);
                self.seek_back(game, ticks, self.after_rewind())?;
            }
            (Key::F9, KeyState::Released) => self.stop_reversing(game)?,
            (Key::F12, KeyState::Pressed) => self.numbered_screenshot(game).unwrap_or_else(warn),
            (Key::F3 | Key::F5 | Key::F6 | Key::F7 | Key::F8 | Key::F9 | Key::F12, _) => {}
            // The game does not get these while it plays recorded input.
            (Key::Escape, KeyState::Pressed) if is_seeking => {
                debugger.paused = true;
                self.seek = None;
            }
            (Key::Enter, KeyState::Pressed) if !is_live && !is_seeking => self.play_from_here()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// F6. Going forwards, its first press only pauses.
    fn step(&mut self, game: &mut G, backwards: bool) -> Result<()> {
        let was_paused = self.is_paused();
        self.pause_if(true);
        if backwards {
            self.seek_back(game, 1, Then::Stay)
        } else if was_paused && !self.is_seeking() && !self.is_over() && self.has_ticks_left() {
            self.tick(game)
        } else {
            Ok(())
        }
    }

    /// Call it too when the window loses the focus, after which no key comes up.
    pub fn stop_reversing(&mut self, game: &mut G) -> Result<()> {
        let Some(debugger) = &mut self.debugger else { return Ok(()) };
        debugger.dragging = false;
        if std::mem::take(&mut debugger.reversing) && !debugger.paused {
            self.seek_back(game, 0, self.after_rewind())?;
        }
        Ok(())
    }

    fn play_from_here(&mut self) -> Result<()> {
        if let Some(debugger) = &mut self.debugger {
            debugger.paused = false;
        }
        self.take_over()
    }

    /// Follows the pointer, in pixels.
    pub fn debug_pointer(&mut self, pixel: Vec2) {
        if let Some(debugger) = &mut self.debugger {
            debugger.pointer = pixel;
        }
    }

    /// Acts on the left button, and tells whether it was meant for the timeline.
    pub fn debug_button(&mut self, game: &mut G, down: bool) -> Result<bool> {
        self.follow_drag(game)?;
        let bar = self.timeline_bar();
        let view = self.view();
        let (Some(debugger), Some(bar)) = (&mut self.debugger, bar) else { return Ok(false) };
        if !down {
            return Ok(std::mem::take(&mut debugger.dragging));
        }
        match bar.hit(&view) {
            None => return Ok(false),
            Some(Hit::Panel) => {}
            Some(Hit::TakeOver) => self.play_from_here()?,
            Some(Hit::Track) => {
                debugger.dragging = true;
                debugger.paused = true;
            }
        }
        Ok(true)
    }

    /// Seeks to where the knob is held. A mouse reports far more often than a seek can follow, so
    /// this is called once a frame.
    pub(super) fn follow_drag(&mut self, game: &mut G) -> Result<()> {
        if let Some(debugger) = &self.debugger
            && debugger.dragging
            && let Some(bar) = self.timeline_bar()
        {
            let tick = bar.tick_at(&self.view());
            if tick != bar.knob() {
                self.seek(game, tick, Then::Stay)?;
            }
        }
        Ok(())
    }

    /// The timeline shows whenever the game is not simply being played.
    pub fn timeline_bar(&self) -> Option<Bar> {
        let debugger = self.debugger.as_ref()?;
        if self.timeline.is_live() && !debugger.paused {
            return None;
        }
        Some(Bar {
            first: self.timeline.first_tick(),
            now: self.ticks(),
            last: self.timeline.last_tick().max(self.ticks()),
            seek: self.seek.map(|seek| (seek.from, seek.target)),
            tick_rate: self.simulation.cx.config.tick_rate,
            is_live: self.timeline.is_live(),
            paused: debugger.paused,
            pointer: debugger.pointer,
        })
    }

    fn numbered_screenshot(&mut self, game: &G) -> Result<()> {
        let folder = self.folder();
        std::fs::create_dir_all(&folder).map_err(unwritable(&folder))?;
        let mut names = (1..).map(|number| folder.join(format!("screenshot-{number}.png")));
        let path = names.find(|path| !path.exists()).expect("the names never end");
        self.screenshot(game, &path)?;
        say(format_args!("saved {}", path.display()));
        Ok(())
    }

    pub(super) fn screenshot(&mut self, game: &G, path: &Path) -> Result<()> {
        let png = Image::encode(&self.picture(game)?)?;
        std::fs::write(path, png).map_err(unwritable(path))
    }
}
