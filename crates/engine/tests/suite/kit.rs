//! Menus, prompts and motion.

mod fields;
mod fingers;
mod languages;
mod limits;
mod menus;
mod motion;
mod page;
mod safety;
mod widgets;
mod world;
