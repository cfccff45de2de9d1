//! Whole programs, driven as a player would. Those that need a desktop are ignored by a plain
//! `cargo test`; `tests/run` installs what they need and runs them.
//!
//! Only Linux has the desktop, the rigs and the tools that some modules need. The others run anywhere.

mod command_line;
#[allow(deprecated, reason = "it is written against release 0.1.0")]
mod compatibility;
#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod games;
mod lessons;
#[cfg(target_os = "linux")]
mod limits;
mod monkey;
mod online;
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "some is for the desktop's tests"))]
mod program;
mod replays;
#[cfg(target_os = "linux")]
mod template;
mod timeline;
#[cfg(target_os = "linux")]
mod timeline_window;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod wine;
