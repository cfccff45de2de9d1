//! Reads taps, drags and pinches, and fills a phone's screen.
//!
//! Controls: tap to recolour, drag to move, and pinch to zoom and turn. It needs a touch screen.

use engine::prelude::*;

pub struct Fingers {
    /// From the middle of the view to the middle of the flower.
    offset: Vec2,
    size: f32,
    angle: f32,
    hue: f32,
}

impl Game for Fingers {
    fn load(_cx: &mut Context) -> Result<Self> {
        Ok(Self { offset: Vec2::ZERO, size: 200.0, angle: 0.0, hue: 0.9 })
    }

    fn update(&mut self, cx: &mut Context) {
        self.angle += 0.1 * cx.dt;
        if cx.input.tapped().is_some() {
            self.hue += 0.17;
        }
        // A gesture tells what changed in this tick, so its changes add up.
        if let Some(finger) = cx.input.dragged() {
            self.offset += finger.motion;
        }
        if let Some(pinch) = cx.input.pinched() {
            self.offset += pinch.motion;
            self.size = (self.size * pinch.scale).clamp(50.0, 600.0);
            self.angle += pinch.rotation;
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x161a36), Color::hex(0x35295a));
        // Each petal lies 2.4 radians on from the last: the golden angle, as in a sunflower.
        for petal in (1..160).rev() {
            let out = (petal as f32 / 160.0).sqrt();
            let offset = Vec2::from_angle(self.angle + petal as f32 * 2.4) * out * self.size;
            let color = Color::hsv(self.hue + 0.25 * (1.0 - out), 0.65, 1.0);
            let place = frame.view().center() + self.offset + offset;
            frame.circle(place, self.size * (0.03 + 0.04 * out)).color(color);
        }

        // A point is as large on every phone, and a fingertip is about 44 of them across.
        let radius = 44.0 * frame.units_per_point();
        for finger in frame.input().touches() {
            frame.circle(finger.position, radius).outline(4.0);
        }
        // The safe area leaves out a notch and the home bar.
        let area = frame.safe_area();
        let place = vec2(area.center().x, area.max.y - 30.0);
        frame.text("Tap, drag or pinch on a touch screen", place).size(24.0).centered();
    }
}

pub fn config() -> Config {
    // The view grows to fill a screen of any shape, and is tall while a phone is held upright.
    Config::new("Touch").portrait(540.0, 800.0).scale(Scale::Expand)
}

fn main() -> ExitCode {
    engine::run::<Fingers>(config())
}
