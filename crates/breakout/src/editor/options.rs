//! The rows that set a piece's options, and a level's.

use super::Editor;
use crate::look::power_name;
use crate::rules::{COLORS, Design, Form, Kind, Level, Motion, Power, color_word};
use engine::prelude::*;
use std::ops::RangeInclusive;

const SHAPES: [&str; 5] = ["Brick", "Square", "Circle", "Triangle", "Bar"];
const KINDS: [(Kind, &str); 4] = [
    (Kind::Breakable, "Breaks"),
    (Kind::Explosive, "Explodes"),
    (Kind::Solid, "Never breaks"),
    (Kind::Bumper, "Kicks the ball"),
];
/// Each way to move as it starts out, with whether it is loose.
const MOTIONS: [(&str, Motion, bool); 7] = [
    ("Fixed", Motion::Still, false),
    ("Loose", Motion::Still, true),
    ("Turns", Motion::Turns(90), false),
    ("Slides", Motion::Slides(4, 0, 4), false),
    ("Left hinge", Motion::HingedLeft, false),
    ("Right hinge", Motion::HingedRight, false),
    ("Hangs", Motion::Hangs, false),
];
const CLOTHS: [(&str, Color); 8] = [
    ("Blue", Color::hex(0x24406b)),
    ("Sea", Color::hex(0x1f4a5e)),
    ("Green", Color::hex(0x1b5240)),
    ("Brown", Color::hex(0x4a3020)),
    ("Wine", Color::hex(0x4a2a3e)),
    ("Purple", Color::hex(0x3a2456)),
    ("Night", Color::hex(0x1c1f4e)),
    ("Slate", Color::hex(0x2b3048)),
];
/// The most times that the editor lists one power among a level's drops.
const MOST_WEIGHT: i32 = 9;

/// A slider or, where each of many values must be within a finger's reach, a pair of arrows.
fn number(ui: &mut Ui, label: &str, mut value: i32, range: RangeInclusive<i32>, step: i32) -> i32 {
    if step == 1 && range.end() - range.start() > 10 {
        // A file may give an angle beyond the range.
        let range = value.min(*range.start())..=value.max(*range.end());
        ui.choice(label, &mut value, range.map(|value| (value, value)));
    } else {
        ui.slider(label, &mut value, range, step);
    }
    value
}

fn count(ui: &mut Ui, label: &str, value: u32, range: RangeInclusive<u32>, step: i32) -> u32 {
    number(ui, label, value as i32, *range.start() as i32..=*range.end() as i32, step) as u32
}

/// A choice among names. It gives the index of a new one in the tick in which that is chosen.
fn pick(ui: &mut Ui, label: &str, now: Option<usize>, names: &[&str]) -> Option<usize> {
    let mut index = now.unwrap_or(usize::MAX);
    if ui.choice(label, &mut index, names.iter().enumerate()) { Some(index) } else { None }
}

fn color(ui: &mut Ui, label: &str, color: &mut Color, named: &[(&str, Color)], exact: bool) {
    let now = named.iter().position(|(_, other)| other == color);
    let names: Vec<_> = named.iter().map(|(name, _)| *name).collect();
    match pick(ui, label, now, &names) {
        Some(index) => *color = named[index].1,
        None if now.is_none() => ui.show(color_word(*color)),
        None => {}
    }
    if exact {
        for (label, part) in
            [("Red", &mut color.r), ("Green", &mut color.g), ("Blue", &mut color.b)]
        {
            ui.slider(label, part, 0..=255, 1);
        }
    }
}

fn motion(ui: &mut Ui, design: &mut Design, exact: bool) {
    let same_way =
        |motion| std::mem::discriminant(&motion) == std::mem::discriminant(&design.motion);
    let now = MOTIONS
        .iter()
        .position(|&(_, motion, loose)| same_way(motion) && loose == design.is_loose());
    if let Some(index) = pick(ui, "Motion", now, &MOTIONS.map(|(name, ..)| name)) {
        let (_, motion, loose) = MOTIONS[index];
        design.mass = if loose { Some(2) } else { None };
        design.set_motion(motion);
    }
    match &mut design.motion {
        Motion::Turns(rate) => {
            *rate = number(ui, "Turn speed", *rate, Motion::RATES, if exact { 1 } else { 10 });
            ui.show(format_args!("{rate}°/s"));
        }
        Motion::Slides(right, up, period) => {
            *right = number(ui, "Cells right", *right, Motion::ACROSS, 1);
            *up = number(ui, "Cells up", *up, Motion::ALONG, 1);
            *period = count(ui, "Round trip", *period, Motion::PERIODS, 1);
            ui.show(format_args!("{period} s"));
        }
        _ => {}
    }
    if let Some(mass) = &mut design.mass {
        *mass = count(ui, "Weight", *mass, Design::MASSES, 1);
    }
}

