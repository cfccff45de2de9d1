//! Writing a level file.

use super::color::color_word;
use super::{Level, MAP, Power};
use std::fmt::{self, Display};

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

        let mut map = [[b'.'; MAP.x as usize]; MAP.y as usize];
        for (sort, &symbol) in self.sorts().iter().zip(SYMBOLS) {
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
