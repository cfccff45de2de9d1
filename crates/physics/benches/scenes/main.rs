//! The scenes of `benches/rapier`, printing the same lines. Lengths are in pixels.
//!
//! `cargo bench -p physics` runs all but the soak; `cargo bench -p physics -- pile soak` runs
//! those named.

#[path = "../../tests/support/arena.rs"]
mod arena;
mod bodies;
mod burn;
#[path = "../../tests/support/judge.rs"]
mod judge;
mod sweeps;
#[path = "../../tests/support/trial.rs"]
mod trial;

use std::{process::ExitCode, time::Instant};

type Run = fn() -> physics::Result<()>;

const SCENES: [(&str, Run); 7] = [
    ("balls", sweeps::balls),
    ("pile", bodies::pile),
    ("pyramid", bodies::pyramid),
    ("queries", sweeps::queries),
    ("scaling", sweeps::scaling),
    ("burn", burn::burn),
    ("soak", burn::soak),
];

fn median_ms(steps: usize, mut step: impl FnMut() -> physics::Result<()>) -> physics::Result<f64> {
    let mut samples = Vec::new();
    for _ in 0..steps {
        let start = Instant::now();
        step()?;
        samples.push(start.elapsed().as_secs_f64() * 1e3);
    }
    Ok(*samples.select_nth_unstable_by(steps / 2, f64::total_cmp).1)
}

fn main() -> ExitCode {
    let (flags, names): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|a| a.starts_with('-'));
    // `cargo test --all-targets` runs this program too, but without the flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return ExitCode::SUCCESS;
    }
    if let Some(name) = names.iter().find(|name| SCENES.iter().all(|scene| scene.0 != *name)) {
        eprintln!("no scene is called {name}; choose from {:?}", SCENES.map(|scene| scene.0));
        return ExitCode::from(2);
    }
    for (name, run) in SCENES {
        let wanted =
            if names.is_empty() { name != "soak" } else { names.iter().any(|n| n == name) };
        if wanted && let Err(error) = run() {
            eprintln!("{name}: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
