//! Named actions and axes, and the keys bound to them.
//!
//! A game asks about "jump" and not about Space, so that a player can choose other keys.

use super::{Controller, Device, Key, PLAYERS};
use std::collections::BTreeMap;

#[derive(Clone, Default)]
pub(crate) struct Actions {
    pub all: Vec<Action>,
    /// A name, then its negative and positive actions.
    pub axes: Vec<[String; 3]>,
    /// The keys that rebinding neither gives to an action nor takes from one.
    pub reserved: Vec<Key>,
}

#[derive(Clone)]
pub(crate) struct Action {
    pub name: String,
    /// Those of the whole keyboard and of pad 0. Other pads follow them, until they have their own.
    pub keys: Vec<Key>,
    pub defaults: Vec<Key>,
    /// The defaults of the keyboard's left and right halves.
    pub halves: [Vec<Key>; 2],
    /// What players have chosen on the halves and on pads 1 to 3.
    pub own: BTreeMap<Controller, Vec<Key>>,
}

impl Action {
    /// The keys that work it on a controller. There may be keys of other devices among them.
    pub fn keys_on(&self, controller: Controller) -> &[Key] {
        self.own.get(&controller).unwrap_or(self.inherited(controller))
    }

    /// The same, without the keys of other devices.
    pub fn keys_of(&self, controller: Controller) -> impl Iterator<Item = Key> + Clone {
        self.keys_on(controller).iter().copied().filter(move |&key| controller.takes(key))
    }

    pub fn defaults_of(&self, controller: Controller) -> impl Iterator<Item = Key> {
        let is_half = controller.other_half().is_some();
        let defaults = if is_half { self.inherited(controller) } else { &self.defaults };
        defaults.iter().copied().filter(move |&key| controller.takes(key))
    }

    fn inherited(&self, controller: Controller) -> &Vec<Key> {
        match controller {
            Controller::LeftKeys => &self.halves[0],
            Controller::RightKeys => &self.halves[1],
            _ => &self.keys,
        }
    }

    /// Sets its keys on one controller, and leaves those on every other as they are.
    pub fn set_keys(&mut self, controller: Controller, mut keys: Vec<Key>) {
        if self.keys_of(controller).eq(keys.iter().copied()) {
            return;
        }
        if !matches!(controller, Controller::Keyboard | Controller::Pad(0)) {
            // It has keys of its own only where they differ from those that it would inherit.
            self.own.remove(&controller);
            if self.keys_of(controller).ne(keys.iter().copied()) {
                self.own.insert(controller, keys);
            }
            return;
        }

        // The keyboard and pad 0 share one list, which pads 1 to 3 inherit. Those must not change
        // with it, so their keys are noted first and set again afterwards.
        let other_pads = (1..PLAYERS).map(Controller::Pad);
        let kept: Vec<_> = other_pads.map(|pad| (pad, self.keys_of(pad).collect())).collect();
        keys.extend(self.keys.iter().filter(|&&key| !controller.takes(key)));
        let are_defaults =
            keys.len() == self.defaults.len() && self.defaults.iter().all(|key| keys.contains(key));
        self.keys = if are_defaults { self.defaults.clone() } else { keys };
        for (pad, keys) in kept {
            self.own.remove(&pad);
            self.set_keys(pad, keys);
        }
    }
}

impl Actions {
    pub fn bind(&mut self, name: &str, defaults: &[Key], keys: Vec<Key>) -> &mut Action {
        let halves = [Controller::LeftKeys, Controller::RightKeys].map(|half| {
            let lies_on_it = |key: &Key| half.takes(*key) && Controller::half_with(*key) == half;
            defaults.iter().copied().filter(lies_on_it).collect()
        });
        let own = BTreeMap::new();
        self.all.retain(|action| action.name != name);
        self.all.push(Action { name: name.into(), keys, defaults: defaults.into(), halves, own });
        self.get_mut(name)
    }

    pub fn bind_axis(&mut self, names: [&str; 3]) {
        self.axes.retain(|axis| axis[0] != names[0]);
        self.axes.push(names.map(String::from));
    }

    pub fn axis(&self, name: &str) -> Option<[&str; 2]> {
        self.axes.iter().find(|axis| axis[0] == name).map(|axis| [&*axis[1], &*axis[2]])
    }

