//! Tetris.

// On Windows, a release build opens no console behind its window.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    engine::run::<tetris::Tetris>(tetris::config())
}
