//! A macOS application bundle, which is a folder with a set layout.

use super::{LICENCES, icon::Icon, package::Game};
use crate::cargo::Program;
use crate::{Result, read, write};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The kinds of picture in an ICNS file, and their sides in pixels.
const PICTURES: [(&[u8; 4], u32); 5] =
    [(b"ic11", 32), (b"ic12", 64), (b"ic07", 128), (b"ic08", 256), (b"ic09", 512)];

/// Writes `TITLE.app` into `folder`, and gives the path of the program in it.
pub fn write_app(
    game: &Game,
    program: &Program,
    icon: Option<&Icon>,
    licences: &str,
    folder: &Path,
) -> Result<PathBuf> {
    let app = folder.join(format!("{}.app", game.title.replace(['/', '\\', ':'], "-")));
    let executable = app.join("Contents/MacOS").join(&game.name);
    write(&executable, read(&program.path)?)?;
    write(&app.join("Contents/Info.plist"), property_list(game, icon.is_some()))?;
    write(&app.join("Contents/Resources").join(LICENCES), licences)?;
    if let Some(icon) = icon {
        write(&app.join("Contents/Resources/icon.icns"), icns(icon)?)?;
    }
    // The linker has signed the program alone, and macOS calls a bundle around that damaged.
    let signed = Command::new("codesign").args(["--force", "--sign", "-"]).arg(&app).status();
    if !signed.is_ok_and(|status| status.success()) {
        eprintln!(
            "warning: the .app is not signed; on a Mac, run `codesign --force --sign -` on it"
        );
    }
    Ok(executable)
}

fn property_list(game: &Game, has_icon: bool) -> String {
    // Apple takes only numbers and dots for a version.
    let version = game.version.split(['-', '+']).next().unwrap_or_default();
    let mut fields = vec![
        ("CFBundleInfoDictionaryVersion", "6.0"),
        ("CFBundlePackageType", "APPL"),
        ("CFBundleExecutable", &game.name),
        ("CFBundleIdentifier", &game.identifier),
        ("CFBundleName", &game.title),
        ("CFBundleShortVersionString", version),
        ("CFBundleVersion", version),
        ("LSApplicationCategoryType", "public.app-category.games"),
    ];
    if has_icon {
        fields.push(("CFBundleIconFile", "icon.icns"));
    }
    let mut text = String::from(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n<dict>\n",
    );
    for (key, value) in fields {
        let value = value.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        text += &format!("  <key>{key}</key><string>{value}</string>\n");
    }
    text + "  <key>NSHighResolutionCapable</key><true/>\n</dict>\n</plist>\n"
}

/// An ICNS file is one chunk, which holds a further chunk for each picture.
fn icns(icon: &Icon) -> Result<Vec<u8>> {
    // A chunk is four bytes of kind, four of length and its data. The length counts all three.
    let chunk =
        |kind: &[u8], bytes: &[u8]| [kind, &(bytes.len() as u32 + 8).to_be_bytes(), bytes].concat();
    let mut pictures = Vec::new();
    for (kind, side) in PICTURES {
        pictures.extend(chunk(kind, &icon.png(side)?));
    }
    Ok(chunk(b"icns", &pictures))
}
