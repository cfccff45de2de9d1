//! Actions' keys and the layout's labels, kept across runs.

use super::Context;
use crate::input::{Key, Language};

impl Context {
    /// Names an action, which [`Input`](crate::Input) can then be asked about. It gets `keys`, unless
    /// the player has chosen others.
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
        let saved = self.saves.get::<String>(&format!("keys.{action}"));
        let chosen = saved.and_then(|names| names.split_whitespace().map(Key::from_name).collect());
        self.input.actions.bind(action, keys, chosen.unwrap_or_else(|| keys.into()));
    }

    /// Names an axis, which runs from -1 when one action is held to 1 when the other is.
    pub fn bind_axis(&mut self, axis: &str, negative: &str, positive: &str) {
        if self.ticks > 0 {
            self.late_actions.insert(axis.into());
        }
        self.input.actions.bind_axis([axis, negative, positive]);
    }

    /// The keys that an action has now.
    #[track_caller]
    pub fn keys(&self, action: &str) -> &[Key] {
        self.input.actions.keys(action)
    }

    /// Makes `key` the action's only key on the pad, or else on the keyboard and mouse, and saves
    /// that. Another action that had `key` loses it, and gets the replaced key if it has no other.
    #[track_caller]
    pub fn rebind(&mut self, action: &str, key: Key) {
        self.input.actions.rebind(action, key);
        self.save_bindings();
    }

    /// Gives every action the keys that [`Context::bind`] named.
    pub fn reset_bindings(&mut self) {
        for action in &mut self.input.actions.all {
            action.keys.clone_from(&action.defaults);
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
        for action in &self.input.actions.all {
            let name = format!("keys.{}", action.name);
            if action.keys == action.defaults {
                self.saves.remove(&name);
            } else {
                self.saves.set(
                    &name,
                    action.keys.iter().map(|key| key.name()).collect::<Vec<_>>().join(" "),
                );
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
            let label = self.saves.get::<char>(&format!("labels.{}", key.name()));
            self.input.labels.extend(label.map(|label| (key, label.into())));
        }
    }
}
