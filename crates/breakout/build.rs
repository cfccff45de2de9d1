//! Rebuilds the game when a file is added to its assets.

fn main() {
    println!("cargo::rerun-if-changed=../../assets/breakout");
}
