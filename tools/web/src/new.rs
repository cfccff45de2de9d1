//! `carom new`: a copy of the template, with a name and an engine.

use crate::{Result, help, write};
use lexopt::{Arg, Parser, ValueExt};
use std::path::{Path, PathBuf};

const HELP: &str = "Makes a project in the folder NAME, which `cargo run` plays.

Usage: carom new NAME [--engine PLACE]

  --engine PLACE  A checkout of Carom or a git URL of one, instead of the checkout that this
                  command was built from
  --help          Show this";

macro_rules! template {
    ($($name:literal)*) => {
        &[$(($name, include_bytes!(concat!("../../../template/", $name)))),*]
    };
}

/// The files that are copied as they are.
const FILES: &[(&str, &[u8])] = template! {
    ".cargo/config.toml" ".gitignore" "assets/star.png" "build.rs" "clippy.toml" "rustfmt.toml"
    ".github/workflows/pack.yml" "icon.png" "assets/chime.wav"
};
const MANIFEST: &str = include_str!("../../../template/Cargo.toml");
const README: &str = include_str!("../../../template/README.md");
const MAIN: &str = include_str!("../../../template/src/main.rs");
/// It gives the project the versions of the dependencies that the engine is tested with.
const LOCK: &str = include_str!("../../../Cargo.lock");

/// Cargo keeps the first four for folders of its own, and the project depends on the others.
const TAKEN: [&str; 7] = ["build", "deps", "examples", "incremental", "engine", "physics", "maps"];

pub fn run(mut parser: Parser) -> Result<()> {
    let mut folder = None;
    let mut engine = None;
    while let Some(argument) = parser.next()? {
        match argument {
            Arg::Long("help") | Arg::Short('h') => return help(HELP),
            Arg::Long("engine") => engine = Some(parser.value()?.string()?),
            Arg::Value(name) if folder.is_none() => folder = Some(PathBuf::from(name)),
            _ => return Err(argument.unexpected().into()),
        }
    }
    let folder = folder.ok_or(lexopt::Error::from("the project needs a name"))?;
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let (package, title) = names(&name)?;
    let is_empty = folder.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    if folder.exists() && !is_empty {
        return Err(format!("{} exists already; choose another name", folder.display()).into());
    }

    let mut manifest = MANIFEST.replace("my-game", &package);
    for library in ["engine", "physics"] {
        let in_template = format!("path = \"../crates/{library}\"");
        manifest = manifest.replace(&in_template, &source(engine.as_deref(), library)?);
    }
    write(&folder.join("Cargo.toml"), manifest)?;
    write(&folder.join("Cargo.lock"), LOCK)?;
    write(&folder.join("README.md"), README.replace("My Game", &title))?;
    write(&folder.join("src/main.rs"), MAIN.replace("My Game", &title))?;
    for (name, bytes) in FILES {
        write(&folder.join(name), bytes)?;
    }
    println!("{title} is ready. To play it, go into {} and give `cargo run`.", folder.display());
    Ok(())
}

/// The names of the package and of the game: `space rocks` gives `space-rocks` and `Space Rocks`.
fn names(name: &str) -> Result<(String, String)> {
    let words: Vec<_> = name.split([' ', '-', '_']).filter(|word| !word.is_empty()).collect();
    let package = name.trim().replace(' ', "-").to_lowercase();
    let is_plain = words.iter().all(|word| word.chars().all(|c| c.is_ascii_alphanumeric()));
    if !is_plain || !package.starts_with(|c: char| c.is_ascii_alphabetic()) {
        let rule = "it takes the letters a to z, digits, spaces, - and _, and starts with a letter";
        return Err(format!("{name:?} cannot name a project: {rule}").into());
    }
    if TAKEN.contains(&&*package) {
        return Err(format!("{name:?} cannot name a project: cargo or Carom uses that name").into());
    }
    Ok((package, title(name)))
}

/// `space-rocks` gives `Space Rocks`.
pub fn title(name: &str) -> String {
    let capitalised = name.split([' ', '-', '_']).filter_map(|word| {
        let mut letters = word.chars();
        Some(letters.next()?.to_uppercase().chain(letters).collect::<String>())
    });
    capitalised.collect::<Vec<_>>().join(" ")
}

/// Where cargo finds one of Carom's libraries, as a manifest says it.
fn source(engine: Option<&str>, library: &str) -> Result<String> {
    // A JSON string is a TOML string too.
    let quote = |text: &str| serde_json::Value::from(text).to_string();
    let checkout = match engine {
        Some(url) if url.contains("://") => return Ok(format!("git = {}", quote(url))),
        Some(path) => std::path::absolute(path)?,
        None => {
            Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap_or("".as_ref()).into()
        }
    };
    let folder = checkout.join("crates").join(library);
    if !folder.join("Cargo.toml").is_file() {
        let checkout = checkout.display();
        return Err(format!("{checkout} is no checkout of Carom; name one with --engine").into());
    }
    Ok(format!("path = {}", quote(&folder.to_string_lossy())))
}
