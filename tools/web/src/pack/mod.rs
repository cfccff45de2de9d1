//! `carom pack`: builds a game, and makes the archive that a player downloads.

mod archive;
mod icon;
mod licences;
mod macos;
mod package;
mod windows;

use crate::cargo::{self, Build, Program};
use crate::{Result, help, read, web, write};
use icon::Icon;
use lexopt::{Arg, Parser, ValueExt};
use package::{Game, Packages};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

const HELP: &str = "Builds a game for release, and makes the archive that a player downloads.

Usage: carom pack [PLATFORM] [-p PACKAGE]... [--bin NAME]... [--example NAME]... [--out DIR]

  windows  dist/NAME-VERSION-windows.zip: the program, with its icon and no console window
  macos    dist/NAME-VERSION-macos.zip: an .app
  linux    dist/NAME-VERSION-linux.tar.gz
  web      dist/NAME-VERSION-web.zip: a page, for a site that takes a zip

PLATFORM is this computer's unless you say so. Each archive holds LICENSES.txt. The icon is
icon.png beside Cargo.toml, and [package.metadata.carom] there may give `title`, `icon` and
`identifier`.

  --target TRIPLE  Build for this Rust target, such as x86_64-apple-darwin for Intel Macs
  --out DIR        Write into DIR instead of dist
  --profile NAME   Build with this cargo profile
  --help           Show this

These go to `cargo build`: -p, --workspace, --bin, --bins, --example, --examples, --features,
--all-features, --no-default-features, --config, --manifest-path, --locked and --offline.";

const LICENCES: &str = "LICENSES.txt";

#[derive(Clone, Copy, PartialEq)]
enum Platform {
    Windows,
    Macos,
    Linux,
    Web,
}

impl Platform {
    const ALL: [Self; 4] = [Self::Windows, Self::Macos, Self::Linux, Self::Web];

    /// For a desktop, this is also what `std::env::consts::OS` says.
    fn name(self) -> &'static str {
        match self {
            Self::Windows => "windows",
            Self::Macos => "macos",
            Self::Linux => "linux",
            Self::Web => "web",
        }
    }

    fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|platform| platform.name().eq_ignore_ascii_case(name))
    }

    fn of_target(triple: &str) -> Option<Self> {
        let words = [
            ("windows", Self::Windows),
            ("darwin", Self::Macos),
            ("linux", Self::Linux),
            (cargo::TARGET, Self::Web),
        ];
        let (_, platform) = words.into_iter().find(|(word, _)| triple.contains(word))?;
        Some(platform)
    }

    /// The target to build for when this computer is of another kind. For Windows that is the GNU
    /// one, since Microsoft's linker runs only on Windows.
    fn usual_target(self) -> &'static str {
        match self {
            Self::Windows => "x86_64-pc-windows-gnu",
            Self::Macos => "aarch64-apple-darwin",
            Self::Linux => "x86_64-unknown-linux-gnu",
            Self::Web => cargo::TARGET,
        }
    }
}

struct Request {
    platform: Platform,
    /// `None` for this computer's own.
    target: Option<String>,
    out: PathBuf,
    profile: Option<OsString>,
    /// For `cargo build`.
    flags: Vec<OsString>,
}

pub fn run(mut parser: Parser) -> Result<()> {
    let mut platform = None;
    let mut target = None;
    let mut out = PathBuf::from("dist");
    let mut profile = None;
    let mut flags = Vec::new();
    while let Some(argument) = parser.next()? {
        match argument {
            Arg::Long("help") | Arg::Short('h') => return help(HELP),
            Arg::Long("target") => target = Some(parser.value()?.string()?),
            Arg::Long("out") => out = parser.value()?.into(),
            Arg::Long("profile") => profile = Some(parser.value()?),
            Arg::Value(name) if platform.is_none() => platform = Some(name.string()?),
            _ => cargo::Flag::of(argument)?.add_to(&mut flags, &mut parser)?,
        }
    }
    let platform = choose_platform(platform.as_deref(), target.as_deref())?;
    if platform.name() != std::env::consts::OS {
        target.get_or_insert(platform.usual_target().into());
    }
    pack(&Request { platform, target, out, profile, flags })
}

