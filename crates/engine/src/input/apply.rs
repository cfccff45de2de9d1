//! Takes a tick's events into [`Input`]. Start at [`Input::advance`].

use super::press::{PRESS_DEPTH, Press, PressState, RELEASE_DEPTH, analog_keys};
use super::{ANALOGS, Controller, Device, Event, Input, Key, TouchPhase};
use glam::Vec2;

impl Input {
    /// Moves on to the tick that has these events.
    pub(crate) fn advance(&mut self, events: &[Event]) {
        // Forget what was true of the last tick alone.
        self.tick += 1;
        self.presses.retain_mut(|press| {
            let Some(older) = press.state.older() else { return false };
            press.state = older;
            true
        });
        self.fingers.begin_tick(self.dt);
        self.mouse.begin_tick(self.dt);
        self.text.clear();
        self.entry.advance();
        self.rumbles.clear();
        self.motion = Vec2::ZERO;
        self.wheel = Vec2::ZERO;
        self.unplugged = false;

        for event in events {
            self.apply(event);
        }

        // Work out what follows from the events as a whole.
        self.blurred = events.contains(&Event::Focus(false));
        self.fingers.end_tick(self.dt);
        self.mouse.end_tick(self.dt);
        self.apply_touch_controls();
        let is_idle = self.presses.is_empty() && self.fingers.all.is_empty();
        self.idle_ticks = if is_idle { self.idle_ticks + 1 } else { 0 };
    }

    fn apply(&mut self, event: &Event) {
        match *event {
            Event::Key { player: 0, key, down } if key.device() != Device::Pad => {
                self.set(Controller::half_with(key), key, down);
                if key == Key::MouseLeft {
                    self.follow_mouse(if down { TouchPhase::Down } else { TouchPhase::Up });
                }
            }
            Event::Key { player, key, down } => self.set(Controller::Pad(player.into()), key, down),
            Event::Analog { player, channel, value } => self.lean(player.into(), channel, value),
            Event::Pad { player, connected: true } => self.connected[usize::from(player)] = true,
            Event::Pad { player, connected: false } => self.unplug(player.into()),
            Event::Focus(false) | Event::Release => {
                if *event == Event::Release {
                    // The player takes over from a recording.
                    self.first_release = false;
                    self.entry.composing.clear();
                }
                self.analogs = Default::default();
                self.release(|_| true);
                self.pointer_is_away |= self.using_touch();
                self.fingers.cancel_all();
                self.mouse.cancel_all();
            }
            Event::Text(character) => self.text.push(character),
            Event::Composing(ref text) => self.entry.composing.clone_from(text),
            Event::Finger(true) => self.note_use(Controller::Touch, Device::Mouse),
            Event::Finger(false) => self.used.retain(|used| used.0 != Controller::Touch),
            Event::Touch { finger, phase, position } => self.touch(finger, phase, position),
            Event::Screen(screen) => self.screen = screen,
            Event::View(size) => self.view = size,
            Event::FirstRelease => self.first_release = true,
            Event::Label(key, character) => drop(self.labels.insert(key, character.into())),
            Event::Pointer(now) => {
                let moved = self.move_pointer(now);
                if moved {
                    self.note_use(Controller::LeftKeys, Device::Mouse);
                }
                self.follow_mouse(TouchPhase::Move);
            }
            Event::PointerLeft => self.pointer_is_away = true,
            Event::Motion(by) => {
                self.motion += by;
                self.note_use(Controller::LeftKeys, Device::Mouse);
            }
            Event::Wheel(by) => self.wheel += by,
            _ => {}
        }
    }

    /// Moves a stick or a trigger, which presses or releases the keys that stand for it.
    fn lean(&mut self, slot: usize, channel: u8, value: i8) {
        self.analogs[slot][usize::from(channel)] = value;
        for key in analog_keys() {
            match self.analog(slot, key) {
                Some(depth) if depth > PRESS_DEPTH => self.set(Controller::Pad(slot), key, true),
                Some(depth) if depth < RELEASE_DEPTH => self.set(Controller::Pad(slot), key, false),
                _ => {}
            }
        }
    }

    /// A pad that is pulled out lets go of all that it held.
    fn unplug(&mut self, slot: usize) {
        if !self.connected[slot] {
            return;
        }
        let pad = Controller::Pad(slot);
        self.connected[slot] = false;
        self.unplugged = true;
        self.analogs[slot] = [0; ANALOGS];
        self.release(|press| press.controller == pad);
        self.used.retain(|used| used.0 != pad);
        if self.device == Device::Pad && self.last_pad == slot {
            self.device = Device::Keyboard;
        }
    }

    /// Tells whether it moved. The first report only says where it is.
    fn move_pointer(&mut self, now: Vec2) -> bool {
        let before = self.pointer.replace(now).unwrap_or(now);
        self.motion += now - before;
        self.pointer_is_away = false;
        before != now
    }

    fn follow_mouse(&mut self, phase: TouchPhase) {
        let position = self.pointer();
        let point = self.units_per_point();
        self.mouse.apply(0, phase, position, None, point);
    }

    fn touch(&mut self, slot: u8, phase: TouchPhase, position: Vec2) {
        let claim = self.claim_at(position);
        let point = self.units_per_point();
        let Some(finger) = self.fingers.apply(slot, phase, position, claim, point) else { return };
        self.note_use(Controller::Touch, Device::Mouse);
        if finger.is_pointer {
            self.move_pointer(finger.touch.position);
            self.pointer_is_away = finger.touch.ended;
            self.set(Controller::Touch, Key::MouseLeft, !finger.touch.ended);
        }
    }

    /// Puts a key down, unless it is down already, or lets it go.
    fn set(&mut self, controller: Controller, key: Key, down: bool) {
        let this = |press: &Press| (press.controller, press.key) == (controller, key);
        if !down {
            self.release(this);
        } else if !self.presses.iter().any(|press| this(press) && !press.state.released) {
            self.presses.push(Press { controller, key, state: PressState::NEW, spent: false });
            // A phone's own keyboard sends keys too, and its player has not stopped using touch.
            let is_typed_on_screen = key.device() == Device::Keyboard
                && self.entry.was_wanted
                && self.screen.has_keyboard
                && self.using_touch();
            if !is_typed_on_screen {
                self.note_use(controller, key.device());
            }
        }
    }

    fn note_use(&mut self, controller: Controller, device: Device) {
        self.used.retain(|used| used.0 != controller);
        self.used.push((controller, device));
        self.device = device;
        if let Controller::Pad(slot) = controller {
            self.last_pad = slot;
        }
    }

    fn release(&mut self, which: impl Fn(&Press) -> bool) {
        for press in self.presses.iter_mut().filter(|press| which(press)) {
            press.state.released = true;
        }
    }
}
