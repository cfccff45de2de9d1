//! A sound, as its wave. It plays when it is opened.

use crate::pose::Pose;
use crate::subject::Subject;
use engine::prelude::*;
use std::path::Path;

/// The bars in the picture of the wave.
const BARS: usize = 220;
/// A sound of more seconds than this would take too long to decode for a picture.
const LONGEST: f32 = 600.0;
/// More than a WAV file's header takes.
const HEADER_BYTES: usize = 80;

pub struct Recording {
    sound: Sound,
    samples: Samples,
    /// The loudest sample of each bar, from 0 to 1.
    peaks: Vec<f32>,
    voice: Option<Voice>,
    /// Seconds since it was last started.
    played: f32,
}

impl Recording {
    pub fn load(cx: &mut Context, path: &Path) -> Result<Self> {
        let sound = cx.load(path)?;
        let samples = cx.audio.samples(sound).expect("it has just been loaded").clone();
        let wave = if samples.duration() < LONGEST { samples.encode()? } else { Vec::new() };
        let levels = wave.get(HEADER_BYTES..).unwrap_or_default().as_chunks().0;
        let peak = |bar: &[[u8; 2]]| {
            let loudest = bar.iter().map(|&bytes| i16::from_le_bytes(bytes).unsigned_abs()).max();
            f32::from(loudest.unwrap_or(0)) / 32768.0
        };
        let peaks = levels.chunks(levels.len().div_ceil(BARS).max(1)).map(peak).collect();
        Ok(Self { sound, samples, peaks, voice: None, played: 0.0 })
    }
}

impl Subject for Recording {
    fn update(&mut self, cx: &mut Context) {
        self.played += cx.dt;
        if self.voice.is_none() || cx.input.pressed("next") {
            if let Some(voice) = self.voice {
                cx.audio.stop(voice);
            }
            self.voice = Some(cx.audio.play(self.sound).voice());
            self.played = 0.0;
        }
    }

    fn draw(&self, frame: &mut Frame, pose: Pose) {
        let view = frame.view();
        let size = vec2(view.width() - 80.0, view.height() - 200.0) * pose.zoom;
        let left = view.center() + pose.offset - size.with_y(0.0) / 2.0;
        let loudest = self.peaks.iter().copied().fold(0.01, f32::max);
        let count = self.peaks.len() as f32;
        for (bar, peak) in self.peaks.iter().enumerate() {
            let along = (bar as f32 + 0.5) / count;
            let heard = along * self.samples.duration() < self.played;
            let extent = vec2(size.x / count * 0.7, (size.y * peak / loudest).max(1.0));
            let color = if heard { Color::GOLD } else { Color::hex(0xc3cbde) };
            frame.rect(Rect::centered(left + Vec2::X * along * size.x, extent)).color(color);
        }
    }

    fn caption(&self) -> String {
        format!("{:.2} seconds", self.samples.duration())
    }

    fn next(&self) -> Option<&'static str> {
        Some("Play again")
    }

    fn summary(&self, summary: &mut Summary) {
        summary.add("seconds", self.samples.duration());
    }

    fn export(&self, _: &mut Context) -> Result<(&'static str, Vec<u8>)> {
        Ok(("wav", self.samples.encode()?))
    }

    fn free(&self, cx: &mut Context) {
        cx.free(self.sound);
    }
}
