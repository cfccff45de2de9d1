//! All of Breakout's tests, in one program.

mod bot;
mod editor;
mod levels;
mod machines;
mod rules;
mod screens;
mod soak;
mod touch;

use breakout::rules::{Level, Mode, Run};
use std::path::{Path, PathBuf};
use std::rc::Rc;

fn level_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../assets/breakout/levels/{name}.txt"))
}

fn shipped(name: &str) -> Level {
    let text = std::fs::read_to_string(level_path(name)).unwrap();
    Level::parse(&text).unwrap_or_else(|error| panic!("{}", error.in_file(name)))
}

/// Every numbered level in the assets, in order.
fn campaign() -> Vec<Level> {
    let names = (1..).map(|number| format!("{number:02}"));
    names.take_while(|name| level_path(name).exists()).map(|name| shipped(&name)).collect()
}

/// A game of one level, given without its header.
fn run_of(text: &str) -> Run {
    let level = Level::parse(&format!("breakout level 1\n{text}")).unwrap();
    Run::new(Mode::Arcade, Rc::new([level]), 1, 1)
}
