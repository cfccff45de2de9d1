//! A game with snapshots and checkpoints. The environment stands in for edits to its code.

use engine::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// `Extra` stands for a field that an edit adds.
#[derive(Clone, Serialize, Deserialize)]
struct Walker<Extra> {
    x: u64,
    extra: Extra,
}

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok()?.parse().ok()
}

impl<Extra: Default + 'static> Game for Walker<Extra> {
    fn load(_: &mut Context) -> Result<Self> {
        Ok(Self { x: 0, extra: Extra::default() })
    }

    fn update(&mut self, cx: &mut Context) {
        self.x += setting("WALKER_SPEED").unwrap_or(1);
        assert_ne!(setting("WALKER_CRASH"), Some(cx.ticks()), "the walker was told to crash");
        if let Some(milliseconds) = setting("WALKER_SLEEP") {
            std::thread::sleep(std::time::Duration::from_millis(milliseconds));
        }
        if cx.input.pressed(Key::W) {
            println!("pressed W tick={}", cx.ticks());
        }
    }

    /// The colour of the background is `x`, so that a test can read it off the window.
    fn draw(&self, frame: &mut Frame) {
        frame.clear(Color::hex(self.x as u32));
        frame.circle(frame.view().center(), 9.0);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.x);
    }

    fn summary(&self, summary: &mut Summary) {
        summary.add("x", self.x);
    }
}

fn run<Extra: Clone + Default + Serialize + DeserializeOwned + 'static>() -> ExitCode {
    let config = Config::new("Walker").size(640.0, 360.0);
    engine::run::<Walker<Extra>>(config.snapshots::<Walker<Extra>>().checkpoints::<Walker<Extra>>())
}

/// `WALKER=1` chooses this game, and `WALKER=2` the same with another field.
pub fn main() -> Option<ExitCode> {
    setting("WALKER").map(|version| if version == 1 { run::<()>() } else { run::<u32>() })
}
