//! Levels, and the text files that hold them. `docs/breakout.md` describes the format.

use super::words::Words;
use super::{CELL, Design, FENCE, FIELD, Form, Kind, Power};
use engine::{Color, Error, Result};
use physics::{ALL_LAYERS, Scene, Vec2, vec2};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const HEADER: &str = "breakout level 1";
const COLUMNS: usize = 28;
const ROWS: usize = 16;
const NAME_LENGTH: usize = 20;
const HINT_LENGTH: usize = 80;

const STEEL: Color = Color::hex(0x8d99ae);
const COLORS: [(&str, Color); 11] = [
    ("red", Color::hex(0xf5455c)),
    ("orange", Color::hex(0xff8a33)),
    ("yellow", Color::hex(0xffd23f)),
    ("green", Color::hex(0x5fd068)),
    ("teal", Color::hex(0x2fd0c0)),
    ("blue", Color::hex(0x4a9dff)),
    ("violet", Color::hex(0x9f7dff)),
    ("pink", Color::hex(0xff7ac0)),
    ("white", Color::hex(0xf2ecdc)),
    ("wood", Color::hex(0xd9a566)),
    ("steel", STEEL),
];

/// One wall of pieces, as it is before play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level {
    /// Its title.
    pub name: String,
    /// Advice that is shown until the first serve.
    pub hint: String,
    /// The colour of the table.
    pub cloth: Color,
    /// What broken pieces drop by chance. One that is listed twice is twice as likely.
    pub drops: Vec<Power>,
    /// Each piece with its centre. They lie apart and inside the field, and at least one breaks.
    pub pieces: Vec<(Design, Vec2)>,
}

impl Level {
    /// Reads a level file. A mistake gives the line, the column and what was expected there.
    pub fn parse(text: &str) -> Result<Self> {
        let text = &text.replace("\r\n", "\n").replace('\r', "\n");
        let mut lines = Words::lines(text);
        header(lines.find(|line| !line.is_comment()).unwrap_or_else(|| Words::end(text)))?;

        let mut level = Self {
            name: "Untitled".into(),
            hint: String::new(),
            cloth: Color::hex(0x24406b),
            drops: Vec::new(),
            pieces: Vec::new(),
        };
        let mut legend = BTreeMap::new();
        let map = loop {
            let Some(mut line) = lines.find(|line| !line.is_comment()) else {
                return Err(Words::end(text).expected("`map`, and then its rows"));
            };
            match line.word().to_ascii_lowercase().as_str() {
                "name" => level.name = line.rest(NAME_LENGTH)?.into(),
                "hint" => level.hint = line.rest(HINT_LENGTH)?.into(),
                "cloth" => level.cloth = color(line.word()).ok_or_else(|| no_color(&line))?,
                "drops" => level.drops = drops(&mut line)?,
                "piece" => _ = legend.insert(symbol(&mut line, &legend)?, design(&mut line)?),
                "map" => break line,
                _ => return Err(line.expected("name, hint, cloth, drops, piece or map")),
            }
            line.finish()?;
        };
        map.finish()?;

        let mut placed = Scene::new();
        for (row, line) in lines.enumerate() {
            level.place_row(row, line, &legend, &mut placed)?;
        }
        if !level.pieces.iter().any(|(design, _)| design.breaks()) {
            return Err(map.error(
                "nothing in this level breaks, so it cannot be finished: \
                 expected a piece in the map that is not solid",
            ));
        }
        Ok(level)
    }

    fn place_row(
        &mut self,
        row: usize,
        mut line: Words,
        legend: &BTreeMap<char, Design>,
        placed: &mut Scene,
    ) -> Result<()> {
        for column in 0.. {
            let Some(symbol) = line.character() else { break };
            if row == ROWS {
                return Err(line.error(format_args!("expected at most {ROWS} rows in the map")));
            } else if column == COLUMNS {
                return Err(line.error(format_args!("expected at most {COLUMNS} cells in a row")));
            } else if matches!(symbol, '.' | '-') {
                continue;
            }
            let design = legend
                .get(&symbol.to_ascii_lowercase())
                .ok_or_else(|| line.expected("`.`, `-` or the symbol of a `piece` line"))?;
            let offset = vec2(column as f32, row as f32) * CELL;
            let offset = offset + design.form.footprint() * design.size / 2.0;
            let centre = vec2(offset.x - FIELD.x / 2.0, FIELD.y - offset.y);
            if let Some(fault) = misfit(design, centre, placed)? {
                return Err(line.error(format_args!("expected room for `{symbol}`, but {fault}")));
            }
            self.pieces.push((*design, centre));
        }
        Ok(())
    }
}

