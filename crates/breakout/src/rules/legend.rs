//! The `piece` lines of a level file, read and written.

use super::color::{any_color, color_word, parse_color};
use super::words::Words;
use super::{Design, Form, Kind, Motion, Power};
use engine::Result;
use std::fmt::{self, Display};

/// The options that format 2 added.
const NEWER: [&str; 7] = ["bumper", "turns", "slides", "rises", "period", "hinge", "hangs"];
const ENDS: [(&str, Motion); 2] = [("left", Motion::HingedLeft), ("right", Motion::HingedRight)];

/// Reads a shape and its options.
pub(super) fn read_design(line: &mut Words, version: u32) -> Result<Design> {
    let mut design = Design::new(line.choice(&Form::NAMED)?, Kind::Breakable);
    // The defaults of these two follow from the other options.
    let mut points = None;
    let mut color = None;
    while line.has_more() {
        let word = line.word().to_ascii_lowercase();
        match word.as_str() {
            newer if version < 2 && NEWER.contains(&newer) => return Err(line.needs_version_2()),
            "solid" | "explosive" | "bumper" if design.kind != Kind::Breakable => {
                return Err(line.error("expected only one of `solid`, `explosive` and `bumper`"));
            }
            "solid" => design.kind = Kind::Solid,
            "explosive" => design.kind = Kind::Explosive,
            "bumper" => design.kind = Kind::Bumper,
            "size" => design.size = line.number(Design::SIZES)? as f32,
            "angle" => design.set_degrees(line.number(-360..=360)?),
            "hits" => design.hits = line.number(Design::HITS)?,
            "points" => points = Some(line.number(Design::POINTS)?),
            "mass" => design.mass = Some(line.number(Design::MASSES)?),
            "holds" => design.holds = Some(line.choice(&Power::NAMED)?),
            motion if NEWER.contains(&motion) => {
                design.motion = read_motion(line, motion, design.motion)?;
            }
            _ if parse_color(&word).is_some() => color = parse_color(&word),
            _ => {
                let mut options = "solid, explosive, size, angle, hits, points, mass, holds".into();
                if version >= 2 {
                    options = format!("{options}, {}", NEWER.join(", "));
                }
                return Err(line.expected(format_args!("{options} or {}", any_color())));
            }
        }
        if let Some(clash) = clash(&design, points.is_some()) {
            return Err(line.error(clash));
        }
    }
    design.points = points.unwrap_or(design.usual_points());
    design.color = color.unwrap_or(design.kind.color());
    design.set_motion(design.motion);
    Ok(design)
}

/// Reads the rest of the option `word`, on a line whose earlier options gave `so_far`.
fn read_motion(line: &mut Words, word: &str, so_far: Motion) -> Result<Motion> {
    // `slides`, `rises` and `period` build up one motion between them.
    let mut right = 0;
    let mut up = 0;
    let mut period = Motion::USUAL_PERIOD;
    match so_far {
        Motion::Still => {}
        Motion::Slides(across, along, seconds) if ["slides", "rises", "period"].contains(&word) => {
            right = across;
            up = along;
            period = seconds;
        }
        _ => {
            return Err(line.error(
                "expected only one way to move: `turns`, `hinge`, `hangs`, \
                 or `slides` and `rises` with a `period`",
            ));
        }
    }
    match word {
        "turns" => return Ok(Motion::Turns(line.number(Motion::RATES)?)),
        "hinge" => return line.choice(&ENDS),
        "hangs" => return Ok(Motion::Hangs),
        "slides" => right = line.number(Motion::ACROSS)?,
        "rises" => up = line.number(Motion::ALONG)?,
        _ => period = line.number(Motion::PERIODS)?,
    }
    Ok(Motion::Slides(right, up, period))
}

/// What is wrong with a design whose options contradict each other.
fn clash(design: &Design, has_points: bool) -> Option<&'static str> {
    let made_to_break = design.hits > 1 || design.holds.is_some();
    if design.kind == Kind::Solid && (made_to_break || has_points) {
        Some("expected no hits, points or holds on a solid piece: it never breaks")
    } else if design.kind == Kind::Bumper && made_to_break {
        Some("expected no hits or holds on a bumper: it never breaks")
    } else if design.motion.is_driven() && design.mass.is_some() {
        Some("expected no mass on a piece that turns or slides: nothing can shove it")
    } else {
        None
    }
}

/// The shape, and those options that are not the default.
impl Display for Design {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Form::NAMED[self.form as usize].0)?;
        match self.kind {
            Kind::Breakable => {}
            Kind::Solid => f.write_str(" solid")?,
            Kind::Explosive => f.write_str(" explosive")?,
            Kind::Bumper => f.write_str(" bumper")?,
        }
        if self.color != self.kind.color() {
            write!(f, " {}", color_word(self.color))?;
        }
        let mut option = |name: &str, value: i32, default: i32| {
            if value == default { Ok(()) } else { write!(f, " {name} {value}") }
        };
        option("size", self.size as i32, 1)?;
        option("angle", self.degrees(), 0)?;
        option("hits", self.hits as i32, 1)?;
        if self.kind != Kind::Solid {
            option("points", self.points as i32, self.usual_points() as i32)?;
        }
        option("mass", self.mass.unwrap_or(0) as i32, 0)?;
        match self.motion {
            Motion::Still => {}
            Motion::Turns(rate) => write!(f, " turns {rate}")?,
            Motion::Slides(right, up, period) => {
                option("slides", right, 0)?;
                option("rises", up, 0)?;
                write!(f, " period {period}")?;
            }
            Motion::HingedLeft => f.write_str(" hinge left")?,
            Motion::HingedRight => f.write_str(" hinge right")?,
            Motion::Hangs => f.write_str(" hangs")?,
        }
        match self.holds {
            Some(power) => write!(f, " holds {}", Power::NAMED[power as usize].0),
            None => Ok(()),
        }
    }
}
