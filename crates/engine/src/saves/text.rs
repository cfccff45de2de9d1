//! The stored form: a header with the version, then one `key = value` a line.

use crate::base::error::{Error, Result};
use std::collections::BTreeSet;

pub(super) const HEADER: &str = "carom saves 1\n";
/// A file that we write says how it ends. A last line that was cut, as `total = 4` from
/// `total = 41`, can then be told from one that a person typed without a line end.
const PROMISE: &str = "# The last line is \"# end\". Without it, this file was cut short.";
const END: &str = "# end";
/// Starts the comment that lists the keys which a recorded run was the last to change.
const RUN: &str = "# run ";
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

/// The keys that a run was the last to change.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Authorship {
    pub run: u64,
    pub keys: BTreeSet<String>,
}

/// A whole file, around the lines of its entries.
pub(super) fn file(entries: &str, authorship: &Authorship) -> String {
    let mut run = String::new();
    if !authorship.keys.is_empty() {
        let keys: Vec<_> = authorship.keys.iter().map(|key| escape(key, &['='])).collect();
        run = format!("{RUN}{:016x}={}\n", authorship.run, keys.join("="));
    }
    // The list is only a hint, and must not make the file too long to be read.
    if run.len() > SAVE_BYTES / 2 {
        run.clear();
    }
    format!("{HEADER}{PROMISE}\n{entries}{run}{END}\n")
}

pub(super) fn authorship(source: &str) -> Option<Authorship> {
    let mut fields = source.lines().find_map(|line| line.strip_prefix(RUN))?.trim().split('=');
    let run = u64::from_str_radix(fields.next()?, 16).ok()?;
    Some(Authorship { run, keys: fields.filter_map(|key| unescape(key).ok()).collect() })
}

/// Gives each key and value in a good line of `bytes` to `entry`, and then the first fault, if any.
pub(super) fn read(bytes: &[u8], mut entry: impl FnMut(&str, &str) -> Result<()>) -> Result<()> {
    if bytes.len() > FILE_BYTES {
        return check_size(bytes.len());
    }
    let is_text = str::from_utf8(bytes).is_ok();
    let source = &String::from_utf8_lossy(bytes).replace("\r\n", "\n").replace('\r', "\n");

    // The last line of a file that was cut may hold half of a value, so it is left out.
    let has_line = |wanted| source.lines().any(|line| line.trim().eq_ignore_ascii_case(wanted));
    let is_cut = has_line(PROMISE) && !has_line(END);
    let whole_lines = match source.rsplit_once('\n') {
        Some((whole_lines, _unfinished)) if is_cut => whole_lines,
        _ => source,
    };

    // A fault does not stop the reading, so that every good line survives.
    let mut fault = None;
    let mut lines = lines(whole_lines).peekable();
    if lines.next_if(|(_, line)| version(line) == Some(VERSION)).is_none() {
        let message = format!("expected `{}` on a line of its own", HEADER.trim());
        let number = lines.peek().map_or(1, |(number, _)| *number);
        fault = Some(Error::new(message).at(source, number, 1));
    }
    for (number, line) in lines {
        let read = if !is_text && line.contains(char::REPLACEMENT_CHARACTER) {
            Err(Error::new("this is not UTF-8 text"))
        } else {
            read_line(line, &mut entry)
        };
        if let Err(error) = read {
            fault.get_or_insert_with(|| error.at(source, number, 1));
        }
    }
    if is_cut {
        fault.get_or_insert_with(|| Error::new("the file was cut short"));
    }
    fault.map_or(Ok(()), Err)
}

fn read_line(line: &str, entry: &mut impl FnMut(&str, &str) -> Result<()>) -> Result<()> {
    let (key, value) = line.split_once('=').ok_or_else(|| Error::new("expected `key = value`"))?;
    // We write none, and a power cut can leave them in place of data.
    if line.contains('\0') {
        return Err(Error::new("the line holds a zero byte"));
    }
    entry(&unescape(key.trim())?, &unescape(value.trim())?)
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
