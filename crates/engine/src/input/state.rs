//! What the player is doing in this tick: the questions that a game asks. `apply` keeps the answers
//! up to date.
//!
//! Most questions come down to [`Input::presses_of`], which finds the presses behind a control.

use super::actions::{Action, Actions};
use super::control::sealed::Target;
use super::controller::Seats;
use super::press::{DEAD_ZONE, Press, PressState, analog_keys, without_dead_zone};
use super::text::TextEntry;
use super::touch::Fingers;
use super::touch_controls::{OnScreen, TouchAction};
use super::{
    ANALOGS, Control, Controller, Device, Key, Language, PLAYERS, RIGHT_STICK, STICK, Screen,
    TRIGGERS, Whose,
};
use crate::base::rect::Rect;
use glam::{Vec2, vec2};
use std::collections::BTreeMap;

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
    /// Goes up by one in each tick. It tells `draw` whether something moved in the last one.
    pub(crate) tick: u64,
    /// The length of a tick, in seconds.
    pub(super) dt: f32,

    // Keys and buttons, and what they mean.
    pub(super) presses: Vec<Press>,
    pub(crate) actions: Actions,
    /// What the layout prints on the keys, as far as it is known.
    pub(crate) labels: BTreeMap<Key, String>,
    pub(crate) language: Language,
    /// Ticks since a key was last down.
    pub(super) idle_ticks: u64,

    // Pads, by their slots.
    pub(super) analogs: [[i8; ANALOGS]; PLAYERS],
    pub(super) connected: [bool; PLAYERS],
    pub(super) unplugged: bool,
    pub(crate) dead_zone: Option<f32>,
    pub(crate) rumbles: Vec<Rumble>,

    // Who has which controller, and which was used last.
    pub(crate) seats: Seats,
    /// The controllers that have been used, with the latest last. The mouse counts as the left keys.
    pub(super) used: Vec<(Controller, Device)>,
    pub(super) device: Device,
    pub(super) last_pad: usize,

    // The mouse and the fingers.
    pub(super) pointer: Option<Vec2>,
    /// Whether the mouse has left the window, or the finger that was the pointer has lifted.
    pub(super) pointer_is_away: bool,
    pub(super) motion: Vec2,
    pub(super) wheel: Vec2,
    pub(super) fingers: Fingers,
    /// The mouse while its left button is down. It clicks and drags by the rules of a finger.
    pub(super) mouse: Fingers,
    pub(crate) on_screen: OnScreen,

    // Typing.
    pub(super) text: String,
    pub(crate) entry: TextEntry,

    // The window.
    pub(super) view: Vec2,
    pub(crate) screen: Screen,
    /// Whether it lost the focus in this tick.
    pub(crate) blurred: bool,

    /// Whether the events are from a recording of release 0.1.0, whose menus must work as they did.
    pub(crate) first_release: bool,
}

impl Input {
    pub(crate) fn new(view: Vec2, dt: f32) -> Self {
        Self { view, dt, ..Self::default() }
    }

    /// Whether it is down.
    #[track_caller]
    pub fn held(&self, control: impl Control) -> bool {
        self.presses_of(control).any(PressState::held)
    }

    /// Whether it went down in this tick. Every tap reaches exactly one tick.
    #[track_caller]
    pub fn pressed(&self, control: impl Control) -> bool {
        self.presses_of(control).any(PressState::is_new)
    }

    /// Whether it came up in this tick. Everything does when the window loses the focus, so ask
    /// [`clicked`](Self::clicked) about a click.
    #[track_caller]
    pub fn released(&self, control: impl Control) -> bool {
        // An action with two keys down comes up only with the second.
        let mut presses = self.presses_of(control).peekable();
        presses.peek().is_some() && presses.all(|press| press.released)
    }

