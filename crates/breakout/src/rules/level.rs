//! Levels, and the text files that hold them. `docs/breakout.md` describes the format.
//!
//! [`Level::parse`] reads a file word by word with `words`, and leaves the `piece` lines to `legend`.
//! `Display`, at the end, writes one.

use super::color::{any_color, color_word, parse_color};
use super::legend::read_design;
use super::placing::placement_fault;
use super::words::Words;
use super::{Design, MAP, Power};
use engine::glam::ivec2;
use engine::{Color, Result};
use physics::{Scene, Vec2};
use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;

/// One wall of pieces, as it is before play.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub struct Level {
    /// The version of its format, 1 or 2.
    pub version: u32,
    /// Its title.
    pub name: String,
    /// Advice that is shown until the first serve.
    pub hint: String,
    /// The colour of the table.
    pub cloth: Color,
    /// How many balls each serve sends.
    pub serves: u32,
    /// What broken pieces drop by chance. One that is listed twice is twice as likely.
    pub drops: Vec<Power>,
    /// Each piece with its centre. They lie apart and inside the field, in the order of the map.
    pub pieces: Vec<(Design, Vec2)>,
}

impl Default for Level {
    /// An empty table, in the newest format.
    fn default() -> Self {
        Self {
            version: 2,
            name: "Untitled".into(),
            hint: String::new(),
            cloth: Color::hex(0x24406b),
            serves: 1,
            drops: Vec::new(),
            pieces: Vec::new(),
        }
    }
}

impl Level {
    /// The most characters in a name.
    pub const NAME_LENGTH: usize = 20;
    /// The most characters in a hint.
    pub const HINT_LENGTH: usize = 80;
    /// The most designs in one level, which is how many symbols there are.
    pub const MOST_SORTS: usize = 66;
    /// How many balls one serve can send.
    pub const SERVES: RangeInclusive<u32> = 1..=3;

    /// Reads a level file. A mistake gives the line, the column and what was expected there.
    pub fn parse(text: &str) -> Result<Self> {
        Self::read(text, true)
    }

    /// The same for a level that is still being made, in which nothing need break yet.
    pub fn parse_draft(text: &str) -> Result<Self> {
        Self::read(text, false)
    }

    /// Whether anything in it breaks, without which it cannot be played.
    pub fn has_bricks(&self) -> bool {
        self.pieces.iter().any(|(design, _)| design.breaks())
    }

    /// Whether balls bounce off each other. In format 1 they pass.
    pub fn balls_meet(&self) -> bool {
        self.version >= 2
    }

    fn read(text: &str, needs_bricks: bool) -> Result<Self> {
        let text = &text.replace("\r\n", "\n").replace('\r', "\n");
        let mut lines = Words::lines(text);
        let first = lines.find(|line| !line.is_comment()).unwrap_or_else(|| Words::end(text));
        let version = header(first)?;

        // Settings and the legend come in any order, up to the word `map`.
        let mut level = Self { version, ..Self::default() };
        let mut legend = BTreeMap::new();
        let map = loop {
            let Some(mut line) = lines.find(|line| !line.is_comment()) else {
                return Err(Words::end(text).expected("`map`, and then its rows"));
            };
            match line.word().to_ascii_lowercase().as_str() {
                "name" => level.name = line.rest(Self::NAME_LENGTH)?.into(),
                "hint" => level.hint = line.rest(Self::HINT_LENGTH)?.into(),
                "cloth" => {
                    level.cloth =
                        parse_color(line.word()).ok_or_else(|| line.expected(any_color()))?;
                }
                "serves" if version < 2 => return Err(line.needs_version_2()),
                "serves" => level.serves = line.number(Self::SERVES)?,
                "drops" => level.drops = drops(&mut line)?,
                "piece" => {
                    let symbol = symbol(&mut line, &legend)?;
                    legend.insert(symbol, read_design(&mut line, version)?);
                }
                "map" => break line,
                _ if version < 2 => {
                    return Err(line.expected("name, hint, cloth, drops, piece or map"));
                }
                _ => return Err(line.expected("name, hint, cloth, serves, drops, piece or map")),
            }
            line.finish()?;
        };
        map.finish()?;

        // Every line after it is a row.
        let mut placed = Scene::new();
        for (row, line) in (0..).zip(lines) {
            level.place_row(row, line, &legend, &mut placed)?;
        }
        if needs_bricks && !level.has_bricks() {
            return Err(map.error(
                "nothing in this level breaks, so it cannot be finished: \
                 expected a piece in the map that is not solid",
            ));
        }
        Ok(level)
    }

