//! What `cargo metadata` says of a game and of the packages in it.

use crate::Result;
use crate::cargo::{self, Build, Program};
use serde_json::Value;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub struct Packages(Value);

pub struct Game {
    /// The program's.
    pub name: String,
    pub version: String,
    pub title: String,
    /// What tells it from other applications on macOS.
    pub identifier: String,
    pub icon: Option<PathBuf>,
    pub workspace: PathBuf,
}

pub struct Package {
    /// With its version.
    pub name: String,
    pub folder: PathBuf,
    /// An SPDX expression, such as `MIT OR Apache-2.0`. It is empty if the package has none.
    pub licence: String,
    pub licence_file: Option<PathBuf>,
    pub authors: Vec<String>,
    /// Whether it is of the game's own workspace.
    pub is_own: bool,
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().into()
}

fn folder_of(package: &Value) -> PathBuf {
    Path::new(&text(&package["manifest_path"])).with_file_name("")
}

impl Packages {
    pub fn read(flags: &[OsString], target: Option<&str>) -> Result<Self> {
        let mut command = cargo::command();
        // With every feature, it knows all that any build can have used.
        command.args(["metadata", "--format-version=1", "--all-features", "--filter-platform"]);
        command.arg(target.unwrap_or("host-tuple")).args(cargo::manifest_flag(flags));
        command.args(flags.iter().filter(|flag| *flag == "--locked" || *flag == "--offline"));
        let metadata = cargo::messages(&mut command).ok().and_then(|mut lines| lines.pop());
        Ok(Self(metadata.ok_or("cargo could not list the game's packages")?))
    }

    fn find(&self, id: &str) -> &Value {
        items(&self.0["packages"]).find(|package| package["id"] == id).unwrap_or(&Value::Null)
    }

    pub fn game(&self, program: &Program) -> Result<Game> {
        let package = self.find(&program.package);
        let folder = folder_of(package);
        let setting = |key: &str| match &package["metadata"]["carom"][key] {
            Value::Null => Ok(None),
            Value::String(value) if !value.trim().is_empty() => Ok(Some(value.clone())),
            _ => Err(format!(
                "{}: `{key}` under [package.metadata.carom] must be some text in quotes",
                text(&package["manifest_path"])
            )),
        };
        // An example has no Cargo.toml of its own.
        let places = [program.source.with_file_name("icon.png"), folder.join("icon.png")];
        let icon = setting("icon")?.map(|path| folder.join(path));
        let name = program.name.clone();
        Ok(Game {
            version: text(&package["version"]),
            title: setting("title")?.unwrap_or_else(|| crate::new::title(&name)),
            identifier: setting("identifier")?
                .unwrap_or_else(|| format!("games.carom.{}", name.replace('_', "-"))),
            icon: icon.or(places.into_iter().find(|path| path.is_file())),
            workspace: text(&self.0["workspace_root"]).into(),
            name,
        })
    }

    /// The program's package, and those whose code may be in it: not macros, nor what build scripts use.
    pub fn linked_into(&self, program: &Program, build: &Build) -> Vec<Package> {
        let is_macro = |id: &str| {
            items(&self.find(id)["targets"]).any(|target| target["kind"][0] == "proc-macro")
        };
        // This is a depth-first search of cargo's graph of dependencies.
        let mut ids = vec![&*program.package];
        let mut seen = BTreeSet::from([&*program.package]);
        let mut packages = Vec::new();
        while let Some(id) = ids.pop() {
            packages.push(self.describe(id));
            let node = items(&self.0["resolve"]["nodes"]).find(|node| node["id"] == id);
            for dependency in node.into_iter().flat_map(|node| items(&node["deps"])) {
                // An example also links its package's dev-dependencies.
                let is_linked = items(&dependency["dep_kinds"]).any(|usage| {
                    let is_normal = usage["kind"].is_null();
                    is_normal || (usage["kind"] == "dev" && id == program.package)
                });
                let next = dependency["pkg"].as_str().unwrap_or_default();
                if is_linked
                    && build.packages.contains(next)
                    && !is_macro(next)
                    && seen.insert(next)
                {
                    ids.push(next);
                }
            }
        }
        packages[1..].sort_by(|a, b| a.name.cmp(&b.name));
        packages
    }

    fn describe(&self, id: &str) -> Package {
        let package = self.find(id);
        let folder = folder_of(package);
        Package {
            name: format!("{} {}", text(&package["name"]), text(&package["version"])),
            licence: text(&package["license"]),
            licence_file: package["license_file"].as_str().map(|path| folder.join(path)),
            authors: items(&package["authors"]).map(text).collect(),
            is_own: items(&self.0["workspace_members"]).any(|member| member == id),
            folder,
        }
    }
}
