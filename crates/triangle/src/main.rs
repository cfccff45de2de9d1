//! Runs the triangle.

fn main() -> std::process::ExitCode {
    engine::run::<triangle::Triangle>(triangle::config())
}