/// Adds a piece to `placed`, and says what is wrong with where it lies, if anything is.
fn misfit(
    design: &Design,
    centre: Vec2,
    placed: &mut Scene,
) -> physics::Result<Option<&'static str>> {
    let id = placed.insert(design.collider(centre)?)?;
    let shape = placed.shape(id).expect("it was just inserted");
    let outside = |point: &Vec2| {
        let far = point.abs() + shape.radius();
        far.x > FIELD.x / 2.0 || far.y > FIELD.y || point.y - shape.radius() < FENCE
    };
    Ok(if shape.points().iter().any(outside) {
        Some("it sticks out of the field")
    } else {
        (placed.overlaps(shape, Vec2::ZERO, ALL_LAYERS)?.len() > 1)
            .then_some("it overlaps another piece")
    })
}

fn header(mut line: Words) -> Result<()> {
    for (place, word) in HEADER.split(' ').enumerate() {
        if !line.word().eq_ignore_ascii_case(word) {
            return Err(match place {
                2 => line.expected("1, the only version that this game reads"),
                _ => line.expected(format_args!("the file to begin with `{HEADER}`")),
            });
        }
    }
    line.finish()
}

fn drops(line: &mut Words) -> Result<Vec<Power>> {
    std::iter::from_fn(|| line.has_more().then(|| line.choice(&Power::NAMED))).collect()
}

fn symbol(line: &mut Words, legend: &BTreeMap<char, Design>) -> Result<char> {
    let symbol =
        line.word().parse::<char>().ok().filter(|c| c.is_ascii_graphic() && !".-".contains(*c));
    match symbol.map(|symbol| symbol.to_ascii_lowercase()) {
        Some(symbol) if legend.contains_key(&symbol) => {
            Err(line.expected("a symbol that no other piece has, in either case"))
        }
        Some(symbol) => Ok(symbol),
        None => Err(line.expected("one letter, digit or sign other than `.` and `-`")),
    }
}

fn design(line: &mut Words) -> Result<Design> {
    let form = line.choice(&Form::NAMED)?;
    let (mut size, mut degrees, mut kind, mut hits) = (1, 0, Kind::Breakable, 1);
    let (mut points, mut mass, mut enamel, mut holds) = (None, None, None, None);
    while line.has_more() {
        let word = line.word().to_ascii_lowercase();
        match word.as_str() {
            "solid" | "explosive" if kind != Kind::Breakable => {
                return Err(line.error("expected only one of `solid` and `explosive`"));
            }
            "solid" => kind = Kind::Solid,
            "explosive" => kind = Kind::Explosive,
            "size" => size = line.number(1..=4)?,
            "angle" => degrees = line.number(-360..=360)?,
            "hits" => hits = line.number(1..=5)?,
            "points" => points = Some(line.number(0..=10_000)?),
            "mass" => mass = Some(line.number(1..=50)?),
            "holds" => holds = Some(line.choice(&Power::NAMED)?),
            _ if color(&word).is_some() => enamel = color(&word),
            _ => {
                let options = "solid, explosive, size, angle, hits, points, mass, holds";
                return Err(line.expected(format_args!("{options} or {}", colors())));
            }
        }
        if kind == Kind::Solid && (hits > 1 || points.is_some() || holds.is_some()) {
            return Err(
                line.error("expected no hits, points or holds on a solid piece: it never breaks")
            );
        }
    }
    Ok(Design {
        form,
        size: size as f32,
        angle: (degrees as f32).to_radians(),
        kind,
        hits,
        points: points.unwrap_or(10 * hits),
        mass,
        color: enamel.unwrap_or(match kind {
            Kind::Breakable => Color::hex(0xf2ecdc),
            Kind::Solid => STEEL,
            Kind::Explosive => Color::hex(0x7a1c24),
        }),
        holds,
    })
}

fn color(word: &str) -> Option<Color> {
    let digits = word.strip_prefix('#').filter(|hex| hex.len() == 6 && !hex.starts_with('+'));
    let named =
        || COLORS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|found| found.1);
    digits.and_then(|hex| u32::from_str_radix(hex, 16).ok()).map(Color::hex).or_else(named)
}

fn colors() -> String {
    format!("a colour ({} or #rrggbb)", COLORS.map(|(name, _)| name).join(", "))
}

fn no_color(line: &Words) -> Error {
    line.expected(colors())
}
