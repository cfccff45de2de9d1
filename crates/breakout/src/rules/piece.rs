//! What a piece can be.

use super::color::{STEEL, WHITE};
use super::{CELL, Power};
use engine::Color;
use physics::{Collider, Shape, Vec2, vec2};
use std::ops::RangeInclusive;

/// Half the thickness of a bar of size 1.
const BAR_RADIUS: f32 = 7.0;

/// The outline of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub enum Form {
    /// The usual brick, two cells wide.
    Box,
    /// Half a brick.
    Square,
    /// A round one.
    Circle,
    /// It points up until it is turned.
    Triangle,
    /// A thin rod with round ends, three cells long.
    Bar,
}

impl Form {
    /// Each form in order, with what level files and model files call it.
    pub const NAMED: [(&str, Self); 5] = [
        ("box", Self::Box),
        ("square", Self::Square),
        ("circle", Self::Circle),
        ("triangle", Self::Triangle),
        ("bar", Self::Bar),
    ];

    /// The room that it takes in a map at size 1, in field units.
    pub fn footprint(self) -> Vec2 {
        match self {
            Self::Box => vec2(2.0, 1.0) * CELL,
            Self::Bar => vec2(3.0, 1.0) * CELL,
            Self::Square | Self::Circle | Self::Triangle => Vec2::splat(CELL),
        }
    }

    /// A unit smaller than the footprint all round, so that neighbours do not touch.
    fn shape(self, size: f32) -> Shape {
        let half = (self.footprint() / 2.0 - 1.0) * size;
        match self {
            Self::Box | Self::Square => Shape::new_rect(half * 2.0),
            Self::Circle => Shape::new_circle(half.x),
            Self::Triangle => Shape::new_polygon(&[-half, half.with_y(-half.y), half.with_x(0.0)]),
            Self::Bar => {
                let radius = BAR_RADIUS * size;
                let end = vec2(half.x - radius, 0.0);
                Shape::new_capsule(-end, end, radius)
            }
        }
    }
}

/// What a hit does to a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub enum Kind {
    /// It loses a hit point, and breaks when it has none.
    Breakable,
    /// Nothing. It scores nothing, and a level ends without it.
    Solid,
    /// It breaks as others do, and then blows up.
    Explosive,
    /// It never breaks, but kicks the ball away and scores each time.
    Bumper,
}

impl Kind {
    /// The enamel of a piece that names none.
    pub fn color(self) -> Color {
        match self {
            Self::Breakable => WHITE,
            Self::Solid => STEEL,
            Self::Explosive => Color::hex(0x7a1c24),
            Self::Bumper => Color::hex(0xff4fa3),
        }
    }
}

/// How a piece moves, other than by being loose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub enum Motion {
    /// It does not.
    Still,
    /// About its centre, by so many degrees a second anticlockwise.
    Turns(i32),
    /// So many cells to the right, so many up, and back again, in so many seconds.
    Slides(i32, i32, u32),
    /// It is a gate on a sprung hinge, at the end that is its left before it is turned.
    HingedLeft,
    /// The same at its right end.
    HingedRight,
    /// It hangs by a cord from whatever is straight above it.
    Hangs,
}

impl Motion {
    /// How fast a piece can turn.
    pub const RATES: RangeInclusive<i32> = -360..=360;
    /// How far it can slide to the right.
    pub const ACROSS: RangeInclusive<i32> = -27..=27;
    /// How far it can slide up.
    pub const ALONG: RangeInclusive<i32> = -15..=15;
    /// How long it can take there and back.
    pub const PERIODS: RangeInclusive<u32> = 2..=20;
    /// How long it takes unless it is told.
    pub const USUAL_PERIOD: u32 = 6;

    /// Whether it keeps to its course whatever it meets.
    pub fn is_driven(self) -> bool {
        matches!(self, Self::Turns(_) | Self::Slides(..))
    }

    /// From the start of a slide to its far end, in field units.
    pub fn travel(self) -> Vec2 {
        match self {
            Self::Slides(right, up, _) => vec2(right as f32, up as f32) * CELL,
            _ => Vec2::ZERO,
        }
    }
}