    /// True when it is pressed, again after `delay` ticks, and from then on every `interval` ticks.
    #[track_caller]
    pub fn repeated(&self, control: impl Control, delay: u32, interval: u32) -> bool {
        // Of several keys, the one that went down last sets the rhythm.
        let held = self.presses_of(control).filter(|press| press.held());
        let Some(age) = held.map(|press| press.ticks - 1).min() else { return false };
        age == 0 || (age >= delay && (age - delay).is_multiple_of(interval.max(1)))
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

    /// Where the pointer is, while it is over the view. It is `None` once the mouse has left or the
    /// finger has lifted, so it suits a highlight or a preview that follows the pointer.
    pub fn hover(&self) -> Option<Vec2> {
        let pointer = self.pointer?;
        let is_in_view = Rect::at(Vec2::ZERO, self.view).contains(pointer);
        if is_in_view && !self.pointer_is_away { Some(pointer) } else { None }
    }

    /// How far the pointer moved in this tick. While it is locked, this is the mouse's raw motion.
    /// A finger that lands moves it there in one jump, so pan by [`dragged`](Self::dragged).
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
            None if self.device == Device::Pad => Some(Controller::Pad(self.last_pad)),
            None => None,
        };
        if let Some(Controller::Pad(slot)) = pad
            && strength >= 0.0
            && seconds >= 0.0
        {
            self.rumbles.push(Rumble { player: slot, strength, seconds });
        }
    }

    /// Sets how far, from 0 to 0.9, a stick moves in any direction before it counts. It starts at
    /// 0.2.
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

    /// Whether a key on a controller triggers a control for a player.
    fn triggers(
        &self,
        (on, key): (Controller, Key),
        wanted: Wanted,
        player: Option<usize>,
    ) -> bool {
        let Wanted::Action(action) = wanted else {
            return matches!(wanted, Wanted::Key(it) if it == key) && self.seats.counts(on, player);
        };
        let binds = |it| action.keys_on(it).contains(&key) && self.seats.counts(it, player);
        // A key works for the half that has bound it, wherever it lies.
        let on = self.seats.widen(on);
        binds(on) || on.other_half().is_some_and(binds)
    }

    fn key_presses(&self, wanted: Wanted, player: Option<usize>) -> impl Iterator<Item = &Press> {
        self.presses.iter().filter(move |press| {
            !press.spent && self.triggers((press.controller, press.key), wanted, player)
        })
    }

    /// What the on-screen controls do to an action, if the player has the touch screen.
    fn touch_action(&self, name: &str, player: Option<usize>) -> Option<&TouchAction> {
        if !self.seats.counts(Controller::Touch, player) {
            return None;
        }
        self.on_screen.actions.iter().find(|action| action.name == name)
    }

    /// Whether an on-screen control for this name went down in this tick. It need not be an action.
    pub(crate) fn pressed_on_screen(&self, name: &str, player: Option<usize>) -> bool {
        let press = self.touch_action(name, player).and_then(|action| action.press);
        press.is_some_and(PressState::is_new)
    }

    /// All the presses behind a control. For an axis, they are those of both its actions.
    #[track_caller]
    fn presses_of<C: Control>(&self, control: C) -> impl Iterator<Item = PressState> {
        let player = control.player();
        let wanted = match control.target() {
            Target::Key(key) => [None, Some(Wanted::Key(key))],
            Target::Name(name) => {
                let (negative, action) = self.actions.behind(name);
                [negative.map(Wanted::Action), Some(Wanted::Action(action))]
            }
        };
        wanted.into_iter().flatten().flat_map(move |wanted| self.presses_of_one(wanted, player))
    }

    /// The presses of keys behind one key or action, and then that of an on-screen control.
    fn presses_of_one(
        &self,
        wanted: Wanted,
        player: Option<usize>,
    ) -> impl Iterator<Item = PressState> {
        let on_screen = match wanted {
            Wanted::Action(action) => self.touch_action(&action.name, player),
            Wanted::Key(_) => None,
        };
        let of_keys = self.key_presses(wanted, player).map(|press| press.state);
        of_keys.chain(on_screen.and_then(|action| action.press))
    }

    /// How far a key or an action is pressed, from 0 to 1. Of several devices, the deepest counts.
    #[track_caller]
    fn depth(&self, control: impl Control) -> f32 {
        let wanted = self.look_up(control);
        let player = control.player();

        // A plain key or button is all the way down, or not at all.
        let mut presses = self.key_presses(wanted, player);
        let is_down = presses.any(|press| press.state.held() && press.key < Key::StickLeft);
        let mut depth = if is_down { 1.0 } else { 0.0 };

        // Sticks and triggers give what lies between, and so does an on-screen stick.
        for slot in (0..PLAYERS).filter(|&slot| self.analogs[slot] != [0; ANALOGS]) {
            for key in analog_keys() {
                if self.triggers((Controller::Pad(slot), key), wanted, player)
                    && let Some(lean) = self.analog(slot, key)
                {
                    depth = deepest([lean, depth]);
                }
            }
        }
        if let Wanted::Action(action) = wanted
            && let Some(on_screen) = self.touch_action(&action.name, player)
        {
            depth = depth.max(on_screen.depth);
        }
        depth
    }

    /// How far a stick leans towards `key`, or a trigger is pulled; `None` for other keys.
    pub(super) fn analog(&self, slot: usize, key: Key) -> Option<f32> {
        let raw = |channel: u8| f32::from(self.analogs[slot][usize::from(channel)]) / 127.0;
        // The keys from `StickLeft` on are four ways of each stick, and then the two triggers.
        let (channel, way) = match (key as u8).checked_sub(Key::StickLeft as u8)? {
            way @ 0..4 => (STICK, way),
            way @ 4..8 => (RIGHT_STICK, way - 4),
            trigger => return Some(raw(TRIGGERS + trigger - 8)),
        };
        let stick = vec2(raw(channel), raw(channel + 1));
        let stick = without_dead_zone(stick, self.dead_zone.unwrap_or(DEAD_ZONE));
        Some([-stick.x, stick.x, -stick.y, stick.y][usize::from(way)])
    }
}

/// The greatest, and at least 0. Unlike `f32::max`, it never gives -0.
fn deepest(depths: impl IntoIterator<Item = f32>) -> f32 {
    depths.into_iter().fold(0.0, |most, depth| if depth > most { depth } else { most })
}
