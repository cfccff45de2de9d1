//! What the player is doing in this tick.

use super::actions::{Action, Actions};
use super::control::sealed::Target;
use super::controller::Seats;
use super::text::TextEntry;
use super::touch::Fingers;
use super::touch_controls::{OnScreen, Pull};
use super::{
    ANALOGS, Control, Controller, Device, Event, Key, Language, PLAYERS, RIGHT_STICK, STICK,
    Screen, TRIGGERS, TouchPhase, Whose,
};
use glam::{Vec2, vec2};
use std::collections::BTreeMap;

/// A stick counts as pressed past the first value, until it falls under the second.
pub(super) const PRESS: (f32, f32) = (0.5, 0.35);
pub(super) const DEAD_ZONE: f32 = 0.2;

/// The life of one press, of a key or of an on-screen control.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Stroke {
    /// 1 in the tick of the press.
    ticks: u32,
    pub released: bool,
}

impl Stroke {
    pub const NEW: Self = Self { ticks: 1, released: false };

    /// What it is in the next tick.
    pub fn older(self) -> Option<Self> {
        (!self.released).then_some(Self { ticks: self.ticks.saturating_add(1), ..self })
    }

    /// A tap that began and ended within this tick is held for it, so that it has some effect.
    fn held(self) -> bool {
        !self.released || self.ticks == 1
    }
}

#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Press {
    /// For the keyboard, the half on which the key lies.
    pub controller: Controller,
    pub key: Key,
    stroke: Stroke,
    /// Whether a player joined by it, so that it means nothing else for as long as it is down.
    pub spent: bool,
}

impl Press {
    pub fn is_new(&self) -> bool {
        self.stroke.ticks == 1 && !self.spent
    }

    pub fn is_on(&self, controller: Controller) -> bool {
        self.controller == controller
            || controller == Controller::Keyboard && self.controller.other_half().is_some()
    }
}

/// A control whose action, if it names one, has been looked up.
#[derive(Clone, Copy)]
enum Wanted<'a> {
    Key(Key),
    Action(&'a Action),
}

#[cfg_attr(not(feature = "gamepad"), allow(dead_code, reason = "only pads rumble"))]
#[derive(Clone, Copy)]
pub(crate) struct Rumble {
    /// The slot of the pad.
    pub player: usize,
    pub strength: f32,
    pub seconds: f32,
}

/// The keyboard, the mouse, the pads and the touch screen, as of this tick.
///
/// Each question takes a [`Control`]: a [`Key`], an action named by
/// [`Context::bind`](crate::Context::bind), or an axis, which counts as down while either of its two
/// actions is. A name that was never bound is a panic.
///
/// ```
/// # use engine::prelude::*;
/// # fn update(cx: &mut Context) {
/// if cx.input.pressed(Key::Space) || cx.input.held("fire") { /* ... */ }
/// # }
/// ```
#[derive(Clone, Default)]
pub struct Input {
    pub(super) presses: Vec<Press>,
    analogs: [[i8; ANALOGS]; PLAYERS],
    connected: [bool; PLAYERS],
    unplugged: bool,
    pub(crate) dead_zone: Option<f32>,
    pub(super) device: Device,
    last_pad: usize,
    pub(crate) seats: Seats,
    /// The controllers that have been used, with the latest last. The mouse counts as the left keys.
    pub(super) used: Vec<(Controller, Device)>,
    pub(super) fingers: Fingers,
    pub(crate) on_screen: OnScreen,
    pub(crate) screen: Screen,
    /// The size of the view, and the length of a tick in seconds.
    pub(super) view: Vec2,
    dt: f32,
    text: String,
    pub(super) pointer: Option<Vec2>,
    motion: Vec2,
    wheel: Vec2,
    /// Goes up by one in each tick. It tells `draw` whether something moved in the last one.
    pub(crate) tick: u64,
    /// Whether the window lost the focus in this tick.
    pub(crate) blurred: bool,
    /// Ticks since a key was last down.
    idle_ticks: u64,
    /// Whether the events are from a recording of release 0.1.0, whose menus must work as they did.
    pub(crate) first_release: bool,
    pub(crate) entry: TextEntry,
    pub(crate) language: Language,
    pub(crate) labels: BTreeMap<Key, String>,
    pub(crate) actions: Actions,
    pub(crate) rumbles: Vec<Rumble>,
}

impl Input {
    pub(crate) fn new(view: Vec2, dt: f32) -> Self {
        Self { view, dt, ..Self::default() }
    }

    /// Whether it is down.
    #[track_caller]
    pub fn held(&self, control: impl Control) -> bool {
        self.strokes(control).any(Stroke::held)
    }

