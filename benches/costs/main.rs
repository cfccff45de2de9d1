//! The engine's small benchmarks, in one program:
//!
//! ```sh
//! cargo run --release --example costs -- mixer
//! ```

mod mesh_queries;
mod mixer;
mod time_travel;

use std::process::ExitCode;

fn main() -> ExitCode {
    let name = std::env::args().nth(1).unwrap_or_default();
    let result = match name.as_str() {
        "mesh-queries" => {
            mesh_queries::run();
            Ok(())
        }
        "time-travel" => time_travel::run(),
        "mixer" => mixer::run(),
        // The mixer's benchmark starts this program again with one of these.
        load if mixer::LOADS.contains(&load) => return mixer::play(),
        _ => Err(engine::Error::new("choose mesh-queries, time-travel or mixer")),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