    /// The action of this name or, if there is none, the negative and the positive one of the axis.
    #[track_caller]
    pub fn behind(&self, name: &str) -> (Option<&Action>, &Action) {
        if let Some(action) = self.all.iter().find(|action| action.name == name) {
            return (None, action);
        }
        match self.axis(name) {
            Some([negative, positive]) => (Some(self.get(negative)), self.get(positive)),
            None => (None, self.get(name)),
        }
    }

    #[track_caller]
    pub fn keys(&self, name: &str) -> &[Key] {
        &self.all[self.index(name)].keys
    }

    #[track_caller]
    pub fn get(&self, name: &str) -> &Action {
        &self.all[self.index(name)]
    }

    #[track_caller]
    pub fn get_mut(&mut self, name: &str) -> &mut Action {
        let index = self.index(name);
        &mut self.all[index]
    }

    #[track_caller]
    fn index(&self, name: &str) -> usize {
        let Some(index) = self.all.iter().position(|action| action.name == name) else {
            let known: Vec<_> = self.all.iter().map(|action| &action.name).collect();
            panic!("no action is named {name:?}; `Context::bind` has named {known:?}")
        };
        index
    }

    /// Gives every action its first keys on one controller. A half of the keyboard takes back those
    /// that the other half has bound meanwhile, and an action that is then left with none gets its
    /// own first keys.
    pub fn reset_on(&mut self, controller: Controller) {
        let mut taken_back = Vec::new();
        for action in &mut self.all {
            action.set_keys(controller, action.defaults_of(controller).collect());
            taken_back.extend(action.defaults_of(controller));
        }
        let Some(other_half) = controller.other_half() else { return };
        for action in &mut self.all {
            let first: Vec<Key> = action.defaults_of(other_half).collect();
            // The game itself may give a key to both.
            let stays = |key: &Key| first.contains(key) || !taken_back.contains(key);
            if action.keys_of(other_half).all(|key| stays(&key)) {
                continue;
            }
            let mut keys: Vec<Key> = action.keys_of(other_half).filter(stays).collect();
            if keys.is_empty() {
                keys = first;
            }
            action.set_keys(other_half, keys);
        }
    }

    /// As [`rebind`](Self::rebind), on one controller. The halves of the keyboard share no key.
    #[track_caller]
    pub fn rebind_on(&mut self, controller: Controller, name: &str, key: Key) {
        let replaced = self.get(name).keys_of(controller).find(|it| !self.reserved.contains(it));
        if self.reserved.contains(&key) {
            return;
        }

        // The rule for a conflict is that of `rebind`, so it is run on a copy that has only this
        // controller's keys.
        let mut alone = self.clone();
        for action in &mut alone.all {
            let defaults = action.defaults_of(controller).collect();
            action.keys = action.keys_of(controller).collect();
            action.defaults = defaults;
        }
        alone.rebind(name, key);

        // The result is copied back, and the other half of a shared keyboard gives the key up.
        for (action, rebound) in self.all.iter_mut().zip(alone.all) {
            action.set_keys(controller, rebound.keys);
            let Some(other_half) = controller.other_half() else { continue };
            let mut left: Vec<_> = action.keys_of(other_half).filter(|&it| it != key).collect();
            if left.is_empty() && action.keys_on(other_half).contains(&key) {
                left.extend(replaced);
            }
            action.set_keys(other_half, left);
        }
    }

    /// Makes `key` the action's only key on the pad, or else on the keyboard and mouse. An action
    /// that had `key` loses it, and gets the replaced key if it would be left with none. Reserved
    /// keys stay where they are.
    #[track_caller]
    pub fn rebind(&mut self, name: &str, key: Key) {
        let index = self.index(name);
        let reserved = &self.reserved;
        if reserved.contains(&key) {
            return;
        }
        let is_on_pad = |key: &Key| key.device() == Device::Pad;
        let alike = |other: &Key| is_on_pad(other) == is_on_pad(&key) && !reserved.contains(other);
        let action = &mut self.all[index];
        let replaced = action.keys.iter().copied().find(alike);
        action.keys.retain(|other| !alike(other));
        action.keys.insert(0, key);

        let defaults = action.defaults.clone();
        for (i, other) in self.all.iter_mut().enumerate() {
            // Actions that share a key by design may go on sharing one.
            let rival = i != index && !other.defaults.iter().any(|key| defaults.contains(key));
            if rival && other.keys.contains(&key) {
                other.keys.retain(|&other| other != key);
                if !other.keys.iter().any(alike) {
                    other.keys.extend(replaced);
                }
            }
        }
    }
}
