//! The real output of the mixer, for a few frames that were recorded at a sixth of its rate.

use crate::sound::{MIXER_RATE, listen};
use crate::{sheet::Sheet, style::*};
use engine::prelude::*;

const SOURCE: [f32; 10] = [0.0, 0.5, 0.8, 0.3, -0.55, -0.7, 0.1, 0.45, 0.15, 0.0];
const RATIO: usize = 6;
/// The output frame whose making is shown.
const CHOSEN: usize = 22;

pub fn score(cx: &mut Context) {
    if cx.ticks() == 1 {
        let sound = cx.add(Samples::new(MIXER_RATE / RATIO as u32, 1, SOURCE.to_vec()));
        cx.audio.play(sound);
    }
}

pub fn figure() -> Result<Image> {
    let output = listen("--frames", 1)?;

    Sheet::new(290)?.draw(move |frame| {
        let plot = Plot { area: Rect::new(40.0, 30.0, 820.0, 220.0), x: 0.0..9.0, y: -0.9..0.9 };
        let before = CHOSEN / RATIO;
        let left = plot.at(before as f32 - 1.2, 1.0);
        let right = plot.at(before as f32 + 2.2, -1.15);
        frame.rect(Rect::from_corners(left, right)).rounded(6.0).color(pale(GREY));
        rule(frame, plot.at(0.0, 0.0), plot.at(9.0, 0.0), GREY);

        for (index, &value) in SOURCE.iter().enumerate() {
            let top = plot.at(index as f32, value);
            line(frame, plot.at(index as f32, 0.0), top, BLUE);
            frame.circle(top, 7.0).color(BLUE);
        }
        for neighbour in 0..4 {
            let at = plot.at((before - 1 + neighbour) as f32, -1.0);
            label_on(frame, format_args!("p{neighbour}"), at, BLUE);
        }
        let output_at = |index: usize| plot.at(index as f32 / RATIO as f32, output[index]);
        for index in 0..=(SOURCE.len() - 1) * RATIO {
            frame.circle(output_at(index), 3.5).color(ORANGE);
        }

        let chosen = output_at(CHOSEN);
        frame.circle(chosen, 9.0).outline(2.0).color(INK);
        let start = plot.at(before as f32, -0.72);
        dimension(frame, start, vec2(chosen.x, start.y), INK);
        rule(frame, chosen + vec2(0.0, 9.0), vec2(chosen.x, start.y + 8.0), INK);
        rule(frame, plot.at(before as f32, 0.0), start + vec2(0.0, 8.0), INK);
        label_on(frame, "t", vec2(start.x.midpoint(chosen.x), start.y - 15.0), INK);
        label(frame, "the sound's frames, at 8 kHz", vec2(620.0, 206.0), BLUE);
        label(frame, "the mixer's frames, at 48 kHz", vec2(620.0, 234.0), ORANGE);
    })
}