/// Gives a design another kind, and drops the options that such a piece cannot have.
fn set_kind(design: &mut Design, kind: Kind) {
    if design.color == design.kind.color() {
        design.color = kind.color();
    }
    design.kind = kind;
    if !design.breaks() {
        design.hits = 1;
        design.holds = None;
        design.points = design.usual_points();
    }
}

impl Editor {
    pub(super) fn piece_rows(&mut self, ui: &mut Ui) {
        let mut design = self.brush;
        let exact = self.exact;
        let step = |coarse| if exact { 1 } else { coarse };
        if let Some(index) = pick(ui, "Shape", Some(design.form as usize), &SHAPES) {
            design.form = Form::NAMED[index].1;
        }
        let kind = KINDS.iter().position(|(kind, _)| *kind == design.kind);
        if let Some(index) = pick(ui, "When hit", kind, &KINDS.map(|kind| kind.1)) {
            set_kind(&mut design, KINDS[index].0);
        }
        if design.breaks() {
            // The points follow the hits, unless the player has set them.
            let usual = design.points == design.usual_points();
            design.hits = count(ui, "Hits", design.hits, Design::HITS, 1);
            if usual {
                design.points = design.usual_points();
            }
            let powers = Power::NAMED.map(|(_, power)| power_name(power));
            let now = design.holds.map_or(0, |power| power as usize + 1);
            if let Some(index) = pick(ui, "Holds", Some(now), &[&["Nothing"], &powers[..]].concat())
            {
                design.holds = index.checked_sub(1).map(|index| Power::NAMED[index].1);
            }
        }
        motion(ui, &mut design, exact);
        design.size = count(ui, "Size", design.size as u32, Design::SIZES, 1) as f32;
        design.set_degrees(number(ui, "Angle", design.degrees(), -180..=180, step(5)));
        ui.show(format_args!("{}°", design.degrees()));
        if design.kind != Kind::Solid {
            design.points = count(ui, "Points", design.points, Design::POINTS, step(50));
        }
        self.exact_row(ui);
        color(ui, "Colour", &mut design.color, &COLORS, exact);

        if design != self.brush {
            self.set_brush(design);
            ui.notify(&self.message);
        }
    }

    /// The rows for the cloth, the balls and the power-ups.
    pub(super) fn table_rows(&mut self, ui: &mut Ui) {
        let Level { mut cloth, serves, version, .. } = *self.level();
        let serves = count(ui, "Balls a serve", serves, Level::SERVES, 1);
        let mut meet = self.level().balls_meet();
        ui.enabled(!self.draft.needs_format_2(), |ui| ui.toggle("Balls collide", &mut meet));
        color(ui, "Cloth", &mut cloth, &CLOTHS, self.exact);
        self.exact_row(ui);
        if (cloth, serves, meet) != (self.level().cloth, self.level().serves, version >= 2) {
            let level = self.draft.edit();
            level.cloth = cloth;
            level.serves = serves;
            level.version = if meet { 2 } else { 1 };
        }

        ui.heading("How often each power-up drops");
        for (_, power) in Power::NAMED {
            let listed = self.level().drops.iter().filter(|&&drop| drop == power).count() as i32;
            let wanted = number(ui, power_name(power), listed, 0..=MOST_WEIGHT, 1);
            if wanted != listed {
                let drops = &mut self.draft.edit().drops;
                drops.retain(|&drop| drop != power);
                drops.extend(std::iter::repeat_n(power, wanted as usize));
            }
        }
    }

    fn exact_row(&mut self, ui: &mut Ui) {
        ui.toggle("Exact values", &mut self.exact);
    }

    /// A field for the level's name. True when the player is done with it.
    pub(super) fn name_row(&mut self, ui: &mut Ui) -> bool {
        let mut name = self.level().name.clone();
        let done = ui.text_field("Name", &mut name, Level::NAME_LENGTH);
        if name != self.level().name {
            self.draft.edit().name = name;
        }
        done
    }

    pub(super) fn hint_row(&mut self, ui: &mut Ui) -> bool {
        let mut hint = self.level().hint.clone();
        let done = ui.text_field("Hint", &mut hint, Level::HINT_LENGTH);
        if hint != self.level().hint {
            self.draft.edit().hint = hint;
        }
        done
    }
}
