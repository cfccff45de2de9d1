//! Values as bytes, and texts that came from other people.

use bincode::Options;
use serde::de::{DeserializeOwned, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use std::marker::PhantomData;

/// The most characters of a player's name.
pub const NAME_LENGTH: usize = 16;

/// Integers take as few bytes as they need.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    bincode::options().serialize(value).expect("plain data can be encoded")
}

/// `None` unless the bytes are just one such value.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    bincode::options().deserialize(bytes).ok()
}

/// Reads a list without trusting the length that it claims, for which serde would reserve a megabyte.
pub fn list<'de, T: Deserialize<'de>, D: Deserializer<'de>>(input: D) -> Result<Vec<T>, D::Error> {
    struct List<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
            std::iter::from_fn(|| items.next_element().transpose()).collect()
        }
    }

    input.deserialize_seq(List(PhantomData))
}

/// One line of at most `length` characters, which cannot steer a terminal or reorder the text
/// around it.
pub fn plain_line(text: &str, length: usize) -> String {
    // Unicode's line and paragraph separators, and its overrides and isolates of direction.
    let steers = |c: char| matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let kept = text.trim().chars().filter(|&c| !c.is_control() && !steers(c));
    kept.take(length).collect::<String>().trim().into()
}
