//! Shows a second picture only where a mask is drawn: a magnifying glass.
//!
//! Controls: hold the mouse button to move the glass.
//! Needs: the folder `assets/platformer`.

use engine::prelude::*;

const RADIUS: f32 = 150.0;
const ZOOM: Vec2 = Vec2::splat(3.0);

pub struct Spyglass {
    mountains: Texture,
    home: Texture,
    glass: Vec2,
}

impl Spyglass {
    fn draw_valley(&self, frame: &mut Frame) {
        let sky = Rect::new(0.0, 0.0, 960.0, 300.0);
        frame.gradient(sky, Color::hex(0x5a62b8), Color::hex(0xffd2a0));
        frame.sprite(self.mountains, vec2(0.0, 80.0)).scale(2.0).filter(Filter::Nearest);
        frame.rect(Rect::new(0.0, 370.0, 960.0, 170.0)).color(Color::hex(0x3f8f4f));
        for index in 0..9 {
            let corner = vec2(25.0 + 104.0 * index as f32, 305.0 + 45.0 * (index % 2) as f32);
            frame.sprite(self.home, corner).filter(Filter::Nearest);
        }
    }
}

impl Game for Spyglass {
    fn load(cx: &mut Context) -> Result<Self> {
        let mountains = cx.load("mountains.png")?;
        Ok(Self { mountains, home: cx.load("home.png")?, glass: cx.view().center() })
    }

    fn update(&mut self, cx: &mut Context) {
        let wander = vec2(480.0 + 220.0 * math::sin(cx.ticks() as f32 * cx.dt * 0.6), 335.0);
        let goal = if cx.input.held(Key::MouseLeft) { cx.input.pointer() } else { wander };
        self.glass = self.glass.lerp(goal, 10.0 * cx.dt);
    }

    fn draw(&self, frame: &mut Frame) {
        self.draw_valley(frame);

        // This takes a point p to 3p - 2g, which enlarges about the glass at g and leaves g still.
        let enlarge = Affine2::from_translation(-2.0 * self.glass) * Affine2::from_scale(ZOOM);
        // The first closure draws the mask, and the second shows only where that is opaque.
        frame.mask(
            |frame| _ = frame.circle(self.glass, RADIUS),
            |frame| frame.transform(enlarge, |frame| self.draw_valley(frame)),
        );
        frame.circle(self.glass, RADIUS + 8.0).outline(14.0).color(Color::hex(0x2a1a35));
        frame.text("Drag to move the glass", vec2(480.0, 35.0)).size(24.0).centered();
    }
}

pub fn config() -> Config {
    Config::new("Mask").assets(engine::assets!("$CARGO_MANIFEST_DIR/assets/platformer"))
}

fn main() -> ExitCode {
    engine::run::<Spyglass>(config())
}
