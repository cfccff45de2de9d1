//! The real pixels of one small glyph, at each of the four places where it can start in a pixel.

use crate::{sheet::Sheet, style::*};
use engine::prelude::*;

const PHASES: [&str; 4] = ["0", "¼", "½", "¾"];
const ZOOM: f32 = 18.0;

pub fn figure() -> Result<Image> {
    let mut small = Sheet::sized(11, 12)?;
    let mut images = Vec::new();
    for phase in 0..PHASES.len() {
        let corner = vec2(1.0 + phase as f32 / 4.0, -6.0);
        images.push(small.draw(move |frame| _ = frame.text("n", corner).size(15.0).color(INK))?);
    }

    Sheet::new(290)?.draw(move |frame| {
        for (phase, image) in images.iter().enumerate() {
            let corner = vec2(24.0 + phase as f32 * 218.0, 50.0);
            magnified(frame, image, corner, ZOOM);
            let pen = corner + vec2((1.0 + phase as f32 / 4.0) * ZOOM, 0.0);
            line(frame, pen - vec2(0.0, 30.0), pen + vec2(0.0, 12.0 * ZOOM), ORANGE);
            label(frame, format_args!("pen at {}", PHASES[phase]), pen + vec2(10.0, -20.0), ORANGE);
        }
    })
}
