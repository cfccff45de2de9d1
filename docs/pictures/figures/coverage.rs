//! The real pixels of a circle's edge, hard and smooth, and their coverage against their distance.

use crate::{sheet::Sheet, style::*};
use engine::prelude::*;

const PIXELS: u32 = 12;
const ZOOM: f32 = 21.0;
const CENTER: Vec2 = vec2(13.4, 12.9);
const RADIUS: f32 = 12.2;

fn circle(frame: &mut Frame) {
    frame.circle(CENTER, RADIUS).color(INK);
}

pub fn figure() -> Result<Image> {
    let mut small = Sheet::sized(PIXELS, PIXELS)?;
    let hard = small.draw(|frame| frame.pixelated(circle))?;
    let smooth = small.draw(circle)?;

    Sheet::new(330)?.draw(move |frame| {
        for (x, name, image) in [(24.0, "In or out", &hard), (304.0, "By coverage", &smooth)] {
            let corner = vec2(x, 54.0);
            title(frame, name, vec2(x, 30.0));
            magnified(frame, image, corner, ZOOM);
            frame.clip(Rect::at(corner, Vec2::splat(PIXELS as f32 * ZOOM)), |frame| {
                let center = corner + CENTER * ZOOM;
                frame.circle(center, RADIUS * ZOOM + 1.5).outline(3.0).color(ORANGE);
            });
        }

        title(frame, "Coverage of those pixels", vec2(590.0, 30.0));
        let plot = Plot { area: Rect::new(624.0, 62.0, 250.0, 196.0), x: -1.5..1.5, y: 0.0..1.0 };
        for (level, text) in [(0.0, "0"), (0.5, "½"), (1.0, "1")] {
            plot.level(frame, level, text);
        }
        for (distance, text) in [(-1.0, "−1"), (-0.5, "−½"), (0.0, "0"), (0.5, "½"), (1.0, "1")]
        {
            plot.mark(frame, distance, text);
        }
        label_on(frame, "distance d, in pixels", vec2(749.0, 302.0), GREY);
        dashed(frame, plot.at(0.0, 0.0), plot.at(0.0, 1.0), ORANGE);
        label_before(frame, "inside", plot.at(-0.6, 0.75), GREY);
        label(frame, "outside", plot.at(0.6, 0.25), GREY);
        let ramp = [plot.at(-1.5, 1.0), plot.at(-0.5, 1.0), plot.at(0.5, 0.0), plot.at(1.5, 0.0)];
        frame.polyline(&ramp).width(2.0).color(BLUE);

        // Each dot is read back from the picture: how far its pixel went from paper to ink.
        for y in 0..PIXELS {
            for x in 0..PIXELS {
                let distance = (vec2(x as f32, y as f32) + 0.5).distance(CENTER) - RADIUS;
                let darkening = f32::from(PAPER.r) - f32::from(smooth.pixel(x, y).r);
                let coverage = darkening / f32::from(PAPER.r - INK.r);
                if plot.x.contains(&distance) {
                    frame.circle(plot.at(distance, coverage), 3.5).color(INK);
                }
            }
        }
    })
}
