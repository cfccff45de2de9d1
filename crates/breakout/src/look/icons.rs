//! Flat pictures of pieces and of tools, for the editor.

use super::{BRASS, FIRE, IVORY, NIGHT};
use crate::editor::Button;
use crate::rules::{Design, Kind, Motion};
use engine::prelude::*;

/// The outline of a piece about its centre, turned by its angle, with y up.
pub fn outline(design: &Design) -> Vec<Vec2> {
    let turn = Vec2::from_angle(design.angle);
    design.shape().outline().map(|edge| turn.rotate(edge.a)).collect()
}

/// Draws a piece in a square that reaches `half` from `centre`, with a sign of what it does.
pub fn piece(frame: &mut Frame, design: &Design, centre: Vec2, half: f32) {
    // A large piece is shrunk to fit, but still looks larger than a small one.
    let scale = half * (1.15 / design.reach()).min(1.0 / 19.0);
    let at = |point: Vec2| centre + point * vec2(scale, -scale);
    let corners: Vec<_> = outline(design).into_iter().map(at).collect();
    let dark = design.color.mix(NIGHT, 0.7);
    if design.motion == Motion::Hangs {
        frame.line(centre, centre - vec2(0.0, half * 1.15)).width(half * 0.14).color(BRASS);
    }
    frame.polygon(&corners).color(design.color);
    let dot = half * 0.24;
    match design.kind {
        Kind::Explosive => strokes(frame, SPARK, centre, half * 0.4, FIRE),
        Kind::Bumper => {
            frame.circle(centre, half * 0.62).outline(dot).color(IVORY);
        }
        Kind::Solid if design.motion == Motion::Still => {
            for side in [-1.0, 1.0] {
                let rivet = vec2(side * 0.55 * design.reach(), 0.0);
                let rivet = rivet.rotate(Vec2::from_angle(design.angle));
                frame.circle(at(rivet), dot * 0.6).color(dark);
            }
        }
        Kind::Solid | Kind::Breakable => {}
    }
    match design.motion {
        Motion::Turns(_) => strokes(frame, SPIN, centre, half * 0.8, BRASS),
        Motion::Slides(..) => strokes(frame, TO_AND_FRO, centre, half * 0.8, Color::WHITE),
        _ if design.is_loose() => {
            frame.circle(centre, half * 0.5).outline(dot * 0.6).color(dark);
        }
        _ => {}
    }
    if let Some(hinge) = design.hinge() {
        frame.circle(at(hinge), dot * 1.5).color(BRASS);
        frame.circle(at(hinge), dot * 0.6).color(NIGHT);
    }
}

/// Lines, as x and y in turn, in a square from -10 to 10 with y down.
type Strokes = &'static [&'static [i8]];

const SPARK: Strokes = &[&[-10, 0, 10, 0], &[0, -10, 0, 10], &[-7, -7, 7, 7], &[-7, 7, 7, -7]];
const TO_AND_FRO: Strokes = &[&[-9, 0, 9, 0], &[-5, -4, -9, 0, -5, 4], &[5, -4, 9, 0, 5, 4]];
const SPIN: Strokes = &[
    &[9, -6, 5, -10, 0, -11, -6, -9],
    &[-3, -13, -6, -9, -1, -7],
    &[-9, 6, -5, 10, 0, 11, 6, 9],
    &[3, 13, 6, 9, 1, 7],
];

/// Draws the sign of a tool.
#[rustfmt::skip]
pub fn tool(frame: &mut Frame, button: Button, centre: Vec2, half: f32, color: Color) {
    let lines: Strokes = match button {
        Button::Menu => &[&[-8, -6, 8, -6], &[-8, 0, 8, 0], &[-8, 6, 8, 6]],
        Button::Undo => &[&[-8, -3, 3, -3, 7, -1, 8, 3, 7, 6, 3, 8, -2, 8], &[-3, -8, -8, -3, -3, 2]],
        Button::Redo => &[&[8, -3, -3, -3, -7, -1, -8, 3, -7, 6, -3, 8, 2, 8], &[3, -8, 8, -3, 3, 2]],
        Button::Mirror => &[&[0, -9, 0, 9], &[-4, -5, -4, 6, -10, 6, -4, -5], &[4, -5, 4, 6, 10, 6, 4, -5]],
        Button::Turn => &[&[-7, 4, -4, 7, 0, 8, 4, 7, 7, 4, 8, 0, 7, -4, 4, -7, 0, -8, -4, -7, -8, -3], &[-8, -9, -8, -3, -2, -3]],
        Button::Size => &[&[-8, 8, 8, -8], &[1, -8, 8, -8, 8, -1], &[-1, 8, -8, 8, -8, 1]],
        Button::Play => &[&[-5, -8, 8, 0, -5, 8, -5, -8]],
        Button::Eraser => &[&[-9, 3, 2, -8, 9, -1, 0, 8, -4, 8, -9, 3], &[-4, -2, 3, 5], &[0, 8, 9, 8]],
        Button::Options | Button::Stamp(_) | Button::Color(_) => &[],
    };
    strokes(frame, lines, centre, half, color);
}

fn strokes(frame: &mut Frame, lines: Strokes, centre: Vec2, half: f32, color: Color) {
    let at = |[x, y]: [i8; 2]| centre + vec2(x.into(), y.into()) * half / 10.0;
    for line in lines {
        let (points, _) = line.as_chunks();
        for &[from, to] in points.array_windows() {
            frame.line(at(from), at(to)).width((half * 0.2).max(1.6)).cap(Cap::Round).color(color);
        }
    }
}
