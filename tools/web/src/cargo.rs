//! Has cargo build a game, and reads what it made.

use crate::Result;
use lexopt::{Arg, Parser};
use serde_json::Value;
use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const TARGET: &str = "wasm32-unknown-unknown";
pub const NO_PROGRAM: &str = "that builds no program; name one with -p, --bin or --example";

/// The profile `web`: a release build, made small.
const PROFILE: [&str; 4] = [
    "profile.web.inherits='release'",
    "profile.web.opt-level='s'",
    // Each unit would have its own copy of every inlined function.
    "profile.web.codegen-units=1",
    "profile.web.strip='debuginfo'",
];

#[cfg_attr(not(feature = "pack"), allow(dead_code))]
pub struct Program {
    pub name: String,
    pub path: PathBuf,
    /// The id of its package.
    pub package: String,
    /// The file with its `main`.
    pub source: PathBuf,
}

pub struct Build {
    pub programs: Vec<Program>,
    /// The ids of all the packages that went into the build.
    pub packages: BTreeSet<String>,
}

impl Build {
    /// The version of wasm-bindgen that the programs were built with.
    pub fn bindgen(&self) -> Option<&str> {
        self.packages.iter().find_map(|id| Some(id.split_once("#wasm-bindgen@")?.1))
    }
}

/// A flag that is passed on to `cargo build`.
pub struct Flag {
    name: String,
    has_value: bool,
}

impl Flag {
    pub fn of(argument: Arg) -> std::result::Result<Self, lexopt::Error> {
        let (name, has_value) = match argument {
            Arg::Short('p') => ("package", true),
            Arg::Long(
                name @ ("package" | "bin" | "example" | "features" | "config" | "manifest-path"),
            ) => (name, true),
            Arg::Long(
                name @ ("bins"
                | "examples"
                | "workspace"
                | "all-features"
                | "no-default-features"
                | "locked"
                | "offline"),
            ) => (name, false),
            _ => return Err(argument.unexpected()),
        };
        Ok(Self { name: format!("--{name}"), has_value })
    }

    pub fn add_to(self, flags: &mut Vec<OsString>, parser: &mut Parser) -> Result<()> {
        flags.push(self.name.into());
        if self.has_value {
            flags.push(parser.value()?);
        }
        Ok(())
    }
}

pub fn command() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// A build whose errors go to the terminal, and whose results [`messages`] can read.
pub fn build_command() -> Command {
    let mut cargo = command();
    cargo.args(["build", "--message-format=json-render-diagnostics"]);
    cargo
}

/// `--manifest-path` and its value, if they are among the flags.
pub fn manifest_flag(flags: &[OsString]) -> impl Iterator<Item = &OsString> {
    flags.iter().skip_while(|flag| *flag != "--manifest-path").take(2)
}

/// The folder of the workspace that these flags build in.
pub fn workspace(flags: &[OsString]) -> Result<PathBuf> {
    let mut cargo = command();
    cargo.args(["locate-project", "--workspace"]);
    cargo.args(manifest_flag(flags));
    let found = messages(&mut cargo).unwrap_or_default();
    let folder = found.first().and_then(|found| Path::new(found["root"].as_str()?).parent());
    Ok(folder.ok_or("there is no project here; make one with `carom new NAME`")?.into())
}

/// Whether the package that these flags build has the feature.
pub fn has_feature(flags: &[OsString], feature: &str) -> bool {
    let ask = |question: &[&str]| {
        let answer = messages(command().args(question).args(manifest_flag(flags)));
        answer.unwrap_or_default().pop().unwrap_or_default()
    };
    // With no `--package`, cargo builds that of the nearest manifest.
    let (key, wanted) = match flags.iter().skip_while(|flag| *flag != "--package").nth(1) {
        Some(name) => ("name", Value::from(name.to_string_lossy())),
        None => ("manifest_path", ask(&["locate-project"])["root"].clone()),
    };
    let workspace = ask(&["metadata", "--format-version=1", "--no-deps"]);
    let mut packages = workspace["packages"].as_array().into_iter().flatten();
    packages.any(|package| package[key] == wanted && package["features"].get(feature).is_some())
}

/// The programs that a build made.
pub fn programs(messages: &[Value]) -> Vec<Program> {
    let program = |message: &Value| {
        let name = message["target"]["name"].as_str()?.into();
        let path = message["executable"].as_str()?.into();
        let package = message["package_id"].as_str()?.into();
        let source = message["target"]["src_path"].as_str()?.into();
        Some(Program { name, path, package, source })
    };
    messages.iter().filter_map(program).collect()
}

pub fn build_for_web(flags: &[OsString], profile: Option<&OsStr>) -> Result<Build> {
    check_target(TARGET)?;
    let mut cargo = build_command();
    cargo.args(["--target", TARGET]);
    cargo.args(flags).arg("--profile").arg(profile.unwrap_or("web".as_ref()));
    if profile.is_none() {
        cargo.args(PROFILE.into_iter().flat_map(|setting| ["--config", setting]));
    }
    build(&mut cargo)
}

/// Runs a [`build_command`].
pub fn build(cargo: &mut Command) -> Result<Build> {
    let messages = messages(cargo)?;
    let packages = messages.iter().filter_map(|message| message["package_id"].as_str());
    Ok(Build { programs: programs(&messages), packages: packages.map(String::from).collect() })
}

/// Runs cargo, and gives the lines of JSON that it prints.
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
pub fn check_target(target: &str) -> Result<()> {
    let rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args(["--print", "target-libdir", "--target", target])
        .output()
        .map_err(|why| format!("rustc cannot be run: {why}"))?;
    if Path::new(String::from_utf8_lossy(&rustc.stdout).trim()).is_dir() {
        return Ok(());
    }
    Err(format!("Rust cannot build for {target} yet; run `rustup target add {target}`").into())
}
