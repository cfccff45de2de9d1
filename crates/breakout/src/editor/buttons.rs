//! The editor's buttons, and the pieces that its palette offers.

use crate::rules::{COLORS, Design, Form, Kind, Motion};

#[derive(Clone, Copy, PartialEq)]
pub enum Button {
    Menu,
    Undo,
    Redo,
    Mirror,
    Turn,
    Size,
    Options,
    Play,
    Eraser,
    /// One of [`STAMPS`].
    Stamp(usize),
    /// One of [`COLORS`].
    Color(usize),
}

pub const TOOLS: [Button; 8] = {
    use Button::*;
    [Menu, Play, Undo, Redo, Turn, Size, Options, Mirror]
};

/// The name of each piece of the palette, and what it does.
pub const STAMPS: [(&str, &str); 13] = [
    ("Brick", "The usual brick."),
    ("Square", "Half a brick."),
    ("Circle", "It scatters the ball."),
    ("Triangle", "Turn it to aim the ball."),
    ("Bar", "A thin rod that breaks."),
    ("Steel", "It never breaks."),
    ("Bomb", "It blows up its neighbours."),
    ("Crate", "It is loose, so the ball shoves it."),
    ("Bumper", "It kicks the ball away, and scores."),
    ("Spinner", "It turns all the time."),
    ("Slider", "It goes to and fro. Drag out a row of them."),
    ("Gate", "The ball pushes it open, and it swings shut."),
    ("Chain", "It hangs from whatever is above it. Drag down for a chain."),
];

/// The piece that a place in [`STAMPS`] stands for.
pub fn stamp(index: usize) -> Design {
    let (form, kind, size, motion, color) = match STAMPS[index].0 {
        "Brick" => (Form::Box, Kind::Breakable, 1.0, Motion::Still, "red"),
        "Square" => (Form::Square, Kind::Breakable, 1.0, Motion::Still, "orange"),
        "Circle" => (Form::Circle, Kind::Breakable, 1.0, Motion::Still, "yellow"),
        "Triangle" => (Form::Triangle, Kind::Breakable, 2.0, Motion::Still, "green"),
        "Bar" => (Form::Bar, Kind::Breakable, 1.0, Motion::Still, "violet"),
        "Steel" => (Form::Box, Kind::Solid, 1.0, Motion::Still, ""),
        "Bomb" => (Form::Box, Kind::Explosive, 1.0, Motion::Still, ""),
        "Crate" => (Form::Square, Kind::Breakable, 2.0, Motion::Still, "wood"),
        "Bumper" => (Form::Circle, Kind::Bumper, 2.0, Motion::Still, ""),
        "Spinner" => (Form::Bar, Kind::Solid, 2.0, Motion::Turns(90), "white"),
        "Slider" => (Form::Box, Kind::Breakable, 1.0, Motion::Slides(4, 0, 4), "blue"),
        "Gate" => (Form::Bar, Kind::Solid, 1.0, Motion::HingedLeft, "wood"),
        _ => (Form::Circle, Kind::Breakable, 1.0, Motion::Hangs, "teal"),
    };
    let color = crate::rules::parse_color(color).unwrap_or(kind.color());
    let mut design = Design { size, color, ..Design::new(form, kind) };
    design.set_motion(motion);
    if STAMPS[index].0 == "Crate" {
        design = Design { mass: Some(2), hits: 2, points: 20, ..design };
    }
    design
}

impl Button {
    pub fn name(self) -> &'static str {
        match self {
            Self::Stamp(index) => STAMPS[index].0,
            Self::Color(index) => COLORS[index].0,
            Self::Menu => "Menu",
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::Mirror => "Mirror",
            Self::Turn => "Turn",
            Self::Size => "Size",
            Self::Options => "Options",
            Self::Play => "Play",
            Self::Eraser => "Eraser",
        }
    }

    /// What it does, and its keys on a keyboard and on a pad.
    pub fn tip(self) -> [&'static str; 3] {
        match self {
            Self::Stamp(index) => [STAMPS[index].1, "[Q] [E]", "[LB] [RB]"],
            Self::Color(_) => ["Colours the chosen piece, and new ones.", "[C]", ""],
            Self::Menu => ["The level's name, table and power-ups, and sharing.", "[Esc]", "[B]"],
            Self::Undo => ["Takes back the last change.", "[Ctrl] [Z]", "[LT]"],
            Self::Redo => ["Makes that change again.", "[Ctrl] [Y]", "[RT]"],
            Self::Mirror => ["Draws and erases on both sides at once.", "[M]", ""],
            Self::Turn => ["Turns the piece by 15 degrees.", "[R]", "[RS]"],
            Self::Size => ["Makes the piece larger, and then small again.", "[F]", ""],
            Self::Options => ["Hits, power-up, motion and all else about the piece.", "[O]", "[Y]"],
            Self::Play => ["Tries the level.", "[P]", "[Start]"],
            Self::Eraser => ["Removes the pieces that it touches.", "[X]", "[X]"],
        }
    }
}
