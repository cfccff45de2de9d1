//! Rebuilds when a file is added to the examples' assets.

fn main() {
    println!("cargo::rerun-if-changed=assets/lessons");
    println!("cargo::rerun-if-changed=assets/plastic");
    println!("cargo::rerun-if-changed=assets/platformer");
}
