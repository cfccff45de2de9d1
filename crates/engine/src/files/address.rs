//! Web addresses: the flags in `?args=`, links that hold flags, and paths as addresses.

use std::fmt::Write;

/// The page's address, without its query and its fragment.
#[cfg(target_arch = "wasm32")]
pub(crate) fn of_page() -> Option<String> {
    let whole = web_sys::window()?.location().href().ok()?;
    whole.split(['?', '#']).next().map(String::from)
}

#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn of_page() -> Option<String> {
    None
}

/// The address of `page` with these flags, which [`arguments`] reads back.
pub(crate) fn link(page: &str, arguments: &[&str]) -> String {
    let page = page.split('#').next().unwrap_or(page);
    if arguments.is_empty() {
        return page.into();
    }
    let words: Vec<_> = arguments.iter().map(|word| escape(&quote(word), "")).collect();
    let separator = if page.contains('?') { '&' } else { '?' };
    format!("{page}{separator}args={}", words.join("+"))
}

/// Percent-encodes all but the unreserved characters of RFC 3986 and those of `kept`.
pub(super) fn escape(text: &str, kept: &str) -> String {
    let mut escaped = String::new();
    for byte in text.bytes() {
        if byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) || kept.contains(byte as char) {
            escaped.push(byte as char);
        } else {
            _ = write!(escaped, "%{byte:02X}");
        }
    }
    escaped
}

/// Inside quotes, a quote is written twice.
fn quote(word: &str) -> String {
    if word.is_empty() || word.contains(|c: char| c.is_whitespace() || c == '"' || c == '\'') {
        format!("\"{}\"", word.replace('"', "\"\""))
    } else {
        word.into()
    }
}

/// The flags in the value of `?args=` as it stands in the address. `decode` undoes its escapes.
///
/// Words are parted by spaces, and quotes keep one together. So does `%20` among words that are
/// parted by `+`, as in `--level+my%20level.txt`.
#[cfg(any(target_arch = "wasm32", test))]
pub(crate) fn arguments(value: &str, decode: impl Fn(&str) -> String) -> Vec<String> {
    // First, each character is marked with whether it parts two words.
    let is_parted_by_plus = value.contains('+');
    let mut characters = Vec::new();
    for piece in value.split('+').map(decode) {
        let has_flag = piece.split_whitespace().any(|word| word.starts_with("--"));
        let is_one_word = is_parted_by_plus && !has_flag;
        characters.extend(piece.chars().map(|c| (c, c.is_whitespace() && !is_one_word)));
        characters.push((' ', true));
    }
    characters.pop();

    // Then they are gathered into words, as a shell would do it.
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut open_quote = None;
    let mut characters = characters.into_iter().peekable();
    while let Some((character, parts_words)) = characters.next() {
        // Elsewhere a quote is a letter, as in `ann's.txt`.
        let may_open = word.as_ref().is_none_or(|it| it.starts_with("--") && it.ends_with('='));
        if open_quote == Some(character) {
            match characters.next_if(|next| next.0 == character) {
                Some(_) => word.get_or_insert_default().push(character),
                None => open_quote = None,
            }
        } else if open_quote.is_none() && parts_words {
            words.extend(word.take());
        } else if open_quote.is_none() && may_open && ['"', '\''].contains(&character) {
            open_quote = Some(character);
            word.get_or_insert_default();
        } else {
            word.get_or_insert_default().push(character);
        }
    }
    words.extend(word);
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a browser does, for the characters that these tests use.
    fn read(value: &str) -> Vec<String> {
        let decode = |piece: &str| {
            let escapes = [" ", "\"", "'", "#", "&", "+", "=", "é", "%"];
            escapes.iter().fold(piece.to_owned(), |text, it| text.replace(&escape(it, ""), it))
        };
        arguments(value, decode)
    }

    #[test]
    fn a_name_with_a_space_can_be_written_in_each_of_the_usual_ways() {
        for value in [
            "--level+my%20level.txt",
            "--level+%22my+level.txt%22",
            "--level%20%22my%20level.txt%22",
            "--level+'my+level.txt'",
            "+--level++%22my%20level.txt%22+",
        ] {
            assert_eq!(read(value), ["--level", "my level.txt"], "{value}");
        }
        assert_eq!(read("--level=%22a+b%22+--play"), ["--level=a b", "--play"]);
        assert_eq!(read("--level+ann's.txt+--play"), ["--level", "ann's.txt", "--play"]);
    }

    #[test]
    fn spaces_still_part_flags() {
        for value in ["--seed+1+--play", "--seed%201%20--play", "--seed+1%20--play"] {
            assert_eq!(read(value), ["--seed", "1", "--play"], "{value}");
        }
        assert!(read("").is_empty());
    }

    #[test]
    fn a_link_gives_back_the_flags_that_it_was_made_of() {
        let flags = ["--level", "a b#1&c+d=é%", "", "\"it's\"", "--x y", "'"];
        let made = link("https://example.org/game/#top", &flags);
        assert_eq!(read(made.strip_prefix("https://example.org/game/?args=").unwrap()), flags);
        assert_eq!(link("/game?id=4", &["--play"]), "/game?id=4&args=--play");
    }
}
