//! Reads AngelCode's BMFont files, in their text, XML and binary forms.
//!
//! <https://www.angelcode.com/products/bmfont/doc/file_format.html>

use super::bitmap_font::{BitmapFont, BitmapGlyph, without_background};
use crate::base::error::{Error, Result};
use crate::content::Image;
use glam::{IVec2, ivec2};

/// The most pixels in all of a font's pages.
const PIXELS: usize = 1 << 26;
const PAGES: usize = 256;
/// The fields of a `char` record, with their widths in the binary form.
const CHAR: [(&str, usize); 10] = [
    ("id", 4),
    ("x", 2),
    ("y", 2),
    ("width", 2),
    ("height", 2),
    ("xoffset", 2),
    ("yoffset", 2),
    ("xadvance", 2),
    ("page", 1),
    ("chnl", 1),
];
const KERNING: [(&str, usize); 3] = [("first", 4), ("second", 4), ("amount", 2)];

/// What all three forms say.
#[derive(Default)]
struct Description {
    size: i32,
    line_height: i32,
    base: i32,
    pages: Vec<(i32, String)>,
    chars: Vec<[i32; 10]>,
    kernings: Vec<[i32; 3]>,
}

pub(super) fn recognises(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(256)]);
    let start = start.trim_start_matches('\u{feff}').trim_start().to_ascii_lowercase();
    let utf16 = bytes.starts_with(&[0xff, 0xfe]) || bytes.starts_with(&[0xfe, 0xff]);
    utf16 || ["bmf", "info", "common", "<"].iter().any(|word| start.starts_with(word))
}

pub(super) fn read(
    bytes: &[u8],
    page: &mut dyn FnMut(&str) -> Result<Image>,
) -> Result<BitmapFont> {
    let description = match bytes.strip_prefix(b"BMF") {
        Some(blocks) => parse_binary(blocks)
            .ok_or_else(|| Error::new("is cut short, or is not version 3 of binary BMFont"))?,
        None => parse_text(crate::files::text(bytes)?)?,
    };
    if !(1..=4096).contains(&description.line_height) || description.chars.is_empty() {
        return Err(Error::new("a BMFont file needs `common lineHeight=` and `char` lines"));
    }
    let mut font = BitmapFont::new();
    font.line_height = description.line_height as u32;
    font.base = description.base.clamp(0, 4096) as u32;
    // The size is negative if it is the height of the letters, and not of their cell.
    font.em =
        if description.size == 0 { font.line_height } else { description.size.unsigned_abs() };
    // Load the pages.
    let mut pixels = 0;
    for (_, name) in &description.pages {
        let image = page(&name.replace('\\', "/"))?;
        pixels += image.pixels().len();
        if pixels > PIXELS || font.pages.len() == PAGES {
            return Err(Error::new("a font has at most 256 pages, with 64 million pixels in all"));
        }
        font.pages.push(without_background(image));
    }
    // Add the glyphs and their kerning. The code -1 is the glyph for missing characters.
    let character = |code: i32| match code {
        -1 => Some(char::REPLACEMENT_CHARACTER),
        _ => char::from_u32(code as u32),
    };
    for &record in &description.chars {
        let glyph = glyph(record, &description, &font.pages)?;
        if let Some(character) = character(record[0]) {
            font.insert(character, glyph)?;
        }
    }
    for &[first, second, amount] in &description.kernings {
        if let [Some(left), Some(right)] = [first, second].map(|code| font.id(character(code)?)) {
            font.pairs.insert((left, right), amount);
        }
    }
    font.choose_missing();
    Ok(font)
}

fn glyph(record: [i32; 10], description: &Description, pages: &[Image]) -> Result<BitmapGlyph> {
    let [id, x, y, width, height, x_offset, y_offset, advance, page, channels] = record;
    let Some(index) = description.pages.iter().position(|&(number, _)| number == page) else {
        return Err(Error::new(format_args!(
            "`char id={id}` is on page {page}, which is not named"
        )));
    };
    let corner = ivec2(x, y);
    let size = ivec2(width, height);
    let room = ivec2(pages[index].width() as i32, pages[index].height() as i32);
    let has_ink = width != 0 && height != 0;
    if has_ink
        && (corner.min(size).min_element() < 0 || corner.saturating_add(size).cmpgt(room).any())
    {
        return Err(Error::new(format_args!(
            "`char id={id}` lies outside its picture of {}x{}",
            room.x, room.y
        )));
    }
    Ok(BitmapGlyph {
        page: index,
        corner: corner.as_uvec2(),
        size: if has_ink { size } else { IVec2::ZERO }.as_uvec2(),
        offset: ivec2(x_offset, y_offset).clamp(IVec2::splat(-4096), IVec2::splat(4096)),
        advance,
        // These are the file's bits for red, green, blue and alpha.
        channel: [4, 2, 1, 8].iter().position(|&bit| bit == channels),
    })
}

