//! The notices that must travel with a game: those of its libraries, its font and its own files.

use super::package::{Game, Package};
use crate::{Result, read};
use std::path::{Path, PathBuf};

/// How the names of such files start, in lower case.
const NAMES: [&str; 7] = ["licen", "unlicen", "copying", "copyright", "notice", "ofl", "credits"];
/// Folders whose files are in no game.
const UNUSED: [&str; 6] = ["target", "dist", "node_modules", "tests", "benches", "testdata"];
/// Enough for `assets/fonts/NAME/OFL.txt`.
const DEPTH: u32 = 4;
const CAROM_LICENCE: &str = include_str!("../../../../LICENSE");

/// Each different text, with the packages that it is for.
#[derive(Default)]
struct Notices(Vec<(String, Vec<String>)>);

impl Notices {
    fn add(&mut self, owner: String, text: &str) {
        let text = text.replace("\r\n", "\n").trim_end().to_owned();
        match self.0.iter_mut().find(|known| known.0.split_whitespace().eq(text.split_whitespace()))
        {
            Some((_, owners)) => owners.push(owner),
            None => self.0.push((text, vec![owner])),
        }
    }
}

/// The text of `LICENSES.txt`. The first package is the game's own.
pub fn text(game: &Game, packages: &[Package]) -> Result<String> {
    let mut notices = Notices::default();
    let mut without_files = Vec::new();
    for package in packages {
        let mut files = Vec::from_iter(package.licence_file.clone());
        find_files(&package.folder, DEPTH, &mut files);
        if files.is_empty() && package.is_own {
            find_files(&game.workspace, 1, &mut files);
        }
        // A file further down is for some part, such as a font, and not for the code.
        let has_own_file = files.iter().any(|file| file.parent() == Some(&package.folder));
        if !has_own_file && package.licence_file.is_none() && !package.is_own {
            without_files.push(package);
        }
        files.sort();
        files.dedup();
        for file in files {
            let name = file.strip_prefix(&package.folder).or(file.strip_prefix(&game.workspace));
            let owner = format!("{} ({})", package.name, name.unwrap_or(&file).display());
            notices.add(owner, &String::from_utf8_lossy(&read(&file)?));
        }
    }
    // These come last, since they may borrow a text that one of the others has brought.
    for package in without_files {
        add_standard_text(&mut notices, package);
    }
    notices.add("The Rust standard library".into(), &mit("The Rust Project Contributors"));

    let mut text = format!("{} {} contains the following.\n", game.title, game.version);
    if packages.iter().any(|package| package.name.starts_with("notosans ")) {
        text += "Its built-in font is Noto Sans, under the SIL Open Font License: see notosans.\n";
    }
    let rule = "=".repeat(80);
    for (notice, owners) in notices.0 {
        text += &format!("\n{rule}\n{}\n{rule}\n\n{notice}\n", owners.join("\n"));
    }
    Ok(text)
}

/// For a package that names its licence and was published without the file.
fn add_standard_text(notices: &mut Notices, package: &Package) {
    let Package { name, licence, .. } = package;
    let owner = format!("{name} ({licence})");
    let offers = |wanted: &str| {
        !licence.contains(" AND ") && licence.split([' ', '/', '(', ')']).any(|it| it == wanted)
    };
    // The Apache licence names no holder, so another package's copy of it will serve.
    let apache = notices.0.iter().map(|notice| &notice.0).find(|text| {
        text.trim_start().starts_with("Apache License") && text.contains("END OF TERMS")
    });
    if offers("MIT") {
        let authors = package.authors.join(", ");
        let holders = if authors.is_empty() { format!("the authors of {name}") } else { authors };
        notices.add(owner, &mit(&holders));
    } else if offers("Apache-2.0")
        && let Some(apache) = apache.cloned()
    {
        notices.add(owner, &apache);
    } else if ["BSL-1.0", "Zlib", "CC0-1.0", "Unlicense", "0BSD"].into_iter().any(offers) {
        notices.add(owner, "The licence asks for no notice in a compiled program.");
    } else {
        eprintln!("warning: {name} has no licence file; see what its authors ask of a game");
        notices.add(owner, "It came without the text of a licence.");
    }
}

fn mit(holders: &str) -> String {
    let terms = CAROM_LICENCE.find("Permission").map_or(CAROM_LICENCE, |at| &CAROM_LICENCE[at..]);
    format!("MIT License\n\nCopyright (c) {holders}\n\n{terms}")
}

/// Adds the licence files in `folder` and below, but not those of another package.
fn find_files(folder: &Path, depth: u32, files: &mut Vec<PathBuf>) {
    let is_licence = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        NAMES.iter().any(|start| name.starts_with(start)) || name.contains("license")
    };
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let path = entry.path();
        let name = entry.file_name().to_string_lossy().into_owned();
        if path.is_dir() {
            let is_used = !name.starts_with('.') && !UNUSED.contains(&&*name);
            if depth > 1 && is_used && !path.join("Cargo.toml").exists() {
                find_files(&path, depth - 1, files);
            }
        } else if (is_licence(&path) || is_licence_folder(folder)) && is_text(&name) {
            files.push(path);
        }
    }
}

/// The REUSE convention keeps them in one folder, named as their SPDX identifiers are.
fn is_licence_folder(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("licenses"))
}

/// `LICENSE-APACHE-2.0` is text, and `notice.rs` and `credits.png` are not.
fn is_text(name: &str) -> bool {
    let Some((_, ending)) = name.rsplit_once('.') else { return true };
    let ending = ending.to_lowercase();
    ["txt", "md", "rst", "mit", "apache", "apache2", "bsd", "zlib"].contains(&&*ending)
        || ending.starts_with(|c: char| c.is_ascii_digit())
}
