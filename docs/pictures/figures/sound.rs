//! Gets real samples out of the engine's mixer.
//!
//! The way to them is the flag `--wav` of a game. So this program starts itself again as a game
//! that plays one of the scores, and reads the file that it writes.

use crate::{limiter, resampling};
use engine::prelude::*;
use std::process::{Command, Stdio};

/// The frames a second of the file that `--wav` writes.
pub const MIXER_RATE: u32 = 48_000;

/// Runs the game for some ticks with a flag that names a score, and gives the left channel.
pub fn listen(score: &str, ticks: u32) -> Result<Vec<f32>> {
    const HEADER_BYTES: usize = 44;
    const FRAME_BYTES: usize = 4;

    let path = std::env::temp_dir().join(format!("carom-figure-{}.wav", std::process::id()));
    let mut game = Command::new(std::env::current_exe()?);
    game.args(["--headless", score, "--ticks", &ticks.to_string(), "--wav"]).arg(&path);
    if !game.stdout(Stdio::null()).status()?.success() {
        return Err(Error::new(format!("the game failed to play `{score}`")));
    }
    let bytes = std::fs::read(&path)?;
    std::fs::remove_file(&path)?;

    let mut samples = Vec::new();
    for frame in bytes[HEADER_BYTES..].chunks(FRAME_BYTES) {
        samples.push(f32::from(i16::from_le_bytes([frame[0], frame[1]])) / 32768.0);
    }
    Ok(samples)
}

/// What the program does when [`listen`] has started it.
pub fn run_as_game() -> ExitCode {
    let config = Config::new("Figures")
        .flag("frames", "Play the few frames of the figure of resampling")
        .flag("loud", "Play the hum and the thump of the figure of the limiter")
        .flag("quiet", "Play those at a quarter of the volume");
    engine::run::<Band>(config)
}

struct Band {
    hum: Option<Voice>,
}

impl Game for Band {
    fn load(_: &mut Context) -> Result<Self> {
        Ok(Self { hum: None })
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.flag("frames") {
            resampling::score(cx);
        } else if cx.flag("loud") {
            limiter::score(cx, &mut self.hum, 1.0);
        } else if cx.flag("quiet") {
            limiter::score(cx, &mut self.hum, 0.25);
        }
    }

    fn draw(&self, _: &mut Frame) {}
}
