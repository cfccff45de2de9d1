//! Neon on a dark table.

use crate::table::{Kind, PLUNGER, Part, RADIUS, Table};
use engine::prelude::*;

const NIGHT: Color = Color::hex(0x0b0a1c);
const FELT: Color = Color::hex(0x1d1845);
const DIM: Color = Color::hex(0x9a94c8);

pub fn color(kind: Kind) -> Color {
    Color::hex(match kind {
        Kind::Wall => 0x6c7bff,
        Kind::Gate => 0x9a94c8,
        Kind::Flipper => 0xffd34d,
        Kind::Bumper => 0xff4f9a,
        Kind::Sling => 0x4dffc3,
        Kind::Lane => 0x4dd8ff,
        Kind::Target => 0xff9640,
    })
}

pub fn draw_table(frame: &mut Frame, table: &Table) {
    frame.circle(vec2(220.0, 220.0), 220.0).color(FELT);
    frame.gradient(Rect::new(0.0, 220.0, 440.0, 500.0), FELT, Color::hex(0x35164f));
    for radius in [44.0, 64.0, 84.0] {
        frame.circle(vec2(204.0, 440.0), radius).outline(2.0).color(DIM.alpha(5.0 / radius));
    }
    let multiplier = format!("×{}", table.multiplier);
    frame
        .text(multiplier, vec2(204.0, 440.0))
        .centered()
        .size(40.0)
        .font(Font::BOLD)
        .color(color(Kind::Lane).alpha(0.6));
    let glow = if table.grace > 0.0 { 1.0 } else { 0.15 };
    frame
        .text("BALL SAVE", vec2(204.0, 580.0))
        .centered()
        .size(14.0)
        .font(Font::BOLD)
        .color(color(Kind::Sling).alpha(glow));

    let top = PLUNGER + vec2(0.0, 18.0);
    frame
        .line(top, top + vec2(0.0, 30.0 - 24.0 * table.pull))
        .width(18.0)
        .color(DIM.mix(Color::RED, table.pull));
    for part in &table.parts {
        draw_part(frame, table, part);
    }
    for ball in &table.balls {
        frame
            .line(ball.position, ball.position - ball.velocity * 0.02)
            .width(1.6 * RADIUS)
            .cap(Cap::Round)
            .color(Color::WHITE.alpha(0.16));
        frame.circle(ball.position, RADIUS).color(Color::hex(0x9aa6c4));
        frame.circle(ball.position - 1.0, RADIUS - 2.0).color(Color::hex(0xe2e9f8));
        frame.circle(ball.position - 3.0, 2.5).color(Color::WHITE);
    }
}

fn draw_part(frame: &mut Frame, table: &Table, part: &Part) {
    let Some(shape) = table.scene.shape(part.id) else { return };
    let radius = shape.radius();
    let mut shade = color(part.kind);
    if matches!(part.kind, Kind::Lane | Kind::Target) && !part.lit {
        shade = shade.mix(FELT, 0.65);
    }
    let flash = if crate::table::points(part.kind) > 0 { part.flash } else { 0.0 };
    shade = shade.mix(Color::WHITE, flash);
    match *shape.points() {
        [center] => {
            frame.circle(center, radius * (1.3 + 0.4 * flash)).color(shade.alpha(0.18));
            frame.circle(center, radius).color(shade);
            if part.kind == Kind::Bumper {
                frame.circle(center, radius - 5.0).color(FELT.mix(shade, 0.3));
                frame.text("100", center).centered().size(15.0).font(Font::BOLD);
            }
        }
        [a, b] => {
            if part.kind != Kind::Wall {
                frame.line(a, b).width(2.0 * radius + 9.0).cap(Cap::Round).color(shade.alpha(0.18));
            }
            frame.line(a, b).width(2.0 * radius).cap(Cap::Round).color(shade);
            if part.kind == Kind::Flipper {
                frame.circle(a, 3.5).color(NIGHT);
            }
        }
        _ => {}
    }
}

pub fn draw_backglass(frame: &mut Frame, table: &Table, best: u32, news: &str) {
    frame.clear(NIGHT);
    let at = |y| vec2(600.0, y);
    frame
        .text("PINBALL", at(70.0))
        .centered()
        .size(48.0)
        .font(Font::BOLD)
        .color(color(Kind::Bumper));
    frame.rect(Rect::centered(at(180.0), vec2(210.0, 110.0))).rounded(12.0).color(FELT);
    frame
        .text(table.score, at(166.0))
        .centered()
        .size(42.0)
        .font(Font::BOLD)
        .color(color(Kind::Flipper));
    frame.text(format!("Best {best}"), at(210.0)).centered().size(18.0).color(DIM);
    for ball in 0..3 {
        let shade = if ball < table.balls_left { Color::WHITE } else { FELT };
        frame.circle(at(268.0) + vec2(30.0 * (ball as f32 - 1.0), 0.0), RADIUS).color(shade);
    }
    frame.text(news, at(330.0)).centered().size(28.0).font(Font::BOLD).color(color(Kind::Sling));
    frame
        .text("Light the three lanes\nto raise the multiplier", at(430.0))
        .centered()
        .size(17.0)
        .color(color(Kind::Lane));
    frame
        .text("Light the six targets\nfor multiball", at(500.0))
        .centered()
        .size(17.0)
        .color(color(Kind::Target));
    let launch =
        if table.balls_left == 0 { "[launch] Play again" } else { "[launch] Hold to launch" };
    frame.prompt("[left] [right] Flippers", at(620.0)).centered().size(17.0).color(DIM);
    frame.prompt(launch, at(660.0)).centered().size(17.0).color(DIM);
}
