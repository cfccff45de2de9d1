//! A level as one word, which an address can hold as it is.
//!
//! The word is the level's text. A space becomes `_`, a line's end `~`, and any other byte but a
//! letter, a digit, `.` or `-` becomes `Z` and two hex digits, as does `Z`. Last comes the number of
//! characters before it, since a map that had lost its end would still be a level.

use crate::rules::Level;
use engine::{Error, Result};

/// The longest word. Web servers commonly refuse an address of more than 8,192 characters.
pub const LONGEST: usize = 7800;

/// Fails for a level that is too long for a link.
pub fn encode(level: &Level) -> Result<String> {
    let mut word = String::new();
    for line in level.to_string().lines().filter(|line| !line.is_empty()) {
        for byte in line.bytes() {
            match byte {
                b' ' => word.push('_'),
                b'A'..=b'Y' | b'a'..=b'z' | b'0'..=b'9' | b'.' | b'-' => word.push(byte.into()),
                _ => word += &format!("Z{byte:02x}"),
            }
        }
        word.push('~');
    }
    word += &word.len().to_string();
    if word.len() > LONGEST {
        return Err(Error::new("This level is too long for a link. Use fewer sorts of piece."));
    }
    Ok(word)
}

/// The level in a word, or what to tell the player.
pub fn decode(word: &str) -> Result<Level> {
    if word.len() > LONGEST {
        return Err(Error::new(format_args!(
            "This link is too long to be a level, which takes at most {LONGEST} characters."
        )));
    }
    let text = unescape(word).ok_or_else(|| {
        Error::new("This link is cut short or damaged. Ask for it again, and copy all of it.")
    })?;
    Level::parse(&text)
        .map_err(|why| Error::new(format_args!("The level in this link has a mistake, at {why}")))
}

fn unescape(word: &str) -> Option<String> {
    let (body, length) = word.split_at(word.rfind('~')? + 1);
    if length.parse() != Ok(body.len()) {
        return None;
    }
    let mut bytes = body.bytes();
    let mut text = Vec::new();
    while let Some(byte) = bytes.next() {
        text.push(match byte {
            b'_' => b' ',
            b'~' => b'\n',
            b'Z' => {
                let mut digit = || char::from(bytes.next()?).to_digit(16);
                (digit()? * 16 + digit()?) as u8
            }
            _ => byte,
        });
    }
    String::from_utf8(text).ok()
}
