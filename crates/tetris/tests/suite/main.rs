//! The tests of Tetris, in one binary.

mod bot;
mod perft;
mod rules;
mod scoring;
