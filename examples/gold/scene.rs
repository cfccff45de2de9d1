//! The picture, and where things are in it.

use super::Gold;
use engine::prelude::*;
use std::cmp::Ordering;
use std::f32::consts::PI;

pub const GOLD: Color = Color::hex(0xffcf4a);
const NIGHT: Color = Color::hex(0x121830);
const IRON: Color = Color::hex(0x1b1d29);
/// The places of a pot's coins, across and up, in the order in which they pile up.
const HEAP: [(i8, i8); 10] =
    [(-1, 0), (1, 0), (0, 1), (-3, 0), (3, 0), (-2, 1), (2, 1), (-1, 2), (1, 2), (0, 3)];
const PLAYERS: [(&str, Color); 2] =
    [("You", Color::hex(0x6fd6ff)), ("Rival", Color::hex(0xff8f9c))];

/// A pot's middle and its radius, while it is one of `count` in the row.
pub fn in_row(pot: usize, count: usize) -> Vec3 {
    let pitch = (880.0 / count as f32).min(100.0);
    vec3(480.0 + (pot as f32 - (count - 1) as f32 / 2.0) * pitch, 325.0 - pitch * 0.4, pitch * 0.42)
}

/// The same, once a player has taken it in their `turn`.
pub fn in_hoard(player: usize, turn: usize, count: usize) -> Vec3 {
    let pitch = (290.0 / count.div_ceil(2) as f32).min(56.0);
    vec3(170.0 + player as f32 * 450.0 + turn as f32 * pitch, 432.0, pitch * 0.42)
}

pub fn touches(place: Vec3, point: Vec2) -> bool {
    place.truncate().distance(point) < place.z * 1.3
}

pub fn draw(game: &Gold, frame: &mut Frame) {
    let table = &game.table;
    landscape(frame);
    for (player, (name, color)) in PLAYERS.into_iter().enumerate() {
        let card = Rect::new(40.0 + player as f32 * 450.0, 380.0, 430.0, 96.0);
        frame.rect(card).rounded(18.0).color(NIGHT.alpha(0.55));
        if table.ends().is_some() && table.player() == player {
            frame.rect(card).rounded(18.0).outline(2.5).color(color);
        }
        frame.text(name, card.min + vec2(54.0, 24.0)).color(color).centered();
        let total = frame.text(table.totals[player], card.min + vec2(54.0, 60.0));
        total
            .font(Font::BOLD)
            .size(if table.totals[player] < 1000 { 40.0 } else { 14.0 })
            .centered();
    }
    let pointed = match table.ends() {
        Some(ends) if table.player() == 0 => Some(ends[game.side]),
        _ => None,
    };
    let richest = table.pots.iter().copied().fold(1, u32::max);
    for (index, (place, &gold)) in game.places.iter().zip(&table.pots).enumerate() {
        pot(frame, place.at(frame), gold, gold as f32 / richest as f32, pointed == Some(index));
    }
    game.coins.draw(frame);

    let [you, rival] = table.totals;
    let (status, keys) = match (table.ends(), you.cmp(&rival)) {
        (Some(_), _) => {
            let status = ["Take a pot from either end", "Your rival is thinking"][table.player()];
            (status, "[<][>] Choose      [confirm] Take      [hint] Hint")
        }
        (None, Ordering::Greater) => ("You win!", "[confirm] Play again"),
        (None, Ordering::Equal) => ("A draw", "[confirm] Play again"),
        (None, Ordering::Less) => ("Your rival wins", "[confirm] Play again"),
    };
    frame.text(status, vec2(480.0, 50.0)).font(Font::BOLD).size(34.0).centered();
    frame.prompt(keys, vec2(480.0, 508.0)).centered().color(Color::WHITE.alpha(0.8));

    if let (Some((line, [you, rival])), Some(_)) = (&game.hint, table.ends()) {
        let outcome = format_args!("Best play takes them in this order, and ends {you} to {rival}");
        frame.text(outcome, vec2(480.0, 92.0)).color(GOLD).centered();
        for (step, &pot) in line.iter().enumerate() {
            let place = game.places[pot].get();
            let badge = place.truncate() - vec2(0.0, place.z * 2.3);
            let radius = place.z * 0.2 + 8.0;
            frame.circle(badge, radius).color(PLAYERS[(table.player() + step) % 2].1);
            frame.text(step + 1, badge).font(Font::BOLD).size(radius * 1.2).color(NIGHT).centered();
        }
    }
}

fn landscape(frame: &mut Frame) {
    frame.gradient(Rect::new(0.0, 0.0, 960.0, 340.0), NIGHT, Color::hex(0x5a4a8c));
    for band in 0..6 {
        let radius = 470.0 - band as f32 * 15.0;
        let color = Color::hsv(band as f32 * 0.135, 0.55, 1.0);
        frame.arc(vec2(480.0, 590.0), radius, PI, PI).outline(15.0).color(color.alpha(0.55));
    }
    for (x, radius) in [(90.0, 420.0), (880.0, 470.0)] {
        frame.circle(vec2(x, 255.0 + radius), radius).color(Color::hex(0x2b4a5c));
    }
    frame.gradient(Rect::new(0.0, 310.0, 960.0, 230.0), Color::hex(0x2f7d56), Color::hex(0x10332e));
}

/// Draws a pot whose heap of coins is `full`, from 0 to 1.
fn pot(frame: &mut Frame, place: Vec3, gold: u32, full: f32, pointed: bool) {
    let transform =
        Affine2::from_scale_angle_translation(Vec2::splat(place.z), 0.0, place.truncate());
    // In here the pot's radius is 1.
    frame.transform(transform, |frame| {
        frame.rect(Rect::new(-0.9, 0.82, 1.8, 0.3)).rounded(1.0).color(Color::BLACK.alpha(0.3));
        if pointed {
            let arrow = [vec2(0.0, 1.25), vec2(0.3, 1.65), vec2(-0.3, 1.65)];
            frame.triangle(arrow).color(PLAYERS[0].1);
        }
        frame.arc(Vec2::ZERO, 1.0, -0.9, PI + 1.8).color(IRON);
        frame.rect(Rect::new(-0.64, -0.8, 1.28, 0.9)).color(IRON);
        let shine = frame.arc(Vec2::ZERO, 0.86, 2.3, 1.2).outline(0.1).cap(Cap::Round);
        shine.color(Color::WHITE.alpha(0.16));
        for &(x, layer) in HEAP.iter().take((full * HEAP.len() as f32).ceil() as usize).rev() {
            let center = vec2(x as f32 * 0.18, -0.97 - layer as f32 * 0.2);
            frame.circle(center, 0.23).color(Color::hex(0xc88a1e));
            frame.circle(center, 0.18).color(GOLD);
        }
        let rim = if pointed { PLAYERS[0].1 } else { Color::hex(0x4a4f6c) };
        frame.rect(Rect::new(-0.92, -0.92, 1.84, 0.32)).rounded(1.0).color(rim);
        let size = (2.6 / (gold.max(1).ilog10() + 1) as f32).min(0.85);
        frame.text(gold, vec2(0.0, 0.12)).font(Font::BOLD).size(size).color(GOLD).centered();
    });
}
