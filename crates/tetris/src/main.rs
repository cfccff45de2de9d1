//! Tetris.

fn main() -> std::process::ExitCode {
    engine::run::<tetris::Tetris>(tetris::config())
}
