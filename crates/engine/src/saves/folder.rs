//! Where a game's data lives. Names are part of the stored format: a change would lose saves.

use std::path::PathBuf;

/// Bytes of a name that are kept. File systems allow 255.
const NAME_BYTES: usize = 100;

/// The game's folder within the user's data folder, if the system has one.
pub(crate) fn data_folder(game_name: &str) -> Option<PathBuf> {
    let variable =
        |name| std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let base = if cfg!(target_arch = "wasm32") {
        PathBuf::new()
    } else if cfg!(windows) {
        variable("APPDATA")?
    } else if cfg!(target_os = "macos") {
        variable("HOME")?.join("Library/Application Support")
    } else {
        variable("XDG_DATA_HOME").or_else(|| Some(variable("HOME")?.join(".local/share")))?
    };
    Some(base.join("carom").join(folder_name(game_name)))
}

/// The name's words in lower case, joined by hyphens.
pub(super) fn folder_name(game_name: &str) -> String {
    let lower = game_name.to_lowercase();
    let words = lower.split(|c: char| c.is_control() || c.is_ascii() && !c.is_alphanumeric());
    let mut name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    name.truncate(name.floor_char_boundary(NAME_BYTES));
    // Windows keeps these names for devices.
    let stem = name.trim_end_matches(char::is_numeric);
    if name.is_empty() || ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem) {
        name.insert_str(0, "game_");
    }
    name
}
