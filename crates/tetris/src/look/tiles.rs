//! The cells of pieces. Each kind has an emblem as well as a colour.

use super::{NIGHT, PAPER};
use crate::rules::{Kind, Piece};
use engine::prelude::*;

pub fn color(kind: Kind) -> Color {
    Color::hex(match kind {
        Kind::I => 0x45d6e6,
        Kind::O => 0xffd84d,
        Kind::T => 0xb872f2,
        Kind::S => 0x68d96c,
        Kind::Z => 0xf75566,
        Kind::J => 0x4f82f5,
        Kind::L => 0xff9a3d,
    })
}

/// A colour with its light gone out, for what is out of play.
pub fn dull(color: Color, amount: f32) -> Color {
    color.mix(Color::hex(0x57536e), amount)
}

/// The colour of garbage, whose tiles have no emblem.
pub const STONE: Color = Color::hex(0x8a87a3);

pub fn tile(frame: &mut Frame, kind: Kind, center: Vec2, size: f32, color: Color) {
    let face = blank(frame, center, size, color);
    emblem(frame, kind, face.center() + vec2(0.0, size * 0.025), size * 0.2, color.mix(NIGHT, 0.5));
}

/// A tile without an emblem: a dark lower edge, a bright upper one, and its face, which it gives.
pub fn blank(frame: &mut Frame, center: Vec2, size: f32, color: Color) -> Rect {
    let body = Rect::centered(center, Vec2::splat(size * 0.95));
    let face = Rect { max: body.max - vec2(0.0, size * 0.1), ..body };
    frame.rect(body).rounded(size * 0.17).color(color.mix(NIGHT, 0.38));
    frame.rect(face).rounded(size * 0.17).color(color.mix(PAPER, 0.3));
    frame
        .rect(Rect { min: face.min + vec2(0.0, size * 0.06), ..face })
        .rounded(size * 0.17)
        .color(color);
    face
}

/// `reach` is half its width.
fn emblem(frame: &mut Frame, kind: Kind, center: Vec2, reach: f32, color: Color) {
    let at = |x, y| center + vec2(x, y) * reach;
    let mut stroke = |from, to| {
        frame.line(from, to).width(reach * 0.5).cap(Cap::Round).color(color);
    };
    match kind {
        Kind::I => stroke(at(0.0, -0.9), at(0.0, 0.9)),
        Kind::Z => {
            stroke(at(-0.7, -0.7), at(0.7, 0.7));
            stroke(at(0.7, -0.7), at(-0.7, 0.7));
        }
        Kind::L => {
            stroke(at(-0.8, -0.5), at(0.8, -0.5));
            stroke(at(-0.8, 0.5), at(0.8, 0.5));
        }
        Kind::O => {
            frame.circle(center, reach * 1.1).outline(reach * 0.48).color(color);
        }
        Kind::J => {
            frame.circle(center, reach * 0.55).color(color);
        }
        Kind::T => {
            frame.triangle([at(0.0, -1.0), at(1.05, 0.8), at(-1.05, 0.8)]).color(color);
        }
        Kind::S => {
            let square = Rect::centered(center, Vec2::splat(reach * 1.6));
            frame.rect(square).rotate(std::f32::consts::FRAC_PI_4).color(color);
        }
    }
}

/// A piece as it spawns, with the middle of its outline at `center`.
pub fn piece(frame: &mut Frame, kind: Kind, center: Vec2, size: f32, color: Color) {
    let cells = Piece::new(kind).cells().map(|cell| vec2(cell.x as f32, -cell.y as f32) * size);
    let low = cells.into_iter().fold(Vec2::MAX, Vec2::min);
    let high = cells.into_iter().fold(Vec2::MIN, Vec2::max);
    for cell in cells {
        tile(frame, kind, center + cell - (low + high) / 2.0, size, color);
    }
}
