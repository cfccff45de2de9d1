//! Rebuilds when a file is added to the assets.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
