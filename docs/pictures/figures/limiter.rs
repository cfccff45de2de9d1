//! The real output of the mixer, when a loud thump joins a hum and the hum is then stopped.

use crate::sound::{MIXER_RATE, listen};
use crate::{sheet::Sheet, style::*};
use engine::prelude::*;
use std::f32::consts::TAU;

const TICKS: u32 = 18;
const THUMP_TICK: u64 = 4;
const STOP_TICK: u64 = 17;
/// The pitch of both sounds. The thump starts four whole waves after the hum, so the two add up.
const HERTZ: f32 = 77.0;
const MILLISECONDS: f32 = TICKS as f32 * 1000.0 / 60.0;

pub fn figure() -> Result<Image> {
    // At a quarter of the volume the limiter does nothing, so four times that is the plain sum.
    let sum: Vec<f32> = listen("--quiet", TICKS)?.iter().map(|sample| sample * 4.0).collect();
    let limited = listen("--loud", TICKS)?;

    Sheet::new(460)?.draw(move |frame| {
        let x = 0.0..MILLISECONDS;
        let upper = Plot { area: Rect::new(60.0, 40.0, 790.0, 200.0), x: x.clone(), y: -2.0..2.0 };
        title(frame, "The sum of two voices", vec2(24.0, 30.0));
        wave(frame, &upper, &sum, BLUE);
        label(frame, "Beyond 1, it would be clipped.", upper.at(100.0, 1.5), BLUE);

        let lower = Plot { area: Rect::new(60.0, 296.0, 790.0, 120.0), x, y: -1.2..1.2 };
        title(frame, "What leaves the mixer", vec2(24.0, 270.0));
        wave(frame, &lower, &limited, ORANGE);
        label_on(frame, "the gain recovers slowly", lower.at(190.0, 1.35), ORANGE);
        label_on(frame, "a stop fades", lower.at(274.0, 1.35), ORANGE);
        for time in (0..=300).step_by(50) {
            lower.mark(frame, time as f32, format_args!("{time} ms"));
        }
    })
}

pub fn score(cx: &mut Context, hum: &mut Option<Voice>, volume: f32) {
    if cx.ticks() == 1 {
        let sound = cx.add(tone(0.0));
        *hum = Some(cx.audio.play(sound).volume(0.6 * volume).voice());
    } else if cx.ticks() == THUMP_TICK {
        let sound = cx.add(tone(50.0));
        cx.audio.play(sound).volume(1.4 * volume);
    } else if cx.ticks() == STOP_TICK
        && let Some(voice) = *hum
    {
        cx.audio.stop(voice);
    }
}

/// A second of a sine wave, which dies away by a factor of e `decay` times.
fn tone(decay: f32) -> Samples {
    let mut samples = Vec::new();
    for index in 0..MIXER_RATE {
        let time = index as f32 / MIXER_RATE as f32;
        samples.push(math::sin(TAU * HERTZ * time) * math::exp(-decay * time));
    }
    Samples::new(MIXER_RATE, 1, samples)
}

fn wave(frame: &mut Frame, plot: &Plot, samples: &[f32], color: Color) {
    for (level, text) in [(1.0, "1"), (0.0, "0"), (-1.0, "−1")] {
        plot.level(frame, level, text);
    }
    // There are 18 samples to a pixel, so every sixth is plenty.
    let mut points = Vec::new();
    for (index, &sample) in samples.iter().enumerate().step_by(6) {
        points.push(plot.at(index as f32 * 1000.0 / MIXER_RATE as f32, sample));
    }
    frame.polyline(&points).width(2.0).join(Join::Round).color(color);
}
