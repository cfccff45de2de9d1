//! The `carom` command.

fn main() -> std::process::ExitCode {
    carom_web::main(std::env::args_os().skip(1))
}
