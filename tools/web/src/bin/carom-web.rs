//! The same as `carom web`.

fn main() -> std::process::ExitCode {
    carom_web::main(std::iter::once("web".into()).chain(std::env::args_os().skip(1)))
}
