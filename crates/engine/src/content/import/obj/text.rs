//! The syntax that OBJ and MTL files share: a statement is a keyword and its arguments, on one line.

use crate::base::error::{Error, Result};
use crate::content::check_limit;

/// The longest statement, counting all the lines that backslashes join into it.
const LINE_BYTES: usize = 1 << 20;

/// Gives each statement's lower-case keyword and its arguments to `statement`, and adds the line's
/// number to any error.
pub(super) fn statements(
    bytes: &[u8],
    statement: &mut dyn FnMut(&str, &str) -> Result<()>,
) -> Result<()> {
    let text = decode(bytes);
    // The extra empty line ends a last statement that has a backslash at its end.
    let lines = text.trim_start_matches('\u{feff}').lines().chain([""]);
    let mut joined = String::new();
    for (number, line) in (1..).zip(lines) {
        let located = |error: Error| error.at(&text, number, 1);
        let line = line.trim();
        // Only a whole line is dropped here, since a name may have a `#`, as in `Material#2`.
        let line = if line.starts_with('#') { "" } else { line };
        check_limit(joined.len() + line.len(), LINE_BYTES, "bytes in a line").map_err(located)?;
        joined.push_str(line.trim_end_matches('\\'));
        joined.push(' ');
        if !line.ends_with('\\') {
            let (keyword, arguments) = joined.split_once(char::is_whitespace).unwrap_or_default();
            statement(&keyword.to_ascii_lowercase(), arguments.trim()).map_err(located)?;
            joined.clear();
        }
    }
    Ok(())
}

/// Names and comments come in all sorts of encodings, so what is not UTF-8 becomes `?`. Every kind
/// of line ending becomes `\n`.
fn decode(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        if !chunk.invalid().is_empty() {
            text.push('?');
        }
    }
    text = text.replace("\r\n", "\n");
    text.replace('\r', "\n")
}

/// The words before any comment.
pub(super) fn words(arguments: &str) -> std::str::SplitWhitespace<'_> {
    arguments.split('#').next().unwrap_or_default().split_whitespace()
}

pub(super) fn number(word: &str) -> Result<f32> {
    match word.parse::<f32>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ => Err(Error::new(format!("expected a number such as -1.5, not `{word:.40}`"))),
    }
}
