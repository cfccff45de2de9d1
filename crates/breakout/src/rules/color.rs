//! Colours, as level files spell them.

use engine::Color;

pub(super) const STEEL: Color = Color::hex(0x8d99ae);
pub(super) const WHITE: Color = Color::hex(0xf2ecdc);

/// The colours that have names.
pub const COLORS: [(&str, Color); 11] = [
    ("red", Color::hex(0xf5455c)),
    ("orange", Color::hex(0xff8a33)),
    ("yellow", Color::hex(0xffd23f)),
    ("green", Color::hex(0x5fd068)),
    ("teal", Color::hex(0x2fd0c0)),
    ("blue", Color::hex(0x4a9dff)),
    ("violet", Color::hex(0x9f7dff)),
    ("pink", Color::hex(0xff7ac0)),
    ("white", WHITE),
    ("wood", Color::hex(0xd9a566)),
    ("steel", STEEL),
];

/// Reads a colour's name, or `#rrggbb`.
pub fn parse_color(word: &str) -> Option<Color> {
    match word.strip_prefix('#') {
        // `from_str_radix` would take a leading plus sign.
        Some(digits) if digits.len() == 6 && !digits.starts_with('+') => {
            u32::from_str_radix(digits, 16).ok().map(Color::hex)
        }
        _ => {
            COLORS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, color)| color)
        }
    }
}

/// A colour's name if it has one, and otherwise `#rrggbb`.
pub fn color_word(color: Color) -> String {
    match COLORS.iter().find(|named| named.1 == color) {
        Some((name, _)) => (*name).into(),
        None => format!("#{:02x}{:02x}{:02x}", color.r, color.g, color.b),
    }
}

/// What an error says that a colour may be.
pub(super) fn any_color() -> String {
    format!("a colour ({} or #rrggbb)", COLORS.map(|(name, _)| name).join(", "))
}
