//! Gives devices to players, and tells what one player does.

use super::controller::Seats;
use super::press::Press;
use super::{Controller, Device, Input, Key, PLAYERS};
use glam::Vec2;

/// What one player does, as [`Input::player`] gives it. For a key or an action, ask the input itself
/// about a [`Player`](super::Player).
#[derive(Clone, Copy)]
pub struct PlayerInput<'a> {
    pub(crate) input: &'a Input,
    /// `None` stands for anybody, with any device.
    pub(crate) player: Option<usize>,
}

impl Input {
    /// One player's direction, menu keys and devices.
    pub fn player(&self, player: usize) -> PlayerInput<'_> {
        self.of(Some(player))
    }

    pub(crate) fn of(&self, player: Option<usize>) -> PlayerInput<'_> {
        PlayerInput { input: self, player }
    }

    /// Gives a player these controllers and no others. Whoever had one of them loses it.
    ///
    /// At the start, player 0 has the keyboard, the touch screen and pad 0, and each other player
    /// has the pad of their own number.
    ///
    /// ```
    /// use engine::Controller::{LeftKeys, Pad, RightKeys};
    /// # fn load(cx: &mut engine::Context) {
    /// cx.input.assign(0, &[LeftKeys, Pad(0)]);
    /// cx.input.assign(1, &[RightKeys, Pad(1)]);
    /// # }
    /// ```
    ///
    /// # Panics
    /// If the player or a pad is not from 0 to 3.
    #[track_caller]
    pub fn assign(&mut self, player: usize, controllers: &[Controller]) {
        self.seats.assign(player, controllers);
    }

    /// Takes a player's controllers away, so that others can [`join`](Self::join) with them.
    #[track_caller]
    pub fn leave(&mut self, player: usize) {
        self.seats.assign(player, &[]);
    }

    /// Has every player [`leave`](Self::leave).
    pub fn clear_players(&mut self) {
        self.seats = Seats::EMPTY;
    }

    /// Gives every player the controllers that they had at the start.
    pub fn reset_players(&mut self) {
        self.seats = Seats::default();
    }

    /// "Press a button to join". If a button went down on one of `offered` that nobody has, this
    /// gives it to one of the first `players` and tells which. That is the first whose pad is
    /// [`missing`](PlayerInput::missing), or else the first who has not joined.
    ///
    /// The press then means nothing more. Of two who press in the same tick, a second call seats
    /// the second. A stick, the mouse, a modifier and the keys for "back" do not join.
    ///
    /// ```
    /// # fn update(cx: &mut engine::Context) {
    /// while let Some(player) = cx.input.join(4, engine::Controller::SPLIT) { /* greet them */ }
    /// # }
    /// ```
    pub fn join(&mut self, players: usize, offered: &[Controller]) -> Option<usize> {
        let mut free = offered.iter().copied().filter(|&it| self.seats.is_free(it));
        let controller = free.find(|&controller| self.asks_to_join(controller))?;
        let mut places = 0..players.min(PLAYERS);
        let missing = places.clone().find(|&player| self.player(player).missing());
        let player = missing.or_else(|| places.find(|&player| !self.player(player).joined()))?;
        self.seats.assign(player, &[controller]);

        // The press that joined is used up, so that it does not also jump or choose.
        for press in self.presses.iter_mut().filter(|press| press.is_on(controller)) {
            press.spent = true;
        }
        if controller == Controller::Touch {
            self.fingers.spend_taps();
            self.on_screen.spend_taps();
        }
        Some(player)
    }

    fn asks_to_join(&self, controller: Controller) -> bool {
        if controller == Controller::Touch {
            return self.tapped().is_some();
        }
        self.presses.iter().any(|it| it.is_new() && it.is_on(controller) && joins(it.key))
    }
}

/// Keys that are pressed to leave, or on the way to another window, are no wish to play.
fn joins(key: Key) -> bool {
    use Key::*;
    let leaves = matches!(key, Escape | Backspace | PadB | Tab);
    let is_modifier_or_function = (ShiftLeft..=F12).contains(&key);
    let is_stick = (StickLeft..=RightStickDown).contains(&key);
    !(leaves || is_modifier_or_function || is_stick || key.device() == Device::Mouse)
}

impl<'a> PlayerInput<'a> {
    /// What the player has been given.
    pub fn controllers(self) -> impl Iterator<Item = Controller> + Clone {
        self.input.seats.controllers(self.player.unwrap_or(0))
    }

    /// Whether the player has been given anything.
    pub fn joined(self) -> bool {
        self.controllers().next().is_some()
    }

