//! What the player is doing in this tick.

use super::actions::Actions;
use super::control::sealed::Target;
use super::text::TextEntry;
use super::{
    ANALOGS, Control, Device, Event, Key, Language, PLAYERS, RIGHT_STICK, STICK, TRIGGERS,
};
use glam::{Vec2, vec2};
use std::collections::BTreeMap;

/// A stick counts as pressed past the first value, until it falls under the second.
const PRESS: (f32, f32) = (0.5, 0.35);

#[derive(Clone, Copy)]
struct Press {
    player: u8,
    key: Key,
    /// 1 in the tick of the press.
    ticks: u32,
    released: bool,
}

impl Press {
    /// A tap that began and ended within this tick is held for it, so that it has some effect.
    fn held(&self) -> bool {
        !self.released || self.ticks == 1
    }
}

#[cfg_attr(not(feature = "gamepad"), allow(dead_code, reason = "only pads rumble"))]
#[derive(Clone, Copy)]
pub(crate) struct Rumble {
    pub player: usize,
    pub strength: f32,
    pub seconds: f32,
}

/// The keyboard, the mouse and the pads, as of this tick.
///
/// Each question takes a [`Control`]: a [`Key`], or an action named by
/// [`Context::bind`](crate::Context::bind). An action that was never named is a panic.
///
/// ```
/// # use engine::prelude::*;
/// # fn update(cx: &mut Context) {
/// if cx.input.pressed(Key::Space) || cx.input.held("fire") { /* ... */ }
/// # }
/// ```
#[derive(Clone, Default)]
pub struct Input {
    presses: Vec<Press>,
    analogs: [[i8; ANALOGS]; PLAYERS],
    connected: [bool; PLAYERS],
    unplugged: bool,
    pub(crate) dead_zone: Option<f32>,
    device: Device,
    last_pad: usize,
    text: String,
    pointer: Option<Vec2>,
    motion: Vec2,
    wheel: Vec2,
    /// Goes up by one in each tick. It tells `draw` whether something moved in the last one.
    pub(crate) tick: u64,
    /// Whether the window lost the focus in this tick.
    pub(crate) blurred: bool,
    /// Ticks since a key was last down.
    idle_ticks: u64,
    /// Whether the pointer is a finger.
    pub(crate) finger: bool,
    /// Whether the events are from a recording of release 0.1.0, whose menus must work as they did.
    pub(crate) first_release: bool,
    pub(crate) entry: TextEntry,
    pub(crate) language: Language,
    pub(crate) labels: BTreeMap<Key, String>,
    pub(crate) actions: Actions,
    pub(crate) rumbles: Vec<Rumble>,
}

impl Input {
    /// Whether it is down.
    #[track_caller]
    pub fn held(&self, control: impl Control) -> bool {
        self.presses(&control).any(Press::held)
    }

    /// Whether it went down in this tick. Every tap reaches exactly one tick.
    #[track_caller]
    pub fn pressed(&self, control: impl Control) -> bool {
        self.presses(&control).any(|press| press.ticks == 1)
    }

    /// Whether it came up in this tick.
    #[track_caller]
    pub fn released(&self, control: impl Control) -> bool {
        let mut presses = self.presses(&control).peekable();
        presses.peek().is_some() && presses.all(|press| press.released)
    }

