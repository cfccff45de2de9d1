//! Sliders for a row of numbers, each shown with the product of all the others.
//!
//! It is the smallest use of a [`Menu`]: declare the rows in `update`, and paint them in `draw`.

mod passes;
#[cfg(test)]
mod tests;

use engine::prelude::*;
use passes::Others;

const NAMES: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];
const PANEL: Rect = Rect::new(40.0, 110.0, 420.0, 420.0);
/// Where the columns of the two passes and the answer are centred.
const BEFORE: f32 = 555.0;
const AFTER: f32 = 705.0;
const ANSWER: f32 = 855.0;

const FORWARD: Color = Color::hex(0x5cc8ff);
const BACKWARD: Color = Color::hex(0xff8fb1);
const RESULT: Color = Color::hex(0xffd479);
const FAINT: Color = Color::hex(0x8f9ab8);

struct Products {
    numbers: [i64; NAMES.len()],
    count: usize,
    others: Vec<Others>,
    menu: Menu,
}

impl Game for Products {
    fn load(_: &mut Context) -> Result<Self> {
        let numbers = [3, -2, 5, 1, 4, 7, -6, 2];
        Ok(Self { numbers, count: NAMES.len(), others: Vec::new(), menu: Menu::default() })
    }

    fn update(&mut self, cx: &mut Context) {
        self.menu.update(cx, "numbers", |ui| {
            ui.place(PANEL, 0.0);
            ui.slider("Count", &mut self.count, 1..=NAMES.len(), 1);
            for (name, number) in NAMES.iter().zip(&mut self.numbers).take(self.count) {
                ui.slider(name, number, -9..=9, 1);
            }
        });
        self.others = passes::others(&self.numbers[..self.count]);
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x232c4d), Color::hex(0x0c0f1c));
        frame.text("The product of all the others", vec2(40.0, 20.0)).font(Font::BOLD).size(32.0);
        let how = "One pass down, one pass up and no division, so a zero does no harm.";
        frame.text(how, vec2(40.0, 66.0)).size(18.0).color(FAINT);
        self.menu.draw(frame);

        // The table lines up with the menu's rows. Its titles are beside the first.
        let mut rows = self.menu.rows();
        let Some((_, first)) = rows.next() else { return };
        let titles =
            [("Above", BEFORE, FORWARD), ("Below", AFTER, BACKWARD), ("Others", ANSWER, RESULT)];
        for (title, x, color) in titles {
            frame.text(title, first.center().with_x(x)).font(Font::BOLD).color(color).centered();
        }
        for ((name, row), others) in rows.zip(&self.others) {
            draw_row(frame, row.center().y, *others, self.menu.focused() == Some(name));
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.numbers[..self.count]);
    }
}

fn draw_row(frame: &mut Frame, y: f32, others: Others, focused: bool) {
    for (value, x, color) in [
        (others.before, BEFORE, FORWARD),
        (others.after, AFTER, BACKWARD),
        (others.product(), ANSWER, RESULT),
    ] {
        let cell = Rect::centered(vec2(x, y), vec2(120.0, 32.0));
        frame.rect(cell).rounded(9.0).color(color.alpha(if focused { 0.3 } else { 0.11 }));
        let font = if x == ANSWER { Font::BOLD } else { Font::REGULAR };
        frame.text(value, cell.center()).font(font).color(color).centered();
    }
    for (sign, x) in [("×", BEFORE.midpoint(AFTER)), ("=", AFTER.midpoint(ANSWER))] {
        frame.text(sign, vec2(x, y)).color(FAINT).centered();
    }
}

fn config() -> Config {
    Config::new("Products")
}

fn main() -> ExitCode {
    engine::run::<Products>(config())
}
