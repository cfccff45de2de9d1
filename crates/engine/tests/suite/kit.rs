//! Menus, prompts and motion.

mod menus;
mod motion;
