//! What to call a key or an action on the device in use.

use super::control::sealed::Target;
use super::touch_controls::ControlKind;
use super::{Control, Controller, Device, Input, Key, PlayerInput};

impl Input {
    /// What to call a control on screen. For an action, that is its key on the device in use, or
    /// the label of its on-screen button. For a [`Player`](super::Player), it is that player's. An
    /// axis gives the key of its positive action; a [prompt](crate::Frame::prompt) shows both keys.
    #[track_caller]
    pub fn label(&self, control: impl Control) -> &str {
        let player = self.of(control.player());
        match control.target() {
            Target::Key(key) => self.key_label(key),
            Target::Name(name) => {
                let action = &self.actions.behind(name).1.name;
                let key = player.key_to_show(action).map(|key| self.key_label(key));
                player.touch_label(action).or(key).unwrap_or_default()
            }
        }
    }

    /// What to call a key on screen: what the player's layout prints on it, once that is known.
    pub fn key_label(&self, key: Key) -> &str {
        if key == Key::MouseLeft && self.using_touch() {
            return self.language.get("Tap");
        }
        let printed = self.labels.get(&key).map(String::as_str);
        printed.or(self.language.key(key)).unwrap_or(key.label())
    }
}

/// Splits a prompt such as `"Press [jump] to go on"` into stretches of words, each with the name in
/// the brackets that follow it. The last stretch has no name, and may be empty.
pub(crate) fn prompt_pieces(text: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        if let Some((words, bracketed)) = text.split_once('[')
            && let Some((name, after)) = bracketed.split_once(']')
        {
            rest = Some(after);
            return Some((words, Some(name)));
        }
        Some((text, None))
    })
}

impl<'a> PlayerInput<'a> {
    /// An action's key on the device in use, or else any that the player has for it.
    #[track_caller]
    pub(crate) fn key_to_show(self, name: &str) -> Option<Key> {
        let action = self.input.actions.get(name);
        let on = |device| move |key: &Key| key.device() == device;
        let in_use = action.keys_on(self.in_use().0).iter().copied();
        if self.player.is_none() {
            // On a split keyboard only the halves' own keys work, so no other may be shown.
            let is_split = self.input.seats.is_split();
            let halves: &[Controller] =
                if is_split { &[Controller::LeftKeys, Controller::RightKeys] } else { &[] };
            let on_halves = halves.iter().flat_map(|&half| action.keys_of(half));
            let works = |key: &Key| {
                !is_split || key.device() == Device::Pad || on_halves.clone().any(|it| it == *key)
            };
            let keys = in_use.chain(on_halves.clone()).chain(action.keys.iter().copied());
            let keys = keys.filter(works);
            let usual = keys.clone().find(on(self.device()));
            return usual.or(keys.clone().find(on(Device::Keyboard))).or(keys.clone().next());
        }
        let own = self.keys(name);
        let usual = in_use.clone().find(on(self.device()));
        usual.or(own.clone().find(on(Device::Keyboard))).or(own.clone().next())
    }

    /// What to call an action's on-screen control, while the player uses touch.
    pub(crate) fn touch_label(self, action: &str) -> Option<&'a str> {
        if !self.using_touch() {
            return None;
        }
        let (control, way) = self.input.control_for(action)?;
        Some(match control.kind {
            ControlKind::Button => &control.label,
            ControlKind::Stick => {
                let ways = [Key::StickLeft, Key::StickRight, Key::StickUp, Key::StickDown];
                self.input.key_label(ways[way])
            }
            ControlKind::Pause => self.input.key_label(Key::Pause),
            ControlKind::Tap => self.input.language.get("Tap"),
        })
    }

    /// The keys that confirm and go back on the controller in use.
    pub(crate) fn menu_keys(self) -> [Key; 2] {
        match self.in_use().0 {
            _ if self.device() == Device::Pad => [Key::PadA, Key::PadB],
            Controller::LeftKeys if self.player.is_some() => [Key::Space, Key::Escape],
            Controller::RightKeys if self.player.is_some() => [Key::Enter, Key::Backspace],
            _ => [Key::Enter, Key::Escape],
        }
    }

    /// The keys that go left, right, up and down in a menu, on the controller in use.
    pub(crate) fn arrow_keys(self) -> [Key; 4] {
        use Key::*;
        match self.in_use().0 {
            _ if self.device() == Device::Pad => [PadLeft, PadRight, PadUp, PadDown],
            Controller::LeftKeys if self.player.is_some() => [A, D, W, S],
            _ => [Left, Right, Up, Down],
        }
    }
}
