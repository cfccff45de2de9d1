//! Draws text with a size, an outline and a shadow, and wraps it in a box.
//!
//! Controls: none.

use engine::{Align, prelude::*, stopwatch, thousands};

const GOLD: Color = Color::hex(0xffc857);
const INK: Color = Color::hex(0x2a1a35);
const STORY: &str = "The lighthouse had been dark for a hundred years. Then, on the night of the \
    great storm, somebody climbed its stairs with a box of matches.";

pub struct Text;

impl Game for Text {
    fn load(_cx: &mut Context) -> Result<Self> {
        Ok(Self)
    }

    fn update(&mut self, _cx: &mut Context) {}

    fn draw(&self, frame: &mut Frame) {
        let time = frame.time();
        frame.gradient(frame.view(), Color::hex(0x24306e), Color::hex(0xb0507c));

        // Anything that can be printed will do. `format_args!` formats without allocating.
        let score = thousands((time * 4321.0) as i64);
        frame.text(format_args!("Score {score}"), vec2(30.0, 20.0)).size(30.0);
        // An origin of (1, 0) puts the text's top right corner at the position.
        frame.text(stopwatch(time), vec2(930.0, 20.0)).size(30.0).origin(vec2(1.0, 0.0));

        frame
            .text("The Last Light", vec2(480.0, 155.0))
            .size(96.0)
            .font(Font::BOLD)
            .color(GOLD)
            .outline(5.0, INK)
            .shadow(vec2(0.0, 8.0), INK)
            .centered();

        // `measure` draws nothing and gives the size, so that a panel can be made to fit.
        let width = 640.0 + 140.0 * math::sin(time * 0.7);
        let middle = vec2(480.0, 370.0);
        let height = frame.text(STORY, middle).size(30.0).wrap(width).measure().y;
        let panel = Rect::centered(middle, vec2(width, height)).grow(24.0);
        frame.rect(panel).rounded(18.0).color(INK.alpha(0.6));
        frame.text(STORY, middle).size(30.0).wrap(width).align(Align::Center).centered();
    }
}

pub fn config() -> Config {
    Config::new("Text")
}

fn main() -> ExitCode {
    engine::run::<Text>(config())
}
