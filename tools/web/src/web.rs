//! `carom web`: turns a game into a static folder that any web server can host.

use crate::{Result, bindgen, cargo, help, write};
use lexopt::{Arg, Parser};
use std::ffi::OsString;
use std::path::PathBuf;

const HELP: &str = "Builds a game for the browser, as the folder dist/NAME.

Usage: carom web [-p PACKAGE]... [--bin NAME]... [--example NAME]... [--out DIR]

  --out DIR       Write DIR/NAME instead
  --profile NAME  Build with this cargo profile; dev gives the debug keys
  --help          Show this

These go to `cargo build`: -p, --bin, --bins, --example, --examples, --features, --all-features,
--no-default-features, --manifest-path, --locked and --offline.";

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
    let Some(first) = build.programs.first() else {
        return Err("that builds no program; name one with -p, --bin or --example".into());
    };
    let version = build.bindgen.ok_or("that is not a Carom game: it does not use the engine")?;
    let target = first.path.ancestors().find(|folder| folder.ends_with(cargo::TARGET));
    let bindgen =
        bindgen::build(&version, &target.ok_or("cargo gave an odd path")?.join("bindgen"))?;
    for program in &build.programs {
        let folder = request.out.join(&program.name);
        write(
            &folder.join("index.html"),
            include_str!("index.html").replace("NAME", &program.name),
        )?;
        bindgen::run(&bindgen, &program.path, &folder)?;
        println!(
            "{0} is ready. To try it: python3 -m http.server -b 127.0.0.1 -d {0}",
            folder.display()
        );
    }
    Ok(())
}
