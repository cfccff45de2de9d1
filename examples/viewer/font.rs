//! A font, at several sizes.

use crate::pose::Pose;
use crate::subject::{Subject, count};
use engine::prelude::*;
use std::path::Path;

const SAMPLE: &str = "Sphinx of black quartz, judge my vow. 0123456789";

pub struct Specimen {
    font: Font,
    text: String,
    glyphs: usize,
}

impl Specimen {
    pub fn load(cx: &mut Context, path: &Path) -> Result<Self> {
        let font = cx.load(path)?;
        let text: String = cx.option("text")?.unwrap_or(SAMPLE.into());
        // A glyph that another font stands in for is one that this font lacks, which is glyph 0.
        let glyphs = cx.assets.glyphs(&text, font);
        let ids: Vec<_> =
            glyphs.iter().map(|&(from, id)| if from == font { id } else { 0 }).collect();
        if cx.flag("print") {
            let list = ids.iter().map(u16::to_string).collect::<Vec<_>>().join(",");
            cx.print_and_quit(|out| writeln!(out, "glyphs={list}"))?;
        }
        Ok(Self { font, text, glyphs: ids.len() })
    }
}

impl Subject for Specimen {
    fn draw(&self, frame: &mut Frame, pose: Pose) {
        let mut at = vec2(20.0, 90.0) + pose.offset;
        let width = frame.view().width() - 40.0;
        // These are whole multiples of the usual sizes of pixel fonts.
        for size in [12.0, 16.0, 24.0, 32.0, 48.0, 80.0].map(|size| size * pose.zoom) {
            frame.text(&self.text, at).font(self.font).size(size).wrap(width);
            at.y += frame.assets().measure(&self.text, self.font, size, Some(width)).y + 6.0;
        }
    }

    fn caption(&self) -> String {
        count(self.glyphs, "glyph")
    }

    fn free(&self, cx: &mut Context) {
        cx.free(self.font);
    }
}
