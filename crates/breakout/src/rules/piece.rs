//! What a piece can be.

use super::{CELL, Power};
use engine::Color;
use physics::{Collider, Shape, Vec2, vec2};
use serde::{Deserialize, Serialize};

/// The outline of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    fn shape(self, size: f32) -> physics::Result<Shape> {
        let half = (self.footprint() / 2.0 - 1.0) * size;
        match self {
            Self::Box | Self::Square => Shape::rect(half * 2.0),
            Self::Circle => Shape::circle(half.x),
            Self::Triangle => Shape::polygon(&[-half, half.with_y(-half.y), half.with_x(0.0)]),
            Self::Bar => {
                let radius = 7.0 * size;
                let end = vec2(half.x - radius, 0.0);
                Shape::capsule(-end, end, radius)
            }
        }
    }
}

/// What a hit does to a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// It loses a hit point, and breaks when it has none.
    Breakable,
    /// Nothing. It scores nothing, and a level ends without it.
    Solid,
    /// It breaks as others do, and then blows up.
    Explosive,
}

/// A sort of piece, as a `piece` line of a level describes it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
    /// How many balls it weighs, if it is loose.
    pub mass: Option<u32>,
    /// Its enamel.
    pub color: Color,
    /// The power-up that it is sure to drop.
    pub holds: Option<Power>,
}

impl Design {
    /// Whether it has to be broken to finish a level.
    pub fn breaks(&self) -> bool {
        self.kind != Kind::Solid
    }

    pub(super) fn collider(&self, centre: Vec2) -> physics::Result<Collider> {
        Ok(Collider::new(self.form.shape(self.size)?).at(centre).angle(self.angle))
    }
}
