//! Types out lines that mix colours, bold words and keys, a letter at a time.
//!
//! Controls: Enter, Space or a click hurries the line, and then shows the next.
//! Needs: the folder `assets/dungeon`.

use engine::{RichText, prelude::*};

const GOLD: Color = Color::hex(0xffc857);
const KEEPER: Animation = Animation::new(Rect::new(0.0, 192.0, 32.0, 32.0), 3, 5.0);

pub struct Dialogue {
    lines: [RichText; 2],
    line: usize,
    /// How many graphemes of that line have appeared. A grapheme is what a reader calls a letter.
    shown: usize,
    sprites: Texture,
}

impl Game for Dialogue {
    fn load(cx: &mut Context) -> Result<Self> {
        // A colour or a font applies to the span before it.
        let greeting = RichText::new().text("At last! Have you brought the ");
        let greeting = greeting.text("three embers").color(GOLD).font(Font::BOLD);
        let greeting = greeting.text("? Press ").key("confirm").text(" if you have.");
        let thanks = RichText::new().text("Then sit by the fire, and mind the ");
        let thanks = thanks.text("slime").color(Color::hex(0x7be07b)).text(" on that chair.");
        Ok(Self { lines: [greeting, thanks], line: 0, shown: 0, sprites: cx.load("sprites.png")? })
    }

    fn update(&mut self, cx: &mut Context) {
        let length = self.lines[self.line].graphemes();
        let pressed = cx.input.confirmed() || cx.input.pressed(Key::MouseLeft);
        if pressed && self.shown < length {
            self.shown = length;
        } else if pressed {
            self.line = (self.line + 1) % self.lines.len();
            self.shown = 0;
        } else if self.shown < length && cx.ticks().is_multiple_of(2) {
            self.shown += 1;
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x1c1430), Color::hex(0x6a3850));
        let cell = KEEPER.source(frame.time());
        let keeper = frame.sprite(self.sprites, vec2(288.0, -64.0)).source(cell);
        keeper.scale(12.0).filter(Filter::Nearest);

        let panel = Rect::new(60.0, 320.0, 840.0, 170.0);
        frame.rect(panel).rounded(20.0).color(Color::hex(0x140c24));
        frame.rect(panel).rounded(20.0).outline(4.0).color(GOLD);
        // The whole line is laid out first, so no word jumps to the next row as it grows.
        let line = &self.lines[self.line];
        frame.rich_text(line, panel.min + 34.0).size(36.0).wrap(770.0).reveal(self.shown);
    }
}

pub fn config() -> Config {
    Config::new("Dialogue").assets(engine::assets!("$CARGO_MANIFEST_DIR/assets/dungeon"))
}

fn main() -> ExitCode {
    engine::run::<Dialogue>(config())
}