/// The text form has a record on each line: `char id=65 x=0`. XML has `<char id="65" x="0"/>`.
fn parse_text(text: &str) -> Result<Description> {
    let mut description = Description::default();
    let separators = if text.trim_start().starts_with('<') { &['<'][..] } else { &['\n', '\r'] };
    let mut line = 1;
    for record in text.split_inclusive(separators) {
        parse_record(record, &mut description).map_err(|error| error.at(text, line, 1))?;
        line += record.matches('\n').count();
    }
    Ok(description)
}

fn parse_record(record: &str, description: &mut Description) -> Result<()> {
    let Some((tag, rest)) = record.trim_start().split_once(char::is_whitespace) else {
        return Ok(());
    };
    let find = |key: &str| fields(rest).find(|field| field.0.eq_ignore_ascii_case(key));
    let number = |key: &str| match find(key) {
        // Some tools write fractions.
        Some((_, value)) => match value.parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(number.round() as i32),
            _ => Err(Error::new(format_args!("`{key}` must be a number, not `{value:.20}`"))),
        },
        None if ["size", "page", "chnl"].contains(&key) => Ok(0),
        None => Err(Error::new(format_args!("`{tag}` has no `{key}=`"))),
    };
    match &*tag.to_ascii_lowercase() {
        "info" => description.size = number("size")?,
        "common" => {
            description.line_height = number("lineHeight")?;
            description.base = number("base")?;
        }
        "page" => {
            let (_, name) = find("file").ok_or_else(|| Error::new("`page` has no `file=`"))?;
            description.pages.push((number("id")?, name.replace("&amp;", "&")));
        }
        "char" => description.chars.push(numbers(CHAR, number)?),
        "kerning" => description.kernings.push(numbers(KERNING, number)?),
        _ => {}
    }
    Ok(())
}

fn numbers<const N: usize>(
    layout: [(&str, usize); N],
    number: impl Fn(&str) -> Result<i32>,
) -> Result<[i32; N]> {
    let mut values = [0; N];
    for (value, (key, _)) in values.iter_mut().zip(layout) {
        *value = number(key)?;
    }
    Ok(values)
}

/// Each `key=value` or `key="value"`.
fn fields(mut rest: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (key, after) = rest.split_once('=')?;
        let after = after.trim_start();
        let (value, after) = match after.chars().next() {
            Some(quote @ ('"' | '\'')) => after[1..].split_once(quote)?,
            _ => after.split_once(char::is_whitespace).unwrap_or((after, "")),
        };
        rest = after;
        Some((key.split_whitespace().next_back().unwrap_or(""), value))
    })
}

/// After the version come blocks: a byte for the kind, four for the length, and the data.
fn parse_binary(bytes: &[u8]) -> Option<Description> {
    const INFO: u8 = 1;
    const COMMON: u8 = 2;
    const PAGE_NAMES: u8 = 3;
    const CHARS: u8 = 4;
    const KERNINGS: u8 = 5;
    let mut description = Description::default();
    let mut rest = bytes.strip_prefix(&[3])?;
    while let Some((&kind, after)) = rest.split_first() {
        let (length, after) = after.split_first_chunk()?;
        let (block, after) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        rest = after;
        match kind {
            INFO => description.size = integer(block.get(..2)?),
            COMMON => {
                description.line_height = integer(block.get(..2)?);
                description.base = integer(block.get(2..4)?);
            }
            PAGE_NAMES => {
                let names = str::from_utf8(block).ok()?.split_terminator('\0');
                description.pages = (0..).zip(names.map(String::from)).take(PAGES + 1).collect();
            }
            CHARS => description.chars = records(block, CHAR),
            KERNINGS => description.kernings = records(block, KERNING),
            _ => {}
        }
    }
    Some(description)
}

/// Cuts a block into records, whose fields have the widths in `layout`.
fn records<const N: usize>(block: &[u8], layout: [(&str, usize); N]) -> Vec<[i32; N]> {
    let record = |mut rest: &[u8]| {
        layout.map(|(_, width)| {
            let (field, after) = rest.split_at(width);
            rest = after;
            integer(field)
        })
    };
    block.chunks_exact(layout.iter().map(|field| field.1).sum()).map(record).collect()
}

fn integer(bytes: &[u8]) -> i32 {
    match *bytes {
        [a, b] => i16::from_le_bytes([a, b]).into(),
        [a, b, c, d] => i32::from_le_bytes([a, b, c, d]),
        _ => bytes[0].into(),
    }
}
