//! Whole programs, driven as a player would. Those that need a desktop are ignored by a plain
//! `cargo test`; `tests/run` installs what they need and runs them.
#![cfg(target_os = "linux")]

mod command_line;
#[allow(deprecated, reason = "it is written against release 0.1.0")]
mod compatibility;
mod desktop;
mod games;
mod lessons;
mod limits;
mod monkey;
mod online;
mod program;
mod replays;
mod template;
mod timeline;
mod window;
mod wine;
