//! Names actions, and binds each to keys, a gamepad and buttons on a touch screen.
//!
//! Controls: the arrows, A and D or the left stick run; Space or the pad's A jumps.

use engine::prelude::*;

const FLOOR: f32 = 400.0;
const INK: Color = Color::hex(0x2a2450);

pub struct Actions {
    feet: Vec2,
    velocity: Vec2,
}

impl Game for Actions {
    fn load(cx: &mut Context) -> Result<Self> {
        // The game asks only about names, so a player can rebind the keys behind them.
        cx.bind("jump", &[Key::Space, Key::PadA]);
        cx.bind("left", &[Key::Left, Key::A, Key::StickLeft]);
        cx.bind("right", &[Key::Right, Key::D, Key::StickRight]);
        cx.bind_axis("run", "left", "right");
        Ok(Self { feet: vec2(480.0, 0.0), velocity: Vec2::ZERO })
    }

    fn update(&mut self, cx: &mut Context) {
        // These press the same actions, and show only while touch is in use.
        cx.input.touch_controls(|pad| {
            pad.stick().actions(["left", "right", "", ""]);
            pad.button("jump", "Jump");
        });

        // An axis goes from -1 to 1, and a stick gives the values in between.
        self.velocity.x = cx.input.value("run") * 450.0;
        // `pressed` is true for one tick, and `held` for as long as the key is down.
        if cx.input.pressed("jump") && self.feet.y == FLOOR {
            self.velocity.y = -950.0;
        }
        let gravity = if cx.input.held("jump") { 1800.0 } else { 4000.0 };
        self.velocity.y = (self.velocity.y + gravity * cx.dt).min(1200.0);
        self.feet += self.velocity * cx.dt;
        self.feet = self.feet.clamp(vec2(50.0, 0.0), vec2(910.0, FLOOR));
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x5a62b8), Color::hex(0xffb8a0));
        frame.circle(vec2(760.0, 330.0), 130.0).color(Color::hex(0xfff4d0));
        frame.rect(Rect::new(0.0, FLOOR, 960.0, 140.0)).color(INK);
        let body = Rect::centered(self.feet - vec2(0.0, 50.0), vec2(100.0, 100.0));
        frame.rect(body).rounded(30.0).color(Color::hex(0x4ecdc4));
        for side in [-18.0, 18.0] {
            let eye = body.center() + vec2(side + self.velocity.x * 0.03, -12.0);
            frame.circle(eye, 9.0).color(INK);
        }
        // A prompt shows the keys of the device that was used last.
        let help = "[run] Run    [jump] Jump, and hold it to go higher";
        frame.prompt(help, vec2(480.0, 470.0)).size(26.0).centered();
        frame.touch_controls();
    }
}

pub fn config() -> Config {
    Config::new("Actions")
}

fn main() -> ExitCode {
    engine::run::<Actions>(config())
}
