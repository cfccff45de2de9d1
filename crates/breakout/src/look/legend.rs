//! The name, colour and sign of each power-up, and the page that explains them.

use super::{MUTED, NIGHT};
use crate::rules::{Capsule, Power};
use engine::prelude::*;

/// The height of a row for [`legend`].
pub const LEGEND_ROW: f32 = 42.0;

pub const ADVICE: &str = "Break everything but steel and bumpers. The nearer the paddle's tip, the wider the ball flies. \
    Studs are hits to go, stars explode, and ringed pieces slide. \
    Break many before the ball comes back, and they score up to five times as much.";

/// How a power-up is shown. Its sign tells it apart without its colour.
pub struct Badge {
    pub name: &'static str,
    pub color: Color,
    effect: &'static str,
    /// Lines, as x and y in turn about the middle of a capsule. One of no length is a dot.
    strokes: &'static [&'static [i8]],
}

#[rustfmt::skip]
pub fn badge(power: Power) -> Badge {
    let (name, color, effect, strokes): (_, _, _, &[&[i8]]) = match power {
        Power::Multiball => ("Multiball", 0x4fd8ff, "Each ball becomes three", &[&[-9, 0], &[0, 0], &[9, 0]]),
        Power::Wide => ("Wide", 0x5fe070, "A longer paddle", &[&[-12, 0, 12, 0], &[-8, -4, -12, 0, -8, 4], &[8, -4, 12, 0, 8, 4]]),
        Power::Catch => ("Catch", 0xffd23f, "Hold the ball, and aim", &[&[-9, -3, -7, 5, 7, 5, 9, -3], &[0, -2]]),
        Power::Laser => ("Laser", 0xe070ff, "The paddle shoots", &[&[-5, -5, -5, 5], &[5, -5, 5, 5]]),
        Power::Slow => ("Slow", 0x7f9bff, "Time to think", &[&[-5, -5, 5, -5, -5, 5, 5, 5, -5, -5]]),
        Power::Pierce => ("Pierce", 0xff9a2e, "Straight through bricks", &[&[-11, 0, 11, 0], &[7, -4, 11, 0, 7, 4], &[-2, -5, -2, 5]]),
        Power::Shield => ("Shield", 0x2fe0c0, "Closes the floor", &[&[0, -5, 6, -5, 5, 2, 0, 6, -5, 2, -6, -5, 0, -5]]),
        Power::Life => ("Extra life", 0xff8fc8, "One more ball in hand", &[&[-5, 0, 5, 0], &[0, -5, 0, 5]]),
        Power::Shrink => ("Shrink", 0xff3040, "Dodge this one", &[&[-9, -4, -4, 0, -9, 4], &[9, -4, 4, 0, 9, 4]]),
    };
    Badge { name, color: Color::hex(color), effect, strokes }
}

/// Draws the sign of a power-up.
pub fn icon(frame: &mut Frame, power: Power, centre: Vec2, scale: f32, color: Color) {
    for stroke in badge(power).strokes {
        let (points, _) = stroke.as_chunks();
        let at = |[x, y]: [i8; 2]| centre + vec2(x.into(), y.into()) * scale;
        if let [dot] = points {
            frame.circle(at(*dot), 3.2 * scale).color(color);
        }
        for &[from, to] in points.array_windows() {
            frame.line(at(from), at(to)).width(2.2 * scale).cap(Cap::Round).color(color);
        }
    }
}

/// Draws a flat picture of a power-up's capsule.
pub fn capsule(frame: &mut Frame, power: Power, centre: Vec2, scale: f32) {
    let rect = Rect::centered(centre, Capsule::SIZE * scale);
    let color = badge(power).color;
    if power == Power::Shrink {
        let spikes: [Vec2; 20] = std::array::from_fn(|corner| {
            let way =
                Vec2::from_angle(corner as f32 * std::f32::consts::TAU / 20.0) * vec2(1.6, 1.0);
            centre + way * scale * [16.0, 11.0][corner % 2]
        });
        frame.polygon(&spikes).color(color.mix(NIGHT, 0.2));
    } else {
        frame.rect(rect).rounded(99.0).color(color.mix(NIGHT, 0.8));
        frame.rect(rect).rounded(99.0).outline(2.5 * scale).color(color);
    }
    icon(frame, power, centre, scale, Color::WHITE);
}

/// What a power-up is called on screen.
pub fn power_name(power: Power) -> &'static str {
    badge(power).name
}

/// Fills a row of a menu with what a power-up does. The row's `label` is its name in level files.
pub fn legend(frame: &mut Frame, label: &str, row: Rect) {
    let Some(&(_, power)) = Power::NAMED.iter().find(|(name, _)| *name == label) else { return };
    let badge = badge(power);
    let scale = row.height() / LEGEND_ROW;
    let at = |x: f32, y: f32| vec2(row.min.x, row.center().y) + vec2(x, y) * scale;
    capsule(frame, power, at(36.0, 0.0), scale);
    frame.text(badge.name, at(72.0, -21.0)).size(16.0 * scale).font(Font::BOLD).color(badge.color);
    frame.text(badge.effect, at(72.0, -2.0)).size(15.0 * scale).color(MUTED);
}
