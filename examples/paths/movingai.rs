//! The Moving AI benchmarks' files: <https://movingai.com/benchmarks/formats.html>

use engine::glam::{IVec2, ivec2};
use engine::{Error, Result};
use maps::PathGrid;

/// The most columns or rows.
const SIDE: i32 = 4096;

/// The lines that are not blank, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// A header that gives the size, and then a character for each cell.
pub fn map(text: &str) -> Result<PathGrid> {
    let text = &text.replace("\r\n", "\n").replace('\r', "\n");
    let mut lines = lines(text);
    let mut size = IVec2::ZERO;
    let mut last = 1;
    for (number, line) in lines.by_ref() {
        last = number;
        let line = line.to_ascii_lowercase();
        let side = |word: &str| word.parse().ok().filter(|side| (1..=SIDE).contains(side));
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["type", "octile"] => {}
            ["width", word] if let Some(side) = side(word) => size.x = side,
            ["height", word] if let Some(side) = side(word) => size.y = side,
            ["map"] if size.min_element() > 0 => break,
            _ => {
                let message = format!(
                    "expected `type octile`, a `height` and a `width` from 1 to {SIDE}, and `map`"
                );
                return Err(Error::new(message).at(text, number, 1));
            }
        }
    }
    let mut rows = Vec::new();
    for (number, line) in lines {
        last = number;
        let error = |column, message: String| Err(Error::new(message).at(text, number, column));
        if let Some((column, symbol)) =
            (1..).zip(line.chars()).find(|it| !".GS@OTW".contains(it.1.to_ascii_uppercase()))
        {
            return error(column, format!("{symbol:?} is no terrain; use one of .GS@OTW"));
        }
        if line.len() != size.x as usize {
            return error(
                1,
                format!("this row has {} cells, but the width is {}", line.len(), size.x),
            );
        }
        rows.push(line.as_bytes());
    }
    if rows.len() != size.y as usize || rows.is_empty() {
        let message = format!("the map has {} rows, but its height is {}", rows.len(), size.y);
        return Err(Error::new(message).at(text, last, 1));
    }
    let symbol = |cell: IVec2| rows[cell.y as usize][cell.x as usize].to_ascii_uppercase();
    Ok(PathGrid::new(size, |cell| b".GS".contains(&symbol(cell)).into()))
}

/// A start and a goal for each line: after a bucket, the map's name and its size, and before the length.
pub fn scenario(text: &str, size: IVec2) -> Result<Vec<[IVec2; 2]>> {
    let text = &text.replace("\r\n", "\n").replace('\r', "\n");
    let query = |(number, line): (usize, &str)| {
        let error = |message: String| Error::new(message).at(text, number, 1);
        // A map's name may have spaces in it, so the numbers are counted from the end.
        let words: Vec<_> = line.split_whitespace().collect();
        let numbers = words.len().checked_sub(7).filter(|&first| first >= 2).and_then(|first| {
            words[first..first + 6]
                .iter()
                .map(|word| word.parse().ok())
                .collect::<Option<Vec<i32>>>()
        });
        let Some(&[width, height, x, y, goal_x, goal_y]) = numbers.as_deref() else {
            return Err(error(
                "expected a bucket, a map, its size, a start, a goal and a length".into(),
            ));
        };
        let ends = [ivec2(x, y), ivec2(goal_x, goal_y)];
        if ivec2(width, height) != size {
            return Err(error(format!(
                "this is for a map of {width}x{height}, not {}x{}",
                size.x, size.y
            )));
        }
        if ends.iter().any(|end| end.min_element() < 0 || end.cmpge(size).any()) {
            return Err(error("the start or the goal is outside the map".into()));
        }
        Ok(ends)
    };
    lines(text)
        .filter(|(_, line)| !line.to_ascii_lowercase().starts_with("version"))
        .map(query)
        .collect()
}
