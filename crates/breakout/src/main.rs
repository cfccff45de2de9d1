//! Runs Breakout.

fn main() -> std::process::ExitCode {
    engine::run::<breakout::Breakout>(breakout::config())
}
