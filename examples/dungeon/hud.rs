//! What lies over each player's part of the screen: hearts, the bag, and what the button would do.

use crate::rules::{Event, HEARTS, Item, Kind, World};
use crate::view::{CLOAKS, INK, View, icon};
use engine::{RichText, prelude::*};
use serde::{Deserialize, Serialize};

/// The cells of `items.png` that follow the items.
const FULL_HEART: usize = Item::ALL.len();
const EMPTY_HEART: usize = FULL_HEART + 1;
const NOTE_SECONDS: f32 = 2.0;
const TEXT_SIZE: f32 = 8.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Hud {
    /// For each hero, the words over their head.
    notes: [Option<(RichText, Timer)>; 2],
}

/// A player's part of the view. Two share it across its longer side, with a gap between them.
pub fn viewport(view: Rect, player: usize, players: usize) -> Rect {
    if players == 1 {
        return view;
    }
    let along = if view.width() >= view.height() { Vec2::X } else { Vec2::Y };
    let shift = along * (view.size() / 2.0 + 1.0);
    Rect::at(view.min + shift * player as f32, view.size() - shift)
}

impl Hud {
    pub fn update(&mut self, cx: &Context, world: &World, view: &View) {
        for note in &mut self.notes {
            if let Some((_, timer)) = note
                && timer.tick(cx)
            {
                *note = None;
            }
        }
        let language = cx.language();
        for &event in &world.events {
            let (hero, words) = match event {
                Event::Found(hero, item, count) => {
                    let name = RichText::new().text(language.get(item.name())).text(" ");
                    let shown = name.picture(view.items).source(icon(item as usize)).size(12.0);
                    (hero, shown.text(format_args!(" ×{count}")))
                }
                Event::Rattled(hero) => {
                    (hero, RichText::new().text(language.get("It needs a key.")))
                }
                _ => continue,
            };
            self.notes[hero] = Some((words, Timer::new(NOTE_SECONDS)));
        }
    }

    /// `head` is the point of the view just over the player's hero.
    pub fn draw_over_hero(&self, frame: &mut Frame, world: &World, player: usize, head: Vec2) {
        if let Some((words, timer)) = &self.notes[player] {
            let text = frame.rich_text(words, head - vec2(0.0, 8.0 * timer.progress()));
            text.size(TEXT_SIZE).centered().outline(1.0, INK);
        } else if let Some(thing) = world.in_reach(player) {
            let verb = match thing.kind {
                Kind::Keeper => "Talk",
                Kind::Shrine => "Rest",
                Kind::Hearth => "Light",
                _ => "Open",
            };
            let text = format!("[act] {}", frame.language().get(verb));
            let below = head + vec2(0.0, 36.0);
            frame.prompt(&text, below).player(player).size(TEXT_SIZE).centered();
        }
    }

    /// `corner` is the top left of the room that it has.
    pub fn draw_belongings(
        frame: &mut Frame,
        world: &World,
        view: &View,
        player: usize,
        corner: Vec2,
    ) {
        let panel = Rect::at(corner + 4.0, vec2(10.0 * HEARTS as f32 + 34.0, 29.0));
        frame.rect(panel).rounded(4.0).color(INK.alpha(0.6));
        frame.circle(panel.min + vec2(8.0, 8.0), 3.0).color(CLOAKS[player]);
        for heart in 0..HEARTS {
            let cell = if heart < world.heroes[player].health { FULL_HEART } else { EMPTY_HEART };
            let at = panel.min + vec2(14.0 + 10.0 * heart as f32, 2.0);
            frame.sprite(view.items, at).source(icon(cell));
        }
        for item in Item::ALL {
            let count = world.quest.count(item);
            let color = Color::WHITE.alpha(if count > 0 { 1.0 } else { 0.35 });
            let at = panel.min + vec2(2.0 + 23.0 * f32::from(item as u8), 15.0);
            frame.sprite(view.items, at).source(icon(item as usize)).color(color);
            let number = frame.text(count, at + vec2(12.0, 6.0)).size(TEXT_SIZE).font(Font::BOLD);
            number.origin(vec2(0.0, 0.5)).color(color);
        }
    }
}
