//! Menus, prompts and motion.

mod limits;
mod menus;
mod motion;
