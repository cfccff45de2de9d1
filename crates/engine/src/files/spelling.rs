//! Letter case, which Windows and macOS ignore on disk but which counts among embedded files.

use std::path::Path;

/// How the file that `name` means in `folder` is really spelled, if that is another way.
pub(super) fn respell(folder: &Path, name: &str) -> Option<String> {
    let mut path = folder.to_path_buf();
    let mut parts = Vec::new();
    for part in name.split('/') {
        let entries = std::fs::read_dir(&path).ok()?.flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let alike: Vec<_> = names.filter(|it| it.to_lowercase() == part.to_lowercase()).collect();
        let real = alike.iter().find(|it| *it == part).or(alike.iter().min())?;
        path.push(real);
        parts.push(real.clone());
    }
    Some(parts.join("/")).filter(|real| real != name)
}

/// Whether `name` also opens in the opposite case. Asking costs far less than [`respell`].
pub(super) fn ignores_case(folder: &Path, name: &str) -> bool {
    let swap =
        |c: char| if c.is_lowercase() { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() };
    folder.join(name.chars().map(swap).collect::<String>()).exists()
}
