//! The rules. They draw nothing and play nothing: what happens in a tick comes out as [`Event`]s.

pub mod bot;
mod foes;
mod heroes;
mod level;
mod quest;
mod world;

pub use foes::{Breed, Foe};
pub use heroes::{Controls, HEARTS, Hero};
pub use level::{Kind, Level, Thing};
pub use quest::{EMBERS, Item, Quest};
pub use world::{BLAST_RADIUS, Event, Walker, World};
