//! Tiled's objects and LDtk's entities.

use crate::grid::{bounds_of, corners};
use crate::{Properties, Tile};
use engine::glam::{Affine2, Mat2, Vec2, vec2};
use engine::{Color, Rect};
use std::f32::consts::TAU;
use std::sync::Arc;

/// The points of an ellipse's or a capsule's outline.
const ROUND_POINTS: usize = 24;

/// Something that was placed freely: an object of Tiled's, or an entity of LDtk's.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Object {
    /// What other objects' properties call it: its number in Tiled, or its IID in LDtk.
    pub id: String,
    /// Its name in Tiled.
    pub name: String,
    /// Its class in Tiled, or the kind of entity in LDtk.
    pub class: String,
    /// Where its origin is, in its layer's pixels. It turns about this point.
    pub position: Vec2,
    /// Its width and height.
    pub size: Vec2,
    /// The point of its box that lies at its position: (0, 0) is the top left and (1, 1) the bottom right.
    pub origin: Vec2,
    /// Its turn, clockwise in radians.
    pub rotation: f32,
    /// Its form.
    pub figure: Figure,
    /// The tile that it shows, stretched to its size.
    pub tile: Option<Tile>,
    /// Whether its tile or text is drawn.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// Its own, and those of its template and its tile.
    pub properties: Properties,
    /// On an isometric or oblique map, how its figure is laid on the ground.
    pub(crate) slant: Mat2,
}

/// The form of an [`Object`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Figure {
    /// Its position alone.
    Point,
    /// Its box.
    Rect,
    /// The ellipse that fits its box.
    Ellipse,
    /// Its box with the short sides rounded off.
    Capsule,
    /// A closed line through points that are relative to its position.
    Polygon(Arc<[Vec2]>),
    /// An open one.
    Polyline(Arc<[Vec2]>),
    /// Text in its box.
    Text(Arc<Text>),
}

/// What a text object says. It is drawn in the built-in font.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Text {
    /// The words.
    pub text: String,
    /// The font's size, in pixels.
    pub size: f32,
    /// Its colour.
    pub color: Color,
    /// Whether it is bold.
    pub bold: bool,
    /// Whether lines break at the side of the box.
    pub wrap: bool,
    /// Where it lies in the box: (0, 0) is the top left and (1, 1) the bottom right.
    pub align: Vec2,
}

impl Object {
    /// A rectangle of some class.
    pub fn new(class: &str, rect: Rect) -> Self {
        Self {
            id: String::new(),
            name: String::new(),
            class: class.into(),
            position: rect.min,
            size: rect.size(),
            origin: Vec2::ZERO,
            rotation: 0.0,
            figure: Figure::Rect,
            tile: None,
            visible: true,
            opacity: 1.0,
            properties: Properties::default(),
            slant: Mat2::IDENTITY,
        }
    }

    /// The points of its figure in its layer's pixels, turned and placed. Round figures have 24.
    pub fn outline(&self) -> Vec<Vec2> {
        let rect = self.local_box();
        let round = |point: &dyn Fn(Vec2) -> Vec2| {
            let angle = |step| (step as f32 + 0.5) * TAU / ROUND_POINTS as f32;
            (0..ROUND_POINTS).map(|step| point(Vec2::from_angle(angle(step)))).collect()
        };
        let mut points: Vec<Vec2> = match &self.figure {
            Figure::Point => vec![Vec2::ZERO],
            Figure::Rect | Figure::Text(_) => corners(rect).into(),
            Figure::Ellipse => round(&|direction| rect.center() + direction * self.size / 2.0),
            Figure::Capsule => {
                let radius = self.size.min_element() / 2.0;
                round(&|direction| {
                    rect.center()
                        + direction.signum() * (self.size / 2.0 - radius)
                        + direction * radius
                })
            }
            Figure::Polygon(points) | Figure::Polyline(points) => points.to_vec(),
        };
        let transform = self.transform();
        for point in &mut points {
            *point = transform.transform_point2(*point);
        }
        points
    }

    /// The upright box around it, in its layer's pixels.
    pub fn bounds(&self) -> Rect {
        let upright = self.transform().matrix2 == Mat2::IDENTITY;
        match self.figure {
            Figure::Ellipse | Figure::Capsule if upright => self.local_box().shift(self.position),
            _ => bounds_of(self.outline()),
        }
    }

    /// Its box, before it is turned and placed.
    pub(crate) fn local_box(&self) -> Rect {
        Rect::at(-self.origin * self.size, self.size)
    }

    /// From there to its layer's pixels.
    pub(crate) fn transform(&self) -> Affine2 {
        let mut turn = Vec2::from_angle(self.rotation);
        // A quarter turn in radians is not exact, and would leave edges a hair off level.
        if turn.abs().min_element() < 1e-6 {
            turn = turn.round();
        }
        let turn = Mat2::from_cols(turn, vec2(-turn.y, turn.x));
        Affine2::from_mat2_translation(turn * self.slant, self.position)
    }
}