    /// Whether all that the player has is pads that are not plugged in. Pause, and ask for one.
    pub fn missing(self) -> bool {
        self.joined() && !self.controllers().any(|controller| self.input.is_present(controller))
    }

    /// As [`Input::direction`], by this player's keys and pads.
    pub fn direction(self) -> Vec2 {
        self.input.direction_of(self.player)
    }

    /// As [`Input::any_pressed`].
    pub fn any_pressed(self) -> Option<Key> {
        let seats = &self.input.seats;
        let mut new = self.input.presses.iter().filter(|press| press.is_new());
        new.find(|press| seats.counts(press.controller, self.player)).map(|press| press.key)
    }

    /// The kind of device that the player used last, or else has.
    pub fn device(self) -> Device {
        if self.player.is_none() { self.input.device() } else { self.in_use().1 }
    }

    /// As [`Input::using_touch`].
    pub fn using_touch(self) -> bool {
        self.in_use().0 == Controller::Touch
    }

    /// The keys that an action has for this player, on all of their controllers.
    #[track_caller]
    pub fn keys(self, action: &str) -> impl Iterator<Item = Key> + Clone {
        let action = self.input.actions.get(action);
        let pad = self.pad();
        let keyboard = self.keyboard();
        keyboard.into_iter().chain(pad).flat_map(|controller| action.keys_of(controller))
    }

    /// The same or, for anybody, the keys of [`Context::keys`](crate::Context::keys).
    #[track_caller]
    pub(crate) fn bound_keys(self, action: &str) -> impl Iterator<Item = Key> {
        // Both kinds of answer must have one type, so one of the two lists is left empty.
        let (shared, own): (&[Key], _) = match self.player {
            None => (self.input.actions.keys(action), None),
            Some(_) => (&[], Some(self.keys(action))),
        };
        shared.iter().copied().chain(own.into_iter().flatten())
    }

    /// The key that went down in this tick, of those that the player may bind. On a shared keyboard
    /// that is any key which the other half does not use, since its player may be playing on.
    pub(crate) fn key_to_bind(self) -> Option<Key> {
        use Key::*;
        let other_half = match self.keyboard().and_then(Controller::other_half) {
            Some(other_half) if self.player.is_some() => other_half,
            _ => return self.any_pressed(),
        };
        let works_menus = |key| {
            matches!(
                key,
                W | A | S | D | Space | Escape | Up | Left | Down | Right | Enter | Backspace
            )
        };
        let is_taken = |key| {
            (works_menus(key) && Controller::half_with(key) == other_half)
                || self.input.actions.all.iter().any(|it| it.keys_on(other_half).contains(&key))
        };
        let may_bind = |press: &&Press| match press.controller.other_half() {
            Some(_) => !is_taken(press.key),
            None => self.input.seats.counts(press.controller, self.player),
        };
        self.input.presses.iter().filter(|it| it.is_new()).find(may_bind).map(|press| press.key)
    }

    /// Whether any action has other keys than it started with.
    pub(crate) fn has_rebound(self) -> bool {
        self.input.actions.all.iter().any(|action| match self.player {
            None => action.keys != action.defaults || !action.own.is_empty(),
            Some(_) => self.controllers().any(|it| action.keys_of(it).ne(action.defaults_of(it))),
        })
    }

    /// The controller that the player used last, or else has, and the device that it was.
    pub(crate) fn in_use(self) -> (Controller, Device) {
        let Input { seats, used, .. } = self.input;
        if let Some(&(last, device)) = used.iter().rfind(|it| seats.counts(it.0, self.player)) {
            return (seats.widen(last), device);
        }
        if self.player.is_none() {
            return (Controller::Keyboard, Device::Keyboard);
        }
        let present = self.controllers().find(|&controller| self.input.is_present(controller));
        match present.or(self.controllers().next()) {
            Some(pad @ Controller::Pad(_)) => (pad, Device::Pad),
            Some(Controller::Touch) => (Controller::Touch, Device::Mouse),
            keys => (keys.unwrap_or(Controller::Keyboard), Device::Keyboard),
        }
    }

    /// The player's keyboard, or their half of it.
    pub(crate) fn keyboard(self) -> Option<Controller> {
        self.controllers().find(|controller| controller.takes(Key::Space))
    }

    /// The player's pad. Of several, it is the one that was used last.
    pub(crate) fn pad(self) -> Option<Controller> {
        let used = self.input.used.iter().rev().map(|used| used.0);
        let own = |&it: &Controller| it.is_pad() && self.input.seats.counts(it, self.player);
        used.chain(self.controllers()).find(own)
    }
}
