//! Draws the figures of the manual.

fn main() {}
