//! Runs one of the lessons in this folder: `cargo run --example lessons -- sprite`.
//!
//! Each lesson is a whole program, which can be copied into a project's `src/main.rs`. They are
//! joined into one program here so that they are linked only once.

// The tests are in tests/programs, so `cargo test --examples` need not compile the lessons again.
#![cfg(not(test))]

// With a `path`, the modules that the catalog declares are looked for in this folder.
#[path = "catalog.rs"]
mod catalog;

use catalog::LESSONS;
use std::io::Write;
use std::process::ExitCode;

fn main() -> ExitCode {
    let name = first_argument().unwrap_or_default();
    if let Some(lesson) = catalog::find(&name) {
        // The engine reads the whole command line, so it is told to expect the name.
        return (lesson.run)((lesson.config)().argument("LESSON", "The lesson to run"));
    }
    if ["", "--help", "-h"].contains(&name.as_str()) {
        // The pipe may be closed, as by `head`.
        _ = write!(std::io::stdout(), "{}", list());
        return ExitCode::SUCCESS;
    }
    eprintln!("{}\nerror: there is no lesson called {name:?}; its name comes first", list());
    ExitCode::from(2)
}

/// The lessons under their subjects. `tools/gallery` reads this too.
fn list() -> String {
    let mut text = String::from("Usage: cargo run --example lessons -- LESSON [FLAGS]\n");
    for group in LESSONS.chunk_by(|one, next| one.subject == next.subject) {
        text += &format!("\n{}\n", group[0].subject);
        for lesson in group {
            text += &format!("  {:11} {}\n", lesson.name, lesson.summary());
        }
    }
    text
}

#[cfg(not(target_arch = "wasm32"))]
fn first_argument() -> Option<String> {
    Some(std::env::args_os().nth(1)?.to_string_lossy().into_owned())
}

/// In a browser, the arguments are in the page's address: `?args=sprite+--seed+1`.
#[cfg(target_arch = "wasm32")]
fn first_argument() -> Option<String> {
    let query = web_sys::window()?.location().search().ok()?;
    let arguments = query.split(['?', '&']).find_map(|pair| pair.strip_prefix("args="))?;
    arguments.split(['+', '%']).next().map(String::from)
}
