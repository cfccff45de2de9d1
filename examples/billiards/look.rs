//! The table from above. The origin is the middle of the cloth.

use crate::table::{HALF, HEAD_SPOT, POCKET_RADIUS, POCKETS, RADIUS, Suit, Table};
use engine::prelude::*;

const CHALK: Color = Color::hex(0xf4efe0);

pub fn color(suit: Suit) -> Color {
    match suit {
        Suit::Cue => CHALK,
        Suit::Black => Color::hex(0x1c1c24),
        Suit::Player(0) => Color::hex(0xe0372f),
        Suit::Player(_) => Color::hex(0xf7c52b),
    }
}

pub fn draw_ball(frame: &mut Frame, at: Vec2, suit: Suit) {
    frame.circle(at + vec2(2.0, 3.0), RADIUS).color(Color::BLACK.alpha(0.3));
    frame.circle(at, RADIUS).color(color(suit).mix(Color::BLACK, 0.3));
    frame.circle(at - 1.0, RADIUS - 1.8).color(color(suit));
    frame.circle(at - 3.8, 2.6).color(Color::WHITE.alpha(0.75));
}

pub fn draw_table(frame: &mut Frame, table: &Table) {
    let cloth = Rect::centered(Vec2::ZERO, 2.0 * HALF);
    frame.rect(cloth.grow(44.0).shift(vec2(3.0, 6.0))).rounded(30.0).color(Color::BLACK.alpha(0.4));
    frame.rect(cloth.grow(42.0)).rounded(28.0).color(Color::hex(0x5b321b));
    frame.rect(cloth.grow(39.0)).rounded(25.0).outline(2.0).color(Color::hex(0x8a522b));
    frame.gradient(cloth.grow(16.0), Color::hex(0x1d8a58), Color::hex(0x146f48));
    frame.line(HEAD_SPOT.with_y(-HALF.y), HEAD_SPOT.with_y(HALF.y)).color(CHALK.alpha(0.2));
    for side in [-1.0, 1.0] {
        let long = [-3.0, -2.0, -1.0, 1.0, 2.0, 3.0].map(|i| vec2(95.0 * i, 219.0 * side));
        for sight in long.into_iter().chain([-95.0, 0.0, 95.0].map(|y| vec2(409.0 * side, y))) {
            frame.circle(sight, 2.5).color(CHALK.alpha(0.8));
        }
    }
    for pocket in POCKETS {
        frame.circle(pocket, POCKET_RADIUS + 3.0).color(Color::hex(0x2a1a10));
        frame.circle(pocket, POCKET_RADIUS).color(Color::hex(0x07080a));
    }
    for (_, cushion) in table.scene.iter().filter(|(_, collider)| !collider.sensor) {
        frame.polygon(cushion.shape.points()).color(Color::hex(0x0e5a39));
    }
    for (ball, &suit) in table.balls.iter().zip(&table.suits) {
        draw_ball(frame, ball.position, suit);
    }
}

/// The cue, drawn back by `power` from 0 to 1, and the line of the shot.
pub fn draw_cue(frame: &mut Frame, table: &Table, aim: Vec2, power: f32) {
    let from = table.balls[0].position;
    // The ghost is where the cue ball would be at its first impact.
    let (ghost, onward) = table.preview(aim);
    frame.line(from + aim * RADIUS, ghost).width(1.5).color(CHALK.alpha(0.45));
    frame.circle(ghost, RADIUS).outline(1.5).color(CHALK.alpha(0.7));
    if let Some(onward) = onward {
        // A fuller hit passes on more of the speed, so its line is longer.
        let length = 3.0 * RADIUS + 70.0 * onward.dot(aim);
        let line = frame.line(ghost + onward * 3.0 * RADIUS, ghost + onward * length);
        line.width(2.0).color(CHALK.alpha(0.7));
    }

    let along = |distance: f32| from - aim * (RADIUS + 6.0 + 70.0 * power + distance);
    frame.line(along(0.0), along(170.0)).width(5.0).color(Color::hex(0xe3c088));
    frame
        .line(along(170.0), along(280.0))
        .width(8.0)
        .cap(Cap::Round)
        .color(color(Suit::Player(table.turn)).mix(Color::BLACK, 0.45));
    frame.line(along(0.0), along(4.0)).width(5.0).color(Color::hex(0x5aa0e8));
}
