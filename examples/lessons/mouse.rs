//! Points at cards, drags them about and resizes them.
//!
//! Controls: drag a card, and turn the wheel over one.

use engine::prelude::*;

pub struct Mouse {
    /// From the bottom of the pile to the top.
    cards: Vec<(Rect, Color)>,
    hovered: Option<usize>,
    /// While the top card is held: from the pointer to its centre.
    grip: Option<Vec2>,
}

impl Game for Mouse {
    fn load(_cx: &mut Context) -> Result<Self> {
        let mut cards = Vec::new();
        for index in 0..6 {
            let step = index as f32;
            let center = vec2(180.0 + 120.0 * step, 250.0 + 60.0 * math::sin(step * 1.3));
            let color = Color::hsv(0.97 + step * 0.11, 0.6, 1.0);
            cards.push((Rect::centered(center, vec2(160.0, 220.0)), color));
        }
        Ok(Self { cards, hovered: None, grip: None })
    }

    fn update(&mut self, cx: &mut Context) {
        // The pointer is in the units that the game draws in. A finger moves it too.
        let pointer = cx.input.pointer();
        self.hovered = self.cards.iter().rposition(|(rect, _)| rect.contains(pointer));
        if let Some(index) = self.hovered {
            let (rect, _) = &mut self.cards[index];
            let width = (rect.width() + 10.0 * cx.input.wheel().y).clamp(80.0, 300.0);
            *rect = Rect::centered(rect.center(), vec2(width, width * 1.375));
            if cx.input.pressed(Key::MouseLeft) {
                self.grip = Some(rect.center() - pointer);
                self.cards[index..].rotate_left(1);
            }
        }
        if !cx.input.held(Key::MouseLeft) {
            self.grip = None;
        }
        if let (Some(grip), Some((rect, _))) = (self.grip, self.cards.last_mut()) {
            *rect = Rect::centered(pointer + grip, rect.size());
            self.hovered = Some(self.cards.len() - 1);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x10343a), Color::hex(0x1d5a54));
        for (index, &(rect, color)) in self.cards.iter().enumerate() {
            let rect = if self.hovered == Some(index) { rect.grow(6.0) } else { rect };
            frame.rect(rect.shift(vec2(-5.0, 8.0))).rounded(18.0).color(Color::BLACK.alpha(0.3));
            frame.rect(rect).rounded(18.0).color(Color::hex(0xfff8ec));
            frame.rect(rect.grow(-10.0)).rounded(10.0).color(color);
            frame.circle(rect.center(), rect.width() * 0.2).outline(8.0);
        }
        frame.prompt("Drag a card    [Wheel] Resize it", vec2(480.0, 505.0)).size(24.0).centered();
    }
}

pub fn config() -> Config {
    Config::new("Mouse")
}

fn main() -> ExitCode {
    engine::run::<Mouse>(config())
}