    /// True when it is pressed, again after `delay` ticks, and from then on every `interval` ticks.
    #[track_caller]
    pub fn repeated(&self, control: impl Control, delay: u32, interval: u32) -> bool {
        let age = self.presses(&control).filter(|p| p.held()).map(|p| p.ticks - 1).min();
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
            let [low, high] = ends.map(|end| self.depth(self.actions.keys(end), control.player()));
            return high - low;
        }
        self.depth(self.keys(&target), control.player())
    }

    /// Where the arrows, WASD, the D-pad or the left stick point, with y down. It is at most 1 long.
    pub fn direction(&self) -> Vec2 {
        use Key::*;
        let depth = |keys: [Key; 4]| self.depth(&keys, None);
        let x = depth([Right, D, PadRight, StickRight]) - depth([Left, A, PadLeft, StickLeft]);
        let y = depth([Down, S, PadDown, StickDown]) - depth([Up, W, PadUp, StickUp]);
        vec2(x, y).clamp_length_max(1.0)
    }

    /// The key that went down in this tick, if any did: for "press any key" and for rebinding.
    pub fn any_pressed(&self) -> Option<Key> {
        self.presses.iter().find(|press| press.ticks == 1).map(|press| press.key)
    }

    /// For how many ticks no key or button has been down. After a game over, wait for this to grow
    /// before a menu takes the keys that a player is still hammering.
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

    /// What to call a control on screen. For an action, that is its key on the device in use.
    #[track_caller]
    pub fn label(&self, control: impl Control) -> &str {
        let target = control.target();
        let keys = self.keys(&target);
        let on = |device| keys.iter().find(|key| key.device() == device);
        on(self.device)
            .or(on(Device::Keyboard))
            .or(keys.first())
            .map_or("", |&key| self.key_label(key))
    }

    /// What to call a key on screen: what the player's layout prints on it, once that is known.
    pub fn key_label(&self, key: Key) -> &str {
        let printed = self.labels.get(&key).map(String::as_str);
        printed.or(self.language.key(key)).unwrap_or(key.label())
    }

    /// Whether a player, from 0 to 3, has a pad. A pad keeps its slot while others come and go.
    pub fn connected(&self, player: usize) -> bool {
        self.connected.get(player) == Some(&true)
    }

    /// Whether a pad was unplugged in this tick.
    pub fn unplugged(&self) -> bool {
        self.unplugged
    }

    /// Shakes a player's pad or, for `None`, the pad in use if a pad is. `strength` is 0 to 1.
    pub fn rumble(&mut self, player: Option<usize>, strength: f32, seconds: f32) {
        let player = player.or((self.device == Device::Pad).then_some(self.last_pad));
        let player = player.filter(|_| strength >= 0.0 && seconds >= 0.0);
        self.rumbles.extend(player.map(|player| Rumble { player, strength, seconds }));
    }

    /// Sets how far, from 0 to 0.9, a stick moves in any direction before it counts. It starts at 0.2.
    pub fn set_dead_zone(&mut self, radius: f32) {
        self.dead_zone = Some(if radius > 0.0 { radius.min(0.9) } else { 0.0 });
    }

    #[track_caller]
    fn keys<'a>(&'a self, target: &'a Target<'_>) -> &'a [Key] {
        match target {
            Target::Key(key) => std::slice::from_ref(key),
            Target::Name(name) => self.actions.keys(name),
        }
    }

    #[track_caller]
    fn presses<'a>(&'a self, control: &'a impl Control) -> impl Iterator<Item = &'a Press> {
        let (one, many) = match control.target() {
            Target::Key(key) => (Some(key), &[][..]),
            Target::Name(name) => (None, self.actions.keys(name)),
        };
        self.presses.iter().filter(move |press| {
            (one == Some(press.key) || many.contains(&press.key))
                && control.player().is_none_or(|player| player == usize::from(press.player))
        })
    }

    fn depth(&self, keys: &[Key], player: Option<usize>) -> f32 {
        let players = (0..PLAYERS).filter(|&p| player.is_none_or(|player| player == p));
        let depths = players.flat_map(|p| keys.iter().map(move |&key| (p, key))).map(|(p, key)| {
            self.analog(p, key).unwrap_or_else(|| f32::from(self.held(super::Player(p, key))))
        });
        depths.fold(0.0, |most, depth| if depth > most { depth } else { most })
    }

    /// How far a stick leans towards `key`, or a trigger is pulled; `None` for other keys.
    fn analog(&self, player: usize, key: Key) -> Option<f32> {
        let raw = |channel: u8| f32::from(self.analogs[player][usize::from(channel)]) / 127.0;
        let (channel, way) = match (key as u8).checked_sub(Key::StickLeft as u8)? {
            way @ 0..4 => (STICK, way),
            way @ 4..8 => (RIGHT_STICK, way - 4),
            trigger => return Some(raw(TRIGGERS + trigger - 8)),
        };
        let (stick, dead) = (vec2(raw(channel), raw(channel + 1)), self.dead_zone.unwrap_or(0.2));
        let live = ((stick.length() - dead) / (1.0 - dead)).clamp(0.0, 1.0);
        let stick = stick.normalize_or_zero() * live;
        Some([-stick.x, stick.x, -stick.y, stick.y][usize::from(way)])
    }

    /// Moves on to the tick that has these events.
    pub(crate) fn advance(&mut self, events: &[Event]) {
        self.presses.retain(|press| !press.released);
        self.presses.iter_mut().for_each(|press| press.ticks = press.ticks.saturating_add(1));
        self.tick += 1;
        self.blurred = events.contains(&Event::Focus(false));
        self.text.clear();
        self.entry.advance();
        self.rumbles.clear();
        (self.motion, self.wheel, self.unplugged) = (Vec2::ZERO, Vec2::ZERO, false);
        events.iter().for_each(|event| self.apply(event));
        self.idle_ticks = if self.presses.is_empty() { self.idle_ticks + 1 } else { 0 };
    }

    fn apply(&mut self, event: &Event) {
        match *event {
            Event::Key { player, key, down } => self.set(player, key, down),
            Event::Analog { player, channel, value } => {
                self.analogs[usize::from(player)][usize::from(channel)] = value;
                for &key in Key::ALL.iter().filter(|&&key| key >= Key::StickLeft) {
                    match self.analog(player.into(), key) {
                        Some(depth) if depth > PRESS.0 => self.set(player, key, true),
                        Some(depth) if depth < PRESS.1 => self.set(player, key, false),
                        _ => {}
                    }
                }
            }
            Event::Pad { player, connected } => {
                let was = std::mem::replace(&mut self.connected[usize::from(player)], connected);
                if was && !connected {
                    self.unplugged = true;
                    self.analogs[usize::from(player)] = [0; ANALOGS];
                    self.release(|press| {
                        press.player == player && press.key.device() == Device::Pad
                    });
                    if self.device == Device::Pad && self.last_pad == usize::from(player) {
                        self.device = Device::Keyboard;
                    }
                }
            }
            Event::Focus(false) | Event::Release => {
                if *event == Event::Release {
                    // The player takes over from a recording.
                    self.first_release = false;
                    self.finger = false;
                    self.entry.composing.clear();
                }
                self.analogs = Default::default();
                self.release(|_| true);
            }
            Event::Text(character) => self.text.push(character),
            Event::Composing(ref text) => self.entry.composing.clone_from(text),
            Event::Finger(finger) => self.finger = finger,
            Event::FirstRelease => self.first_release = true,
            Event::Label(key, character) => drop(self.labels.insert(key, character.into())),
            Event::Pointer(now) => {
                // The first report says where the pointer is, not that it moved.
                if let Some(before) = self.pointer.replace(now).filter(|&before| before != now) {
                    self.motion += now - before;
                    self.device = Device::Mouse;
                }
            }
            Event::Motion(by) => (self.motion, self.device) = (self.motion + by, Device::Mouse),
            Event::Wheel(by) => self.wheel += by,
            _ => {}
        }
    }

    fn set(&mut self, player: u8, key: Key, down: bool) {
        let this = |press: &Press| (press.player, press.key) == (player, key);
        if !down {
            self.release(this);
        } else if !self.presses.iter().any(|press| this(press) && !press.released) {
            self.presses.push(Press { player, key, ticks: 1, released: false });
            self.device = key.device();
            if self.device == Device::Pad {
                self.last_pad = player.into();
            }
        }
    }

    fn release(&mut self, which: impl Fn(&Press) -> bool) {
        self.presses
            .iter_mut()
            .filter(|press| which(press))
            .for_each(|press| press.released = true);
    }
}
