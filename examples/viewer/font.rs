//! A font, at several sizes.

use crate::pose::Pose;
use crate::subject::Subject;
use engine::prelude::*;
use std::path::Path;

const SAMPLE: &str = "Sphinx of black quartz, judge my vow. 0123456789";

pub struct Specimen(Font);

impl Specimen {
    pub fn load(cx: &mut Context, path: &Path) -> Result<Self> {
        cx.load(path).map(Self)
    }
}

impl Subject for Specimen {
    fn draw(&self, frame: &mut Frame, pose: Pose) {
        let mut at = vec2(20.0, 100.0) + pose.offset;
        for size in [12.0, 16.0, 24.0, 36.0, 54.0, 80.0].map(|size| size * pose.zoom) {
            frame.text(SAMPLE, at).font(self.0).size(size);
            at.y += size * 1.5;
        }
    }

    fn caption(&self) -> String {
        "A font".into()
    }

    fn free(&self, cx: &mut Context) {
        cx.free(self.0);
    }
}
