//! What a save slot holds: all that the players have achieved, and nothing of the physics.

use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// So many light the hearth.
pub const EMBERS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Item {
    Potion,
    Bomb,
    Key,
    Ember,
}

impl Item {
    pub const ALL: [Self; 4] = [Self::Potion, Self::Bomb, Self::Key, Self::Ember];

    pub fn name(self) -> &'static str {
        ["Potion", "Bomb", "Key", "Ember"][self as usize]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Quest {
    /// How many of each [`Item`] the heroes share.
    pub bag: [u32; 4],
    /// The ids of the chests and doors that are open, and of the keeper once he has been met.
    pub used: BTreeSet<String>,
    /// The id of the shrine to which the fallen return.
    pub shrine: Option<String>,
    /// Places in the level's list of sleepers.
    pub slain: BTreeSet<usize>,
    pub falls: u32,
    pub seconds: f64,
    pub won: bool,
}

impl Quest {
    pub fn count(&self, item: Item) -> u32 {
        self.bag[item as usize]
    }

    /// Takes one out of the bag, if there is one.
    pub fn spend(&mut self, item: Item) -> bool {
        let has_one = self.count(item) > 0;
        if has_one {
            self.bag[item as usize] -= 1;
        }
        has_one
    }
}