    /// Whether it went down in this tick. Every tap reaches exactly one tick.
    #[track_caller]
    pub fn pressed(&self, control: impl Control) -> bool {
        self.strokes(control).any(|stroke| stroke.ticks == 1)
    }

    /// Whether it came up in this tick.
    #[track_caller]
    pub fn released(&self, control: impl Control) -> bool {
        let mut strokes = self.strokes(control).peekable();
        strokes.peek().is_some() && strokes.all(|stroke| stroke.released)
    }

    /// True when it is pressed, again after `delay` ticks, and from then on every `interval` ticks.
    #[track_caller]
    pub fn repeated(&self, control: impl Control, delay: u32, interval: u32) -> bool {
        let age = self.strokes(control).filter(|it| it.held()).map(|it| it.ticks - 1).min();
        age.is_some_and(|age| {
            age == 0 || age >= delay && (age - delay).is_multiple_of(interval.max(1))
        })
    }

    /// How far it is pressed, from 0 to 1: a stick or a trigger gives what lies between. An axis
    /// runs from -1 to 1.
    #[track_caller]
    pub fn value(&self, control: impl Control) -> f32 {
        let target = control.target();
        if let Target::Name(name) = target
            && let Some(ends) = self.actions.axis(name)
        {
            let [low, high] = ends.map(|end| self.depth(Whose(control.player(), end)));
            return high - low;
        }
        self.depth(control)
    }

    /// Where the arrows, WASD, the D-pad, the left stick or the on-screen stick point, with y down.
    /// It is at most 1 long.
    pub fn direction(&self) -> Vec2 {
        self.direction_of(None)
    }

    pub(super) fn direction_of(&self, player: Option<usize>) -> Vec2 {
        use Key::*;
        let depth = |keys: [Key; 4]| deepest(keys.map(|key| self.depth(Whose(player, key))));
        let x = depth([Right, D, PadRight, StickRight]) - depth([Left, A, PadLeft, StickLeft]);
        let y = depth([Down, S, PadDown, StickDown]) - depth([Up, W, PadUp, StickUp]);
        let has_touch = self.seats.counts(Controller::Touch, player);
        let on_screen = if has_touch { self.on_screen.direction } else { Vec2::ZERO };
        (vec2(x, y) + on_screen).clamp_length_max(1.0)
    }

    /// The key that went down in this tick, if any did: for "press any key" and for rebinding.
    pub fn any_pressed(&self) -> Option<Key> {
        self.of(None).any_pressed()
    }

    /// For how many ticks no key, button or finger has been down. After a game over, wait for this
    /// to grow before a menu takes the keys that a player is still hammering.
    pub fn idle_ticks(&self) -> u64 {
        self.idle_ticks
    }

    /// The text typed or pasted in this tick, by the player's layout, without control characters.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where the pointer is, in logical units. [`Camera::to_world`](crate::Camera::to_world) takes
    /// it through a camera.
    pub fn pointer(&self) -> Vec2 {
        self.pointer.unwrap_or_default()
    }

    /// How far the pointer moved in this tick. While it is locked, this is the mouse's raw motion.
    pub fn motion(&self) -> Vec2 {
        self.motion
    }

    /// How far the wheel turned in this tick, in lines. Away from the player is positive y.
    pub fn wheel(&self) -> Vec2 {
        self.wheel
    }

    /// The kind of device that was used last.
    pub fn device(&self) -> Device {
        self.device
    }

    /// Whether a player, from 0 to 3, has a pad that is plugged in. A pad keeps its slot, and so its
    /// player, while others come and go.
    pub fn connected(&self, player: usize) -> bool {
        self.seats.controllers(player).any(|it| it.is_pad() && self.is_present(it))
    }

    pub(crate) fn is_present(&self, controller: Controller) -> bool {
        if let Controller::Pad(slot) = controller { self.connected[slot] } else { true }
    }

    /// Whether a pad was unplugged in this tick.
    pub fn unplugged(&self) -> bool {
        self.unplugged
    }

    /// Shakes a player's pad or, for `None`, the pad in use if a pad is. `strength` is 0 to 1.
    pub fn rumble(&mut self, player: Option<usize>, strength: f32, seconds: f32) {
        let pad = match player {
            Some(player) => self.player(player).pad(),
            None => (self.device == Device::Pad).then_some(Controller::Pad(self.last_pad)),
        };
        if let Some(Controller::Pad(slot)) = pad.filter(|_| strength >= 0.0 && seconds >= 0.0) {
            self.rumbles.push(Rumble { player: slot, strength, seconds });
        }
    }

