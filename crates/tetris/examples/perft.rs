//! Counts the ways to place a queue of pieces, with the game's own movement code.
//!
//! ```sh
//! cargo run --release -p tetris --example perft -- IOL
//! cargo run --release -p tetris --example perft -- TT '#.........' '#..#######'
//! ```

use engine::{Error, Result};
use std::process::ExitCode;
use tetris::rules::{Field, Kind, perft};

const USAGE: &str = "usage: perft QUEUE [ROW...]
  QUEUE  up to 8 of the letters I, O, T, S, Z, J and L
  ROW    ten of # and ., top row first; the last one lies on the floor";
/// Each further piece takes some twenty times as long.
const LONGEST_QUEUE: usize = 8;

fn count(arguments: &[String]) -> Result<u64> {
    let (queue, rows) = arguments.split_first().ok_or_else(|| Error::new("no queue was given"))?;
    let queue: Vec<Kind> = queue.trim().chars().map(Kind::try_from).collect::<Result<_>>()?;
    if !(1..=LONGEST_QUEUE).contains(&queue.len()) {
        return Err(Error::new(format_args!("the queue has {} pieces", queue.len())));
    }
    Ok(perft(&Field::parse(rows)?, &queue))
}

fn main() -> ExitCode {
    let arguments: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect();
    match count(&arguments) {
        Ok(count) => println!("{count}"),
        Err(_) if arguments == ["--help"] => println!("{USAGE}"),
        Err(error) => {
            eprintln!("error: {error}\n{USAGE}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}
