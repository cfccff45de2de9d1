//! A picture.

use crate::pose::{Pose, checks};
use crate::subject::Subject;
use engine::prelude::*;
use std::path::Path;

pub struct Picture {
    texture: Texture,
    size: Vec2,
    checks: Texture,
}

impl Picture {
    pub fn load(cx: &mut Context, path: &Path) -> Result<Self> {
        let texture = cx.load(path)?;
        Ok(Self { texture, size: cx.assets.size(texture), checks: checks(cx) })
    }
}

impl Subject for Picture {
    fn draw(&self, frame: &mut Frame, pose: Pose) {
        let bounds = Rect::at(Vec2::ZERO, frame.assets().size(self.texture));
        pose.show(frame, self.checks, bounds, |frame, filter| {
            frame.sprite(self.texture, Vec2::ZERO).filter(filter);
        });
    }

    fn caption(&self) -> String {
        format!("{} × {} pixels", self.size.x, self.size.y)
    }

    fn summary(&self, summary: &mut Summary) {
        summary.add("width", self.size.x).add("height", self.size.y);
    }

    fn export(&self, cx: &mut Context) -> Result<(&'static str, Vec<u8>)> {
        Ok(("png", cx.assets.image(self.texture).expect("a file gives an image").encode()?))
    }

    fn free(&self, cx: &mut Context) {
        cx.free(self.texture);
        cx.free(self.checks);
    }
}