    /// Sets how far, from 0 to 0.9, a stick moves in any direction before it counts. It starts at 0.2.
    pub fn set_dead_zone(&mut self, radius: f32) {
        self.dead_zone = Some(if radius > 0.0 { radius.min(0.9) } else { 0.0 });
    }

    #[track_caller]
    fn look_up(&self, control: impl Control) -> Wanted<'_> {
        match control.target() {
            Target::Key(key) => Wanted::Key(key),
            Target::Name(name) => Wanted::Action(self.actions.get(name)),
        }
    }

    /// Whether a key on a controller works a control for a player.
    fn works(&self, (on, key): (Controller, Key), wanted: Wanted, player: Option<usize>) -> bool {
        let Wanted::Action(action) = wanted else {
            return matches!(wanted, Wanted::Key(it) if it == key) && self.seats.counts(on, player);
        };
        let binds = |it| action.keys_on(it).contains(&key) && self.seats.counts(it, player);
        // A key works for the half that has bound it, wherever it lies.
        let on = self.seats.widen(on);
        binds(on) || on.other_half().is_some_and(binds)
    }

    fn key_presses(&self, wanted: Wanted, player: Option<usize>) -> impl Iterator<Item = &Press> {
        let works = move |it: &&Press| self.works((it.controller, it.key), wanted, player);
        self.presses.iter().filter(|press| !press.spent).filter(works)
    }

    /// What the on-screen controls do to an action.
    fn pull(&self, action: &str, player: Option<usize>) -> Option<&Pull> {
        let pull = self.on_screen.pulls.iter().find(|pull| pull.action == action);
        pull.filter(|_| self.seats.counts(Controller::Touch, player))
    }

    /// Whether an on-screen control for this name went down in this tick. It need not be an action.
    pub(crate) fn pressed_on_screen(&self, name: &str, player: Option<usize>) -> bool {
        let stroke = self.pull(name, player).and_then(|pull| pull.stroke);
        stroke.is_some_and(|stroke| stroke.ticks == 1)
    }

    #[track_caller]
    fn strokes<C: Control>(&self, control: C) -> impl Iterator<Item = Stroke> {
        let player = control.player();
        let (negative, wanted) = match control.target() {
            Target::Key(key) => (None, Wanted::Key(key)),
            Target::Name(name) => {
                let (negative, action) = self.actions.behind(name);
                (negative.map(Wanted::Action), Wanted::Action(action))
            }
        };
        negative.into_iter().chain([wanted]).flat_map(move |it| self.strokes_of(it, player))
    }

    fn strokes_of(&self, wanted: Wanted, player: Option<usize>) -> impl Iterator<Item = Stroke> {
        let on_screen = match wanted {
            Wanted::Action(action) => self.pull(&action.name, player).and_then(|pull| pull.stroke),
            Wanted::Key(_) => None,
        };
        self.key_presses(wanted, player).map(|press| press.stroke).chain(on_screen)
    }

    #[track_caller]
    fn depth(&self, control: impl Control) -> f32 {
        let (wanted, player) = (self.look_up(control), control.player());
        let mut presses = self.key_presses(wanted, player);
        let mut depth = f32::from(presses.any(|it| it.stroke.held() && it.key < Key::StickLeft));
        for slot in (0..PLAYERS).filter(|&slot| self.analogs[slot] != [0; ANALOGS]) {
            let works = |&key: &Key| self.works((Controller::Pad(slot), key), wanted, player);
            let leans = analog_keys().filter(works).filter_map(|key| self.analog(slot, key));
            depth = deepest(leans.chain([depth]));
        }
        if let Wanted::Action(action) = wanted
            && let Some(pull) = self.pull(&action.name, player)
        {
            depth = depth.max(pull.depth);
        }
        depth
    }

    /// How far a stick leans towards `key`, or a trigger is pulled; `None` for other keys.
    fn analog(&self, player: usize, key: Key) -> Option<f32> {
        let raw = |channel: u8| f32::from(self.analogs[player][usize::from(channel)]) / 127.0;
        let (channel, way) = match (key as u8).checked_sub(Key::StickLeft as u8)? {
            way @ 0..4 => (STICK, way),
            way @ 4..8 => (RIGHT_STICK, way - 4),
            trigger => return Some(raw(TRIGGERS + trigger - 8)),
        };
        let stick = vec2(raw(channel), raw(channel + 1));
        let stick = without_dead_zone(stick, self.dead_zone.unwrap_or(DEAD_ZONE));
        Some([-stick.x, stick.x, -stick.y, stick.y][usize::from(way)])
    }

    /// Moves on to the tick that has these events.
    pub(crate) fn advance(&mut self, events: &[Event]) {
        self.presses
            .retain_mut(|press| press.stroke.older().map(|older| press.stroke = older).is_some());
        self.fingers.begin_tick(self.dt);
        self.tick += 1;
        self.blurred = events.contains(&Event::Focus(false));
        self.text.clear();
        self.entry.advance();
        self.rumbles.clear();
        (self.motion, self.wheel, self.unplugged) = (Vec2::ZERO, Vec2::ZERO, false);
        events.iter().for_each(|event| self.apply(event));
        self.fingers.end_tick(self.dt);
        self.work_controls();
        let is_idle = self.presses.is_empty() && self.fingers.all.is_empty();
        self.idle_ticks = if is_idle { self.idle_ticks + 1 } else { 0 };
    }

    fn apply(&mut self, event: &Event) {
        match *event {
            Event::Key { player: 0, key, down } if key.device() != Device::Pad => {
                self.set(Controller::half_with(key), key, down);
            }
            Event::Key { player, key, down } => self.set(Controller::Pad(player.into()), key, down),
            Event::Analog { player, channel, value } => {
                self.analogs[usize::from(player)][usize::from(channel)] = value;
                let pad = Controller::Pad(player.into());
                for key in analog_keys() {
                    match self.analog(player.into(), key) {
                        Some(depth) if depth > PRESS.0 => self.set(pad, key, true),
                        Some(depth) if depth < PRESS.1 => self.set(pad, key, false),
                        _ => {}
                    }
                }
            }
            Event::Pad { player, connected } => {
                let was = std::mem::replace(&mut self.connected[usize::from(player)], connected);
                if was && !connected {
                    self.unplugged = true;
                    self.analogs[usize::from(player)] = [0; ANALOGS];
                    let pad = Controller::Pad(player.into());
                    self.release(|press| press.controller == pad);
                    self.used.retain(|used| used.0 != pad);
                    if self.device == Device::Pad && self.last_pad == usize::from(player) {
                        self.device = Device::Keyboard;
                    }
                }
            }
            Event::Focus(false) | Event::Release => {
                if *event == Event::Release {
                    // The player takes over from a recording.
                    self.first_release = false;
                    self.entry.composing.clear();
                }
                self.analogs = Default::default();
                self.release(|_| true);
                self.fingers.cancel_all();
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
            }
            Event::Motion(by) => {
                self.motion += by;
                self.note_use(Controller::LeftKeys, Device::Mouse);
            }
            Event::Wheel(by) => self.wheel += by,
            _ => {}
        }
    }

    /// Tells whether it moved. The first report only says where it is.
    fn move_pointer(&mut self, now: Vec2) -> bool {
        let before = self.pointer.replace(now).unwrap_or(now);
        self.motion += now - before;
        before != now
    }

    fn touch(&mut self, slot: u8, phase: TouchPhase, position: Vec2) {
        let (claim, point) = (self.claim_at(position), self.units_per_point());
        let Some(finger) = self.fingers.apply(slot, phase, position, claim, point) else { return };
        self.note_use(Controller::Touch, Device::Mouse);
        if finger.is_pointer {
            self.move_pointer(finger.touch.position);
            self.set(Controller::Touch, Key::MouseLeft, !finger.touch.ended);
        }
    }

    fn set(&mut self, controller: Controller, key: Key, down: bool) {
        let this = |press: &Press| (press.controller, press.key) == (controller, key);
        if !down {
            self.release(this);
        } else if !self.presses.iter().any(|press| this(press) && !press.stroke.released) {
            self.presses.push(Press { controller, key, stroke: Stroke::NEW, spent: false });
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
            press.stroke.released = true;
        }
    }
}

/// The directions of the sticks, and the triggers.
fn analog_keys() -> impl Iterator<Item = Key> {
    Key::ALL.iter().copied().skip_while(|&key| key < Key::StickLeft)
}

/// The greatest, and at least 0. Unlike `f32::max`, it never gives -0.
fn deepest(depths: impl IntoIterator<Item = f32>) -> f32 {
    depths.into_iter().fold(0.0, |most, depth| if depth > most { depth } else { most })
}

/// Shortens a stick's lean so that it starts from 0 at the rim of a round dead zone.
pub(super) fn without_dead_zone(stick: Vec2, radius: f32) -> Vec2 {
    let live = ((stick.length() - radius) / (1.0 - radius)).clamp(0.0, 1.0);
    stick.normalize_or_zero() * live
}
