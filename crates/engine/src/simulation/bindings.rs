//! Actions' keys and the layout's labels, kept across runs.

use super::Context;
use crate::input::{Controller, Device, Key, Language};

/// The controllers that can have keys of their own, and what saves call them.
const OWN_KEYS: [(Controller, &str); 5] = [
    (Controller::LeftKeys, "left"),
    (Controller::RightKeys, "right"),
    (Controller::Pad(1), "pad1"),
    (Controller::Pad(2), "pad2"),
    (Controller::Pad(3), "pad3"),
];

impl Context {
    /// Names an action, which [`Input`](crate::Input) can then be asked about. It gets `keys`,
    /// unless the player has chosen others.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// # fn load(cx: &mut Context) {
    /// cx.bind("left", &[Key::Left, Key::PadLeft, Key::StickLeft]);
    /// cx.bind("right", &[Key::Right, Key::PadRight, Key::StickRight]);
    /// cx.bind_axis("run", "left", "right");
    /// let speed = cx.input.value("run") * 200.0;
    /// # }
    /// ```
    pub fn bind(&mut self, action: &str, keys: &[Key]) {
        if self.ticks > 0 {
            self.late_actions.insert(action.into());
        }
        let saved = |name: String| -> Option<Vec<Key>> {
            self.saves.get::<String>(&name)?.split_whitespace().map(Key::from_name).collect()
        };
        let chosen = saved(format!("keys.{action}")).unwrap_or_else(|| keys.into());
        let bound = self.input.actions.bind(action, keys, chosen);
        for (controller, name) in OWN_KEYS {
            if let Some(keys) = saved(format!("own_keys.{name}.{action}")) {
                bound.own.insert(controller, keys);
            }
        }
    }

    /// Sets the keys that an action has for each of two players on one keyboard. Without this, each
    /// [half](Controller::LeftKeys) has those of the action's keys that lie on it.
    ///
    /// # Panics
    /// If [`bind`](Self::bind) has not named the action.
    #[track_caller]
    pub fn bind_split(&mut self, action: &str, left: &[Key], right: &[Key]) {
        if self.ticks > 0 {
            self.late_actions.insert(action.into());
        }
        self.input.actions.get_mut(action).halves = [left.into(), right.into()];
    }

    /// Names an axis, which runs from -1 when one action is held to 1 when the other is.
    pub fn bind_axis(&mut self, axis: &str, negative: &str, positive: &str) {
        if self.ticks > 0 {
            self.late_actions.insert(axis.into());
        }
        self.input.actions.bind_axis([axis, negative, positive]);
    }

    /// Keeps these keys, and no others, out of rebinding. An action that has one keeps it when it
    /// is given another key, and no other action can take it. Call it in `load`.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// # fn load(cx: &mut Context) {
    /// // The stick always steers, and Start always pauses.
    /// cx.reserve_keys(&[Key::StickLeft, Key::StickRight, Key::PadStart]);
    /// # }
    /// ```
    pub fn reserve_keys(&mut self, keys: &[Key]) {
        self.input.actions.reserved = keys.into();
    }

    /// The keys that an action has now.
    #[track_caller]
    pub fn keys(&self, action: &str) -> &[Key] {
        self.input.actions.keys(action)
    }

    /// Makes `key` the action's only key on the pad, or else on the keyboard and mouse, and saves
    /// that. Another action that had `key` loses it, and gets the replaced key if it has no other.
    /// [Reserved](Self::reserve_keys) keys stay as they are.
    ///
    /// The halves of a shared keyboard keep their keys, and a pad's button makes all pads alike. For
    /// one of several players, use [`rebind_player`](Self::rebind_player).
    #[track_caller]
    pub fn rebind(&mut self, action: &str, key: Key) {
        self.input.actions.rebind(action, key);
        if key.device() == Device::Pad && !self.input.actions.reserved.contains(&key) {
            // It must work on whichever pad it was chosen with.
            for action in &mut self.input.actions.all {
                action.own.retain(|controller, _| !controller.is_pad());
            }
        }
        self.save_bindings();
    }

    /// The same on one player's pad or keys, and on nobody else's. What is saved belongs to that
    /// pad's slot or that half of the keyboard. A key of a device that the player lacks changes
    /// nothing.
    #[track_caller]
    pub fn rebind_player(&mut self, player: usize, action: &str, key: Key) {
        let player = self.input.player(player);
        let controller = if key.device() == Device::Pad { player.pad() } else { player.keyboard() };
        if let Some(controller) = controller {
            self.input.actions.rebind_on(controller, action, key);
            self.save_bindings();
        }
    }

    /// Gives every action its first keys on one player's controllers. The other half of a shared
    /// keyboard gives up any of them that it has bound.
    pub fn reset_player_bindings(&mut self, player: usize) {
        for controller in self.input.seats.controllers(player) {
            self.input.actions.reset_on(controller);
        }
        self.save_bindings();
    }

    /// Gives every action the keys that [`Context::bind`] named, for every player.
    pub fn reset_bindings(&mut self) {
        for action in &mut self.input.actions.all {
            action.keys.clone_from(&action.defaults);
            action.own.clear();
        }
        self.save_bindings();
    }

    /// Translates what the engine shows: its menus' words and the names of keys.
    pub fn set_language(&mut self, language: Language) {
        self.input.language = language;
    }

    /// A copy of the language, which costs next to nothing. In `draw` it is
    /// [`Frame::language`](crate::Frame::language).
    pub fn language(&self) -> Language {
        self.input.language.clone()
    }

    /// The window's title, in the player's language.
    pub fn title(&self) -> &str {
        let title = self.window.title.as_ref().or(self.config.title.as_ref());
        self.input.language.get(title.unwrap_or(&self.config.name))
    }

    fn save_bindings(&mut self) {
        let mut save = |name: String, chosen: Option<&Vec<Key>>| match chosen {
            Some(keys) => {
                let names: Vec<_> = keys.iter().map(|key| key.name()).collect();
                self.saves.set(&name, names.join(" "));
            }
            None => self.saves.remove(&name),
        };
        for action in &self.input.actions.all {
            // Keys that are as the game gave them are not saved, so a later version can change them.
            let chosen = if action.keys == action.defaults { None } else { Some(&action.keys) };
            save(format!("keys.{}", action.name), chosen);
            for (controller, name) in OWN_KEYS {
                save(format!("own_keys.{name}.{}", action.name), action.own.get(&controller));
            }
        }
    }

    /// The system tells what is printed on a key only when it is pressed, so that is remembered.
    pub(super) fn save_label(&mut self, key: Key, label: char) {
        let name = format!("labels.{}", key.name());
        if key.label().chars().eq([label]) {
            self.saves.remove(&name)
        } else {
            self.saves.set(&name, label)
        }
    }

    pub(super) fn load_labels(&mut self) {
        for &key in Key::ALL.iter().filter(|key| key.follows_layout()) {
            if let Some(label) = self.saves.get::<char>(&format!("labels.{}", key.name())) {
                self.input.labels.insert(key, label.into());
            }
        }
    }
}
