//! Turns a Carom game into a static folder that any web server can host.

mod bindgen;
mod cargo;

use lexopt::Arg;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const HELP: &str = "Builds a game for the browser, as the folder dist/NAME.

Usage: carom-web [-p PACKAGE]... [--bin NAME]... [--example NAME]... [--out DIR]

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

fn main() -> ExitCode {
    let (error, status) = match request() {
        Ok(None) => {
            println!("{HELP}");
            return ExitCode::SUCCESS;
        }
        Ok(Some(request)) => match package(&request) {
            Ok(()) => return ExitCode::SUCCESS,
            Err(error) => (error.to_string(), 1),
        },
        Err(error) => (format!("{error}; try --help"), 2),
    };
    eprintln!("error: {error}");
    status.into()
}

/// `None` asks for help.
fn request() -> std::result::Result<Option<Request>, lexopt::Error> {
    let mut request = Request { out: "dist".into(), profile: None, flags: Vec::new() };
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Arg::Long("help") | Arg::Short('h') => return Ok(None),
            Arg::Long("out") => request.out = parser.value()?.into(),
            Arg::Long("profile") => request.profile = Some(parser.value()?),
            Arg::Short('p') => request.flags.extend(["-p".into(), parser.value()?]),
            Arg::Long(name @ ("package" | "bin" | "example" | "features" | "manifest-path")) => {
                request.flags.extend([format!("--{name}").into(), parser.value()?]);
            }
            Arg::Long(
                name @ ("bins"
                | "examples"
                | "all-features"
                | "no-default-features"
                | "locked"
                | "offline"),
            ) => request.flags.push(format!("--{name}").into()),
            _ => return Err(argument.unexpected()),
        }
    }
    Ok(Some(request))
}

fn package(request: &Request) -> Result<()> {
    let build = cargo::build(&request.flags, request.profile.as_deref())?;
    let Some(first) = build.programs.first() else {
        return Err("that builds no program; name one with -p, --bin or --example".into());
    };
    let version = build.bindgen.ok_or("that is not a Carom game: it does not use the engine")?;
    let target = first.module.ancestors().find(|folder| folder.ends_with(cargo::TARGET));
    let bindgen =
        bindgen::build(&version, &target.ok_or("cargo gave an odd path")?.join("bindgen"))?;
    for program in &build.programs {
        let folder = request.out.join(&program.name);
        write(
            &folder.join("index.html"),
            &include_str!("index.html").replace("NAME", &program.name),
        )?;
        bindgen::run(&bindgen, &program.module, &folder)?;
        println!(
            "{0} is ready. To try it: python3 -m http.server -b 127.0.0.1 -d {0}",
            folder.display()
        );
    }
    Ok(())
}

/// Leaves a file that has this text alone, so that cargo sees no change.
fn write(path: &Path, text: &str) -> Result<()> {
    if std::fs::read_to_string(path).is_ok_and(|old| old == text) {
        return Ok(());
    }
    let written = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    let written = written.and_then(|()| std::fs::write(path, text));
    Ok(written.map_err(|why| format!("{} cannot be written: {why}", path.display()))?)
}
