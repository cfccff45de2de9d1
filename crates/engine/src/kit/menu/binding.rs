//! The row that gives an action another key.

use super::{Kind, Mode, Ui};
use crate::{Device, Input, Key};
use std::fmt::{Display, Write};

/// How long it waits. A pad has no key to spare for giving up.
const LISTEN_SECONDS: f32 = 5.0;

/// A key was chosen in this tick. What that changed is told once all rows have given their labels.
pub(super) struct Rebinding {
    key: Key,
    /// The one that was meant comes first, then those that lost the key to it.
    changes: Vec<Change>,
}

struct Change {
    action: String,
    lost: Vec<Key>,
    gained: Option<Key>,
}

impl Ui<'_> {
    /// The keys of an action. When chosen it waits five seconds for a key or a button, which it
    /// binds and saves, and it tells the player what that changed. Esc, or a click on anything else
    /// that can be pressed, leaves the action as it was. In one [player](super::Menu::player)'s
    /// menu, the keys are that player's. It does not hear a
    /// [reserved](crate::Context::reserve_keys) key.
    #[track_caller]
    pub fn binding(&mut self, label: impl Display, action: &str) -> bool {
        let intent = self.add(Kind::Binding, label);
        let [_, back] = self.cx.input.of(self.menu.player).menu_keys();
        let cancels = |key: Key| key == Key::Escape || (key == back && key.device() != Device::Pad);
        let mut pressed = None;
        if intent.live
            && let Mode::Listen(seconds) = self.menu.mode
        {
            // The row is waiting for a key. A finger's press is no key to bind, though it is the
            // mouse's.
            let input = &self.cx.input;
            let left = seconds - self.cx.dt;
            let clicked = intent.pressed && !self.menu.pointer.is_finger;
            pressed = input.of(self.menu.player).key_to_bind();
            pressed = pressed.filter(|&key| key != Key::MouseLeft || clicked);
            pressed = pressed.filter(|&key| cancels(key) || !input.actions.reserved.contains(&key));
            let waits = pressed.is_none() && left > 0.0 && !input.interrupted();
            self.menu.mode = if waits { Mode::Listen(left) } else { Mode::Browse };
            self.menu.armed = false;
        } else if self.play(self.theme.move_sound, intent.chosen()) {
            self.menu.mode = Mode::Listen(LISTEN_SECONDS);
            self.menu.changed_under_pointer = true;
        }

        let bound = pressed.filter(|&key| !cancels(key));
        if let Some(key) = bound {
            self.rebind(action, key);
        }

        let row = &mut self.menu.rows[self.count - 1];
        row.keys.extend(self.cx.input.of(self.menu.player).bound_keys(action));
        row.value.push_str(action);
        self.play(self.theme.confirm_sound, bound.is_some())
    }

    #[track_caller]
    fn rebind(&mut self, action: &str, key: Key) {
        let player = self.menu.player;
        let all_keys = |input: &Input| -> Vec<Vec<Key>> {
            let actions = input.actions.all.iter();
            actions.map(|it| input.of(player).bound_keys(&it.name).collect()).collect()
        };
        let before = all_keys(&self.cx.input);
        // Rebinding drops an action's other keys. A player who presses one that it has already does
        // not mean that.
        if !self.cx.input.of(player).bound_keys(action).any(|it| it == key) {
            match player {
                Some(player) => self.cx.rebind_player(player, action, key),
                None => self.cx.rebind(action, key),
            }
        }

        // Compare every action's keys with what they were, to tell the player.
        let mut changes = Vec::new();
        let keys = before.into_iter().zip(all_keys(&self.cx.input));
        for (now, (mut lost, keys)) in self.cx.input.actions.all.iter().zip(keys) {
            let gained = keys.iter().copied().find(|key| !lost.contains(key));
            lost.retain(|key| !keys.contains(key));
            if now.name == action {
                changes.insert(0, Change { action: action.into(), lost, gained });
            } else if !lost.is_empty() {
                changes.push(Change { action: now.name.clone(), lost, gained });
            }
        }
        self.rebinding = Some(Rebinding { key, changes });
    }

    pub(super) fn tell_of_rebinding(&mut self) {
        let Some(Rebinding { key, changes }) = self.rebinding.take() else { return };
        let input = &self.cx.input;
        let rows = &self.menu.rows[..self.count];
        let mut text = String::new();
        for Change { action, lost, gained } in &changes {
            let row = rows.iter().find(|row| row.kind == Kind::Binding && row.value == *action);
            let label = row.map_or(action, |row| &row.label);
            let old = lost.iter().map(|&key| input.key_label(key)).collect::<Vec<_>>().join(", ");
            let new = input.key_label(gained.unwrap_or(key));
            let sentence = match (gained, lost.is_empty()) {
                (Some(_), false) => "{action}: {new} replaces {old}",
                (None, false) => "{action} has lost {old}",
                (_, true) => "{action} has {new}",
            };
            let line =
                input.language.fill(sentence, [("action", label), ("new", &new), ("old", &old)]);
            _ = writeln!(text, "{line}");
        }
        self.notify(text.trim_end());
    }
}
