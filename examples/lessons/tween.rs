//! Sends values to a target along each of the easing curves, on a repeating timer.
//!
//! Controls: none.

use engine::prelude::*;

const EASES: [Ease; 7] =
    [Ease::Linear, Ease::In, Ease::Out, Ease::InOut, Ease::Back, Ease::Elastic, Ease::Bounce];
const LEFT: f32 = 330.0;
const RIGHT: f32 = 790.0;

pub struct Tweens {
    /// A tween may also hold a vector, a colour, a rectangle or a camera.
    balls: Vec<Tween<f32>>,
    target: f32,
    timer: Timer,
}

impl Game for Tweens {
    fn load(_cx: &mut Context) -> Result<Self> {
        let balls = vec![Tween::new(LEFT); EASES.len()];
        Ok(Self { balls, target: LEFT, timer: Timer::every(2.0) })
    }

    fn update(&mut self, cx: &mut Context) {
        // A timer's `tick` is true when it runs out. The first run starts at once, in tick 1.
        if self.timer.tick(cx) || cx.ticks() == 1 {
            self.target = if self.target == LEFT { RIGHT } else { LEFT };
            for (ball, ease) in self.balls.iter_mut().zip(EASES) {
                ball.go(self.target, 1.5, ease);
            }
        }
        for ball in &mut self.balls {
            ball.tick(cx);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x161a36), Color::hex(0x35295a));
        for (row, ease) in EASES.into_iter().enumerate() {
            let y = 60.0 + 70.0 * row as f32;
            let color = Color::hsv(row as f32 / 8.0, 0.6, 1.0);
            frame.text(format_args!("{ease:?}"), vec2(50.0, y - 22.0)).size(32.0).color(color);
            let track = frame.line(vec2(LEFT, y), vec2(RIGHT, y)).width(10.0).cap(Cap::Round);
            track.color(color.alpha(0.25));
            let x = self.balls[row].at(frame);
            frame.circle(vec2(x, y), 24.0).color(color);
        }
    }
}

pub fn config() -> Config {
    Config::new("Tween")
}

fn main() -> ExitCode {
    engine::run::<Tweens>(config())
}
