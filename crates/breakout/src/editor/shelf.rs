//! The player's levels. Each is the text of a level file, saved under the key `level.N`.

use engine::Saves;

/// Even if each is as long as the editor can make one, they fit in the saves.
pub const MOST_LEVELS: u32 = 99;

fn key(slot: u32) -> String {
    format!("level.{slot}")
}

pub fn get(saves: &Saves, slot: u32) -> Option<String> {
    saves.get(&key(slot))
}

pub fn set(saves: &mut Saves, slot: u32, text: &str) {
    saves.set(&key(slot), text);
}

pub fn remove(saves: &mut Saves, slot: u32) {
    saves.remove(&key(slot));
}

pub fn free_slot(saves: &Saves) -> Option<u32> {
    (1..=MOST_LEVELS).find(|&slot| get(saves, slot).is_none())
}

/// Each level's slot and name. Only that line is read, so even a damaged level is listed.
pub fn list(saves: &Saves) -> Vec<(u32, String)> {
    let entry = |slot| {
        let text = get(saves, slot)?;
        let name = text.lines().find_map(|line| line.strip_prefix("name ")).unwrap_or("Untitled");
        Some((slot, name.chars().take(crate::rules::Level::NAME_LENGTH).collect()))
    };
    (1..=MOST_LEVELS).filter_map(entry).collect()
}

/// `name`, with a number at its end if another level has it.
pub fn unique_name(saves: &Saves, name: &str) -> String {
    let taken = list(saves);

    // A name has up to 20 characters, and this leaves room for a space and three digits.
    let stem: String =
        name.trim_end_matches(|c: char| c.is_ascii_digit()).chars().take(16).collect();
    let mut candidate = name.to_owned();
    let mut number = 1;
    while taken.iter().any(|(_, other)| *other == candidate) {
        number += 1;
        candidate = format!("{} {number}", stem.trim()).trim().to_owned();
    }
    candidate
}
