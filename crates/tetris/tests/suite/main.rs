//! The tests of Tetris, in one binary.

mod bot;
mod garbage;
mod online;
mod perft;
mod play;
mod rules;
mod scoring;
mod screens;
mod touch;
mod versus;

type Test = engine::Harness<tetris::Tetris>;

fn start(arguments: &[&str]) -> Test {
    Test::new(tetris::config(), arguments).unwrap()
}