fn choose_platform(
    name: Option<&str>,
    target: Option<&str>,
) -> std::result::Result<Platform, lexopt::Error> {
    let of_target = target.and_then(Platform::of_target);
    let name = name.or(of_target.map(Platform::name)).unwrap_or(std::env::consts::OS);
    let platform = Platform::from_name(name)
        .ok_or_else(|| format!("the platforms are windows, macos, linux and web, not {name:?}"))?;
    match target {
        Some(target) if of_target != Some(platform) => {
            Err(format!("{target} is not a target for {name}").into())
        }
        _ => Ok(platform),
    }
}

fn pack(request: &Request) -> Result<()> {
    let Request { platform, target, out, flags, .. } = request;
    cargo::workspace(flags)?;
    let build = build(request)?;
    if build.programs.is_empty() {
        return Err(cargo::NO_PROGRAM.into());
    }
    let packages = Packages::read(flags, target.as_deref())?;
    for program in &build.programs {
        let game = packages.game(program)?;
        let licences = licences::text(&game, &packages.linked_into(program, &build))?;

        // The files are laid out in the build folder, so that `out` gets only the archive.
        let stage = program.path.with_file_name("carom-pack").join(&program.name);
        _ = std::fs::remove_dir_all(&stage);
        let executable = lay_out(*platform, &game, program, &build, &licences, &stage)?;
        let name = format!("{}-{}-{}", game.name, game.version, platform.name());
        let (path, bytes) = if *platform == Platform::Linux {
            (out.join(name + ".tar.gz"), archive::tar_gz(&stage, executable.as_deref())?)
        } else {
            (out.join(name + ".zip"), archive::zip(&stage, executable.as_deref())?)
        };
        write(&path, &bytes)?;
        std::fs::remove_dir_all(&stage)?;
        println!("{} is ready ({:.1} MB).", path.display(), bytes.len() as f32 / 1e6);
    }
    Ok(())
}

fn build(request: &Request) -> Result<Build> {
    let profile = request.profile.as_deref();
    if request.platform == Platform::Web {
        return cargo::build_for_web(&request.flags, profile);
    }
    let mut command = cargo::build_command();
    command.args(&request.flags).arg("--profile").arg(profile.unwrap_or("release".as_ref()));
    let Some(target) = &request.target else { return cargo::build(&mut command) };
    cargo::check_target(target)?;
    cargo::build(command.args(["--target", target])).map_err(|error| {
        let remedy = match request.platform {
            platform if platform.name() == std::env::consts::OS => return error,
            Platform::Windows => "MinGW, which on Debian is gcc-mingw-w64-x86-64",
            _ => "that system; the template's workflow file builds on each",
        };
        format!("{error}. If it was the linker that failed: {target} needs {remedy}").into()
    })
}

/// Writes all that goes into the archive, and gives the path of what must stay executable.
fn lay_out(
    platform: Platform,
    game: &Game,
    program: &Program,
    build: &Build,
    licences: &str,
    stage: &Path,
) -> Result<Option<PathBuf>> {
    let folder = stage.join(format!("{}-{}", game.name, game.version));
    // A page gets its icon from the game.
    let icon = if platform == Platform::Web { None } else { Icon::of(game)? };
    match platform {
        Platform::Windows => {
            let exe = windows::set_icon_and_subsystem(read(&program.path)?, icon.as_ref())?;
            let path = folder.join(format!("{}.exe", game.name));
            write(&path, exe)?;
            write(&folder.join(LICENCES), licences)?;
            Ok(Some(path))
        }
        Platform::Macos => {
            macos::write_app(game, program, icon.as_ref(), licences, stage).map(Some)
        }
        Platform::Linux => {
            let path = folder.join(&game.name);
            write(&path, read(&program.path)?)?;
            write(&folder.join(LICENCES), licences)?;
            if let Some(icon) = icon {
                write(&folder.join("icon.png"), icon.png(256)?)?;
            }
            Ok(Some(path))
        }
        // Sites that take a zip look for index.html at its top.
        Platform::Web => {
            web::write_site(&web::generator(build)?, program, stage)?;
            write(&stage.join(LICENCES), licences)?;
            Ok(None)
        }
    }
}
