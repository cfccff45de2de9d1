//! The scenes of `benches/rapier` and `benches/box2d`, printing the same lines, and a few more.
//! Lengths are in pixels, except in Box2D's.
//!
//! `cargo bench -p physics` runs all but the soak; `cargo bench -p physics -- pile soak` runs
//! those named.

#[path = "../../tests/support/arena.rs"]
mod arena;
mod bodies;
mod box2d;
mod burn;
#[path = "../../tests/support/judge.rs"]
mod judge;
mod sweeps;
#[path = "../../tests/support/trial.rs"]
mod trial;
mod upkeep;

use std::{process::ExitCode, time::Instant};

type Run = fn() -> physics::Result<()>;

const SCENES: [(&str, Run); 15] = [
    ("balls", sweeps::balls),
    ("pile", bodies::pile),
    ("pyramid", bodies::pyramid),
    ("queries", sweeps::queries),
    ("scaling", sweeps::scaling),
    ("large_pyramid", box2d::large_pyramid),
    ("many_pyramids", box2d::many_pyramids),
    ("joint_grid", box2d::joint_grid),
    ("smash", box2d::smash),
    ("spinner", box2d::spinner),
    ("tumbler", box2d::tumbler),
    ("gas", sweeps::gas),
    ("upkeep", upkeep::upkeep),
    ("burn", burn::burn),
    ("soak", burn::soak),
];

fn median_ms(steps: usize, mut step: impl FnMut()) -> f64 {
    let mut samples = Vec::new();
    for _ in 0..steps {
        let start = Instant::now();
        step();
        samples.push(start.elapsed().as_secs_f64() * 1e3);
    }
    *samples.select_nth_unstable_by(steps / 2, f64::total_cmp).1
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
