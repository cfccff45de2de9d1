//! Named actions and axes, and the keys bound to them.

use super::{Device, Key};

#[derive(Clone, Default)]
pub(crate) struct Actions {
    pub all: Vec<Action>,
    /// A name, then its negative and positive actions.
    pub axes: Vec<[String; 3]>,
}

#[derive(Clone)]
pub(crate) struct Action {
    pub name: String,
    pub keys: Vec<Key>,
    pub defaults: Vec<Key>,
}

impl Actions {
    pub fn bind(&mut self, name: &str, defaults: &[Key], keys: Vec<Key>) {
        self.all.retain(|action| action.name != name);
        self.all.push(Action { name: name.into(), keys, defaults: defaults.into() });
    }

    pub fn bind_axis(&mut self, names: [&str; 3]) {
        self.axes.retain(|axis| axis[0] != names[0]);
        self.axes.push(names.map(String::from));
    }

    pub fn axis(&self, name: &str) -> Option<[&str; 2]> {
        self.axes.iter().find(|axis| axis[0] == name).map(|axis| [&*axis[1], &*axis[2]])
    }

    #[track_caller]
    pub fn keys(&self, name: &str) -> &[Key] {
        &self.all[self.index(name)].keys
    }

    #[track_caller]
    fn index(&self, name: &str) -> usize {
        let Some(index) = self.all.iter().position(|action| action.name == name) else {
            let known: Vec<_> = self.all.iter().map(|action| &action.name).collect();
            panic!("no action is named {name:?}; `Context::bind` has named {known:?}")
        };
        index
    }

    /// Makes `key` the action's only key on the pad, or else on the keyboard and mouse. An action
    /// that had `key` loses it, and gets the replaced key if it would be left with none.
    #[track_caller]
    pub fn rebind(&mut self, name: &str, key: Key) {
        let alike = |other: &Key| (other.device() == Device::Pad) == (key.device() == Device::Pad);
        let index = self.index(name);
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
