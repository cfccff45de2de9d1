//! One fast ball in a closed arena, judged leg by leg.

use crate::{arena::Arena, trial};
use physics::Result;
use std::time::Instant;

const SEEDS: u32 = 8;

/// `min/median/max`.
fn spread(values: impl Iterator<Item = f64>) -> String {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    [0, values.len() / 2, values.len() - 1].map(|i| format!("{:.6}", values[i])).join("/")
}

pub fn burn() -> Result<()> {
    let speeds = [1e2, 1e3, 1e4, 1e5, 1e6].map(|speed| (speed, 10_000));
    for (speed, steps) in speeds.into_iter().chain([(1e9, 100)]) {
        for radius in [4.0, 0.0] {
            let run = |seed| {
                let mut seconds = 0.0;
                let outcome = trial::run(&Arena::burn(seed), speed, radius, steps, |sweep| {
                    let start = Instant::now();
                    sweep();
                    seconds += start.elapsed().as_secs_f64();
                });
                (outcome, seconds * 1e3 / f64::from(steps))
            };
            let (runs, step_ms): (Vec<_>, Vec<_>) = (1..=SEEDS).map(run).unzip();
            println!(
                "burn speed={speed:e} radius={radius} steps={steps} escapes={}/{SEEDS} bounces={} \
                 max_overlap_px={:.2} speed_ratio={} distance_ratio={} step_ms={}",
                runs.iter().filter(|run| run.escapes > 0).count(),
                runs.iter().map(|run| run.bounces).sum::<u64>(),
                runs.iter().map(|run| run.max_overlap).fold(0.0, f64::max),
                spread(runs.iter().map(|run| run.speed_ratio)),
                spread(runs.iter().map(|run| run.distance_ratio)),
                spread(step_ms.into_iter()),
            );
        }
    }
    Ok(())
}

/// 100 million bounces over small random arenas, offsets and scales.
pub fn soak() -> Result<()> {
    let (mut arenas, mut bounces, mut escapes, mut overlaps) = (0, 0, 0, 0);
    let (mut speed_error, mut distance_error) = (0f64, 0f64);
    while bounces < 100_000_000 {
        let (outcome, rounding) = trial::soak(arenas);
        (arenas, bounces, escapes) =
            (arenas + 1, bounces + outcome.bounces, escapes + outcome.escapes);
        overlaps += u32::from(outcome.max_overlap > rounding);
        speed_error = speed_error.max((outcome.speed_ratio - 1.0).abs());
        distance_error = distance_error.max((outcome.distance_ratio - 1.0).abs());
    }
    println!(
        "soak arenas={arenas} bounces={bounces} escapes={escapes} overlaps={overlaps} \
         speed_error={speed_error:.1e} distance_error={distance_error:.1e}"
    );
    Ok(())
}
