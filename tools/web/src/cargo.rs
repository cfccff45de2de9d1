//! Has cargo compile the game to WebAssembly.

use crate::Result;
use serde_json::Value;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const TARGET: &str = "wasm32-unknown-unknown";

/// The profile `web`: a release build, made small.
const PROFILE: [&str; 3] = [
    "profile.web.inherits='release'",
    "profile.web.opt-level='s'",
    "profile.web.strip='debuginfo'",
];

pub struct Program {
    pub name: String,
    pub module: PathBuf,
}

pub struct Build {
    pub programs: Vec<Program>,
    /// The version of wasm-bindgen that they were built with.
    pub bindgen: Option<String>,
}

pub fn command() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

pub fn build(flags: &[OsString], profile: Option<&OsStr>) -> Result<Build> {
    check_target()?;
    let mut cargo = command();
    cargo.args(["build", "--target", TARGET, "--message-format=json-render-diagnostics"]);
    cargo.args(flags).arg("--profile").arg(profile.unwrap_or("web".as_ref()));
    if profile.is_none() {
        cargo.args(PROFILE.into_iter().flat_map(|setting| ["--config", setting]));
    }
    let messages = messages(&mut cargo)?;
    let programs = messages.iter().filter_map(|message| {
        let (name, module) = (message["target"]["name"].as_str()?, message["executable"].as_str()?);
        Some(Program { name: name.into(), module: module.into() })
    });
    let bindgen = messages.iter().find_map(|message| {
        Some(message["package_id"].as_str()?.split_once("#wasm-bindgen@")?.1.into())
    });
    Ok(Build { programs: programs.collect(), bindgen })
}

/// Runs a build that has `--message-format=json-render-diagnostics`.
pub fn messages(cargo: &mut Command) -> Result<Vec<Value>> {
    let output = cargo.stderr(Stdio::inherit()).output();
    let output = output.map_err(|why| format!("cargo cannot be run: {why}"))?;
    if !output.status.success() {
        return Err("the build failed".into());
    }
    let lines = output.stdout.split(|&byte| byte == b'\n');
    Ok(lines.filter_map(|line| serde_json::from_slice(line).ok()).collect())
}

/// Without the target, cargo would fail with one error for every dependency.
fn check_target() -> Result<()> {
    let rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .map_err(|why| format!("rustc cannot be run: {why}"))?;
    if Path::new(String::from_utf8_lossy(&rustc.stdout).trim()).is_dir() {
        return Ok(());
    }
    Err(format!("Rust cannot build for the browser yet; run `rustup target add {TARGET}`").into())
}
