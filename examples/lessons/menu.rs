//! Declares a menu whose rows work by keys, gamepads, the mouse and touch alike.
//!
//! Controls: the arrows and Enter, or the mouse.

use engine::prelude::*;

const CORAL: Color = Color::hex(0xff6b6b);
const TEAL: Color = Color::hex(0x4ecdc4);

pub struct Workshop {
    menu: Menu,
    name: String,
    petals: u32,
    color: Color,
    spinning: bool,
    angle: f32,
}

impl Game for Workshop {
    fn load(_cx: &mut Context) -> Result<Self> {
        let menu = Menu::default();
        Ok(Self { menu, name: "Daisy".into(), petals: 9, color: CORAL, spinning: true, angle: 0.0 })
    }

    fn update(&mut self, cx: &mut Context) {
        // The rows are declared anew in every tick. Each changes the value that it is lent.
        // "main" names the page: a game with several passes whichever is showing.
        self.menu.update(cx, "main", |ui| {
            ui.place(Rect::new(40.0, 20.0, 460.0, 500.0), 0.5);
            ui.heading("Make a flower");
            ui.slider("Petals", &mut self.petals, 3..=16, 1);
            ui.choice("Colour", &mut self.color, [(CORAL, "Coral"), (TEAL, "Teal")]);
            ui.toggle("Spin", &mut self.spinning);
            ui.text_field("Name", &mut self.name, 12);
            if ui.button("Surprise me") {
                self.petals = ui.cx.rng.range_inclusive(3..=16);
            }
        });
        if self.spinning {
            self.angle += 0.6 * cx.dt;
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x24306e), Color::hex(0x7a4a8c));
        let center = vec2(730.0, 240.0);
        for petal in 0..self.petals {
            let angle = self.angle + petal as f32 / self.petals as f32 * std::f32::consts::TAU;
            let rect = Rect::centered(center + Vec2::from_angle(angle) * 95.0, vec2(140.0, 56.0));
            frame.rect(rect).rounded(28.0).rotate(angle).color(self.color.alpha(0.85));
        }
        frame.circle(center, 48.0).color(Color::hex(0xfff4d0));
        frame.text(&self.name, vec2(730.0, 460.0)).size(44.0).font(Font::BOLD).centered();
        self.menu.draw(frame);
    }
}

pub fn config() -> Config {
    Config::new("Menu")
}

fn main() -> ExitCode {
    engine::run::<Workshop>(config())
}
