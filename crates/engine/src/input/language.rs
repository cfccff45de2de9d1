//! The words that the engine shows, in the player's language.

use super::Key;
use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::sync::Arc;

/// What the board of letters offers, in four rows of ten.
pub(crate) const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ-.'!1234567890";
pub(crate) const NOT_SAVING: &str = "Progress is not being saved";
pub(crate) const SAVES_DAMAGED: &str =
    "Some saved data was damaged. All that could be read was kept.";

/// Translations, each found by its English. Give one to
/// [`Context::set_language`](crate::Context::set_language). Copies share their words.
///
/// It serves for the game's own words too, and its name among them, which titles the window.
///
/// ```
/// # use engine::{Language, prelude::*};
/// # fn load(cx: &mut Context) {
/// let words = [("Volume", "Lautstärke"), ("Back", "Zurück"), ("Key::Space", "Leertaste"), ("Play", "Spielen")];
/// cx.set_language(Language::new(words));
/// assert_eq!(cx.language().get("Play"), "Spielen");
/// # }
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Language {
    words: Arc<BTreeMap<String, String>>,
    keys: Arc<BTreeMap<Key, String>>,
    right_to_left: bool,
}

impl Language {
    /// All that the engine shows a player. What is in braces is filled in, and may move. The
    /// alphabet is that of the board of letters, which has room for 40.
    ///
    /// The name of a key is translated as `Key::Space`, `Key::PadStart` and so on.
    pub const WORDS: &[&str] = &[
        "Volume",
        "Music",
        "Effects",
        "Fullscreen",
        "Reduced motion",
        "Quality",
        "Automatic",
        "Low",
        "High",
        "Vsync",
        "Frame cap",
        "No cap",
        "{number}%",
        "Press a key or button",
        "Wait to leave it as it is",
        "{action} has {new}",
        "{action} has lost {old}",
        "{action}: {new} replaces {old}",
        "Reset controls",
        "Reset all controls?",
        "Yes",
        "No",
        "Name",
        "Player",
        "Save",
        "Continue",
        "No scores yet",
        ALPHABET,
        "Aa",
        "Space",
        "Delete",
        "Done",
        "Type",
        "Edit",
        "Select",
        "Change",
        "Adjust",
        "Back",
        "Cancel",
        "Close",
        "Tap",
        NOT_SAVING,
        SAVES_DAMAGED,
    ];

    /// From pairs of the English and its translation. What has none stays English.
    pub fn new(pairs: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>) -> Self {
        let mut words = BTreeMap::new();
        let mut keys = BTreeMap::new();
        for (english, translation) in pairs {
            let english: String = english.into();
            match english.strip_prefix("Key::").and_then(Key::from_name) {
                Some(key) => keys.insert(key, translation.into()),
                None => words.insert(english, translation.into()),
            };
        }
        Self { words: Arc::new(words), keys: Arc::new(keys), right_to_left: false }
    }

    /// Marks it as read from right to left, as Arabic and Hebrew are. Menus are then mirrored.
    #[must_use]
    pub fn right_to_left(self) -> Self {
        Self { right_to_left: true, ..self }
    }

    /// Whether it is read from right to left.
    pub fn is_right_to_left(&self) -> bool {
        self.right_to_left
    }

    /// The translation, or else the English.
    pub fn get<'a>(&'a self, english: &'a str) -> &'a str {
        self.words.get(english).map_or(english, String::as_str)
    }

    /// The translation with each `{name}` replaced by its value. The values are not searched for
    /// braces, so they may be a player's text.
    pub fn fill<'a, const N: usize>(
        &'a self,
        english: &'a str,
        values: [(&'a str, &'a dyn Display); N],
    ) -> impl Display {
        fmt::from_fn(move |f| {
            let mut rest = self.get(english);
            while let Some((before, after)) = rest.split_once('{') {
                let (name, after_name) = after.split_once('}').unwrap_or_default();
                if let Some((_, value)) = values.iter().find(|value| value.0 == name) {
                    write!(f, "{before}{value}")?;
                    rest = after_name;
                } else {
                    // A brace that opens no known name stands for itself.
                    write!(f, "{before}{{")?;
                    rest = after;
                }
            }
            f.write_str(rest)
        })
    }

    pub(super) fn key(&self, key: Key) -> Option<&str> {
        self.keys.get(&key).map(String::as_str)
    }
}
