//! Who is playing, the rounds that each has won, and the ping.

use super::{Layout, MatchShowing};
use crate::figures::clock;
use crate::look::panels::{figure, panel, upright_strip};
use crate::look::{AMBER, DANGER, PAPER, caption};
use crate::rules::Versus;
use engine::prelude::*;

pub fn draw(frame: &mut Frame, showing: &MatchShowing, layout: &Layout, glow: Texture) {
    if layout.upright {
        over_one_board(frame, showing, glow);
    } else {
        between_two_boards(frame, showing, layout, glow);
    }
}

fn between_two_boards(frame: &mut Frame, showing: &MatchShowing, layout: &Layout, glow: Texture) {
    for player in showing.order() {
        let plate = layout.boards[player].rect(Rect::new(-153.0, 272.0, 289.0, 40.0));
        panel(frame, plate);
        let left = plate.center().with_x(plate.min.x + 14.0);
        let name = frame.text(showing.names[player], left).font(Font::BOLD).size(21.0);
        name.fit(vec2(170.0, 40.0)).origin(vec2(0.0, 0.5)).color(showing.color(player));
        lanterns(frame, showing, player, left.with_x(plate.max.x - 50.0), glow);
    }

    // The box between the boards.
    let width = 72.0;
    let height = if showing.ping.is_some() { 180.0 } else { 126.0 };
    let top = panel(frame, Rect::new(-width / 2.0, -130.0, width, height));
    let time = clock(showing.versus.sides[showing.near].round.ticks);
    score(frame, showing, top + vec2(0.0, 26.0), 27.0);
    let goal = format_args!("First to {}", Versus::FIRST_TO);
    frame.text(goal, top + vec2(0.0, 53.0)).size(13.0).centered().color(PAPER.alpha(0.7));
    figure(frame, "TIME", time, top + vec2(0.0, 66.0), width, PAPER);
    if let Some(ping) = showing.ping {
        let below = top + vec2(0.0, 120.0);
        figure(frame, "PING", format_args!("{ping} ms"), below, width, ping_color(ping));
    }
}

fn over_one_board(frame: &mut Frame, showing: &MatchShowing, glow: Texture) {
    let strip = upright_strip(-153.0, showing.viewport.finger.is_some());
    panel(frame, strip);
    score(frame, showing, strip.center(), 30.0);
    for (player, way) in showing.order().into_iter().zip([-1.0, 1.0]) {
        let at = strip.center() + vec2(way * strip.width() * 0.31, 0.0);
        let name = frame.text(showing.names[player], at - vec2(0.0, 14.0)).font(Font::BOLD);
        name.size(16.0).fit(vec2(104.0, 30.0)).centered().color(showing.color(player));
        lanterns(frame, showing, player, at + vec2(0.0, 12.0), glow);
    }

    // The name plate of the small board.
    let far = 1 - showing.near;
    let plate = Rect::new(142.0, 272.0, 84.0, 34.0);
    panel(frame, plate);
    let name = frame.text(showing.names[far], plate.center()).font(Font::BOLD).size(14.0);
    name.fit(plate.size() - 8.0).centered().color(showing.color(far));

    // The line of figures under the large board.
    let versus = showing.versus;
    let side = &showing.versus.sides[showing.near];
    let line = Rect::new(-153.0, 272.0, 289.0, 34.0);
    panel(frame, line);
    let at = |part: f32| line.center().with_x(line.min.x + part * line.width());
    let [pieces, attack] = [side.pieces, side.attack].map(|count| versus.per_minute(count));
    caption(frame, format_args!("{pieces:.0} PPM"), at(0.17), 16.0, PAPER);
    caption(frame, format_args!("{attack:.0} APM"), at(0.5), 16.0, PAPER);
    match showing.ping {
        Some(ping) => caption(frame, format_args!("{ping} ms"), at(0.83), 16.0, ping_color(ping)),
        None => caption(frame, clock(side.round.ticks), at(0.83), 16.0, PAPER),
    }
}

fn score(frame: &mut Frame, showing: &MatchShowing, center: Vec2, size: f32) {
    caption(frame, "–", center, size * 0.8, PAPER.alpha(0.6));
    for (player, way) in showing.order().into_iter().zip([-1.0, 1.0]) {
        let wins = showing.versus.sides[player].wins;
        caption(frame, wins, center + vec2(way * size * 0.68, 0.0), size, showing.color(player));
    }
}

/// A lantern for each round that it takes to win, lit if the player has won it.
fn lanterns(frame: &mut Frame, showing: &MatchShowing, player: usize, center: Vec2, glow: Texture) {
    let color = showing.color(player);
    for round in 0..Versus::FIRST_TO {
        let at = center + vec2(round as f32 - (Versus::FIRST_TO - 1) as f32 / 2.0, 0.0) * 27.0;
        let paper = Rect::centered(at, vec2(16.0, 21.0));
        if round < showing.versus.sides[player].wins {
            frame.sprite(glow, at).centered().size(Vec2::splat(58.0)).color(color.alpha(0.5));
            frame.rect(paper).rounded(5.0).color(color);
            frame.circle(at + vec2(0.0, 4.0), 4.0).color(PAPER);
        } else {
            frame.rect(paper).rounded(5.0).outline(1.5).color(PAPER.alpha(0.3));
        }
    }
}

fn ping_color(milliseconds: u32) -> Color {
    match milliseconds {
        0..80 => Color::hex(0x8be38e),
        80..160 => AMBER,
        _ => DANGER,
    }
}
