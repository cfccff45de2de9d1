//! `carom web`: turns a game into a static folder that any web server can host.

use crate::{Result, bindgen, cargo, help, write};
use lexopt::{Arg, Parser};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

const HELP: &str = "Builds a game for the browser, as the folder dist/NAME.

Usage: carom web [-p PACKAGE]... [--bin NAME]... [--example NAME]... [--out DIR]

  --out DIR       Write DIR/NAME instead
  --profile NAME  Build with this cargo profile; dev gives the debug keys
  --help          Show this

These go to `cargo build`: -p, --workspace, --bin, --bins, --example, --examples, --features,
--all-features, --no-default-features, --config, --manifest-path, --locked and --offline.";

struct Request {
    out: PathBuf,
    profile: Option<OsString>,
    /// For `cargo build`.
    flags: Vec<OsString>,
}

pub fn run(mut parser: Parser) -> Result<()> {
    let mut request = Request { out: "dist".into(), profile: None, flags: Vec::new() };
    while let Some(argument) = parser.next()? {
        match argument {
            Arg::Long("help") | Arg::Short('h') => return help(HELP),
            Arg::Long("out") => request.out = parser.value()?.into(),
            Arg::Long("profile") => request.profile = Some(parser.value()?),
            _ => cargo::Flag::of(argument)?.add_to(&mut request.flags, &mut parser)?,
        }
    }
    package(&request)
}

fn package(request: &Request) -> Result<()> {
    let build = cargo::build_for_web(&request.flags, request.profile.as_deref())?;
    let bindgen = generator(&build)?;
    for program in &build.programs {
        let folder = request.out.join(&program.name);
        write_site(&bindgen, program, &folder)?;
        println!(
            "{0} is ready. To try it: python3 -m http.server -b 127.0.0.1 -d {0}",
            folder.display()
        );
    }
    Ok(())
}

/// Builds the wasm-bindgen generator that a build's programs need, beside them.
pub fn generator(build: &cargo::Build) -> Result<PathBuf> {
    let first = build.programs.first().ok_or(cargo::NO_PROGRAM)?;
    let version = build.bindgen().ok_or("that is not a Carom game: it does not use the engine")?;
    let target = first.path.ancestors().find(|folder| folder.ends_with(cargo::TARGET));
    bindgen::build(version, &target.ok_or("cargo gave an odd path")?.join("bindgen"))
}

/// Writes the page, the script and the module into `folder`.
pub fn write_site(bindgen: &Path, program: &cargo::Program, folder: &Path) -> Result<()> {
    let page = folder.join("index.html");
    std::fs::create_dir_all(folder)
        .map_err(|why| format!("{} cannot be written: {why}", folder.display()))?;
    bindgen::run(bindgen, &program.path, folder)?;
    let module_bytes = folder.join("game_bg.wasm").metadata()?.len().to_string();
    let text = include_str!("index.html").replace("MODULE_BYTES", &module_bytes);
    write(&page, text.replace("NAME", &program.name))
}
