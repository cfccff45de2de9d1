//! Makes the JavaScript that joins a module to the browser.
//!
//! wasm-bindgen's generator must have the version that the game's lock file has, so it is built
//! on demand. Its library builds in a fraction of the time that its own command-line tool takes.

use crate::{Result, cargo, write};
use std::path::{Path, PathBuf};
use std::process::Command;

const MANIFEST: &str = r#"[package]
name = "bindgen"
edition = "2024"

[dependencies]
wasm-bindgen-cli-support = "=VERSION"

[profile.dev]
debug = false
debug-assertions = false

[workspace]
"#;

const MAIN: &str = r#"fn main() -> Result<(), Box<dyn std::error::Error>> {
    let paths: Vec<_> = std::env::args_os().collect();
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(&paths[1]).out_name("game").web(true)?.typescript(false);
    bindgen.omit_default_module_path(false).remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.generate(&paths[2])?)
}
"#;

/// Builds the generator in `folder`, and gives its path.
pub fn build(version: &str, folder: &Path) -> Result<PathBuf> {
    let manifest = folder.join(version).join("Cargo.toml");
    write(&manifest, MANIFEST.replace("VERSION", version))?;
    write(&manifest.with_file_name("src").join("main.rs"), MAIN)?;
    let mut cargo = cargo::build_command();
    cargo.arg("--manifest-path");
    let messages =
        cargo::messages(cargo.arg(manifest).arg("--target-dir").arg(folder.join("target")))?;
    let program = messages.iter().find_map(|message| message["executable"].as_str());
    Ok(program.ok_or("wasm-bindgen was not built")?.into())
}

/// Writes `game.js` and `game_bg.wasm` into `folder`.
pub fn run(bindgen: &Path, module: &Path, folder: &Path) -> Result<()> {
    if Command::new(bindgen).arg(module).arg(folder).status()?.success() {
        return Ok(());
    }
    Err(format!("wasm-bindgen could not convert {}", module.display()).into())
}