/// A sort of piece, as a `piece` line of a level describes it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub struct Design {
    /// Its outline.
    pub form: Form,
    /// Multiplies its width and its height.
    pub size: f32,
    /// Anticlockwise, in radians.
    pub angle: f32,
    /// What a hit does to it.
    pub kind: Kind,
    /// Its hit points when whole.
    pub hits: u32,
    /// What breaking it scores.
    pub points: u32,
    /// How many balls it weighs, if it is loose, is hinged or hangs.
    pub mass: Option<u32>,
    /// Its enamel.
    pub color: Color,
    /// The power-up that it is sure to drop.
    pub holds: Option<Power>,
    /// How it moves.
    pub motion: Motion,
}

impl Design {
    /// What its size can be.
    pub const SIZES: RangeInclusive<u32> = 1..=4;
    /// What its hit points can be.
    pub const HITS: RangeInclusive<u32> = 1..=5;
    /// What it can score.
    pub const POINTS: RangeInclusive<u32> = 0..=10_000;
    /// What it can weigh.
    pub const MASSES: RangeInclusive<u32> = 1..=50;

    /// A piece with no other options.
    pub fn new(form: Form, kind: Kind) -> Self {
        Self {
            form,
            size: 1.0,
            angle: 0.0,
            kind,
            hits: 1,
            points: 10,
            mass: None,
            color: kind.color(),
            holds: None,
            motion: Motion::Still,
        }
    }

    /// Whether it has to be broken to finish a level.
    pub fn breaks(&self) -> bool {
        matches!(self.kind, Kind::Breakable | Kind::Explosive)
    }

    /// Whether it lies free on the cloth.
    pub fn is_loose(&self) -> bool {
        self.mass.is_some() && self.motion == Motion::Still
    }

    /// What it scores unless it is told.
    pub fn usual_points(&self) -> u32 {
        10 * self.hits
    }

    /// Its angle, as a level file gives it.
    pub fn degrees(&self) -> i32 {
        self.angle.to_degrees().round() as i32
    }

    /// Sets its angle.
    pub fn set_degrees(&mut self, degrees: i32) {
        self.angle = (degrees as f32).to_radians();
    }

    /// Sets its motion, and gives it a mass or takes that away as the motion needs.
    pub fn set_motion(&mut self, motion: Motion) {
        self.motion = motion;
        self.mass = match motion {
            Motion::Still => self.mass,
            Motion::Turns(_) | Motion::Slides(..) => None,
            Motion::HingedLeft | Motion::HingedRight => self.mass.or(Some(1)),
            Motion::Hangs => self.mass.or(Some(2)),
        };
    }

    /// Its likeness in a mirror that stands along the middle of the table.
    pub fn mirrored(mut self) -> Self {
        self.set_degrees(-self.degrees());
        self.motion = match self.motion {
            Motion::Turns(rate) => Motion::Turns(-rate),
            Motion::Slides(right, up, period) => Motion::Slides(-right, up, period),
            Motion::HingedLeft => Motion::HingedRight,
            Motion::HingedRight => Motion::HingedLeft,
            same => same,
        };
        self
    }

    /// Its outline about its centre, before it is turned.
    pub fn shape(&self) -> Shape {
        self.form.shape(self.size)
    }

    /// From its centre to its furthest point.
    pub fn reach(&self) -> f32 {
        let shape = self.shape();
        shape.points().iter().map(|point| point.length()).fold(0.0, f32::max) + shape.radius()
    }

    /// From its edge to a point that is `offset` from its centre. It is 0 inside.
    pub fn distance(&self, offset: Vec2) -> f32 {
        self.shape().distance(Vec2::from_angle(-self.angle).rotate(offset))
    }

    /// From its centre to its hinge, if it is a gate.
    pub fn hinge(&self) -> Option<Vec2> {
        let side = match self.motion {
            Motion::HingedLeft => -1.0,
            Motion::HingedRight => 1.0,
            _ => return None,
        };
        // On a bar this is the centre of the round end, which therefore turns on the spot.
        let along = (self.form.footprint().x / 2.0 - 1.0 - BAR_RADIUS) * self.size;
        Some(Vec2::from_angle(self.angle) * along * side)
    }

    pub(super) fn collider(&self, centre: Vec2) -> Collider {
        self.shape().at(centre).angle(self.angle)
    }
}
