//! Plays the named clips of a sprite sheet, as Aseprite exports them.
//!
//! Controls: Space or a click plays the next clip.
//! Needs: the folder `assets/platformer`, and the engine's `sheet-json` feature.

use engine::{Clip, SpriteSheet, prelude::*};

pub struct Runner {
    clips: Vec<Clip>,
    playing: usize,
    /// How long that clip has been playing.
    seconds: f32,
}

impl Game for Runner {
    fn load(cx: &mut Context) -> Result<Self> {
        // The JSON file names the picture, and lists each clip's frames and their durations.
        let sheet: SpriteSheet = cx.load("fox.json")?;
        let clips = vec![sheet.clip("run")?, sheet.clip("stand")?, sheet.clip("cheer")?];
        Ok(Self { clips, playing: 0, seconds: 0.0 })
    }

    fn update(&mut self, cx: &mut Context) {
        self.seconds += cx.dt;
        if cx.input.pressed(Key::Space) || cx.input.pressed(Key::MouseLeft) {
            self.playing = (self.playing + 1) % self.clips.len();
            self.seconds = 0.0;
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x5a62b8), Color::hex(0xf0a8b0));
        frame.rect(Rect::new(0.0, 112.0, 320.0, 68.0)).color(Color::hex(0x2a2450));

        // A clip has no state. It gives the frame for a time, and draws it standing on its pivot.
        let clip = &self.clips[self.playing];
        let showing = clip.at(self.seconds);
        showing.draw(frame, vec2(160.0, 112.0)).scale(4.0);
        frame.text(clip.name(), vec2(12.0, 8.0)).size(16.0).font(Font::BOLD);

        // Below it lies the whole clip, sampled at eight even times.
        for step in 0..8 {
            let sample = clip.at(clip.duration() * (step as f32 + 0.5) / 8.0);
            let alpha = if sample == showing { 1.0 } else { 0.35 };
            let feet = vec2(34.0 + 36.0 * step as f32, 150.0);
            sample.draw(frame, feet).color(Color::WHITE.alpha(alpha));
        }
        frame.prompt("[Space] or click: next clip", vec2(160.0, 167.0)).size(8.0).centered();
    }
}

pub fn config() -> Config {
    let assets = engine::assets!("$CARGO_MANIFEST_DIR/assets/platformer");
    Config::new("Animation")
        .assets(assets)
        .size(320.0, 180.0)
        .scale(Scale::Integer)
        .window(960, 540)
}

fn main() -> ExitCode {
    engine::run::<Runner>(config())
}
