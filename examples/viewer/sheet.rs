//! A sprite sheet: one clip at a time, with its slices.

use crate::pose::{Pose, checks};
use crate::subject::{Subject, count};
use engine::{SheetFrame, SpriteSheet, prelude::*};
use std::path::{Path, PathBuf};

/// How long a clip that ends rests before it plays again, in seconds.
const REST: f32 = 0.6;

pub struct Sheet {
    path: PathBuf,
    sheet: SpriteSheet,
    clip: usize,
    /// The frame that `--frame` asked for, which shows until a clip is chosen.
    still: Option<usize>,
    checks: Texture,
}

impl Sheet {
    pub fn load(cx: &mut Context, path: &Path, still: Option<usize>) -> Result<Self> {
        let sheet: SpriteSheet = cx.load(path)?;
        let last = sheet.frames().len() - 1;
        if let Some(frame) = still.filter(|&frame| frame > last) {
            let message = format!("there is no frame {frame}; the frames are 0 to {last}");
            return Err(Error::usage(message).in_file(path.display()));
        }
        Ok(Self { path: path.into(), sheet, clip: 0, still, checks: checks(cx) })
    }

    fn shown(&self, time: f32) -> SheetFrame {
        let clip = &self.sheet.clips()[self.clip];
        match self.still.and_then(|index| self.sheet.frames().get(index)) {
            Some(&frame) => frame,
            None if clip.finished(f32::MAX) => clip.at(time % (clip.duration() + REST)),
            None => clip.at(time),
        }
    }
}

impl Subject for Sheet {
    fn update(&mut self, cx: &mut Context) {
        if let Some(sheet) = cx.reload(&self.path) {
            self.sheet = sheet;
        }
        if cx.input.pressed("next") && self.still.take().is_none() {
            self.clip += 1;
        }
        self.clip %= self.sheet.clips().len();
    }

    fn draw(&self, frame: &mut Frame, pose: Pose) {
        let shown = self.shown(frame.time());
        let bounds = Rect::at(Vec2::ZERO, shown.source.size());
        let hair = bounds.size().max_element() / 300.0 / pose.zoom;
        pose.show(frame, self.checks, bounds, |frame, filter| {
            frame.sprite(shown.texture, Vec2::ZERO).source(shown.source).filter(filter);
            for (_, slice) in self.sheet.slices(shown.index) {
                for rect in [slice.bounds].into_iter().chain(slice.center) {
                    frame.rect(rect).outline(hair).color(Color::CYAN);
                }
            }
            if shown.pivot != Vec2::ZERO {
                frame.circle(shown.pivot * bounds.size(), 3.0 * hair).color(Color::GOLD);
            }
        });
        let line = format_args!("Frame {}, {} ms", shown.index, shown.milliseconds);
        frame.text(line, vec2(20.0, frame.view().max.y - 40.0)).size(18.0);
    }

    fn caption(&self) -> String {
        let clips = self.sheet.clips();
        let frames = count(self.sheet.frames().len(), "frame");
        format!("{frames}; clip {} of {}: {}", self.clip + 1, clips.len(), clips[self.clip].name())
    }

    fn next(&self) -> Option<&'static str> {
        Some("Next clip")
    }

    fn summary(&self, summary: &mut Summary) {
        let size = self.sheet.frames()[0].source.size();
        summary.add("frames", self.sheet.frames().len()).add("clips", self.sheet.clips().len());
        summary.add("width", size.x).add("height", size.y);
    }

    fn export(&self, cx: &mut Context) -> Result<(&'static str, Vec<u8>)> {
        let SheetFrame { texture, source, .. } = self.sheet.frames()[self.still.unwrap_or(0)];
        let whole = cx.assets.image(texture).expect("a sheet's texture is an image");
        let [corner, size] = [source.min, source.size()].map(|pixels| pixels.as_uvec2());
        let image = Image::from_fn(size.x, size.y, |x, y| whole.pixel(corner.x + x, corner.y + y));
        Ok(("png", image.encode()?))
    }

    fn free(&self, cx: &mut Context) {
        cx.free(self.sheet.texture());
        cx.free(self.checks);
    }
}
