//! Prints what 100,000 live particles cost the CPU in a frame, `update` and `draw` together.

use engine::{Harness, prelude::*};
use std::time::Instant;

struct Fountain(Particles);

impl Game for Fountain {
    fn load(_: &mut Context) -> Result<Self> {
        let drops = Particles::new().life(0.5..1.5).gravity(vec2(0.0, 100.0)).drag(0.5);
        Ok(Self(drops.end_color(Color::BLUE)))
    }

    fn update(&mut self, cx: &mut Context) {
        // They last a second on average, and none leaves the view.
        self.0.stream(cx, cx.view().center(), 101_000.0);
        self.0.tick(cx);
    }

    fn draw(&self, frame: &mut Frame) {
        self.0.draw(frame);
    }
}

fn main() -> Result<()> {
    let mut run = Harness::<Fountain>::new(Config::new("Fountain"), &[])?;
    run.ticks(120);
    let mut frames = [(); 301].map(|()| {
        let start = Instant::now();
        run.ticks(1).draw();
        start.elapsed()
    });
    frames.sort();
    println!("particles={} median_ms={:.2}", run.game.0.count(), frames[150].as_secs_f32() * 1e3);
    Ok(())
}