    fn place_row(
        &mut self,
        row: i32,
        mut line: Words,
        legend: &BTreeMap<char, Design>,
        placed: &mut Scene,
    ) -> Result<()> {
        for column in 0.. {
            let Some(symbol) = line.character() else { break };
            if row == MAP.y {
                return Err(line.error(format_args!("expected at most {} rows in the map", MAP.y)));
            } else if column == MAP.x {
                return Err(line.error(format_args!("expected at most {} cells in a row", MAP.x)));
            } else if matches!(symbol, '.' | '-') {
                continue;
            }
            let design = legend
                .get(&symbol.to_ascii_lowercase())
                .ok_or_else(|| line.expected("`.`, `-` or the symbol of a `piece` line"))?;
            let centre = design.centre_at(ivec2(column, row));
            if let Some(fault) = placement_fault(design, centre, placed) {
                return Err(line.error(format_args!("expected room for `{symbol}`, but {fault}")));
            }
            self.pieces.push((*design, centre));
        }
        Ok(())
    }
}

/// Reads the first line, and gives its version.
fn header(mut line: Words) -> Result<u32> {
    for word in ["breakout", "level"] {
        if !line.word().eq_ignore_ascii_case(word) {
            return Err(line.expected("the file to begin with `breakout level 2`"));
        }
    }
    let version = match line.word() {
        "1" => 1,
        "2" => 2,
        _ => return Err(line.expected("1 or 2, the versions that this game reads")),
    };
    line.finish()?;
    Ok(version)
}

fn drops(line: &mut Words) -> Result<Vec<Power>> {
    let mut drops = Vec::new();
    while line.has_more() {
        drops.push(line.choice(&Power::NAMED)?);
    }
    Ok(drops)
}

fn symbol(line: &mut Words, legend: &BTreeMap<char, Design>) -> Result<char> {
    let symbol = match line.word().parse::<char>() {
        Ok(symbol) if symbol.is_ascii_graphic() && !matches!(symbol, '.' | '-') => {
            symbol.to_ascii_lowercase()
        }
        _ => return Err(line.expected("one letter, digit or sign other than `.` and `-`")),
    };
    if legend.contains_key(&symbol) {
        return Err(line.expected("a symbol that no other piece has, in either case"));
    }
    Ok(symbol)
}

/// All that a piece's symbol can be, since letter case does not tell two apart.
const SYMBOLS: &[u8; Level::MOST_SORTS] =
    b"abcdefghijklmnopqrstuvwxyz0123456789*+=@$!?&%#^~_/:;,<>()[]{}|\\'\"`";

/// The text that [`Level::parse`] reads.
impl Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "breakout level {}", self.version)?;
        for (key, text, most) in
            [("name", &self.name, Self::NAME_LENGTH), ("hint", &self.hint, Self::HINT_LENGTH)]
        {
            let text: String = text.trim().chars().filter(|c| !c.is_control()).take(most).collect();
            if !text.trim().is_empty() {
                writeln!(f, "{key} {}", text.trim())?;
            }
        }
        writeln!(f, "cloth {}", color_word(self.cloth))?;
        if self.serves > 1 {
            writeln!(f, "serves {}", self.serves)?;
        }
        if !self.drops.is_empty() {
            f.write_str("drops")?;
            for &power in &self.drops {
                write!(f, " {}", Power::NAMED[power as usize].0)?;
            }
            writeln!(f)?;
        }
        writeln!(f)?;

        // Each design gets a line of the legend, and its symbol goes into the map.
        let mut map = [[b'.'; MAP.x as usize]; MAP.y as usize];
        for (sort, &symbol) in self.designs().iter().zip(SYMBOLS) {
            writeln!(f, "piece {} {sort}", char::from(symbol))?;
            for (design, centre) in self.pieces.iter().filter(|(design, _)| design == sort) {
                let cell = design.cell_at(*centre);
                map[cell.y as usize][cell.x as usize] = symbol;
            }
        }

        writeln!(f, "\nmap")?;
        // Empty cells at the end of a row and empty rows at the end are left out, for a short link.
        let used = |row: &[u8]| row.iter().rposition(|&cell| cell != b'.');
        let rows = map.iter().rposition(|row| used(row).is_some()).map_or(0, |last| last + 1);
        for row in &map[..rows] {
            writeln!(f, "{}", String::from_utf8_lossy(&row[..=used(row).unwrap_or(0)]))?;
        }
        Ok(())
    }
}
