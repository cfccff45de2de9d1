//! Tetris.

pub mod bot;
pub mod rules;
