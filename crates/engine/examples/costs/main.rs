//! The engine's small benchmarks, in one program:
//!
//! ```sh
//! cargo run --release -p engine --example costs -- particles
//! ```

mod mesh_queries;
mod mixer;
mod particles;
mod time_travel;

use std::process::ExitCode;

fn main() -> ExitCode {
    let name = std::env::args().nth(1).unwrap_or_default();
    let result = match name.as_str() {
        "particles" => particles::run(),
        "mesh-queries" => {
            mesh_queries::run();
            Ok(())
        }
        "time-travel" => time_travel::run(),
        "mixer" => mixer::run(),
        // The mixer's benchmark starts this program again with one of these.
        load if mixer::LOADS.contains(&load) => return mixer::play(),
        _ => Err(engine::Error::new("choose particles, mesh-queries, time-travel or mixer")),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
