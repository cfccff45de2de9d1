//! The box in which the keeper speaks, a few letters at a time.

use crate::view::{FIRE, INK};
use engine::{Align, RichText, prelude::*};
use serde::{Deserialize, Serialize};

const LETTERS_A_SECOND: f32 = 45.0;
const SIZE: f32 = 10.0;
const PADDING: f32 = 8.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct Talk {
    /// What is still to be said, translated. The first is showing.
    lines: Vec<RichText>,
    shown: f32,
}

impl Talk {
    pub fn new(cx: &Context, lines: &[&str]) -> Self {
        let language = cx.language();
        let lines = lines.iter().map(|line| RichText::new().prompt(language.get(line)));
        Self { lines: lines.collect(), shown: 0.0 }
    }

    /// Whether the letters of this line are still coming.
    pub fn is_speaking(&self) -> bool {
        self.lines.first().is_some_and(|line| (self.shown as usize) < line.graphemes())
    }

    /// `next` first shows all of the line, and then goes on to the next. False when all is said.
    pub fn update(&mut self, dt: f32, next: bool) -> bool {
        if self.is_speaking() {
            self.shown = if next {
                self.lines[0].graphemes() as f32
            } else {
                self.shown + LETTERS_A_SECOND * dt
            };
        } else if next {
            _ = self.lines.remove(0);
            self.shown = 0.0;
        }
        !self.lines.is_empty()
    }

    pub fn draw(&self, frame: &mut Frame) {
        let Some(line) = self.lines.first() else { return };
        let room = frame.safe_area().grow(-PADDING);
        let width = room.width().min(330.0) - 2.0 * PADDING;
        let height = frame.rich_text(line, Vec2::ZERO).size(SIZE).wrap(width).measure().y;
        let size = vec2(width, height.max(3.0 * SIZE) + 2.0 * SIZE) + 2.0 * PADDING;
        let panel = Rect::at(vec2(room.center().x - size.x / 2.0, room.max.y - size.y), size);
        frame.rect(panel).rounded(4.0).color(INK.alpha(0.94));
        frame.rect(panel).rounded(4.0).outline(1.0).color(FIRE);

        let language = frame.language();
        let (align, end) =
            if language.is_right_to_left() { (Align::Right, 0.0) } else { (Align::Left, 1.0) };
        let inside = panel.grow(-PADDING);
        let name = frame.text(language.get("The keeper"), inside.min - vec2(0.0, 2.0));
        name.size(SIZE).font(Font::BOLD).color(FIRE).wrap(width).align(align);
        let words = frame.rich_text(line, inside.min + vec2(0.0, 1.4 * SIZE));
        words.size(SIZE).wrap(width).align(align).reveal(self.shown as usize);
        if !self.is_speaking() {
            let corner = vec2(inside.min.x + end * width, panel.max.y - 4.0);
            frame.prompt("[confirm]", corner).size(7.0).origin(vec2(end, 1.0));
        }
    }
}
