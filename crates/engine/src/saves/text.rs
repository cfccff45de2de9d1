//! The stored form: a header with the version, then one `key = value` a line.

use crate::base::error::{Error, Result};

pub(super) const HEADER: &str = "carom saves 1\n";
const VERSION: u64 = 1;
/// The most text that a store holds.
pub(super) const SAVE_BYTES: usize = 1 << 20;
/// The most that is read. An editor may add line ends and comments to a full store.
pub(super) const FILE_BYTES: usize = 2 * SAVE_BYTES;

pub(super) fn check_size(bytes: usize) -> Result<()> {
    if bytes > SAVE_BYTES {
        return Err(Error::new(format!("saved data is limited to {} MiB", SAVE_BYTES >> 20)));
    }
    Ok(())
}

/// One entry, with its line end.
pub(super) fn line(key: &str, value: &str) -> String {
    let gap = if value.is_empty() { "" } else { " " };
    format!("{} ={gap}{}\n", escape(key, &['=', '#']), escape(value, &[]))
}

/// Whether `source` says that a later engine wrote it.
pub(super) fn is_newer(source: &str) -> bool {
    let header = lines(source).next();
    header.and_then(|(_, line)| version(line)).is_some_and(|version| version > VERSION)
}

/// Gives each key and value in `source` to `entry`.
pub(super) fn read(source: &str, mut entry: impl FnMut(&str, &str) -> Result<()>) -> Result<()> {
    if is_newer(source) {
        return Err(Error::new("a newer version of the game saved this; update the game"));
    }
    if source.len() > FILE_BYTES {
        return check_size(source.len());
    }
    let source = &source.replace("\r\n", "\n").replace('\r', "\n");
    let mut lines = lines(source);
    let (number, header) = lines.next().unwrap_or((1, ""));
    if version(header) != Some(VERSION) {
        let message = format!("expected `{}` on a line of its own", HEADER.trim());
        return Err(Error::new(message).at(source, number, 1));
    }
    lines.try_for_each(|(number, line)| {
        line.split_once('=')
            .ok_or_else(|| Error::new("expected `key = value`"))
            .and_then(|(key, value)| entry(&unescape(key.trim())?, &unescape(value.trim())?))
            .map_err(|error| error.at(source, number, 1))
    })
}

/// The lines that are neither blank nor comments, with their numbers.
fn lines(source: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = source.trim_start_matches('\u{feff}').lines().map(str::trim);
    (1..).zip(lines).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

fn version(header: &str) -> Option<u64> {
    let header = header.to_ascii_lowercase();
    match header.split_whitespace().take(4).collect::<Vec<_>>()[..] {
        ["carom", "saves", version] => version.parse().ok(),
        _ => None,
    }
}

/// Hides whatever would end the line, be trimmed, or be lost in an editor.
fn escape(text: &str, reserved: &[char]) -> String {
    let mut out = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        match c {
            '\\' => out.push_str("\\\\"),
            '\n' => out.push_str("\\n"),
            ' ' if at > 0 && at + 1 < text.len() => out.push(c),
            _ if c.is_control()
                || c.is_whitespace()
                || c == '\u{feff}'
                || reserved.contains(&c) =>
            {
                out.extend(c.escape_unicode());
            }
            _ => out.push(c),
        }
    }
    out
}

fn unescape(mut text: &str) -> Result<String> {
    let mut out = String::with_capacity(text.len());
    while let Some((plain, rest)) = text.split_once('\\') {
        let (c, rest) = escaped(rest)
            .ok_or_else(|| Error::new(r"a backslash must begin `\\`, `\n` or `\u{hex}`"))?;
        out.push_str(plain);
        out.push(c);
        text = rest;
    }
    Ok(out + text)
}

/// The character that the text after a backslash stands for, and what follows it.
fn escaped(text: &str) -> Option<(char, &str)> {
    match text.split_at_checked(1)? {
        ("\\", rest) => Some(('\\', rest)),
        ("n", rest) => Some(('\n', rest)),
        ("u", rest) => {
            let (hex, rest) = rest.strip_prefix('{')?.split_once('}')?;
            Some((char::from_u32(u32::from_str_radix(hex, 16).ok()?)?, rest))
        }
        _ => None,
    }
}
